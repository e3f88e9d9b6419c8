//! Reads one statement after another, and chooses for each op the first reader that fits it.

use super::draft::{Body, Draft, Head};
use super::scope::{Isolation, Scopes};
use super::text::{MAX_NESTING, Parser};
use super::{custom, structure};
use crate::dialect::{Dialects, OpDef, Trait};
use crate::ir::{AttrId, BlockId, Ir, Name, NewOp, OpId, Origin, Part, RegionId, ValueId};
use crate::sort::Sort;
use crate::source::{Diagnostic, LineIndex, Span, split_parts};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;

/// More diagnostics than this help nobody.
const MAX_DIAGNOSTICS: usize = 1000;
pub(super) const LOST_PERCENT: &str = "the name of a value begins with `%`";
/// Dialects whose ops may stand anywhere without their prefix: today's, and those of older releases.
const UNPREFIXED: &[&str] = &["builtin", "func", "std"];

pub(super) struct Reader<'a> {
    pub parser: Parser<'a>,
    pub dialects: &'a Dialects,
    pub scopes: Scopes,
    pub defs: FxHashMap<Name, Option<&'a OpDef>>,
    pub locations: Vec<(Located, Span)>,
    /// The ops of this part that were read by structure.
    inferred: Vec<OpId>,
    /// How many more results may be made. `%0:4000000000` takes few bytes to write.
    pub result_budget: usize,
    pub is_truncated: bool,
    /// Made when a message first names a line.
    lines: OnceCell<LineIndex>,
    pub lone_types: Vec<structure::LoneType>,
}

#[derive(Clone, Copy)]
pub(super) enum Located {
    Op(OpId),
    Argument(ValueId),
}

/// The region being read.
pub(super) struct RegionContext<'a> {
    pub region: RegionId,
    pub labels: FxHashMap<Name, (BlockId, Span)>,
    /// The dialect of an op without a prefix; `None` at the top of a file.
    pub default_dialect: Option<&'a str>,
    /// The names of the results of its ops, once something has asked.
    pub result_names: Option<FxHashSet<&'a str>>,
}

pub(super) fn read(text: &str, dialects: &Dialects) -> (Ir, Vec<Diagnostic>) {
    let (mut ir, ops) = (Ir::default(), likely_ops(text));
    ir.reserve(ops);
    let mut reader = Reader {
        parser: Parser::new(text, &mut ir),
        dialects,
        scopes: Scopes::with_capacity(ops + ops / 4),
        defs: FxHashMap::default(),
        locations: Vec::new(),
        inferred: Vec::new(),
        result_budget: text.len() + (1 << 16),
        is_truncated: false,
        lines: OnceCell::new(),
        lone_types: Vec::new(),
    };
    for part in split_parts(text) {
        reader.parser.start_part(part.body_start, part.span.end as usize);
        if !reader.parser.at_end() || (part.span.end as usize == text.len() && reader.parser.ir.parts().is_empty()) {
            reader.part(part.span, part.body_start, part.title);
        }
    }
    let Parser { mut diagnostics, too_deep, .. } = reader.parser;
    if let Some(span) = too_deep {
        let error =
            Diagnostic::error(span, format!("the text is nested deeper than the limit of {MAX_NESTING} levels"));
        return (read("", dialects).0, vec![error]);
    }
    if diagnostics.len() > MAX_DIAGNOSTICS {
        diagnostics.order_by_key(|diagnostic| (!diagnostic.is_error(), !diagnostic.invalid, diagnostic.span));
        let more = diagnostics.drain(MAX_DIAGNOSTICS..).count();
        diagnostics
            .push(Diagnostic::note(Span::new(text.len(), text.len()), format!("{more} more problems are not listed")));
    }
    diagnostics.order_by_key(|diagnostic| diagnostic.span.start);
    (ir, diagnostics)
}

impl<'a> Reader<'a> {
    fn part(&mut self, span: Span, body_start: usize, title: Option<&str>) {
        let (region, block) = (self.parser.ir.new_region(), self.parser.ir.new_block(None));
        self.parser.ir.append_block(region, block);
        let mut body = Span::new(body_start, self.parser.end);
        let mut place = RegionContext::new(region, None);
        self.scopes.open(Isolation::Isolated);
        let mut current = block;
        while !self.parser.at_end() && self.parser.too_deep.is_none() {
            match self.parser.peek() {
                b'#' | b'!' => self.or_recover(|reader| reader.parser.alias_definition()),
                b'{' if self.parser.is_at("{-#") => {
                    body.end = body.end.min(self.parser.at.next as u32);
                    self.metadata();
                }
                b'^' => self.or_recover(|reader| {
                    // A fragment copied from inside a function may have blocks.
                    current = reader.block_header(&mut place, None)?.0;
                    Some(())
                }),
                _ => self.statement(current, &mut place),
            }
        }
        self.close_region(place);
        self.read_locations();
        structure::settle_lone_types(self.parser.ir, &std::mem::take(&mut self.lone_types));
        structure::share_fixed_types(self.parser.ir, &std::mem::take(&mut self.inferred));

        let ir = &mut *self.parser.ir;
        ir.set_block_spans(block, None, body);
        let module = ir.context.name("builtin.module");
        let is_alone = ir[block].first() == ir[block].last() && ir[region].blocks().len() == 1;
        let root = ir[block].first().filter(|&op| is_alone && ir[op].name() == module).unwrap_or_else(|| {
            let holder = ir.new_block(None);
            let root = ir.append_op(holder, NewOp::new(module), Origin::Implicit, []);
            ir.set_regions(root, vec![region]);
            root
        });
        ir.add_part(Part { span, title: title.map(String::from), root, outside: self.scopes.take_outside() });
    }

    /// `{-# ... #-}`, which holds resources.
    fn metadata(&mut self) {
        let start = self.parser.at.next;
        let end = self.parser.text[start..self.parser.end].find("#-}").map(|at| start + at + 3);
        if end.is_none() {
            self.report_unclosed(Span::new(start, start + 3), true);
        }
        self.parser.resources(end.unwrap_or(start));
        self.parser.advance_to(end.unwrap_or(self.parser.end));
    }

    fn read_locations(&mut self) {
        let mut known = FxHashMap::<&str, Option<AttrId>>::default();
        for (owner, span) in std::mem::take(&mut self.locations) {
            let location = *known.entry(span.of(self.parser.text)).or_insert_with(|| {
                self.parser.advance_to(span.start as usize);
                self.parser.forget_misfit();
                self.parser.location().or_else(|| {
                    let (span, message) = self.parser.describe_expectation();
                    self.parser.diagnostics.push(Diagnostic::warning(span, format!("in a location: {message}")));
                    None
                })
            });
            match (owner, location) {
                (Located::Op(op), Some(location)) => self.parser.ir.set_op_location(op, location),
                (Located::Argument(value), Some(location)) => self.parser.ir.set_value_location(value, location),
                _ => {}
            }
        }
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        self.lines.get_or_init(|| LineIndex::new(self.parser.text)).position(offset as u32).line
    }

    pub fn report_unclosed(&mut self, open: Span, runs_to_end: bool) {
        let bracket = open.of(self.parser.text);
        if !runs_to_end {
            self.parser.diagnostics.push(Diagnostic::error(open, format!("this `{bracket}` is not closed")));
        } else if !std::mem::replace(&mut self.is_truncated, true) {
            let message = format!("the text ends before this `{bracket}` is closed; it seems to be truncated");
            self.parser.diagnostics.push(Diagnostic::error(open, message));
        }
    }

    /// Whether the position is at the end of a part, and not just of a region.
    pub fn at_end_of_text(&self) -> bool {
        let rest = self.parser.text[self.parser.end..].trim_start();
        self.parser.at_end() && (rest.is_empty() || rest.starts_with("// -----"))
    }

    /// Runs `read`. If that fails, reports why and goes on at the next line that can begin a statement.
    pub fn or_recover(&mut self, read: impl FnOnce(&mut Self) -> Option<()>) {
        let start = self.parser.at;
        self.parser.forget_misfit();
        if read(self).is_some() {
            return;
        }
        let (span, message) = self.parser.describe_expectation();
        self.parser.at = start;
        let indent = self.parser.indent_at(start.next);
        loop {
            if self.parser.region().is_none() {
                self.parser.skip_token();
            }
            let at = self.parser.at;
            if self.parser.at_end()
                || (at.starts_line && (self.parser.indent_at(at.next) <= indent || self.parser.at_op_start()))
            {
                break;
            }
        }
        match span.end as usize >= self.parser.at.last_end && span.start as usize > start.next {
            true => self.report_unfinished(span, message),
            false => self.parser.diagnostics.push(Diagnostic::error(span, message)),
        }
    }

    /// Reports that what was just read stops too soon.
    pub fn report_unfinished(&mut self, span: Span, mut message: String) {
        if self.at_end_of_text() && !std::mem::replace(&mut self.is_truncated, true) {
            message += "; the text seems to be truncated";
        }
        self.parser.diagnostics.push(Diagnostic::error(span, message));
    }

    pub fn statement(&mut self, block: BlockId, place: &mut RegionContext<'a>) {
        if let Some(dots) = self.parser.ellipsis() {
            self.parser.ir.mark_elided(block);
            self.scopes.mark_elided();
            return self.parser.diagnostics.push(Diagnostic::warning(dots, "ops are left out here"));
        } else if self.parser.peek() == b'}' {
            let brace = self.parser.skip_token();
            return self.parser.diagnostics.push(Diagnostic::error(brace, "this `}` closes nothing"));
        }
        let mut read = None;
        self.or_recover(|reader| {
            read = Some(reader.op(place)?);
            Some(())
        });
        if let Some((head, mut draft)) = read {
            let lone_type = draft.lone_type.take();
            let location = self.parser.trailing_location();
            let op = self.commit(&head, draft, self.parser.at.last_end, block, place);
            self.lone_types.extend(lone_type.map(|(ty, is_plain)| structure::LoneType { op, ty, is_plain }));
            self.inferred.extend(self.parser.ir[op].is_inferred().then_some(op));
            self.locations.extend(location.map(|span| (Located::Op(op), span)));
        }
    }

    pub fn def(&mut self, name: Name) -> Option<&'a OpDef> {
        *self.defs.entry(name).or_insert_with(|| self.dialects.op(&self.parser.ir[name]))
    }

    /// The full name of an op that is written without its dialect, if a table knows it.
    pub fn known_unprefixed(&self, word: &str, place: &RegionContext) -> Option<String> {
        // In the function of another dialect, `return` is that dialect's own.
        let usual = if place.default_dialect.is_none_or(|dialect| UNPREFIXED.contains(&dialect)) {
            UNPREFIXED
        } else {
            &UNPREFIXED[..1]
        };
        let mut names = place.default_dialect.iter().chain(usual).map(|dialect| format!("{dialect}.{word}"));
        names.find(|name| self.dialects.op(name).is_some())
    }

    fn report_lost_percent(&mut self, name: Span) {
        let message = format!("{LOST_PERCENT}; write `%{}`", name.of(self.parser.text));
        self.parser.diagnostics.push(Diagnostic::error(name, message));
    }

    /// The token that did not fit, if a value of that name but for the `%` is in scope and one was expected.
    fn operand_without_percent(&mut self) -> Option<Span> {
        let token = self.parser.unexpected_operand()?;
        let name = self.parser.ir.context.find_name(&format!("%{}", token.of(self.parser.text)))?;
        self.scopes.is_visible(name).then_some(token)
    }

    fn head(&mut self, place: &RegionContext) -> Option<Head> {
        let start = self.parser.at.next;
        let results = match self.parser.result_without_percent() {
            Some(name) => {
                self.report_lost_percent(name);
                vec![(name, 1)]
            }
            None => self.parser.result_names()?,
        };
        let (at, word) = (self.parser.at, self.parser.peek_word());
        let (name, name_span) = if self.parser.peek() == b'"' {
            self.parser.quoted_op_name()?
        } else if word.is_empty() || (!results.is_empty() && at.starts_line && !word.contains('.')) {
            return self.parser.fail(if results.is_empty() { "an op" } else { "the name of an op" });
        } else {
            let span = self.parser.take(at.next + word.len());
            let full = match (word.contains('.'), place.default_dialect) {
                (true, _) => None,
                _ if word == "module" => Some("builtin.module".to_string()),
                (_, dialect) => self.known_unprefixed(word, place).or_else(|| Some(format!("{}.{word}", dialect?))),
            };
            // Any line of prose would pass for an op without a prefix.
            if full.is_none() && !word.contains('.') && results.is_empty() && !structure::is_usual_op_name(word) {
                self.parser.at = at;
                return self.parser.fail("an op");
            }
            (self.parser.ir.context.name(full.as_deref().unwrap_or(word)), span)
        };
        let head = Head { start, results, name, name_span };
        match self.result_budget.checked_sub(head.result_count().unwrap_or(0)) {
            Some(left) => self.result_budget = left,
            None => {
                self.parser.advance_to(start);
                self.parser.forget_misfit();
                return self.parser.fail("fewer results than the text has bytes");
            }
        }
        Some(head)
    }

    fn op(&mut self, place: &mut RegionContext<'a>) -> Option<(Head, Draft)> {
        let head = self.head(place)?;
        let after_name = self.parser.at;
        let is_generic = head.name_span.of(self.parser.text).starts_with('"');
        let def = self.def(head.name);
        self.parser.forget_misfit();
        let exact = match def {
            _ if is_generic => self.parser.generic_op(head.result_count()).ok_or(custom::Failure::Expectation),
            Some(def) => custom::read(&mut self.parser, def, &head),
            None => Err(custom::Failure::Unsupported),
        };
        let expectation = match exact {
            Ok(mut draft) if is_generic || self.at_op_end(&head, place) => {
                if let Some(def) = def {
                    custom::complete(&mut self.parser, def, &mut draft);
                }
                return Some((head, draft));
            }
            Ok(_) => self.parser.fail::<()>("the end of the op").is_none(),
            Err(failure) => failure == custom::Failure::Expectation,
        };
        let lost_percent = expectation.then(|| self.operand_without_percent()).flatten();
        let expectation = expectation.then(|| self.parser.describe_expectation());
        self.parser.at = after_name;
        if is_generic && !self.parser.is_at("(") && head.results.is_empty() {
            return None;
        }
        let problems = self.parser.diagnostics.len();
        lost_percent.into_iter().for_each(|name| self.report_lost_percent(name));
        let draft = structure::read(self, &head, place);
        let is_cut = |body: &Body| matches!(body, Body::Braces(extent) if !extent.is_closed);
        // Damage that has been named already is the cause of the expectation.
        let is_damaged = self.parser.diagnostics[problems..].iter().any(Diagnostic::is_error)
            || draft.regions.iter().any(|region| is_cut(&region.body));
        if let Some((span, message)) = expectation.filter(|_| !is_damaged) {
            let name = &self.parser.ir[head.name];
            let mut diagnostic = match is_generic {
                true => Diagnostic::error(span, format!("in {name}: {message}")),
                false => Diagnostic::warning(
                    span,
                    format!("{name} does not fit its syntax ({message}), so it is read by structure"),
                ),
            };
            diagnostic.invalid = def.is_some_and(|def| def.has(Trait::Strict));
            self.parser.diagnostics.push(diagnostic);
        }
        Some((head, draft))
    }

    /// Whether what follows can come after an op.
    fn at_op_end(&mut self, head: &Head, place: &RegionContext) -> bool {
        let here = self.parser.at;
        self.parser.trailing_location();
        let word = self.parser.peek_word();
        let is_end = self.parser.at_end()
            || self.parser.at_op_start()
            || (!word.is_empty() && self.known_unprefixed(word, place).is_some())
            // Whatever else begins a line is its own problem, unless it can only continue this op.
            || (self.parser.at.starts_line
                && !b":,-=([{<@!#".contains(&self.parser.peek())
                && self.parser.indent_at(self.parser.at.next) <= self.parser.indent_at(head.start));
        self.parser.at = here;
        is_end
    }
}

impl<'a> RegionContext<'a> {
    pub fn new(region: RegionId, default_dialect: Option<&'a str>) -> Self {
        RegionContext { region, labels: FxHashMap::default(), default_dialect, result_names: None }
    }
}

/// The lines that look like ops, but no more than a text of that length usually has.
fn likely_ops(text: &str) -> usize {
    let ops = text.split('\n').filter(|line| line.trim_ascii_start().starts_with(['%', '"'])).count();
    ops.min(text.len() / 48)
}
