//! The plan of a picture: what each block shows, and how each use is drawn.

use crate::ir::{BlockId, OpId, ValueId};

pub(super) struct BlockPlan {
    /// Each with its rank.
    pub items: Vec<(Subject, u32)>,
    pub arguments_on_top: bool,
}

pub(super) enum Subject {
    /// Where a captured value comes in through the top of the block.
    Entry(ValueId),
    Argument(ValueId),
    /// A value that is defined outside the picture.
    Outside(ValueId),
    Op(OpPlan),
}

pub(super) struct OpPlan {
    pub op: OpId,
    /// Its operands; then, if it is folded, what its regions capture.
    pub inputs: Vec<Input>,
    /// The edges that go on into its regions.
    pub captures: Vec<Input>,
    pub body: Body,
    /// The folded scope that it stands for, as its first op.
    pub group: Option<Box<Group>>,
}

pub(super) enum Body {
    None,
    Folded,
    Open(Vec<RegionPlan>),
}

pub(super) struct RegionPlan {
    pub blocks: Vec<(BlockId, BlockPlan)>,
}

#[derive(Clone, Copy)]
pub(super) struct Input {
    pub value: ValueId,
    pub user: OpId,
    /// `NONE` for a captured value.
    pub operand: u32,
    pub feed: Feed,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Feed {
    /// From an output of an item of the same block.
    Wire {
        item: usize,
        output: usize,
    },
    /// With the constant to show.
    Chip(OpId),
    Stub,
    /// Only by its name in the text of the user.
    Spelled,
}

/// A group with more outputs than this has one port for them all. Of more arguments, it gives only the number.
pub(super) const MOST_APART: usize = 3;

/// A folded scope, which one box shows.
pub(super) struct Group {
    pub title: String,
    pub detail: String,
    pub members: Vec<OpId>,
    /// The values that are used outside it.
    pub outputs: Vec<ValueId>,
}

impl Group {
    pub fn is_bundled(&self) -> bool {
        self.outputs.len() > MOST_APART
    }

    /// The outputs that have a port of their own.
    pub fn apart(&self) -> &[ValueId] {
        if self.is_bundled() { &[] } else { &self.outputs }
    }

    /// Each output with the number of its port.
    pub fn ports(&self) -> impl Iterator<Item = (ValueId, usize)> {
        self.outputs.iter().enumerate().map(|(index, &value)| (value, if self.is_bundled() { 0 } else { index }))
    }
}
