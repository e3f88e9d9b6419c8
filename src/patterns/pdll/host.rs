//! What the front end asks of the dialect tables and of the MLIR reader.

use super::ast::Name;
use super::clauses::{ConstantText, Side};
use crate::dialect::{Arity, Dialects, OpDef, SlotType, Trait};
use crate::ir::Ir;
use crate::source::did_you_mean;
use crate::source::{Diagnostic, Span};

/// An operand or result as ODS declares it.
pub(super) struct Group {
    pub name: String,
    pub variadic: bool,
}

pub(super) struct Host<'a> {
    dialects: &'a Dialects,
    /// The dialects whose `.td` file is included. As in `mlir-pdll`, only their ops have named operands and results.
    included: Vec<&'a str>,
    has_ods: bool,
    scratch: Ir,
}

impl<'a> Host<'a> {
    pub fn new(dialects: &'a Dialects) -> Self {
        Host { dialects, included: Vec::new(), has_ods: false, scratch: Ir::default() }
    }

    pub fn include(&mut self, path: &str, span: Span) -> Option<Diagnostic> {
        let before = self.included.len();
        self.included.extend(self.dialects.included_by(path));
        self.has_ods = true;
        // The table of an upstream dialect is loaded only if one of its ops is named.
        let message =
            "no dialect table stands for this file, so it has no effect: write `.0` after an op for its result";
        (self.included.len() == before && !path.starts_with("mlir/")).then(|| Diagnostic::warning(span, message))
    }

    pub fn has_ods(&self) -> bool {
        self.has_ods
    }

    fn declared(&self, op: &str) -> Option<&'a OpDef> {
        let is_included = self.included.contains(&op.split('.').next()?);
        self.dialects.op(op).filter(|_| is_included && self.dialects.op_names().any(|listed| listed == op))
    }

    pub fn groups(&self, op: &str, side: Side) -> Option<Vec<Group>> {
        let def = self.declared(op)?;
        let slots = if side == Side::Operands { &def.operands } else { &def.results };
        Some(slots.iter().map(|slot| Group { name: slot.name.clone(), variadic: slot.arity != Arity::One }).collect())
    }

    /// The error for `.member` on an op whose `.td` file is not included.
    pub fn unnamed_result(&self, op: &str, member: &str) -> String {
        let index = self.dialects.op(op).and_then(|def| def.results.iter().position(|slot| slot.name == member));
        let fix = index.map_or("write its number, as in `.0`".to_owned(), |index| format!("did you mean `.{index}`?"));
        format!("`.{member}` is not known: the results of {op} have names only if its `.td` file is included; {fix}")
    }

    /// A table need not list all of its dialect's ops, so only a name that is nearly one of them is suspect.
    pub fn misspelled_op(&self, Name { text, span }: &Name) -> Option<Diagnostic> {
        let dialect = text.split_inclusive('.').next().filter(|_| self.dialects.op(text).is_none())?;
        let hint = did_you_mean(text, self.dialects.op_names().filter(|name| name.starts_with(dialect)));
        (!hint.is_empty()).then(|| Diagnostic::warning(*span, format!("no table has an op `{text}`{hint}")))
    }

    pub fn has_segments(&self, op: &str, side: Side) -> bool {
        self.dialects.op_has(op, if side == Side::Operands { Trait::OperandSegments } else { Trait::ResultSegments })
    }

    pub fn needs_region(&self, op: &str) -> bool {
        self.dialects.op(op).is_some_and(|def| def.regions.iter().any(|region| region.arity == Arity::One))
    }

    /// An attribute that `op` needs and that is not given.
    pub fn missing_attr(&self, op: &str, is_given: impl Fn(&str) -> bool) -> Option<&str> {
        self.dialects.op(op)?.required_attrs().map(|attr| attr.name.as_str()).find(|name| !is_given(name))
    }

    /// Whether the table has any way to tell the result types of `op`.
    pub fn infers_types(&self, op: &str) -> bool {
        let is_fixed = |def: &OpDef| def.results.iter().all(|result| matches!(result.ty, SlotType::Fixed(_)));
        self.dialects.op(op).is_some_and(|def| !def.type_rules.is_empty() || !def.results.is_empty() && is_fixed(def))
    }

    pub fn check_literal(&mut self, literal: &ConstantText) -> Result<(), String> {
        literal.intern(&mut self.scratch).map(drop)
    }
}
