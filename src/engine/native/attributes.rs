//! The window's initial size, title and icon.

use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window, WindowAttributes};

use super::to_fullscreen_mode;
use crate::engine::{Mode, Settings};
use crate::formats::Image;
use crate::math::Vec2;

/// The largest fraction of the monitor that a window uses. The rest is for title and task bars.
const MAX_MONITOR_FRACTION: f64 = 0.85;

pub(super) fn build_attributes(
    event_loop: &ActiveEventLoop,
    settings: &Settings,
) -> WindowAttributes {
    let size = settings.size.map(|side| side.max(1));
    // Wayland has no primary monitor.
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let size: Size = match monitor {
        Some(monitor) if settings.fit_monitor && settings.mode == Mode::Window => {
            let pixels = PhysicalSize::<u32>::from(fit_to_monitor(size, monitor.size().into()));
            // Wayland gives a new window a scale factor of 1, whatever its monitor's.
            pixels.to_logical::<f64>(monitor.scale_factor()).into()
        }
        _ => LogicalSize::<u32>::from(size).into(),
    };
    let attributes = Window::default_attributes()
        .with_title(&settings.title)
        .with_inner_size(size)
        .with_window_icon(settings.icon.as_ref().and_then(create_icon))
        .with_fullscreen(to_fullscreen_mode(settings.fullscreen));
    add_platform_attributes(attributes)
}

/// Sets the application ID, which has no default. Wayland compositors look up the icon and dock
/// entry by it.
#[cfg(target_os = "linux")]
fn add_platform_attributes(attributes: WindowAttributes) -> WindowAttributes {
    let program = std::env::current_exe().unwrap_or_default();
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, &*name, &*name)
}

/// The task bar and Alt+Tab use a separate icon.
#[cfg(windows)]
fn add_platform_attributes(attributes: WindowAttributes) -> WindowAttributes {
    let icon = attributes.window_icon.clone();
    winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon)
}

#[cfg(not(any(target_os = "linux", windows)))]
fn add_platform_attributes(attributes: WindowAttributes) -> WindowAttributes {
    attributes
}

fn create_icon(image: &Image) -> Option<Icon> {
    let [width, height] = image.size();
    Icon::from_rgba(image.rgba().to_vec(), width, height).ok()
}

/// Scales `size` up in steps of 0.5, or down to fit a `monitor` of that many physical pixels.
fn fit_to_monitor(size: [u32; 2], monitor: [u32; 2]) -> [u32; 2] {
    let ratio = Vec2::from(monitor).cast::<f64>() / Vec2::from(size).cast::<f64>();
    let scale = match ratio.x.min(ratio.y) {
        max_scale if max_scale >= 1.0 => {
            ((max_scale * MAX_MONITOR_FRACTION * 2.0).floor() / 2.0).max(1.0)
        }
        // A monitor may report a size of zero.
        0.0 => 1.0,
        max_scale => max_scale * MAX_MONITOR_FRACTION,
    };
    size.map(|side| (f64::from(side) * scale).round().max(1.0) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_initial_size_scales_with_the_monitor() {
        for (monitor, window) in [
            ([3840, 2160], [2400, 1800]),
            ([1920, 1080], [1200, 900]),
            ([1080, 1920], [800, 600]),
            ([1366, 768], [800, 600]),
            ([800, 600], [800, 600]),
            ([800, 480], [544, 408]),
            ([0, 0], [800, 600]),
        ] {
            assert_eq!(fit_to_monitor([800, 600], monitor), window, "{monitor:?}");
        }
    }
}
