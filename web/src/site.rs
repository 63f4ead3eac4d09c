//! onedraw's own site: an index, the arcade with its benchmark, and a page for each example.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use html_escape::encode_double_quoted_attribute as escape;

use crate::page::{Page, read_file, write_file};
use crate::template::fill_template;

/// The same in the repository and under the site's `images/`.
const INDEX_IMAGES: [&str; 4] = ["menu.png", "invaders.png", "foxtrot-cave.png", "showcase.png"];
/// The fonts that `examples/text.rs` opens.
const TEXT_EXAMPLE_FONTS: [&str; 8] = [
    "noto/NotoSans-Regular.ttf",
    "noto/NotoSerif-BoldItalic.ttf",
    "noto/NotoSansArabic-Regular.ttf",
    "noto/NotoSansHebrew-Regular.ttf",
    "noto/NotoSansDevanagari-Regular.ttf",
    "noto/NotoSansThai-Regular.ttf",
    "noto/NotoColorEmoji.ttf",
    "wqy/wqy-microhei.ttc",
];
/// Their licences, which must accompany them.
const FONT_LICENSES: [&str; 3] = [
    "/usr/share/doc/fonts-noto-core/copyright",
    "/usr/share/doc/fonts-noto-color-emoji/copyright",
    "/usr/share/doc/fonts-wqy-microhei/copyright",
];
const FONT_DIRECTORY: &str = "/usr/share/fonts/truetype";

/// The working directory must be the repository's root.
pub fn write_site(build_directory: &Path, output_directory: &Path) -> Result<()> {
    Page {
        module: build_directory.join("onedraw.wasm"),
        output_directory: output_directory.join("arcade"),
        title: "onedraw: Arcade".to_owned(),
        script: vec!["../score-server.js".to_owned()],
        icon: Some("../images/icon.png".to_owned()),
        ..Page::default()
    }
    .write()?;

    let copy_image = |source: &str, name: &str| {
        let bytes = read_file(&Path::new(source).join(name))?;
        write_file(&output_directory.join("images").join(name), bytes)
    };
    copy_image("assets/arcade", "icon.png")?;
    INDEX_IMAGES.into_iter().try_for_each(|name| copy_image("docs/images", name))?;

    let mut cards = String::new();
    for name in list_examples()? {
        let preload = list_example_files(&name)?;
        if let Some(missing) = preload.iter().find(|path| !path.exists()) {
            eprintln!("skipped the example {name}: {} is missing", missing.display());
            continue;
        }
        Page {
            module: build_directory.join(format!("examples/{name}.wasm")),
            output_directory: output_directory.join("examples").join(&name),
            title: format!("onedraw: {name}"),
            preload,
            icon: Some("../../images/icon.png".to_owned()),
            ..Page::default()
        }
        .write()?;
        copy_image("docs/images", &format!("example-{name}.png"))?;
        cards += &fill_template(
            include_str!("../static/example.html"),
            &[("name", &escape(&name)), ("summary", &escape(&read_summary(&name)?))],
        );
    }

    let index = fill_template(include_str!("../static/index.html"), &[("examples", &cards)]);
    write_file(&output_directory.join("index.html"), index)?;
    write_file(&output_directory.join("index.css"), include_str!("../static/index.css"))?;
    write_file(&output_directory.join("score-server.js"), include_str!("../static/score-server.js"))
}

fn list_examples() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir("examples")? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".rs").map(str::to_owned));
    }
    names.sort_unstable();
    Ok(names)
}

/// The paths that the example `name` opens at run time, and their licences.
fn list_example_files(name: &str) -> Result<Vec<PathBuf>> {
    Ok(match name {
        "text" => {
            let fonts = TEXT_EXAMPLE_FONTS.map(|font| Path::new(FONT_DIRECTORY).join(font));
            fonts.into_iter().chain(FONT_LICENSES.map(PathBuf::from)).collect()
        }
        "top_down" => vec![std::path::absolute("examples/art")?],
        _ => Vec::new(),
    })
}

/// The first paragraph of the example's doc comment.
fn read_summary(name: &str) -> Result<String> {
    let source = fs::read_to_string(format!("examples/{name}.rs"))?;
    Ok(Vec::from_iter(source.lines().map_while(|line| line.strip_prefix("//! "))).join(" "))
}
