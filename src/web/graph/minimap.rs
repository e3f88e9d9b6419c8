//! The whole scene in a corner of the graph.

use web_sys::HtmlCanvasElement;

use super::camera::{Camera, CanvasPoint};
use super::canvas::Canvas;
use crate::draw::{Painter, Theme, overview};
use crate::layout::{Point, Rect, Scene};

/// Its size in CSS pixels. www/style/graph.css agrees.
const SIZE: CanvasPoint = (110.0, 146.0);
const INSET: f64 = 6.0;

/// Maps between a scene and its minimap.
pub(super) struct Minimap {
    middle: Point,
    scale: (f64, f64),
}

impl Minimap {
    pub fn new(bounds: Rect) -> Self {
        let fits = |room: f64, size: i32| (room - 2.0 * INSET) / f64::from(size.max(1));
        let x = fits(SIZE.0, bounds.width());
        let y = fits(SIZE.1, bounds.height());
        // In proportion if the scene is roughly square. A very long one would be a hair, so it is stretched.
        Self { middle: bounds.center(), scale: (x.min(y.max(x * 0.6)), y.min(x.max(y * 0.4))) }
    }

    pub fn point(&self, (x, y): CanvasPoint) -> Point {
        self.middle + Point::new(((x - SIZE.0 / 2.0) / self.scale.0) as i32, ((y - SIZE.1 / 2.0) / self.scale.1) as i32)
    }

    /// A rectangle of the scene on the minimap, in units of which a CSS pixel has `units`; at least one unit large.
    fn rect(&self, rect: Rect, units: f64) -> Rect {
        let place = |at: i32, middle: i32, scale: f64, size: f64| {
            ((f64::from(at - middle) * scale + size / 2.0).clamp(0.0, size) * units) as i32
        };
        let x = |at| place(at, self.middle.x, self.scale.0, SIZE.0);
        let y = |at| place(at, self.middle.y, self.scale.1, SIZE.1);
        let left = x(rect.left);
        let top = y(rect.top);
        Rect { left, top, right: x(rect.right).max(left + 1), bottom: y(rect.bottom).max(top + 1) }
    }

    pub fn paint(&self, element: &HtmlCanvasElement, scene: &Scene, theme: Theme) {
        let camera = Camera { zoom: 0.5, width: SIZE.0, height: SIZE.1, ..Camera::default() };
        if let Some(mut canvas) = Canvas::begin(element, &camera, theme.background()) {
            for (rect, color) in overview(scene, theme) {
                canvas.rect(self.rect(rect, 2.0), 0, Some(color), None);
            }
        }
    }

    /// The CSS that puts a box over what the camera sees.
    pub fn viewport_style(&self, camera: &Camera) -> String {
        let rect = self.rect(camera.area(), 1.0);
        format!(
            "left:{}px;top:{}px;width:{}px;height:{}px",
            rect.left,
            rect.top,
            rect.width().max(4),
            rect.height().max(4)
        )
    }
}
