//! Recognises files that no loader takes, so that an error can name their format.

use super::Cause;

const SIGNATURES: [(&[u8], &str); 22] = [
    (b"8BPS", "a Photoshop document"),
    (b"gimp xcf", "a GIMP image"),
    (b"\xabKTX", "a KTX texture"),
    (b"PVR\x03", "a PVR texture"),
    (b"PKM ", "an ETC texture"),
    (b"\x13\xab\xa1\x5c", "an ASTC texture"),
    (b"sB\x13\0", "a Basis Universal texture"),
    (b"\xff\x0a", "a JPEG XL image"),
    (b"\0\0\0\x0cJXL", "a JPEG XL image"),
    (b"%PDF", "a PDF document"),
    (b"bplist", "a Cocos2d property list"),
    (b"tBIN", "a tIDE map"),
    (b"[gd_scene", "a Godot scene"),
    (b"[gd_resource", "a Godot resource"),
    (b"%YAML", "a Unity or other YAML asset"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"7z\xbc\xaf", "a 7z archive"),
    (b"Rar!", "a RAR archive"),
    (b"OggS", "Ogg audio"),
    (b"fLaC", "FLAC audio"),
    (b"ID3", "MP3 audio"),
    (b"version https://git-lfs", "a Git LFS pointer, in place of the file,"),
];

const XML_ROOTS: [(&str, &str); 7] = [
    ("svg", "an SVG image"),
    ("plist", "a Cocos2d property list"),
    ("spriter_data", "a Spriter project"),
    ("level", "an Ogmo Editor level"),
    ("tileset", "a Tiled tileset without its map"),
    ("template", "a Tiled template without its map"),
    ("Map", "a tIDE map"),
];

/// Each with the top-level keys that identify it.
const JSON_KEYS: [(&[&str], &str); 9] = [
    (&["ogmoVersion"], "an Ogmo Editor file"),
    (&["skeleton", "bones"], "a Spine skeleton"),
    (&["armature"], "a DragonBones skeleton"),
    (&["SubTexture"], "a DragonBones atlas"),
    (&["ATLAS"], "an Adobe Animate texture atlas"),
    (&["fr", "ip", "op"], "a Lottie animation"),
    (&["resourceType"], "a GameMaker resource"),
    (&["tilecount", "tilewidth"], "a Tiled tileset without its map"),
    (&["folders", "extensionsPath"], "a Tiled project without a map"),
];

pub(super) fn name_by_signature(bytes: &[u8]) -> Option<Cause> {
    let found = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature));
    let wave = (bytes.get(8..12) == Some(b"WAVE")).then_some("WAV audio");
    found.map(|(_, name)| *name).or(wave).map(to_cause)
}

pub(super) fn name_by_xml_root(root: &str) -> Option<Cause> {
    XML_ROOTS.iter().find(|(name, _)| *name == root).map(|(_, name)| to_cause(name))
}

pub(super) fn name_by_json_keys(has_key: impl Fn(&str) -> bool) -> Option<Cause> {
    let found = JSON_KEYS.iter().find(|(keys, _)| keys.iter().all(|key| has_key(key)));
    found.map(|(_, name)| to_cause(name))
}

fn to_cause(name: &str) -> Cause {
    Cause::Unsupported(name.to_owned())
}
