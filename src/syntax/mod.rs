//! Text to [`Ir`] and back.
//!
//! An op is read by the first of these that fits: generic form, the syntax in its dialect's table, or structure
//! alone. There is always a result, with diagnostics for whatever was wrong.

#[cfg(feature = "full")]
mod bytecode;
mod commit;
mod custom;
mod draft;
mod generic;
mod mentions;
mod print;
mod reader;
mod scope;
mod structure;
mod text;

#[cfg(feature = "full")]
pub use bytecode::{bytecode_dialects, decode};
pub(crate) use generic::OPAQUE;
pub(crate) use mentions::{alias_definitions, own_words, symbol_mentions, tokens, value_mentions};
pub use print::{OpSpans, Printed, print, print_generic, without_lit_directives};
pub(crate) use structure::{UNNAMED_LITERAL, UNNAMED_SYMBOL};
pub use text::MAX_NESTING;

use crate::dialect::{Dialects, OpDef};
use crate::ir::{AttrId, Form, Ir, NamedAttr, NewOp, OpId, Spelling, TypeId};
use crate::source::{self, Diagnostic, MAX_INPUT_BYTES, Span};
use text::Parser;

/// A text and what was read from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The text that all spans refer to.
    pub text: String,
    /// All that could be read, however damaged the text.
    pub ir: Ir,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

impl Parsed {
    /// Whether some of the text could not be read.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    fn written_ops(&self) -> impl Iterator<Item = OpId> {
        self.ir.all_ops().filter(|&op| self.ir[op].span().is_some())
    }

    fn has_exact_ops(&self) -> bool {
        self.written_ops().any(|op| !self.ir[op].is_inferred())
    }

    fn refused(text: String, message: impl Into<String>) -> Self {
        let ir = reader::read("", &Dialects::default()).0;
        Parsed { text, ir, diagnostics: vec![Diagnostic::error(Span::default(), message)] }
    }
}

/// Reads `text` as it stands. This is for text that is being typed.
///
/// ```
/// use irscope::{dialect::Dialects, syntax};
///
/// let parsed = syntax::parse("%y = my.negate %x : i8".into(), &Dialects::default());
/// let op = parsed.ir.all_ops().last().unwrap();
/// assert_eq!(parsed.ir.op_name(op), "my.negate");
/// assert!(parsed.diagnostics[0].message.contains("%x is not defined"));
/// ```
pub fn parse(text: String, dialects: &Dialects) -> Parsed {
    if text.len() > MAX_INPUT_BYTES {
        return Parsed::refused(String::new(), source::too_large());
    }
    let (ir, diagnostics) = reader::read(&text, dialects);
    let parsed = Parsed { text, ir, diagnostics };
    match parsed.has_errors().then(|| source::foreign_format(&parsed.text)).flatten() {
        Some(message) if !parsed.has_exact_ops() => Parsed::refused(parsed.text, message),
        _ => parsed,
    }
}

/// Reads text that was opened or pasted. If it has errors, and fewer once log prefixes, Markdown fences and the like
/// are taken off, the result has the cleaned text and a note that says what was done.
pub fn read(text: String, dialects: &Dialects) -> Parsed {
    let mut parsed = parse(text, dialects);
    if parsed.diagnostics.is_empty() && !parsed.text.is_empty() && parsed.written_ops().next().is_none() {
        parsed.diagnostics.push(Diagnostic::warning(Span::default(), "the text has no ops"));
    }
    // Cleaning would take `45 =` for a line number, and hide the slip.
    let could_be_cleaned = |it: &&Diagnostic| it.is_error() && !it.message.starts_with(reader::LOST_PERCENT);
    let errors = |parsed: &Parsed| parsed.diagnostics.iter().filter(could_be_cleaned).count();
    let Some((text, repairs)) = parsed.has_errors().then(|| source::clean(&parsed.text)).flatten() else {
        return parsed;
    };
    let mut cleaned = parse(text, dialects);
    let is_foreign = source::foreign_format(&parsed.text).is_some() && !cleaned.has_exact_ops();
    let is_better = errors(&cleaned) < errors(&parsed) || cleaned.written_ops().count() > parsed.written_ops().count();
    if is_foreign || !is_better || cleaned.written_ops().next().is_none() {
        return parsed;
    }
    let note = format!("to read the text as MLIR, irscope {}", repairs.join(" and "));
    cleaned.diagnostics.insert(0, Diagnostic::note(Span::default(), note));
    cleaned
}

/// Reads a whole text as one type. The error says what was expected.
pub fn parse_type(ir: &mut Ir, text: &str) -> Result<TypeId, String> {
    parse_whole(ir, text, |parser| parser.ty())
}

/// Reads a whole text as one attribute. The error says what was expected.
pub fn parse_attribute(ir: &mut Ir, text: &str) -> Result<AttrId, String> {
    parse_whole(ir, &Spelling(text.into()).standard(), |parser| parser.attr())
}

fn parse_whole<T>(ir: &mut Ir, text: &str, read: impl FnOnce(&mut Parser) -> Option<T>) -> Result<T, String> {
    let mut parser = Parser::new(text, ir);
    let result =
        read(&mut parser).and_then(|result| if parser.at_end() { Some(result) } else { parser.fail("nothing more") });
    match parser.diagnostics.pop() {
        Some(problem) => Err(problem.message),
        None => result.ok_or_else(|| parser.describe_expectation().1),
    }
}

/// Gives an op that is about to be created these attributes, as MLIR would: those that its table names become
/// properties, and defaults are filled in. An op without a table gets plain attributes.
pub fn set_new_attributes(ir: &mut Ir, def: Option<&OpDef>, new: &mut NewOp, attrs: &[NamedAttr]) {
    let is_property = |attr: &NamedAttr| def.is_some_and(|def| def.is_property(&ir[attr.name]));
    let (properties, attributes): (Vec<_>, Vec<_>) = attrs.iter().copied().partition(is_property);
    let mut draft = draft::Draft::new(Form::Generic);
    draft.properties = ir.context.dict(properties);
    draft.attributes = ir.context.dict(attributes);
    if let Some(def) = def {
        custom::complete(&mut Parser::new("", ir), def, &mut draft);
    }
    new.properties = draft.properties;
    new.attributes = draft.attributes;
}

/// The result types of an op that is about to be created, if they all follow from its operands and attributes.
pub(crate) fn infer_result_types(ir: &mut Ir, def: &OpDef, new: &NewOp) -> Option<Vec<TypeId>> {
    let operands: Vec<_> = new.operands.iter().map(|&value| ir[value].ty()).collect();
    // Only a constant has no operands and holds its result in `value`.
    let constant = |op| ir.attr(op, "value").filter(|_| ir[op].operands().len() == 0);
    let constants: Vec<_> = new.operands.iter().map(|&value| constant(ir[value].defining_op()?)).collect();
    let types = crate::dialect::infer::infer_results(
        ir,
        def,
        &operands,
        &constants,
        [new.properties, new.attributes],
        text::read_type,
    );
    types.filter(|types| !types.is_empty())
}
