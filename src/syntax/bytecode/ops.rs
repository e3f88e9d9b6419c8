//! The section of ops as a tree. Types, attributes and properties stay numbers.

use super::container::{Container, OpName, since};
use super::cursor::{Cursor, Read, Stop};
use crate::syntax::MAX_NESTING;
use std::ops::Range;

const HAS_ATTRIBUTES: u8 = 1;
const HAS_RESULTS: u8 = 2;
const HAS_OPERANDS: u8 = 4;
const HAS_SUCCESSORS: u8 = 8;
const HAS_REGIONS: u8 = 16;
const HAS_USE_ORDERS: u8 = 32;
const HAS_PROPERTIES: u8 = 64;

#[derive(Default)]
pub(super) struct Tree<'a> {
    pub top: Vec<Op<'a>>,
    /// The type of each value. Values are known by their place here.
    pub types: Vec<u64>,
    /// How many values have their uses in another order than that of the text.
    pub use_orders: usize,
}

pub(super) struct Op<'a> {
    pub name: &'a OpName<'a>,
    pub location: u64,
    pub attributes: Option<u64>,
    pub properties: Option<u64>,
    pub results: Range<usize>,
    pub operands: Vec<usize>,
    pub successors: Vec<u64>,
    pub regions: Vec<Vec<Block<'a>>>,
}

pub(super) struct Block<'a> {
    /// Each value with its location.
    pub args: Vec<(usize, Option<u64>)>,
    pub ops: Vec<Op<'a>>,
}

struct Reader<'a> {
    file: &'a Container<'a>,
    tree: Tree<'a>,
    /// The values of the regions around this place, from the nearest isolated one in. Operands count through these.
    visible: Vec<usize>,
    depth: u32,
}

/// The region that is being read.
struct Region {
    /// The values that it has announced and not yet defined.
    pending: Range<usize>,
    blocks: u64,
}

pub(super) fn read<'a>(file: &'a Container<'a>) -> Read<Tree<'a>> {
    let mut reader = Reader { file, tree: Tree::default(), visible: Vec::new(), depth: 0 };
    let mut data = file.ops;
    let top = reader.block(&mut data, &mut Region { pending: 0..0, blocks: 0 })?.ops;
    Ok(Tree { top, ..reader.tree })
}

pub(super) fn too_deep() -> Stop {
    Stop::Error(format!("it is nested deeper than the limit of {MAX_NESTING} levels"))
}

impl<'a> Reader<'a> {
    fn region(&mut self, data: &mut Cursor) -> Read<Vec<Block<'a>>> {
        let blocks = data.number()?;
        let count = if blocks == 0 { 0 } else { data.number()? };
        let first = self.tree.types.len();
        if count > (self.file.size - first) as u64 {
            return Err(data.damaged("a region has more values than the file has bytes"));
        }
        let mut region = Region { pending: first..first + count as usize, blocks };
        self.tree.types.resize(region.pending.end, 0);
        let outer = self.visible.len();
        self.visible.extend(region.pending.clone());
        let mut all = Vec::new();
        for _ in 0..blocks {
            all.push(self.block(data, &mut region)?);
        }
        self.visible.truncate(outer);
        if region.pending.is_empty() { Ok(all) } else { Err(data.damaged("a region lacks some of its values")) }
    }

    fn define(&mut self, data: &Cursor, region: &mut Region, ty: u64) -> Read<usize> {
        let value = region.pending.next().ok_or_else(|| data.damaged("a region has too many values"))?;
        self.tree.types[value] = ty;
        Ok(value)
    }

    fn block(&mut self, data: &mut Cursor, region: &mut Region) -> Read<Block<'a>> {
        let (count, has_args) = data.flagged()?;
        let mut block = Block { args: Vec::new(), ops: Vec::new() };
        if has_args {
            block.args = data.list(|data| {
                let is_flagged = self.file.version >= since::OPTIONAL_ARGUMENT_LOCATIONS;
                let (ty, has_location) = if is_flagged { data.flagged()? } else { (data.number()?, true) };
                Ok((self.define(data, region, ty)?, has_location.then(|| data.number()).transpose()?))
            })?;
            if self.file.version >= since::USE_ORDERS && data.byte()? != 0 {
                self.use_orders(data, block.args.len())?;
            }
        }
        for _ in 0..count {
            let (mut op, has_regions) = self.op(data, region)?;
            if has_regions {
                op.regions = self.regions(data)?;
            }
            block.ops.push(op);
        }
        Ok(block)
    }

    /// An op up to its regions, and whether it has any.
    #[inline(never)]
    fn op(&mut self, data: &mut Cursor, region: &mut Region) -> Read<(Op<'a>, bool)> {
        let name = data.item(&self.file.op_names)?;
        let mask = data.byte()?;
        let location = data.number()?;
        let attributes = (mask & HAS_ATTRIBUTES != 0).then(|| data.number()).transpose()?;
        let properties = (mask & HAS_PROPERTIES != 0).then(|| data.number()).transpose()?;
        let mut numbers = |bit: u8| if mask & bit != 0 { data.list(Cursor::number) } else { Ok(Vec::new()) };
        let types = numbers(HAS_RESULTS)?;
        let operands = numbers(HAS_OPERANDS)?;
        let successors = numbers(HAS_SUCCESSORS)?;
        let first = region.pending.start;
        for ty in types {
            self.define(data, region, ty)?;
        }
        let results = first..region.pending.start;
        let operands = operands.into_iter().map(|at| data.lookup(&self.visible, at).copied()).collect::<Read<_>>()?;
        if successors.iter().any(|&block| block >= region.blocks) {
            return Err(data.damaged("a successor is not in its region"));
        }
        if self.file.version >= since::USE_ORDERS && mask & HAS_USE_ORDERS != 0 {
            self.use_orders(data, results.len())?;
        }
        let op = Op { name, location, attributes, properties, results, operands, successors, regions: Vec::new() };
        Ok((op, mask & HAS_REGIONS != 0))
    }

    fn regions(&mut self, data: &mut Cursor) -> Read<Vec<Vec<Block<'a>>>> {
        let (count, is_isolated) = data.flagged()?;
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(too_deep());
        }
        let has_section = count > 0 && is_isolated && self.file.version >= since::REGION_SECTIONS;
        let mut section = has_section.then(|| data.section()).transpose()?;
        let data = section.as_mut().map_or(data, |(_, data)| data);
        let hidden = is_isolated.then(|| std::mem::take(&mut self.visible));
        let mut regions = Vec::new();
        for _ in 0..count {
            regions.push(self.region(data)?);
        }
        if let Some(hidden) = hidden {
            self.visible = hidden;
        }
        self.depth -= 1;
        Ok(regions)
    }

    /// Counts them. Text has no way to state the order of a value's uses.
    fn use_orders(&mut self, data: &mut Cursor, values: usize) -> Read<()> {
        for _ in 0..if values > 1 { data.number()? } else { 1 } {
            if values > 1 {
                data.number()?;
            }
            for _ in 0..data.flagged()?.0 {
                data.number()?;
            }
            self.tree.use_orders += 1;
        }
        Ok(())
    }
}
