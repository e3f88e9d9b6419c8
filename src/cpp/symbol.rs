//! Interned words. Two are equal if they are the same allocation, which makes looking up a name cheap.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

/// An identifier, a literal or punctuation. Each distinct one is kept for as long as the thread runs.
#[derive(Clone, Copy)]
pub struct Symbol(&'static String);

thread_local! {
    static SYMBOLS: RefCell<FxHashMap<&'static str, Symbol>> = RefCell::default();
}

impl Symbol {
    pub fn new(text: &str) -> Self {
        SYMBOLS.with_borrow_mut(|symbols| {
            symbols.get(text).copied().unwrap_or_else(|| {
                let symbol = Symbol(Box::leak(Box::new(text.to_owned())));
                symbols.insert(symbol.as_str(), symbol);
                symbol
            })
        })
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// The [`Symbol`] for a literal, which is looked up only the first time.
macro_rules! symbol {
    ($text:literal) => {{
        thread_local!(static SYMBOL: $crate::cpp::Symbol = $crate::cpp::Symbol::new($text));
        SYMBOL.with(|symbol| *symbol)
    }};
}
pub(crate) use symbol;
