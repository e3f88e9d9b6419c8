//! The independent parts of a file: those between `// -----` lines, and the dumps of a pass log.

use super::Span;

pub(crate) struct TextPart<'a> {
    /// From the line that opens the part up to the next such line.
    pub span: Span,
    /// Where the IR may begin: after that line, or after a header's end.
    pub body_start: usize,
    /// The words of a dump's header, such as `IR Dump After CSE (cse)`.
    pub title: Option<&'a str>,
}

/// Splits `text` into parts that cover it. There is always at least one.
pub(crate) fn split_parts(text: &str) -> Vec<TextPart<'_>> {
    let mut parts = vec![TextPart { span: Span::new(0, text.len()), body_start: 0, title: None }];
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if is_divider(line.trim()) {
            let (title, ir) = dump_header(line.trim()).unzip();
            let length = ir.filter(|ir| !ir.is_empty()).map_or(line.len(), |ir| line.trim_end().len() - ir.len());
            if let Some(last) = parts.last_mut() {
                last.span.end = start as u32;
            }
            parts.push(TextPart { span: Span::new(start, text.len()), body_start: start + length, title });
        }
        start += line.len();
    }
    parts
}

/// Whether `line` divides two parts.
pub(super) fn is_divider(line: &str) -> bool {
    line == "// -----" || dump_header(line).is_some()
}

/// If `line` is the header of a dump: its words, and the IR that follows them where a line break was lost.
pub(crate) fn dump_header(line: &str) -> Option<(&str, &str)> {
    let words = line.starts_with(['/', '*']).then(|| line.trim_start_matches(['/', '-', '*', ' ']))?;
    if !words.starts_with("IR Dump ") {
        return None;
    }
    let (title, rest) = match (words.split_once("//-----"), words.split_once(" ***")) {
        (Some((title, rest)), _) => (title, rest.trim_start_matches(['-', ' ']).trim_start_matches('/')),
        // Old releases name the op after the stars.
        (_, Some((_, rest))) if rest.starts_with(" ('") => {
            words.split_at(words.len() - rest.split_once(')').map_or(0, |it| it.1.len()))
        }
        (_, Some(split)) => split,
        _ => (words, ""),
    };
    let rest = rest.trim_start();
    let is_ir = !rest.starts_with(['/', '*']) && starts_like_mlir(rest);
    Some((title.trim_end_matches(['/', '-', '*', ' ']), if is_ir { rest } else { "" }))
}

/// Whether a line, without its indentation, begins as a statement of MLIR does.
pub(super) fn starts_like_mlir(line: &str) -> bool {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "_.$".contains(c);
    let rest = line.trim_start_matches(['%', '#', '!', '"', '^']);
    let (name, after) = rest.split_at(rest.find(|c| !is_name(c)).unwrap_or(rest.len()));
    let after = after.trim_start();
    match &line[..line.len() - rest.len()] {
        _ if name.is_empty() => line.starts_with("{-#") || is_divider(line.trim_end()),
        "%" => after.split_once('=').is_some_and(|(names, _)| names.chars().all(|c| is_name(c) || "%:,- ".contains(c))),
        "#" | "!" => after.starts_with('='),
        "\"" => name.contains('.') && after.starts_with("\"("),
        "^" => after.starts_with([':', '(']),
        "" if name == "module" => after.starts_with(['{', '@']) || after.starts_with("attributes"),
        "" if name == "func" => after.trim_start_matches("private ").starts_with('@'),
        "" if name == "return" => after.is_empty() || after.starts_with('%'),
        "" => {
            let is_op_name =
                name.starts_with(|c: char| c.is_ascii_lowercase()) && name.trim_end_matches('.').contains('.');
            is_op_name && !name.ends_with('.') && !after.starts_with(':') && after.contains(['%', '@', '{'])
        }
        _ => false,
    }
}
