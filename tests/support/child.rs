//! Running tests again in a child process, because Mesa reads its GL version once from the
//! environment.

use std::process::Command;

use onedraw::glow::HasContext;

use super::RenderFixture;

const CHILD_ENV_VAR: &str = "ONEDRAW_TEST_CHILD";

pub fn is_child() -> bool {
    std::env::var_os(CHILD_ENV_VAR).is_some()
}

/// Runs the tests that `arguments` select in a child process, with Mesa's GL, GLSL and ES versions
/// overridden. Panics unless at least one test ran and all passed.
pub fn run_on_versions([gl, glsl, gles]: [&str; 3], arguments: &[&str]) {
    let variables = [
        ("MESA_GL_VERSION_OVERRIDE", gl),
        ("MESA_GLSL_VERSION_OVERRIDE", glsl),
        ("MESA_GLES_VERSION_OVERRIDE", gles),
    ];
    run_with_environment(&variables, arguments);
}

/// As [`run_on_versions`], with any environment `variables`.
pub fn run_with_environment(variables: &[(&str, &str)], arguments: &[&str]) {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(arguments)
        .env(CHILD_ENV_VAR, "1")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|out| String::from_utf8_lossy(out));
    assert!(output.status.success() && !stdout.contains("ok. 0 passed"), "{stdout}{stderr}");
}

/// Included in every test binary that uses this module. Skips tests with `own_versions` in their
/// path, which set the versions themselves.
#[test]
fn every_test_passes_on_the_minimum_versions() {
    if !is_child() {
        return run_on_versions(["3.3", "330", "3.0"], &["--skip", "own_versions"]);
    }
    for (fixture, minimum_version) in RenderFixture::each([1, 1]).zip([(3, 3), (3, 0)]) {
        let version = fixture.gl().version();
        if version.vendor_info.contains("Mesa") {
            assert_eq!((version.major, version.minor), minimum_version);
        }
    }
}
