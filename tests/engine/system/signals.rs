//! Termination signals in a headless run.

use std::path::Path;

use onedraw::engine::{Assets, Context, DrawContext, Mode, Result, Scene, Settings, Stage};
use tempfile::TempDir;

use super::process::{Process, create_child_command, is_child, wait_until};

/// Blocks in `leave` until the file `saved` exists.
struct SlowSave;

impl Scene for SlowSave {
    fn update(&mut self, cx: &mut Context) -> Result<()> {
        if cx.ticks == 0 {
            println!("running");
        }
        Ok(())
    }

    fn draw(&mut self, _: &mut onedraw::Frame, _: &DrawContext) {}

    fn leave(&mut self, _: &mut Context) -> Result<()> {
        println!("leave");
        wait_until("the save", || Path::new("saved").exists());
        Ok(())
    }
}

fn run_stage(frame_limit: u64) {
    let frames = frame_limit.try_into().ok();
    let settings = Settings { mode: Mode::Headless, size: [8, 8], frames, ..Settings::default() };
    Stage::new(Assets::default(), (), SlowSave).run(&settings).unwrap();
}

fn spawn_child() -> (Process, TempDir) {
    let directory = TempDir::new().unwrap();
    (Process::spawn(create_child_command().current_dir(&directory)), directory)
}

/// Returns a child that has received `signal` and is blocked in `leave`.
fn interrupt_child(signal: &str) -> (Process, TempDir) {
    let (mut child, directory) = spawn_child();
    child.stdout.wait_for_line("running");
    child.send_signal(signal);
    child.stdout.wait_for_line("leave");
    (child, directory)
}

#[test]
fn a_signal_lets_scenes_leave_and_a_repeated_sighup_does_not_interrupt_them() {
    if is_child() {
        return run_stage(u64::MAX);
    }
    for signal in ["TERM", "INT", "HUP"] {
        let (child, directory) = interrupt_child(signal);
        child.send_signal("HUP");
        std::fs::write(directory.path().join("saved"), "").unwrap();
        child.wait_for_success();
    }
}

#[test]
fn a_second_signal_terminates_the_process() {
    if is_child() {
        return run_stage(u64::MAX);
    }
    for (first, second, number) in [("TERM", "TERM", 15), ("INT", "INT", 2), ("HUP", "TERM", 15)] {
        let (child, _directory) = interrupt_child(first);
        child.send_signal(second);
        assert_eq!(child.wait_for_termination_signal(), Some(number));
    }
}

#[test]
fn a_signal_after_the_run_terminates_the_process() {
    if is_child() {
        std::fs::write("saved", "").unwrap();
        run_stage(1);
        println!("finished");
        return wait_until("the signal", || false);
    }
    for (signal, number) in [("TERM", 15), ("HUP", 1)] {
        let (mut child, _directory) = spawn_child();
        child.stdout.wait_for_line("finished");
        child.send_signal(signal);
        assert_eq!(child.wait_for_termination_signal(), Some(number));
    }
}

#[test]
fn a_finished_run_does_not_affect_signal_handling_in_the_next() {
    if is_child() {
        std::fs::write("saved", "").unwrap();
        run_stage(1);
        return run_stage(u64::MAX);
    }
    let (mut child, _directory) = spawn_child();
    (0..2).for_each(|_| _ = child.stdout.wait_for_line("running"));
    child.send_signal("TERM");
    child.stdout.wait_for_line("leave");
    child.wait_for_success();
}
