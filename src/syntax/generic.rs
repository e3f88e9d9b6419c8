//! The generic form of an op.

use super::draft::{Body, Draft, Head, RegionDraft, WrittenType, stated};
use super::text::Parser;
use crate::ir::{Attr, Form, Name, Type, TypeId};
use crate::source::Span;

/// Stands for what bytecode has in an encoding that is not known. As an attribute, it marks an op with such a part.
pub(crate) const OPAQUE: &str = "irscope.opaque";

impl Parser<'_> {
    /// `"dialect.op"`
    pub(super) fn quoted_op_name(&mut self) -> Option<(Name, Span)> {
        let span = self.string_span()?;
        let name = Span { start: span.start + 1, end: span.end - 1 }.of(self.text);
        Some((self.ir.context.name(name), span))
    }

    /// What follows the name: `(operands) [successors] <{properties}> (regions) {attributes} : type`.
    pub(super) fn generic_op(&mut self, result_count: Option<usize>) -> Option<Draft> {
        let mut draft = Draft::new(Form::Generic);
        self.expect("(")?;
        draft.operands = self.list_until(")", |parser| Some((parser.value_use()?, None)))?;
        if self.eat("[") {
            let label = |parser: &mut Self| Some((parser.prefixed(b'^').or_else(|| parser.fail("a `^block`"))?, 0..0));
            draft.successors = self.list_until("]", label)?;
        }
        if self.eat("<") {
            let properties = self.attr()?;
            draft.properties = match self.ir[properties] {
                Attr::Dict(_) => properties,
                _ => return self.fail("a dictionary of properties"),
            };
            self.expect(">")?;
        }
        if self.eat("(") {
            draft.regions =
                self.list_until(")", |parser| Some(RegionDraft { args: Vec::new(), body: parser.region()? }))?;
        }
        if self.is_at("{") {
            draft.attributes = self.dict()?;
            if self.ir.context.lookup(draft.attributes, OPAQUE).is_some() {
                draft.form = Form::Inferred;
            }
        }
        self.expect(":")?;
        let signature = self.at;
        let (inputs, results) = match self.peek() {
            b'!' => self.ty().and_then(|ty| self.as_function_type(ty))?,
            _ => self.function_type()?,
        };
        if inputs.len() != draft.operands.len() || result_count.is_some_and(|count| count != results.len()) {
            self.at = signature;
            self.forget_misfit();
            return self.fail(match inputs.len() == draft.operands.len() {
                true => "a signature with one type for each result",
                false => "a signature with one type for each operand",
            });
        }
        draft.operands.iter_mut().zip(inputs).for_each(|(operand, ty)| operand.1 = stated(Some(ty)));
        draft.results = results.into_iter().map(|ty| stated(Some(ty))).collect();
        Some(draft)
    }

    pub(super) fn as_function_type(&mut self, ty: TypeId) -> Option<(Vec<TypeId>, Vec<TypeId>)> {
        match &self.ir[ty] {
            Type::Function { inputs, results } => Some((inputs.to_vec(), results.to_vec())),
            _ => self.fail("a function type"),
        }
    }

    /// A generic op inside the text of another, and the types of its results.
    pub(super) fn wrapped_op(&mut self) -> Option<(Body, Vec<WrittenType>)> {
        let start = self.at.next;
        let (name, name_span) = self.quoted_op_name()?;
        let draft = self.generic_op(None)?;
        let results = draft.results.clone();
        let head = Head { start, results: Vec::new(), name, name_span };
        Some((Body::Wrapped(Box::new((head, draft, self.at.last_end))), results))
    }
}
