//! Gives each vertex its x.
//!
//! Segments that do not cross are chosen to be exactly vertical, which strings the vertices into rigid columns. The
//! columns then move toward what they are linked to, as far as their neighbours allow: first alone, then in ever larger
//! groups, since a cluster that holds together well would never move one column at a time.

use std::cmp::Reverse;

use super::lists::Lists;
use super::mesh::{Link, Mesh};
use super::order::Rows;
use crate::sort::Sort;

const ITEM_GAP: i32 = 24;
const LANE_GAP: i32 = 14;
/// Columns end at every this many rows, so that each band of rows can be moved sideways by itself.
const BAND: usize = 48;
const SHORT_COLUMN: usize = 6;
const MOST_DRIFT: i32 = 160;
/// Lanes may bend to get round an item wider than this, instead of keeping that far off for their whole length.
const WIDE_ITEM: i32 = 500;

pub(super) fn place(mesh: &Mesh, rows: &Rows) -> Vec<i32> {
    let extent = |vertex: u32| mesh.vertices[vertex as usize].extent;
    let packed = |row: &Vec<u32>| row.iter().map(|&vertex| extent(vertex).left + extent(vertex).right + ITEM_GAP).sum();
    let least: i32 = rows.iter().map(packed).max().unwrap_or(0);
    let x = place_columns(&Columns::new(mesh, rows, BAND), rows);
    let span = |row: &Vec<u32>| Some(x[*row.last()? as usize] - x[*row.first()? as usize]);
    // Side chains that overlap in height each keep the next further out, like stairs, unless they may bend.
    let has_stairs = rows.iter().filter_map(span).any(|span| span > 2 * least);
    if has_stairs { place_columns(&Columns::new(mesh, rows, SHORT_COLUMN), rows) } else { x }
}

fn place_columns(columns: &Columns, rows: &Rows) -> Vec<i32> {
    let mut x = vec![0; columns.order.len()];
    columns.separate(&mut x);
    for _ in 0..3 {
        columns.descend(&mut x);
    }
    let mut x: Vec<i32> = columns.member.iter().map(|&(column, offset)| x[column] + offset).collect();
    recenter(rows, &columns.spine, &mut x);
    x
}

/// Keeps the longest chain near one vertical line, so that scrolling down follows it. A repeated layer that ends a
/// little to the right of its start would otherwise make a diagonal. Nothing holds one band to another.
fn recenter(rows: &Rows, spine: &[Option<u32>], x: &mut [i32]) {
    let mut by = None;
    for (band, spine) in rows.chunks(BAND).zip(spine.chunks(BAND)) {
        let mut places: Vec<i32> = spine.iter().flatten().map(|&vertex| x[vertex as usize]).collect();
        places.order();
        if let Some(&middle) = places.get(places.len() / 2) {
            by = by.filter(|by: &i32| (middle + by).abs() <= MOST_DRIFT).or(Some(-middle));
        }
        band.iter().flatten().for_each(|&vertex| x[vertex as usize] += by.unwrap_or(0));
    }
}

/// Another column, and a distance from it.
type Tie = (usize, i32);

struct Columns {
    /// For each vertex, its column and its offset in it.
    member: Vec<Tie>,
    /// The vertex of each row that lies on the longest chain.
    spine: Vec<Option<u32>>,
    /// Every column comes after those on its left.
    order: Vec<usize>,
    /// The least distance to each neighbour.
    left: Lists<Tie>,
    right: Lists<Tie>,
    /// Where each slanting segment would be vertical.
    pulls: Lists<Tie>,
    /// Where to go for want of any pull: under the row above, or next to a neighbour.
    anchors: Lists<Tie>,
}

/// How far right of the upper end's origin `vertex` must be for the segment `link` to be vertical.
fn straight_offset(mesh: &Mesh, vertex: usize, link: &Link) -> i32 {
    link.other_x - if mesh.vertices[vertex].slides { 0 } else { link.x }
}

/// Strings the vertices into columns: long wires first, then the longest chains of items. Returns each vertex's column
/// and offset, the number of columns, and the spine. Chains beside the spine are cut at every `side_height` rows.
fn align(mesh: &Mesh, rows: &Rows, side_height: usize) -> (Vec<Tie>, usize, Vec<Option<u32>>) {
    let count = mesh.vertices.len();
    let mut member = vec![(usize::MAX, 0); count];
    let mut columns = 0;
    let mut position = vec![0; count];
    let mut depth = vec![0u32; count];
    let mut height = vec![0u32; count];
    let longest = |lengths: &[u32], links: &[Link], vertex: u32| {
        links.iter().map(|link| lengths[link.other as usize]).max().unwrap_or(0) + mesh.vertices[vertex as usize].length
    };
    for &vertex in rows.iter().rev().flatten() {
        height[vertex as usize] = longest(&height, &mesh.down[vertex as usize], vertex);
    }
    for &vertex in rows.iter().flatten() {
        depth[vertex as usize] = longest(&depth, &mesh.up[vertex as usize], vertex);
    }
    let deepest = |row: &Vec<u32>| row.iter().copied().max_by_key(|&v| depth[v as usize] + height[v as usize]);
    let spine: Vec<_> = rows.iter().map(deepest).collect();
    let mut candidates = Vec::new();
    let mut chosen = Vec::new();
    let is_wide = |&vertex: &u32| {
        let extent = mesh.vertices[vertex as usize].extent;
        extent.left + extent.right > WIDE_ITEM
    };
    for (index, row) in rows.iter().enumerate() {
        let lanes_bend = rows[index.saturating_sub(1)..=index].iter().flatten().any(is_wide);
        for (at, &vertex) in row.iter().enumerate() {
            let v = vertex as usize;
            position[v] = at;
            for (number, link) in mesh.up[v].iter().enumerate().filter(|_| index % BAND != 0) {
                let lane = mesh.is_waypoint(vertex) && mesh.is_waypoint(link.other);
                let is_cut = if lane { lanes_bend } else { index % side_height == 0 && spine[index] != Some(vertex) };
                if is_cut {
                    continue;
                }
                // The first operand tends to be the main one, so it wins a close call.
                let is_first = number == 0 && !mesh.is_waypoint(link.other);
                let chain = depth[link.other as usize] + height[v] + u32::from(is_first);
                candidates.push(((Reverse((lane, chain)), link.x.abs()), v, *link));
            }
        }
        candidates.order_by_key(|&(priority, ..)| priority);
        chosen.clear();
        for (_, v, link) in candidates.drain(..) {
            let upper = position[link.other as usize];
            let lower = position[v];
            let at = chosen.partition_point(|&(other, _)| other < upper);
            let clear_left = at == 0 || chosen[at - 1].1 < lower;
            if clear_left && chosen.get(at).is_none_or(|&(u, l)| u > upper && l > lower) {
                chosen.insert(at, (upper, lower));
                let (column, offset) = member[link.other as usize];
                member[v] = (column, offset + straight_offset(mesh, v, &link));
            }
        }
        for &vertex in row {
            if member[vertex as usize].0 == usize::MAX {
                member[vertex as usize] = (columns, 0);
                columns += 1;
            }
        }
    }
    (member, columns, spine)
}

impl Columns {
    fn new(mesh: &Mesh, rows: &Rows, side_height: usize) -> Self {
        let (member, count, spine) = align(mesh, rows, side_height);
        let mut gaps = Vec::new();
        for pair in rows.iter().flat_map(|row| row.windows(2)) {
            let gap = if pair.iter().any(|&vertex| mesh.is_waypoint(vertex)) { LANE_GAP } else { ITEM_GAP };
            let a = pair[0] as usize;
            let b = pair[1] as usize;
            let room = mesh.vertices[a].extent.right + gap + mesh.vertices[b].extent.left;
            gaps.push((member[a].0, member[b].0, member[a].1 + room - member[b].1));
        }
        let mut pulls = Vec::new();
        for (vertex, &(column, offset)) in member.iter().enumerate() {
            for link in &mesh.up[vertex] {
                let (other, other_offset) = member[link.other as usize];
                if other != column {
                    let by = other_offset + straight_offset(mesh, vertex, link) - offset;
                    pulls.extend([(column, (other, by)), (other, (column, -by))]);
                }
            }
        }
        let mut anchors = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let above = rows[index.saturating_sub(1)..index].iter().find_map(|above| above.get(above.len() / 2));
            for (at, &vertex) in row.iter().enumerate().filter(|(_, vertex)| mesh.up[**vertex as usize].is_empty()) {
                let inward = if at < row.len() / 2 { at + 1 } else { at.saturating_sub(1) };
                if let Some(&anchor) = if at == row.len() / 2 { above } else { row.get(inward) } {
                    let (column, offset) = member[vertex as usize];
                    let (other, other_offset) = member[anchor as usize];
                    anchors.push((column, (other, other_offset - offset)));
                }
            }
        }
        let left = Lists::grouped(count, gaps.iter().map(|&(a, b, gap)| (b, (a, gap))));
        let right = Lists::grouped(count, gaps.iter().map(|&(a, b, gap)| (a, (b, gap))));

        let mut waiting: Vec<usize> = (0..count).map(|column| left[column].len()).collect();
        let mut order: Vec<usize> = (0..count).filter(|&column| waiting[column] == 0).collect();
        for next in 0..count {
            for &(other, _) in &right[order[next]] {
                waiting[other] -= 1;
                if waiting[other] == 0 {
                    order.push(other);
                }
            }
        }
        let [pulls, anchors] = [pulls, anchors].map(|ties| Lists::grouped(count, ties.into_iter()));
        Self { member, spine, order, left, right, pulls, anchors }
    }

    fn least(&self, column: usize, x: &[i32]) -> i32 {
        self.left[column].iter().map(|&(other, gap)| x[other] + gap).max().unwrap_or(i32::MIN)
    }

    fn most(&self, column: usize, x: &[i32]) -> i32 {
        self.right[column].iter().map(|&(other, gap)| x[other] - gap).min().unwrap_or(i32::MAX)
    }

    /// Removes all overlap. Pushing only rightward does, and so does pushing only leftward, hence so does their mean.
    fn separate(&self, x: &mut [i32]) {
        let mut leftward = x.to_vec();
        for &column in self.order.iter().rev() {
            leftward[column] = leftward[column].min(self.most(column, &leftward));
        }
        for &column in &self.order {
            x[column] = x[column].max(self.least(column, x));
        }
        for (x, leftward) in x.iter_mut().zip(leftward) {
            *x = (*x + leftward).div_euclid(2);
        }
    }

    /// Moves groups of columns, starting with each column as its own. After each round, a group joins the one that it
    /// came to rest on, so there are about log n rounds.
    fn descend(&self, x: &mut [i32]) {
        let mut group: Vec<usize> = (0..x.len()).collect();
        let mut count = x.len();
        let mut wishes = Vec::new();
        for &column in self.order.iter().rev().chain(&self.order) {
            self.shift(&[column], &group, x, &mut wishes);
        }
        loop {
            let members = Lists::grouped(count, group.iter().copied().zip(0..));
            // The small move to the large.
            let mut by_size: Vec<usize> = (0..count).collect();
            by_size.order_by_key(|&one| members[one].len());
            let mut joined = vec![usize::MAX; count];
            let mut next = 0;
            for one in by_size {
                if joined[one] == usize::MAX {
                    let partner = self.shift(&members[one], &group, x, &mut wishes).map_or(one, |column| group[column]);
                    if joined[partner] == usize::MAX {
                        joined[partner] = next;
                        next += 1;
                    }
                    joined[one] = joined[partner];
                }
            }
            if next == count {
                break;
            }
            group.iter_mut().for_each(|group| *group = joined[*group]);
            count = next;
        }
    }

    /// Moves the columns of one group together, to the median of their pulls or until they touch another group.
    /// Returns the column that stopped them, or else the one whose pull is best met.
    fn shift(
        &self,
        members: &[usize],
        group: &[usize],
        x: &mut [i32],
        wishes: &mut Vec<(i32, usize)>,
    ) -> Option<usize> {
        // Each tie to another group, as the shift that would make it tight.
        fn shifts<'a>(
            ties: &'a Lists<Tie>,
            sign: i32,
            (members, group, x): (&'a [usize], &'a [usize], &'a [i32]),
        ) -> impl Iterator<Item = (i32, usize)> + 'a {
            members.iter().flat_map(move |&column| {
                let outward = ties[column].iter().filter(move |(other, _)| group[*other] != group[column]);
                outward.map(move |&(other, by)| (x[other] + sign * by - x[column], other))
            })
        }
        let state = (members, group, &*x);
        wishes.clear();
        wishes.extend(shifts(&self.pulls, 1, state));
        if wishes.is_empty() {
            wishes.extend(shifts(&self.anchors, 1, state));
        }
        wishes.order();
        let low = *wishes.get(wishes.len().checked_sub(1)? / 2)?;
        let high = wishes[wishes.len() / 2];
        // Anywhere between the two middle pulls is as good, but only at one of them is a segment vertical.
        let wish = if low.0.abs() <= high.0.abs() { low } else { high };
        let wish = shifts(&self.left, 1, state).fold(wish, Ord::max);
        let (by, partner) = shifts(&self.right, -1, state).fold(wish, Ord::min);
        members.iter().for_each(|&column| x[column] += by);
        Some(partner)
    }
}
