//! Finds where an op of unknown syntax ends, and cuts it into tokens.

use crate::ir::{AttrId, TypeId};
use crate::source::{Diagnostic, Span};
use crate::syntax::draft::{Body, Head};
use crate::syntax::reader::{Reader, RegionContext};
use crate::syntax::text::{Extent, Parser, string_end};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind<'a> {
    Value,
    Label,
    Word(&'a str),
    Punct(&'a str),
    Symbol(AttrId),
    /// Any attribute but a symbol or a dictionary.
    Literal(AttrId),
    Dict(AttrId),
    Type(TypeId),
    Region,
    Location,
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
    /// How many brackets are around it.
    pub depth: u32,
    /// For an opening bracket, the index of the one that closes it.
    pub partner: usize,
}

/// Whether ops of this name are commonly written without their dialect.
pub(in crate::syntax) fn is_usual_op_name(word: &str) -> bool {
    matches!(word, "module" | "func" | "return" | "yield" | "call" | "call_indirect")
}

struct Scanner<'r, 'a> {
    reader: &'r mut Reader<'a>,
    place: &'r RegionContext<'a>,
    indent: Option<usize>,
    tokens: Vec<Token<'a>>,
    bodies: Vec<Body>,
    open: Vec<usize>,
    has_error: bool,
}

/// The tokens after the op's name, and the body of each that is a region.
pub(super) fn scan<'a>(reader: &mut Reader<'a>, head: &Head, place: &RegionContext<'a>) -> (Vec<Token<'a>>, Vec<Body>) {
    let indent = reader.parser.indent_at(head.start);
    let mut scanner =
        Scanner { reader, place, indent, tokens: Vec::new(), bodies: Vec::new(), open: Vec::new(), has_error: false };
    while !scanner.at_op_end() && scanner.reader.parser.too_deep.is_none() {
        scanner.token();
    }
    let Scanner { mut tokens, bodies, open, has_error, .. } = scanner;
    let is_cut = bodies.iter().any(|body| matches!(body, Body::Braces(extent) if !extent.is_closed));
    let is_unfinished = tokens.last().is_some_and(|last| matches!(last.kind, Kind::Punct("," | ":" | "->" | "=")));
    if let Some(&bracket) = open.first().filter(|_| !is_cut && !has_error) {
        reader.report_unclosed(tokens[bracket].span, reader.at_end_of_text());
    } else if let Some(last) = tokens.last().filter(|_| is_unfinished && !has_error) {
        let message = format!("expected more after `{}`", last.span.of(reader.parser.text));
        reader.report_unfinished(last.span, message);
    }
    for bracket in open {
        tokens[bracket].partner = tokens.len();
    }
    (tokens, bodies)
}

impl<'a> Scanner<'_, 'a> {
    fn last(&self) -> Kind<'a> {
        self.tokens.last().map_or(Kind::Other, |token| token.kind)
    }

    fn at_op_end(&mut self) -> bool {
        let wants_more = matches!(self.last(), Kind::Punct("," | ":" | "->" | "=" | "=>"));
        let is_after_region = self.last() == Kind::Region;
        let parser = &mut self.reader.parser;
        let word = parser.peek_word();
        if self.open.is_empty() && parser.unopened_region().is_some() {
            return false;
        }
        if parser.at_end()
            || (self.open.is_empty()
                && parser.lookahead(|parser| {
                    parser
                        .trailing_location()
                        .filter(|_| parser.at_end() || parser.at.starts_line || parser.at_op_start())
                }))
        {
            return true;
        }
        if !parser.at.starts_line {
            let is_whole_op = |parser: &mut Parser| {
                let has_results = !parser.result_names()?.is_empty();
                let is_named = parser.peek_word().contains('.') || (parser.peek() == b'"' && parser.at_op_start());
                (is_named && (has_results || is_after_region)).then_some(())
            };
            return self.open.is_empty() && !wants_more && (parser.lookahead(is_whole_op) || word == "return");
        }
        let is_deeper = parser.indent_at(parser.at.next) > self.indent;
        if parser.at_op_start() {
            let is_wrapped =
                parser.peek() == b'"' && matches!(self.tokens.last(), Some(Token { kind: Kind::Word(_), .. }));
            let is_inside = !self.open.is_empty() || (parser.peek() != b'%' && (wants_more || is_wrapped));
            return !(is_deeper && is_inside);
        }
        if word.is_empty() {
            let can_only_continue = b":,-=([{<>)]}@!#^".contains(&parser.peek());
            let has_results = parser.peek() == b'%' && parser.lookahead(|parser| parser.result_names());
            let is_listed = |parser: &mut Parser| parser.value_use().filter(|_| b",:[".contains(&parser.peek()));
            let can_only_continue = can_only_continue || (!has_results && parser.lookahead(is_listed));
            return !is_deeper && !can_only_continue && self.open.is_empty() && (has_results || !wants_more);
        }
        let is_clause =
            parser.lookahead(|parser| parser.word().filter(|_| b"{(=[<:0123456789".contains(&parser.peek())));
        let is_key = parser.lookahead(|parser| parser.word().and_then(|_| parser.expect("=")));
        let is_op = !is_key && (is_usual_op_name(word) || self.reader.known_unprefixed(word, self.place).is_some());
        match self.open.is_empty() && !wants_more {
            true => (is_op && (!is_deeper || is_usual_op_name(word))) || !(is_deeper || is_clause),
            false => is_usual_op_name(word) && is_op && !is_deeper,
        }
    }

    fn error(&mut self, span: Span, message: String) {
        if !std::mem::replace(&mut self.has_error, true) {
            self.reader.parser.diagnostics.push(Diagnostic::error(span, message));
        }
    }

    fn token(&mut self) {
        let start = self.reader.parser.at.next;
        let kind = self.whole_token().unwrap_or_else(|| self.plain_token());
        let span = self.reader.parser.span_from(start);
        let index = self.tokens.len();
        if let Kind::Punct(close @ (")" | "]" | "}" | ">")) = kind {
            let opener = Kind::Punct(&"([{<"[")]}>".find(close).unwrap_or(0)..][..1]);
            // A `<` may turn out to have been an operator.
            while close != ">" && self.open.pop_if(|open| self.tokens[*open].kind == Kind::Punct("<")).is_some() {}
            match self.open.pop_if(|open| self.tokens[*open].kind == opener) {
                Some(open) => self.tokens[open].partner = index,
                None if close == ">" => {}
                None => self.error(span, format!("this `{close}` closes nothing")),
            }
        }
        self.tokens.push(Token { kind, span, depth: self.open.len() as u32, partner: index });
        let is_adjacent = start > 0 && !self.reader.parser.bytes()[start - 1].is_ascii_whitespace();
        if matches!(kind, Kind::Punct("(" | "[" | "{")) || (kind == Kind::Punct("<") && is_adjacent) {
            self.open.push(index);
        }
    }

    /// A type, attribute, region or location.
    fn whole_token(&mut self) -> Option<Kind<'a>> {
        let last = self.last();
        let parser = &mut self.reader.parser;
        let (start, word) = (parser.at, parser.peek_word());
        match parser.peek() {
            _ if self.open.is_empty() && parser.unopened_region().is_some() => {
                self.bodies.push(parser.region()?);
                Some(Kind::Region)
            }
            b'{' => self.braces(),
            b'@' => parser.attempt(|parser| parser.symbol_ref()).map(Kind::Symbol),
            b'<' if !parser.is_at("<<") && !parser.is_at("<{") && !parser.is_at("<=") => {
                parser.group().map(|_| Kind::Other)
            }
            b'"' if matches!(last, Kind::Word(_)) && parser.at_op_start() => {
                self.bodies.push(parser.attempt(|parser| parser.wrapped_op())?.0);
                Some(Kind::Region)
            }
            _ if word == "loc" => parser.trailing_location().map(|_| Kind::Location),
            _ if matches!(last, Kind::Type(_)) && parser.trailing_location().is_some() => Some(Kind::Location),
            _ if parser.at_type() => parser.attempt(|parser| parser.ty()).map(Kind::Type),
            b'(' | b'[' | b'%' => None,
            _ => {
                // The type after a literal is often that of the whole op, so it is a token of its own.
                let attr = parser.attempt(|parser| parser.attr())?;
                let end = std::mem::replace(&mut parser.at, start);
                while parser.at.next < end.last_end && !parser.is_at(":") {
                    _ = parser.group().unwrap_or_else(|| parser.skip_token());
                }
                Some(Kind::Literal(attr))
            }
        }
    }

    fn plain_token(&mut self) -> Kind<'a> {
        let parser = &mut self.reader.parser;
        if parser.attempt(|parser| parser.value_use()).is_some() {
            return Kind::Value;
        }
        let span = parser.skip_token();
        let (text, bytes) = (span.of(parser.text), parser.bytes());
        match text.as_bytes() {
            [b'^', _, ..] => Kind::Label,
            [first, ..] if first.is_ascii_alphabetic() || *first == b'_' => Kind::Word(text),
            [b'"', ..] if string_end(bytes, span.start as usize).is_err() => {
                if self.reader.at_end_of_text() {
                    self.reader.report_unclosed(Span { end: span.start + 1, ..span }, true);
                    self.has_error = true;
                }
                self.error(span, "this string is not closed".into());
                Kind::Other
            }
            [first, ..] if b"()[]{}<>,:=-+*?|./&$".contains(first) => Kind::Punct(text),
            [b'0'..=b'9' | b'"', ..] | [b'#' | b'!' | b'@', _, ..] => Kind::Other,
            [b'%' | b'^' | b'#' | b'!' | b'@'] => {
                self.error(span, format!("expected a name after `{text}`"));
                Kind::Other
            }
            _ => {
                self.error(span, format!("unexpected character {:?}", text.chars().next().unwrap_or_default()));
                Kind::Other
            }
        }
    }

    /// A region or a dictionary. Other braces, such as those of `tensor<?xf32>{%size}`, are plain brackets.
    fn braces(&mut self) -> Option<Kind<'a>> {
        let extent = self.reader.parser.braces.extent(self.reader.parser.at.next)?;
        if !matches!(self.last(), Kind::Word("attributes") | Kind::Punct("<")) && self.is_region(extent) {
            self.bodies.push(self.reader.parser.region()?);
            return Some(Kind::Region);
        }
        self.reader.parser.attempt(|parser| parser.dict()).map(Kind::Dict)
    }

    fn is_region(&mut self, extent: Extent) -> bool {
        let declares = self.tokens.iter().take(4).any(|token| matches!(token.kind, Kind::Symbol(_)));
        let is_listed = matches!(self.last(), Kind::Punct("(" | ",")) && self.open.len() == 1 && !declares;
        let resume = self.reader.parser.at;
        self.reader.parser.advance_to(extent.open + 1);
        let word = self.reader.parser.peek_word();
        let is_op =
            is_usual_op_name(word) || (!word.is_empty() && self.reader.known_unprefixed(word, self.place).is_some());
        let parser = &mut self.reader.parser;
        let is_own_line = parser.at.starts_line;
        let is_entry = |parser: &mut Parser<'a>| parser.word().filter(|_| parser.is_at("=") || parser.is_at(","));
        let is_region = match parser.peek() {
            _ if parser.at.next >= extent.close => {
                is_listed || (self.open.is_empty() && (is_own_line || declares || self.tokens.is_empty()))
            }
            _ if parser.ellipsis().is_some() => true,
            b'%' | b'"' | b'^' if parser.at_op_start() => true,
            b'%' | b'"' | b'^' => is_own_line && has_op_line(parser, extent),
            _ if word.is_empty() || parser.lookahead(is_entry) => false,
            // `{tf.flag}` is a dictionary, and `{ vm.return }` is not.
            _ if parser.lookahead(|parser| parser.word().filter(|_| parser.at.next >= extent.close)) => {
                let last = word.rsplit('.').next().unwrap_or(word).to_ascii_lowercase();
                (is_own_line && word.contains('.')) || is_op || is_usual_op_name(&last) || last == "terminator"
            }
            _ => word.contains('.') || is_op || has_op_line(parser, extent),
        };
        parser.at = resume;
        is_region
    }
}

/// Whether one of the first lines between the braces begins as an op does.
fn has_op_line(parser: &mut Parser, extent: Extent) -> bool {
    const TOKENS: usize = 2000;
    (0..TOKENS).any(|_| {
        parser.at.next < extent.close && {
            parser.skip_token();
            parser.at.next < extent.close
                && (parser.at_next_op() || (parser.at.starts_line && is_usual_op_name(parser.peek_word())))
        }
    })
}
