//! Tokens to syntax trees. An error loses only the declaration that it is in.

use std::rc::Rc;

use super::ast::*;
use super::lexer::{KEYWORDS, Kind, Token, quote, tokenize, unquote};
use crate::source::did_you_mean;
use crate::source::{Diagnostic, Span};

const MAX_NESTING: u32 = 64;
const DECLARATIONS: [&str; 3] = ["Pattern", "Constraint", "Rewrite"];

type Parsed<T> = Result<T, Diagnostic>;

/// Reads a file that starts at offset `start` among all. If it is built in, all its spans are `directive`, the place
/// that includes it.
pub(super) fn parse(text: &str, start: u32, directive: Option<Span>, diagnostics: &mut Vec<Diagnostic>) -> Vec<Item> {
    let mut tokens = tokenize(text);
    for token in &mut tokens {
        token.span = Span { start: start + token.span.start, end: start + token.span.end };
    }
    let mut parser = Parser { text, start, tokens, at: 0, depth: 0, directive };
    let mut items = Vec::new();
    while parser.peek().kind != Kind::End {
        let start = parser.at;
        match parser.item() {
            Ok(item) => items.push(item),
            Err(error) => {
                diagnostics.push(error);
                items.extend(parser.recover(start));
            }
        }
    }
    items
}

struct Parser<'a> {
    text: &'a str,
    start: u32,
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: u32,
    directive: Option<Span>,
}

impl<'a> Parser<'a> {
    fn ahead(&self, count: usize) -> Token<'a> {
        let token = self.tokens[(self.at + count).min(self.tokens.len() - 1)];
        Token { span: self.directive.unwrap_or(token.span), ..token }
    }

    fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    fn is(&self, text: &str) -> bool {
        self.peek().text == text
    }

    fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.is(text);
        self.at += usize::from(found);
        found
    }

    fn since(&self, start: Span) -> Span {
        self.directive.unwrap_or(Span { start: start.start, end: self.tokens[self.at.saturating_sub(1)].span.end })
    }

    fn fail<T>(&self, message: impl Into<String>) -> Parsed<T> {
        let token = self.peek();
        Err(match token.kind {
            Kind::Invalid(reason) => Diagnostic::error(token.span, reason),
            _ => Diagnostic::error(token.span, message.into()),
        })
    }

    fn expected<T>(&self, what: &str, hint: &str) -> Parsed<T> {
        let found = match self.peek().kind {
            Kind::End => "the end of the text".to_owned(),
            Kind::String => "a string".to_owned(),
            Kind::Code => "C++ code".to_owned(),
            _ => format!("`{}`", self.peek().text),
        };
        self.fail(format!("expected {what}, found {found}{hint}"))
    }

    fn expect(&mut self, text: &str, purpose: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}` {purpose}"), "") }
    }

    fn name_of(token: Token) -> Name {
        let text = if token.kind == Kind::String { unquote(token.text) } else { token.text.to_owned() };
        Name { text, span: token.span }
    }

    fn optional_name(&mut self) -> Option<Name> {
        let token = self.peek();
        (token.kind == Kind::Word && !KEYWORDS.contains(&token.text)).then(|| Self::name_of(self.take()))
    }

    fn name(&mut self, what: &str) -> Parsed<Name> {
        let hint = if KEYWORDS.contains(&self.peek().text) { ", which is a keyword" } else { "" };
        self.optional_name().map_or_else(|| self.expected(what, hint), Ok)
    }

    /// Comma-separated items up to `close`; the opening bracket has been taken.
    fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return self.expected(&format!("`,` or `{close}`"), "");
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let parsed = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING { self.fail(format!("this is nested over {MAX_NESTING} deep")) } else { Ok(()) }
    }

    /// Skips to the next declaration that begins a line.
    fn recover(&mut self, start: usize) -> Option<Item> {
        let resume = self.at.max(start + 1);
        self.at = start;
        let is_function = matches!(self.take().text, "Constraint" | "Rewrite");
        let name = self.optional_name().filter(|_| is_function);
        self.at = resume;
        while let Some(token) = self.tokens.get(self.at).filter(|token| token.kind != Kind::End) {
            let begins_line = self.text[..(token.span.start - self.start) as usize].ends_with('\n');
            if token.text == "Pattern" || begins_line && (DECLARATIONS.contains(&token.text) || self.is("#include")) {
                break;
            }
            self.at += 1;
        }
        name.map(Item::Broken)
    }

    fn item(&mut self) -> Parsed<Item> {
        match self.peek().text {
            "#include" => {
                self.take();
                if self.peek().kind != Kind::String {
                    return self.expected("a file name in quotes", "");
                }
                Ok(Item::Include(Self::name_of(self.take())))
            }
            "Pattern" => self.pattern().map(Item::Pattern),
            "Constraint" | "Rewrite" => self.function(true).map(Item::Function),
            other => {
                let hint = did_you_mean(other, DECLARATIONS.into_iter().chain(["#include"]));
                self.expected("`Pattern`, `Constraint`, `Rewrite` or `#include`", &hint)
            }
        }
    }

    fn pattern(&mut self) -> Parsed<Pattern> {
        let start = self.take().span;
        let name = self.optional_name();
        let head = self.since(start);
        let benefit = if self.eat("with") { self.metadata()? } else { 0 };
        let body = if self.eat("=>") {
            let statement = self.statement(true)?;
            if statement.root().is_none() {
                let message = "after `=>`, a pattern is one `replace`, `erase` or `rewrite`; use `{ ... }` for more";
                return Err(Diagnostic::error(statement.span, message));
            }
            vec![statement]
        } else if self.is("{") {
            self.block()?
        } else {
            return self.expected("`{` or `=>` to start the pattern", "");
        };
        Ok(Pattern { name, head, span: self.since(start), benefit, body })
    }

    fn metadata(&mut self) -> Parsed<u16> {
        let mut benefit = None;
        loop {
            if self.is("benefit") && benefit.is_some() {
                return self.fail("the benefit is already given");
            } else if self.eat("benefit") {
                self.expect("(", "before the benefit")?;
                benefit = self.peek().text.parse::<i16>().ok();
                if benefit.is_none() {
                    return self.expected("a benefit from 0 to 32767", "");
                }
                self.take();
                self.expect(")", "after the benefit")?;
            } else if !self.eat("recursion") {
                let hint = did_you_mean(self.peek().text, ["benefit", "recursion"]);
                return self.expected("`benefit(N)` or `recursion`", &hint);
            }
            if !self.eat(",") {
                return Ok(benefit.unwrap_or(0) as u16);
            }
        }
    }

    fn function(&mut self, top_level: bool) -> Parsed<Rc<Function>> {
        let keyword = self.take();
        let role = if keyword.text == "Constraint" { Role::Constraint } else { Role::Rewrite };
        let name = if top_level { Some(self.name("a name")?) } else { self.optional_name() };
        self.expect("(", "to start the parameters")?;
        let parameters = self.list(")", |this| {
            let name = this.name("a parameter's name")?;
            this.expect(":", "and a constraint, as in `x: Value`")?;
            Ok((name, this.constraint()?))
        })?;
        let results = match self.eat("->") {
            true if self.eat("(") => self.list(")", Self::result)?,
            true => vec![self.result()?],
            false => Vec::new(),
        };
        if let [(Some(label), _)] = &results[..] {
            return Err(Diagnostic::error(label.span, "a single result cannot have a name"));
        }
        let head = self.since(keyword.span);
        let body = self.function_body(top_level)?;
        Ok(Rc::new(Function { role, name, head, parameters, results, body }))
    }

    fn result(&mut self) -> Parsed<(Option<Name>, Constraint)> {
        let label = if self.ahead(1).text == ":" { Some(self.name("a result's name")?) } else { None };
        self.eat(":");
        Ok((label, self.constraint()?))
    }

    fn function_body(&mut self, top_level: bool) -> Parsed<Body> {
        if self.eat("=>") {
            let Statement { kind, span } = self.statement(top_level)?;
            let kind = match kind {
                StatementKind::Expr(result) => StatementKind::Return(result),
                StatementKind::Let { .. } | StatementKind::Return(_) => {
                    return Err(Diagnostic::error(span, "expected one expression after `=>`; use `{ ... }` for more"));
                }
                change => change,
            };
            return Ok(Body::Pdll(vec![Statement { kind, span }]));
        }
        if self.is("{") {
            return self.block().map(Body::Pdll);
        }
        let has_code = matches!(self.peek().kind, Kind::Code | Kind::String);
        if has_code {
            self.take();
        } else if !top_level {
            return self.fail("a native without a body must be declared outside any pattern");
        }
        self.expect(";", "after the declaration")?;
        Ok(if has_code { Body::Cpp } else { Body::Extern })
    }

    fn block(&mut self) -> Parsed<Vec<Statement>> {
        self.take();
        let mut statements = Vec::new();
        while !self.eat("}") {
            if self.peek().kind == Kind::End || self.is("Pattern") {
                return self.expected("`}` to close the body", "");
            }
            statements.push(self.nested(|this| this.statement(true))?);
        }
        Ok(statements)
    }

    fn statement(&mut self, semicolon: bool) -> Parsed<Statement> {
        let first = self.peek();
        let kind = if self.eat("let") {
            let name = self.name("a variable's name after `let`")?;
            let constraints = if self.eat(":") { self.constraints()? } else { Vec::new() };
            let value = if self.eat("=") { Some(self.expr()?) } else { None };
            StatementKind::Let { name, constraints, value }
        } else if self.eat("erase") {
            StatementKind::Erase(self.expr()?)
        } else if self.eat("replace") {
            let root = self.expr()?;
            self.expect("with", "after the op to replace")?;
            if self.is("(") && self.ahead(1).text == ")" {
                return self.fail("`replace` needs at least one value; use `erase` for an op without results");
            }
            StatementKind::Replace(root, if self.eat("(") { self.list(")", Self::expr)? } else { vec![self.expr()?] })
        } else if self.eat("rewrite") {
            let root = self.expr()?;
            self.expect("with", "after the op to rewrite")?;
            if !self.is("{") {
                return self.expected("`{` to start the rewrite", "; write `rewrite root with { ... };`");
            }
            StatementKind::Rewrite(root, self.block()?)
        } else if self.eat("return") {
            StatementKind::Return(self.expr()?)
        } else {
            StatementKind::Expr(self.expr()?)
        };
        let span = self.since(first.span);
        if semicolon && !self.eat(";") {
            let hint = match &kind {
                StatementKind::Expr(Expr { kind: ExprKind::Use(word), .. }) => {
                    did_you_mean(&word.text, ["let", "replace", "erase", "rewrite", "return", "not"])
                }
                _ => String::new(),
            };
            return self.expected("`;` after the statement", &hint);
        }
        Ok(Statement { kind, span })
    }

    fn constraints(&mut self) -> Parsed<Vec<Constraint>> {
        if self.is("[") && self.ahead(1).text != "]" {
            self.take();
            return self.list("]", Self::constraint);
        }
        Ok(vec![self.constraint()?])
    }

    fn constraint(&mut self) -> Parsed<Constraint> {
        let start = self.peek().span;
        let kind = if self.eat("Attr") {
            ConstraintKind::Attr(self.type_argument()?)
        } else if self.eat("Op") {
            ConstraintKind::Op(if self.eat("<") { self.op_name()? } else { None })
        } else if self.eat("Type") {
            ConstraintKind::Type
        } else if self.eat("TypeRange") {
            ConstraintKind::TypeRange
        } else if self.eat("Value") {
            ConstraintKind::Value(self.type_argument()?)
        } else if self.eat("ValueRange") {
            ConstraintKind::ValueRange(self.type_argument()?)
        } else if self.is("Constraint") {
            ConstraintKind::Inline(self.nested(|this| this.function(false))?)
        } else {
            ConstraintKind::Named(self.name("a constraint, such as `Value`, `Type`, `Attr` or `Op`")?)
        };
        Ok(Constraint { kind, span: self.since(start) })
    }

    fn type_argument(&mut self) -> Parsed<Option<Box<Expr>>> {
        if !self.eat("<") {
            return Ok(None);
        }
        let argument = self.expr()?;
        self.expect(">", "after the type")?;
        Ok(Some(Box::new(argument)))
    }

    /// `dialect.name>` or just `>`.
    fn op_name(&mut self) -> Parsed<Option<Name>> {
        let first = self.peek();
        if self.eat(">") {
            return Ok(None);
        } else if first.kind == Kind::String {
            return self.fail(format!("an op's name takes no quotes; write `op<{}>`", unquote(first.text)));
        } else if first.kind != Kind::Word {
            return self.expected("an op's name, such as `arith.addi`", "");
        }
        let mut text = self.take().text.to_owned();
        if !self.is(".") {
            return self.expected("`.`", "; an op's name begins with its dialect, as in `func.return`");
        }
        while self.is(".") || self.peek().kind == Kind::Word && text.ends_with('.') {
            text += self.take().text;
        }
        if text.ends_with('.') {
            return self.expected("the rest of the op's name", "");
        }
        let span = self.since(first.span);
        self.expect(">", "after the op's name")?;
        Ok(Some(Name { text, span }))
    }

    fn expr(&mut self) -> Parsed<Expr> {
        self.nested(|this| {
            let start = this.peek().span;
            let mut negated = this.eat("not");
            if negated && this.ahead(1).text != "(" {
                return this.expected("a call of a native constraint after `not`", "");
            }
            let mut kind = this.primary()?;
            loop {
                let inner = Expr { kind, span: this.since(start) };
                kind = if this.eat(".") {
                    if !matches!(this.peek().kind, Kind::Word | Kind::Integer) {
                        return this.expected("a result's number or name after `.`", "");
                    }
                    ExprKind::Member(Box::new(inner), Self::name_of(this.take()))
                } else if this.eat("(") {
                    let arguments = this.list(")", Self::expr)?;
                    ExprKind::Call { callee: Box::new(inner), arguments, negated: std::mem::take(&mut negated) }
                } else {
                    return Ok(inner);
                };
                this.deepen()?;
            }
        })
    }

    fn primary(&mut self) -> Parsed<ExprKind> {
        let token = self.peek();
        let angled = self.ahead(1).text == "<";
        match token.text {
            "attr" if angled => self.literal(r#"attr<"1 : i32">"#).map(ExprKind::Attr),
            "type" if angled => self.literal(r#"type<"i32">"#).map(ExprKind::Type),
            "op" if angled => self.op(),
            "Constraint" | "Rewrite" => self.function(false).map(ExprKind::Function),
            "(" => self.tuple(),
            "_" => {
                self.take();
                self.expect(":", "after `_`, as in `_: Value`")?;
                Ok(ExprKind::Define(Self::name_of(token), self.constraints()?))
            }
            _ => match self.optional_name() {
                Some(name) if self.eat(":") => Ok(ExprKind::Define(name, self.constraints()?)),
                Some(name) => Ok(ExprKind::Use(name)),
                None => self.expected("an expression", &Self::expression_hint(token)),
            },
        }
    }

    fn expression_hint(token: Token) -> String {
        match (token.kind, token.text) {
            (Kind::Integer, number) => {
                format!(r#"; write `attr<"{number}">`, which is an i64, or `attr<"{number} : i32">`"#)
            }
            (Kind::String, text) => format!("; write a string attribute as `attr<{}>`", quote(text)),
            (_, "Op") => "; did you mean `op`?".to_owned(),
            (_, "Attr" | "Type" | "TypeRange" | "Value" | "ValueRange") => {
                format!("; write `_: {0}`, or `name: {0}` to use it again", token.text)
            }
            _ => String::new(),
        }
    }

    fn literal(&mut self, example: &str) -> Parsed<String> {
        self.at += 2;
        if self.peek().kind != Kind::String {
            return self.expected("MLIR text in quotes", &format!(", as in `{example}`"));
        }
        let text = unquote(self.take().text);
        if !self.eat(">") {
            return self.expected("`>` after the string", r#"; a quote inside it is written `\"`"#);
        }
        Ok(text)
    }

    fn tuple(&mut self) -> Parsed<ExprKind> {
        self.take();
        let elements = self.list(")", |this| {
            let label = if this.ahead(1).text == "=" { Some(this.name("a label")?) } else { None };
            this.at += usize::from(label.is_some());
            Ok((label, this.expr()?))
        })?;
        Ok(ExprKind::Tuple(elements))
    }

    fn op(&mut self) -> Parsed<ExprKind> {
        let start = self.peek().span;
        self.at += 2;
        let name = self.op_name()?;
        let head = self.since(start);
        let operands = if self.is("(") { Some(self.expr_list()?) } else { None };
        let attributes = if self.eat("{") { self.list("}", Self::attribute)? } else { Vec::new() };
        let results = match self.eat("->") {
            true if self.is("(") => Some(self.expr_list()?),
            true => return self.expected("`(`", "; result types go in parentheses, as in `-> (t)`"),
            false => None,
        };
        Ok(ExprKind::Op(Box::new(OpExpr { name, head, operands, attributes, results })))
    }

    fn expr_list(&mut self) -> Parsed<List> {
        let start = self.take().span;
        let items = self.list(")", Self::expr)?;
        Ok(List { items, span: self.since(start) })
    }

    fn attribute(&mut self) -> Parsed<(Name, Expr)> {
        if !matches!(self.peek().kind, Kind::Word | Kind::String) {
            return self.expected("an attribute's name", "");
        }
        let name = Self::name_of(self.take());
        if self.is(".") {
            return self.fail("an attribute's name that has a dot goes in quotes");
        }
        let unit = Expr { kind: ExprKind::Attr("unit".to_owned()), span: name.span };
        Ok((name, if self.eat("=") { self.expr()? } else { unit }))
    }
}
