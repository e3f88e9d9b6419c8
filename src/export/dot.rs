//! The graph for Graphviz: an op is a table with its operand ports on top and result ports below.

use super::json::Numbering;
use crate::ir::{BlockId, Def, Ir, OpId, ValueId};
use rustc_hash::FxHashSet;
use std::fmt::Write;

/// Longer labels are cut with `…`.
const LONGEST_LABEL: usize = 120;

/// The user's text as part of an HTML-like label, in which it stays text.
pub(super) fn escape(text: &str) -> String {
    let mut out = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == LONGEST_LABEL => return out + "…",
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            // Graphviz expands `\N` and the like even here, and gives up on a `]]>`.
            '"' | '\\' | ']' => _ = write!(out, "&#{};", u32::from(c)),
            _ => out.push(if c.is_control() { ' ' } else { c }),
        }
    }
    out
}

/// A row of cells, each a port called by `letter` and its number.
fn ports(letter: char, labels: impl Iterator<Item = String>) -> String {
    let cells: String =
        labels.enumerate().map(|(n, label)| format!("<td port=\"{letter}{n}\">{label} </td>")).collect();
    if cells.is_empty() {
        cells
    } else {
        format!("<tr><td><table border=\"0\" cellpadding=\"0\"><tr>{cells}</tr></table></td></tr>")
    }
}

struct Writer<'a> {
    ir: &'a Ir,
    numbers: Numbering,
    out: String,
    clusters: usize,
}

/// The graph in Graphviz's language, with a cluster for each region.
pub fn to_dot(ir: &Ir) -> String {
    to_dot_of(ir, None)
}

/// The same for `only` those ops, among which are all that hold one of them.
pub fn to_dot_of(ir: &Ir, only: Option<&FxHashSet<OpId>>) -> String {
    let header = "digraph ir {\ncompound=true\ngraph [fontname=Helvetica, fontsize=11, labeljust=l, style=rounded, color=gray60]\n\
        node [shape=plain, fontname=monospace, fontsize=11]\nedge [fontname=monospace, fontsize=9, arrowsize=0.6]\n";
    let mut writer = Writer { ir, numbers: Numbering::new(ir, only), out: header.into(), clusters: 0 };
    writer.numbers.outside.clone().into_iter().for_each(|value| writer.value_node(value));
    ir.parts().iter().for_each(|part| writer.op(part.root));
    ir.all_ops().for_each(|op| writer.edges(op));
    writer.out + "}\n"
}

impl Writer<'_> {
    fn name(&self, value: ValueId) -> String {
        escape(&self.ir.value_name(value).unwrap_or_default())
    }

    fn value_node(&mut self, value: ValueId) {
        let name = self.name(value);
        _ = writeln!(
            self.out,
            "v{} [label=<{name} >, shape=box, height=0.2, style=\"rounded,filled\"]",
            self.numbers.values[value]
        );
    }

    fn cluster(&mut self, label: &str, write: impl FnOnce(&mut Self)) {
        self.clusters += 1;
        _ = writeln!(self.out, "subgraph cluster{} {{\nlabel=<{} >", self.clusters, escape(label));
        write(self);
        self.out.push_str("}\n");
    }

    fn op(&mut self, op: OpId) {
        let ir = self.ir;
        let Some(&number) = self.numbers.ops.get(op) else { return };
        let symbol = ir.attr(op, "sym_name").and_then(|name| ir.context.as_str(name)).map(|name| format!(" @{name}"));
        let callee = || {
            ir.attr(op, "callee")
                .or_else(|| ir.attr(op, crate::syntax::UNNAMED_SYMBOL))
                .map(|callee| format!(" {}", ir.context.attr_preview(callee, LONGEST_LABEL)))
        };
        let title = format!("{}{}", ir.op_name(op), symbol.or_else(callee).unwrap_or_default());
        let operands = ports('o', (0..ir[op].operands().len()).map(|index| index.to_string()));
        let results = ports('r', ir[op].results().iter().map(|&value| self.name(value)));
        let style = if ir[op].is_inferred() { "dashed" } else { "rounded" };
        let table = format!(
            "<table style=\"{style}\" cellborder=\"0\" cellspacing=\"0\">{operands}<tr><td><b>{} </b></td></tr>{results}</table>",
            escape(&title)
        );
        let node = format!("op{number} [label=<{table}>]\n");
        if ir.blocks_of(op).next().is_none() {
            return self.out.push_str(&node);
        }
        self.cluster(&title, |writer| {
            if !operands.is_empty() || !results.is_empty() || !ir[op].successors().is_empty() {
                writer.out.push_str(&node);
            }
            let is_alone = ir.blocks_of(op).nth(1).is_none();
            for block in ir.blocks_of(op) {
                match ir[block].label() {
                    _ if is_alone => writer.block(block),
                    label => writer.cluster(label.map_or("", |label| &ir[label]), |writer| writer.block(block)),
                }
            }
        });
    }

    fn block(&mut self, block: BlockId) {
        let ir = self.ir;
        ir[block].args().iter().for_each(|&value| self.value_node(value));
        ir.ops_in(block).for_each(|op| self.op(op));
    }

    fn edges(&mut self, op: OpId) {
        let ir = self.ir;
        let Some(&user) = self.numbers.ops.get(op) else { return };
        for (index, value) in ir[op].operands().enumerate() {
            let source = match ir[value].def() {
                Def::Result(op, result) if self.numbers.ops.contains_key(op) => {
                    Some(format!("op{}:r{result}:s", self.numbers.ops[op]))
                }
                _ => self.numbers.values.get(value).map(|value| format!("v{value}")),
            };
            let ty = ir[value].ty().map_or("?".into(), |ty| escape(&ir.context.quoted_type(ty)));
            if let Some(source) = source {
                _ = writeln!(self.out, "{source} -> op{user}:o{index}:n [label=< {ty}>]");
            }
        }
        for block in ir[op].successors().iter().map(|successor| &ir[successor.block]) {
            let argument = block.args().first().map(|&value| format!("v{}", self.numbers.values[value]));
            if let Some(target) = argument.or_else(|| Some(format!("op{}", self.numbers.ops.get(block.first()?)?))) {
                let label = escape(block.label().map_or("", |label| &ir[label]));
                _ = writeln!(self.out, "op{user} -> {target} [style=dashed, label=< {label}>]");
            }
        }
    }
}
