//! The dialect tables of a workspace: the bundled ones, which the shell fetches when asked, and the user's own.

use rustc_hash::FxHashSet;

use crate::dialect::{self, Dialects};
use crate::source::{Diagnostic, Span};

#[derive(Default)]
pub(super) struct Tables {
    pub dialects: Dialects,
    /// The bundled tables that were asked for.
    asked: FxHashSet<&'static str>,
    /// A warning for each of those that did not arrive.
    pub failures: Vec<Diagnostic>,
    /// The texts of the user's own.
    pub own: Vec<String>,
}

impl Tables {
    /// The bundled tables that `texts` need and that have not been asked for. They now count as asked for.
    pub fn ask_for(&mut self, texts: &[&str]) -> Vec<&'static str> {
        let needed = if texts.is_empty() { Vec::new() } else { dialect::needed(texts) };
        needed.into_iter().filter(|name| self.asked.insert(name)).collect()
    }

    pub fn add_bundled(&mut self, name: &str, table: Result<String, String>) {
        let failure = match table {
            Ok(text) => {
                self.dialects.add_bundled(&text).into_iter().find(Diagnostic::is_error).map(|error| error.message)
            }
            Err(reason) => Some(reason),
        };
        // The user's rows have the last word, whichever table came first.
        for own in self.own.iter().filter(|own| own.contains(&format!("dialect {name}"))) {
            self.dialects.add(own);
        }
        self.failures.extend(failure.map(|reason| {
            let message = format!("the table of the `{name}` dialect did not load, so its ops are inferred: {reason}");
            Diagnostic::warning(Span::default(), message)
        }));
    }

    /// Gives what is wrong with the table.
    pub fn add_own(&mut self, text: String) -> Vec<Diagnostic> {
        let problems = self.dialects.add(&text);
        self.own.retain(|table| *table != text);
        self.own.push(text);
        problems
    }

    /// A table amends others and cannot be taken out, so this starts over if the user has any.
    pub fn drop_own(&mut self) {
        if !self.own.is_empty() {
            *self = Tables::default();
        }
    }
}
