//! Tells when the text is not patterns at all.

use super::lexer::tokenize;
use crate::source::Diagnostic;

/// The words and punctuation of a text, without its comments and code blocks.
pub(in crate::patterns) fn words(text: &str) -> Vec<&str> {
    tokenize(text).into_iter().map(|token| token.text).collect()
}

/// One error that says what the text is.
pub(super) fn recognize(text: &str) -> Option<Diagnostic> {
    let tokens = tokenize(text);
    tokens.iter().enumerate().find_map(|(at, token)| {
        let after = |count: usize| tokens.get(at + count).map_or("", |token| token.text);
        let what = match (token.text, after(1), after(2)) {
            ("pdl" | "pdl_interp", ".", "pattern" | "func") | ("\"pdl.pattern\"", ..) => {
                "the `pdl` dialect, which PDLL compiles to"
            }
            ("func", ".", "func") | ("\"builtin.module\"", "(", _) if at == 0 => "IR, not patterns",
            _ => return None,
        };
        Some(Diagnostic::error(token.span, format!("this is {what}; patterns are written in DRR, C++ or PDLL")))
    })
}
