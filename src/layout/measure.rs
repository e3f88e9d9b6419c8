//! The second pass: sizes every node and arranges every block and region, innermost first.

use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::{Words, hue};
use super::geometry::{Point, Rect};
use super::layered::{Arrangement, Dependency, Extent, Item, PORT_GAP, Wire, arrange, ranks};
use super::metrics::{
    CAPTION_HEIGHT, DETAIL_HEIGHT, FOLD_WIDTH, PADDING, SMALL_FONT, TITLE_FONT, TITLE_HEIGHT, label_width, name_width,
    text_width,
};
use super::scene::{Hue, Text, Tone};
use super::shape::{Output, Shape, slots};
use super::spelled::Spelled;
use super::subject::{BlockPlan, Body, Feed, Group, GroupKind, OpPlan, RegionPlan, Subject};
use crate::ir::{BlockId, OpId, ValueId};
use crate::sort::Sort;

/// From a frame to what it holds.
const MARGIN: i32 = 16;
/// A branch that spans more ranks of blocks than this is shown only by its label.
const LONGEST_BRANCH: u32 = 48;

pub(super) struct Block {
    pub items: Vec<Measured>,
    pub arrangement: Arrangement,
}

pub(super) struct Measured {
    pub subject: Subject,
    pub shape: Shape,
    pub title: Text,
    pub detail: Text,
    /// The words on the tag of each input.
    pub tags: Vec<[Text; 2]>,
    /// The name and label of each port: results, then successors.
    pub labels: Vec<[Text; 2]>,
    pub inside: Inside,
    /// Whether it is a line of text, and not a box.
    pub is_line: bool,
}

impl Measured {
    pub fn new(subject: Subject) -> Self {
        let shape = Default::default();
        let title = Default::default();
        let detail = Default::default();
        let tags = Default::default();
        let labels = Default::default();
        let inside = Default::default();
        Self { subject, shape, title, detail, tags, labels, inside, is_line: false }
    }
}

/// The inside of an open op, relative to its top left corner.
#[derive(Default)]
pub(super) struct Inside {
    pub regions: Vec<(Point, Region)>,
    /// Where each captured value crosses the title bar.
    pub lanes: Vec<i32>,
}

pub(super) struct Region {
    /// Only a region with siblings has a caption and a frame.
    pub caption: Option<Text>,
    pub size: Point,
    pub blocks: Vec<Placed>,
    pub branches: Vec<Branch>,
}

/// A block within its region.
pub(super) struct Placed {
    pub block: Block,
    pub at: Point,
    /// Only a block with siblings has a label and a frame.
    pub frame: Option<(Text, Rect)>,
}

pub(super) struct Branch {
    pub from: usize,
    /// Among the ports of the block's last op.
    pub port: usize,
    pub to: usize,
    pub backward: bool,
    /// Empty if it is too long to draw.
    pub route: Vec<Point>,
}

impl Block {
    /// Its items, with all that are inside them.
    pub fn count(&self) -> usize {
        let regions = self.items.iter().flat_map(|item| &item.inside.regions);
        let inner = regions.flat_map(|(_, region)| &region.blocks).map(|placed| placed.block.count());
        self.items.len() + inner.sum::<usize>()
    }

    /// Each value that comes in through the top, and where.
    pub fn entries(&self) -> impl Iterator<Item = (ValueId, i32)> {
        self.items.iter().zip(&self.arrangement.origins).map_while(|(item, origin)| match item.subject {
            Subject::Entry(value) => Some((value, origin.x)),
            _ => None,
        })
    }
}

pub(super) struct Measurer<'a, 'w> {
    pub words: &'w mut Words<'a>,
    pub stubbed: &'w FxHashSet<ValueId>,
    /// Set for the control-flow view.
    pub spelled: Option<Spelled<'w>>,
}

impl Measurer<'_, '_> {
    pub fn block(&mut self, plan: BlockPlan) -> Block {
        if self.spelled.is_some() {
            return self.lines(plan);
        }
        let mut items = Vec::with_capacity(plan.items.len());
        let mut boxes = Vec::with_capacity(plan.items.len());
        for (subject, rank) in plan.items {
            let in_order = plan.arguments_on_top && matches!(subject, Subject::Argument(_));
            let item = self.item(subject);
            let is_heavy = matches!(&item.subject, Subject::Op(plan) if plan.tone(self.words.describer) == Tone::Heavy);
            boxes.push(Item { rank, extent: item.shape.extent, slide: item.shape.slide, in_order, is_heavy });
            items.push(item);
        }
        let mut wires = Vec::with_capacity(2 * items.len());
        for (to, target) in items.iter().enumerate() {
            let Subject::Op(plan) = &target.subject else { continue };
            let lanes = target.inside.lanes.iter().map(|x| target.shape.body.left + x);
            let places = target.shape.slots.iter().map(|slot| slot.left).chain(lanes);
            for (input, to_x) in plan.inputs.iter().chain(&plan.captures).zip(places) {
                if let Feed::Wire { item, output } = input.feed {
                    wires.push(Wire { from: item, from_x: items[item].shape.ports[output].x, to, to_x });
                }
            }
        }
        Block { arrangement: arrange(&boxes, &wires), items }
    }

    pub fn item(&mut self, subject: Subject) -> Measured {
        let none = Text::default();
        let mut item = Measured::new(subject);
        match item.subject {
            Subject::Entry(_) => item.shape.ports.push(Point::default()),
            Subject::Argument(value) | Subject::Outside(value) => {
                item.title = self.words.name_of(value);
                item.labels.push([none, self.words.sharded_type_of(value)]);
                let size = Point::new(text_width(self.words.get(item.title), TITLE_FONT) + 2 * PADDING, 22);
                item.shape = Shape::new(size, Vec::new(), &[self.output(item.labels[0], true)]);
            }
            Subject::Op(_) => self.op(&mut item),
        }
        item
    }

    fn width(&self, [first, second]: [Text; 2]) -> i32 {
        label_width(self.words.get(first), self.words.get(second))
    }

    pub fn output(&self, label: [Text; 2], used: bool) -> Output {
        Output { label_width: self.width(label), used }
    }

    fn op(&mut self, item: &mut Measured) {
        let Subject::Op(plan) = &mut item.subject else { return };
        let describer = self.words.describer;
        let ir = describer.ir;
        let face = describer.face(plan.op);
        let (title, detail) = match (&plan.group, &plan.body) {
            (Some(group), _) => (self.words.add(&group.title), self.words.add_whole(&group.detail)),
            (None, _) if self.spelled.is_some() && ir.attr(face, "sym_name").is_none() => {
                self.spelling(plan.op).unwrap_or_default()
            }
            (None, Body::None) if plan.drawn_inputs() < plan.inputs.len() => {
                let distant = plan.inputs.len() - plan.drawn_inputs();
                (
                    self.words.op_name(face),
                    self.words.add(&format!("{} operands · ↑{distant}", ir[face].operands().len())),
                )
            }
            (None, Body::Folded) => (self.words.op_name(face), self.summary(plan.op)),
            (None, _) => (self.words.op_name(face), self.words.detail_or_resharding(face)),
        };
        item.title = title;
        item.detail = match &plan.note {
            Some(note) => self.words.add_whole(format!("{}\n{note}", self.words.get(detail)).trim_start()),
            None => detail,
        };

        // These stay until the scene is written, and a vector would otherwise make room for four.
        item.tags.reserve_exact(plan.inputs.len());
        item.labels.reserve_exact(ir[plan.op].results().len());
        let mut widths = Vec::with_capacity(plan.inputs.len());
        for input in &plan.inputs {
            let words = match input.feed {
                Feed::Spelled => continue,
                Feed::Wire { .. } => None,
                Feed::Chip(constant) => Some([self.words.detail(constant), self.words.type_of(input.value)]),
                Feed::Stub => Some([self.words.name_of(input.value), self.words.type_of(input.value)]),
            };
            item.tags.push(words.unwrap_or_default());
            widths.push(words.map(|words| self.width(words) + 10));
        }
        let mut outputs = Vec::new();
        let group = plan.group.as_deref();
        if let Some(group) = group.filter(|group| group.is_bundled()) {
            let text = match (group.kind, &group.outputs[..]) {
                // The one that is used first is the one that the next section goes on with.
                (GroupKind::Section { .. }, [first, rest @ ..]) => {
                    let ty = self.words.type_of(*first);
                    format!("{} +{}", self.words.get(ty), rest.len())
                }
                (_, outputs) => format!("{} values", outputs.len()),
            };
            let label = [Text::default(), self.words.add(&text)];
            outputs.push(self.output(label, true));
            item.labels.push(label);
        }
        for &result in group.map_or(ir[plan.op].results(), Group::apart) {
            let used = ir[result].has_uses();
            let name = if self.stubbed.contains(&result) { self.words.name_of(result) } else { Text::default() };
            let is_idle_control = !used && hue(ir, result) == Hue::Control;
            let label = [name, if is_idle_control { Text::default() } else { self.words.sharded_type_of(result) }];
            outputs.push(self.output(label, used));
            item.labels.push(label);
        }
        for successor in ir[plan.op].successors().iter().filter(|_| group.is_none()) {
            let label = [Text::default(), self.block_label(successor.block)];
            outputs.push(self.output(label, true));
            item.labels.push(label);
        }

        let name = name_width(self.words.get(item.title));
        let detail = self.words.get(item.detail);
        item.shape = if matches!(plan.body, Body::Open(_)) {
            let title = FOLD_WIDTH + name + 8 + text_width(detail, TITLE_FONT) + PADDING;
            let (shape, inside) = self.frame(plan, title, slots(&widths), &outputs);
            item.inside = inside;
            shape
        } else {
            let button = if matches!(plan.body, Body::Folded) { FOLD_WIDTH - PADDING } else { 0 };
            let widest = detail.lines().map(|line| text_width(line, SMALL_FONT)).fold(name, i32::max);
            let width = widest + 2 * PADDING + button;
            let height = TITLE_HEIGHT + DETAIL_HEIGHT * detail.lines().count() as i32;
            Shape::new(Point::new(width, height), slots(&widths), &outputs)
        };
    }

    /// What a folded op holds: its symbol and a count, or the one op that does its work.
    fn summary(&mut self, op: OpId) -> Text {
        let describer = self.words.describer;
        let ir = describer.ir;
        let count = ir.walk(op).count() - 1;
        let symbol = describer.symbols(op).next().map(|name| format!("@{name} · ")).unwrap_or_default();
        self.words.add(&match ir.walk(op).nth(1) {
            Some(only) if count == 2 && symbol.is_empty() => ir.op_name(only).to_string(),
            _ => format!("{symbol}{count} op{}", if count == 1 { "" } else { "s" }),
        })
    }

    pub fn block_label(&mut self, block: BlockId) -> Text {
        let ir = self.words.describer.ir;
        self.words.add(ir[block].label().map_or("entry", |label| &ir[label]))
    }

    /// An open op: a title bar, then its regions side by side. Captured values cross the bar right of the title and
    /// the operands, and bend toward their regions below it.
    fn frame(&mut self, plan: &mut OpPlan, title: i32, slots: Vec<Rect>, outputs: &[Output]) -> (Shape, Inside) {
        let Body::Open(plans) = &mut plan.body else { return Default::default() };
        let plans = std::mem::take(plans);
        let has_lanes = !plan.captures.is_empty();
        let has_siblings = plans.len() > 1;
        let mut regions = Vec::new();
        let mut end = Point::new(MARGIN, 0);
        for (index, region) in plans.into_iter().enumerate() {
            let caption = has_siblings.then(|| self.words.add(&self.words.describer.region_name(plan.op, index)));
            let region = self.region(region, caption);
            let at = Point::new(end.x, 0);
            end = Point::new(end.x + region.size.x + MARGIN, end.y.max(region.size.y));
            regions.push((at, region));
        }

        let mut wishes = FxHashMap::default();
        for (at, region) in regions.iter().rev() {
            for placed in &region.blocks {
                wishes.extend(placed.block.entries().map(|(value, x)| (value, at.x + placed.at.x + x)));
            }
        }
        plan.captures.order_by_key(|input| wishes[&input.value]);
        let operands = slots.iter().copied().reduce(Rect::union).unwrap_or_default();
        let first_lane = title.max(operands.width() + 2 * MARGIN);
        // Centre the contents under the title and the lanes, where those are wider.
        let bare = Shape::new(Point::default(), slots.clone(), outputs).body.width();
        let least = (first_lane + plan.captures.len() as i32 * PORT_GAP).max(bare).max(operands.width() + 2 * MARGIN);
        let indent = (least - end.x).max(0) / 2;
        let mut lanes = Vec::new();
        let mut next = first_lane;
        let mut bend = 0;
        for input in &plan.captures {
            let wish = wishes[&input.value] + indent;
            lanes.push(next.max(wish));
            bend = bend.max(next - wish);
            next = next.max(wish) + PORT_GAP;
        }
        let fan = if has_siblings && has_lanes { 32 } else { MARGIN };
        let top = TITLE_HEIGHT
            + if bend > 0 {
                (24 + bend / 8).clamp(fan, 80)
            } else if has_lanes && !has_siblings {
                10
            } else {
                fan
            };
        for (at, _) in &mut regions {
            *at = *at + Point::new(indent, top);
        }

        let width = (least.max(end.x).max(next) + 1) & !1;
        let free = lanes.first().copied().unwrap_or(width);
        let shift = Point::new(free / 2 - width / 2 - operands.center().x, 0);
        let slots = slots.into_iter().map(|slot| slot.moved(shift)).collect();
        let mut shape = Shape::new(Point::new(width, top + end.y + MARGIN), slots, outputs);
        if has_lanes {
            shape.slide = 0;
        }
        (shape, Inside { regions, lanes })
    }

    fn region(&mut self, plan: RegionPlan, caption: Option<Text>) -> Region {
        let ids: Vec<BlockId> = plan.blocks.iter().map(|&(id, _)| id).collect();
        let ends: Vec<_> = ids.iter().map(|&id| self.words.describer.ir[id].last()).collect();
        let mut blocks = Vec::new();
        for (_, block) in plan.blocks {
            blocks.push(Placed { block: self.block(block), at: Point::default(), frame: None });
        }
        let (mut size, mut branches) = match &blocks[..] {
            [] => Default::default(),
            [only] => (only.block.arrangement.size, Vec::new()),
            _ => self.control_flow(&ids, &ends, &mut blocks),
        };
        if let Some(caption) = caption {
            let caption_end = text_width(self.words.get(caption), SMALL_FONT) + 2 * PADDING;
            let first_entry = blocks.iter().flat_map(|placed| placed.block.entries()).map(|(_, x)| x).min();
            let by = Point::new(first_entry.map_or(0, |x| caption_end - x).max(MARGIN), CAPTION_HEIGHT + 4);
            for placed in &mut blocks {
                placed.at = placed.at + by;
                placed.frame = placed.frame.map(|(label, rect)| (label, rect.moved(by)));
            }
            branches.iter_mut().flat_map(|branch| &mut branch.route).for_each(|point| *point = *point + by);
            size = Point::new(caption_end.max(by.x + size.x + MARGIN), by.y + size.y + MARGIN);
        }
        Region { caption, size, blocks, branches }
    }

    /// Frames the blocks of a region and arranges them by their branches. `ends` are their last ops.
    fn control_flow(&mut self, ids: &[BlockId], ends: &[Option<OpId>], blocks: &mut [Placed]) -> (Point, Vec<Branch>) {
        let ir = self.words.describer.ir;
        let number: FxHashMap<BlockId, usize> = ids.iter().copied().zip(0..).collect();
        let targets = |from: usize| {
            let successors = ends[from].into_iter().flat_map(|end| ir[end].successors()).enumerate();
            successors.filter_map(|(index, successor)| Some((index, *number.get(&successor.block)?)))
        };
        let mut branches = Vec::new();
        let mut dependencies = Vec::new();
        for (from, end) in ends.iter().enumerate() {
            for (successor, to) in targets(from) {
                let port = end.map_or(0, |end| ir[end].results().len()) + successor;
                branches.push(Branch { from, port, to, backward: false, route: Vec::new() });
                dependencies.push(Dependency { from, to, pulls: false });
                // What follows a loop goes below the whole of it.
                let exits = targets(to).take(2).filter(|&(_, exit)| to < from && from < exit);
                dependencies.extend(exits.map(|(_, to)| Dependency { from, to, pulls: false }));
            }
        }
        let rank = ranks(ids.len(), 0, &dependencies);

        let mut items = Vec::new();
        for (index, placed) in blocks.iter_mut().enumerate() {
            let label = self.block_label(ids[index]);
            let content = placed.block.arrangement.size;
            let half = (content.x / 2 + MARGIN).max(text_width(self.words.get(label), SMALL_FONT) / 2 + PADDING + 1);
            let height = CAPTION_HEIGHT + 4 + content.y + if targets(index).next().is_some() { 4 } else { MARGIN };
            placed.at = Point::new(-content.x / 2, CAPTION_HEIGHT + 4);
            placed.frame = Some((label, Rect::new(-half, 0, 2 * half, height)));
            let extent = Extent { left: half, right: half, above: 10, below: height + 2 };
            items.push(Item { rank: rank[index], extent, ..Item::default() });
        }
        let mut wires = Vec::new();
        let mut wired = Vec::new();
        for (index, branch) in branches.iter_mut().enumerate() {
            branch.backward = rank[branch.to] <= rank[branch.from];
            let Placed { block, at, .. } = &blocks[branch.from];
            let Some((end, origin)) = block.items.last().zip(block.arrangement.origins.last()) else { continue };
            let port = end.shape.ports.get(branch.port).filter(|_| end.shape.has_row_of_ports());
            if let Some(port) = port.filter(|_| rank[branch.from].abs_diff(rank[branch.to]) <= LONGEST_BRANCH) {
                // A loop closes on the side away from its exit.
                let exits_left = targets(branch.to).next().is_some_and(|(_, first)| first > branch.from);
                let to_x = i32::from(branch.backward) * if exits_left { PORT_GAP } else { -PORT_GAP };
                wires.push(Wire { from: branch.from, from_x: at.x + origin.x + port.x, to: branch.to, to_x });
                wired.push(index);
            }
        }
        let arrangement = arrange(&items, &wires);
        for (wire, index) in wired.into_iter().enumerate() {
            branches[index].route = arrangement.routes[wire].to_vec();
        }
        for (placed, &origin) in blocks.iter_mut().zip(&arrangement.origins) {
            placed.at = placed.at + origin;
            placed.frame = placed.frame.map(|(label, rect)| (label, rect.moved(origin)));
        }
        (arrangement.size, branches)
    }
}
