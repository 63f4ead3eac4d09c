//! Compiles the C rows of the benchmark with the system's C compiler.

fn main() {
    let (source, include_directory) = ("src/libraries/onedraw_c.c", "../../include");
    println!("cargo::rerun-if-changed={source}");
    println!("cargo::rerun-if-changed={include_directory}");
    cc::Build::new()
        .file(source)
        .include(include_directory)
        .std("c99")
        .opt_level(2)
        .compile("onedraw_c");
}
