//! `onedraw bench`: measures the renderer on the benchmark scenes.

mod args;
mod chart;
mod cpu_model;
mod interactive;
mod measure;
mod report;
mod search;
mod session;
mod workload;

use onedraw::{formats, terminal};

pub use self::args::BenchArgs;
use self::args::Options;
use self::session::Session;
use crate::error::{Error, Result};
use crate::platform;

pub fn bench(BenchArgs(options): BenchArgs) -> Result<()> {
    platform::run_task(async move { run_session(&options).await })
}

/// It is asynchronous so that it can yield to a browser after each frame.
async fn run_session(options: &Options) -> Result<()> {
    let mut session = Session::open(options)?;
    if options.interactive {
        interactive::run(&mut session, options).await?;
    } else {
        let report = measure::measure_scenes(&mut session, options).await?;
        if options.json {
            report.print_json()?;
        } else {
            report.write_table(&mut terminal::stdout()).map_err(Error::Output)?;
        }
        if let Some(path) = &options.chart {
            std::fs::write(path, chart::create_chart(&report).to_svg())
                .map_err(|cause| formats::Error::new(path, cause))?;
        }
    }
    session.save_screenshot()
}
