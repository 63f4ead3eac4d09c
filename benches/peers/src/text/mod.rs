//! `scripts/compare text`: each library's own TrueType text, on Mesa's null driver.

mod libraries;
mod scene;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use onedraw::benchmark::format_value_name;

pub use self::libraries::TextLibrary;
pub use self::scene::TextCase;
use crate::platform::Platform;
use crate::process::create_null_driver_command;

/// Prints a table of the mean time per frame. The mean includes the frames that rasterise glyphs.
pub fn compare() -> Result<()> {
    ensure!(Platform::select(false)? == Platform::Window, "macroquad needs an X11 display");
    println!(
        "| Text | onedraw | macroquad | notan | Ratio to the faster peer |\n|---|---|---|---|---|"
    );
    for &case in TextCase::value_variants() {
        let [onedraw, macroquad, notan] =
            [TextLibrary::Onedraw, TextLibrary::Macroquad, TextLibrary::Notan]
                .map(|library| measure(library, case));
        let (onedraw, macroquad, notan) = (onedraw?, macroquad?, notan?);
        let (name, ratio) = (get_name(&case), macroquad.min(notan) / onedraw);
        println!("| {name} | {onedraw:.3} ms | {macroquad:.3} ms | {notan:.3} ms | {ratio:.1}x |");
    }
    Ok(())
}

/// Runs a worker process, and returns its milliseconds per frame.
fn measure(library: TextLibrary, case: TextCase) -> Result<f64> {
    let output = create_null_driver_command()?
        .args(["text-worker", &get_name(&library), &get_name(&case)])
        .env_remove("WAYLAND_DISPLAY")
        .output()?;
    String::from_utf8_lossy(&output.stdout).trim().parse().with_context(|| {
        let stderr = String::from_utf8_lossy(&output.stderr);
        format!("{} failed on {}: {stderr}", get_name(&library), get_name(&case))
    })
}

fn get_name(value: &impl ValueEnum) -> String {
    std::fmt::from_fn(|formatter| format_value_name(value, formatter)).to_string()
}
