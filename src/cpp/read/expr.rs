//! Expressions.

use std::cell::OnceCell;
use std::rc::Rc;

use super::lexer::Kind;
use super::parser::Parser;
use crate::cpp::ast::*;
use crate::cpp::stop::{Placed, Result, unsupported};
use crate::cpp::symbol::Symbol;
use crate::cpp::types::IntType;
use crate::source::Span;

fn number(text: &str) -> Option<Literal> {
    let text = text.replace('\'', "").to_ascii_lowercase();
    let is_hex = text.starts_with("0x");
    if !is_hex && text.contains(['.', 'e']) {
        let digits = text.trim_end_matches(['f', 'l']);
        return Some(if text.ends_with('f') {
            Literal::Float(digits.parse::<f32>().ok()?.into())
        } else {
            Literal::Double(digits.parse().ok()?)
        });
    }
    let digits = text.trim_end_matches(['u', 'l', 'z']);
    let suffix = &text[digits.len()..];
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', _, ..] => (8, digits),
        _ => (10, digits),
    };
    let value = u64::from_str_radix(digits, radix).ok()?;
    let is_allowed = |ty: &IntType| {
        let has_sign = if suffix.contains('u') { !ty.is_signed } else { ty.is_signed || radix != 10 || ty.bits == 64 };
        has_sign && (ty.bits == 64 || !suffix.contains(['l', 'z'])) && ty.widen(ty.wrap(value as i64)) == value.into()
    };
    let ty = [IntType::INT, IntType { bits: 32, is_signed: false }, IntType::LONG, IntType::SIZE]
        .into_iter()
        .find(is_allowed)?;
    Some(Literal::Int(value as i64, ty))
}

impl Parser<'_> {
    fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    /// With the comma operator.
    pub fn expr(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            let mut expr = parser.assignment()?;
            while parser.word() == "," && parser.ahead(1).word() != "..." {
                parser.take();
                parser.deepen()?;
                let start = expr.span;
                let sides = Box::new([expr, parser.assignment()?]);
                expr = parser.node(start, ExprKind::Binary(Operator::Comma, sides));
            }
            Ok(expr)
        })
    }

    pub fn assignment(&mut self) -> Result<Expr> {
        let target = self.binary(1)?;
        let start = target.span;
        if self.eat("?") {
            let then = self.bracketed(Self::expr)?;
            self.expect(":")?;
            let parts = Box::new([target, then, self.nested(Self::assignment)?]);
            return Ok(self.node(start, ExprKind::Conditional(parts)));
        }
        let operator = match self.word() {
            "=" => None,
            ">" if self.ahead(1).word() == ">=" && !self.in_template => {
                self.take();
                Some(Operator::ShiftRight)
            }
            word => match OPERATORS.iter().find(|it| word.strip_suffix('=') == Some(it.1) && !it.0.is_comparison()) {
                Some(&(operator, ..)) => Some(operator),
                None => return Ok(target),
            },
        };
        self.take();
        let sides = Box::new([target, self.nested(Self::assignment)?]);
        Ok(self.node(start, ExprKind::Assign(operator, sides)))
    }

    /// The binary operator that comes next, its precedence, and how many tokens it is.
    fn operator(&self) -> Option<(Operator, u8, usize)> {
        let next = self.ahead(1);
        let (word, length) = match self.word() {
            ">" if self.in_template || next.word() == ">=" => return None,
            ">" if next.word() == ">" && !next.follows_space => (">>", 2),
            "and" => ("&&", 1),
            "or" => ("||", 1),
            word => (word, 1),
        };
        OPERATORS.iter().find(|it| it.1 == word).map(|&(operator, _, precedence)| (operator, precedence, length))
    }

    /// An expression of the operators that have at least that precedence.
    pub fn binary(&mut self, least: u8) -> Result<Expr> {
        self.nested(|parser| {
            let mut expr = parser.unary()?;
            while let Some((operator, precedence, length)) = parser.operator().filter(|it| it.1 >= least) {
                if parser.ahead(length).word() == "..." {
                    break;
                }
                parser.at += length;
                parser.deepen()?;
                let start = expr.span;
                let sides = Box::new([expr, parser.binary(precedence + 1)?]);
                expr = parser.node(start, ExprKind::Binary(operator, sides));
            }
            Ok(expr)
        })
    }

    fn unary(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        let operator = match self.word() {
            "-" => Unary::Negate,
            "+" => Unary::Plus,
            "!" | "not" => Unary::Not,
            "~" => Unary::Complement,
            "*" => Unary::Dereference,
            "&" => Unary::Address,
            word @ ("++" | "--") => {
                self.take();
                let operator = if word == "++" { Operator::Add } else { Operator::Subtract };
                let target = Box::new(self.nested(Self::unary)?);
                return Ok(self.node(start, ExprKind::Increment { operator, is_postfix: false, target }));
            }
            "(" => {
                let Some(ty) = self.attempt(Self::cast_type) else { return self.postfix() };
                let operand = Initializer::Parentheses(vec![self.nested(Self::unary)?]);
                return Ok(self.node(start, ExprKind::Construct(ty, operand)));
            }
            _ => return self.postfix(),
        };
        self.take();
        let operand = Box::new(self.nested(Self::unary)?);
        Ok(self.node(start, ExprKind::Unary(operator, operand)))
    }

    /// `(T)` before an operand.
    fn cast_type(&mut self) -> Result<TypeExpr> {
        self.take();
        if self.is_variable(self.peek().text) {
            return self.expected("a type");
        }
        let ty = self.bracketed(Self::ty)?;
        self.expect(")")?;
        let is_surely_type = ty.pointers > 0 || ty.path().is_none_or(|path| path.last().name.as_str().ends_with("_t"));
        let is_operand = match self.peek().kind {
            Kind::Word | Kind::Number | Kind::String | Kind::Character => !matches!(self.word(), "and" | "or"),
            _ => {
                matches!(self.word(), "(" | "!" | "~")
                    || (is_surely_type && matches!(self.word(), "-" | "+" | "*" | "&" | "::"))
            }
        };
        if is_operand { Ok(ty) } else { self.expected("an operand") }
    }

    /// Arguments up to `close`.
    pub fn arguments(&mut self, close: &str) -> Result<Vec<Expr>> {
        self.bracketed(|parser| parser.list(close, Self::argument))
    }

    fn argument(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        let first_mention = self.mentioned.len();
        if self.eat(".") {
            let (field, _) = self.name()?;
            self.eat("=");
            let value = Box::new(self.assignment()?);
            return Ok(self.node(start, ExprKind::Designated(field, value)));
        }
        let expr = self.assignment()?;
        if !self.eat("...") {
            return Ok(expr);
        }
        Ok(self.node(start, ExprKind::Expansion(Box::new(expr), self.mentioned[first_mention..].to_vec())))
    }

    fn postfix(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        let primary = self.primary()?;
        let mut expr = self.node(start, primary);
        while let word @ ("(" | "[" | "." | "->" | "++" | "--") = self.word() {
            self.take();
            self.deepen()?;
            let kind = match word {
                "(" => ExprKind::Call(Box::new(expr), self.arguments(")")?),
                "[" => {
                    let index = self.bracketed(Self::expr)?;
                    self.expect("]").map(|()| ExprKind::Index(Box::new([expr, index])))?
                }
                "." | "->" => {
                    ExprKind::Member { of: Box::new(expr), is_arrow: word == "->", name: self.member_name()? }
                }
                _ => {
                    let operator = if word == "++" { Operator::Add } else { Operator::Subtract };
                    ExprKind::Increment { operator, is_postfix: true, target: Box::new(expr) }
                }
            };
            expr = self.node(start, kind);
        }
        Ok(expr)
    }

    /// A member has template arguments only if it is called: `a.size < b || c > (d)` compares.
    fn member_name(&mut self) -> Result<Rc<Path>> {
        let called = self.attempt(|parser| {
            let path = parser.path()?;
            if path.plain().is_some() || parser.word() == "(" { Ok(path) } else { parser.expected("`(`") }
        });
        called.map_or_else(
            || {
                let (name, span) = self.name()?;
                Ok(Rc::new(Path {
                    segments: vec![Segment { name, arguments: None }],
                    span,
                    has_locals: false,
                    cache: Default::default(),
                }))
            },
            Ok,
        )
    }

    fn primary(&mut self) -> Result<ExprKind> {
        let token = self.peek();
        let literal = match (token.kind, token.word()) {
            (Kind::Number, _) => number(token.text.as_str()).map_or_else(|| self.expected("a number"), Ok)?,
            (Kind::Character, _) => {
                Literal::Int(token.text.as_str().bytes().next().unwrap_or(0) as i8 as i64, IntType::CHAR)
            }
            (Kind::String, _) => {
                let mut text = String::new();
                while self.peek().kind == Kind::String {
                    text += self.take().text.as_str();
                }
                return Ok(ExprKind::Literal(Literal::String(text.into())));
            }
            (_, word @ ("true" | "false")) => Literal::Bool(word == "true"),
            (_, "nullptr" | "NULL") => Literal::Null,
            _ => return self.compound_primary(),
        };
        self.take();
        Ok(ExprKind::Literal(literal))
    }

    fn compound_primary(&mut self) -> Result<ExprKind> {
        let token = self.peek();
        match token.word() {
            "this" => self.expect("this").map(|()| ExprKind::This),
            "(" => self.bracketed(Self::parenthesized),
            "{" => self.expect("{").and_then(|()| self.arguments("}")).map(ExprKind::Braces),
            "[" => self.bracketed(Self::lambda),
            "sizeof" => {
                self.take();
                let is_pack = self.eat("...");
                self.expect("(")?;
                let kind = if is_pack {
                    ExprKind::SizeOfPack(self.name()?.0)
                } else {
                    ExprKind::SizeOf(self.bracketed(Self::ty)?)
                };
                self.expect(")").map(|()| kind)
            }
            "static_cast" | "const_cast" | "dynamic_cast" => {
                self.take();
                self.expect("<")?;
                let ty = self.nested(Self::ty)?;
                self.expect(">")?;
                self.construction(ty)
            }
            word @ ("new" | "delete" | "throw" | "reinterpret_cast" | "co_await" | "typeid") => {
                unsupported(format!("uses `{word}`, which irscope does not run")).at(token.span)
            }
            "typename" | "decltype" => self.base_type().and_then(|ty| self.construction(ty)),
            _ if self.at_primitive() => {
                let ty = TypeExpr::new(TypeKind::Builtin(self.primitive()));
                self.construction(ty)
            }
            _ if token.kind == Kind::Word && self.is_variable(token.text) && self.ahead(1).word() != "::" => {
                self.mentioned.push(token.text);
                Ok(ExprKind::Local(self.take().text))
            }
            word if self.at_name() || word == "::" || word == "operator" => {
                let path = self.path()?;
                if self.word() == "{" {
                    self.construction(TypeExpr::new(TypeKind::Named(path)))
                } else {
                    Ok(ExprKind::Name(path))
                }
            }
            _ => self.expected("an expression"),
        }
    }

    fn construction(&mut self, ty: TypeExpr) -> Result<ExprKind> {
        match self.word() {
            "(" | "{" => Ok(ExprKind::Construct(ty, self.initializer()?)),
            _ => self.expected("`(`"),
        }
    }

    pub fn initializer(&mut self) -> Result<Initializer> {
        Ok(if self.eat("=") {
            Initializer::Assign(Box::new(self.assignment()?))
        } else if self.eat("(") {
            Initializer::Parentheses(self.arguments(")")?)
        } else if self.eat("{") {
            Initializer::Braces(self.arguments("}")?)
        } else {
            Initializer::None
        })
    }

    /// An expression in brackets, or a fold.
    fn parenthesized(&mut self) -> Result<ExprKind> {
        self.take();
        let side = |parser: &mut Self| {
            let first_mention = parser.mentioned.len();
            parser.expr().map(|expr| (expr, parser.mentioned[first_mention..].to_vec()))
        };
        let fold_operator = |parser: &mut Self| {
            let (operator, _, length) = parser.operator().map_or_else(|| parser.expected("`)`"), Ok)?;
            parser.at += length;
            Ok::<_, Box<_>>(operator)
        };
        let before = (self.word() != "...").then(|| side(self)).transpose()?;
        let (before, operator) = match before {
            Some((expr, _)) if self.eat(")") => return Ok(expr.kind),
            Some(before) => (Some(before), Some(fold_operator(self)?)),
            None => (None, None),
        };
        self.expect("...")?;
        let (operator, after) = match operator {
            Some(operator) if self.word() == ")" => (operator, None),
            _ => (fold_operator(self)?, Some(side(self)?)),
        };
        self.expect(")")?;
        Ok(ExprKind::Fold(operator, Box::new([before, after])))
    }

    fn lambda(&mut self) -> Result<ExprKind> {
        let start = self.take().span;
        let mut by_reference = false;
        let mut listed = Vec::new();
        let mut initialized = Vec::new();
        self.list("]", |parser| {
            let is_reference = parser.eat("&");
            if parser.eat("=") || parser.eat("this") || (parser.eat("*") && parser.eat("this")) {
                return Ok(());
            } else if !parser.at_name() {
                by_reference = is_reference;
                return Ok(());
            }
            let (name, _) = parser.name()?;
            match parser.eat("=") {
                true => initialized.push((name, is_reference, parser.assignment()?)),
                false => listed.push((name, is_reference)),
            }
            parser.eat("...");
            Ok(())
        })?;
        let outer = self.locals.len();
        let first_mention = self.mentioned.len();
        self.locals.extend(initialized.iter().map(|it| (it.0, true)));
        let parameters = if self.eat("(") { self.list(")", Self::parameter)? } else { Vec::new() };
        self.locals.extend(parameters.iter().map(|parameter| (parameter.name, true)));
        while self.eat("mutable") || self.eat("constexpr") || self.eat("noexcept") {}
        let returns = if self.eat("->") { self.ty()? } else { TypeExpr::auto() };
        self.expect("{")?;
        let block = Block { initializers: Vec::new(), statements: self.statements()? };
        self.locals.truncate(outer);

        let mut captures: Vec<(Symbol, bool)> = Vec::new();
        for &name in &self.mentioned[first_mention..] {
            if self.locals.iter().any(|local| local.0 == name) && captures.iter().all(|capture| capture.0 != name) {
                captures.push(listed.iter().copied().find(|it| it.0 == name).unwrap_or((name, by_reference)));
            }
        }
        let body = Body::Text { tokens: Rc::new([]), range: 0..0, parsed: Rc::new(OnceCell::from(Ok(block))) };
        let function =
            Function { returns, parameters, body, ..Function::named(Symbol::new("a lambda"), self.since(start)) };
        Ok(ExprKind::Lambda(Rc::new(Lambda { function: Rc::new(function), captures, initialized })))
    }

    pub fn parameter(&mut self) -> Result<Parameter> {
        self.skip_attributes();
        let mut ty = self.ty()?;
        ty.is_pack = self.eat("...");
        // `R (*name)(A)`, and `T (name)`.
        let is_pointer = self.word() == "(" && matches!(self.ahead(1).word(), "*" | "&");
        let is_bracketed =
            is_pointer || self.word() == "(" && self.ahead(2).word() == ")" && self.ahead(3).word() != ";";
        self.at += usize::from(is_bracketed) + usize::from(is_pointer);
        let (name, span) = if self.at_name() { self.name()? } else { (Symbol::new(""), self.peek().span) };
        if is_bracketed {
            self.expect(")")?;
        }
        // A function or an array is whatever it is given.
        if matches!(self.word(), "(" | "[") {
            let is_view = self.word() == "[";
            self.skip();
            ty = TypeExpr { is_view, is_reference: is_view, ..TypeExpr::auto() };
        }
        let default = if self.eat("=") { Some(Rc::new(self.assignment()?)) } else { None };
        Ok(Parameter { name, span, ty, default })
    }
}

impl Function {
    /// One with no parameters and no body.
    pub fn named(name: Symbol, span: Span) -> Self {
        Function {
            name,
            span,
            whole: span,
            role: Role::Plain,
            template: Vec::new(),
            specialization: None,
            class_specialization: None,
            returns: TypeExpr::auto(),
            parameters: Vec::new(),
            is_variadic: false,
            is_static: false,
            is_explicit: false,
            is_virtual: false,
            body: Body::Absent,
        }
    }
}
