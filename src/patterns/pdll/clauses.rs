//! What PDLL is lowered to: a list of clauses that match, and a list of actions that rewrite.
//!
//! Both work on numbered slots, and both keep the spans that they came from.

use super::natives::Native;
use crate::source::Span;

/// Where the matcher keeps one op, value, type, attribute or range.
pub(super) type Slot = usize;

/// One `Pattern` of a PDLL file.
#[derive(Debug)]
pub(super) struct Body {
    pub matcher: Matcher,
    pub actions: Vec<Action>,
}

/// The half of a pattern that only reads.
#[derive(Debug, Default)]
pub(super) struct Matcher {
    pub root: Slot,
    pub slots: usize,
    pub clauses: Vec<Clause>,
    /// The slots of all matched ops.
    pub ops: Vec<Slot>,
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub name: String,
    pub span: Span,
    pub slot: Slot,
}

/// Where something is written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub span: Span,
    /// The call in the pattern that leads there, when `span` is in a Constraint or Rewrite.
    pub call: Option<Span>,
}

#[derive(Debug)]
pub(super) struct Clause {
    pub test: Test,
    pub site: Site,
}

/// An index into the op names, attribute names and literals that a set of patterns mentions.
pub(super) type Constant = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum ConstantText {
    Name(String),
    Attr(String),
    Type(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Operands,
    Results,
}

/// Some of an op's operands or results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    All,
    At(usize),
    /// Segment `index` of an op that has segment sizes, else all from `index` on. Exactly one, if `single`.
    From {
        index: usize,
        single: bool,
    },
    /// A result as ODS declares it: the `index`th of `of` groups, of which `variadic` has any length.
    Declared {
        index: usize,
        of: usize,
        variadic: Option<usize>,
    },
}

#[derive(Debug)]
pub(super) enum Test {
    Name {
        op: Slot,
        name: Constant,
    },
    Count {
        op: Slot,
        side: Side,
        count: usize,
        at_least: bool,
    },
    Get {
        op: Slot,
        side: Side,
        part: Part,
        to: Slot,
    },
    Attribute {
        op: Slot,
        name: Constant,
        to: Slot,
    },
    TypeOf {
        of: Slot,
        to: Slot,
    },
    Producer {
        value: Slot,
        to: Slot,
    },
    /// Tries the rest of the clauses with each user in turn.
    User {
        value: Slot,
        to: Slot,
    },
    IsResult {
        value: Slot,
        op: Slot,
        part: Part,
    },
    Load {
        literal: Constant,
        to: Slot,
    },
    Same {
        found: Slot,
        wanted: Slot,
    },
    Call(Call),
}

#[derive(Clone, Debug)]
pub(super) struct Call {
    pub native: &'static Native,
    pub arguments: Vec<Slot>,
    pub negated: bool,
    /// The results fill the slots from here on.
    pub to: Slot,
}

#[derive(Debug)]
pub(super) struct Action {
    pub effect: Effect,
    pub site: Site,
}

#[derive(Debug)]
pub(super) enum Effect {
    Load { literal: Constant, to: Slot },
    Results { op: Slot, part: Part, to: Slot },
    Join { items: Vec<Slot>, types: bool, to: Slot },
    Create(Create),
    Call(Call),
    Replace { op: Slot, values: Vec<Slot> },
    Erase { op: Slot },
}

#[derive(Debug)]
pub(super) struct Create {
    pub name: Constant,
    pub operands: Vec<Slot>,
    pub attributes: Vec<(Constant, Slot)>,
    /// `None` when there is no `->`.
    pub types: Option<Vec<Slot>>,
    /// The op whose result types it takes if it cannot infer its own.
    pub replaces: Option<Slot>,
    pub to: Slot,
}

impl Test {
    /// The slot that the test fills.
    pub fn output(&self) -> Option<Slot> {
        match *self {
            Test::Get { to, .. }
            | Test::Attribute { to, .. }
            | Test::TypeOf { to, .. }
            | Test::Producer { to, .. }
            | Test::User { to, .. }
            | Test::Load { to, .. } => Some(to),
            Test::Call(Call { to, negated: false, native, .. }) if native.results > 0 => Some(to),
            _ => None,
        }
    }
}
