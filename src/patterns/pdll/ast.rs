//! PDLL as it is written.

use std::rc::Rc;

use crate::source::Span;

#[derive(Clone, Debug)]
pub(super) struct Name {
    pub text: String,
    pub span: Span,
}

pub(super) enum Item {
    Include(Name),
    Pattern(Pattern),
    Function(Rc<Function>),
    /// A Constraint or Rewrite of this name that has a syntax error.
    Broken(Name),
}

pub(super) struct Pattern {
    pub name: Option<Name>,
    /// `Pattern` and the name.
    pub head: Span,
    pub span: Span,
    pub benefit: u16,
    pub body: Vec<Statement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Constraint,
    Rewrite,
}

/// A `Constraint` or a `Rewrite`.
pub(super) struct Function {
    pub role: Role,
    pub name: Option<Name>,
    /// From the keyword to the last result.
    pub head: Span,
    pub parameters: Vec<(Name, Constraint)>,
    pub results: Vec<(Option<Name>, Constraint)>,
    pub body: Body,
}

pub(super) enum Body {
    /// Declared here and implemented by the host.
    Extern,
    Cpp,
    Pdll(Vec<Statement>),
}

pub(super) struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

pub(super) enum StatementKind {
    Let { name: Name, constraints: Vec<Constraint>, value: Option<Expr> },
    Erase(Expr),
    Replace(Expr, Vec<Expr>),
    Rewrite(Expr, Vec<Statement>),
    Return(Expr),
    Expr(Expr),
}

impl Statement {
    /// The op that an `erase`, `replace` or `rewrite` names.
    pub fn root(&self) -> Option<&Expr> {
        match &self.kind {
            StatementKind::Erase(root) | StatementKind::Replace(root, _) | StatementKind::Rewrite(root, _) => {
                Some(root)
            }
            _ => None,
        }
    }
}

/// What follows the `:` of a variable.
pub(super) struct Constraint {
    pub kind: ConstraintKind,
    pub span: Span,
}

pub(super) enum ConstraintKind {
    Attr(Option<Box<Expr>>),
    Op(Option<Name>),
    Type,
    TypeRange,
    Value(Option<Box<Expr>>),
    ValueRange(Option<Box<Expr>>),
    Named(Name),
    Inline(Rc<Function>),
}

pub(super) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub(super) enum ExprKind {
    Attr(String),
    Type(String),
    Use(Name),
    /// `x: Value`, or `_: Value`.
    Define(Name, Vec<Constraint>),
    Op(Box<OpExpr>),
    Tuple(Vec<(Option<Name>, Expr)>),
    Member(Box<Expr>, Name),
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
        negated: bool,
    },
    Function(Rc<Function>),
}

pub(super) struct OpExpr {
    pub name: Option<Name>,
    /// `op<...>` alone.
    pub head: Span,
    pub operands: Option<List>,
    pub attributes: Vec<(Name, Expr)>,
    pub results: Option<List>,
}

pub(super) struct List {
    pub items: Vec<Expr>,
    pub span: Span,
}
