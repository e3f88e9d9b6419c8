//! State that is kept under a key, and so cannot go stale.

use std::cell::RefCell;
use std::rc::Rc;

/// The values that were last asked for, up to `N` of them.
pub(super) struct Cache<K, V, const N: usize = 1>(RefCell<Vec<(K, Rc<V>)>>);

impl<K, V, const N: usize> Default for Cache<K, V, N> {
    fn default() -> Self {
        Cache(RefCell::default())
    }
}

impl<K: PartialEq, V, const N: usize> Cache<K, V, N> {
    pub fn peek(&self, key: &K) -> Option<Rc<V>> {
        let mut entries = self.0.borrow_mut();
        let at = entries.iter().position(|(other, _)| other == key)?;
        entries[..=at].rotate_right(1);
        Some(entries[0].1.clone())
    }

    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Rc<V> {
        self.peek(&key).unwrap_or_else(|| {
            self.0.borrow_mut().truncate(N - 1);
            let value = Rc::new(make());
            self.0.borrow_mut().insert(0, (key, value.clone()));
            value
        })
    }
}

/// A value that starts over whenever it is asked for under another key.
#[derive(Default)]
pub(super) struct Keyed<K, V> {
    key: K,
    value: V,
}

impl<K: PartialEq, V: Default> Keyed<K, V> {
    pub fn get(&self, key: K) -> Option<&V> {
        (self.key == key).then_some(&self.value)
    }

    pub fn get_mut(&mut self, key: K) -> &mut V {
        if self.key != key {
            *self = Keyed { key, value: V::default() };
        }
        &mut self.value
    }
}

/// Sets `known` to `now`, and tells whether that is news.
pub(super) fn is_news<T: PartialEq>(known: &mut T, now: T) -> bool {
    let differs = *known != now;
    *known = now;
    differs
}
