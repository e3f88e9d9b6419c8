//! Whole jobs on one text, as the command line and the JavaScript API do them. The shell brings the text and the tables.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::view::ColorBy;
use crate::analysis::{Finding, verify};
use crate::dialect::Dialects;
use crate::draw::{Theme, to_svg_with_legend};
use crate::eval::{Effort, Verdict};
use crate::ir::OpId;
use crate::layout::{self, Describer, Spelled, View, layout_with_text};
use crate::link::{self, Pass, State};
use crate::passes::{FEWEST_DUMPS, Log};
use crate::patterns::Language;
use crate::rewrite::{self, EndKind, Patterns, Step, Timeline, Verdicts};
use crate::sort::Sort;
use crate::source::{self, Diagnostic, Severity, Span};
use crate::syntax::{self, Parsed, Printed};

/// Reads a text that was opened or pasted. `problems` are those of decoding it.
pub fn read(text: String, mut problems: Vec<Diagnostic>, dialects: &Dialects) -> Parsed {
    let mut parsed = syntax::read(text, dialects);
    // Cleaning may have moved the invalid bytes, which are all that decoding gives a place.
    if problems.extract_if(.., |problem| !problem.span.is_empty()).count() > 0 {
        problems.extend(source::invalid_bytes(&parsed.text));
    }
    parsed.diagnostics.splice(0..0, problems);
    parsed
}

/// Makes errors of the warnings about what MLIR would refuse, and adds what the verifier finds.
pub fn check(parsed: &mut Parsed, dialects: &Dialects) {
    for diagnostic in parsed.diagnostics.iter_mut().filter(|diagnostic| diagnostic.invalid) {
        diagnostic.severity = Severity::Error;
    }
    // What damaged text was read as says little about what it was meant to be.
    if !parsed.has_errors() {
        let ir = &parsed.ir;
        let locate = |finding: Finding| {
            finding.diagnostic(ir, |op| ir[op].name_span(), |op, index| ir[op].operand_span(index as usize))
        };
        parsed.diagnostics.extend(verify(ir, dialects).into_iter().map(locate));
    }
}

/// The picture of all parts.
pub fn svg(parsed: &Parsed, dialects: &Dialects, options: layout::Options, theme: Theme) -> String {
    let views: Vec<_> = parsed.ir.parts().iter().map(|part| View { options, ..View::new(part.root) }).collect();
    svg_of_views(parsed, dialects, &views, &ColorBy::Kind, theme)
}

/// The pictures of `views`, one under another, each with the legend of its colours at the end.
pub fn svg_of_views(parsed: &Parsed, dialects: &Dialects, views: &[View], color_by: &ColorBy, theme: Theme) -> String {
    let ir = &parsed.ir;
    let spelled = Spelled { text: &parsed.text, spans: &|op| Some([ir[op].span()?, ir[op].name_span()?]) };
    let mut legend = Vec::new();
    let draw = |view: &View| {
        let mut scene = layout_with_text(ir, dialects, view, spelled);
        let colors = color_by.apply(&Describer::new(ir, dialects, view.options), &mut scene);
        legend.extend(colors.into_iter().map(|(tone, row)| (tone, format!("{} ({})", row.label, row.count))));
        scene
    };
    let scenes: Vec<_> = views.iter().map(draw).collect();
    to_svg_with_legend(&scenes, &legend, theme)
}

/// What goes into a link or a saved document, where the IR of `state` is a text as it was opened.
pub fn shareable(mut state: State, dialects: &Dialects) -> State {
    state.ir = match Log::new(std::mem::take(&mut state.ir), FEWEST_DUMPS) {
        Ok(log) => log.text().into(),
        Err(text) => {
            let Parsed { text, ir, .. } = syntax::read(text, dialects);
            // It opens as the file would.
            if ir.parts().iter().any(|part| layout::has_sections(&ir, part.root)) {
                state.sections.get_or_insert_default();
            }
            text
        }
    };
    state.without_other_output()
}

/// `state` after that many steps of its patterns, or at that pass of its log; at the last if there are fewer.
pub fn at_step(mut state: State, dialects: &Dialects, step: usize) -> State {
    match Log::new(state.ir.clone(), FEWEST_DUMPS) {
        Ok(log) => state.pass = Some(Pass { step: step.clamp(1, log.runs().len().max(1)), base: None }),
        Err(text) => {
            let patterns = Patterns::compile(&state.patterns, dialects);
            let mut job = Rewrite::new(syntax::read(text, dialects), dialects, patterns, state.driver.clone());
            let can_start = job.can_start();
            let Rewrite { parsed, timeline, .. } = &mut job;
            while can_start && timeline.steps().len() < step && timeline.step(&mut parsed.ir) {}
            let reached = timeline.steps().len();
            state.history = link::record(timeline, &mut parsed.ir, &parsed.text, dialects, reached);
        }
    }
    state
}

/// A pattern as it is written. A C++ template is one, however many patterns are made of it.
#[derive(Serialize)]
pub struct PatternRow<'a> {
    pub name: &'a str,
    pub file: &'a str,
    pub line: u32,
    pub runs: bool,
    pub why: Option<&'a str>,
    /// The place that stops it, as `FILE:LINE:COL`.
    pub at: Option<String>,
}

/// The patterns of the first `given` files, and those of other languages that those include, in written order.
pub fn list_patterns(patterns: &Patterns, given: usize) -> Vec<PatternRow<'_>> {
    let files = patterns.files();
    let name_of = |span: Span| files.file_of(span).map_or("", |file| &file.name);
    let is_cpp =
        |span: Span| files.file_of(span).is_some_and(|file| Language::of(&file.name, &file.text) == Language::Cpp);
    let in_cpp: Vec<_> = files.all().iter().map(|file| is_cpp(Span { start: file.start, end: file.start })).collect();
    let mut all: Vec<_> = patterns.all().iter().map(|it| (files.index_of(it.head).unwrap_or(0), it)).collect();
    all.retain(|&(file, _)| file < given || !in_cpp[file]);
    // Of those made from one template, one that cannot run speaks for all.
    all.order_by_key(|&(file, it)| (in_cpp[file].then_some((it.head, it.missing.is_none())),));
    all.dedup_by(|a, b| in_cpp[a.0] && a.1.head == b.1.head);
    let rows = all.into_iter().map(|(_, pattern)| PatternRow {
        name: &pattern.name,
        file: name_of(pattern.head),
        line: files.position(pattern.head).line,
        runs: pattern.missing.is_none(),
        why: pattern.missing.as_deref(),
        at: pattern.missing.as_ref().map(|_| pattern.missing_at.unwrap_or(pattern.head)).map(|span| {
            let place = files.position(span);
            format!("{}:{}:{}", name_of(span), place.line, place.col)
        }),
    });
    rows.collect()
}

/// Patterns applied to one text.
pub struct Rewrite {
    pub parsed: Parsed,
    pub timeline: Timeline,
    /// One for each step that [`Rewrite::check_last`] was called after.
    pub verdicts: Vec<Verdict>,
    known: Verdicts,
}

/// A step of a trace.
#[derive(Serialize)]
pub struct TraceRow<'a> {
    pub kind: &'a str,
    pub pattern: Option<&'a str>,
    pub root: &'a str,
    /// How it breaks the IR.
    pub problem: Option<&'a str>,
    /// The other patterns that MLIR might have applied in its place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tied_with: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<Checked>,
}

/// Whether a step changes what the IR computes.
#[derive(Serialize)]
pub struct Checked {
    pub verdict: &'static str,
    pub message: String,
}

/// Something to say of a run.
pub struct Remark {
    /// Its span is in the patterns.
    pub diagnostic: Diagnostic,
    /// Where the text names the op that it is about.
    pub op: Option<Span>,
}

/// One faulty pattern can break the IR at thousands of steps.
const REMARK_LIMIT: usize = 20;
/// How many of the patterns that cannot run are named.
const NAMED_MISSING: usize = 5;

impl Rewrite {
    /// A run at step 0.
    pub fn new(mut parsed: Parsed, dialects: &Dialects, patterns: Patterns, options: rewrite::Options) -> Self {
        let timeline = Timeline::new(&mut parsed.ir, dialects, patterns.into(), options);
        Rewrite { parsed, timeline, verdicts: Vec::new(), known: Verdicts::default() }
    }

    /// With an error in the IR or in the patterns, no step is taken.
    pub fn can_start(&self) -> bool {
        !self.parsed.has_errors() && !self.timeline.patterns().has_errors()
    }

    /// Takes all steps, or with `verify_each` those up to the first that breaks the IR.
    pub fn run(&mut self, verify_each: bool) {
        self.run_with(verify_each, |_| {});
    }

    /// The same, calling `after_step` after each.
    pub fn run_with(&mut self, verify_each: bool, mut after_step: impl FnMut(&mut Self)) {
        let is_broken = |timeline: &Timeline| timeline.steps().last().is_some_and(|step| step.problem.is_some());
        let can_start = self.can_start();
        while can_start && !(verify_each && is_broken(&self.timeline)) && self.timeline.step(&mut self.parsed.ir) {
            after_step(self);
        }
    }

    /// Compares what the last step took out with what it put in.
    pub fn check_last(&mut self) {
        self.verdicts.push(self.known.check(&mut self.timeline, &mut self.parsed.ir, Effort::STEP));
    }

    pub fn trace(&self) -> Vec<TraceRow<'_>> {
        let timeline = &self.timeline;
        let rows = timeline.steps().iter().enumerate().map(|(index, step)| TraceRow {
            check: self.verdicts.get(index).map(|it| Checked { verdict: it.word(), message: it.to_string() }),
            kind: step.kind.word(),
            pattern: step.kind.pattern().map(|_| timeline.title(step.kind)),
            root: self.parsed.ir.op_name(step.root),
            problem: step.problem.as_ref().map(|problem| &*problem.message),
            tied_with: step.tied_with.iter().map(|&id| &*timeline.patterns()[id].name).collect(),
        });
        rows.collect()
    }

    /// The text to hand out, and the print that it was made from. FileCheck would find its own checks in that.
    pub fn output(&self, dialects: &Dialects) -> (String, Printed) {
        let printed = syntax::print(&self.parsed.text, &self.parsed.ir, dialects);
        (syntax::without_lit_directives(&printed.text), printed)
    }

    /// Why the run did not start, or did not end well.
    pub fn failure(&self) -> Option<&str> {
        let failed = self.timeline.end().filter(|end| end.kind.is_failure());
        if self.can_start() { failed.map(|end| &*end.message) } else { Some("the IR or the patterns have errors") }
    }

    /// The steps that broke the IR or were ties, the patterns that could not go on, and an end that is not the usual.
    pub fn remarks(&self, verify_each: bool) -> Vec<Remark> {
        let timeline = &self.timeline;
        let remark = |is_error: bool, span: Option<Span>, message: String, op: Option<OpId>| {
            let make = if is_error { Diagnostic::error } else { Diagnostic::warning };
            Remark {
                diagnostic: make(span.unwrap_or_default(), message),
                op: op.and_then(|op| self.parsed.ir.get_op(op)?.name_span()),
            }
        };
        let head = |step: &Step| step.kind.pattern().map(|id| timeline.patterns()[id].head);
        let steps = || timeline.steps().iter().zip(1..);
        let mut remarks = Vec::new();
        let mut broken = steps().filter_map(|(step, number)| Some((step, number, step.problem.as_ref()?)));
        for (step, number, problem) in broken.by_ref().take(REMARK_LIMIT) {
            let message =
                format!("`{}` {} at step {number}: {}", timeline.title(step.kind), problem.effect(), problem.message);
            remarks.push(remark(verify_each, head(step), message, Some(problem.op)));
        }
        if let Some((step, ..)) = broken.next() {
            remarks.push(remark(false, head(step), format!("{} more steps break the IR", broken.count() + 1), None));
        }
        for (step, number) in steps().filter(|(step, _)| !step.tied_with.is_empty()).take(REMARK_LIMIT) {
            let tie = timeline.patterns().describe_tie(&step.tied_with);
            let message = format!("at step {number}, `{}` {tie}", timeline.title(step.kind));
            remarks.push(remark(false, head(step), message, Some(step.root)));
        }
        let all = timeline.patterns().all();
        let missing: Vec<_> = all.iter().filter_map(|pattern| Some((pattern, pattern.missing.as_ref()?))).collect();
        // One without a place has had its warning when it was read.
        for (pattern, why) in missing.iter().filter(|it| it.0.missing_at.is_some()).take(NAMED_MISSING) {
            remarks.push(remark(false, pattern.missing_at, format!("`{}` cannot run: {why}", pattern.name), None));
        }
        if let Some((first, _)) = missing.first() {
            let message = format!(
                "{} of {} left out; `irscope patterns` says why",
                missing.len(),
                source::count(all.len(), "pattern")
            );
            remarks.push(remark(false, Some(first.head), message, None));
        }
        // One remark for each kind of step and verdict, at the first such step.
        let mut told = FxHashSet::default();
        for ((step, number), verdict) in steps().zip(&self.verdicts).filter(|(_, verdict)| verdict.rank() > 0) {
            if told.insert((step.kind, verdict.rank())) {
                let inputs = verdict.counterexample().into_iter().flat_map(|it| &it.inputs);
                let inputs: Vec<_> = inputs.map(|it| format!("{} = {}", it.name, it.value.text(64))).collect();
                let with = if inputs.is_empty() { String::new() } else { format!(", with {}", inputs.join(" and ")) };
                let is = if matches!(verdict, Verdict::NotChecked(..)) { "is " } else { "" };
                let message = format!("step {number}, `{}`, {is}{verdict}{with}", timeline.title(step.kind));
                let op = if let Verdict::NotChecked(stop, _) = verdict { stop.op } else { None };
                remarks.push(remark(verdict.counterexample().is_some(), head(step), message, op.or(Some(step.root))));
            }
        }
        for skipped in timeline.skipped() {
            let message = format!("`{}` {}", timeline.patterns()[skipped.pattern].name, skipped.reason);
            remarks.push(remark(false, Some(skipped.span), message, Some(skipped.op)));
        }
        remarks.extend(timeline.assumption().map(|it| Remark { diagnostic: it.clone(), op: None }));
        let end = timeline.end().filter(|end| end.kind != EndKind::Done);
        remarks.extend(end.map(|end| remark(end.kind.is_failure(), end.span, end.message.clone(), end.op)));
        remarks
    }
}
