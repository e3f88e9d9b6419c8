//! What is lit in a scene: the selection with its inputs and users, and marks that others put on ops and edges.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::ir::OpId;
use crate::layout::metrics::{SMALL_FONT, split_name, text_width};
use crate::layout::{Edge, Key, NONE, NodeKind, Point, Rect, Scene, Target};
use crate::sort::Sort;

/// On one flag. The box of a section may hold hundreds of marked ops.
const MOST_LABELS: usize = 3;

/// Why something is lit. Each kind has one colour, in the graph and in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    Selected,
    /// Feeds the selection.
    Input,
    /// Uses the selection.
    User,
    Matched,
    Added,
    Removed,
    Changed,
    Error,
    /// What a value holds. Its label stands at its edge, and nothing is coloured.
    Value,
}

/// Outlines an op, or colours the edges of a value or a use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub target: Target,
    pub kind: MarkKind,
    /// A word or two on a flag at the op, or at the value's definition. May be empty.
    pub label: String,
}

/// Ops that are no longer in the scene, each with its name. They are shown struck out, beside one that is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Removal {
    pub beside: OpId,
    pub ops: Vec<(OpId, String)>,
}

impl Removal {
    /// The others are only counted.
    pub const SHOWN: usize = 4;
}

/// What is left of a removed op, or without one, a count of more.
#[derive(Clone, Debug)]
pub(super) struct Ghost {
    pub op: Option<OpId>,
    pub rect: Rect,
    pub title: String,
}

/// Lit nodes and edges of one scene. Later ones are painted over earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Emphasis {
    pub(super) nodes: FxHashMap<u32, MarkKind>,
    pub(super) flags: Vec<(u32, MarkKind, String)>,
    pub(super) edges: Vec<(Edge, MarkKind)>,
    pub(super) ghosts: Vec<Ghost>,
    /// By the number of their port, each with whether its value is marked as an error.
    pub(super) values: Vec<(usize, String, bool)>,
}

impl Emphasis {
    /// Adds marks, in one pass over the scene however many they are.
    pub fn mark(&mut self, scene: &Scene, marks: &[Mark]) {
        let mut by_target: FxHashMap<Target, Vec<&Mark>> = FxHashMap::default();
        marks.iter().for_each(|mark| by_target.entry(mark.target).or_default().push(mark));
        if by_target.is_empty() {
            return;
        }
        let all_on = |target: Option<Target>| target.and_then(|target| by_target.get(&target)).into_iter().flatten();
        for (index, port) in scene.ports.iter().enumerate() {
            let of_kind = |kind| all_on(port.value.value().map(Target::Value)).find(|mark| mark.kind == kind);
            let is_error = || of_kind(MarkKind::Error).is_some();
            self.values.extend(of_kind(MarkKind::Value).map(|mark| (index, mark.label.clone(), is_error())));
        }
        let on = |target| all_on(target).filter(|mark| mark.kind != MarkKind::Value);
        let on_value = |value: Key| on(value.value().map(Target::Value));
        let mut marked: Vec<(u32, &Mark)> = Vec::new();
        for edge in &scene.edges {
            let on_use = on(edge.user.op().map(|user| Target::Use(user, edge.operand)));
            self.edges.extend(on_value(edge.value).chain(on_use).map(|mark| (*edge, mark.kind)));
        }
        // A value's flag goes on what defines it.
        let chips = scene.edges.iter().filter(|edge| edge.port == NONE).map(|edge| (edge.value, edge.tag));
        for (value, node) in scene.ports.iter().map(|port| (port.value, port.node)).chain(chips) {
            marked.extend(on_value(value).filter(|mark| !mark.label.is_empty()).map(|&mark| (node, mark)));
        }
        for (op, node) in scene.op_nodes() {
            marked.extend(on(op.op().map(Target::Op)).map(|&mark| (node, mark)));
        }
        marked.order_by_key(|&(node, _)| node);
        for same in marked.chunk_by(|a, b| a.0 == b.0).filter(|same| same[0].0 != NONE) {
            let (node, last) = same[same.len() - 1];
            let mut labels: Vec<&str> = Vec::new();
            for label in same.iter().map(|(_, mark)| &*mark.label).filter(|label| !label.is_empty()) {
                labels.extend((labels.len() <= MOST_LABELS && !labels.contains(&label)).then_some(label));
            }
            labels.iter_mut().skip(MOST_LABELS).for_each(|label| *label = "…");
            self.nodes.insert(node, last.kind);
            // Chips stand side by side, and a pass may add them all: their flags would hide each other's text.
            let is_new_chip = last.kind == MarkKind::Added && scene.nodes[node as usize].kind == NodeKind::Chip;
            self.flags.extend((!labels.is_empty() && !is_new_chip).then(|| (node, last.kind, labels.join(", "))));
        }
    }

    /// Puts a column of ghosts at the nearest free place beside their neighbour.
    pub fn remove(&mut self, scene: &Scene, Removal { beside, ops }: &Removal) {
        const ROW: i32 = 26;
        let Some(near) = scene.node_for(Target::Op(*beside)).map(|node| node.head()) else { return };
        let named = ops.iter().take(Removal::SHOWN).map(|(op, name)| (Some(*op), split_name(name).1.to_owned()));
        let more = ops.len().checked_sub(Removal::SHOWN + 1).map(|more| (None, format!("{} more", more + 1)));
        let titles: Vec<_> = named.chain(more).collect();
        let width = titles.iter().map(|(_, title)| text_width(title, SMALL_FONT) + 20).max().unwrap_or(0);
        let height = ROW * titles.len() as i32 - 4;
        let column = |(left, down): (i32, i32)| Rect::new(left, near.center().y - height / 2 + down, width, height);
        let is_free = |rect: &Rect| {
            let rect = rect.grown(6);
            scene.nodes_in(rect).all(|node| !scene.nodes[node].head().overlaps(rect))
                && scene.ports_in(rect).next().is_none()
        };
        // The left is kept further off, because flags stand there.
        let lefts = (1..24).flat_map(|step| [near.right + 16 * step, near.left - width - 24 - 16 * step]);
        let mut places: Vec<_> = lefts.flat_map(|left| (-6..=6).map(move |step| column((left, 14 * step)))).collect();
        places.order_by_key(|place| {
            (place.center().x - near.center().x).abs() + 2 * (place.center().y - near.center().y).abs()
        });
        let place = places.into_iter().find(is_free).unwrap_or(column((near.right + 16, 0)));
        let first = Rect { bottom: place.top + ROW - 4, ..place };
        let ghost = |((op, title), row)| Ghost { op, rect: first.moved(Point::new(0, ROW * row)), title };
        self.ghosts.extend(titles.into_iter().zip(0..).map(ghost));
    }

    pub fn ghost_rects(&self) -> impl Iterator<Item = Rect> {
        self.ghosts.iter().map(|ghost| ghost.rect)
    }

    /// The same, with the ghosts part of the way from where their ops were.
    pub fn leaving(&self, origins: &[(OpId, Rect)], progress: f64) -> Emphasis {
        let mut emphasis = self.clone();
        for ghost in &mut emphasis.ghosts {
            let origin = origins.iter().find(|(op, _)| Some(*op) == ghost.op);
            ghost.rect = origin.map_or(ghost.rect, |(_, origin)| origin.toward(ghost.rect, progress));
        }
        emphasis
    }

    /// Lights `target`, what it is defined from, and all that uses it.
    pub fn select(&mut self, scene: &Scene, target: Target) {
        if let Target::Op(op) = target {
            let own: FxHashSet<u32> = scene.nodes_of(op).collect();
            for edge in &scene.edges {
                if own.contains(&edge.to) {
                    self.light(edge, scene.source(edge), MarkKind::Input);
                } else if own.contains(&scene.source(edge)) {
                    self.light(edge, edge.to, MarkKind::User);
                }
            }
            self.nodes.extend(own.into_iter().map(|node| (node, MarkKind::Selected)));
            return;
        }
        let chosen = scene.edges_of(target).next().copied();
        let value = chosen.and_then(|edge| edge.value.value()).map_or(target, Target::Value);
        for edge in scene.edges_of(value) {
            self.light(edge, edge.to, MarkKind::User);
        }
        let kind = if value == target { MarkKind::Selected } else { MarkKind::Input };
        self.nodes.extend(definitions(scene, value).into_iter().map(|node| (node, kind)));
        self.edges.extend(chosen.filter(|_| value != target).map(|edge| (edge, MarkKind::Selected)));
    }

    fn light(&mut self, edge: &Edge, far_end: u32, kind: MarkKind) {
        self.edges.push((*edge, kind));
        self.nodes.extend([far_end, edge.tag].into_iter().filter(|&node| node != NONE).map(|node| (node, kind)));
    }
}

/// The node that defines a value, or each of its chips.
fn definitions(scene: &Scene, target: Target) -> Vec<u32> {
    let Target::Value(value) = target else { return Vec::new() };
    match scene.ports.iter().find(|port| port.value == Key::of(value)) {
        Some(port) => vec![port.node],
        None => scene.edges_of(target).map(|edge| edge.tag).filter(|&tag| tag != NONE).collect(),
    }
}
