//! Types and values.

use super::{Parsed, Parser};
use crate::source::{Diagnostic, Span, count, did_you_mean};
use crate::tablegen::ast::{DagItem, Expr, ExprKind, OPERATORS, Operator, Range, Type};
use crate::tablegen::lexer::Kind;
use crate::tablegen::state::Wanted;
use crate::tablegen::text::TextBuilder;
use crate::tablegen::value::Value;
use std::rc::Rc;

const MAX_BITS: i64 = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Value,
    /// In the name of a def, or after `#`: a global name stands for its spelling, and `{` starts a body.
    Name,
}

pub(super) fn constant(value: Value, span: Span) -> Expr {
    Expr { kind: ExprKind::Constant(value), span }
}

impl Parser<'_> {
    pub(super) fn ty(&mut self) -> Parsed<Type> {
        let simple = match self.text() {
            _ if self.token.kind != Kind::Word => return self.expected("a type"),
            "bit" => Type::Bit,
            "int" => Type::Int,
            "string" | "code" => Type::String,
            "dag" => Type::Dag,
            "bits" | "list" => return self.type_with_parameter(),
            _ => {
                let (name, span) = self.name()?;
                if let Some(ty) = self.state.declared.types.get(&name) {
                    return Ok(ty.clone());
                }
                if self.state.declared.classes.contains_key(&name) {
                    return Ok(Type::Class(name));
                }
                self.undefined(Wanted::Class, name, span);
                return Ok(Type::Any);
            }
        };
        self.advance();
        Ok(simple)
    }

    fn type_with_parameter(&mut self) -> Parsed<Type> {
        let is_list = self.text() == "list";
        self.advance();
        self.expect(b'<')?;
        let ty = if is_list {
            self.descend()?;
            let item = self.ty()?;
            self.nesting -= 1;
            // A `deftype` may be deep already.
            let layers = std::iter::successors(Some(&item), |ty| if let Type::List(it) = ty { Some(it) } else { None });
            if layers.count() > 32 {
                return self.expected("lists that are nested no more than 32 deep");
            }
            Type::List(Rc::new(item))
        } else {
            let Some(width) = self.text().parse().ok().filter(|width| (0..=MAX_BITS).contains(width)) else {
                return self.expected(&format!("a number of bits up to {MAX_BITS}"));
            };
            self.advance();
            Type::Bits(width as usize)
        };
        self.expect(b'>').map(|()| ty)
    }

    pub(super) fn value(&mut self) -> Parsed<Expr> {
        self.value_in(Mode::Value)
    }

    pub(super) fn value_in(&mut self, mode: Mode) -> Parsed<Expr> {
        let first = self.suffixed(mode)?;
        if !self.at(b'#') {
            return Ok(first);
        }
        let start = first.span;
        let mut parts = vec![first];
        while self.eat(b'#') && !matches!(self.token.kind, Kind::Mark(b':' | b';' | b'{')) {
            parts.push(self.suffixed(Mode::Name)?);
        }
        Ok(Expr { kind: ExprKind::Paste(parts), span: self.since(start) })
    }

    fn suffixed(&mut self, mode: Mode) -> Parsed<Expr> {
        let nesting = self.nesting;
        self.descend()?;
        let start = self.token.span;
        let mut expr = Expr { kind: self.simple(mode)?, span: self.since(start) };
        while matches!(self.token.kind, Kind::Mark(b'.' | b'[')) || (self.at(b'{') && mode == Mode::Value) {
            self.descend()?;
            let base = if let ExprKind::Word(_, global) = expr.kind { global } else { Box::new(expr) };
            let kind = match self.advance().kind {
                Kind::Mark(b'.') => ExprKind::Member(base, self.name()?.0),
                Kind::Mark(b'{') => ExprKind::BitRange(base, self.separated(b'}', Self::range)?),
                _ => self.subscript(base)?,
            };
            expr = Expr { kind, span: self.since(start) };
        }
        self.nesting = nesting;
        Ok(expr)
    }

    /// `list[i]` is an element, while `list[i,]` is a list.
    fn subscript(&mut self, list: Box<Expr>) -> Parsed<ExprKind> {
        let first = self.range()?;
        if first.last.is_none() && self.eat(b']') {
            return Ok(ExprKind::Element(list, Box::new(first.first)));
        }
        if !self.at(b']') {
            self.expect(b',')?;
        }
        Ok(ExprKind::Slice(list, [first].into_iter().chain(self.separated(b']', Self::range)?).collect()))
    }

    pub(super) fn range(&mut self) -> Parsed<Range> {
        let first = self.value()?;
        let last = match self.token.kind {
            Kind::Ellipsis | Kind::Mark(b'-') => {
                self.advance();
                Some(self.value()?)
            }
            // In `0-7`, the lexer has seen a negative number.
            Kind::Number if let Some(Ok(last)) = self.text().strip_prefix('-').map(str::parse) => {
                Some(constant(Value::Int(last), self.advance().span))
            }
            _ => None,
        };
        Ok(Range { first, last })
    }

    fn simple(&mut self, mode: Mode) -> Parsed<ExprKind> {
        let kind = self.token.kind;
        Ok(match kind {
            Kind::Word => return self.word(mode),
            Kind::Operator => return self.operator(),
            Kind::Number => ExprKind::Constant(self.number()?),
            Kind::String | Kind::Code => ExprKind::Constant(Value::Text(self.literal().finish())),
            _ if self.eat(b'?') => ExprKind::Constant(Value::Unset),
            _ if self.eat(b'{') => ExprKind::Bits(self.separated(b'}', Self::value)?),
            _ if self.eat(b'[') => ExprKind::List(self.separated(b']', Self::value)?, self.type_argument()?),
            _ if self.eat(b'(') => {
                let operator = self.dag_item()?;
                ExprKind::Dag([operator].into_iter().chain(self.separated(b')', Self::dag_item)?).collect())
            }
            _ => return self.expected("a value"),
        })
    }

    fn type_argument(&mut self) -> Parsed<Type> {
        if !self.eat(b'<') {
            return Ok(Type::Any);
        }
        let ty = self.ty()?;
        self.expect(b'>').map(|()| ty)
    }

    fn number(&mut self) -> Parsed<Value> {
        let text = self.text();
        let value = match text.split_at_checked(2) {
            Some(("0b", digits)) => Some(Value::Bits(digits.bytes().rev().map(|digit| Some(digit == b'1')).collect())),
            Some(("0x", digits)) => u64::from_str_radix(digits, 16).ok().map(|number| Value::Int(number as i64)),
            _ => text.parse().ok().or(text.parse::<u64>().ok().map(|number| number as i64)).map(Value::Int),
        };
        let Some(value) = value else { return self.expected("a number that fits in 64 bits") };
        self.advance();
        Ok(value)
    }

    /// A code block, or strings that stand side by side.
    fn literal(&mut self) -> TextBuilder {
        let mut out = TextBuilder::default();
        if self.token.kind == Kind::Code {
            out.push_literal(&self.text()[2..self.text().len() - 2], self.token.span.start + 2);
            self.advance();
            return out;
        }
        while self.token.kind == Kind::String {
            self.unquote(&mut out);
            self.advance();
        }
        out
    }

    pub(super) fn unquote(&self, out: &mut TextBuilder) {
        let mut rest = &self.text()[1..self.text().len() - 1];
        let start_of = |rest: &str| self.token.span.end - 1 - rest.len() as u32;
        let mut from = 0;
        while let Some(at) = rest[from..].find('\\').map(|at| from + at) {
            out.push_literal(&rest[..at], start_of(rest));
            rest = &rest[at + 1..];
            from = usize::from(rest.starts_with('\\'));
            if let Some(after) = rest.strip_prefix(['n', 't']) {
                out.push_literal(if rest.starts_with('n') { "\n" } else { "\t" }, start_of(rest));
                rest = after;
            }
        }
        out.push_literal(rest, start_of(rest));
    }

    fn dag_item(&mut self) -> Parsed<DagItem> {
        let start = self.token.span;
        let is_bare = self.token.kind == Kind::Variable;
        let value = if is_bare { constant(Value::Unset, start) } else { self.value()? };
        let mut name = None;
        if is_bare || self.eat(b':') {
            if self.token.kind != Kind::Variable {
                return self.expected("a `$name`");
            }
            let mut text = TextBuilder::default();
            text.push_literal(&self.text()[1..], self.token.span.start + 1);
            name = Some(text.finish());
            self.advance();
        }
        Ok(DagItem { value, name, span: self.since(start) })
    }

    fn word(&mut self, mode: Mode) -> Parsed<ExprKind> {
        if let word @ ("true" | "false") = self.text() {
            let value = Value::from(word == "true");
            self.advance();
            return Ok(ExprKind::Constant(value));
        }
        let (name, span) = self.name().or_else(|_| self.expected("a value"))?;
        if self.at(b'<') {
            return self.class_reference(name, span).map(ExprKind::Instance);
        }
        if let Some(local) = self.local(name) {
            return Ok(local);
        }
        let global = self.global(name);
        if mode == Mode::Value {
            return Ok(global.unwrap_or_else(|| ExprKind::Invalid(self.undefined(Wanted::Value, name, span))));
        }
        let word = self.spelling(name);
        let undefined = || ExprKind::Invalid(Rc::new(Diagnostic::error(span, format!("`{word}` is not defined"))));
        let mut spelling = TextBuilder::default();
        spelling.push_literal(word, span.start);
        Ok(ExprKind::Word(
            Value::Text(spelling.finish()),
            Box::new(Expr { kind: global.unwrap_or_else(undefined), span }),
        ))
    }

    fn operator(&mut self) -> Parsed<ExprKind> {
        const SPECIAL: [&str; 5] = ["if", "cond", "foreach", "filter", "foldl"];
        let word = match &self.text()[1..] {
            "getop" => "getdagop",
            "setop" => "setdagop",
            word => word,
        };
        let span = self.token.span;
        if let Some(special) = SPECIAL.into_iter().find(|special| *special == word) {
            self.advance();
            self.expect(b'(')?;
            return self.special_operator(special);
        }
        let Some(&(word, operator, least, most)) = OPERATORS.iter().find(|known| known.0 == word) else {
            let hint = did_you_mean(word, OPERATORS.iter().map(|known| known.0).chain(SPECIAL));
            return Err(Diagnostic::error(span, format!("there is no operator `!{word}`{hint}")).into());
        };
        self.advance();
        let needs_type = [Operator::Cast, Operator::IsA, Operator::Exists, Operator::Instances, Operator::GetDagArg];
        if needs_type.contains(&operator) && !self.at(b'<') {
            return self.expected("`<` and a type");
        }
        let ty = self.type_argument()?;
        self.expect(b'(')?;
        let operands = self.separated(b')', Self::value)?;
        if operands.len() < least || (most != 0 && operands.len() > most) {
            let wanted = match most {
                0 => format!("at least {}", count(least, "operand")),
                _ if most == least => count(least, "operand"),
                _ => format!("{least} to {most} operands"),
            };
            let message = format!("`!{word}` takes {wanted}, not {}", operands.len());
            return Ok(ExprKind::Invalid(self.flaw(self.since(span), message)));
        }
        Ok(ExprKind::Operator(operator, ty, operands))
    }

    fn special_operator(&mut self, word: &str) -> Parsed<ExprKind> {
        let variables = self.scope.variables.len();
        let kind = match word {
            "cond" => {
                let case = |parser: &mut Self| Ok([parser.value_before(b':')?, parser.value()?]);
                ExprKind::Choice(self.separated(b')', case)?.into_iter().flatten().collect())
            }
            "if" => {
                ExprKind::Choice(vec![self.value_before(b',')?, self.value_before(b',')?, self.value_before(b')')?])
            }
            "foldl" => {
                let [start, list] = [self.value_before(b',')?, self.value_before(b',')?];
                let mut slots = [0; 2];
                for slot in &mut slots {
                    let (name, _) = self.name()?;
                    self.expect(b',')?;
                    *slot = self.scope.bind(name, false);
                }
                ExprKind::Fold { slots, parts: Box::new([start, list, self.value_before(b')')?]) }
            }
            _ => {
                let (name, _) = self.name()?;
                self.expect(b',')?;
                let sequence = self.value_before(b',')?;
                let slot = self.scope.bind(name, false);
                ExprKind::Map { keeps: word == "filter", slot, parts: Box::new([sequence, self.value_before(b')')?]) }
            }
        };
        self.scope.variables.truncate(variables);
        Ok(kind)
    }

    pub(super) fn value_before(&mut self, mark: u8) -> Parsed<Expr> {
        let value = self.value()?;
        self.expect(mark).map(|()| value)
    }
}
