//! PDLL text to tokens.

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An identifier or a keyword.
    Word,
    Integer,
    String,
    /// C++ between `[{` and `}]`.
    Code,
    /// `#include`, or any other word after `#`.
    Directive,
    Punctuation,
    /// Text that is no token, with the reason.
    Invalid(&'static str),
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

/// Words that cannot name a variable. `op`, `attr` and `type` can, when no `<` follows.
pub(super) const KEYWORDS: [&str; 18] = [
    "Attr",
    "Constraint",
    "Op",
    "OpName",
    "Pattern",
    "Rewrite",
    "Type",
    "TypeRange",
    "Value",
    "ValueRange",
    "_",
    "erase",
    "let",
    "not",
    "replace",
    "return",
    "rewrite",
    "with",
];

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// All tokens of `text`; the last is always [`Kind::End`].
pub(super) fn tokenize(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    let last_code_end = text.rfind("}]");
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if rest.starts_with("//") {
            rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
            continue;
        }
        let start = (text.len() - rest.len()) as u32;
        let (kind, length) = next_token(rest, last_code_end > Some(start as usize));
        tokens.push(Token { kind, text: &rest[..length], span: Span { start, end: start + length as u32 } });
        if kind == Kind::End {
            return tokens;
        }
        rest = &rest[length..];
    }
}

/// `has_code_end` tells whether there is a `}]` in `rest`, which spares a search for each `[{` that has none.
fn next_token(rest: &str, has_code_end: bool) -> (Kind, usize) {
    let run = |from: usize, test: fn(u8) -> bool| from + rest[from..].bytes().take_while(|&b| test(b)).count();
    let Some(first) = rest.chars().next() else { return (Kind::End, 0) };
    match first {
        'a'..='z' | 'A'..='Z' | '_' => (Kind::Word, run(0, is_word_byte)),
        '0'..='9' => (Kind::Integer, run(0, |b| b.is_ascii_digit())),
        '#' => (Kind::Directive, run(1, is_word_byte)),
        '"' => string(rest.as_bytes()),
        '[' if rest.starts_with("[{") => match has_code_end.then(|| rest.find("}]")).flatten() {
            Some(end) => (Kind::Code, end + 2),
            None => (Kind::Invalid("this `[{` is never closed by `}]`"), 2),
        },
        '-' | '=' if rest[1..].starts_with('>') => (Kind::Punctuation, 2),
        '/' if rest.starts_with("/*") => (Kind::Invalid("PDLL has only `//` comments"), 2),
        '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | ':' | ',' | '.' | '=' | ';' => (Kind::Punctuation, 1),
        '!' => (Kind::Invalid("PDLL has no `!`; negate a native constraint with `not`"), 1),
        '$' | '%' => (Kind::Invalid("a PDLL variable is a plain name: `x: Value` defines it, `x` uses it"), 1),
        _ => (Kind::Invalid("PDLL has no use for this character"), first.len_utf8()),
    }
}

fn string(bytes: &[u8]) -> (Kind, usize) {
    let mut kind = Kind::String;
    let mut at = 1;
    loop {
        match bytes.get(at..).unwrap_or_default() {
            [b'"', ..] => return (kind, at + 1),
            [] | [b'\n' | b'\r', ..] => return (Kind::Invalid("this string is not closed on its line"), at),
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => at += 1,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {}
            [b'\\', ..] => kind = Kind::Invalid(r#"unknown escape; a string may hold \", \\, \n, \t and \XX"#),
            _ => {}
        }
        at += 1;
    }
}

/// The value of a [`Kind::String`] token.
pub(super) fn unquote(token: &str) -> String {
    let mut bytes = token[1..token.len() - 1].bytes();
    let mut value = Vec::new();
    let digit = |byte: u8| (byte as char).to_digit(16).unwrap_or(0) as u8;
    while let Some(byte) = bytes.next() {
        value.push(match (byte, if byte == b'\\' { bytes.next() } else { None }) {
            (_, None) => byte,
            (_, Some(b'n')) => b'\n',
            (_, Some(b't')) => b'\t',
            (_, Some(high)) if high.is_ascii_hexdigit() => digit(high) << 4 | bytes.next().map_or(0, digit),
            (_, Some(escaped)) => escaped,
        });
    }
    String::from_utf8_lossy(&value).into_owned()
}

/// `text` as a PDLL string.
pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// Whether `name` can be written bare, as a variable or an attribute's name.
pub(super) fn is_identifier(name: &str) -> bool {
    !name.is_empty() && next_token(name, false) == (Kind::Word, name.len()) && !KEYWORDS.contains(&name)
}
