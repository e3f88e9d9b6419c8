//! Tells when the text is a pattern in one of MLIR's other languages.

use super::lexer::tokenize;
use crate::source::Diagnostic;

/// One error that names the language, for text that is not PDLL.
pub(super) fn recognize(text: &str) -> Option<Diagnostic> {
    let tokens = tokenize(text);
    tokens.iter().enumerate().find_map(|(at, token)| {
        let after = |count: usize| tokens.get(at + count).map_or("", |token| token.text);
        let language = match (token.text, after(1), after(2)) {
            ("Pat", "<", _) | ("Pattern", "<", "(") | ("NativeCodeCall", "<", _) => "a TableGen rewrite rule (DRR)",
            ("include", file, _) if file.ends_with(".td\"") => "TableGen (DRR)",
            ("pdl" | "pdl_interp", ".", "pattern" | "func") | ("\"pdl.pattern\"", ..) => {
                "the `pdl` dialect, which PDLL compiles to"
            }
            ("matchAndRewrite" | "OpRewritePattern" | "OpConversionPattern" | "PatternRewriter", ..) => {
                "a C++ pattern, which cannot run here"
            }
            ("func", ".", "func") | ("\"builtin.module\"", "(", _) if at == 0 => {
                return Some(Diagnostic::error(token.span, "this is IR, not patterns; patterns are written in PDLL"));
            }
            _ => return None,
        };
        let guide = crate::patterns::GUIDE;
        let message = format!("this is {language}; irscope runs PDLL, and {guide} shows how to translate");
        Some(Diagnostic::error(token.span, message))
    })
}
