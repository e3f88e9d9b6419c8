//! The verifier. A rule is applied only where a table states it for the op, and never to a type that was inferred.

mod constraints;
mod signatures;
mod types;

use super::links::Flows;
use super::{Dominance, Symbols, Violation, reachable_blocks, symbol_name};
use crate::dialect::{Arity, Dialects, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, Slot, Trait};
use crate::ir::{AttrId, BlockId, Ir, Name, OpId, RegionId, TypeId, Use, ValueId};
use crate::source::{Diagnostic, Severity, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// More findings than this help nobody.
const MAX_FINDINGS: usize = 1000;

/// Something that MLIR's verifier would refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The op at fault.
    pub op: OpId,
    /// The operand of `op` that is wrong.
    pub operand: Option<u32>,
    /// What is wrong with it.
    pub message: String,
    /// A warning, if the dialect's own verifier or another release of it may allow it.
    pub severity: Severity,
}

impl Finding {
    pub(crate) fn error(op: OpId, operand: Option<u32>, message: String) -> Self {
        Finding { op, operand, message, severity: Severity::Error }
    }

    pub(crate) fn is_doubtful(&self) -> bool {
        self.severity != Severity::Error
    }

    /// What a step that brings it about does.
    pub(crate) fn effect(&self) -> &'static str {
        if self.is_doubtful() { "may break the IR" } else { "breaks the IR" }
    }

    /// That, and how.
    pub(crate) fn effect_and_cause(&self) -> String {
        format!("{}: {}", self.effect(), self.message)
    }

    /// A diagnostic at the operand or op, or else at the nearest op around it that has a place in the text.
    pub fn diagnostic(
        &self,
        ir: &Ir,
        name: impl Fn(OpId) -> Option<Span>,
        operand: impl Fn(OpId, u32) -> Option<Span>,
    ) -> Diagnostic {
        let around = || std::iter::once(self.op).chain(ir.ancestors(self.op)).find_map(name);
        let span = self.operand.and_then(|index| operand(self.op, index)).or_else(around);
        let mut diagnostic = Diagnostic::error(span.unwrap_or_default(), &self.message);
        diagnostic.severity = self.severity;
        diagnostic
    }
}

struct Verifier<'a> {
    ir: &'a Ir,
    dialects: &'a Dialects,
    symbols: &'a Symbols,
    defs: FxHashMap<Name, Option<&'a OpDef>>,
    dominance: Dominance,
    reachable: FxHashMap<RegionId, FxHashSet<BlockId>>,
    /// A dump of one function does not show the others that it calls.
    is_whole: bool,
    /// Ops whose counts and types are known and right. Most ops of a large program repeat an earlier one in these.
    sound: FxHashSet<Signature>,
    findings: Vec<Finding>,
}

/// All that the checks of an op's own counts and types look at.
#[derive(PartialEq, Eq, Hash)]
struct Signature {
    name: Name,
    dictionaries: [AttrId; 2],
    operands: usize,
    /// Of the operands and then the results, each with whether it is a guess.
    types: Box<[(Option<TypeId>, bool)]>,
}

impl Signature {
    fn of(ir: &Ir, op: OpId) -> Self {
        let op = &ir[op];
        let values = op.operands().chain(op.results().iter().copied());
        Signature {
            name: op.name(),
            dictionaries: [op.properties(), op.attributes()],
            operands: op.operands().len(),
            types: values.map(|value| (ir[value].ty(), ir[value].type_is_guess())).collect(),
        }
    }
}

/// What is wrong with the IR, in written order.
pub fn verify(ir: &Ir, dialects: &Dialects) -> Vec<Finding> {
    let symbols = &Symbols::new(ir);
    let mut verifier = Verifier::new(ir, dialects, symbols);
    for part in ir.parts() {
        verifier.is_whole = part.title.is_none() || ir[part.root].span().is_some();
        for op in ir.walk(part.root) {
            let before = verifier.findings.len();
            if before < MAX_FINDINGS {
                verifier.op(op);
            }
            // Warnings must not use up the room that errors need.
            if before >= MAX_FINDINGS / 2 {
                verifier.findings.extract_if(before.., |it| it.severity != Severity::Error).for_each(drop);
            }
        }
    }
    verifier.findings
}

/// The first thing wrong with the number or the types of the operands and results of `op`. Looks at no other op.
pub fn verify_signature(ir: &Ir, dialects: &Dialects, op: OpId) -> Option<Finding> {
    let def = dialects.op(ir.op_name(op)).filter(|_| !ir[op].is_inferred())?;
    let symbols = &Symbols::default();
    let mut verifier = Verifier::new(ir, dialects, symbols);
    if verifier.counts(op, def) {
        verifier.types(&Flows { ir, dialects, symbols, op, def });
    }
    verifier.findings.into_iter().next()
}

impl<'a> Verifier<'a> {
    fn new(ir: &'a Ir, dialects: &'a Dialects, symbols: &'a Symbols) -> Self {
        let (defs, dominance, reachable, sound, findings) = Default::default();
        Verifier { ir, dialects, symbols, defs, dominance, reachable, is_whole: false, sound, findings }
    }

    fn def(&mut self, op: OpId) -> Option<&'a OpDef> {
        *self.defs.entry(self.ir[op].name()).or_insert_with(|| self.dialects.op(self.ir.op_name(op)))
    }

    fn report(&mut self, op: OpId, operand: Option<u32>, message: String) {
        self.findings.push(Finding::error(op, operand, message));
    }

    /// Makes warnings of the findings from `first` on, unless all releases agree on what `def` takes.
    fn allow_for_releases(&mut self, def: &OpDef, first: usize) {
        for finding in self.findings[first..].iter_mut().filter(|_| !def.has(Trait::Core)) {
            finding.severity = Severity::Warning;
        }
    }

    /// `operand 1 of arith.addi (%b)`
    fn operand_text(&self, at: Use) -> String {
        let name = self.ir[at.op].operand(at.index as usize).and_then(|value| self.ir.value_name(value));
        format!(
            "operand {} of {}{}",
            at.index,
            self.ir.op_name(at.op),
            name.map(|name| format!(" ({name})")).unwrap_or_default()
        )
    }

    /// The type of a value, if its definition states it.
    fn ty(&self, value: ValueId) -> Option<TypeId> {
        self.ir[value].ty().filter(|_| !self.ir[value].type_is_guess())
    }

    fn op(&mut self, op: OpId) {
        self.uses(op);
        self.branches(op);
        let Some(def) = self.def(op) else { return };
        self.structure(op, def);
        if self.ir[op].is_inferred() {
            return;
        }
        let flows = Flows { ir: self.ir, dialects: self.dialects, symbols: self.symbols, op, def };
        let (signature, before) = (Signature::of(self.ir, op), self.findings.len());
        if !self.sound.contains(&signature) {
            if !self.counts(op, def) {
                return;
            }
            self.types(&flows);
            if self.findings.len() == before {
                self.sound.insert(signature);
            }
        }
        self.signatures(&flows);
    }

    fn uses(&mut self, op: OpId) {
        let ir = self.ir;
        for (value, index) in ir[op].operands().zip(0..) {
            let how = match self.dominance.violation(ir, self.dialects, value, op) {
                Some(Violation::NotDominated) if self.is_reachable(op) => {
                    "is used where its definition may not have run".into()
                }
                Some(Violation::OutOfScope) => "is used outside the region that defines it".into(),
                Some(Violation::Isolated(outer)) => {
                    format!("is defined outside {}, which is isolated from above", ir.op_name(outer))
                }
                _ => continue,
            };
            self.report(op, Some(index), format!("{} {how}", self.operand_text(Use { op, index })));
        }
    }

    /// Order does not count in a block that control never reaches.
    fn is_reachable(&mut self, op: OpId) -> bool {
        let ir = self.ir;
        let Some((block, region)) = ir[op].block().and_then(|block| Some((block, ir[block].region()?))) else {
            return true;
        };
        self.reachable
            .entry(region)
            .or_insert_with(|| reachable_blocks(ir, region).into_iter().collect())
            .contains(&block)
    }

    fn structure(&mut self, op: OpId, def: &OpDef) {
        let (ir, name) = (self.ir, self.ir.op_name(op));
        if let Some(next) = ir[op].next().filter(|_| def.has(Trait::Terminator)) {
            self.report(op, None, format!("{name} must end its block, but {} follows it", ir.op_name(next)));
        }
        // The top of a fragment may have been cut out of anything.
        if let Some(parent) = ir.parent(op).filter(|&parent| ir[parent].span().is_some() && !def.parents.is_empty())
            && !def.parents.iter().any(|allowed| allowed == ir.op_name(parent))
        {
            self.report(
                op,
                None,
                format!("{name} belongs directly in {}, not in {}", def.parents.join(" or "), ir.op_name(parent)),
            );
        }
        for &region in ir[op].regions() {
            if def.has(Trait::SingleBlock) && ir[region].blocks().len() > 1 {
                self.report(
                    op,
                    None,
                    format!("a region of {name} has {} blocks, but may have only one", ir[region].blocks().len()),
                );
            }
            for &block in
                ir[region].blocks().iter().filter(|&&block| !def.has(Trait::NoTerminator) && !ir[block].is_elided())
            {
                match ir[block].last() {
                    Some(last) if self.def(last).is_some_and(|def| !def.has(Trait::Terminator)) => self.report(
                        last,
                        None,
                        format!("a block of {name} ends with {}, which is no terminator", ir.op_name(last)),
                    ),
                    // A block that is only referred to has been reported by the reader.
                    None if ir[block].body().is_some() => {
                        self.report(op, None, format!("a block of {name} is empty, but needs a terminator"))
                    }
                    _ => {}
                }
            }
        }
        for child in ir.blocks_of(op).filter(|_| def.has(Trait::SymbolTable)).flat_map(|block| ir.ops_in(block)) {
            // What looks like the name of an inferred op may be a reference.
            if let Some(symbol) = symbol_name(ir, child)
                && self.symbols.find(op, symbol).is_some_and(|first| first != child && !ir[first].is_inferred())
                && !ir[child].is_inferred()
            {
                self.report(child, None, format!("@{symbol} is defined twice"));
            }
        }
    }

    /// Whether each group of operands and results is known, and has a size that it may have.
    fn counts(&mut self, op: OpId, def: &OpDef) -> bool {
        let (ir, data) = (self.ir, &self.ir[op]);
        let sides = [
            (
                "operand",
                Trait::OperandSegments,
                &def.operands,
                data.operands().len(),
                OPERAND_SEGMENTS,
                def.operand_ranges(ir, op),
            ),
            (
                "result",
                Trait::ResultSegments,
                &def.results,
                data.results().len(),
                RESULT_SEGMENTS,
                def.result_ranges(ir, op),
            ),
        ];
        let mut is_known = true;
        for (noun, segmented, slots, count, segments, ranges) in sides {
            let count_of = |arity| slots.iter().filter(|slot: &&Slot| slot.arity == arity).count();
            let (least, varying) = (count_of(Arity::One), slots.len() - count_of(Arity::One));
            let has_segments = def.has(segmented) && ir.attr(op, segments).is_some();
            // A row that names no results is silent on those that its terminator gives.
            let is_silent = noun == "result" && slots.is_empty() && !def.flows.is_empty();
            is_known &= (ranges.is_some() || is_silent) && (varying < 2 || has_segments);
            if ranges.is_none() && !is_silent && (varying < 2 || has_segments || count < least) {
                let wanted = match (varying, count_of(Arity::Variadic)) {
                    _ if has_segments => format!("those that `{segments}` counts"),
                    (0, _) => least.to_string(),
                    (_, 0) => format!("{least} to {}", slots.len()),
                    _ => format!("at least {least}"),
                };
                let found = crate::source::count(count, noun);
                self.report(op, None, format!("{} has {found}, but takes {wanted}", ir.op_name(op)));
                self.allow_for_releases(def, self.findings.len() - 1);
            }
        }
        is_known
    }
}
