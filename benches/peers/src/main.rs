//! Benchmarks onedraw against its peers. `scripts/compare` builds and runs this program.

mod chart;
mod compare;
mod egl;
mod image_check;
mod libraries;
mod measure;
mod platform;
mod process;
mod report;
mod text;
mod trace;
mod worker;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Benchmarks onedraw against other 2D libraries, on the same scenes
#[derive(Parser)]
#[command(name = "compare", bin_name = "scripts/compare", args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: compare::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Compares each library's own TrueType text on the cpu measure
    Text,
    /// Runs one library on one text case.
    #[command(hide = true)]
    TextWorker { library: text::TextLibrary, case: text::TextCase },
    /// Runs one library on one scene, as configured by a `WorkerConfig` in JSON.
    #[command(hide = true)]
    Worker { config: String },
    /// Succeeds if a hardware EGL device is usable.
    #[command(hide = true)]
    HasGpu,
}

fn main() -> anyhow::Result<ExitCode> {
    let cli = Cli::parse();
    match cli.command {
        Some(Command::Text) => text::compare()?,
        Some(Command::TextWorker { library, case }) => library.run(case)?,
        Some(Command::Worker { config }) => worker::run(serde_json::from_str(&config)?)?,
        Some(Command::HasGpu) if egl::find_hardware_device().is_none() => {
            return Ok(ExitCode::FAILURE);
        }
        Some(Command::HasGpu) => {}
        None => compare::run(&cli.options)?,
    }
    Ok(ExitCode::SUCCESS)
}
