//! How much of one op's text is new to another. It tells ops of one name apart, and compilations.

use rustc_hash::FxHashSet;

use super::outline::hash;

#[derive(Default)]
pub(super) struct Tokens {
    /// Each word, and each line without the names that printing makes up.
    stable: FxHashSet<u64>,
    /// Each line as it stands.
    lines: FxHashSet<u64>,
}

impl Tokens {
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut tokens = Tokens::default();
        for line in texts.into_iter().flat_map(str::lines).map(str::trim) {
            let words = line.split(|c: char| !c.is_alphanumeric() && !"_.%^#!".contains(c));
            let is_made_up = |word: &str| match word.strip_prefix('%') {
                Some(name) => name.starts_with(char::is_numeric),
                None => word.starts_with(['^', '#', '!']) && !word.contains('.'),
            };
            let words: Vec<_> = words.filter(|word| !word.is_empty() && !is_made_up(word)).map(hash).collect();
            tokens.stable.insert(hash(&words));
            tokens.stable.extend(words);
            tokens.lines.insert(hash(line));
        }
        tokens
    }

    /// How many of its words and kinds of line `earlier` lacks.
    pub fn novelty(&self, earlier: &Tokens) -> usize {
        self.stable.difference(&earlier.stable).count()
    }

    /// Whether at least one in `share` of them is new, and more than one new kind of op would bring.
    pub fn is_novel(&self, earlier: &Tokens, share: usize) -> bool {
        let novelty = self.novelty(earlier);
        novelty > 2 && novelty * share >= self.stable.len()
    }

    pub fn has_same_lines(&self, other: &Tokens) -> bool {
        self.lines == other.lines
    }
}
