//! The results, as a chart.

use onedraw::benchmark::{Bar, Chart, Panel};

use super::report::{Report, SceneResult};

pub fn create_chart(report: &Report) -> Chart {
    let create_panel = |title: &str, to_bar: fn(&SceneResult) -> Option<Bar>| Panel {
        title: title.to_owned(),
        baseline: Bar { value: 1.0, label: "1".to_owned() },
        rows: report.scenes.iter().map(|scene| vec![to_bar(scene)]).collect(),
    };
    let mut panels = vec![create_panel("Frames per second, log scale", |scene| {
        Some(Bar { value: scene.fps, label: format!("{:.1}", scene.fps) })
    })];
    if report.scenes.iter().any(|scene| scene.sprites_at_60_fps.is_some()) {
        panels.push(create_panel("Sprites at 60 fps, log scale", |scene| {
            Some(Bar { value: scene.sprites_at_60_fps? as f64, label: scene.format_capacity()? })
        }));
    }
    Chart {
        categories: report.scenes.iter().map(SceneResult::format_name).collect(),
        panels,
        legend: &[],
        caption: report.describe_system(),
    }
}
