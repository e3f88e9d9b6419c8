//! The outline of one node: its body, the slots and tags of its inputs above, and its ports and labels below.
//!
//! Coordinates are relative to the middle of the body's top side.

use super::geometry::{Point, Rect};
use super::layered::{Extent, PORT_GAP};
use super::metrics::{LABEL_HEIGHT, LABEL_INSET, PADDING, TAG_HEIGHT};
use super::plan::WIDE;

/// From the foot of a tag to the body.
const LEG: i32 = 12;
const TAG_GAP: i32 = 6;
const MOST_OFF_CENTER: i32 = 120;
const GRID_COLUMNS: usize = 8;

/// What an output needs.
#[derive(Clone, Copy)]
pub(super) struct Output {
    pub label_width: i32,
    pub used: bool,
}

#[derive(Default)]
pub(super) struct Shape {
    pub body: Rect,
    /// For each input, its tag; or, for a wire, a rectangle of no width where the wire comes down.
    pub slots: Vec<Rect>,
    pub ports: Vec<Point>,
    pub extent: Extent,
    pub slide: i32,
}

/// Slots side by side for inputs whose tags have these widths, `None` being a wire. The wires are centred if there
/// are any, so that the flow of data stays in line.
pub(super) fn slots(tags: &[Option<i32>]) -> Vec<Rect> {
    if tags.len() > WIDE {
        let cell = tags.iter().flatten().max().unwrap_or(&0) + TAG_GAP;
        let rows = tags.len().div_ceil(GRID_COLUMNS) as i32;
        let place = |index: usize| {
            let column = (index % GRID_COLUMNS) as i32;
            let row = (index / GRID_COLUMNS) as i32;
            let left = column * cell - (GRID_COLUMNS as i32 * cell - TAG_GAP) / 2;
            Rect::new(left, (row - rows) * (TAG_HEIGHT + 4), cell - TAG_GAP, TAG_HEIGHT)
        };
        return (0..tags.len()).map(place).collect();
    }
    let mut slots: Vec<Rect> = Vec::with_capacity(tags.len());
    for tag in tags {
        let gap = |before: &Rect| match (before.width(), tag) {
            (0, None) => PORT_GAP,
            (0, _) | (_, None) => 10,
            _ => TAG_GAP,
        };
        let left = slots.last().map_or(0, |before| before.right + gap(before));
        slots.push(Rect::new(left, -LEG - TAG_HEIGHT, tag.unwrap_or(0), TAG_HEIGHT));
    }
    let middle = middle(slots.iter().map(|slot| (slot.center().x, slot.width() == 0)));
    // A body is as wide on one side as on the other, so a long row of tags on one side must not count double.
    let half = slots.last().map_or(0, |last| last.right / 2);
    let middle = middle.clamp(half - MOST_OFF_CENTER, half + MOST_OFF_CENTER);
    slots.iter().map(|slot| slot.moved(Point::new(-middle, 0))).collect()
}

/// Midway between the first and last of the places that matter, or of all if none does.
fn middle(places: impl DoubleEndedIterator<Item = (i32, bool)> + Clone) -> i32 {
    let any = places.clone().any(|(_, matters)| matters);
    let mut places = places.filter(|&(_, matters)| matters || !any).map(|(x, _)| x);
    places.next().map_or(0, |first| (first + places.next_back().unwrap_or(first)) / 2)
}

/// Ports along y = 0, each far enough from the last to clear its label.
fn ports(outputs: &[Output]) -> Vec<Point> {
    if outputs.len() > WIDE {
        let cell = outputs.iter().map(|output| output.label_width).max().unwrap_or(0) + 3 * LABEL_INSET;
        let left = -(GRID_COLUMNS as i32 - 1) * cell / 2;
        let place = |at: usize| Point::new(left + (at % GRID_COLUMNS) as i32 * cell, (at / GRID_COLUMNS) as i32 * 26);
        return (0..outputs.len()).map(place).collect();
    }
    let mut xs = Vec::<i32>::new();
    let mut clear = 0;
    for output in outputs {
        // A bare port stays on the border, above any label.
        let is_bare = output.label_width == 0 && !output.used;
        let x = xs.last().map_or(0, |last| (last + PORT_GAP).max(if is_bare { 0 } else { clear }));
        clear = clear.max(x + output.label_width + 3 * LABEL_INSET);
        xs.push(x);
    }
    let middle = middle(xs.iter().zip(outputs).map(|(&x, output)| (x, output.used)));
    xs.into_iter().map(|x| Point::new(x - middle, 0)).collect()
}

impl Shape {
    /// A body of at least `size`, widened to take every slot and port.
    pub fn new(size: Point, slots: Vec<Rect>, outputs: &[Output]) -> Self {
        let ports: Vec<Point> = ports(outputs).into_iter().map(|port| port + Point::new(0, size.y)).collect();
        let is_grid = slots.len() > WIDE;
        // A tag may overhang the body, as long as its leg lands on it.
        let reach = |slot: &Rect| if is_grid { slot.right.max(-slot.left) } else { leg_x(*slot, 0).abs() + PADDING };
        let reaches = slots.iter().map(reach).chain(ports.iter().map(|port| port.x.abs() + PADDING));
        // Leave room for either of two wires to arrive in the middle.
        let least = if slots.len() > 1 { PORT_GAP + PADDING } else { 0 };
        let half = reaches.fold(least.max((size.x + 1) / 2), i32::max);
        let body = Rect::new(-half, 0, 2 * half, size.y);

        let labels = ports
            .iter()
            .zip(outputs)
            .map(|(port, output)| Rect::new(port.x, port.y, LABEL_INSET + output.label_width, LABEL_HEIGHT));
        let tags = slots.iter().copied().filter(|slot| slot.width() > 0);
        let all = labels.chain(tags).fold(body, Rect::union);
        // Wires come straight down for the length of an arrowhead.
        let above = (-all.top).max(if slots.is_empty() { 0 } else { 6 });
        let extent = Extent { left: -all.left, right: all.right, above, below: all.bottom };
        let slide = if slots.iter().all(|slot| slot.width() == 0) { half - PADDING } else { 0 };
        Self { body, slots, ports, extent, slide }
    }

    /// Whether the ports are on the body's border, where an edge can leave them, and not in a grid.
    pub fn has_row_of_ports(&self) -> bool {
        self.ports.len() <= WIDE
    }

    /// The path from a tag to the body. A tag in a grid has none.
    pub fn leg(&self, slot: Rect) -> Option<[Point; 2]> {
        let x = leg_x(slot, self.body.right - PADDING);
        (self.slots.len() <= WIDE).then(|| [Point::new(x, slot.bottom), Point::new(x, 0)])
    }
}

/// Under the middle of a tag if that is within `half` of the body's middle, and otherwise as near to it as can be.
fn leg_x(slot: Rect, half: i32) -> i32 {
    let inset = (slot.width() / 2).min(PADDING);
    slot.center().x.clamp(-half, half).clamp(slot.left + inset, slot.right - inset)
}
