//! `--interactive`: keys select the scene and the sprite count, and a controller tracks 60 fps.

use std::collections::BTreeMap;
use std::io::Write;
use std::time::Duration;

use clap::ValueEnum;
use onedraw::benchmark::{SceneKind, to_milliseconds};
use onedraw::engine::{Key, PadButton};
use onedraw::terminal::stdout;
use web_time::Instant;

use super::args::{MAX_SPRITE_COUNT, Options};
use super::search::TARGET_FRAME_TIME;
use super::session::Session;
use super::workload::Workload;
use crate::error::{Error, Result};

/// Frame times are averaged over this interval before the readout and the count change.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(400);
const MIN_SPRITE_COUNT: usize = 10;
const KEY_HELP: &str = "Left, Right: scene   Up, Down: count   Space: track 60 fps   Esc: quit";

enum Command {
    NextScene,
    PreviousScene,
    ScaleCount(f64),
    ToggleTracking,
}

const BINDINGS: [(Key, PadButton, Command); 5] = [
    (Key::ArrowRight, PadButton::Right, Command::NextScene),
    (Key::ArrowLeft, PadButton::Left, Command::PreviousScene),
    (Key::ArrowUp, PadButton::Up, Command::ScaleCount(2.0)),
    (Key::ArrowDown, PadButton::Down, Command::ScaleCount(0.5)),
    (Key::Space, PadButton::South, Command::ToggleTracking),
];

/// Runs until a stop is requested, then prints the last readout of each scene that was shown.
pub async fn run(session: &mut Session, options: &Options) -> Result<()> {
    let kinds = SceneKind::value_variants();
    let load_workload = |&kind| Workload::load(kind, options, &session.target);
    let mut workloads = kinds.iter().map(load_workload).collect::<Result<Vec<_>>>()?;
    let mut index = kinds.iter().position(|&kind| Some(kind) == options.scene).unwrap_or(0);
    let mut is_tracking = options.count.is_none();
    let mut readouts = BTreeMap::<usize, String>::new();
    loop {
        let workload = &mut workloads[index];
        let readout = readouts.entry(index).or_default();
        let tracking = if is_tracking { "   tracking 60 fps" } else { "" };
        workload.status = format!("{readout}{tracking}\n{KEY_HELP}");
        let (frame_time, commands) = run_interval(session, workload).await?;
        *readout = format_readout(workload, frame_time);
        if commands.is_empty() && session.is_stop_requested() {
            break;
        }
        if is_tracking && commands.is_empty() {
            scale_count(workload, TARGET_FRAME_TIME.div_duration_f64(frame_time).clamp(0.25, 4.0))?;
        }
        for command in commands {
            match command {
                Command::NextScene => index = (index + 1) % kinds.len(),
                Command::PreviousScene => index = (index + kinds.len() - 1) % kinds.len(),
                Command::ScaleCount(factor) => {
                    is_tracking = false;
                    scale_count(&mut workloads[index], factor)?;
                }
                Command::ToggleTracking => is_tracking = !is_tracking,
            }
        }
    }
    session.capture_screenshot(&mut workloads[index])?;
    let print_line = |readout| writeln!(stdout(), "{readout}");
    readouts.values().try_for_each(print_line).map_err(Error::Output)
}

/// Runs frames for `SAMPLE_INTERVAL`, or until there is input. Returns their mean time, and the
/// commands of the keys that were pressed.
async fn run_interval(
    session: &mut Session,
    workload: &mut Workload,
) -> Result<(Duration, Vec<Command>)> {
    let (start, mut frame_count) = (Instant::now(), 0);
    loop {
        workload.run_frame(&mut session.target, None)?;
        frame_count += 1;
        let input = session.poll_input().await;
        let commands: Vec<_> = BINDINGS
            .into_iter()
            .filter_map(|(key, button, command)| {
                (input.pressed(key) || input.pressed(button)).then_some(command)
            })
            .collect();
        let elapsed = start.elapsed();
        if session.is_stop_requested() || !commands.is_empty() || elapsed >= SAMPLE_INTERVAL {
            return Ok((elapsed / frame_count, commands));
        }
    }
}

fn scale_count(workload: &mut Workload, factor: f64) -> Result<()> {
    let count = (workload.sprite_count() as f64 * factor) as usize;
    workload.set_sprite_count(count.clamp(MIN_SPRITE_COUNT, MAX_SPRITE_COUNT))
}

fn format_readout(workload: &Workload, frame_time: Duration) -> String {
    let (kind, count, ms) = (workload.kind(), workload.sprite_count(), to_milliseconds(frame_time));
    let (draw_calls, fps) = (workload.stats.draw_calls, 1e3 / ms);
    format!("{kind}   {count} sprites   {draw_calls} draw call   {ms:.1} ms   {fps:.0} fps")
}
