//! A map from the ops of one side.

use slotmap::Key;

use crate::ir::OpId;

/// A side may be a small part of its IR, so this spans only the slots of its own ops, which were read one after another.
#[derive(Clone, Debug)]
pub(super) struct OpMap<T> {
    first: u32,
    entries: Vec<Option<(OpId, T)>>,
}

fn slot(op: OpId) -> u32 {
    op.data().as_ffi() as u32
}

impl<T> OpMap<T> {
    pub fn new(entries: impl Iterator<Item = (OpId, T)> + Clone) -> Self {
        let slots = entries.clone().map(|entry| slot(entry.0));
        let first = slots.clone().min().unwrap_or(0);
        let mut map = OpMap { first, entries: Vec::new() };
        map.entries.resize_with(slots.max().map_or(0, |last| (last - first) as usize + 1), || None);
        entries.for_each(|(op, value)| map.entries[(slot(op) - first) as usize] = Some((op, value)));
        map
    }

    pub fn get(&self, op: OpId) -> Option<&T> {
        let (own, value) = self.entries.get(slot(op).checked_sub(self.first)? as usize)?.as_ref()?;
        (*own == op).then_some(value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (OpId, &T)> {
        self.entries.iter().flatten().map(|(op, value)| (*op, value))
    }

    pub fn contains_key(&self, op: OpId) -> bool {
        self.get(op).is_some()
    }
}

impl<T> std::ops::Index<OpId> for OpMap<T> {
    type Output = T;
    fn index(&self, op: OpId) -> &T {
        self.get(op).expect("an op of this side")
    }
}
