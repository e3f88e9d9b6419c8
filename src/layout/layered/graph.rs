//! What is to be arranged, and the result.

use super::lists::Lists;
use crate::layout::geometry::Point;

/// The room that something needs around its origin.
#[derive(Clone, Copy, Default)]
pub(in crate::layout) struct Extent {
    pub left: i32,
    pub right: i32,
    pub above: i32,
    pub below: i32,
}

/// A box to place.
#[derive(Clone, Copy, Default)]
pub(in crate::layout) struct Item {
    pub rank: u32,
    pub extent: Extent,
    /// How far from the origin incoming wires may slide, keeping their order, to arrive straight. Zero fixes them.
    pub slide: i32,
    /// Such items stand from left to right in the order of their numbers.
    pub in_order: bool,
    /// The chain with the most of these is the one that is kept straight.
    pub is_heavy: bool,
}

/// An edge to route. Each x is relative to its item's origin. Wires that leave the same place share a trunk.
#[derive(Clone, Copy)]
pub(in crate::layout) struct Wire {
    pub from: usize,
    pub from_x: i32,
    pub to: usize,
    pub to_x: i32,
}

/// Where everything went, in a rectangle whose top left corner is (0, 0).
pub(in crate::layout) struct Arrangement {
    pub origins: Vec<Point>,
    /// For each wire, its way from the foot of its source's rank to the head of its target's.
    pub routes: Lists<Point>,
    pub size: Point,
}

/// The least distance between two wires that enter one item.
pub(in crate::layout) const PORT_GAP: i32 = 18;
