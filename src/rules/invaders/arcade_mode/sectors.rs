//! The script of every wave.

use std::ops::Range;

use super::EnemyKind;
use super::squad::Formation::{self, Fall, FigureEight, Path};
use super::squad::Squad;

/// Four waves and a boss.
#[derive(Debug, PartialEq, Eq)]
pub struct Sector {
    /// The display name.
    pub title: &'static str,
    /// The waves before the boss.
    pub waves: [Wave; 4],
    /// A player who empties the playfield early gets one of these, for more points.
    pub(super) bonus_squads: &'static [Squad],
    /// The kind of the boss's main body.
    pub boss: EnemyKind,
    /// The boss's display name.
    pub boss_title: &'static str,
}

/// A timeline of squads. It ends when the last has entered and no enemy remains.
#[derive(Debug, PartialEq, Eq)]
pub struct Wave {
    /// The display name.
    pub title: &'static str,
    /// In order of entry. No two enter in the same second.
    pub(super) squads: &'static [Squad],
}

const FLYOVER: Formation = Path(&[[-50, 90], [200, 130], [400, 70], [600, 130], [850, 90]]);
const FLYBACK: Formation = Path(&[[850, 90], [600, 130], [400, 70], [200, 130], [-50, 90]]);
const SWOOP: Formation = Path(&[[90, -40], [110, 200], [400, 400], [690, 200], [710, -40]]);
const HOOK: Formation = Path(&[[330, -40], [350, 180], [330, 380], [120, 330], [-50, 140]]);
const SERPENTINE: Formation =
    Path(&[[-50, 80], [400, 70], [860, 130], [400, 190], [-60, 250], [400, 310], [850, 320]]);
const LOOP: Formation = Path(&[
    [-50, 300],
    [250, 330],
    [520, 300],
    [560, 80],
    [240, 80],
    [280, 300],
    [550, 330],
    [850, 300],
]);
const SINE: Formation =
    Path(&[[-50, 180], [100, 40], [250, 340], [400, 40], [550, 340], [700, 40], [850, 180]]);
const HELIX: Formation =
    Path(&[[400, -40], [150, 70], [650, 200], [150, 330], [650, 460], [400, 650]]);
const DIAGONAL: Formation = Path(&[[-50, 30], [250, 150], [550, 290], [850, 450]]);
const CURL: Formation =
    Path(&[[-50, 90], [200, 60], [390, 190], [230, 370], [60, 220], [230, 100], [330, -40]]);

const fn create_squad(seconds: Range<i32>, formation: Formation, layout: &'static str) -> Squad {
    Squad { seconds, formation, layout }
}

const fn grid(x: i32, y: i32, sway: i32) -> Formation {
    Formation::Grid { x, y, sway }
}

const fn rings(x: i32, y: i32, sway: i32) -> Formation {
    Formation::Rings { x, y, sway }
}

const fn pinwheel(x: i32, y: i32) -> Formation {
    Formation::Pinwheel { x, y }
}

/// A squad that crosses the playfield in a few seconds, whenever it starts.
const fn create_bonus_squad(formation: Formation, layout: &'static str) -> Squad {
    create_squad(0..5, formation, layout)
}

/// Declares a [`Wave`] from its title and one `seconds, formation, layout;` line per squad.
macro_rules! wave {
    ($title:literal: $($seconds:expr, $formation:expr, $layout:literal;)+) => {
        Wave { title: $title, squads: &[$(create_squad($seconds, $formation, $layout)),+] }
    };
}

/// The sectors, in playing order.
pub static SECTORS: [Sector; 5] = [
    Sector {
        title: "Blue Orbit",
        bonus_squads: &[
            create_bonus_squad(HOOK, "BBB/BBB"),
            create_bonus_squad(SWOOP, "JJJJJ"),
            create_bonus_squad(DIAGONAL, "/BBBBB"),
        ],
        boss: EnemyKind::Flagship,
        boss_title: "The Flagship",
        waves: [
            wave! { "First Contact":
                0..10, grid(400, 100, 110), "JJJJJJJJ/BBBBBBBB/BBBBBBBB";
                6..12, FLYOVER, "U";
                8..15, SWOOP, "BBBBBBBB";
                11..18, SWOOP, "/JJJJJJJJ";
                14..21, HOOK, "BBBBBB/BBBBBB";
                20..28, grid(400, 90, 140), "M.......M/JM.....MJ/BJM...MJB/.BJMMMJB./..BBBBB..";
            },
            wave! { "Carousel":
                0..9, rings(400, 190, 120), "W/JJJJJJJ/BBBBBBBBBBBBBB";
                5..14, LOOP, "BBBBBBBBBBBB";
                10..19, rings(200, 170, 50), "M/BBBBBBBB";
                11..20, rings(600, 170, -50), "M/JJJJJJJJ";
                14..20, FLYBACK, "U";
                20..28, pinwheel(400, 200), "MJBB/MJBB/MJBB/MJBB/MJBB";
            },
            wave! { "Sting":
                0..10, grid(400, 100, 150), "D.D.D.D.D/.BBBBBBB.";
                5..14, SERPENTINE, "JBJBJBJBJBJB";
                9..15, FLYOVER, "U";
                11..19, SINE, "DBBBDBBBD";
                15..22, HOOK, "BBDBB/BBDBB";
                20..28, grid(400, 90, 120), "DD.....DD/.DMMWMMD./..JJJJJ../...BBB...";
            },
            wave! { "Armada":
                0..11, grid(400, 86, 100), "..W....W../MMMMMMMMMM/JJJJJJJJJJ/BBBBBBBBBB";
                8..16, CURL, "BBDBBB/BBDBBB";
                12..21, FigureEight { y: 190 }, "JMJJMJJMJJMJ";
                14..20, FLYBACK, "U";
                20..28, grid(400, 80, 130), "..D...D../...M.M.../..JJJJJ../.BBWBWBB./B.BBBBB.B";
            },
        ],
    },
    Sector {
        title: "Rust Belt",
        bonus_squads: &[
            create_bonus_squad(HOOK, "BXB/BXB"),
            create_bonus_squad(SWOOP, "BBXBB"),
            create_bonus_squad(DIAGONAL, "/JJMJJ"),
        ],
        boss: EnemyKind::Crusher,
        boss_title: "The Crusher",
        waves: [
            wave! { "Rockfall":
                0..10, Fall { sway: 20 }, "A..A...A/..A..A../A...A..A";
                4..12, SINE, "JJJJJJJJJJ";
                7..13, FLYOVER, "U";
                9..17, DIAGONAL, "A..A..A/.A..A..";
                13..21, grid(400, 100, 180), "M.W.W.M/BBBBBBB";
                19..28, Fall { sway: 30 }, ".A..A..A./A.B.A.B.A/.B.A.A.B.";
            },
            wave! { "Shield Wall":
                0..10, grid(400, 100, 160), "JJJJJJJ/G..G..G";
                6..14, CURL, "BBBBBBB/BBBBBBB";
                10..16, FLYBACK, "U";
                11..20, rings(400, 190, 160), "W/G.G.G./MBBMBBMBBMBB";
                20..28, grid(400, 90, 100), "D.MMWMM.D/.JJJJJJJ./G..G.G..G";
            },
            wave! { "Minefield":
                0..9, grid(400, 96, 70), "BMBBMBBMBBM/BXBXBXBXBXB/MBMBMBMBMBM";
                4..14, Fall { sway: 50 }, "X.A.X.A.X/.B.B.B.B.";
                8..17, LOOP, "JJXJJXJJXJJXJJ";
                12..18, FLYOVER, "U";
                14..22, rings(190, 170, 40), "X/MJMJMJMJ";
                16..24, rings(610, 170, -40), "X/MJMJMJMJ";
                20..28, pinwheel(400, 200), "XMXB/XJXB/XMXB/XJXB";
            },
            wave! { "Ore Convoy":
                0..11, SERPENTINE, "G.A.A.G.A.A.G";
                5..13, HELIX, "BBBBBB/JJJJJJ";
                9..18, grid(400, 90, 200), "D.D.D.D/.GXWXG.";
                13..19, FLYBACK, "U";
                14..23, Fall { sway: 10 }, "A.A..A.A/.A.XX.A.";
                19..28, FigureEight { y: 180 }, "GMDMGMDMGMDM";
            },
        ],
    },
    Sector {
        title: "The Dark",
        bonus_squads: &[
            create_bonus_squad(HOOK, "JPJ/JPJ"),
            create_bonus_squad(SWOOP, "JJSJJ"),
            create_bonus_squad(DIAGONAL, "/PBPBP"),
        ],
        boss: EnemyKind::Angler,
        boss_title: "The Angler",
        waves: [
            wave! { "Eyes":
                0..8, grid(400, 110, 60), "P..P..P..P/.P..PP..P.";
                4..13, Fall { sway: 14 }, "A....A../..A....A";
                7..15, SINE, "P.P.P.P.P/.J.J.J.J.";
                11..17, FLYOVER, "U";
                14..22, HOOK, "PJJPJJ/PJJPJJ";
                20..28, rings(400, 190, 180), "W/PPPPPP/J.J.J.J.J.J.J.";
            },
            wave! { "Mitosis":
                0..8, grid(400, 120, 140), "S.S.S.S";
                4..13, LOOP, "S.JJ.S.JJ.S";
                9..18, pinwheel(400, 190), "SJP/SJP/SJP/SJP";
                12..18, FLYBACK, "U";
                15..24, Fall { sway: 60 }, ".S..S..S./J.J.J.J.J";
                20..28, grid(400, 90, 90), "...S.../.S.W.S./S.P.P.S";
            },
            wave! { "Ambush":
                0..8, grid(150, 100, 40), "DPD/PGP/DPD";
                3..11, grid(650, 100, -40), "DPD/PGP/DPD";
                8..16, DIAGONAL, "PMPMPM/MPMPMP";
                11..17, FLYOVER, "U";
                13..21, CURL, "DJDJDJ/DJDJDJ";
                20..28, grid(400, 90, 170), "DDDDDDDD/.P.XX.P./..SPPS..";
            },
            wave! { "Graveyard":
                0..11, Fall { sway: 8 }, "A..A..A..A/.X..AA..X./A..A..A..A";
                3..12, FigureEight { y: 170 }, "PPPPPPPP";
                9..18, HELIX, "S.P.S.P/J.J.J.J";
                13..19, FLYBACK, "U";
                14..22, SWOOP, "MDMDMD/JJJJJJ";
                19..28, grid(400, 80, 110), ".PPPPP./PWPPPWP/PPPXPPP/.G.G.G.";
            },
        ],
    },
    Sector {
        title: "Solar Wind",
        bonus_squads: &[
            create_bonus_squad(HOOK, "BMB/BMB"),
            create_bonus_squad(SWOOP, "MBDBM"),
            create_bonus_squad(DIAGONAL, "/JJDJJ"),
        ],
        boss: EnemyKind::Serpent,
        boss_title: "The Sun Serpent",
        waves: [
            wave! { "Lances":
                0..9, grid(400, 96, 50), "L...L...L/.BBB.BBB.";
                5..12, SWOOP, "MBMBMBMB/BBBBBBBB";
                9..15, FLYOVER, "U";
                11..20, grid(400, 90, 40), "L..L.....L..L/JJJJ.MMM.JJJJ";
                16..23, HOOK, "DBBDBB/DBBDBB";
                20..28, rings(400, 170, 70), "L/MMMMMM/BJBJBJBJBJBJ";
            },
            wave! { "Firestorm":
                0..7, DIAGONAL, "MBMBMBMB/BMBMBMBM";
                3..11, LOOP, "DMDMDMDMDM";
                7..14, Fall { sway: 80 }, "B.B.B.B.B/.M.M.M.M./B.B.B.B.B";
                10..16, FLYBACK, "U";
                12..20, SINE, "BBBDBBBD/JJJDJJJD";
                16..24, HELIX, "MMMMMM/DBDBDB";
                20..27, CURL, "WBBWBB/WBBWBB";
            },
            wave! { "Corona":
                0..10, rings(400, 200, 60), "L/X.X.X./MJMJMJMJMJMJ/BBBBBBBBBBBBBBBBBB";
                7..15, pinwheel(200, 180), "MJB/MJB/MJB";
                9..17, pinwheel(600, 180), "DJB/DJB/DJB";
                13..19, FLYOVER, "U";
                15..23, SERPENTINE, "BSBBSBBSBB";
                19..28, FigureEight { y: 190 }, "WMDMWMDM/G.G.G.";
            },
            wave! { "Phalanx":
                0..11, grid(400, 86, 60), "L.W.L.W.L/MMMXMXMMM/.G..G..G.";
                8..16, HOOK, "SBBSBB/SBBSBB";
                12..18, FLYBACK, "U";
                13..21, Fall { sway: 30 }, "D.D.D.D.D/.A.X.X.A.";
                19..28, grid(400, 80, 50), "L....L....L/.DM.MWM.MD./..GJJJJJG../....BGB....";
            },
        ],
    },
    Sector {
        title: "The Hive",
        bonus_squads: &[
            create_bonus_squad(HOOK, "BDB/BDB"),
            create_bonus_squad(SWOOP, "JMSMJ"),
            create_bonus_squad(DIAGONAL, "/DBDBD"),
        ],
        boss: EnemyKind::Queen,
        boss_title: "The Hive Queen",
        waves: [
            wave! { "Gatekeepers":
                0..9, grid(170, 90, 30), "LWL/JJJ/G.G";
                1..10, grid(630, 90, -30), "LWL/JJJ/G.G";
                7..15, HELIX, "BBBBBBBB/BBBBBBBB";
                10..16, FLYOVER, "U";
                13..21, LOOP, "PJPJPJPJ/DBDBDBDB";
                19..28, rings(400, 190, 130), "X/WMWMWM/G.B.G.B.G.B.G.B.";
            },
            wave! { "Nursery":
                0..9, Fall { sway: 40 }, "S..S..S..S/.B..BB..B./..S....S..";
                5..14, rings(400, 190, 200), "W/SXSXSX";
                10..18, CURL, "SJJSJJ/SJJSJJ";
                13..19, FLYBACK, "U";
                15..23, SINE, "BBBBBBBBBB/DJDJDJDJ";
                20..28, pinwheel(400, 200), "XSJB/XSJB/XSJB/XSJB";
            },
            wave! { "Swarm":
                0..9, FigureEight { y: 190 }, "DBBDBBDBBDBBDBBD/JJJJJJJJJJ";
                6..14, SERPENTINE, "BBBBBBBBBBBBBB/BBBBBBBBBBBBBB";
                10..16, FLYOVER, "U";
                12..19, SWOOP, "DDDDDD/JJJJJJJJ";
                15..23, Fall { sway: 70 }, "BBBBBBBBBB/J.J.XX.J.J/BBBBBBBBBB";
                20..28, grid(400, 86, 120), "D.D.D.D.D.D/.DBDBDBDBD./..BBBBBBB..";
            },
            wave! { "Royal Guard":
                0..10, pinwheel(400, 200), "WPMB/GDJB/WPMB/GDJB/WPMB/GDJB";
                8..16, DIAGONAL, "S.X.S.X/G.P.G.P";
                12..20, grid(400, 90, 40), "L.D.L.D.L.D.L";
                14..20, FLYBACK, "U";
                19..28, grid(400, 80, 90), "W...L...W/MM.MXM.MM/PXPPSPPXP/.G.G.G.G.";
            },
        ],
    },
];
