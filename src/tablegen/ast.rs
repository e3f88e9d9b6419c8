//! Statements and expressions, with their names resolved.
//!
//! A class, a multiclass and a statement at the top level each run in a *frame*: a slot for each of its template
//! arguments and variables, numbered by the parser.

use super::names::Name;
use super::value::Value;
use crate::source::{Diagnostic, Span};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub(super) enum Type {
    Bit,
    Bits(usize),
    Int,
    String,
    Dag,
    List(Rc<Type>),
    Class(Name),
    /// In place of a class that is not defined, and where no type is given.
    Any,
}

#[derive(Debug)]
pub(super) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub(super) enum ExprKind {
    Constant(Value),
    /// A mistake that the parser has reported.
    Invalid(Rc<Diagnostic>),
    Slot(usize),
    /// A field of the record that is being made.
    Field(Name),
    /// `NAME` in a class.
    OwnName,
    /// A def's mention of itself.
    OwnRecord,
    /// A global or undefined name after `#`. It stands for its own spelling, or after a list for that value.
    Word(Value, Box<Expr>),
    List(Vec<Expr>, Type),
    Bits(Vec<Expr>),
    /// The operator comes first.
    Dag(Vec<DagItem>),
    Instance(Reference),
    Member(Box<Expr>, Name),
    BitRange(Box<Expr>, Vec<Range>),
    Element(Box<Expr>, Box<Expr>),
    Slice(Box<Expr>, Vec<Range>),
    /// The numbers in these ranges, as a list.
    Ranges(Vec<Range>),
    Paste(Vec<Expr>),
    Operator(Operator, Type, Vec<Expr>),
    /// Conditions and values in turn, of `!if` or `!cond`. A last one by itself is the value if none holds.
    Choice(Vec<Expr>),
    /// `!foreach` or `!filter`: the slot of the variable, then the sequence and the body.
    Map {
        keeps: bool,
        slot: usize,
        parts: Box<[Expr; 2]>,
    },
    /// The slots of the accumulator and the item, then the start, the list and the body.
    Fold {
        slots: [usize; 2],
        parts: Box<[Expr; 3]>,
    },
}

#[derive(Debug)]
pub(super) struct DagItem {
    pub value: Expr,
    pub name: Option<super::text::Text>,
    pub span: Span,
}

/// `a...b`, either way round, or just `a`.
#[derive(Debug)]
pub(super) struct Range {
    pub first: Expr,
    pub last: Option<Expr>,
}

/// `Name<arguments>`, of a class or multiclass.
#[derive(Debug)]
pub(super) struct Reference {
    pub name: Name,
    /// For each parameter, its argument if one is given.
    pub args: Vec<Option<Expr>>,
    pub span: Span,
    /// A mistake in it that the parser has reported.
    pub flaw: Option<Rc<Diagnostic>>,
}

#[derive(Debug)]
pub(super) struct Parameter {
    pub name: Name,
    pub ty: Type,
    pub slot: usize,
    pub default: Option<Expr>,
}

/// What a class or a def says of a record, in the order in which it takes effect.
#[derive(Debug)]
pub(super) enum Item {
    Inherit(Reference),
    /// With `field`, its value need not be complete.
    Declare {
        name: Name,
        ty: Type,
        value: Expr,
        is_loose: bool,
    },
    Let(Rc<Let>),
    Variable(usize, Expr),
    Check(Check),
}

#[derive(Debug)]
pub(super) struct Let {
    pub name: Name,
    pub span: Span,
    pub mode: LetMode,
    pub value: Expr,
}

#[derive(Debug)]
pub(super) enum LetMode {
    Replace,
    Append,
    Prepend,
    Bits(Vec<Range>),
}

/// `assert`, or without a condition `dump`.
#[derive(Debug)]
pub(super) struct Check {
    pub condition: Option<Expr>,
    pub message: Expr,
}

#[derive(Debug, Default)]
pub(super) struct Class {
    pub parameters: Rc<[Parameter]>,
    pub items: Vec<Item>,
    pub frame_size: usize,
    /// With itself at the end.
    pub superclasses: Rc<[Name]>,
    /// With those that it inherits.
    pub fields: Vec<Name>,
}

#[derive(Debug)]
pub(super) struct Multiclass {
    pub parameters: Rc<[Parameter]>,
    pub body: Vec<Statement>,
    /// `NAME` is in the first slot.
    pub frame_size: usize,
}

#[derive(Debug)]
pub(super) enum Statement {
    Def {
        name: Option<Expr>,
        items: Vec<Item>,
        span: Span,
    },
    /// `prefix` is the `NAME` that goes before a name that is made up. Each def gets `items` after its own.
    Defm {
        name: Option<Expr>,
        prefix: Option<Expr>,
        multiclasses: Vec<Reference>,
        items: Vec<Item>,
        span: Span,
    },
    Variable(usize, Expr),
    Foreach {
        slot: usize,
        list: Expr,
        body: Vec<Statement>,
    },
    If {
        condition: Expr,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Check(Check),
}

macro_rules! operators {
    ($($name:ident $text:literal $least:literal $most:literal,)*) => {
        /// The `!` operators that bind no variable and choose no branch.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Operator { $($name),* }

        /// With how few and how many operands each takes; 0 for any number.
        pub(super) const OPERATORS: &[(&str, Operator, usize, usize)] = &[$(($text, Operator::$name, $least, $most)),*];
    };
}

operators! {
    Add "add" 2 0, Sub "sub" 2 2, Mul "mul" 2 0, Div "div" 2 2, And "and" 2 0, Or "or" 2 0, Xor "xor" 2 0,
    Shl "shl" 2 2, Sra "sra" 2 2, Srl "srl" 2 2, Not "not" 1 1, LogTwo "logtwo" 1 1,
    Eq "eq" 2 2, Ne "ne" 2 2, Lt "lt" 2 2, Le "le" 2 2, Gt "gt" 2 2, Ge "ge" 2 2,
    StrConcat "strconcat" 2 0, Interleave "interleave" 2 2, Subst "subst" 3 3, Substr "substr" 2 3, Find "find" 2 3,
    ToLower "tolower" 1 1, ToUpper "toupper" 1 1, Match "match" 2 2, Repr "repr" 1 1,
    ListConcat "listconcat" 2 0, ListSplat "listsplat" 2 2, ListRemove "listremove" 2 2, ListFlatten "listflatten" 1 1,
    Range "range" 1 3, Head "head" 1 1, Tail "tail" 1 1, Size "size" 1 1, Empty "empty" 1 1,
    Con "con" 2 0, Dag "dag" 3 3, GetDagOp "getdagop" 1 1, GetDagOpName "getdagopname" 1 1, GetDagArg "getdagarg" 2 2,
    GetDagName "getdagname" 2 2, SetDagOp "setdagop" 2 2, SetDagOpName "setdagopname" 2 2, SetDagArg "setdagarg" 3 3,
    SetDagName "setdagname" 3 3,
    Cast "cast" 1 1, IsA "isa" 1 1, Exists "exists" 1 1, Instances "instances" 0 1, Initialized "initialized" 1 1,
}
