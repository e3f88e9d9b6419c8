//! C++ text to tokens.

use crate::cpp::stop::NOWHERE;
use crate::cpp::symbol::Symbol;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier or a keyword. It may have a `$`, as the placeholders of TableGen do.
    Word,
    Number,
    /// Its text is the value, without quotes or escapes.
    String,
    Character,
    Punctuation,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: Symbol,
    pub span: Span,
    pub starts_line: bool,
    pub follows_space: bool,
}

impl Token {
    /// The text of a word or of punctuation, so that `"if"` in quotes is not `if`.
    pub fn word(self) -> &'static str {
        if matches!(self.kind, Kind::Word | Kind::Punctuation) { self.text.as_str() } else { "" }
    }
}

/// The longest first. `>>` is two tokens, since it may close two lists of template arguments.
const PUNCTUATION: [&str; 24] = [
    "...", "<<=", "->*", "<=>", "::", "->", "++", "--", "<<", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=",
    "/=", "%=", "&=", "|=", "^=", "##",
];

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$')
}

/// The tokens of a file that starts at offset `start` among all files. Built-in text has no start.
pub fn tokenize(text: &str, start: Option<u32>) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / 6);
    let mut at = 0;
    let mut starts_line = true;
    let mut follows_space = false;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let space = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            [b'\\', b'\n', ..] => 2,
            [b'\\', b'\r', b'\n', ..] => 3,
            _ if first.is_whitespace() || first == '\u{feff}' => first.len_utf8(),
            _ => 0,
        };
        if space > 0 {
            starts_line |= first == '\n';
            follows_space = true;
            at += space;
            continue;
        }
        let (kind, length, value) = next_token(rest, first);
        let text = Symbol::new(value.as_deref().unwrap_or(&rest[..length]));
        let span = start.map_or(NOWHERE, |start| Span::new(start as usize + at, start as usize + at + length));
        tokens.push(Token { kind, text, span, starts_line, follows_space });
        starts_line = false;
        follows_space = false;
        at += length;
    }
    tokens
}

fn next_token(rest: &str, first: char) -> (Kind, usize, Option<String>) {
    let bytes = rest.as_bytes();
    if let Some((length, value)) = raw_string(rest) {
        return (Kind::String, length, Some(value.to_owned()));
    }
    match bytes {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let is_hex = rest.starts_with("0x") || rest.starts_with("0X");
            let continues = |pair: &[u8]| match pair {
                [b'e' | b'E', b'+' | b'-'] => !is_hex,
                [_, byte] => byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'\''),
                _ => false,
            };
            (Kind::Number, 1 + bytes.windows(2).take_while(|pair| continues(pair)).count(), None)
        }
        [byte, ..] if is_word_byte(*byte) => {
            (Kind::Word, bytes.iter().take_while(|&&byte| is_word_byte(byte)).count(), None)
        }
        [quote @ (b'"' | b'\''), ..] => match quoted(bytes, *quote) {
            Some((length, value)) => (if *quote == b'"' { Kind::String } else { Kind::Character }, length, Some(value)),
            None => (Kind::Punctuation, 1, None),
        },
        _ => {
            let length = PUNCTUATION.iter().find(|&&known| rest.starts_with(known)).map(|known| known.len());
            (Kind::Punctuation, length.unwrap_or(first.len_utf8()), None)
        }
    }
}

/// `R"tag(...)tag"`. One that is not closed runs to the end of the text.
fn raw_string(rest: &str) -> Option<(usize, &str)> {
    let after = rest.strip_prefix("R\"")?;
    let tag = &after[..after.bytes().take(17).position(|byte| byte == b'(')?];
    let body = &after[tag.len() + 1..];
    Some(body.find(&format!("){tag}\"")).map_or((rest.len(), body), |end| (2 * tag.len() + end + 5, &body[..end])))
}

/// The length and the value of a literal, if it is closed on its line.
fn quoted(bytes: &[u8], quote: u8) -> Option<(usize, String)> {
    let mut value = Vec::new();
    let mut at = 1;
    loop {
        let digits = |from: usize, radix: u32, most: usize| {
            let digits = bytes[from..].iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
            digits.fold((0u8, from - at), |(value, length), digit| {
                (value.wrapping_mul(radix as u8) + digit as u8, length + 1)
            })
        };
        let (byte, length) = match bytes[at..] {
            [] | [b'\n', ..] | [b'\\'] => return None,
            [byte, ..] if byte == quote => return Some((at + 1, String::from_utf8_lossy(&value).into_owned())),
            [b'\\', b'x', ..] => digits(at + 2, 16, 2),
            [b'\\', b'0'..=b'7', ..] => digits(at + 1, 8, 3),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', b'r', ..] => (b'\r', 2),
            [b'\\', other, ..] => (other, 2),
            [byte, ..] => (byte, 1),
        };
        value.push(byte);
        at += length;
    }
}
