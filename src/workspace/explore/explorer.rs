//! Answers the page's questions, and says what they light.

use rustc_hash::FxHashSet;

use super::protocol::{Answer, Focused, Narrowing, Overlay, Question, Scopes};
use super::search::Search;
use super::{names, summary, trail};
use crate::analysis::TrailOptions;
use crate::draw::MarkKind;
use crate::ir::ValueId;
use crate::layout::{Focus, Target, has_sections, scopes_of};
use crate::workspace::cache::{Cache, Keyed, is_news};
use crate::workspace::context::Context;
use crate::workspace::feature::Feature;
use crate::workspace::messages::{Camera, Pick};
use crate::workspace::snapshot::{Reading, Revision, Snapshot};
use crate::workspace::targets::exists;
use crate::workspace::view::{OpenSections, mark};

#[derive(Default)]
pub struct Explorer {
    search: Search,
    followed: Keyed<Reading, Option<(ValueId, TrailOptions)>>,
    more_stops: u32,
    /// What the reader or the verifier objects to.
    faults: Cache<Revision, Vec<Target>>,
    has_scopes: Cache<Revision, bool>,
    /// The revision that the page has the summary of.
    summarized: Revision,
    is_overlay_due: bool,
}

impl Feature for Explorer {
    type Command = Question;
    type Update = Answer;

    fn handle(&mut self, question: Question, cx: &mut Context) -> Option<Answer> {
        match question {
            Question::Find(query) => {
                cx.view.query = query;
                self.search.update(cx);
                self.search.current = None;
                select(cx, self.search.advance(false));
            }
            Question::NextHit { backward } => select(cx, self.search.advance(backward)),
            Question::Follow(followed) => {
                *self.followed.get_mut(cx.store.reading()) = followed;
                self.more_stops = 0;
            }
            Question::MoreStops => self.more_stops += 1,
            Question::MoreRows => {
                cx.view.selection.more += 1;
                cx.resend_selection();
            }
            Question::ColorBy(color_by) => {
                cx.view.color_by = color_by;
                cx.redraw(Camera::Keep(cx.selected_op()));
            }
            Question::CallGraph(is_on) => {
                cx.view.is_call_graph = is_on;
                cx.redraw(Camera::Start);
            }
            Question::Focus(focus) => set_focus(cx, focus),
            Question::Scopes(scopes) => group(cx, scopes),
            Question::Sections(scopes) => fold_sections(cx, scopes),
            Question::Back => {
                let jump = cx.view.selection.jumps.pop();
                select(cx, jump.map(|(from, _)| Target::Op(from)));
            }
            Question::Describe { ticket, offset } => {
                return Some(Answer::Hint { ticket, hint: names::hint(&cx.labels(), offset) });
            }
            Question::Definition(offset) => {
                let definition = names::definition(&cx.labels(), offset);
                select(cx, definition);
            }
            Question::Rename(..) if !cfg!(feature = "full") => {}
            Question::Rename(offset, name) => {
                let answer = names::rename(&cx.labels(), offset, name);
                return answer.map_err(|reason| cx.notify(format!("Not renamed: {reason}."))).ok();
            }
        }
        self.is_overlay_due = true;
        None
    }

    fn sync(&mut self, cx: &mut Context) {
        self.search.update(cx);
    }

    fn report(&mut self, cx: &mut Context) -> Vec<Answer> {
        let mut answers = Vec::new();
        if let Some(mut drawing) = cx.reply.drawing.take() {
            if is_news(&mut self.summarized, cx.store.revision()) {
                answers.push(Answer::Summary(summary::summary(cx.store.ir(), cx.store.dialects())));
            }
            answers.push(Answer::Legend(cx.view.color_by.apply(&cx.labels().describer, &mut drawing.scene)));
            cx.reply.drawing = Some(drawing);
        }
        if std::mem::take(&mut self.is_overlay_due) || cx.reply.drawing.is_some() {
            answers.push(Answer::Overlay(Box::new(self.overlay(cx))));
        }
        answers
    }
}

fn select(cx: &mut Context, target: Option<Target>) {
    if let Some(target) = target {
        cx.select(Pick::Link(target));
    }
}

fn set_focus(cx: &mut Context, focus: Option<Focus>) {
    cx.view.focus = focus;
    let focus = cx.view.focused(cx.store).map(|(focus, _)| focus);
    select(cx, focus.map(|focus| Target::Op(focus.op)));
    cx.redraw(if focus.is_some() { Camera::Start } else { Camera::Keep(cx.selected_op()) });
}

fn group(cx: &mut Context, scopes: Scopes) {
    let selected = cx.selected_op().map(|op| cx.labels().wrapper(op));
    if let (Scopes::FoldSelected, Some(op), Some(open)) = (scopes, selected, &mut cx.view.open_scopes) {
        if let Some(innermost) = scopes_of(cx.store.ir(), op).filter(|scope| open.contains(*scope)).last() {
            open.remove(innermost);
        }
        return cx.redraw(Camera::Keep(Some(op)));
    }
    cx.view.open_scopes = (scopes != Scopes::Off).then(FxHashSet::default);
    cx.redraw(Camera::Start);
}

fn fold_sections(cx: &mut Context, scopes: Scopes) {
    let selected = cx.selected_op().map(|op| cx.labels().wrapper(op));
    if let (Scopes::FoldSelected, Some(op), Some(view)) = (scopes, selected, cx.view.layout_view(cx.store)) {
        let ir = cx.store.ir();
        let around = [op].into_iter().chain(ir.ancestors(op));
        let section = around.map(|op| view.open_section(ir, cx.store.dialects(), op)).find(|ops| !ops.is_empty());
        cx.view.folds.sections.close(&section.unwrap_or_default());
        return cx.redraw(Camera::Keep(Some(op)));
    }
    cx.view.folds.sections = OpenSections::new((scopes != Scopes::Off).then(Vec::new));
    cx.redraw(if scopes == Scopes::Off && selected.is_some() { Camera::Keep(selected) } else { Camera::Start });
}

fn find_faults(snapshot: &Snapshot) -> Vec<Target> {
    let ir = snapshot.ir();
    let findings = snapshot.findings();
    let found = findings.iter().map(|it| it.operand.map_or(Target::Op(it.op), |index| Target::Use(it.op, index)));
    let invalid: FxHashSet<_> =
        snapshot.version().diagnostics.iter().filter(|it| it.invalid).map(|it| it.span).collect();
    let ops = ir.all_ops().take_while(|_| !invalid.is_empty());
    let uses = ops.flat_map(|op| (0..ir[op].operands().len() as u32).map(move |index| Target::Use(op, index)));
    found.chain(uses.filter(|&it| snapshot.map().target(ir, it).is_some_and(|span| invalid.contains(&span)))).collect()
}

impl Explorer {
    fn overlay(&self, cx: &Context) -> Overlay {
        let labels = cx.labels();
        let snapshot = labels.snapshot;
        let map = snapshot.map();
        let mut lit: Vec<_> = self.search.lit().map(|target| (target, MarkKind::Matched)).collect();
        let followed = self.followed.get(snapshot.reading()).copied().flatten();
        let followed = followed.filter(|&(value, _)| cfg!(feature = "full") && exists(labels.ir, Target::Value(value)));
        let trail = followed.map(|(value, options)| trail::trail(&labels, value, options, self.more_stops, &mut lit));
        let text =
            lit.iter().filter_map(|&(target, kind)| Some(map.mark(map.target(labels.ir, target)?, kind))).collect();
        let faults = self.faults.get(snapshot.revision(), || find_faults(snapshot));
        lit.extend(faults.iter().map(|&target| (target, MarkKind::Error)));
        Overlay {
            graph: lit.into_iter().map(|(target, kind)| mark(target, kind, "")).collect(),
            text,
            hits: self.search.hits.len(),
            hit: self.search.current,
            query_error: self.search.error.clone(),
            suggestions: self.search.suggestions.clone(),
            trail,
            narrowing: self.narrowing(cx),
            is_call_graph: cx.view.is_call_graph,
        }
    }

    fn narrowing(&self, cx: &Context) -> Narrowing {
        let ir = cx.store.ir();
        let only = cx.view.layout_view(cx.store).and_then(|view| view.only).filter(|_| !cx.view.is_call_graph);
        let focused = cx.view.focus.zip(only);
        let has_scopes = || ir.all_ops().any(|op| scopes_of(ir, op).next().is_some());
        let is_narrowed = focused.is_some() || cx.view.open_scopes.is_some() || cx.view.is_call_graph;
        let view = cx.view.layout_view(cx.store).filter(|view| !is_narrowed && !view.options.control_flow);
        Narrowing {
            in_sections: view.filter(|view| has_sections(ir, view.root)).map(|view| view.open_sections.is_some()),
            focused: focused.map(|(focus, ops)| Focused {
                focus,
                name: cx.labels().short_name(focus.op),
                ops: ops.len(),
            }),
            has_scopes: *self.has_scopes.get(cx.store.revision(), has_scopes),
            is_grouped: cx.view.open_scopes.is_some(),
        }
    }
}
