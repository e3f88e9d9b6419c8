//! What the inspector is sent.

use serde::{Deserialize, Serialize};

use crate::analysis::{Access, Broadcast};
use crate::draw::MarkKind;
use crate::ir::{OpId, ValueId};
use crate::layout::{Hue, Target};
use crate::workspace::messages::{Finder, Link};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub target: Target,
    /// The op's name, or the value's.
    pub title: String,
    /// Short facts, such as `line 3` or `inferred`.
    pub notes: Vec<String>,
    /// The op around it.
    pub parent: Option<Link>,
    /// Whether it is an op with regions, which can be folded or shown alone.
    pub has_regions: bool,
    pub sections: Vec<Section>,
    pub attributes: Vec<Attribute>,
    /// Each callee before its caller.
    pub location: Vec<Finder>,
    pub details: Details,
}

/// A list of values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    /// `Input` if its rows link to definitions, `User` if to users.
    pub kind: MarkKind,
    /// There may be more than there are rows.
    pub count: usize,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub number: u32,
    /// What the op calls it, such as `lhs`. May be empty.
    pub role: String,
    pub name: String,
    pub value: ValueId,
    pub ty: String,
    /// The size of a tensor, and its sharding. May be empty.
    pub size: String,
    pub hue: Hue,
    /// Its definition, or its users.
    pub links: Vec<Link>,
    /// How many users are left out.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    pub name: String,
    pub value: String,
    /// The op that it names, if it is a symbol.
    pub target: Option<Target>,
}

/// What the inspector says of the selection beyond its operands and results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    /// The value that can be followed, and whose type is explained.
    pub value: Option<ValueId>,
    /// The op that the picture can be narrowed to.
    pub focus: Option<OpId>,
    pub type_facts: Vec<(String, String)>,
    pub broadcast: Option<Broadcast>,
    /// For a resource or memref, wherever it goes.
    pub accesses: Vec<(Access, Link)>,
    /// For a symbol, the ops that refer to it, and how many there are.
    pub references: Option<(Vec<Link>, usize)>,
    pub back: Option<Link>,
    /// What the verifier objects to.
    pub findings: Vec<String>,
}
