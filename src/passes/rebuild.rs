//! The program at each point of a log. It puts the dumps of functions back into their module.

use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

use super::dump::Dump;
use super::header::When;
use super::lines::{Line, is_name_byte, lines};
use super::outline::Path;

/// From here on, the op at `path` has another text.
pub(super) struct Update {
    pub path: Path,
    /// A dump, and an item of its outline. `None` if the op is no longer known.
    pub source: Option<(usize, usize)>,
}

/// All that a log tells of the program, in order. A *state* is a number of updates.
pub(super) struct History {
    pub text: String,
    pub dumps: Vec<Dump>,
    updates: Vec<Update>,
    by_path: FxHashMap<Path, UpdatesAt>,
}

/// Indices of updates, in order.
#[derive(Default)]
struct UpdatesAt {
    /// Those of the op itself.
    own: Vec<usize>,
    /// Those of the ops inside it too.
    within: Vec<usize>,
}

fn among(indices: &[usize], range: Range<usize>) -> &[usize] {
    let before_end = &indices[..indices.partition_point(|&at| at < range.end)];
    &before_end[before_end.partition_point(|&at| at < range.start)..]
}

impl History {
    pub fn new(text: String, dumps: Vec<Dump>, updates: Vec<Update>) -> Self {
        let mut by_path = FxHashMap::<Path, UpdatesAt>::default();
        for (at, Update { path, .. }) in updates.iter().enumerate() {
            (0..=path.len()).for_each(|length| by_path.entry(path[..length].into()).or_default().within.push(at));
            by_path.entry(path.clone()).or_default().own.push(at);
        }
        History { text, dumps, updates, by_path }
    }

    /// The last update before `state` of the op at `path`, or of one around it.
    fn base(&self, state: usize, path: &[u64]) -> Option<usize> {
        let around = (0..=path.len()).filter_map(|length| self.by_path.get(&path[..length]));
        around.filter_map(|updates| among(&updates.own, 0..state).last().copied()).max()
    }

    /// The dump and the item that the update `base` has for the op at `path`.
    fn source(&self, base: usize, path: &[u64]) -> Option<(usize, usize)> {
        let update = &self.updates[base];
        let (dump, item) = update.source?;
        if path.len() == update.path.len() {
            return Some((dump, item));
        }
        let outline = self.dumps[dump].outline(&self.text);
        Some((dump, outline.find(&[&outline.items[item].path, &path[update.path.len()..]].concat())?))
    }

    /// Whether the whole of the op at `path` is known in `state`.
    pub fn has(&self, state: usize, path: &[u64]) -> bool {
        self.base(state, path).and_then(|base| self.source(base, path)).is_some()
    }

    /// The text of the op at `path`. If the whole program is not known, it is a module of the ops that are.
    pub fn rebuild(&self, state: usize, path: &[u64]) -> Option<String> {
        let base = self.base(state, path);
        let source = base.and_then(|base| self.source(base, path));
        let later = base.map_or(0, |base| base + 1)..state;
        let inner = self.by_path.get(path).map_or(&[][..], |updates| among(&updates.within, later)).iter().copied();
        let mut out = Rebuilder {
            history: self,
            latest: inner.clone().map(|at| (&self.updates[at].path[..], at)).collect(),
            seen: FxHashSet::default(),
            aliases: FxHashMap::default(),
            parts: Default::default(),
        };
        match base.zip(source) {
            Some((_, (dump, _))) if self.dumps[dump].header.when == When::Of => {
                return Some(self.text[self.dumps[dump].op.clone()].into());
            }
            Some((base, source)) => out.emit(base, source, path, 0),
            None if path.is_empty() => out.parts[1] += "module {\n}\n",
            None => return None,
        }
        if path.is_empty() {
            out.add_unplaced(inner);
        }
        Some(out.parts.concat())
    }
}

/// The new names of aliases.
type Renamed<'a> = FxHashMap<&'a str, String>;

struct Rebuilder<'a> {
    history: &'a History,
    /// The last update of each op that has one after the base.
    latest: FxHashMap<&'a [u64], usize>,
    seen: FxHashSet<Path>,
    aliases: FxHashMap<&'a str, &'a str>,
    /// What comes before the op, the op, and what follows.
    parts: [String; 3],
}

impl<'a> Rebuilder<'a> {
    /// Adds the op at `path` as the update `at` has it, with later updates in place of what they show again.
    fn emit(&mut self, at: usize, (dump, item): (usize, usize), path: &[u64], indent: usize) {
        let History { text, dumps, updates, .. } = self.history;
        let outline = dumps[dump].outline(text);
        let own = &outline.items[item];
        let renamed = self.add_aliases(dump);
        let Some(head) = lines(text, own.range.clone()).next() else { return };
        let mut start = own.range.start;
        let has_updates = !self.latest.is_empty();
        for (_, inner) in outline.inside(item).take_while(|_| has_updates) {
            if inner.range.start < start {
                continue;
            }
            let inner_path = [path, &inner.path[own.path.len()..]].concat();
            if let Some(&later) = self.latest.get(&inner_path[..]).filter(|&&later| later > at)
                && let Some(source) = updates[later].source
            {
                self.copy(start..inner.range.start, head, indent, &renamed);
                let first = lines(text, inner.range.clone()).next();
                let depth = first.map_or(0, |line| line.indent.saturating_sub(head.indent));
                self.emit(later, source, &inner_path, indent + depth);
                start = inner.range.end;
            }
            self.seen.insert(inner_path);
        }
        self.copy(start..own.range.end.max(start), head, indent, &renamed);
    }

    fn copy(&mut self, range: Range<usize>, head: Line, indent: usize, renamed: &Renamed) {
        for line in lines(&self.history.text, range).filter(|line| line.belongs_to(head)) {
            self.parts[1].extend(std::iter::repeat_n(' ', indent + line.indent.saturating_sub(head.indent)));
            push_line(&mut self.parts[1], line.text, renamed);
        }
    }

    /// Gives the aliases that needed new names, since an earlier dump means something else by theirs.
    fn add_aliases(&mut self, at: usize) -> Renamed<'a> {
        let text = &self.history.text;
        let dump = &self.history.dumps[at];
        let mut renamed = Renamed::default();
        let is_first = self.parts[1].is_empty();
        for (part, range) in [(0, dump.whole.start..dump.op.start), (2, dump.op.end..dump.whole.end)] {
            for line in lines(text, range) {
                match line.alias().map(|(name, value)| (name, value, self.aliases.get(name).copied())) {
                    Some((_, value, Some(known))) if known == value && !value.contains(['#', '!']) => continue,
                    Some((name, _, Some(_))) => _ = renamed.insert(name, format!("{name}_{at}")),
                    Some((name, value, None)) => _ = self.aliases.insert(name, value),
                    None if part == 0 || !is_first => continue,
                    None => {}
                }
                let indent = if line.text.is_empty() { 0 } else { line.indent };
                let part = if is_first { part } else { 0 };
                self.parts[part].extend(std::iter::repeat_n(' ', indent));
                push_line(&mut self.parts[part], line.text, &renamed);
            }
        }
        renamed
    }

    /// Puts the ops that no dump shows a place for at the end of the module, in the order of their first dumps.
    fn add_unplaced(&mut self, updates: impl Iterator<Item = usize>) {
        let history = self.history;
        let last_line = self.parts[1].trim_end().rfind('\n').map_or(0, |at| at + 1);
        let end = self.parts[1].split_off(last_line);
        for path in updates.map(|at| &history.updates[at].path) {
            let latest = self.latest[&path[..]];
            let Some(source) = history.updates[latest].source else { continue };
            if (1..=path.len()).any(|length| self.seen.contains(&path[..length])) {
                continue;
            }
            self.seen.insert(path.clone());
            // An op whose name another has gets a module of its own.
            let (open, close, indent) = if path.len() > 1 { ("  module {\n", "  }\n", 4) } else { ("", "", 2) };
            self.parts[1] += open;
            self.emit(latest, source, path, indent);
            self.parts[1] += close;
        }
        self.parts[1] += &end;
    }
}

fn push_line(out: &mut String, mut line: &str, renamed: &Renamed) {
    while let Some(at) = line.find(['#', '!']).filter(|_| !renamed.is_empty()) {
        let length = 1 + line[at + 1..].bytes().take_while(|&byte| is_name_byte(byte)).count();
        let name = &line[at..at + length];
        *out += &line[..at];
        *out += renamed.get(name).map_or(name, String::as_str);
        line = &line[at + length..];
    }
    *out += line;
    out.push('\n');
}
