//! Any one mutation that changes a program's generic print is a difference.
//!
//! The programs are a model of their own, printed as MLIR prints generic form: values and blocks are numbered in order,
//! and only the resources that are used come along. So two prints are equal exactly if the programs are.

use fastrand::Rng;
use irscope::analysis::Diff;
use irscope::dialect::Dialects;
use std::collections::HashMap;

const TYPES: [&str; 6] = ["i32", "f32", "tensor<2x3xf32>", "tensor<23xf32>", "!t.pair<1 23>", "!t.pair<12 3>"];
const ATTRIBUTES: [&str; 12] = [
    "1 : i32",
    "1 : i64",
    "0.000000e+00 : f32",
    "-0.000000e+00 : f32",
    "\"a b\"",
    "\"ab\"",
    "#t.mode<a b>",
    "#t.mode<ab>",
    "[1, [2]]",
    "[[1], 2]",
    "dense_resource<w0> : tensor<1xi32>",
    "dense_resource<w1> : tensor<1xi32>",
];

/// An id, and an index of `TYPES`.
type Value = (usize, usize);

#[derive(Clone)]
struct Op {
    name: usize,
    attribute: Option<usize>,
    operands: Vec<usize>,
    results: Vec<Value>,
    regions: Vec<Vec<Block>>,
    successor: Option<usize>,
}

#[derive(Clone)]
struct Block {
    id: usize,
    args: Vec<Value>,
    ops: Vec<Op>,
}

#[derive(Clone)]
struct Program {
    top: Op,
    blobs: [u8; 2],
}

struct Maker {
    random: Rng,
    ids: usize,
}

impl Maker {
    fn values(&mut self) -> Vec<Value> {
        let count = self.random.usize(..3);
        self.ids += count;
        (self.ids - count..self.ids).map(|id| (id, self.random.usize(..2))).collect()
    }

    fn op(&mut self, visible: &[usize], depth: usize) -> Op {
        let count = if visible.is_empty() { 0 } else { self.random.usize(..3) };
        let regions = if depth == 0 || depth < 3 && self.random.usize(..4) == 0 { self.random.usize(1..3) } else { 0 };
        Op {
            name: self.random.usize(..2),
            attribute: self.random.bool().then(|| self.random.usize(..ATTRIBUTES.len())),
            operands: (0..count).map(|_| *self.random.choice(visible).unwrap()).collect(),
            results: self.values(),
            regions: (0..regions).map(|_| self.region(visible, depth + 1)).collect(),
            successor: None,
        }
    }

    fn region(&mut self, outer: &[usize], depth: usize) -> Vec<Block> {
        let mut blocks = Vec::new();
        for _ in 0..self.random.usize(1..4) {
            let args = self.values();
            let mut visible = [outer, &args.iter().map(|arg| arg.0).collect::<Vec<_>>()].concat();
            let mut ops = Vec::new();
            for _ in 0..self.random.usize(1..4) {
                let op = self.op(&visible, depth);
                visible.extend(op.results.iter().map(|result| result.0));
                ops.push(op);
            }
            self.ids += 1;
            blocks.push(Block { id: self.ids - 1, args, ops });
        }
        let targets: Vec<_> = blocks.iter().skip(1).map(|block| block.id).collect();
        for block in &mut blocks {
            block.ops.last_mut().unwrap().successor =
                self.random.choice(&targets).copied().filter(|_| self.random.bool());
        }
        blocks
    }
}

/// The `index`th op in the order of the text.
fn nth<'a>(op: &'a mut Op, index: &mut usize) -> Option<&'a mut Op> {
    if *index == 0 {
        return Some(op);
    }
    *index -= 1;
    op.regions.iter_mut().flatten().flat_map(|block| &mut block.ops).find_map(|inner| nth(inner, index))
}

fn size(op: &Op) -> usize {
    1 + op.regions.iter().flatten().flat_map(|block| &block.ops).map(size).sum::<usize>()
}

fn mutate(program: &mut Program, random: &mut Rng, ids: usize) {
    let mut index = random.usize(..size(&program.top));
    let op = nth(&mut program.top, &mut index).unwrap();
    let mut blocks: Vec<_> = op.regions.iter_mut().flatten().collect();
    random.shuffle(&mut blocks);
    match (random.usize(..16), &mut blocks[..]) {
        (0, _) => op.name += 1,
        (1, _) => op.attribute = random.bool().then(|| random.usize(..ATTRIBUTES.len())),
        (2, _) => op.attribute = op.attribute.map(|index| index ^ 1),
        (3, _) => op.operands.reverse(),
        (4, _) => op.operands.iter_mut().take(1).for_each(|operand| *operand = random.usize(..ids)),
        (5, _) => op.results.iter_mut().take(1).for_each(|result| result.1 = random.usize(..TYPES.len())),
        (6, _) => op.results.reverse(),
        (7, _) => program.blobs[random.usize(..2)] += 1,
        (8, [block, ..]) => block.args.reverse(),
        (9, [block, ..]) => block.ops.reverse(),
        (10, [from, to, ..]) => to.args.extend(from.args.pop()),
        (11, [from, to, ..]) => to.ops.extend(from.ops.pop()),
        (12, [block, ..]) => _ = block.ops.pop(),
        (13, _) => op.regions.reverse(),
        (14, _) => op.regions.iter_mut().take(1).for_each(|region| region[1..].reverse()),
        _ => op.successor = op.successor.and(Some(random.usize(..ids))),
    }
}

#[derive(Default)]
struct Printer {
    /// For values and blocks, their numbers and a value's type.
    names: HashMap<usize, (usize, usize)>,
}

impl Printer {
    fn number(&mut self, op: &Op) {
        let blocks = || op.regions.iter().flatten();
        let values = blocks().flat_map(|block| block.args.iter().copied().chain([(block.id, usize::MAX)]));
        for (id, ty) in op.results.iter().copied().chain(values) {
            self.names.insert(id, (self.names.len(), ty));
        }
        blocks().flat_map(|block| &block.ops).for_each(|inner| self.number(inner));
    }

    fn op(&self, op: &Op) -> Option<String> {
        let list = |ids: &[usize], word: fn(usize, &str) -> String| {
            let words =
                ids.iter().map(|id| self.names.get(id).and_then(|&(name, ty)| Some(word(name, TYPES.get(ty)?))));
            Some(words.collect::<Option<Vec<_>>>()?.join(", "))
        };
        let names = |ids: &[usize]| list(ids, |name, _| format!("%{name}"));
        let types = |ids: &[usize]| list(ids, |_, ty| ty.into());
        let ids = |values: &[Value]| values.iter().map(|value| value.0).collect::<Vec<_>>();
        let block = |block: &Block| {
            let args = list(&ids(&block.args), |name, ty| format!("%{name}: {ty}"))?;
            let ops = block.ops.iter().map(|op| self.op(op)).collect::<Option<String>>()?;
            Some(format!("^bb{}({args}):\n{ops}", self.names[&block.id].0))
        };
        let region =
            |blocks: &Vec<Block>| Some(format!("{{\n{}}}", blocks.iter().map(block).collect::<Option<String>>()?));
        let regions = op.regions.iter().map(region).collect::<Option<Vec<_>>>()?.join(", ");
        let mut text = if op.results.is_empty() { String::new() } else { names(&ids(&op.results))? + " = " };
        text += &format!("\"t.op{}\"({})", op.name, names(&op.operands)?);
        if let Some(successor) = op.successor {
            text += &format!("[^bb{}]", self.names.get(&successor)?.0);
        }
        text += &if regions.is_empty() { regions } else { format!(" ({regions})") };
        text += &op.attribute.map(|index| format!(" {{a = {}}}", ATTRIBUTES[index])).unwrap_or_default();
        Some(format!("{text} : ({}) -> ({})\n", types(&op.operands)?, types(&ids(&op.results))?))
    }
}

/// `None` if it uses a value that is gone.
fn print(program: &Program) -> Option<String> {
    let mut printer = Printer::default();
    printer.number(&program.top);
    let text = printer.op(&program.top)?;
    let used = program.blobs.iter().enumerate().filter(|(key, _)| text.contains(&format!("<w{key}>")));
    let blobs: Vec<_> = used.map(|(key, blob)| format!("w{key}: \"0x04000000{blob:02X}000000\"")).collect();
    Some(format!("{text}{{-#\n  dialect_resources: {{ builtin: {{ {} }} }}\n#-}}\n", blobs.join(", ")))
}

#[test]
fn a_mutation_is_a_difference_exactly_if_it_changes_the_generic_print() {
    let read = |text: &str| irscope::syntax::parse(text.into(), &Dialects::default());
    let mut differing = 0;
    for seed in 0..150 {
        let mut maker = Maker { random: Rng::with_seed(seed), ids: 0 };
        let program = Program { top: maker.op(&[], 0), blobs: [0; 2] };
        let old = read(&print(&program).unwrap());
        assert_eq!(old.diagnostics, [], "{}", old.text);
        for _ in 0..30 {
            let mut mutant = program.clone();
            mutate(&mut mutant, &mut maker.random, maker.ids);
            // MLIR prints nothing for a text that it cannot read.
            let Some(new) = print(&mutant).map(|text| read(&text)).filter(|new| new.diagnostics.is_empty()) else {
                continue;
            };
            let diffs = Diff::of_parts(&old, &new);
            let differs = old.text != new.text;
            assert_eq!(Diff::total(&diffs) != [0; 3], differs, "{}\n{}", old.text, new.text);
            for row in diffs[0].rows().into_iter().filter(|row| row.old.is_some() && !row.moved) {
                assert!(row.new.is_none_or(|op| !diffs[0].differences(op).is_empty()), "{}\n{}", old.text, new.text);
            }
            differing += usize::from(differs);
        }
    }
    assert!(differing > 1000, "{differing}");
}
