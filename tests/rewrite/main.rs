//! The pattern engine, through its public API and the `rewrite` command.

mod command;
mod conformance;
mod conversion;
mod cpp;
mod cpp_dialects;
mod document;
mod drr;
mod gallery;
mod generate;
mod language;
mod properties;
mod reproducers;
mod rewriter;
mod soundness;
mod split;
mod stepping;
mod why;

use std::collections::HashMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use irscope::dialect::Dialects;
use irscope::ir::{Ir, OpId};
use irscope::patterns::{self, Source, Sources};
use irscope::rewrite::{Options, Outcome, Patterns, Timeline};
use irscope::source::LineIndex;
use irscope::syntax;

/// Some IR with patterns loaded.
struct Run {
    source: String,
    dialects: Dialects,
    ir: Ir,
    timeline: Timeline,
}

impl Run {
    fn new(source: &str, patterns: &str) -> Run {
        Run::with(source, patterns, |_| {})
    }

    fn with(source: &str, patterns: &str, set: impl FnOnce(&mut Options)) -> Run {
        let dialects = Dialects::bundled_for(&[source, patterns]);
        Run::start(source, Patterns::compile(patterns, &dialects), dialects, set)
    }

    fn from_sources(source: &str, sources: &Sources, set: impl FnOnce(&mut Options)) -> Run {
        let dialects = Dialects::bundled_for(&[source, &patterns::all_text(sources)]);
        Run::start(source, patterns::load(sources, &dialects), dialects, set)
    }

    fn start(source: &str, compiled: Patterns, dialects: Dialects, set: impl FnOnce(&mut Options)) -> Run {
        assert!(!compiled.has_errors(), "{:#?}\n{}", compiled.diagnostics(), compiled.files().all()[0].text);
        let mut ir = read(source, &dialects);
        let mut options = Options::default();
        set(&mut options);
        let timeline = Timeline::new(&mut ir, &dialects, compiled.into(), options);
        Run { source: source.to_owned(), dialects, ir, timeline }
    }

    fn step(&mut self) -> bool {
        self.timeline.step(&mut self.ir)
    }

    fn finished(mut self) -> Run {
        while self.step() {}
        self
    }

    fn text(&self) -> String {
        syntax::print(&self.source, &self.ir, &self.dialects).text
    }

    /// `PATTERN ROOT` for each step of a pattern, as the oracle prints them.
    fn trace(&self) -> String {
        let patterns = self.timeline.steps().iter().filter(|step| step.kind.pattern().is_some());
        let name =
            |name: &str| if name.starts_with("pattern at") { "-" } else { name.split('<').next().unwrap() }.to_owned();
        patterns
            .map(|step| format!("{} {}\n", name(self.timeline.title(step.kind)), self.ir.op_name(step.root)))
            .collect()
    }

    /// What each pattern says at the op on that line, and the text that it points at.
    fn why(&mut self, line: u32) -> String {
        let op = self.op_at(line);
        let mut said = String::new();
        for verdict in self.timeline.why(&mut self.ir, op, &|ir, op| line_of(&self.source, ir, op)) {
            let patterns = self.timeline.patterns();
            writeln!(said, "{}: {}", patterns[verdict.pattern].name, verdict.sentence).unwrap();
            if let Outcome::Fails(miss) = verdict.outcome {
                writeln!(said, "  at `{}`", patterns.files().text(miss.clause)).unwrap();
            }
        }
        said
    }

    /// Each pattern that cannot run, with the reason and the text that stops it.
    fn missing(&self) -> String {
        let patterns = self.timeline.patterns();
        let row = |it: &irscope::rewrite::Pattern| {
            let (why, at) = (it.missing.as_ref()?, patterns.files().text(it.missing_at?));
            Some(format!("{}: {why}\n  at `{at}`\n", it.name))
        };
        patterns.all().iter().filter_map(row).collect()
    }

    /// The first op whose name is on that line of the source.
    fn op_at(&self, line: u32) -> OpId {
        self.ir.all_ops().find(|&op| line_of(&self.source, &self.ir, op) == Some(line)).expect("an op on that line")
    }
}

fn line_of(source: &str, ir: &Ir, op: OpId) -> Option<u32> {
    Some(LineIndex::new(source).position(ir[op].name_span()?.start).line)
}

fn read(source: &str, dialects: &Dialects) -> Ir {
    let parsed = syntax::parse(source.to_owned(), dialects);
    assert!(parsed.diagnostics.iter().all(|diagnostic| !diagnostic.is_error()), "{:#?}\n{source}", parsed.diagnostics);
    parsed.ir
}

/// The IR with its names and its spelling taken away, so that equal graphs give equal text.
fn structure(ir: &Ir) -> String {
    let blocks: Vec<_> = ir.all_ops().flat_map(|op| ir.blocks_of(op)).collect();
    let results = ir.all_ops().flat_map(|op| ir[op].results());
    let numbers: HashMap<_, _> = blocks.iter().flat_map(|&block| ir[block].args()).chain(results).zip(0..).collect();
    let block_number = |block| blocks.iter().position(|&other| Some(other) == block);
    let mut text = String::new();
    for op in ir.all_ops() {
        let operands: Vec<_> = ir[op].operands().map(|value| numbers.get(&value)).collect();
        let successors: Vec<_> = ir[op].successors().iter().map(|to| block_number(Some(to.block))).collect();
        let mut attrs = [ir[op].properties(), ir[op].attributes()].map(|dict| ir.context.attr_text(dict));
        // A new function is printed with its properties in `{...}`, from where MLIR takes them too.
        if ir.op_name(op) == "func.func" && attrs[0] == "{}" {
            attrs.reverse();
        }
        let types: Vec<_> = ir[op].results().iter().map(|&v| ir[v].ty().map(|ty| ir.context.type_text(ty))).collect();
        let block = block_number(ir[op].block());
        writeln!(text, "{block:?} {} {operands:?} {successors:?} {attrs:?} {types:?}", ir.op_name(op)).unwrap();
    }
    text
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn load(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.as_ref().display()))
}

fn entries(directory: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> = std::fs::read_dir(project(directory)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty(), "{directory} is empty");
    paths
}

fn pdll_files(directory: &str) -> impl Iterator<Item = PathBuf> {
    entries(directory).into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "pdll"))
}
