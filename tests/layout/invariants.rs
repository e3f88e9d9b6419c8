//! What must hold of every scene.

use std::collections::{HashMap, HashSet};

use irscope::ir::{Ir, OpId};
use irscope::layout::{Edge, Key, NONE, NodeKind, Point, Rect, Scene, Target, View, along, curves};

pub fn check(ir: &Ir, view: &View, scene: &Scene) {
    check_geometry(scene);
    nothing_is_dropped(ir, view, scene);
}

/// What holds even of a picture that leaves ops out.
pub fn check_geometry(scene: &Scene) {
    nodes_nest_and_do_not_overlap(scene);
    labels_are_clear(scene);
    for edge in &scene.edges {
        joins_its_ends(scene, edge);
        crosses_no_node_or_label(scene, edge);
    }
    operands_are_in_order(scene);
}

/// In the control-flow view only branches are drawn.
pub fn check_listing(ir: &Ir, view: &View, scene: &Scene) {
    nodes_nest_and_do_not_overlap(scene);
    labels_are_clear(scene);
    for edge in scene.edges.iter().filter(|edge| edge.is_branch()) {
        joins_its_ends(scene, edge);
        crosses_no_node_or_label(scene, edge);
    }
    nothing_is_dropped(ir, view, scene);
}

fn is_inside(scene: &Scene, node: u32, frame: usize) -> bool {
    let mut around = std::iter::successors(Some(node), |&node| scene.nodes.get(node as usize).map(|node| node.parent));
    around.any(|node| node as usize == frame)
}

fn name(scene: &Scene, node: usize) -> String {
    let node = &scene.nodes[node];
    format!("{:?} {} at {:?}", node.kind, scene.text(node.title), node.rect)
}

fn nodes_nest_and_do_not_overlap(scene: &Scene) {
    for (index, node) in scene.nodes.iter().enumerate() {
        if let Some(parent) = scene.nodes.get(node.parent as usize) {
            assert!(parent.rect.contains(node.rect), "{} leaves its frame", name(scene, index));
        }
        let found: Vec<usize> = scene.nodes_in(node.rect).collect();
        assert!(found.contains(&index), "the index lacks {}", name(scene, index));
        for other in found.into_iter().filter(|&other| other < index) {
            assert!(is_inside(scene, node.parent, other), "{} overlaps {}", name(scene, index), name(scene, other));
        }
    }
}

fn labels_are_clear(scene: &Scene) {
    for port in scene.ports.iter().filter(|port| scene.label_rect(port).width() > 0) {
        let rect = scene.label_rect(port);
        let text = scene.text(port.label);
        for node in scene.nodes_in(rect) {
            let is_around = is_inside(scene, scene.nodes[port.node as usize].parent, node);
            assert!(is_around && scene.nodes[node].rect.contains(rect), "label {text} is on {}", name(scene, node));
        }
        let others = scene.ports_in(rect).map(|other| scene.label_rect(other)).filter(|other| other.width() > 0);
        assert_eq!(others.filter(|other| other.overlaps(rect)).count(), 1, "label {text} is on another");
    }
}

fn joins_its_ends(scene: &Scene, edge: &Edge) {
    let path = scene.path(edge);
    let target = scene.nodes[edge.to as usize].rect;
    let first = path[0];
    let last = path[path.len() - 1];
    match scene.nodes.get(edge.tag as usize) {
        Some(tag) => assert!(tag.rect.contains(Rect::around(first, 0)), "a leg misses its tag"),
        // A distant input of a section is only counted, until one of its ends is selected.
        None if path.len() == 1 && !edge.is_branch() => {
            assert!(edge.port != NONE && scene.text(scene.nodes[edge.to as usize].detail).contains('↑'))
        }
        None => assert_eq!(first, scene.ports[edge.port as usize].at),
    }
    if path.len() > 1 {
        assert!(last.y == target.top && target.left < last.x && last.x < target.right, "{last:?} is not on {target:?}");
    }
}

fn crosses_no_node_or_label(scene: &Scene, edge: &Edge) {
    let source = if edge.tag == NONE { scene.source(edge) } else { edge.tag };
    let holds_an_end =
        |node| [source, edge.to].iter().any(|&end| is_inside(scene, scene.nodes[end as usize].parent, node));
    for curve in curves(scene.path(edge)) {
        let hull = curve.iter().fold(Rect::EMPTY, |hull, &point| hull.union(Rect::around(point, 0)));
        let nodes = scene.nodes_in(hull).filter(|&node| !holds_an_end(node)).map(|node| scene.nodes[node].rect);
        for obstacle in nodes.chain(scene.ports_in(hull).map(|port| scene.label_rect(port))) {
            for (x, y) in (0..=64).map(|step| along(curve, f64::from(step) / 64.0)) {
                let spot = Rect::around(Point::new(x.round() as i32, y.round() as i32), 0);
                let is_met = obstacle.overlaps(if curve[0].x == curve[3].x { hull } else { spot });
                assert!(!is_met, "an edge to {} runs through {obstacle:?}", name(scene, edge.to as usize));
            }
        }
    }
}

/// From left to right, and in a grid row by row.
fn operands_are_in_order(scene: &Scene) {
    let mut ends: HashMap<Key, Vec<(u32, [i32; 2])>> = HashMap::new();
    for edge in scene.edges.iter().filter(|edge| edge.operand != NONE) {
        let end = scene.path(edge).last().unwrap();
        ends.entry(edge.user).or_default().push((edge.operand, [end.y, end.x]));
    }
    for ends in ends.values_mut() {
        ends.sort();
        assert!(ends.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1), "operands out of order: {ends:?}");
    }
}

/// Each op that is not folded away has a node, and each of its uses one edge.
fn nothing_is_dropped(ir: &Ir, view: &View, scene: &Scene) {
    let is_box = |kind: NodeKind| kind.is_leaf_op() || kind == NodeKind::Open;
    let boxes: HashSet<Key> = scene.nodes.iter().filter(|node| is_box(node.kind)).map(|node| node.op).collect();
    let chips = scene.nodes.iter().filter(|node| node.kind == NodeKind::Chip).map(|node| node.op);
    let stood_for: HashSet<Key> = chips.chain(scene.aliases.iter().map(|alias| alias.op)).collect();
    let edges: HashMap<(Key, u32), &Edge> = scene.edges.iter().map(|edge| ((edge.user, edge.operand), edge)).collect();
    let folded: HashSet<Key> =
        scene.nodes.iter().filter(|node| node.kind == NodeKind::Folded).map(|node| node.op).collect();
    let is_hidden = |op: OpId| ir.ancestors(op).any(|around| folded.contains(&Key::of(around)));
    for op in ir.walk(view.root).skip(1).filter(|&op| !is_hidden(op)) {
        if !boxes.contains(&Key::of(op)) {
            assert!(stood_for.contains(&Key::of(op)), "{} is not shown", ir.op_name(op));
            continue;
        }
        for (value, index) in ir[op].operands().zip(0..) {
            let edge =
                edges.get(&(Key::of(op), index)).unwrap_or_else(|| panic!("{:?} is not shown", Target::Use(op, index)));
            assert_eq!(edge.value, Key::of(value));
            assert!(
                scene
                    .ports
                    .get(edge.port as usize)
                    .is_none_or(|port| port.value == edge.value && (port.wired || port.stubbed))
            );
        }
    }
}
