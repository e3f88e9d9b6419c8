//! Checks and expands expressions: ops, calls, members and conversions.

use std::rc::Rc;

use super::ast::{Body, Expr, ExprKind, List, Name, OpExpr, Role};
use super::clauses::{ConstantText, Part, Side, Slot};
use super::graph::{Entries, Entry, NodeKind, OpNode, Sort};
use super::host::Group;
use super::lower::{Closure, Lowered, Lowerer, Shape, Term, error};
use super::traps;
use crate::source::Span;
use crate::source::count;
use crate::source::did_you_mean;

const MAX_DEPTH: u32 = 128;
const MAX_WORK: u32 = 100_000;
const MAX_ALL_WORK: u32 = 1_000_000;

impl Lowerer<'_> {
    /// Bounds the stack and the time that expanding takes, whatever the calls.
    fn guarded<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        self.work += 1;
        self.all_work += 1;
        if self.depth >= MAX_DEPTH || self.work >= MAX_WORK || self.all_work >= MAX_ALL_WORK {
            return error(self.call.unwrap_or(span), "this has too many calls within calls to expand");
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        lowered
    }

    pub fn expr(&mut self, expr: &Expr) -> Lowered<Term> {
        let span = expr.span;
        self.guarded(span, |this| match &expr.kind {
            ExprKind::Attr(text) => this.literal(ConstantText::Attr(text.clone()), Sort::Attr, span),
            ExprKind::Type(text) => this.literal(ConstantText::Type(text.clone()), Sort::Type, span),
            ExprKind::Use(name) => this.look_up(name),
            ExprKind::Define(name, constraints) => this.define(name, constraints),
            ExprKind::Op(op) => this.op(op).map(Term::Node),
            ExprKind::Tuple(elements) => this.tuple(elements),
            ExprKind::Member(of, member) => this.member(of, member, span),
            ExprKind::Call { callee, arguments, negated } => this.call(callee, arguments, *negated, span),
            ExprKind::Function(function) => {
                let term = Term::Function(this.closure(function)?);
                function.name.iter().try_for_each(|name| this.name(name, term.clone(), false))?;
                Ok(term)
            }
        })
    }

    fn literal(&mut self, text: ConstantText, sort: Sort, span: Span) -> Lowered<Term> {
        if !self.constants.contains(&text)
            && let Err(message) = self.host.check_literal(&text)
        {
            return error(span, message);
        }
        self.warnings.extend(traps::dialect_literal(&text, span));
        let constant = self.constants.insert_full(text).0;
        self.add(NodeKind::Literal(constant), sort, span).map(Term::Node)
    }

    fn tuple(&mut self, elements: &[(Option<Name>, Expr)]) -> Lowered<Term> {
        let mut terms: Vec<(Option<String>, Term)> = Vec::new();
        for (label, element) in elements {
            if let Some(label) = label.as_ref().filter(|l| terms.iter().any(|t| t.0.as_ref() == Some(&l.text))) {
                return error(label.span, format!("the tuple has a `{}` already", label.text));
            }
            match self.expr(element)? {
                term @ Term::Node(_) => terms.push((label.clone().map(|label| label.text), term)),
                other => return error(element.span, format!("a tuple cannot hold {}", self.describe(&other))),
            }
        }
        Ok(Term::Tuple(terms.into()))
    }

    fn member(&mut self, of: &Expr, member: &Name, span: Span) -> Lowered<Term> {
        let number = member.text.parse::<usize>().ok();
        let find = |names: Vec<&str>, what: &str| {
            let index = number.filter(|&n| n < names.len()).or(names.iter().position(|&name| name == member.text));
            index.map(Ok).unwrap_or_else(|| {
                let listed = names.iter().enumerate().map(|(index, name)| match *name {
                    "" => format!("`.{index}`"),
                    name => format!("`.{name}`"),
                });
                let hint = match did_you_mean(&member.text, names.iter().copied()) {
                    hint if hint.is_empty() && !names.is_empty() => {
                        format!("; it has {}", listed.collect::<Vec<_>>().join(", "))
                    }
                    hint => hint,
                };
                error(member.span, format!("{what} has no `.{}`{hint}", member.text))
            })
        };
        let op = match self.expr(of)? {
            Term::Tuple(elements) => {
                let index = find(elements.iter().map(|e| e.0.as_deref().unwrap_or("")).collect(), "this tuple")?;
                return Ok(elements[index].1.clone());
            }
            Term::Node(op) if self.nodes[op].sort == Sort::Op => op,
            other => {
                let found = self.describe(&other);
                return error(span, format!("only an op or a tuple has members, and this is {found}"));
            }
        };
        let name = self.op_name(op).unwrap_or("this op").to_owned();
        let Some(groups) = self.host.groups(&name, Side::Results) else {
            let Some(number) = number else { return error(span, self.host.unnamed_result(&name, &member.text)) };
            return self.results(op, Part::At(number), Sort::Value, span).map(Term::Node);
        };
        let index = find(groups.iter().map(|group| group.name.as_str()).collect(), &format!("`{name}`"))?;
        if index + 1 < groups.len() {
            self.warnings.push(traps::early_ods_result(&name, span));
        }
        let part = Part::Declared { index, of: groups.len(), variadic: groups.iter().position(|g| g.variadic) };
        let sort = if groups[index].variadic { Sort::ValueRange } else { Sort::Value };
        self.results(op, part, sort, span).map(Term::Node)
    }

    fn call(&mut self, callee: &Expr, arguments: &[Expr], negated: bool, span: Span) -> Lowered<Term> {
        let closure = match self.expr(callee)? {
            Term::Function(closure) => closure,
            other => return error(callee.span, format!("{} cannot be called", self.describe(&other))),
        };
        let terms = arguments.iter().map(|argument| self.expr(argument)).collect::<Lowered<Vec<_>>>()?;
        let function = &closure.function;
        let name = function.name.as_ref().map_or("this".to_owned(), |name| format!("`{}`", name.text));
        let complaint = match (function.role, self.role) {
            (Role::Constraint, Role::Rewrite) => {
                format!("{name} is a Constraint, which a rewrite cannot call; call it above, with `let` for its result")
            }
            (Role::Rewrite, Role::Constraint) => {
                format!("{name} is a Rewrite, which a match cannot call; move it into `rewrite root with {{ ... }};`")
            }
            (Role::Rewrite, _) if negated => format!("{name} is a Rewrite, and `not` takes a native constraint"),
            _ if negated && matches!(function.body, Body::Pdll(_)) => {
                format!("`not` takes only a native constraint, and {name} is written in PDLL; put `not` inside it")
            }
            _ if terms.len() != closure.parameters.len() => {
                let parameters = function.parameters.iter().zip(&closure.parameters);
                let listed: Vec<_> =
                    parameters.map(|((name, _), shape)| format!("{}: {}", name.text, shape.sort)).collect();
                let wanted = count(listed.len(), "argument");
                format!("{name} takes {wanted}, `({})`, but is given {}", listed.join(", "), terms.len())
            }
            _ => {
                let given = terms.iter().zip(&closure.parameters).zip(arguments);
                let slots = given.map(|((term, shape), argument)| self.convert(term, shape, argument.span));
                let slots = slots.collect::<Lowered<_>>()?;
                return self.apply(&closure, slots, negated, span);
            }
        };
        error(callee.span, complaint)
    }

    pub fn apply(&mut self, closure: &Rc<Closure>, arguments: Vec<Slot>, negated: bool, span: Span) -> Lowered<Term> {
        let function = &closure.function;
        let native = match function.body {
            Body::Pdll(_) => None,
            _ => Some(self.call_native(closure, arguments.clone(), negated, span)?),
        };
        let locals = std::mem::replace(&mut self.locals, closure.captured.clone());
        let outer = self.call;
        self.call = outer.or(Some(span));
        let result = self.guarded(span, |this| {
            for ((_, constraint), &argument) in function.parameters.iter().zip(&arguments) {
                this.constrain(argument, std::slice::from_ref(constraint))?;
            }
            let result = native.map_or_else(|| this.expand(closure, &arguments), Ok)?;
            for ((_, constraint), slot) in function.results.iter().zip(slots_of(&result)) {
                this.constrain(slot, std::slice::from_ref(constraint))?;
            }
            Ok(result)
        });
        self.locals = locals;
        self.call = outer;
        result
    }

    fn call_native(&mut self, closure: &Closure, arguments: Vec<Slot>, negated: bool, span: Span) -> Lowered<Term> {
        if closure.native.is_none() && self.missing.is_none() {
            let name = closure.function.name.as_ref().map_or("inline C++", |name| &name.text);
            self.warnings.push(traps::missing_native(name, self.call.unwrap_or(span)));
            self.missing = Some(format!("it calls `{name}`, which is C++"));
        }
        let call = self.add(NodeKind::Call { native: closure.native, arguments, negated }, Sort::Nothing, span)?;
        let mut outputs = Vec::new();
        for (label, shape) in closure.results.iter().filter(|_| !negated) {
            outputs.push((label.clone(), Term::Node(self.add(NodeKind::Output { call }, shape.sort, span)?)));
        }
        Ok(if outputs.len() == 1 { outputs.remove(0).1 } else { Term::Tuple(outputs.into()) })
    }

    fn op(&mut self, op: &OpExpr) -> Lowered<Slot> {
        let name = op.name.as_ref().map(|name| name.text.clone());
        if self.role == Role::Rewrite && name.is_none() {
            return error(op.head, "a new op needs a name");
        }
        self.warnings.extend(op.name.as_ref().and_then(|name| self.host.misspelled_op(name)));
        let operands = self.entries(op, Side::Operands, op.operands.as_ref())?;
        let mut attributes = Vec::new();
        for (key, value) in &op.attributes {
            let term = self.expr(value)?;
            let slot = self.convert(&term, &Sort::Attr.into(), value.span)?;
            attributes.push((key.text.clone(), Entry { slot, span: Span { start: key.span.start, ..value.span } }));
        }
        let results = self.entries(op, Side::Results, op.results.as_ref())?;
        let node = OpNode { name, operands, attributes, results, replaces: None };
        self.add(NodeKind::Op(Box::new(node)), Sort::Op, op.head)
    }

    fn entries(&mut self, op: &OpExpr, side: Side, list: Option<&List>) -> Lowered<Option<Entries>> {
        let name = op.name.as_ref().map_or("", |name| &name.text);
        let exprs = list.map_or(&[][..], |list| &list.items);
        let single = if side == Side::Operands { Sort::Value } else { Sort::Type };
        let terms = exprs.iter().map(|expr| self.expr(expr)).collect::<Lowered<Vec<_>>>()?;

        // One item alone may be a range of everything, whatever ODS says.
        let groups = self.host.groups(name, side).filter(|_| terms.len() != 1);
        let unconstrained = list.is_none() && (self.role == Role::Constraint || side == Side::Results);
        if let Some(groups) = groups.as_ref().filter(|groups| groups.len() != terms.len() && !unconstrained)
            && (!terms.is_empty() || groups.iter().any(|group| !group.variadic))
        {
            let names: Vec<_> = groups.iter().map(|group| group.name.as_str()).collect();
            let wanted = count(groups.len(), if side == Side::Operands { "operand" } else { "result" });
            return error(op.head, format!("`{name}` has {wanted} ({}), not {}", names.join(", "), terms.len()));
        }
        let mut items = Vec::new();
        for (index, (term, expr)) in terms.iter().zip(exprs).enumerate() {
            let is_single = groups.as_ref().is_some_and(|groups| !groups[index].variadic);
            let sort = if is_single { single } else { single.range() };
            items.push(Entry { slot: self.convert(term, &sort.into(), expr.span)?, span: expr.span });
        }
        Ok(list.map(|list| Entries { items, span: list.span }))
    }

    /// `term` as a `wanted`. A single value or type passes for a range, and the other way round.
    pub fn convert(&mut self, term: &Term, wanted: &Shape, span: Span) -> Lowered<Slot> {
        let mut hint = String::new();
        match *term {
            Term::Node(slot) => match (self.nodes[slot].sort, wanted.sort) {
                (Sort::Op, Sort::Op) if wanted.op.is_some() && wanted.op.as_deref() != self.op_name(slot) => {}
                (found, sort) if found.single() == sort.single() => return Ok(slot),
                (Sort::Op, Sort::ValueRange) => return self.results(slot, Part::All, Sort::ValueRange, span),
                (Sort::Op, Sort::Value) => {
                    let groups = self.host.groups(self.op_name(slot).unwrap_or(""), Side::Results);
                    let required = |groups: &[Group]| groups.iter().filter(|group| !group.variadic).count();
                    match groups.as_deref() {
                        Some([]) => hint += ", which has no results",
                        Some(groups) if required(groups) > 1 => hint += ", which has several results; pick one",
                        _ => return self.results(slot, Part::At(0), Sort::Value, span),
                    }
                }
                (Sort::Value, Sort::Type) => hint += "; bind a value's type with `x: Value<t: Type>`",
                (Sort::Op, Sort::Type) => hint += "; bind an op's result type with `-> (t: Type)`",
                (Sort::Value, Sort::Op) => hint += "; match the op that defines it, as in `let p = op<a.b>;` and `p.0`",
                (Sort::Value | Sort::Op, Sort::Attr) => {
                    hint += "; bind a constant's attribute with `{value = c: Attr}`"
                }
                _ => {}
            },
            Term::Tuple(_) if wanted.sort.is_range() && self.role == Role::Constraint => {
                hint += "; only a rewrite can make a range of a tuple";
            }
            Term::Tuple(_) if wanted.sort.is_range() => {
                let items = slots_of(term);
                if items.iter().all(|&item| self.nodes[item].sort.single() == wanted.sort.single()) {
                    let inside = |at: Span| span.start <= at.start && at.end <= span.end;
                    if items.len() > 1 && self.nodes.iter().any(|n| n.op().is_some() && inside(n.site.span)) {
                        self.warnings.push(traps::converted_tuple(span));
                    }
                    return self.add(NodeKind::Join(items), wanted.sort, span);
                }
            }
            _ => {}
        }
        error(span, format!("expected {wanted}, found {}{hint}", self.describe(term)))
    }

    pub fn describe(&self, term: &Term) -> String {
        match term {
            &Term::Node(slot) => {
                Shape { sort: self.nodes[slot].sort, op: self.op_name(slot).map(str::to_owned) }.to_string()
            }
            Term::Tuple(elements) if elements.is_empty() => "no result".to_owned(),
            Term::Tuple(_) => {
                let sorts: Vec<_> = slots_of(term).iter().map(|&slot| self.nodes[slot].sort.to_string()).collect();
                format!("`({})`", sorts.join(", "))
            }
            Term::Function(closure) => format!("a {:?}", closure.function.role),
            Term::Pattern | Term::Broken => "a declaration".to_owned(),
        }
    }
}

fn slots_of(term: &Term) -> Vec<Slot> {
    match term {
        &Term::Node(slot) => vec![slot],
        Term::Tuple(elements) => elements.iter().flat_map(|(_, element)| slots_of(element)).collect(),
        _ => Vec::new(),
    }
}
