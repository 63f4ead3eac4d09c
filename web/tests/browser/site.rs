//! The index, the examples and the benchmark.

use std::fs;

use serde_json::Value;

use crate::fixture::{DESKTOP, Fixture, PHONE, SMALL_DESKTOP};
use crate::resolve_path;

#[test]
fn every_example_is_linked_and_draws() {
    let mut tab = Fixture::new(DESKTOP);
    tab.open("");
    tab.take_screenshot("index");
    let statuses = "Promise.all([...document.querySelectorAll('a, img')]\
                    .map(async (element) => (await fetch(element.href ?? element.src)).status))";
    assert!(tab.evaluate(statuses).as_array().unwrap().iter().all(|status| status == 200));
    let links = tab.evaluate("[...document.links].map((link) => link.getAttribute('href'))");

    tab.emulate(SMALL_DESKTOP);
    for entry in fs::read_dir(resolve_path("examples")).unwrap() {
        let file_name = entry.unwrap().file_name().into_string().unwrap();
        let Some(name) = file_name.strip_suffix(".rs") else { continue };
        let path = format!("examples/{name}/");
        assert!(links.as_array().unwrap().contains(&path.as_str().into()), "{path} has no link");
        tab.open(&path);
        tab.wait_for_frames(5);
        assert_eq!(tab.evaluate("query('#onedraw').dataset.state"), "running", "{name}");
        let color_count = tab.take_screenshot(&format!("example-{name}")).count_colors();
        assert!(color_count > 4, "{name} shows {color_count} colours");
    }
}

#[test]
fn the_benchmark_prints_its_results_on_the_page() {
    let mut tab = Fixture::new(DESKTOP);
    tab.open("arcade/?bench&--frames=1&--count=100&--json");
    tab.wait_until("!query('#onedraw')");
    let output = tab.evaluate("query('#output').innerText");
    let lines = output.as_str().unwrap().lines().filter(|line| line.starts_with('{'));
    let results = Vec::from_iter(lines.map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(results.len() >= 12, "{output}");
    let has_dual_source = tab.evaluate(
        "document.createElement('canvas').getContext('webgl2')\
         .getSupportedExtensions().includes('WEBGL_blend_func_extended')",
    );
    for result in results {
        // Without dual-source blending, the showcase's blend modes split its draw.
        let is_split = result["scene"] == "showcase" && has_dual_source == false;
        assert_eq!(result["draw_calls"] == 1, !is_split, "{result}");
        assert_eq!(result["software"], true, "{result}");
        assert!(result["throughput_ms"].as_f64() > Some(0.0), "{result}");
    }
}

#[test]
fn the_interactive_benchmark_obeys_the_touch_controls() {
    let mut tab = Fixture::new(PHONE);
    tab.open("arcade/?bench&--interactive&--count=100");
    for button in ["PadUp", "PadSelect"] {
        tab.wait_for_frames(3);
        tab.take_screenshot("bench-interactive");
        let position = tab.locate_button(button);
        tab.tap(position);
    }
    tab.wait_until("!query('#onedraw')");
    let output = tab.evaluate("query('#output').innerText");
    assert!(output.as_str().unwrap().contains(" 200 sprites "), "{output}");
}
