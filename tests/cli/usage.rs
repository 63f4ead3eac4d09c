//! Usage errors and help.

use super::TestDirectory;

#[test]
fn a_usage_error_is_one_line_and_exit_code_2() {
    let directory = TestDirectory::new();
    for (args, expected_text) in [
        ("pinball", "pinball"),
        ("--frames 0", "--frames"),
        ("invaders --seed soon", "--seed"),
        ("invaders --mode pinball --headless --data-dir data", "classic"),
        ("render in.png", "--output"),
        ("render in.png -o out.png --page-size 100", "power of two"),
        ("render in.png -o out.png --scale 0", "above zero"),
        ("render in.png -o out.png --scale NaN", "above zero"),
    ] {
        directory.assert_failure(args, 2, expected_text);
    }
}

#[test]
fn help_exits_successfully() {
    let output = TestDirectory::new().run("--help");
    assert!(output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().contains("--headless"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_is_a_one_line_error() {
    TestDirectory::new().assert_failure("invaders", 1, "cannot open a window: neither");
}
