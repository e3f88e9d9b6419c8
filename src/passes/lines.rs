//! Lines of a log, and what their indentation and first words tell without parsing.

use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub start: usize,
    pub end: usize,
    pub indent: usize,
    /// Without the space at either end.
    pub text: &'a str,
}

pub(super) fn lines(text: &str, range: Range<usize>) -> impl Iterator<Item = Line<'_>> + Clone {
    text[range.clone()].split_inclusive('\n').scan(range.start, |end, line| {
        let start = *end;
        let rest = line.trim_ascii_start();
        *end += line.len();
        Some(Line { start, end: *end, indent: line.len() - rest.len(), text: rest.trim_ascii_end() })
    })
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.$".contains(&byte)
}

impl<'a> Line<'a> {
    pub fn opens(self) -> bool {
        self.text.ends_with('{')
    }

    pub fn closes(self, head: Line) -> bool {
        self.indent <= head.indent && self.text.starts_with('}') && !self.opens()
    }

    /// Whether it can be a part of the op that starts at `head`. Any other line was written by another thread.
    pub fn belongs_to(self, head: Line) -> bool {
        !self.text.is_empty()
            && (self.start == head.start || self.indent > head.indent || self.text.starts_with(['}', '^']))
    }

    /// The name and the value of the alias that it defines.
    pub fn alias(self) -> Option<(&'a str, &'a str)> {
        let (name, value) = self.text.starts_with(['#', '!']).then(|| self.text.split_once(" = "))??;
        (name.len() > 1 && name[1..].bytes().all(|byte| is_name_byte(byte) || byte == b'-')).then_some((name, value))
    }

    /// The name of the op that starts here, if one without results seems to.
    pub fn op_name(self) -> Option<&'a str> {
        let name = self.text.split([' ', '(']).next()?.trim_matches('"');
        let is_word = name.bytes().all(is_name_byte);
        (is_word && name.starts_with(|c: char| c.is_ascii_lowercase()) && !name.ends_with('.')).then_some(name)
    }

    pub fn is_module(self) -> bool {
        matches!(self.op_name(), Some("module" | "builtin.module"))
    }

    /// The symbol of the op that starts here. `last` is its last line, where generic form used to have all attributes.
    pub fn symbol(self, last: Line<'a>) -> Option<&'a str> {
        if self.text.starts_with('"') {
            return [self, last]
                .into_iter()
                .find_map(|line| line.text.split_once("sym_name = \"")?.1.split('"').next());
        }
        let (keywords, rest) = self.text.split_once('@').filter(|(keywords, _)| !keywords.contains(['(', '{', '%']))?;
        let quoted = rest.strip_prefix('"').and_then(|rest| rest.split('"').next());
        quoted.or(rest.split(['(', ' ', '{']).next()).filter(|_| keywords.ends_with(' '))
    }
}

/// Some viewers and chats drop the space at the start of every line. This puts it back by the braces, if there is none.
pub(super) fn reindented(text: &str) -> Option<String> {
    if lines(text, 0..text.len()).any(|line| line.indent > 0 && !line.text.is_empty()) {
        return None;
    }
    let mut out = String::new();
    let mut depth = 0_usize;
    for line in lines(text, 0..text.len()) {
        if line.text.contains("IR Dump ") {
            depth = 0;
        }
        depth = depth.saturating_sub(usize::from(line.text.starts_with('}') || line.text == "#-}"));
        let own = depth.saturating_sub(usize::from(line.text.starts_with('^')));
        out.extend(std::iter::repeat_n("  ", if line.text.is_empty() { 0 } else { own.min(MOST_LEVELS) }));
        out += &text[line.start..line.end];
        depth += usize::from(line.opens() || line.text == "{-#");
    }
    (out.len() > text.len()).then_some(out)
}

/// Keeps a log of nothing but `{` from growing with the square of its length.
const MOST_LEVELS: usize = 32;
