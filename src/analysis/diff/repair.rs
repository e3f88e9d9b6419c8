//! Chooses anew among alike ops in a chain of which some were folded away, or put in.
//!
//! In `(a + b) + 0`, matching from the users pairs the outer sum with the one that is left. But a fold forwards an
//! operand, so the op that survives is the one whose operands still lead to the same values.

use super::fingerprint::Fingerprints;
use crate::ir::{Def, ValueId};

/// How many unpaired ops around a pair are looked at.
const REACH: usize = 12;

/// The partner of each op, by its place in `Fingerprints::ops`, with the old side first.
pub(super) type Partners = [Vec<Option<usize>>; 2];

/// Looks at the pairs from one side.
struct Repairer<'a> {
    own: &'a Fingerprints<'a>,
    other: &'a Fingerprints<'a>,
    partners: &'a [Option<usize>],
}

/// Replaces an op of each of `pairs` with an unpaired neighbour, where that explains more of the operands.
pub(super) fn repair(sides: [&Fingerprints; 2], partners: &mut Partners, pairs: &[[usize; 2]]) {
    for (side, other) in [(0, 1), (1, 0)] {
        let mut is_open = vec![false; partners[other].len()];
        // The first round may have changed a pair's old op, but never its new one.
        pairs.iter().filter_map(|pair| [Some(pair[1]), partners[1][pair[1]]][side]).for_each(|at| is_open[at] = true);
        for fixed in (0..is_open.len()).filter(|&at| is_open[at]) {
            let Some(current) = partners[other][fixed] else { continue };
            let repairer = Repairer { own: sides[side], other: sides[other], partners: &partners[side] };
            if let Some(better) = repairer.better_partner(current, fixed) {
                partners[side][current] = None;
                partners[side][better] = Some(fixed);
                partners[other][fixed] = Some(better);
            }
        }
    }
}

impl Repairer<'_> {
    fn better_partner(&self, current: usize, fixed: usize) -> Option<usize> {
        let misses = Some(self.unexplained(current, fixed, current)).filter(|&misses| misses > 0)?;
        let alike = self.neighbours(current, true, current).into_iter();
        let alike = alike.filter(|&at| self.own.prints[at].label == self.other.prints[fixed].label);
        let ranked = alike.map(|at| (self.unexplained(at, fixed, current), at));
        ranked.min().filter(|&(fewer, _)| fewer < misses).map(|(_, at)| at)
    }

    /// `start`, and the nearest unpaired ops that feed it, or also use it, through others that are unpaired or `freed`.
    fn neighbours(&self, start: usize, with_users: bool, freed: usize) -> Vec<usize> {
        let Fingerprints { ir, ops, index, .. } = self.own;
        let mut found = vec![start];
        let mut next = 0;
        while let Some(&at) = found.get(next) {
            next += 1;
            let producers = ir[ops[at]].operands().take(REACH).filter_map(|value| self.own.producer(value));
            let uses = ir[ops[at]].results().iter().flat_map(|&value| ir.uses(value));
            let users =
                uses.take(if with_users { REACH } else { 0 }).filter_map(|it| Some(*index.get(it.op)? as usize));
            for near in producers.chain(users) {
                if found.len() < REACH && (near == freed || self.partners[near].is_none()) && !found.contains(&near) {
                    found.push(near);
                }
            }
        }
        found
    }

    /// How many operands of `fixed` are not those of `candidate`, nor what unpaired ops could have forwarded to it.
    fn unexplained(&self, candidate: usize, fixed: usize, freed: usize) -> usize {
        let own = self.own;
        let is_explained = |&(value, wanted): &(ValueId, ValueId)| {
            let dropped = own.producer(value).filter(|&at| at == freed || self.partners[at].is_none());
            let forwards = |at: usize| own.ir[own.ops[at]].operands().take(REACH).any(|it| self.is_same(it, wanted));
            self.is_same(value, wanted)
                || dropped.is_some_and(|at| self.neighbours(at, false, freed).into_iter().any(forwards))
        };
        let operands = own.ir[own.ops[candidate]].operands().zip(self.other.ir[self.other.ops[fixed]].operands());
        operands.filter(|pair| !is_explained(pair)).count()
    }

    fn is_same(&self, own: ValueId, other: ValueId) -> bool {
        let origin = |side: &Fingerprints, value: ValueId| {
            let (op, member) = match side.ir[value].def() {
                Def::Result(op, index) => (op, (false, index)),
                Def::Argument(block, index) => (side.ir.block_owner(block)?, (true, index)),
                Def::Outside => return None,
            };
            Some((*side.index.get(op)? as usize, member))
        };
        match (origin(self.own, own), origin(self.other, other)) {
            (Some((at, member)), Some((other, other_member))) => {
                self.partners[at] == Some(other) && member == other_member
            }
            (None, None) => self.own.ir.value_name(own) == self.other.ir.value_name(other),
            _ => false,
        }
    }
}
