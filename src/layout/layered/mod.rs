//! Layered layout of one flat graph. It knows nothing of IR: ops in a block and blocks in a region both come here.
//!
//! The caller first asks for [`ranks`], and from them decides which edges are short enough to be wired. [`arrange`]
//! then threads the wires through the ranks (`mesh`), orders each rank (`order`, `thread`), picks x (`place`), and picks y and
//! traces the wires (`route`). Each stage is near-linear and breaks ties by the order of the items.

mod lists;
mod mesh;
mod order;
mod place;
mod rank;
mod route;
mod thread;

pub(super) use rank::{Dependency, ranks};

use super::geometry::Point;
use lists::Lists;
use mesh::Mesh;

/// The room that something needs around its origin.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub left: i32,
    pub right: i32,
    pub above: i32,
    pub below: i32,
}

/// A box to place.
#[derive(Clone, Copy, Default)]
pub(super) struct Item {
    pub rank: u32,
    pub extent: Extent,
    /// How far from the origin incoming wires may slide, keeping their order, to arrive straight. Zero fixes them.
    pub slide: i32,
    /// Such items stand from left to right in the order of their numbers.
    pub in_order: bool,
}

/// An edge to route. Each x is relative to its item's origin. Wires that leave the same place share a trunk.
#[derive(Clone, Copy)]
pub(super) struct Wire {
    pub from: usize,
    pub from_x: i32,
    pub to: usize,
    pub to_x: i32,
}

/// Where everything went, in a rectangle whose top left corner is (0, 0).
pub(super) struct Arrangement {
    pub origins: Vec<Point>,
    /// For each wire, its way from the foot of its source's rank to the head of its target's.
    pub routes: Lists<Point>,
    pub size: Point,
}

/// The least distance between two wires that enter one item.
pub(super) const PORT_GAP: i32 = 18;

pub(super) fn arrange(items: &[Item], wires: &[Wire]) -> Arrangement {
    let mesh = Mesh::new(items, wires);
    let rows = order::order(&mesh);
    let x = place::place(&mesh, &rows);
    route::route(&mesh, &x, items, wires)
}

/// One item below the other, flush left.
pub(super) fn stack(items: &[Item]) -> Arrangement {
    let mut origins = Vec::new();
    let mut size = Point::default();
    for Item { extent, .. } in items {
        origins.push(Point::new(extent.left, size.y + extent.above));
        size = Point::new(size.x.max(extent.left + extent.right), size.y + extent.above + extent.below);
    }
    Arrangement { origins, routes: Lists::new(), size }
}
