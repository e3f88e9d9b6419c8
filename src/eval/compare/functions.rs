//! Comparing whole functions.

use super::check::Check;
use super::pair::Pair;
use super::search::Effort;
use crate::analysis::symbol_name;
use crate::eval::compile::{self, is_private};
use crate::eval::data::{Stop, ValueType, unsupported};
use crate::eval::program::Program;
use crate::eval::run::{arguments, functions};
use crate::ir::{Attr, Ir, OpId, Type, ValueId};

/// One function, as it is at some time.
pub(super) struct Side {
    program: Program,
    names: Vec<String>,
    types: Vec<ValueType>,
    /// What it returns, if it has one block.
    results: Vec<ValueId>,
    is_public: bool,
}

pub(super) fn name_of(ir: &Ir, value: ValueId) -> String {
    ir.value_name(value).unwrap_or_else(|| "a value without a name".into())
}

impl Side {
    pub fn new(ir: &Ir, function: OpId) -> Self {
        let types = match ir.attr(function, "function_type").map(|attr| &ir[attr]) {
            Some(&Attr::Type(ty)) if let Type::Function { results, .. } = &ir[ty] => &results[..],
            _ => &[],
        };
        let only_block = ir.blocks_of(function).next().filter(|_| ir.blocks_of(function).count() == 1);
        Side {
            program: compile::function(ir, function),
            names: arguments(ir, function).iter().map(|&value| name_of(ir, value)).collect(),
            types: types.iter().map(|&ty| ValueType::of(&ir.context, Some(ty))).collect(),
            results: only_block
                .and_then(|block| ir[block].last())
                .into_iter()
                .flat_map(|op| ir[op].operands())
                .collect(),
            is_public: !is_private(ir, function),
        }
    }

    pub fn pair(self, after: Side) -> Result<Pair, Stop> {
        // A tensor may have become a memref, and an integer may have lost its sign.
        let essence = |program: &Program| -> Vec<_> {
            let essence =
                |ty: &ValueType| ty.numbers().map(|it| (it.element.with_sign(false), it.quantization.clone()));
            program.inputs().iter().map(|slot| essence(&slot.ty)).collect()
        };
        if essence(&self.program) != essence(&after.program) || self.types.len() != after.types.len() {
            return Err(unsupported("the two functions do not take and give the same kinds of value"));
        }
        let output = |at: usize| {
            let name = if self.types.len() == 1 { "the result".into() } else { format!("result {at}") };
            (name, [&self, &after].map(|side| side.results.get(at).copied()))
        };
        Ok(Pair {
            outputs: (0..self.types.len()).map(output).collect(),
            programs: [self.program, after.program],
            input_names: self.names,
            types: [self.types, after.types],
            is_reachable: self.is_public,
        })
    }
}

/// The functions of two texts that have the same name: the public ones, or all if there are no such.
pub fn common_functions(before: &Ir, after: &Ir) -> Vec<[OpId; 2]> {
    let mut others = rustc_hash::FxHashMap::<_, Vec<_>>::default();
    for op in functions(after).into_iter().rev() {
        others.entry(symbol_name(after, op)).or_default().push(op);
    }
    let partner = |op: OpId| Some([op, others.get_mut(&symbol_name(before, op))?.pop()?]);
    let mut pairs: Vec<_> = functions(before).into_iter().filter_map(partner).collect();
    // A pass may change what a private function does, together with its callers.
    if pairs.iter().any(|pair| !is_private(before, pair[0])) {
        pairs.retain(|pair| !is_private(before, pair[0]));
    }
    pairs
}

/// Whether the second function computes what the first does. Each is of its own IR.
pub fn check_functions(irs: [&Ir; 2], functions: [OpId; 2], effort: Effort) -> Check {
    match Side::new(irs[0], functions[0]).pair(Side::new(irs[1], functions[1])) {
        Ok(pair) => Check::new(Pair { is_reachable: true, ..pair }, None, effort),
        Err(stop) => Check::refused(stop, false),
    }
}
