//! Hot reload: watches the files of each asset, and moves its handles to a new version.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::{Assets, Entry, GridSprites, get_owned_sprites, get_warnings};
use crate::engine::{Canvas, FileWatcher, Notice};
use crate::formats::reload::{Reload, SpriteKey, SpriteRemap};
use crate::formats::{Asset, Cause, Result, remove_sprites};
use crate::{Atlas, Material, Sprite};

/// A call checks assets until it has passed this many files, which bounds its time in a large game.
const MAX_FILES_PER_POLL: usize = 64;

/// Loads a file again, and gives the new version the handles of the old one.
type ReloadFn = dyn Fn(&Asset, &mut Entry, &mut Atlas, &mut Canvas) -> Result<()>;

pub(super) struct Reloader {
    name: String,
    watcher: FileWatcher,
    reload: Rc<ReloadFn>,
}

impl Assets {
    /// Sets whether saved files are reloaded. The default is true.
    pub fn set_hot_reload(&mut self, is_enabled: bool) {
        self.is_hot_reload_enabled = is_enabled;
    }

    /// Reloads the images, sheets, maps, materials and sounds whose files have been saved, and
    /// returns how many of them it replaced. The engine calls it before each frame for a
    /// [`Stage`](crate::engine::Stage), and for an app that has [assets](crate::engine::App::get_assets).
    ///
    /// Existing handles then show the new version. A file that fails to load, or a material that
    /// does not compile on `canvas`, is a [`Notice::ReloadFailed`] and changes nothing.
    pub fn reload_saved(&mut self, canvas: &mut Canvas) -> usize {
        if !self.is_hot_reload_enabled {
            return 0;
        }
        let (mut file_count, mut reload_count, mut warnings) = (0, 0, Vec::new());
        let first = std::mem::take(&mut self.next_polled_index);
        for (index, entry) in self.entries.values_mut().flatten().enumerate().skip(first) {
            if file_count >= MAX_FILES_PER_POLL {
                self.next_polled_index = index;
                break;
            }
            let Some(reloader) = &mut entry.reloader else { continue };
            file_count += reloader.watcher.get_file_count();
            if !reloader.watcher.poll_saved() {
                continue;
            }
            let (file, reload) =
                (self.source.fork().asset(&reloader.name), Rc::clone(&reloader.reload));
            match reload(&file, entry, &mut self.atlas, canvas) {
                Ok(()) => {
                    reload_count += 1;
                    warnings.extend_from_slice(get_warnings(&*entry.value));
                }
                Err(error) => (self.notify)(&Notice::ReloadFailed(error.to_string())),
            }
            if let Some(reloader) = &mut entry.reloader {
                reloader.watcher.add_files(file.source().touched());
            }
        }
        self.reload_count += reload_count as u64;
        self.report_warnings(&warnings);
        reload_count
    }

    /// The number of assets that have been reloaded so far. When it changes, recompute what the game
    /// derives from them, such as a map's outlines or layer indices.
    pub fn get_reload_count(&self) -> u64 {
        self.reload_count
    }
}

impl Reloader {
    /// `watcher` was created before the first load, and has its files.
    pub fn new<T: Reload>(
        name: &str,
        watcher: FileWatcher,
        open: impl Fn(&Asset, &mut Atlas) -> Result<T> + 'static,
    ) -> Self {
        let reload =
            move |file: &Asset, entry: &mut Entry, atlas: &mut Atlas, canvas: &mut Canvas| {
                let mut next = open(file, atlas)?;
                if let Some(material) = (&next as &dyn Any).downcast_ref() {
                    canvas
                        .check_material(material)
                        .map_err(|error| file.error(Cause::malformed(error)))?;
                }
                let previous: &T = entry.value.downcast_ref().expect("an entry keeps its type");
                if let Err(cause) =
                    reuse_handles(previous, &mut next, &mut entry.retired_sprites, atlas)
                {
                    remove_sprites(atlas, get_owned_sprites(&next));
                    return Err(file.error(cause));
                }
                previous.forward_to(&mut next);
                entry.value = Rc::new(next);
                Ok(())
            };
        Self { name: name.to_owned(), watcher, reload: Rc::new(reload) }
    }
}

/// Copies the pixels of `next` to the handles that `previous` and earlier versions gave out, and
/// makes `next` use those handles. Those that it cannot use, such as one of another size, go to
/// `retired` and stay valid.
fn reuse_handles<T: Reload>(
    previous: &T,
    next: &mut T,
    retired: &mut Vec<(SpriteKey, Sprite)>,
    atlas: &mut Atlas,
) -> crate::Result<()> {
    let next_sprites: HashMap<_, _> = next.list_sprites().into_iter().rev().collect();
    let (mut remap, mut visited, mut unused) = (SpriteRemap::default(), HashSet::new(), Vec::new());
    for (key, handle) in previous.list_sprites().into_iter().chain(retired.iter().cloned()) {
        if !atlas.contains(handle) || !visited.insert(handle) {
            continue;
        }
        let source = next_sprites.get(&key).copied().filter(|&source| atlas.contains(source));
        source.map(|source| atlas.copy_sprite(source, handle)).transpose()?;
        match source
            .filter(|source| source.size() == handle.size() && !remap.0.contains_key(source))
        {
            Some(source) => _ = remap.0.insert(source, handle),
            None => unused.push((key, handle)),
        }
    }
    let replaced = get_owned_sprites(next).iter().filter(|sprite| remap.0.contains_key(sprite));
    let unreachable = get_owned_sprites(previous).iter().filter(|sprite| !visited.contains(sprite));
    remove_sprites(atlas, &Vec::from_iter(unreachable.chain(replaced).copied()));
    next.remap_sprites(&remap);
    *retired = unused;
    Ok(())
}

impl Reload for GridSprites {
    fn list_sprites(&self) -> Vec<(SpriteKey, Sprite)> {
        self.0.iter().enumerate().map(|(index, &sprite)| ((String::new(), index), sprite)).collect()
    }

    fn remap_sprites(&mut self, remap: &SpriteRemap) {
        Rc::make_mut(&mut self.0).iter_mut().for_each(|sprite| remap.apply(sprite));
    }
}

impl Reload for Material {
    fn forward_to(&self, next: &mut Self) {
        self.replace_code(next);
    }
}
