//! Lists of values that must agree in number and types: at branches, calls, returns and yields.

use super::Verifier;
use super::types::TypeMatch;
use crate::analysis::links::{Flows, exits, uses_of};
use crate::analysis::symbol_name;
use crate::dialect::Trait;
use crate::dialect::rules::{Alignment, Flow, FlowEnd, Holder};
use crate::ir::{Attr, Ir, OpId, Type, TypeId, Use};
use crate::source::count;

/// The other side of a comparison: its types, and what to call one of them.
struct Expected {
    types: Vec<Option<TypeId>>,
    noun: &'static str,
    owner: String,
}

/// The inputs and results of a function, if it has a builtin function type.
fn function_type(ir: &Ir, function: OpId) -> Option<(&[TypeId], &[TypeId])> {
    let Attr::Type(ty) = ir[ir.attr(function, "function_type")?] else { return None };
    if let Type::Function { inputs, results } = &ir[ty] { Some((inputs, results)) } else { None }
}

fn of_function(ir: &Ir, function: OpId, types: &[TypeId], noun: &'static str) -> Expected {
    let owner = symbol_name(ir, function).map_or_else(|| ir.op_name(function).into(), |name| format!("@{name}"));
    Expected { types: types.iter().copied().map(Some).collect(), noun, owner }
}

impl Verifier<'_> {
    /// Compares the operands `uses` of `op` with what they become.
    fn compare(&mut self, op: OpId, uses: &[Use], expected: &Expected, likeness: TypeMatch) {
        let Expected { types, noun, owner } = expected;
        if uses.len() != types.len() {
            let (given, wanted) = (count(uses.len(), "value"), count(types.len(), noun));
            let message = format!("{} passes {given}, but {owner} has {wanted}", self.ir.op_name(op));
            return self.report(op, None, message);
        }
        for (number, (&at, &wanted)) in uses.iter().zip(types).enumerate() {
            let given = self.ir[at.op].operand(at.index as usize).and_then(|value| self.ty(value));
            if let Some((given, wanted)) = self.differing(given, wanted, likeness) {
                let message =
                    format!("{} is {given}, but {noun} {number} of {owner} is {wanted}", self.operand_text(at));
                self.report(at.op, Some(at.index), message);
            }
        }
    }

    pub(super) fn branches(&mut self, op: OpId) {
        let ir = self.ir;
        if ir[op].successors().is_empty() || ir[op].is_inferred() {
            return;
        }
        let Some(def) = self.def(op).filter(|def| def.passes.len() == def.successors.len()) else { return };
        // Without the sizes of its groups, which operands go where is not known.
        for successor in ir[op]
            .successors()
            .iter()
            .filter(|to| ir[to.block].body().is_some() && def.operand_ranges(ir, op).is_some())
        {
            let block = &ir[successor.block];
            let owner = block.label().map_or("the entry block".into(), |label| ir[label].to_string());
            let expected =
                Expected { types: block.args().iter().map(|&arg| self.ty(arg)).collect(), noun: "argument", owner };
            self.compare(
                op,
                &uses_of(op, successor.operands.start as usize..successor.operands.end as usize),
                &expected,
                TypeMatch::Same,
            );
        }
    }

    pub(super) fn signatures(&mut self, flows: &Flows) {
        let Flows { ir, op, def, .. } = *flows;
        if def.has(Trait::Function) {
            self.function(op);
        }
        for attribute in def.callees().filter(|_| self.is_whole).collect::<indexmap::IndexSet<_>>() {
            if self.symbols.targets(ir, op, attribute).contains(&None) {
                let name = ir.attr(op, attribute).map(|attr| ir.context.attr_preview(attr, 200)).unwrap_or_default();
                self.report(op, None, format!("{} refers to {name}, which is not defined", ir.op_name(op)));
            }
        }
        let likeness = TypeMatch::of(def);
        def.flows.iter().filter(|flow| flow.is_checked).for_each(|flow| self.flow(flows, flow, likeness));
    }

    fn function(&mut self, op: OpId) {
        let ir = self.ir;
        let Some(((inputs, results), &body)) = function_type(ir, op).zip(ir[op].regions().first()) else { return };
        let dialect = |op: OpId| ir.op_name(op).split('.').next();
        let is_return = |&exit: &OpId| {
            dialect(exit) == dialect(op)
                && !ir[exit].is_inferred()
                && self.dialects.op_has(ir.op_name(exit), Trait::ReturnLike)
        };
        for exit in exits(ir, self.dialects, body).filter(is_return).collect::<Vec<_>>() {
            self.compare(
                exit,
                &uses_of(exit, 0..ir[exit].operands().len()),
                &of_function(ir, op, results, "result"),
                TypeMatch::Same,
            );
        }
        // Some functions have more arguments than their type has inputs.
        let Some(&entry) = ir[body].blocks().first() else { return };
        for (number, &input) in inputs.iter().enumerate() {
            let message = match ir[entry].args().get(number) {
                None => format!("has no argument {number}, which its type has"),
                Some(&arg) => match self.differing(self.ty(arg), Some(input), TypeMatch::Same) {
                    Some((given, wanted)) => format!("has argument {number} as {given}, but its type says {wanted}"),
                    None => continue,
                },
            };
            return self.report(
                op,
                None,
                format!("the entry block of {} {message}", of_function(ir, op, &[], "").owner),
            );
        }
    }

    fn flow(&mut self, flows: &Flows, flow: &Flow, likeness: TypeMatch) {
        let Flows { ir, op, .. } = *flows;
        let signatures = |attribute: &str| {
            let callees = flows.symbols.targets(ir, op, attribute).into_iter().flatten();
            callees.filter_map(|callee| Some((callee, function_type(ir, callee)?))).collect::<Vec<_>>()
        };
        // A callee is held to its type, which it has even without a body.
        if let FlowEnd::Yields(Holder::Callee(attribute)) = &flow.from.place {
            let own =
                flow.to.iter().filter(|end| matches!(end.place, FlowEnd::Own(_))).flat_map(|end| flows.sinks(end));
            for (sink, (callee, (_, results))) in
                own.flat_map(|sink| signatures(attribute).into_iter().map(move |it| (sink.values.clone(), it)))
            {
                let types = sink.iter().map(|&value| self.ty(value)).collect();
                self.compare_results(op, types, &of_function(ir, callee, results, "result"), likeness);
            }
            return;
        }
        let is_known = |verifier: &mut Self, exit: OpId| verifier.def(exit).is_some() && !ir[exit].is_inferred();
        for source in flows.sources(&flow.from) {
            for end in flow.to.iter().filter(|_| is_known(self, source.op)).collect::<Vec<_>>() {
                let sinks: Vec<_> = match &end.place {
                    FlowEnd::Args(Holder::Callee(attribute)) => signatures(attribute)
                        .into_iter()
                        .map(|(callee, (inputs, _))| of_function(ir, callee, inputs, "argument"))
                        .collect(),
                    _ => {
                        let expected = |sink: crate::analysis::links::Sink| {
                            let (noun, of) = if sink.is_args { ("argument", "the region of ") } else { ("result", "") };
                            Expected {
                                types: sink.values.iter().map(|&value| self.ty(value)).collect(),
                                noun,
                                owner: format!("{of}{}", ir.op_name(op)),
                            }
                        };
                        flows.sinks(end).into_iter().map(expected).collect()
                    }
                };
                for sink in sinks {
                    let ((uses, _), (types, _)) = flows.align((&flow.from, &source.uses), (end, &sink.types));
                    if flow.from.alignment == Alignment::Merged {
                        let expected = Expected { types: types.iter().copied().take(1).collect(), ..sink };
                        uses.iter().for_each(|&at| self.compare(source.op, &[at], &expected, TypeMatch::Element));
                    } else {
                        self.compare(source.op, uses, &Expected { types: types.to_vec(), ..sink }, likeness);
                    }
                }
            }
        }
    }

    fn compare_results(&mut self, op: OpId, types: Vec<Option<TypeId>>, expected: &Expected, likeness: TypeMatch) {
        let (name, owner) = (self.ir.op_name(op), &expected.owner);
        if types.len() != expected.types.len() {
            return self.report(
                op,
                None,
                format!("{name} has {} results, but {owner} gives {}", types.len(), expected.types.len()),
            );
        }
        for (number, (&given, &wanted)) in types.iter().zip(&expected.types).enumerate() {
            if let Some((given, wanted)) = self.differing(given, wanted, likeness) {
                self.report(op, None, format!("result {number} of {name} is {given}, but {owner} gives {wanted}"));
            }
        }
    }
}
