//! From far out no name fits its box. As on a map, a few are written beside their places, at a size that can be read.

use rustc_hash::FxHashSet;

use super::{Font, Painter, Picture};
use crate::layout::metrics::{PADDING, columns, split_name, text_width};
use crate::layout::{Node, NodeKind, Point, Rect, Tone};

/// On the screen: the size of the type, and about how large a patch of the picture has one name.
const FONT: f64 = 10.0;
const PATCH: (f64, f64) = (260.0, 44.0);

/// Where there is writing already.
#[derive(Default)]
struct Written(Vec<Rect>);

impl Written {
    /// Takes `rect`, if it is free.
    fn claim(&mut self, rect: Rect) -> bool {
        let is_free = self.0.iter().all(|other| !other.overlaps(rect));
        self.0.extend(is_free.then_some(rect));
        is_free
    }
}

impl Picture<'_> {
    /// Names `frames` from the outside in, then some of `leaves`, first those that do real work.
    pub(super) fn landmarks(&self, painter: &mut impl Painter, frames: &[usize], leaves: &[usize]) {
        let mut written = Written::default();
        frames.iter().for_each(|&frame| self.distant_title(painter, &self.scene.nodes[frame], &mut written));

        // The patches are fixed in the scene, so the same ops stay named while it is panned.
        let side = |pixels: f64| ((pixels / self.zoom) as u32).next_power_of_two() as i32;
        let patch = Point::new(side(PATCH.0), side(PATCH.1));
        let size = (FONT / self.zoom) as i32;
        let mut named = FxHashSet::default();
        let is_named = |node: &&Node| matches!(node.kind, NodeKind::Op | NodeKind::Folded) && node.tone != Tone::Quiet;
        let rank = |tone: Tone| u8::from(tone != Tone::Heavy) + u8::from(tone == Tone::Elementwise);
        let ops = |wanted: u8| {
            let ops = leaves.iter().map(|&leaf| &self.scene.nodes[leaf]).filter(is_named);
            ops.filter(move |node| rank(node.tone) == wanted)
        };
        for node in (0..3).flat_map(ops) {
            let middle = node.rect.center();
            let text = self.short_title(node);
            let width = text_width(text, size) + size / 2;
            let height = size * 4 / 3;
            let rect = Rect::new(node.rect.right, middle.y - height / 2, width, height);
            if named.insert((middle.x.div_euclid(patch.x), middle.y.div_euclid(patch.y)))
                && written.claim(rect.grown(size / 4))
            {
                let color = self.theme.tone(node.tone);
                painter.rect(rect, size / 4, Some(self.theme.card().mix(color, 12)), None);
                let font = Font { color: color.mix(self.theme.ink(), 50), size, bold: false };
                painter.text(Point::new(rect.left + size / 4, middle.y + size / 3), text, font);
            }
        }
    }

    /// The symbol, or else the name without its dialect.
    pub(super) fn short_title(&self, node: &Node) -> &str {
        let detail = self.scene.text(node.detail);
        if detail.starts_with('@') && node.copies == 0 {
            detail.lines().next().unwrap_or(detail)
        } else {
            split_name(self.scene.text(node.title)).1
        }
    }

    /// A frame's title keeps its size on the screen as long as it fits the frame, and stays in sight along it.
    fn distant_title(&self, painter: &mut impl Painter, node: &Node, written: &mut Written) {
        let text = self.short_title(node);
        let Rect { left, top, right, .. } = node.rect;
        let size = ((11.0 / self.zoom) as i32).min((right - left - 2 * PADDING) * 5 / 3 / columns(text).max(1));
        let width = text_width(text, size);
        let at =
            Point::new((self.area.left + size).min(right - PADDING - width).max(left + PADDING), top + size.min(22));
        let is_legible = node.kind != NodeKind::Region && f64::from(size) * self.zoom >= 6.0;
        if is_legible && written.claim(Rect::new(at.x, at.y - size * 3 / 4, width, size)) {
            painter.text(at, text, Font { color: self.theme.ink(), size, bold: true });
        }
    }
}
