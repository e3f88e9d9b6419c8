//! What names in the IR stand for that are defined outside its ops: resources, and aliases that reading left as names.

use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::side::Side;
use crate::source::Span;
use crate::syntax::own_words;

/// Depends on the order of its arguments, and on all their bits.
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let mixed = (a.rotate_left(23) ^ b).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed ^ mixed >> 29).wrapping_mul(0x94d0_49bb_1331_11eb) ^ mixed >> 32
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub(super) struct Definitions<'a> {
    /// The part of the text that the side is in.
    part: &'a str,
    /// The hash of each blob in `dialect_resources`, by its key.
    pub resources: FxHashMap<&'a str, u64>,
    /// Of all `external_resources`, but for the settings of a crash reproducer.
    pub external: u64,
    aliases: OnceCell<FxHashMap<String, u64>>,
}

impl<'a> Definitions<'a> {
    pub fn new(Side { text, ir, root }: Side<'a>) -> Self {
        let top = ir.ancestors(root).last().unwrap_or(root);
        // Parts are read in order, and so their keys are in order.
        let part =
            ir.parts().binary_search_by_key(&top, |part| part.root).map_or(text, |at| ir.parts()[at].span.of(text));
        let mut this = Definitions { part, resources: FxHashMap::default(), external: 0, aliases: OnceCell::new() };
        for (at, mark) in part.match_indices("{-#") {
            let line = part[..at].rsplit('\n').next().unwrap_or_default();
            if !line.contains("//") && line.matches('"').count().is_multiple_of(2) {
                this.read_resources(part[at + mark.len()..].split("#-}").next().unwrap_or_default());
            }
        }
        this
    }

    /// Reads `section: { group: { key: value, ... }, ... }`.
    fn read_resources(&mut self, metadata: &'a str) {
        let mut keys = Vec::new();
        for words in own_words(metadata, &[Span::new(0, metadata.len())]).windows(3) {
            match (words, &keys[..]) {
                (&[key, ":", "{"], _) => keys.push(key),
                (&["}", ..], _) => _ = keys.pop(),
                (&[key, ":", value], ["dialect_resources", _]) => {
                    let blob = if value.starts_with("\"0x") { hash(value.to_ascii_lowercase()) } else { hash(value) };
                    self.resources.insert(key.trim_matches('"'), blob);
                }
                (&[key, ":", value], [_, group]) if *group != "mlir_reproducer" => {
                    self.external = self.external.wrapping_add(hash((group, key, value)));
                }
                _ => {}
            }
        }
    }

    fn aliases(&self) -> &FxHashMap<String, u64> {
        self.aliases.get_or_init(|| {
            let mut aliases = FxHashMap::default();
            let mut lines = self.part.lines().peekable();
            while let Some(line) = lines.next() {
                let definition = line.trim_start().starts_with(['#', '!']).then(|| line.split_once('=')).flatten();
                let Some((name, value)) = definition.filter(|_| !line.contains("= loc(")) else { continue };
                let indent = |line: &str| line.len() - line.trim_start().len();
                let more = std::iter::from_fn(|| lines.next_if(|next| indent(next) > indent(line)));
                let words = [value].into_iter().chain(more).flat_map(|it| own_words(it, &[Span::new(0, it.len())]));
                let meaning = words.fold(0, |all, word| mix(all, self.word_hash(word, &aliases)));
                aliases.insert(name.trim().into(), meaning);
            }
            aliases
        })
    }

    fn word_hash(&self, word: &str, aliases: &FxHashMap<String, u64>) -> u64 {
        let blob = self.resources.get(word.trim_matches('"')).copied().unwrap_or(0);
        aliases.get(word).copied().unwrap_or_else(|| hash(word) ^ blob)
    }

    /// Of the words of an inferred op, whatever the aliases among them are called.
    pub fn hash_words(&self, words: Vec<&str>) -> u64 {
        words.into_iter().fold(0, |all, word| mix(all, self.word_hash(word, self.aliases())))
    }

    /// Of all that the names in the text of a type or attribute stand for.
    pub fn hash_mentions(&self, text: &str) -> u64 {
        if self.resources.is_empty() && !text.contains(['#', '!']) {
            return 0;
        }
        let meaning = |word: &str| match word.starts_with(['#', '!']) {
            true if word.contains('.') => None,
            true => self.aliases().get(word).copied(),
            false => self.resources.get(word.trim_matches('"')).copied(),
        };
        own_words(text, &[Span::new(0, text.len())]).into_iter().filter_map(meaning).fold(0, mix)
    }
}
