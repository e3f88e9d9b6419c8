//! Finds the records of an array that lie near an area.
//!
//! Layout writes records rank by rank, so neighbours in an array are neighbours in the picture. Bounds over runs of
//! them, and over runs of those runs, are then as good as a tree, and keep the order in which to paint.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::flat;
use super::geometry::Rect;

const RUN: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Index {
    count: usize,
    #[serde(with = "flat")]
    runs: Vec<Rect>,
    #[serde(with = "flat")]
    groups: Vec<Rect>,
}

fn union(rects: &[Rect]) -> Rect {
    rects.iter().copied().fold(Rect::EMPTY, Rect::union)
}

impl Index {
    pub fn new(rects: impl Iterator<Item = Rect>) -> Self {
        let rects: Vec<Rect> = rects.collect();
        let runs: Vec<Rect> = rects.chunks(RUN).map(union).collect();
        Self { count: rects.len(), groups: runs.chunks(RUN).map(union).collect(), runs }
    }

    pub fn bounds(&self) -> Rect {
        union(&self.groups)
    }

    /// Ranges of the array that hold every record that overlaps `area`, and some that do not.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + '_ {
        let members = |index: usize, count: usize| index * RUN..count.min((index + 1) * RUN);
        let groups = (0..self.groups.len()).filter(move |&group| self.groups[group].overlaps(area));
        let runs = groups.flat_map(move |group| members(group, self.runs.len()));
        runs.filter(move |&run| self.runs[run].overlaps(area)).map(move |run| members(run, self.count))
    }
}
