//! Strings that know which literals their bytes came from.

use crate::source::Span;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};
use std::rc::Rc;

/// A `string` or `code` value. Two are equal if their bytes are.
#[derive(Clone, Default)]
pub struct Text(Rc<TextBuilder>);

/// Makes a [`Text`] from parts of others, and keeps their places.
#[derive(Clone, Default)]
pub struct TextBuilder {
    text: String,
    /// In order, and without overlap.
    pieces: Vec<Piece>,
}

/// Bytes that stand as they are in a file.
#[derive(Clone, Copy)]
struct Piece {
    at: u32,
    source: Span,
}

impl Piece {
    fn end(self) -> u32 {
        self.at + (self.source.end - self.source.start)
    }
}

impl Text {
    /// Its bytes.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// The offset among all files of the byte at `offset`, if that came from a literal.
    pub fn source_of(&self, offset: usize) -> Option<u32> {
        self.sources(offset..offset.saturating_add(1)).next().map(|(_, source)| source.start)
    }

    /// The parts of `range` that came from literals: where each starts in this text, and where it stands in the files.
    pub fn sources(&self, range: Range<usize>) -> impl Iterator<Item = (usize, Span)> + '_ {
        let [start, end] = [range.start, range.end].map(|offset| offset.min(self.len()) as u32);
        let first = self.0.pieces.partition_point(|piece| piece.end() <= start);
        self.0.pieces[first..].iter().take_while(move |piece| piece.at < end && start < end).map(move |piece| {
            let from = piece.at.max(start);
            let source = |offset: u32| piece.source.start + (offset - piece.at);
            (from as usize, Span { start: source(from), end: source(piece.end().min(end)) })
        })
    }

    /// One place to show for `range`: its longest part that came from a literal.
    pub fn span_of(&self, range: Range<usize>) -> Option<Span> {
        self.sources(range).map(|(_, source)| source).max_by_key(|source| source.range().len())
    }

    /// With each `from` replaced by `to`.
    pub fn replaced(&self, from: &str, to: &Text) -> Text {
        if from.is_empty() || !self.contains(from) {
            return self.clone();
        }
        let mut out = TextBuilder::default();
        let mut done = 0;
        for (at, _) in self.match_indices(from) {
            out.push_part(self, done..at);
            out.push(to);
            done = at + from.len();
        }
        out.push_part(self, done..self.len());
        out.finish()
    }

    /// About how much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        self.len() + self.0.pieces.len() * size_of::<Piece>()
    }
}

impl TextBuilder {
    /// Adds all of `text`.
    pub fn push(&mut self, text: &Text) {
        self.push_part(text, 0..text.len());
    }

    /// Adds the characters of `text` that start in `range`.
    pub fn push_part(&mut self, text: &Text, range: Range<usize>) {
        let start = text.ceil_char_boundary(range.start);
        let end = text.ceil_char_boundary(range.end).max(start);
        let base = self.text.len();
        let pieces = text.sources(start..end).map(|(at, source)| Piece { at: (base + at - start) as u32, source });
        self.pieces.extend(pieces);
        self.text.push_str(&text[start..end]);
    }

    /// Adds text that stands in no file.
    pub fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Adds text that stands in a file, from the offset `start`.
    pub(super) fn push_literal(&mut self, text: &str, start: u32) {
        if !text.is_empty() {
            let source = Span { start, end: start + text.len() as u32 };
            self.pieces.push(Piece { at: self.text.len() as u32, source });
            self.text.push_str(text);
        }
    }

    /// All that was added.
    pub fn finish(self) -> Text {
        Text(Rc::new(self))
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        TextBuilder { text, pieces: Vec::new() }.finish()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Text {}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}
