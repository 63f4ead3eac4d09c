//! Counts a frame's draw calls and uploaded bytes from outside the library, with apitrace.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use onedraw::benchmark::WARM_UP_FRAMES;

use crate::platform::Platform;
use crate::process::WorkerProcess;
use crate::worker::WorkerConfig;

const DRAW_PREFIXES: [&str; 4] =
    ["glDrawArrays", "glDrawElements", "glDrawRangeElements", "glMultiDraw"];
/// A peer's calls are the same in every frame once its buffers have grown, and a whole warm-up
/// would make a trace of over a gigabyte.
const PEER_WARM_UP_FRAMES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CallCounts {
    pub draw_calls: usize,
    pub bytes_uploaded: u64,
}

pub fn is_apitrace_installed() -> bool {
    Command::new("apitrace").arg("help").output().is_ok()
}

/// Traces a worker, and counts the first frame after its warm-up.
pub fn count_calls(mut config: WorkerConfig) -> Result<CallCounts> {
    let library = config.library;
    if library.is_peer() {
        config.skipped_frames = WARM_UP_FRAMES - PEER_WARM_UP_FRAMES;
    }
    let directory = tempfile::tempdir()?;
    let trace_path = directory.path().join("calls.trace");
    let api = if config.platform == Platform::Window { "gl" } else { "egl" };
    let mut command = Command::new("apitrace");
    command
        .args(["trace", "--api", api, "--output"])
        .arg(&trace_path)
        .arg(std::env::current_exe()?);
    drop(WorkerProcess::start_with(&mut command, config)?);

    let dump =
        Command::new("apitrace").args(["dump", "--color=never"]).arg(&trace_path).output()?;
    ensure!(dump.status.success(), "apitrace dump failed on the trace of {library}");
    let calls = String::from_utf8_lossy(&dump.stdout);
    // A frame lies between two calls to glFinish.
    let frame = calls.rsplit(" glFinish()").nth(1);
    let counts = parse_frame(frame.with_context(|| format!("{library}'s trace has no frame"))?);
    ensure!(counts.draw_calls > 0, "apitrace recorded no draw call from {library}");
    Ok(counts)
}

/// `dump` has one call per line, as in `12 glBufferSubData(..., data = blob(64))`.
fn parse_frame(dump: &str) -> CallCounts {
    let (mut draw_calls, mut passed_bytes, mut copied_bytes, mut flushed_bytes) = (0, 0, 0, 0);
    for (_, call) in dump.lines().filter_map(|line| line.split_once(' ')) {
        if DRAW_PREFIXES.iter().any(|prefix| call.starts_with(prefix)) {
            draw_calls += 1;
        } else if call.starts_with("glFlushMapped") {
            flushed_bytes += sum_numbers_after("length = ", call);
        } else if call.starts_with("memcpy") {
            copied_bytes += sum_numbers_after("blob(", call);
        } else {
            passed_bytes += sum_numbers_after("blob(", call);
        }
    }
    // apitrace records writes to a mapped buffer as a synthetic `memcpy` at the flush or unmap, so
    // the two sums cover the same bytes.
    CallCounts { draw_calls, bytes_uploaded: passed_bytes + copied_bytes.max(flushed_bytes) }
}

fn sum_numbers_after(prefix: &str, call: &str) -> u64 {
    let parse_number = |text: &str| text.split(')').next()?.parse::<u64>().ok();
    call.split(prefix).skip(1).filter_map(parse_number).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flushed_range_counts_once() {
        let calls = "\
            2 glFlushMappedBufferRange(target = GL_ARRAY_BUFFER, offset = 64, length = 320)\n\
            3 glBufferSubData(target = GL_UNIFORM_BUFFER, offset = 0, size = 16, data = blob(16))\n\
            4 glDrawArrays(mode = GL_TRIANGLES, first = 0, count = 60)";
        let memcpy = "1 memcpy(dest = 0x1000, src = blob(320), n = 320) // fake\n";
        for dump in [calls.to_owned(), format!("{memcpy}{calls}")] {
            assert_eq!(parse_frame(&dump), CallCounts { draw_calls: 1, bytes_uploaded: 336 });
        }
    }
}
