//! Anti-aliased shapes, strokes and paths, batched into one draw call.

mod common;

use std::f32::consts::{PI, TAU};
use std::ops::ControlFlow;

use onedraw::engine::{App, Input, Moment};
use onedraw::{
    Atlas, Batch, Color, Fit, Frame, Gradient, LineCap, LineJoin, Path, Shape, Stroke, Transform,
    View,
};

use common::{Result, SIZE};

const GOLD: Color = Color::hex(0xffd84a);
const PINK: Color = Color::hex(0xff6f91);
const SKY: Color = Color::hex(0x5ab4ff);

struct ShapesDemo {
    atlas: Atlas,
    batch: Batch,
    heart: Path,
}

impl App for ShapesDemo {
    fn update(&mut self, _: &Input) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        let seconds = moment.elapsed().as_secs_f32();
        let mut frame = self.batch.begin(&mut self.atlas, View::fitted(size, SIZE, Fit::Contain));
        let background = Gradient::Vertical(Color::hex(0x2c2c54), Color::hex(0x5a3a72));
        frame.gradient([0.0, 0.0, 480.0, 320.0], background);

        // A panel with a soft shadow, and shapes that are one quad each.
        let panel = Shape::rounded_rect([24.0, 20.0, 432.0, 92.0], 16.0);
        frame.shape(panel.offset([0.0, 6.0]).blur(12.0), Color::BLACK.faded(0.6));
        frame.shape(panel, Color::hex(0x3d3d73));
        frame.shape(panel.outline(1.5), Color::WHITE.faded(0.3));
        frame.circle([72.0, 66.0], 22.0, PINK);
        frame.circle_outline([72.0, 66.0], 32.0, 4.0, Color::WHITE.faded(0.5));
        frame.shape(Shape::ellipse([160.0, 66.0], [38.0, 20.0]).rotation(-seconds), GOLD);
        frame.capsule([226.0, 84.0], [266.0, 48.0], 12.0, SKY);
        frame.arc(
            [328.0, 66.0],
            27.0,
            0.75 * PI..2.0 * PI,
            Stroke::new(9.0).cap(LineCap::Round),
            GOLD,
        );
        for (angles, color) in [(0.0..1.5, PINK), (1.5..4.0, SKY), (4.0..TAU, GOLD)] {
            frame.sector([408.0, 66.0], 32.0, angles, color);
        }

        // A Bézier path, filled and outlined with moving dashes, and a concave polygon.
        frame.with_transform(Transform::at([84.0, 168.0]), |frame| {
            frame.fill_path(&self.heart, PINK);
            let dashes = Stroke::new(3.0).cap(LineCap::Round).dash(&[6.0, 7.0]);
            frame.stroke_path(&self.heart, dashes.dash_offset(-20.0 * seconds), Color::WHITE);
        });
        let star: [_; 10] = std::array::from_fn(|index| {
            let (angle, radius) = (index as f32 * TAU / 10.0, [46.0, 19.0][index % 2]);
            [204.0 + radius * angle.sin(), 180.0 - radius * angle.cos()]
        });
        frame.polygon(&star, GOLD);

        // A translucent line blends once, even where it crosses itself.
        let knot: [_; 80] = std::array::from_fn(|index| {
            let angle = index as f32 * TAU / 80.0;
            [366.0 + 82.0 * (2.0 * angle).sin(), 176.0 + 36.0 * (3.0 * angle).cos()]
        });
        frame.stroke_polygon(&knot, Stroke::new(10.0).join(LineJoin::Round), SKY.faded(0.5));

        let styles = [
            (30.0, LineCap::Butt, LineJoin::Miter),
            (126.0, LineCap::Round, LineJoin::Round),
            (222.0, LineCap::Square, LineJoin::Bevel),
        ];
        for (x, cap, join) in styles {
            let points = [[x, 292.0], [x + 22.0, 254.0], [x + 44.0, 288.0], [x + 68.0, 256.0]];
            frame.stroke_polyline(&points, Stroke::new(12.0).cap(cap).join(join), SKY);
        }
        for (index, thickness) in [0.2, 0.35, 0.5, 1.0, 2.0].into_iter().enumerate() {
            let y = 252.0 + 11.0 * index as f32;
            frame.line([324.0, y], [456.0, y - 8.0], thickness, Color::WHITE);
        }
        frame
    }
}

fn main() -> Result {
    let mut heart = Path::new();
    heart
        .move_to([0.0, -14.0])
        .cubic_to([28.0, -56.0], [84.0, -4.0], [0.0, 48.0])
        .cubic_to([-84.0, -4.0], [-28.0, -56.0], [0.0, -14.0])
        .close();
    common::run(&mut ShapesDemo { atlas: Atlas::default(), batch: Batch::default(), heart })
}
