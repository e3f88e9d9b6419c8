//! The painter that draws on a `<canvas>`.

use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::camera::Camera;
use crate::draw::{Color, FONT_FAMILY, Font, Painter, Stroke};
use crate::layout::{Point, Rect, curves};

pub(super) struct Canvas {
    context: CanvasRenderingContext2d,
    /// Taken off every coordinate, because a canvas computes in single precision.
    origin: Point,
    // What the context is set to. Setting it parses a string, so it is worth remembering.
    fill: Option<Color>,
    stroke: Option<Stroke>,
    font: Option<(i32, bool)>,
}

impl Canvas {
    /// Starts a frame: sizes the canvas to the camera and the screen's pixels, and clears it.
    pub fn begin(element: &HtmlCanvasElement, camera: &Camera, background: Color) -> Option<Self> {
        let density = gloo::utils::window().device_pixel_ratio();
        let width = (camera.width * density).round();
        let height = (camera.height * density).round();
        if (element.width(), element.height()) != (width as u32, height as u32) {
            element.set_width(width as u32);
            element.set_height(height as u32);
        }
        let context: CanvasRenderingContext2d = element.get_context("2d").ok()??.unchecked_into();
        let origin = Point::new(camera.x as i32, camera.y as i32);
        let mut canvas = Self { context, origin, fill: None, stroke: None, font: None };
        canvas.context.reset_transform().ok()?;
        canvas.set_fill(background);
        canvas.context.fill_rect(0.0, 0.0, width, height);
        // On whole device pixels; and on their middles where that makes a thin line sharp.
        let scale = camera.zoom * density;
        let shift = |origin: i32, at: f64| ((f64::from(origin) - at) * scale).round() + scale.round() % 2.0 / 2.0;
        canvas
            .context
            .set_transform(scale, 0.0, 0.0, scale, shift(origin.x, camera.x), shift(origin.y, camera.y))
            .ok()?;
        Some(canvas)
    }

    fn local(&self, point: Point) -> (f64, f64) {
        (f64::from(point.x - self.origin.x), f64::from(point.y - self.origin.y))
    }

    fn set_fill(&mut self, color: Color) {
        if self.fill.replace(color) != Some(color) {
            self.context.set_fill_style_str(&color.to_string());
        }
    }

    fn stroke(&mut self, stroke: Stroke) {
        let before = self.stroke.replace(stroke);
        if before != Some(stroke) {
            self.context.set_stroke_style_str(&stroke.color.to_string());
            self.context.set_line_width(stroke.width.into());
        }
        if before.map(|before| before.dashed) != Some(stroke.dashed) {
            let dashes = if stroke.dashed { js_sys::Array::of2(&4.into(), &3.into()) } else { js_sys::Array::new() };
            let _ = self.context.set_line_dash(&dashes);
        }
        self.context.stroke();
    }
}

impl Painter for Canvas {
    fn rect(&mut self, rect: Rect, radius: i32, fill: Option<Color>, stroke: Option<Stroke>) {
        let (x, y) = self.local(Point::new(rect.left, rect.top));
        let width = rect.width().into();
        let height = rect.height().into();
        if let (0, Some(fill), None) = (radius, fill, stroke) {
            self.set_fill(fill);
            return self.context.fill_rect(x, y, width, height);
        }
        self.context.begin_path();
        let _ = self.context.round_rect_with_f64(x, y, width, height, radius.into());
        if let Some(fill) = fill {
            self.set_fill(fill);
            self.context.fill();
        }
        if let Some(stroke) = stroke {
            self.stroke(stroke);
        }
    }

    fn paths(&mut self, paths: &[&[Point]], stroke: Stroke) {
        self.context.begin_path();
        for path in paths {
            let (x, y) = self.local(path[0]);
            self.context.move_to(x, y);
            for curve in curves(path) {
                match curve.map(|point| self.local(point)) {
                    [from, _, _, to] if from.0 == to.0 => self.context.line_to(to.0, to.1),
                    [_, a, b, to] => self.context.bezier_curve_to(a.0, a.1, b.0, b.1, to.0, to.1),
                }
            }
        }
        self.stroke(stroke);
    }

    fn triangle(&mut self, corners: [Point; 3], fill: Color) {
        self.context.begin_path();
        for (x, y) in corners.map(|corner| self.local(corner)) {
            self.context.line_to(x, y);
        }
        self.set_fill(fill);
        self.context.fill();
    }

    fn text(&mut self, at: Point, text: &str, Font { color, size, bold }: Font) {
        if text.is_empty() {
            return;
        }
        if self.font.replace((size, bold)) != Some((size, bold)) {
            self.context.set_font(&format!("{} {size}px {FONT_FAMILY}", if bold { 650 } else { 450 }));
        }
        self.set_fill(color);
        let (x, y) = self.local(at);
        let _ = self.context.fill_text(text, x, y);
    }
}
