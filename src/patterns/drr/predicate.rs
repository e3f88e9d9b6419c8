//! A `Pred` record as one C++ expression.

use super::code::joined;
use crate::tablegen::{Record, Text, Value};

/// Predicates may share their parts, and so double in size at each level.
const MAX_BYTES: usize = 1 << 18;
const MAX_DEPTH: u32 = 64;

pub(super) fn text_field(record: Record, field: &str) -> Option<Text> {
    record.get(field).and_then(Value::as_text).cloned()
}

/// `None` if a part is missing, or the whole is too large.
pub(super) fn condition(predicate: Record) -> Option<Text> {
    expand(predicate, &mut Vec::new(), 0, &mut { MAX_BYTES })
}

/// `substitutions` are those of the `SubstLeaves` around it, the outermost first.
fn expand(predicate: Record, substitutions: &mut Vec<(Text, Text)>, depth: u32, room: &mut usize) -> Option<Text> {
    let mut leaf = |text: Text, substitutions: &[(Text, Text)]| {
        let substitute =
            |text: Text, (from, to): &(Text, Text)| Some(text.replaced(from, to)).filter(|it| it.len() <= MAX_BYTES);
        let text = substitutions.iter().rev().try_fold(text, substitute)?;
        *room = room.checked_sub(text.len() + 8)?;
        Some(text)
    };
    if !predicate.is("CombinedPred") {
        return leaf(text_field(predicate, "predExpr")?, substitutions);
    }
    let kind = predicate.record("kind").filter(|_| depth < MAX_DEPTH)?.name();
    let around = |field| leaf(text_field(predicate, field).unwrap_or_default(), substitutions);
    let [prefix, suffix] = ["prefix", "suffix"].map(around);
    let is_substitution = kind == "PredCombinerSubstLeaves";
    if is_substitution {
        substitutions.push((text_field(predicate, "pattern")?, text_field(predicate, "replacement")?));
    }
    let children = predicate
        .items("children")
        .iter()
        .map(|child| expand(predicate.all.of(child)?, substitutions, depth + 1, room));
    let children = children.collect::<Option<Vec<_>>>();
    substitutions.truncate(substitutions.len() - usize::from(is_substitution));
    let (open, separator, close) = match (kind, &children.as_ref()?[..]) {
        ("PredCombinerAnd", []) => return Some("true".into()),
        ("PredCombinerOr", []) => return Some("false".into()),
        ("PredCombinerConcat", [only]) => return Some(joined(&[&prefix?, only, &suffix?])),
        ("PredCombinerNot", [_]) => ("!(", "", ")"),
        (_, [only]) => return Some(only.clone()),
        ("PredCombinerAnd", _) => ("((", ") && (", "))"),
        ("PredCombinerOr", _) => ("((", ") || (", "))"),
        _ => return None,
    };
    let [open, separator, close] = [open, separator, close].map(Text::from);
    let mut parts = vec![&open];
    for (index, child) in children.as_ref()?.iter().enumerate() {
        parts.extend((index > 0).then_some(&separator).into_iter().chain([child]));
    }
    parts.push(&close);
    Some(joined(&parts))
}
