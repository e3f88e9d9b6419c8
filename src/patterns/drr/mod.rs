//! The DRR front end: TableGen's `Pattern` records, with the semantics that `mlir-tblgen --gen-rewriters` gives them.
//!
//! A record is lowered to a [`rule::Rule`]. Its structure is matched and built directly, and the C++ inside it is
//! interpreted.

mod assist;
mod build;
mod code;
mod explain;
mod lower;
mod matcher;
mod predicate;
mod results;
mod rule;
mod runner;

pub(super) use assist::{complete, describe as hint};

use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

use super::api::Library;
use super::sources::Sources;
use crate::dialect::{Dialects, ods};
use crate::ir::Ir;
use crate::rewrite::{Order, Pattern, Patterns, Rewriter};
use crate::sort::Sort;
use crate::source::{Diagnostic, File, Severity, Source, Span};
use crate::tablegen::{Reader, Record, Records};
use code::{Places, Snippets};
use lower::{Lowerer, Problem};

/// The records of a pattern file.
pub(super) fn read(name: &str, text: &str, sources: &Sources, dialects: &Dialects) -> Records {
    thread_local! {
        /// An editor has the same file read after each edit, and its includes take nearly all of the time.
        static READER: RefCell<Reader> = RefCell::default();
    }
    // A pattern that is pasted alone has lost its includes. A file around it has them, and a statement that ends its header.
    let wanted = if crate::source::included_paths(text).next().is_none() {
        super::drr_sketch::includes_for(text, dialects)
    } else {
        String::new()
    };
    let mut reader = READER.take();
    let records = if wanted.is_empty() {
        ods::read(&mut reader, &Source::new(name, text), sources.include, dialects)
    } else {
        let main = Source::new(
            &format!("{}includes.td", ods::BUILT_IN),
            format!("{wanted}let isPasted = 1 in {{}}\ninclude \"{PASTED}\"\n"),
        );
        let include = |from: &str, path: &str| {
            if path == PASTED { Some(Source::new(name, text)) } else { (sources.include)(from, path) }
        };
        ods::read(&mut reader, &main, &include, dialects)
    };
    READER.set(reader);
    records
}

const PASTED: &str = "<pasted>";

/// Adds the patterns of `file`, whose records these are.
pub(super) fn compile(file: &File, records: &Records, library: &Rc<Library>, all: &mut Patterns) {
    let places = Places::new(&records.files, &mut all.files);
    let mut diagnostics: Vec<_> =
        records.diagnostics.iter().map(|it| Diagnostic { span: places.span(it.span), ..it.clone() }).collect();
    // What follows from an include that was not found is no mistake in the file, and the other patterns can run.
    for diagnostic in diagnostics.iter_mut().filter(|it| !records.missing.is_empty() && it.is_error()) {
        diagnostic.severity = Severity::Warning;
    }
    let defs: Vec<_> = records.instances("Pattern").filter(|record| record.is_def()).collect();
    let mut by_name: Vec<_> = (0..defs.len()).collect();
    by_name.order_by(|&a, &b| compare_numeric(defs[a].name(), defs[b].name()));
    let mut ranks = vec![0; defs.len()];
    by_name.into_iter().enumerate().for_each(|(rank, index)| ranks[index] = rank);

    let mut ir = Ir::default();
    let mut rewriter = Rewriter::new(&mut ir, &all.dialects, Default::default());
    let mut machine = library.machine(&mut rewriter);
    let mut snippets = Snippets::new(places);
    let mut patterns = Vec::new();
    let mut rules = Vec::new();
    for (&record, rank) in defs.iter().zip(ranks) {
        let mut pattern = describe(record, &snippets.places, all);
        pattern.order = Order::Added { rank };
        let lowered = Lowerer::new(&mut machine, &mut snippets, record).rule(&mut pattern);
        if let Err(Problem { span, words, is_mistake }) = &lowered {
            diagnostics.extend(is_mistake.then(|| Diagnostic::error(*span, format!("`{}` {words}", pattern.name))));
            pattern.missing = Some(format!("it {words}"));
            pattern.missing_at = Some(*span);
        }
        pattern.has_lines = pattern.missing.is_none() && library.has_files;
        patterns.push(pattern);
        rules.push(lowered.ok());
    }
    if defs.is_empty() && diagnostics.is_empty() {
        let start = Span { start: file.start, end: file.start };
        diagnostics
            .push(Diagnostic::warning(start, "no pattern is defined here; expected a `def` of `Pat` or `Pattern`"));
    }
    drop(machine);
    all.report(diagnostics);
    let op_names = patterns.iter().flat_map(|pattern| &pattern.op_names).cloned().collect();
    let compiled = runner::Compiled { library: library.clone(), rules, op_names, snippets, files: all.files.clone() };
    all.add(Rc::new(compiled), patterns);
}

fn describe(record: Record, places: &Places, all: &Patterns) -> Pattern {
    let span = places.span(record.span());
    let text = all.files.text(span);
    let head =
        Span { end: span.start + text[..text.find([':', '\n']).unwrap_or(text.len())].trim_end().len() as u32, ..span };
    let is_unnamed = record.is_anonymous() || record.name().starts_with("anonymous_");
    let name = if is_unnamed {
        format!("pattern at line {}", all.files.position(span).line)
    } else {
        record.name().to_owned()
    };
    // One `def` in a loop or a multiclass makes several, which their ops tell apart.
    let root = record.get("sourcePattern").and_then(|it| record.all.of(&it.as_dag()?.operator.value));
    let is_shared =
        || record.all.instances("Pattern").any(|other| other.id != record.id && other.span() == record.span());
    let name =
        root.filter(|_| is_unnamed && is_shared()).map_or(name.clone(), |root| format!("{name} for {}", root.name()));
    Pattern { name, head, span, ..Pattern::default() }
}

/// The order of records by name, in which a run of digits counts as its number.
fn compare_numeric(a: &str, b: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run))
    }
    runs(a).cmp(runs(b))
}
