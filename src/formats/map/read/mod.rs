//! Converts the element tree of a file to a [`Map`].

mod animation;
mod cells;
mod layers;
mod objects;
mod project;
mod properties;
mod tilesets;
mod wang;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::PathBuf;

use self::objects::Template;
use self::project::Project;
use super::usage::TileUsage;
use super::{Map, MapOptions, Tileset, ldtk};
use crate::formats::syntax::{self, Element, ElementCounter, ParseResult};
use crate::formats::warning::WarningList;
use crate::formats::{Asset, Cause, Error, Result, WarningCause};
use crate::{Orientation, PaintOrder, Stagger, TileGrid};

/// State shared by all of one map's files.
struct Reader {
    map_file: Asset,
    counter: ElementCounter,
    is_hexagonal: bool,
    tilesets: Vec<Tileset>,
    templates: HashMap<PathBuf, Template>,
    /// Holds `None` if the search for one found nothing.
    project: OnceCell<Option<Result<Project>>>,
    /// The class of the first property that has one.
    first_class: OnceCell<String>,
}

/// Reads a map or a level without validating its tile ids against its tilesets.
pub(super) fn read_map(file: &Asset, options: &MapOptions) -> Result<Map> {
    let text = file.text()?;
    if ldtk::has_signature(&text) {
        return ldtk::read_map(file, text, options.level.as_deref());
    } else if let Some(name) = options.level.clone() {
        return Err(file.error(Cause::NoSuch { kind: "level", name }));
    }
    let (counter, is_hexagonal, tilesets, templates, mut project, first_class) = Default::default();
    if let Some(project_file) = &options.project {
        project = OnceCell::from(Some(Ok(
            Project::open(project_file).map_err(|error| file.error(error))?
        )));
    }
    let mut reader = Reader {
        map_file: file.clone(),
        counter,
        is_hexagonal,
        tilesets,
        templates,
        project,
        first_class,
    };
    let root = syntax::parse(&text, "map", &mut reader.counter);
    root.and_then(|root| reader.read_map(&root, file))
        .map_err(|error| error.into_file_error(&text, file))
}

impl Reader {
    fn parse_file<T>(
        &mut self,
        file: &Asset,
        kind: &'static str,
        read: impl FnOnce(&mut Self, &Element<'_>) -> ParseResult<T>,
    ) -> Result<T> {
        let text = file.text()?;
        let result =
            syntax::parse(&text, kind, &mut self.counter).and_then(|root| read(self, &root));
        result.map_err(|error| error.into_file_error(&text, file))
    }

    fn read_map(&mut self, root: &Element<'_>, file: &Asset) -> ParseResult<Map> {
        let size = root.require_pair(["width", "height"])?;
        let cell_size = root.require_pair(["tilewidth", "tileheight"])?;
        let grid = TileGrid::new(cell_size, read_orientation(root, size[1])?);
        let mut map = Map {
            class: root.get_string("class"),
            size,
            pixel_size: None,
            is_infinite: root.get_or("infinite", false)?,
            grid: grid.map_err(|cause| root.error(cause))?,
            background: root.get("backgroundcolor")?,
            parallax_origin: root.get_pair_or(["parallaxoriginx", "parallaxoriginy"], [0.0; 2])?,
            tilesets: Vec::new(),
            layers: Vec::new(),
            properties: self.read_class_properties(root, file)?,
            warnings: WarningList::default(),
        };
        if map.grid.get_shear().is_some_and(|shear| shear.inverse().is_none()) {
            return Err(root.malformed("skewx and skewy flatten the grid to a line"));
        }
        self.is_hexagonal = map.grid.is_hexagonal();
        cells::check_cell_count(root, &map, &mut 0)?;
        let tileset_count = root.children_named("tileset").count() as u64;
        Cause::check_limit(tileset_count, Map::MAX_TILESETS, "tilesets")
            .map_err(|cause| root.error(cause))?;
        let mut tilesets = Vec::new();
        for element in root.children_named("tileset") {
            let (tileset, error) = self.read_tileset(element, file)?;
            tilesets.push((tileset, error.map(|error| (element, error))));
        }
        tilesets.sort_by_key(|(tileset, _)| tileset.first_id);
        let failures: Vec<_>;
        (self.tilesets, failures) = tilesets.into_iter().unzip();
        self.add_layers(root, None, &mut map, file)?;
        map.tilesets = std::mem::take(&mut self.tilesets);
        report_failed_tilesets(&mut map, file, failures)?;
        self.report_project(&mut map.warnings);
        Ok(map)
    }
}

/// Fails if `map` uses a tileset that did not load, and adds a warning for each unused one.
/// `failures` is indexed like the map's own tilesets, which precede those added by templates.
fn report_failed_tilesets(
    map: &mut Map,
    file: &Asset,
    failures: Vec<Option<(&Element<'_>, Error)>>,
) -> ParseResult<()> {
    let (mut usage, declared_count) = (None, failures.len());
    for (index, failure) in failures.into_iter().enumerate() {
        let Some((element, error)) = failure else { continue };
        // The last one's tile count is unknown, so any higher id may belong to it.
        let ids = map.global_ids_of(index);
        let ids = if index + 1 == declared_count { ids.start..u32::MAX } else { ids };
        if usage.get_or_insert_with(|| TileUsage::new(map)).contains_any(ids) {
            return Err(element.error(error));
        }
        let position = format_args!("tileset {:?}", map.tilesets[index].name);
        let cause = WarningCause::UnusedResource { error: error.to_string() };
        map.warnings.push(file, position, cause);
    }
    Ok(())
}

fn read_orientation(root: &Element<'_>, rows: u32) -> ParseResult<Orientation> {
    let orders = [
        ("right-down", PaintOrder::RightDown),
        ("right-up", PaintOrder::RightUp),
        ("left-down", PaintOrder::LeftDown),
        ("left-up", PaintOrder::LeftUp),
    ];
    let by_rows = [("odd", Stagger::OddRows), ("even", Stagger::EvenRows)];
    let by_columns = [("odd", Stagger::OddColumns), ("even", Stagger::EvenColumns)];
    let staggers = root.get_enum("staggeraxis", &[("y", by_rows), ("x", by_columns)])?;
    let stagger = root.get_enum("staggerindex", &staggers)?;
    let side = root.get_or::<i32>("hexsidelength", 0)?.max(0).unsigned_abs();
    let (order, skew) =
        (root.get_enum("renderorder", &orders)?, root.get_pair_or(["skewx", "skewy"], [0; 2])?);
    let orientations = [
        ("orthogonal", Orientation::Orthogonal(order)),
        ("oblique", Orientation::Oblique { order, skew }),
        ("isometric", Orientation::Isometric { rows }),
        ("staggered", Orientation::Staggered(stagger)),
        ("hexagonal", Orientation::Hexagonal { stagger, side }),
    ];
    root.get_enum("orientation", &orientations)
}

/// The class of an object or tile. The attribute's name depends on the Tiled version.
fn read_class<'e>(element: &'e Element<'_>) -> Option<&'e str> {
    element.get_str("class").or(element.get_str("type"))
}

fn read_opacity(element: &Element<'_>, default: f32) -> ParseResult<f32> {
    Ok(element.get_or("opacity", f64::from(default))?.clamp(0.0, 1.0) as f32)
}
