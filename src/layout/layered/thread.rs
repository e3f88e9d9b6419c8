//! Takes a path of vertices out of its rows, and threads it through them again where it crosses least.
//!
//! Swaps of neighbours cannot take a long wire or a chain of items past another, since each swap alone makes things
//! worse. With all else fixed, the best way down for the whole path is a shortest path through the gaps of its rows.

use std::ops::Range;

use super::mesh::{Link, Mesh};
use super::order::Order;

const LONGEST_PATH: usize = 32;
const COURSES: [Course; 3] = [Course::First, Course::Last, Course::Lanes];

/// Which link a path goes on by.
#[derive(Clone, Copy)]
enum Course {
    Lanes,
    First,
    Last,
}

/// A place in a row without the path, or `None` on the path; then an x along that vertex.
type End = (Option<usize>, i32);

/// From one row to the next.
#[derive(Clone, Copy)]
struct Segment {
    ends: [End; 2],
    weight: u32,
}

impl Segment {
    fn place(self, row: usize) -> usize {
        self.ends[row].0.unwrap_or(0)
    }

    fn is_on_path(self) -> [bool; 2] {
        self.ends.map(|end| end.0.is_none())
    }

    /// With the path in these gaps of the two rows.
    fn cost(self, other: Segment, gaps: [usize; 2]) -> u32 {
        let side = |row: usize| {
            let key = |(place, x): End| (place.map_or(2 * gaps[row], |place| 2 * place + 1), x);
            key(self.ends[row]).cmp(&key(other.ends[row])) as i32
        };
        if side(0) * side(1) < 0 { self.weight * other.weight } else { 0 }
    }
}

/// Paths that together hold each vertex whose place is free once.
fn paths(mesh: &Mesh, rows: &[Vec<u32>], course: Course) -> Vec<Vec<u32>> {
    let mut taken: Vec<bool> = mesh.vertices.iter().map(|vertex| vertex.in_order).collect();
    let mut paths = Vec::new();
    for &start in rows.iter().flatten() {
        let mut path = Vec::new();
        let mut next = Some(start).filter(|_| !taken[start as usize]);
        while let Some(vertex) = next.filter(|_| path.len() < LONGEST_PATH) {
            taken[vertex as usize] = true;
            path.push(vertex);
            let mut free = mesh.down[vertex as usize].iter().map(|link| link.other).filter(|&it| !taken[it as usize]);
            next = match course {
                Course::Lanes => free.find(|&other| mesh.is_waypoint(other) && mesh.is_waypoint(vertex)),
                Course::First => free.next(),
                Course::Last => free.next_back(),
            };
        }
        paths.extend((!path.is_empty()).then_some(path));
    }
    paths
}

impl Order<'_> {
    /// Threads each path that is crossed, until that gains nothing or the rounds are up.
    pub(super) fn untangle(&mut self, rounds: usize) {
        let mut fruitless = 0;
        for course in COURSES.into_iter().cycle().take(rounds * COURSES.len()) {
            let crossed = self.crossed();
            let mut paths = paths(self.mesh, &self.rows, course);
            paths.retain(|path| path.iter().any(|&vertex| crossed[vertex as usize]));
            fruitless = if paths.iter().filter(|path| self.thread(path)).count() > 0 { 0 } else { fruitless + 1 };
            if fruitless == COURSES.len() {
                return;
            }
        }
    }

    /// For each vertex, whether any of its segments crosses another.
    fn crossed(&self) -> Vec<bool> {
        let mut crossed = vec![false; self.mesh.vertices.len()];
        for (row, below) in self.rows.iter().skip(1).enumerate() {
            let segments = self.segments(row, [None; 2]);
            for one in segments.iter().filter(|one| segments.iter().any(|other| one.cost(*other, [0; 2]) > 0)) {
                crossed[self.rows[row][one.place(0)] as usize] = true;
                crossed[below[one.place(1)] as usize] = true;
            }
        }
        crossed
    }

    /// The segments from `row` to the next. `path` has the vertex of the path in each of the two, if it has one.
    fn segments(&self, row: usize, path: [Option<u32>; 2]) -> Vec<Segment> {
        let place = |vertex: u32, own: Option<u32>| {
            let at = self.position[vertex as usize];
            let shift = own.is_some_and(|own| self.position[own as usize] < at);
            (own != Some(vertex)).then_some(at as usize - usize::from(shift))
        };
        let segment = |vertex: u32, link: &Link| Segment {
            ends: [(place(vertex, path[0]), link.x), (place(link.other, path[1]), link.other_x)],
            weight: link.weight,
        };
        let links = |&vertex: &u32| self.mesh.down[vertex as usize].iter().map(move |link| (vertex, link));
        self.rows[row].iter().flat_map(links).map(|(vertex, link)| segment(vertex, link)).collect()
    }

    /// Tells whether that removed any crossing.
    fn thread(&mut self, path: &[u32]) -> bool {
        let first = self.mesh.vertices[path[0] as usize].row;
        // From the row above the path to the row below it, in each of which it has one place to be: nowhere.
        let stops: Vec<Option<u32>> = [None].into_iter().chain(path.iter().copied().map(Some)).chain([None]).collect();
        let gap = |stop: Option<u32>| stop.map_or(0, |vertex| self.position[vertex as usize] as usize);
        let gaps = |stop: Option<u32>| stop.map_or(1, |it| self.rows[self.mesh.vertices[it as usize].row].len());
        let band = |(pair, row): (&[Option<u32>], usize)| {
            let segments = row.checked_sub(1).map(|row| self.segments(row, [pair[0], pair[1]])).unwrap_or_default();
            let (moving, fixed) = segments.into_iter().partition(|it| it.is_on_path() != [false; 2]);
            Band { moving, fixed, gaps: [gaps(pair[0]), gaps(pair[1])] }
        };
        let bands: Vec<Band> = stops.windows(2).zip(first..).map(band).collect();
        let now: u32 = bands.iter().zip(stops.windows(2)).map(|(band, it)| band.cost([gap(it[0]), gap(it[1])])).sum();
        if now == 0 {
            return false;
        }

        // Of equally good ways, the one nearest to the present one.
        let mut best = vec![(0, 0)];
        let mut came_from = Vec::new();
        for (band, &stop) in bands.iter().zip(&stops[1..]) {
            let costs = band.costs();
            let reach = |lower: usize| {
                let by = |upper: usize| {
                    let (cost, detour) = best[upper];
                    ((cost + costs[upper * band.gaps[1] + lower], detour + lower.abs_diff(gap(stop))), upper)
                };
                (0..band.gaps[0]).map(by).min().unwrap_or_default()
            };
            let (reached, from): (Vec<_>, Vec<_>) = (0..band.gaps[1]).map(reach).unzip();
            best = reached;
            came_from.push(from);
        }
        if best[0].0 >= now {
            return false;
        }
        let mut gap = 0;
        for (&vertex, from) in path.iter().rev().zip(came_from.iter().rev()) {
            gap = from[gap];
            let row = self.mesh.vertices[vertex as usize].row;
            self.rows[row].remove(self.position[vertex as usize] as usize);
            self.rows[row].insert(gap, vertex);
            self.settle(row);
        }
        true
    }
}

/// What lies between two rows.
struct Band {
    /// The segments that have an end on the path, and the others.
    moving: Vec<Segment>,
    fixed: Vec<Segment>,
    /// How many places the path can have in each row.
    gaps: [usize; 2],
}

impl Band {
    fn cost(&self, gaps: [usize; 2]) -> u32 {
        let of = |(at, one): (usize, &Segment)| {
            self.moving[..at].iter().chain(&self.fixed).map(|other| one.cost(*other, gaps)).sum::<u32>()
        };
        self.moving.iter().enumerate().map(of).sum()
    }

    /// [`Band::cost`] for each pair of gaps, row by row.
    fn costs(&self) -> Vec<u32> {
        // Two segments cross if they are one way round in one row, and the other way round in the other. In each row
        // that changes at one gap at most, so they cross in two rectangles of the table. Those are noted by their
        // corners, and summed up at the end.
        let [uppers, lowers] = self.gaps;
        let mut corners = vec![0i32; (uppers + 1) * (lowers + 1)];
        for (at, one) in self.moving.iter().enumerate() {
            for other in self.moving[..at].iter().chain(&self.fixed) {
                let [above, below] = [0, 1].map(|row| sides(one.ends[row], other.ends[row], self.gaps[row]));
                let weight = (one.weight * other.weight) as i32;
                for (rows, columns) in [(&above[0], &below[1]), (&above[1], &below[0])] {
                    for (row, sign) in [(rows.start, weight), (rows.end, -weight)] {
                        corners[row * (lowers + 1) + columns.start] += sign;
                        corners[row * (lowers + 1) + columns.end] -= sign;
                    }
                }
            }
        }
        let mut costs = Vec::with_capacity(uppers * lowers);
        let mut sums = vec![0; lowers];
        for row in corners.chunks(lowers + 1).take(uppers) {
            let mut run = 0;
            for (sum, corner) in sums.iter_mut().zip(row) {
                run += corner;
                *sum += run;
                costs.push(*sum as u32);
            }
        }
        costs
    }
}

/// The gaps for the path with which `one` is left of `other`, and those with which it is right of it.
fn sides(one: End, other: End, gaps: usize) -> [Range<usize>; 2] {
    match (one.0, other.0) {
        (None, Some(place)) => [0..place + 1, place + 1..gaps],
        (Some(place), None) => [place + 1..gaps, 0..place + 1],
        _ => [one < other, one > other].map(|holds| 0..if holds { gaps } else { 0 }),
    }
}
