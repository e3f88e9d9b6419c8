//! Finding one's way in a scene: walking with the arrow keys, and keeping one's place when the scene is replaced.

use crate::ir::OpId;
use crate::layout::{NONE, Node, NodeKind, Point, Rect, Scene, Target, Tone};
use crate::sort::Sort;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// From `from`, to the nearest definition above, the nearest user below, or the next node at a side.
pub(super) fn walk(scene: &Scene, from: Target, direction: Direction) -> Option<Target> {
    let here = scene.node_for(from)?;
    let is_here = |node: u32| scene.nodes.get(node as usize).is_some_and(|node| std::ptr::eq(node, here));
    let edges = scene.edges.iter();
    let reachable: Vec<u32> = match direction {
        Direction::Up => edges.filter(|edge| is_here(edge.to)).map(|edge| scene.source(edge)).collect(),
        Direction::Down => edges.filter(|edge| is_here(scene.source(edge))).map(|edge| edge.to).collect(),
        Direction::Left | Direction::Right => {
            let row = Rect { top: here.rect.top, bottom: here.rect.top + 1, ..scene.bounds() };
            let is_beside = |node: &Node| match direction {
                Direction::Left => node.rect.right <= here.rect.left,
                _ => node.rect.left >= here.rect.right,
            };
            let beside = scene.nodes_in(row).filter(|&node| is_beside(&scene.nodes[node]));
            beside.map(|node| node as u32).collect()
        }
    };
    // A chip is nearer than anything, but leads nowhere.
    let cost = |&node: &u32| {
        let node = &scene.nodes[node as usize];
        (node.kind == NodeKind::Chip, node.head().center().distance(here.head().center()))
    };
    let nearest = reachable.into_iter().filter(|&node| node != NONE).min_by_key(cost)?;
    // A branch leads to a block, which is entered at its first node.
    scene.target_of(nearest).or_else(|| scene.target_of(nearest + 1))
}

/// The ops in `area`, nearest to its middle first.
pub(super) fn central_ops(scene: &Scene, area: Rect) -> Vec<&Node> {
    let nodes = scene.nodes_in(area).map(|node| &scene.nodes[node]);
    let mut ops: Vec<_> = nodes.filter(|node| node.kind.is_leaf_op() && node.op.op().is_some()).collect();
    ops.order_by_key(|node| node.rect.center().distance(area.center()));
    ops
}

/// How far the second op, in `new`, is from where the first was in `old`, if that was in `area`.
pub(super) fn shift_of_pair(old: &Scene, new: &Scene, [before, after]: [OpId; 2], area: Rect) -> Option<Point> {
    let before = old.node_for(Target::Op(before)).filter(|node| node.head().overlaps(area))?;
    Some(new.node_for(Target::Op(after))?.head().center() - before.head().center())
}

/// How far the first of `pairs` is from what it was; or, if that was not in `area`, one near the middle of it.
pub(super) fn shift_of_pairs(old: &Scene, new: &Scene, pairs: &[[OpId; 2]], area: Rect) -> Option<Point> {
    let by_source: rustc_hash::FxHashMap<_, _> = pairs.iter().map(|pair| (pair[0], pair)).collect();
    let central = central_ops(old, area).into_iter().filter_map(|node| by_source.get(&node.op.op()?).copied());
    pairs.first().into_iter().chain(central).find_map(|&pair| shift_of_pair(old, new, pair, area))
}

/// How far `anchor` has moved between two scenes; or, failing that, something near the middle of `area`.
pub(super) fn shift_by_key(old: &Scene, new: &Scene, anchor: Option<OpId>, area: Rect) -> Option<Point> {
    const CANDIDATES: usize = 12;
    let chosen = anchor.and_then(|op| old.node_for(Target::Op(op))).filter(|node| node.head().overlaps(area));
    chosen.into_iter().chain(central_ops(old, area).into_iter().take(CANDIDATES)).find_map(|before| {
        let after = new.node_for(Target::Op(before.op.op()?))?;
        // A fold button stays under the pointer; anything else keeps its middle.
        let x = |node: &Node| {
            if before.kind == after.kind && !node.kind.is_frame() { node.rect.center().x } else { node.rect.left }
        };
        Some(Point::new(x(after) - x(before), after.rect.top - before.rect.top))
    })
}

/// How far what was in `area` has moved after the text was edited. Keys do not outlive that, so ops are paired by
/// their names, from both ends up to the edit. They may have moved apart, and then the most of them stay in sight.
pub(super) fn shift_by_text(old: &Scene, new: &Scene, area: Rect) -> Option<Point> {
    const CANDIDATES: usize = 24;
    fn ops(scene: &Scene) -> Vec<&Node> {
        // A constant gets a box when it loses its last use, however far from the edit it is.
        let mut ops: Vec<_> =
            scene.nodes.iter().filter(|node| node.kind.is_leaf_op() && node.tone != Tone::Quiet).collect();
        // Keys are given out in the order of the text.
        ops.order_by_key(|node| node.op.op());
        ops
    }
    let before = ops(old);
    let after = ops(new);
    let is_same = |(a, b): &(&&Node, &&Node)| old.text(a.title) == new.text(b.title);
    let head = before.iter().zip(&after).take_while(is_same).count();
    let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(is_same);
    let pairs = before.iter().zip(&after).take(head).chain(tail).filter(|(node, _)| node.rect.overlaps(area));
    let mut moves: Vec<_> = pairs.map(|(from, to)| (from.rect.center(), to.rect.center())).collect();
    moves.order_by_key(|(from, _)| from.distance(area.center()));
    let kept =
        |&shift: &Point| moves.iter().filter(|(_, to)| (*to - shift).distance(area.center()) <= reach(area)).count();
    moves.iter().take(CANDIDATES).map(|&(from, to)| to - from).rev().max_by_key(kept)
}

/// How far from the middle of `area` its corners are.
fn reach(area: Rect) -> u32 {
    area.center().distance(Point::new(area.left, area.top))
}
