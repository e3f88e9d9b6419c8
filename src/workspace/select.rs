//! The one selection that text, graph and inspector share.

use super::{Camera, Pick, Response, TextMark, Workspace};
use crate::draw::MarkKind;
use crate::ir::{OpId, Use, ValueId};
use crate::layout::Target;
use crate::sort::Sort;
use crate::source::Span;

/// The most ranges that are lit in the text at once.
const MARK_LIMIT: usize = 5000;

impl Workspace {
    pub(super) fn select(&mut self, pick: Pick) -> Vec<Response> {
        let from = self.selected_op();
        self.selection = self.resolve(pick);
        self.note_jump(from);
        let must_redraw = !matches!(pick, Pick::Graph(_)) && self.selected_op().is_some_and(|op| self.uncover(op));
        let drawing = if must_redraw { self.drawing(Camera::Keep(None)) } else { None };
        drawing.into_iter().chain([self.selected(Some(pick))]).collect()
    }

    /// The selection as it is now. With the `pick` that made it, the other panes scroll to it.
    pub(super) fn selected(&self, pick: Option<Pick>) -> Response {
        let place = self.selection.and_then(|target| self.place(target));
        let place = place.filter(|_| matches!(pick, Some(Pick::Graph(_) | Pick::Link(_))));
        Response::Selected {
            inspection: self.selection.map(|target| Box::new(self.inspect(target))),
            marks: self.selection.map(|target| self.text_marks(target)).unwrap_or_default(),
            reveal_text: place.map(|span| self.shown.range(span).start),
            reveal_graph: matches!(pick, Some(Pick::Text(_) | Pick::Link(_))),
        }
    }

    pub(super) fn hover(&self, pick: Pick) -> Response {
        // In the text, only a name answers to the pointer: all of it is part of some op.
        let is_named = |&target: &Target| match pick {
            Pick::Text(offset) => self.place(target).is_some_and(|span| span.contains(self.shown.byte(offset))),
            _ => true,
        };
        let target = self.resolve(pick).filter(is_named);
        let unlit = target.filter(|&target| Some(target) != self.selection);
        let marks = unlit.map(|target| self.text_marks(target)).unwrap_or_default();
        let tooltip = target
            .and_then(|target| self.value_of(target))
            .map(|value| format!("{} : {}", self.value_name(value), self.type_text(value, 400)));
        Response::Hovered { target, marks, tooltip: tooltip.unwrap_or_default() }
    }

    /// The page's keys may be of an earlier reading, or of ops that a step has erased.
    pub(super) fn exists(&self, target: Target) -> bool {
        let ir = &self.ir;
        match target {
            Target::Op(op) => ir.is_live(op),
            Target::Use(op, index) => ir.is_live(op) && ir[op].operand(index as usize).is_some(),
            Target::Value(value) => ir.get_value(value).is_some() && self.owner(value).is_none_or(|op| ir.is_live(op)),
        }
    }

    /// The op that has `value` as a result or as an argument of one of its blocks.
    pub(super) fn owner(&self, value: ValueId) -> Option<OpId> {
        self.ir[value].defining_op().or_else(|| self.ir.block_owner(self.ir.defining_block(value)?))
    }

    pub(super) fn value_of(&self, target: Target) -> Option<ValueId> {
        match target {
            Target::Op(_) => None,
            Target::Value(value) => Some(value),
            Target::Use(op, index) => self.ir[op].operand(index as usize),
        }
    }

    /// The op at which the selection is.
    pub(super) fn selected_op(&self) -> Option<OpId> {
        match self.selection? {
            Target::Op(op) | Target::Use(op, _) => Some(op),
            Target::Value(value) => self.owner(value),
        }
    }

    /// `op`, or the wrapper that the picture shows as `op`.
    pub(super) fn wrapper(&self, op: OpId) -> OpId {
        self.ir.parent(op).filter(|&parent| self.describer().wrapped(parent) == Some(op)).unwrap_or(op)
    }

    /// The operands of an op as the picture shows them: those of the wrapped op, then those of its wrapper.
    pub(super) fn inputs(&self, op: OpId) -> impl Iterator<Item = (Use, ValueId)> {
        let wrapper = self.wrapper(op);
        let users = self.describer().wrapped(wrapper).into_iter().chain([wrapper]);
        users.flat_map(|op| self.ir[op].operands().zip(0..).map(move |(value, index)| (Use { op, index }, value)))
    }

    /// Changes part, leaves the entered op and unfolds, as far as `op` needs to be seen. Tells if anything changed.
    pub(super) fn uncover(&mut self, op: OpId) -> bool {
        let around: Vec<OpId> = self.ir.ancestors(self.wrapper(op)).collect();
        // The call graph shows functions, and nothing inside them.
        let leaves_calls = self.explorer.is_call_graph && crate::analysis::symbol_name(&self.ir, op).is_none();
        self.explorer.is_call_graph &= !leaves_calls;
        let before = (self.part, self.entered);
        let top = around.last().copied().unwrap_or(op);
        self.part = self.ir.parts().iter().position(|part| part.root == top).unwrap_or(self.part);
        self.entered = self.entered.filter(|entered| *entered == op || around.contains(entered));
        let Some(view) = self.view() else { return false };
        let folded: Vec<OpId> = around.into_iter().filter(|&outer| view.is_folded(&self.ir, outer)).collect();
        folded.iter().for_each(|&outer| self.toggle(outer));
        self.widen_to(op) || leaves_calls || !folded.is_empty() || before != (self.part, self.entered)
    }

    pub(super) fn resolve(&self, pick: Pick) -> Option<Target> {
        let target = match pick {
            Pick::Nothing => None,
            Pick::Text(offset) => self.at(self.shown.byte(offset)),
            Pick::Graph(target) | Pick::Link(target) => Some(target).filter(|&target| self.exists(target)),
        };
        target.map(|target| if let Target::Op(op) = target { Target::Op(self.describer().face(op)) } else { target })
    }

    /// The name at `offset`, or else the innermost op there.
    pub(super) fn at(&self, offset: u32) -> Option<Target> {
        let (ir, shown) = (&self.ir, &self.shown);
        let covers = |span: Option<Span>| span.is_some_and(|span| span.start <= offset && offset <= span.end);
        let mut found = None;
        for op in ir.all_ops().filter(|&op| covers(shown.op(ir, op))) {
            let operand = (0..ir[op].operands().len() as u32).find(|&index| covers(shown.operand(ir, op, index)));
            let arguments = ir.blocks_of(op).flat_map(|block| ir[block].args());
            let value = ir[op].results().iter().chain(arguments).find(|&&value| covers(shown.value(ir, value)));
            match operand.map(|index| Target::Use(op, index)).or(value.map(|&value| Target::Value(value))) {
                Some(name) => found = Some(name),
                None if matches!(found, None | Some(Target::Op(_))) => found = Some(Target::Op(op)),
                None => {}
            }
        }
        // In the indentation of a line, the op on that line is meant, not the one around it.
        let line = shown.line_at(offset);
        let starts_in_line = |op: OpId| shown.op(ir, op).is_some_and(|span| line.contains(span.start));
        match found {
            Some(Target::Op(op)) if starts_in_line(op) => found,
            Some(Target::Op(_)) | None => ir.all_ops().find(|&op| starts_in_line(op)).map(Target::Op).or(found),
            name => name,
        }
    }

    /// The name that stands for `target` in the text.
    pub(super) fn place(&self, target: Target) -> Option<Span> {
        let (ir, shown) = (&self.ir, &self.shown);
        match target {
            Target::Op(op) => shown.name(ir, op),
            Target::Value(value) => shown.value(ir, value),
            Target::Use(op, index) => shown.operand(ir, op, index),
        }
    }

    /// Lights `target`, the definitions of its inputs, and the uses of its results.
    fn text_marks(&self, target: Target) -> Vec<TextMark> {
        let ir = &self.ir;
        let (mut lit, mut defined) = (vec![(target, MarkKind::Selected)], Vec::new());
        match target {
            Target::Op(op) => {
                for (at, value) in self.inputs(op) {
                    lit.extend([Target::Use(at.op, at.index), Target::Value(value)].map(|t| (t, MarkKind::Input)));
                }
                defined.extend(ir[self.wrapper(op)].results());
                lit.extend(defined.iter().map(|&value| (Target::Value(value), MarkKind::User)));
            }
            Target::Value(value) => defined.push(value),
            Target::Use(..) => {
                defined.extend(self.value_of(target));
                lit.extend(defined.iter().map(|&value| (Target::Value(value), MarkKind::Input)));
            }
        }
        let uses = defined.into_iter().flat_map(|value| ir.uses(value)).map(|at| Target::Use(at.op, at.index));
        let lit = lit.into_iter().chain(uses.map(|user| (user, MarkKind::User))).take(MARK_LIMIT);
        let mut marks: Vec<_> =
            lit.filter_map(|(target, kind)| Some(self.shown.mark(self.place(target)?, kind))).collect();
        marks.order_by_key(|mark| mark.span);
        marks.dedup_by_key(|mark| mark.span);
        marks
    }
}
