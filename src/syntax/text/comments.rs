//! Tells a comment from the `//` inside a dialect's type or attribute, as in `!web.url<https://example.org>`.

use super::tokens::{is_id_byte, line_end, run_end, string_end};

/// How far from the slashes the ends of a type or attribute are sought.
const REACH: usize = 1024;

/// Whether a comment starts at `at`. MLIR takes the body of a dialect's type or attribute by its brackets alone, so
/// slashes in a body that ends on their line are part of it.
pub(in crate::syntax) fn starts_comment(bytes: &[u8], at: usize) -> bool {
    if !bytes[at..].starts_with(b"//") {
        return false;
    }
    let near = &bytes[..bytes.len().min(at + REACH)];
    let mut next = at - near[..at].iter().rev().take(REACH).take_while(|&&byte| byte != b'\n').count();
    while next < at {
        next = match near[next] {
            b'"' => string_end(near, next).unwrap_or_else(|end| end),
            b'!' | b'#' => {
                let open = run_end(near, next + 1, is_id_byte);
                match body_end(&near[..line_end(near, at)], open) {
                    Some(end) if end > at => return false,
                    end => end.unwrap_or(open),
                }
            }
            _ => next + 1,
        };
    }
    true
}

/// The end of the `<...>` that opens at `open`.
fn body_end(line: &[u8], open: usize) -> Option<usize> {
    line.get(open).filter(|&&byte| byte == b'<')?;
    let mut depth = 0;
    let mut at = open;
    loop {
        match *line.get(at)? {
            b'"' => at = string_end(line, at).ok()? - 1,
            b'<' => depth += 1,
            b'>' if line[at - 1] != b'-' => depth -= 1,
            _ => {}
        }
        at += 1;
        if depth == 0 {
            return Some(at);
        }
    }
}
