//! A layer imports only from those before it. Cargo's features enforce that for the optional layers.

use std::fs;
use std::path::{Path, PathBuf};

/// In dependency order.
const LAYERS: [&str; 6] = ["atlas", "encoding", "batch", "passes", "gl", "renderer"];

fn get_source_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn list_files(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { list_files(&path) } else { vec![path] }).collect()
}

/// The identifiers in each path or list that follows `prefix`, outside comments.
fn find_names_after(prefix: &str, file: &Path) -> Vec<String> {
    let source = fs::read_to_string(file).unwrap();
    let code: String = source.lines().filter(|line| !line.trim().starts_with("//")).collect();
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let lists = code.split(prefix).skip(1).map(|rest| match rest.starts_with('{') {
        true => rest.split(';').next(),
        false => rest.split(is_separator).next(),
    });
    let names = lists.flatten().flat_map(|list| list.split(is_separator));
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// Asserts that `layer` names neither the module `other` nor what the crate root exports from it.
fn assert_independent(layer: &str, other: &str) {
    let source_directory = get_source_directory();
    let mut forbidden =
        find_names_after(&format!("pub use {other}::"), &source_directory.join("lib.rs"));
    assert_eq!(forbidden.is_empty(), ["encoding", "passes"].contains(&other), "exports of {other}");
    forbidden.push(other.to_owned());
    for file in list_files(&source_directory.join(layer)) {
        let mut used = find_names_after("crate::", &file);
        used.retain(|name| forbidden.contains(name));
        assert!(used.is_empty(), "{} uses {used:?} from {other}", file.display());
    }
}

#[test]
fn no_layer_imports_from_a_later_one() {
    for (index, layer) in LAYERS.into_iter().enumerate() {
        LAYERS[index + 1..].iter().for_each(|later| assert_independent(layer, later));
    }
}

#[test]
fn the_back_end_sees_only_the_draw_list_and_the_atlas_delta() {
    assert_independent("gl", "batch");
    assert_independent("gl", "passes");
    for file in list_files(&get_source_directory().join("gl")) {
        let used = find_names_after("crate::", &file);
        assert!(!used.iter().any(|name| name == "Atlas" || name == "Sprite"), "{}", file.display());
    }
}

#[test]
fn the_layers_before_the_back_end_use_neither_gl_nor_an_optional_layer() {
    for file in LAYERS[..4].iter().flat_map(|layer| list_files(&get_source_directory().join(layer)))
    {
        assert!(find_names_after("glow::", &file).is_empty(), "{} uses GL", file.display());
        let features = find_names_after("feature = \"", &file);
        assert!(
            features.iter().all(|feature| feature == "mint"),
            "{}: {features:?}",
            file.display()
        );
    }
}
