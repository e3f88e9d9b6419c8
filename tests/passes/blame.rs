//! A change is put down to the pass and the op that made it, or to none.

use crate::logs::{changed, dump, function, inside, log, runs, survey};
use crate::{NONE, differences};
use irscope::dialect::Dialects;
use irscope::passes::{self, Event};

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/logs/{name}.log", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn counts(text: &str) -> Vec<Option<[usize; 3]>> {
    survey(&log(text)).effects.iter().map(|effect| effect.counts).collect()
}

fn last_module(text: &str) -> String {
    let log = log(text);
    log.module(log.runs().last().unwrap())
}

const ONE_MERGED: Option<[usize; 3]> = Some([0, 1, 1]);
const IDLE: Option<[usize; 3]> = Some([0; 3]);

#[test]
fn kernels_of_one_name_are_told_apart() {
    let text = fixture("gpu-kernels");
    assert_eq!(
        runs(&text)[1..],
        ["canonicalize @main_kernel::@main_kernel Done", "canonicalize @main_kernel_0::@main_kernel Done"]
    );
    assert_eq!(counts(&text)[1..], [Some([0, 11, 0]); 2]);
    let sizes: Vec<usize> = survey(&log(&text)).effects.iter().map(|it| it.ops.iter().sum()).collect();
    assert_eq!(sizes, [37, 26, 15]);

    // Another thread was faster.
    let dumps: Vec<_> = text.split("// -----//").collect();
    let swapped = [dumps[0], dumps[1], dumps[3], dumps[2]].join("// -----//");
    assert_eq!(last_module(&swapped), last_module(&text));
}

#[test]
fn nested_modules_are_not_the_whole_and_not_each_other() {
    assert_eq!(counts(&fixture("nested-named-modules")), [IDLE, ONE_MERGED, ONE_MERGED, IDLE]);
    assert_eq!(counts(&fixture("nested-unnamed-modules")), [None, ONE_MERGED, IDLE, ONE_MERGED, IDLE]);
    let scoped = fixture("module-scope-same-names");
    assert_eq!(runs(&scoped), ["cse @left::@main Done", "cse @right::@main Done"]);
    assert_eq!(counts(&scoped), [ONE_MERGED; 2]);
}

fn twins(values: [u8; 2]) -> String {
    let [a, b] = values.map(|value| function("k", value));
    inside("module", &[&inside("module @a", &[&a]), &inside("module @b", &[&b])])
}

#[test]
fn twins_go_by_the_order_of_the_passes() {
    let start = dump("After S (s)", &twins([1, 1]));
    let passes = |order: &[(&str, u8)]| -> String {
        start.clone()
            + &order
                .iter()
                .map(|(pass, value)| dump(&format!("After {pass}"), &function("k", *value)))
                .collect::<String>()
    };
    let one_thread = passes(&[("A", 2), ("B", 2), ("A", 3), ("A", 2), ("B", 2), ("A", 3)]);
    assert_eq!(changed(&one_thread), "?+=++=+");
    let two_threads = passes(&[("A", 2), ("A", 2), ("B", 3), ("B", 3)]);
    assert_eq!(changed(&two_threads), "?++++");
    for text in [one_thread, two_threads] {
        assert_eq!(differences(&last_module(&text), &twins([3, 3])), NONE);
    }
}

#[test]
fn where_nothing_tells_twins_apart_both_are_named() {
    let text = dump("After S (s)", &twins([1, 2])) + &dump("After A (a)", &function("k", 3));
    let log = log(&text);
    let run = &log.runs()[1];
    let anchors: Vec<_> = run.anchor.iter().chain(&run.other_anchors).map(ToString::to_string).collect();
    assert_eq!(anchors, ["@a::@k", "@b::@k"]);
    assert_eq!(changed(&text), "??");
}

#[test]
fn the_folders_of_a_tree_tell_twins_apart() {
    let text = passes::join(vec![
        ("out/builtin_module_no-symbol-name/0_s.mlir".into(), dump("After S (s)", &twins([1, 2]))),
        (
            "out/builtin_module_no-symbol-name/builtin_module_b/func_func_k/0_0_0_a.mlir".into(),
            dump("After A (a)", &function("k", 1)),
        ),
    ]);
    assert_eq!(runs(&text)[1], "a @b::@k Done");
    assert_eq!(runs(&log(&text).dumps_only()), runs(&text));
    assert_eq!(changed(&text), "?+");
}

#[test]
fn a_namesake_before_the_first_whole_dump_is_not_a_change() {
    let [first, second] = [1, 2].map(|value| function("k", value));
    let text = [("A", &first), ("B", &first), ("A", &second), ("B", &second), ("S", &twins([1, 2]))]
        .map(|(pass, ir)| dump(&format!("After {pass}"), ir))
        .concat();
    assert_eq!(changed(&text), "?=?=?");
}

/// What a trace says of the last op that starts with `line`, after the run `step`.
fn traced(text: &str, step: usize, line: &str) -> Vec<String> {
    let log = log(text);
    let dialects = Dialects::bundled_for(&[text]);
    let parsed = log.read(log.module(&log.runs()[step - 1]), &dialects);
    let start = parsed.text.rfind(line).unwrap() as u32;
    let op = parsed.ir.all_ops().find(|&op| parsed.ir[op].span().is_some_and(|span| span.start == start)).unwrap();
    passes::trace_op(&log, &log.runs()[step - 1], op, &dialects).iter().map(|event| told(&log, event)).collect()
}

fn told(log: &passes::Log, event: &Event) -> String {
    let flags: Vec<_> = event.runs.iter().map(|&at| &*log.runs()[at].flag).collect();
    format!("{:?} {}", event.kind, flags.join(" or "))
}

#[test]
fn what_the_inliner_makes_is_not_put_down_to_the_passes_that_it_runs() {
    let scoped = fixture("two-functions.before-after-module-scope");
    assert_eq!(traced(&scoped, 10, "%5 = arith.muli"), ["Made inline", "Removed convert-arith-to-llvm"]);
    assert_eq!(traced(&scoped, 8, "%5 = func.call"), ["AlreadyThere cse", "Removed inline"]);
    let hits = passes::trace_hits(&log(&scoped), "op:func.call", &Dialects::bundled_for(&[&scoped])).unwrap();
    assert_eq!(
        hits.iter().map(|event| told(&log(&scoped), event)).collect::<Vec<_>>(),
        ["AlreadyThere cse", "Removed inline"]
    );

    let after = fixture("two-functions.after-all");
    assert_eq!(traced(&after, 10, "%5 = arith.muli")[0], "Made inline or canonicalize");
    let before = fixture("inliner-before-all");
    assert_eq!(traced(&before, 4, "%5 = arith.muli")[0], "Made inline or canonicalize");
    assert_eq!(traced(&before, 4, "%2 = memref.load")[0], "AlreadyThere inline");
    assert_eq!(runs(&before)[3], "inline NextDump");
    assert_eq!(changed(&before), "+?=?=?");
}

#[test]
fn a_pass_without_an_after_dump_is_not_given_the_work_of_later_ones() {
    let module = |f, g| inside("module", &[&function("f", f), &function("g", g)]);
    let text = [("A", module(1, 1)), ("B", function("f", 1)), ("B", function("g", 1)), ("C", module(2, 1))]
        .map(|(pass, ir)| dump(&format!("Before {pass}"), &ir))
        .concat();
    assert_eq!(runs(&text), ["A NextDump", "B @f NextDump", "B @g NextDump", "C Unknown"]);
    assert_eq!(changed(&text), "=+=?");
    assert_eq!(changed(&fixture("before-all-after-change")), "?++?=+?");
}

#[test]
fn a_failed_pass_without_a_dump_is_listed_with_its_error() {
    let text = fixture("failed-then-crash");
    assert_eq!((runs(&text), changed(&text)), (vec!["cse Done".into(), "lower-to-gates Failed".into()], "+?".into()));
    let log = log(&text);
    assert!(log.messages(&log.runs()[1]).starts_with("two.mlir:3:8: error: failed to legalize"));
}

#[test]
fn compilations_in_one_log_are_not_joined() {
    let two = fixture("two-compilations");
    assert_eq!(changed(&two), "++?=+?");
    // The same program twice, as from an autotuner.
    let one = &two[..two.match_indices("// -----// IR Dump Before CSE").nth(1).unwrap().0];
    assert_eq!(changed(&one.repeat(2)), "++?++?");
    assert_eq!(changed(&two.replace("@shift", "@scale")), "++?=+?");
    let after = fixture("two-functions.after-all");
    assert_eq!(changed(&after.repeat(2)), changed(&after).repeat(2));
    assert_eq!(changed(&(after.clone() + &after.replace("@s", "@t"))), changed(&after).repeat(2));
}

#[test]
fn a_pipeline_that_repeats_its_passes_is_one_compilation() {
    let text =
        [("A", 1), ("B", 2), ("A", 3), ("B", 3)].map(|(pass, n)| dump(&format!("After {pass}"), &function("f", n)));
    assert_eq!(changed(&text.concat()), "?++=");
}

#[test]
fn text_beside_a_header_is_no_part_of_it() {
    let text = fixture("header-joined");
    assert_eq!(runs(&text), ["cir-merge-scopes Done", "mem2reg Done"]);
    assert!(last_module(&text).starts_with("!u8i = !cir.int<u, 8>\nmodule"));
    let text =
        format!("progress...{}", dump("After A (a)", &function("f", 1)).replace("- //\n", "- //worker 3 done\n"));
    assert_eq!(runs(&text), ["a @f Done"]);
    let llvm = fixture("mlir-then-llvm");
    assert_eq!(runs(&llvm.replace("; ***", "***")), ["cse Done", "convert-to-llvm Done"]);
}

#[test]
fn a_dump_that_was_not_read_in_full_is_not_counted() {
    assert_eq!(changed(&fixture("skipped-regions")), "????");
    let deep = |value| function("f", value).replace("  return", &format!("  t.a {}\n  return", "{a = ".repeat(600)));
    let text = dump("Before A (a)", &deep(1)) + &dump("After A (a)", &deep(2));
    let effects = std::thread::Builder::new().stack_size(64 << 20).spawn(move || survey(&log(&text)).effects);
    let effects = effects.unwrap().join().unwrap();
    assert_eq!((effects[0].counts, effects[0].is_unread), (None, true));
}

#[test]
fn a_resource_counts_where_both_dumps_have_it() {
    let text = fixture("log-resource");
    assert_eq!(changed(&text), "?+=");
    let alone = "func.func @f() -> tensor<2xi32> {\n  %cst = arith.constant dense_resource<w> : tensor<2xi32>\n  return %cst : tensor<2xi32>\n}";
    assert_eq!(changed(&(text + &dump("After D (d)", alone))), "?+==");
}

#[test]
fn only_dumps_and_diagnostics_are_shared_and_they_tell_the_same() {
    let noise = "+ export TOKEN=hunter2\n# KEY = hunter2\nwarning: hunter2\n  File \"hunter2.py\"\n";
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/logs")).unwrap();
    for clean in folder.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()) {
        let noisy =
            clean.replace("// -----//", &format!("{noise}// -----//")).replace("\n  return", "\nhunter2\n  return");
        let original = log(&(noisy + noise));
        let shared = original.dumps_only();
        assert!(!["hunter2", "SECRET", "Stack dump"].iter().any(|secret| shared.contains(secret)), "{shared}");
        let told = |log: &passes::Log| -> Vec<_> {
            log.runs()
                .iter()
                .map(|run| (run.flag.clone(), run.outcome, log.module(run), log.messages(run).to_owned()))
                .collect()
        };
        assert_eq!(told(&log(&shared)), told(&log(&clean)));
    }
}
