//! Names in the editor: what one is, where it is defined, and renaming it.

use super::protocol::Answer;
use crate::analysis::{self, Named, symbol_name};
use crate::layout::Target;
use crate::patterns::Hint;
use crate::source::{Span, count};
use crate::workspace::labels::Labels;
use crate::workspace::messages::Pick;
use crate::workspace::targets::value_of;

/// What is named at an offset of the editor, and the name's span in bytes.
fn named(labels: &Labels, offset: u32) -> Option<(Named, Span)> {
    let byte = labels.snapshot.map().byte(offset);
    let target = labels.resolve(Pick::Text(offset))?;
    if let Some(value) = value_of(labels.ir, target) {
        return Some((Named::Value(value), labels.snapshot.map().target(labels.ir, target)?));
    }
    let Target::Op(op) = target else { return None };
    // After a step the text is no longer the one that was read, in which symbols are looked for.
    let names = (labels.snapshot.version().step == 0)
        .then(|| analysis::symbols_named_in(labels.snapshot.source(), labels.ir, &labels.snapshot.symbols(), op))?;
    names
        .into_iter()
        .find(|(span, _)| span.start <= byte && byte <= span.end)
        .map(|(span, op)| (Named::Symbol(op), span))
}

pub(super) fn hint(labels: &Labels, offset: u32) -> Option<Hint> {
    let ir = labels.ir;
    let (named, span) = named(labels, offset)?;
    let (signature, doc) = match named {
        Named::Value(value) => {
            let from =
                labels.definition(value).map_or("Not defined in this text".into(), |link| format!("`{}`", link.label));
            let uses = count(ir.uses(value).count(), "use");
            (format!("{} : {}", labels.value_name(value), labels.type_text(value, 400)), format!("{from}, {uses}"))
        }
        Named::Symbol(op) => {
            let ty = ir.attr(op, "function_type").map(|ty| format!(" : {}", ir.context.attr_preview(ty, 400)));
            let references = count(labels.snapshot.symbols().references_to(op).count(), "reference");
            (labels.short_name(op) + &ty.unwrap_or_default(), format!("`{}`, {references}", ir.op_name(op)))
        }
    };
    Some(Hint { span: labels.snapshot.map().range(span), signature, doc })
}

/// Selecting a definition lights its uses and lists them, so this finds uses too.
pub(super) fn definition(labels: &Labels, offset: u32) -> Option<Target> {
    Some(match named(labels, offset)?.0 {
        Named::Value(value) => Target::Value(value),
        Named::Symbol(op) => Target::Op(op),
    })
}

/// Without a `name`, asks for one. The error says why it cannot be renamed.
pub(super) fn rename(labels: &Labels, offset: u32, name: Option<String>) -> Result<Answer, String> {
    match (named(labels, offset), name) {
        _ if labels.snapshot.version().step > 0 => Err("this is the text of a step; go back to your own".into()),
        (None, _) => Err("put the cursor in the name of a value or symbol".into()),
        (Some((Named::Symbol(op), _)), None) => {
            Ok(Answer::NameWanted(offset, format!("@{}", symbol_name(labels.ir, op).unwrap_or_default())))
        }
        (Some((Named::Value(_), span)), None) => {
            Ok(Answer::NameWanted(offset, span.of(labels.snapshot.source()).split('#').take(1).collect()))
        }
        (Some((named, _)), Some(name)) => {
            analysis::rename(labels.snapshot.source(), labels.ir, named, &name).map(|edits| {
                Answer::Edits(edits.into_iter().map(|(span, text)| (labels.snapshot.map().range(span), text)).collect())
            })
        }
    }
}
