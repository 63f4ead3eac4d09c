//! rodio and ALSA, with a FIFO as the output device.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use onedraw::engine::{Audio, Notice, Play, Sound};
use tempfile::TempDir;

use super::process::{Process, create_child_command, is_child, wait_until};
use crate::samples::generate_sine;

const STEREO: &str = "type null";
/// This device drops whole periods, so only its peak level can be checked.
const MONO: &str =
    "type multi; slaves.a { pcm { type null }; channels 1 }; bindings.0 { slave a; channel 0 }";

/// One cycle of the tone that the child plays.
fn generate_cycle() -> Vec<f32> {
    generate_sine(48_000, 480, 100)
}

/// Loops the tone on the right channel and prints each change of `has_device`, until the file
/// `quit` exists.
fn play_tone() {
    let mut audio = Audio::default();
    audio.play_with(
        &Sound::from_samples(48_000, generate_cycle()),
        Play::default().pan(1.0).looping(),
    );
    audio.open_device(Notice::print);
    let mut had_device = false;
    wait_until("the quit file", || {
        if std::mem::replace(&mut had_device, audio.has_device()) != had_device {
            println!("device {had_device}");
        }
        Path::new("quit").exists()
    });
}

struct FakeDevice {
    directory: TempDir,
}

impl FakeDevice {
    /// ALSA has no default device until [`connect`](Self::connect) is called.
    fn new() -> Self {
        let device = Self { directory: TempDir::new().unwrap() };
        fs::write(device.path("alsa.conf"), "").unwrap();
        device.create_fifo();
        device
    }

    fn create_fifo(&self) {
        assert!(Command::new("mkfifo").arg(self.path("speaker")).status().unwrap().success());
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    fn connect(&self, slave_config: &str) {
        let config = format!(
            "pcm.!default {{ type file; slave.pcm {{ {slave_config} }}; file speaker; format raw }}"
        );
        // ALSA detects a changed file by its inode or by an mtime in whole seconds, so replace it
        // by renaming.
        fs::write(self.path("new.conf"), config).unwrap();
        fs::rename(self.path("new.conf"), self.path("alsa.conf")).unwrap();
    }

    fn spawn_child(&self) -> Process {
        let mut command = create_child_command();
        command.current_dir(&self.directory).env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        Process::spawn(&mut command)
    }

    /// Asserts that the output is the tone, sample for sample, and returns the open FIFO.
    fn assert_tone_plays(&self) -> File {
        let mut speaker = File::open(self.path("speaker")).unwrap();
        let mut read = || {
            let mut bytes = [[[0; 4]; 2]; 4800];
            speaker.read_exact(bytes.as_flattened_mut().as_flattened_mut()).unwrap();
            bytes.map(|frame| frame.map(f32::from_ne_bytes))
        };
        wait_until("the tone", || read().iter().any(|frame| frame[1] != 0.0));
        let actual = read();
        let start = actual.iter().position(|frame| frame[1] == 0.5).unwrap() + 75;
        let expected = generate_cycle().into_iter().cycle().map(|right| [0.0, right]);
        assert!(actual[start..].iter().zip(expected).all(|(actual, expected)| *actual == expected));
        speaker
    }

    /// Returns the child's standard error.
    fn quit_child(&self, child: Process) -> Vec<String> {
        fs::write(self.path("quit"), "").unwrap();
        child.wait_for_success()
    }
}

#[test]
fn the_mix_reaches_the_device_and_a_blocked_device_does_not_delay_quitting() {
    if is_child() {
        return play_tone();
    }
    let device = FakeDevice::new();
    device.connect(STEREO);
    let child = device.spawn_child();
    let _full_pipe = device.assert_tone_plays();
    assert_eq!(device.quit_child(child), [""; 0]);
}

#[test]
fn a_mono_device_gets_the_mean_of_both_channels() {
    if is_child() {
        return play_tone();
    }
    let device = FakeDevice::new();
    device.connect(MONO);
    let _child = device.spawn_child();
    let mut bytes = [[0; 4]; 24_000];
    File::open(device.path("speaker")).unwrap().read_exact(bytes.as_flattened_mut()).unwrap();
    assert_eq!(bytes.map(f32::from_ne_bytes).into_iter().fold(0.0, f32::max), 0.25);
}

#[test]
fn a_missing_device_is_reported_once_and_opened_when_it_appears() {
    if is_child() {
        return play_tone();
    }
    let device = FakeDevice::new();
    let mut child = device.spawn_child();
    child.stderr.wait_for_line("onedraw: playing on without sound: ");
    device.connect(STEREO);
    let _speaker = device.assert_tone_plays();
    assert_eq!(device.quit_child(child).len(), 1);
}

#[test]
fn a_failing_device_is_reported_once_and_reopened() {
    if is_child() {
        return play_tone();
    }
    let device = FakeDevice::new();
    device.connect(STEREO);
    let mut child = device.spawn_child();
    for _ in 0..2 {
        let speaker = device.assert_tone_plays();
        child.stdout.wait_for_line("device true");
        // The failed stream may keep the old FIFO open briefly, so use a new one.
        fs::remove_file(device.path("speaker")).unwrap();
        device.create_fifo();
        drop(speaker);
        child.stdout.wait_for_line("device false");
    }
    let log = device.quit_child(child);
    // ALSA itself prints the first failure on each stream's thread.
    assert_eq!(log.iter().filter(|line| line.starts_with("onedraw: ")).count(), 1, "{log:?}");
    assert!(log.len() <= 3, "{log:?}");
}
