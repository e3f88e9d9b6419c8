//! Points and rectangles. Coordinates are whole pixels: an `f32` is too coarse at the foot of a million ops, and
//! integers make "straight" and "deterministic" exact.

use std::ops::Add;

use bytemuck::{Pod, Zeroable};

/// A place in the scene. `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Across plus down.
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    /// Touches nothing, and leaves a [`union`](Self::union) unchanged.
    pub const EMPTY: Self = Self { left: i32::MAX, top: i32::MAX, right: i32::MIN, bottom: i32::MIN };

    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The square that reaches `reach` from `center` on each side.
    pub const fn around(center: Point, reach: i32) -> Self {
        Self::new(center.x - reach, center.y - reach, 2 * reach, 2 * reach)
    }

    pub const fn width(self) -> i32 {
        self.right - self.left
    }

    pub const fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub const fn center(self) -> Point {
        Point::new(self.left + self.width() / 2, self.top + self.height() / 2)
    }

    pub const fn moved(self, by: Point) -> Self {
        Self::new(self.left + by.x, self.top + by.y, self.width(), self.height())
    }

    pub const fn grown(self, by: i32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Whether the insides meet. Sharing only a border is not overlapping.
    pub const fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    pub const fn contains(self, other: Self) -> bool {
        self.left <= other.left && other.right <= self.right && self.top <= other.top && other.bottom <= self.bottom
    }
}

/// A cubic Bézier curve: start, two control points, end.
pub type Curve = [Point; 4];

/// How far a path overshoots when it turns round.
pub(super) const TURN: i32 = 22;

/// The smooth path through `points`. It leaves the first point downward, passes each one vertically, and turns round
/// between two points of equal height.
pub fn curves(points: &[Point]) -> impl Iterator<Item = Curve> + '_ {
    let mut heading = 1;
    points.windows(2).map(move |pair| {
        let from = pair[0];
        let to = pair[1];
        let rise = (to.y - from.y) * heading;
        let (leave, arrive) = match rise {
            0 => (TURN * heading, TURN * heading),
            1.. => ((to.y - from.y) * 3 / 5, (from.y - to.y) * 3 / 5),
            // An unrouted edge to something above its source swings out at both ends.
            _ => (4 * TURN, -4 * TURN),
        };
        if rise == 0 {
            heading = -heading;
        }
        [from, from + Point::new(0, leave), to + Point::new(0, arrive), to]
    })
}

/// The point at `t`, from 0 to 1, along `curve`.
pub fn along(curve: Curve, t: f64) -> (f64, f64) {
    let s = 1.0 - t;
    let weights = [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t];
    curve.iter().zip(weights).fold((0.0, 0.0), |(x, y), (p, w)| (x + w * f64::from(p.x), y + w * f64::from(p.y)))
}
