//! Takes off what a terminal, a log, a notebook or a web page has put around MLIR.
//!
//! This runs only on text that does not read as it stands. Lines that are not IR become comments, so that nothing is
//! lost and line numbers hold.

use std::borrow::Cow;

use super::parts::{is_divider, starts_like_mlir};

/// Starts each comment that is made of a line which is not IR, so that such lines can be left out of what is shared.
const NOT_IR: &str = "// [not IR] ";

/// One repair: what it is called, and the new text if it applies.
type Repair = (&'static str, fn(&str) -> Option<String>);

const TRACE_REPAIR: &str = "made comments of the `-debug` trace";

const REPAIRS: &[Repair] = &[
    ("took it out of a quoted string", unquote),
    ("removed terminal colour codes", strip_colours),
    ("replaced unusual spaces or quotes", plain_characters),
    (TRACE_REPAIR, comment_debug_trace),
    ("removed a prefix from its lines", strip_prefixes),
    // Now that the timestamps of a CI log are off.
    (TRACE_REPAIR, comment_debug_trace),
    ("made comments of the text around the Markdown code blocks", unfence),
    ("made comments of the lines that are not IR", comment_noise),
];

/// The cleaned text and what was done to it, unless there is nothing to do.
pub(crate) fn clean(text: &str) -> Option<(String, Vec<&'static str>)> {
    let mut cleaned = None::<String>;
    let mut done = Vec::new();
    for (name, repair) in REPAIRS {
        let current = cleaned.as_deref().unwrap_or(text);
        if let Some(next) = repair(current).filter(|next| next != current) {
            cleaned = Some(next);
            done.push(*name);
        }
    }
    Some((cleaned?, done))
}

/// The text without colour codes and non-breaking spaces, if it has any. They would hide the headers of a log.
pub(crate) fn unstyled(text: &str) -> Option<String> {
    let uncoloured = strip_colours(text);
    let rest = uncoloured.as_deref().unwrap_or(text);
    rest.contains('\u{a0}').then(|| plain_characters(rest)).flatten().or(uncoloured)
}

/// The text without the prefixes of a logger, if it has any.
pub(crate) fn without_prefixes(text: &str) -> Option<String> {
    let unquoted = unquote(text);
    strip_prefixes(unquoted.as_deref().unwrap_or(text)).or(unquoted)
}

/// A cleaned text without what its lines said that were not IR, but for the compiler's diagnostics. Each line stays, so
/// that places in the IR hold.
pub(crate) fn without_other_output(text: &str) -> Cow<'_, str> {
    if !text.contains(NOT_IR) {
        return text.into();
    }
    let mut out = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        match line.trim_start().strip_prefix(NOT_IR) {
            Some(said) if !is_diagnostic(said) => out.extend(["//", &line[line.trim_end().len()..]]),
            _ => out += line,
        }
    }
    out.into()
}

/// Whether `line` starts a diagnostic of MLIR's: one with a location before its severity or, from Python, after it.
pub(crate) fn is_diagnostic(line: &str) -> bool {
    let splits = ["error: ", "warning: ", "note: ", "remark: "].into_iter().filter_map(|word| line.split_once(word));
    let Some((before, after)) = splits.min_by_key(|(before, _)| before.len()) else { return false };
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let is_location = |text: &str| {
        let has_line = text.split_once(':').is_some_and(|(file, _)| !is_number(file))
            && text.rsplit(':').next().is_some_and(is_number);
        has_line || text.starts_with("loc(")
    };
    match before.trim() {
        "" => after.split_once(": ").is_some_and(|(place, _)| place.starts_with('"') && is_location(place)),
        before => before.strip_suffix(':').is_some_and(is_location),
    }
}

/// Whether `line` is the one by which a diagnostic points into the source line that it quotes.
pub(crate) fn is_caret_line(line: &str) -> bool {
    line.contains('^') && line.trim().chars().all(|c| "^~ ".contains(c))
}

/// `'module {\n}'`, `b"..."` or `r"""..."""`, perhaps after a prompt or an assignment.
fn unquote(text: &str) -> Option<String> {
    let (before, _) = text.trim().split_once(['\'', '"'])?;
    let is_lead = |c: char| c.is_alphanumeric() || " \n\r_=:[]().>".contains(c);
    if before.len() > 200 || !before.chars().all(is_lead) || starts_like_mlir(before.trim()) {
        return None;
    }
    let quoted = text.trim()[before.len()..].trim_end_matches([')', ',', ';']);
    let quote = ["'''", "\"\"\"", "'", "\""].into_iter().find(|quote| quoted.starts_with(quote))?;
    let body =
        quoted[quote.len()..].strip_suffix(quote).or((!quoted.contains('\n')).then_some(&quoted[quote.len()..]))?;
    if quote.len() == 1 && (body.contains('\n') || starts_like_mlir(quoted)) {
        return None;
    }
    if before.ends_with('r') && quote.len() == 3 {
        return Some(body.into());
    }
    let mut out = String::with_capacity(body.len());
    let mut chars = body.chars();
    while let Some(c) = chars.next() {
        match (c, if c == '\\' { chars.next() } else { None }) {
            (_, Some('n')) => out.push('\n'),
            (_, Some('t')) => out.push('\t'),
            (_, Some('r')) => out.push('\r'),
            (_, Some('\n')) => {}
            (_, Some(same @ ('\\' | '\'' | '"'))) => out.push(same),
            (_, Some(kind @ ('x' | 'u'))) => {
                let digits: String = chars.by_ref().take(if kind == 'x' { 2 } else { 4 }).collect();
                out.push(
                    u32::from_str_radix(&digits, 16)
                        .ok()
                        .and_then(char::from_u32)
                        .unwrap_or(char::REPLACEMENT_CHARACTER),
                );
            }
            (c, next) => out.extend(Some(c).into_iter().chain(next)),
        }
    }
    Some(out)
}

/// A line at a time, so that a code which is cut takes no more than its line with it.
fn strip_colours(text: &str) -> Option<String> {
    text.contains('\x1b').then(|| text.split_inclusive('\n').flat_map(anstream::adapter::strip_str).collect())
}

/// The characters of a line, each with whether it is code: outside strings and comments.
fn code_chars(line: &str) -> impl Iterator<Item = (char, bool)> {
    let mut closer = None;
    let mut is_escaped = false;
    let mut is_comment = false;
    line.char_indices().map(move |(at, c)| {
        is_comment |= closer.is_none() && line[at..].starts_with("//");
        let was_quoted = closer.is_some();
        match closer {
            Some(quote) if c == quote && !is_escaped => closer = None,
            None if c == '"' && !is_comment => closer = Some('"'),
            None if c == '“' && !is_comment => closer = Some('”'),
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
        (c, !(is_comment || was_quoted && closer.is_some()))
    })
}

fn plain_characters(text: &str) -> Option<String> {
    let plain = |(c, is_code): (char, bool)| match c {
        _ if !is_code => Some(c),
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\x1a' => None,
        '“' | '”' => Some('"'),
        '−' | '–' => Some('-'),
        '\u{2028}' | '\u{2029}' | '\u{85}' => Some('\n'),
        '\n' | '\r' | '\t' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    let characters = |line| {
        let is_divider = is_divider(str::replace(line, '\u{a0}', " ").trim());
        code_chars(line).map(move |(c, is_code)| (c, is_code || is_divider))
    };
    Some(text.split_inclusive('\n').flat_map(characters).filter_map(plain).collect())
}

/// What stands before the MLIR in a line that does not begin with it.
fn prefix_of(line: &str) -> Option<&str> {
    const LONGEST: usize = 300;
    if starts_like_mlir(line.trim_start()) || line.trim_start().starts_with("//") {
        return None;
    }
    let starts = line.char_indices().take_while(|&(at, c)| at < LONGEST && !"{%".contains(c));
    let starts = starts.filter(|(_, c)| " \t+->|]:".contains(*c)).map(|(at, _)| at + 1);
    let mut starts = starts.filter(|&at| line[at..].starts_with(|c: char| !c.is_whitespace()));
    let start = starts.find(|&at| starts_like_mlir(line.get(at..at + 4096).unwrap_or(&line[at..])))?;
    Some(line[..start].trim()).filter(|prefix| !prefix.is_empty())
}

/// What is left of `line` after a prefix like `sample`. Numbers may differ, and so may the padding before them.
fn after_prefix<'a>(line: &'a str, sample: &str) -> Option<&'a str> {
    let mut line = line;
    let mut sample = sample;
    let is_digit = |c: char| c.is_ascii_digit();
    while let Some(c) = sample.chars().next() {
        line = line.trim_start_matches([' ', '\t']);
        if is_digit(c) {
            line = line.strip_prefix(is_digit)?.trim_start_matches(is_digit);
            sample = sample.trim_start_matches(is_digit);
        } else {
            line = line.strip_prefix(c)?;
            sample = &sample[c.len_utf8()..];
        }
        sample = sample.trim_start();
    }
    Some(line.strip_prefix([' ', '\t']).unwrap_or(line))
}

/// Timestamps, log headers, prompts, line numbers and quote marks: whatever stands before lines of MLIR.
fn strip_prefixes(text: &str) -> Option<String> {
    const MOST_KINDS: usize = 8;
    let mut samples: Vec<&str> = Vec::new();
    for line in text.lines() {
        if samples.len() < MOST_KINDS && samples.iter().all(|sample| after_prefix(line, sample).is_none()) {
            samples.extend(prefix_of(line));
        }
    }
    // The message of a diagnostic may quote an op, which is no part of the IR around it.
    let has_other_ir = text.lines().any(|line| starts_like_mlir(line.trim_start()) && !line.starts_with([' ', '\t']));
    samples.retain(|sample| {
        !(has_other_ir && ["error:", "note:", "warning:", "remark:"].iter().any(|word| sample.contains(word)))
    });
    let strip = |line| samples.iter().find_map(|sample| after_prefix(line, sample)).unwrap_or(line);
    (!samples.is_empty()).then(|| text.split_inclusive('\n').map(strip).collect())
}

fn as_comment(line: &str) -> String {
    if line.trim().is_empty() || line.trim_start().starts_with("//") { line.into() } else { format!("{NOT_IR}{line}") }
}

/// Each block of MLIR becomes a part of its own, since two examples may use the same names.
fn unfence(text: &str) -> Option<String> {
    let language = |line: &str| {
        ["```", "~~~"]
            .iter()
            .find_map(|fence| Some(line.trim().strip_prefix(fence)?.trim_matches(['`', '~', ' ']).to_lowercase()))
    };
    let has_marked =
        text.lines().filter_map(language).map(|language| language.starts_with("mlir")).reduce(|a, b| a || b)?;
    // `Some` inside a block, with whether it is kept.
    let mut block = None;
    let mut kept = 0;
    let convert = |line: &str| match (language(line), block) {
        (Some(language), None) => {
            let keep = language.starts_with("mlir") || !has_marked;
            block = Some(keep);
            kept += usize::from(keep);
            if keep && kept > 1 { "// -----\n".into() } else { as_comment(line) }
        }
        (Some(_), Some(_)) => {
            block = None;
            as_comment(line)
        }
        (None, Some(true)) => line.into(),
        (None, _) => as_comment(line),
    };
    Some(text.split_inclusive('\n').map(convert).collect())
}

/// Makes comments of lines outside all brackets that neither begin nor continue a statement, and of the `...` by
/// which examples leave things out.
fn comment_noise(text: &str) -> Option<String> {
    let mut depth = 0i32;
    let mut in_statement = false;
    let mut is_quoted = false;
    let mut out = String::with_capacity(text.len());
    let mut lines = text.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        let code = line.trim();
        if is_divider(code) {
            depth = 0;
        }
        // A diagnostic quotes its source line, with a caret below it.
        is_quoted = lines.peek().is_some_and(|next| is_caret_line(next)) || (is_quoted && is_caret_line(code));
        let continues = in_statement
            && (line.starts_with([' ', '\t']) || code.starts_with([':', '{', '-', ')']) && !code.starts_with("--"));
        // What looks like damaged IR stays, so that it is reported.
        let is_damaged = code.starts_with(['}', '%']) || (code.ends_with('{') && code.contains(['@', '%']));
        let is_ir = depth > 0 || is_damaged || starts_like_mlir(code) || continues || code.starts_with("//");
        in_statement = is_ir && !is_quoted && !code.is_empty() && !matches!(code, "..." | "…");
        if !in_statement {
            out += &as_comment(line);
            continue;
        }
        out += line;
        depth = (depth + bracket_balance(line)).max(0);
        in_statement = !code.starts_with("//") && !code.ends_with('}');
    }
    Some(out)
}

/// How many more brackets `line` opens than it closes.
fn bracket_balance(line: &str) -> i32 {
    let code = code_chars(line).filter(|&(_, is_code)| is_code);
    code.map(|(c, _)| i32::from("{([".contains(c)) - i32::from("})]".contains(c))).sum()
}

/// `line` without the `[greedy-rewriter:1] ` that LLVM puts before debug output.
fn without_debug_tag(line: &str) -> &str {
    let is_tag = |tag: &str| tag.starts_with(|c: char| c.is_ascii_alphabetic()) && tag.ends_with(char::is_numeric);
    match line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((tag, rest)) if is_tag(tag) => rest.strip_prefix(' ').unwrap_or(rest),
        _ => line,
    }
}

/// The greedy and conversion drivers trace their work in braces of their own, and echo ops inside those. Only a dump
/// starts at the left edge.
fn comment_debug_trace(text: &str) -> Option<String> {
    let starts_trace = |line: &str| {
        !line.starts_with("//")
            && ["Processing operation : '", "Legalizing operation : '"].iter().any(|it| line.contains(it))
    };
    if !text.lines().any(starts_trace) {
        return None;
    }
    let mut out = Vec::<Cow<str>>::new();
    let mut depth = 0;
    let mut has_ir = false;
    let mut part_has_ir = false;
    for line in text.split_inclusive('\n').map(without_debug_tag) {
        if is_divider(line.trim()) {
            depth = 0;
            part_has_ir = false;
        } else if depth > 0 || starts_like_mlir(line) {
            // The compiler's result follows the last dump with no header of its own.
            let follows_trace = |last: &&mut Cow<str>| part_has_ir && depth == 0 && last.trim_start().starts_with("//");
            if let Some(last) = out.iter_mut().rfind(|line| !line.trim().is_empty()).filter(follows_trace) {
                *last = "// -----\n".into();
            }
            depth = (depth + bracket_balance(line)).max(0);
            has_ir = true;
            part_has_ir = true;
        } else {
            out.push(as_comment(line).into());
            continue;
        }
        out.push(line.into());
    }
    has_ir.then(|| out.concat())
}
