//! The ops that passes can run on, as far as the dumps up to some point have shown them.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeMap;

use super::anchor::Anchor;
use super::dump::Dump;
use super::outline::{Item, MAX_DEPTH, Path, segment};

/// Where the latest text of an op is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Version {
    pub dump: usize,
    /// In that dump's outline.
    pub item: usize,
}

pub(super) struct Program<'a> {
    pub text: &'a str,
    pub dumps: &'a [Dump],
    /// The latest dump of the whole.
    pub root: Option<usize>,
    ops: BTreeMap<Path, Version>,
    /// The same by their names, in the order of the text. An op that is gone keeps its place, for when it is back.
    by_name: FxHashMap<u64, IndexMap<Path, Option<Version>, FxBuildHasher>>,
}

impl<'a> Program<'a> {
    pub fn new(text: &'a str, dumps: &'a [Dump]) -> Self {
        Program { text, dumps, root: None, ops: BTreeMap::new(), by_name: FxHashMap::default() }
    }

    pub fn item(&self, version: Version) -> &'a Item {
        &self.dumps[version.dump].outline(self.text).items[version.item]
    }

    pub fn text_of(&self, version: Version) -> &'a str {
        &self.text[self.item(version).range.clone()]
    }

    pub fn get(&self, path: &[u64]) -> Option<Version> {
        self.ops.get(path).copied()
    }

    /// The ops of that name, but the root.
    pub fn named(&self, name: u64) -> impl Iterator<Item = (&Path, Version)> {
        self.by_name.get(&name).into_iter().flatten().filter_map(|(path, version)| Some((path, (*version)?)))
    }

    pub fn has_symbols(&self) -> bool {
        self.ops.values().any(|&version| !self.item(version).symbol.is_empty())
    }

    /// Forgets the op at `path` and all in it.
    pub fn remove(&mut self, path: &Path) {
        if path.is_empty() {
            *self = Program::new(self.text, self.dumps);
        }
        let inside = self.ops.range(path.clone()..).take_while(|(other, _)| other.starts_with(path));
        for (path, version) in inside.map(|(path, version)| (path.clone(), *version)).collect::<Vec<_>>() {
            self.ops.remove(&path);
            self.by_name.entry(self.item(version).name).or_default().insert(path, None);
        }
    }

    /// Takes the dump `dump` as the text of the op at `path`.
    pub fn replace(&mut self, path: &Path, dump: usize) {
        self.remove(path);
        if path.is_empty() {
            self.root = Some(dump);
        }
        for (index, item) in self.dumps[dump].outline(self.text).items.iter().enumerate() {
            let path = [&path[..], &item.path].concat();
            if (1..=MAX_DEPTH).contains(&path.len()) {
                let version = Version { dump, item: index };
                self.by_name.entry(item.name).or_default().insert(path.clone(), Some(version));
                self.ops.insert(path, version);
            }
        }
    }

    /// `None` for the whole program.
    pub fn anchor(&self, path: &Path) -> Option<Anchor> {
        let version = self.get(path)?;
        let item = self.item(version);
        let inside = self.dumps[version.dump].outline(self.text).inside(version.item).map(|(_, inner)| inner);
        let named = [item].into_iter().chain(inside).find(|it| !it.symbol.is_empty());
        let labels: Vec<_> = (1..=path.len()).map(|length| self.label(&path[..length])).collect();
        Some(Anchor {
            kind: item.kind.clone(),
            symbol: named.map(|it| it.symbol.clone()).unwrap_or_default(),
            symbol_path: labels.join("::"),
            is_unique: named.is_some_and(|it| self.named(it.name).nth(1).is_none()),
            path: path.clone(),
        })
    }

    fn label(&self, path: &[u64]) -> String {
        let Some(item) = self.get(path).map(|version| self.item(version)) else { return "another module".into() };
        if !item.symbol.is_empty() {
            return format!("@{}", item.symbol);
        }
        let ordinal = (0..self.ops.len()).find(|&ordinal| Some(&segment(item.name, ordinal)) == path.last());
        format!("{} {}", item.kind, ordinal.unwrap_or(0) + 1)
    }
}
