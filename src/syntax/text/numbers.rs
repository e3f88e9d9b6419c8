//! Numbers, and the attributes that are made of them.

use super::Parser;
use crate::ir::{Attr, AttrId, FloatKind, Number, Spelling, Type, TypeId};

/// The text of a longer `dense` constant is kept, and decoded only when its numbers are asked for.
const MAX_DECODED_BYTES: usize = 16 << 10;

/// A number whose type is not known yet.
#[derive(Clone, Copy)]
struct Literal<'a> {
    signed: &'a str,
    /// Without the sign.
    text: &'a str,
}

impl<'a> Parser<'a> {
    fn literal(&mut self) -> Option<Literal<'a>> {
        if let word @ ("true" | "false") = self.peek_word() {
            return Some(Literal { signed: self.word()?, text: if word == "true" { "1" } else { "0" } });
        }
        let start = self.at.next;
        self.eat("-");
        let text = self.number_span()?.of(self.text);
        Some(Literal { signed: self.span_from(start).of(self.text), text })
    }

    fn value_of(&self, literal: Literal, ty: TypeId) -> Option<Number> {
        self.ir.context.parse_number(literal.signed, ty)
    }

    pub fn integer(&mut self) -> Option<i64> {
        let i64 = self.ir.context.integer(64);
        self.attempt(|parser| parser.number_of(i64)?.as_int()).or_else(|| self.fail("an integer"))
    }

    /// `[1, 2]`
    pub fn integers(&mut self) -> Option<Vec<i64>> {
        self.expect("[")?;
        self.list_until("]", Self::integer)
    }

    /// A number of that type, written without it.
    pub fn number_of(&mut self, ty: TypeId) -> Option<Number> {
        self.attempt(|parser| parser.literal().and_then(|literal| parser.value_of(literal, ty)))
            .or_else(|| self.fail("a number of the right type"))
    }

    /// `1`, `-2.5 : f32`, `true`
    pub(super) fn number_attr(&mut self) -> Option<AttrId> {
        let (start, is_bool) = (self.at.next, !self.peek_word().is_empty());
        let literal = self.literal()?;
        let span = self.span_from(start);
        let ty = match literal.text.contains('.') {
            _ if is_bool => self.ir.context.integer(1),
            _ if self.eat(":") => self.ty()?,
            true => self.ir.context.ty(Type::Float(FloatKind::F64)),
            false => self.ir.context.integer(64),
        };
        let is_hex = literal.text.starts_with("0x");
        let fits = match self.ir[ty] {
            Type::Float(_) => is_hex || literal.text.contains('.'),
            Type::Integer { width: width @ ..128, .. } if !is_hex => {
                literal.text.parse::<u128>().is_ok_and(|size| size < 1 << width || size == 0)
            }
            Type::Index => !literal.text.contains('.'),
            Type::Integer { .. } | Type::Opaque(_) => true,
            _ => false,
        };
        if !fits {
            self.advance_to(start);
            self.forget_misfit();
            return self.fail("a number that its type can hold");
        }
        Some(self.ir.context.attr(match self.value_of(literal, ty) {
            Some(number) => Attr::Number(number, ty),
            None => Attr::Opaque { text: Spelling(span.of(self.text).into()), ty: Some(ty) },
        }))
    }

    /// What follows `array`: `<i64: 1, 2>`.
    pub(super) fn dense_array(&mut self) -> Option<AttrId> {
        self.expect("<")?;
        let element = self.ty()?;
        self.eat(":");
        self.dense_array_until(">", element)
    }

    pub fn dense_array_until(&mut self, close: &'a str, element: TypeId) -> Option<AttrId> {
        let values = self.list_until(close, |parser| parser.number_of(element))?.into();
        Some(self.ir.context.attr(Attr::DenseArray { element, values }))
    }

    /// `dense<...> : type`, or the same after another keyword. A type that is `known` is not written.
    pub fn elements_attr(&mut self, known: Option<TypeId>) -> Option<AttrId> {
        let start = self.at.next;
        let is_dense = self.word()? == "dense";
        let body = self.at;
        self.lookahead(|parser| parser.expect("<")).then_some(()).or_else(|| self.fail("`<`"))?;
        self.group()?;
        let span = self.span_from(start);
        let ty = known.or_else(|| self.expect(":").and_then(|()| self.ty()))?;
        let is_small = is_dense && span.range().len() <= MAX_DECODED_BYTES;
        let mut values = None;
        self.lookahead(|parser| {
            parser.at = body;
            values = is_small.then(|| parser.elements(ty)).flatten();
            Some(())
        });
        if let Some(values) = values {
            return Some(self.ir.context.attr(Attr::Dense { ty, values: values.into() }));
        }
        let is_one_line = !span.of(self.text).contains('\n');
        let text = if is_one_line { span.of(self.text).into() } else { self.expanded(span).into() };
        let attr = self.ir.context.attr(Attr::Opaque { text: Spelling(text), ty: Some(ty) });
        // A small constant in hexadecimal is the same attribute as its list.
        let elements = is_small.then(|| self.ir.context.elements(attr)).flatten().filter(|it| !it.is_complex());
        let values = elements.map(|elements| elements.stored().collect());
        Some(values.map_or(attr, |values| self.ir.context.attr(Attr::Dense { ty, values })))
    }

    /// The numbers between `<` and `>`, if they are a splat or fill the type.
    fn elements(&mut self, ty: TypeId) -> Option<Vec<Number>> {
        let shaped = self.ir.context.shaped(ty)?;
        let (element, count) = (shaped.element, shaped.element_count());
        self.expect("<")?;
        let is_list = self.peek() == b'[';
        let mut values = Vec::new();
        while !self.eat(">") {
            if !(self.eat("[") || self.eat("]") || self.eat(",")) {
                values.push(self.number_of(element)?);
            }
        }
        (Some(values.len() as u64) == count || (values.len() == 1 && !is_list)).then_some(values)
    }

    /// Keeps the blobs of `{-# dialect_resources: { builtin: { name: "0x..." } } #-}`, which ends at `end`.
    pub fn resources(&mut self, end: usize) {
        let mut key = "";
        while self.at.next < end {
            let token = self.skip_token().of(self.text);
            match token.strip_prefix("\"0x").and_then(|rest| rest.strip_suffix('"')) {
                Some(digits) => self.ir.context.add_resource(key, digits),
                None if token != ":" => key = token.trim_matches('"'),
                None => {}
            }
        }
    }
}
