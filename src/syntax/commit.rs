//! Turns the draft of an op into IR: reads its regions, looks up its operands, and defines its results.

use super::draft::{AppliedTo, Argument, Body, Draft, Head, RegionDraft, Yields};
use super::reader::{Located, Reader, RegionContext};
use super::scope::{Isolation, declare_type, type_of};
use super::text::Extent;
use crate::dialect::{Arity, OpDef, Trait};
use crate::ir::{BlockId, Form, Name, NewOp, OpId, Origin, RegionId, Successor};
use crate::sort::Sort;
use crate::source::{Diagnostic, Span};

/// What the regions of an op need to know of it.
#[derive(Clone, Copy)]
struct Owner<'a> {
    def: Option<&'a OpDef>,
    form: Form,
    isolation: Isolation,
    default_dialect: Option<&'a str>,
}

impl<'a> Reader<'a> {
    /// Adds the op at the end of `block`. `end` is where its text ends.
    pub(super) fn commit(
        &mut self,
        head: &Head,
        mut draft: Draft,
        end: usize,
        block: BlockId,
        place: &mut RegionContext<'a>,
    ) -> OpId {
        let mut regions = Vec::new();
        if !draft.regions.is_empty() {
            let owner = self.owner(head, &draft, place);
            for region in std::mem::take(&mut draft.regions) {
                regions.push(self.region(region, owner));
            }
        }
        if let Some(yields) = draft.yields {
            self.add_yielded_results(head, &mut draft, yields, regions.first().copied());
        }
        self.add_op(head, draft, regions, end, block, place)
    }

    #[inline(never)]
    fn add_yielded_results(&mut self, head: &Head, draft: &mut Draft, yields: Yields, region: Option<RegionId>) {
        let ir = &*self.parser.ir;
        let terminator = region.and_then(|region| ir[*ir[region].blocks().first()?].last());
        let types = terminator.into_iter().flat_map(|op| ir[op].operands()).map(|value| type_of(ir, value));
        let types = types.filter(|claim| claim.is_none_or(|(ty, _)| Some(ty) != yields.except));
        let named = head.result_count().map(|count| count.saturating_sub(draft.results.len()));
        let most = named.map_or(self.result_budget, |named| named + 1);
        let mut types: Vec<_> = types.flat_map(|claim| std::iter::repeat_n(claim, yields.copies)).take(most).collect();
        match named {
            Some(named) if named != types.len() => {
                let message = format!("the results of {} are not as many as its terminator gives", &ir[head.name]);
                self.parser.diagnostics.push(Diagnostic::warning(head.name_span, message));
                types = vec![None; named];
                draft.form = Form::Inferred;
            }
            Some(_) => {}
            None => self.result_budget -= types.len(),
        }
        draft.results.splice(..0, types);
    }

    fn owner(&mut self, head: &Head, draft: &Draft, place: &RegionContext<'a>) -> Owner<'a> {
        let def = self.def(head.name);
        let isolation = match def {
            Some(def) if def.has(Trait::Function) && def.has(Trait::IsolatedFromAbove) => Isolation::Function,
            Some(def) if def.has(Trait::IsolatedFromAbove) => Isolation::Isolated,
            _ if draft.form == Form::Inferred => Isolation::Unknown,
            _ => Isolation::None,
        };
        // An unknown op that has a name of its own is like a function, and those lend their dialect.
        let written = head.name_span.of(self.parser.text).trim_matches('"');
        let is_named = def.is_none() && self.parser.ir.context.lookup(draft.attributes, "sym_name").is_some();
        let own = written.split_once('.').map(|(dialect, _)| dialect).or((written == "func").then_some(written));
        let default_dialect =
            def.and_then(|def| def.default_dialect.as_deref()).filter(|&dialect| dialect != "builtin");
        let default_dialect = default_dialect.or(own.filter(|_| is_named)).or(place.default_dialect).or(Some("func"));
        Owner { def, form: draft.form, isolation, default_dialect }
    }

    // Kept out of `commit`, whose frame is on the stack once for each level of nesting.
    #[inline(never)]
    fn add_op(
        &mut self,
        head: &Head,
        draft: Draft,
        regions: Vec<RegionId>,
        end: usize,
        block: BlockId,
        place: &mut RegionContext<'a>,
    ) -> OpId {
        let mut new = NewOp::new(head.name);
        new.properties = draft.properties;
        new.attributes = draft.attributes;
        new.operands =
            draft.operands.iter().map(|&(span, claim)| self.scopes.use_value(&mut self.parser, span, claim)).collect();
        new.result_types = vec![None; draft.results.len()];
        let origin = Origin::Written { span: Span::new(head.start, end), name: head.name_span, form: draft.form };
        let op = self.parser.ir.append_op(block, new, origin, draft.operands.iter().map(|(span, _)| *span));
        self.parser.ir.set_regions(op, regions);
        let successors = draft
            .successors
            .into_iter()
            .map(|(label, operands)| Successor { block: self.block_named(label, place), operands });
        let successors = successors.collect();
        self.parser.ir.set_successors(op, successors);

        let results = self.parser.ir[op].results().to_vec();
        for (&value, claim) in results.iter().zip(draft.results) {
            declare_type(self.parser.ir, value, claim);
        }
        let mut rest = &results[..];
        for &(name, count) in &head.results {
            let (values, after) = rest.split_at(rest.len().min(count as usize));
            self.scopes.define(&mut self.parser, name, values);
            rest = after;
        }
        op
    }

    fn block_named(&mut self, label: Span, place: &mut RegionContext) -> BlockId {
        let name = self.parser.ir.context.name(label.of(self.parser.text));
        place.labels.entry(name).or_insert_with(|| (self.parser.ir.new_block(Some(name)), label)).0
    }

    fn region(&mut self, draft: RegionDraft, owner: Owner<'a>) -> RegionId {
        let region = self.parser.ir.new_region();
        if matches!(draft.body, Body::Absent) || self.parser.enter().is_none() {
            return region;
        }
        let mut place = RegionContext::new(region, owner.default_dialect);
        self.scopes.open(owner.isolation);
        match draft.body {
            Body::Braces(extent) => self.blocks(extent, &draft.args, owner, &mut place),
            Body::Wrapped(wrapped) => {
                let (head, inner, end) = *wrapped;
                let block = self.entry_block(region, &draft.args);
                self.parser.ir.set_region_span(region, Span::new(head.start, end));
                self.commit(&head, inner, end, block, &mut place);
            }
            Body::Applied(name, to) => self.applied_op(name, to, region, &draft.args),
            Body::Blank => _ = self.entry_block(region, &draft.args),
            Body::Absent => {}
        }
        self.end_with_terminator(region, owner);
        self.close_region(place);
        self.parser.leave();
        region
    }

    pub(super) fn close_region(&mut self, place: RegionContext) {
        let mut missing: Vec<_> =
            place.labels.into_values().filter(|&(block, _)| self.parser.ir[block].region().is_none()).collect();
        missing.order();
        for (block, label) in missing {
            let mut warning = Diagnostic::warning(label, format!("there is no block {}", label.of(self.parser.text)));
            warning.invalid = place.default_dialect.is_some();
            self.parser.diagnostics.push(warning);
            self.parser.ir.append_block(place.region, block);
        }
        self.scopes.close(&mut self.parser);
    }

    fn entry_block(&mut self, region: RegionId, args: &[Argument]) -> BlockId {
        let block = self.parser.ir.new_block(None);
        self.parser.ir.append_block(region, block);
        args.iter().for_each(|argument| self.add_argument(block, argument));
        block
    }

    fn add_argument(&mut self, block: BlockId, argument: &Argument) {
        let value = self.parser.ir.add_argument(block, None);
        declare_type(self.parser.ir, value, argument.ty);
        if !argument.name.is_empty() {
            self.scopes.define(&mut self.parser, argument.name, &[value]);
        }
        self.locations.extend(argument.location.map(|span| (Located::Argument(value), span)));
    }

    fn blocks(&mut self, extent: Extent, args: &[Argument], owner: Owner, place: &mut RegionContext<'a>) {
        let (resume, outer_end) = (self.parser.at, std::mem::replace(&mut self.parser.end, extent.close));
        self.parser.ir.set_region_span(place.region, Span::new(extent.open, extent.end()));
        self.parser.advance_to(extent.open + 1);
        if self.parser.bytes()[extent.open] != b'{' {
            let end = self.parser.text[..extent.open].trim_end().len();
            let message =
                format!("a `{{` is missing here: the `}}` on line {} closes nothing", self.line_at(extent.close));
            self.parser.diagnostics.push(Diagnostic::error(Span::new(end, end), message));
        }

        let always_has_block = owner.def.is_some_and(|def| def.terminator.is_some() || def.has(Trait::SingleBlock));
        let needs_entry = match self.parser.peek() {
            b'^' => !args.is_empty(),
            _ => !args.is_empty() || !self.parser.at_end() || (owner.form == Form::Custom && always_has_block),
        };
        // The block being read, its header, and where its ops begin.
        let mut current = needs_entry.then(|| (self.entry_block(place.region, args), None, extent.open + 1));
        while !self.parser.at_end() && self.parser.too_deep.is_none() {
            match current {
                Some((block, ..)) if self.parser.peek() != b'^' => self.statement(block, place),
                None if self.parser.peek() != b'^' => {
                    current = Some((self.entry_block(place.region, &[]), None, self.parser.at.last_end))
                }
                _ => self.next_block(&mut current, place),
            }
        }
        self.end_block(current, extent.close);
        if !extent.is_closed {
            self.report_unclosed_region(extent);
        }
        self.parser.at = resume;
        self.parser.end = outer_end;
    }

    #[inline(never)]
    fn report_unclosed_region(&mut self, extent: Extent) {
        let open = Span::new(extent.open, extent.open + 1);
        let line = self.line_at(extent.close);
        if self.at_end_of_text() || line == self.line_at(extent.open) {
            return self.report_unclosed(open, self.at_end_of_text());
        }
        let message = format!("this `{{` is not closed; by the indentation, a `}}` is missing after line {line}");
        self.parser.diagnostics.push(Diagnostic::error(open, message));
    }

    #[inline(never)]
    fn next_block(&mut self, current: &mut Option<(BlockId, Option<Span>, usize)>, place: &mut RegionContext<'a>) {
        // A label right after the brace names the entry block, even if the op has declared its arguments.
        let entry = current.filter(|&(block, header, _)| header.is_none() && self.parser.ir[block].first().is_none());
        self.or_recover(|reader| {
            let (block, header) = reader.block_header(place, entry.map(|(block, ..)| block))?;
            reader.end_block(current.replace((block, Some(header), header.end as usize)), header.start as usize);
            Some(())
        });
    }

    fn end_block(&mut self, block: Option<(BlockId, Option<Span>, usize)>, end: usize) {
        if let Some((block, header, start)) = block {
            self.parser.ir.set_block_spans(block, header, Span::new(start, end));
        }
    }

    /// `^name(%a: type, ...):`, which begins a new block unless it labels `entry`.
    pub(super) fn block_header(
        &mut self,
        place: &mut RegionContext,
        entry: Option<BlockId>,
    ) -> Option<(BlockId, Span)> {
        let label = self.parser.prefixed(b'^').or_else(|| self.parser.fail("the name of a block"))?;
        let args =
            if self.parser.eat("(") { self.parser.list_until(")", |parser| parser.argument())? } else { Vec::new() };
        self.parser.expect(":")?;
        let name = self.parser.ir.context.name(label.of(self.parser.text));
        if place.labels.get(&name).is_some_and(|&(block, _)| self.parser.ir[block].region().is_some()) {
            self.parser
                .diagnostics
                .push(Diagnostic::error(label, format!("{} is defined twice", &self.parser.ir[name])));
            place.labels.remove(&name);
        }
        let block = entry.unwrap_or_else(|| {
            let block = self.block_named(label, place);
            self.parser.ir.append_block(place.region, block);
            block
        });
        place.labels.insert(name, (block, label));
        args.iter().for_each(|(argument, _)| self.add_argument(block, argument));
        Some((block, self.parser.span_from(label.start as usize)))
    }

    fn applied_op(&mut self, name: Name, to: AppliedTo, region: RegionId, args: &[Argument]) {
        let block = self.entry_block(region, args);
        let mut new = NewOp::new(name);
        new.operands = self.parser.ir[block].args().to_vec();
        match to {
            AppliedTo::All => {}
            AppliedTo::Inputs => _ = new.operands.pop(),
            AppliedTo::LastFirst => new.operands.rotate_right(args.len().min(1)),
        }
        new.result_types = vec![args.last().and_then(|argument| argument.ty).map(|(ty, _)| ty)];
        self.parser.ir.append_op(block, new, Origin::Implicit, []);
    }

    fn end_with_terminator(&mut self, region: RegionId, owner: Owner<'a>) {
        let Some(def) = owner.def.filter(|_| owner.form != Form::Generic) else { return };
        let (Some(terminator), &[block]) = (&def.terminator, self.parser.ir[region].blocks()) else { return };
        let name = self.parser.ir.context.name(terminator);
        let last = self.parser.ir[block].last();
        if let Some(last) = last.map(|op| self.parser.ir[op].name())
            && (last == name || self.def(last).is_some_and(|def| def.has(Trait::Terminator)))
        {
            return;
        }
        let mut new = NewOp::new(name);
        if let Some(last) = last.filter(|_| self.parser.ir[block].body().is_none() || def.has(Trait::YieldsLast)) {
            new.operands = self.parser.ir[last].results().to_vec();
        }
        let slots = self.def(name).map_or(&[][..], |def| &def.regions);
        let regions = slots.iter().filter(|slot| slot.arity == Arity::One).map(|_| {
            let region = self.parser.ir.new_region();
            self.entry_block(region, &[]);
            region
        });
        let regions = regions.collect();
        let op = self.parser.ir.append_op(block, new, Origin::Implicit, []);
        self.parser.ir.set_regions(op, regions);
    }
}
