//! Writes the DRR that matches some selected ops, and the includes that DRR needs. It reads no TableGen, so every build
//! has it.

use rustc_hash::FxHashMap;

use crate::dialect::{Arity, Dialects, Var};
use crate::ir::{Ir, OpId, ValueId};
use crate::source::included_paths;

const BASE: &str = "mlir/IR/PatternBase.td";
const MAX_OPS: usize = 64;

/// The lines that include what `text` names ops of, but for those that it has.
pub(super) fn includes_for(text: &str, dialects: &Dialects) -> String {
    let named = dialects.classes.iter().filter(|it| it.ops.iter().any(|op| text.contains(&op.record)));
    let mut lines = String::new();
    for files in std::iter::once(vec![BASE.to_owned()]).chain(named.map(|it| dialects.ods_files(&it.dialect))) {
        let is_there =
            |file: &String| included_paths(text).any(|path| path.rsplit('/').next() == file.rsplit('/').next());
        let line = files.first().filter(|_| !files.iter().any(is_there)).map(|file| format!("include \"{file}\"\n"));
        lines.extend(line.filter(|line| !lines.contains(line)));
    }
    lines
}

/// A pattern that matches `selection` as it is wired, for adding to the text `existing`. The last op is the root.
pub(super) fn sketch(ir: &Ir, dialects: &Dialects, selection: &[OpId], existing: &str) -> Result<String, String> {
    if selection.len() > MAX_OPS {
        return Err(format!("Select at most {MAX_OPS} ops."));
    }
    let root = ir.all_ops().filter(|op| selection.contains(op) && ir[*op].block().is_some()).last();
    let root = root.ok_or("Select one or more ops first.")?;
    let mut sketch =
        Sketch { ir, dialects, selection, written: Vec::new(), values: FxHashMap::default(), names: Vec::new() };
    let source = sketch.op(root, 1)?;
    if let Some(&stray) = selection.iter().find(|op| !sketch.written.contains(op)) {
        return Err(format!(
            "DRR matches an op and what feeds it, but {} does not feed {}.",
            ir.op_name(stray),
            ir.op_name(root)
        ));
    }
    let stand_in = |&result: &ValueId| {
        let inputs =
            sketch.values.iter().filter(|it| ir[*it.0].defining_op().is_none_or(|op| !selection.contains(&op)));
        let input = inputs.min_by_key(|it| (ir[*it.0].ty() != ir[result].ty(), it.1))?;
        Some(format!("(replaceWithValue ${})", input.1))
    };
    let results: Option<Vec<_>> = ir[root].results().iter().map(stand_in).collect();
    let (class, result) = match results.ok_or("Select ops that have an operand from outside the selection.")?.as_slice()
    {
        [only] => ("Pat", only.clone()),
        all => ("Pattern", format!("[{}]", all.join(", "))),
    };
    let word = |op: &OpId| {
        sketch.record(*op).unwrap_or_default().rsplit('_').next().unwrap_or_default().trim_end_matches("Op")
    };
    let title = match &sketch.written[..] {
        [root, feeder, ..] => format!("{}Of{}", word(root), word(feeder)),
        _ => format!("Match{}", word(&root)),
    };
    let mut titles = std::iter::once(title.clone()).chain((2..).map(|number| format!("{title}{number}")));
    let title = titles.find(|it| !existing.contains(&format!("def {it} "))).unwrap_or_default();
    let pattern =
        format!("def {title} : {class}<\n  {source},\n  // Put your rewrite in place of this one.\n  {result}>;\n");
    // A text that has patterns and no includes gets them all by itself.
    let is_bare = !existing.trim().is_empty() && included_paths(existing).next().is_none();
    let includes = if is_bare { String::new() } else { includes_for(&format!("{existing}\n{pattern}"), dialects) };
    Ok(if includes.is_empty() { pattern } else { format!("{includes}\n{pattern}") })
}

struct Sketch<'a> {
    ir: &'a Ir,
    dialects: &'a Dialects,
    selection: &'a [OpId],
    /// The root first.
    written: Vec<OpId>,
    values: FxHashMap<ValueId, String>,
    names: Vec<String>,
}

impl<'a> Sketch<'a> {
    fn record(&self, op: OpId) -> Option<&'a str> {
        let mut classes = self.dialects.classes.iter().rev().flat_map(|it| &it.ops);
        classes.find(|class| class.op == self.ir.op_name(op)).map(|class| &*class.record)
    }

    fn fresh(&mut self, wish: &str) -> String {
        let mut names = std::iter::once(wish.to_owned()).chain((2..).map(|number| format!("{wish}{number}")));
        let name = names.find(|name| !self.names.contains(name)).unwrap_or_default();
        self.names.push(name.clone());
        name
    }

    fn op(&mut self, op: OpId, depth: usize) -> Result<String, String> {
        let name = self.ir.op_name(op);
        let known =
            self.dialects.op(name).and_then(|def| Some((def, def.operand_ranges(self.ir, op)?, self.record(op)?)));
        let (def, ranges, record) =
            known.ok_or(format!("DRR needs the ODS of {name}. Open its .td file, or write PDLL."))?;
        self.written.push(op);
        let mut arguments = Vec::new();
        for (var, _) in def.declared_arguments() {
            let Var::Operand(index) = var else {
                arguments.extend(matches!(var, Var::Attr(_)).then(|| "$_".to_owned()));
                continue;
            };
            let slot = &def.operands[index];
            let values: Vec<_> = self.ir[op].operands().take(ranges[index].end).skip(ranges[index].start).collect();
            let each: Result<Vec<_>, _> =
                values.into_iter().map(|value| self.value(value, &slot.name, depth)).collect();
            arguments.push(match (slot.arity, each?.join(", ")) {
                (Arity::Variadic, all) => format!("(variadic {all})"),
                (_, one) if one.is_empty() => "$_".to_owned(),
                (_, one) => one,
            });
        }
        let is_nested = arguments.iter().any(|argument| argument.starts_with('('));
        let gap = if is_nested { format!("\n{}", "  ".repeat(depth + 1)) } else { " ".to_owned() };
        Ok(format!("({record}{gap}{})", arguments.join(&format!(",{gap}"))))
    }

    fn value(&mut self, value: ValueId, wish: &str, depth: usize) -> Result<String, String> {
        if let Some(name) = self.values.get(&value) {
            return Ok(format!("${name}"));
        }
        match self.ir[value].defining_op().filter(|op| self.selection.contains(op) && !self.written.contains(op)) {
            Some(producer) => self.op(producer, depth + 1),
            None => {
                let name = self.fresh(if wish.starts_with(char::is_alphabetic) { wish } else { "x" });
                self.values.insert(value, name.clone());
                Ok(format!("${name}"))
            }
        }
    }
}
