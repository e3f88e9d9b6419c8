//! The limits that cases.ts, beside this file, cannot reach through both the command line and the JavaScript API.

use std::io::Write;

use irscope::analysis::verify;
use irscope::dialect::Dialects;
use irscope::link::{self, Error};
use irscope::passes::{Log, Survey};
use irscope::patterns;
use irscope::rewrite::{EndKind, Options, Patterns, Timeline};
use irscope::source::{MAX_INPUT_BYTES, decode};
use irscope::syntax::{self, Parsed};

fn read(text: &str) -> (Parsed, Dialects) {
    let dialects = Dialects::bundled_for(&[text]);
    (syntax::read(text.into(), &dialects), dialects)
}

fn many(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
fn size() {
    assert_eq!(decode(vec![b' '; MAX_INPUT_BYTES]).1, []);
    assert!(decode(vec![b' '; MAX_INPUT_BYTES + 1]).1[0].message.contains("256 MiB"));
}

#[test]
fn size_after_gunzip() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&vec![b' '; 1 << 20]).unwrap();
    let (text, diagnostics) = decode(encoder.finish().unwrap().repeat(10_000));
    assert!(text.is_empty() && diagnostics[0].message.contains("256 MiB"), "{diagnostics:?}");
}

#[test]
fn aliases_that_double_at_each_level_stay_names() {
    for (open, close) in [("tuple<", ">"), ("!t.pair<", ">")] {
        let levels: String = (1..=200).map(|n| format!("!a{n} = {open}!a{0}, !a{0}{close}\n", n - 1)).collect();
        let (parsed, _) = read(&format!("!a0 = i1\n{levels}%0:2 = \"t.a\"() : () -> (!a2, !a200)"));
        let ir = &parsed.ir;
        let text =
            |index: usize| ir.context.type_text(ir[ir[ir.all_ops().last().unwrap()].results()[index]].ty().unwrap());
        assert_eq!(text(0), format!("{open}{open}i1, i1{close}, {open}i1, i1{close}{close}"));
        assert!(text(1).len() < 1 << 17 && text(1).contains("!a"));
    }
}

#[test]
fn a_few_bytes_cannot_ask_for_billions_of_results() {
    assert!(read("%0:4000000000 = t.a").0.diagnostics[0].message.contains("fewer results"));
}

#[test]
fn size_of_a_saved_document() {
    // One that is read at all is found to be damaged at once.
    let mut bytes = vec![b'?'; MAX_INPUT_BYTES];
    assert_eq!(link::from_document(&bytes), Err(Error::Damaged));
    bytes.push(b'?');
    assert_eq!(link::from_document(&bytes), Err(Error::TooLarge));
}

#[test]
fn nesting_far_over_the_limit_is_one_error() {
    let deep = |open: &str| read(&format!("t.a {}", open.repeat(100_000))).0.diagnostics;
    let all = move || ["{\nt.a ", "{a = ", "tuple<"].map(deep);
    for diagnostics in std::thread::Builder::new().stack_size(64 << 20).spawn(all).unwrap().join().unwrap() {
        assert!(matches!(&diagnostics[..], [only] if only.message.contains("limit of 500")), "{diagnostics:?}");
    }
}

#[test]
fn integers() {
    let is_number = |value: String| {
        let ir = read(&format!("t.a {{k = {value} : i200}}")).0.ir;
        matches!(ir[ir.attr(ir.all_ops().last().unwrap(), "k").unwrap()], irscope::ir::Attr::Number(..))
    };
    assert!(is_number(i128::MAX.to_string()) && !is_number((1u128 << 127).to_string()));
}

#[test]
fn findings() {
    let found = |count| {
        let (parsed, dialects) = read(&many(count, |n| format!("%a{n} = arith.addi %x, %x : f32\n")));
        verify(&parsed.ir, &dialects).len()
    };
    let each = found(1);
    assert_eq!([found(999 / each), found(2000)], [999 / each * each, 1000usize.next_multiple_of(each)]);
}

#[test]
fn ops_in_a_sketch() {
    let (Parsed { ir, .. }, dialects) = read(&many(65, |n| format!("%a{} = t.a %a{n}\n", n + 1)));
    let ops: Vec<_> = ir.all_ops().skip(1).collect();
    assert!(patterns::pdll::sketch(&ir, &dialects, &ops[1..], "").is_ok());
    assert_eq!(patterns::pdll::sketch(&ir, &dialects, &ops, ""), Err("Select at most 64 ops.".into()));
}

fn run(ir: &str, patterns: &str) -> Timeline {
    let (Parsed { mut ir, .. }, dialects) = read(ir);
    let patterns = Patterns::compile(&format!("#include \"prelude.pdll\"\n{patterns}"), &dialects);
    assert!(!patterns.has_errors(), "{:?}", patterns.diagnostics());
    let mut timeline = Timeline::new(&mut ir, &dialects, patterns.into(), Options::default());
    while timeline.step(&mut ir) {}
    timeline
}

#[test]
fn sweeps() {
    // Nothing puts an op back on the worklist when an attribute two ops further down changes.
    let patterns = r#"Pattern {
        let o = op<t.a> {done = attr<"false">};
        let between = op<t.b>(o.0);
        let next = op<t.a>(between.0) {done = attr<"true">};
        HasAttr(between, attr<"\"link\"">);
        HasAttr(next, attr<"\"done\"">);
        rewrite o with { SetAttr(o, attr<"\"done\"">, attr<"true">); };
    }"#;
    let end = |count| {
        let link = |n| format!("%a{n} = t.a %b{n} {{done = {}}}\n%b{} = t.b %a{n} {{link = 1}}\n", n == count, n + 1);
        run(&many(count + 1, link), patterns).end().unwrap().kind
    };
    assert_eq!([end(9), end(10)], [EndKind::Done, EndKind::Sweeps]);
}

const DUMP: &str = "// -----// IR Dump After P (p) //----- //\n";

#[test]
fn dialects_in_a_log() {
    let counted = |count| {
        let log = Log::new(format!("{DUMP}module {{\n{}}}\n", many(count, |n| format!("  d{n}.op\n"))), 1).unwrap();
        let mut survey = Survey::default();
        survey.advance(&log, &Dialects::default());
        survey.effects[0].ops.iter().sum::<usize>()
    };
    assert_eq!([counted(256), counted(257)], [256, 256]);
}

#[test]
fn dumps_are_put_back_up_to_32_ops_deep() {
    let dumps = many(100, |n| format!("{DUMP}t.m @m{n} {{\n  t.m @m{} {{\n  }}\n}}\n", n + 1));
    let log = Log::new(format!("{DUMP}module {{\n  t.m @m0 {{\n  }}\n}}\n{dumps}"), 1).unwrap();
    let depth = |run: usize| log.runs()[run].anchor.as_ref().unwrap().symbol_path.split("::").count();
    assert_eq!([depth(32), depth(33)], [32, 1]);
    assert!(log.module(log.runs().last().unwrap()).contains("@m100 "));
}
