//! Variations in encoding, paths and syntax render the same as the samples.

use onedraw::formats::Asset;

use crate::common::*;
use crate::files::{create_directory, create_zip};

const SAMPLES: [&str; 6] =
    ["encodings.tmx", "encodings.tmj", "layers.tmx", "layers.tmj", "model.tmx", "model.tmj"];

/// Checks `project` in a directory, and in a zip archive with one root directory.
fn assert_matches_samples(project: &Project, rename: impl Fn(&str) -> String) {
    let mut fixture = create_fixture();
    let in_directory =
        project.0.iter().map(|(name, bytes)| (format!("my game/{name}"), bytes.clone()));
    let (disk, archive) =
        (create_directory(&project.files()), create_zip(&Project(in_directory.collect()).files()));
    for name in SAMPLES {
        let expected = render_file(&mut fixture, sample_path(name));
        for file in [Asset::from(disk.path().join(rename(name))), archive.asset(&rename(name))] {
            render_file(&mut fixture, file).assert_same(&expected, name);
        }
    }
}

fn rewrite_text_files(save: impl Fn(&str) -> Vec<u8>) -> Project {
    let mut project = Project::new();
    for (_, bytes) in project.0.iter_mut().filter(|(name, _)| !name.ends_with(".png")) {
        *bytes = save(str::from_utf8(bytes).unwrap());
    }
    project
}

#[test]
fn crlf_and_byte_order_marks_are_accepted() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_matches_samples(&rewrite_text_files(|text| windows(text).into()), str::to_owned);
    let utf16 = |text: &str| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_matches_samples(&rewrite_text_files(utf16), str::to_owned);
}

#[test]
fn backslashes_in_paths_are_accepted() {
    let slash = |text: &str| if text.starts_with('{') { r"art\\" } else { r"art\" };
    assert_matches_samples(
        &rewrite_text_files(|text| text.replace("art/", slash(text)).into()),
        str::to_owned,
    );
}

#[test]
fn spaces_accents_and_upper_case_extensions_are_accepted() {
    let project = rewrite_text_files(|text| text.replace("art/", "décor et co/").into());
    let rename = |name: &str| {
        let (stem, extension) = name.split_once('.').unwrap();
        // macOS stores file names in decomposed form (NFD).
        format!("{}.{}", stem.replace("art/", "de\u{301}cor et co/"), extension.to_uppercase())
    };
    let renamed = project.0.into_iter().map(|(name, bytes)| (rename(&name), bytes));
    assert_matches_samples(&Project(renamed.collect()), rename);
}

#[test]
fn comments_unknown_elements_and_loose_number_syntax_are_accepted() {
    let project = Project::new()
        .with_replacement(
            "layers.tmx",
            "<map ",
            "<!DOCTYPE map SYSTEM \"map.dtd\"><!-- v2 --><map ",
        )
        .with_replacement("layers.tmx", "<group ", "<note by=\"me\"><layer/></note><group ")
        .with_replacement("model.tmx", "1,2147483650", "<![CDATA[ 1 ,\t2147483650, ]]>")
        .with_replacement("model.tmj", "[1, 2147483650]", "[1.0, 2147483650.0]")
        .with_replacement("model.tmj", "\"width\": 2,", "\"width\": \"2\", \"infinite\": null,");
    assert_matches_samples(&project, str::to_owned);
}

#[test]
fn absolute_paths_from_another_machine_resolve_by_their_longest_existing_suffix() {
    for root in ["C:/Users/zoe/game/", "/home/zoe/game/", "file:///D:/game/", "../../E:/"] {
        let project =
            rewrite_text_files(|text| text.replace("art/", &format!("{root}art/")).into());
        assert_matches_samples(&project.with("ground.tsx", "not the tileset"), str::to_owned);
    }
}
