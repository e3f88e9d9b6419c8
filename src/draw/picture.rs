//! How a scene looks, at each level of detail.

use super::emphasis::Ghost;
use super::{Color, Emphasis, Font, MarkKind, Painter, Stroke, Theme};
use crate::layout::metrics::{
    DETAIL_HEIGHT, FOLD_WIDTH, LABEL_HEIGHT, LINE_FONT, LINE_INSET, PADDING, SMALL_FONT, TITLE_FONT, columns,
    name_width, split_name, text_width,
};
use crate::layout::{Edge, Hue, NONE, Node, NodeKind, Point, Port, Rect, Scene, Tone};
use crate::sort::Sort;

/// Below this zoom small type cannot be read, so only names are drawn, and larger.
const NAMES_ONLY: f64 = 0.55;
/// Below this zoom there are only shapes, the titles of frames, and landmarks.
const SHAPES_ONLY: f64 = 0.25;
/// Below this zoom edges are left out too.
const NO_EDGES: f64 = 0.04;

/// One view of a scene.
pub struct Picture<'a> {
    pub scene: &'a Scene,
    pub emphasis: &'a Emphasis,
    pub theme: Theme,
    /// Only what overlaps this is drawn.
    pub area: Rect,
    /// Pixels on the screen for one unit of the scene.
    pub zoom: f64,
}

impl Picture<'_> {
    pub fn paint(&self, painter: &mut impl Painter) {
        let nodes = &self.scene.nodes;
        let (frames, leaves): (Vec<_>, Vec<_>) =
            self.scene.nodes_in(self.area).partition(|&n| nodes[n].kind.is_frame());
        let lit = |node: usize| self.emphasis.nodes.get(&(node as u32)).copied();
        for &frame in &frames {
            self.frame(painter, &nodes[frame], lit(frame));
        }
        if self.zoom >= NO_EDGES {
            self.edges(painter, self.scene.edges_in(self.area).map(|edge| (edge, None)));
        }
        self.whole_stubs(painter);
        self.edges(painter, self.emphasis.edges.iter().map(|(edge, kind)| (edge, Some(*kind))));
        for &leaf in &leaves {
            match nodes[leaf].kind {
                NodeKind::Line => self.line(painter, &nodes[leaf], lit(leaf)),
                _ => self.leaf(painter, &nodes[leaf], lit(leaf)),
            }
        }
        if self.zoom >= NAMES_ONLY {
            let is_drawn =
                |port: &&Port| port.value.value().is_none() || nodes[port.node as usize].kind != NodeKind::Line;
            self.scene.ports_in(self.area).filter(is_drawn).for_each(|port| self.port(painter, port));
            for (port, label, is_error) in &self.emphasis.values {
                let kind = if *is_error { MarkKind::Error } else { MarkKind::Value };
                self.value(painter, &self.scene.ports[*port], label, self.theme.mark(kind));
            }
        } else {
            self.landmarks(painter, &frames, if self.zoom < SHAPES_ONLY { &leaves } else { &[] });
        }
        self.emphasis.ghosts.iter().for_each(|ghost| self.ghost(painter, ghost));
        let mut flags = Vec::new();
        for (node, kind, label) in &self.emphasis.flags {
            self.flag(painter, &nodes[*node as usize], *kind, label, &mut flags);
        }
    }

    /// A line that never gets thinner than about half its width on the screen.
    fn stroke(&self, color: Color, width: f32, dashed: bool) -> Stroke {
        Stroke { color, width: width * (0.6 / self.zoom).max(1.0) as f32, dashed: dashed && self.zoom >= SHAPES_ONLY }
    }

    fn small(&self, color: Color) -> Font {
        Font { color, size: SMALL_FONT, bold: false }
    }

    /// `rect` cut to a little more than the area: a frame can be millions of pixels tall.
    fn clipped(&self, rect: Rect) -> Rect {
        let limit = self.area.grown((40.0 / self.zoom.min(1.0)) as i32);
        let left = rect.left.max(limit.left);
        let top = rect.top.max(limit.top);
        Rect { left, top, right: rect.right.min(limit.right), bottom: rect.bottom.min(limit.bottom) }
    }

    fn outline(&self, node: &Node, usual: Color, lit: Option<MarkKind>) -> Stroke {
        let dashed = node.uncertain || node.kind == NodeKind::Stub || lit == Some(MarkKind::Removed);
        let width = if matches!(node.kind, NodeKind::Chip | NodeKind::Stub) { 1.5 } else { 2.0 };
        lit.map_or(self.stroke(usual, 1.0, dashed), |kind| self.stroke(self.theme.mark(kind), width, dashed))
    }

    fn frame(&self, painter: &mut impl Painter, node: &Node, lit: Option<MarkKind>) {
        let theme = self.theme;
        let outer = std::iter::successors(Some(node), |node| self.scene.nodes.get(node.parent as usize));
        let fill = theme.frame(outer.count() - 1);
        let rect = self.clipped(node.rect);
        let title = self.scene.text(node.title);
        if node.kind != NodeKind::Open {
            let is_block = node.kind == NodeKind::Block;
            let line = if is_block { theme.line().mix(theme.muted(), 35) } else { theme.line().mix(fill, 30) };
            painter.rect(rect, 8, Some(fill), Some(self.outline(node, line, lit)));
            if self.zoom >= NAMES_ONLY {
                let font = Font { bold: true, ..self.small(if is_block { theme.ink() } else { theme.muted() }) };
                painter.text(Point::new(node.rect.left + PADDING, node.rect.top + 16), title, font);
            }
            return;
        }
        let tone = theme.tone(node.tone);
        let head = node.head();
        painter.rect(rect, 9, Some(fill), None);
        if head.overlaps(self.area) {
            let bar = Some(fill.mix(tone, 11));
            painter.rect(self.clipped(head), 9, bar, None);
            painter.rect(self.clipped(Rect { top: head.center().y, ..head }), 0, bar, None);
        }
        painter.rect(rect, 9, None, Some(self.outline(node, theme.line().mix(tone, 28), lit)));
        if self.zoom >= NAMES_ONLY && head.overlaps(self.area) {
            let x = head.left + 13;
            let y = head.center().y;
            painter.triangle([Point::new(x - 4, y - 2), Point::new(x + 4, y - 2), Point::new(x, y + 3)], theme.muted());
            // The title of a wide frame stays in sight.
            let width = name_width(title) + 8 + text_width(self.scene.text(node.detail), TITLE_FONT);
            let left = (self.area.left + 2 * PADDING).min(head.right - PADDING - width);
            let at = Point::new(left.max(head.left + FOLD_WIDTH), y + 4);
            self.name(painter, at, node);
            let font = Font { color: tone.mix(theme.ink(), 25), size: TITLE_FONT, bold: true };
            painter.text(at + Point::new(name_width(title) + 8, 0), self.scene.text(node.detail), font);
        }
    }

    fn name(&self, painter: &mut impl Painter, at: Point, node: &Node) {
        let (dialect, rest) = split_name(self.scene.text(node.title));
        painter.text(at, dialect, self.small(self.theme.muted()));
        let font = Font { color: self.theme.ink(), size: TITLE_FONT, bold: node.tone != Tone::Quiet };
        painter.text(at + Point::new(text_width(dialect, SMALL_FONT), 0), rest, font);
    }

    fn leaf(&self, painter: &mut impl Painter, node: &Node, lit: Option<MarkKind>) {
        let theme = self.theme;
        let rect = node.rect;
        let is_op = matches!(node.kind, NodeKind::Op | NodeKind::Folded);
        let is_pill = node.kind == NodeKind::Argument || (is_op && node.value.value().is_some());
        let color = if (is_op && !is_pill) || Tone::CLASSES.contains(&node.tone) {
            theme.tone(node.tone)
        } else {
            theme.hue(node.hue)
        };
        if self.zoom < SHAPES_ONLY {
            if is_op || lit.is_some() || self.zoom >= NO_EDGES {
                let usual = theme.card().mix(color, if is_op { 70 } else { 30 });
                painter.rect(rect, 0, Some(lit.map_or(usual, |kind| theme.mark(kind))), None);
            }
            return;
        }
        let (radius, tint, line) = match node.kind {
            NodeKind::Chip => (4, 12, 12),
            NodeKind::Stub => (8, 0, 65),
            _ if is_pill => (rect.height() / 2, if Tone::CLASSES.contains(&node.tone) { 28 } else { 0 }, 70),
            _ if node.tone == Tone::Heavy => (3, 22, 100),
            _ if Tone::CLASSES.contains(&node.tone) => (7, 28, 90),
            _ => (7, if node.tone == Tone::Quiet { 7 } else { 13 }, 55),
        };
        let fill = theme.card().mix(if node.tone == Tone::Heavy { theme.tone(Tone::Plain) } else { color }, tint);
        let mut outline = self.outline(node, theme.card().mix(color, line), lit);
        if node.tone == Tone::Heavy && lit.is_none() {
            outline.width *= 1.6;
        }
        if let Some(kind) = lit.filter(|kind| !matches!(kind, MarkKind::Input | MarkKind::User)) {
            painter.rect(rect.grown(4), radius + 4, Some(theme.frame(0).mix(theme.mark(kind), 24)), None);
        }
        // Copies lie on a stack.
        for depth in [4, 2].into_iter().filter(|_| node.copies > 1) {
            let edge = self.stroke(theme.card().mix(color, 55), 1.0, false);
            painter.rect(rect.moved(Point::new(2 * depth, depth)), radius, Some(fill), Some(edge));
        }
        painter.rect(rect, radius, Some(fill), Some(outline));
        let title = self.scene.text(node.title);
        let detail = self.scene.text(node.detail);
        let middle = rect.center();
        if self.zoom < NAMES_ONLY {
            let text = self.short_title(node);
            let size = ((rect.width() - 8) * 5 / 3 / columns(text).max(1)).min(rect.height() - 6).min(24) & !1;
            if (is_op || node.kind == NodeKind::Argument) && f64::from(size) * self.zoom >= 4.5 {
                let at = Point::new(middle.x - text_width(text, size) / 2, middle.y + size / 3);
                painter.text(at, text, Font { color: theme.ink(), size, bold: false });
            }
        } else if is_op {
            self.op_text(painter, node);
        } else if node.kind == NodeKind::Argument {
            let at = Point::new(middle.x - text_width(title, TITLE_FONT) / 2, middle.y + 4);
            painter.text(at, title, Font { color: theme.ink(), size: TITLE_FONT, bold: false });
        } else {
            self.words(painter, rect.grown(-5), middle.y + 4, [title, detail], color);
        }
    }

    /// Results, name and the rest, each in its own type. From far away, a bar for each.
    fn line(&self, painter: &mut impl Painter, node: &Node, lit: Option<MarkKind>) {
        let theme = self.theme;
        let head = self.scene.text(node.title);
        if let Some(kind) = lit {
            painter.rect(node.rect, 4, Some(theme.frame(0).mix(theme.mark(kind), 22)), None);
        }
        let (values, name) =
            head.split_at(head.rfind(' ').map_or(if node.op.op().is_some() { 0 } else { head.len() }, |at| at + 1));
        let rest = self.scene.text(node.detail);
        let tone = theme.tone(node.tone).mix(theme.ink(), 40);
        let mut at = Point::new(node.rect.left + LINE_INSET, node.rect.center().y + 4);
        for (text, color, bold) in [(values, theme.ink(), false), (name, tone, true), (rest, theme.muted(), false)] {
            let gap = if text == rest && !text.starts_with(['(', ':']) { text_width(" ", LINE_FONT) } else { 0 };
            let width = text_width(text, LINE_FONT);
            at.x += gap;
            if self.zoom >= 0.4 {
                painter.text(at, text, Font { color, size: LINE_FONT, bold });
            } else {
                painter.rect(Rect::new(at.x, at.y - 8, width, 8), 0, Some(theme.card().mix(color, 45)), None);
            }
            at.x += width;
        }
    }

    fn op_text(&self, painter: &mut impl Painter, node: &Node) {
        let title = self.scene.text(node.title);
        let detail = self.scene.text(node.detail);
        let mut middle = node.rect.center();
        if node.kind == NodeKind::Folded {
            let x = node.rect.left + 13;
            let y = middle.y;
            let corners = [Point::new(x - 2, y - 4), Point::new(x - 2, y + 4), Point::new(x + 3, y)];
            painter.triangle(corners, self.theme.muted());
            middle.x += (FOLD_WIDTH - PADDING) / 2;
        }
        let baseline =
            middle.y + 4 - if detail.is_empty() { 0 } else { DETAIL_HEIGHT * detail.lines().count() as i32 / 2 + 1 };
        self.name(painter, Point::new(middle.x - name_width(title) / 2, baseline), node);
        for (line, row) in detail.lines().zip(1..) {
            let is_symbol = line.starts_with('@') && node.copies == 0;
            let color = match () {
                _ if is_symbol => self.theme.tone(Tone::Symbol).mix(self.theme.ink(), 25),
                _ if line.starts_with('≠') || line.contains('→') => self.theme.mark(MarkKind::Changed),
                _ if node.copies > 0 && node.tone != Tone::Symbol => self.theme.muted().mix(self.theme.ink(), 50),
                _ => self.theme.muted(),
            };
            let at = Point::new(middle.x - text_width(line, SMALL_FONT) / 2, baseline + DETAIL_HEIGHT * row + 2);
            painter.text(at, line, Font { bold: is_symbol, ..self.small(color) });
        }
    }

    /// A name at the left of `rect` and a type at its right.
    fn words(&self, painter: &mut impl Painter, rect: Rect, baseline: i32, [name, ty]: [&str; 2], color: Color) {
        painter.text(Point::new(rect.left, baseline), name, self.small(self.theme.ink()));
        painter.text(Point::new(rect.right - text_width(ty, SMALL_FONT), baseline), ty, self.small(color));
    }

    fn port(&self, painter: &mut impl Painter, port: &Port) {
        let name = self.scene.text(port.name);
        let label = self.scene.text(port.label);
        let color = self.theme.hue(port.hue);
        if port.stubbed && !port.wired {
            let end = port.at + Point::new(0, LABEL_HEIGHT - 1);
            painter.paths(&[&[port.at, end]], self.stroke(color, 1.25, true));
            painter.triangle(arrowhead(end), color);
        }
        let is_used = port.wired || port.stubbed;
        let (fill, ring) =
            if is_used { (color, None) } else { (self.theme.card(), Some(self.stroke(color, 1.0, false))) };
        painter.rect(Rect::around(port.at, if is_used { 3 } else { 2 }), 3, Some(fill), ring);
        let rect = self.scene.label_rect(port);
        self.words(painter, rect, rect.bottom - 3, [name, label], color);
    }

    fn edge_stroke(&self, edge: &Edge, lit: Option<MarkKind>) -> Stroke {
        let theme = self.theme;
        let (color, width) = match lit {
            Some(kind) => (theme.mark(kind), 2.25),
            None if edge.is_branch() && edge.backward => (theme.tone(Tone::Symbol), 2.0),
            None if edge.is_branch() => (theme.muted(), 2.0),
            None => (theme.hue(edge.hue).mix(theme.frame(0), 22), 1.25),
        };
        self.stroke(color, width, edge.hue == Hue::Control)
    }

    fn edges<'e>(&self, painter: &mut impl Painter, edges: impl Iterator<Item = (&'e Edge, Option<MarkKind>)>) {
        let mut batches: Vec<(Stroke, Vec<&[Point]>)> = Vec::new();
        for (edge, lit) in edges {
            let stroke = self.edge_stroke(edge, lit);
            let path = self.scene.path(edge);
            let (low, high) = path.iter().fold((i32::MAX, i32::MIN), |(low, high), p| (low.min(p.y), high.max(p.y)));
            match batches.iter_mut().find(|(other, _)| *other == stroke) {
                _ if path.len() < 2 || high < self.area.top - 30 || low > self.area.bottom + 30 => {}
                Some((_, paths)) => paths.push(path),
                None => batches.push((stroke, vec![path])),
            }
        }
        for (stroke, paths) in batches {
            painter.paths(&paths, stroke);
            for &end in paths.iter().filter_map(|path| path.last()).filter(|_| self.zoom >= NAMES_ONLY) {
                painter.triangle(if stroke.width < 2.0 { arrowhead(end) } else { large_arrowhead(end) }, stroke.color);
            }
        }
    }

    /// Joins lit stubs to their definitions. Of a hub's thousands, the nearest to the middle of the area.
    fn whole_stubs(&self, painter: &mut impl Painter) {
        const MOST: usize = 64;
        let way = |(edge, kind): &(Edge, MarkKind)| {
            let from = self
                .scene
                .ports
                .get(edge.port as usize)
                .filter(|_| edge.is_unrouted() && (edge.tag != NONE || edge.operand == NONE))?
                .at;
            let end = self.scene.nodes.get(edge.tag as usize).unwrap_or(&self.scene.nodes[edge.to as usize]).rect;
            let to = Point::new(end.center().x, end.top);
            Rect::around(from, 40).union(Rect::around(to, 40)).overlaps(self.area).then_some(([from, to], *kind))
        };
        let mut ways: Vec<_> = self.emphasis.edges.iter().filter_map(way).collect();
        ways.order_by_key(|([_, to], _)| to.distance(self.area.center()));
        for (path, kind) in ways.into_iter().take(MOST) {
            painter.paths(&[&path], self.stroke(self.theme.mark(kind).mix(self.theme.frame(0), 35), 1.5, false));
        }
    }

    fn ghost(&self, painter: &mut impl Painter, Ghost { op, rect, title }: &Ghost) {
        let color = self.theme.mark(MarkKind::Removed);
        let middle = rect.center();
        let half = text_width(title, SMALL_FONT) / 2;
        if self.zoom >= SHAPES_ONLY && rect.overlaps(self.area) {
            painter.rect(*rect, 6, Some(self.theme.frame(0).mix(color, 8)), Some(self.stroke(color, 1.0, true)));
            painter.text(Point::new(middle.x - half, middle.y + 4), title, self.small(color));
            if op.is_some() {
                painter.rect(Rect::new(middle.x - half - 2, middle.y, 2 * half + 4, 1), 0, Some(color), None);
            }
        }
    }

    /// What a value holds: across its edge from its type, or at the end of its line in a listing.
    fn value(&self, painter: &mut impl Painter, port: &Port, label: &str, color: Color) {
        let width = text_width(label, SMALL_FONT) + 8;
        let scene = self.scene;
        let usual = Rect::new(port.at.x - 5 - width, port.at.y + 4, width, 14);
        let is_free = |rect: &Rect| {
            scene.nodes_in(*rect).all(|node| !scene.nodes[node].head().overlaps(*rect))
                && scene.ports_in(*rect).all(|other| other.at == port.at || !scene.label_rect(other).overlaps(*rect))
        };
        // The layout keeps no room for it, so it steps aside if a neighbour is in the way.
        let places = [(0, 0), (0, 16), (width + 10, 16)].map(|(right, down)| usual.moved(Point::new(right, down)));
        let rect = match &scene.nodes[port.node as usize] {
            node if node.kind == NodeKind::Line => Rect::new(node.rect.right + 4, node.rect.center().y - 7, width, 14),
            _ if !usual.grown(width).overlaps(self.area) => return,
            _ => places.into_iter().find(is_free).unwrap_or(usual),
        };
        if rect.overlaps(self.area) {
            painter.rect(rect, 4, Some(self.theme.card().mix(color, 16)), None);
            let font = Font { bold: true, ..self.small(color.mix(self.theme.ink(), 25)) };
            painter.text(Point::new(rect.left + 4, rect.top + 11), label, font);
        }
    }

    /// A label at a corner of a marked node, clear of the `earlier` ones and, if it can be, of other nodes.
    fn flag(&self, painter: &mut impl Painter, node: &Node, kind: MarkKind, label: &str, earlier: &mut Vec<Rect>) {
        const HEIGHT: i32 = 15;
        let width = text_width(label, SMALL_FONT) + 10;
        let usual = Rect::new(node.rect.left + 8 - width, node.rect.top - 10, width, HEIGHT);
        if self.zoom >= SHAPES_ONLY && usual.grown(width + node.rect.width()).overlaps(self.area) {
            let sides = [0, width - 8, node.rect.width() + width - 16];
            let places = [0, -1, -2, -3].into_iter().flat_map(|row| sides.map(|x| Point::new(x, row * (HEIGHT + 1))));
            let mut places =
                places.map(|by| usual.moved(by)).filter(|&rect| earlier.iter().all(|it| !it.overlaps(rect)));
            let is_clear = |&rect: &Rect| {
                let mut near = self.scene.nodes_in(rect).map(|other| &self.scene.nodes[other]);
                near.all(|other| !other.kind.is_leaf_op() || other.rect == node.rect)
            };
            let rect = places.clone().find(is_clear).or_else(|| places.next()).unwrap_or(usual);
            earlier.push(rect);
            painter.rect(rect, 4, Some(self.theme.mark(kind)), None);
            let font = Font { bold: true, ..self.small(self.theme.frame(0)) };
            painter.text(Point::new(rect.left + 5, rect.top + 11), label, font);
        }
    }
}

fn arrowhead(tip: Point) -> [Point; 3] {
    [tip + Point::new(-3, -6), tip + Point::new(3, -6), tip]
}

fn large_arrowhead(tip: Point) -> [Point; 3] {
    [tip + Point::new(-5, -8), tip + Point::new(5, -8), tip + Point::new(0, 1)]
}

/// The scene as a few thousand coloured rectangles at most, frames first, for a map of it.
pub fn overview(scene: &Scene, theme: Theme) -> impl Iterator<Item = (Rect, Color)> {
    const MOST: usize = 4000;
    let sample = |frames: bool| {
        let wanted = move |node: &&Node| if frames { node.kind.is_frame() } else { node.kind.is_leaf_op() };
        scene.nodes.iter().filter(wanted).step_by(scene.nodes.iter().filter(wanted).count() / MOST + 1)
    };
    let frame = move |node: &Node| theme.background().mix(theme.muted(), if node.parent == NONE { 12 } else { 22 });
    let frames = sample(true).map(move |node| (node.rect, frame(node)));
    frames.chain(sample(false).map(move |node| (node.rect, theme.tone(node.tone))))
}
