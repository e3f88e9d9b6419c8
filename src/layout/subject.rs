//! The plan of a picture: what each block shows, and how each use is drawn.

use super::{Describer, Tone};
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
    /// The group that it stands for, as its first op.
    pub group: Option<Box<Group>>,
    /// A last line for its box.
    pub note: Option<Box<str>>,
}

impl OpPlan {
    pub fn drawn_inputs(&self) -> usize {
        self.inputs.partition_point(|input| input.feed != Feed::Spelled)
    }

    pub fn tone(&self, describer: &Describer) -> Tone {
        match self.group.as_ref().map(|group| group.kind) {
            None => describer.tone(describer.face(self.op)),
            Some(GroupKind::Scope | GroupKind::Functions) => Tone::Symbol,
            Some(GroupKind::Section { does_work: true, .. }) => Tone::Heavy,
            Some(GroupKind::Section { .. }) => Tone::Plain,
            Some(GroupKind::Parameter(_)) => Tone::Quiet,
        }
    }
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
    /// Only by its name in the text of the user, or by a count on the box of a section. Such inputs come last.
    Spelled,
}

/// A scope with more outputs than this has one port for them all. Of more arguments, it gives only the number.
pub(super) const MOST_APART: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum GroupKind {
    Scope,
    Section {
        copies: u32,
        does_work: bool,
        /// Whether it must keep its place among the ops that have effects.
        has_effects: bool,
    },
    /// The small functions beside a large one.
    Functions,
    /// The ops that only prepare this argument.
    Parameter(ValueId),
}

/// Ops that one box shows.
pub(super) struct Group {
    pub kind: GroupKind,
    pub title: String,
    /// It may have several lines.
    pub detail: String,
    pub members: Vec<OpId>,
    /// The values that are used outside it.
    pub outputs: Vec<ValueId>,
}

impl Group {
    pub fn new(kind: GroupKind, title: String, detail: String, members: Vec<OpId>) -> Self {
        // The picture greys what comes before the first dot, as a dialect.
        Self { kind, title: title.replace('.', "․"), detail, members, outputs: Vec::new() }
    }

    pub fn is_bundled(&self) -> bool {
        self.outputs.len() > if self.kind == GroupKind::Scope { MOST_APART } else { 1 }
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
