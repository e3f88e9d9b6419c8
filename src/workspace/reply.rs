//! Tells the page what differs from what it last heard.

use super::cache::is_news;
use super::context::Context;
use super::features::{Features, Response};
use super::inspector::inspect;
use super::messages::{Camera, Drawing, Pick, Problem, TextKind};
use super::snapshot::{Origin, Revision, Snapshot};
use super::targets::value_of;
use super::view::{self, text_marks};
use crate::analysis::Finding;
use crate::layout::Target;

/// What the page shows.
#[derive(Default)]
pub(super) struct Sent {
    revision: Revision,
    is_read_only: bool,
}

/// The responses to one request, of which `answer` is the direct one. Each comes after those that it refers to: the
/// texts, their problems, the picture, the marks, the selection, and then what features have to say.
pub(super) fn compose(
    mut answer: Option<Response>,
    features: &mut Features,
    mut cx: Context,
    sent: &mut Sent,
) -> Vec<Response> {
    let mut responses = Vec::from_iter(answer.take_if(|it| matches!(it, Response::Text(_))));
    if is_news(&mut sent.revision, cx.store.revision()) {
        let snapshot = &**cx.store;
        let is_read_only = snapshot.version().step > 0 || *snapshot.origin() == Origin::Derived;
        if is_news(&mut sent.is_read_only, is_read_only) || is_read_only {
            responses.push(Response::ReadOnlyText(is_read_only.then(|| snapshot.text().into())));
        }
        responses.push(Response::Problems(TextKind::Ir, problems(snapshot)));
        if !matches!(snapshot.origin(), Origin::Outdated(_)) {
            cx.reply.camera.get_or_insert(Camera::Keep(None));
        }
    }
    if let Some(camera) = cx.reply.camera {
        let op_pairs = std::mem::take(&mut cx.reply.op_pairs);
        cx.reply.drawing = view::draw(&cx.labels(), cx.view, camera).map(|drawing| Drawing { op_pairs, ..drawing });
        cx.resend_selection();
    }
    if cx.reply.selection.is_some() {
        cx.view.selection.drop_erased(cx.store.ir());
    }
    let updates = features.report(&mut cx);
    let selected = cx.reply.selection.map(|pick| selected(&cx, pick));
    let reply = cx.reply;
    responses.extend(reply.pattern_problems.map(|problems| Response::Problems(TextKind::Patterns, problems)));
    responses.extend(reply.drawing.map(|drawing| Response::Drawing(Box::new(drawing))));
    responses.extend(selected.map(|selected| [Response::Marks(reply.marks), selected]).into_iter().flatten());
    responses.extend(updates.into_iter().chain(answer));
    responses.extend(reply.notices.into_iter().map(Response::Notice));
    responses
}

/// The least that shows a new `text`. Its scene is kept for the request that catches up.
pub(super) fn picture_first(text: Response, cx: &Context) -> Vec<Response> {
    view::prepare(cx.store, cx.view);
    let problems = Response::Problems(TextKind::Ir, cx.store.map().problems(&cx.store.version().diagnostics));
    let drawing = view::draw(&cx.labels(), cx.view, Camera::Start).map(|drawing| Response::Drawing(drawing.into()));
    [Response::PictureFirst, text, problems].into_iter().chain(drawing).collect()
}

fn problems(snapshot: &Snapshot) -> Vec<Problem> {
    let ir = snapshot.ir();
    let map = snapshot.map();
    let locate =
        |finding: &Finding| finding.diagnostic(ir, |op| map.name(ir, op), |op, index| map.operand(ir, op, index));
    let findings: Vec<_> = snapshot.findings().iter().map(locate).collect();
    map.problems(snapshot.tables().failures.iter().chain(&snapshot.version().diagnostics).chain(&findings))
}

/// The panes scroll to the selection, but for the one that `pick` was made in.
fn selected(cx: &Context, pick: Pick) -> Response {
    let labels = cx.labels();
    let target = cx.view.selection.target(labels.ir);
    let revealed = target.filter(|_| matches!(pick, Pick::Graph(_) | Pick::Link(_)));
    Response::Selected {
        inspection: target.map(|target| Box::new(inspect(&labels, &cx.view.selection, target))),
        marks: target.map(|target| text_marks(&labels, target)).unwrap_or_default(),
        reveal_text: revealed.and_then(|target| cx.store.map().start_of(labels.ir, target)),
        reveal_graph: matches!(pick, Pick::Text(_) | Pick::Link(_)),
    }
}

pub(super) fn hovered(cx: &Context, pick: Pick) -> Response {
    let labels = cx.labels();
    let map = cx.store.map();
    // In the text, only a name answers to the pointer: all of it is part of some op.
    let is_named = |&target: &Target| match pick {
        Pick::Text(offset) => map.target(labels.ir, target).is_some_and(|span| span.contains(map.byte(offset))),
        _ => true,
    };
    let target = labels.resolve(pick).filter(is_named);
    let unlit = target.filter(|&target| Some(target) != cx.view.selection.target(labels.ir));
    let marks = unlit.map(|target| text_marks(&labels, target)).unwrap_or_default();
    let value = target.and_then(|target| value_of(labels.ir, target));
    let tooltip = value.map(|value| format!("{} : {}", labels.value_name(value), labels.type_text(value, 400)));
    Response::Hovered { target, marks, tooltip: tooltip.unwrap_or_default() }
}
