//! Evaluating a function on one set of inputs.

use fastrand::Rng;

use super::compile::{self, is_function, is_private};
use super::data::{self, Done, Memory, Stop, Value, undefined};
use super::draw::{Drawer, Style};
use super::kernels::KERNELS;
use super::machine::{Cursor, Machine, State};
use super::program::Program;
use super::record::Record;
use crate::analysis::symbol_name;
use crate::ir::{Context, Ir, OpId, ValueId};

/// The work that [`Run`] is given by default: about a minute.
pub const RUN_WORK: u64 = 20_000_000_000;

/// A program on its way.
pub(super) struct Execution {
    pub state: State,
    cursor: Cursor,
    /// The arguments as it got them, which shows what it has left in a memref.
    pub args: Vec<Value>,
}

impl Execution {
    pub fn new(program: &Program, work_limit: u64) -> Self {
        let mut state = State::new(work_limit);
        state.frame = vec![None; program.functions[0].slots];
        Execution { state, cursor: Cursor::default(), args: Vec::new() }
    }

    /// A tensor that is given for a memref becomes the contents of a new one.
    fn start(&mut self, program: &Program, context: &Context, mut args: Vec<Value>) -> Done {
        for (slot, arg) in program.inputs().iter().zip(&mut args) {
            if let (Some(ty), Some(contents)) = (slot.ty.numbers().filter(|ty| ty.is_memory), arg.tensor()) {
                *arg = Memory::new(contents.clone(), !ty.has_layout).into();
            }
        }
        self.args = args.clone();
        let mut machine = Machine { context, program, kernels: &KERNELS, state: &mut self.state };
        machine.enter(&program.functions[0].body, 0, args).map(drop)
    }

    /// Runs ops of the function's body until it returns, or its work has reached `pause`.
    fn advance(&mut self, program: &Program, context: &Context, pause: u64) -> Done<Option<Vec<Value>>> {
        let mut machine = Machine { context, program, kernels: &KERNELS, state: &mut self.state };
        loop {
            let results = machine.step(&program.functions[0].body, &mut self.cursor)?;
            if results.is_some() || machine.state.work >= pause {
                return Ok(results);
            }
        }
    }

    pub fn finish(&mut self, program: &Program, context: &Context, args: Vec<Value>) -> Done<Vec<Value>> {
        self.start(program, context, args)?;
        self.advance(program, context, u64::MAX).map(Option::unwrap_or_default)
    }
}

/// The functions that have a body, in written order.
pub fn functions(ir: &Ir) -> Vec<OpId> {
    let mut found = Vec::new();
    let mut stack: Vec<_> = ir.parts().iter().rev().map(|part| part.root).collect();
    while let Some(op) = stack.pop() {
        if is_function(ir, op) {
            found.push(op);
        } else {
            let members: Vec<_> = ir.blocks_of(op).flat_map(|block| ir.ops_in(block)).collect();
            stack.extend(members.into_iter().rev());
        }
    }
    found
}

/// `@main`; or else the only function, the only public one, or the only one without arguments.
pub fn entry_point(ir: &Ir) -> Option<OpId> {
    let all = functions(ir);
    let only = |holds: &dyn Fn(OpId) -> bool| {
        let mut fitting = all.iter().copied().filter(|&op| holds(op));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let main = all.iter().copied().find(|&op| symbol_name(ir, op) == Some("main"));
    main.or_else(|| only(&|_| true))
        .or_else(|| only(&|op| !is_private(ir, op)))
        .or_else(|| only(&|op| arguments(ir, op).is_empty()))
}

/// Those of a function's entry block.
pub fn arguments(ir: &Ir, function: OpId) -> &[ValueId] {
    ir.blocks_of(function).next().map_or(&[], |block| ir[block].args())
}

/// The inputs of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// By the place of their argument, in the form of [`Value::text`]. Those that are blank or missing are drawn.
    pub given: Vec<String>,
    /// What they are drawn from.
    pub seed: u64,
    /// Draws small positive floats, in place of those from -1 to 1.
    pub is_positive: bool,
}

/// Why a run cannot start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadInput {
    /// The text for the argument at that place, and what is wrong with it.
    Given(usize, String),
    /// No value can be drawn for an argument.
    Drawn(Stop),
}

/// An evaluation of one function, which can be paused between the ops of its body.
pub struct Run {
    program: Program,
    execution: Execution,
    inputs: Vec<Value>,
    is_started: bool,
}

impl Run {
    /// With `records`, it keeps every value.
    pub fn new(ir: &Ir, function: OpId, inputs: &Inputs, work_limit: u64, records: bool) -> Result<Self, BadInput> {
        let program = compile::function(ir, function);
        let style = if inputs.is_positive { Style::Positive } else { Style::Unit };
        let mut drawer = Drawer { random: Rng::with_seed(inputs.seed), style, size: Some(3), constants: &[] };
        let mut values = drawer.inputs(&program).map_err(BadInput::Drawn)?;
        for (at, text) in inputs.given.iter().enumerate().filter(|(_, text)| !text.trim().is_empty()) {
            let slot = program.inputs().get(at).ok_or_else(|| "the function has no such argument".to_owned());
            values[at] = slot.and_then(|slot| data::parse(text, &slot.ty)).map_err(|it| BadInput::Given(at, it))?;
        }
        let mut execution = Execution::new(&program, work_limit);
        execution.state.record = Some(Record::default()).map(|it| if records { it } else { it.without_values() });
        Ok(Run { program, execution, inputs: values, is_started: false })
    }

    /// Does about that much work. At the end it gives the results, a memref as a tensor of its contents.
    pub fn advance(&mut self, context: &Context, work: u64) -> Option<Result<Vec<Value>, Stop>> {
        let mut advance = || {
            if !std::mem::replace(&mut self.is_started, true) {
                self.execution.start(&self.program, context, self.inputs.clone())?;
            }
            let results =
                self.execution.advance(&self.program, context, self.execution.state.work.saturating_add(work))?;
            let frozen =
                |value: &Value| value.frozen().map_err(|_| undefined("the function returns memory that is freed"));
            results.map(|results| results.iter().map(frozen).collect()).transpose()
        };
        advance().transpose()
    }

    /// What the function was given.
    pub fn inputs(&self) -> &[Value] {
        &self.inputs
    }

    /// The arguments that are memrefs, by their place, with what they hold now.
    pub fn memory(&self) -> impl Iterator<Item = (usize, &Value)> {
        self.execution.args.iter().enumerate().filter(|(_, arg)| matches!(arg, Value::Memory(_)))
    }

    /// The place of the next op in its block, and how many that block has.
    pub fn progress(&self) -> (usize, usize) {
        let Cursor { block, index } = self.execution.cursor;
        (index, self.program.functions[0].body.blocks.get(block).map_or(0, |block| block.instructions.len()))
    }

    /// What it has seen so far.
    pub fn take_record(&mut self) -> Record {
        self.execution.state.record.take().unwrap_or_default()
    }
}
