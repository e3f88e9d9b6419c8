//! Comparing what one step took out with what it put in. The values that feed them are free inputs.
//!
//! The outputs are the operands of the ops that the step left alone. A step that touches memory or branches cannot be cut
//! out that way, so its whole function is compared.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::check::Check;
use super::functions::{Side, name_of};
use super::pair::Pair;
use super::search::Effort;
use crate::eval::compile::{self, is_function, is_private, row_of};
use crate::eval::data::{Stop, ValueType, limit, unsupported};
use crate::eval::program::Program;
use crate::eval::rows::Class;
use crate::eval::run::arguments;
use crate::ir::{Changes, Def, Edit, Ir, OpId, Origin, Use, ValueId};

type Set<T> = IndexSet<T, FxBuildHasher>;

/// The most ops that are compared for one step.
const MOST_OPS: usize = 5_000;
/// The most that are added on the way back to the arguments of the function.
const MOST_PRODUCERS: usize = 200;
/// How far back a constant, or another input, is looked for.
const DEEPEST: usize = 6;

/// A step, whose edits are in force.
pub struct Change<'a> {
    pub edits: &'a mut [Edit],
    pub root: OpId,
    /// Ops that belong to it, though it may not have touched them.
    pub matched: Vec<OpId>,
    /// In a dialect conversion: the ops that it will replace, with what stands for each result.
    pub replaced: Vec<(OpId, Vec<Option<ValueId>>)>,
    /// There, the value that will take the place of one that earlier steps have replaced.
    pub latest: &'a dyn Fn(&Ir, ValueId) -> ValueId,
}

/// The IR, which can be turned to before the step (0) and after it (1).
struct Site<'a> {
    ir: &'a mut Ir,
    change: Change<'a>,
    side: usize,
    touched: Set<OpId>,
    /// The values before and after that must agree.
    outputs: Set<[ValueId; 2]>,
}

/// The ops of one side in an order in which they can run, and the values that they take from outside.
#[derive(Default)]
struct Cone {
    ops: Vec<OpId>,
    inputs: Set<ValueId>,
}

/// Leaves the IR as it was.
pub fn check_change<'a>(ir: &'a mut Ir, change: Change<'a>, effort: Effort) -> Check {
    let mut site = Site { ir, change, side: 1, touched: Set::default(), outputs: Set::default() };
    let check = site.check(effort).unwrap_or_else(|stop| Check::refused(stop, site.side == 1));
    site.turn(1);
    check
}

/// The values that `op` and the ops inside it take from outside it.
fn needs(ir: &Ir, op: OpId) -> Vec<ValueId> {
    let is_inside = |value: ValueId| {
        let owner = ir.defining_block(value).and_then(|block| ir.block_owner(block));
        owner.is_some_and(|owner| owner == op || ir.ancestors(owner).any(|it| it == op))
    };
    let inner = ir.walk(op).skip(1).flat_map(|inner| ir[inner].operands()).filter(|&value| !is_inside(value));
    ir[op].operands().chain(inner).collect()
}

/// Whether `op` can be evaluated from its operands alone.
fn is_plain(ir: &Ir, op: OpId) -> bool {
    ir.walk(op).all(|op| {
        let values = ir[op].operands().chain(ir[op].results().iter().copied());
        let has_plain_types = values
            .map(|it| ValueType::of(&ir.context, ir[it].ty()))
            .all(|it| !it.is_memory() && !matches!(it, ValueType::Unknown(_)));
        let is_elided = ir
            .attr(op, "value")
            .is_some_and(|it| ir.context.type_of(it).is_some() && ir.context.elements(it).is_none());
        row_of(ir, op).is_ok_and(|row| row.class != Class::Effect) && has_plain_types && !is_elided
    })
}

/// The ops on the ways back from `value` that end, within `depth` ops, in one of `ends`. `None` if there is no such way;
/// or without `ends`, unless all ways end in constants.
fn way_back(ir: &Ir, value: ValueId, ends: Option<&Set<ValueId>>, depth: usize) -> Option<Vec<OpId>> {
    let op = ir[value].defining_op().filter(|&op| depth > 0 && ir[op].operands().len() <= 4 && is_plain(ir, op))?;
    let is_end = |value: &ValueId| ends.is_some_and(|ends| ends.contains(value));
    let ways =
        ir[op].operands().map(|it| if is_end(&it) { Some(Vec::new()) } else { way_back(ir, it, ends, depth - 1) });
    let ways: Vec<_> = if ends.is_some() { ways.flatten().collect() } else { ways.collect::<Option<_>>()? };
    (ends.is_none() || !ways.is_empty()).then(|| [vec![op], ways.concat()].concat())
}

impl Site<'_> {
    fn turn(&mut self, side: usize) {
        match (std::mem::replace(&mut self.side, side), side) {
            (1, 0) => self.ir.undo(self.change.edits),
            (0, 1) => self.ir.redo(self.change.edits),
            _ => {}
        }
    }

    fn on_both<T>(&mut self, mut ask: impl FnMut(&mut Self) -> T) -> [T; 2] {
        [0, 1].map(|side| {
            self.turn(side);
            ask(self)
        })
    }

    fn is_touched(&self, op: OpId) -> bool {
        self.touched.contains(&op) || self.is_inside_touched(op)
    }

    fn is_inside_touched(&self, op: OpId) -> bool {
        self.ir.ancestors(op).any(|it| self.touched.contains(&it))
    }

    /// The touched ops of this side that are inside no other. In a conversion, those that will go are only before.
    fn outermost(&self) -> Vec<OpId> {
        let is_gone = |op: OpId| self.side == 1 && self.change.replaced.iter().any(|it| it.0 == op);
        self.touched
            .iter()
            .copied()
            .filter(|&op| self.ir.is_live(op) && !self.is_inside_touched(op) && !is_gone(op))
            .collect()
    }

    fn check(&mut self, effort: Effort) -> Result<Check, Stop> {
        self.turn(0);
        let root = self.change.root;
        let function = [root].into_iter().chain(self.ir.ancestors(root)).find(|&op| is_function(self.ir, op));
        let rewired = self.find_touched();
        if self.touched.len() > MOST_OPS {
            return Err(limit(format!("it touches more than {MOST_OPS} ops")));
        }
        if function.is_some_and(|function| self.touched.contains(&function)) {
            return self.whole(function).map(|pair| Check::new(pair, None, effort));
        }
        for side in 0..2 {
            self.turn(side);
            for op in self.outermost().into_iter().flat_map(|op| self.ir.walk(op)) {
                row_of(self.ir, op).map_err(|words| unsupported(words).at(op, self.ir.op_name(op)))?;
            }
        }
        self.find_outputs(&rewired);
        let mut followed: FxHashSet<_> =
            self.change.matched.iter().copied().filter(|&op| is_plain(self.ir, op)).collect();
        let cones = self.cones(&mut followed);
        let pair = self.pair(&cones, function)?;
        if pair.programs.iter().any(|program| program.has_effects) {
            return self.whole(function).map(|pair| Check::new(pair, None, effort));
        } else if self.outputs.is_empty() && cones[1].ops.is_empty() {
            return Ok(Check::unchanged());
        }
        let wider = if pair.is_reachable { None } else { self.wider(cones, followed, function) };
        Ok(Check::new(pair, wider, effort))
    }

    /// Gives the operands that use another value, in ops that are not touched otherwise.
    fn find_touched(&mut self) -> Vec<Use> {
        self.turn(1);
        let Changes { added, removed, rewired, changed, moved } = Changes::of(self.ir, self.change.edits);
        self.touched.extend([added, removed, changed, moved].concat());
        self.touched.extend(self.change.replaced.iter().map(|it| it.0));
        let [old, _] =
            self.on_both(|site| rewired.iter().map(|at| site.ir[at.op].operand(at.index as usize)).collect::<Vec<_>>());
        for (at, old) in rewired.iter().zip(old) {
            // A value that is still used was not replaced: this op was changed in place, maybe to make up for something.
            let is_in_place = at.op == self.change.root || old.is_none_or(|old| self.ir[old].has_uses());
            if is_in_place && row_of(self.ir, at.op).is_ok_and(|row| row.class != Class::Yield)
                || at.op == self.change.root
            {
                self.touched.insert(at.op);
            } else if let Some(Def::Argument(block, _)) = old.map(|old| self.ir[old].def()) {
                self.touched.extend(self.ir.block_owner(block));
            }
        }
        self.on_both(|site| {
            // A function that is made or erased matters only through its calls.
            let is_symbol = |op: OpId| site.ir.attr(op, "sym_name").is_some();
            let is_end =
                |op: OpId| row_of(site.ir, op).is_ok_and(|row| matches!(row.class, Class::Yield | Class::Branch));
            let parents: Vec<_> =
                site.outermost().into_iter().filter(|&op| is_end(op)).filter_map(|op| site.ir.parent(op)).collect();
            let is_around_root =
                |op: OpId| op == site.change.root || site.ir.ancestors(site.change.root).any(|it| it == op);
            let apart = site
                .outermost()
                .into_iter()
                .filter(|&op| is_symbol(op) && site.ir[op].origin() == Origin::Created && !is_around_root(op));
            let apart: FxHashSet<_> = apart.flat_map(|op| site.ir.walk(op)).collect();
            site.touched.retain(|op| !apart.contains(op));
            site.touched.extend(parents);
        });
        rewired
    }

    fn find_outputs(&mut self, rewired: &[Use]) {
        let uses = self.on_both(|site| {
            let results = site.outermost().into_iter().flat_map(|op| site.ir[op].results());
            results.flat_map(|&value| site.ir.uses(value)).chain(rewired.iter().copied()).collect::<Vec<_>>()
        });
        let uses = uses.concat();
        let [before, after] = self.on_both(|site| {
            let value = |at: &Use| {
                site.ir[at.op].operand(at.index as usize).filter(|_| site.ir.is_live(at.op) && !site.is_touched(at.op))
            };
            uses.iter().map(value).collect::<Vec<_>>()
        });
        let replacement = |value: ValueId| match self.ir[value].def() {
            Def::Result(op, index) if let Some((_, values)) = self.change.replaced.iter().find(|it| it.0 == op) => {
                *values.get(index as usize)?
            }
            _ => Some(value),
        };
        self.outputs =
            before.into_iter().zip(after).filter_map(|(old, new)| Some([old?, replacement(new?)?])).collect();
    }

    /// The touched ops and those of `followed` that they need, on this side.
    fn cone(&self, followed: &FxHashSet<OpId>) -> Cone {
        let ir = &*self.ir;
        let mut cone = Cone::default();
        let mut seen = FxHashSet::default();
        let outermost: Set<_> = self.outermost().into_iter().collect();
        let starts = self.outputs.iter().map(|pair| pair[self.side]).collect::<Vec<_>>();
        // Each op, with the values that it needs and that have not been looked at. The outputs are needed by no op.
        let mut stack = vec![(None, starts.into_iter())];
        let mut rest = outermost.iter().copied();
        loop {
            let op = match stack.last_mut().map(|top| top.1.next()) {
                Some(Some(value)) => match ir[value]
                    .defining_op()
                    .filter(|op| outermost.contains(op) || followed.contains(op) && ir.is_live(*op))
                {
                    Some(op) => op,
                    None => {
                        cone.inputs.insert(value);
                        continue;
                    }
                },
                Some(None) => {
                    cone.ops.extend(stack.pop().and_then(|top| top.0));
                    continue;
                }
                None => match rest.next() {
                    Some(op) => op,
                    None => return cone,
                },
            };
            if seen.insert(op) {
                stack.push((Some(op), needs(ir, op).into_iter()));
            }
        }
    }

    /// Also follows the ops that make an input a constant, and those that make it depend on an input of the other side.
    fn cones(&mut self, followed: &mut FxHashSet<OpId>) -> [Cone; 2] {
        let cones = self.on_both(|site| site.cone(followed));
        self.on_both(|site| {
            let [own, other] = [site.side, 1 - site.side].map(|side| &cones[side].inputs);
            let apart: Set<_> = other.iter().filter(|value| !own.contains(*value)).copied().collect();
            for &input in own {
                let shared = || way_back(site.ir, input, Some(&apart), if apart.is_empty() { 0 } else { DEEPEST });
                followed.extend(way_back(site.ir, input, None, DEEPEST).or_else(shared).unwrap_or_default());
            }
        });
        let cones = self.on_both(|site| site.cone(followed));
        // The ops that were added may take constants too.
        self.on_both(|site| {
            followed
                .extend(cones[site.side].inputs.iter().filter_map(|&it| way_back(site.ir, it, None, DEEPEST)).flatten())
        });
        self.on_both(|site| site.cone(followed))
    }

    fn pair(&mut self, cones: &[Cone; 2], function: Option<OpId>) -> Result<Pair, Stop> {
        self.turn(0);
        // For each input, the value that stands for it on each side.
        let mut inputs: Vec<[ValueId; 2]> = Vec::new();
        let mut places = FxHashMap::default();
        for (side, &value) in
            cones.iter().enumerate().flat_map(|(side, cone)| cone.inputs.iter().map(move |it| (side, it)))
        {
            let key = (self.change.latest)(self.ir, value);
            let place = *places.entry(key).or_insert(inputs.len());
            if place == inputs.len() {
                if side == 1 && !self.change.replaced.is_empty() {
                    return Err(unsupported("its new ops take values that the old ones do not"));
                }
                inputs.push([value; 2]);
            }
            inputs[place][side] = value;
        }
        let input_names = inputs.iter().map(|pair| name_of(self.ir, pair[0])).collect();
        let outputs = self.outputs.iter().map(|pair| (name_of(self.ir, pair[0]), pair.map(Some))).collect();
        let [before, after] = self.on_both(|site| {
            let ir = &*site.ir;
            let [inputs, outputs] = [
                inputs.iter().map(|it| it[site.side]).collect::<Vec<_>>(),
                site.outputs.iter().map(|it| it[site.side]).collect(),
            ];
            let program = compile::ops(ir, site.change.root, &inputs, &cones[site.side].ops, &outputs);
            let types: Vec<_> = outputs.iter().map(|&value| ValueType::of(&ir.context, ir[value].ty())).collect();
            (program, types, function.is_some_and(|function| is_reachable(ir, function, &cones[site.side])))
        });
        let types = |program: &Program| {
            program
                .inputs()
                .iter()
                .map(|slot| slot.ty.numbers().map(|it| (it.element.with_sign(false), it.quantization.clone())))
                .collect::<Vec<_>>()
        };
        if types(&before.0) != types(&after.0) {
            return Err(unsupported("it changes the types of its inputs"));
        }
        Ok(Pair {
            programs: [before.0, after.0],
            input_names,
            outputs,
            types: [before.1, after.1],
            is_reachable: before.2 && after.2,
        })
    }

    /// The same step with all that leads up to it from the function's arguments, if that can be evaluated.
    fn wider(&mut self, cones: [Cone; 2], mut followed: FxHashSet<OpId>, function: Option<OpId>) -> Option<Pair> {
        if !self.change.replaced.is_empty() || is_private(self.ir, function?) {
            return None;
        }
        let mut values: Vec<_> = cones.iter().flat_map(|cone| cone.inputs.iter().copied()).collect();
        let most = followed.len() + MOST_PRODUCERS;
        while let Some(value) = values.pop() {
            let Some(op) = self.ir[value].defining_op().filter(|&op| followed.insert(op)) else { continue };
            if followed.len() > most || !is_plain(self.ir, op) {
                return None;
            }
            values.extend(needs(self.ir, op));
        }
        let cones = self.on_both(|site| site.cone(&followed));
        let is_small = self.ir.walk(function?).nth(MOST_PRODUCERS).is_none();
        let pair = self.pair(&cones, function).ok().filter(|pair| pair.is_reachable);
        pair.or_else(|| self.whole(function.filter(|_| is_small)).ok())
    }

    fn whole(&mut self, function: Option<OpId>) -> Result<Pair, Stop> {
        let function = function.filter(|&op| self.on_both(|site| site.ir.is_live(op)) == [true; 2]);
        let function = function.ok_or_else(|| unsupported("it has effects, and is in no function that stays"))?;
        if !self.change.replaced.is_empty() {
            return Err(unsupported("it has effects, so only the commit of the conversion is checked"));
        } else if self.ir.walk(function).nth(MOST_OPS).is_some() {
            return Err(limit(format!("it has effects, and its function has more than {MOST_OPS} ops")));
        }
        let [before, after] = self.on_both(|site| Side::new(site.ir, function));
        before.pair(after)
    }
}

/// Whether a caller of `function` can give the cone any inputs, and it then runs.
fn is_reachable(ir: &Ir, function: OpId, cone: &Cone) -> bool {
    let entry = ir.blocks_of(function).next();
    // An assertion, or an op that irscope does not know to be harmless, may keep some inputs out.
    let guards = |op: OpId| ir[op].results().is_empty() && ir[op].next().is_some() && ir[op].operands().len() > 0;
    let last = cone.ops.iter().copied().reduce(|a, b| if ir.is_before(a, b) { b } else { a });
    !is_private(ir, function)
        && cone.inputs.iter().all(|input| arguments(ir, function).contains(input))
        && cone.ops.iter().all(|&op| ir[op].block() == entry)
        && !std::iter::successors(last, |&op| ir[op].previous()).any(guards)
}
