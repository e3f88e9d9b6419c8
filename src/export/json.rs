//! The graph as flat lists that refer to each other by index. docs/cli.md describes the fields.

use crate::ir::{AttrId, BlockId, Frame, Ir, OpId, ValueId};
use crate::source::{Diagnostic, LineIndex, Severity, Span};
use crate::syntax::Parsed;
use rustc_hash::FxHashSet;
use serde::Serialize;
use slotmap::SecondaryMap;
use std::collections::BTreeMap;

/// Longer attributes are cut with `…`.
const LONGEST_ATTRIBUTE: usize = 1000;

/// The use-def graph, as `irscope graph` serializes it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Graph {
    /// In written order, over all parts of the text.
    pub ops: Vec<GraphOp>,
    /// Results and block arguments in written order, then the values from outside.
    pub values: Vec<GraphValue>,
    /// What was wrong with the text.
    pub diagnostics: Vec<GraphDiagnostic>,
}

/// An op of a [`Graph`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GraphOp {
    /// Such as `func.return`.
    pub name: String,
    /// Of its name, from 1; `None` if the text leaves the op implicit.
    pub line: Option<u32>,
    /// In bytes, from 1.
    pub col: Option<u32>,
    /// `exact` or `inferred`.
    pub syntax: &'static str,
    /// Indices of values, those for successors included.
    pub operands: Vec<usize>,
    /// Indices of values.
    pub results: Vec<usize>,
    /// The blocks of each.
    pub regions: Vec<Vec<GraphBlock>>,
    /// Indices of blocks in the op's own region.
    pub successors: Vec<usize>,
    /// Properties and attributes, each as its text.
    pub attributes: BTreeMap<String, String>,
    /// Where it comes from, each callee before its caller.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub location: Vec<Frame>,
}

/// A block of a [`GraphOp`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GraphBlock {
    /// Indices of values.
    pub args: Vec<usize>,
    /// Indices of ops.
    pub ops: Vec<usize>,
}

/// A value of a [`Graph`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GraphValue {
    /// Such as `%0`, or `%0#1` in a group.
    pub name: Option<String>,
    /// With aliases expanded; `None` if unknown.
    #[serde(rename = "type")]
    pub ty: Option<String>,
    /// Of its definition, from 1; `None` if the text has none.
    pub line: Option<u32>,
    /// In bytes, from 1.
    pub col: Option<u32>,
    /// Where it comes from, each callee before its caller.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub location: Vec<Frame>,
}

/// A [`Diagnostic`] with its line and column.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GraphDiagnostic {
    /// How grave it is.
    pub severity: Severity,
    /// From 1.
    pub line: u32,
    /// In bytes, from 1.
    pub col: u32,
    /// What is wrong.
    pub message: String,
}

impl GraphDiagnostic {
    pub(crate) fn new(diagnostic: &Diagnostic, lines: &LineIndex) -> Self {
        let at = lines.position(diagnostic.span.start);
        Self { severity: diagnostic.severity, line: at.line, col: at.col, message: diagnostic.message.clone() }
    }
}

/// Numbers for the ops, values and blocks of the IR, in written order.
pub(super) struct Numbering {
    pub ops: SecondaryMap<OpId, usize>,
    pub values: SecondaryMap<ValueId, usize>,
    /// Within its region.
    pub blocks: SecondaryMap<BlockId, usize>,
    pub value_order: Vec<ValueId>,
    /// The last of those, which no numbered op defines.
    pub outside: Vec<ValueId>,
}

impl Numbering {
    pub fn new(ir: &Ir, only: Option<&FxHashSet<OpId>>) -> Self {
        let mut ops = SecondaryMap::new();
        let mut blocks = SecondaryMap::new();
        let mut value_order = Vec::new();
        for (index, op) in ir.all_ops().filter(|op| only.is_none_or(|only| only.contains(op))).enumerate() {
            ops.insert(op, index);
            value_order.extend(ir[op].results());
            for (index, &block) in ir[op].regions().iter().flat_map(|&region| ir[region].blocks().iter().enumerate()) {
                blocks.insert(block, index);
                value_order.extend(ir[block].args());
            }
        }
        let mut values: SecondaryMap<_, _> = value_order.iter().copied().zip(0..).collect();
        let mut outside = Vec::new();
        let wanted: Vec<_> = match only {
            Some(_) => ir.all_ops().filter(|&op| ops.contains_key(op)).flat_map(|op| ir[op].operands()).collect(),
            None => ir.parts().iter().flat_map(|part| &part.outside).copied().collect(),
        };
        for value in wanted {
            if !values.contains_key(value) {
                values.insert(value, value_order.len());
                value_order.push(value);
                outside.push(value);
            }
        }
        Numbering { ops, values, blocks, value_order, outside }
    }
}

impl Graph {
    /// Numbers the ops and values of a reading.
    pub fn new(parsed: &Parsed) -> Self {
        Graph::of(parsed, None)
    }

    /// The same for `only` those ops, among which are all that hold one of them.
    pub fn of(parsed: &Parsed, only: Option<&FxHashSet<OpId>>) -> Self {
        let ir = &parsed.ir;
        let lines = LineIndex::new(&parsed.text);
        let numbers = Numbering::new(ir, only);
        let position =
            |span: Option<Span>| span.map(|span| lines.position(span.start)).map(|at| (at.line, at.col)).unzip();
        let indices =
            |values: &mut dyn Iterator<Item = ValueId>| values.filter_map(|v| numbers.values.get(v).copied()).collect();
        let block = |&block: &BlockId| GraphBlock {
            args: indices(&mut ir[block].args().iter().copied()),
            ops: ir.ops_in(block).filter_map(|op| numbers.ops.get(op).copied()).collect(),
        };
        let frames = |location: Option<AttrId>| location.map(|it| ir.context.frames(it)).unwrap_or_default();
        let op = |id: OpId| {
            let op = &ir[id];
            let (line, col) = position(ir[id].name_span());
            let attrs =
                ir.attrs(id).map(|attr| (ir[attr.name].into(), ir.context.attr_preview(attr.value, LONGEST_ATTRIBUTE)));
            GraphOp {
                name: ir.op_name(id).into(),
                line,
                col,
                syntax: if op.is_inferred() { "inferred" } else { "exact" },
                operands: indices(&mut op.operands()),
                results: indices(&mut op.results().iter().copied()),
                regions: op.regions().iter().map(|&region| ir[region].blocks().iter().map(block).collect()).collect(),
                successors: op.successors().iter().filter_map(|to| numbers.blocks.get(to.block).copied()).collect(),
                attributes: attrs.collect(),
                location: frames(op.location()),
            }
        };
        let value = |&value: &ValueId| {
            let (line, col) = position(ir[value].span());
            GraphValue {
                name: ir.value_name(value),
                ty: ir[value].ty().map(|ty| ir.context.type_text(ty)),
                line,
                col,
                location: frames(ir[value].location()),
            }
        };
        let diagnostics = parsed.diagnostics.iter().map(|diagnostic| GraphDiagnostic::new(diagnostic, &lines));
        Graph {
            ops: ir.all_ops().filter(|&op| numbers.ops.contains_key(op)).map(op).collect(),
            values: numbers.value_order.iter().map(value).collect(),
            diagnostics: diagnostics.collect(),
        }
    }
}
