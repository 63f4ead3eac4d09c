//! The WebGL 2 page in headless Chromium. `checks.js` runs in it and posts what it sees.

use std::collections::HashMap;
use std::io::Cursor;
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use onedraw_hosts::site::{PAGE, Site};
use tempfile::TempDir;
use tiny_http::{Method, Response};

use crate::Process;
use crate::screenshot::{Screenshot, WIDTH, iter_points, save_png};

const FLAGS: [&str; 9] = [
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    // Blocks all network access except to the page.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

/// Returns the images that the checks post, by name. Panics if they report an error.
fn run_checks() -> HashMap<String, Screenshot> {
    let mut site = Site::new().unwrap();
    site.add_file(
        "/checked",
        "text/html",
        format!("{PAGE}<script type=module src=checks.js></script>"),
    );
    site.add_file("/checks.js", "text/javascript", include_str!("checks.js"));

    let profile = TempDir::new().unwrap();
    let is_root = profile.path().metadata().unwrap().uid() == 0;
    let _browser = Process::spawn(
        Command::new("chromium")
            .args(FLAGS)
            // Chromium refuses to start as root with its sandbox.
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg(format!("{}/checked", site.url()))
            .stderr(Stdio::null()),
    );

    let mut screenshots = HashMap::new();
    loop {
        let request = site.server.recv_timeout(Duration::from_secs(120)).unwrap();
        let mut request = request.expect("timed out waiting for a request from the browser");
        if *request.method() != Method::Post {
            site.respond_to(request).unwrap();
            continue;
        }
        let (name, mut body) = (request.url()[1..].to_owned(), Vec::new());
        request.as_reader().read_to_end(&mut body).unwrap();
        request.respond(Response::empty(204)).unwrap();
        match name.as_str() {
            "done" => return screenshots,
            "failed" => panic!("{}", String::from_utf8_lossy(&body)),
            "showcase" => assert_matches_showcase(body.as_chunks().0),
            _ => {
                let pixels = body.rchunks(WIDTH * 4).flat_map(|row| row.as_chunks().0);
                let screenshot =
                    Screenshot(pixels.map(|&[red, green, blue, _]| [red, green, blue]).collect());
                screenshots.insert(name.clone(), screenshot.save_as(&format!("web-{name}")));
            }
        }
    }
}

/// Compares `pixels`, which are bottom row first, with the picture that native GL draws.
fn assert_matches_showcase(pixels: &[[u8; 4]]) {
    let file = Cursor::new(include_bytes!("../../../../docs/images/showcase.png"));
    let mut png = png::Decoder::new(file).read_info().unwrap();
    let mut rgb = vec![0; png.output_buffer_size().unwrap()];
    let width = png.next_frame(&mut rgb).unwrap().width as usize;
    let (actual, expected) =
        (Vec::from_iter(pixels.rchunks(width).flatten()), rgb.as_chunks::<3>().0);
    assert_eq!(actual.len(), expected.len());
    let actual_rgb =
        Vec::from_iter(actual.iter().map(|&&[red, green, blue, _]| [red, green, blue]));
    save_png("web-showcase", width, &actual_rgb);
    assert_eq!(actual[..2], [&[255, 0, 0, 255], &[0, 255, 0, 255]], "the render target");
    let differing = std::iter::zip(actual, expected)
        .filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 8));
    let differing_count = differing.count();
    assert!(differing_count < expected.len() / 100, "showcase: {differing_count} pixels differ");
}

#[test]
fn a_webgl2_page_gets_a_hud_in_any_gl_state_and_after_two_context_losses() {
    let screenshots = run_checks();
    let expected = screenshots["bare"].with_hud([0, 0], &screenshots["page"]).with_swatch();
    for case in ["page", "non-default-state", "restored-1", "restored-2"] {
        screenshots[case].assert_matches(&expected, case);
    }

    // On an sRGB target the panel blends in linear light, but what is opaque keeps its colour.
    let mut srgb = screenshots["srgb"].clone();
    let heart_and_swatch = iter_points([16, 34, 28, 8]).chain(iter_points([8, 72, 32, 32]));
    for point in heart_and_swatch {
        srgb.set_pixels([point], expected.get_pixel(point));
    }
    screenshots["srgb"].assert_matches(&srgb, "srgb");
}
