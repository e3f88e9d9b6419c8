//! The command line: output, diagnostics and exit status.

use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

fn spawn(args: &[&str], input: &[u8]) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_irscope"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(args);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A wrong call ends before it reads.
    _ = child.stdin.take().unwrap().write_all(input);
    child
}

/// The exit status, standard output and standard error.
fn run(args: &[&str], input: &str) -> (i32, String, String) {
    let output = spawn(args, input.as_bytes()).wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run_json(args: &[&str], input: &str) -> Value {
    serde_json::from_str(&run(args, input).1).unwrap()
}

#[test]
fn the_json_graph() {
    let graph = run_json(&["graph", "-"], "// é\n%a:2 = \"t.two\"(%in) {k = 1} : (i1) -> (i8, f32)\nt.use %a#1");
    let fields = |op: &Value| {
        json!([op["name"], op["line"], op["col"], op["syntax"], op["operands"], op["results"], op["regions"]])
    };
    assert_eq!(
        graph["ops"].as_array().unwrap().iter().map(fields).collect::<Value>(),
        json!([
            ["builtin.module", null, null, "exact", [], [], [[{"args": [], "ops": [1, 2]}]]],
            ["t.two", 2, 8, "exact", [2], [0, 1], []],
            ["t.use", 3, 1, "inferred", [1], [], []],
        ])
    );
    assert_eq!(graph["ops"][1]["attributes"], json!({"k": "1 : i64"}));
    assert_eq!(graph["values"][1], json!({"name": "%a#1", "type": "f32", "line": 2, "col": 1}));
    assert_eq!(graph["values"][2], json!({"name": "%in", "type": "i1", "line": null, "col": null}));
    assert_eq!(graph["diagnostics"][0]["severity"], "warning");
}

#[test]
fn a_reading_error_is_shown_in_its_line_and_the_graph_is_still_written() {
    let (status, out, err) = run(&["graph", "-"], "t.a\nt.b(1");
    assert_eq!(
        err,
        "<stdin>:2:4: error: the text ends before this `(` is closed; it seems to be truncated\nt.b(1\n   ^\n"
    );
    assert!(status == 1 && out.contains("\"t.a\""));
}

#[test]
fn check_is_stricter_than_graph() {
    for text in ["func.func @f() -> i1 {\n  return %x : i1\n}", "%a = arith.addi %x : i32"] {
        assert_eq!((run(&["graph", "-"], text).0, run(&["check", "-"], text).0), (0, 1), "{text}");
    }
    assert_eq!(run(&["check", "-"], "%a = arith.addi %x, %x : i32").0, 0);
}

#[test]
fn tables_can_be_added_and_left_out() {
    let syntax = |flags: &[&str]| {
        let graph =
            run_json(&[&["graph", "-"], flags].concat(), "%a = arith.constant 1 : i8\n%b = dsp.mul %a, %a : i8");
        json!([graph["ops"][1]["syntax"], graph["ops"][2]["syntax"]])
    };
    assert_eq!(syntax(&[]), json!(["exact", "inferred"]));
    assert_eq!(syntax(&["--no-dialects", "--dialect", "tests/fixtures/dsp-v1.dialect"]), json!(["inferred", "exact"]));
    let (status, _, err) = run(&["check", "-", "--dialect", "Cargo.toml"], "");
    assert!(status == 1 && err.starts_with("Cargo.toml:1:1: error: a dialect table begins"), "{err}");
    assert!(run(&["dialect", "import", "tests/fixtures/toy.json"], "").1.contains("op add mul\n"));
}

#[test]
fn a_wrong_call_is_status_2() {
    for args in
        [&["graph"][..], &["graph", "-", "--format", "gif"], &["print", "no-such-file"], &["dialect", "show", "x"]]
    {
        let (status, out, err) = run(args, "");
        assert!(status == 2 && out.is_empty() && err.contains("error"), "{args:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let mut child = spawn(&["print", "-"], "t.a\n".repeat(100_000).as_bytes());
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn text_stays_text_in_dot_and_svg() {
    let text = r#"func.func @"a\22]{x|<script>&\\"() { return }"#;
    assert!(
        run(&["graph", "-", "--format", "dot"], text)
            .1
            .contains("label=<func.func @a&#34;&#93;{x|&lt;script&gt;&amp;&#92; >")
    );
    let svg = run(&["graph", "-", "--format", "svg"], text).1;
    assert!(svg.contains("&lt;script&gt;") && !svg.contains("<script"));
}

#[test]
fn uses_find_and_the_verifier() {
    let text = "func.func @id(%p: i8) -> i8 {\n  return %p : i8\n}\n%x = t.make : i8\n%y = func.call @id(%x) : (i8) -> i8\nt.use %x, %y";
    let uses = run_json(&["uses", "-", "4:1", "--through", "--format", "json"], text);
    let rows: Value = uses
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["op"], it["line"], it["col"], it["operand"], it["type"]]))
        .collect();
    assert_eq!(
        rows,
        json!([
            ["func.call", 5, 6, 0, "i8"],
            ["t.use", 6, 1, 0, "i8"],
            ["func.return", 2, 3, 0, "i8"],
            ["t.use", 6, 1, 1, "i8"]
        ])
    );
    assert_eq!(run(&["uses", "-", "1:12"], text).1, "5:6: func.call attribute callee\n");
    assert!(
        run(&["uses", "-", "6:11", "--through", "--backward"], text)
            .1
            .contains("\n4:6: t.make %x : i8 (the trail stops here")
    );
    assert_eq!(run(&["uses", "-", "3:1"], text).0, 2);
    assert_eq!(run(&["find", "-", "users:2"], text).1, "4:6: t.make %x : i8\n");

    let invalid = text.replace("-> i8 {", "-> i1 {");
    assert_eq!(run(&["graph", "-"], &invalid).0, 0);
    let (status, _, err) = run(&["check", "-"], &invalid);
    assert!(
        status == 1
            && err.starts_with("<stdin>:2:10: error: operand 0 of func.return (%p) is i8, but result 0 of @id is i1"),
        "{err}"
    );
}

#[test]
fn passes_and_diff() {
    let log = "tests/fixtures/logs/pass-fails.log";
    let rows = run_json(&["passes", log, "--format", "json"], "");
    let fields = rows.as_array().unwrap().iter().map(|row| json!([row["pass"], row["changed"], row["failed"]]));
    assert_eq!(
        fields.collect::<Value>(),
        json!([["cse", null, false], ["canonicalize", false, false], ["one-shot-bufferize", null, true]])
    );
    assert!(run(&["passes", log, "--print", "last"], "").1.starts_with("module {\n  func.func @swap"));
    assert_eq!(run(&["passes", log, "--print", "4"], "").0, 2);
    assert_eq!(run(&["passes", "-"], "module {}").0, 1);

    let file = "tests/fixtures/gcd-cfg.mlir";
    let text = include_str!("fixtures/gcd-cfg.mlir");
    assert_eq!(run(&["diff", file, "-"], &text.replace('%', "%v")), (0, String::new(), String::new()));
    let (status, report, _) = run(&["diff", file, "-"], &text.replace("cmpi eq", "cmpi ne"));
    assert_eq!((status, report.lines().last()), (1, Some("0 added, 0 removed, 1 changed")));
    assert!(report.starts_with("~ 6:6 arith.cmpi: attribute predicate: 0"), "{report}");
    assert_eq!(run(&["diff", file, "-"], "module {").0, 2);
}

#[test]
fn an_invalid_byte_keeps_its_place_in_a_text_that_is_cleaned() {
    let output = spawn(&["graph", "-"], b"$ mlir-opt a.mlir\n%0 = t.a : i1 // caf\xe9\n").wait_with_output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && err.contains("<stdin>:2:21: warning: this byte is not valid"), "{err}");
}

#[test]
fn several_pattern_files_run_together_and_checks_are_not_echoed() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let files = [("first.pdll", "t.a", "t.b"), ("second.pdll", "t.b", "t.c")].map(|(name, from, to)| {
        std::fs::write(folder.join(name), format!("Pattern => replace op<{from}> with op<{to}>;")).unwrap();
        folder.join(name).to_string_lossy().into_owned()
    });
    let (status, out, _) =
        run(&["rewrite", "-", "--patterns", &files[0], "--patterns", &files[1]], "// CHECK: t.z\nt.a\n");
    assert_eq!((status, out.as_str()), (0, "\"t.c\"() : () -> ()\n"));
}

#[test]
fn a_link_to_a_log_has_none_of_its_other_lines() {
    let log = include_str!("fixtures/logs/log-resource.log");
    let one_dump = &log[..log.find("// -----// IR Dump After Quantize").unwrap()];
    for text in [log, one_dump] {
        let (_, document, _) = run(&["link", "-", "--document"], text);
        assert!(document.contains("dense_resource<w>") && !document.contains("SECRET"), "{document}");
    }
}

#[test]
fn the_svg_takes_the_folds_the_focus_and_the_colours_of_the_page() {
    let svg =
        |options: &[&str]| run(&[&["graph", "tests/models/resnet18.mlir", "--format", "svg"], options].concat(), "");
    assert!(!svg(&[]).1.contains("block ×"));
    let overview = svg(&["--overview"]).1;
    assert!(overview.contains(">block ×3<") && !overview.contains(">reduce_window<"));
    assert!(svg(&["--open", "3"]).1.contains(">reduce_window<"));
    assert!(!svg(&["--fold", "2"]).1.contains(">convolution<"));
    assert_eq!(svg(&["--focus", "6", "--reach", "backward"]).1.matches(">convolution<").count(), 1);
    assert!(svg(&["--overview", "--color", "size"]).1.contains(">under 1 KiB ("));
    let slice = run_json(&["graph", "tests/models/resnet18.mlir", "--focus", "6", "--reach", "backward"], "");
    // The module, the function, the convolution, two broadcasts and the subtraction.
    assert_eq!(slice["ops"].as_array().unwrap().len(), 6);
    for (options, words) in [(["--focus", "9999"], "no op is named on line 9999"), (["--color", "red"], "element_type")]
    {
        let (status, _, error) = svg(&options);
        assert!(status == 2 && error.contains(words), "{error}");
    }
}

#[test]
fn sizes_and_locations_in_json() {
    let file = "tests/models/sharded.mlir";
    let stats = run_json(&["stats", file, "--format", "json", "--top", "1"], "");
    assert_eq!(stats["arguments"]["bytes"], 2 * (64 * 512 + 2 * 512 * 2048));
    assert_eq!(
        stats["largest"],
        json!([{"name": "tensor<2048x512xf32>", "count": 1, "bytes": 4 << 20, "flops": 0, "query": "type:=tensor<2048x512xf32>"}])
    );
    let place = json!({"name": "mlp", "file": "gen_sharded.py", "line": 12, "col": 12});
    assert_eq!(run_json(&["find", file, "loc:gen_sharded.py:12", "--format", "json"], "")[0]["location"][1], place);
    let graph = run_json(&["graph", file], "");
    assert_eq!(graph["ops"].as_array().unwrap().iter().filter(|op| op["location"][1] == place).count(), 3);
    assert_eq!(graph["values"][1]["location"][0]["name"], "w1");
}

#[test]
fn commands_read_bytecode() {
    let [old, new] = ["5", "6"].map(|version| format!("tests/fixtures/bytecode/all-{version}.mlirbc"));
    assert_eq!(run(&["check", &new], ""), (0, String::new(), String::new()));
    assert_eq!(run(&["diff", &new, &new], "").0, 0);
    assert!(run(&["find", &old, "op:subview"], "").1.contains("memref.subview"));
    assert!(run(&["graph", "tests/fixtures/bytecode/jax.exported", "--format", "svg"], "").1.contains(">2×3×f32_v1<"));
    assert!(run(&["link", &new, "--document"], "").1.contains("static_offsets"));
    assert!(run(&["slice", &new, "10"], "").1.contains("func.func @main(%2: i32, %arg0: i32) -> i32"));
    assert!(run(&["print", &new, "--no-dialects"], "").2.contains("in an encoding that is not known"));
}

#[test]
fn a_test_needs_a_pattern_that_fires_or_a_line() {
    let call = ["rewrite", "-", "--patterns", "static/examples/wrong-division.pdll", "--test", "DivideToShift"];
    let text = "func.func @f(%x: i8) -> i8 {\n  %0 = arith.divsi %x, %x : i8\n  return %0 : i8\n}";
    let (status, _, err) = run(&call, text);
    assert!(status == 1 && err.contains("never fires; name the op that it should match with --why LINE"), "{err}");
    let (status, out, _) = run(&[&call[..], &["--why", "2"]].concat(), text);
    assert!(status == 0 && out.starts_with("// RUN: irscope rewrite %s --patterns %S/wrong-division.pdll | FileCheck"));
    assert_eq!(run(&["slice", "-", "9"], text).0, 2);
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 36).unwrap();
    let (status, out, err) = run(&["check", file.path().to_str().unwrap()], "");
    assert_eq!((status, &*out), (1, ""));
    assert!(err.contains("larger than the limit of 256 MiB"), "{err}");
}

#[test]
fn html_names_what_it_lacks() {
    let (status, _, err) = run(&["html", "-", "--site", "src"], "t.a");
    assert_eq!((status, &*err), (2, "irscope: error: src is not a built site of irscope\n"));
}
