//! The languages that patterns are written in. Each has a folder, and compiles its files to a program that
//! [`rewrite`](crate::rewrite) runs without knowing the language.
//!
//! ```
//! use irscope::patterns::{Source, Sources, load};
//!
//! let file = Source::new("drop.pdll", "Pattern Drop => erase op<toy.debug>;");
//! let patterns = load(&Sources::new(vec![file]), &Default::default());
//! assert_eq!(patterns.all()[0].root_name(), Some("toy.debug"));
//! ```

mod assist;
pub mod pdll;
mod sources;

pub use crate::source::{Include, Source};
pub use assist::{Completion, Completions, Hint};
pub use sources::Sources;

use crate::dialect::Dialects;
use crate::rewrite::Patterns;
use crate::source::{Diagnostic, Span};

/// The page of the manual that sets DRR beside PDLL. Errors about other pattern languages name it.
pub const GUIDE: &str = "docs/drr-and-pdll.md";

/// Reads the patterns of all `sources`. A pattern with an error is left out, and the others can run.
pub fn load(sources: &Sources, dialects: &Dialects) -> Patterns {
    let mut patterns = Patterns::default();
    patterns.dialects = dialects.clone();
    // The files that were given come first among all, in their order.
    let given = sources.patterns.iter().map(|source| patterns.files.add(&source.name, source.text.clone()).cloned());
    let Some(given) = given.collect::<Option<Vec<_>>>() else {
        patterns.report([Diagnostic::error(Span::default(), "the pattern files are too large")]);
        return patterns;
    };
    given.iter().for_each(|file| pdll::compile(file, sources, dialects, &mut patterns));
    patterns
}

impl Patterns {
    /// Reads one text that includes only what is built in. See [`load`].
    pub fn compile(text: &str, dialects: &Dialects) -> Self {
        Self::compile_with(text, dialects, &|_| None)
    }

    /// The same, where `read` gives the text of any other included file.
    pub fn compile_with(text: &str, dialects: &Dialects, read: &dyn Fn(&str) -> Option<String>) -> Self {
        let include = &|_: &str, path: &str| Some(Source::new(path, read(path)?));
        load(&Sources { include, ..Sources::new(vec![Source::new("", text)]) }, dialects)
    }
}
