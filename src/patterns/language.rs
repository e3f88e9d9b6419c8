//! Which language a text of patterns is in.

use serde::{Deserialize, Serialize};

/// The languages that patterns are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// MLIR's pattern language.
    #[default]
    Pdll,
    /// TableGen's declarative rewrite rules.
    Drr,
    /// C++.
    Cpp,
}

impl Language {
    /// By the ending of `name`, and for a text without one, as a paste is, by its first telling words.
    pub fn of(name: &str, text: &str) -> Self {
        match name.rsplit_once('.').map(|it| it.1.to_ascii_lowercase()).as_deref() {
            Some("td") => Language::Drr,
            Some("cpp" | "cc" | "cxx" | "c" | "h" | "hpp" | "inc") => Language::Cpp,
            _ => Self::of_text(text).unwrap_or_default(),
        }
    }

    /// Whether reading it takes the cargo feature `full`.
    pub fn needs_full_build(self) -> bool {
        self != Language::Pdll
    }

    /// `None` if no word tells.
    pub fn of_text(text: &str) -> Option<Self> {
        let tokens = super::pdll::words(text);
        tokens.iter().enumerate().find_map(|(at, word)| {
            let after = |count: usize| tokens.get(at + count).copied().unwrap_or("");
            match (*word, after(1), after(2)) {
                ("Pat" | "NativeCodeCall" | "CPred", "<", _) | ("Pattern", "<", "(") => Some(Language::Drr),
                ("include", file, _) if file.ends_with(".td\"") && (at == 0 || tokens[at - 1] != "#") => {
                    Some(Language::Drr)
                }
                (
                    "matchAndRewrite"
                    | "OpRewritePattern"
                    | "OpConversionPattern"
                    | "PatternRewriter"
                    | "LogicalResult",
                    ..,
                )
                | ("using", "namespace", _) => Some(Language::Cpp),
                ("Pattern" | "Constraint" | "Rewrite", _, "{" | "=>" | "with" | "(") | ("Pattern", "{" | "=>", _)
                    if after(1) != "<" =>
                {
                    Some(Language::Pdll)
                }
                _ => None,
            }
        })
    }
}
