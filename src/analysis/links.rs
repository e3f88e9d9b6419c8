//! Where an operand is only passed on: into a region, a block or a callee, or out of one.

use super::Symbols;
use crate::dialect::rules::{Alignment, End, Flow, FlowEnd, Holder};
use crate::dialect::{Dialects, OpDef, Trait, Var, ranges};
use crate::ir::{Ir, OpId, RegionId, Use, ValueId};
use std::ops::Range;

/// The operand `from` becomes the value `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub from: Use,
    pub to: ValueId,
    /// The call, if `from` is in its callee.
    pub leaves: Option<OpId>,
    /// The call, if `to` is in its callee.
    pub enters: Option<OpId>,
    /// It is a cast, an identity or a view.
    pub is_cast: bool,
}

/// One list of operands that a flow starts from.
pub(super) struct Source {
    pub uses: Vec<Use>,
    /// The op that has them.
    pub op: OpId,
    pub callee: Option<OpId>,
}

/// One list of values that a flow ends at.
pub(super) struct Sink {
    pub values: Vec<ValueId>,
    pub callee: Option<OpId>,
    /// Whether they are the arguments of a block.
    pub is_args: bool,
}

/// A list, and how many of its items stand for one of the other list's.
type Aligned<'l, T> = (&'l [T], usize);

/// Reads the flows that the table gives for one op.
pub(super) struct Flows<'a> {
    pub ir: &'a Ir,
    pub dialects: &'a Dialects,
    pub symbols: &'a Symbols,
    pub op: OpId,
    pub def: &'a OpDef,
}

pub(super) fn uses_of(op: OpId, range: Range<usize>) -> Vec<Use> {
    range.map(|index| Use { op, index: index as u32 }).collect()
}

/// The terminators by which control leaves `region`.
pub(super) fn exits(ir: &Ir, dialects: &Dialects, region: RegionId) -> impl Iterator<Item = OpId> {
    let leaves = move |&op: &OpId| {
        ir[op].successors().is_empty()
            && dialects.op(ir.op_name(op)).map_or(ir[op].results().is_empty(), |def| def.has(Trait::Terminator))
    };
    ir[region].blocks().iter().filter_map(|&block| ir[block].last()).filter(leaves)
}

impl Flows<'_> {
    /// Which operands, results or regions of the op a name stands for.
    pub fn range(&self, var: Var) -> Option<Range<usize>> {
        let data = &self.ir[self.op];
        // Read by structure, operands are in written order, which tells nothing of their groups.
        let is_ordered = !data.is_inferred() || self.def.operands.len() == 1;
        match var {
            Var::Operands => Some(0..data.operands().len()),
            Var::Results => Some(0..data.results().len()),
            Var::Regions => Some(0..data.regions().len()),
            Var::Operand(index) => {
                self.def.operand_ranges(self.ir, self.op).filter(|_| is_ordered)?.get(index).cloned()
            }
            Var::Result(index) => self.def.result_ranges(self.ir, self.op)?.get(index).cloned(),
            Var::Region(index) => {
                ranges(&self.def.regions, data.regions().len(), &self.ir.context, None)?.get(index).cloned()
            }
            _ => None,
        }
    }

    /// The regions that a holder stands for, each with its function if it is a callee.
    fn regions(&self, holder: &Holder) -> Vec<(RegionId, Option<OpId>)> {
        let ir = self.ir;
        match holder {
            Holder::Region(var) => {
                ir[self.op].regions()[self.range(*var).unwrap_or(0..0)].iter().map(|&region| (region, None)).collect()
            }
            Holder::Callee(attribute) => {
                let callees = self.symbols.targets(ir, self.op, attribute).into_iter().flatten();
                callees.filter_map(|callee| Some((*ir[callee].regions().first()?, Some(callee)))).collect()
            }
        }
    }

    pub fn sources(&self, end: &End) -> Vec<Source> {
        let (ir, op) = (self.ir, self.op);
        let yields = |holder: &Holder| {
            let given = |(region, callee)| {
                exits(ir, self.dialects, region).map(move |op| Source {
                    uses: uses_of(op, 0..ir[op].operands().len()),
                    op,
                    callee,
                })
            };
            self.regions(holder).into_iter().flat_map(given).collect::<Vec<_>>()
        };
        let mut sources = match &end.place {
            FlowEnd::Own(var) => self
                .range(*var)
                .map(|range| Source { uses: uses_of(op, range), op, callee: None })
                .into_iter()
                .collect(),
            FlowEnd::Yields(holder) => yields(holder),
            FlowEnd::AllYields(var) => {
                let uses = yields(&Holder::Region(*var)).into_iter().flat_map(|source| source.uses).collect();
                vec![Source { uses, op, callee: None }]
            }
            FlowEnd::Args(_) | FlowEnd::Origin(_) => Vec::new(),
        };
        for source in &mut sources {
            source.uses.retain(|at| !ir[at.op].operand(at.index as usize).is_some_and(|value| self.is_control(value)));
        }
        sources
    }

    pub fn sinks(&self, end: &End) -> Vec<Sink> {
        let ir = self.ir;
        let results = |values: &[ValueId]| Sink {
            values: values.iter().copied().filter(|&value| !self.is_control(value)).collect(),
            callee: None,
            is_args: false,
        };
        match &end.place {
            FlowEnd::Own(var) => {
                self.range(*var).map(|range| results(&ir[self.op].results()[range])).into_iter().collect()
            }
            FlowEnd::Args(holder) => {
                let args = |(region, callee): (RegionId, _)| {
                    Some(Sink { values: ir[*ir[region].blocks().first()?].args().to_vec(), callee, is_args: true })
                };
                self.regions(holder).into_iter().filter_map(args).collect()
            }
            FlowEnd::Origin(var) => {
                let origins = self
                    .range(*var)
                    .into_iter()
                    .flatten()
                    .filter_map(|index| ir[ir[self.op].operand(index)?].defining_op());
                origins.map(|origin| results(ir[origin].results())).collect()
            }
            FlowEnd::Yields(_) | FlowEnd::AllYields(_) => Vec::new(),
        }
    }

    /// Whether the value only orders ops, and carries no data.
    pub fn is_control(&self, value: ValueId) -> bool {
        let text = self.ir[value]
            .ty()
            .and_then(|ty| if let crate::ir::Type::Opaque(text) = &self.ir[ty] { Some(&*text.0) } else { None });
        text.is_some() && text == self.def.control_type.as_deref()
    }

    /// Cuts two lists as their ends say.
    pub fn align<'l, A, B>(&self, from: (&End, &'l [A]), to: (&End, &'l [B])) -> (Aligned<'l, A>, Aligned<'l, B>) {
        let cut = |end: &End, length: usize, other: usize| match &end.alignment {
            Alignment::Skip(count) => (length.min(*count), 1),
            Alignment::Last => (length.saturating_sub(other), 1),
            Alignment::Merged => (0, length.max(1)),
            Alignment::Grouped(name) => {
                let size =
                    self.ir.attr(self.op, name).and_then(|attr| usize::try_from(self.ir.context.as_int(attr)?).ok());
                size.filter(|&size| size > 0).map_or((length, 1), |size| (0, size))
            }
        };
        let (first, second) = (cut(from.0, from.1.len(), to.1.len()), cut(to.0, to.1.len(), from.1.len()));
        ((&from.1[first.0..], first.1), (&to.1[second.0..], second.1))
    }

    fn add_links(&self, flow: &Flow, links: &mut Vec<Link>) {
        let sinks: Vec<_> =
            flow.to.iter().flat_map(|end| self.sinks(end).into_iter().map(move |sink| (end, sink))).collect();
        for source in self.sources(&flow.from) {
            for (end, sink) in &sinks {
                let ((uses, each_from), (values, each_to)) =
                    self.align((&flow.from, &source.uses), (end, &sink.values));
                let (leaves, enters) = (source.callee.map(|_| self.op), sink.callee.map(|_| self.op));
                for (uses, values) in uses.chunks(each_from).zip(values.chunks(each_to)) {
                    let pairs = uses.iter().flat_map(|&from| values.iter().map(move |&to| (from, to)));
                    links.extend(pairs.map(|(from, to)| Link { from, to, leaves, enters, is_cast: false }));
                }
            }
        }
    }
}

/// All links of the IR.
pub(super) fn links(ir: &Ir, dialects: &Dialects, symbols: &Symbols) -> Vec<Link> {
    let mut links = Vec::new();
    let mut defs = rustc_hash::FxHashMap::default();
    for op in ir.all_ops() {
        let local =
            |is_cast| move |(from, &to): (Use, &ValueId)| Link { from, to, leaves: None, enters: None, is_cast };
        for successor in ir[op].successors() {
            let passed = uses_of(op, successor.operands.start as usize..successor.operands.end as usize);
            links.extend(passed.into_iter().zip(ir[successor.block].args()).map(local(false)));
        }
        let Some(def) = *defs.entry(ir[op].name()).or_insert_with(|| dialects.op(ir.op_name(op))) else { continue };
        if def.has(Trait::Cast) || def.has(Trait::View) {
            let count = if def.has(Trait::Cast) { ir[op].operands().len() } else { ir[op].operands().len().min(1) };
            links.extend(uses_of(op, 0..count).into_iter().zip(ir[op].results()).map(local(true)));
        }
        def.flows.iter().for_each(|flow| Flows { ir, dialects, symbols, op, def }.add_links(flow, &mut links));
    }
    links
}
