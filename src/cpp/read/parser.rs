//! The state that all parsing shares, and names and types.
//!
//! There is no table of types, since most headers are never seen. Where the grammar needs one, the parser goes by which
//! names are local variables and by what follows.

use std::cell::RefCell;
use std::rc::Rc;

use super::lexer::{Kind, Token};
use super::local_types::LocalTypes;
use crate::cpp::ast::{Expr, Path, Segment, TypeExpr, TypeKind};
use crate::cpp::program::GLOBAL_NAMESPACES;
use crate::cpp::stop::{NOWHERE, Placed, Result, unsupported};
use crate::cpp::symbol::Symbol;
use crate::cpp::types::{IntType, Type};
use crate::source::Span;

const MAX_DEPTH: u32 = 120;
/// How often each token may be looked at, on average, over all attempts.
const ATTEMPTS: usize = 64;

const KEYWORDS: &[&str] = &[
    "break",
    "case",
    "catch",
    "class",
    "const",
    "constexpr",
    "continue",
    "decltype",
    "default",
    "delete",
    "do",
    "else",
    "enum",
    "false",
    "for",
    "goto",
    "if",
    "namespace",
    "new",
    "nullptr",
    "operator",
    "return",
    "sizeof",
    "static",
    "struct",
    "switch",
    "template",
    "this",
    "throw",
    "true",
    "try",
    "typedef",
    "typename",
    "using",
    "while",
];
const PRIMITIVES: &[&str] =
    &["auto", "bool", "char", "double", "float", "int", "long", "short", "signed", "unsigned", "void"];

pub struct Parser<'t> {
    pub tokens: &'t [Token],
    pub at: usize,
    /// The variables and aliases in scope, each with whether it is a variable.
    pub locals: Vec<(Symbol, bool)>,
    /// Every first word of a name so far, from which lambdas and pack expansions learn what they use.
    pub mentioned: Vec<Symbol>,
    pub local_types: LocalTypes,
    /// Whether a `>` ends a list of template arguments here.
    pub in_template: bool,
    depth: u32,
    fuel: usize,
    end: Token,
}

impl<'t> Parser<'t> {
    pub fn new(tokens: &'t [Token]) -> Self {
        let span = tokens.last().map_or(NOWHERE, |last| last.span);
        let end = Token { kind: Kind::End, text: Symbol::new(""), span, starts_line: true, follows_space: true };
        let fuel = ATTEMPTS * (tokens.len() + 16);
        let (locals, mentioned, local_types) = Default::default();
        Parser { tokens, at: 0, locals, mentioned, local_types, in_template: false, depth: 0, fuel, end }
    }

    pub fn ahead(&self, count: usize) -> Token {
        self.tokens.get(self.at + count).copied().unwrap_or(self.end)
    }

    pub fn peek(&self) -> Token {
        self.ahead(0)
    }

    pub fn word(&self) -> &'static str {
        self.peek().word()
    }

    pub fn at_end(&self) -> bool {
        self.at >= self.tokens.len()
    }

    pub fn take(&mut self) -> Token {
        let token = self.peek();
        self.at += usize::from(!self.at_end());
        self.fuel = self.fuel.saturating_sub(1);
        token
    }

    pub fn eat(&mut self, word: &str) -> bool {
        let is_there = self.word() == word;
        self.at += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, word: &str) -> Result<()> {
        if self.eat(word) { Ok(()) } else { self.expected(&format!("`{word}`")) }
    }

    pub fn expected<T>(&self, what: &str) -> Result<T> {
        let found = if self.at_end() {
            "the end".to_owned()
        } else {
            format!("`{}`", crate::source::shortened(self.peek().text.as_str(), 40))
        };
        unsupported(format!("has C++ that irscope cannot read: expected {what}, found {found}")).at(self.peek().span)
    }

    /// From `start` to the last token that was taken. A macro may have put the two far apart or out of order.
    pub fn since(&self, start: Span) -> Span {
        let last = self.at.checked_sub(1).and_then(|at| self.tokens.get(at)).map_or(start, |last| last.span);
        if last == NOWHERE || start == NOWHERE { start } else { start.to(last) }
    }

    /// Runs `read`, and puts the position back if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        let start = self.at;
        let locals = self.locals.len();
        let result = read(self).ok();
        if result.is_none() {
            self.at = start;
            self.locals.truncate(locals);
        }
        result
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        let result = self.deepen().and_then(|()| read(self));
        self.depth = depth;
        result
    }

    /// Counts one more level of the tree, until the enclosing [`Parser::nested`] ends.
    pub fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        self.fuel = self.fuel.saturating_sub(1);
        if self.depth > MAX_DEPTH || self.fuel == 0 {
            return unsupported("has C++ that is nested too deeply to read").at(self.peek().span);
        }
        Ok(())
    }

    /// Runs `read` inside brackets, where `>` is an operator again.
    pub fn bracketed<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.in_template, false);
        let result = self.nested(read);
        self.in_template = outer;
        result
    }

    /// Items between commas up to `close`, which is taken.
    pub fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") {
                return self.expect(close).map(|()| items);
            }
        }
        Ok(items)
    }

    /// Passes over one token, or over a bracket and all up to its partner.
    pub fn skip(&mut self) {
        let mut depth = 0;
        loop {
            match self.take().word() {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            if depth <= 0 || self.at_end() {
                return;
            }
        }
    }

    /// Passes over `[[nodiscard]]` and its like.
    pub fn skip_attributes(&mut self) {
        while (self.word() == "[" && self.ahead(1).word() == "[") || self.eat("__attribute__") || self.eat("alignas") {
            self.skip();
        }
    }

    pub fn at_name(&self) -> bool {
        self.peek().kind == Kind::Word && !KEYWORDS.contains(&self.word()) && !self.at_primitive()
    }

    pub fn at_primitive(&self) -> bool {
        PRIMITIVES.contains(&self.word())
    }

    pub fn name(&mut self) -> Result<(Symbol, Span)> {
        if !self.at_name() {
            return self.expected("a name");
        }
        let token = self.take();
        Ok((token.text, token.span))
    }

    pub fn is_variable(&self, name: Symbol) -> bool {
        self.locals.iter().rfind(|local| local.0 == name).is_some_and(|local| local.1)
    }

    /// `operator==` and the like, as one name.
    pub fn operator_name(&mut self) -> Result<Symbol> {
        self.expect("operator")?;
        let mut text = format!("operator{}", self.take().text);
        while self.peek().kind == Kind::Punctuation && self.word() != "(" && text.len() < "operator>>=".len() {
            text += self.take().word();
        }
        Ok(Symbol::new(&text))
    }

    pub fn path(&mut self) -> Result<Rc<Path>> {
        let start = self.peek().span;
        let first_mention = self.mentioned.len();
        let mut segments = Vec::from_iter(self.local_namespace());
        let is_global = self.eat("::");
        if is_global && !GLOBAL_NAMESPACES.contains(&self.word()) {
            segments.push(Segment { name: Symbol::new(""), arguments: None });
        }
        loop {
            let is_template = self.eat("template");
            let is_operator = self.word() == "operator" && self.ahead(1).kind == Kind::Punctuation;
            let name = if is_operator { self.operator_name()? } else { self.name()?.0 };
            if segments.is_empty() && !is_global {
                self.mentioned.push(name);
            }
            let arguments = (self.word() == "<")
                .then(|| self.attempt(|parser| parser.template_arguments(name, is_template)))
                .flatten();
            segments.push(Segment { name, arguments });
            let next = self.ahead(1);
            let is_conversion = next.word() == "operator" && self.ahead(2).kind != Kind::Punctuation;
            if self.word() != "::" || next.kind != Kind::Word || is_conversion {
                break;
            }
            self.take();
        }
        let has_locals =
            self.mentioned[first_mention..].iter().any(|name| self.locals.iter().any(|local| local.0 == *name));
        Ok(Rc::new(Path { segments, span: self.since(start), has_locals, cache: RefCell::default() }))
    }

    /// `<...>` after `name`, unless that reads better as two comparisons.
    fn template_arguments(&mut self, name: Symbol, is_sure: bool) -> Result<Vec<TypeExpr>> {
        let takes_conditions =
            is_sure || name.as_str().starts_with("enable_if") || name.as_str().starts_with("conditional");
        self.take();
        let outer = std::mem::replace(&mut self.in_template, true);
        let arguments = self.nested(|parser| parser.list(">", |parser| parser.template_argument(takes_conditions)));
        self.in_template = outer;
        let is_operand = matches!(self.peek().kind, Kind::Number | Kind::String) || matches!(self.word(), "-" | "!");
        if is_operand && !is_sure { self.expected("no operand") } else { arguments }
    }

    pub fn template_argument(&mut self, takes_conditions: bool) -> Result<TypeExpr> {
        let as_type = self.attempt(|parser| {
            let mut ty = parser.ty()?;
            // Only the result of `R(A, B)` is of any use.
            if parser.word() == "("
                && !parser.locals.iter().any(|local| Some(local.0) == ty.path().and_then(|it| it.plain()) && local.1)
            {
                parser.take();
                parser.bracketed(|parser| parser.list(")", Self::parameter))?;
            }
            ty.is_pack = parser.eat("...");
            if matches!(parser.word(), "," | ">") { Ok(ty) } else { parser.expected("`>`") }
        });
        match as_type {
            Some(ty) => Ok(ty),
            None => Ok(TypeExpr::new(TypeKind::Value(Rc::new(self.binary(if takes_conditions { 1 } else { 9 })?)))),
        }
    }

    fn qualifiers(&mut self) -> bool {
        let mut is_const = false;
        while let word @ ("const" | "constexpr" | "volatile" | "typename" | "struct" | "class" | "enum") = self.word() {
            is_const |= word.starts_with("const");
            self.take();
        }
        is_const
    }

    /// A type without `*` and `&`, which belong to each name of a declaration.
    pub fn base_type(&mut self) -> Result<TypeExpr> {
        let is_const = self.qualifiers();
        let kind = if self.at_primitive() {
            TypeKind::Builtin(self.primitive())
        } else if self.eat("decltype") {
            self.expect("(")?;
            let expr: Option<Expr> = if self.eat("auto") { None } else { Some(self.bracketed(Self::expr)?) };
            self.expect(")")?;
            expr.map_or(TypeKind::Builtin(Type::Auto), |expr| TypeKind::Decltype(Rc::new(expr)))
        } else {
            TypeKind::Named(self.path()?)
        };
        let is_const = self.eat("const") || is_const;
        let is_view = matches!(&kind, TypeKind::Named(path) if path.last().name.as_str() == "MutableArrayRef");
        Ok(TypeExpr { is_const, is_view, is_reference: is_view, ..TypeExpr::new(kind) })
    }

    pub fn primitive(&mut self) -> Type {
        let mut words = Vec::new();
        while self.at_primitive() {
            words.push(self.take().word());
        }
        let has = |word| words.contains(&word);
        let bits =
            [("char", 8), ("short", 16), ("long", 64)].into_iter().find(|(word, _)| has(word)).map_or(32, |it| it.1);
        let others = [
            ("auto", Type::Auto),
            ("void", Type::Void),
            ("bool", Type::Bool),
            ("float", Type::Float),
            ("double", Type::Double),
        ];
        let other = others.into_iter().find(|(word, _)| has(word)).map(|it| it.1);
        other.unwrap_or(Type::Int(IntType { bits, is_signed: !has("unsigned") }))
    }

    /// The `*` and `&` that follow `ty`.
    pub fn declarators(&mut self, mut ty: TypeExpr) -> TypeExpr {
        loop {
            match self.word() {
                "*" if std::mem::take(&mut ty.is_view) => (ty.is_reference, ty.pointers) = (false, 1),
                "*" => ty.pointers = ty.pointers.saturating_add(1),
                "&" | "&&" => (ty.is_reference, ty.is_view) = (true, ty.is_view && ty.is_const),
                "const" | "__restrict" => {}
                _ => return ty,
            }
            self.take();
        }
    }

    pub fn ty(&mut self) -> Result<TypeExpr> {
        let base = self.base_type()?;
        Ok(self.declarators(base))
    }

    /// From `using` or `typedef` on. Of any other `using` than an alias, only that word is taken.
    pub fn alias(&mut self) -> Result<Option<(Symbol, TypeExpr)>> {
        if self.take().word() == "typedef" {
            return self.parameter().map(|it| Some((it.name, it.ty)));
        } else if self.ahead(1).word() != "=" {
            return Ok(None);
        }
        let (name, _) = self.name()?;
        self.take();
        Ok(Some((name, self.parameter()?.ty)))
    }
}
