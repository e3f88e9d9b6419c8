//! Which part of the scene is on the screen.

use std::cell::Cell;

use super::navigation::central_ops;
use crate::ir::OpId;
use crate::layout::{NONE, Node, Point, Rect, Scene, Target, Tone};
use crate::sort::Sort;
use crate::workspace::sharing::OpViewport;

const LEAST_ZOOM: f64 = 0.02;
const MOST_ZOOM: f64 = 4.0;
/// A first view shows the whole scene if it fits at this zoom.
const WHOLE_ZOOM: f64 = 0.7;
/// Otherwise it is no smaller than this, however large the scene.
const READABLE_ZOOM: f64 = 0.85;
const MARGIN: f64 = 28.0;
/// Below this zoom, types are not drawn.
const LEGIBLE_ZOOM: f64 = 0.55;
/// The width and height that the zoom buttons take of the bottom left corner, and the minimap of the bottom right.
const BUTTONS: CanvasPoint = (180.0, 52.0);
const MINIMAP: CanvasPoint = (130.0, 166.0);

/// A place on the canvas, in CSS pixels.
pub(super) type CanvasPoint = (f64, f64);

#[derive(Clone, Copy)]
pub(super) struct Camera {
    /// The place in the scene of the canvas's top left corner.
    pub x: f64,
    pub y: f64,
    pub zoom: f64,
    /// Of the canvas.
    pub width: f64,
    pub height: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { x: 0.0, y: 0.0, zoom: 1.0, width: 0.0, height: 0.0 }
    }
}

/// How the page learns where the graph is looking, and tells it where to look.
#[derive(Default)]
pub(super) struct CameraHandle {
    pub current: Cell<Camera>,
    pub wanted: Cell<Option<OpViewport>>,
}

/// The point that a [`OpViewport`] is measured from.
fn landmark(scene: &Scene, op: Option<OpId>) -> Option<Point> {
    op.map_or(Some(Point::default()), |op| Some(scene.node_for(Target::Op(op))?.head().center()))
}

impl CameraHandle {
    /// `None` if the graph has never been in sight.
    pub fn viewport(&self, scene: &Scene) -> Option<OpViewport> {
        let camera = Some(self.current.get()).filter(|camera| camera.width > 0.0)?;
        let from = central_ops(scene, camera.area()).first().and_then(|node| node.op.op());
        let middle = camera.point(camera.middle());
        let origin = landmark(scene, from)?;
        Some(OpViewport { from, x: middle.x - origin.x, y: middle.y - origin.y, zoom: camera.zoom as f32 })
    }
}

impl Camera {
    pub fn set_viewport(&mut self, scene: &Scene, OpViewport { from, x, y, zoom }: OpViewport) {
        if let Some(origin) = landmark(scene, from).filter(|_| zoom.is_finite()) {
            self.zoom = f64::from(zoom).clamp(LEAST_ZOOM, MOST_ZOOM);
            self.center_on(Point::new(origin.x.saturating_add(x), origin.y.saturating_add(y)));
        }
    }

    pub fn point(&self, (x, y): CanvasPoint) -> Point {
        Point::new((self.x + x / self.zoom).round() as i32, (self.y + y / self.zoom).round() as i32)
    }

    pub fn middle(&self) -> CanvasPoint {
        (self.width / 2.0, self.height / 2.0)
    }

    pub fn area(&self) -> Rect {
        let corner = self.point((0.0, 0.0));
        let far = self.point((self.width, self.height));
        Rect { left: corner.x, top: corner.y, right: far.x, bottom: far.y }
    }

    /// Drags the scene by so many CSS pixels.
    pub fn drag(&mut self, (dx, dy): CanvasPoint) {
        self.x -= dx / self.zoom;
        self.y -= dy / self.zoom;
    }

    /// Zooms by `factor`, keeping what is at `spot` there.
    pub fn zoom_at(&mut self, spot: CanvasPoint, factor: f64) {
        self.drag((-spot.0, -spot.1));
        self.zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.drag(spot);
    }

    /// Zooms about the middle. On the way out, the scene fills the room that opens, so that none stays empty beside it.
    pub fn zoom_by(&mut self, factor: f64, bounds: Rect) {
        self.zoom_at(self.middle(), factor);
        let fill = |at: f64, size: f64, low: i32, high: i32| {
            let first = f64::from(low) - MARGIN / self.zoom;
            let last = f64::from(high) + (MARGIN - size) / self.zoom;
            if first < last { at.clamp(first, last) } else { (first + last) / 2.0 }
        };
        if factor < 1.0 {
            self.x = fill(self.x, self.width, bounds.left, bounds.right);
            self.y = fill(self.y, self.height, bounds.top, bounds.bottom);
        }
    }

    pub fn center_on(&mut self, point: Point) {
        self.x = point.x.into();
        self.y = point.y.into();
        self.drag(self.middle());
    }

    /// Centres `rect`, unless it is well in sight. Of a wide one, shows the left end.
    pub fn reveal(&mut self, rect: Rect) {
        let area = self.area().grown(-(MARGIN / self.zoom) as i32);
        let rect = Rect { right: rect.right.min(rect.left + area.width() * 3 / 4), ..rect };
        if !area.contains(rect) || self.is_covered(rect) {
            self.center_on(rect.center());
        }
    }

    /// The same, from near enough to read it.
    pub fn reveal_legibly(&mut self, rect: Rect) {
        if self.zoom < LEGIBLE_ZOOM {
            self.zoom = READABLE_ZOOM;
            self.center_on(rect.center());
        }
        self.reveal(rect);
    }

    /// Whether the controls that float over the canvas hide some of `rect`.
    fn is_covered(&self, rect: Rect) -> bool {
        let buttons = self.point((BUTTONS.0, self.height - BUTTONS.1));
        let minimap = self.point((self.width - MINIMAP.0, self.height - MINIMAP.1));
        (rect.right > minimap.x && rect.bottom > minimap.y) || (rect.left < buttons.x && rect.bottom > buttons.y)
    }

    /// Moves no further than it takes to have `rect` well in sight.
    pub fn nudge(&mut self, rect: Rect) {
        let area = self.area().grown(-(MARGIN / self.zoom) as i32);
        self.x += f64::from((rect.right - area.right).max(0) + (rect.left - area.left).min(0));
        self.y += f64::from((rect.bottom - area.bottom).max(0) + (rect.top - area.top).min(0));
        if self.is_covered(rect) {
            self.center_on(rect.center());
        }
    }

    fn zoom_to_fit(&self, width: i32, height: i32) -> f64 {
        let fits = |room: f64, size: i32| (room - 2.0 * MARGIN) / f64::from(size.max(1));
        fits(self.width, width).min(fits(self.height, height))
    }

    pub fn fit(&mut self, bounds: Rect) {
        let place = self.point(self.middle());
        self.zoom = self.zoom_to_fit(bounds.width(), bounds.height()).clamp(LEAST_ZOOM, 1.25);
        let too_tall = f64::from(bounds.height()) * self.zoom > self.height;
        self.center_on(Point::new(bounds.center().x, if too_tall { place.y } else { bounds.center().y }));
    }

    /// The first view: all of a small scene, and otherwise the top of its first large frame, at a readable zoom.
    pub fn start(&mut self, scene: &Scene) {
        let bounds = scene.bounds();
        if self.zoom_to_fit(bounds.width(), bounds.height()) >= WHOLE_ZOOM {
            return self.fit(bounds);
        }
        let outermost = || scene.nodes.iter().filter(|node| node.parent == NONE);
        let tallest = outermost().map(|node| node.rect.height()).max().unwrap_or(0);
        let is_large = |node: &&Node| node.kind.is_frame() && node.rect.height() > tallest / 3;
        let first = outermost().find(is_large).map_or(bounds, |node| node.rect);
        // Ops outside any frame may well come before it.
        let first =
            if outermost().all(|node| node.kind.is_frame() || node.tone == Tone::Symbol) { first } else { bounds };
        let fitting = |rect: Rect| Some(rect).filter(|rect| self.zoom_to_fit(rect.width(), 1) >= READABLE_ZOOM);
        let shown = fitting(bounds).or(fitting(first));
        self.zoom = shown.map_or(READABLE_ZOOM, |rect| self.zoom_to_fit(rect.width(), 1).min(1.0));

        let top = Rect { bottom: first.top + (self.height / self.zoom) as i32, ..first };
        let ops = scene.nodes_in(top).map(|node| &scene.nodes[node]).filter(|node| node.kind.is_leaf_op());
        let mut ops: Vec<Rect> = ops.map(|node| node.rect).collect();
        ops.order_by_key(|rect| rect.left);
        // The window that has the most ops whole.
        let width = ((self.width - MARGIN) / self.zoom) as i32;
        let window = |from: usize| {
            let near = ops[from..].iter().take_while(|rect| rect.left < ops[from].left + width);
            let whole = near.filter(|rect| rect.right <= ops[from].left + width);
            whole.fold((0, ops[from]), |(count, all), &rect| (count + 1, all.union(rect)))
        };
        let busiest = (0..ops.len()).rev().map(window).max_by_key(|&(count, _)| count).map_or(first, |(_, all)| all);
        self.center_on(shown.unwrap_or(busiest).center());
        self.y = f64::from(first.top) - MARGIN / self.zoom;
    }

    /// Keeps some of the scene in sight.
    pub fn confine(&mut self, bounds: Rect) {
        let keep = |at: f64, size: f64, low: i32, high: i32| {
            let least = size.min(160.0) / 2.0 / self.zoom;
            let size = size / self.zoom;
            at.min(f64::from(high) - least).max(f64::from(low) + least - size)
        };
        self.x = keep(self.x, self.width, bounds.left, bounds.right);
        self.y = keep(self.y, self.height, bounds.top, bounds.bottom);
    }
}
