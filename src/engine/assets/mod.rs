//! A cache of images, sheets, maps, fonts and sounds, keyed by path.

mod reload;

use std::any::Any;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::reload::Reloader;
use super::{FileWatcher, Music, Notice, Sound};
use crate::formats::map::{LoadedMap, Map, MapOptions};
use crate::formats::reload::{Reload, SpriteKey};
use crate::formats::{Asset, Image, Result, Sheet, Source, Warning, remove_sprites};
use crate::{Atlas, BitmapFont, Filter, Grid, Material, Sprite};

/// A game's asset cache, and the atlas that all its scenes draw from.
///
/// A name is a path in the [`Source`]. The first call for a name reads the file, and later calls
/// return the same handle until it is [unloaded](Self::unload). Errors name the file and are not
/// cached. Warnings go to the [handler](Self::set_warning_handler) once per load. A file that is
/// saved is [reloaded](Self::reload_saved) under the same handle.
///
/// ```no_run
/// # use onedraw::{Grid, engine::Assets, formats::Source};
/// let mut assets = Assets::new(Source::folder("assets"));
/// let hero = assets.sprite("hero.png")?;
/// let walk = assets.sprites("walk.png", Grid::cells(6, 1))?;
/// let jump = assets.sound("jump.ogg")?;
/// assets.unload("walk.png");
/// # Ok::<(), onedraw::formats::Error>(())
/// ```
pub struct Assets {
    source: Source,
    atlas: Atlas,
    /// Per file, one entry for each type and each variant that it was loaded with.
    entries: FxHashMap<PathBuf, Vec<Entry>>,
    tiled_project: Option<String>,
    is_hot_reload_enabled: bool,
    /// The entry at which the next check for saved files starts.
    next_polled_index: usize,
    reload_count: u64,
    warning_handler: Option<WarningHandler>,
    /// Receives warnings while there is no handler.
    pub(super) notify: fn(&Notice),
}

type WarningHandler = Box<dyn FnMut(&Warning)>;

struct Entry {
    value: Rc<dyn Any>,
    variant: Variant,
    reloader: Option<Reloader>,
    /// Handles from earlier versions of the file that `value` does not use.
    retired_sprites: Vec<(SpriteKey, Sprite)>,
}

/// Distinguishes values of one type from one file.
#[derive(PartialEq)]
enum Variant {
    Default,
    Grid(Grid),
    Level(String),
}

/// The value of [`Assets::sprites`].
struct GridSprites(Rc<[Sprite]>);

impl Assets {
    /// Creates an empty cache with an atlas of the default size.
    pub fn new(source: Source) -> Self {
        Self::with_atlas(source, Atlas::default())
    }

    /// Creates an empty cache that adds its sprites to `atlas`.
    pub fn with_atlas(source: Source, atlas: Atlas) -> Self {
        Self {
            source,
            atlas,
            entries: FxHashMap::default(),
            tiled_project: None,
            is_hot_reload_enabled: true,
            next_polled_index: 0,
            reload_count: 0,
            warning_handler: None,
            notify: Notice::print,
        }
    }

    /// Sets the function that receives the warnings of sheets, maps and fonts. By default each is a
    /// [`Notice::FileWarning`].
    pub fn set_warning_handler(&mut self, handler: impl FnMut(&Warning) + 'static) {
        self.warning_handler = Some(Box::new(handler));
    }

    /// Sets the Tiled project of the maps that are loaded from now on. By default each map uses the
    /// [nearest one](MapOptions::project).
    pub fn set_tiled_project(&mut self, name: &str) {
        self.tiled_project = Some(name.to_owned());
    }

    /// Loads an [image](Image::open) as one sprite.
    pub fn sprite(&mut self, name: &str) -> Result<Sprite> {
        let add = |file: &Asset, atlas: &mut Atlas| {
            atlas.add(Image::open(file)?.pixels()).map_err(|cause| file.error(cause))
        };
        self.load_reloadable(name, Variant::Default, add).map(|sprite| *sprite)
    }

    /// Loads an image as one sprite per cell of `grid`, in row-major order.
    pub fn sprites(&mut self, name: &str, grid: Grid) -> Result<Rc<[Sprite]>> {
        let slice = move |file: &Asset, atlas: &mut Atlas| {
            let sprites = atlas.add_grid(Image::open(file)?.pixels(), grid);
            Ok(GridSprites(sprites.map_err(|cause| file.error(cause))?.into()))
        };
        Ok(Rc::clone(&self.load_reloadable(name, Variant::Grid(grid), slice)?.0))
    }

    /// Loads a [sprite sheet](Sheet::load).
    pub fn sheet(&mut self, name: &str) -> Result<Rc<Sheet>> {
        self.load_reloadable(name, Variant::Default, |file, atlas| Sheet::load(atlas, file))
    }

    /// Loads a [map](LoadedMap::load).
    pub fn map(&mut self, name: &str) -> Result<Rc<LoadedMap>> {
        self.load_map(name, None)
    }

    /// Loads one [level](MapOptions::level) of an LDtk project. `Rc::unwrap_or_clone` gives a copy to
    /// edit.
    pub fn level(&mut self, name: &str, level: &str) -> Result<Rc<LoadedMap>> {
        self.load_map(name, Some(level.to_owned()))
    }

    /// Loads a [material](Material::new) from its GLSL source. Each call returns a clone with
    /// default values.
    pub fn material(&mut self, name: &str) -> Result<Material> {
        let open = |file: &Asset, _: &mut Atlas| {
            Material::new(&file.text()?)
                .map(Material::into_reloadable)
                .map_err(|cause| file.error(cause))
        };
        self.load_reloadable(name, Variant::Default, open).map(Rc::unwrap_or_clone)
    }

    /// As [`map`](Self::map), and returns a copy to edit. Each call gives the map as it is in the
    /// file, without reading it again or using more atlas space.
    pub fn editable_map(&mut self, name: &str) -> Result<LoadedMap> {
        self.map(name).map(Rc::unwrap_or_clone)
    }

    /// Loads a [BMFont file](BitmapFont::load).
    pub fn bitmap_font(&mut self, name: &str) -> Result<Rc<BitmapFont>> {
        let mut warnings = Vec::new();
        let result = self.load(name, |file, atlas| {
            let font;
            (font, warnings) = BitmapFont::load_with_warnings(atlas, file, Filter::Nearest)?;
            Ok(font)
        });
        self.report_warnings(&warnings);
        result
    }

    /// Loads a fixed-width font with [`BitmapFont::from_sheet`]. `grid` and `characters` are used
    /// only by the first call for `name`.
    pub fn sheet_font(
        &mut self,
        name: &str,
        grid: Grid,
        characters: impl IntoIterator<Item = char>,
    ) -> Result<Rc<BitmapFont>> {
        self.load(name, |file, atlas| {
            BitmapFont::from_sheet(atlas, Image::open(file)?.pixels(), grid, characters)
                .map_err(|cause| file.error(cause))
        })
    }

    /// Loads a TrueType or OpenType font. **Requires the `truetype` feature.**
    #[cfg(feature = "truetype")]
    pub fn truetype_font(&mut self, name: &str) -> Result<Rc<crate::TrueTypeFont>> {
        self.load(name, |file, _| crate::TrueTypeFont::open(file))
    }

    /// Loads a [sound effect](Sound::open).
    pub fn sound(&mut self, name: &str) -> Result<Sound> {
        self.load_reloadable(name, Variant::Default, |file, _| Sound::open(file))
            .map(Rc::unwrap_or_clone)
    }

    /// Loads a [music track](Music::open).
    pub fn music(&mut self, name: &str) -> Result<Music> {
        self.load_reloadable(name, Variant::Default, |file, _| Music::open(file))
            .map(Rc::unwrap_or_clone)
    }

    /// Loads any type with `open`, unless `name` is already cached as that type. It is not
    /// reloaded when its file is saved.
    pub fn load<T: 'static, E>(
        &mut self,
        name: &str,
        open: impl FnOnce(&Asset, &mut Atlas) -> Result<T, E>,
    ) -> Result<Rc<T>, E> {
        if let Some(value) = self.find_value(name, &Variant::Default) {
            return Ok(value);
        }
        let value = open(&self.source.asset(name), &mut self.atlas)?;
        Ok(self.insert_value(name, Variant::Default, value, None))
    }

    /// Removes everything that was loaded from `name`, and returns whether there was anything.
    ///
    /// The sprites of a [`Sprite`], [`sprites`](Self::sprites), [`Sheet`], [`LoadedMap`] or
    /// [`BitmapFont`] are removed from the atlas, which invalidates their handles. Other types are
    /// only dropped from the cache.
    pub fn unload(&mut self, name: &str) -> bool {
        let entries = self.entries.remove(self.source.asset(name).path()).unwrap_or_default();
        entries.iter().rev().for_each(|entry| entry.remove_sprites(&mut self.atlas));
        !entries.is_empty()
    }

    /// [Unloads](Self::unload) every file. Sprites that were added to the atlas directly stay.
    pub fn unload_all(&mut self) {
        for entry in self.entries.drain().flat_map(|(_, entries)| entries) {
            entry.remove_sprites(&mut self.atlas);
        }
    }

    /// The source of the files.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The atlas that holds the sprites.
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// The atlas, for adding generated sprites or replacing pixels.
    pub fn atlas_mut(&mut self) -> &mut Atlas {
        &mut self.atlas
    }

    fn load_map(&mut self, name: &str, level: Option<String>) -> Result<Rc<LoadedMap>> {
        let (variant, project) =
            (level.clone().map_or(Variant::Default, Variant::Level), self.tiled_project.clone());
        self.load_reloadable(name, variant, move |file, atlas| {
            let project = project.as_ref().map(|name| file.source().asset(name));
            LoadedMap::load_with(
                atlas,
                file,
                &MapOptions { level: level.clone(), project, ..MapOptions::default() },
            )
        })
    }

    fn load_reloadable<T: Reload>(
        &mut self,
        name: &str,
        variant: Variant,
        open: impl Fn(&Asset, &mut Atlas) -> Result<T> + 'static,
    ) -> Result<Rc<T>> {
        if let Some(value) = self.find_value(name, &variant) {
            return Ok(value);
        }
        let (mut watcher, source) = (FileWatcher::new(), self.source.fork());
        let value = open(&source.asset(name), &mut self.atlas);
        self.source.join(&source);
        watcher.add_files(source.touched());
        Ok(self.insert_value(name, variant, value?, Some(Reloader::new(name, watcher, open))))
    }

    fn find_value<T: 'static>(&self, name: &str, variant: &Variant) -> Option<Rc<T>> {
        let entries = self.entries.get(self.source.asset(name).path())?;
        let mut entries = entries.iter().filter(|entry| entry.variant == *variant);
        entries.find_map(|entry| Rc::clone(&entry.value).downcast().ok())
    }

    fn insert_value<T: 'static>(
        &mut self,
        name: &str,
        variant: Variant,
        value: T,
        reloader: Option<Reloader>,
    ) -> Rc<T> {
        let value = Rc::new(value);
        self.report_warnings(get_warnings(&*value));
        let entry = Entry { value: value.clone(), variant, reloader, retired_sprites: Vec::new() };
        self.entries.entry(self.source.asset(name).path().to_owned()).or_default().push(entry);
        value
    }

    fn report_warnings(&mut self, warnings: &[Warning]) {
        for warning in warnings {
            match &mut self.warning_handler {
                Some(handler) => handler(warning),
                None => (self.notify)(&Notice::FileWarning(warning.clone())),
            }
        }
    }
}

fn get_warnings(entry: &dyn Any) -> &[Warning] {
    (entry.downcast_ref().map(Sheet::warnings))
        .or_else(|| entry.downcast_ref().map(LoadedMap::warnings))
        .or_else(|| entry.downcast_ref().map(Map::warnings))
        .unwrap_or_default()
}

fn get_owned_sprites(value: &dyn Any) -> &[Sprite] {
    (value.downcast_ref::<Sprite>().map(std::slice::from_ref))
        .or_else(|| value.downcast_ref::<GridSprites>().map(|sprites| &*sprites.0))
        .or_else(|| value.downcast_ref().map(Sheet::owned_sprites))
        .or_else(|| value.downcast_ref().map(LoadedMap::owned_sprites))
        .unwrap_or_default()
}

impl Entry {
    fn remove_sprites(&self, atlas: &mut Atlas) {
        remove_sprites(atlas, get_owned_sprites(&*self.value));
        remove_sprites(
            atlas,
            &Vec::from_iter(self.retired_sprites.iter().map(|(_, sprite)| *sprite)),
        );
        if let Some(font) = self.value.downcast_ref::<BitmapFont>() {
            font.clone().unload(atlas);
        }
    }
}

impl Default for Assets {
    /// Assets from the directory `assets` in the working directory.
    fn default() -> Self {
        Self::new(Source::folder("assets"))
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Assets").field("source", &self.source).finish_non_exhaustive()
    }
}
