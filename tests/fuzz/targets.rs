//! What any bytes must survive. The fuzzers of `.fuzz/` and the tests beside this file both call [`run`].

use std::cell::RefCell;
use std::sync::LazyLock;

use irscope::analysis::{Diff, Side, verify};
use irscope::dialect::{self, Dialects, Importer, ods};
use irscope::draw::{Theme, to_svg};
use irscope::layout::{View, layout};
use irscope::link::{self, State};
use irscope::passes::{self, Log, Survey};
use irscope::rewrite::{Options, Patterns, Timeline};
use irscope::source::{self, Diagnostic, LineIndex, Source};
use irscope::syntax::{self, Parsed};
use irscope::tablegen::Reader;
use irscope::workspace::reproducer;
use irscope::{export, query};

#[path = "tour.rs"]
mod tour;

/// Parts the patterns, or the table, from the IR that they are tried on.
pub const THEN_IR: &str = "\n// ===== IR\n";
const STEPS: usize = 12;

static ALL_TABLES: LazyLock<Dialects> = LazyLock::new(|| {
    let names: Vec<_> = dialect::bundled_names().iter().map(|name| format!("{name}.op")).collect();
    Dialects::bundled_for(&[&names.join(" ")])
});

/// Panics at a fault. With `in_page` the input also goes through a document, as the page would send it, which is slow.
pub fn run(target: &str, bytes: &[u8], in_page: bool) {
    let (text, problems) =
        if target == "bytecode" { syntax::decode(bytes.to_vec(), &ALL_TABLES) } else { source::decode(bytes.to_vec()) };
    render(&text, &problems);
    let (first, ir) = text.split_once(THEN_IR).unwrap_or((&text, ""));
    let mut state = State::new(ir);
    match target {
        "mlir" | "bytecode" => {
            read(&text, &ALL_TABLES);
            read(&text, &Dialects::default());
            state.ir = text;
        }
        "pdll" | "cpp" => {
            // Making the C++ classes of all dialects would take most of the time of each input.
            let dialects = if target == "cpp" { &Dialects::bundled_for(&[first, ir]) } else { &*ALL_TABLES };
            patterns(first, ir, dialects);
            state.patterns = first.into();
            state.driver.fold = true;
            state.driver.cse = true;
        }
        "table" => {
            table(first, ir);
            state.tables.push(first.into());
        }
        "td" => {
            tablegen(first, ir);
            return;
        }
        "log" => {
            log(&text);
            state.ir = text;
        }
        // All that a link says matters only to a document.
        "link" => return decode(bytes).into_iter().for_each(tour::visit),
        other => panic!("there is no target `{other}`"),
    }
    if in_page {
        tour::visit(state);
    }
}

fn render(text: &str, diagnostics: &[Diagnostic]) {
    let lines = LineIndex::new(text);
    for diagnostic in diagnostics {
        assert!(text.get(diagnostic.span.range()).is_some(), "{diagnostic:?} is not in the text");
        diagnostic.render("input", text, &lines);
    }
}

fn read(text: &str, dialects: &Dialects) -> Parsed {
    let parsed = syntax::read(text.into(), dialects);
    let Parsed { text, ir, .. } = &parsed;
    render(text, &parsed.diagnostics);
    assert_eq!(syntax::print(text, ir, dialects).text, *text, "the text prints differently");
    syntax::print_generic(text, ir, dialects);
    verify(ir, dialects);
    for (op, id) in export::Graph::new(&parsed).ops.iter().zip(ir.all_ops()) {
        assert_eq!(op.operands.len(), ir[id].operands().len(), "an operand has no value");
    }
    export::to_dot(ir);
    if let Some(op) = ir.all_ops().nth(text.len() % ir.all_ops().count().max(1)) {
        _ = reproducer::slice(text, ir, dialects, &reproducer::within_reach(ir, &[op], 2, 1));
    }
    for side in Side::parts(&parsed) {
        to_svg(&[layout(ir, dialects, &View::new(side.root))], Theme::Light);
        assert_eq!(Diff::new(side, side).changes.counts(), [0; 3], "the IR differs from itself");
    }
    parsed
}

fn patterns(text: &str, ir: &str, dialects: &Dialects) {
    let patterns = Patterns::compile(text, dialects);
    patterns.diagnostics().iter().for_each(|diagnostic| _ = patterns.files().render(diagnostic));
    let mut parsed = syntax::parse(ir.into(), dialects);
    for offset in [text.len() / 3, text.len()].into_iter().filter(|&offset| text.is_char_boundary(offset)) {
        irscope::patterns::complete(text, offset as u32, &parsed.ir, dialects);
        irscope::patterns::describe(text, offset as u32, &parsed.ir, dialects);
    }
    _ = query::find(&mut parsed.ir, dialects, text.lines().last().unwrap_or_default());
    step(parsed, dialects, patterns);
}

/// Takes a few steps, and takes them back.
fn step(Parsed { text, mut ir, .. }: Parsed, dialects: &Dialects, patterns: Patterns) {
    let mut options = Options::default();
    options.fold = true;
    options.cse = true;
    options.limit = STEPS;
    let mut timeline = Timeline::new(&mut ir, dialects, patterns.into(), options);
    for op in ir.all_ops().take(STEPS).collect::<Vec<_>>() {
        timeline.why(&mut ir, op, &|_, _| None);
    }
    while timeline.step(&mut ir) {}
    let printed = syntax::print(&text, &ir, dialects);
    render(&printed.text, &printed.diagnostics);
    verify(&ir, dialects);
    ir.parts().iter().for_each(|part| _ = layout(&ir, dialects, &View::new(part.root)));
    timeline.abandon(&mut ir);
    assert_eq!(syntax::print(&text, &ir, dialects).text, text, "going back gives another text");
}

fn table(text: &str, ir: &str) {
    static BASE: LazyLock<Dialects> = LazyLock::new(|| Dialects::bundled_for(&[]));
    let (mut dialects, mut importer) = (BASE.clone(), Importer::default());
    match importer.add(text) {
        Ok(()) => _ = dialects.add(&importer.table()),
        Err(_) => render(text, &dialects.add(text)),
    }
    let parsed = read(ir, &dialects);
    // Making each op anew has the table infer its types, and print it.
    let names: Vec<_> = parsed.ir.all_ops().skip(1).take(4).map(|op| parsed.ir.op_name(op)).collect();
    let remake = |name| format!("Pattern {{ let o = op<{name}>(xs: ValueRange); replace o with op<{name}>(xs); }}\n");
    let patterns = Patterns::compile(&names.into_iter().map(remake).collect::<String>(), &dialects);
    step(parsed, &dialects, patterns);
}

fn tablegen(text: &str, ir: &str) {
    thread_local!(static READER: RefCell<Reader> = RefCell::default());
    static BASE: LazyLock<Dialects> = LazyLock::new(|| Dialects::bundled_for(&["arith.addi"]));
    let main = Source::new("input.td", text);
    let include = |_: &str, path: &str| (path == "input.td").then(|| main.clone());
    let records = READER.with_borrow_mut(|reader| ods::read(reader, &main, &include, &BASE));
    for diagnostic in &records.diagnostics {
        let file = records.files.file_of(diagnostic.span).unwrap();
        assert!(file.text.get(file.local(diagnostic.span).range()).is_some(), "{diagnostic:?} is not in the text");
        records.files.render(diagnostic);
    }
    let own = records.iter().filter(|record| records.files.file_of(record.span()).unwrap().name == main.name);
    for text in own.take(100).flat_map(|record| record.fields()).filter_map(|(_, value)| value.as_text()) {
        for (at, span) in text.sources(0..text.len()).take(100) {
            let literal = records.files.text(span);
            assert!(
                text[at..].starts_with(literal) || text[at..].starts_with(['\n', '\t']),
                "{text:?} has no {literal:?}"
            );
        }
    }
    let mut importer = Importer::default();
    if importer.add_records(&records) > 0 {
        let mut dialects = BASE.clone();
        dialects.add(&importer.table());
        read(ir, &dialects);
    }
}

fn log(text: &str) {
    passes::join(text.split(THEN_IR).map(|file| (file.chars().take(8).collect(), file.into())).collect());
    let Ok(log) = Log::new(text.into(), 1) else { return };
    for run in log.runs() {
        _ = (log.module(run), log.before(run), log.after(run), log.messages(run));
    }
    log.dumps_only();
    let mut survey = Survey::default();
    while survey.advance(&log, &ALL_TABLES).is_some() {}
    assert_eq!(survey.effects.len(), log.runs().len());
}

/// No mutation gets past a fragment's checksum, so the state behind it is mutated as a saved document.
fn decode(bytes: &[u8]) -> Option<State> {
    let state = link::from_fragment(&String::from_utf8_lossy(bytes)).or_else(|_| link::from_document(bytes)).ok()?;
    // JSON has no way to write a zoom that is too large for an `f32`.
    if state.viewport.is_none_or(|viewport| viewport.zoom.is_finite()) {
        assert_eq!(link::from_fragment(&link::to_fragment(&state)).as_ref(), Ok(&state));
    }
    Some(state)
}
