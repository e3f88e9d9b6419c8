//! Two programs that take the same inputs, and what each gives.

use std::collections::BTreeMap;

use crate::eval::data::{Done, Stop, Tensor, Value, ValueType, convert};
use crate::eval::machine::{Met, State};
use crate::eval::program::Program;
use crate::eval::run::Execution;
use crate::ir::{Context, ValueId};

pub struct Pair {
    /// Before and after.
    pub programs: [Program; 2],
    pub input_names: Vec<String>,
    /// The name of each result, and its value in each program where that is one value.
    pub outputs: Vec<(String, [Option<ValueId>; 2])>,
    /// The types of the results in each program.
    pub types: [Vec<ValueType>; 2],
    pub is_reachable: bool,
}

/// What a run leaves behind.
pub struct Outcome {
    /// Results, then the contents of memref arguments. A complex tensor is split into its parts.
    pub tensors: Vec<(Output, Tensor)>,
    /// What each global held at first, and holds now.
    pub globals: BTreeMap<String, [Tensor; 2]>,
    pub met: Met,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Result(usize),
    Argument(usize),
    Global(String),
}

impl Pair {
    /// Runs one program, and adds to `work` what that took. `prepare` sets the machine up.
    pub fn run(
        &self,
        side: usize,
        contexts: [&Context; 2],
        inputs: &[Value],
        (work, limit): (&mut u64, u64),
        prepare: impl FnOnce(&mut State),
    ) -> (Result<Outcome, Stop>, State) {
        let program = &self.programs[side];
        let mut execution = Execution::new(program, limit);
        prepare(&mut execution.state);
        let args = program.inputs().iter().zip(inputs).map(|(slot, input)| match (slot.ty.numbers(), input) {
            // The sign of an integer type may differ.
            (Some(ty), Value::Tensor(tensor)) => convert(tensor, ty.element).map(Value::from),
            _ => Ok(input.clone()),
        });
        let results = args.collect::<Done<_>>().and_then(|args| execution.finish(program, contexts[side], args));
        let outcome = results.and_then(|results| self.outcome(side, &results, &execution));
        *work += execution.state.work.min(limit)
            + 200
            + outcome.iter().flat_map(|it| &it.tensors).map(|it| it.1.count() as u64).sum::<u64>();
        (outcome, execution.state)
    }

    fn outcome(&self, side: usize, results: &[Value], execution: &Execution) -> Done<Outcome> {
        let mut tensors = Vec::new();
        for (at, result) in results.iter().enumerate() {
            let [own, other] = [side, 1 - side].map(|side| self.types[side].get(at).and_then(ValueType::quantization));
            let mut stack = vec![result.frozen()?];
            while let Some(value) = stack.pop() {
                match (value, own.filter(|_| own != other)) {
                    (Value::Tensor(it), Some(quantization)) => {
                        tensors.push((Output::Result(at), quantization.dequantize(&it)?))
                    }
                    (Value::Tensor(it), None) => tensors.push((Output::Result(at), it.split_parts()?)),
                    (Value::Tuple(members), _) => stack.extend(members.iter().rev().cloned()),
                    _ => {}
                }
            }
        }
        let is_memory =
            |at: &usize| self.programs.iter().all(|it| it.inputs().get(*at).is_some_and(|it| it.ty.is_memory()));
        for at in (0..execution.args.len()).filter(is_memory) {
            // One that the function frees holds nothing that its caller may read.
            if let Ok(Value::Tensor(contents)) = execution.args[at].frozen() {
                tensors.push((Output::Argument(at), contents.split_parts()?));
            }
        }
        let globals = execution.state.globals.iter().map(|(name, (initial, memory))| {
            Ok((name.clone(), [initial.split_parts()?, memory.read(&memory.view)?.split_parts()?]))
        });
        Ok(Outcome { tensors, globals: globals.collect::<Done<_>>()?, met: execution.state.met })
    }

    pub fn name(&self, place: &Output) -> String {
        match place {
            Output::Result(at) => self.outputs.get(*at).map_or_else(|| format!("result {at}"), |it| it.0.clone()),
            Output::Argument(at) => format!("the memory of {}", self.input_names[*at]),
            Output::Global(name) => format!("@{name}"),
        }
    }
}

impl Outcome {
    /// Its tensors, then each global that any of `all` has touched.
    pub fn aligned(&self, all: &BTreeMap<String, Tensor>) -> Vec<(Output, Tensor)> {
        let global = |(name, initial): (&String, &Tensor)| {
            (Output::Global(name.clone()), self.globals.get(name).map_or(initial, |it| &it[1]).clone())
        };
        self.tensors.iter().cloned().chain(all.iter().map(global)).collect()
    }
}
