//! Measures every selected library on every selected scene.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use onedraw::benchmark::{Scene, SceneKind};
use tempfile::NamedTempFile;

use crate::image_check::check_image;
use crate::libraries::Library;
use crate::measure::Measure;
use crate::platform::Platform;
use crate::process::WorkerProcess;
use crate::report::{self, Row};
use crate::worker::{Round, WorkerConfig};
use crate::{chart, trace};

#[derive(clap::Args)]
pub struct Options {
    /// Run only this scene; may be repeated
    #[arg(long, value_name = "NAME")]
    scene: Vec<SceneKind>,
    /// Run only this library; may be repeated
    #[arg(long, value_name = "NAME")]
    library: Vec<Library>,
    /// Take only this measure; may be repeated
    #[arg(long, value_name = "NAME")]
    measure: Vec<Measure>,
    /// Draw through EGL with no window, even if there is a display
    #[arg(long)]
    headless: bool,
    /// The seed of the images and the layout
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Draw N sprites instead of each scene's default
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// The number of times that each library is sampled, in round-robin order
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Print one JSON object per line
    #[arg(long)]
    json: bool,
    /// Save the ratios as a chart
    #[arg(long, value_name = "OUT.svg")]
    chart: Option<PathBuf>,
}

struct Comparison<'a> {
    options: &'a Options,
    platform: Platform,
    libraries: Vec<Library>,
    measures: Vec<Measure>,
    has_apitrace: bool,
    /// The number of workers that failed to start or drew a wrong image, and so have no row.
    failure_count: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let mut comparison = Comparison::new(options)?;
    let scenes =
        if options.scene.is_empty() { SceneKind::value_variants() } else { &options.scene };
    let mut scene_rows = Vec::new();
    for &kind in scenes {
        let rows = comparison.measure_scene(kind)?;
        if rows.is_empty() {
            continue;
        }
        if options.json {
            report::print_json(&rows)?;
        } else {
            if scene_rows.is_empty() {
                report::print_heading(&rows, &comparison.measures);
            }
            report::print_scene(&rows, &comparison.measures);
        }
        scene_rows.push(rows);
    }
    if let Some(path) = &options.chart {
        let svg = chart::create_chart(&scene_rows, &comparison.measures).to_svg();
        std::fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))?;
    }
    ensure!(comparison.failure_count == 0, "{} row(s) failed", comparison.failure_count);
    ensure!(!scene_rows.is_empty(), "no selected library applies to a selected scene");
    Ok(())
}

impl<'a> Comparison<'a> {
    /// Selects the platform, and reports each library and measure that is unavailable on it.
    fn new(options: &'a Options) -> Result<Self> {
        let mut comparison = Self {
            options,
            platform: Platform::select(options.headless)?,
            libraries: apply_filter(&options.library),
            measures: apply_filter(&options.measure),
            has_apitrace: trace::is_apitrace_installed(),
            failure_count: 0,
        };
        if comparison.platform != Platform::Window {
            for library in comparison.libraries.extract_if(.., |library| library.needs_window()) {
                eprintln!("skipped {library}: it cannot run without a window");
            }
        }
        if comparison.measures.contains(&Measure::Cpu) {
            let config = comparison.create_config(Library::Onedraw, SceneKind::Bunnies);
            let config = WorkerConfig { count: Some(1), ..config };
            if let Err(error) = WorkerProcess::start_on_null_driver(config) {
                eprintln!("skipped the cpu measure: Mesa's null driver is unavailable: {error:#}");
                comparison.measures.retain(|&measure| measure != Measure::Cpu);
            }
        }
        ensure!(!comparison.measures.is_empty(), "no selected measure is available");
        if !comparison.has_apitrace {
            eprintln!("skipped counting draw calls and bytes: apitrace is not installed");
        }
        Ok(comparison)
    }

    /// Returns one row for each library and measure.
    fn measure_scene(&mut self, kind: SceneKind) -> Result<Vec<Row>> {
        let workers = self.start_checked_workers(kind)?;
        let libraries: Vec<_> = workers.iter().map(|worker| worker.config.library).collect();
        let (cpu_measures, driver_measures): (Vec<_>, Vec<_>) =
            self.measures.iter().partition(|&&measure| measure == Measure::Cpu);
        let mut rows = self.run_rounds(workers, &driver_measures)?;
        if !cpu_measures.is_empty() {
            let configs = libraries.iter().map(|&library| self.create_config(library, kind));
            let workers =
                configs.map(WorkerProcess::start_on_null_driver).collect::<Result<_>>()?;
            rows.splice(..0, self.run_rounds(workers, &cpu_measures)?);
        }
        for library in libraries.into_iter().filter(|_| self.has_apitrace) {
            let counts = trace::count_calls(self.create_config(library, kind))?;
            for row in rows.iter_mut().filter(|row| row.library == library) {
                row.draw_calls = Some(counts.draw_calls);
                row.bytes_uploaded = Some(counts.bytes_uploaded);
            }
        }
        Ok(rows)
    }

    /// Starts a worker on the real driver for each library that applies to the scene. Returns
    /// those whose renderer and image match plain onedraw's, and reports the others.
    fn start_checked_workers(&mut self, kind: SceneKind) -> Result<Vec<WorkerProcess>> {
        let scene = Scene::new(kind, self.options.seed, self.options.count);
        let (reference, expected_image) = self.start_with_image(Library::Onedraw, kind)?;
        let expected_renderer = reference.renderer.clone();
        let mut workers =
            Vec::from_iter(self.libraries.contains(&Library::Onedraw).then_some(reference));
        for &library in &self.libraries {
            if library == Library::Onedraw || !library.applies_to(kind, &scene) {
                continue;
            }
            let result = self.start_with_image(library, kind).and_then(|(worker, image)| {
                let renderer = &worker.renderer;
                ensure!(*renderer == expected_renderer, "{library} ran on {renderer}");
                check_image(&image, &expected_image, !scene.figures.is_empty())
                    .with_context(|| format!("{library} does not draw {kind} as onedraw does"))?;
                Ok(worker)
            });
            match result {
                Ok(worker) => workers.push(worker),
                Err(error) => {
                    eprintln!("error: {error:#}");
                    self.failure_count += 1;
                }
            }
        }
        Ok(workers)
    }

    fn start_with_image(
        &self,
        library: Library,
        kind: SceneKind,
    ) -> Result<(WorkerProcess, Vec<u8>)> {
        let image_file = NamedTempFile::new()?;
        let image_path = Some(image_file.path().to_owned());
        let config = WorkerConfig { image_path, ..self.create_config(library, kind) };
        Ok((WorkerProcess::start(config)?, std::fs::read(&image_file)?))
    }

    /// Samples `workers` in round-robin order, which spreads any drift in the machine's speed over
    /// all of them.
    fn run_rounds(
        &self,
        mut workers: Vec<WorkerProcess>,
        measures: &[Measure],
    ) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for &measure in measures {
            let mut worker_rounds: Vec<Vec<Round>> = workers.iter().map(|_| Vec::new()).collect();
            for _ in 0..self.options.rounds {
                for (worker, rounds) in workers.iter_mut().zip(&mut worker_rounds) {
                    rounds.push(worker.run_round(measure)?);
                }
            }
            for (worker, rounds) in workers.iter().zip(&worker_rounds) {
                rows.push(Row::from_rounds(worker, measure, rounds)?);
            }
        }
        Ok(rows)
    }

    fn create_config(&self, library: Library, kind: SceneKind) -> WorkerConfig {
        WorkerConfig {
            library,
            platform: self.platform,
            scene_name: kind.to_string(),
            seed: self.options.seed,
            count: self.options.count,
            skipped_frames: 0,
            image_path: None,
        }
    }
}

/// Returns the variants in `filter` in declaration order, or all variants if it is empty.
fn apply_filter<T: ValueEnum + PartialEq>(filter: &[T]) -> Vec<T> {
    let is_selected = |variant: &&T| filter.is_empty() || filter.contains(variant);
    T::value_variants().iter().filter(is_selected).cloned().collect()
}
