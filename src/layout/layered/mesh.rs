//! The graph with every wire cut into segments that join neighbouring rows.

use rustc_hash::FxHashMap;

use super::graph::{Extent, Item, Wire};
use super::lists::Lists;
use crate::sort::Sort;

/// More than the side chain that prepares the parameters of a layer.
const HEAVY_LENGTH: u32 = 16;

/// An item, or a waypoint that keeps a lane free for a wire. The items come first, under their own numbers.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// The rank plus one: wires that run backward turn in the rows above the first rank and below the last.
    pub row: usize,
    pub extent: Extent,
    pub slides: bool,
    pub in_order: bool,
    /// What it adds to the length of a chain.
    pub length: u32,
}

/// A segment, as one of its ends sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub other: u32,
    /// Where it meets this vertex and the other, relative to their origins.
    pub x: i32,
    pub other_x: i32,
    /// How many wires share it.
    pub weight: u32,
}

pub(super) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub items: usize,
    pub rows: usize,
    /// The segments to the row above and to the row below, from left to right along the vertex.
    pub up: Lists<Link>,
    pub down: Lists<Link>,
    /// The waypoints of each wire, from its source to its target.
    pub waypoints: Lists<u32>,
}

/// A vertex, and a place along it.
type End = (u32, i32);

struct Builder {
    vertices: Vec<Vertex>,
    segments: Vec<(End, End)>,
}

impl Builder {
    fn waypoint(&mut self, row: usize) -> End {
        self.vertices.push(Vertex { row, extent: Extent::default(), slides: false, in_order: false, length: 0 });
        (self.vertices.len() as u32 - 1, 0)
    }

    /// Adds a waypoint in the row below `upper`, joined to it.
    fn extend(&mut self, upper: End) -> End {
        let lower = self.waypoint(self.vertices[upper.0 as usize].row + 1);
        self.segments.push((upper, lower));
        lower
    }

    /// Adds a lane beside the rows from `to` down to `from`. A waypoint at each turn ties the lane to the wire's
    /// ends, so that ordering keeps them close.
    fn lane_back(&mut self, from: End, to: End) -> Vec<u32> {
        let top = self.vertices[to.0 as usize].row;
        let bottom = self.vertices[from.0 as usize].row;
        let mut last = self.waypoint(top - 1);
        self.segments.push((last, to));
        let mut lane = Vec::new();
        for _ in top..=bottom {
            last = self.extend(last);
            lane.push(last.0);
        }
        let turn = self.extend(last);
        self.segments.push((from, turn));
        lane.reverse();
        lane
    }
}

impl Mesh {
    pub fn new(items: &[Item], wires: &[Wire]) -> Self {
        let vertex = |item: &Item| Vertex {
            row: item.rank as usize + 1,
            extent: item.extent,
            slides: item.slide > 0,
            in_order: item.in_order,
            length: if item.is_heavy { HEAVY_LENGTH } else { 1 },
        };
        let mut builder = Builder { vertices: items.iter().map(vertex).collect(), segments: Vec::new() };
        let mut trunks: FxHashMap<End, Vec<u32>> = FxHashMap::default();
        let mut waypoints = Lists::new();
        for wire in wires {
            let from = (wire.from as u32, wire.from_x);
            let to = (wire.to as u32, wire.to_x);
            match items[wire.to].rank.checked_sub(items[wire.from].rank + 1) {
                None => waypoints.push(builder.lane_back(from, to)),
                Some(0) => {
                    builder.segments.push((from, to));
                    waypoints.push([]);
                }
                Some(between) => {
                    let trunk = trunks.entry(from).or_default();
                    while trunk.len() < between as usize {
                        trunk.push(builder.extend(trunk.last().map_or(from, |&last| (last, 0))).0);
                    }
                    builder.segments.push(((trunk[between as usize - 1], 0), to));
                    waypoints.push(trunk[..between as usize].iter().copied());
                }
            }
        }
        let Builder { vertices, segments } = builder;
        let mut passing = vec![0; vertices.len()];
        (0..wires.len()).flat_map(|wire| &waypoints[wire]).for_each(|&vertex| passing[vertex as usize] += 1);
        let weight = |a: End, b: End| {
            let lower = if vertices[a.0 as usize].row > vertices[b.0 as usize].row { a } else { b };
            passing[lower.0 as usize].max(1)
        };
        let seen_from = |near: End, far: End| {
            (near.0 as usize, Link { other: far.0, x: near.1, other_x: far.1, weight: weight(near, far) })
        };
        let mut up = Lists::grouped(vertices.len(), segments.iter().map(|&(upper, lower)| seen_from(lower, upper)));
        let mut down = Lists::grouped(vertices.len(), segments.iter().map(|&(upper, lower)| seen_from(upper, lower)));
        for item in 0..items.len() {
            up.get_mut(item).order_by_key(|link| link.x);
            down.get_mut(item).order_by_key(|link| link.x);
        }
        let rows = vertices.iter().map(|vertex| vertex.row + 1).max().unwrap_or(0);
        Self { vertices, items: items.len(), rows, up, down, waypoints }
    }

    pub fn is_waypoint(&self, vertex: u32) -> bool {
        vertex as usize >= self.items
    }
}
