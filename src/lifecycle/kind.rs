//! What a file or a paste holds. Its content decides, and its name only where the content could be anything.

use crate::dialect::Dialects;
use crate::{link, source};

/// How many bytes from the start of a file are enough to tell its kind.
pub const HEAD_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// IR or a pass log. Also anything unknown, since the reader explains best why a text is not IR.
    Ir,
    Patterns,
    DialectTable,
    SavedDocument,
}

impl FileKind {
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        if link::is_document(bytes) {
            return FileKind::SavedDocument;
        }
        let (head, _) = source::decode(bytes[..bytes.len().min(HEAD_BYTES)].to_vec());
        if Dialects::is_table(&head) {
            return FileKind::DialectTable;
        }
        let first = head.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//")).unwrap_or("");
        let word = first.split(|c: char| !c.is_alphanumeric() && !"#_.".contains(c)).next().unwrap_or("");
        let is_pdll = matches!(word, "#include" | "Pattern" | "Constraint" | "Rewrite");
        let is_ir = first.starts_with(['%', '"', '!', '#']) || word == "module" || word.contains('.');
        if is_pdll || (!is_ir && name.ends_with(".pdll")) { FileKind::Patterns } else { FileKind::Ir }
    }
}

/// Whether a paste outside the editors can be meant as IR, and is not a word or a sentence left on the clipboard.
pub(super) fn could_be_ir(text: &str) -> bool {
    let starts_with_op = |line: &str| {
        let name = line.split_whitespace().next().and_then(|word| word.split_once('.'));
        name.is_some_and(|(_, op)| op.starts_with(char::is_alphabetic))
    };
    let has_syntax = |line: &str| line.contains(['{', '=']) || line.contains("\"(") || starts_with_op(line);
    text.split_whitespace().nth(1).is_some() && text.lines().any(has_syntax)
}
