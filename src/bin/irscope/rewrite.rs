//! `irscope rewrite`

use std::path::{Path, PathBuf};
use std::time::Instant;

use irscope::dialect::Dialects;
use irscope::ir::{Ir, OpId};
use irscope::rewrite::{EndKind, Options, Outcome as Fate, Patterns};
use irscope::source::{Diagnostic, LineIndex};
use irscope::syntax::Parsed;
use irscope::workspace::batch;
use irscope::workspace::reproducer::{TestMaker, beside_test, quoted_argument};

use crate::evaluate::Progress;
use crate::io::{Failure, Input, Outcome, output_json, output_text, report, report_in, warn};
use crate::patterns::Support;

#[derive(clap::Args)]
pub struct Rewrite {
    #[command(flatten)]
    input: Input,
    /// Patterns in DRR (.td), C++ (.cpp, .cc) or PDLL (may be repeated)
    #[arg(long, value_name = "FILE", required = true)]
    patterns: Vec<PathBuf>,
    #[command(flatten)]
    support: Support,
    /// Print the steps instead of the IR
    #[arg(long, value_enum, value_name = "FORMAT")]
    trace: Option<Trace>,
    /// Rewrite nothing, and say why each pattern does or does not match the op on this line
    #[arg(long, value_name = "LINE", conflicts_with = "trace")]
    why: Option<u32>,
    /// Print a lit test instead of the IR: of this pattern's first faulty step or else its first, or of it at the line asked about
    #[arg(long, value_name = "PATTERN", conflicts_with = "trace")]
    test: Option<String>,
    /// Also compute ops whose operands are constants, and drop those that change nothing
    #[arg(long)]
    fold: bool,
    /// Also merge pure ops that are equal
    #[arg(long)]
    cse: bool,
    /// Fail at the first step that breaks the IR, instead of warning
    #[arg(long)]
    verify_each: bool,
    /// Run the IR before and after each step, and fail if one changes what it computes
    #[arg(long, conflicts_with = "why")]
    check_each: bool,
    /// Fail after this many steps
    #[arg(long, value_name = "STEPS", default_value_t = Options::default().limit)]
    limit: usize,
    /// Switch a pattern off (may be repeated)
    #[arg(long, value_name = "PATTERN")]
    disable: Vec<String>,
    /// Report the driver's time on standard error
    #[arg(long)]
    time: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Trace {
    Json,
}

impl Rewrite {
    pub fn run(self) -> Outcome {
        let (parsed, dialects, patterns) = self.load()?;
        report_in(patterns.files(), patterns.diagnostics()).and(self.input.report(&parsed))?;
        let is_unknown = |name: &&String| patterns.all().iter().all(|pattern| pattern.name != **name);
        if let Some(name) = self.disable.iter().find(is_unknown) {
            return Err(Failure::Call(format!("there is no pattern `{name}` to disable")));
        }
        let mut options = Options::default();
        options.fold = self.fold;
        options.cse = self.cse;
        options.limit = self.limit;
        options.disabled = self.disable.clone();
        let mut job = batch::Rewrite::new(parsed, &dialects, patterns, options);
        let outcome = match (&self.test, self.why) {
            (Some(name), _) => self.print_test(name, &mut job, &dialects),
            (None, Some(line)) => self.explain(line, &mut job),
            (None, None) => self.rewrite(&mut job, &dialects),
        };
        // The process ends here, which frees a large IR faster than dropping it would.
        std::mem::forget(job);
        outcome
    }

    fn load(&self) -> Outcome<(Parsed, Dialects, Patterns)> {
        self.patterns.iter().try_for_each(|path| self.input.check_apart_from(path))?;
        self.support.load(&self.patterns, &self.input.tables.includes, |text| self.input.load(text))
    }

    fn rewrite(&self, job: &mut batch::Rewrite, dialects: &Dialects) -> Outcome {
        let start = Instant::now();
        let mut progress = Progress::start();
        job.run_with(self.verify_each, |job| {
            if self.check_each {
                job.check_last();
                progress.show(|| format!("{} steps checked", job.verdicts.len()));
            }
        });
        drop(progress);
        if self.time {
            let milliseconds = start.elapsed().as_secs_f64() * 1e3;
            let steps = job.timeline.steps();
            let rewrites = steps.iter().filter(|step| step.kind.pattern().is_some()).count();
            let edits = job.timeline.edits();
            warn(&format!("{rewrites} rewrites in {milliseconds:.1} ms ({} steps, {edits} edits)\n", steps.len()));
        }
        let mut outcome = Ok(());
        if self.trace.is_some() {
            output_json(&job.trace())?;
        } else {
            let (text, printed) = job.output(dialects);
            output_text(&text)?;
            outcome = report(Path::new("<output>"), &printed.text, &printed.diagnostics);
        }
        for remark in job.remarks(self.verify_each) {
            outcome = report_in(job.timeline.patterns().files(), &[remark.diagnostic]).and(outcome);
            let note = remark.op.map(|span| Diagnostic::note(span, "at this op"));
            _ = report(&self.input.file, &job.parsed.text, note.as_slice());
        }
        if self.check_each {
            let [same, rounding, unchecked, differing] =
                [0, 1, 2, 3].map(|rank| job.verdicts.iter().filter(|it| it.rank() == rank).count());
            warn(&format!(
                "steps: {differing} differ, {rounding} differ by rounding, {same} show no difference, {unchecked} not checked\n"
            ));
        }
        outcome
    }

    fn print_test(&self, name: &str, job: &mut batch::Rewrite, dialects: &Dialects) -> Outcome {
        if job.timeline.patterns().all().iter().all(|pattern| pattern.name != name) {
            return Err(Failure::Call(format!("there is no pattern `{name}` to test")));
        }
        let asked = self.why.map(|line| self.input.ops_on_line(&job.parsed, line)).transpose()?;
        if asked.is_none() {
            job.run_with(self.verify_each, |job| {
                if self.check_each {
                    job.check_last();
                }
            });
        }
        let batch::Rewrite { parsed, timeline, verdicts, .. } = job;
        let steps = timeline.steps();
        let own = || {
            (0..steps.len())
                .filter(|&at| steps[at].kind.pattern().is_some_and(|id| timeline.patterns()[id].name == name))
        };
        let differs = |at: usize| verdicts.get(at).is_some_and(|verdict| verdict.counterexample().is_some());
        let step = own().find(|&at| steps[at].problem.is_some() || differs(at)).or(own().next());
        let refused = timeline.end().filter(|end| end.kind == EndKind::Refused).and_then(|end| end.op);
        let maker = TestMaker {
            source: &parsed.text,
            ir: &mut parsed.ir,
            dialects,
            timeline,
            arguments: self.test_arguments(),
        };
        let test = match (step, asked.map(|ops| ops[0]).or(refused)) {
            (Some(at), _) => maker.of_step(at + 1),
            (None, Some(op)) => maker.at_op(name, op),
            (None, None) => Err(format!("`{name}` never fires; name the op that it should match with --why LINE")),
        };
        match test {
            Ok(text) => output_text(&text),
            Err(reason) => report(&self.input.file, "", &[Diagnostic::error(Default::default(), reason)]),
        }
    }

    /// Those that the `RUN` line of a test needs.
    fn test_arguments(&self) -> Vec<String> {
        let tables = &self.input.tables;
        let files = [("patterns", &self.patterns), ("helpers", &self.support.helpers), ("dialect", &tables.dialect)];
        let files = files.into_iter().flat_map(|(flag, paths)| {
            paths.iter().map(move |path| format!("--{flag} {}", beside_test(&path.to_string_lossy())))
        });
        let folders =
            tables.includes.folders.iter().map(|folder| format!("-I {}", quoted_argument(&folder.to_string_lossy())));
        files.chain(folders).chain(tables.no_dialects.then(|| "--no-dialects".into())).collect()
    }

    fn explain(&self, line: u32, batch::Rewrite { parsed, timeline, .. }: &mut batch::Rewrite) -> Outcome {
        let lines = LineIndex::new(&parsed.text);
        let line_of = |ir: &Ir, op: OpId| Some(lines.position(ir[op].name_span()?.start).line);
        let ops = self.input.ops_on_line(parsed, line)?;
        let ir = &mut parsed.ir;
        let mut text = String::new();
        for op in ops {
            let verdicts = timeline.why(ir, op, &line_of);
            let none = if verdicts.is_empty() { ": no pattern is rooted at an op of this name" } else { "" };
            text += &format!("{}, line {line}{none}\n", ir.op_name(op));
            for verdict in verdicts {
                let pattern = &timeline.patterns()[verdict.pattern];
                let (span, words) = match &verdict.outcome {
                    Fate::Fails(miss) => {
                        (miss.clause, format!("{} does not match: {}", pattern.name, verdict.sentence))
                    }
                    _ => (pattern.head, format!("{} {}", pattern.name, verdict.sentence)),
                };
                text += &timeline.patterns().files().render(&Diagnostic::note(span, words));
                if let Some(inspection) = timeline.inspect(ir, verdict.pattern, op, &line_of) {
                    text += &inspection.explanation.transcript(timeline.patterns().files());
                    inspection.close(ir);
                }
            }
        }
        output_text(&text)
    }
}
