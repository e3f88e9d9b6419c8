//! Tells where a log goes on with another program. MLIR marks no such place.
//!
//! The signs are that the pipeline starts over, and that the IR is not what a pass would make of the IR before it.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::dump::Dump;
use super::header::When;
use super::program::{Program, Version};
use super::similarity::Tokens;

/// What `-debug` calls the dumps between the patterns of one pass.
const PATTERN_DUMP: &str = "Pattern Application";

/// How many lines at the start of a dump are compared with earlier ones, and how many of each of those. Listing the passes
/// must not take a look at every word of a log.
const SAMPLE: usize = 100;
const EARLIER_SAMPLE: usize = 4 * SAMPLE;

fn sample<'a>(texts: impl IntoIterator<Item = &'a str>, lines: usize) -> Tokens {
    Tokens::new(texts.into_iter().flat_map(|text| text.lines().take(lines)))
}

#[derive(PartialEq)]
enum Repeat {
    No,
    /// The log ends before it would be complete.
    Begun,
    Whole,
}

/// The dumps of one program so far.
#[derive(Default)]
pub(super) struct Compilation {
    pub first: usize,
    /// The keys of their headers, in the order in which they first came.
    keys: IndexSet<u64, FxBuildHasher>,
    /// The passes that have had a Before dump.
    started: FxHashSet<String>,
}

impl Compilation {
    pub fn starting_at(first: usize) -> Self {
        Compilation { first, ..Compilation::default() }
    }

    pub fn add(&mut self, dump: &Dump) {
        self.keys.insert(dump.header.key);
        if dump.header.when == When::Before {
            self.started.insert(dump.header.name.clone());
        }
    }

    /// Whether `dumps` bring in the same passes again, in the same order.
    fn repeat(&self, dumps: &[Dump]) -> Repeat {
        let mut seen = 0;
        for dump in dumps {
            match self.keys.get_index_of(&dump.header.key) {
                Some(index) if index < seen => {}
                Some(index) if index == seen => seen += 1,
                _ => return Repeat::No,
            }
            if seen == self.keys.len() {
                return Repeat::Whole;
            }
        }
        Repeat::Begun
    }

    /// Whether the dump `at` is not of the op that has its name, of which `previous` is the latest text.
    pub fn is_left_at(&self, program: &Program, at: usize, previous: Option<Version>) -> bool {
        let text = program.text;
        let dumps = program.dumps;
        let dump = &dumps[at];
        let has_begun = dump.header.when != When::Before && self.started.contains(&dump.header.name);
        if has_begun || dump.folder.is_some() || dump.header.when == When::Of || dump.header.name == PATTERN_DUMP {
            return false;
        }
        let repeat = self.repeat(&dumps[at..]);
        let is_first_pass = self.keys.first() == Some(&dump.header.key);
        let Some(previous) = previous else {
            // The last dump of the whole lacks this function, though no pass has run on the whole since.
            let is_unexpected = |root: usize| dumps[root].header.when != When::Before || repeat == Repeat::Whole;
            return is_first_pass && program.root.is_some_and(is_unexpected);
        };
        let top = dump.top(text);
        let is_root = program.root == Some(previous.dump) && previous.item == 0;
        let own = || sample([&text[dump.op.clone()]], SAMPLE);
        let earlier = || match is_root {
            true => sample(dumps[previous.dump..at].iter().map(|dump| &text[dump.op.clone()]), EARLIER_SAMPLE),
            false => sample([program.text_of(previous)], EARLIER_SAMPLE),
        };
        if is_root {
            let old_symbol = &program.item(previous).symbol;
            let is_renamed = !top.symbol.is_empty() && !old_symbol.is_empty() && top.symbol != *old_symbol;
            let mut symbols = dump.outline(text).items.iter().skip(1).filter(|it| !it.symbol.is_empty()).peekable();
            let are_all_new = symbols.peek().is_some()
                && symbols.all(|item| program.named(item.name).next().is_none())
                && program.has_symbols();
            if is_renamed || are_all_new && (is_first_pass || own().is_novel(&earlier(), 2)) {
                return true;
            }
        }
        if repeat == Repeat::No || is_root && text[dump.op.clone()] == *program.text_of(previous) {
            return false;
        }
        let own = own();
        let earlier = earlier();
        let is_back_at_start =
            own.novelty(&sample([&text[dumps[self.first].op.clone()]], EARLIER_SAMPLE)) < own.novelty(&earlier);
        if repeat == Repeat::Begun {
            return is_back_at_start && own.is_novel(&earlier, 2);
        }
        let signatures = [&text[dump.op.clone()], program.text_of(previous)].map(|op| op.lines().next());
        let has_other_signature = !is_root && previous.item == 0 && signatures[0] != signatures[1];
        let has_namesake = || {
            let next_module = dumps[at..].iter().find(|dump| dump.is_module).filter(|_| program.root.is_none());
            let items = next_module.iter().flat_map(|module| &module.outline(text).items);
            items.filter(|item| item.name == top.name).count() > program.named(top.name).count()
        };
        is_back_at_start || has_other_signature || own.is_novel(&earlier, 4) || has_namesake()
    }
}
