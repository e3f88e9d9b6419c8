//! Names in the editor: what one is, where it is defined, and renaming it.

use super::Answer;
use crate::analysis::{self, Named, symbol_name};
use crate::layout::Target;
use crate::patterns::Hint;
use crate::source::Span;
use crate::workspace::{Pick, Response, Workspace};

impl Workspace {
    /// What is named at an offset of the editor, and the name's span in bytes.
    fn named(&self, offset: u32) -> Option<(Named, Span)> {
        let (byte, target) = (self.shown.byte(offset), self.resolve(Pick::Text(offset))?);
        if let Some(value) = self.value_of(target) {
            return Some((Named::Value(value), self.place(target)?));
        }
        let Target::Op(op) = target else { return None };
        // After a step the text is no longer the one that was read, in which symbols are looked for.
        let names =
            (self.step == 0).then(|| analysis::symbols_named_in(&self.source, &self.ir, &self.explorer.symbols, op))?;
        names
            .into_iter()
            .find(|(span, _)| span.start <= byte && byte <= span.end)
            .map(|(span, op)| (Named::Symbol(op), span))
    }

    pub(super) fn hint(&self, offset: u32) -> Option<Hint> {
        let (ir, (named, span)) = (&self.ir, self.named(offset)?);
        let (signature, doc) = match named {
            Named::Value(value) => {
                let from = self
                    .definition(value)
                    .map_or("Not defined in this text".into(), |link| format!("`{}`", link.label));
                let uses = crate::source::count(ir.uses(value).count(), "use");
                (format!("{} : {}", self.value_name(value), self.type_text(value, 400)), format!("{from}, {uses}"))
            }
            Named::Symbol(op) => {
                let ty = ir.attr(op, "function_type").map(|ty| format!(" : {}", ir.context.attr_preview(ty, 400)));
                let references = crate::source::count(self.explorer.symbols.references_to(op).count(), "reference");
                (self.short_name(op) + &ty.unwrap_or_default(), format!("`{}`, {references}", ir.op_name(op)))
            }
        };
        Some(Hint { span: self.shown.range(span), signature, doc })
    }

    /// Selecting a definition lights its uses and lists them, so this finds uses too.
    pub(super) fn go_to_definition(&mut self, offset: u32) -> Vec<Response> {
        match self.named(offset) {
            Some((Named::Value(value), _)) => self.select(Pick::Link(Target::Value(value))),
            Some((Named::Symbol(op), _)) => self.select(Pick::Link(Target::Op(op))),
            None => Vec::new(),
        }
    }

    pub(super) fn rename(&self, offset: u32, name: Option<String>) -> Response {
        let answer = match (self.named(offset), name) {
            _ if self.step > 0 => Err("this is the text of a step; go back to your own".into()),
            (None, _) => Err("put the cursor in the name of a value or symbol".into()),
            (Some((Named::Symbol(op), _)), None) => {
                Ok(Answer::NameWanted(offset, format!("@{}", symbol_name(&self.ir, op).unwrap_or_default())))
            }
            (Some((Named::Value(_), span)), None) => {
                Ok(Answer::NameWanted(offset, span.of(&self.source).split('#').take(1).collect()))
            }
            (Some((named, _)), Some(name)) => analysis::rename(&self.source, &self.ir, named, &name).map(|edits| {
                Answer::Edits(edits.into_iter().map(|(span, text)| (self.shown.range(span), text)).collect())
            }),
        };
        answer.map_or_else(|reason: String| Response::Notice(format!("Not renamed: {reason}.")), Response::Explored)
    }
}
