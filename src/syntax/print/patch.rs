//! Prints an op by copying its text, with new names and changed blocks patched in.

use super::{OpSpans, Printer};
use crate::ir::{BlockId, Form, OpId, Origin, TypeId, Use, ValueId};
use crate::sort::Sort;
use crate::source::{Diagnostic, Span};
use crate::syntax::mentions::{type_mentions, value_mentions};

/// Searching the text of a wider op for each operand would take quadratic time, and those that repeat one are narrow.
const WIDEST_SEARCHED: usize = 64;

/// A stretch of an op's text that is not simply copied.
#[derive(Clone, Copy)]
enum Substitution {
    Results,
    Name,
    Operand(u32),
    Definition(ValueId),
    Type(TypeId),
    Block(BlockId),
    /// An op inside the line of another.
    Wrapped(OpId),
}

impl Printer<'_> {
    pub(super) fn op(&mut self, op: OpId) {
        let start = self.out.text.len();
        let outer_full_names = self.full_names;
        // A prefix may be left out only where the op was written.
        self.full_names |= self.ir.original(op).is_some_and(|original| original.moves > 0);
        let name = match self.ir[op].origin() {
            Origin::Written { span, name, form } => {
                let is_outdated = self.is_outdated(op);
                let wants_generic = self.all_generic && form != Form::Generic;
                let spelled = (is_outdated || wants_generic).then(|| self.respell(op)).flatten();
                spelled.unwrap_or_else(|| self.copy_op(op, span, name, is_outdated))
            }
            _ => self.spell(op),
        };
        self.full_names = outer_full_names;
        self.out.ops.insert(op, OpSpans { whole: Span::new(start, self.out.text.len()), name });
    }

    /// Whether the op has changed in more than names and the contents of its blocks.
    fn is_outdated(&self, op: OpId) -> bool {
        self.is_reshaped(op) || self.typed_values(op).any(|(was, is)| was != is)
    }

    /// Whether it has changed in more than that and types.
    fn is_reshaped(&self, op: OpId) -> bool {
        let ir = self.ir;
        let data = &ir[op];
        let is_edited = ir.original(op).is_some_and(|original| {
            let is_unwritten =
                |(index, (&old, new)): (usize, (&ValueId, ValueId))| old != new && data.operand_span(index).is_none();
            original.rearrangements > 0
                || (original.properties, original.attributes) != (data.properties(), data.attributes())
                || original.location != data.location()
                || original.operands.iter().zip(data.operands()).enumerate().any(is_unwritten)
        });
        is_edited
            || data.successors().iter().any(|successor| ir[successor.block].is_moved())
            || (!data.regions().is_empty() && ir.blocks_of(op).any(|block| !self.fits_its_place(block)))
    }

    /// The type that each operand, result and argument of `op` had in the text, and the one that it has now. There are
    /// none if no edit can have changed any.
    fn typed_values(&self, op: OpId) -> impl Iterator<Item = (Option<TypeId>, Option<TypeId>)> {
        let ir = self.ir;
        let original = ir.original(op);
        let values = (original.is_some() || ir.has_retyped_values()).then(|| {
            let read = move |index: usize| original.and_then(|original| original.operands.get(index).copied());
            let operands = ir[op].operands().enumerate().map(move |(index, new)| (read(index).unwrap_or(new), new));
            let defined = ir[op].results().iter().chain(ir.blocks_of(op).flat_map(|block| ir[block].args()));
            operands.chain(defined.map(|&value| (value, value)))
        });
        values.into_iter().flatten().map(|(old, new)| (ir.original_type(old), ir[new].ty()))
    }

    /// For an op that cannot be spelled anew and has changed only in types: where its text has each of those. That is
    /// known if the text has the old type exactly once for each value that had it.
    fn retyped_spans(&self, op: OpId, text: Span) -> Option<Vec<(Span, Substitution)>> {
        let types: Vec<_> = self.typed_values(op).map(|(was, is)| was.zip(is)).collect::<Option<_>>()?;
        if self.is_reshaped(op) || !self.ir[op].regions().is_empty() || types.len() > WIDEST_SEARCHED {
            return None;
        }
        let mut holes = Vec::new();
        for &(changed, _) in types.iter().filter(|(was, is)| was != is) {
            let spans = type_mentions(self.source, text, &self.ir.context.type_text(changed));
            let now: Vec<_> =
                types.iter().filter(|(was, _)| *was == changed).map(|&(_, is)| Substitution::Type(is)).collect();
            (spans.len() == now.len()).then(|| holes.extend(spans.into_iter().zip(now)))?;
        }
        Some(holes)
    }

    /// The places where the text names an operand again, as `[%i, %i]` does in an affine map.
    fn other_mentions(&self, op: OpId, index: usize, text: Span) -> impl Iterator<Item = Span> {
        let data = &self.ir[op];
        let name = data.operand_span(index).map_or("\0", |span| span.of(self.source));
        let mentions = value_mentions(self.source, text, name).into_iter();
        let mentions = mentions.filter(move |mention| !self.source[mention.end as usize..].starts_with('#'));
        mentions
            .filter(move |mention| (0..data.operands().len()).all(|other| data.operand_span(other) != Some(*mention)))
    }

    /// Whether the text of the op around `block` can still stand for it.
    fn fits_its_place(&self, block: BlockId) -> bool {
        let ir = self.ir;
        let is_as_read = |op: OpId| {
            let data = &ir[op];
            ir.original(op).is_none_or(|original| {
                original.moves == 0
                    && data.operands().eq(original.operands.iter().copied())
                    && (original.properties, original.attributes) == (data.properties(), data.attributes())
            })
        };
        let last = ir[block].last().filter(|&op| ir[op].origin() == Origin::Implicit);
        if ir[block].body().is_some() {
            // An implicit terminator may stand for the results of the op before it.
            let follows = |op: OpId| {
                ir[op].operands().len() == 0
                    || (ir.original(op).is_none_or(|original| original.rearrangements == 0)
                        && ir[op].previous().is_some_and(|p| ir[op].operands().eq(ir[p].results().iter().copied())))
            };
            return last.is_none_or(|op| follows(op) && ir.blocks_of(op).all(|inner| ir[inner].first().is_none()));
        }
        let ops: Vec<_> = ir.ops_in(block).take(3).collect();
        match ops[..] {
            // One op in generic form fits after `wraps` as well as another.
            [op, end] if ir[op].origin() != Origin::Implicit => {
                last == Some(end)
                    && ir[end].operands().eq(ir[op].results().iter().copied())
                    && self.wrapped_span(block).is_some()
            }
            _ => {
                ops.iter().all(|&op| ir[op].origin() != Origin::Created && is_as_read(op))
                    && self.wrapped_span(block).is_none_or(|_| ops.len() == 1)
            }
        }
    }

    /// The text of the op that a block without braces was written as.
    fn wrapped_span(&self, block: BlockId) -> Option<Span> {
        self.ir[self.ir[block].region()?]
            .span()
            .filter(|_| self.ir[block].body().is_none() && self.ir[block].label().is_none())
    }

    #[inline(never)]
    fn holes(
        &self,
        op: OpId,
        span: Span,
        name: Span,
        mut holes: Vec<(Span, Substitution)>,
    ) -> Vec<(Span, Substitution)> {
        let (ir, data) = (self.ir, &self.ir[op]);
        holes.push((name, Substitution::Name));
        let has_name = |&value: &ValueId| {
            ir[value].span().zip(ir[value].name()).is_some_and(|(span, name)| span.of(self.source) == &ir[name.base])
        };
        // Only an implicit op can use a result that has no name.
        let needs_no_name =
            |&value: &ValueId| ir[value].name().is_none() && !(self.shows_implicit && ir[value].has_uses());
        if data.results().iter().all(|value| has_name(value) || needs_no_name(value)) {
            holes.extend(
                data.results().iter().filter_map(|&value| Some((ir[value].span()?, Substitution::Definition(value)))),
            );
        } else if !self.is_wrapped(op) {
            holes.push((Span { end: name.start, ..span }, Substitution::Results));
        }
        for index in 0..data.operands().len() {
            let Some((written, value)) = data.operand_span(index).zip(data.operand(index)) else { continue };
            holes.push((written, Substitution::Operand(index as u32)));
            let is_renamed =
                ir[value].name().is_some_and(|name| written.of(self.source).split('#').next() != Some(&ir[name.base]));
            let is_rewired = ir.original(op).is_some_and(|old| old.operands.get(index) != Some(&value));
            if data.operands().len() <= WIDEST_SEARCHED && (is_renamed || is_rewired) {
                let header = Span {
                    start: name.end,
                    end: data.regions().first().and_then(|&first| ir[first].span()).map_or(span.end, |body| body.start),
                };
                holes.extend(
                    self.other_mentions(op, index, header).map(|span| (span, Substitution::Operand(index as u32))),
                );
            }
        }
        for block in ir.blocks_of(op).filter(|&block| !ir[block].is_moved()) {
            let outside = ir[block]
                .args()
                .iter()
                .filter(|&&arg| ir[block].header().is_none_or(|header| ir[arg].span() < Some(header)));
            holes.extend(outside.filter_map(|&value| Some((ir[value].span()?, Substitution::Definition(value)))));
            holes.extend(match (ir[block].body(), self.wrapped_span(block).zip(ir[block].first())) {
                (Some(body), _) => {
                    Some((ir[block].header().map_or(body, |header| header.to(body)), Substitution::Block(block)))
                }
                (None, wrapped) => wrapped.map(|(span, op)| (span, Substitution::Wrapped(op))),
            });
        }
        holes.order_by_key(|(span, _)| *span);
        holes
    }

    /// Whether `op` is being printed inside the line of another, where it has no result names.
    pub(super) fn is_wrapped(&self, op: OpId) -> bool {
        self.wrapped == Some(op)
    }

    /// Gives the span of the op's name.
    fn copy_op(&mut self, op: OpId, span: Span, name: Span, is_outdated: bool) -> Span {
        let (mut at, mut printed_name, mut last_definition) = (span.start, Span::default(), Span::default());
        let retyped = is_outdated.then(|| self.retyped_spans(op, Span { start: name.end, ..span })).flatten();
        let is_unwritten = is_outdated && retyped.is_none();
        for (hole, kind) in self.holes(op, span, name, retyped.unwrap_or_default()) {
            if hole.start < at {
                // The members of a group, and the arguments that two regions share, have one name.
                if let Substitution::Definition(value) = kind {
                    self.out.values.insert(value, last_definition);
                }
                continue;
            }
            self.copy(at, hole.start);
            at = hole.end;
            match kind {
                Substitution::Results => self.results(op),
                Substitution::Name if self.full_names && !hole.of(self.source).starts_with('"') => {
                    printed_name = self.spanned(|printer| printer.push(printer.ir.op_name(op)))
                }
                Substitution::Name => printed_name = self.spanned(|printer| printer.copy(hole.start, hole.end)),
                Substitution::Operand(index) => self.written_operand(Use { op, index }, hole),
                Substitution::Definition(value) => last_definition = self.definition(value),
                Substitution::Type(ty) => self.ir.context.writer().write_type(&mut self.out.text, ty),
                Substitution::Block(block) => at = self.block_in_place(block, hole.start),
                Substitution::Wrapped(inner) => {
                    self.wrapped = Some(inner);
                    self.shows_implicit = false;
                    self.op(inner);
                }
            }
        }
        self.copy(at, span.end);
        if is_unwritten {
            self.report_unwritten(op, printed_name);
        }
        printed_name
    }

    #[inline(never)]
    fn report_unwritten(&mut self, op: OpId, name: Span) {
        let message = format!(
            "{} has changed in a way that cannot be written, since its syntax is not fully known; give its dialect's table, or the IR in generic form",
            self.ir.op_name(op)
        );
        self.out.diagnostics.push(Diagnostic::error(name, message));
    }

    /// Keeps the spelling of an operand that still means the same: `%0` and `%0#0` are one value.
    fn written_operand(&mut self, at: Use, span: Span) {
        let ir = self.ir;
        let value = ir[at.op].operand(at.index as usize);
        let is_same =
            ir.original(at.op).is_none_or(|original| original.operands.get(at.index as usize).copied() == value);
        let written = span.of(self.source);
        let base = written.split('#').next().unwrap_or(written).trim_end();
        if is_same && value.and_then(|value| self.written_name(value)).is_some_and(|name| &ir[name.base] == base) {
            let span = self.spanned(|printer| printer.push(written));
            self.out.uses.push((at, span));
        } else {
            self.operand(at);
        }
    }

    /// Prints a block where it was written, with the text from `at` up to it. Gives the place where it ends.
    pub(super) fn block_in_place(&mut self, block: BlockId, mut at: u32) -> u32 {
        let ir = self.ir;
        for &value in ir[block].args() {
            if let Some(span) = ir[value].span().filter(|span| ir[block].header().is_some() && span.start >= at) {
                self.copy(at, span.start);
                self.definition(value);
                at = span.end;
            }
        }
        let Some(body) = ir[block].body() else { return at };
        self.copy(at, body.start);
        self.ops_in_place(block, body, false);
        body.end
    }

    /// Prints the ops of a block among the comments and blank lines of `body`.
    pub(super) fn ops_in_place(&mut self, block: BlockId, body: Span, with_implicit: bool) {
        let ir = self.ir;
        let outer_indent =
            if ir[block].first().is_some_and(|op| ir[op].span().is_some()) { None } else { Some(self.indent()) };
        let (mut at, mut waiting) = (body.start, Vec::new());
        for op in ir.ops_in(block) {
            let is_in_place = ir.original(op).is_none_or(|original| original.moves == 0);
            match ir[op].span().filter(|_| is_in_place) {
                Some(span) => {
                    self.gap(Span { start: at, end: span.start }, &std::mem::take(&mut waiting), true, None);
                    self.shows_implicit = with_implicit;
                    self.op(op);
                    at = span.end;
                }
                None if ir[op].origin() == Origin::Implicit && !with_implicit && is_in_place => {}
                None => waiting.push(op),
            }
        }
        let is_top = ir.block_owner(block).is_some_and(|owner| ir[owner].span().is_none());
        let indent = outer_indent.filter(|_| at == body.start).map(|outer| if is_top { outer } else { outer + "  " });
        self.gap(Span { start: at, end: body.end }, &waiting, false, indent);
    }

    /// Copies the text between two ops, and puts `new` ops into it: where an op was erased, if one was.
    fn gap(&mut self, gap: Span, new: &[OpId], is_before_op: bool, indent: Option<String>) {
        if new.is_empty() {
            return self.copy(gap.start, gap.end);
        }
        let erased = self.gone_in(gap.start, gap.end).last();
        let text = gap.of(self.source);
        let (before, after) = match erased {
            Some(erased) => (erased.start, erased.end),
            None if is_before_op => (gap.end, gap.end),
            None => (gap.start + text.trim_end().len() as u32, gap.start + text.trim_end().len() as u32),
        };
        let is_at_end = erased.is_none() && !is_before_op;
        let last_indent = self.indent();
        self.copy(gap.start, before);
        let indent = if is_at_end { indent.unwrap_or(last_indent) } else { self.indent() };
        for (index, &op) in new.iter().enumerate() {
            if index > 0 || is_at_end {
                self.new_line(&indent);
            }
            self.op(op);
        }
        if erased.is_none() && is_before_op {
            self.new_line(&indent);
        }
        self.copy(after, gap.end);
    }

    /// The outermost spans between `from` and `to` that are gone.
    fn gone_in(&self, from: u32, to: u32) -> impl Iterator<Item = Span> + use<> {
        let mut spans: Vec<Span> = Vec::new();
        for &span in
            self.gone[self.gone.partition_point(|span| span.start < from)..].iter().take_while(|span| span.start < to)
        {
            if span.end <= to && spans.last().is_none_or(|last| last.end <= span.start) {
                spans.push(span);
            }
        }
        spans.into_iter()
    }

    /// Copies text that was read, without what is gone. A line that this leaves empty goes too.
    pub(super) fn copy(&mut self, mut from: u32, to: u32) {
        if !self.gone.is_empty() {
            for gone in self.gone_in(from, to) {
                self.push(Span { start: from, end: gone.start }.of(self.source));
                from = gone.end;
                let rest = Span { start: from, end: to }.of(self.source);
                let Some(after) = rest.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n') else { continue };
                let kept = self.out.text.trim_end_matches([' ', '\t']).len();
                if kept == 0 || self.out.text[..kept].ends_with('\n') {
                    self.out.text.truncate(kept);
                    from += (rest.len() - after.len()) as u32;
                }
            }
        }
        self.push(Span { start: from, end: to }.of(self.source));
    }
}
