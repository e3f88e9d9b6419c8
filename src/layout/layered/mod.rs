//! Layered layout of one flat graph. It knows nothing of IR: ops in a block and blocks in a region both come here.
//!
//! The caller first asks for [`ranks`], and from them decides which edges are short enough to be wired. [`arrange`]
//! then threads the wires through the ranks (`mesh`), orders each rank (`order`, `thread`), picks x (`place`), and picks y and
//! traces the wires (`route`). Each stage is near-linear and breaks ties by the order of the items.

mod graph;
mod lists;
mod mesh;
mod order;
mod place;
mod rank;
mod route;
mod thread;

pub(super) use graph::{Arrangement, Extent, Item, PORT_GAP, Wire};
pub(super) use rank::{Dependency, ranks};

use super::geometry::Point;
use lists::Lists;
use mesh::Mesh;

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
