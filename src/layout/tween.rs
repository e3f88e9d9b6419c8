//! The pictures between two scenes of the same IR.

use rustc_hash::FxHashMap;

use super::geometry::{Point, Rect};
use super::scene::{NONE, Node, NodeKind, Scene};

/// A scene whose visible parts are on their way from where another scene had them.
pub struct Tween {
    scene: Scene,
    /// What moves: its number, where it starts, and where it ends.
    nodes: Vec<(usize, Rect, Rect)>,
    ports: Vec<(usize, Point, Point)>,
    points: Vec<(usize, Point, Point)>,
}

fn between(from: i32, to: i32, progress: f64) -> i32 {
    from + (f64::from(to - from) * progress).round() as i32
}

impl Point {
    fn toward(self, to: Point, progress: f64) -> Point {
        Point::new(between(self.x, to.x, progress), between(self.y, to.y, progress))
    }
}

impl Rect {
    /// `self` at 0, and `to` at 1.
    pub fn toward(self, to: Rect, progress: f64) -> Rect {
        Rect {
            left: between(self.left, to.left, progress),
            top: between(self.top, to.top, progress),
            right: between(self.right, to.right, progress),
            bottom: between(self.bottom, to.bottom, progress),
        }
    }
}

impl Tween {
    /// `shift` takes a place in `old` to the place in `new` that is at the same spot on the screen. Only what ends in
    /// `area` of `new` moves.
    pub fn new(old: &Scene, new: &Scene, shift: Point, area: Rect) -> Self {
        let identity =
            |scene: &Scene, node: &Node| (node.op, node.value, node.kind as u8, scene.text(node.title).to_owned());
        let is_tag = |node: &&Node| matches!(node.kind, NodeKind::Chip | NodeKind::Stub);
        let near = area.grown(area.height()).moved(Point::default() - shift);
        let before = old.nodes_in(near).map(|node| &old.nodes[node]).filter(|node| !is_tag(node));
        let before: FxHashMap<_, _> = before.map(|node| (identity(old, node), node.rect.moved(shift))).collect();

        // How far from its end each node starts. Ports, tags and the ends of edges go with their node.
        let offset = |node: u32| {
            let node = new.nodes.get(node as usize);
            let start = node.and_then(|node| Some(before.get(&identity(new, node))?.center() - node.rect.center()));
            start.unwrap_or_default()
        };
        let moving = |node: usize| Some((node, *before.get(&identity(new, &new.nodes[node]))?, new.nodes[node].rect));
        let mut nodes: Vec<_> = new.nodes_in(area).filter_map(moving).collect();
        let ports = new.port_index.near(area).flatten().map(|index| (index, &new.ports[index]));
        let ports = ports.map(|(index, port)| (index, port.at + offset(port.node), port.at)).collect();
        let mut points = Vec::new();
        for edge in new.edges_in(area) {
            let last = offset(edge.to);
            let first = if edge.tag == NONE { offset(new.source(edge)) } else { last };
            nodes.extend(
                new.nodes.get(edge.tag as usize).map(|tag| (edge.tag as usize, tag.rect.moved(last), tag.rect)),
            );
            let path = new.path(edge);
            let top = path.first().map_or(0, |point| point.y);
            let bottom = path.last().map_or(0, |point| point.y);
            for (index, &point) in (edge.points[0] as usize..).zip(path) {
                let along = if top == bottom { 1.0 } else { f64::from(point.y - top) / f64::from(bottom - top) };
                points.push((index, point + first.toward(last, along.clamp(0.0, 1.0)), point));
            }
        }
        Tween { scene: new.clone(), nodes, ports, points }
    }

    /// The picture at `progress`, from 0 to 1. Its nodes have the numbers of the new scene's.
    pub fn at(&mut self, progress: f64) -> &Scene {
        self.nodes.iter().for_each(|&(node, from, to)| self.scene.nodes[node].rect = from.toward(to, progress));
        self.ports.iter().for_each(|&(port, from, to)| self.scene.ports[port].at = from.toward(to, progress));
        self.points.iter().for_each(|&(point, from, to)| self.scene.points[point] = from.toward(to, progress));
        &self.scene
    }
}
