//! From ops to a [`Program`].

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::data::ValueType;
use super::kernels;
use super::program::{Block, Flags, Function, Instruction, Program, Region, Slot};
use super::rows::{Class, Row};
use crate::analysis::symbol_name;
use crate::ir::{Attr, AttrId, Ir, OpId, RegionId, TypeId, ValueId};

/// Whether `op` is a function that has a body.
pub fn is_function(ir: &Ir, op: OpId) -> bool {
    ir.attr(op, "function_type").is_some() && symbol_name(ir, op).is_some() && ir.blocks_of(op).next().is_some()
}

pub fn is_private(ir: &Ir, function: OpId) -> bool {
    ir.attr(function, "sym_visibility").and_then(|it| ir.context.as_str(it)) == Some("private")
}

/// The row of `op`, or why it cannot be evaluated.
pub fn row_of(ir: &Ir, op: OpId) -> Result<&'static Row, &'static str> {
    let row = kernels::row(ir.op_name(op)).ok_or("cannot be evaluated: irscope does not know what it computes")?;
    if ir[op].is_inferred() {
        return Err("cannot be evaluated: its syntax was not read exactly, as its generic form would be");
    } else if ir.blocks_of(op).any(|block| ir[block].is_elided()) {
        return Err("cannot be evaluated: the text leaves out some of its ops");
    }
    Ok(row)
}

/// The program of a function, and of those that it calls.
pub fn function(ir: &Ir, op: OpId) -> Program {
    let mut compiler = Compiler::new(ir);
    compiler.callees.insert(op);
    compiler.finish(Vec::new())
}

/// The program that takes `inputs`, runs `ops` in that order, and gives `outputs`. `root` stands for it in messages.
pub fn ops(ir: &Ir, root: OpId, inputs: &[ValueId], ops: &[OpId], outputs: &[ValueId]) -> Program {
    let mut compiler = Compiler::new(ir);
    // No call can name the root, so this only keeps the first place.
    compiler.callees.insert(OpId::default());
    let args = compiler.slots_of(inputs.iter().copied());
    let mut instructions: Vec<_> = ops.iter().map(|&op| compiler.instruction(op)).collect();
    let operands = compiler.slots_of(outputs.iter().copied());
    instructions.push(Instruction { operands, ..blank(ir, root, kernels::row("func.return").ok_or("")) });
    let body = region_of(vec![Block { args, instructions }]);
    let first = Function { body, slots: std::mem::take(&mut compiler.slots).len() };
    compiler.finish(vec![first])
}

struct Compiler<'a> {
    ir: &'a Ir,
    /// Those of the function that is being compiled.
    slots: FxHashMap<ValueId, usize>,
    types: FxHashMap<Option<TypeId>, Rc<ValueType>>,
    callees: IndexSet<OpId>,
    /// By the op that holds them.
    symbols: FxHashMap<OpId, FxHashMap<&'a str, OpId>>,
    has_effects: bool,
    hasher: DefaultHasher,
}

impl<'a> Compiler<'a> {
    fn new(ir: &'a Ir) -> Self {
        Compiler {
            ir,
            slots: FxHashMap::default(),
            types: FxHashMap::default(),
            callees: IndexSet::new(),
            symbols: FxHashMap::default(),
            has_effects: false,
            hasher: DefaultHasher::new(),
        }
    }

    fn finish(mut self, mut functions: Vec<Function>) -> Program {
        while let Some(&op) = self.callees.get_index(functions.len()) {
            let mut body = self.ir[op].regions().first().map(|&region| self.region(region)).unwrap_or_default();
            if self.ir.blocks_of(op).any(|block| self.ir[block].is_elided()) {
                let elided = blank(self.ir, op, Err("cannot be evaluated: the text leaves out some of its ops"));
                body.blocks[0].instructions.insert(0, elided);
            }
            functions.push(Function { body, slots: std::mem::take(&mut self.slots).len() });
        }
        Program { functions, has_effects: self.has_effects, fingerprint: self.hasher.finish() }
    }

    fn slots_of(&mut self, values: impl ExactSizeIterator<Item = ValueId>) -> Vec<Slot> {
        values.len().hash(&mut self.hasher);
        let slot = |value: ValueId| {
            let next = self.slots.len();
            let index = *self.slots.entry(value).or_insert(next);
            let id = self.ir[value].ty();
            let ty = self.types.entry(id).or_insert_with(|| Rc::new(ValueType::of(&self.ir.context, id))).clone();
            self.has_effects |= ty.is_memory();
            (index, id).hash(&mut self.hasher);
            Slot { index, value, ty }
        };
        values.map(slot).collect()
    }

    fn region(&mut self, region: RegionId) -> Region {
        let ir = self.ir;
        ir[region].blocks().len().hash(&mut self.hasher);
        let blocks = ir[region].blocks().iter().map(|&block| Block {
            args: self.slots_of(ir[block].args().iter().copied()),
            instructions: ir.ops_in(block).map(|op| self.instruction(op)).collect(),
        });
        region_of(blocks.collect())
    }

    fn instruction(&mut self, op: OpId) -> Instruction {
        let ir = self.ir;
        let mut instruction = blank(ir, op, row_of(ir, op));
        instruction.flags = flags(ir, op);
        instruction.operands = self.slots_of(ir[op].operands());
        instruction.results = self.slots_of(ir[op].results().iter().copied());
        (instruction.name, instruction.dictionaries, instruction.row.is_ok()).hash(&mut self.hasher);
        let Ok(row) = instruction.row else { return instruction };
        self.has_effects |= row.class == Class::Effect;
        instruction.regions = ir[op].regions().iter().map(|&region| self.region(region)).collect();
        for successor in ir[op].successors() {
            let blocks = ir[successor.block].region().map_or(&[][..], |region| ir[region].blocks());
            let place = blocks.iter().position(|&block| block == successor.block).unwrap_or(usize::MAX);
            (place, &successor.operands).hash(&mut self.hasher);
            instruction.successors.push((place, successor.clone()));
        }
        for attr in row.option("bodies").into_iter().flat_map(|it| it.split(',')).filter_map(|it| ir.attr(op, it)) {
            for &name in if let Attr::Array(names) = &ir[attr] { names } else { std::slice::from_ref(&attr) } {
                let callee = self.resolve(op, name).filter(|&callee| is_function(ir, callee));
                instruction.callees.push(callee.map(|callee| self.callees.insert_full(callee).0));
            }
        }
        let global = row.option("global").and_then(|name| self.resolve(op, ir.attr(op, name)?));
        instruction.global = global.map(|global| [ir[global].properties(), ir[global].attributes()]);
        instruction.global.hash(&mut self.hasher);
        instruction
    }

    /// The op that a symbol names, seen from `op`. Indexing all symbols would cost more than a small check does.
    fn resolve(&mut self, op: OpId, symbol: AttrId) -> Option<OpId> {
        let ir = self.ir;
        let Attr::Symbol(path) = &ir[symbol] else { return None };
        let mut find = |holder: OpId, name: &str| {
            let members = || ir.blocks_of(holder).flat_map(|block| ir.ops_in(block));
            let table = || members().filter_map(|member| Some((symbol_name(ir, member)?, member))).collect();
            self.symbols.entry(holder).or_insert_with(table).get(name).copied()
        };
        let mut scopes = ir.ancestors(op).filter(|&scope| !is_function(ir, scope));
        scopes.find_map(|scope| path.iter().try_fold(scope, |holder, &name| find(holder, &ir[name])))
    }
}

fn blank(ir: &Ir, op: OpId, row: Result<&'static Row, &'static str>) -> Instruction {
    Instruction {
        op,
        name: ir[op].name(),
        row,
        dictionaries: [ir[op].properties(), ir[op].attributes()],
        flags: Flags::default(),
        operands: Vec::new(),
        results: Vec::new(),
        regions: Vec::new(),
        successors: Vec::new(),
        callees: Vec::new(),
        global: None,
        last_uses: Vec::new(),
        constant: Default::default(),
    }
}

fn flags(ir: &Ir, op: OpId) -> Flags {
    let texts = ["overflowFlags", "fastmath"].map(|name| ir.attr(op, name).map(|attr| ir.context.attr_text(attr)));
    let words = || texts.iter().flatten().flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
    let has = |wanted: &[&str]| words().any(|word| wanted.contains(&word));
    Flags {
        no_signed_wrap: has(&["nsw"]),
        no_unsigned_wrap: has(&["nuw"]),
        is_exact: ir.attr(op, "isExact").is_some(),
        no_nans: has(&["nnan", "fast"]),
        no_infinities: has(&["ninf", "fast"]),
        no_signed_zeros: has(&["nsz", "fast"]),
        is_approximate: has(&["reassoc", "arcp", "contract", "afn", "fast"]),
    }
}

fn region_of(mut blocks: Vec<Block>) -> Region {
    let [block] = &mut blocks[..] else { return Region { blocks, is_pointwise: false } };
    note_last_uses(block);
    let is_scalar =
        |slot: &Slot| slot.ty.numbers().is_some_and(|it| !it.is_memory && it.shape.as_ref().is_some_and(Vec::is_empty));
    let is_pointwise = block.instructions.iter().all(|it| {
        let is_simple = |row: &Row| {
            matches!(row.class, Class::Constant | Class::Pointwise | Class::Rounds | Class::Yield)
                || row.has("pointwise")
        };
        it.row.is_ok_and(is_simple) && it.regions.is_empty() && it.operands.iter().chain(&it.results).all(is_scalar)
    });
    Region { blocks, is_pointwise }
}

/// For the values that the only block of a region defines. Freeing them early saves memory, and lets ops work in place.
fn note_last_uses(block: &mut Block) {
    let defined = block.args.iter().chain(block.instructions.iter().flat_map(|it| &it.results));
    let mut unseen: FxHashSet<_> = defined.map(|slot| slot.index).collect();
    for instruction in block.instructions.iter_mut().rev() {
        let inner = instruction.regions.iter().flat_map(Region::instructions).flat_map(|it| &it.operands);
        let used = instruction.operands.iter().chain(inner).map(|slot| slot.index);
        instruction.last_uses = used.filter(|index| unseen.remove(index)).collect();
    }
}
