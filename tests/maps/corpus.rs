//! Third-party maps, compared with `tmxrasterizer`'s output. Run with `--ignored corpus`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::Duration;

use onedraw::AtlasLimits;
use onedraw::formats::map::LoadedMap;
use onedraw::formats::{Warning, WarningCause};

use crate::common::{create_atlas, create_fixture, read_premultiplied, render_map};
use crate::files::read_corpus_index;

struct Row {
    map: PathBuf,
    /// None if Tiled 1.8 draws the map wrongly.
    reference: Option<PathBuf>,
    hidden_layers: Vec<String>,
}

fn read_rows() -> Vec<Row> {
    let (corpus, index) = read_corpus_index();
    let rows = index.iter().filter(|row| row[1] == "tiled-map").map(|row| {
        let (map, features) = (corpus.join(&row[0]), &row[4]);
        let reference = match features.split_once("QUIRK") {
            Some((_, quirk)) => quirk.split_once("compare-with-").map(|(_, other)| other),
            None => row[5].split(';').next().filter(|name| name.ends_with(".png")),
        };
        let hidden = row[6].split("--hide-layer").skip(1);
        Row {
            reference: reference.map(|name| map.with_file_name(name)),
            hidden_layers: hidden.map(|name| name.trim().trim_matches('\'').into()).collect(),
            map,
        }
    });
    rows.collect()
}

#[test]
#[ignore = "needs the third-party corpus"]
fn every_map_loads_and_matches_tmxrasterizer() {
    let rows = read_rows();
    assert!(rows.iter().filter(|row| row.reference.is_some()).count() >= 31);
    let mut fixture = create_fixture();
    let mut check = |row: &Row| {
        let expected = row.reference.as_deref().map(read_premultiplied);
        for side in [AtlasLimits::default().page_size[0], 256] {
            let mut atlas = create_atlas(side);
            let mut map = LoadedMap::load(&mut atlas, &row.map).unwrap();
            // Some maps have class properties, and come without their projects.
            let lacks_project = |warning: &Warning| warning.cause == WarningCause::MissingProject;
            assert!(map.warnings().iter().all(lacks_project), "{:?}", map.warnings());
            assert!(row.hidden_layers.iter().all(|name| map.hide_layer(name)));
            let actual = render_map(&mut fixture, &mut atlas, &map, Duration::ZERO);
            if let Some(expected) = &expected {
                actual.assert_close(
                    expected,
                    2,
                    &format!("{}, pages of {side}", row.map.display()),
                );
            }
        }
    };
    let failed = rows.iter().filter(|row| catch_unwind(AssertUnwindSafe(|| check(row))).is_err());
    let failed: Vec<_> = failed.map(|row| &row.map).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}
