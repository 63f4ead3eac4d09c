//! The program's top-level modules must not import each other cyclically.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The first segment of each `crate::` path in the file or directory at `path`.
fn collect_imports(path: &Path) -> BTreeSet<String> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| collect_imports(&entry.unwrap().path())).collect();
    }
    let source = fs::read_to_string(path).unwrap();
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let paths = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim().split(is_separator).next()).map(str::to_owned).collect()
}

#[test]
fn the_module_graph_is_acyclic() {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/onedraw")).unwrap();
    let mut graph = BTreeMap::<String, BTreeSet<String>>::new();
    for path in entries.map(|entry| entry.unwrap().path()) {
        let module = path.file_stem().unwrap().display().to_string();
        let imports = collect_imports(&path).into_iter().filter(|import| *import != module);
        graph.entry(module.clone()).or_default().extend(imports);
    }
    assert!(graph["launch"].contains("platformer"), "imports were not found: {graph:?}");

    // Kahn's algorithm: repeatedly remove a module that imports none of the remaining ones.
    while let Some(leaf) = graph.iter().find_map(|(module, imports)| {
        imports.iter().all(|import| !graph.contains_key(import)).then(|| module.clone())
    }) {
        graph.remove(&leaf);
    }
    assert!(graph.is_empty(), "these modules are in or depend on a cycle: {graph:#?}");
}
