//! The result of layout: flat arrays of plain records, which cross from the worker to the page as bytes.

use std::ops::Range;

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use serde::{Deserialize, Serialize};
use slotmap::KeyData;

use super::flat;
use super::geometry::{Point, Rect};
use super::index::Index;
use crate::ir::{OpId, ValueId};

/// A picture of some IR. It holds all that is needed to draw it and to point at things in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// A frame comes before what it holds.
    #[serde(with = "flat")]
    pub nodes: Vec<Node>,
    #[serde(with = "flat")]
    pub ports: Vec<Port>,
    /// One for each use that is shown, and one for each successor.
    #[serde(with = "flat")]
    pub edges: Vec<Edge>,
    #[serde(with = "flat")]
    pub aliases: Vec<Alias>,
    #[serde(with = "flat")]
    pub(super) points: Vec<Point>,
    pub(super) strings: String,
    pub(super) node_index: Index,
    pub(super) port_index: Index,
    pub(super) edge_index: Index,
}

/// In place of the number of a node or port: there is none.
pub const NONE: u32 = u32::MAX;

/// The key of an op or value as plain data, or no key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Key([u32; 2]);

impl Key {
    pub fn of(key: impl slotmap::Key) -> Self {
        Self(bytemuck::cast(key.data().as_ffi()))
    }

    pub fn op(self) -> Option<OpId> {
        self.data().map(OpId::from)
    }

    pub fn value(self) -> Option<ValueId> {
        self.data().map(ValueId::from)
    }

    fn data(self) -> Option<KeyData> {
        (self != Self::default()).then(|| KeyData::from_ffi(bytemuck::cast(self.0)))
    }
}

/// A string of the scene. Read it with [`Scene::text`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Text {
    pub(super) start: u32,
    pub(super) end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub struct Node {
    pub rect: Rect,
    /// The op that it shows. A region or block has its owner here.
    pub op: Key,
    /// The value of an argument, chip or stub; the argument that a folded chain prepares.
    pub value: Key,
    pub title: Text,
    /// An op's callee or key attribute; a chip's or stub's type.
    pub detail: Text,
    /// The frame around it.
    pub parent: u32,
    /// For a box that stands for a group of ops, how many copies of one thing those are. Otherwise 0.
    pub copies: u32,
    pub kind: NodeKind,
    pub tone: Tone,
    pub hue: Hue,
    /// Read by its structure alone, or, for an argument, defined outside the picture.
    pub uncertain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, CheckedBitPattern)]
#[repr(u8)]
pub enum NodeKind {
    Op,
    /// An op with its regions hidden.
    Folded,
    /// An op with its regions shown.
    Open,
    /// One of several regions of an op.
    Region,
    /// One of several blocks of a region.
    Block,
    Argument,
    /// A constant, shown on its user.
    Chip,
    /// The name of a value, in place of an edge from its definition.
    Stub,
    /// An op or an argument as a line of text, in the control-flow view.
    Line,
}

impl NodeKind {
    /// Whether it stands for a step of the program, with nothing shown inside it.
    pub fn is_leaf_op(self) -> bool {
        matches!(self, Self::Op | Self::Folded | Self::Line)
    }

    /// Whether other nodes lie inside it.
    pub fn is_frame(self) -> bool {
        matches!(self, Self::Open | Self::Region | Self::Block)
    }
}

/// What kind of work an op does, as far as the tables tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, CheckedBitPattern, Serialize, Deserialize)]
#[repr(u8)]
pub enum Tone {
    Plain,
    /// Computes each element from the elements at the same place.
    Elementwise,
    /// Makes or repeats a value without computing: constants, broadcasts, terminators.
    Quiet,
    /// Defines or refers to a symbol.
    Symbol,
    /// Is there for its effect: it has no result that carries data.
    Effect,
    /// Does the work of a large model: a matrix product, a convolution, a collective or a loop.
    Heavy,
    // For colouring by something else than the kind of work; see `Tone::CLASSES`.
    Blue,
    Teal,
    Green,
    Yellow,
    Orange,
    Red,
    Violet,
    Brown,
}

impl Tone {
    /// From cold to hot, then one for all that is left.
    pub const CLASSES: [Tone; 8] =
        [Tone::Blue, Tone::Teal, Tone::Green, Tone::Yellow, Tone::Orange, Tone::Red, Tone::Violet, Tone::Brown];
}

/// The element kind of a type, which gives an edge its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit, CheckedBitPattern, Serialize, Deserialize)]
#[repr(u8)]
pub enum Hue {
    Float,
    Integer,
    Boolean,
    Quantized,
    /// A control dependency or a token.
    Control,
    Other,
}

/// The place where a value or a branch leaves a node.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub struct Port {
    pub at: Point,
    /// No key for a branch.
    pub value: Key,
    /// The short type, or the block that a branch goes to.
    pub label: Text,
    /// The value's name, where stubs refer to it.
    pub name: Text,
    pub node: u32,
    pub hue: Hue,
    /// Whether an edge leaves it.
    pub wired: bool,
    /// Whether some use of it is not drawn as an edge from here.
    pub stubbed: bool,
    pub(super) padding: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub struct Edge {
    /// No key for a branch.
    pub value: Key,
    pub user: Key,
    /// The operand's number; [`NONE`] for a branch, and for a value that a folded op captures.
    pub operand: u32,
    /// Where the value is defined; [`NONE`] for a chip.
    pub port: u32,
    /// The chip or stub at which the path starts; [`NONE`] if it starts at the port.
    pub tag: u32,
    /// The node at which the path ends.
    pub to: u32,
    pub(super) points: [u32; 2],
    pub hue: Hue,
    /// It closes a loop.
    pub backward: bool,
    pub(super) padding: [u8; 2],
}

impl Edge {
    pub fn is_branch(&self) -> bool {
        self.value == Key::default()
    }

    /// Whether its path leaves out the way from the definition: it starts at a tag, or is a branch too long to draw.
    pub fn is_unrouted(&self) -> bool {
        self.tag != NONE || self.points[1] - self.points[0] < 2
    }
}

/// An op with no node of its own, and a node that stands for it: a wrapped op, or a constant under a broadcast.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit, CheckedBitPattern)]
#[repr(C)]
pub struct Alias {
    pub op: Key,
    pub node: u32,
}

impl Scene {
    pub fn text(&self, text: Text) -> &str {
        &self.strings[text.start as usize..text.end as usize]
    }

    /// The points that an edge passes. [`curves`](super::curves) joins them.
    pub fn path(&self, edge: &Edge) -> &[Point] {
        &self.points[edge.points[0] as usize..edge.points[1] as usize]
    }

    pub fn bounds(&self) -> Rect {
        if self.nodes.is_empty() {
            return Rect::default();
        }
        self.node_index.bounds().union(self.port_index.bounds()).union(self.edge_index.bounds())
    }

    /// The numbers of the nodes that overlap `area`, in order. Takes time in proportion to how many there are.
    pub fn nodes_in(&self, area: Rect) -> impl Iterator<Item = usize> + '_ {
        self.node_index.near(area).flat_map(Range::into_iter).filter(move |&node| self.nodes[node].rect.overlaps(area))
    }

    /// The ports that, with their labels, overlap `area`.
    pub fn ports_in(&self, area: Rect) -> impl Iterator<Item = &Port> {
        let near = self.port_index.near(area).flat_map(|range| &self.ports[range]);
        near.filter(move |port| self.port_bounds(port).overlaps(area))
    }

    /// The edges whose bounds overlap `area`.
    pub fn edges_in(&self, area: Rect) -> impl Iterator<Item = &Edge> {
        let near = self.edge_index.near(area).flat_map(|range| &self.edges[range]);
        near.filter(move |edge| self.edge_bounds(edge).overlaps(area))
    }

    /// Where a port's name and label stand.
    pub fn label_rect(&self, port: &Port) -> Rect {
        use super::metrics::{LABEL_HEIGHT, LABEL_INSET, label_width};
        let width = label_width(self.text(port.name), self.text(port.label));
        Rect::new(port.at.x + LABEL_INSET, port.at.y + 4, width, LABEL_HEIGHT - 4)
    }

    pub(super) fn port_bounds(&self, port: &Port) -> Rect {
        self.label_rect(port).union(Rect::around(port.at, 5))
    }

    fn edge_bounds(&self, edge: &Edge) -> Rect {
        let reach = if edge.backward { super::geometry::TURN } else { 5 };
        self.path(edge).iter().fold(Rect::EMPTY, |bounds, &point| bounds.union(Rect::around(point, reach)))
    }

    pub(super) fn build_indices(&mut self) {
        self.node_index = Index::new(self.nodes.iter().map(|node| node.rect));
        self.port_index = Index::new(self.ports.iter().map(|port| self.port_bounds(port)));
        self.edge_index = Index::new(self.edges.iter().map(|edge| self.edge_bounds(edge)));
    }
}
