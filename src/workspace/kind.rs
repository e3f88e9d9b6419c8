//! What a file or a paste holds, for the page and the worker alike. Its content decides, and its name only where the
//! content could be anything.

use crate::dialect::Dialects;
use crate::patterns::Language;
use crate::{link, source};

/// How many bytes from the start of a file are enough to tell its kind.
pub const HEAD_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// IR or a pass log. Also anything unknown, since the reader explains best why a text is not IR.
    Ir,
    Patterns,
    DialectTable,
    /// The ODS of a dialect, or a file that it includes. It may have DRR too.
    TableGen,
    SavedDocument,
}

impl FileKind {
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        let (head, _) = source::decode(bytes[..bytes.len().min(HEAD_BYTES)].to_vec());
        if link::is_document(head.as_bytes()) {
            return FileKind::SavedDocument;
        }
        if Dialects::is_table(&head) {
            return FileKind::DialectTable;
        }
        if Language::of_name(name) == Some(Language::Cpp) {
            return FileKind::Patterns;
        }
        let first = head.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//")).unwrap_or("");
        let word = first.split(|c: char| !c.is_alphanumeric() && !"#_.".contains(c)).next().unwrap_or("");
        let starts_as_tablegen = matches!(word, "#ifndef" | "#ifdef") || first.starts_with("include \"");
        if starts_as_tablegen || name.ends_with(".td") || name.ends_with(".td.inc") {
            return FileKind::TableGen;
        }
        let is_pdll = matches!(word, "#include" | "Pattern" | "Constraint" | "Rewrite");
        let is_ir = first.starts_with(['%', '"', '!', '#']) || word == "module" || word.contains('.');
        let is_code = matches!(word, "def" | "class" | "struct" | "template" | "namespace" | "using" | "static")
            || word == "LogicalResult"
            || first.starts_with("/*");
        let is_patterns =
            is_pdll || (!is_ir && name.ends_with(".pdll")) || (is_code && Language::of_text(&head).is_some());
        if is_patterns { FileKind::Patterns } else { FileKind::Ir }
    }
}

/// What to call the exports of a document: its name without the endings that only tell its format.
pub fn file_stem(name: &str) -> &str {
    let strip = |name: &'_ str, ending: &str| name.strip_suffix(ending).filter(|it| !it.is_empty()).map(str::len);
    let endings = [".gz", ".irscope", ".txt", ".log", ".mlirbc", ".mlir"];
    endings.iter().fold(name, |name, ending| &name[..strip(name, ending).unwrap_or(name.len())])
}
