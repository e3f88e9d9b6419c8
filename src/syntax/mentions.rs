//! Finds the `@symbols` and `%names` in a stretch of text.

use super::text::Parser;
use crate::ir::Ir;
use crate::source::Span;

/// Each symbol reference outside strings and comments, as the names along its path with their spans, `@` included.
pub fn symbol_mentions(text: &str) -> Vec<Vec<(String, Span)>> {
    let mut mentions: Vec<Vec<_>> = Vec::new();
    if !text.contains('@') {
        return mentions;
    }
    let mut ir = Ir::default();
    let mut parser = Parser::new(text, &mut ir);
    let mut is_nested = false;
    while !parser.at_end() {
        let start = parser.at.next;
        let Some(name) = parser.attempt(|parser| parser.symbol_name()) else {
            parser.skip_token();
            is_nested = false;
            continue;
        };
        let mention = (parser.ir[name].to_string(), parser.span_from(start));
        match mentions.last_mut().filter(|_| is_nested) {
            Some(path) => path.push(mention),
            None => mentions.push(vec![mention]),
        }
        is_nested = parser.eat("::");
    }
    mentions
}

/// The places within `stretch` where `text` has the value name `name`, outside strings and comments. A `#1` after it
/// is left out, unless `name` has one.
pub fn value_mentions(text: &str, stretch: Span, name: &str) -> Vec<Span> {
    let (mut ir, mut mentions) = (Ir::default(), Vec::new());
    let mut parser = Parser::new(stretch.of(text), &mut ir);
    while !parser.at_end() {
        let token = parser.skip_token();
        if token.of(parser.text).strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('#')) {
            let start = stretch.start + token.start;
            mentions.push(Span { start, end: start + name.len() as u32 });
        }
    }
    mentions
}

/// The places within `stretch` where `text` has a whole type that prints as `wanted`.
pub fn type_mentions(text: &str, stretch: Span, wanted: &str) -> Vec<Span> {
    let mut ir = Ir::default();
    let mut parser = Parser::new(stretch.of(text), &mut ir);
    let mut mentions = Vec::new();
    while !parser.at_end() {
        let start = parser.at.next;
        match parser.attempt(|parser| parser.at_type().then(|| parser.ty())?) {
            Some(ty) if parser.ir.context.type_text(ty) == wanted => {
                let span = parser.span_from(start);
                mentions.push(Span { start: stretch.start + span.start, end: stretch.start + span.end });
            }
            Some(_) => {}
            None => _ = parser.skip_token(),
        }
    }
    mentions
}

/// All tokens of `text`. A string is one, and so is `%0#1`.
pub fn tokens(text: &str) -> Vec<Span> {
    let mut ir = Ir::default();
    let mut parser = Parser::new(text, &mut ir);
    std::iter::from_fn(|| (!parser.at_end()).then(|| parser.skip_token())).collect()
}

/// The name and the whole text of each definition of an alias that begins a line.
pub fn alias_definitions(text: &str) -> Vec<(&str, &str)> {
    let (mut ir, mut found) = (Ir::default(), Vec::new());
    let mut parser = Parser::new(text, &mut ir);
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        let start = end - line.trim_start().len();
        if start >= parser.at.last_end && line.trim_start().starts_with(['#', '!']) {
            parser.advance_to(start);
            let name = parser.skip_token().of(text);
            if parser.is_at("=") {
                parser.advance_to(start);
                found.extend(
                    parser.attempt(Parser::alias_definition).map(|()| (name, parser.span_from(start).of(text))),
                );
            }
        }
    }
    found
}

/// The tokens in these stretches of `text`, without locations and the names of values and blocks.
pub fn own_words<'a>(text: &'a str, stretches: &[Span]) -> Vec<&'a str> {
    let (mut ir, mut words) = (Ir::default(), Vec::new());
    for stretch in stretches.iter().map(|stretch| stretch.of(text)) {
        let mut parser = Parser::new(stretch, &mut ir);
        // How many brackets of a location are open.
        let mut depth = 0;
        while !parser.at_end() {
            match parser.skip_token().of(stretch) {
                "(" if depth > 0 => depth += 1,
                ")" if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                "loc" if parser.eat("(") => depth = 1,
                word if word.starts_with(['%', '^']) => words.push(&word[..1]),
                word => words.push(word),
            }
        }
    }
    words
}
