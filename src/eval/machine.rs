//! Runs a [`Program`]: frames, blocks and calls, and all that is the same for every kernel.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::data::{
    Done, Memory, Scalar, Tensor, Value, ValueType, ensure, is_short, jitter, limit, map, shape_text, undefined,
    unsupported,
};
use super::program::{Flags, Instruction, Program, Region, Slot};
use super::record::Record;
use super::rows::{Class, Row};
use crate::ir::Context;

/// The work of running one op, besides one unit for each element.
const OP_WORK: u64 = 50;
/// Regions and calls inside each other.
const MAX_DEPTH: usize = 400;
/// Words of 8 bytes in all values that are still needed.
const MAX_LIVE_WORDS: usize = 1 << 27;

pub type Values = Done<Vec<Value>>;

pub struct Kernel {
    pub name: &'static str,
    pub class: Class,
    pub run: fn(&mut Call) -> Values,
}

/// Lists the functions of a file as its `KERNELS`, by class.
macro_rules! kernels {
    ($($class:ident: $($name:ident)*;)*) => {
        pub const KERNELS: &[Kernel] =
            &[$($(Kernel { name: stringify!($name), class: crate::eval::rows::Class::$class, run: $name },)*)*];
    };
}
pub(super) use kernels;

/// One op about to be computed. `call.rs` has what kernels ask of it.
pub struct Call<'c, 'a> {
    pub machine: &'c mut Machine<'a>,
    pub instruction: &'a Instruction,
    pub row: &'static Row,
    pub operands: Vec<Value>,
    /// Which one a branch takes.
    pub successor: Option<usize>,
}

pub struct Machine<'a> {
    pub context: &'a Context,
    pub program: &'a Program,
    pub kernels: &'static [&'static Kernel],
    pub state: &'a mut State,
}

/// All of an evaluation that changes.
#[derive(Default)]
pub struct State {
    pub frame: Vec<Option<Value>>,
    pub work: u64,
    pub work_limit: u64,
    pub record: Option<Record>,
    /// By name, each with what it held at first.
    pub globals: BTreeMap<String, (Tensor, Memory)>,
    /// The loop indices of the innermost linalg op.
    pub indices: Vec<Tensor>,
    /// Makes rounding errors on purpose.
    pub noise: Option<Rng>,
    /// What every zero becomes in an op that may ignore their signs.
    pub zero: Option<f64>,
    pub met: Met,
    /// Set while a region on scalars runs on whole tensors.
    is_in_lanes: bool,
    depth: usize,
    live_words: usize,
}

/// What an evaluation has met that leaves its result open.
#[derive(Clone, Copy, Default)]
pub struct Met {
    pub ignored_sign_of_zero: bool,
    pub approximation: bool,
    /// An infinity from finite operands. It is looked for only under noise.
    pub overflow: bool,
}

/// A place in a region.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub block: usize,
    pub index: usize,
}

impl State {
    pub fn new(work_limit: u64) -> Self {
        State { work_limit, ..State::default() }
    }

    pub fn spend(&mut self, work: u64) -> Done {
        self.work = self.work.saturating_add(work);
        match self.work <= self.work_limit {
            true => Ok(()),
            false => Err(limit(format!("takes the evaluation beyond its limit of {} units of work", self.work_limit))),
        }
    }

    pub fn set(&mut self, slot: &Slot, value: Value) -> Done {
        if let Some(record) = self.record.as_mut().filter(|_| !self.is_in_lanes) {
            record.note(slot.value, &value);
        }
        self.free(slot.index);
        self.live_words = self.live_words.saturating_add(value.size());
        self.frame[slot.index] = Some(value);
        match self.live_words <= MAX_LIVE_WORDS {
            true => Ok(()),
            false => Err(limit(format!("takes the evaluation beyond {} MiB of values", MAX_LIVE_WORDS >> 17))),
        }
    }

    fn free(&mut self, index: usize) {
        self.live_words = self.live_words.saturating_sub(self.frame[index].take().map_or(0, |value| value.size()));
    }
}

impl<'a> Machine<'a> {
    /// Gives a block its arguments. One that takes none ignores them.
    pub fn enter(&mut self, region: &Region, block: usize, args: Vec<Value>) -> Done<Cursor> {
        let slots = &region.blocks.get(block).ok_or_else(|| unsupported("has a region without a body"))?.args;
        ensure(slots.is_empty() || slots.len() == args.len(), "passes the wrong number of values")?;
        for (slot, value) in slots.iter().zip(args) {
            self.check(&value, &slot.ty)?;
            self.state.set(slot, value)?;
        }
        Ok(Cursor { block, index: 0 })
    }

    /// Runs one op, and gives the values that the region yields if that was its last.
    pub fn step(&mut self, region: &'a Region, cursor: &mut Cursor) -> Done<Option<Vec<Value>>> {
        let Some(instruction) = region.blocks[cursor.block].instructions.get(cursor.index) else {
            return Ok(Some(Vec::new()));
        };
        cursor.index += 1;
        self.execute(region, instruction, cursor)
            .map_err(|stop| stop.at(instruction.op, &self.context[instruction.name]))
    }

    pub fn run_region(&mut self, region: &'a Region, args: Vec<Value>) -> Values {
        if self.state.depth >= MAX_DEPTH {
            return Err(limit(format!("is inside more than {MAX_DEPTH} calls and regions")));
        }
        self.state.spend(OP_WORK)?;
        let mut cursor = self.enter(region, 0, args)?;
        self.state.depth += 1;
        loop {
            if let Some(results) = self.step(region, &mut cursor)? {
                self.state.depth -= 1;
                return Ok(results);
            }
        }
    }

    pub fn run_function(&mut self, index: usize, args: Vec<Value>) -> Values {
        let function = &self.program.functions[index];
        self.state.spend(function.slots as u64)?;
        let outer = std::mem::replace(&mut self.state.frame, vec![None; function.slots]);
        let live_words = self.state.live_words;
        let results = self.run_region(&function.body, args);
        self.state.frame = outer;
        self.state.live_words = live_words;
        results
    }

    /// Runs a region that takes scalars on every element of `args`, which have the given shape.
    pub fn run_on_elements(&mut self, region: &'a Region, shape: &[i64], args: &[Tensor]) -> Done<Vec<Tensor>> {
        let tensor = |value: &Value| value.tensor().cloned().ok_or_else(|| undefined("yields what is no number"));
        if region.is_pointwise || shape.is_empty() {
            let outer = self.state.is_in_lanes;
            self.state.is_in_lanes |= !shape.is_empty();
            let results = self.run_region(region, args.iter().cloned().map(Value::from).collect());
            self.state.is_in_lanes = outer;
            return results?.iter().map(|value| tensor(value)?.broadcast_to(shape)).collect();
        }
        let types = region.terminator().into_iter().flat_map(|it| &it.operands).filter_map(|slot| slot.ty.numbers());
        let mut columns: Vec<_> = types.map(|ty| (ty.element, Vec::new())).collect();
        for index in 0..shape.iter().product::<i64>() as usize {
            let scalars = args.iter().map(|arg| arg.take(&[], &[index]).map(Value::from)).collect::<Done<_>>()?;
            for (column, value) in columns.iter_mut().zip(self.run_region(region, scalars)?) {
                column.1.push(tensor(&value)?.only()?);
            }
        }
        columns.into_iter().map(|(element, scalars)| Tensor::new(element, shape, scalars)).collect()
    }

    pub fn operands(&self, instruction: &Instruction) -> Values {
        let get = |slot: &Slot| self.state.frame[slot.index].clone();
        let values: Option<_> = instruction.operands.iter().map(get).collect();
        values.ok_or_else(|| unsupported("uses a value that is not defined before it"))
    }

    fn execute(
        &mut self,
        region: &'a Region,
        instruction: &'a Instruction,
        cursor: &mut Cursor,
    ) -> Done<Option<Vec<Value>>> {
        let row = instruction.row.map_err(unsupported)?;
        let operands = self.operands(instruction)?;
        self.state.spend(OP_WORK)?;
        if instruction.regions.is_empty() {
            instruction.last_uses.iter().for_each(|&index| self.state.free(index));
        }
        if row.class == Class::Yield {
            return Ok(Some(operands));
        }
        let is_nan = |value: &Value| value.tensor().is_some_and(Tensor::has_nan);
        let may_make_nan = self.state.record.as_ref().is_some_and(|record| record.first_nan.is_none())
            && row.class != Class::Constant
            && !operands.iter().any(is_nan);
        let mut call = Call { machine: self, instruction, row, operands, successor: None };
        let results = call.compute()?;
        if let Some(successor) = call.successor {
            let (block, successor) =
                instruction.successors.get(successor).ok_or_else(|| undefined("lacks a successor"))?;
            let args = call.operands.get(successor.operands.start as usize..successor.operands.end as usize);
            let args = args.unwrap_or_default().to_vec();
            *cursor = self.enter(region, *block, args)?;
            return Ok(None);
        }
        if let Some(record) = self.state.record.as_mut().filter(|_| may_make_nan && results.iter().any(is_nan)) {
            record.first_nan.get_or_insert(instruction.op);
        }
        instruction.last_uses.iter().for_each(|&index| self.state.free(index));
        if results.len() != instruction.results.len() {
            return Err(unsupported(format!("cannot be evaluated with {} results", instruction.results.len())));
        }
        for (slot, value) in instruction.results.iter().zip(results) {
            self.check(&value, &slot.ty)?;
            self.state.set(slot, value)?;
        }
        Ok(None)
    }

    /// A value must have the type that the text says.
    fn check(&self, value: &Value, ty: &ValueType) -> Done {
        let numbers = match ty {
            ValueType::Numbers(numbers) => numbers,
            ValueType::Unknown(text) => return Err(unsupported(format!("cannot be evaluated on the type {text}"))),
            _ => return Ok(()),
        };
        if let Some(found) = value.tensor().map(Tensor::element).filter(|&found| found != numbers.element) {
            return Err(unsupported(format!("cannot be evaluated: it gives {found} for {}", numbers.element)));
        }
        match value.shape() {
            Some(shape) if self.state.is_in_lanes || numbers.admits(shape) => Ok(()),
            Some(shape) => Err(undefined(format!("gives the shape {}, which its type rules out", shape_text(shape)))),
            None => Err(undefined("gives what is no number")),
        }
    }
}

impl Call<'_, '_> {
    /// Runs the kernel on the floats that quantized operands stand for, and quantizes its results.
    pub fn compute(&mut self) -> Values {
        let Instruction { operands, results, .. } = self.instruction;
        let mut quantized = operands.iter().chain(results).filter_map(|slot| slot.ty.quantization()).peekable();
        let first = quantized.peek().copied();
        let is_dequantized = match self.row.class {
            Class::Pointwise | Class::Rounds | Class::Combines => first.is_some(),
            Class::Moves => quantized.any(|it| Some(it) != first || it.axis.is_some() || self.row.has("dequantizes")),
            _ => false,
        };
        for (slot, value) in operands.iter().zip(&mut self.operands).filter(|_| is_dequantized) {
            if let (Some(quantization), Value::Tensor(tensor)) = (slot.ty.quantization(), value) {
                *tensor = quantization.dequantize(tensor)?;
            }
        }
        let mut values = match self.row.class {
            Class::Rounds | Class::Combines if self.machine.state.noise.is_some() => self.run_with_noise()?,
            _ => self.run_with_flags()?,
        };
        let state = &mut *self.machine.state;
        for (slot, value) in results.iter().zip(&mut values) {
            let Value::Tensor(tensor) = value else { continue };
            if let Some(quantization) = slot.ty.quantization().filter(|_| is_dequantized) {
                *tensor = quantization.quantize(tensor, self.row.has("ties-away"), state.noise.as_mut())?;
            }
            if !matches!(self.row.class, Class::Constant | Class::Control) && !self.row.has("in-place") {
                state.spend(tensor.size() as u64 * if is_dequantized { 16 } else { 1 })?;
            }
        }
        Ok(values)
    }

    fn run_with_noise(&mut self) -> Values {
        let is_narrow = |it: &Tensor| it.element().float_kind().is_some_and(|kind| kind.width() < 32);
        let tensors = || self.operands.iter().filter_map(Value::tensor);
        // The partial sums of a narrow type may be rounded though the whole sum is short.
        let hides_rounding = self.row.class == Class::Combines && tensors().any(is_narrow);
        let is_exact = !hides_rounding && tensors().all(is_short);
        let is_finite =
            |it: &Tensor| it.stored().all(|scalar| scalar == Scalar::Poison || scalar.complex().is_finite());
        let were_finite = tensors().all(is_finite);
        let exact: Vec<_> = tensors().cloned().collect();
        let mut random = self.machine.state.noise.as_mut().map_or_else(|| Rng::with_seed(0), Rng::fork);
        change_tensors(&mut self.operands, |tensor| jitter(tensor, &mut random, hides_rounding))?;
        let mut results = self.run_with_flags()?;
        let overflows = |result: &Tensor| {
            let is_finite_at = |it: &Tensor, index| it.count() != result.count() || it.get(index).complex().is_finite();
            let is_fresh = |index| !is_finite_at(result, index) && exact.iter().all(|it| is_finite_at(it, index));
            !is_finite(result) && (were_finite || self.row.class == Class::Rounds && (0..result.count()).any(is_fresh))
        };
        self.machine.state.met.overflow |= results.iter().filter_map(Value::tensor).any(overflows);
        change_tensors(&mut results, |tensor| jitter(tensor, &mut random, !is_exact))?;
        self.machine.state.spend(results.iter().chain(&self.operands).map(|it| 8 * it.size() as u64).sum())?;
        Ok(results)
    }

    fn run_with_flags(&mut self) -> Values {
        let run = self.machine.kernels[self.row.kernel].run;
        let flags = self.instruction.flags;
        if flags == Flags::default() || !matches!(self.row.class, Class::Pointwise | Class::Rounds) {
            return run(self);
        }
        let state = &mut *self.machine.state;
        state.met.approximation |= flags.is_approximate;
        state.met.ignored_sign_of_zero |= flags.no_signed_zeros;
        let zero = state.zero.filter(|_| flags.no_signed_zeros);
        let relax = |tensor: &Tensor| {
            map([tensor], tensor.element(), |[scalar]| match scalar {
                Scalar::Float(it) if flags.no_nans && it.is_nan() || flags.no_infinities && it.is_infinite() => {
                    Scalar::Poison
                }
                Scalar::Float(it) if it == 0.0 => Scalar::Float(zero.unwrap_or(it)),
                other => other,
            })
        };
        change_tensors(&mut self.operands, relax)?;
        let mut results = run(self)?;
        change_tensors(&mut results, relax).map(|()| results)
    }
}

fn change_tensors(values: &mut [Value], mut change: impl FnMut(&Tensor) -> Done<Tensor>) -> Done {
    for value in values {
        if let Value::Tensor(tensor) = value
            && tensor.element().float_kind().is_some()
        {
            *tensor = change(tensor)?;
        }
    }
    Ok(())
}
