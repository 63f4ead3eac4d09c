//! `onedraw bench`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use onedraw::Color;
use onedraw::benchmark::{GpuTimer, Scene, SceneKind, measure_throughput};
use onedraw::engine::{Api, Canvas};
use serde_json::{Value, json};

use super::TestDirectory;

fn parse_rows(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Runs `onedraw bench ARGS` on an 800x600 X server, and presses `keys` in its window. Returns its
/// standard output.
#[cfg(target_os = "linux")]
fn run_with_keys(args: &str, keys: &str) -> String {
    let script = format!(
        "timeout 300 xdotool search --sync --onlyvisible --name ^onedraw windowfocus --sync \
         key {keys} & exec timeout --signal KILL 300 \"$0\" bench {args}"
    );
    let output = Command::new("xvfb-run")
        .args(["--auto-servernum", "--server-args=-screen 0 800x600x24"])
        .args(["sh", "-c", &format!("exec 2>/dev/null; {script}"), env!("CARGO_BIN_EXE_onedraw")])
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .output()
        .expect("cannot start xvfb-run");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn bench_runs_each_scene_in_one_draw_call() {
    let args = "bench --headless --frames 2 --count 300 --json --screenshot out.png";
    let (lines, _) = TestDirectory::new().assert_success(args);
    let rows = parse_rows(&lines);
    let scenes: Vec<_> = rows.iter().map(|row| row["scene"].as_str().unwrap()).collect();
    assert_eq!(
        scenes.join(" "),
        "bunnies mixed particles bullets tiles tiles-far hud game scenery shapes showcase swarm"
    );
    for row in &rows {
        assert!(row["draw_calls"] == 1 && row["sprites"].as_u64() >= Some(300), "{row}");
    }
}

#[test]
fn bench_output_depends_on_the_seed_and_not_on_bulk_calls() {
    let render_frame = |options: &str| {
        let args = "bench bullets --headless --frames 2 --count 300 --screenshot out.png";
        TestDirectory::new().assert_success(&format!("{args} {options}")).1
    };
    assert!(render_frame("") == render_frame("--calls bulk"));
    assert!(render_frame("") != render_frame("--seed 2"));
}

#[test]
fn bench_reports_every_measure_as_json() {
    let args = "bench scenery --headless --frames 3 --count 50 --calls retained --json";
    let (lines, _) = TestDirectory::new().assert_success(&format!("{args} --screenshot out.png"));
    let [row] = &parse_rows(&lines)[..] else { panic!("not one row: {lines}") };
    for key in "fps record_ms submit_ms work_ms frame_ms p99_ms throughput_ms".split(' ') {
        assert!(row[key].is_f64(), "{key}: {row}");
    }
    for key in ["cpu", "renderer", "gl_version"] {
        assert!(!row[key].as_str().unwrap().is_empty(), "{key}: {row}");
    }
    assert!(row["frames"] == 3 && row["sprites"] == 50 && row["calls"] == "retained", "{row}");
    assert!(row["size"] == json!([1280, 720]) && row["bytes_uploaded"].is_u64(), "{row}");
    assert_eq!(row.get("sprites_at_60_fps"), Some(&Value::Null), "--count skips the search");
    if row["renderer"].as_str().unwrap().contains("llvmpipe") {
        assert!(row["software"] == true && row.get("gpu_ms") == Some(&Value::Null), "{row}");
    }
}

#[test]
fn bench_ends_without_a_frame_limit_and_writes_a_table_and_a_chart() {
    let directory = TestDirectory::new();
    let args = "bench tiles --headless --chart out.svg --screenshot out.png";
    let (table, _) = directory.assert_success(args);
    let chart = std::fs::read_to_string(directory.0.path().join("out.svg")).unwrap();
    for text in ["CPU: ", "GL renderer: ", "GL version: ", "1280x720, offscreen", "tiles"] {
        assert!(table.contains(text) && chart.contains(text), "{text}: {table}{chart}");
    }
    assert!(!table.contains("llvmpipe") || table.contains("a software renderer"), "{table}");
    let row = table.lines().find(|line| line.starts_with("tiles")).unwrap();
    assert_eq!(row.split_whitespace().count(), 12, "{table}");
    assert!(chart.starts_with("<svg") && chart.ends_with("</svg>\n"), "{chart}");
}

#[test]
fn bench_rejects_options_that_do_not_apply() {
    let directory = TestDirectory::new();
    for (args, expected_text) in [
        ("mixed --headless --calls bulk", "'--calls bulk' does not apply to the scene 'mixed'"),
        ("bunnies --headless --calls retained", "'--calls retained' does not apply"),
        ("--interactive --headless", "--headless"),
        ("--interactive --frames 1", "--frames"),
        ("--interactive --json", "--json"),
        ("--interactive --chart out.svg", "--chart"),
        ("--headless --count 8000001", "--count"),
        ("--headless --frames 0", "--frames"),
    ] {
        directory.assert_failure(&format!("bench {args}"), 2, expected_text);
    }
}

#[test]
fn bench_prints_its_results_before_it_fails_to_write_the_chart() {
    let args = "bench bullets --headless --frames 1 --count 10 --json --chart missing/out.svg";
    let output = TestDirectory::new().run(args);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("onedraw: missing/out.svg: "));
    assert_eq!(parse_rows(&String::from_utf8(output.stdout).unwrap()).len(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn bench_prints_partial_results_on_sigint() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_onedraw"))
        .args("bench --headless --frames 100000 --count 10".split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    let has_progress = progress.any(|line| line.unwrap() == "[1/12] bunnies");
    let script = format!("kill -INT {}", child.id());
    Command::new("sh").args(["-c", &script]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(has_progress && output.status.success(), "{output:?}");
    let table = String::from_utf8(output.stdout).unwrap();
    assert!(table.contains("\nbunnies ") && table.contains("after 1 of 12 scenes"), "{table}");
}

#[test]
#[cfg(target_os = "linux")]
fn bench_fits_a_small_screen_and_prints_partial_results_on_escape() {
    let lines = run_with_keys("--frames 100000 --count 10 --json", "Escape");
    let [row] = &parse_rows(&lines)[..] else { panic!("not one row: {lines}") };
    assert!(row["scene"] == "bunnies" && row["frames"].as_u64().unwrap() < 100_000, "{row}");
    assert_eq!(row["sprites"], 10, "the status bar is not counted");
    assert_eq!(row["size"], json!([720, 405]));
}

#[test]
#[cfg(target_os = "linux")]
fn interactive_keys_change_the_scene_and_the_count() {
    let readouts = run_with_keys("mixed --interactive --count 40", "Right Up Escape");
    assert!(readouts.lines().any(|line| line.starts_with("particles   80 sprites")), "{readouts}");
}

#[test]
fn the_gpu_timer_returns_one_duration_for_each_span() {
    let mut canvas = Canvas::headless([64, 64], Api::Gl).unwrap();
    let mut timer = GpuTimer::new(&canvas).unwrap();
    for _ in 0..5 {
        timer.time(&mut canvas, |canvas| canvas.clear(Color::WHITE)).unwrap();
    }
    assert_eq!(timer.finish(&canvas).len(), 5);
}

#[test]
fn every_throughput_frame_has_new_actor_and_camera_positions() {
    let mut canvas = Canvas::headless([1, 1], Api::Gl).unwrap();
    let mut scene = Scene::new(SceneKind::Game, 1, Some(5));
    let mut states = Vec::new();
    let draw = |_: &mut Canvas, scene: &Scene| {
        states.push((Vec::from_iter(scene.actors.iter().map(|actor| actor.center)), scene.scroll));
        Ok::<_, onedraw::Error>(())
    };
    let is_done = |frame_count, _| frame_count == 7;
    let throughput = measure_throughput(&mut canvas, &mut scene, is_done, draw).unwrap();
    assert_eq!((states.len(), throughput.intervals.len()), (7, 7));
    assert!(states.array_windows().all(|[a, b]| a.0 != b.0 && a.1 != b.1), "{states:?}");
}
