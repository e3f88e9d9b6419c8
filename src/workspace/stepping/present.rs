//! Shows one moment of the timeline: the picture, the marks, and the words.

use indexmap::IndexMap;

use super::diff::diff;
use super::update;
use super::{BindingRow, Breakpoint, Choice, Detail, Ending, PatternRow, Status, StepRow, Tally, Update};
use crate::draw::{Mark, MarkKind, Removal};
use crate::ir::{Changes, Ir, OpId, Use};
use crate::layout::Target;
use crate::rewrite::{Binding, Bound, EndKind, Move, Step, StepKind, Timeline};
use crate::sort::Sort;
use crate::source::Span;
use crate::source::shortened;
use crate::workspace::{Camera, Marks, Response, TextMark, Workspace};

/// How many steps are listed on each side of the present one, and how many choices.
const ROW_REACH: usize = 60;
const CHOICE_LIMIT: usize = 200;
const MARK_LIMIT: usize = 200;

/// One step, seen from both of its sides.
pub(super) struct Outline {
    detail: Detail,
    root: OpId,
    matched: Vec<OpId>,
    changes: Changes,
    /// Where the step breaks the IR.
    fault: Option<Target>,
    /// The place of the change, before and after it: the root and what replaces it, or twice an op that stays.
    anchor: Option<[OpId; 2]>,
}

fn mark(target: Target, kind: MarkKind, label: &str) -> Mark {
    Mark { target, kind, label: label.to_owned() }
}

/// The root, then the ops around it, the nearest in the picture first.
fn neighbours(ir: &Ir, root: OpId) -> Vec<OpId> {
    let users = ir[root].results().iter().flat_map(|&value| ir.uses(value).take(8)).map(|at| at.op);
    let producers = ir[root].operands().take(8).filter_map(|value| ir[value].defining_op());
    let beside = [ir[root].next(), ir[root].previous(), ir.parent(root)];
    [root].into_iter().chain(users).chain(producers).chain(beside.into_iter().flatten()).collect()
}

impl Workspace {
    /// Brings the IR to the stepper's moment, and shows it. `forked` says that the same position may be other IR.
    pub(super) fn present(&mut self, forked: bool) -> Vec<Response> {
        let Some(mut timeline) = self.stepper.timeline.take() else { return Vec::new() };
        if forked {
            self.stepper.stills.clear();
        }
        let moment = self.stepper.moment;
        // Going back one step undoes the one that was shown, so that is the place to hold still.
        let left = self.stepper.outline.as_ref().filter(|outline| outline.detail.row.number == moment.position() + 1);
        let left = left.and_then(|outline| outline.anchor).map(|[before, after]| [after, before]);
        if self.stepper.outline.as_ref().map_or(0, |outline| outline.detail.row.number) != moment.step {
            self.stepper.outline = moment.step.checked_sub(1).map(|index| self.outline(&mut timeline, index));
        }
        timeline.seek(&mut self.ir, moment.position());
        self.stepper.look_ahead(&mut timeline, &mut self.ir);
        (self.stepper.timeline, self.stepper.goal) = (Some(timeline), None);

        self.selection = self.selection.filter(|&target| self.exists(target));
        let uncovered = self.focus().is_some_and(|op| self.uncover(op));
        let is_back = moment.position() < self.step;
        let own = self.stepper.outline.as_ref().and_then(|outline| outline.anchor);
        // After a jump over several steps, no one place has changed.
        let camera = Camera::Morph(if is_back { left } else { own.filter(|_| moment.position() == self.step + 1) });
        let mut responses = match () {
            _ if forked || self.step != moment.position() => self.show_edited(moment.position(), camera),
            _ if uncovered => self.redraw(camera),
            _ => vec![self.selected(None)],
        };
        self.mark_moment();
        if is_back && left.is_some() && !moment.matched {
            self.stepper.marks.reveal_graph = left.map(|[_, op]| Target::Op(op));
        }
        responses.push(self.status());
        responses
    }

    /// Says again what is shown, and moves nothing.
    pub(super) fn refresh(&mut self) -> Vec<Response> {
        self.selection = self.selection.filter(|&target| self.exists(target));
        vec![self.selected(None), self.status()]
    }

    fn outline(&mut self, timeline: &mut Timeline, index: usize) -> Outline {
        let Step { kind, root, .. } = timeline.steps()[index];
        timeline.seek(&mut self.ir, index);
        let mut bindings = timeline.bindings(&mut self.ir, Move { kind, root });
        bindings.order_by_key(|binding| binding.span);
        let pattern = kind.pattern().map(|id| &timeline.patterns()[id]);
        let (head, whole) = (pattern.map(|pattern| pattern.head), pattern.map(|pattern| pattern.span));
        let bindings =
            bindings.into_iter().map(|binding| self.binding_row(binding, whole.unwrap_or_default())).collect();
        let (before, near) = (self.text_at(index).0, neighbours(&self.ir, root));

        timeline.seek(&mut self.ir, index + 1);
        let (step, changes) = (&timeline.steps()[index], timeline.changes(&self.ir));
        let reason = match kind {
            StepKind::Dead => "Nothing uses its results, and it has no effect of its own.",
            StepKind::Unreachable => "No branch leads to some of its blocks.",
            StepKind::Fold => "All its operands are constants.",
            StepKind::Cse => "An equal op without effects comes before it.",
            _ => "",
        };
        let detail = Detail {
            row: self.step_row(timeline, index),
            head: head.map(|head| self.stepper.offsets.range(head)),
            bindings,
            reason: reason.to_owned(),
            counts: changes.counts(),
            diff: diff(before.text().unwrap_or(&self.source), self.text_at(index + 1).0.text().unwrap_or(&self.source)),
        };
        let fault =
            step.problem.as_ref().map(|at| at.operand.map_or(Target::Op(at.op), |index| Target::Use(at.op, index)));
        let heir = changes.added.last().filter(|_| !self.ir.is_live(root)).map(|&heir| [root, heir]);
        let anchor = heir.or_else(|| near.into_iter().find(|&op| self.ir.is_live(op)).map(|op| [op; 2]));
        Outline { detail, root, matched: step.matched.clone(), changes, fault, anchor }
    }

    fn binding_row(&self, Binding { name, span, bound, .. }: Binding, pattern: Span) -> BindingRow {
        let names =
            |op: OpId| self.ir[op].results().iter().take(3).map(|&value| self.value_name(value)).collect::<Vec<_>>();
        let (target, note) = match (&bound, bound.values()) {
            (&Bound::Op(op), _) => (Some(Target::Op(op)), names(op).join(", ")),
            (Bound::Value(_), &[value]) => (Some(Target::Value(value)), self.type_text(value, 80)),
            (_, values) => (values.first().map(|&value| Target::Value(value)), String::new()),
        };
        let mentions = crate::patterns::pdll::mentions(&self.stepper.text, Span { end: pattern.end, ..span });
        let mentions = mentions.into_iter().map(|span| self.stepper.offsets.range(span)).collect();
        BindingRow { name, value: shortened(&bound.describe(&self.ir), 120), note, target, mentions }
    }

    fn step_row(&self, timeline: &Timeline, index: usize) -> StepRow {
        let step = &timeline.steps()[index];
        StepRow {
            number: index + 1,
            kind: step.kind,
            title: timeline.title(step.kind).to_owned(),
            root: self.ir.op_name(step.root).to_owned(),
            manual: step.manual,
            breakpoint: self.stepper.has_breakpoint(timeline, step),
            problem: step.problem.as_ref().map(|problem| problem.message.clone()),
        }
    }

    /// The op at which the run fails, when the moment is its last.
    fn failure(&self) -> Option<OpId> {
        let timeline = self.stepper.timeline.as_ref()?;
        let end = timeline.end().filter(|_| self.stepper.moment.position() == timeline.steps().len())?;
        end.op.filter(|&op| self.ir.is_live(op))
    }

    /// The op to bring into sight.
    fn focus(&self) -> Option<OpId> {
        let outline = self.stepper.outline.as_ref()?;
        if self.stepper.moment.matched {
            return Some(outline.root);
        }
        let Changes { added, changed, moved, .. } = &outline.changes;
        added.last().or(changed.first()).or(moved.first()).copied().or(outline.anchor.map(|[_, after]| after))
    }

    pub(super) fn mark_moment(&mut self) {
        let mut marks = Marks { reveal_graph: self.focus().map(Target::Op), ..Marks::default() };
        let name = |op| self.shown.name(&self.ir, op);
        marks.reveal_text = self.focus().and_then(name).map(|span| self.shown.range(span).start);
        match &self.stepper.outline {
            Some(outline) if self.stepper.moment.matched => self.mark_matched(outline, &mut marks),
            Some(outline) => self.mark_applied(outline, &mut marks),
            None => {}
        }
        let head = self.stepper.outline.as_ref().and_then(|outline| outline.detail.head);
        marks.patterns.extend(head.map(|span| TextMark { span, kind: MarkKind::Matched }));
        self.light(&mut marks, self.failure().map(|op| mark(Target::Op(op), MarkKind::Error, "stops here")));
        self.stepper.marks = marks;
    }

    /// Adds marks to the graph, and the same to the text.
    pub(in crate::workspace) fn light(&self, marks: &mut Marks, new: impl IntoIterator<Item = Mark>) {
        for mark in new.into_iter().take(MARK_LIMIT) {
            let whole = matches!(mark.kind, MarkKind::Added | MarkKind::Matched);
            let span = match mark.target {
                Target::Op(op) if whole && self.ir[op].regions().is_empty() => self.shown.op(&self.ir, op),
                target => self.place(target),
            };
            marks.ir.extend(span.map(|span| self.shown.mark(span, mark.kind)));
            marks.graph.push(mark);
        }
    }

    fn mark_matched(&self, outline: &Outline, marks: &mut Marks) {
        let named =
            outline.detail.bindings.iter().filter_map(|row| Some(mark(row.target?, MarkKind::Matched, &row.name)));
        let (kind, label) = match outline.detail.row.kind {
            StepKind::Dead => (MarkKind::Removed, "unused"),
            _ => (MarkKind::Matched, ""),
        };
        let is_named = |op: OpId| outline.detail.bindings.iter().any(|row| row.target == Some(Target::Op(op)));
        let unnamed = outline.matched.iter().filter(|&&op| !is_named(op));
        self.light(marks, unnamed.map(|&op| mark(Target::Op(op), kind, label)).chain(named));
    }

    fn mark_applied(&self, outline: &Outline, marks: &mut Marks) {
        let removed = outline.changes.removed.iter().take(MARK_LIMIT).map(|&op| (op, self.ir.op_name(op).to_owned()));
        self.mark_changes(&outline.changes, removed.collect(), self.focus(), marks);
        if let Some(fault @ (Target::Op(op) | Target::Use(op, _))) = outline.fault {
            self.light(marks, [mark(fault, MarkKind::Error, ""), mark(Target::Op(op), MarkKind::Error, "broken")]);
        }
    }

    /// The `removed` ops, with their names, are shown next to `beside`.
    pub(in crate::workspace) fn mark_changes(
        &self,
        changes: &Changes,
        removed: Vec<(OpId, String)>,
        beside: Option<OpId>,
        marks: &mut Marks,
    ) {
        let Changes { added, rewired, changed, moved, .. } = changes;
        for (ops, kind, label) in [
            (added, MarkKind::Added, "new"),
            (changed, MarkKind::Changed, "changed"),
            (moved, MarkKind::Changed, "moved"),
        ] {
            self.light(marks, ops.iter().map(|&op| mark(Target::Op(op), kind, label)));
        }
        self.light(marks, rewired.iter().map(|&Use { op, index }| mark(Target::Use(op, index), MarkKind::Changed, "")));
        marks.removal = beside.map(|beside| Removal { beside, ops: removed });
    }

    pub(super) fn status(&mut self) -> Response {
        let choices = self.choices();
        let stepper = &self.stepper;
        let Some(timeline) = &stepper.timeline else {
            let end = Some(Ending { kind: EndKind::Done, message: "there is no IR".to_owned(), span: None });
            return update(Update::Status(Box::new(Status { end, ..Status::default() })));
        };
        let (steps, moment, running) = (timeline.steps(), stepper.moment, stepper.goal.is_some());
        let (mut fired, mut cleanups) = (vec![Tally::default(); stepper.patterns.all().len()], [Tally::default(); 3]);
        for (index, step) in steps.iter().enumerate() {
            let tally = match step.kind {
                StepKind::Pattern(id) => &mut fired[id],
                StepKind::Fold => &mut cleanups[1],
                StepKind::Cse => &mut cleanups[2],
                _ => &mut cleanups[0],
            };
            *tally = Tally { so_far: tally.so_far + usize::from(index < moment.position()), in_all: tally.in_all + 1 };
        }
        let patterns = stepper.patterns.all().iter().zip(fired).map(|(pattern, fired)| PatternRow {
            name: pattern.name.clone(),
            head: stepper.offsets.range(pattern.head),
            fired,
            breakpoint: stepper.breakpoints.contains(&Breakpoint::Pattern(pattern.name.clone())),
            missing: pattern.missing.clone(),
        });
        let listed = moment.step.saturating_sub(ROW_REACH)..steps.len().min(moment.step + ROW_REACH);
        let detail = stepper
            .outline
            .as_ref()
            .filter(|_| !running)
            .map(|outline| Detail { row: self.step_row(timeline, moment.step - 1), ..outline.detail.clone() });
        update(Update::Status(Box::new(Status {
            moment,
            found: steps.len(),
            end: timeline.end().map(|end| Ending {
                kind: end.kind,
                message: end.message.clone(),
                span: end.span.map(|span| stepper.offsets.range(span)),
            }),
            running,
            rows: listed.map(|index| self.step_row(timeline, index)).collect(),
            detail,
            patterns: patterns.collect(),
            cleanups,
            choices,
            fork: timeline.fork().map(|position| position + 1),
        })))
    }

    /// In manual mode, what can be done here. Also marks those places.
    fn choices(&mut self) -> Option<(Vec<Choice>, usize)> {
        self.stepper.offered.clear();
        let is_wanted = self.stepper.manual && self.stepper.goal.is_none();
        let moves = self.stepper.timeline.as_mut().filter(|_| is_wanted)?.moves(&mut self.ir);
        let timeline = self.stepper.timeline.as_ref()?;
        let mut places: IndexMap<OpId, Vec<&str>> = IndexMap::new();
        for action in moves.iter().take(MARK_LIMIT) {
            let title = if action.kind.pattern().is_some() { timeline.title(action.kind) } else { action.kind.word() };
            places.entry(action.root).or_default().push(title);
        }
        let choice = |&action: &Move| Choice {
            action,
            title: timeline.title(action.kind).to_owned(),
            root: self.link(action.root),
        };
        let choices = moves.iter().take(CHOICE_LIMIT).map(choice).collect();
        let offered =
            places.into_iter().map(|(op, titles)| mark(Target::Op(op), MarkKind::Matched, &titles.join(", ")));
        self.stepper.offered = offered.collect();
        Some((choices, moves.len()))
    }
}
