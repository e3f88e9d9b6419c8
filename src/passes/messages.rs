//! The compiler's diagnostics among the other lines of a log. Nothing else between the dumps is shown or shared.

use super::lines::{Line, lines};
use crate::source::{is_caret_line, is_diagnostic};

/// How much is kept of the diagnostics of one run, in characters.
const LIMIT: usize = 4000;

/// Each diagnostic in `text`, with the source line and the op that it quotes. An error without a location could be any
/// program's, so it counts only where a pass has failed.
pub(super) fn diagnostics(text: &str, has_failed: bool) -> String {
    let mut kept = Vec::<Line>::new();
    let mut rest = lines(text, 0..text.len());
    while let Some(mut line) = rest.next() {
        let is_bare_error = has_failed && line.text.starts_with("error: ");
        if !is_diagnostic(line.text) && !is_bare_error {
            continue;
        }
        kept.push(line);
        if line.text.ends_with("see current operation:") {
            line = rest.next().inspect(|&op| kept.push(op)).unwrap_or(line);
        }
        if line.opens() {
            while let Some(inner) = rest.clone().next().filter(|inner| inner.belongs_to(line)) {
                kept.extend(rest.next());
                if inner.closes(line) {
                    break;
                }
            }
        }
        if rest.clone().nth(1).is_some_and(|caret| is_caret_line(caret.text)) {
            kept.extend(rest.by_ref().take(2));
        }
    }
    let is_long = kept.iter().map(|line| line.end - line.start).sum::<usize>() > LIMIT;
    let first_error = kept.iter().position(|line| line.text.contains("error: ")).filter(|_| is_long);
    let whole_lines = kept[first_error.unwrap_or(0)..].iter().map(|line| text[line.start..line.end].trim_end());
    whole_lines.collect::<Vec<_>>().join("\n").chars().take(LIMIT).collect()
}
