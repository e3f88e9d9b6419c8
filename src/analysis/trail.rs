//! Follows a value through everything that only passes it on.

use super::Symbols;
use super::links::{Link, links};
use crate::dialect::{Dialects, Trait, Var};
use crate::ir::{Def, Ir, OpId, Use, ValueId};
use crate::sort::Sort;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

/// Which way a [`trail`] goes, and how far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrailOptions {
    /// Towards where the value comes from.
    pub backward: bool,
    /// Through regions, branches and calls.
    pub through: bool,
    /// Through casts, identities and views too.
    pub casts: bool,
}

/// One place on a trail: going forward a use, going backward a value and the use by which it was passed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hop {
    /// The value at this place.
    pub value: ValueId,
    /// `None` only for the value at which a backward trail starts.
    pub at: Option<Use>,
    /// The index of the hop that led here.
    pub parent: Option<usize>,
    /// What becomes of it.
    pub fate: Fate,
}

/// What becomes of the trail at a hop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// It goes on.
    Passed,
    /// An op computes with the value, or has computed it.
    Ends,
    /// It leaves the text, or comes from outside: a function that nothing here calls, or one without a body.
    Outside,
    /// No table says whether the op passes values on, so the trail stops here.
    Unknown,
}

/// What an op does with the memory or resource that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    /// It only reads.
    Read,
    /// It only writes or frees.
    Write,
    /// It does both.
    ReadWrite,
    /// It looks only at the handle, or passes it on.
    None,
    /// No table says.
    Unknown,
}

/// A trail that has entered a call must leave by the same one. So a value is visited once for each link by which the
/// trail has entered its function, named by that link's inner end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Entry {
    /// The trail began in this function, or came out into it, and may leave to any caller.
    Start,
    Argument(ValueId),
    Yield(Use),
}

struct Walk<'a> {
    ir: &'a Ir,
    dialects: &'a Dialects,
    options: TrailOptions,
    by_use: FxHashMap<Use, Vec<Link>>,
    by_value: FxHashMap<ValueId, Vec<Link>>,
    hops: Vec<Hop>,
    listed: FxHashMap<Use, usize>,
    seen: FxHashSet<(Entry, ValueId)>,
    /// For each entry and call by which it was made, the entries of the function that has the call.
    callers: FxHashMap<(Entry, OpId), Vec<Entry>>,
    /// The links by which the trail has left a function since each entry and back to each call, and the hop there.
    exits: FxHashMap<(Entry, OpId), Vec<(Link, usize)>>,
    /// Links to follow: in which function entry, and from which hop.
    waiting: std::collections::VecDeque<(Entry, Link, usize)>,
}

/// The hops from `value` on, each after the one that led to it. Recursion and cycles end.
pub fn trail(ir: &Ir, dialects: &Dialects, value: ValueId, options: TrailOptions) -> Vec<Hop> {
    walk(ir, dialects, value, options, false)
}

/// As [`trail`]. But going backward from a value that an op computes, it goes on with the operands of that op.
pub fn trail_of_inputs(ir: &Ir, dialects: &Dialects, value: ValueId, options: TrailOptions) -> Vec<Hop> {
    walk(ir, dialects, value, options, options.backward)
}

fn walk(ir: &Ir, dialects: &Dialects, value: ValueId, options: TrailOptions, with_inputs: bool) -> Vec<Hop> {
    let mut walk = Walk {
        ir,
        dialects,
        options,
        by_use: FxHashMap::default(),
        by_value: FxHashMap::default(),
        hops: Vec::new(),
        listed: FxHashMap::default(),
        seen: FxHashSet::default(),
        callers: FxHashMap::default(),
        exits: FxHashMap::default(),
        waiting: Default::default(),
    };
    for link in links(ir, dialects, &Symbols::new(ir)) {
        walk.by_use.entry(link.from).or_default().push(link);
        walk.by_value.entry(link.to).or_default().push(link);
    }
    if options.backward {
        walk.hops.push(Hop { value, at: None, parent: None, fate: walk.origin(value) });
    }
    walk.visit(Entry::Start, value, options.backward.then_some(0));
    if let Some(op) = ir[value].defining_op().filter(|_| with_inputs && walk.hops[0].fate != Fate::Passed) {
        for (input, index) in ir[op].operands().zip(0..) {
            let hop = walk.list(input, Use { op, index }, Some(0), walk.origin(input));
            walk.visit(Entry::Start, input, Some(hop));
        }
    }
    while let Some((entry, link, hop)) = walk.waiting.pop_front() {
        walk.follow(entry, link, hop);
    }
    walk.hops
}

impl Walk<'_> {
    fn visit(&mut self, entry: Entry, value: ValueId, parent: Option<usize>) {
        if !self.seen.insert((entry, value)) {
            return;
        }
        let TrailOptions { through, casts, .. } = self.options;
        let is_followed = |link: &&Link| if link.is_cast { casts } else { through };
        if let Some(hop) = parent.filter(|_| self.options.backward) {
            let links = self.by_value.get(&value).into_iter().flatten().filter(is_followed);
            return self.waiting.extend(links.map(|&link| (entry, link, hop)));
        }
        let mut uses: Vec<_> = self.ir.uses(value).collect();
        uses.order_by_key(|at| (self.ir[at.op].span().map_or(u32::MAX, |span| span.start), at.index));
        for at in uses {
            let hop = self.list(value, at, parent, self.fate_of_use(at));
            self.waiting
                .extend(self.by_use.get(&at).into_iter().flatten().filter(is_followed).map(|&link| (entry, link, hop)));
        }
    }

    fn list(&mut self, value: ValueId, at: Use, parent: Option<usize>, fate: Fate) -> usize {
        *self.listed.entry(at).or_insert_with(|| {
            self.hops.push(Hop { value, at: Some(at), parent, fate });
            self.hops.len() - 1
        })
    }

    fn follow(&mut self, entry: Entry, link: Link, hop: usize) {
        let exit = if self.options.backward { link.enters } else { link.leaves };
        let Some(call) = exit.filter(|_| entry != Entry::Start) else { return self.arrive(entry, link, hop) };
        self.exits.entry((entry, call)).or_default().push((link, hop));
        for outer in self.callers.get(&(entry, call)).cloned().unwrap_or_default() {
            self.arrive(outer, link, hop);
        }
    }

    /// Goes to the far end of `link` from the function entry `outer`, which has the call if the link enters one.
    fn arrive(&mut self, outer: Entry, link: Link, hop: usize) {
        let (value, hop, call, inner) = if self.options.backward {
            let Some(value) = self.ir[link.from.op].operand(link.from.index as usize) else { return };
            (value, self.list(value, link.from, Some(hop), self.origin(value)), link.leaves, Entry::Yield(link.from))
        } else {
            (link.to, hop, link.enters, Entry::Argument(link.to))
        };
        let Some(call) = call else { return self.visit(outer, value, Some(hop)) };
        let callers = self.callers.entry((inner, call)).or_default();
        if !callers.contains(&outer) {
            callers.push(outer);
            self.visit(inner, value, Some(hop));
            // The ways out that are known already serve this call too.
            let known = self.exits.get(&(inner, call)).into_iter().flatten();
            self.waiting.extend(known.map(|&(link, hop)| (inner, link, hop)));
        }
    }

    /// What it means that no link goes through `op`, or through the regions of `op` if `is_inside`.
    fn without_link(&self, op: OpId, is_inside: bool) -> Fate {
        let (ir, def) = (self.ir, self.dialects.op(self.ir.op_name(op)));
        match def {
            Some(def) if def.has(Trait::Function) || def.callees().next().is_some() => Fate::Outside,
            Some(def) if !def.flows.is_empty() || def.has(Trait::Pure) => Fate::Ends,
            Some(_) if !is_inside && ir[op].regions().is_empty() && ir[op].successors().is_empty() => Fate::Ends,
            _ => Fate::Unknown,
        }
    }

    fn is_passed(&self, links: Option<&Vec<Link>>) -> bool {
        links.into_iter().flatten().any(|link| self.options.casts || !link.is_cast)
    }

    fn fate_of_use(&self, at: Use) -> Fate {
        let is_exit =
            self.ir[at.op].successors().is_empty() && self.dialects.op_has(self.ir.op_name(at.op), Trait::Terminator);
        match self.ir.parent(at.op).filter(|_| is_exit) {
            _ if self.is_passed(self.by_use.get(&at)) => Fate::Passed,
            Some(parent) => self.without_link(parent, true),
            None => self.without_link(at.op, false),
        }
    }

    fn origin(&self, value: ValueId) -> Fate {
        match self.ir[value].def() {
            _ if self.is_passed(self.by_value.get(&value)) => Fate::Passed,
            Def::Result(op, _) => self.without_link(op, false),
            Def::Argument(block, _) => {
                self.ir.block_owner(block).map_or(Fate::Outside, |owner| self.without_link(owner, true))
            }
            Def::Outside => Fate::Outside,
        }
    }
}

/// What the op at the end of a forward `hop` does with the memory that the value stands for.
pub fn access(ir: &Ir, dialects: &Dialects, hop: &Hop) -> Access {
    let Some(at) = hop.at.filter(|_| hop.fate != Fate::Passed) else { return Access::None };
    let Some(def) = dialects.op(ir.op_name(at.op)) else { return Access::Unknown };
    let ranges = def.operand_ranges(ir, at.op).filter(|_| !ir[at.op].is_inferred()).unwrap_or_default();
    let group = ranges.iter().position(|range| range.contains(&(at.index as usize))).map(Var::Operand);
    let is_in = |vars: &[Var]| group.is_some_and(|var| vars.contains(&var));
    match (is_in(&def.reads), is_in(&def.writes)) {
        (true, true) => Access::ReadWrite,
        (true, false) => Access::Read,
        (false, true) => Access::Write,
        _ if hop.fate != Fate::Ends => Access::Unknown,
        _ if def.has(Trait::Pure) || (group.is_some() && !(def.reads.is_empty() && def.writes.is_empty())) => {
            Access::None
        }
        _ if def.has(Trait::ReadOnly) => Access::Read,
        _ => Access::Unknown,
    }
}
