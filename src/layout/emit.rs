//! The third pass: writes the scene, outermost first.

use rustc_hash::FxHashMap;

use super::describe::{Words, hue};
use super::geometry::{Point, Rect};
use super::measure::{Block, Measured, Region};
use super::metrics::TITLE_HEIGHT;
use super::scene::{Alias, Edge, Hue, Key, NONE, Node, NodeKind, Port, Scene, Text, Tone};
use super::subject::{Body, Feed, Group, GroupKind, Input, OpPlan, Subject};
use super::{Describer, View};
use crate::ir::{OpId, ValueId};
use crate::sort::Sort;

pub(super) fn emit(top: &Block, words: Words, view: &View) -> Scene {
    let scene = Scene { strings: words.strings, ..Scene::default() };
    let mut emitter = Emitter { describer: words.describer, scene, ports: FxHashMap::default() };
    emitter.reserve(top.count());
    emitter.block(top, Point::default(), NONE, &Trails::default());

    let Emitter { mut scene, ports, .. } = emitter;
    for edge in &mut scene.edges {
        if let Some(&port) = ports.get(&edge.value) {
            edge.port = port;
        }
        let is_routed = !edge.is_unrouted();
        if let Some(port) = scene.ports.get_mut(edge.port as usize) {
            port.wired |= is_routed;
            port.stubbed |= !is_routed;
        }
    }
    if view.only.is_some() {
        let ir = words.describer.ir;
        for port in &mut scene.ports {
            port.stubbed |= port.value.value().is_some_and(|value| ir.uses(value).any(|at| !view.shows(at.op)));
        }
    }
    if view.opened().is_some() {
        // A section draws only a few of its inputs.
        let ir = words.describer.ir;
        for port in scene.ports.iter_mut().filter(|port| !port.wired) {
            port.stubbed |= port.value.value().is_some_and(|value| ir[value].has_uses());
        }
    }
    scene.build_indices();
    scene
}

/// The way so far of a value that is on its way into a region.
struct Trail {
    points: Vec<Point>,
    backward: bool,
}

type Trails = FxHashMap<ValueId, Trail>;

struct Emitter<'a> {
    describer: &'a Describer<'a>,
    scene: Scene,
    ports: FxHashMap<Key, u32>,
}

/// A node that shows no op and no value.
fn plain_node(kind: NodeKind, rect: Rect, title: Text, parent: u32) -> Node {
    let op = Default::default();
    let value = Default::default();
    let detail = Default::default();
    Node {
        rect,
        op,
        value,
        title,
        detail,
        parent,
        copies: 0,
        kind,
        tone: Tone::Quiet,
        hue: Hue::Other,
        uncertain: false,
    }
}

impl Emitter<'_> {
    /// Makes room for what that many items usually come to, since growing copies the largest arrays there are.
    fn reserve(&mut self, items: usize) {
        self.ports.reserve(items);
        self.scene.ports.reserve(items + items / 4);
        self.scene.nodes.reserve(2 * items);
        self.scene.edges.reserve(2 * items);
        self.scene.points.reserve(10 * items);
    }

    fn node(&mut self, node: Node) -> u32 {
        self.scene.nodes.push(node);
        self.scene.nodes.len() as u32 - 1
    }

    /// Stores a path without the points that a straight line passes anyway.
    fn path(&mut self, path: &[Point]) -> [u32; 2] {
        let points = &mut self.scene.points;
        let start = points.len();
        for &point in path {
            match points[start..] {
                [.., last] if last == point => {}
                [.., a, ref mut b] if a.x == b.x && b.x == point.x => *b = point,
                _ => points.push(point),
            }
        }
        [start as u32, points.len() as u32]
    }

    /// Writes a block whose top left corner is `at`. Returns the number of the first port of its last item.
    fn block(&mut self, block: &Block, at: Point, parent: u32, arriving: &Trails) -> u32 {
        let origin = |item: usize| at + block.arrangement.origins[item];
        // Wires are numbered in the order of the items, but items are written from top to bottom, for the index.
        let mut wires = 0;
        let mut order: Vec<(usize, usize)> = Vec::with_capacity(block.items.len());
        for (index, item) in block.items.iter().enumerate() {
            order.push((index, wires));
            if let Subject::Op(plan) = &item.subject {
                wires +=
                    plan.inputs.iter().chain(&plan.captures).filter(|i| matches!(i.feed, Feed::Wire { .. })).count();
            }
        }
        order.order_by_key(|&(item, _)| (origin(item).y, origin(item).x));

        let mut last_port = NONE;
        for (index, mut wire) in order {
            let item = &block.items[index];
            let here = origin(index);
            let mut trail = |input: &Input| {
                let Feed::Wire { item: from, output } = input.feed else { return None };
                let earlier =
                    arriving.get(&input.value).filter(|_| matches!(block.items[from].subject, Subject::Entry(_)));
                let mut points = earlier.map_or(Vec::new(), |trail| trail.points.clone());
                let start = origin(from) + block.items[from].shape.ports[output];
                // An entry that shares its rank with arguments is still reached at the top of the block.
                points.extend(earlier.map(|_| Point::new(start.x, points.last().map_or(at.y, |p| p.y.max(at.y)))));
                points.push(start);
                points.extend(block.arrangement.routes[wire].iter().map(|&point| at + point));
                wire += 1;
                points.push(Point::new(points[points.len() - 1].x, here.y));
                Some(Trail { points, backward: start.y >= here.y || earlier.is_some_and(|trail| trail.backward) })
            };
            if index + 1 == block.items.len() {
                last_port = self.scene.ports.len() as u32;
            }
            match &item.subject {
                Subject::Entry(_) => {}
                Subject::Argument(value) => self.argument(item, *value, here, parent, false),
                Subject::Outside(value) => self.argument(item, *value, here, parent, true),
                Subject::Op(plan) => {
                    let node = self.op(item, plan, here, parent);
                    for (number, input) in plan.inputs.iter().enumerate() {
                        self.input(item, number, input, trail(input), here, node);
                    }
                    let captured = plan.captures.iter().filter_map(|input| Some((input.value, trail(input)?)));
                    self.inside(item, node, captured.collect());
                }
            }
        }
        last_port
    }

    fn ports(&mut self, item: &Measured, values: &[ValueId], at: Point, node: u32) {
        for (index, (&port, &[name, label])) in item.shape.ports.iter().zip(&item.labels).enumerate() {
            let (value, hue) = values.get(index).map_or((Key::default(), Hue::Other), |&value| {
                self.ports.insert(Key::of(value), self.scene.ports.len() as u32);
                (Key::of(value), hue(self.describer.ir, value))
            });
            self.scene.ports.push(Port {
                at: at + port,
                value,
                label,
                name,
                node,
                hue,
                wired: false,
                stubbed: false,
                padding: 0,
            });
        }
    }

    fn argument(&mut self, item: &Measured, value: ValueId, at: Point, parent: u32, is_outside: bool) {
        let kind = if item.is_line { NodeKind::Line } else { NodeKind::Argument };
        let node = Node { detail: item.detail, ..plain_node(kind, item.shape.body.moved(at), item.title, parent) };
        let hue = hue(self.describer.ir, value);
        let node = self.node(Node { value: Key::of(value), hue, uncertain: is_outside, ..node });
        self.ports(item, &[value], at, node);
    }

    fn op(&mut self, item: &Measured, plan: &OpPlan, at: Point, parent: u32) -> u32 {
        let ir = self.describer.ir;
        let face = self.describer.face(plan.op);
        let kind = match plan.body {
            Body::None if item.is_line => NodeKind::Line,
            Body::None => NodeKind::Op,
            Body::Folded => NodeKind::Folded,
            Body::Open(_) => NodeKind::Open,
        };
        let node = self.node(Node {
            op: Key::of(face),
            detail: item.detail,
            tone: plan.tone(self.describer),
            uncertain: ir[face].is_inferred(),
            ..plain_node(kind, item.shape.body.moved(at), item.title, parent)
        });
        match &plan.group {
            Some(group) => self.group(item, plan.op, group, at, node),
            None => {
                self.alias_wrapper(plan.op, node);
                self.ports(item, ir[plan.op].results(), at, node);
            }
        }
        node
    }

    /// Lets `node`, which was made for the op `first` of `group`, stand for them all.
    fn group(&mut self, item: &Measured, first: OpId, group: &Group, at: Point, node: u32) {
        let shown = &mut self.scene.nodes[node as usize];
        shown.op = Key::of(first);
        shown.copies = if let GroupKind::Section { copies, .. } = group.kind { copies } else { 1 };
        if let GroupKind::Parameter(value) = group.kind {
            shown.value = Key::of(value);
            shown.hue = hue(self.describer.ir, value);
        }
        shown.uncertain = false;
        let hidden = group.members.iter().flat_map(|&op| self.describer.ir.walk(op)).filter(|&op| op != first);
        self.scene.aliases.extend(hidden.map(|op| Alias { op: Key::of(op), node }));
        let first = self.scene.ports.len();
        self.ports.extend(group.ports().map(|(value, port)| (Key::of(value), (first + port) as u32)));
        self.ports(item, group.apart(), at, node);
    }

    /// If `op` is shown as the op that it wraps, lets `node` stand for it and for its terminator.
    fn alias_wrapper(&mut self, op: OpId, node: u32) {
        if let Some(inner) = self.describer.wrapped(op) {
            let hidden = [op].into_iter().chain(self.describer.ir[inner].next());
            self.scene.aliases.extend(hidden.map(|op| Alias { op: Key::of(op), node }));
        }
    }

    fn input(&mut self, item: &Measured, number: usize, input: &Input, trail: Option<Trail>, at: Point, to: u32) {
        let value = Key::of(input.value);
        let hue = hue(self.describer.ir, input.value);
        let mut tag = NONE;
        let mut backward = false;
        let points = if let Some(trail) = trail {
            backward = trail.backward;
            self.path(&trail.points)
        } else if input.feed == Feed::Spelled {
            self.path(&[at])
        } else {
            let slot = item.shape.slots[number];
            let [title, detail] = item.tags[number];
            let node = plain_node(NodeKind::Stub, slot.moved(at), title, self.scene.nodes[to as usize].parent);
            tag = self.node(Node { value, detail, hue, ..node });
            if matches!(input.feed, Feed::Chip(_)) {
                self.make_chip(tag, input.value);
            }
            match item.shape.leg(slot) {
                Some(leg) => self.path(&leg.map(|point| at + point)),
                None => self.path(&[at + slot.center()]),
            }
        };
        let user = Key::of(input.user);
        let operand = input.operand;
        self.scene.edges.push(Edge {
            value,
            user,
            operand,
            port: NONE,
            tag,
            to,
            points,
            hue,
            backward,
            padding: [0; 2],
        });
    }

    /// Lets `node` show the op that defines `value`, and stand for the broadcasts and the constant behind it.
    fn make_chip(&mut self, node: u32, value: ValueId) {
        let ir = self.describer.ir;
        let chain = std::iter::successors(ir[value].defining_op(), |&op| ir[ir[op].operand(0)?].defining_op());
        for (depth, op) in chain.enumerate() {
            let face = Key::of(self.describer.face(op));
            self.alias_wrapper(op, node);
            if depth == 0 {
                let chip = &mut self.scene.nodes[node as usize];
                chip.kind = NodeKind::Chip;
                chip.op = face;
            } else {
                self.scene.aliases.push(Alias { op: face, node });
            }
        }
    }

    fn inside(&mut self, item: &Measured, node: u32, mut captured: Trails) {
        let rect = self.scene.nodes[node as usize].rect;
        for Trail { points, .. } in captured.values_mut() {
            points.push(points[points.len() - 1] + Point::new(0, TITLE_HEIGHT));
        }
        for (at, region) in &item.inside.regions {
            self.region(region, Point::new(rect.left, rect.top) + *at, node, &captured);
        }
    }

    fn region(&mut self, region: &Region, at: Point, mut parent: u32, arriving: &Trails) {
        let owner = self.scene.nodes[parent as usize].op;
        let mut at_border = Trails::default();
        if let Some(caption) = region.caption {
            let rect = Rect::new(at.x, at.y, region.size.x, region.size.y);
            parent = self.node(Node { op: owner, ..plain_node(NodeKind::Region, rect, caption, parent) });
            // Finish bending before the border, so as to pass the caption straight.
            for placed in &region.blocks {
                for (value, x) in placed.block.entries() {
                    let Trail { points, backward } = &arriving[&value];
                    let points = [&points[..], &[Point::new(at.x + placed.at.x + x, at.y)]].concat();
                    at_border.insert(value, Trail { points, backward: *backward });
                }
            }
        }
        let arriving = if region.caption.is_some() { &at_border } else { arriving };
        let mut blocks = Vec::new();
        for placed in &region.blocks {
            let frame = placed.frame.map_or(parent, |(label, rect)| {
                self.node(Node { op: owner, ..plain_node(NodeKind::Block, rect.moved(at), label, parent) })
            });
            blocks.push((frame, self.block(&placed.block, at + placed.at, frame, arriving)));
        }
        for branch in &region.branches {
            let (_, first_port) = blocks[branch.from];
            let (to, _) = blocks[branch.to];
            let port = first_port.saturating_add(branch.port as u32);
            let Some(start) = self.scene.ports.get(port as usize) else { continue };
            let user = self.scene.nodes[start.node as usize].op;
            let mut path = vec![start.at];
            path.extend(branch.route.iter().map(|&point| at + point));
            let top = self.scene.nodes[to as usize].rect.top;
            path.extend(branch.route.last().map(|last| Point::new(at.x + last.x, top)));
            let points = self.path(&path);
            let value = Key::default();
            let hue = Hue::Other;
            let backward = branch.backward;
            let edge = Edge { value, user, operand: NONE, port, tag: NONE, to, points, hue, backward, padding: [0; 2] };
            self.scene.edges.push(edge);
        }
    }
}
