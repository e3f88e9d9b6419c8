//! Sorts the files that were opened together.

use super::event::{Contents, Input, Job};
use crate::source::{self, Diagnostic};
use crate::workspace::{FileKind, Request, has_drr};

/// Files that came together, by what they are for.
pub(super) struct Sorted<H> {
    /// Its name and kind, and the job that opens it.
    pub document: Option<(String, FileKind, Job<H>)>,
    /// Their name and text.
    pub patterns: Option<(String, String)>,
    pub tables: Vec<String>,
    /// The names and texts of `.td` files.
    pub ods: Vec<(String, String)>,
}

impl<H> Sorted<H> {
    pub fn new(mut inputs: Vec<Input<H>>) -> Result<Self, String> {
        let mut sorted = Sorted { document: None, patterns: None, tables: Vec::new(), ods: Vec::new() };
        // The folder of a dialect has tests too, which are not the parts of one log.
        let in_folder = |input: &Input<H>, kind| input.kind == kind && input.name.contains('/');
        for kind in [FileKind::Ir, FileKind::Patterns] {
            let count = |kind| inputs.iter().filter(|input| in_folder(input, kind)).count();
            if count(FileKind::TableGen) > 0 && count(kind) > 1 {
                inputs.retain(|input| !in_folder(input, kind));
            }
        }
        let mut texts: Vec<(String, serde_bytes::ByteBuf)> = Vec::new();
        let count = inputs.len();
        for Input { name, kind, contents } in inputs {
            match (kind, contents) {
                (_, Contents::Handle(handle)) => sorted.document = Some((name, kind, Job::Open(handle))),
                (FileKind::Ir, Contents::Bytes(bytes)) => texts.push((name, bytes.into())),
                (FileKind::SavedDocument, _) if count > 1 => {
                    return Err(format!("Not opened: {name} is a saved document, which must be opened by itself."));
                }
                (FileKind::SavedDocument, Contents::Bytes(bytes)) => {
                    sorted.document = Some((name, kind, Job::Request(Request::Open(bytes))));
                }
                (FileKind::DialectTable, Contents::Bytes(bytes)) => sorted.tables.push(decode(&name, bytes)?),
                (FileKind::Patterns | FileKind::TableGen, Contents::Bytes(bytes)) => {
                    let text = decode(&name, bytes)?;
                    if kind == FileKind::TableGen && (name.contains('/') || !has_drr(&text)) {
                        sorted.ods.push((name, text));
                        continue;
                    }
                    if let Some((first, _)) = &sorted.patterns {
                        return Err(format!("Not opened: {first} and {name} both hold patterns. Open one of them."));
                    }
                    sorted.patterns = Some((name, text));
                }
            }
        }
        if texts.len() > 1 {
            sorted.document = Some((common_name(&texts), FileKind::Ir, Job::Request(Request::OpenTogether(texts))));
        } else if let Some((name, bytes)) = texts.pop() {
            sorted.document = Some((name, FileKind::Ir, Job::Request(Request::Open(bytes.into_vec()))));
        }
        Ok(sorted)
    }
}

fn decode(name: &str, bytes: Vec<u8>) -> Result<String, String> {
    let (text, problems) = source::decode(bytes);
    match problems.into_iter().find(Diagnostic::is_error) {
        Some(error) if text.is_empty() => Err(format!("Not opened: {name}: {}", error.message)),
        _ => Ok(text),
    }
}

/// What to call several files that are opened as one log.
fn common_name<T>(files: &[(String, T)]) -> String {
    let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
    let folder = |name: &&str| name.split_once('/').map(|(folder, _)| folder.to_owned());
    match names.first().and_then(folder) {
        Some(first) if names.iter().all(|name| folder(name).as_ref() == Some(&first)) => first,
        _ if names.len() == 2 => names.join(" and "),
        _ => format!("{} files", names.len()),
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
