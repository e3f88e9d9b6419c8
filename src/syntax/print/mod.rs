//! IR to text. What no edit has touched is copied from the text that was read, byte for byte; the rest is patched in.

mod custom;
mod generic;
mod lit;
mod patch;

pub use lit::without_lit_directives;

use crate::dialect::Dialects;
use crate::ir::{Def, Ir, Name, OpId, Origin, Use, ValueId, ValueName};
use crate::sort::Sort;
use crate::source::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

/// A text, and where everything is in it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Printed {
    /// The whole IR.
    pub text: String,
    /// The ops that the text spells.
    pub ops: SecondaryMap<OpId, OpSpans>,
    /// Where each `%name` is defined.
    pub values: SecondaryMap<ValueId, Span>,
    /// Where each operand is named, in the order of the text.
    pub uses: Vec<(Use, Span)>,
    /// Changes that could not be written, at their places in `text`.
    pub diagnostics: Vec<Diagnostic>,
}

/// Where an op is in a [`Printed`] text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpSpans {
    /// With its results and regions.
    pub whole: Span,
    /// Its name alone.
    pub name: Span,
}

struct Printer<'a> {
    source: &'a str,
    ir: &'a Ir,
    dialects: &'a Dialects,
    out: Printed,
    all_generic: bool,
    /// Whether an op that was written without its dialect gets it.
    full_names: bool,
    /// The text of ops and blocks that are no longer where they were written, sorted.
    gone: Vec<Span>,
    line_break: &'static str,
    /// For each dialect in the text, whether any of its ops is in custom form. Found when first needed.
    custom_dialects: Option<FxHashMap<&'a str, bool>>,
    /// The op being printed inside the line of another.
    wrapped: Option<OpId>,
    /// Whether the implicit ops beside the one being printed are spelled out.
    shows_implicit: bool,
    /// Names for values that have none, which only an op that is spelled anew can need.
    made_names: FxHashMap<ValueId, String>,
    /// Where a custom spelling is read back.
    scratch: Option<Ir>,
    spellings: custom::Spellings,
}

/// The text of `ir`, which was read from `source` and may have been edited since.
pub fn print(source: &str, ir: &Ir, dialects: &Dialects) -> Printed {
    Printer::new(source, ir, dialects, false).run()
}

/// As [`print()`], but each op that is fully understood is in generic form, and the others have their full names.
pub fn print_generic(source: &str, ir: &Ir, dialects: &Dialects) -> Printed {
    Printer::new(source, ir, dialects, true).run()
}

impl<'a> Printer<'a> {
    fn new(source: &'a str, ir: &'a Ir, dialects: &'a Dialects, all_generic: bool) -> Self {
        let is_gone =
            |&op: &OpId| ir[op].block().is_none() || ir.original(op).is_some_and(|original| original.moves > 0);
        let ops = ir.touched_ops().filter(is_gone).filter(|&op| ir.parts().iter().all(|part| part.root != op));
        let blocks = ir.erased_blocks().filter_map(|block| Some(ir[block].header()?.to(ir[block].body()?)));
        let blocks = blocks.map(|span| Span { end: span.start + span.of(source).trim_end().len() as u32, ..span });
        let mut gone: Vec<_> = ops.filter_map(|op| ir[op].span()).chain(blocks).collect();
        gone.order();
        let is_crlf = source.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
        Printer {
            source,
            ir,
            dialects,
            out: Printed { text: String::with_capacity(source.len()), ..Printed::default() },
            all_generic,
            full_names: all_generic,
            gone,
            line_break: if is_crlf { "\r\n" } else { "\n" },
            custom_dialects: None,
            wrapped: None,
            shows_implicit: false,
            made_names: FxHashMap::default(),
            scratch: None,
            spellings: Default::default(),
        }
    }

    fn run(mut self) -> Printed {
        let (ir, mut at) = (self.ir, 0);
        for root in ir.parts().iter().map(|part| part.root) {
            match ir[root].origin() {
                Origin::Written { span, .. } => {
                    self.copy(at, span.start);
                    self.op(root);
                    at = span.end;
                }
                _ => ir.blocks_of(root).for_each(|block| at = self.block_in_place(block, at)),
            }
        }
        self.copy(at, self.source.len() as u32);
        self.out
    }

    fn push(&mut self, text: &str) {
        self.out.text.push_str(text);
    }

    /// Runs `write`, and gives the span of what it wrote.
    fn spanned(&mut self, write: impl FnOnce(&mut Self)) -> Span {
        let start = self.out.text.len();
        write(self);
        Span::new(start, self.out.text.len())
    }

    /// The indentation of the line being written.
    fn indent(&self) -> String {
        let line = &self.out.text[self.out.text.rfind('\n').map_or(0, |at| at + 1)..];
        line[..line.len() - line.trim_start_matches([' ', '\t']).len()].to_string()
    }

    fn new_line(&mut self, indent: &str) {
        self.push(self.line_break);
        self.push(indent);
    }

    /// The name of a value. An argument that the text declares by naming an operand goes by the name of that operand.
    fn written_name(&self, value: ValueId) -> Option<ValueName> {
        let ir = self.ir;
        let operand = || {
            let Def::Argument(block, index) = ir[value].def() else { return None };
            let owner = &ir[ir.block_owner(block)?];
            owner
                .operand(index as usize)
                .filter(|_| Some(ir[value].span()) == owner.operand_span(index as usize).map(Some))
        };
        ir[operand().unwrap_or(value)].name()
    }

    /// A value's name, and its number if it is one of a group.
    fn name_of(&mut self, value: ValueId) -> (String, Option<u32>) {
        if let Some(name) = self.written_name(value) {
            return (self.ir[name.base].to_string(), name.member);
        }
        let (first, member) = match self.ir[value].def() {
            Def::Result(op, index) if self.ir[op].results().len() > 1 => (self.ir[op].results()[0], Some(index)),
            _ => (value, None),
        };
        let (context, number) = (&self.ir.context, self.made_names.len());
        let is_free = |name: &String| context.find_name(name).is_none();
        let made = || (0..).map(|tries| format!("%{}v{number}", "_".repeat(tries))).find(is_free).unwrap_or_default();
        (self.made_names.entry(first).or_insert_with(made).clone(), member)
    }

    fn operand(&mut self, at: Use) {
        let Some(value) = self.ir[at.op].operand(at.index as usize) else { return };
        let (name, member) = self.name_of(value);
        let span = self
            .spanned(|printer| printer.push(&member.map_or_else(|| name.clone(), |member| format!("{name}#{member}"))));
        self.out.uses.push((at, span));
    }

    fn definition(&mut self, value: ValueId) -> Span {
        let (name, _) = self.name_of(value);
        let span = self.spanned(|printer| printer.push(&name));
        self.out.values.insert(value, span);
        span
    }

    /// `%a, %b:2 = `, unless no result has a name or a use.
    fn results(&mut self, op: OpId) {
        let ir = self.ir;
        if !ir[op].results().iter().any(|&value| ir[value].name().is_some() || ir[value].has_uses()) {
            return;
        }
        let base = |value: ValueId| -> Option<Name> { ir[value].name().map(|name| name.base) };
        for (index, group) in ir[op].results().chunk_by(|&a, &b| base(a) == base(b)).enumerate() {
            self.push(if index > 0 { ", " } else { "" });
            let span = self.definition(group[0]);
            self.out.values.extend(group.iter().map(|&value| (value, span)));
            if group.len() > 1 {
                self.push(&format!(":{}", group.len()));
            }
        }
        self.push(" = ");
    }
}
