//! The texts that patterns are read from.

use std::rc::Rc;

use crate::source::{Files, Span};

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

/// All that one set of patterns is made from.
#[non_exhaustive]
pub struct Sources<'a> {
    /// Files whose patterns run.
    pub patterns: Vec<Source>,
    /// How their includes are found. The core opens no files itself.
    pub include: Include<'a>,
}

impl Sources<'_> {
    /// Files that include only what is built in.
    pub fn new(patterns: Vec<Source>) -> Self {
        Sources { patterns, include: &|_, _| None }
    }

    /// The file that the directive at `directive` means by `path`.
    pub(super) fn included(&self, files: &Files, directive: Span, path: &str) -> Option<Source> {
        (self.include)(files.file_of(directive).map_or("", |file| &file.name), path)
    }
}
