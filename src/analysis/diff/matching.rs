//! Pairs the ops of two sides, from the surest evidence to the weakest.

use rustc_hash::FxHashMap;

use super::align::align;
use super::definitions::mix;
use super::fingerprint::{Fingerprint, Fingerprints};
use super::op_map::OpMap;
use super::repair::{Partners, repair};
use crate::analysis::symbol_name;
use crate::ir::{OpId, ValueId};
use crate::sort::Sort;

/// How many ops in a row must agree for an alignment to go on after a mismatch.
const RUN: usize = 3;

/// What two ops must have in common.
type MatchKey = fn(Fingerprint) -> u64;

/// Ops are their places in `Fingerprints::ops` here, and each array has the old side first.
struct Matcher<'a> {
    sides: [&'a Fingerprints<'a>; 2],
    partners: Partners,
    /// In the order in which they were made.
    pairs: Vec<[usize; 2]>,
}

/// The partner of each old op, and of each new one.
pub(super) fn pair(old: &Fingerprints, new: &Fingerprints) -> [OpMap<OpId>; 2] {
    let partners = [old, new].map(|side| vec![None; side.ops.len()]);
    let mut matcher = Matcher { sides: [old, new], partners, pairs: Vec::new() };
    matcher.link([0, 0]);
    matcher.by_class(usize::MAX, |side, at| {
        symbol_name(side.ir, side.ops[at])?;
        Some(mix(side.prints[at].scope, side.attr(side.ir.attr(side.ops[at], "sym_name")?)))
    });
    matcher.by_class(usize::MAX, |side, at| Some(mix(side.prints[at].scope, side.prints[at].far)));
    matcher.by_class(1, |side, at| {
        let Fingerprint { scope, name, .. } = side.prints[at];
        Some(mix(mix(scope, name), side.attr(side.ir[side.ops[at]].location()?)))
    });
    let certain = matcher.pairs.len();
    matcher.in_order(|print| mix(print.scope, print.near));
    matcher.spread(|print| print.label);
    matcher.in_order(|print| mix(print.scope, print.label));
    // Constants and the like have no operands to be told by, and passes move them freely.
    matcher.by_class(usize::MAX, |side, at| {
        (side.ir[side.ops[at]].operands().len() == 0).then(|| mix(side.prints[at].scope, side.prints[at].label))
    });
    matcher.spread(|print| print.label);
    matcher.spread(|print| print.name);
    matcher.survivors();
    repair([old, new], &mut matcher.partners, &matcher.pairs[certain..]);
    let ops = matcher.partners[0].iter().zip(&old.ops).filter_map(|(&partner, &op)| Some((op, new.ops[partner?])));
    [OpMap::new(ops.clone()), OpMap::new(ops.map(|(a, b)| (b, a)))]
}

impl Matcher<'_> {
    fn link(&mut self, [a, b]: [usize; 2]) {
        if self.partners[0][a].is_none() && self.partners[1][b].is_none() {
            self.partners[0][a] = Some(b);
            self.partners[1][b] = Some(a);
            self.pairs.push([a, b]);
        }
    }

    fn unpaired(&self) -> [Vec<usize>; 2] {
        self.partners.each_ref().map(|partners| (0..partners.len()).filter(|&at| partners[at].is_none()).collect())
    }

    /// Pairs, in order, the ops of each class that has as many on both sides, and at most `largest`.
    fn by_class(&mut self, largest: usize, class: impl Fn(&Fingerprints, usize) -> Option<u64>) {
        let mut classed = [0, 1].map(|_| Vec::new());
        for (side, ops) in self.unpaired().into_iter().enumerate() {
            classed[side].extend(ops.into_iter().filter_map(|at| Some((class(self.sides[side], at)?, at))));
        }
        self.link_classes(classed, |[old, new]| old == new && old <= largest);
    }

    /// Pairs an op that is the only one of its kind left, amid ops that were all replaced. One that is fed by a paired op
    /// has had its chance.
    fn survivors(&mut self) {
        let mut classed = [0, 1].map(|_| Vec::new());
        for (side, ops) in self.unpaired().into_iter().enumerate() {
            let it = self.sides[side];
            let is_paired = |value| it.producer(value).is_some_and(|at| self.partners[side][at].is_some());
            let unconnected = ops.into_iter().filter(|&at| !it.ir[it.ops[at]].operands().any(is_paired));
            classed[side].extend(unconnected.map(|at| (mix(it.prints[at].scope, it.prints[at].label), at)));
        }
        self.link_classes(classed, |sizes| sizes == [1, 1]);
    }

    fn link_classes(&mut self, mut classed: [Vec<(u64, usize)>; 2], admits: impl Fn([usize; 2]) -> bool) {
        classed.iter_mut().for_each(|side| side.order());
        let [old, new] = &classed;
        let mut others = new.chunk_by(|a, b| a.0 == b.0).peekable();
        for class in old.chunk_by(|a, b| a.0 == b.0) {
            while others.next_if(|other| other[0].0 < class[0].0).is_some() {}
            if let Some(other) = others.next_if(|other| other[0].0 == class[0].0 && admits([class.len(), other.len()]))
            {
                class.iter().zip(other).for_each(|(a, b)| self.link([a.1, b.1]));
            }
        }
    }

    /// Aligns what is left of each scope as a sequence.
    fn in_order(&mut self, likeness: MatchKey) {
        let mut scopes = FxHashMap::<u64, [Vec<usize>; 2]>::default();
        for (side, ops) in self.unpaired().into_iter().enumerate() {
            ops.into_iter().for_each(|at| scopes.entry(self.sides[side].prints[at].scope).or_default()[side].push(at));
        }
        for ops in scopes.into_values() {
            let [old, new]: [Vec<_>; 2] =
                [0, 1].map(|side| ops[side].iter().map(|&at| likeness(self.sides[side].prints[at])).collect());
            align(&old, &new, RUN).into_iter().for_each(|(a, b)| self.link([ops[0][a], ops[1][b]]));
        }
    }

    /// Pairs what is alike next to what is paired: first along operands and uses, then along the text.
    fn spread(&mut self, likeness: MatchKey) {
        let mut by_values = 0;
        let mut by_text = 0;
        while self.partners.iter().all(|side| self.pairs.len() < side.len()) {
            if let Some(&pair) = self.pairs.get(by_values) {
                by_values += 1;
                self.spread_by_values(pair, likeness);
            } else if let Some(&pair) = self.pairs.get(by_text) {
                by_text += 1;
                self.spread_by_text(pair, likeness);
            } else {
                break;
            }
        }
    }

    fn link_if_alike(&mut self, ops: [Option<OpId>; 2], likeness: MatchKey) {
        let place = |side: usize| self.sides[side].index.get(ops[side]?).map(|&at| at as usize);
        if let (Some(a), Some(b)) = (place(0), place(1))
            && likeness(self.sides[0].prints[a]) == likeness(self.sides[1].prints[b])
        {
            self.link([a, b]);
        }
    }

    fn spread_by_values(&mut self, [a, b]: [usize; 2], likeness: MatchKey) {
        let [old, new] = self.sides;
        let before = old.ops[a];
        let after = new.ops[b];
        for (x, y) in old.ir[before].operands().zip(new.ir[after].operands()) {
            self.link_if_alike([old.ir[x].defining_op(), new.ir[y].defining_op()], likeness);
        }
        let results = old.ir[before].results().iter().zip(new.ir[after].results());
        let blocks = old.ir.blocks_of(before).zip(new.ir.blocks_of(after));
        for (&x, &y) in results.chain(blocks.flat_map(|(x, y)| old.ir[x].args().iter().zip(new.ir[y].args()))) {
            let users = self.unpaired_users(0, x, likeness);
            if !users.is_empty() {
                self.link_classes([users, self.unpaired_users(1, y, likeness)], |[old, new]| old == new);
            }
        }
    }

    fn unpaired_users(&self, side: usize, value: ValueId, likeness: MatchKey) -> Vec<(u64, usize)> {
        let Fingerprints { ir, index, prints, .. } = self.sides[side];
        let users = ir.uses(value).filter_map(|at| Some((*index.get(at.op)? as usize, at.index)));
        let unpaired = users.filter(|&(at, _)| self.partners[side][at].is_none());
        unpaired.map(|(at, operand)| (mix(likeness(prints[at]), operand.into()), at)).collect()
    }

    fn spread_by_text(&mut self, [a, b]: [usize; 2], likeness: MatchKey) {
        let [(old, before), (new, after)] =
            [(self.sides[0], a), (self.sides[1], b)].map(|(it, at)| (it.ir, it.ops[at]));
        self.link_if_alike([old[before].next(), new[after].next()], likeness);
        self.link_if_alike([old[before].previous(), new[after].previous()], likeness);
        self.link_if_alike([old.parent(before), new.parent(after)], likeness);
        for (x, y) in old.blocks_of(before).zip(new.blocks_of(after)) {
            self.link_if_alike([old[x].first(), new[y].first()], likeness);
            self.link_if_alike([old[x].last(), new[y].last()], likeness);
        }
    }
}
