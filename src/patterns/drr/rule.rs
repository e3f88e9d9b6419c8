//! A DRR pattern, ready to run. Its spans are those of the pattern files.

use std::rc::Rc;

use super::code::SnippetId;
use crate::source::Span;

/// The place of a `$name` among [`Rule::symbols`].
pub(super) type Slot = usize;

pub(super) struct Rule {
    pub source: OpMatch,
    pub constraints: Vec<Constraint>,
    /// The operands that one name is bound to, which MLIR compares last.
    pub equalities: Vec<[Slot; 2]>,
    pub results: Vec<Build>,
    /// The first of `results` that replaces a result of the root.
    pub first_replacement: usize,
    pub supplemental: Vec<Build>,
    pub symbols: Vec<(Rc<str>, Span)>,
    /// How many tests a match makes.
    pub checks: usize,
}

pub(super) struct OpMatch {
    pub name: Rc<str>,
    pub bind: Option<Slot>,
    pub arguments: Vec<ArgumentMatch>,
    pub span: Span,
}

pub(super) enum ArgumentMatch {
    /// Of that group of operands.
    Operand(usize, OperandMatch),
    /// Of that group and the next, in either order.
    Either(usize, Box<[OperandMatch; 2]>),
    Attr(Rc<str>, Leaf),
}

pub(super) enum OperandMatch {
    Leaf(Leaf),
    Op(OpMatch),
    /// C++ that is given the defining op, and sets its arguments. Each of those is an attribute if its flag says so.
    Native {
        code: SnippetId,
        arguments: Vec<(bool, Leaf)>,
        span: Span,
    },
    Variadic {
        bind: Option<Slot>,
        items: Vec<OperandMatch>,
        span: Span,
    },
}

pub(super) struct Leaf {
    pub check: Option<Check>,
    pub bind: Option<Slot>,
    pub span: Span,
}

/// The predicate of a constraint.
pub(super) struct Check {
    pub code: SnippetId,
    /// The name of its record, or else its summary.
    pub title: String,
    pub summary: String,
    /// Whether it says itself what an absent attribute means.
    pub takes_null: bool,
}

/// One of the list of constraints.
pub(super) struct Constraint {
    pub check: Check,
    /// A type constraint is given the type of its one argument.
    pub is_on_type: bool,
    pub subject: Option<Reference>,
    pub arguments: Vec<Reference>,
    pub span: Span,
}

/// `$name`, or `$name__N`.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub slot: Slot,
    pub index: Option<usize>,
}

/// What gives values, an attribute, a type or anything else that C++ takes.
pub(super) enum Build {
    Symbol(Reference),
    /// It depends on nothing that is matched.
    Constant(SnippetId, Span),
    Op(Box<OpBuild>),
    Native(Box<NativeBuild>),
    Variadic(Vec<Build>),
}

pub(super) struct OpBuild {
    pub name: Rc<str>,
    /// In declared order, each with its name.
    pub arguments: Vec<(Rc<str>, Build)>,
    pub types: Types,
    pub location: Vec<Located>,
    /// What it is bound to, and which of its results it stands for.
    pub bind: Reference,
    pub span: Span,
}

pub(super) enum Types {
    /// By a builder that takes none.
    Inferred,
    /// Those of the root, from that group of results on.
    OfRoot(usize),
    /// `returnType`
    Given(Vec<Build>),
}

pub(super) struct NativeBuild {
    pub code: SnippetId,
    pub subject: Option<Reference>,
    pub arguments: Vec<Build>,
    pub location: Vec<Located>,
    pub bind: Option<Reference>,
    pub span: Span,
}

/// An argument of `location`.
pub(super) enum Located {
    Named(Rc<str>),
    Of(Reference),
}

impl Build {
    /// Adds the names of the ops that it makes, but for those that C++ does.
    pub fn list_ops(&self, names: &mut Vec<String>) {
        match self {
            Build::Symbol(_) | Build::Constant(..) => {}
            Build::Op(op) => {
                names.push(op.name.to_string());
                op.arguments.iter().for_each(|argument| argument.1.list_ops(names));
            }
            Build::Native(call) => call.arguments.iter().for_each(|argument| argument.list_ops(names)),
            Build::Variadic(items) => items.iter().for_each(|item| item.list_ops(names)),
        }
    }
}

impl OpMatch {
    /// The first group of operands that some op must give, and that op, unless any C++ runs before that is tested.
    pub fn first_producer(&self) -> Option<(usize, &str)> {
        let only_binds = |argument: &&ArgumentMatch| {
            matches!(argument, ArgumentMatch::Operand(_, OperandMatch::Leaf(Leaf { check: None, .. })))
        };
        match self.arguments.iter().find(|argument| !only_binds(argument))? {
            ArgumentMatch::Operand(group, OperandMatch::Op(producer)) => Some((*group, &producer.name)),
            _ => None,
        }
    }
}
