//! Generates `include/onedraw.h` from `src/capi`. It is a package of its own, so that no other
//! build compiles cbindgen.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cbindgen::{
    Builder, Config, DocumentationStyle, ItemType, Language, Layout, RenameRule, Style,
};

const HEADER_PATH: &str = "include/onedraw.h";
const HEADING_MARK: &str = "--------";

/// The modules of `src/capi`, in the header's order.
const MODULES: [&str; 26] = [
    "error",
    "value",
    "context",
    "handle",
    "renderer",
    "atlas",
    "frame",
    "sprite",
    "shape",
    "path",
    "mesh",
    "scope",
    "font",
    "text",
    "text_layout",
    "animation",
    "animated_group",
    "tile",
    "tile_map",
    "light",
    "material",
    "post_process",
    "file",
    "sheet",
    "map",
    "map_data",
];

/// The argument types of `src/capi/arguments.rs`, and the types of equal layout that cbindgen knows.
const TYPE_ALIASES: [(&str, &str); 3] =
    [(": Out<", ": NonNull<"), (": Unchecked<", ": MaybeUninit<"), (": CText", ": *const c_char")];

fn get_path(relative_path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(relative_path)
}

/// All modules as one file. The first function of each starts with the module's doc comment, marked
/// as a heading, because cbindgen copies no other comments.
fn read_source() -> Result<String> {
    let mut source = String::new();
    for module in MODULES {
        let text = fs::read_to_string(get_path(&format!("src/capi/{module}.rs")))?;
        let (heading, items) = text.split_once('\n').context("a module is empty")?;
        let heading = heading.trim_start_matches("//! ").trim_end_matches('.');
        let mut items = items.to_owned();
        if let Some(function) = items.find("#[unsafe(no_mangle)]") {
            let start =
                items[..function].rfind("\n\n").context("no blank line before a function")?;
            items.insert_str(start, &format!("\n\n/// {HEADING_MARK} {heading} {HEADING_MARK}"));
        }
        source += &items;
    }
    Ok(TYPE_ALIASES.iter().fold(source, |source, (from, to)| source.replace(from, to)))
}

fn generate_header() -> Result<String> {
    let mut config = Config::default();
    config.language = Language::C;
    config.cpp_compat = true;
    config.style = Style::Type;
    config.no_includes = true;
    config.usize_is_size_t = true;
    config.tab_width = 4;
    config.documentation_style = DocumentationStyle::Cxx;
    config.function.args = Layout::Auto;
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;
    config.export.item_types = vec![
        ItemType::Constants,
        ItemType::Enums,
        ItemType::Structs,
        ItemType::Typedefs,
        ItemType::Functions,
    ];
    config.header = Some(fs::read_to_string(get_path("src/capi/package/preamble.h"))?);
    config.trailer = Some("#endif  // ONEDRAW_H".to_owned());

    let source_file = tempfile::Builder::new().suffix(".rs").tempfile()?;
    fs::write(&source_file, read_source()?)?;
    let mut header = Vec::new();
    Builder::new().with_config(config).with_src(&source_file).generate()?.write(&mut header);
    let detach_heading = |line: &str| match line.strip_prefix('/') {
        Some(comment) if line.contains(HEADING_MARK) => format!("{comment}\n"),
        _ => line.to_owned(),
    };
    Ok(String::from_utf8(header)?.split_inclusive('\n').map(detach_heading).collect())
}

fn main() -> Result<()> {
    Ok(fs::write(get_path(HEADER_PATH), generate_header()?)?)
}

#[test]
fn the_committed_header_is_current() -> Result<()> {
    anyhow::ensure!(
        fs::read_to_string(get_path(HEADER_PATH))? == generate_header()?,
        "{HEADER_PATH} is stale. Regenerate it: cargo run --manifest-path tests/c/header/Cargo.toml"
    );
    Ok(())
}
