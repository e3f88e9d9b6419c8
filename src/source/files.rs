//! Several texts whose spans can be told apart.

use super::{Diagnostic, LineIndex, Position, Span};
use std::cell::OnceCell;
use std::rc::Rc;

/// A text and its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Its path, or what the user calls it.
    pub name: String,
    /// All of it.
    pub text: Rc<str>,
}

impl Source {
    /// The two together.
    pub fn new(name: &str, text: impl Into<Rc<str>>) -> Self {
        Source { name: name.to_owned(), text: text.into() }
    }
}

/// Finds an included file, given the name of the file that includes it and the path as written there.
pub type Include<'a> = &'a dyn Fn(&str, &str) -> Option<Source>;

/// Files laid end to end, so that a [`Span`] says which file it is in as well as where. The first starts at 0.
#[derive(Clone, Debug, Default)]
pub struct Files {
    files: Vec<File>,
}

/// One of [`Files`].
#[derive(Clone, Debug)]
pub struct File {
    /// Its path, or what the user calls it.
    pub name: String,
    /// All of it.
    pub text: Rc<str>,
    /// The offset of its first byte among all files.
    pub start: u32,
    lines: OnceCell<LineIndex>,
}

impl File {
    /// Its lines, by offsets within it.
    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    /// `span` as offsets within this file.
    pub fn local(&self, span: Span) -> Span {
        let within = |offset: u32| offset.saturating_sub(self.start).min(self.text.len() as u32);
        Span { start: within(span.start), end: within(span.end) }
    }
}

impl Files {
    /// Adds a file. `None` if the offsets would overflow.
    pub fn add(&mut self, name: &str, text: impl Into<Rc<str>>) -> Option<&File> {
        let text = text.into();
        // The gap keeps the end of one file apart from the start of the next.
        let start = self.files.last().map_or(0, |last| last.start + last.text.len() as u32 + 1);
        start.checked_add(u32::try_from(text.len() + 1).ok()?)?;
        self.files.push(File { name: name.to_owned(), text, start, lines: OnceCell::new() });
        self.files.last()
    }

    /// The place among these files that `span` is among `others`. Its file is added if none here has that name.
    pub fn adopt(&mut self, others: &Files, span: Span) -> Option<Span> {
        let theirs = others.file_of(span)?;
        let known = self.files.iter().find(|file| file.name == theirs.name).map(|file| file.start);
        let start = known.or_else(|| Some(self.add(&theirs.name, theirs.text.clone())?.start))?;
        let local = theirs.local(span);
        Some(Span { start: start + local.start, end: start + local.end })
    }

    /// In the order in which they were added.
    pub fn all(&self) -> &[File] {
        &self.files
    }

    /// The index of the file that `span` is in.
    pub fn index_of(&self, span: Span) -> Option<usize> {
        self.files.partition_point(|file| file.start <= span.start).checked_sub(1)
    }

    /// The file that `span` is in.
    pub fn file_of(&self, span: Span) -> Option<&File> {
        self.files.get(self.index_of(span)?)
    }

    /// The text under `span`.
    pub fn text(&self, span: Span) -> &str {
        self.file_of(span).map_or("", |file| file.local(span).of(&file.text))
    }

    /// Where `span` starts in its file.
    pub fn position(&self, span: Span) -> Position {
        self.file_of(span).map_or(Position { line: 1, col: 1 }, |file| file.lines().position(file.local(span).start))
    }

    /// As [`Diagnostic::render`], for the file that it is in.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let Some(file) = self.file_of(diagnostic.span) else { return diagnostic.render("", "", &LineIndex::new("")) };
        Diagnostic { span: file.local(diagnostic.span), ..diagnostic.clone() }.render(
            &file.name,
            &file.text,
            file.lines(),
        )
    }
}
