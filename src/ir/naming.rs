//! Keeps the names of values and blocks apart while the IR is edited, so that its text means what it does.

use super::history::{Made, Swap};
use super::{BlockId, Def, Ir, Name, OpId, Origin, ValueId, ValueName};

impl Ir {
    /// Names for the results of one op, which no value has.
    pub(super) fn fresh_names(&mut self, count: usize) -> impl Iterator<Item = ValueName> + use<> {
        let base = self.context.name(&format!("%{}", self.next_number));
        (0..count as u32).map(move |index| ValueName { base, member: (count > 1).then_some(index) })
    }

    /// A label that no other block has. Those of the text are avoided, and `next_number` tells the rest apart.
    pub(super) fn fresh_label(&mut self) -> Name {
        let number = self.first_free_label + self.next_number;
        self.apply(Swap::Create { made: Made::Label, next_number: self.next_number + 1 });
        self.context.name(&format!("^bb{number}"))
    }

    /// A value that gets a use in `block` needs a name, and one that nothing on the way there hides.
    pub(super) fn name_for_use(&mut self, value: ValueId, block: Option<BlockId>) {
        let region = |block: Option<BlockId>| self[block?].region;
        if self[value].name.is_none() || self.is_shadowed(value) && region(self.defining_block(value)) != region(block)
        {
            self.rename(value);
        }
    }

    /// Where `op` has been moved, other values may be in scope, and have the names of its own.
    pub(super) fn name_for_move(&mut self, op: OpId, is_other_region: bool) {
        let first = self[op].results.first().copied().filter(|&value| self[value].name.is_some());
        let is_shadowed = self[op].results.iter().any(|&value| self.is_shadowed(value));
        if let Some(first) = first.filter(|_| self[op].origin != Origin::Created && (is_other_region || is_shadowed)) {
            self.rename(first);
        }
        for value in self[op].operands().collect::<Vec<_>>() {
            self.name_for_use(value, self[op].block);
        }
        for block in self.blocks_of(op).collect::<Vec<_>>() {
            self.name_block_for_move(block);
        }
    }

    pub(super) fn name_block_for_move(&mut self, block: BlockId) {
        for value in self[block].args.clone() {
            if self[value].span().is_some() {
                self.rename(value);
            }
        }
        for op in self.ops_in(block).collect::<Vec<_>>() {
            self.name_for_move(op, true);
        }
    }

    fn is_shadowed(&self, value: ValueId) -> bool {
        !self.shadowed.is_empty() && self[value].name.is_some_and(|name| self.shadowed.contains(&(value, name.base)))
    }

    /// Gives a new name to an argument, or to a result and the others of its op.
    fn rename(&mut self, value: ValueId) {
        let values = match self[value].def {
            Def::Result(op, _) => self[op].results.clone(),
            Def::Argument(..) if self[value].name.is_some() => Box::new([value]),
            _ => return,
        };
        let next_number = self.next_number + 1;
        for (&value, name) in values.iter().zip(self.fresh_names(values.len())) {
            self.apply(Swap::Name { value, name: Some(name), next_number });
        }
    }
}
