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

#[cfg(feature = "full")]
mod api;
mod assist;
#[cfg(feature = "full")]
mod cpp;
#[cfg(feature = "full")]
mod drr;
mod drr_sketch;
mod editing;
mod language;
pub mod pdll;
mod sources;
pub mod split;

pub use crate::source::{Include, Source};
#[cfg(feature = "full")]
pub use api::reference as cpp_reference;
pub use assist::{Completion, Completions, Hint};
pub(crate) use editing::mentions;
pub use editing::{complete, describe, sketch};
pub use language::Language;
pub(crate) use language::has_drr;
pub use sources::Sources;

use crate::dialect::Dialects;
use crate::rewrite::Patterns;
use crate::source::{Diagnostic, File, Span};

/// Reads the patterns of all `sources`. A pattern with an error is left out, and the others can run.
pub fn load(sources: &Sources, dialects: &Dialects) -> Patterns {
    let mut patterns = Patterns::default();
    patterns.dialects = dialects.clone();
    // The files that were given come first among all, in their order.
    let all = sources.patterns.iter().chain(&sources.helpers);
    let given = all.map(|source| patterns.files.add(&source.name, source.text.clone()).cloned());
    let Some(given) = given.collect::<Option<Vec<_>>>() else {
        patterns.report([Diagnostic::error(Span::default(), "the pattern files are too large")]);
        return patterns;
    };
    let (own, helpers) = given.split_at(sources.patterns.len());
    compile(own, helpers, sources, dialects, &mut patterns);
    patterns
}

#[cfg(not(feature = "full"))]
fn compile(own: &[File], _: &[File], sources: &Sources, dialects: &Dialects, patterns: &mut Patterns) {
    for file in own {
        if Language::of(&file.name, &file.text).needs_full_build() {
            let span = Span { start: file.start, end: file.start };
            patterns.report([Diagnostic::error(span, "DRR and C++ need a build of irscope with the feature `full`")]);
        } else {
            pdll::compile(file, sources, dialects, patterns);
        }
    }
}

#[cfg(feature = "full")]
fn compile(own: &[File], helpers: &[File], sources: &Sources, dialects: &Dialects, patterns: &mut Patterns) {
    let language = |file: &File| Language::of(&file.name, &file.text);
    let in_cpp: Vec<_> = own.iter().filter(|file| language(file) == Language::Cpp).chain(helpers).cloned().collect();
    let mut library = None;
    // C++ may add a pattern of a DRR file by its name.
    let (late, early): (Vec<_>, Vec<_>) = own.iter().partition(|file| language(file) == Language::Cpp);
    for file in early.into_iter().chain(late) {
        let mut library = || {
            library
                .get_or_insert_with(|| {
                    std::rc::Rc::new(api::Library::new(&in_cpp, &mut patterns.files, sources, dialects))
                })
                .clone()
        };
        match language(file) {
            Language::Pdll => pdll::compile(file, sources, dialects, patterns),
            Language::Drr => {
                drr::compile(file, &drr::read(&file.name, &file.text, sources, dialects), &library(), patterns)
            }
            Language::Cpp => cpp::compile(file, &library(), patterns),
        }
    }
}

/// The text of all `sources` and of the PDLL files that they include, for [`dialect::needed`](crate::dialect::needed).
pub fn all_text(sources: &Sources) -> String {
    let (pdll, others): (Vec<_>, Vec<_>) =
        sources.patterns.iter().cloned().partition(|it| Language::of(&it.name, &it.text) == Language::Pdll);
    let read = load(&Sources { include: sources.include, ..Sources::new(pdll) }, &Dialects::default());
    let texts = read
        .files()
        .all()
        .iter()
        .map(|file| &*file.text)
        .chain(others.iter().chain(&sources.helpers).map(|it| &*it.text));
    texts.collect::<Vec<_>>().join("\n")
}

impl Patterns {
    /// Reads a text, which may be [several files](split) and includes only those and what is built in. See [`load`].
    pub fn compile(text: &str, dialects: &Dialects) -> Self {
        Self::compile_with(text, dialects, &|_| None)
    }

    /// The same, where `read` gives the text of any other included file.
    pub fn compile_with(text: &str, dialects: &Dialects, read: &dyn Fn(&str) -> Option<String>) -> Self {
        let include = &|_: &str, path: &str| Some(Source::new(path, read(path)?));
        split::with_sources(text, include, |sources| load(sources, dialects))
    }
}
