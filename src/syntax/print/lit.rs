//! Takes the directives of lit and FileCheck out of a text. FileCheck would otherwise find each of its own `CHECK`
//! lines in the output that it is given, and pass.

use crate::sort::Sort;
use crate::syntax::text::{starts_comment, string_end};

/// `text` without the comments that are directives. The prefixes that `RUN` lines give to FileCheck count too.
pub fn without_lit_directives(text: &str) -> String {
    let mut prefixes = vec!["RUN", "REQUIRES", "UNSUPPORTED", "XFAIL", "DEFINE", "REDEFINE", "COM", "CHECK"];
    for (_, rest) in text.match_indices("-check-prefix").map(|(at, option)| text[at..].split_at(option.len())) {
        let rest = rest.strip_prefix("es").unwrap_or(rest).trim_start_matches(['=', ' ', '"', '\'']);
        let list = rest.split(|c: char| !c.is_ascii_alphanumeric() && !"_-,".contains(c)).next().unwrap_or_default();
        prefixes.extend(list.split(',').filter(|prefix| !prefix.is_empty()));
    }
    prefixes.order();
    prefixes.dedup();
    let mut kept = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        match comment_start(line).filter(|&start| is_directive(&line[start..], &prefixes)) {
            Some(start) if line[..start].trim().is_empty() => {}
            Some(start) => kept.extend([line[..start].trim_end(), &line[line.trim_end_matches(['\r', '\n']).len()..]]),
            None => kept.push_str(line),
        }
    }
    kept
}

fn comment_start(line: &str) -> Option<usize> {
    let mut at = line.contains("//").then_some(0)?;
    while !starts_comment(line.as_bytes(), at) {
        at = match line.as_bytes().get(at)? {
            b'"' => string_end(line.as_bytes(), at).ok()?,
            _ => at + 1,
        };
    }
    Some(at)
}

/// Whether a word before a colon is a prefix, alone or as in `CHECK-NEXT` and `CHECK{LITERAL}`.
fn is_directive(comment: &str, prefixes: &[&str]) -> bool {
    comment.match_indices(':').any(|(colon, _)| {
        let word = comment[..colon].rsplit(|c: char| !c.is_ascii_alphanumeric() && !"_-{}".contains(c)).next();
        let suffix = |prefix: &&str| word?.strip_prefix(prefix);
        prefixes.iter().filter_map(suffix).any(|suffix| suffix.is_empty() || suffix.starts_with(['-', '{']))
    })
}
