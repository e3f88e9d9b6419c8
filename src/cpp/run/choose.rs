//! Choosing an overload, and instantiating it if it is a template.

use super::{Host, Machine};
use crate::cpp::ast::{Body, Function, TypeExpr};
use crate::cpp::overloads::{Candidate, Choices, Choosing, Chosen, Cost, Overloads};
use crate::cpp::stop::{Result, unsupported};
use crate::cpp::types::Type;
use crate::cpp::value::Value;

/// More than any conversions of one call cost together.
const FURTHER_AWAY: Cost = 2000;
/// How many ranks there are among overloads whose arguments fit equally well.
const TIES: Cost = 4;
const TO_ELLIPSIS: Cost = 60;

impl<H: Host> Machine<'_, H> {
    /// What `choose` gives, unless arguments of the same types have been there before.
    pub(super) fn remembered(
        &mut self,
        choices: &Choices,
        choosing: Choosing,
        arguments: &[Value],
        choose: &mut dyn FnMut(&mut Self) -> Result<Chosen>,
    ) -> Result<Chosen> {
        // A parameter of an unknown type then takes anything.
        let is_strict = self.leniency.is_none();
        if is_strict && let Some(known) = choices.find(choosing, arguments) {
            return Ok(known);
        }
        let value_tests = self.value_tests;
        let chosen = choose(self)?;
        if is_strict && self.value_tests == value_tests {
            choices.keep(choosing, arguments, &chosen);
        }
        Ok(chosen)
    }

    /// The overload that fits `arguments` best.
    pub(super) fn choose(&mut self, overloads: &Overloads, arguments: &[Value], allows_user_defined: bool) -> Chosen {
        if overloads.candidates.is_empty() {
            return None;
        }
        let choosing = if allows_user_defined { Choosing::Best } else { Choosing::WithoutUserConversions };
        let choose = &mut |machine: &mut Self| Ok(machine.best(overloads, arguments, allows_user_defined));
        self.remembered(&overloads.choices, choosing, arguments, choose).ok()?
    }

    /// Whether one of `overloads` takes those arguments.
    pub fn accepts(&mut self, overloads: &Overloads, arguments: &[Value]) -> Option<Cost> {
        self.choose(overloads, arguments, true).map(|it| it.0)
    }

    /// The overload that a call means.
    pub(super) fn callee(&mut self, overloads: &Overloads, arguments: &[Value]) -> Result<Candidate> {
        let chosen = self.remembered(&overloads.choices, Choosing::ToCall, arguments, &mut |machine| {
            let mut fitting = overloads.candidates.iter().filter(|it| it.function.accepts_count(arguments.len()));
            // With one candidate, binding the arguments says what is wrong better than a failed choice does.
            Ok(match (fitting.next(), fitting.next()) {
                (Some(only), None) => Some((0, machine.instantiated(only, &overloads.arguments, arguments)?)),
                _ => machine.best(overloads, arguments, true),
            })
        })?;
        chosen.map(|it| Ok(it.1)).unwrap_or_else(|| {
            let class = overloads.class.map(|class| format!("{}::", self.class_name(class))).unwrap_or_default();
            let types = self.type_names(arguments);
            unsupported(format!("needs `{class}{}({types})`, which irscope does not have", overloads.name))
        })
    }

    fn best(&mut self, overloads: &Overloads, arguments: &[Value], allows_user_defined: bool) -> Chosen {
        let mut best: Chosen = None;
        for candidate in overloads.candidates.iter().filter(|it| it.function.accepts_count(arguments.len())) {
            let base = candidate.distance * FURTHER_AWAY;
            if best.as_ref().is_some_and(|best| best.0 <= base) {
                continue;
            }
            let Ok(candidate) = self.instantiated(candidate, &overloads.arguments, arguments) else { continue };
            let function = &*candidate.function;
            let cost = self.within(&candidate.environment, |machine| {
                Ok(machine.arguments_cost(function, arguments, allows_user_defined))
            });
            // A template is preferred only if template arguments are written, and one without a body if it fits better.
            let is_generic = function.specialization.is_none()
                && (function.template.is_empty() != overloads.arguments.is_empty()
                    || overloads.candidates.iter().any(|it| it.function.specialization.is_some()));
            // Of two templates, `f(T)` yields to `f(ArrayRef<T>)`.
            let is_bare = |ty: &TypeExpr| ty.pointers == 0 && ty.names_one_of(&function.template);
            let tie = 2 * Cost::from(is_generic || matches!(function.body, Body::Absent))
                + Cost::from(function.parameters.iter().any(|it| is_bare(&it.ty)));
            let cost = cost.ok().flatten().map(|cost| base + TIES * cost + tie);
            best = best.into_iter().chain(cost.map(|cost| (cost, candidate))).min_by_key(|it| it.0);
        }
        best.map(|(cost, candidate)| (cost % FURTHER_AWAY / TIES, candidate))
    }

    pub(super) fn instantiated(
        &mut self,
        candidate: &Candidate,
        written: &[Type],
        arguments: &[Value],
    ) -> Result<Candidate> {
        let function = &candidate.function;
        if function.is_template() {
            let environment = self.instantiate_function(function, &candidate.environment, written, arguments)?;
            Ok(Candidate { environment, ..candidate.clone() })
        } else if written.is_empty() || function.is_native() {
            Ok(candidate.clone())
        } else {
            unsupported("gives template arguments to a plain function")
        }
    }

    fn arguments_cost(&mut self, function: &Function, arguments: &[Value], allows_user_defined: bool) -> Option<Cost> {
        if function
            .returns
            .path()
            .is_some_and(|path| path.segments.iter().any(|it| it.name.as_str().starts_with("enable_if")))
        {
            self.ty(&function.returns).ok()?;
        }
        arguments.iter().enumerate().try_fold(0, |sum, (index, argument)| {
            let cost =
                match function.parameters.get(index).or(function.parameters.last().filter(|last| last.ty.is_pack)) {
                    Some(parameter) if parameter.ty.is_pack => 1,
                    Some(parameter) => {
                        let ty = self.parameter_type(&parameter.ty).ok()?;
                        self.cost(argument, &ty, allows_user_defined)?
                    }
                    None => TO_ELLIPSIS,
                };
            Some((sum + cost).min(FURTHER_AWAY / TIES - 1))
        })
    }
}
