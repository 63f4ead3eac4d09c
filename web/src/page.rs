//! One program's page: its module, its bindings, the loader and the files to preload.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use html_escape::encode_double_quoted_attribute as escape;
use serde_json::{Value, json};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

use crate::template::fill_template;

const MODULE_NAME: &str = "app";

#[derive(Args, Default)]
pub struct Page {
    /// The program, built for wasm32-unknown-unknown
    #[arg(value_name = "FILE.wasm")]
    pub module: PathBuf,
    /// The directory to write to
    pub output_directory: PathBuf,
    /// The page's title while it loads
    #[arg(long, default_value = "Game")]
    pub title: String,
    /// A file or directory that the program opens by this path (repeatable)
    #[arg(long, value_name = "PATH")]
    pub preload: Vec<PathBuf>,
    /// A script to run before the program (repeatable)
    #[arg(long, value_name = "URL")]
    pub script: Vec<String>,
    /// The page's icon
    #[arg(long, value_name = "URL")]
    pub icon: Option<String>,
}

impl Page {
    pub fn write(&self) -> Result<()> {
        let manifest = json!({ "files": self.copy_files()?, "module": self.write_module()? });
        let to_tag = |url: &String| format!("<script src=\"{}\"></script>\n", escape(url));
        let html = fill_template(
            include_str!("../static/page.html"),
            &[
                ("title", &escape(&self.title)),
                ("icon", &escape(self.icon.as_deref().unwrap_or("data:,"))),
                ("manifest", &escape(&manifest.to_string())),
                ("scripts", &String::from_iter(self.script.iter().map(to_tag))),
            ],
        );
        write_file(&self.output_directory.join("index.html"), html)?;
        write_file(&self.output_directory.join("loader.js"), include_str!("../static/loader.js"))?;
        write_file(&self.output_directory.join("page.css"), include_str!("../static/page.css"))
    }

    /// Writes the module and its bindings, and returns the module's manifest entry.
    fn write_module(&self) -> Result<Value> {
        Bindgen::new()
            .input_path(&self.module)
            .out_name(MODULE_NAME)
            .remove_name_section(true)
            .remove_producers_section(true)
            .web(true)?
            .generate(&self.output_directory)
            .with_context(|| format!("cannot generate bindings for {}", self.module.display()))?;
        let url = format!("{MODULE_NAME}_bg.wasm");
        Ok(json!({ "size": fs::metadata(self.output_directory.join(&url))?.len(), "url": url }))
    }

    /// Copies the files to preload, and returns their manifest entries. The copies are numbered,
    /// because a path may be absolute or have characters that a server rejects.
    fn copy_files(&self) -> Result<Vec<Value>> {
        let walk = |path| WalkDir::new(path).follow_links(true).sort_by_file_name();
        let mut entries = Vec::new();
        for file in self.preload.iter().flat_map(walk) {
            let file = file?;
            if file.file_type().is_file() {
                let (bytes, url) =
                    (read_file(file.path())?, format!("files/{}.bin", entries.len()));
                let path = file.path().to_string_lossy();
                entries.push(json!({ "path": path, "size": bytes.len(), "url": url }));
                write_file(&self.output_directory.join(url), bytes)?;
            }
        }
        Ok(entries)
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Also creates the parent directories.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let created = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = created.and_then(|()| fs::write(path, contents));
    written.with_context(|| format!("cannot write {}", path.display()))
}
