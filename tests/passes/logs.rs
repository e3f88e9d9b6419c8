use crate::{NONE, differences};
use irscope::dialect::Dialects;
use irscope::passes::{self, Log, Outcome, Survey};

const AFTER_ALL: &str = include_str!("../fixtures/logs/two-functions.after-all.log");
const AFTER_CHANGE: &str = include_str!("../fixtures/logs/two-functions.after-change.log");
const MODULE_SCOPE: &str = include_str!("../fixtures/logs/two-functions.before-after-module-scope.log");
const FAILS: &str = include_str!("../fixtures/logs/pass-fails.log");

pub fn log(text: &str) -> Log {
    Log::new(text.into(), 1).expect("a log")
}

pub fn survey(log: &Log) -> Survey {
    let dialects = Dialects::bundled_for(&[log.text()]);
    let mut survey = Survey::default();
    while survey.advance(log, &dialects).is_some() {}
    survey
}

/// For each run: `+` changed, `=` unchanged, `?` unknown.
pub fn changed(text: &str) -> String {
    survey(&log(text)).effects.iter().map(|it| it.changed().map_or('?', |it| if it { '+' } else { '=' })).collect()
}

pub fn runs(text: &str) -> Vec<String> {
    let anchor = |run: &passes::Run| run.anchor.as_ref().map(|it| format!(" {it}")).unwrap_or_default();
    log(text).runs().iter().map(|run| format!("{}{} {:?}", run.flag, anchor(run), run.outcome)).collect()
}

pub fn dump(header: &str, ir: &str) -> String {
    format!("// -----// IR Dump {header} //----- //\n{ir}\n\n")
}

pub fn function(name: &str, value: u8) -> String {
    format!("func.func @{name}() {{\n  %0 = arith.constant {value} : i8\n  return\n}}")
}

pub fn inside(head: &str, ops: &[&str]) -> String {
    format!(
        "{head} {{\n{}}}",
        ops.iter().flat_map(|op| op.lines()).map(|line| format!("  {line}\n")).collect::<String>()
    )
}

#[test]
fn each_run_is_listed_once_with_what_it_did() {
    assert_eq!(runs(AFTER_ALL), runs(MODULE_SCOPE));
    assert_eq!(runs(AFTER_ALL)[8..10], ["canonicalize @sum_positive Done", "inline Done"]);
    assert_eq!(changed(MODULE_SCOPE), "++===+===+==++++++");
    assert_eq!(changed(AFTER_ALL), "?+=?=+==??==++++++");
    assert_eq!(changed(AFTER_CHANGE), "?+??++++++");
    assert_eq!(runs(FAILS)[2], "one-shot-bufferize Failed");
}

#[test]
fn a_rebuilt_module_is_the_one_that_module_scope_dumps() {
    let ours = log(AFTER_ALL);
    let theirs = log(MODULE_SCOPE);
    let whole: Vec<_> = ours.runs().iter().zip(theirs.runs()).filter(|(run, _)| ours.is_whole(run)).collect();
    assert_eq!(whole.len(), 9);
    whole.into_iter().for_each(|(a, b)| assert_eq!(ours.module(a), theirs.module(b)));
    assert_eq!(ours.module(&ours.runs()[5]), theirs.module(&theirs.runs()[5]));
    assert_eq!(survey(&ours).effects[5..].iter().map(|it| it.ops.iter().sum()).collect::<Vec<usize>>()[..1], [20]);
}

#[test]
fn headers_of_every_age() {
    let module = inside("module", &[&function("f", 1)]);
    for (header, ir, expected) in [
        ("// *** IR Dump After CSE ***", function("f", 1), "CSE @f Done"),
        ("*** IR Dump After CSE Failed *** ('func' operation: @f)", module.clone(), "CSE @f Failed"),
        ("// -----// IR Dump After CSE //----- //", module.clone(), "CSE Done"),
        ("// -----// IR Dump After CSEPass: cse{a=1 b=(2)} //----- //", module.clone(), "cse Done"),
        ("// -----// IR Dump After a::(anonymous namespace)::B (iree-b) //----- //", module.clone(), "iree-b Done"),
        (
            "// -----// IR Dump After B (b) ('builtin.module' operation: @m) //----- //",
            inside("module @m", &[]),
            "b Done",
        ),
    ] {
        assert_eq!(runs(&format!("{header}\n{ir}\n")), [expected], "{header}");
    }
}

#[test]
fn threads_interleave_and_noise_is_skipped() {
    let text = [
        "warning: starting up\n".into(),
        dump("Before A (a)", &function("f", 1)),
        dump("Before A (a)", &function("g", 1)),
        dump("After A (a)", &function("f", 2).replace("  return", "I0101 another thread\n  return")),
        "a.mlir:1:1: remark: fine\n".into(),
        dump("After A (a)", &function("g", 1)),
        "===---===\n  ... Execution time report ...\n".into(),
    ]
    .concat();
    assert_eq!((runs(&text), changed(&text)), (vec!["a @f Done".into(), "a @g Done".into()], "+=".into()));
    let log = log(&text);
    let both = inside("module", &[&function("f", 2), &function("g", 1)]);
    assert_eq!(log.module(&log.runs()[1]).trim(), both);
    assert_eq!(log.messages(&log.runs()[1]), "a.mlir:1:1: remark: fine");
}

#[test]
fn a_log_of_dumps_before_passes_takes_each_result_from_the_next() {
    let header = |pass| format!("Before {pass} (x) ('builtin.module' operation)");
    let text = [("A", 1), ("B", 2), ("C", 2)]
        .map(|(pass, n)| dump(&header(pass), &inside("module", &[&function("f", n)])))
        .concat();
    assert_eq!(changed(&text), "+=?");
    assert_eq!(log(&text).runs().iter().map(|run| &*run.name).collect::<String>(), "ABC");
}

#[test]
fn dumps_go_back_into_nested_modules_with_their_own_aliases() {
    let with = |name: &str, map: &str| format!("func.func @{name}() attributes {{m = {map}}} {{\n  return\n}}");
    let program =
        |f: &str| inside("module", &[&inside("gpu.module @x", &[&inside("builtin.module", &[f])]), &with("g", "#map")]);
    let first = "#map = affine_map<(d0) -> (d0)>\n";
    let second = "#map = affine_map<(d0) -> (0)>\n";
    let text = [
        dump("After A (a)", &(first.to_owned() + &program(&function("f", 1)))),
        dump("After B (b)", &inside("module", &[&function("f", 2)])),
        dump("After C (c)", &(second.to_owned() + &with("f", "#map"))),
    ]
    .concat();
    let log = log(&text);
    assert_eq!(differences(&log.module(&log.runs()[1]), &(first.to_owned() + &program(&function("f", 2)))), NONE);
    let expected = first.to_owned() + &program(&with("f", "affine_map<(d0) -> (0)>"));
    assert_eq!(differences(&log.module(&log.runs()[2]), &expected), NONE);
}

#[test]
fn files_of_a_tree_are_put_in_order() {
    let files = [("10_d", "D"), ("f/2_0_c", "C"), ("2_b", "B"), ("f/0_0_a", "A")];
    let text =
        passes::join(files.map(|(name, pass)| (name.into(), dump(&format!("After {pass}"), &function("f", 1)))).into());
    assert_eq!(log(&text).runs().iter().map(|run| &*run.name).collect::<String>(), "ABCD");
}

#[test]
fn a_failure_is_placed_on_its_op() {
    let log = log(FAILS);
    let run = &log.runs()[2];
    let parsed = crate::read(&log.module(&log.runs()[2]));
    let (op, message) = passes::culprit(passes::anchored(&parsed, None).unwrap(), log.messages(run));
    assert_eq!((parsed.ir.op_name(op), &message[..16]), ("scf.yield", "Yield operand #0"));
}

#[test]
fn a_log_may_end_or_be_damaged_anywhere() {
    let cut = &AFTER_ALL[..AFTER_ALL.find("%1 = arith.addi %0, %0").unwrap()];
    assert_eq!(log(cut).runs()[1].outcome, Outcome::CutShort);
    assert_eq!(changed(cut), "??");
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let mut lines: Vec<_> = random.choice([AFTER_CHANGE, FAILS]).unwrap().split_inclusive('\n').take(120).collect();
        for _ in 0..8 {
            let a = random.usize(..lines.len());
            let b = random.usize(..lines.len());
            lines[a] = if random.bool() { lines[b] } else { &lines[a][..random.usize(..=lines[a].len())] };
        }
        if let Ok(log) = Log::new(lines.concat(), 1) {
            log.runs().iter().for_each(|run| _ = (log.module(run), log.messages(run)));
            log.dumps_only();
            assert_eq!(survey(&log).effects.len(), log.runs().len());
        }
    }
}

#[test]
fn a_header_with_colours_or_non_breaking_spaces_is_not_lost() {
    let header = FAILS.lines().rfind(|line| line.contains("IR Dump")).unwrap();
    let coloured = FAILS.replace(header, &format!("\x1b[32m{header}\x1b[0m"));
    let pasted = FAILS.replace(header, &header.replace(' ', "\u{a0}"));
    for text in [coloured, pasted, FAILS.replace(' ', "\u{a0}")] {
        assert_eq!(runs(&text), runs(FAILS));
    }
}

#[test]
fn a_log_that_has_lost_its_indentation_reads_the_same() {
    for text in [AFTER_ALL, MODULE_SCOPE] {
        let flat: String = text.lines().flat_map(|line| [line.trim_start(), "\n"]).collect();
        assert_eq!((runs(&flat), changed(&flat)), (runs(text), changed(text)));
    }
}
