//! The built-in levels. They are embedded, so that the server needs no asset files.

use std::sync::{Arc, LazyLock};

use super::Level;
use crate::formats::Source;

/// The worlds in order of play.
pub const WORLD_TITLES: [&str; 3] = ["Clover Isle", "Frost Peaks", "Brass Citadel"];
/// The number of consecutive levels in each world. The last of them has a boss.
pub const LEVELS_PER_WORLD: usize = 6;

/// The built-in levels in order of play, as asset paths.
pub const LEVEL_FILES: [&str; WORLD_TITLES.len() * LEVELS_PER_WORLD] = [
    "platformer/level-1.tmx",
    "platformer/level-2.tmx",
    "platformer/level-3.tmx",
    "platformer/level-4.tmx",
    "platformer/level-5.tmx",
    "platformer/level-6.tmx",
    "platformer/level-7.tmx",
    "platformer/level-8.tmx",
    "platformer/level-9.tmx",
    "platformer/level-10.tmx",
    "platformer/level-11.tmx",
    "platformer/level-12.tmx",
    "platformer/level-13.tmx",
    "platformer/level-14.tmx",
    "platformer/level-15.tmx",
    "platformer/level-16.tmx",
    "platformer/level-17.tmx",
    "platformer/level-18.tmx",
];

macro_rules! embedded {
    ($($extension:literal: $($name:literal)*;)*) => {
        [$($((
            concat!("platformer/", $name, $extension),
            &include_bytes!(concat!("../../../assets/platformer/", $name, $extension))[..],
        ),)*)*]
    };
}

/// The levels of [`LEVEL_FILES`]. They are immutable, and are parsed once.
pub fn builtin_levels() -> Arc<[Arc<Level>]> {
    static LEVELS: LazyLock<Arc<[Arc<Level>]>> = LazyLock::new(parse_levels);
    LEVELS.clone()
}

fn parse_levels() -> Arc<[Arc<Level>]> {
    let source = Source::embedded(embedded! {
        ".tmx":
            "level-1" "level-2" "level-3" "level-4" "level-5" "level-6"
            "level-7" "level-8" "level-9" "level-10" "level-11" "level-12"
            "level-13" "level-14" "level-15" "level-16" "level-17" "level-18";
        ".tsx": "tiles";
        ".tx":
            "templates/bat" "templates/bee" "templates/beetle" "templates/big-spring"
            "templates/blinker" "templates/blue-block" "templates/boiler-toad" "templates/burr"
            "templates/cannon" "templates/checkpoint" "templates/clock" "templates/crumble"
            "templates/door" "templates/ember" "templates/flood" "templates/frog"
            "templates/frost-owl" "templates/fruit" "templates/gem" "templates/heart"
            "templates/icicle" "templates/key" "templates/king-beetle" "templates/lantern"
            "templates/platform" "templates/red-block" "templates/saw" "templates/shield"
            "templates/sign" "templates/spring" "templates/start" "templates/switch"
            "templates/turn" "templates/wisp";
    });
    let open = |file| Level::open(source.asset(file)).expect("built-in levels are valid");
    LEVEL_FILES.map(open).map(Arc::new).into()
}
