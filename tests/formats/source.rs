//! Directories, zip archives and embedded files behave identically.

use std::fs;
use std::time::SystemTime;

use onedraw::formats::{Asset, Cause, Source};

use crate::common::{Files, create_directory, create_zip, encode_zip};

fn for_each_source(files: &Files<'static>, check: impl Fn(&Source)) {
    check(&Source::open(create_directory(files).path()).unwrap());
    check(
        &Source::open(create_directory(&[("a.zip", &encode_zip(files))]).path().join("a.zip"))
            .unwrap(),
    );
    check(&create_zip(files));
    check(&Source::embedded(files.iter().copied()));
}

#[test]
fn references_are_relative_to_the_file_that_holds_them() {
    for_each_source(&[("maps/a.txt", b"a"), ("my art/b.txt", b"b")], |source| {
        let map = source.asset("./maps//a.txt");
        for reference in ["../my art/b.txt", r"..\my art\b.txt", "x/../../my art/./b.txt"] {
            assert_eq!(map.resolve(reference).text().unwrap(), "b");
        }
        let error = map.resolve("b.txt").bytes().unwrap_err().to_string();
        assert!(error.ends_with("b.txt: no such file"), "{error}");
    });
}

#[test]
fn lookup_ignores_case_and_normalization_unless_there_is_an_exact_match() {
    for_each_source(&[("Art/he\u{301}ros.PNG", b"hero")], |source| {
        assert_eq!(source.asset("art/h\u{e9}ros.png").text().unwrap(), "hero");
    });
    let ambiguous = create_zip(&[("a", b"lower"), ("A", b"upper")]);
    assert_eq!(["a", "A"].map(|name| ambiguous.asset(name).text().unwrap()), ["lower", "upper"]);
}

#[test]
fn a_byte_order_mark_gives_the_encoding_and_is_dropped() {
    let source = create_zip(&[("8", b"\xef\xbb\xbf\xc3\xa9"), ("16", b"\xff\xfe\xe9\0")]);
    assert_eq!(["8", "16"].map(|name| source.asset(name).text().unwrap()), ["\u{e9}"; 2]);
}

#[test]
fn the_single_root_directory_of_a_zip_may_be_omitted() {
    let source = create_zip(&[("__MACOSX/mod/._a", b""), (".DS_Store", b""), (r"mod\a", b"a")]);
    assert!(source.asset("a").exists() && source.asset("mod/a").exists());
    assert!(!create_zip(&[("one/a", b""), ("two/b", b"")]).asset("a").exists());
}

#[test]
fn a_reference_may_escape_a_directory_but_not_a_zip() {
    let disk = create_directory(&[("outside", b"out"), ("game/map", b"")]);
    let outside = disk.path().join("outside");
    let zipped = create_zip(&[("map", b""), ("../outside", b"")]);
    let over_directory = zipped.clone().over(Source::folder(disk.path().join("game")));
    for reference in ["../outside", outside.to_str().unwrap()] {
        let map = Asset::from(disk.path().join("game/map"));
        assert_eq!(map.resolve(reference).text().unwrap(), "out");
        for source in [&zipped, &over_directory] {
            let error = source.asset("map").resolve(reference).bytes().unwrap_err();
            assert!(matches!(error.cause, Cause::OutsideZip), "{error}");
        }
    }
}

#[test]
fn an_overlay_replaces_single_files_and_records_accessed_paths() {
    let disk = create_directory(&[("b", b"theirs"), ("unread", b"")]);
    let own = Source::embedded([("a", &b"ours"[..]), ("b", b"ours")]);
    let source = Source::folder(disk.path()).over(own);
    let first = source.asset("a");
    assert_eq!([first.text().unwrap(), first.resolve("b").text().unwrap()], ["ours", "theirs"]);
    assert_eq!(source.touched(), ["a", "b"].map(|name| disk.path().join(name)).into());
}

#[test]
fn a_zip_with_a_wrong_declared_size_is_rejected() {
    for (size, message) in [(u32::MAX - 1, "limit of 1073741824 bytes"), (10, "art.zip")] {
        let mut bytes = encode_zip(&[("a", &[0; 100_000])]);
        let entry = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
        bytes[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
        let file = Source::zip("art.zip", bytes).unwrap().asset("a");
        let memory = allocation_counter::measure(|| {
            let error = file.bytes().unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        });
        assert!(memory.bytes_max < 100_000, "{memory:?}");
    }
}

#[test]
fn an_error_is_one_line_with_the_file_the_position_and_the_cause() {
    let error = Asset::from("a.json").error(Cause::NotFound).at("frame \"x\ny\"");
    assert_eq!(error.to_string(), "a.json: frame \"x y\": no such file");
    assert!(Asset::from(create_directory(&[]).path()).bytes().is_err());
}

#[test]
fn an_xml_declaration_gives_the_encoding_unless_there_is_a_byte_order_mark() {
    for (mark, label, encoded, expected) in [
        ("", "ISO-8859-1", &b"\xea"[..], "ê"),
        ("", "windows-1251", b"\xe6", "ж"),
        ("", "Shift_JIS", b"\x90\x58", "森"),
        ("", "UTF-16", "ê".as_bytes(), "ê"),
        ("\u{feff}", "ISO-8859-1", "ê".as_bytes(), "ê"),
    ] {
        let declaration = format!("<?xml version='1.0' encoding='{label}'?>");
        let bytes = [mark.as_bytes(), declaration.as_bytes(), encoded].concat();
        let text = create_zip(&[("a", &bytes)]).asset("a").text().unwrap();
        assert_eq!(text, declaration + expected);
    }
}

#[test]
#[cfg(unix)]
fn case_insensitive_lookups_do_linear_work_for_present_and_missing_files() {
    let count_allocations = |file_count: usize| {
        let directory = create_directory(&[]);
        for index in 0..file_count {
            fs::write(directory.path().join(format!("Tile{index}.PNG")), "").unwrap();
        }
        fs::File::open(directory.path()).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let source = Source::folder(directory.path());
        let exists = |index| source.asset(&format!("tile{index}.png")).exists();
        let look_up = || assert!((0..2 * file_count).all(|n| exists(n) == (n < file_count)));
        allocation_counter::measure(look_up).count_total
    };
    let [small, large] = [50, 500].map(count_allocations);
    assert!(large < 12 * small, "{small} and {large} allocations");
}

#[test]
fn case_insensitive_lookups_see_added_and_renamed_files() {
    let directory = create_directory(&[("A.TXT", b"a")]);
    #[cfg(unix)]
    fs::File::open(directory.path()).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let source = Source::folder(directory.path());
    assert!(source.asset("a.txt").exists());
    for name in ["B.TXT", "C.TXT"] {
        assert!(!source.asset(&name.to_lowercase()).exists());
        fs::write(directory.path().join(name), name).unwrap();
        assert_eq!(source.asset(&name.to_lowercase()).text().unwrap(), name);
    }
    fs::rename(directory.path().join("A.TXT"), directory.path().join("A.txt")).unwrap();
    assert_eq!(source.asset("a.txt").text().unwrap(), "a");
}
