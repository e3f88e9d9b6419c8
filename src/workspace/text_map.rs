//! The text that an editor shows, and where the IR is in it.

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

use super::messages::{Problem, TextMark};
use crate::draw::MarkKind;
use crate::ir::{Ir, OpId, Use, ValueId};
use crate::layout::Target;
use crate::source::{Diagnostic, LineIndex, Position, Span, Utf16Offsets};
use crate::syntax::{OpSpans, Printed};

/// More problems than this help nobody, and slow the page.
pub(super) const PROBLEM_LIMIT: usize = 500;

pub(super) struct TextMap {
    lines: LineIndex,
    offsets: Utf16Offsets,
    spans: Spans,
}

enum Spans {
    /// The IR was read from this text, and has the spans.
    AsRead,
    /// The text was printed from the IR after some edits.
    Printed {
        text: String,
        ops: SecondaryMap<OpId, OpSpans>,
        values: SecondaryMap<ValueId, Span>,
        uses: FxHashMap<Use, Span>,
    },
    /// The IR has nothing to do with this text.
    Unrelated,
}

impl Default for TextMap {
    fn default() -> Self {
        Self::unrelated("")
    }
}

impl TextMap {
    pub fn as_read(text: &str) -> Self {
        Self { spans: Spans::AsRead, ..Self::unrelated(text) }
    }

    pub fn printed(Printed { text, ops, values, uses, .. }: Printed) -> Self {
        let lone = Self::unrelated(&text);
        Self { spans: Spans::Printed { text, ops, values, uses: uses.into_iter().collect() }, ..lone }
    }

    /// `None` unless it was printed.
    pub fn printed_text(&self) -> Option<&str> {
        if let Spans::Printed { text, .. } = &self.spans { Some(text) } else { None }
    }

    /// Also serves to convert the offsets of any other text, such as the patterns.
    pub fn unrelated(text: &str) -> Self {
        Self { lines: LineIndex::new(text), offsets: Utf16Offsets::new(text), spans: Spans::Unrelated }
    }

    /// The whole op.
    pub fn op(&self, ir: &Ir, op: OpId) -> Option<Span> {
        match &self.spans {
            Spans::AsRead => ir[op].span(),
            Spans::Printed { ops, .. } => ops.get(op).map(|spans| spans.whole),
            Spans::Unrelated => None,
        }
    }

    pub fn name(&self, ir: &Ir, op: OpId) -> Option<Span> {
        match &self.spans {
            Spans::AsRead => ir[op].name_span(),
            Spans::Printed { ops, .. } => ops.get(op).map(|spans| spans.name),
            Spans::Unrelated => None,
        }
    }

    /// The `%name` at its definition.
    pub fn value(&self, ir: &Ir, value: ValueId) -> Option<Span> {
        match &self.spans {
            Spans::AsRead => ir[value].span(),
            Spans::Printed { values, .. } => values.get(value).copied(),
            Spans::Unrelated => None,
        }
    }

    pub fn operand(&self, ir: &Ir, op: OpId, index: u32) -> Option<Span> {
        match &self.spans {
            Spans::AsRead => ir[op].operand_span(index as usize),
            Spans::Printed { uses, .. } => uses.get(&Use { op, index }).copied(),
            Spans::Unrelated => None,
        }
    }

    /// The name that stands for `target`.
    pub fn target(&self, ir: &Ir, target: Target) -> Option<Span> {
        match target {
            Target::Op(op) => self.name(ir, op),
            Target::Value(value) => self.value(ir, value),
            Target::Use(op, index) => self.operand(ir, op, index),
        }
    }

    /// The editor's offset of that name.
    pub fn start_of(&self, ir: &Ir, target: Target) -> Option<u32> {
        self.target(ir, target).map(|span| self.range(span).start)
    }

    pub fn line(&self, span: Span) -> u32 {
        self.lines.position(span.start).line
    }

    /// The whole line that has the byte at `offset`.
    pub fn line_at(&self, offset: u32) -> Span {
        self.lines.line(self.lines.position(offset).line).unwrap_or_default()
    }

    pub fn offset(&self, position: Position) -> Option<u32> {
        self.lines.offset(position)
    }

    /// An editor's offset in bytes.
    pub fn byte(&self, offset: u32) -> u32 {
        self.offsets.to_byte(offset)
    }

    /// A span in an editor's offsets.
    pub fn range(&self, span: Span) -> Span {
        Span { start: self.offsets.to_utf16(span.start), end: self.offsets.to_utf16(span.end) }
    }

    pub fn mark(&self, span: Span, kind: MarkKind) -> TextMark {
        TextMark { span: self.range(span), kind }
    }

    pub fn problems<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Problem> {
        let problem = |diagnostic: &Diagnostic| Problem {
            severity: diagnostic.severity,
            span: self.range(diagnostic.span),
            position: self.lines.position(diagnostic.span.start),
            message: diagnostic.message.clone(),
        };
        diagnostics.into_iter().take(PROBLEM_LIMIT).map(problem).collect()
    }
}
