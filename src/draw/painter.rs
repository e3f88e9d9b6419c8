//! The surface that a picture is drawn on.

use super::theme::Color;
use crate::layout::{Point, Rect};

/// The fonts that layout's measures fit: each character is 0.6 of the size wide.
pub const FONT_FAMILY: &str = "'JetBrains Mono', ui-monospace, Menlo, 'DejaVu Sans Mono', monospace";

/// How to draw a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Of the line.
    pub color: Color,
    /// In the units of the scene.
    pub width: f32,
    /// Whether it has gaps.
    pub dashed: bool,
}

/// How to draw a text, which is always in [`FONT_FAMILY`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    /// Of the letters.
    pub color: Color,
    /// In the units of the scene.
    pub size: i32,
    /// Whether it is heavy.
    pub bold: bool,
}

/// A surface to draw on, in the coordinates of the scene.
pub trait Painter {
    /// A rectangle with rounded corners.
    fn rect(&mut self, rect: Rect, radius: i32, fill: Option<Color>, stroke: Option<Stroke>);
    /// Strokes the [`curves`](crate::layout::curves) of several paths as one shape, so that shared trunks do not darken.
    fn paths(&mut self, paths: &[&[Point]], stroke: Stroke);
    /// An arrowhead or a marker.
    fn triangle(&mut self, corners: [Point; 3], fill: Color);
    /// `at` is the left end of the baseline.
    fn text(&mut self, at: Point, text: &str, font: Font);
}
