//! The texts that patterns are read from.

use crate::source::{Files, Include, Source, Span};

/// All that one set of patterns is made from.
#[non_exhaustive]
pub struct Sources<'a> {
    /// Files whose patterns run.
    pub patterns: Vec<Source>,
    /// C++ whose functions they may call, and whose own patterns stay off.
    pub helpers: Vec<Source>,
    /// How their includes are found. The core opens no files itself.
    pub include: Include<'a>,
}

impl Sources<'_> {
    /// Files that include only what is built in.
    pub fn new(patterns: Vec<Source>) -> Self {
        Sources { patterns, helpers: Vec::new(), include: &|_, _| None }
    }

    /// The file that the directive at `directive` means by `path`.
    pub(super) fn included(&self, files: &Files, directive: Span, path: &str) -> Option<Source> {
        (self.include)(files.file_of(directive).map_or("", |file| &file.name), path)
    }
}
