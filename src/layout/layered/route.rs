//! Gives each row its y, and traces the wires.
//!
//! A wire runs straight down through a row, in a lane of its own, and bends only in the gap between two rows. So it
//! never crosses an item.

use super::graph::{Arrangement, Item, PORT_GAP, Wire};
use super::lists::Lists;
use super::mesh::Mesh;
use crate::layout::geometry::{Point, TURN};
use crate::sort::Sort;

const LEAST_GAP: i32 = 16;
const MOST_GAP: i32 = 72;

#[derive(Clone, Copy, Default)]
struct Row {
    above: i32,
    below: i32,
    /// The gap to the next row, which grows with the widest bend in it.
    gap: i32,
    y: i32,
}

pub(super) fn route(mesh: &Mesh, x: &[i32], items: &[Item], wires: &[Wire]) -> Arrangement {
    let left = mesh.vertices.iter().zip(x).map(|(vertex, x)| x - vertex.extent.left).min().unwrap_or(0);
    let x: Vec<i32> = x.iter().map(|x| x - left).collect();
    let width = mesh.vertices.iter().zip(&x).map(|(vertex, x)| x + vertex.extent.right).max().unwrap_or(0);
    let arrivals = arrivals(mesh, &x, items, wires);

    // Each wire as the vertices that it passes, with its x at each.
    let stops = |index: usize| {
        let wire = wires[index];
        let between = mesh.waypoints[index].iter().map(|&vertex| (vertex as usize, x[vertex as usize]));
        let stops = [(wire.from, x[wire.from] + wire.from_x)].into_iter().chain(between);
        stops.chain([(wire.to, arrivals[index])]).map(|(vertex, x)| (mesh.vertices[vertex].row, x))
    };
    let backward = |wire: &Wire| items[wire.to].rank <= items[wire.from].rank;

    let mut rows = vec![Row::default(); mesh.rows];
    let last_rank = items.iter().map(|item| item.rank as usize + 1).max().unwrap_or(0);
    for vertex in &mesh.vertices[..mesh.items] {
        let row = &mut rows[vertex.row];
        row.above = row.above.max(vertex.extent.above);
        row.below = row.below.max(vertex.extent.below);
        row.gap = if vertex.row < last_rank { LEAST_GAP } else { 0 };
    }
    for (index, wire) in wires.iter().enumerate() {
        for ((a, a_x), (b, b_x)) in stops(index).zip(stops(index).skip(1)).filter(|((a, _), (b, _))| a != b) {
            let bend = (a_x - b_x).abs();
            let gap = &mut rows[a.min(b)].gap;
            *gap = (*gap).max((LEAST_GAP + bend.min(12) + bend / 12).min(MOST_GAP));
        }
        if backward(wire) {
            for row in [mesh.vertices[wire.to].row - 1, mesh.vertices[wire.from].row] {
                rows[row].gap = rows[row].gap.max(TURN + 8);
            }
        }
    }
    let mut height = 0;
    for row in &mut rows {
        row.y = height + row.above;
        height = row.y + row.below + row.gap;
    }

    let mut routes = Lists::new();
    let mut points = Vec::new();
    for (index, wire) in wires.iter().enumerate() {
        for (row, x) in stops(index) {
            let head = rows[row].y - rows[row].above;
            let foot = rows[row].y + rows[row].below;
            let is_lane = (1..=mesh.waypoints[index].len()).contains(&(points.len() / 2));
            points
                .extend(if is_lane && backward(wire) { [foot, head] } else { [head, foot] }.map(|y| Point::new(x, y)));
        }
        routes.push(points[1..points.len() - 1].iter().copied());
        points.clear();
    }
    let origin = |(index, item): (usize, &Item)| {
        let row = rows[mesh.vertices[index].row];
        // Beside a tall frame, a source stands at the foot of the row, near its user.
        let is_source = mesh.up[index].is_empty() && !mesh.down[index].is_empty() && item.extent.below > 0;
        let spare = row.below - item.extent.below;
        Point::new(x[index], row.y + if is_source && spare > MOST_GAP { spare } else { 0 })
    };
    let origins = items.iter().enumerate().map(origin).collect();
    Arrangement { origins, routes, size: Point::new(width, height) }
}

/// The x at which each wire meets its target.
fn arrivals(mesh: &Mesh, x: &[i32], items: &[Item], wires: &[Wire]) -> Vec<i32> {
    let mut arrivals: Vec<i32> = wires.iter().map(|wire| x[wire.to] + wire.to_x).collect();
    let mut entering = Lists::grouped(items.len(), wires.iter().enumerate().map(|(index, wire)| (wire.to, index)));
    let source = |index: usize| match mesh.waypoints[index].last() {
        Some(&vertex) => x[vertex as usize],
        None => x[wires[index].from] + wires[index].from_x,
    };
    for (item, &Item { slide, .. }) in items.iter().enumerate().filter(|(_, item)| item.slide > 0) {
        let entering = entering.get_mut(item);
        entering.order_by_key(|&index| wires[index].to_x);
        // The wire that comes from nearest the middle gets its wish, and the others make way.
        let Some(first) = (0..entering.len()).min_by_key(|&at| (source(entering[at]) - x[item]).abs()) else {
            continue;
        };
        let last = entering.len() - 1;
        for at in (first..=last).chain((0..first).rev()) {
            let mut least = x[item] - slide + at as i32 * PORT_GAP;
            let mut most = x[item] + slide - (last - at) as i32 * PORT_GAP;
            if at > first {
                least = arrivals[entering[at - 1]] + PORT_GAP;
            } else if at < first {
                most = arrivals[entering[at + 1]] - PORT_GAP;
            }
            arrivals[entering[at]] = source(entering[at]).max(least).min(most);
        }
    }
    arrivals
}
