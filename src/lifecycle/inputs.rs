//! Sorts the files that were opened together.

use super::event::{Contents, Input, Job};
use crate::patterns::Language;
use crate::patterns::split::Part;
use crate::source::{self, Diagnostic};
use crate::workspace::{FileKind, Request};

/// Files that came together, by what they are for.
pub(super) struct Sorted<H> {
    /// Its name and kind, and the job that opens it.
    pub document: Option<(String, FileKind, Job<H>)>,
    /// The names and texts of the files of patterns and of helpers.
    pub patterns: Vec<(String, String)>,
    pub tables: Vec<String>,
    /// Those of `.td` files, and of whatever else in a folder patterns may include.
    pub includes: Vec<(String, String)>,
}

/// A folder with more files of patterns is a project, from which the user picks those that are to run.
const MOST_PATTERN_FILES: usize = 4;

impl<H> Sorted<H> {
    pub fn new(mut inputs: Vec<Input<H>>) -> Result<Self, String> {
        let mut sorted = Sorted { document: None, patterns: Vec::new(), tables: Vec::new(), includes: Vec::new() };
        // The folder of a dialect has tests too, which are not the parts of one log.
        let in_folder = |input: &Input<H>, kind| input.kind == kind && input.name.contains('/');
        let count = |kind| inputs.iter().filter(|input| in_folder(input, kind)).count();
        if count(FileKind::TableGen) + count(FileKind::Patterns) > 1 && count(FileKind::Ir) > 1
            || count(FileKind::TableGen) > 0 && count(FileKind::Ir) > 1
        {
            inputs.retain(|input| !in_folder(input, FileKind::Ir));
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
                    let is_only_included = kind == FileKind::TableGen || name.contains('/');
                    if !is_only_included || Part::new(&name, &text).has_patterns() {
                        sorted.patterns.push((name.clone(), text.clone()));
                    }
                    if name.contains('/') || kind == FileKind::TableGen && !Part::new(&name, &text).has_patterns() {
                        sorted.includes.push((name, text));
                    }
                }
            }
        }
        let in_folders = sorted.patterns.iter().filter(|it| it.0.contains('/')).count();
        if in_folders > MOST_PATTERN_FILES {
            sorted.patterns.retain(|it| !it.0.contains('/'));
        } else if sorted.patterns.iter().any(|it| it.0.contains('/')) {
            // What stands beside them in C++ has their helpers.
            let is_helper = |it: &&(String, String)| {
                Language::of_name(&it.0) == Some(Language::Cpp) && !sorted.patterns.contains(it)
            };
            let helpers: Vec<_> = sorted.includes.iter().filter(is_helper).cloned().collect();
            sorted.patterns.extend(Some(helpers).filter(|all| all.len() <= MOST_PATTERN_FILES).into_iter().flatten());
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
