//! Draws the icon: a ring filled as far as the fullest gauge.
//!
//! Each state has a shape as well as a colour: a hollow ring, a triangle inside it when near, a barred disc
//! when full, a disc with an exclamation mark when over. A dot in the corner says that something waits.

use std::f32::consts::TAU;

use memtend_core::features::overview::tray::Tray;
use memtend_core::model::GaugeState;
use tauri::image::Image;
use tiny_skia::{
    BlendMode, FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

/// Large enough for a dense screen; the desktop scales it down.
const SIZE: u32 = 64;
const RADIUS: f32 = 24.0;
const THICKNESS: f32 = 11.0;
const MARK: (f32, f32) = (20.0, -20.0);

/// Mid tones, which show on light and on dark panels.
type Rgba = [u8; 4];
const GREEN: Rgba = [0x2f, 0xa8, 0x6b, 0xff];
const AMBER: Rgba = [0xe0, 0x94, 0x10, 0xff];
const RED: Rgba = [0xe5, 0x48, 0x4d, 0xff];
const ACCENT: Rgba = [0x6b, 0x74, 0xf5, 0xff];
const WHITE: Rgba = [0xff; 4];
const UNFILLED: Rgba = [0x8a, 0x8d, 0x98, 0x70];
const CUT_OUT: Rgba = [0; 4];

/// A `template` is shown in one colour, so the sign on its disc is a hole.
pub fn draw(tray: &Tray, template: bool) -> Image<'static> {
    let sign = if template { CUT_OUT } else { WHITE };
    let mut canvas = Canvas(Pixmap::new(SIZE, SIZE).expect("the size is not zero"));
    let solid = RADIUS + THICKNESS / 2.0;
    match tray.state {
        GaugeState::Ok => canvas.ring(tray.fill, GREEN),
        GaugeState::Near => {
            canvas.ring(tray.fill, AMBER);
            canvas.fill(through(&[(0.0, -13.0), (12.0, 8.0), (-12.0, 8.0)]), AMBER);
        }
        GaugeState::Full => {
            canvas.disc((0.0, 0.0), solid, RED);
            canvas.line((-14.0, 0.0), (14.0, 0.0), sign);
        }
        GaugeState::Over => {
            canvas.disc((0.0, 0.0), solid, RED);
            canvas.line((0.0, -16.0), (0.0, 2.0), sign);
            canvas.disc((0.0, 16.0), 5.5, sign);
        }
    }
    if tray.waiting > 0 {
        canvas.disc(MARK, 15.0, CUT_OUT);
        canvas.disc(MARK, 11.5, ACCENT);
    }
    let pixels = canvas.0.pixels().iter().map(|pixel| pixel.demultiply());
    Image::new_owned(pixels.flat_map(|c| [c.red(), c.green(), c.blue(), c.alpha()]).collect(), SIZE, SIZE)
}

/// Its origin is the icon's centre.
struct Canvas(Pixmap);

impl Canvas {
    fn ring(&mut self, fill: f64, colour: Rgba) {
        let Some(circle) = PathBuilder::from_circle(0.0, 0.0, RADIUS) else { return };
        let from_the_top = centred().pre_rotate(-90.0);
        let mut stroke = Stroke { width: THICKNESS, ..Stroke::default() };
        self.0.stroke_path(&circle, &paint(UNFILLED), &stroke, from_the_top, None);
        stroke.dash = StrokeDash::new(vec![TAU * RADIUS * fill.min(1.0) as f32, TAU * RADIUS], 0.0);
        self.0.stroke_path(&circle, &paint(colour), &stroke, from_the_top, None);
    }

    fn line(&mut self, from: (f32, f32), to: (f32, f32), colour: Rgba) {
        let Some(line) = through(&[from, to]) else { return };
        let stroke = Stroke { width: 10.0, line_cap: LineCap::Round, ..Stroke::default() };
        self.0.stroke_path(&line, &paint(colour), &stroke, centred(), None);
    }

    fn disc(&mut self, (x, y): (f32, f32), radius: f32, colour: Rgba) {
        self.fill(PathBuilder::from_circle(x, y, radius), colour);
    }

    fn fill(&mut self, shape: Option<Path>, colour: Rgba) {
        let Some(shape) = shape else { return };
        self.0.fill_path(&shape, &paint(colour), FillRule::Winding, centred(), None);
    }
}

fn centred() -> Transform {
    Transform::from_translate(SIZE as f32 / 2.0, SIZE as f32 / 2.0)
}

fn through(points: &[(f32, f32)]) -> Option<Path> {
    let (&(x, y), rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    for &(x, y) in rest {
        path.line_to(x, y);
    }
    path.finish()
}

/// Replaces what is beneath, so that a transparent colour cuts a hole.
fn paint([red, green, blue, alpha]: Rgba) -> Paint<'static> {
    let mut paint = Paint { blend_mode: BlendMode::Source, ..Paint::default() };
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

#[cfg(test)]
mod tests {
    use super::*;

    fn colour_at(tray: &Tray, x: i32, y: i32) -> Rgba {
        pixel(&draw(tray, false), x, y)
    }

    fn pixel(icon: &Image, x: i32, y: i32) -> Rgba {
        let centre = SIZE as i32 / 2;
        icon.rgba().as_chunks().0[((centre + y) * SIZE as i32 + centre + x) as usize]
    }

    #[test]
    fn the_ring_fills_clockwise_from_the_top() {
        let right_and_left =
            |fill| [24, -24].map(|x| colour_at(&Tray { fill, ..Tray::default() }, x, 0) == GREEN);
        assert_eq!([0.0, 0.3, 0.8].map(right_and_left), [[false, false], [true, false], [true, true]]);
    }

    #[test]
    fn the_states_differ_in_one_colour() {
        use GaugeState::*;
        let shapes = [Ok, Near, Full, Over].map(|state| {
            let icon = draw(&Tray { fill: 1.0, state, ..Tray::default() }, true);
            [(0, 0), (12, 0), (0, -16)].map(|(x, y)| pixel(&icon, x, y)[3] > 0)
        });
        assert_eq!(shapes.iter().collect::<std::collections::HashSet<_>>().len(), 4);
    }

    #[test]
    fn a_mark_shows_only_while_something_waits() {
        let marked = |waiting| colour_at(&Tray { waiting, ..Tray::default() }, 20, -20) == ACCENT;
        assert!(marked(1) && !marked(0));
    }
}
