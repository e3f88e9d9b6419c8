//! A `Pattern` record to a rule: its result patterns.

use super::lower::{Kind, Lowered, Lowerer, split_index};
use super::predicate::text_field;
use super::rule::*;
use crate::source::{Span, count};
use crate::tablegen::{Dag, DagArg, Record, Text, Value};

/// An op that has one of these gets its result type from its own arguments, even where it replaces the root.
const SELF_TYPED: [&str; 2] = ["OpTrait::SameOperandsAndResultType", "OpTrait::FirstAttrDerivedResultType"];

/// The arguments before the directives at the end, and the arguments of `location` and of `returnType`.
type Directives<'d> = (&'d [DagArg], Vec<Located>, Option<&'d [DagArg]>);

impl Lowerer<'_, '_, '_, '_> {
    /// All of them, and the first that replaces a result of the root, which has `expected` groups of them.
    pub fn result_patterns(&mut self, expected: usize) -> Lowered<(Vec<Build>, usize)> {
        let dags = self.dags("resultPatterns")?;
        // The last ones replace the root. Each has the index of the first result that it stands for.
        let mut offsets = vec![None; dags.len()];
        let mut left = expected;
        for (dag, offset) in dags.iter().zip(&mut offsets).rev().take_while(|_| expected > 0) {
            let Some(rest) = left.checked_sub(self.value_count(dag)) else {
                return self.mistake(dag.span, "uses some results of this op to replace the root, and the others not");
            };
            *offset = Some(rest);
            left = rest;
            if left == 0 {
                break;
            }
        }
        if left > 0 {
            let span = dags.first().map_or(self.record.span(), |dag| dag.span);
            return self.mistake(
                span,
                format!("gives {} to replace a root that has {expected}", count(expected - left, "value")),
            );
        }
        let builds = dags.iter().zip(&offsets).map(|(dag, &offset)| self.build(dag, offset)).collect::<Lowered<_>>()?;
        Ok((builds, offsets.iter().position(Option::is_some).unwrap_or(dags.len())))
    }

    fn value_count(&self, dag: &Dag) -> usize {
        let is_one_result = dag.operator.name.as_ref().is_some_and(|name| split_index(name).1.is_some());
        match self.operator(dag) {
            Some(op) if op.is("Op") && !is_one_result => op.args("results").len(),
            Some(call) if call.is("NativeCodeCall") && !is_one_result => call.int("numReturns").max(0) as usize,
            _ => 1,
        }
    }

    /// `replaces` is the first result of the root that it stands for, if it stands for any.
    pub fn build(&mut self, dag: &Dag, replaces: Option<usize>) -> Lowered<Build> {
        match (self.operator(dag), &dag.args[..]) {
            (Some(op), _) if op.is("Op") => self.op_build(dag, op, replaces),
            (Some(call), _) if call.is("NativeCodeCall") => self.native_build(dag, call),
            (Some(directive), [only]) if directive.name() == "replaceWithValue" => {
                self.reference(only.name.as_ref(), only.span).map(Build::Symbol)
            }
            (Some(directive), items) if directive.name() == "variadic" => {
                items.iter().map(|item| self.argument(item)).collect::<Lowered<_>>().map(Build::Variadic)
            }
            (Some(directive), _) if directive.name() == "replaceWithValue" => {
                self.mistake(dag.span, "gives `replaceWithValue` other than one argument")
            }
            _ => self.mistake(
                dag.operator.span,
                "has something in a result pattern that is no op, `NativeCodeCall` or `replaceWithValue`",
            ),
        }
    }

    fn argument(&mut self, arg: &DagArg) -> Lowered<Build> {
        let span = self.span(arg.span);
        match (&arg.value, self.record_of(&arg.value)) {
            (Value::Dag(dag), _) => self.build(dag, None),
            (Value::Text(text), _) => Ok(Build::Constant(self.snippet(text, 0, false, arg.span)?, span)),
            (_, Some(constant)) if constant.is("ConstantAttr") => {
                self.constant(constant.record("attr"), &text_field(constant, "value").unwrap_or_default(), arg.span)
            }
            (_, Some(case)) if case.is("EnumCase") || case.is("EnumAttrCaseInfo") => {
                self.constant(Some(case), &case.int("value").to_string().into(), arg.span)
            }
            (_, Some(call)) if call.is("NativeCodeCall") => {
                let subject = arg.name.as_ref().map(|name| self.reference(Some(name), arg.span)).transpose()?;
                let code =
                    self.snippet(&text_field(call, "expression").unwrap_or_default(), 0, subject.is_some(), arg.span)?;
                Ok(Build::Native(Box::new(NativeBuild {
                    code,
                    subject,
                    arguments: Vec::new(),
                    location: Vec::new(),
                    bind: None,
                    span,
                })))
            }
            _ => self.reference(arg.name.as_ref(), arg.span).map(Build::Symbol),
        }
    }

    fn constant(&mut self, attr: Option<Record>, value: &Text, span: Span) -> Lowered<Build> {
        let Some(builder) =
            attr.and_then(|attr| text_field(attr, "constBuilderCall")).filter(|it| !it.trim().is_empty())
        else {
            return self.mistake(span, "has a constant of an attribute that has no `constBuilderCall`");
        };
        Ok(Build::Constant(self.snippet(&builder.replaced("$0", value), 0, false, span)?, self.span(span)))
    }

    fn directives<'d>(&mut self, dag: &'d Dag) -> Lowered<Directives<'d>> {
        let mut args = &dag.args[..];
        let (mut location, mut types) = (Vec::new(), None);
        while let Some((last, others)) = args.split_last() {
            if let Some(directive) = self.directive(last, "location") {
                let located = |arg: &DagArg| match &arg.value {
                    Value::Text(name) => Ok(Located::Named(name.as_str().into())),
                    _ => self.reference(arg.name.as_ref(), arg.span).map(Located::Of),
                };
                location = directive.args.iter().map(located).collect::<Lowered<_>>()?;
            } else if let Some(directive) = self.directive(last, "returnType") {
                types = Some(&directive.args[..]);
            } else {
                break;
            }
            args = others;
        }
        Ok((args, location, types))
    }

    fn bind_result(&mut self, dag: &Dag, kind: Kind) -> Lowered<Option<Reference>> {
        let Some((name, index)) = dag.operator.name.as_deref().map(split_index) else { return Ok(None) };
        Ok(self.bind(Some(name), dag.operator.span, kind)?.map(|slot| Reference { slot, index }))
    }

    fn op_build(&mut self, dag: &Dag, record: Record, replaces: Option<usize>) -> Lowered<Build> {
        let op = self.declared(dag, self.record.all.get(record.id))?;
        let (args, location, types) = self.directives(dag)?;
        self.check_count(dag.span, &op, args.len())?;
        let arguments = op
            .arguments
            .iter()
            .zip(args)
            .map(|(declared, arg)| Ok((declared.0.clone(), self.argument(arg)?)))
            .collect::<Lowered<_>>()?;
        let types = types.map(|types| types.iter().map(|ty| self.argument(ty)).collect::<Lowered<_>>()).transpose()?;
        let bind = self
            .bind_result(dag, Kind::Op(op.results))?
            .unwrap_or_else(|| Reference { slot: self.unnamed(Kind::Op(op.results)), index: None });
        let def = self.machine.host.rewriter.dialects.op(&op.name);
        let is_self_typed =
            def.is_some_and(|def| def.implements.iter().any(|name| SELF_TYPED.contains(&name.as_str())));
        let types = match (types, replaces.filter(|_| !is_self_typed && bind.index.is_none())) {
            (Some(given), _) => Types::Given(given),
            (_, Some(first)) => Types::OfRoot(first),
            _ if def.is_some_and(crate::patterns::api::can_infer) => Types::Inferred,
            _ => {
                return self.lacks(
                    dag.span,
                    format!(
                        "needs the result type of {}, which no rule of its table gives; add a `returnType`",
                        op.name
                    ),
                );
            }
        };
        Ok(Build::Op(Box::new(OpBuild { name: op.name, arguments, types, location, bind, span: self.span(dag.span) })))
    }

    fn native_build(&mut self, dag: &Dag, call: Record) -> Lowered<Build> {
        let (args, location, None) = self.directives(dag)? else {
            return self.mistake(dag.span, "gives a `returnType` to a `NativeCodeCall`");
        };
        let arguments = args.iter().map(|arg| self.argument(arg)).collect::<Lowered<Vec<_>>>()?;
        let code =
            self.snippet(&text_field(call, "expression").unwrap_or_default(), arguments.len(), false, dag.span)?;
        let bind = self.bind_result(dag, Kind::Native)?;
        Ok(Build::Native(Box::new(NativeBuild {
            code,
            subject: None,
            arguments,
            location,
            bind,
            span: self.span(dag.span),
        })))
    }
}
