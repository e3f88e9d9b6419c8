//! Where each `{` is closed. Knowing that beforehand lets an op be read to its end before its regions are, so that a
//! second try at an op never reads a region twice, and damage inside a region stays there.

use super::comments::starts_comment;
use super::tokens::{line_end, run_end, string_end};
use crate::sort::Sort;

/// The bytes that pairing must stop at.
const IS_NOTABLE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'"' | b'/' | b'{' | b'}' | b'\n');
        byte += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(in crate::syntax) struct Extent {
    pub open: usize,
    /// Where the contents end: at the `}`, if there is one.
    pub close: usize,
    pub is_closed: bool,
}

impl Extent {
    pub fn end(self) -> usize {
        self.close + usize::from(self.is_closed)
    }
}

#[derive(Default)]
pub(in crate::syntax) struct Braces {
    /// Sorted by the opening brace.
    pairs: Vec<(u32, u32, bool)>,
    /// Whether a pair opens at a line break, where the indentation says that a `{` is missing.
    has_unopened: bool,
}

impl Braces {
    pub fn scan(text: &str, start: usize, end: usize) -> Self {
        let bytes = &text.as_bytes()[..end];
        let (braces, is_balanced) = Self::pair_up(bytes, start, false);
        if is_balanced { braces } else { Self::pair_up(bytes, start, true).0 }
    }

    pub fn extent(&self, open: usize) -> Option<Extent> {
        let (_, close, is_closed) = self.pairs[self.pairs.binary_search_by_key(&(open as u32), |pair| pair.0).ok()?];
        Some(Extent { open, close: close as usize, is_closed })
    }

    /// The region whose `{` is missing at the end of the line that `at` is on.
    pub fn unopened_extent(&self, bytes: &[u8], at: usize) -> Option<Extent> {
        self.has_unopened.then(|| self.extent(line_end(bytes, at)))?
    }

    /// With `by_indent`, for text whose braces do not balance, a `{` is given up at a line that is indented less than
    /// its own, or as much if that line neither closes it nor labels a block. And a `}` closes nothing while its line
    /// and the next are indented further than that of the `{`.
    fn pair_up(bytes: &[u8], start: usize, by_indent: bool) -> (Self, bool) {
        let mut braces = Self::default();
        // The index of each open pair, and the statement that it is in.
        let mut open: Vec<(usize, Line)> = Vec::new();
        // The latest statements that each begin further left than the one before.
        let mut outline: Vec<Line> = Vec::new();
        let by_indent = by_indent && bytes[start..].windows(2).any(|pair| matches!(pair, b"\n " | b"\n\t"));
        let mut line = Line { indent: 0, start, deeper_from: None };
        let mut unopened = None;
        let mut is_balanced = true;
        let mut at = start;
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'"' => at = string_end(bytes, at).unwrap_or_else(|end| end) - 1,
                b'/' if starts_comment(bytes, at) => at = line_end(bytes, at) - 1,
                b'{' => {
                    open.push((braces.pairs.len(), line));
                    braces.pairs.push((at as u32, bytes.len() as u32, false));
                }
                b'}' => {
                    let is_stray = |opener: &Line| {
                        by_indent
                            && opener.start != line.start
                            && opener.indent < line.indent
                            && next_indent(bytes, at).is_some_and(|(indent, first)| {
                                indent > opener.indent || (indent, first) == (opener.indent, b'}')
                            })
                    };
                    match open.pop_if(|(_, opener)| !is_stray(opener)) {
                        Some((pair, _)) => braces.pairs[pair] = (braces.pairs[pair].0, at as u32, true),
                        None => {
                            is_balanced = false;
                            braces.pairs.extend(unopened.take().map(|open: usize| (open as u32, at as u32, true)));
                        }
                    }
                }
                b'\n' if by_indent => match first_on_line(bytes, at) {
                    // The rest of a signature that runs over several lines belongs to the line that began it.
                    None | Some((_, b'-' | b':' | b')')) => {}
                    Some((indent, first)) => {
                        outline.push(Line { deeper_from: (indent > line.indent).then_some(at), ..line });
                        let mut header = None;
                        while let Some(earlier) = outline.pop_if(|earlier| earlier.indent >= indent) {
                            header = header.or(earlier.deeper_from.filter(|_| earlier.indent == indent));
                        }
                        unopened = header.filter(|_| first == b'}');
                        line = Line { indent, start: at, deeper_from: None };
                        let ends = |opener: &Line| indent + usize::from(first == b'}') <= opener.indent;
                        while let Some((pair, _)) = open.pop_if(|(_, opener)| ends(opener)) {
                            braces.pairs[pair].1 = at as u32;
                        }
                    }
                },
                _ => at = run_end(bytes, at + 1, |byte| !IS_NOTABLE[usize::from(byte)]) - 1,
            }
            at += 1;
        }
        braces.has_unopened = by_indent && braces.pairs.iter().any(|pair| bytes[pair.0 as usize] != b'{');
        if braces.has_unopened {
            braces.pairs.order();
        }
        (braces, is_balanced && open.is_empty())
    }
}

/// The first line of a statement.
#[derive(Clone, Copy)]
struct Line {
    indent: usize,
    start: usize,
    /// Where it ends, if the next is indented further.
    deeper_from: Option<usize>,
}

/// The indentation and the first byte of the line after the break at `at`, unless it is blank, a comment or a label.
fn first_on_line(bytes: &[u8], at: usize) -> Option<(usize, u8)> {
    let first = run_end(bytes, at + 1, |byte| matches!(byte, b' ' | b'\t'));
    bytes.get(first).filter(|byte| !b"\n\r/^".contains(byte)).map(|&byte| (first - at - 1, byte))
}

/// The same for the next line that counts, if one comes soon after `at`.
fn next_indent(bytes: &[u8], at: usize) -> Option<(usize, u8)> {
    const REACH: usize = 4096;
    (at..bytes.len().min(at + REACH)).filter(|&at| bytes[at] == b'\n').find_map(|at| first_on_line(bytes, at))
}
