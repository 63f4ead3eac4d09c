//! Packages programs on onedraw's engine as static web pages.

mod page;
mod site;
mod template;

use std::path::PathBuf;

use clap::Parser;

use self::page::Page;

/// Packages programs on onedraw's engine as static web pages
#[derive(Parser)]
enum Command {
    /// Write the page of one program
    Page(Page),
    /// Write onedraw's own site: the arcade, the benchmark and the examples
    Site {
        /// Cargo's output directory, which has onedraw.wasm and examples/
        build_directory: PathBuf,
        /// The directory to write to
        output_directory: PathBuf,
    },
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Page(page) => page.write(),
        Command::Site { build_directory, output_directory } => {
            site::write_site(&build_directory, &output_directory)
        }
    }
}
