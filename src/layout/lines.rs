//! Measures a block of the control-flow view: a line of text for each op.

use super::geometry::Point;
use super::layered::{Item, stack};
use super::measure::{Block, Measured, Measurer};
use super::metrics::{LINE_FONT, LINE_HEIGHT, LINE_INSET, text_width};
use super::scene::Text;
use super::shape::Shape;
use super::spelled::Spelled;
use super::subject::{BlockPlan, Body, OpPlan, Subject};
use crate::ir::{Ir, OpId};

/// The most characters that follow an op's name.
const LINE_LIMIT: usize = 72;
/// Above and below a frame among the lines.
const FRAME_GAP: i32 = 6;

/// On one line, with single spaces, and cut short.
fn squeezed(text: &str) -> String {
    let mut line = String::new();
    for word in text.split_whitespace() {
        if line.len() > 4 * LINE_LIMIT {
            break;
        }
        line.extend((!line.is_empty()).then_some(' ').into_iter().chain(word.chars().take(LINE_LIMIT + 1)));
    }
    super::describe::clip(&line, LINE_LIMIT)
}

/// `%0 = arith.addi` and `%a, %b : i32`, for an op that there is no text of.
fn summed_up(ir: &Ir, op: OpId) -> [String; 2] {
    let list = |words: &mut dyn Iterator<Item = String>| words.take(LINE_LIMIT).collect::<Vec<_>>().join(", ");
    let results = list(&mut ir[op].results().iter().filter_map(|&value| ir.value_name(value)));
    let operands = list(&mut ir[op].operands().filter_map(|value| ir.value_name(value)));
    let types = ir[op].results().iter().filter_map(|&value| ir[value].ty());
    let types = list(&mut types.map(|ty| ir.context.type_preview(ty, LINE_LIMIT)));
    let head = if results.is_empty() { ir.op_name(op).into() } else { format!("{results} = {}", ir.op_name(op)) };
    [head, if types.is_empty() { operands } else { format!("{operands} : {types}") }]
}

impl Measurer<'_, '_> {
    /// What the text says of `op` up to the end of its name, and from there to its first region or its location.
    pub(super) fn spelling(&mut self, op: OpId) -> Option<(Text, Text)> {
        let Spelled { text, spans } = self.spelled?;
        let describer = self.words.describer;
        let Some([whole, name]) = spans(op) else {
            let [head, rest] = summed_up(describer.ir, op);
            return Some((self.words.add_whole(&squeezed(&head)), self.words.add_whole(&squeezed(&rest))));
        };
        let mut rest = text.get(name.end as usize..whole.end as usize)?;
        if describer.wrapped(op).is_none() && !describer.ir[op].regions().is_empty() {
            rest = rest.lines().next().unwrap_or(rest).trim_end().trim_end_matches(['{', '(', ' ']);
        }
        let rest = rest.rsplit_once(" loc(").map_or(rest, |(rest, _)| rest);
        let head = squeezed(text.get(whole.start as usize..name.end as usize)?);
        Some((self.words.add_whole(&head), self.words.add_whole(&squeezed(rest))))
    }

    pub(super) fn lines(&mut self, plan: BlockPlan) -> Block {
        let mut items: Vec<Measured> = plan.items.into_iter().map(|(subject, _)| self.line(subject)).collect();
        let width = |item: &Measured| {
            let [head, rest] = [item.title, item.detail].map(|text| self.words.get(text));
            text_width(head, LINE_FONT) + text_width(" ", LINE_FONT) + text_width(rest, LINE_FONT) + 2 * LINE_INSET
        };
        let size = Point::new(items.iter().filter(|item| item.is_line).map(width).max().unwrap_or(0), LINE_HEIGHT);
        let mut boxes = Vec::new();
        for item in &mut items {
            let mut extent = item.shape.extent;
            if item.is_line {
                item.shape = self.line_shape(item, size);
                extent = item.shape.extent;
            } else {
                extent.above += FRAME_GAP;
                extent.below += FRAME_GAP;
            }
            boxes.push(Item { extent, ..Item::default() });
        }
        Block { arrangement: stack(&boxes), items }
    }

    fn line(&mut self, subject: Subject) -> Measured {
        let (title, detail) = match subject {
            Subject::Op(OpPlan { op, body: Body::None, .. }) => self.spelling(op).unwrap_or_default(),
            Subject::Argument(value) => {
                let ir = self.words.describer.ir;
                let ty = ir[value].ty().map(|ty| squeezed(&format!(": {}", ir.context.type_text(ty))));
                (self.words.name_of(value), self.words.add_whole(&ty.unwrap_or_default()))
            }
            _ => return self.item(subject),
        };
        Measured { title, detail, is_line: true, ..Measured::new(subject) }
    }

    /// A line's values have ports that are not drawn, so that their uses can be found. Its branches have real ones.
    fn line_shape(&mut self, item: &mut Measured, size: Point) -> Shape {
        let ir = self.words.describer.ir;
        let (values, successors) = match &item.subject {
            Subject::Op(plan) => (ir[plan.op].results().len(), ir[plan.op].successors()),
            _ => (1, &[][..]),
        };
        let labels: Vec<_> = successors.iter().map(|to| [Text::default(), self.block_label(to.block)]).collect();
        let outputs: Vec<_> = labels.iter().map(|&label| self.output(label, true)).collect();
        let mut shape = Shape::new(size, Vec::new(), &outputs);
        // Clear of the text.
        shape.ports.iter_mut().for_each(|port| port.y += LINE_INSET);
        shape.extent.below += if outputs.is_empty() { 0 } else { LINE_INSET };
        shape.ports.splice(0..0, vec![Point::new(shape.body.left, 0); values]);
        item.labels = [vec![Default::default(); values], labels].concat();
        shape
    }
}
