//! The graph on its way from one step to the next.

use js_sys::Date;

use super::camera::{Camera, CanvasPoint};
use crate::draw::{Emphasis, Removal};
use crate::ir::OpId;
use crate::layout::{Point, Rect, Scene, Target, Tween};

/// In milliseconds.
const DURATION: f64 = 420.0;

pub(in crate::web) fn prefers_reduced_motion() -> bool {
    let query = gloo::utils::window().match_media("(prefers-reduced-motion: reduce)");
    query.ok().flatten().is_some_and(|query| query.matches())
}

/// Only the picture lags. The camera and the scene that answer the pointer are at their ends from the start.
#[derive(Default)]
pub(super) struct Motion {
    /// Set by the first frame.
    began: Option<f64>,
    tween: Option<Tween>,
    /// Where the removed ops were.
    ghosts: Vec<(OpId, Rect)>,
    /// How far the view has yet to pan.
    pan: CanvasPoint,
}

impl Motion {
    /// `shift` is how far the camera has moved to hold the place of the change still.
    pub fn morph(old: &Scene, new: &Scene, removal: Option<&Removal>, shift: Point, area: Rect) -> Self {
        let removed = removal.into_iter().flat_map(|removal| removal.ops.iter().take(Removal::SHOWN));
        let ghosts = removed.filter_map(|&(op, _)| Some((op, old.node_for(Target::Op(op))?.head().moved(shift))));
        Motion {
            tween: Some(Tween::new(old, new, shift, area.grown(200))),
            ghosts: ghosts.collect(),
            ..Motion::default()
        }
    }

    /// Shows a move of the camera as a pan, unless it is so far that the way would be a blur.
    pub fn pan(motion: &mut Option<Motion>, from: &Camera, to: &Camera) {
        let pan = (from.x - to.x, from.y - to.y);
        let distance = pan.0.hypot(pan.1) * to.zoom;
        if distance > 0.0 && distance < 3.0 * to.height && !prefers_reduced_motion() {
            motion.get_or_insert_default().pan = pan;
        }
    }

    /// What to paint now, or `None` once it is over.
    pub fn frame<'a>(
        &'a mut self,
        scene: &'a Scene,
        camera: &Camera,
        emphasis: &Emphasis,
    ) -> Option<(&'a Scene, Camera, Emphasis)> {
        let elapsed = (Date::now() - *self.began.get_or_insert_with(Date::now)) / DURATION;
        let progress = (0.0..1.0).contains(&elapsed).then_some(elapsed * elapsed * (3.0 - 2.0 * elapsed))?;
        let x = camera.x + self.pan.0 * (1.0 - progress);
        let y = camera.y + self.pan.1 * (1.0 - progress);
        let scene = self.tween.as_mut().map_or(scene, |tween| tween.at(progress));
        Some((scene, Camera { x, y, ..*camera }, emphasis.leaving(&self.ghosts, progress)))
    }
}
