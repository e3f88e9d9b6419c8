//! Help for an editor whose text may be [several files](super::split) in any of the languages.

use super::assist::{Completion, Completions, Hint};
use super::language::Language;
use super::split::{Part, split};
#[cfg(feature = "full")]
use super::{api, drr, split::with_sources};
use super::{drr_sketch, pdll};
use crate::dialect::Dialects;
use crate::ir::{Ir, OpId};
use crate::source::{Files, Span};

fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

/// The file that `offset` is in, and the word there, by offsets in that file.
fn word_at(text: &str, offset: u32) -> (Part<'_>, usize, Span) {
    let parts = split(text);
    let part = parts[parts.partition_point(|part| part.start <= offset as usize).saturating_sub(1)];
    let offset = (offset as usize).saturating_sub(part.start).min(part.text.len());
    let (before, after) = part.text.as_bytes().split_at(offset);
    let length = |bytes: &mut dyn Iterator<Item = &u8>| bytes.take_while(|byte| is_word_byte(byte)).count();
    (part, offset, Span::new(offset - length(&mut before.iter().rev()), offset + length(&mut after.iter())))
}

/// What could be written at `offset`.
pub fn complete(text: &str, offset: u32, ir: &Ir, dialects: &Dialects) -> Completions {
    let (part, offset, word) = word_at(text, offset);
    let before = part.text.get(..word.start as usize).unwrap_or_default();
    let line = before.rsplit('\n').next().unwrap_or_default();
    let items = match part.language() {
        Language::Pdll => {
            let found = pdll::complete(part.text, offset as u32, ir, dialects);
            return Completions { from: found.from + part.start as u32, ..found };
        }
        _ if line.contains("//") || line.matches('"').count() % 2 == 1 => Vec::new(),
        #[cfg(feature = "full")]
        Language::Drr => drr::complete(before, &records(text, part, dialects), ir),
        #[cfg(feature = "full")]
        Language::Cpp => api::complete(before, dialects),
        #[cfg(not(feature = "full"))]
        _ => Vec::new(),
    };
    Completions { from: word.start + part.start as u32, items }
}

#[cfg(feature = "full")]
fn records(text: &str, part: Part, dialects: &Dialects) -> crate::tablegen::Records {
    with_sources(text, &|_, _| None, |sources| drr::read(part.name, part.text, sources, dialects))
}

/// What the name at `offset` is.
pub fn describe(text: &str, offset: u32, ir: &Ir, dialects: &Dialects) -> Option<Hint> {
    let (part, offset, word) = word_at(text, offset);
    let of_word = |it: Completion| Hint { span: word, signature: it.label, doc: it.doc };
    let hint = match part.language() {
        Language::Pdll => pdll::describe(part.text, offset as u32, ir, dialects),
        #[cfg(feature = "full")]
        Language::Drr => drr::hint(word.of(part.text), &records(text, part, dialects)).map(of_word),
        _ => None.map(of_word),
    }?;
    let start = part.start as u32;
    Some(Hint { span: Span { start: start + hint.span.start, end: start + hint.span.end }, ..hint })
}

/// Where the variable that is defined at `name` stands from there to `end`, that definition first.
pub(crate) fn mentions(files: &Files, name: Span, end: u32) -> Vec<Span> {
    let Some(file) = files.file_of(name) else { return Vec::new() };
    let scope = file.local(Span { end: end.max(name.end), ..name });
    let found = if Language::of(&file.name, &file.text) == Language::Pdll {
        pdll::mentions(&file.text, scope)
    } else {
        let (text, word) = (scope.of(&file.text), files.text(name));
        let stands_alone = |at: &usize| {
            !text.as_bytes()[..*at].last().into_iter().chain(text.as_bytes().get(at + word.len())).any(is_word_byte)
        };
        let starts = text.match_indices(word).map(|it| it.0).filter(|_| !word.is_empty()).filter(stands_alone);
        starts.map(|at| scope.start as usize + at).map(|at| Span::new(at, at + word.len())).collect()
    };
    found.into_iter().map(|span| Span { start: file.start + span.start, end: file.start + span.end }).collect()
}

/// What to add to the end of `text` for a pattern that matches `selection`. `language` is DRR or PDLL.
pub fn sketch(
    text: &str,
    language: Language,
    selection: &[OpId],
    ir: &Ir,
    dialects: &Dialects,
) -> Result<String, String> {
    let parts = split(text);
    let last = parts.last().filter(|it| text.trim().is_empty() || it.language() == language && !it.is_helper);
    let existing = last.map_or("", |part| part.text);
    let pattern = match language {
        Language::Drr => match drr_sketch::sketch(ir, dialects, selection, existing) {
            // PDLL can match more, and no text says yet which language the user writes.
            Err(_) if text.trim().is_empty() => return sketch(text, Language::Pdll, selection, ir, dialects),
            made => made?,
        },
        _ => {
            let include = if existing.contains("prelude.pdll\"") { "" } else { "#include \"prelude.pdll\"\n\n" };
            include.to_owned() + &pdll::sketch(ir, dialects, selection, text)?
        }
    };
    let gap = match text.chars().last() {
        None => "",
        Some('\n') => "\n",
        Some(_) => "\n\n",
    };
    let marker = last.is_none().then(|| format!("//--- patterns{}.{}\n", parts.len() + 1, language.extension()));
    Ok(format!("{gap}{}{pattern}", marker.unwrap_or_default()))
}
