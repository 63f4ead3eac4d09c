//! Plain onedraw's ratios, as a chart.

use std::collections::BTreeSet;

use onedraw::benchmark::{Bar, Chart, Panel};

use crate::libraries::Library;
use crate::measure::Measure;
use crate::report::{Row, format_ratio};

/// `scene_rows` has the rows of each scene, and none is empty.
pub fn create_chart(scene_rows: &[Vec<Row>], measures: &[Measure]) -> Chart {
    let all_rows = || scene_rows.iter().flatten();
    let peer_rows = all_rows().filter(|row| row.library.is_peer());
    let peer_names: BTreeSet<_> =
        peer_rows.map(|row| row.library.to_string().replace("+atlas", "")).collect();
    let mut caption = vec![format!("Peers: {}. Log scale.", Vec::from_iter(peer_names).join(", "))];
    let driver_row = all_rows().find(|row| row.measure != Measure::Cpu);
    caption.extend(driver_row.map(|row| format!("GL renderer: {}", row.renderer)));
    Chart {
        categories: scene_rows.iter().map(|rows| rows[0].scene.clone()).collect(),
        panels: measures.iter().map(|&measure| create_panel(scene_rows, measure)).collect(),
        legend: &["Peers with separate textures", "Peers with a pre-packed atlas"],
        caption,
    }
}

fn create_panel(scene_rows: &[Vec<Row>], measure: Measure) -> Panel {
    let create_bars = |rows: &Vec<Row>| {
        let row = rows.iter().find(|row| row.library == Library::Onedraw && row.measure == measure);
        let ratios = row.into_iter().flat_map(|row| row.compute_ratios(rows));
        ratios.map(|ratio| ratio.map(|value| Bar { value, label: format_ratio(value) })).collect()
    };
    Panel {
        title: format!("{measure}: speed-up over the fastest peer"),
        baseline: Bar { value: 1.0, label: "1x".to_owned() },
        rows: scene_rows.iter().map(create_bars).collect(),
    }
}
