//! Tokens to statements. One at the top level is run as soon as it is read, since the next may name what it defines.

mod expr;
mod record;
mod scope;
mod statement;

use super::ast::Let;
use super::lexer::{Kind, Lexer, Token};
use super::names::Name;
use super::state::{MAX_NESTING, State};
use crate::source::{Diagnostic, Include, Span, shortened};
use scope::Scope;
use std::rc::Rc;

/// A syntax error, which ends its statement.
type Parsed<T> = Result<T, Box<Diagnostic>>;

pub(super) struct Parser<'a> {
    state: &'a mut State,
    include: Include<'a>,
    lexer: Lexer,
    token: Token,
    previous: Token,
    /// How many braces are open.
    braces: usize,
    nesting: u32,
    scope: Scope,
    /// Those of the `let ... in` statements around here.
    lets: Vec<Rc<Let>>,
}

impl<'a> Parser<'a> {
    pub fn new(state: &'a mut State, include: Include<'a>, lexer: Lexer) -> Self {
        let token = Token::default();
        let scope = Scope::default();
        Parser { state, include, lexer, token, previous: token, braces: 0, nesting: 0, scope, lets: Vec::new() }
    }

    /// Reads to the end, and gives the lexer back.
    pub fn run(mut self) -> Lexer {
        self.advance();
        self.statements(&mut Vec::new(), false);
        self.lexer
    }

    fn advance(&mut self) -> Token {
        match self.token.kind {
            Kind::Mark(b'{') => self.braces += 1,
            Kind::Mark(b'}') => self.braces = self.braces.saturating_sub(1),
            _ => {}
        }
        self.previous = self.token;
        self.token = self.lexer.next(&mut self.state.macros);
        for error in std::mem::take(&mut self.lexer.errors) {
            self.state.made.report(&error, Vec::new(), false);
        }
        if !self.state.made.spend(1, 32, self.token.span) {
            self.token.kind = Kind::End;
        }
        self.previous
    }

    fn text(&self) -> &str {
        self.lexer.text(self.token.span)
    }

    fn at(&self, mark: u8) -> bool {
        self.token.kind == Kind::Mark(mark)
    }

    fn eat(&mut self, mark: u8) -> bool {
        let is_there = self.at(mark);
        if is_there {
            self.advance();
        }
        is_there
    }

    fn expect(&mut self, mark: u8) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { self.expected(&format!("`{}`", mark as char)) }
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let is_there = self.token.kind == Kind::Word && self.text() == word;
        if is_there {
            self.advance();
        }
        is_there
    }

    fn expect_word(&mut self, word: &str) -> Parsed<()> {
        if self.eat_word(word) { Ok(()) } else { self.expected(&format!("`{word}`")) }
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        let found = match self.token.kind {
            Kind::End => "the end of the file".into(),
            _ => format!("`{}`", shortened(self.text().lines().next().unwrap_or_default(), 40)),
        };
        Err(Diagnostic::error(self.token.span, format!("expected {what}, found {found}")).into())
    }

    fn name(&mut self) -> Parsed<(Name, Span)> {
        if self.token.kind != Kind::Word || is_keyword(self.text()) {
            return self.expected("a name");
        }
        let name = self.state.made.records.names.intern(self.lexer.text(self.token.span));
        Ok((name, self.advance().span))
    }

    fn spelling(&self, name: Name) -> &str {
        self.state.made.records.names.text(name)
    }

    /// From `start` to the end of the last token.
    fn since(&self, start: Span) -> Span {
        start.to(self.previous.span)
    }

    /// Items between commas, up to `close`. The last may have a comma too.
    fn separated<T>(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(b',') && !self.at(close) {
                return self.expected(&format!("`,` or `{}`", close as char));
            }
        }
        Ok(items)
    }

    /// Goes one level deeper. Whoever holds the old `nesting` puts it back.
    fn descend(&mut self) -> Parsed<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(Diagnostic::error(self.token.span, format!("this is nested over {MAX_NESTING} deep")).into());
        }
        Ok(())
    }

    /// Reports a mistake that reading can go on after.
    fn flaw(&mut self, span: Span, message: String) -> Rc<Diagnostic> {
        let error = Diagnostic::error(span, message);
        self.state.made.report(&error, Vec::new(), false);
        Rc::new(error)
    }
}

/// The keywords that stand only at the start of a statement.
fn starts_statement(word: &str) -> bool {
    matches!(word, "class" | "def" | "defm" | "defset" | "deftype" | "foreach" | "include" | "multiclass")
}

fn is_keyword(word: &str) -> bool {
    starts_statement(word)
        || matches!(word, "assert" | "defvar" | "dump" | "else" | "field" | "if" | "in" | "let" | "then")
        || matches!(word, "bit" | "bits" | "code" | "dag" | "int" | "list" | "string" | "true" | "false")
}
