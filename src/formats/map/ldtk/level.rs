//! Converts a level to a map.

use super::Project;
use super::schema::{self, LayerDefinition};
use super::tiles::TileStacker;
use super::tilesets::LevelTilesets;
use crate::formats::map::{
    ImageFile, ImageLayer, ImageSource, IntGrid, IntGridValue, Layer, LayerKind, Map, Object,
    ObjectLayer, Placement,
};
use crate::formats::syntax::Attribute;
use crate::formats::warning::WarningList;
use crate::formats::{Asset, Cause, Result, WarningCause};
use crate::math::Vec2;
use crate::{Color, Orientation, PaintOrder, Tile, TileGrid, TileLayer};

/// The name of the image layer that holds a level's background image.
const BACKGROUND_NAME: &str = "__background";

pub(super) struct LevelConverter<'a> {
    pub project: &'a Project,
    pub tilesets: LevelTilesets<'a>,
    file: &'a Asset,
    layers: Vec<Layer>,
    warnings: WarningList,
    cell_count: u64,
    entity_count: u32,
}

/// `file` contains `level`, and may be the project.
pub(super) fn convert_level(project: &Project, file: &Asset, level: &schema::Level) -> Result<Map> {
    let position = format!("level {:?}", level.identifier);
    let to_error = |cause: Cause| file.error(cause).at(&position);
    let size = crate::atlas::checked_size([level.px_wid, level.px_hei])
        .map_err(|cause| to_error(cause.into()))?;
    let grid = create_grid(project.default_grid_size).map_err(to_error)?;
    let mut converter = LevelConverter {
        project,
        tilesets: LevelTilesets::new(&project.tilesets, &project.file),
        file,
        layers: Vec::from_iter(convert_background(level, &project.file)),
        warnings: WarningList::default(),
        cell_count: 0,
        entity_count: 0,
    };
    let layers = level
        .layer_instances
        .as_ref()
        .ok_or_else(|| to_error(Cause::malformed("the level has no layerInstances")))?;
    for layer in layers.iter().rev() {
        let position = format!("{position}, layer {:?}", layer.identifier);
        converter.add_layer(layer, &position).map_err(|cause| file.error(cause).at(&position))?;
    }
    Ok(Map {
        class: String::new(),
        size: size.map(|side| side.div_ceil(project.default_grid_size)),
        pixel_size: Some(size),
        is_infinite: false,
        grid,
        background: level.background_color.as_deref().and_then(Color::parse),
        parallax_origin: size.map(|side| f64::from(side) / 2.0),
        properties: converter.convert_fields(&level.field_instances),
        tilesets: converter.tilesets.build().map_err(to_error)?,
        layers: converter.layers,
        warnings: converter.warnings,
    })
}

impl LevelConverter<'_> {
    /// Adds `layer`, and after it a child for each further grid of stacked tiles and one for the
    /// tiles that fit no grid.
    fn add_layer(&mut self, layer: &schema::Layer, position: &str) -> Result<(), Cause> {
        let definition = self.project.layer_definitions.get(&layer.layer_def_uid);
        let definition = definition.ok_or_else(|| Cause::NoSuch {
            kind: "layer definition",
            name: layer.layer_def_uid.to_string(),
        })?;
        let grid = (layer.grid_size != self.project.default_grid_size)
            .then(|| create_grid(layer.grid_size))
            .transpose()?;
        let parts = match &*layer.kind {
            "Entities" => {
                let entities = layer.entity_instances.iter().zip(self.entity_count + 1..);
                let objects: Vec<_> =
                    entities.map(|(entity, id)| self.convert_entity(entity, id)).collect();
                self.entity_count += objects.len() as u32;
                vec![to_object_layer(objects)]
            }
            _ => self.convert_tiles(layer, definition, position)?,
        };
        let factors = [definition.parallax_factor_x, definition.parallax_factor_y];
        let parallax_scale =
            if definition.parallax_scaling { (1.0 - factors[0]).max(0.01) } else { 1.0 };
        let first_index = self.layers.len();
        self.layers.extend(parts.into_iter().map(|kind| Layer {
            class: layer.kind.clone(),
            group: Some(first_index),
            grid,
            parallax_scale,
            ..Layer::new(&layer.identifier, kind)
        }));
        Cause::check_limit(self.layers.len() as u64, Map::MAX_ELEMENTS, "elements")?;
        let first = &mut self.layers[first_index];
        (first.id, first.group) = (layer.layer_def_uid.try_into().unwrap_or(0), None);
        first.int_grid =
            (layer.kind == "IntGrid").then(|| convert_int_grid(layer, definition)).transpose()?;
        first.placement = Placement {
            visible: layer.visible.unwrap_or(true),
            opacity: layer.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            offset: [layer.offset_x, layer.offset_y],
            parallax: factors.map(|factor| 1.0 - factor),
            ..Placement::default()
        };
        Ok(())
    }

    fn convert_tiles(
        &mut self,
        layer: &schema::Layer,
        definition: &LayerDefinition,
        position: &str,
    ) -> Result<Vec<LayerKind>, Cause> {
        let cells_per_grid = u64::from(layer.column_count) * u64::from(layer.row_count);
        let check_cells = |grid_count: usize| {
            let count =
                cells_per_grid.saturating_mul(grid_count as u64).saturating_add(self.cell_count);
            Cause::check_limit(count, Map::MAX_CELLS, "cells").map(|()| count)
        };
        let int_grid_count = usize::from(layer.kind == "IntGrid");
        check_cells(int_grid_count + 1)?;
        let uid =
            layer.tileset_uid.or(definition.tileset_def_uid).or(definition.auto_tileset_def_uid);
        let instances = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles);
        let tileset = uid.and_then(|uid| self.tilesets.add_sheet(uid));
        let tile_size = tileset.map_or(0, |tileset| tileset.definition.tile_grid_size);
        let (mut stacker, mut unknown_count) = (TileStacker::new(layer, definition, tile_size)?, 0);
        for instance in instances {
            match tileset.and_then(|tileset| tileset.find_tile(instance.source)) {
                Some(tile) => stacker.add_tile(instance, tile)?,
                None => unknown_count += 1,
            }
            check_cells(int_grid_count + stacker.grids.len())?;
            Cause::check_limit(
                stacker.objects.len() as u64,
                Map::MAX_ELEMENTS,
                "tiles off the grid",
            )?;
        }
        self.cell_count = check_cells(int_grid_count + stacker.grids.len())?;
        if unknown_count > 0 {
            let cause = match tileset.filter(|tileset| tileset.definition.rel_path.is_none()) {
                Some(_) => WarningCause::Unsupported {
                    feature: "a tileset with no image file, such as the editor's icons,".into(),
                },
                None => WarningCause::TileOutsideImage { count: unknown_count },
            };
            self.warnings.push(self.file, position, cause);
        }
        let objects =
            Some(stacker.objects).filter(|objects| !objects.is_empty()).map(to_object_layer);
        Ok(stacker.grids.into_iter().map(LayerKind::Tiles).chain(objects).collect())
    }
}

fn create_grid(cell_side: u32) -> Result<TileGrid, Cause> {
    Ok(TileGrid::new([cell_side; 2], Orientation::Orthogonal(PaintOrder::RightDown))?)
}

fn to_object_layer(objects: Vec<Object>) -> LayerKind {
    LayerKind::Objects(ObjectLayer { objects, is_top_down: false, color: None })
}

fn convert_int_grid(layer: &schema::Layer, definition: &LayerDefinition) -> Result<IntGrid, Cause> {
    let size = [layer.column_count, layer.row_count];
    let cells = match &layer.int_grid_csv {
        Some(values) => values.iter().copied().map(IntGrid::encode).collect(),
        None => {
            let mut cells = vec![Tile::EMPTY; size[0] as usize * size[1] as usize];
            for cell in layer.int_grid.iter().flatten() {
                let outside =
                    || Cause::malformed(format!("coordId {} is outside the layer", cell.index));
                *cells.get_mut(cell.index).ok_or_else(outside)? = Tile::new(cell.v);
            }
            cells
        }
    };
    let values = definition.int_grid_values.iter().zip(1..).map(|(value, number)| IntGridValue {
        value: value.value.unwrap_or(number),
        name: value.identifier.clone().unwrap_or_default(),
        color: value.color.as_deref().and_then(Color::parse).unwrap_or(Color::BLACK),
    });
    Ok(IntGrid { values: values.collect(), cells: TileLayer::from_tiles(size, cells)? })
}

fn convert_background(level: &schema::Level, project: &Asset) -> Option<Layer> {
    let source = ImageSource::File(project.locate(level.bg_rel_path.as_ref()?));
    let schema::BackgroundLayout { top_left_px, scale, crop_rect: [x, y, ..] } =
        *level.background_layout.as_ref()?;
    // The image is cropped only where it would extend past the level.
    let offset = Vec2::from(top_left_px) - Vec2::new(x, y) * Vec2::from(scale);
    let image = ImageLayer {
        image: Some(ImageFile { source, size: None, color_key: None }),
        repeat: [level.background_mode.as_deref() == Some("Repeat"); 2],
        scale,
        clip: Some(
            [-offset.x, -offset.y, level.px_wid.into(), level.px_hei.into()]
                .map(|value| value as f32)
                .into(),
        ),
    };
    let placement = Placement { offset: offset.into(), ..Placement::default() };
    Some(Layer { placement, ..Layer::new(BACKGROUND_NAME, LayerKind::Image(image)) })
}
