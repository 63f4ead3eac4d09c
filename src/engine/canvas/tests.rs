use super::*;
use crate::{Atlas, Batch, Rect, View};

/// Fills the top row of a canvas that is one pixel wide.
fn fill_top_row(canvas: &mut Canvas, color: Color) {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let mut frame = batch.begin(&mut atlas, View::new(canvas.size()));
    frame.fill(Rect::new(0.0, 0.0, 1.0, 1.0), color);
    canvas.draw(&frame).unwrap();
}

#[test]
fn canvases_on_many_threads_keep_their_own_pixels_top_row_first() {
    let interleave_canvases = |thread: u8| {
        let mut canvases = [Api::Gl, Api::Gles].map(|api| Canvas::headless([1, 2], api).unwrap());
        for (canvas, index) in canvases.iter_mut().zip(0..) {
            fill_top_row(canvas, Color::rgb(thread, index, 7));
        }
        for (canvas, index) in canvases.into_iter().zip(0..) {
            assert_eq!(canvas.read_pixels(), [thread, index, 7, 255, 0, 0, 0, 0]);
        }
    };
    std::thread::scope(|scope| {
        for thread in 0..4 {
            scope.spawn(move || interleave_canvases(thread));
        }
    });
}

#[test]
fn each_api_creates_a_matching_context() {
    for (api, is_embedded) in [(Api::Gl, false), (Api::Gles, true)] {
        assert_eq!(Canvas::headless([1, 1], api).unwrap().gl().version().is_embedded, is_embedded);
    }
}

#[test]
fn a_translucent_clear_is_premultiplied_and_its_screenshot_is_not() {
    let mut canvas = Canvas::headless([1, 1], Api::Gl).unwrap();
    canvas.clear(Color::rgba(255, 0, 0, 128));
    assert_eq!(canvas.read_pixels(), [128, 0, 0, 128]);
    assert_eq!(canvas.screenshot().unwrap().rgba(), [255, 0, 0, 128]);
}

#[test]
fn an_invalid_size_is_an_error() {
    for size in [[0, 4], [4, 0], [1 << 20, 1], [1, u32::MAX]] {
        let error = Canvas::headless(size, Api::Gl).unwrap_err();
        assert!(matches!(error, Error::CanvasSize(reported) if reported == size), "{error}");
    }
}
