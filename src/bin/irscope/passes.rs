//! `irscope passes` and `irscope diff`

use crate::evaluate::{Progress, input_lines};
use crate::io::{self, Failure, Outcome, Tables, output, output_json, output_text, read_checked};
use irscope::analysis::{Diff as Comparison, Row};
use irscope::dialect::Dialects;
use irscope::eval::Effort;
use irscope::ir::OpId;
use irscope::passes::{self, Bisection, Effect, Log, Run, Survey};
use irscope::source::LineIndex;
use irscope::syntax::Parsed;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct Passes {
    /// What a compiler printed with --mlir-print-ir-after-all and the like, or the folder of --mlir-print-ir-tree-dir
    #[arg(required = true)]
    log: Vec<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Print the whole IR after that run of a pass, counted from 1
    #[arg(long, value_name = "N|last")]
    print: Option<String>,
    /// Find the first pass that changes what the program computes; the exit status is 1 if there is one
    #[arg(long, conflicts_with_all = ["print", "format"])]
    bisect: bool,
    #[command(flatten)]
    tables: Tables,
}

#[derive(serde::Serialize)]
struct Listed<'a> {
    pass: &'a str,
    changed: Option<bool>,
    failed: bool,
    anchor: Option<&'a str>,
    added: Option<usize>,
    removed: Option<usize>,
    altered: Option<usize>,
    path: Option<&'a str>,
    other_paths: Vec<&'a str>,
    shared_with: Vec<usize>,
}

fn gather(path: &Path, files: &mut Vec<(String, String)>) -> Outcome {
    if !path.is_dir() {
        files.push((path.to_string_lossy().into(), read_checked(path)?));
        return Ok(());
    }
    let entries = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> =
        entries.map_err(|error| Failure::Call(format!("cannot read {}: {error}", path.display())))?;
    paths.sort();
    // A link to a folder could lead in a circle.
    paths.iter().filter(|path| !(path.is_symlink() && path.is_dir())).try_for_each(|path| gather(path, files))
}

impl Passes {
    pub fn run(self) -> Outcome {
        let mut files = Vec::new();
        self.log.iter().try_for_each(|path| gather(path, &mut files))?;
        let text = if files.len() == 1 { files.remove(0).1 } else { passes::join(files) };
        let Ok(log) = Log::new(text, 1) else {
            let name = self.log[0].display();
            io::warn(&format!(
                "{name}: error: no dump here has a header like `// -----// IR Dump After CSE (cse) //----- //`\n"
            ));
            return Err(Failure::Input);
        };
        if let Some(which) = &self.print {
            return print(&log, which);
        }
        let dialects = self.tables.load(&[log.text()])?;
        if self.bisect {
            return bisect(&log, &dialects);
        }
        let mut survey = Survey::default();
        while survey.advance(&log, &dialects).is_some() {}
        let rows = log.runs().iter().zip(&survey.effects).map(|(run, effect)| {
            let [added, removed, altered] = [0, 1, 2].map(|at| effect.counts.map(|counts| counts[at]));
            let failed = run.outcome == passes::Outcome::Failed;
            let anchor = run.anchor.as_ref().map(|it| &*it.symbol);
            Listed {
                pass: &run.flag,
                changed: effect.changed(),
                failed,
                anchor,
                added,
                removed,
                altered,
                path: run.anchor.as_ref().map(|it| &*it.symbol_path),
                other_paths: run.other_anchors.iter().map(|it| &*it.symbol_path).collect(),
                shared_with: effect
                    .shared_counts
                    .iter()
                    .flat_map(|_| &run.shared_with)
                    .map(|index| index + 1)
                    .collect(),
            }
        });
        if self.format == Format::Json {
            return output_json(&rows.collect::<Vec<_>>());
        }
        output(|out| {
            for ((run, effect), number) in log.runs().iter().zip(&survey.effects).zip(1..) {
                let anchors: Vec<_> = run.anchor.iter().chain(&run.other_anchors).map(ToString::to_string).collect();
                let on = if anchors.is_empty() { "" } else { " on " };
                writeln!(out, "{number:>4}  {}{on}{}: {}", run.flag, anchors.join(" or "), summary(&log, run, effect))?;
            }
            Ok(())
        })
    }
}

fn bisect(log: &Log, dialects: &Dialects) -> Outcome {
    let mut bisection = Bisection::new(log, dialects);
    let mut progress = Progress::start();
    while bisection.advance(log, dialects, Effort::FUNCTION, 30_000_000) {
        progress.show(|| format!("{} states of the log compared", bisection.tried.len()));
    }
    drop(progress);
    let inputs = bisection.culprit().map(|(_, verdict, _)| input_lines(verdict));
    output_text(&format!("{}\n{}", bisection.conclusion(log), inputs.as_deref().unwrap_or_default()))?;
    match inputs {
        Some(_) => Err(Failure::Input),
        None if bisection.tried.first().is_some_and(|(_, verdict, _)| verdict.rank() <= 1) => Ok(()),
        None => Err(Failure::CannotEvaluate),
    }
}

fn summary(log: &Log, run: &Run, effect: &Effect) -> String {
    let failed = if run.outcome == passes::Outcome::Failed { "FAILED, " } else { "" };
    let said = match (effect.counts, effect.shared_counts) {
        _ if !run.has_result => "the IR after it is not in the log".into(),
        _ if effect.is_unread => "its dumps cannot be read in full".into(),
        (Some(counts), _) => counts_text(counts),
        (_, Some(counts)) => {
            let others = run.shared_with.iter().map(|&index| format!("{} ({})", log.runs()[index].flag, index + 1));
            format!("together with {}, {}", others.collect::<Vec<_>>().join(", "), counts_text(counts))
        }
        _ if !run.other_anchors.is_empty() => "the log does not tell which".into(),
        _ if log.starts_another_program(run) => "another program starts; the IR before it is not in the log".into(),
        _ => "the IR before it is not in the log".into(),
    };
    format!("{failed}{said}")
}

fn counts_text(counts: [usize; 3]) -> String {
    match counts {
        [0, 0, 0] => "no change".into(),
        [added, removed, altered] => format!("{added} added, {removed} removed, {altered} changed"),
    }
}

fn print(log: &Log, which: &str) -> Outcome {
    let count = log.runs().len();
    let number = if which == "last" { Some(count) } else { which.parse().ok() };
    let run = number.and_then(|number| log.runs().get(number.checked_sub(1)?));
    let run =
        run.ok_or_else(|| Failure::Call(format!("--print takes `last` or a number from 1 to {count}, not `{which}`")))?;
    if !run.has_result {
        io::warn("irscope: warning: the log lacks the IR after that run, so this is the last that it has\n");
    }
    if !run.other_anchors.is_empty() {
        io::warn(
            "irscope: warning: the log does not tell which op of that name the pass ran on, so its place is a guess\n",
        );
    }
    if !log.is_whole(run) {
        io::warn(
            "irscope: warning: the log has not shown the whole module by then, so these are the parts that it has\n",
        );
    }
    output_text(&log.module(run))
}

#[derive(clap::Args)]
pub struct Diff {
    old: PathBuf,
    new: PathBuf,
    #[command(flatten)]
    tables: Tables,
}

impl Diff {
    pub fn run(self) -> Outcome {
        let [old, new] = [&self.old, &self.new].map(|path| self.tables.read_to_compare(path));
        let old = old?;
        let new = new?;
        let mut report = differences([&old, &new]);
        let parts = [&old, &new].map(|parsed| parsed.ir.parts().len());
        if parts[0] != parts[1] {
            report += &format!("the files have {} and {} parts\n", parts[0], parts[1]);
        }
        output_text(&report)?;
        std::mem::forget((old, new));
        if report.is_empty() { Ok(()) } else { Err(Failure::Input) }
    }
}

fn differences(files: [&Parsed; 2]) -> String {
    let lines = files.map(|parsed| LineIndex::new(&parsed.text));
    let diffs = Comparison::of_parts(files[0], files[1]);
    let mut report = String::new();
    for diff in &diffs {
        let sides @ [old, new] = diff.sides();
        let line = |side: usize, op: OpId| {
            let span = sides[side].written(op).and_then(|op| sides[side].ir[op].span());
            span.map_or(0, |span| lines[side].position(span.start).line)
        };
        for row in diff.rows() {
            report += &match row {
                Row { old: Some(before), new: Some(after), moved } => {
                    let differences = diff.differences(after).into_iter().map(|it| it.to_string());
                    let how: Vec<_> = moved.then(|| "moved".into()).into_iter().chain(differences).collect();
                    format!("~ {}:{} {}: {}\n", line(0, before), line(1, after), new.ir.op_name(after), how.join("; "))
                }
                Row { old: Some(op), .. } => format!("- {}: {}\n", line(0, op), old.ir.op_name(op)),
                Row { new: Some(op), .. } => format!("+ :{} {}\n", line(1, op), new.ir.op_name(op)),
                Row { .. } => continue,
            };
        }
    }
    if report.is_empty() { report } else { format!("{report}{}\n", counts_text(Comparison::total(&diffs))) }
}
