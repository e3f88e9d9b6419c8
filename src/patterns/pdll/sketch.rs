//! Writes the PDLL that matches some selected ops.

use std::fmt::Write;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{is_identifier, quote};
use super::natives;
use crate::dialect::Dialects;
use crate::ir::{AttrId, Def, Ir, OpId, ValueId};

const MAX_OPS: usize = 64;
/// A longer attribute is bound to a variable, not spelled out.
const LONGEST_LITERAL: usize = 60;

struct Sketch<'a> {
    ir: &'a Ir,
    dialects: &'a Dialects,
    taken: FxHashSet<String>,
    ops: FxHashMap<OpId, String>,
    values: FxHashMap<ValueId, String>,
}

/// A pattern that matches `selection` as it is wired, with a rewrite to fill in, for adding to the text `existing`.
/// The last op is the root. An error says why there can be none.
pub fn sketch(ir: &Ir, dialects: &Dialects, selection: &[OpId], existing: &str) -> Result<String, String> {
    let chosen: FxHashSet<_> = selection.iter().copied().collect();
    let ops: IndexSet<_> = ir.all_ops().filter(|&op| chosen.contains(&op) && ir[op].block().is_some()).collect();
    let &root = ops.last().ok_or("Select one or more ops first.")?;
    if ops.len() > MAX_OPS {
        return Err(format!("Select at most {MAX_OPS} ops."));
    }
    if let Some(&op) = ops.iter().find(|&&op| !is_op_name(ir.op_name(op))) {
        return Err(format!("PDLL cannot spell the name {}.", ir.op_name(op)));
    }
    if let Some(stray) = unconnected(ir, &ops, root) {
        let (stray, root) = (ir.op_name(stray), ir.op_name(root));
        return Err(format!("A pattern must hang together, but no value links {stray} to {root}."));
    }

    let words =
        existing.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| w.starts_with(char::is_uppercase));
    let taken = words.chain(natives::names()).map(str::to_owned).collect();
    let mut sketch = Sketch { ir, dialects, taken, ops: FxHashMap::default(), values: FxHashMap::default() };
    let feeder = ir[root].operands().filter_map(|value| ir[value].defining_op()).find(|op| ops.contains(op));
    let title = match feeder {
        Some(feeder) => format!("{}Of{}", camel(ir.op_name(root)), camel(ir.op_name(feeder))),
        None => format!("Match{}", camel(ir.op_name(root))),
    };
    let mut text = format!("Pattern {} {{\n", sketch.fresh(&title));
    for &op in &ops {
        let expression = sketch.op(op, op == root);
        let name = sketch.fresh(&lower_first(&camel(ir.op_name(op))));
        _ = writeln!(text, "  let {name} = {expression};");
        sketch.ops.insert(op, name);
    }
    // MLIR wants each op that feeds no other to be mentioned again.
    let feeds = |op: OpId| {
        ops.iter()
            .skip_while(|&&o| o != op)
            .skip(1)
            .flat_map(|&o| ir[o].operands())
            .any(|v| ir[v].defining_op() == Some(op))
    };
    for &op in ops.iter().filter(|&&op| op != root && !feeds(op)) {
        _ = writeln!(text, "  IsOp({}, attr<{}>);", sketch.ops[&op], quote(&quote(ir.op_name(op))));
    }
    let root = &sketch.ops[&root];
    _ = write!(
        text,
        "  // Put your rewrite in place of this mark, such as `replace {root} with ...;`\n  \
         not HasAttr({root}, attr<\"\\\"matched\\\"\">);\n  rewrite {root} with {{\n    \
         SetAttr({root}, attr<\"\\\"matched\\\"\">, attr<\"unit\">);\n  }};\n}}\n"
    );
    Ok(text)
}

fn is_op_name(name: &str) -> bool {
    let is_word = |word: &str| {
        word.starts_with(|c: char| !c.is_ascii_digit()) && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
    };
    name.contains('.') && name.split('.').all(is_word)
}

/// An op that no chain of values among `ops` links to `root`.
fn unconnected(ir: &Ir, ops: &IndexSet<OpId>, root: OpId) -> Option<OpId> {
    let values = |op: OpId| ir[op].operands().chain(ir[op].results().iter().copied());
    let mut reached: FxHashSet<ValueId> = values(root).collect();
    let mut rest: Vec<_> = ops.iter().copied().filter(|&op| op != root).collect();
    while let Some(at) = rest.iter().position(|&op| values(op).any(|value| reached.contains(&value))) {
        reached.extend(values(rest.remove(at)));
    }
    rest.first().copied()
}

/// `stablehlo.dot_general` as `DotGeneral`.
fn camel(name: &str) -> String {
    let words = name.rsplit('.').next().unwrap_or(name).split(|c: char| !c.is_ascii_alphanumeric());
    words.flat_map(|word| word.chars().take(1).map(|c| c.to_ascii_uppercase()).chain(word.chars().skip(1))).collect()
}

fn lower_first(name: &str) -> String {
    name.chars().take(1).map(|c| c.to_ascii_lowercase()).chain(name.chars().skip(1)).collect()
}

impl Sketch<'_> {
    fn fresh(&mut self, wish: &str) -> String {
        let base = if is_identifier(wish) { wish.to_owned() } else { format!("the{}", camel(wish)) };
        let mut names = std::iter::once(base.clone()).chain((2..).map(|number| format!("{base}{number}")));
        names.find(|name| self.taken.insert(name.clone())).unwrap_or(base)
    }

    fn op(&mut self, op: OpId, is_root: bool) -> String {
        let (ir, def) = (self.ir, self.dialects.op(self.ir.op_name(op)));
        let named = def.and_then(|def| Some((&def.operands, def.operand_ranges(ir, op)?)));
        let operands = ir[op].operands().enumerate().map(|(index, value)| match ir[value].def() {
            Def::Result(producer, result) if self.ops.contains_key(&producer) => {
                format!("{}.{result}", self.ops[&producer])
            }
            _ if self.values.contains_key(&value) => self.values[&value].clone(),
            _ => {
                let slot =
                    named.as_ref().and_then(|(slots, at)| slots.get(at.iter().position(|r| r.contains(&index))?));
                let name = self.fresh(&slot.map_or("x".to_owned(), |slot| lower_first(&camel(&slot.name))));
                self.values.insert(value, name.clone());
                format!("{name}: Value")
            }
        });
        let mut text = format!("op<{}>({})", ir.op_name(op), operands.collect::<Vec<_>>().join(", "));
        let is_default = |name: &str, value: AttrId| {
            def.and_then(|def| def.attr(name)?.default.as_ref())
                .is_some_and(|text| *text == ir.context.attr_text(value))
        };
        let attributes = ir.attrs(op).filter(|attr| !is_default(&ir[attr.name], attr.value));
        let attributes: Vec<_> = attributes.map(|attr| self.attribute(&ir[attr.name], attr.value)).collect();
        if !attributes.is_empty() {
            let gap = if text.len() + attributes.concat().len() > 70 { "\n      " } else { " " };
            _ = write!(text, "{gap}{{{}}}", attributes.join(", "));
        }
        if is_root && matches!(*ir[op].results(), [only] if ir[only].ty().is_some()) {
            _ = write!(text, " -> ({}: Type)", self.fresh("t"));
        }
        text
    }

    fn attribute(&mut self, name: &str, value: AttrId) -> String {
        let key = if is_identifier(name) { name.to_owned() } else { quote(name) };
        let text = self.ir.context.attr_preview(value, 2 * LONGEST_LITERAL);
        if value == AttrId::UNIT {
            key
        } else if text.len() > LONGEST_LITERAL || text.contains(['#', '!', '…']) {
            format!("{key} = {}: Attr", self.fresh(&lower_first(&camel(name))))
        } else {
            format!("{key} = attr<{}>", quote(&text))
        }
    }
}
