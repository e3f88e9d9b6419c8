//! A pattern with its calls expanded and its names resolved, much as in the `pdl` dialect.

use std::fmt;

use super::clauses::{Constant, Part, Site, Slot};
use super::natives::Native;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Attr,
    Op,
    Type,
    TypeRange,
    Value,
    ValueRange,
    /// A call or a statement.
    Nothing,
}

impl Sort {
    pub fn is_range(self) -> bool {
        matches!(self, Sort::TypeRange | Sort::ValueRange)
    }

    /// The sort of one element.
    pub fn single(self) -> Sort {
        match self {
            Sort::TypeRange => Sort::Type,
            Sort::ValueRange => Sort::Value,
            other => other,
        }
    }

    pub fn range(self) -> Sort {
        match self {
            Sort::Type => Sort::TypeRange,
            Sort::Value => Sort::ValueRange,
            other => other,
        }
    }
}

impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A node's index is its slot. Nodes refer only to earlier ones.
pub(super) struct Node {
    pub kind: NodeKind,
    pub sort: Sort,
    pub site: Site,
}

pub(super) enum NodeKind {
    /// Whatever stands at the place where it is used, perhaps with a given type.
    Free {
        ty: Option<Slot>,
    },
    Literal(Constant),
    Op(Box<OpNode>),
    Results {
        op: Slot,
        part: Part,
    },
    /// `native` is `None` for one that is declared and that we do not have.
    Call {
        native: Option<&'static Native>,
        arguments: Vec<Slot>,
        negated: bool,
    },
    /// A result of the call just before.
    Output {
        call: Slot,
    },
    Join(Vec<Slot>),
    Replace {
        op: Slot,
        values: Vec<Slot>,
    },
    Erase(Slot),
}

#[derive(Default)]
pub(super) struct OpNode {
    pub name: Option<String>,
    pub operands: Option<Entries>,
    pub attributes: Vec<(String, Entry)>,
    pub results: Option<Entries>,
    /// The op that this one is the whole replacement of.
    pub replaces: Option<Slot>,
}

/// One mention of a node in an op expression.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub slot: Slot,
    pub span: Span,
}

pub(super) struct Entries {
    pub items: Vec<Entry>,
    pub span: Span,
}

pub(super) fn entries(list: &Option<Entries>) -> &[Entry] {
    list.as_ref().map_or(&[], |list| &list.items)
}

impl Node {
    pub fn op(&self) -> Option<&OpNode> {
        match &self.kind {
            NodeKind::Op(op) => Some(op),
            _ => None,
        }
    }

    pub fn inputs(&self) -> Vec<Slot> {
        match &self.kind {
            NodeKind::Free { ty } => ty.iter().copied().collect(),
            NodeKind::Literal(_) => Vec::new(),
            NodeKind::Op(op) => {
                let attributes = op.attributes.iter().map(|(_, entry)| entry);
                entries(&op.operands).iter().chain(attributes).chain(entries(&op.results)).map(|e| e.slot).collect()
            }
            NodeKind::Results { op: input, .. } | NodeKind::Output { call: input } | NodeKind::Erase(input) => {
                vec![*input]
            }
            NodeKind::Call { arguments: inputs, .. } | NodeKind::Join(inputs) => inputs.clone(),
            NodeKind::Replace { op, values } => values.iter().chain([op]).copied().collect(),
        }
    }
}
