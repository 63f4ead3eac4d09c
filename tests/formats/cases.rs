//! Runs `onedraw render` on each directory of `tests/cases`.
//!
//! In a directory, `args` has the arguments, and `expected.png` or `expected.txt` the result.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{BLUE, CLEAR, RED, create_directory, read_premultiplied};
use crate::support::TestImage;

/// The start of each case's one warning. Other cases have none.
const WARNINGS: [(&str, &str); 6] = [
    ("map-animation-missing-frame", r#"map.tmx: tileset "t", tile 6: animation frame "10""#),
    ("map-stray-tile", r#"map.tmx: layer "ground", cell 1,1: tile id 11 is outside"#),
    ("map-subrect-overhangs", r#"map.tmx: tileset "t", tile 0: region 8x8 at 0,0 extends"#),
    ("map-unused-tileset-missing", r#"map.tmx: tileset "old": gone/old.png: no such file"#),
    ("sheet-frame-overhangs", r#"ui.json: frame "no": region 12x12 at 12,0 extends"#),
    ("sheet-tag-past-end", r#"idle.json: tag "jump": the sheet has 0 of frames 3 to 4"#),
];

fn get_case_directory(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

/// Returns the rendered image, after checking the exit status and the warnings.
#[track_caller]
fn render_case(name: &str) -> TestImage {
    let (directory, output_directory) = (get_case_directory(name), create_directory(&[]));
    let output_path = output_directory.path().join("out.png");
    let output = Command::new(env!("CARGO_BIN_EXE_onedraw"))
        .arg("render")
        .args(fs::read_to_string(directory.join("args")).unwrap().split_whitespace())
        .arg("-o")
        .arg(&output_path)
        .current_dir(directory)
        .output()
        .unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap().replace('\\', "/");
    assert!(output.status.success(), "{name}: {stderr}");
    let actual: Vec<_> =
        stderr.lines().filter_map(|line| line.strip_prefix("onedraw: warning: ")).collect();
    match WARNINGS.iter().find(|(case, _)| *case == name) {
        Some((_, expected)) => {
            assert!(matches!(actual[..], [line] if line.starts_with(expected)), "{name}: {stderr}");
        }
        None => assert!(actual.is_empty(), "{name}: {stderr}"),
    }
    read_premultiplied(&output_path)
}

#[test]
fn every_case_matches_its_expected_image() {
    let mut case_count = 0;
    for entry in fs::read_dir(get_case_directory("")).unwrap().map(Result::unwrap) {
        let (name, expected) = (entry.file_name(), entry.path().join("expected.png"));
        if expected.exists() {
            let name = name.to_str().unwrap();
            render_case(name).assert_close(&read_premultiplied(&expected), 2, name);
            case_count += 1;
        }
    }
    assert_eq!(case_count, 17);
}

#[test]
fn isometric_objects_are_sorted_by_screen_y() {
    let image = render_case("map-isometric-object-order");
    // The 64x96 objects are 48 pixels apart in x and 16 in y, so they overlap by 16x80.
    assert_eq!([image.count(RED), image.count(BLUE)], [64 * 96, 64 * 96 - 16 * 80]);
}

#[test]
fn a_sub_rectangle_is_transparent_outside_its_image() {
    let rock = read_premultiplied(&get_case_directory("map-subrect-overhangs/rock.png"));
    let expected =
        TestImage::from_fn([8, 8], |[x, y]| if x < 6 && y < 6 { rock[[x, y]] } else { CLEAR });
    render_case("map-subrect-overhangs").assert_same(&expected, "clipped tile");
}
