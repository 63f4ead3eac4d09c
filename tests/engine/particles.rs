use onedraw::engine::{Api, Canvas, Emitter, Moment, Particles};
use onedraw::{Atlas, Batch, Color, View};

/// Moves right at two units per tick for ten ticks, fading from red to blue.
const BULLET: Emitter = Emitter {
    spread: 0.0,
    speed: [120.0; 2],
    life: [1.0 / 6.0; 2],
    size: [1.0; 2],
    color: [Color::rgb(200, 0, 0), Color::rgb(0, 0, 200)],
    ..Emitter::DEFAULT
};

/// Returns the position and colour of every pixel drawn.
fn render_pixels(particles: &Particles, fraction: f32) -> Vec<([usize; 2], [u8; 4])> {
    let mut canvas = Canvas::headless([64, 64], Api::Gl).unwrap();
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let mut frame = batch.begin(&mut atlas, View::new(canvas.size()));
    particles.draw(&mut frame, Moment { ticks: 1, fraction });
    canvas.draw(&frame).unwrap();
    let pixels = canvas.read_pixels();
    let pixels = pixels.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0);
    pixels.map(|(index, &pixel)| ([index % 64, index / 64], pixel)).collect()
}

#[test]
fn a_particle_is_interpolated_between_ticks_and_then_expires() {
    let mut particles = Particles::default();
    particles.burst(&BULLET, [0.5, 3.5], 1);
    assert_eq!(render_pixels(&particles, 0.0), [([0, 3], [200, 0, 0, 255])]);
    (0..5).for_each(|_| particles.update());
    assert_eq!(render_pixels(&particles, 0.5), [([9, 3], [110, 0, 90, 255])]);
    assert_eq!(render_pixels(&particles, 1.0), [([10, 3], [100, 0, 100, 255])]);
    (0..6).for_each(|_| particles.update());
    assert!(particles.is_empty());
}

#[test]
fn gravity_accelerates_and_drag_decelerates() {
    let mut particles = Particles::default();
    let long_lived = Emitter { life: [9.0; 2], ..BULLET };
    particles.burst(
        &Emitter { speed: [0.0; 2], gravity: [0.0, 100.0], ..long_lived },
        [0.5, 0.0],
        1,
    );
    particles.burst(&Emitter { drag: 6.0, ..long_lived }, [0.5, 0.5], 1);
    (0..60).for_each(|_| particles.update());
    let positions: Vec<_> =
        render_pixels(&particles, 1.0).into_iter().map(|(position, _)| position).collect();
    // Speed over drag is 20, and half of gravity is 50.
    assert_eq!(positions, [[19, 0], [0, 50]]);
}

#[test]
fn a_stream_keeps_a_rate_of_less_than_one_per_tick() {
    let mut particles = Particles::default();
    (0..6000).for_each(|_| particles.stream(&BULLET, [0.0; 2], 10.0));
    assert!((900..1100).contains(&particles.len()), "{}", particles.len());
}

#[test]
fn a_full_pool_drops_its_oldest_and_allocates_nothing() {
    let mut particles = Particles::with_capacity(100);
    let allocations = allocation_counter::measure(|| {
        particles.burst(&BULLET, [0.5, 0.5], usize::MAX);
        particles.burst(&BULLET, [5.5, 5.5], 100);
        particles.update();
    });
    assert_eq!((allocations.count_total, particles.len()), (0, 100));
    assert_eq!(render_pixels(&particles, 0.0), [([5, 5], [200, 0, 0, 255])]);
}

#[test]
fn a_position_may_be_any_type_that_converts_to_an_array() {
    let mut particles = Particles::default();
    let position = Moment { ticks: 1, fraction: 0.5 }.between((0.5, 1.5), (4.5, 5.5));
    particles.burst(&BULLET, <(f32, f32)>::from(position), 1);
    assert_eq!(render_pixels(&particles, 0.0), [([2, 3], [200, 0, 0, 255])]);
}
