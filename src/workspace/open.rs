//! Takes in the user's text: a new one, or the present one after typing.

use super::batch;
use super::context::Context;
use super::feature::{Feature, HeldText};
use super::kind::FileKind;
use super::messages::Camera;
use super::snapshot::{Origin, Snapshot};
use super::view::{Carried, first_part};
use crate::dialect::Dialects;
use crate::passes;
use crate::source::{Diagnostic, LineIndex};
use crate::syntax;

/// What a file turns out to be.
pub(super) enum Contents {
    Text(String, Vec<Diagnostic>),
    Table(String),
    /// The text of a saved document.
    Document(String),
    /// With the reason.
    Refused(String),
}

impl Contents {
    pub fn of(bytes: Vec<u8>, dialects: &Dialects) -> Self {
        let kind = FileKind::of("", &bytes);
        match decode(bytes, dialects) {
            Ok((text, _)) if kind == FileKind::SavedDocument => Contents::Document(text),
            Ok((text, _)) if kind == FileKind::DialectTable => Contents::Table(text),
            Ok((text, problems)) => Contents::Text(text, problems),
            Err(reason) => Contents::Refused(reason),
        }
    }

    /// Files of IR that come together are the parts of a log, or versions to compare.
    pub fn of_several(files: impl Iterator<Item = (String, Vec<u8>)>, dialects: &Dialects) -> Self {
        let text = |(name, bytes)| match decode(bytes, dialects) {
            Ok((text, _)) => Ok((name, text)),
            Err(reason) => Err(format!("{name}: {reason}")),
        };
        let texts: Result<Vec<_>, _> = files.map(text).collect();
        texts.map_or_else(Contents::Refused, |texts| Contents::of(passes::join(texts).into(), dialects))
    }
}

#[cfg(feature = "full")]
pub(super) use syntax::bytecode_dialects;

/// The viewer hands bytecode on.
#[cfg(not(feature = "full"))]
pub(super) fn bytecode_dialects(_: &[u8]) -> Option<String> {
    None
}

#[cfg_attr(not(feature = "full"), expect(unused_variables))]
fn decode(bytes: Vec<u8>, dialects: &Dialects) -> Result<(String, Vec<Diagnostic>), String> {
    #[cfg(feature = "full")]
    let (text, problems) = syntax::decode(bytes, dialects);
    #[cfg(not(feature = "full"))]
    let (text, problems) = crate::source::decode(bytes);
    match problems.iter().find(|problem| problem.is_error() && text.is_empty()) {
        Some(error) => Err(error.message.clone()),
        None => Ok((text, problems)),
    }
}

/// Gives `text` back unless a feature takes it.
fn offer(features: &mut [&mut dyn Feature], text: String) -> Option<String> {
    features.iter_mut().try_fold(text, |text, feature| feature.claim(text))
}

/// The user's text as the workspace last heard it.
pub(super) fn user_text<'a>(features: &'a [&mut dyn Feature], snapshot: &'a Snapshot) -> HeldText<'a> {
    let text = if let Origin::Outdated(text) = snapshot.origin() { text } else { snapshot.source() };
    features.iter().find_map(|feature| feature.held_text()).unwrap_or(HeldText { whole: text, for_editor: text })
}

/// Shows a new text from its start. It is cleaned if it needs that.
pub(super) fn replace(features: &mut [&mut dyn Feature], cx: &mut Context, text: String, problems: Vec<Diagnostic>) {
    let Some(text) = offer(features, text) else { return };
    let parsed = batch::read(text, problems, cx.store.dialects());
    cx.replace_ir(parsed, Origin::UserText, Vec::new(), Carried::default());
    cx.view.part = first_part(cx.store.ir());
    cx.view.is_call_graph = false;
    cx.redraw(Camera::Start);
}

/// Reads a text as it stands, and keeps the view.
pub(super) fn edit(features: &mut [&mut dyn Feature], cx: &mut Context, text: String) {
    let Some(text) = offer(features, text) else { return };
    let parsed = syntax::parse(text, cx.store.dialects());
    let is_blank = parsed.ir.parts().iter().all(|part| parsed.ir.walk(part.root).nth(1).is_none());
    if is_blank && parsed.has_errors() {
        // The last picture is of more use than none while the text is half typed.
        return cx.store.outdate(parsed);
    }
    let folds = cx.view.folds.carry_over(cx.store.ir(), &parsed);
    cx.replace_ir(parsed, Origin::UserText, Vec::new(), Carried { folds, selection: None });
}

/// Reads the text of a link as it stands, with a view that is yet to be restored.
pub(super) fn restore(features: &mut [&mut dyn Feature], cx: &mut Context, text: String) {
    if let Some(text) = offer(features, text) {
        cx.replace_ir(syntax::parse(text, cx.store.dialects()), Origin::UserText, Vec::new(), Carried::default());
    }
}

/// Loads a table of the user's, and reads their text again with it. Gives the line and the words of its first problem.
pub(super) fn load_table(features: &mut [&mut dyn Feature], cx: &mut Context, table: String) -> Option<String> {
    let lines = LineIndex::new(&table);
    let problems = cx.store.tables_mut().add_own(table);
    let text = user_text(features, cx.store).whole.to_owned();
    edit(features, cx, text);
    problems.first().map(|problem| format!("line {}: {}", lines.position(problem.span.start).line, problem.message))
}

/// The same, with a notice.
pub(super) fn add_table(features: &mut [&mut dyn Feature], cx: &mut Context, table: String) {
    match load_table(features, cx, table) {
        None => cx.notify("Loaded the dialect table.".to_string()),
        Some(problem) => cx.notify(format!("Loaded the dialect table, with a problem on {problem}")),
    }
}
