//! Checks declarations and statements, and expands them into a [graph](super::graph).
//!
//! Checking is evaluation: a Constraint or Rewrite is expanded once with blank arguments, to find
//! its errors, and again at each call.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::ast::{self, Body, Constraint, ConstraintKind, Expr, ExprKind, Name, Role, Statement, StatementKind};
use super::clauses::{ConstantText, Part, Site, Slot, Variable};
use super::graph::{Node, NodeKind, Sort};
use super::host::Host;
use super::natives::{self, Native};
use super::{prelude, traps};
use crate::source::did_you_mean;
use crate::source::{Diagnostic, Span};

const MAX_NODES: usize = 5_000;
/// Names are looked up one by one, and each nested function copies those around it.
const MAX_LOCALS: usize = 1_000;

/// Why a declaration is given up.
pub(super) enum Abort {
    Error(Diagnostic),
    /// It uses one whose error is reported already.
    Reported,
    /// It names something that may be C++ in an included `.td` file.
    Unavailable(Name),
}

pub(super) type Lowered<T> = Result<T, Abort>;

pub(super) fn error<T>(span: Span, message: impl Into<String>) -> Lowered<T> {
    Err(Abort::Error(Diagnostic::error(span, message.into())))
}

/// What an expression stands for.
#[derive(Clone)]
pub(super) enum Term {
    Node(Slot),
    Tuple(Rc<[(Option<String>, Term)]>),
    Function(Rc<Closure>),
    Pattern,
    Broken,
}

pub(super) struct Closure {
    pub function: Rc<ast::Function>,
    pub captured: Vec<Local>,
    pub parameters: Vec<Shape>,
    pub results: Vec<(Option<String>, Shape)>,
    pub native: Option<&'static Native>,
}

/// The type that a constraint gives its variable.
#[derive(Clone, PartialEq)]
pub(super) struct Shape {
    pub sort: Sort,
    pub op: Option<String>,
}

impl From<Sort> for Shape {
    fn from(sort: Sort) -> Shape {
        Shape { sort, op: None }
    }
}

#[derive(Clone)]
pub(super) struct Local {
    pub name: Rc<str>,
    pub term: Term,
    /// Evaluating its definition again would match or create something else.
    pub is_fresh: bool,
}

/// A pattern, ready to be planned.
pub(super) struct Expanded {
    pub nodes: Vec<Node>,
    pub root: Slot,
    /// The nodes from here on are the rewrite.
    pub rewrite: Slot,
    pub variables: Vec<Variable>,
    pub missing: Option<String>,
}

pub(super) struct Lowerer<'a> {
    pub host: Host<'a>,
    pub constants: IndexSet<ConstantText>,
    pub warnings: Vec<Diagnostic>,
    pub globals: IndexMap<String, Term>,
    pub locals: Vec<Local>,
    pub nodes: Vec<Node>,
    pub variables: Vec<Variable>,
    pub missing: Option<String>,
    pub role: Role,
    /// The outermost call that is being expanded.
    pub call: Option<Span>,
    pub in_return: bool,
    pub depth: u32,
    /// Expressions and calls expanded for this declaration, and for all.
    pub work: u32,
    pub all_work: u32,
}

impl<'a> Lowerer<'a> {
    pub fn new(host: Host<'a>) -> Self {
        Lowerer {
            host,
            constants: IndexSet::new(),
            warnings: Vec::new(),
            globals: IndexMap::new(),
            locals: Vec::new(),
            nodes: Vec::new(),
            variables: Vec::new(),
            missing: None,
            role: Role::Constraint,
            call: None,
            in_return: false,
            depth: 0,
            work: 0,
            all_work: 0,
        }
    }

    fn reset(&mut self) {
        self.locals.clear();
        self.nodes.clear();
        self.variables.clear();
        self.missing = None;
        self.role = Role::Constraint;
        self.call = None;
        self.in_return = false;
        self.depth = 0;
        self.work = 0;
    }

    pub fn declare(&mut self, function: &Rc<ast::Function>) -> Lowered<()> {
        self.reset();
        let Some(name) = &function.name else { return Ok(()) };
        self.check_fresh(name)?;
        let closure = self.closure(function);
        self.globals.insert(name.text.clone(), closure.as_ref().map_or(Term::Broken, |c| Term::Function(c.clone())));
        closure.map(drop)
    }

    pub fn pattern(&mut self, pattern: &ast::Pattern) -> Lowered<Expanded> {
        self.reset();
        let expanded = self.pattern_body(pattern);
        self.locals.clear();
        if let Some(name) = &pattern.name {
            self.check_fresh(name)?;
            self.globals.insert(name.text.clone(), Term::Pattern);
        }
        expanded
    }

    fn pattern_body(&mut self, pattern: &ast::Pattern) -> Lowered<Expanded> {
        for (at, statement) in pattern.body.iter().enumerate() {
            let Some(root) = statement.root() else {
                self.statement(statement)?;
                continue;
            };
            let root = self.root(root)?;
            let rewrite = self.nodes.len();
            self.role = Role::Rewrite;
            self.change(statement, root)?;
            if let Some(next) = pattern.body.get(at + 1) {
                let message = "a pattern ends with its `replace`, `erase` or `rewrite`; move a check above it, \
                               or put several changes in `rewrite root with { ... };`";
                return error(next.span, message);
            }
            let (nodes, variables) = (std::mem::take(&mut self.nodes), std::mem::take(&mut self.variables));
            return Ok(Expanded { nodes, root, rewrite, variables, missing: self.missing.take() });
        }
        error(pattern.head, "a pattern must end with `replace`, `erase` or `rewrite`")
    }

    fn root(&mut self, root: &Expr) -> Lowered<Slot> {
        let term = self.expr(root)?;
        self.convert(&term, &Sort::Op.into(), root.span)
    }

    fn statement(&mut self, statement: &Statement) -> Lowered<()> {
        match &statement.kind {
            StatementKind::Let { name, constraints, value } => self.bind(name, constraints, value.as_ref()),
            StatementKind::Expr(expr) => self.expr(expr).map(drop),
            StatementKind::Return(_) => error(statement.span, "`return` may only end a Constraint or a Rewrite"),
            _ if self.role == Role::Constraint => error(statement.span, "a Constraint cannot change the IR"),
            StatementKind::Erase(root) | StatementKind::Replace(root, _) | StatementKind::Rewrite(root, _) => {
                let root = self.root(root)?;
                self.change(statement, root)
            }
        }
    }

    fn change(&mut self, statement: &Statement, op: Slot) -> Lowered<()> {
        let kind = match &statement.kind {
            StatementKind::Rewrite(_, body) => {
                let outer = self.locals.len();
                body.iter().try_for_each(|statement| self.statement(statement))?;
                self.locals.truncate(outer);
                return Ok(());
            }
            StatementKind::Replace(_, exprs) => {
                let mut values = Vec::new();
                for expr in exprs {
                    let term = self.expr(expr)?;
                    match term {
                        Term::Node(new) if exprs.len() == 1 && op < new => {
                            if let NodeKind::Op(new) = &mut self.nodes[new].kind {
                                new.replaces.get_or_insert(op);
                            }
                        }
                        Term::Tuple(_) => return error(expr.span, "list the values here: `replace op with (a, b)`"),
                        _ => {}
                    }
                    values.push(self.convert(&term, &Sort::ValueRange.into(), expr.span)?);
                }
                NodeKind::Replace { op, values }
            }
            _ => NodeKind::Erase(op),
        };
        self.add(kind, Sort::Nothing, statement.span).map(drop)
    }

    fn bind(&mut self, name: &Name, constraints: &[Constraint], value: Option<&Expr>) -> Lowered<()> {
        let Some(value) = value else {
            if constraints.is_empty() {
                return error(name.span, format!("`{0}` needs a value or a constraint: `let {0}: Value;`", name.text));
            }
            return self.define(name, constraints).map(drop);
        };
        if let Some(typed) = constraints.iter().find(|constraint| type_argument(constraint).is_some()) {
            return error(typed.span, "a variable that has a value cannot also have a type in `<...>`");
        }
        let first = self.nodes.len();
        let mut term = self.expr(value)?;
        if matches!(term, Term::Function(_)) {
            return error(value.span, "a variable cannot hold a Constraint or a Rewrite");
        }
        if let Some(mut shape) = self.shape_of_all(constraints)? {
            if matches!(term, Term::Node(slot) if self.op_name(slot).is_none()) {
                shape.op = None;
            }
            let slot = self.convert(&term, &shape, value.span)?;
            self.constrain(slot, constraints)?;
            term = Term::Node(slot);
        }
        let is_fresh =
            self.nodes[first..].iter().any(|node| matches!(node.kind, NodeKind::Op(_) | NodeKind::Free { .. }));
        self.name(name, term, is_fresh)
    }

    /// A variable without a value: it stands for whatever is matched where it is used.
    pub fn define(&mut self, name: &Name, constraints: &[Constraint]) -> Lowered<Term> {
        if self.role == Role::Rewrite {
            return error(name.span, format!("nothing is matched in a rewrite, so `{}` needs a value", name.text));
        }
        let shape = self.shape_of_all(constraints)?.unwrap_or(Sort::Value.into());
        let mut ty = None;
        for argument in constraints.iter().filter_map(type_argument) {
            if ty.is_some() {
                return error(argument.span, "the type of this variable is given already");
            }
            let term = self.expr(argument)?;
            let wanted = if shape.sort.is_range() { Sort::TypeRange } else { Sort::Type };
            match term {
                Term::Node(slot) if self.nodes[slot].sort == wanted => ty = Some(slot),
                _ => return error(argument.span, format!("expected `{wanted}`, found {}", self.describe(&term))),
            }
        }
        let span = Span { start: name.span.start, end: constraints.last().map_or(name.span, |last| last.span).end };
        let slot = self.blank(&shape, ty, span)?;
        if name.text != "_" {
            self.name(name, Term::Node(slot), !self.in_return)?;
        }
        self.constrain(slot, constraints)?;
        Ok(Term::Node(slot))
    }

    fn blank(&mut self, shape: &Shape, ty: Option<Slot>, span: Span) -> Lowered<Slot> {
        let kind = match shape.sort {
            Sort::Op => NodeKind::Op(Box::new(super::graph::OpNode { name: shape.op.clone(), ..Default::default() })),
            _ => NodeKind::Free { ty },
        };
        self.add(kind, shape.sort, span)
    }

    pub fn add(&mut self, kind: NodeKind, sort: Sort, span: Span) -> Lowered<Slot> {
        if self.nodes.len() >= MAX_NODES {
            return error(self.call.unwrap_or(span), format!("this expands to over {MAX_NODES} parts"));
        }
        self.nodes.push(Node { kind, sort, site: Site { span, call: self.call } });
        Ok(self.nodes.len() - 1)
    }

    pub fn name(&mut self, name: &Name, term: Term, is_fresh: bool) -> Lowered<()> {
        if self.locals.len() >= MAX_LOCALS {
            return error(self.call.unwrap_or(name.span), format!("this has over {MAX_LOCALS} variables"));
        }
        if self.call.is_none() {
            self.check_fresh(name)?;
            if self.role == Role::Constraint {
                self.record(name.text.clone(), name.span, &term);
            }
        }
        self.locals.push(Local { name: name.text.as_str().into(), term, is_fresh });
        Ok(())
    }

    fn record(&mut self, name: String, span: Span, term: &Term) {
        match term {
            &Term::Node(slot) => self.variables.push(Variable { name, span, slot }),
            Term::Tuple(elements) => {
                for (index, (label, element)) in elements.iter().enumerate() {
                    if let &Term::Node(slot) = element {
                        let name = format!("{name}.{}", label.clone().unwrap_or_else(|| index.to_string()));
                        self.variables.push(Variable { name, span, slot });
                    }
                }
            }
            _ => {}
        }
    }

    fn check_fresh(&self, Name { text, span }: &Name) -> Lowered<()> {
        if self.locals.iter().any(|local| *local.name == **text) {
            error(*span, format!("`{text}` is already defined; to require the same thing again, write just `{text}`"))
        } else if self.globals.contains_key(text) {
            error(*span, format!("`{text}` is already defined"))
        } else {
            Ok(())
        }
    }

    pub fn look_up(&mut self, name: &Name) -> Lowered<Term> {
        let Name { text, span } = name;
        let local = self.locals.iter().rfind(|local| *local.name == **text);
        if self.in_return && local.is_some_and(|local| local.is_fresh) {
            self.warnings.push(traps::returned_let(name));
        }
        match local.map(|local| &local.term).or(self.globals.get(text)) {
            Some(Term::Broken) => return Err(Abort::Reported),
            Some(Term::Pattern) => return error(*span, format!("`{text}` is a pattern, which nothing can refer to")),
            Some(term) => return Ok(term.clone()),
            None => {}
        }
        let capital = text.starts_with(char::is_uppercase);
        let known = self.locals.iter().map(|local| &*local.name).chain(self.globals.keys().map(String::as_str));
        let sorts = ["Attr", "Op", "Type", "TypeRange", "Value", "ValueRange"];
        let hint = match did_you_mean(text, known.chain(sorts).chain(natives::names())) {
            _ if natives::find(text).is_some() => format!("; add `#include \"{}\"` above", prelude::FILE),
            hint if !hint.is_empty() => hint,
            _ if capital && self.host.has_ods() => return Err(Abort::Unavailable(name.clone())),
            _ if capital => String::new(),
            _ if self.role == Role::Rewrite => "; bind it in the match".to_owned(),
            _ => format!("; to define it here, write `{text}: Value`, or `Attr` or `Type`"),
        };
        error(*span, format!("`{text}` is not defined{hint}"))
    }

    fn shape(&mut self, constraint: &Constraint) -> Lowered<Shape> {
        Ok(match &constraint.kind {
            ConstraintKind::Attr(_) => Sort::Attr.into(),
            ConstraintKind::Op(name) => Shape { sort: Sort::Op, op: name.as_ref().map(|name| name.text.clone()) },
            ConstraintKind::Type => Sort::Type.into(),
            ConstraintKind::TypeRange => Sort::TypeRange.into(),
            ConstraintKind::Value(_) => Sort::Value.into(),
            ConstraintKind::ValueRange(_) => Sort::ValueRange.into(),
            _ => self.predicate(constraint)?.map_or(Sort::Nothing.into(), |closure| closure.parameters[0].clone()),
        })
    }

    fn shape_of_all(&mut self, constraints: &[Constraint]) -> Lowered<Option<Shape>> {
        let mut all: Option<Shape> = None;
        for constraint in constraints {
            let shape = self.shape(constraint)?;
            let all = all.get_or_insert_with(|| shape.clone());
            all.op = all.op.take().or(shape.op.clone());
            if all.sort != shape.sort || shape.op.is_some() && all.op != shape.op {
                return error(constraint.span, format!("this constrains a {shape}, but the variable is a {all}"));
            }
        }
        Ok(all)
    }

    /// The Constraint that is named or written out as a variable's constraint.
    fn predicate(&mut self, constraint: &Constraint) -> Lowered<Option<Rc<Closure>>> {
        let term = match &constraint.kind {
            ConstraintKind::Named(name) => self.look_up(name)?,
            ConstraintKind::Inline(function) => Term::Function(self.closure(function)?),
            _ => return Ok(None),
        };
        match term {
            _ if self.role == Role::Rewrite => error(constraint.span, "a Constraint cannot be checked in a rewrite"),
            Term::Function(closure) if closure.function.role == Role::Constraint => match closure.parameters.len() {
                1 => Ok(Some(closure)),
                count => error(constraint.span, format!("this takes {count} arguments; after `:` it must take one")),
            },
            other => error(constraint.span, format!("expected a constraint, found {}", self.describe(&other))),
        }
    }

    pub fn constrain(&mut self, slot: Slot, constraints: &[Constraint]) -> Lowered<()> {
        for constraint in constraints {
            if let Some(closure) = self.predicate(constraint)? {
                self.apply(&closure, vec![slot], false, constraint.span)?;
            }
        }
        Ok(())
    }

    /// Checks a definition, and leaves nothing of it in the graph.
    pub fn closure(&mut self, function: &Rc<ast::Function>) -> Lowered<Rc<Closure>> {
        let outer = (self.nodes.len(), self.locals.len(), self.variables.len(), self.missing.clone(), self.role);
        self.role = function.role;
        let constraints = function.parameters.iter().map(|p| &p.1).chain(function.results.iter().map(|r| &r.1));
        if let Some(typed) = constraints.filter_map(type_argument).next() {
            return error(typed.span, "a parameter or a result cannot have a type in `<...>`");
        }
        let parameters = function.parameters.iter().map(|(_, c)| self.shape(c)).collect::<Lowered<Vec<_>>>()?;
        let results = function.results.iter().map(|(name, c)| Ok((name.clone().map(|n| n.text), self.shape(c)?)));
        let results = results.collect::<Lowered<Vec<_>>>()?;
        let native = prelude::implementation(function, &parameters, &results, &mut self.warnings);
        let closure =
            Rc::new(Closure { function: function.clone(), captured: self.locals.clone(), parameters, results, native });
        if self.call.is_none() && matches!(function.body, Body::Pdll(_)) {
            let blanks = closure.parameters.iter().map(|shape| self.blank(shape, None, function.head));
            let blanks = blanks.collect::<Lowered<Vec<_>>>()?;
            self.expand(&closure, &blanks)?;
        }
        self.nodes.truncate(outer.0);
        self.locals.truncate(outer.1);
        self.variables.truncate(outer.2);
        self.missing = outer.3;
        self.role = outer.4;
        Ok(closure)
    }

    /// The body of a function that is written in PDLL.
    pub fn expand(&mut self, closure: &Closure, arguments: &[Slot]) -> Lowered<Term> {
        let function = &closure.function;
        let Body::Pdll(body) = &function.body else { return Ok(Term::Tuple(Rc::new([]))) };
        for ((name, _), &argument) in function.parameters.iter().zip(arguments) {
            self.name(name, Term::Node(argument), false)?;
        }
        let outer = std::mem::replace(&mut self.in_return, false);
        let mut result = Term::Tuple(Rc::new([]));
        match body.split_last() {
            Some((Statement { kind: StatementKind::Return(value), .. }, rest)) => {
                rest.iter().try_for_each(|statement| self.statement(statement))?;
                self.in_return = true;
                result = self.returned(value, &closure.results)?;
            }
            _ if closure.results.is_empty() => body.iter().try_for_each(|statement| self.statement(statement))?,
            _ => return error(function.head, "this declares a result, so its body must end with `return`"),
        }
        self.in_return = outer;
        Ok(result)
    }

    fn returned(&mut self, value: &Expr, declared: &[(Option<String>, Shape)]) -> Lowered<Term> {
        let first = self.nodes.len();
        let term = self.expr(value)?;
        let elements = match (&term, declared) {
            (_, []) => return Ok(term),
            (_, [(_, shape)]) => return self.convert(&term, shape, value.span).map(Term::Node),
            (Term::Tuple(elements), _) if elements.len() == declared.len() => elements,
            _ => {
                let found = self.describe(&term);
                return error(value.span, format!("expected a tuple of {} results, found {found}", declared.len()));
            }
        };
        let made = self.nodes.len();
        let mut converted = Vec::new();
        let mut renamed = false;
        for ((given, element), (label, shape)) in elements.iter().zip(declared) {
            renamed |= given != label;
            converted.push((label.clone(), Term::Node(self.convert(element, shape, value.span)?)));
        }
        let makes_ops = self.nodes[first..made].iter().any(|node| node.op().is_some());
        if makes_ops && (renamed || self.nodes.len() > made) && matches!(value.kind, ExprKind::Tuple(_)) {
            self.warnings.push(traps::converted_tuple(value.span));
        }
        Ok(Term::Tuple(converted.into()))
    }

    pub fn op_name(&self, slot: Slot) -> Option<&str> {
        self.nodes[slot].op()?.name.as_deref()
    }

    pub fn results(&mut self, op: Slot, part: Part, sort: Sort, span: Span) -> Lowered<Slot> {
        self.add(NodeKind::Results { op, part }, sort, span)
    }
}

fn type_argument(constraint: &Constraint) -> Option<&Expr> {
    match &constraint.kind {
        ConstraintKind::Attr(ty) | ConstraintKind::Value(ty) | ConstraintKind::ValueRange(ty) => ty.as_deref(),
        _ => None,
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.op {
            Some(name) => write!(f, "`Op<{name}>`"),
            None => write!(f, "`{}`", self.sort),
        }
    }
}
