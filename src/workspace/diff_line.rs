//! The lines that a step changes.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::analysis::Word;
use crate::source::shortened;

const LINE_LIMIT: usize = 80;
const COLUMN_LIMIT: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffLine {
    pub added: bool,
    /// In the text after the step if `added`, and else in the text before it.
    pub number: usize,
    /// The line without its indent. The middle piece is what differs from its counterpart, if it has one.
    pub pieces: [String; 3],
}

/// The first lines that are in only one of the texts.
pub(super) fn diff_lines<'a>(before: &'a str, after: &'a str) -> Vec<DiffLine> {
    let old: Vec<_> = before.lines().collect();
    let new: Vec<_> = after.lines().collect();
    let changes = capture_diff_slices(Algorithm::Myers, &old, &new);
    let hunks = changes.iter().map(|change| change.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Equal);
    let lines = hunks.flat_map(|(_, removed, added)| {
        let sides = [(false, &old, removed.clone(), &new[added.clone()]), (true, &new, added, &old[removed])];
        sides.into_iter().flat_map(|(added, text, range, others)| {
            range.map(move |index| {
                let words = |line: &&'a str| Word::split(line.trim()).collect::<Vec<_>>();
                let own = words(&text[index]);
                let twin = others.iter().take(LINE_LIMIT).map(words).find(|other| other.first() == own.first());
                DiffLine::new(added, index + 1, &own, twin.as_deref())
            })
        })
    });
    lines.take(LINE_LIMIT).collect()
}

impl DiffLine {
    /// Splits the line around the words in which it differs from its `twin`.
    pub(super) fn new(added: bool, number: usize, own: &[Word], twin: Option<&[Word]>) -> Self {
        let (start, end) = twin.map_or((own.len(), own.len()), |twin| {
            let start = own.iter().zip(twin).take_while(|(a, b)| a == b).count();
            let same_tail =
                own[start..].iter().rev().zip(twin[start..].iter().rev()).take_while(|(a, b)| a == b).count();
            (start, own.len() - same_tail)
        });
        let piece = |words: &[Word]| shortened(&words.iter().map(|word| word.text).collect::<String>(), COLUMN_LIMIT);
        DiffLine { added, number, pieces: [&own[..start], &own[start..end], &own[end..]].map(piece) }
    }
}
