//! The two linked lists: the uses of a value and the ops of a block. Nothing else writes their links.

use super::arena::Operand;
use super::{BlockId, Ir, OpId, Use};

/// The distance between the order keys of ops that are appended.
const ORDER_STEP: u64 = 1 << 32;

impl Ir {
    pub(super) fn operand_mut(&mut self, at: Use) -> &mut Operand {
        &mut self.ops[at.op].operands[at.index as usize]
    }

    /// Puts an operand into its value's use list, behind `previous` or at the front.
    pub(super) fn link_use(&mut self, at: Use, previous: Option<Use>) {
        let value = self.operand_mut(at).value;
        let next = match previous {
            Some(previous) => self.operand_mut(previous).next.replace(at),
            None => self.values[value].first_use.replace(at),
        };
        if let Some(next) = next {
            self.operand_mut(next).previous = Some(at);
        }
        let operand = self.operand_mut(at);
        operand.previous = previous;
        operand.next = next;
    }

    /// Takes an operand out of its value's use list, and returns the use that was before it.
    pub(super) fn unlink_use(&mut self, at: Use) -> Option<Use> {
        let operand = self.operand_mut(at);
        let (value, previous, next) = (operand.value, operand.previous.take(), operand.next.take());
        match previous {
            Some(previous) => self.operand_mut(previous).next = next,
            None => self.values[value].first_use = next,
        }
        if let Some(next) = next {
            self.operand_mut(next).previous = previous;
        }
        previous
    }

    pub(super) fn operand_uses(&self, op: OpId) -> impl DoubleEndedIterator<Item = Use> + use<> {
        (0..self[op].operands.len() as u32).map(move |index| Use { op, index })
    }

    /// Puts `op` into `block`, before `next` or at the end.
    pub(super) fn link_op(&mut self, op: OpId, block: BlockId, next: Option<OpId>) {
        let previous = match next {
            Some(next) => self.ops[next].previous.replace(op),
            None => self.blocks[block].last.replace(op),
        };
        match previous {
            Some(previous) => self.ops[previous].next = Some(op),
            None => self.blocks[block].first = Some(op),
        }
        let data = &mut self.ops[op];
        data.block = Some(block);
        data.previous = previous;
        data.next = next;
        self.assign_order(op, previous.map_or(0, |previous| self[previous].order));
    }

    /// Takes `op` out of its block, and returns where it was.
    pub(super) fn unlink_op(&mut self, op: OpId) -> Option<(BlockId, Option<OpId>)> {
        let data = &mut self.ops[op];
        let (block, previous, next) = (data.block.take()?, data.previous.take(), data.next.take());
        match previous {
            Some(previous) => self.ops[previous].next = next,
            None => self.blocks[block].first = next,
        }
        match next {
            Some(next) => self.ops[next].previous = previous,
            None => self.blocks[block].last = previous,
        }
        Some((block, next))
    }

    /// Gives `op` a key above `low`. When there is no room, spreads out the shortest run of following ops whose gap
    /// exceeds the square of its length, which keeps repeated insertion at one place cheap.
    fn assign_order(&mut self, op: OpId, low: u64) {
        let (mut count, mut end) = (1u64, self[op].next);
        let step = loop {
            let Some(bound) = end else { break ORDER_STEP.min((u64::MAX - low) / (count + 1) / 1024).max(1) };
            let gap = self[bound].order - low;
            if gap > count * count {
                break gap / (count + 1);
            }
            count += 1;
            end = self[bound].next;
        };
        let mut at = Some(op);
        for position in 1..=count {
            let Some(op) = at else { break };
            self.ops[op].order = low + step * position;
            at = self[op].next;
        }
    }
}
