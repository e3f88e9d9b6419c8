//! Pointing at things in a scene, and finding what belongs to them.

use serde::{Deserialize, Serialize};

use super::geometry::{Point, Rect, along, curves};
use super::metrics::{FOLD_WIDTH, TITLE_HEIGHT};
use super::scene::{Edge, Key, NONE, Node, NodeKind, Scene};
use crate::ir::{OpId, ValueId};

/// Something that can be selected, in the text or in the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Target {
    Op(OpId),
    Value(ValueId),
    /// An operand of an op: one edge.
    Use(OpId, u32),
}

/// What lies under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    Target(Target),
    /// The button that folds or unfolds an op.
    Fold(OpId),
    /// A stub, which leads to the definition of its value.
    Stub(ValueId),
}

impl Hit {
    pub fn target(self) -> Target {
        match self {
            Hit::Target(target) => target,
            Hit::Fold(op) => Target::Op(op),
            Hit::Stub(value) => Target::Value(value),
        }
    }
}

impl Node {
    /// The part that stands for the op itself: all of it, or the title bar of a frame.
    pub fn head(&self) -> Rect {
        if self.kind.is_frame() { Rect { bottom: self.rect.top + TITLE_HEIGHT, ..self.rect } } else { self.rect }
    }

    fn target(&self) -> Option<Target> {
        if self.shows_op() { self.op.op().map(Target::Op) } else { self.value.value().map(Target::Value) }
    }

    fn shows_op(&self) -> bool {
        self.op != Key::default() && !matches!(self.kind, NodeKind::Region | NodeKind::Block)
    }
}

impl Edge {
    fn target(&self) -> Option<Target> {
        match (self.value.value(), self.operand) {
            (None, _) => self.user.op().map(Target::Op),
            (Some(value), NONE) => Some(Target::Value(value)),
            (Some(_), operand) => self.user.op().map(|user| Target::Use(user, operand)),
        }
    }
}

impl Scene {
    /// What is at `point`. An edge counts within `reach` of it.
    pub fn hit(&self, point: Point, reach: i32) -> Option<Hit> {
        let spot = Rect::around(point, 1);
        let node = self.nodes_in(spot).last().map(|node| &self.nodes[node]).filter(|node| node.head().overlaps(spot));
        let on_node = node.and_then(|node| match node.kind {
            NodeKind::Folded | NodeKind::Open if point.x < node.rect.left + FOLD_WIDTH => node.op.op().map(Hit::Fold),
            NodeKind::Stub => node.value.value().map(Hit::Stub),
            _ => node.target().map(Hit::Target),
        });
        let on_port = || self.ports_in(spot).find_map(|port| port.value.value()).map(Target::Value);
        on_node.or_else(|| on_port().or_else(|| self.edge_near(point, reach)).map(Hit::Target))
    }

    /// The nearest edge. Where several share a trunk, that is their value.
    fn edge_near(&self, point: Point, reach: i32) -> Option<Target> {
        let area = Rect::around(point, reach);
        let near = self.edges_in(area).map(|edge| (distance(self.path(edge), point, area), edge));
        let near: Vec<_> = near.filter(|&(distance, _)| distance <= f64::from(reach)).collect();
        let &(least, nearest) = near.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        let sharing = near.iter().filter(|(distance, edge)| edge.value == nearest.value && *distance < least + 1.0);
        nearest.value.value().filter(|_| sharing.count() > 1).map(Target::Value).or(nearest.target())
    }

    /// Each op with each node that shows it. A constant has a chip on each user; an op in a folded region has none.
    pub fn op_nodes(&self) -> impl Iterator<Item = (Key, u32)> + '_ {
        let own = self.nodes.iter().zip(0..).filter(|(node, _)| node.shows_op()).map(|(node, index)| (node.op, index));
        own.chain(self.aliases.iter().map(|alias| (alias.op, alias.node)))
    }

    /// The nodes that show `op`.
    pub fn nodes_of(&self, op: OpId) -> impl Iterator<Item = u32> + '_ {
        self.op_nodes().filter(move |&(other, _)| other == Key::of(op)).map(|(_, node)| node)
    }

    /// The edges that show a value or one use of it.
    pub fn edges_of(&self, target: Target) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| match target {
            Target::Op(_) => false,
            Target::Value(value) => edge.value == Key::of(value),
            Target::Use(op, operand) => edge.user == Key::of(op) && edge.operand == operand,
        })
    }

    /// The node that defines an edge's value.
    pub fn source(&self, edge: &Edge) -> u32 {
        self.ports.get(edge.port as usize).map_or(edge.tag, |port| port.node)
    }

    /// The node to look at for `target`: the op, the value's definition, or the user.
    pub fn node_for(&self, target: Target) -> Option<&Node> {
        let node = match target {
            Target::Op(op) | Target::Use(op, _) => self.nodes_of(op).next(),
            Target::Value(value) => {
                let port = self.ports.iter().find(|port| port.value == Key::of(value));
                let pill = || self.nodes.iter().position(|node| node.value == Key::of(value)).map(|node| node as u32);
                let edge = || self.edges_of(target).next().map(|edge| self.source(edge));
                port.map(|port| port.node).or_else(edge).or_else(pill)
            }
        };
        self.nodes.get(node? as usize)
    }

    /// What to select for a node.
    pub fn target_of(&self, node: u32) -> Option<Target> {
        self.nodes.get(node as usize)?.target()
    }
}

/// From `point` to the parts of `path` that come near `area`.
fn distance(path: &[Point], point: Point, area: Rect) -> f64 {
    const STEPS: u32 = 12;
    let x = f64::from(point.x);
    let y = f64::from(point.y);
    let hull = |curve: &[Point; 4]| curve.iter().fold(Rect::EMPTY, |hull, &p| hull.union(Rect::around(p, 1)));
    let chords = curves(path).filter(|curve| hull(curve).overlaps(area)).flat_map(|curve| {
        let at = move |step: u32| along(curve, f64::from(step) / f64::from(STEPS));
        (0..STEPS).map(move |step| (at(step), at(step + 1)))
    });
    let to_chord = |((ax, ay), (bx, by)): ((f64, f64), (f64, f64))| {
        let dx = bx - ax;
        let dy = by - ay;
        let t = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
        (ax + t * dx - x).hypot(ay + t * dy - y)
    };
    chords.map(to_chord).fold(f64::INFINITY, f64::min)
}
