//! Tokens, and the look of the start of an op.

use super::comments::starts_comment;
use super::{Mark, Parser};
use crate::source::Span;

pub(in crate::syntax) fn is_id_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')
}

pub(super) fn run_end(bytes: &[u8], from: usize, accepts: impl Fn(u8) -> bool) -> usize {
    from + bytes.get(from..).unwrap_or_default().iter().take_while(|&&byte| accepts(byte)).count()
}

pub(super) fn line_end(bytes: &[u8], from: usize) -> usize {
    run_end(bytes, from, |byte| byte != b'\n')
}

/// The end of the string that opens at `quote`; as an error, the end of its line if it is not closed there.
pub(in crate::syntax) fn string_end(bytes: &[u8], quote: usize) -> Result<usize, usize> {
    let mut at = quote + 1;
    loop {
        at = run_end(bytes, at, |byte| !matches!(byte, b'"' | b'\\' | b'\n'));
        match bytes.get(at) {
            Some(b'"') => return Ok(at + 1),
            Some(b'\\') if bytes.get(at + 1).is_some_and(|&next| next != b'\n') => at += 2,
            _ => return Err(line_end(bytes, at)),
        }
    }
}

/// The end of the group that opens with the bracket at `open`; as an error, how far it was sought. It fails at a `%`,
/// which no type or attribute has, and so seldom runs far past a bracket that is not closed.
fn group_end(bytes: &[u8], open: usize) -> Result<usize, usize> {
    // `<` and `>` are brackets only outside the other kinds, where they may be operators.
    let (mut at, mut angles, mut others) = (open, 0u32, 0u32);
    loop {
        match *bytes.get(at).ok_or(at)? {
            b'(' | b'[' | b'{' => others += 1,
            b')' | b']' | b'}' => others = others.checked_sub(1).ok_or(at)?,
            b'<' if others == 0 => angles += 1,
            b'>' if others == 0 && bytes[at - 1] != b'-' => angles = angles.checked_sub(1).ok_or(at)?,
            b'"' => at = string_end(bytes, at)? - 1,
            b'/' if bytes[at - 1] != b':' && starts_comment(bytes, at) => at = line_end(bytes, at),
            b'%' if bytes.get(at + 1).copied().is_some_and(is_id_byte) => return Err(at),
            _ => {}
        }
        at += 1;
        if angles == 0 && others == 0 {
            return Ok(at);
        }
    }
}

impl<'a> Parser<'a> {
    pub fn bytes(&self) -> &'a [u8] {
        &self.text.as_bytes()[..self.end]
    }

    /// Ends the current token at `end`, and skips the space and comments after it.
    pub fn advance_to(&mut self, end: usize) {
        let (bytes, mut next, mut starts_line) = (self.bytes(), end, false);
        loop {
            match bytes.get(next) {
                Some(b' ' | b'\t' | b'\r' | 0) => next += 1,
                Some(b'\n') => (next, starts_line) = (next + 1, true),
                Some(b'/') if bytes.get(next + 1) == Some(&b'/') => next = line_end(bytes, next),
                _ => break,
            }
        }
        self.at = Mark { next, last_end: end, starts_line };
    }

    pub fn take(&mut self, end: usize) -> Span {
        let span = Span::new(self.at.next, end);
        self.advance_to(end);
        span
    }

    /// From `start` to the end of the last token.
    pub fn span_from(&self, start: usize) -> Span {
        Span::new(start, self.at.last_end.max(start))
    }

    pub fn at_end(&self) -> bool {
        self.at.next >= self.end
    }

    /// The first byte of the next token; 0 at the end.
    pub fn peek(&self) -> u8 {
        self.bytes().get(self.at.next).copied().unwrap_or(0)
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes().get(self.at.next..).unwrap_or_default()
    }

    /// Whether the next token follows the last without a space.
    pub fn is_adjacent(&self) -> bool {
        self.at.next == self.at.last_end
    }

    /// The bare identifier that comes next; empty if none does.
    pub fn peek_word(&self) -> &'a str {
        let starts = self.peek().is_ascii_alphabetic() || self.peek() == b'_';
        if starts { &self.text[self.at.next..run_end(self.bytes(), self.at.next, is_id_byte)] } else { "" }
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let word = Some(self.peek_word()).filter(|word| !word.is_empty()).or_else(|| self.fail("a name"))?;
        self.advance_to(self.at.next + word.len());
        Some(word)
    }

    /// Whether this keyword or punctuation comes next.
    pub fn is_at(&self, literal: &str) -> bool {
        let rest = self.rest();
        // Literals are too short for a call of `memcmp` to pay.
        rest.len() >= literal.len()
            && rest.iter().zip(literal.bytes()).all(|(&a, b)| a == b)
            && match (literal.as_bytes(), &rest[literal.len()..]) {
                (b"-", [b'>', ..]) | (b"{", [b'-', b'#', ..]) => false,
                ([first, ..], [next, ..]) if first.is_ascii_alphabetic() || *first == b'_' => !is_id_byte(*next),
                _ => true,
            }
    }

    pub fn eat(&mut self, literal: &str) -> bool {
        let is_there = self.is_at(literal);
        if is_there {
            self.advance_to(self.at.next + literal.len());
        }
        is_there
    }

    pub fn expect(&mut self, literal: &'a str) -> Option<()> {
        let is_there = self.eat(literal);
        if !is_there {
            self.note_misfit(literal, true);
        }
        is_there.then_some(())
    }

    /// `%name`, `^name`, `#name` or `!name`.
    pub fn prefixed(&mut self, sigil: u8) -> Option<Span> {
        let (bytes, from) = (self.bytes(), self.at.next + 1);
        let end = match bytes.get(from) {
            _ if self.peek() != sigil => return None,
            Some(b'0'..=b'9') => run_end(bytes, from, |byte| byte.is_ascii_digit()),
            _ => run_end(bytes, from, |byte| is_id_byte(byte) || byte == b'-'),
        };
        // In `%a->b` the dash belongs to the arrow.
        let end = end - usize::from(bytes[end - 1] == b'-' && bytes.get(end) == Some(&b'>'));
        (end > from).then(|| self.take(end))
    }

    /// `%name`, `%name#1`, or what MLIR prints for a value that it cannot name.
    pub fn value_use(&mut self) -> Option<Span> {
        if let Some(placeholder) = ["<<UNKNOWN SSA VALUE>>", "<<NULL VALUE>>"].iter().find(|text| self.is_at(text)) {
            return Some(self.take(self.at.next + placeholder.len()));
        }
        let name = self.prefixed(b'%').or_else(|| self.fail("a `%value`"))?;
        match self.rest() {
            [b'#', b'0'..=b'9', ..] => self.prefixed(b'#').map(|member| name.to(member)),
            _ => Some(name),
        }
    }

    /// A string with its quotes.
    pub fn string_span(&mut self) -> Option<Span> {
        match self.peek() {
            b'"' => string_end(self.bytes(), self.at.next).ok().map(|end| self.take(end)),
            _ => None,
        }
        .or_else(|| self.fail("a string"))
    }

    /// The bytes that a string stands for.
    pub fn string(&mut self) -> Option<Vec<u8>> {
        let span = self.string_span()?;
        let mut rest = &self.text.as_bytes()[span.start as usize + 1..span.end as usize - 1];
        let mut bytes = Vec::with_capacity(rest.len());
        let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
        while !rest.is_empty() {
            let (byte, length) = match *rest {
                [b'\\', high, low, ..] if digit(high).and(digit(low)).is_some() => (digit(high)? * 16 + digit(low)?, 3),
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', other, ..] => (other, 2),
                _ => (rest[0], 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
        Some(bytes)
    }

    /// A number without its sign.
    pub fn number_span(&mut self) -> Option<Span> {
        let (bytes, start) = (self.bytes(), self.at.next);
        let digits = |from| run_end(bytes, from, |byte| byte.is_ascii_digit());
        let mut end = digits(start);
        if let [b'0', b'x', digit, ..] = self.rest()
            && digit.is_ascii_hexdigit()
        {
            end = run_end(bytes, start + 2, |byte| byte.is_ascii_hexdigit());
        } else if end > start && bytes.get(end) == Some(&b'.') {
            end = digits(end + 1);
            match bytes[end..] {
                [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => end = digits(end + 2),
                _ => {}
            }
        }
        if end > start { Some(self.take(end)) } else { self.fail("a number") }
    }

    /// Thousands of brackets that never close would each be followed to the end of the text. So once that has taken
    /// many times its length, a bracket within such a stretch has to close soon.
    pub(super) fn group_end(&mut self, open: usize) -> Option<usize> {
        const PATIENCE: usize = 64;
        const SOON: usize = 256;
        let is_hasty = self.sought_in_vain / PATIENCE > self.text.len() && open < self.unclosed_until;
        let bytes = &self.bytes()[..if is_hasty { self.end.min(open + SOON) } else { self.end }];
        let give_up = |&end: &usize| {
            self.sought_in_vain = self.sought_in_vain.saturating_add(end - open);
            self.unclosed_until = self.unclosed_until.max(end);
        };
        group_end(bytes, open).inspect_err(give_up).ok()
    }

    /// A bracketed group with no value in it, whatever else it holds.
    pub fn group(&mut self) -> Option<Span> {
        let end = matches!(self.peek(), b'(' | b'[' | b'{' | b'<').then(|| self.group_end(self.at.next));
        end.flatten().map(|end| self.take(end)).or_else(|| self.fail("brackets that close"))
    }

    /// Any one token. It always moves on, unless at the end.
    pub fn skip_token(&mut self) -> Span {
        let start = self.at.next;
        let span = match self.peek() {
            b'"' => Some(self.take(string_end(self.bytes(), start).unwrap_or_else(|end| end))),
            b'%' => self.value_use(),
            sigil @ (b'^' | b'#' | b'!' | b'@') => self.prefixed(sigil),
            b'0'..=b'9' => self.number_span(),
            _ if self.is_at("->") || self.is_at("=>") || self.is_at("::") => Some(self.take(start + 2)),
            _ => Some(self.peek_word().len()).filter(|&length| length > 0).map(|length| self.take(start + length)),
        };
        span.unwrap_or_else(|| {
            let length = self.text.get(start..self.end).and_then(|rest| rest.chars().next()).map_or(0, char::len_utf8);
            self.take(start + length)
        })
    }

    /// `%a, %b:2 =`, as the span and count of each name. It reads nothing if no `%` comes next.
    pub fn result_names(&mut self) -> Option<Vec<(Span, u32)>> {
        let mut names = Vec::new();
        while self.peek() == b'%' && (names.is_empty() || self.bytes()[self.at.last_end - 1] == b',') {
            let name = self.prefixed(b'%').or_else(|| self.fail("a name after `%`"))?;
            let count =
                if self.eat(":") { self.integer()?.try_into().ok().filter(|&count| count > 0) } else { Some(1) };
            names.push((name, count.or_else(|| self.fail("a count of results"))?));
            if !self.eat(",") {
                return self.expect("=").map(|()| names);
            }
        }
        if names.is_empty() { Some(names) } else { self.fail("a `%name`") }
    }

    /// `name =` before the name of an op, where the text uses `%name` soon after.
    pub fn result_without_percent(&mut self) -> Option<Span> {
        const SEARCHED: usize = 1 << 16;
        let end = run_end(self.bytes(), self.at.next, is_id_byte);
        if end == self.at.next || !self.bytes()[end..].starts_with(b" = ") {
            return None;
        }
        self.attempt(|parser| {
            let name = parser.take(end);
            parser.eat("=");
            let is_op = matches!(parser.peek(), b'"' | b'a'..=b'z') && parser.at_op_name();
            let mention = format!("%{}", name.of(parser.text));
            let mut windows = parser.rest().windows(mention.len() + 1).take(SEARCHED);
            let is_mention =
                |window: &[u8]| window.starts_with(mention.as_bytes()) && !is_id_byte(window[mention.len()]);
            (is_op && windows.any(is_mention)).then_some(name)
        })
    }

    /// `...` or `…`, which stands for ops that are left out.
    pub fn ellipsis(&mut self) -> Option<Span> {
        let rest = self.text.get(self.at.next..self.end)?;
        let length = rest.len() - rest.trim_start_matches(['.', '…']).len();
        (length >= 3).then(|| self.take(self.at.next + length))
    }

    /// Whether a full name, bare or as generic form has it, comes next.
    fn at_op_name(&mut self) -> bool {
        self.lookahead(|parser| match parser.peek() {
            b'"' => {
                parser.string_span().filter(|name| name.of(parser.text).contains('.')).and_then(|_| parser.expect("("))
            }
            _ => (parser.word()?.contains('.') && (!parser.is_at("=") || parser.is_at("=>"))).then_some(()),
        })
    }

    /// Whether an op with results or with a full name, a block or an alias definition seems to begin here.
    pub fn at_op_start(&mut self) -> bool {
        self.lookahead(|parser| match parser.peek() {
            b'%' => {
                parser.result_names()?;
                (parser.peek() == b'"' || !parser.peek_word().is_empty()).then_some(())
            }
            b'^' => parser.block_label(),
            sigil @ (b'#' | b'!') => {
                parser.prefixed(sigil).and_then(|_| parser.expect("=")).filter(|()| !parser.is_at(">"))
            }
            b'{' => parser.is_at("{-#").then_some(()),
            b'.' | 0xE2 if parser.at.starts_line => {
                parser.ellipsis().filter(|_| parser.at.starts_line || parser.at_end()).map(drop)
            }
            _ => parser.at_op_name().then_some(()).or_else(|| parser.result_without_percent().map(drop)),
        })
    }

    /// `^name:` or `^name(%a: ...):`, which a successor such as `^name(%a : i32)` is not.
    fn block_label(&mut self) -> Option<()> {
        self.prefixed(b'^')?;
        if self.eat("(") {
            let mut open = 1;
            while open > 0 && !self.at_end() && self.peek() != b'^' {
                open += i32::from(self.peek() == b'(') - i32::from(self.peek() == b')');
                self.skip_token();
            }
        }
        self.expect(":")
    }

    /// Whether the next token begins a line and, by its look, another op.
    pub fn at_next_op(&mut self) -> bool {
        self.at.starts_line && self.at_op_start()
    }

    /// How far the line of the byte at `offset` is indented, or `None` if the line begins far away.
    pub fn indent_at(&self, offset: usize) -> Option<usize> {
        const FARTHEST: usize = 4096;
        let back = self.bytes()[..offset].iter().rev().take(FARTHEST).take_while(|&&byte| byte != b'\n').count();
        let start = offset - back;
        (back < FARTHEST).then(|| run_end(self.bytes(), start, |byte| matches!(byte, b' ' | b'\t')) - start)
    }
}
