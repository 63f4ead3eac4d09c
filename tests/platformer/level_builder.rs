//! Building small Tiled levels from ASCII art.

use std::fmt::Write;
use std::fs;

use onedraw::formats::Result;
use onedraw::rules::platformer::{Level, Platformer};
use onedraw::rules::{Buttons, Game};

const LEGEND: [(char, &str); 35] = [
    ('#', "solid"),
    ('=', "floor"),
    ('^', "spikes"),
    ('~', "lava"),
    ('@', "start"),
    ('|', "turn"),
    ('D', "door"),
    ('K', "key"),
    ('o', "fruit"),
    ('P', "checkpoint"),
    ('s', "spring"),
    ('S', "big-spring"),
    ('%', "crumble"),
    ('U', "shield"),
    ('C', "clock"),
    ('+', "heart"),
    ('b', "beetle"),
    ('x', "burr"),
    ('f', "frog"),
    ('z', "bee"),
    ('e', "ember"),
    ('G', "gem"),
    ('L', "lantern"),
    ('v', "bat"),
    ('W', "wisp"),
    ('V', "icicle"),
    ('{', "cannon"),
    ('*', "saw"),
    ('1', "blinker"),
    ('T', "switch"),
    ('R', "red-block"),
    ('B', "blue-block"),
    ('I', "ice"),
    ('>', "conveyor"),
    (':', "updraft"),
];

pub struct LevelBuilder {
    rows: Vec<String>,
    extra_xml: String,
}

impl LevelBuilder {
    /// `rows` are in the symbols of [`LEGEND`], with a dot for air.
    pub fn new(rows: &str) -> Self {
        Self { rows: rows.split_whitespace().map(String::from).collect(), extra_xml: String::new() }
    }

    /// Prepends rows of air until there are `height` rows.
    pub fn with_height(mut self, height: usize) -> Self {
        let air = ".".repeat(self.rows[0].len());
        self.rows.splice(..0, vec![air; height - self.rows.len()]);
        self
    }

    pub fn with_object(mut self, xml: &str) -> Self {
        write!(self.extra_xml, "<objectgroup>{xml}</objectgroup>").unwrap();
        self
    }

    pub fn with_platform(
        self,
        [x, y]: [i32; 2],
        [offset_x, offset_y]: [i32; 2],
        speed: i32,
    ) -> Self {
        self.with_object(&format!(
            r#"<object type="platform" x="{x}" y="{y}"><polyline points="0,0 {offset_x},{offset_y}"/>
               <properties><property name="speed" value="{speed}"/></properties></object>"#
        ))
    }

    /// Adds a rectangle of `class`. `cells` are its column, row, width and height.
    pub fn with_rectangle(self, class: &str, cells: [i32; 4]) -> Self {
        let [x, y, width, height] = cells.map(|tiles| tiles * 40);
        self.with_object(&format!(
            r#"<object type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#
        ))
    }

    pub fn with_time_limit(self, seconds: &str) -> Self {
        self.with_properties(&[("time", seconds)])
    }

    pub fn with_properties(mut self, properties: &[(&str, &str)]) -> Self {
        self.extra_xml += "<properties>";
        for (name, value) in properties {
            write!(self.extra_xml, r#"<property name="{name}" value="{value}"/>"#).unwrap();
        }
        self.extra_xml += "</properties>";
        self
    }

    pub fn to_tmx(&self) -> String {
        let id =
            |symbol| LEGEND.iter().position(|entry| entry.0 == symbol).map_or(0, |index| index + 1);
        let cells: Vec<_> = self.rows.concat().chars().map(|cell| id(cell).to_string()).collect();
        let tile = |(id, (_, class))| format!(r#"<tile id="{id}" type="{class}"/>"#);
        let tiles: String = LEGEND.into_iter().enumerate().map(tile).collect();
        let size = format!(r#"width="{}" height="{}""#, self.rows[0].len(), self.rows.len());
        format!(
            r#"<map orientation="orthogonal" {size} tilewidth="40" tileheight="40">
               <tileset firstgid="1" tilewidth="40" tileheight="40">
               <image source="tiles.png"/>{tiles}</tileset>
               <layer name="ground" {size}><data encoding="csv">{}</data></layer>{}</map>"#,
            cells.join(","),
            self.extra_xml,
        )
    }

    pub fn build_level(&self) -> Result<Level> {
        read_level(&self.to_tmx())
    }

    pub fn build_game(&self) -> Platformer {
        let mut game = Platformer::from_level(self.build_level().unwrap());
        game.tick(Buttons::NONE);
        game
    }
}

pub fn read_level(tmx: &str) -> Result<Level> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("level.tmx");
    fs::write(&path, tmx).unwrap();
    Level::open(&path)
}
