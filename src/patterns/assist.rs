//! What an editor of patterns is told, in any language.

use serde::{Deserialize, Serialize};

use crate::source::Span;

/// A word that the editor can offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completion {
    /// The word.
    pub label: String,
    /// `op`, `function`, `variable` or `keyword`.
    pub kind: String,
    /// A signature, or where an op is from.
    pub detail: String,
    /// What it does.
    pub doc: String,
}

impl Completion {
    pub(super) fn new(label: &str, kind: &str, detail: &str, doc: &str) -> Self {
        Completion { label: label.to_owned(), kind: kind.to_owned(), detail: detail.to_owned(), doc: doc.to_owned() }
    }
}

/// What could be written in place of the text from `from` to the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completions {
    /// The offset at which the word that they replace starts.
    pub from: u32,
    /// The words that fit there.
    pub items: Vec<Completion>,
}

/// What the name under `span` is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    /// The word that it is about.
    pub span: Span,
    /// Its declaration.
    pub signature: String,
    /// What it does.
    pub doc: String,
}
