//! The hits of the search box.

use crate::layout::Target;
use crate::query::{self, Hit};
use crate::workspace::context::Context;
use crate::workspace::messages::Finder;
use crate::workspace::snapshot::{Editable, Revision};
use crate::workspace::view::exactly;

/// How many hits around the present one are lit. More would stall the page, and could not be on the screen together.
const LIT_HITS: usize = 2000;

#[derive(Default)]
pub(super) struct Search {
    /// What was searched, and for what.
    key: (Revision, String),
    pub hits: Vec<Target>,
    /// Which hit is selected.
    pub current: Option<usize>,
    pub error: Option<String>,
    pub suggestions: Vec<Finder>,
}

impl Search {
    /// Searches again, unless the IR and the query are the same.
    pub fn update(&mut self, cx: &mut Context) {
        let key = (cx.store.revision(), cx.view.query.clone());
        if !cfg!(feature = "full") || self.key == key {
            return;
        }
        if key.1.trim().is_empty() {
            return *self = Search { key, ..Search::default() };
        }
        // A match only interns the types and attributes that it computes.
        let Editable { ir, dialects, .. } = cx.store.edit();
        let mut found = query::find(ir, dialects, &key.1);
        let ir = cx.store.ir();
        let mut suggestions = Vec::new();
        if found.as_ref().ok().is_none_or(Vec::is_empty) {
            let copied = query::find_copied(ir, cx.store.text(), &|op| cx.store.map().op(ir, op), &key.1);
            if copied.is_empty() {
                let finder =
                    |name: &str| Finder { label: name.into(), note: String::new(), query: exactly("op", name) };
                suggestions.extend(query::suggestions(ir, cx.store.dialects(), &key.1).into_iter().map(finder));
            } else {
                found = Ok(copied);
            }
        }
        let describer = cx.labels().describer;
        let target = |hit| match hit {
            Hit::Op(op) => Target::Op(describer.face(op)),
            Hit::Argument(value) => Target::Value(value),
        };
        let mut hits: Vec<_> = found.iter().flatten().copied().map(target).collect();
        hits.dedup();
        *self = Search { key, hits, current: None, error: found.err(), suggestions };
    }

    /// Goes to the next hit, or the one before.
    pub fn advance(&mut self, backward: bool) -> Option<Target> {
        let last = self.hits.len().checked_sub(1)?;
        let next = match (self.current, backward) {
            (None, false) => 0,
            (Some(at), false) => (at + 1) % self.hits.len(),
            (None | Some(0), true) => last,
            (Some(at), true) => at - 1,
        };
        self.current = Some(next);
        Some(self.hits[next])
    }

    pub fn lit(&self) -> impl Iterator<Item = Target> {
        self.hits.iter().copied().skip(self.current.unwrap_or(0).saturating_sub(LIT_HITS / 2)).take(LIT_HITS)
    }
}
