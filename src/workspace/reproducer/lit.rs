//! What a pattern does at one place, as a file for lit and FileCheck.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cut::Cutter;
use super::shrink::{Goal, Reproducer, Subject, mismatch};
use super::slicer::Slicer;
use crate::dialect::Dialects;
use crate::eval::Effort;
use crate::ir::{Ir, OpId};
use crate::rewrite::{PatternId, Timeline};
use crate::syntax;

/// Makes tests from a run. Each leaves the run where it was, and an error says why there is no test.
pub struct TestMaker<'a> {
    /// The text that `ir` was read from.
    pub source: &'a str,
    pub ir: &'a mut Ir,
    pub dialects: &'a Dialects,
    pub timeline: &'a mut Timeline,
    /// The arguments of `irscope rewrite` that name the patterns and what they need.
    pub arguments: Vec<String>,
}

/// The argument for a file that stands beside the test.
pub fn beside_test(name: &str) -> String {
    format!("%S/{}", quoted_argument(name.rsplit(['/', '\\']).next().unwrap_or(name)))
}

/// As one word of a `RUN` line.
pub fn quoted_argument(text: &str) -> String {
    match !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./+".contains(c)) {
        true => text.into(),
        false => format!("'{}'", text.replace(char::is_control, " ").replace('%', "%%").replace('\'', "'\\''")),
    }
}

impl TestMaker<'_> {
    /// For the step of that number, from 1.
    pub fn of_step(mut self, number: usize) -> Result<String, String> {
        let steps = self.timeline.steps();
        let step = steps.get(number.wrapping_sub(1)).ok_or("no step is shown")?;
        let pattern = step.kind.pattern().ok_or("this step is the driver's own, and not a pattern's")?;
        let (breaks, stage, mut matched) = (step.problem.is_some(), step.stage, step.matched.clone());
        let root_name = self.ir.op_name(step.root).to_owned();
        let first_of_stage = steps.iter().position(|step| step.stage == stage).unwrap_or(0);
        let position = self.timeline.position();
        self.timeline.seek(self.ir, number);
        let differs =
            self.timeline.check(self.ir, Effort::STEP).finish([&self.ir.context; 2]).counterexample().is_some();
        self.timeline.seek(self.ir, number - 1);
        // In the middle of a conversion the IR has the old ops beside the new, so the test starts from before it.
        if self.timeline.stage().1.driver.is_conversion() {
            self.timeline.seek(self.ir, first_of_stage);
            let maker = |&op: &OpId| self.timeline.made_by(op).map(|index| self.timeline.steps()[index].root);
            let origin =
                |op: OpId| std::iter::successors(Some(op), maker).take(number + 1).find(|&op| self.ir.is_live(op));
            matched = matched.into_iter().filter_map(origin).collect();
        }
        let test = self.make(pattern, root_name, Goal::Applies { breaks, differs }, &matched);
        self.timeline.seek(self.ir, position);
        test
    }

    /// For the pattern of that name at `op`, as the IR is now, whether it matches or not.
    pub fn at_op(mut self, name: &str, op: OpId) -> Result<String, String> {
        let verdicts = self.timeline.why(self.ir, op, &|_, _| None);
        let root_name = self.ir.op_name(op).to_owned();
        let pattern =
            verdicts.iter().map(|verdict| verdict.pattern).find(|&id| self.timeline.patterns()[id].name == name);
        let pattern = pattern.ok_or_else(|| format!("`{name}` is not rooted at {root_name}"))?;
        if let Some(why) = &self.timeline.patterns()[pattern].missing {
            return Err(format!("`{name}` cannot run: {why}"));
        }
        let miss = mismatch(self.timeline, self.ir, pattern, op);
        let ops: Vec<_> = [op].into_iter().chain(miss.as_ref().and_then(|miss| miss.culprit)).collect();
        let goal = miss.as_ref().map_or(Goal::Applies { breaks: false, differs: false }, Goal::missing);
        self.make(pattern, root_name, goal, &ops)
    }

    fn make(&mut self, pattern: PatternId, root_name: String, goal: Goal, ops: &[OpId]) -> Result<String, String> {
        let (ir, dialects, patterns) = (&*self.ir, self.dialects, self.timeline.patterns());
        let name = &patterns[pattern].name;
        let printed = syntax::print(self.source, ir, dialects);
        let root = *ops.first().ok_or("its ops are not in the IR")?;
        let mut slicer = Slicer::new(self.source, Cutter { ir, dialects, printed: &printed }, root);
        slicer.name = identifier(name.trim_end_matches('>'), "test_").replace("__", "_");
        slicer.keeps_locations = false;
        let subject = Subject { dialects, patterns, options: self.timeline.options(), pattern, root_name, goal };
        let found = subject.shrink(&slicer, ops)?;
        let checks = check_lines(&found.output, found.output_without.as_deref(), dialects);
        Ok(format!("{}\n{checks}{}", self.header(name, &subject.root_name, &found), found.text))
    }

    fn header(&self, name: &str, root_name: &str, found: &Reproducer) -> String {
        let mut words = self.arguments.clone();
        words.extend(
            [(found.options.fold, "--fold"), (found.options.cse, "--cse")]
                .iter()
                .filter(|it| it.0)
                .map(|it| it.1.into()),
        );
        words.extend(found.options.disabled.iter().map(|name| format!("--disable {}", quoted_argument(name))));
        words.extend(found.limit.map(|limit| format!("--limit {limit}")));
        let command = format!("irscope rewrite %s {}", words.join(" "));
        let mut runs = vec![format!("{}{command} | FileCheck %s", if found.failure.is_some() { "not " } else { "" })];
        let mut notes = Vec::from_iter(found.miss.as_ref().map(|why| format!("`{name}` does not match: {why}")));
        notes.extend(found.failure.as_ref().map(|why| format!("The run fails: {why}")));
        if let Some(problem) = &found.problem {
            runs.push(format!("not {command} --verify-each"));
            notes.push(format!("`{name}` {problem}"));
        }
        if let Some(verdict) = &found.difference {
            let inputs = verdict.counterexample().into_iter().flat_map(|it| &it.inputs);
            let inputs: String = inputs.map(|it| format!(", with {} = {}", it.name, it.value.text(64))).collect();
            runs.push(format!("not {command} --check-each"));
            notes.push(format!("`{name}` {verdict}{inputs}"));
        }
        if runs.len() > 1 || found.failure.is_some() {
            notes.push("The checks show what happens now. Once that is mended, take out `not` and renew them".into());
        }
        // No check of a line would notice a function or a global that should be gone.
        if notes.is_empty() && !found.output.contains(root_name) {
            runs[0] += &format!(" --implicit-check-not={}", quoted_argument(root_name));
        }
        let runs = runs.iter().map(|run| format!("// RUN: {run}\n"));
        // Notes quote the user's text, which must become neither a command of lit nor a check.
        let notes =
            notes.iter().map(|note| format!("// {}.\n", note.replace(char::is_control, " ").replace("CHECK", "check")));
        runs.chain(["// END.\n".into()]).chain(notes).collect()
    }
}

/// `text` with only letters, digits and `_`, after `prefix` if it does not begin with a letter.
fn identifier(text: &str, prefix: &str) -> String {
    let prefix = if text.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { prefix };
    prefix.to_owned() + &text.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// FileCheck's variables for the values of a text.
#[derive(Default)]
struct Captures<'a> {
    variables: FxHashMap<&'a str, String>,
    taken: FxHashSet<String>,
    /// Those that were captured at a use, and whose definition is still to come.
    early: FxHashSet<&'a str>,
    /// Those that the present line has captured.
    fresh: FxHashSet<&'a str>,
}

impl<'a> Captures<'a> {
    fn spell(&mut self, name: &'a str, is_definition: bool) -> String {
        const NAME: &str = "[^ ,:]+";
        let is_new = !self.variables.contains_key(name);
        let variable = self.variables.entry(name).or_insert_with(|| {
            let mut variable = identifier(&name[1..], "V").to_uppercase();
            while !self.taken.insert(variable.clone()) {
                variable.push('_');
            }
            variable
        });
        if is_new && !is_definition {
            self.early.insert(name);
        }
        if is_new || is_definition && !self.early.remove(name) {
            self.fresh.insert(name);
            format!("%[[{variable}:{NAME}]]")
        } else if self.fresh.contains(name) {
            // FileCheck can refer back to only the first few captures of a line.
            format!("%{{{{{NAME}}}}}")
        } else {
            format!("%[[{variable}]]")
        }
    }
}

/// A check for each line of the ops in `output`. They do not hold of `other`.
fn check_lines(output: &str, other: Option<&str>, dialects: &Dialects) -> String {
    let ir = syntax::parse(output.into(), dialects).ir;
    let values =
        ir.all_ops().flat_map(|op| ir[op].results().iter().chain(ir.blocks_of(op).flat_map(|block| ir[block].args())));
    let definitions: FxHashSet<_> = values.filter_map(|&value| Some(ir[value].span()?.start)).collect();
    let spans: Vec<_> = ir.all_ops().filter_map(|op| ir[op].span()).collect();
    let end = spans.iter().map(|span| span.end).max().unwrap_or(0);
    let mut tokens = syntax::tokens(output);
    tokens.retain(|token| spans.first().is_some_and(|first| first.start <= token.start) && token.end <= end);
    let between = |from: u32, to: u32| &output[from as usize..to as usize];
    let other_lines: Vec<_> = other.unwrap_or_default().lines().map(without_names).collect();
    let (mut out, mut captures, mut last_end) = (String::new(), Captures::default(), None);
    for line in tokens.chunk_by(|a, b| !between(a.end, b.start).contains('\n')) {
        let (mut copied, end) = (line[0].start, line[line.len() - 1].end);
        let whole = between(copied, end);
        let is_next = last_end.replace(end).is_some_and(|last| between(last, copied).matches('\n').count() == 1);
        let mut directive = if is_next { "CHECK-NEXT" } else { "CHECK" };
        if let Some(open) =
            line.iter().find(|token| token.of(output) == "(").filter(|_| line[0].of(output).ends_with("func"))
        {
            _ = writeln!(out, "// CHECK-LABEL: {}", escaped(between(copied, open.end)));
            copied = open.end;
            directive = "CHECK-SAME";
        }
        let mut check = String::new();
        captures.fresh.clear();
        for token in line.iter().filter(|token| token.of(output).starts_with('%')) {
            let name = token.of(output).split('#').next().unwrap_or_default().trim_end();
            check += &escaped(between(copied.min(token.start), token.start));
            check += &captures.spell(name, definitions.contains(&token.start));
            copied = token.start + name.len() as u32;
        }
        check += &escaped(between(copied, end));
        // A check holds of any line that has it, so one that has only lost its end must say where it ends.
        let own = without_names(whole);
        if other_lines.iter().any(|other| other.len() > own.len() && other.starts_with(&own) && own != "}") {
            check += "{{$}}";
        }
        if !check.is_empty() {
            _ = writeln!(out, "// {directive}: {check}");
        }
    }
    out
}

fn without_names(line: &str) -> String {
    let words = syntax::tokens(line).into_iter().map(|token| token.of(line));
    words.map(|word| if word.starts_with('%') { "%" } else { word }).collect()
}

/// `[[` and `{{` would begin a capture and a regular expression.
fn escaped(text: &str) -> String {
    let opens = |c: char| c == '[' || c == '{';
    let characters: Vec<_> = text.chars().collect();
    let runs = characters.chunk_by(|&a, &b| opens(a) == opens(b));
    runs.map(|run| match opens(run[0]) && run.windows(2).any(|pair| pair[0] == pair[1]) {
        true => format!("{{{{{}}}}}", run.iter().flat_map(|&c| ['\\', c]).collect::<String>()),
        false => run.iter().collect(),
    })
    .collect()
}
