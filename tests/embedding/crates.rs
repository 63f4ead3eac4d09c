//! The dependency count without default features.

use std::collections::BTreeSet;
use std::process::Command;

#[test]
fn the_renderer_alone_depends_on_at_most_ten_crates_and_no_system_library() {
    let output = Command::new(env!("CARGO"))
        .args([
            "tree",
            "--frozen",
            "--no-default-features",
            "--edges=normal,build",
            "--prefix=none",
        ])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    let crates: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();

    assert!(crates.iter().any(|name| name.starts_with("glow ")), "{crates:?}");
    assert!(crates.len() <= 10, "{crates:?}");
    let is_native_dependency = |name: &&str| name.contains("-sys ") || name.starts_with("cc ");
    assert!(!crates.iter().any(is_native_dependency), "{crates:?}");
}
