//! The parts of MLIR's grammar that all ops share: tokens, types, attributes, locations and aliases.
//!
//! What a token is depends on where it stands (`4x8xf32`), so there is no token stream, only a position that can be
//! put back. A reader returns `None` when the text does not fit, and the parser keeps the furthest such place.

mod affine;
mod aliases;
mod attrs;
mod bare_location;
mod braces;
mod comments;
mod location;
mod numbers;
mod parameters;
mod tokens;
mod types;

pub(super) use attrs::affine_map;
pub(super) use braces::{Braces, Extent};
pub(super) use comments::starts_comment;
pub(super) use tokens::{is_id_byte, string_end};

use crate::ir::{AttrId, Ir, TypeId};
use crate::source::{Diagnostic, Span};
use rustc_hash::FxHashMap;

/// How deep regions, types and attributes may nest in each other.
pub const MAX_NESTING: u32 = 500;

/// Reads a whole text as one type.
pub(super) fn read_type(ir: &mut Ir, text: &str) -> Option<TypeId> {
    let mut parser = Parser::new(text, ir);
    parser.ty().filter(|_| parser.at_end())
}

/// A place between tokens.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    /// The start of the next token.
    pub next: usize,
    /// The end of the token before.
    pub last_end: usize,
    /// Whether the next token is the first of its line.
    pub starts_line: bool,
}

/// The furthest place at which the text did not fit, and what would have.
#[derive(Clone, Copy, Default)]
struct Expectation<'a> {
    at: Mark,
    expected: &'a str,
    is_literal: bool,
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub ir: &'a mut Ir,
    pub at: Mark,
    /// Nothing from here on is read.
    pub end: usize,
    pub braces: Braces,
    pub diagnostics: Vec<Diagnostic>,
    /// Where the nesting went over the limit. That ends the reading.
    pub too_deep: Option<Span>,
    /// Default values from the tables that have been read, since most ops need one.
    defaults: FxHashMap<Box<str>, AttrId>,
    /// How many bytes were searched for closing brackets that did not come, and the furthest of them.
    sought_in_vain: usize,
    unclosed_until: usize,
    depth: u32,
    /// How many calls of [`Parser::read_other`] have led to this parser.
    other_depth: u32,
    /// Whether a location has been met that is written without `loc(...)`.
    has_bare_locations: bool,
    expectation: Expectation<'a>,
    aliases: aliases::Aliases<'a>,
    // Real IR spells the same few types and dictionaries over and over.
    known_types: FxHashMap<&'a str, TypeId>,
    known_dicts: FxHashMap<&'a str, AttrId>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, ir: &'a mut Ir) -> Self {
        let mut parser = Parser {
            text,
            ir,
            at: Mark::default(),
            end: text.len(),
            braces: Braces::default(),
            diagnostics: Vec::new(),
            too_deep: None,
            defaults: FxHashMap::default(),
            sought_in_vain: 0,
            unclosed_until: 0,
            depth: 0,
            other_depth: 0,
            has_bare_locations: false,
            expectation: Expectation::default(),
            aliases: Default::default(),
            known_types: FxHashMap::default(),
            known_dicts: FxHashMap::default(),
        };
        parser.advance_to(0);
        parser
    }

    /// Turns to a part of the text that has aliases of its own.
    pub fn start_part(&mut self, start: usize, end: usize) {
        self.end = end;
        self.braces = Braces::scan(self.text, start, end);
        self.aliases.clear();
        self.known_types.clear();
        self.known_dicts.clear();
        self.advance_to(start);
        self.at.starts_line = true;
    }

    /// Reads the whole of another text, such as a type from a table.
    pub fn read_other<T>(&mut self, text: &str, read: impl FnOnce(&mut Parser) -> Option<T>) -> Option<T> {
        let mut parser = Parser::new(text, self.ir);
        parser.depth = self.depth.min(MAX_NESTING - 16);
        parser.other_depth = self.other_depth + 1;
        read(&mut parser).filter(|_| parser.at_end())
    }

    pub fn default_attr(&mut self, text: &str) -> Option<AttrId> {
        self.defaults.get(text).copied().or_else(|| {
            let attr = self.read_other(text, |parser| parser.attr())?;
            self.defaults.insert(text.into(), attr);
            Some(attr)
        })
    }

    /// Runs `read`, and puts the position back if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let result = read(self);
        if result.is_none() {
            self.at = start;
        }
        result
    }

    /// Whether `read` would succeed here.
    pub fn lookahead<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        let (start, expectation) = (self.at, self.expectation);
        let fits = read(self).is_some();
        self.at = start;
        self.expectation = expectation;
        fits
    }

    /// Goes one level deeper, unless that is over the limit. Pair it with [`Parser::leave`].
    pub fn enter(&mut self) -> Option<()> {
        if self.depth >= MAX_NESTING {
            self.too_deep.get_or_insert(Span::new(self.at.next, self.at.next));
        }
        self.too_deep.is_none().then(|| self.depth += 1)
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.enter()?;
        self.aliases.note_depth(self.depth);
        let result = read(self);
        self.leave();
        result
    }

    /// Items between commas up to `close`, which is consumed.
    pub fn list_until<T>(&mut self, close: &'a str, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        if !self.eat(close) {
            items.push(item(self)?);
            while self.eat(",") {
                items.push(item(self)?);
            }
            self.expect(close)?;
        }
        Some(items)
    }

    pub fn fail<T>(&mut self, expected: &'a str) -> Option<T> {
        self.note_misfit(expected, false);
        None
    }

    fn note_misfit(&mut self, expected: &'a str, is_literal: bool) {
        if self.at.next >= self.expectation.at.next {
            self.expectation = Expectation { at: self.at, expected, is_literal };
        }
    }

    pub fn forget_misfit(&mut self) {
        self.expectation = Expectation { at: self.at, expected: "something else", is_literal: false };
    }

    /// The word or number at which the text did not fit, if it stands where an operand could.
    pub fn unexpected_operand(&mut self) -> Option<Span> {
        let here = std::mem::replace(&mut self.at, self.expectation.at);
        let token = self.skip_token();
        let ends_operand = self.at_end() || self.at.starts_line || b",:)][{".contains(&self.peek());
        self.at = here;
        Some(token).filter(|token| ends_operand && token.of(self.text).bytes().all(is_id_byte))
    }

    /// Where the text did not fit, and "expected this, found that".
    pub fn describe_expectation(&mut self) -> (Span, String) {
        let Expectation { at, expected, is_literal } = self.expectation;
        let here = std::mem::replace(&mut self.at, at);
        let (span, found) = if self.at_end() || self.at_next_op() {
            (Span::new(at.last_end, at.last_end), "the end of the op".to_string())
        } else {
            let span = self.skip_token();
            (span, format!("`{}`", span.of(self.text).chars().take(40).collect::<String>()))
        };
        self.at = here;
        let quote = if is_literal { "`" } else { "" };
        (span, format!("expected {quote}{expected}{quote}, found {found}"))
    }
}
