//! `irscope run`, `equiv`, `rewrite --check-each` and `passes --bisect`.

use std::process::Command;

use expect_test::expect;

/// The exit status, then standard output and error. Each of `files` is written first, and named by its index.
fn irscope(test: &str, args: &str, files: &[&str]) -> String {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("eval").join(test);
    std::fs::create_dir_all(&folder).unwrap();
    files.iter().enumerate().for_each(|(at, text)| std::fs::write(folder.join(format!("{at}")), text).unwrap());
    let args =
        args.split(' ').map(|arg| arg.replace("EXAMPLES", concat!(env!("CARGO_MANIFEST_DIR"), "/static/examples")));
    let done = Command::new(env!("CARGO_BIN_EXE_irscope")).current_dir(folder).args(args).output().unwrap();
    let text = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
    format!("exit {}\n{}", done.status.code().unwrap(), text.replace(env!("CARGO_MANIFEST_DIR"), ""))
}

fn function(op: &str) -> String {
    format!("func.func @f(%x: f32) -> f32 {{\n  %y = {op}\n  return %y : f32\n}}\n")
}

#[test]
fn run_prints_results_and_tells_by_its_status_why_there_are_none() {
    let root = function("math.sqrt %x : f32");
    expect![[r#"
        exit 0
        %x = -1.0
        %y = NaN
        result 0 = NaN
        0:2:8: note: math.sqrt makes the first NaN
    "#]]
    .assert_eq(
        &irscope("run", "run 0 --arg -1 --values", &[&root])
            .lines()
            .take(5)
            .map(|it| format!("{it}\n"))
            .collect::<String>(),
    );
    assert_eq!(irscope("run", "run 0 --arg @1", &[&root, "9\n"]), "exit 0\n%x = 9.0\nresult 0 = 3.0\n");
    assert_eq!(
        irscope("run", "run 0 --arg one", &[&root]),
        "exit 2\nirscope: error: --arg number 1: `one` is no f32\n"
    );
    assert!(irscope("run", "run 0", &[&function("\"t.op\"() : () -> f32")]).starts_with("exit 3\n"));
    let failing = "func.func @main() {\n  %no = arith.constant false\n  cf.assert %no, \"no\"\n  return\n}";
    assert!(irscope("run", "run 0", &[failing]).starts_with("exit 1\n0:3:3: error: cf.assert fails: no"));
    let two = root.clone() + &root.replace("@f", "@g");
    assert!(irscope("run", "run 0", &[&two]).contains("--function and one of: f, g"));
}

#[test]
fn equiv_tells_by_its_status() {
    let equiv = |a: &str, b: &str| irscope("equiv", "equiv 0 1", &[&function(a), &function(b)]);
    let doubled = "arith.addf %x, %x : f32";
    assert_eq!(equiv(doubled, doubled), "exit 0\n@f: no difference in 2500 inputs\n");
    assert_eq!(
        equiv(doubled, "arith.mulf %x, %x : f32"),
        "exit 1\n@f: differs: the result is 2.0 before and 1.0 after\n  with %x = 1.0\n"
    );
    assert!(equiv(doubled, "\"t.op\"() : () -> f32").starts_with("exit 3\n@f: not checked: t.op"));
}

#[test]
fn check_each_fails_on_a_step_that_differs() {
    let call = "rewrite EXAMPLES/wrong-division.mlir --patterns EXAMPLES/wrong-division.pdll --check-each --trace json";
    let text = irscope("check", call, &[]);
    assert!(text.starts_with("exit 1\n") && text.contains(r#""check":{"verdict":"differs""#), "{text}");
    assert!(
        text.contains(
            "wrong-division.pdll:4:1: error: step 1, `DivideToShift`, differs: %signed is 0 before and -1 after"
        ),
        "{text}"
    );
    assert!(irscope("check", &format!("{call} --disable DivideToShift"), &[]).starts_with("exit 0\n"));
}

#[test]
fn bisecting_finds_the_first_pass_that_changes_the_result() {
    let bisect = |ops: &[&str]| {
        let dump = |(at, op): (usize, &&str)| {
            format!(
                "// -----// IR Dump After P{at} (p{at}) //----- //\nmodule {{\n  {}\n}}\n\n",
                function(op).trim().replace('\n', "\n  ")
            )
        };
        irscope("bisect", "passes 0 --bisect", &[&ops.iter().enumerate().map(dump).collect::<String>()])
    };
    let [right, wrong, unknown] = ["math.absf %x : f32", "arith.negf %x : f32", "\"t.op\"() : () -> f32"];
    expect![[r#"
        exit 1
        p3 (4) is the first pass that changes the result: @f differs: the result is 0.0 before and -0.0 after.
          with %x = 0.0
    "#]]
    .assert_eq(&bisect(&[right, right, right, wrong, wrong, wrong, unknown]));
    assert!(bisect(&[right, unknown, wrong]).contains("has changed by the end of p2 (3)"));
    assert!(bisect(&[right, right]).starts_with("exit 0\n"));
    assert!(bisect(&[right, right, unknown]).starts_with("exit 3\n"));
}
