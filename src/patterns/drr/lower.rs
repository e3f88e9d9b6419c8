//! A `Pattern` record to a rule: its source pattern and its constraints.

use std::rc::Rc;

use super::code::{Placeholder, SnippetId, Snippets};
use super::predicate::{condition, text_field};
use super::rule::*;
use crate::dialect::classes::class_of_record;
use crate::patterns::api::Vm;
use crate::rewrite::Pattern;
use crate::source::{Span, count, did_you_mean};
use crate::tablegen::{Dag, DagArg, Record, Text, Value};

/// Why a pattern cannot run.
pub(super) struct Problem {
    pub span: Span,
    /// They follow the pattern's name.
    pub words: String,
    /// Whether `mlir-tblgen` would refuse it too. Otherwise it needs something that irscope lacks.
    pub is_mistake: bool,
}

pub(super) type Lowered<T> = Result<T, Problem>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Operand,
    Attr,
    /// With that many results.
    Op(usize),
    /// What C++ gives.
    Native,
}

/// What the record of an op declares.
pub(super) struct Declared<'t> {
    pub name: Rc<str>,
    pub record: Record<'t>,
    /// Each with its name and its constraint.
    pub arguments: Vec<(Rc<str>, Record<'t>)>,
    pub results: usize,
}

pub(super) struct Lowerer<'l, 'r, 'a, 't> {
    pub machine: &'l mut Vm<'r, 'a>,
    snippets: &'l mut Snippets,
    pub record: Record<'t>,
    symbols: Vec<(Rc<str>, Span, Kind)>,
    equalities: Vec<[Slot; 2]>,
    /// Of the root's class. The generated code is taken to stand there, unless a C++ file says where it does.
    namespace: &'t str,
    op_names: Vec<String>,
    checks: usize,
    /// The first thing that is lacking. A mistake further on is still worth more.
    lack: Option<Problem>,
}

impl<'l, 'r, 'a, 't> Lowerer<'l, 'r, 'a, 't> {
    pub fn new(machine: &'l mut Vm<'r, 'a>, snippets: &'l mut Snippets, record: Record<'t>) -> Self {
        let (symbols, equalities, op_names) = Default::default();
        Lowerer { machine, snippets, record, symbols, equalities, namespace: "", op_names, checks: 0, lack: None }
    }

    /// Also gives `pattern` its root and its benefit, as far as they can be told.
    pub fn rule(mut self, pattern: &mut Pattern) -> Lowered<Rule> {
        let record = self.record;
        let source = record.get("sourcePattern").and_then(Value::as_dag);
        let root = source.and_then(|source| self.operator(source)).filter(|it| it.is("Op"));
        pattern.root_name = root.map(op_name);
        if let Some(flaw) = record.flaw() {
            return Err(Problem {
                span: self.span(flaw.span),
                words: format!("has an error: {}", flaw.message),
                is_mistake: false,
            });
        }
        let Some((source, root)) = source.zip(root) else {
            return self.mistake(
                source.map_or(record.span(), |it| it.span),
                "must have an op at the root of its source pattern",
            );
        };
        self.namespace = root.text("cppNamespace");
        let source = self.op_match(source)?;
        let added = record.args("benefitDelta").first().and_then(|arg| arg.value.as_int()).unwrap_or(0);
        pattern.benefit = added.saturating_add(self.op_names.len() as i64).clamp(0, u16::MAX.into()) as u16;
        pattern.op_names = std::mem::take(&mut self.op_names);
        let constraints =
            self.dags("constraints")?.into_iter().map(|dag| self.constraint(dag)).collect::<Lowered<Vec<_>>>()?;
        let (results, first_replacement) = self.result_patterns(root.args("results").len())?;
        results.iter().for_each(|result| result.list_ops(&mut pattern.generated_ops));
        let supplemental =
            self.dags("supplementalPatterns")?.into_iter().map(|dag| self.build(dag, None)).collect::<Lowered<_>>()?;
        let Lowerer { symbols, equalities, checks, lack, .. } = self;
        let checks = checks + constraints.len() + equalities.len();
        let symbols = symbols.into_iter().map(|it| (it.0, it.1)).collect();
        lack.map_or(
            Ok(Rule { source, constraints, equalities, results, first_replacement, supplemental, symbols, checks }),
            Err,
        )
    }

    pub fn span(&self, span: Span) -> Span {
        self.snippets.places.span(span)
    }

    pub fn mistake<T>(&self, span: Span, words: impl Into<String>) -> Lowered<T> {
        Err(Problem { span: self.span(span), words: words.into(), is_mistake: true })
    }

    pub fn lacks<T>(&self, span: Span, words: impl Into<String>) -> Lowered<T> {
        Err(Problem { span: self.span(span), words: words.into(), is_mistake: false })
    }

    pub fn dags(&self, field: &str) -> Lowered<Vec<&'t Dag>> {
        let dag = |item: &'t Value| {
            item.as_dag().map_or_else(
                || self.mistake(self.record.span(), format!("has something in `{field}` that is no dag")),
                Ok,
            )
        };
        self.record.items(field).iter().map(dag).collect()
    }

    pub fn record_of(&self, value: &Value) -> Option<Record<'t>> {
        self.record.all.of(value)
    }

    pub fn operator(&self, dag: &Dag) -> Option<Record<'t>> {
        self.record_of(&dag.operator.value)
    }

    /// The dag of `arg`, if its operator is that directive.
    pub fn directive<'d>(&self, arg: &'d DagArg, name: &str) -> Option<&'d Dag> {
        arg.value.as_dag().filter(|dag| self.operator(dag).is_some_and(|operator| operator.name() == name))
    }

    /// `given` is how many arguments it gets, and `has_subject` whether it gets a `$_self`.
    pub fn snippet(&mut self, text: &Text, given: usize, has_subject: bool, span: Span) -> Lowered<SnippetId> {
        let id = self.snippets.add(self.machine, text, given, false, self.namespace);
        self.checked(id, given, has_subject, span)
    }

    fn checked(&mut self, id: SnippetId, given: usize, has_subject: bool, span: Span) -> Lowered<SnippetId> {
        for placeholder in &self.snippets[id].placeholders {
            match *placeholder {
                Placeholder::Argument(index) if index >= given => {
                    return self
                        .mistake(span, format!("gives {} to C++ that uses `${index}`", count(given, "argument")));
                }
                Placeholder::Subject if !has_subject => {
                    return self.mistake(span, "gives nothing for `$_self` to C++ that uses it");
                }
                _ => {}
            }
        }
        if let (Err(stop), None) = (&self.snippets[id].check, &self.lack) {
            let stop = self.snippets.placed(stop.clone(), self.span(span));
            self.lack = Some(Problem { span: stop.span.unwrap_or_default(), words: stop.words, is_mistake: false });
        }
        Ok(id)
    }

    pub fn declared(&self, dag: &Dag, record: Record<'t>) -> Lowered<Declared<'t>> {
        let name = op_name(record);
        if let Some(flaw) = record.flaw() {
            return self
                .lacks(dag.operator.span, format!("needs `{}`, which has an error: {}", record.name(), flaw.message));
        } else if self.machine.host.rewriter.dialects.op(&name).is_none() {
            return self.lacks(dag.operator.span, format!("needs {name}, which no table describes"));
        }
        let argument = |(index, arg): (usize, &DagArg)| {
            let constraint = self.record_of(&arg.value)?;
            let name = arg.name.as_ref().map_or_else(|| format!("argument{index}"), Text::to_string);
            Some((
                name.into(),
                constraint.record("constraint").filter(|_| constraint.is("OpVariable")).unwrap_or(constraint),
            ))
        };
        let arguments = record.args("arguments").iter().enumerate().filter_map(argument).collect();
        Ok(Declared { name: name.into(), record, arguments, results: record.args("results").len() })
    }

    pub fn check_count(&self, span: Span, op: &Declared, given: usize) -> Lowered<()> {
        let names: Vec<_> = op.arguments.iter().map(|it| format!("${}", it.0)).collect();
        let class = class_of_record(op.record.name());
        match given == names.len() {
            true => Ok(()),
            false => self.mistake(
                span,
                format!(
                    "gives {} to {class}, which has {}: {}",
                    count(given, "argument"),
                    names.len(),
                    names.join(", ")
                ),
            ),
        }
    }

    /// Gives `name` a slot. Only the name of an operand may come twice.
    pub fn bind(&mut self, name: Option<&str>, span: Span, kind: Kind) -> Lowered<Option<Slot>> {
        let Some(name) = name.filter(|&name| name != "_") else { return Ok(None) };
        let slot = self.symbols.len();
        match self.symbols.iter().position(|it| *it.0 == *name) {
            Some(first) if kind == Kind::Operand && self.symbols[first].2 == kind => {
                self.equalities.push([first, slot])
            }
            Some(_) => {
                return self
                    .mistake(span, format!("binds `${name}` twice; only the name of an operand may be repeated"));
            }
            None => {}
        }
        self.symbols.push((name.into(), self.span(span), kind));
        Ok(Some(slot))
    }

    /// A slot that no name stands for.
    pub fn unnamed(&mut self, kind: Kind) -> Slot {
        self.symbols.push(("".into(), Span::default(), kind));
        self.symbols.len() - 1
    }

    pub fn reference(&self, name: Option<&Text>, span: Span) -> Lowered<Reference> {
        let Some(name) = name else { return self.mistake(span, "needs a `$name` here") };
        let (base, index) = split_index(name);
        let Some(slot) = self.symbols.iter().position(|it| *it.0 == *base) else {
            let hint = did_you_mean(base, self.symbols.iter().map(|it| &*it.0));
            return self.mistake(span, format!("uses `${base}`, which is not bound{hint}"));
        };
        match (self.symbols[slot].2, index) {
            (Kind::Op(results), Some(index)) if index >= results => {
                self.mistake(span, format!("uses `${name}` of an op with {}", count(results, "result")))
            }
            _ => Ok(Reference { slot, index }),
        }
    }

    fn op_match(&mut self, dag: &Dag) -> Lowered<OpMatch> {
        let Some(record) = self.operator(dag).filter(|it| it.is("Op")) else {
            return self.mistake(
                dag.operator.span,
                "has something in its source pattern that is no op and no `NativeCodeCall`",
            );
        };
        let op = self.declared(dag, record)?;
        let eithers = dag.args.iter().filter(|arg| self.directive(arg, "either").is_some()).count();
        self.check_count(dag.span, &op, dag.args.len() + eithers)?;
        self.op_names.push(op.name.to_string());
        self.checks += 1;
        let bind = self.bind(dag.operator.name.as_deref(), dag.operator.span, Kind::Op(op.results))?;
        let mut declared = op.arguments.iter();
        let mut group = 0;
        let mut arguments = Vec::new();
        for arg in &dag.args {
            let Some((name, constraint)) = declared.next() else { break };
            if !constraint.is("TypeConstraint") {
                if arg.value.as_dag().is_some() {
                    return self.mistake(
                        arg.span,
                        format!("matches the attribute `{name}` with a dag; only an operand can be"),
                    );
                }
                arguments.push(ArgumentMatch::Attr(name.clone(), self.leaf(arg, Kind::Attr, None)?));
                continue;
            }
            arguments.push(match self.directive(arg, "either").map(|either| (&either.args[..], declared.next())) {
                Some(([first, second], Some((_, next)))) if next.is("TypeConstraint") => {
                    group += 1;
                    ArgumentMatch::Either(
                        group - 1,
                        Box::new([self.operand(first, None)?, self.operand(second, None)?]),
                    )
                }
                Some(_) => return self.mistake(arg.span, "has an `either` that is not of two operands in a row"),
                None => ArgumentMatch::Operand(group, self.operand(arg, Some(*constraint))?),
            });
            group += 1;
        }
        Ok(OpMatch { name: op.name, bind, arguments, span: self.span(dag.span) })
    }

    fn operand(&mut self, arg: &DagArg, declared: Option<Record>) -> Lowered<OperandMatch> {
        let Some(dag) = arg.value.as_dag() else {
            return self.leaf(arg, Kind::Operand, declared).map(OperandMatch::Leaf);
        };
        let span = self.span(dag.span);
        match self.operator(dag) {
            Some(operator) if operator.name() == "variadic" => {
                self.checks += 1;
                let bind = self.bind(dag.operator.name.as_deref(), dag.operator.span, Kind::Operand)?;
                Ok(OperandMatch::Variadic {
                    bind,
                    items: dag.args.iter().map(|item| self.operand(item, None)).collect::<Lowered<_>>()?,
                    span,
                })
            }
            _ if declared.is_some_and(|it| it.is("Variadic")) => {
                self.mistake(dag.span, "matches a variadic operand with an op; use `(variadic ...)`")
            }
            Some(operator) if operator.is("NativeCodeCall") => {
                self.checks += 1;
                let code = self.snippet(
                    &text_field(operator, "expression").unwrap_or_default(),
                    dag.args.len(),
                    true,
                    dag.span,
                )?;
                let argument = |arg: &DagArg| {
                    let is_attr = self.record_of(&arg.value).is_some_and(|it| it.is("AttrConstraint"));
                    Ok((is_attr, self.leaf(arg, if is_attr { Kind::Attr } else { Kind::Operand }, None)?))
                };
                Ok(OperandMatch::Native {
                    code,
                    arguments: dag.args.iter().map(argument).collect::<Lowered<_>>()?,
                    span,
                })
            }
            _ => self.op_match(dag).map(OperandMatch::Op),
        }
    }

    /// As in MLIR, an operand is not checked for the constraint that its op declares.
    fn leaf(&mut self, arg: &DagArg, kind: Kind, declared: Option<Record>) -> Lowered<Leaf> {
        let (class, noun) =
            if kind == Kind::Attr { ("AttrConstraint", "an attribute") } else { ("TypeConstraint", "an operand") };
        let check = match self.record_of(&arg.value) {
            _ if arg.value == Value::Unset => None,
            Some(constraint) if declared.is_some_and(|it| it.id == constraint.id) => None,
            Some(constraint) if constraint.is(class) => Some(self.check(constraint, 0, true, arg.span)?),
            Some(constraint) if constraint.is("PropConstraint") => {
                return self.lacks(arg.span, "constrains a property that is no attribute");
            }
            _ => {
                return self.mistake(
                    arg.span,
                    format!("has `{}` where {noun} stands, and that is no `{class}`", self.record.all.show(&arg.value)),
                );
            }
        };
        self.checks += usize::from(check.is_some());
        Ok(Leaf { check, bind: self.bind(arg.name.as_deref(), arg.span, kind)?, span: self.span(arg.span) })
    }

    fn check(&mut self, constraint: Record, given: usize, has_subject: bool, span: Span) -> Lowered<Check> {
        let Some(text) = constraint.record("predicate").map_or(Some("true".into()), condition) else {
            return self.lacks(span, "has a predicate that is too large, or lacks a part");
        };
        let code = self.snippets.add(self.machine, &text, given, true, self.namespace);
        Ok(Check {
            code: self.checked(code, given, has_subject, span)?,
            title: if constraint.is_anonymous() { String::new() } else { constraint.name().to_owned() },
            summary: constraint.text("summary").split_whitespace().collect::<Vec<_>>().join(" "),
            takes_null: text.contains("!$_self") || !text.contains("$_self"),
        })
    }

    fn constraint(&mut self, dag: &Dag) -> Lowered<Constraint> {
        let Some(record) = self.operator(dag).filter(|it| it.is("Constraint")) else {
            return self.mistake(dag.operator.span, "has something among its constraints that is no `Constraint`");
        };
        let arguments =
            dag.args.iter().map(|arg| self.reference(arg.name.as_ref(), arg.span)).collect::<Lowered<Vec<_>>>()?;
        let is_on_type = record.is("TypeConstraint");
        if is_on_type && arguments.len() != 1 {
            return self.mistake(
                dag.span,
                format!("gives {} to a type constraint, which takes one", count(arguments.len(), "argument")),
            );
        }
        let subject =
            dag.operator.name.as_ref().map(|name| self.reference(Some(name), dag.operator.span)).transpose()?;
        let subject = subject.or(arguments.first().copied().filter(|_| is_on_type));
        let check = self.check(record, arguments.len(), subject.is_some(), dag.span)?;
        Ok(Constraint { check, is_on_type, subject, arguments, span: self.span(dag.span) })
    }
}

fn op_name(op: Record) -> String {
    format!("{}.{}", op.record("opDialect").map_or("", |dialect| dialect.text("name")), op.text("opName"))
}

/// `name__2` is result 2 of `name`.
pub(super) fn split_index(name: &str) -> (&str, Option<usize>) {
    name.rsplit_once("__").and_then(|(base, index)| Some((base, Some(index.parse().ok()?)))).unwrap_or((name, None))
}
