//! Ops in the form in which they are run. A program needs only the context of its IR, so it outlives edits.

use std::cell::OnceCell;
use std::rc::Rc;

use super::data::{Tensor, ValueType};
use super::rows::Row;
use crate::ir::{AttrId, Name, OpId, Successor, ValueId};

pub struct Program {
    /// The first is where it starts.
    pub functions: Vec<Function>,
    /// Whether any op touches memory or asserts.
    pub has_effects: bool,
    /// Equal for programs of one context that compute the same in the same way.
    pub fingerprint: u64,
}

pub struct Function {
    pub body: Region,
    /// The size of its frame.
    pub slots: usize,
}

#[derive(Default)]
pub struct Region {
    pub blocks: Vec<Block>,
    /// Whether it takes scalars to scalars by pointwise ops, so that it can run on whole tensors at once.
    pub is_pointwise: bool,
}

pub struct Block {
    pub args: Vec<Slot>,
    pub instructions: Vec<Instruction>,
}

/// Where a value is kept in the frame.
#[derive(Clone)]
pub struct Slot {
    pub index: usize,
    pub value: ValueId,
    pub ty: Rc<ValueType>,
}

pub struct Instruction {
    pub op: OpId,
    pub name: Name,
    /// Or why the op cannot be evaluated.
    pub row: Result<&'static Row, &'static str>,
    /// Properties and attributes.
    pub dictionaries: [AttrId; 2],
    pub flags: Flags,
    pub operands: Vec<Slot>,
    pub results: Vec<Slot>,
    pub regions: Vec<Region>,
    /// Each with the place of its block in the region.
    pub successors: Vec<(usize, Successor)>,
    /// The functions that its row's `bodies` name; `None` for one that has no body here.
    pub callees: Vec<Option<usize>>,
    /// The attributes of the global that it names.
    pub global: Option<[AttrId; 2]>,
    /// The slots that nothing reads after it.
    pub last_uses: Vec<usize>,
    /// The value of a constant, once it is decoded.
    pub constant: OnceCell<Tensor>,
}

/// Overflow and fast-math flags.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Flags {
    pub no_signed_wrap: bool,
    pub no_unsigned_wrap: bool,
    pub is_exact: bool,
    pub no_nans: bool,
    pub no_infinities: bool,
    pub no_signed_zeros: bool,
    /// `reassoc`, `arcp`, `contract` or `afn`.
    pub is_approximate: bool,
}

impl Program {
    pub fn inputs(&self) -> &[Slot] {
        self.functions[0].body.blocks.first().map_or(&[], |block| &block.args)
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.functions.iter().flat_map(|function| function.body.instructions())
    }
}

impl Region {
    /// Those inside others too.
    pub fn instructions(&self) -> Vec<&Instruction> {
        let mut all: Vec<_> = self.blocks.iter().flat_map(|block| &block.instructions).collect();
        let mut next = 0;
        while let Some(&instruction) = all.get(next) {
            all.extend(instruction.regions.iter().flat_map(|it| &it.blocks).flat_map(|block| &block.instructions));
            next += 1;
        }
        all
    }

    pub fn terminator(&self) -> Option<&Instruction> {
        self.blocks.first()?.instructions.last()
    }
}
