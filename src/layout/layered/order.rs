//! Orders each row so that few wires cross.
//!
//! A depth-first walk in port order draws any tree without a crossing, and follows the source. Barycentre sweeps,
//! swaps of neighbours and `thread` then mend the rest, and their result is kept only where it is strictly better.

use super::lists::Lists;
use super::mesh::{Link, Mesh};
use crate::sort::Sort;

/// The vertices of each row, from left to right.
pub(super) type Rows = Vec<Vec<u32>>;

/// Up to so many vertices, a mesh gets two starting orders and all sweeps.
const MEDIUM: usize = 4000;
/// Up to so many, each of those orders is threaded twice.
const SMALL: usize = 400;
const SWEEPS: usize = 4;

pub(super) fn order(mesh: &Mesh) -> Rows {
    let size = mesh.vertices.len();
    let starts = [(&mesh.down, &mesh.up), (&mesh.up, &mesh.down)];
    let mut best = (u64::MAX, Rows::new());
    for (ends, toward) in starts.into_iter().take(if size <= MEDIUM { 2 } else { 1 }) {
        let mut order = Order::walk(mesh, ends, toward);
        for sweep in 0..=if size <= MEDIUM { SWEEPS } else { SWEEPS / 2 } {
            if sweep > 0 {
                order.sweep(sweep % 2 == 1);
            }
            order.swap_neighbours(sweep % 4 >= 2);
            if size <= SMALL && sweep % SWEEPS == 0 {
                order.untangle(2);
            }
            if order.keep_if_better(&mut best) == 0 {
                return best.1;
            }
        }
    }
    if size <= SMALL || size > MEDIUM {
        return best.1;
    }
    let mut order = Order { mesh, rows: best.1, position: vec![0; size] };
    (0..mesh.rows).for_each(|row| order.settle(row));
    order.untangle(1);
    order.rows
}

pub(super) struct Order<'a> {
    pub mesh: &'a Mesh,
    pub rows: Rows,
    pub position: Vec<u32>,
}

impl<'a> Order<'a> {
    /// Walks along `toward` from each vertex that has no link in `ends`.
    fn walk(mesh: &'a Mesh, ends: &Lists<Link>, toward: &Lists<Link>) -> Self {
        let count = mesh.vertices.len();
        let mut order = Self { mesh, rows: vec![Vec::new(); mesh.rows], position: vec![u32::MAX; count] };
        let mut stack: Vec<usize> = (0..count).rev().filter(|&vertex| ends[vertex].is_empty()).collect();
        while let Some(vertex) = stack.pop() {
            if order.position[vertex] == u32::MAX {
                let row = &mut order.rows[mesh.vertices[vertex].row];
                order.position[vertex] = row.len() as u32;
                row.push(vertex as u32);
                stack.extend(toward[vertex].iter().rev().map(|link| link.other as usize));
            }
        }
        (0..mesh.rows).for_each(|row| order.settle(row));
        order
    }

    /// After a row was shuffled, puts the vertices whose order is given back in it, and notes all positions.
    pub fn settle(&mut self, row: usize) {
        let row = &mut self.rows[row];
        let in_order = |vertex: u32| self.mesh.vertices[vertex as usize].in_order;
        let mut given: Vec<u32> = row.iter().copied().filter(|&vertex| in_order(vertex)).collect();
        given.order();
        row.iter_mut().filter(|vertex| in_order(**vertex)).zip(given).for_each(|(slot, vertex)| *slot = vertex);
        for (position, &vertex) in row.iter().enumerate() {
            self.position[vertex as usize] = position as u32;
        }
    }

    /// The far end of `link` as a number that grows from left to right along its row.
    fn far_end(&self, link: &Link) -> i64 {
        let extent = self.mesh.vertices[link.other as usize].extent;
        let within = i64::from(link.other_x + extent.left) * 4096 / i64::from(extent.left + extent.right + 1);
        i64::from(self.position[link.other as usize]) * 4096 + if extent.right == 0 { 2048 } else { within }
    }

    /// Sorts each row by where its links lead in the row before. A vertex with no such link keeps its place.
    fn sweep(&mut self, downward: bool) {
        let links = if downward { &self.mesh.up } else { &self.mesh.down };
        let mut keyed = Vec::new();
        for step in 0..self.rows.len() {
            let index = if downward { step } else { self.rows.len() - 1 - step };
            let mut row = std::mem::take(&mut self.rows[index]);
            let linked = |vertex: u32| !links[vertex as usize].is_empty();
            keyed.extend(row.iter().filter(|&&vertex| linked(vertex)).map(|&vertex| {
                let links = &links[vertex as usize];
                (links.iter().map(|link| self.far_end(link)).sum::<i64>() / links.len() as i64, vertex)
            }));
            keyed.order_by_key(|&(key, _)| key);
            for (slot, (_, vertex)) in row.iter_mut().filter(|vertex| linked(**vertex)).zip(keyed.drain(..)) {
                *slot = vertex;
            }
            self.rows[index] = row;
            self.settle(index);
        }
    }

    /// The crossings among the links of two neighbours: as they stand, and swapped.
    fn pair_crossings(&self, left: u32, right: u32) -> (u32, u32) {
        let mut now = 0;
        let mut swapped = 0;
        for links in [&self.mesh.up, &self.mesh.down] {
            for a in &links[left as usize] {
                for b in &links[right as usize] {
                    let [from, to] = [a, b].map(|link| (self.position[link.other as usize], link.other_x));
                    now += u32::from(from > to) * a.weight * b.weight;
                    swapped += u32::from(from < to) * a.weight * b.weight;
                }
            }
        }
        (now, swapped)
    }

    /// Swaps neighbours where that removes crossings. Swapping `on_ties` too lets a crossing travel along two wires
    /// to a place where it can be undone.
    fn swap_neighbours(&mut self, on_ties: bool) {
        for index in 0..self.rows.len() {
            for pass in 0..6 {
                let mut improved = false;
                for at in 1..self.rows[index].len() {
                    let left = self.rows[index][at - 1];
                    let right = self.rows[index][at];
                    if [left, right].iter().all(|&vertex| self.mesh.vertices[vertex as usize].in_order) {
                        continue;
                    }
                    let (now, swapped) = self.pair_crossings(left, right);
                    if swapped < now || (on_ties && pass == 0 && now > 0 && swapped == now) {
                        self.rows[index].swap(at - 1, at);
                        self.position.swap(left as usize, right as usize);
                        improved = true;
                    }
                }
                if !improved {
                    break;
                }
            }
        }
    }

    /// Gives the fewest crossings so far.
    fn keep_if_better(&self, best: &mut (u64, Rows)) -> u64 {
        let crossings = self.crossings();
        if crossings < best.0 {
            *best = (crossings, self.rows.clone());
        }
        best.0
    }

    fn crossings(&self) -> u64 {
        let mut total = 0;
        let mut segments = Vec::new();
        let mut seen = Vec::new();
        for row in &self.rows {
            for (position, &vertex) in row.iter().enumerate() {
                let links = self.mesh.down[vertex as usize].iter();
                segments.extend(links.map(|l| (position, l.x, (self.position[l.other as usize], l.other_x), l.weight)));
            }
            segments.order();
            seen.clear();
            for (_, _, lower, weight) in segments.drain(..) {
                let at = seen.partition_point(|&end| end <= lower);
                total += (seen.len() - at) as u64 * u64::from(weight);
                seen.splice(at..at, std::iter::repeat_n(lower, weight as usize));
            }
        }
        total
    }
}
