//! The built-in `prelude.pdll`, and which declarations stand for its natives.

use super::ast::{Body, ConstraintKind, Function, Item};
use super::graph::Sort;
use super::lower::Shape;
use super::natives::{self, Native};
use super::parser::parse;
use crate::source::Diagnostic;

pub(super) const FILE: &str = "prelude.pdll";

/// The declarations that `#include "prelude.pdll"` gives.
pub const PRELUDE: &str = include_str!("../../../static/patterns/prelude.pdll");

thread_local! {
    static DECLARED: Vec<Item> = parse(PRELUDE, 0, None, &mut Vec::new());
}

/// Our native of the name and signature that `function` declares. Files from a compiler declare their natives
/// themselves, so the prelude need not be included.
pub(super) fn implementation(
    function: &Function,
    parameters: &[Shape],
    results: &[(Option<String>, Shape)],
    warnings: &mut Vec<Diagnostic>,
) -> Option<&'static Native> {
    let name = function.name.as_ref().filter(|_| !matches!(function.body, Body::Pdll(_)))?;
    let native = natives::find(&name.text)?;
    let sort = |kind: &ConstraintKind| match kind {
        ConstraintKind::Attr(_) => Sort::Attr,
        ConstraintKind::Op(_) => Sort::Op,
        ConstraintKind::Type => Sort::Type,
        _ => Sort::Value,
    };
    let is_same = |ours: &Function| {
        ours.name.as_ref().is_some_and(|ours| ours.text == name.text)
            && ours.role == function.role
            && ours.parameters.iter().map(|p| sort(&p.1.kind)).eq(parameters.iter().map(|shape| shape.sort))
            && ours.results.iter().map(|r| sort(&r.1.kind)).eq(results.iter().map(|(_, shape)| shape.sort))
    };
    if !DECLARED.with(|items| items.iter().any(|item| matches!(item, Item::Function(ours) if is_same(ours)))) {
        return None;
    }
    if matches!(function.body, Body::Cpp) {
        let message = format!("C++ cannot run here; the `{}` of {FILE} is used in its place", name.text);
        warnings.push(Diagnostic::warning(name.span, message));
    }
    Some(native)
}
