//! The text of the patterns' editor, and where the places of the pattern files are in it.

use crate::patterns::Language;
use crate::patterns::split::split;
use crate::rewrite::Patterns;
use crate::source::{Diagnostic, Files, Span};
use crate::workspace::messages::Problem;
use crate::workspace::text_map::{PROBLEM_LIMIT, TextMap};

#[derive(Default)]
pub(super) struct PatternText {
    pub text: String,
    pub map: TextMap,
    /// The language of a new pattern.
    pub language: Language,
    /// The name of each file in it, and where that starts.
    starts: Vec<(String, u32)>,
}

impl PatternText {
    pub fn new(text: String) -> Self {
        let parts = split(&text);
        let starts = parts.iter().map(|part| (part.name.to_owned(), part.start as u32)).collect();
        let written = parts.iter().filter(|part| !part.text.trim().is_empty()).map(|part| part.language());
        let language = written.rev().find(|&language| language != Language::Cpp).unwrap_or(Language::Drr);
        PatternText { map: TextMap::unrelated(&text), language, text, starts }
    }

    /// In the editor's offsets. `None` for a place in a file that is built in.
    pub fn range(&self, files: &Files, span: Span) -> Option<Span> {
        let file = files.file_of(span)?;
        let start = self.starts.iter().find(|it| it.0 == file.name)?.1;
        let local = file.local(span);
        Some(self.map.range(Span { start: start + local.start, end: start + local.end }))
    }

    /// The diagnostics, and a warning for each pattern that cannot run.
    pub fn problems(&self, patterns: &Patterns) -> Vec<Problem> {
        let files = patterns.files();
        let is_reported = |span| patterns.diagnostics().iter().any(|it| it.span == span);
        let missing = patterns.all().iter().filter_map(|pattern| {
            let place = pattern.missing_at.filter(|&span| !is_reported(span))?;
            let place = self.range(files, place).map_or(pattern.head, |_| place);
            Some(Diagnostic::warning(place, format!("`{}` cannot run: {}", pattern.name, pattern.missing.as_ref()?)))
        });
        let problem = |Diagnostic { severity, span, message, .. }| {
            let range = self.range(files, span);
            let name = files.file_of(span).and_then(|file| file.name.rsplit('/').next()).unwrap_or_default();
            let is_named = !name.is_empty() && (range.is_none() || self.starts.len() > 1);
            let message = if is_named { format!("{name}: {message}") } else { message };
            Problem { severity, span: range.unwrap_or_default(), position: files.position(span), message }
        };
        patterns.diagnostics().iter().cloned().chain(missing).take(PROBLEM_LIMIT).map(problem).collect()
    }
}
