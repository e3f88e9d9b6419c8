//! The pieces of a text that an excerpt takes along: ops, aliases and resources.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::OpId;
use crate::sort::Sort;
use crate::syntax::{self, Printed};

/// The text of `op`, without the indentation of its first line in the others. `None` if it is implicit.
pub fn op_text(printed: &Printed, op: OpId) -> Option<String> {
    let whole = printed.ops.get(op)?.whole;
    let (before, text) = printed.text[..whole.end as usize].split_at(whole.start as usize);
    let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
    Some(text.lines().flat_map(|line| [line.strip_prefix(indent).unwrap_or(line), "\n"]).collect())
}

/// The definitions in `text` of the aliases that `body` needs.
pub fn alias_definitions(text: &str, body: &str) -> String {
    Preamble::new(text).aliases(body)
}

/// What a part of a file defines outside its ops.
pub(super) struct Preamble<'a> {
    aliases: FxHashMap<&'a str, &'a str>,
    /// The key of each blob, and its string.
    resources: Vec<(&'a str, &'a str)>,
}

impl<'a> Preamble<'a> {
    pub fn new(text: &'a str) -> Self {
        let metadata = text.rfind("{-#").map_or("", |start| &text[start..]);
        let words: Vec<_> = syntax::tokens(metadata).into_iter().map(|span| span.of(metadata)).collect();
        let blobs = words.windows(3).filter(|words| words[1] == ":" && words[2].starts_with("\"0x"));
        Preamble {
            aliases: syntax::alias_definitions(text).into_iter().collect(),
            resources: blobs.map(|words| (words[0], words[2])).collect(),
        }
    }

    /// The definitions of the aliases that `body` needs, in their order.
    pub fn aliases(&self, body: &str) -> String {
        let mut wanted: Vec<_> = alias_names(body).collect();
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        while let Some(name) = wanted.pop() {
            if let Some(&definition) = self.aliases.get(name).filter(|_| seen.insert(name)) {
                wanted.extend(alias_names(definition));
                found.push(definition);
            }
        }
        found.order_by_key(|definition| definition.as_ptr());
        found.into_iter().flat_map(|definition| [definition, "\n"]).collect()
    }

    /// The section with the resources that `body` names, or nothing.
    pub fn resources(&self, body: &str) -> String {
        let keys = body.split("dense_resource<").skip(1).filter_map(|rest| rest.split_once('>'));
        let keys: FxHashSet<_> = keys.map(|(key, _)| key.trim().trim_matches('"')).collect();
        let needed = self.resources.iter().filter(|(key, _)| keys.contains(key.trim_matches('"')));
        let lines: Vec<_> = needed.map(|(key, blob)| format!("      {key}: {blob}")).collect();
        match lines.is_empty() {
            true => String::new(),
            false => {
                format!("\n{{-#\n  dialect_resources: {{\n    builtin: {{\n{}\n    }}\n  }}\n#-}}\n", lines.join(",\n"))
            }
        }
    }
}

/// Each `#name` and `!name` in `text`.
fn alias_names(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(['#', '!']).map(|(at, _)| {
        let name = text[at + 1..].split(|c: char| !c.is_alphanumeric() && !"_$.-".contains(c)).next();
        &text[at..=at + name.map_or(0, str::len)]
    })
}

pub(super) fn indented(text: &str) -> String {
    text.lines().flat_map(|line| [if line.is_empty() { "" } else { "  " }, line, "\n"]).collect()
}

/// `text` without each `loc(...)` that follows an op or an argument.
pub(super) fn without_locations(text: &str) -> String {
    let (mut out, mut copied, mut depth) = (String::new(), 0, 0);
    for token in syntax::tokens(text) {
        let (before, rest) = text.split_at(token.start as usize);
        match token.of(text) {
            "(" if depth > 0 => depth += 1,
            ")" if depth > 2 => depth -= 1,
            ")" if depth == 2 => {
                depth = 0;
                copied = token.end as usize;
            }
            // After one of these it is an attribute.
            "loc" if depth == 0 && rest.starts_with("loc(") && !before.trim_end().ends_with(['=', '[', ',', '<']) => {
                out += text[copied..before.len()].trim_end();
                depth = 1;
            }
            _ => {}
        }
    }
    out + &text[copied..]
}
