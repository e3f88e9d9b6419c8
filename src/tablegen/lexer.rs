//! Text to tokens, through the preprocessor.

use crate::source::{Diagnostic, File, Span};
use rustc_hash::FxHashSet;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// An identifier or a keyword.
    Word,
    /// Decimal, hexadecimal or binary, with its sign.
    Number,
    String,
    /// `[{...}]`
    Code,
    /// `$name`
    Variable,
    /// `!name`
    Operator,
    /// `...`
    Ellipsis,
    Mark(u8),
    #[default]
    End,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// An open `#ifdef` or `#ifndef`.
#[derive(Clone, Copy)]
pub(super) struct Condition {
    /// Whether its text is read, which it is not if that around it is not.
    holds: bool,
    has_else: bool,
    span: Span,
}

#[derive(Clone, Default)]
pub(super) struct Lexer {
    text: Rc<str>,
    start: u32,
    at: usize,
    pub conditions: Vec<Condition>,
    pub errors: Vec<Diagnostic>,
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl Lexer {
    /// Reads `file` from the offset `at`.
    pub fn new(file: &File, at: usize) -> Self {
        Lexer { text: file.text.clone(), start: file.start, at, ..Lexer::default() }
    }

    /// The text under a span of this file.
    pub fn text(&self, span: Span) -> &str {
        let within = |offset: u32| offset.wrapping_sub(self.start) as usize;
        self.text.get(within(span.start)..within(span.end)).unwrap_or_default()
    }

    /// The error for a condition that is still open.
    pub fn unclosed(&self) -> Option<Diagnostic> {
        self.conditions.last().map(|open| Diagnostic::error(open.span, "this has no `#endif`"))
    }

    pub fn next(&mut self, macros: &mut FxHashSet<Box<str>>) -> Token {
        loop {
            self.skip_blanks();
            let start = self.at;
            let Some(&byte) = self.text.as_bytes().get(start) else { return self.token(Kind::End, start) };
            if byte == b'#' && self.directive(macros) {
                continue;
            }
            if !self.is_active() {
                self.skip_line();
            } else if let Some(kind) = self.scan(byte) {
                return self.token(kind, start);
            }
        }
    }

    /// Whether the next token is `mark`.
    pub fn is_before(&mut self, mark: u8) -> bool {
        self.skip_blanks();
        self.peek(0) == mark
    }

    fn token(&self, kind: Kind, start: usize) -> Token {
        Token { kind, span: self.span(start) }
    }

    fn span(&self, start: usize) -> Span {
        Span { start: self.start + start as u32, end: self.start + self.at as u32 }
    }

    fn error(&mut self, start: usize, message: &str) {
        if self.errors.len() < 10 {
            self.errors.push(Diagnostic::error(self.span(start), message));
        }
    }

    fn is_active(&self) -> bool {
        self.conditions.last().is_none_or(|open| open.holds)
    }

    fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn skip_while(&mut self, test: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| test(byte)).count();
    }

    fn skip_line(&mut self) {
        self.at = self.text[self.at..].find('\n').map_or(self.text.len(), |length| self.at + length);
    }

    fn skip_blanks(&mut self) {
        loop {
            self.skip_while(|byte| byte.is_ascii_whitespace());
            match (self.peek(0), self.peek(1)) {
                (b'/', b'/') => self.skip_line(),
                (b'/', b'*') => self.skip_comment(),
                // A no-break space, as web pages have.
                (0xc2, 0xa0) => self.at += 2,
                _ => return,
            }
        }
    }

    fn skip_comment(&mut self) {
        let start = self.at;
        let mut depth = 0;
        while self.at < self.text.len() {
            let change = match (self.peek(0), self.peek(1)) {
                (b'/', b'*') => 1,
                (b'*', b'/') => -1,
                _ => 0,
            };
            depth += change;
            self.at += if change == 0 { 1 } else { 2 };
            if depth == 0 {
                return;
            }
        }
        self.error(start, "this comment has no end");
    }

    /// `false` if the `#` is no directive, but the paste operator.
    fn directive(&mut self, macros: &mut FxHashSet<Box<str>>) -> bool {
        let text = self.text.clone();
        let start = self.at;
        let word_at = |at: usize| &text[at..at + text[at..].bytes().take_while(|&byte| is_word(byte)).count()];
        let word = word_at(start + 1);
        if !matches!(word, "define" | "ifdef" | "ifndef" | "else" | "endif") {
            return false;
        }
        let before = text[..start].trim_end_matches([' ', '\t']);
        if !(before.is_empty() || before.ends_with(['\n', '\r']) || before.ends_with("*/")) {
            return false;
        }
        self.at += 1 + word.len();
        let mut name = "";
        if !matches!(word, "else" | "endif") {
            self.skip_while(|byte| matches!(byte, b' ' | b'\t'));
            name = word_at(self.at);
            self.at += name.len();
            if name.is_empty() {
                self.error(start, "expected the name of a macro");
            }
        }
        let span = self.span(start);
        match word {
            "define" if self.is_active() => _ = macros.insert(name.into()),
            "define" => {}
            "ifdef" | "ifndef" => {
                let holds = self.is_active() && macros.contains(name) == (word == "ifdef");
                self.conditions.push(Condition { holds, has_else: false, span });
            }
            _ => match self.conditions.pop() {
                None => self.error(start, "no `#ifdef` or `#ifndef` is open here"),
                Some(open) if word == "else" => {
                    if open.has_else {
                        self.error(start, "this is a second `#else`");
                    }
                    self.conditions.push(Condition { holds: self.is_active() && !open.holds, has_else: true, span });
                }
                Some(_) => {}
            },
        }
        true
    }

    /// Passes the token that starts with `byte`. `None` after an error.
    fn scan(&mut self, byte: u8) -> Option<Kind> {
        let start = self.at;
        self.at += 1;
        Some(match (byte, self.peek(0)) {
            (b'"', _) => return self.string(start),
            (b'[', b'{') => {
                let length = self.text[self.at + 1..].find("}]");
                if length.is_none() {
                    self.error(start, "this code block has no `}]`");
                }
                self.at = length.map_or(self.text.len(), |length| self.at + 1 + length + 2);
                return length.map(|_| Kind::Code);
            }
            (b'$' | b'!', next) if is_word(next) => {
                self.skip_while(is_word);
                if byte == b'$' { Kind::Variable } else { Kind::Operator }
            }
            (b'.', b'.') if self.peek(1) == b'.' => {
                self.at += 2;
                Kind::Ellipsis
            }
            (b'-' | b'+', b'0'..=b'9') => {
                self.skip_while(|byte| byte.is_ascii_digit());
                Kind::Number
            }
            (b'0', b'x') if self.peek(1).is_ascii_hexdigit() => {
                self.at += 1;
                self.skip_while(|byte| byte.is_ascii_hexdigit());
                Kind::Number
            }
            (b'0', b'b') if matches!(self.peek(1), b'0' | b'1') => {
                self.at += 1;
                self.skip_while(|byte| matches!(byte, b'0' | b'1'));
                Kind::Number
            }
            // An identifier may start with digits.
            _ if is_word(byte) => {
                self.skip_while(is_word);
                let is_number = self.text[start..self.at].bytes().all(|byte| byte.is_ascii_digit());
                if is_number { Kind::Number } else { Kind::Word }
            }
            _ if b"[]{}()<>:;,.=?#-+".contains(&byte) => Kind::Mark(byte),
            _ => {
                self.at = self.text.ceil_char_boundary(self.at);
                self.error(start, "this character has no meaning in TableGen");
                return None;
            }
        })
    }

    fn string(&mut self, start: usize) -> Option<Kind> {
        loop {
            self.skip_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            match (self.peek(0), self.peek(1)) {
                (b'"', _) => {
                    self.at += 1;
                    return Some(Kind::String);
                }
                (b'\\', b'\\' | b'"' | b'\'' | b't' | b'n') => self.at += 2,
                (b'\\', _) => {
                    self.at += 1;
                    self.error(self.at - 1, r#"a string may have only the escapes \\, \", \', \t and \n"#);
                }
                _ => {
                    self.error(start, "this string has no closing quote on its line");
                    return None;
                }
            }
        }
    }
}
