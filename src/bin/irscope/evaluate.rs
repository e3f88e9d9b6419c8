//! `irscope run` and `irscope equiv`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Instant;

use irscope::analysis::symbol_name;
use irscope::eval::{self, BadInput, Effort, Inputs, Stop, StopKind, Value, Verdict};
use irscope::ir::{Ir, OpId};
use irscope::source::Diagnostic;
use irscope::syntax::Parsed;

use crate::io::{Failure, Input, Outcome, Tables, output_text, read_checked, report, warn};

/// The most numbers of one value that are printed, unless all are asked for.
const SHOWN: usize = 64;
/// About a tenth of a second of work.
const SLICE: u64 = 30_000_000;

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// The function to evaluate, in place of @main or the only one
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// The next argument, such as `3` or `[[1.0, 2.0], [3.0, nan]]`; `@FILE` reads it, and `_` draws it (may be repeated)
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    arg: Vec<String>,
    /// What the other arguments are drawn from
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Draw small positive floats, in place of those from -1 to 1
    #[arg(long)]
    positive: bool,
    /// Print every value, not only the results
    #[arg(long)]
    values: bool,
    /// Print all numbers of a large tensor
    #[arg(long)]
    full: bool,
    /// Give up after this much work; a unit is about one element of one op
    #[arg(long, value_name = "UNITS", default_value_t = eval::RUN_WORK)]
    limit: u64,
    /// Report the evaluation's time on standard error
    #[arg(long)]
    time: bool,
}

/// A line on a terminal that tells how far a long job is.
pub struct Progress(Instant, bool);

impl Progress {
    pub fn start() -> Self {
        Progress(Instant::now(), false)
    }

    pub fn show(&mut self, words: impl FnOnce() -> String) {
        if self.0.elapsed().as_millis() >= 500 && std::io::stderr().is_terminal() {
            *self = Progress(Instant::now(), true);
            warn(&format!("\r\x1b[K{} (Ctrl+C cancels)", words()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.1 {
            warn("\r\x1b[K");
        }
    }
}

fn named(ir: &Ir, name: &str) -> Option<OpId> {
    eval::functions(ir).into_iter().find(|&op| symbol_name(ir, op) == Some(name.trim_start_matches('@')))
}

fn report_at(
    path: &Path,
    parsed: &Parsed,
    op: Option<OpId>,
    make: fn(irscope::source::Span, String) -> Diagnostic,
    words: String,
) {
    let written = op.into_iter().flat_map(|op| [op].into_iter().chain(parsed.ir.ancestors(op)));
    let span = written.filter_map(|op| parsed.ir[op].name_span()).next();
    _ = report(path, &parsed.text, &[make(span.unwrap_or_default(), words)]);
}

impl Run {
    pub fn run(self) -> Outcome {
        let (parsed, _) = self.input.load("")?;
        self.input.report(&parsed)?;
        let ir = &parsed.ir;
        let function = self.function(ir)?;
        let text = |arg: &String| {
            arg.strip_prefix('@').map_or_else(
                || Ok(if arg == "_" { String::new() } else { arg.clone() }),
                |path| read_checked(Path::new(path)),
            )
        };
        let inputs = Inputs {
            given: self.arg.iter().map(text).collect::<Outcome<_>>()?,
            seed: self.seed,
            is_positive: self.positive,
        };
        let mut run = eval::Run::new(ir, function, &inputs, self.limit, self.values).map_err(|bad| match bad {
            BadInput::Given(at, words) => Failure::Call(format!("--arg number {}: {words}", at + 1)),
            BadInput::Drawn(stop) => self.stopped(&parsed, Stop { op: Some(function), ..stop }),
        })?;
        let start = Instant::now();
        let mut progress = Progress::start();
        let results = loop {
            match run.advance(&ir.context, SLICE) {
                Some(results) => break results,
                None => progress.show(|| format!("op {} of {}", run.progress().0, run.progress().1)),
            }
        };
        drop(progress);
        if self.time {
            warn(&format!("evaluated in {:.1} ms\n", start.elapsed().as_secs_f64() * 1e3));
        }
        let record = run.take_record();
        let most = if self.full { usize::MAX } else { SHOWN };
        let name = |value| ir.value_name(value).unwrap_or_default();
        let line = |name: String, value: &Value| format!("{name} = {}\n", value.text(most));
        let args = eval::arguments(ir, function);
        let mut lines: Vec<_> = args.iter().zip(run.inputs()).map(|(&arg, value)| line(name(arg), value)).collect();
        let mut seen: Vec<_> =
            record.values().filter(|(value, _)| !args.contains(value) && ir[*value].name().is_some()).collect();
        seen.sort_by_key(|&(value, _)| (ir[value].span().map(|span| span.start), value));
        lines.extend(seen.into_iter().map(|(value, seen)| match &seen.value {
            Ok(held) => line(name(value), held),
            Err(summary) => format!("{} = … ({summary})\n", name(value)),
        }));
        lines.extend(results.iter().flatten().enumerate().map(|(at, value)| line(format!("result {at}"), value)));
        lines.extend(run.memory().map(|(at, value)| line(format!("{} afterwards", name(args[at])), value)));
        output_text(&lines.concat())?;
        let outcome = results.map(drop).map_err(|stop| self.stopped(&parsed, stop));
        if let Some(op) = record.first_nan {
            report_at(
                &self.input.file,
                &parsed,
                Some(op),
                Diagnostic::note,
                format!("{} makes the first NaN", ir.op_name(op)),
            );
        }
        outcome
    }

    fn function(&self, ir: &Ir) -> Outcome<OpId> {
        let found = self.function.as_ref().map_or_else(|| eval::entry_point(ir), |name| named(ir, name));
        found.ok_or_else(|| {
            let names: Vec<_> = eval::functions(ir).into_iter().filter_map(|op| symbol_name(ir, op)).take(12).collect();
            Failure::Call(match names.is_empty() {
                true => format!("{} has no function with a body", self.input.file.display()),
                false => format!("say which function to run, with --function and one of: {}", names.join(", ")),
            })
        })
    }

    fn stopped(&self, parsed: &Parsed, stop: Stop) -> Failure {
        report_at(&self.input.file, parsed, stop.op, Diagnostic::error, stop.message);
        if matches!(stop.kind, StopKind::Unsupported | StopKind::Limit) {
            Failure::CannotEvaluate
        } else {
            Failure::Input
        }
    }
}

#[derive(clap::Args)]
pub struct Equiv {
    before: PathBuf,
    after: PathBuf,
    /// Compare only this function
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    #[command(flatten)]
    tables: Tables,
}

/// The inputs of its counterexample, a line each.
pub fn input_lines(verdict: &Verdict) -> String {
    let inputs = verdict.counterexample().into_iter().flat_map(|it| &it.inputs);
    inputs.map(|input| format!("  with {} = {}\n", input.name, input.value.text(SHOWN))).collect()
}

/// The exit status that the worst of some verdicts means.
fn outcome<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> Outcome {
    match verdicts.max_by_key(|verdict| verdict.rank()) {
        Some(Verdict::Differs(_)) => Err(Failure::Input),
        Some(Verdict::NotChecked(..)) => Err(Failure::CannotEvaluate),
        _ => Ok(()),
    }
}

impl Equiv {
    pub fn run(self) -> Outcome {
        let paths = [&self.before, &self.after];
        let files = [self.tables.read_to_compare(paths[0])?, self.tables.read_to_compare(paths[1])?];
        let irs = [&files[0].ir, &files[1].ir];
        let pairs = match &self.function {
            Some(name) => named(irs[0], name).zip(named(irs[1], name)).map(Into::into).into_iter().collect(),
            None => eval::common_functions(irs[0], irs[1]),
        };
        if pairs.is_empty() {
            let which = self.function.as_ref().map_or("of the same name".into(), |name| format!("called `{name}`"));
            warn(&format!("irscope: error: the two files have no function {which} with a body\n"));
            return Err(Failure::CannotEvaluate);
        }
        let mut verdicts = Vec::new();
        for pair in pairs {
            let name = symbol_name(irs[0], pair[0]).unwrap_or_default();
            let mut check = eval::check_functions(irs, pair, Effort::FUNCTION);
            let mut progress = Progress::start();
            let verdict = loop {
                match check.advance(irs.map(|ir| &ir.context), SLICE) {
                    Some(verdict) => break verdict,
                    None => progress.show(|| format!("comparing @{name}: {} inputs so far", check.inputs())),
                }
            };
            drop(progress);
            output_text(&format!("@{name}: {verdict}\n{}", input_lines(&verdict)))?;
            let blamed = match &verdict {
                Verdict::NotChecked(stop, is_after) => stop.op.zip(Some(usize::from(*is_after))),
                other => other.counterexample().and_then(|it| it.failing_op).zip(Some(1)),
            };
            blamed.inspect(|&(op, side)| {
                report_at(paths[side], &files[side], Some(op), Diagnostic::note, "at this op".into())
            });
            verdicts.push(verdict);
        }
        outcome(verdicts.iter())
    }
}
