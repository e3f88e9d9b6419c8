//! The evaluator, through its public API and its commands.

mod command;
mod compare;
mod fold;
mod ops;
mod steps;

use std::path::Path;

use irscope::dialect::Dialects;
use irscope::eval::{self, Effort, Inputs, Run, Verdict};
use irscope::ir::Ir;
use irscope::rewrite::{Options, Patterns, Timeline, Verdicts};
use irscope::syntax;

fn load(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn read_with(source: &str, dialects: &Dialects) -> Ir {
    let parsed = syntax::parse(source.to_owned(), dialects);
    assert!(!parsed.has_errors(), "{:#?}\n{source}", parsed.diagnostics);
    parsed.ir
}

fn read(source: &str) -> Ir {
    read_with(source, &Dialects::bundled_for(&[source]))
}

/// The results with `; ` between them, or why there are none.
fn evaluate(source: &str, given: &[&str]) -> String {
    // Without optimization, calls to the limit take more stack than a test has.
    let thread = std::thread::Builder::new().stack_size(32 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, || evaluate_here(source, given)).unwrap().join().unwrap())
}

fn evaluate_here(source: &str, given: &[&str]) -> String {
    let ir = read(source);
    let inputs = Inputs { given: given.iter().map(|&it| it.into()).collect(), ..Inputs::default() };
    let mut run = match Run::new(&ir, eval::entry_point(&ir).unwrap(), &inputs, 5_000_000, false) {
        Ok(run) => run,
        Err(bad) => return format!("{bad:?}"),
    };
    match run.advance(&ir.context, u64::MAX).unwrap() {
        Ok(results) => results.iter().map(|value| value.text(100)).collect::<Vec<_>>().join("; "),
        Err(stop) => format!("{:?}: {}", stop.kind, stop.message),
    }
}

/// The verdict, and the inputs of its counterexample.
fn words(verdict: &Verdict) -> String {
    let inputs = verdict.counterexample().into_iter().flat_map(|it| &it.inputs);
    inputs.fold(verdict.to_string(), |text, input| format!("{text}; {} = {}", input.name, input.value.text(20)))
}

/// Less than the default, since tests are built without optimization.
const EFFORT: Effort = Effort { run: 50_000_000, total: 1_000_000 };

/// The name of each step's pattern, with its verdict.
fn check_with(source: &str, patterns: Patterns, dialects: &Dialects) -> Vec<(String, Verdict)> {
    assert!(!patterns.has_errors(), "{:#?}", patterns.diagnostics());
    let mut ir = read_with(source, dialects);
    let mut timeline = Timeline::new(&mut ir, dialects, patterns.into(), Options::default());
    let mut known = Verdicts::default();
    let mut verdicts = Vec::new();
    while timeline.step(&mut ir) {
        let kind = timeline.steps()[timeline.position() - 1].kind;
        let before = syntax::print(source, &ir, dialects).text;
        let verdict = known.check(&mut timeline, &mut ir, EFFORT);
        assert_eq!(syntax::print(source, &ir, dialects).text, before, "a check leaves the IR as it was");
        verdicts.extend((kind.word() != "dead").then(|| (timeline.title(kind).to_owned(), verdict)));
    }
    verdicts
}

fn check_steps(source: &str, patterns: &str) -> Vec<(String, Verdict)> {
    let dialects = Dialects::bundled_for(&[source, patterns]);
    check_with(source, Patterns::compile(patterns, &dialects), &dialects)
}
