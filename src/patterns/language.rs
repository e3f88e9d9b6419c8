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
        Self::of_name(name).filter(|&it| it != Language::Pdll).or_else(|| Self::of_text(text)).unwrap_or_default()
    }

    /// `None` if the ending of `name` does not tell.
    pub fn of_name(name: &str) -> Option<Self> {
        match name.trim_end_matches(".inc").rsplit_once('.').or(name.rsplit_once('.'))?.1.to_ascii_lowercase().as_str()
        {
            "pdll" => Some(Language::Pdll),
            "td" => Some(Language::Drr),
            "cpp" | "cc" | "cxx" | "c" | "h" | "hpp" | "inc" => Some(Language::Cpp),
            _ => None,
        }
    }

    /// The usual ending of a file's name.
    pub fn extension(self) -> &'static str {
        match self {
            Language::Pdll => "pdll",
            Language::Drr => "td",
            Language::Cpp => "cpp",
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

/// Whether TableGen text defines rewrite patterns, and no dialect.
pub(crate) fn has_drr(text: &str) -> bool {
    let derives_from = |class: &str| {
        text.match_indices(class)
            .any(|(at, _)| text[..at].trim_end().strip_suffix(':').is_some_and(|it| !it.ends_with(':')))
    };
    (derives_from("Pat<") || derives_from("Pattern<")) && !derives_from("Dialect") && !text.contains("let arguments")
}
