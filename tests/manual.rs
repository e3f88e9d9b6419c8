//! The examples of the manual run, and its lists are those of the product.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use irscope::dialect::{self, Dialects};
use irscope::link::{State, html};
use irscope::patterns::pdll::PRELUDE;
use irscope::rewrite::{Options, Patterns, Timeline};
use irscope::{query, syntax};
use serde_json::Value;

const INCLUDE: &str = "#include \"prelude.pdll\"\n";

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn page(name: &str) -> String {
    fs::read_to_string(project(&format!("docs/{name}.md"))).unwrap()
}

/// The code blocks of a page that are marked as `language`. There must be some.
fn blocks(name: &str, language: &str) -> Vec<String> {
    let text = page(name);
    let fenced = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let found: Vec<_> = fenced.filter(|(mark, _)| *mark == language).map(|(_, code)| code.to_owned()).collect();
    assert!(!found.is_empty(), "{name} has no `{language}` block");
    found
}

/// What stands in backticks in one column of the first table under a heading.
fn column(name: &str, heading: &str, index: usize) -> Vec<String> {
    let text = page(name).replace("\\|", "¦");
    let lines = text.split_once(heading).unwrap().1.lines().skip_while(|line| !line.starts_with('|'));
    let cells =
        lines.take_while(|line| line.starts_with('|')).skip(2).map(|row| row.split('|').nth(index + 1).unwrap());
    let found: Vec<_> =
        cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(|it| it.replace('¦', "|")).collect();
    assert!(!found.is_empty(), "{name} has no table under {heading}");
    found
}

fn rewritten(ir: &str, patterns: &str) -> String {
    let dialects = Dialects::bundled_for(&[ir, patterns]);
    let patterns = Patterns::compile(patterns, &dialects);
    assert_eq!(patterns.diagnostics(), []);
    let mut parsed = syntax::parse(ir.into(), &dialects);
    let mut timeline = Timeline::new(&mut parsed.ir, &dialects, patterns.into(), Options::default());
    while timeline.step(&mut parsed.ir) {}
    syntax::print(&parsed.text, &parsed.ir, &dialects).text
}

const TRANSPOSES: &str = "func.func @f(%x: tensor<2x3x4xf32>) -> tensor<4x3x2xf32> {
  %a = stablehlo.transpose %x, dims = [1, 0, 2] : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %b = stablehlo.transpose %a, dims = [2, 0, 1] : (tensor<3x2x4xf32>) -> tensor<4x3x2xf32>
  return %b : tensor<4x3x2xf32>
}";

/// A folder with the files that the examples name.
fn desk(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(folder.join("static/patterns")).unwrap();
    fs::create_dir_all(folder.join("include/My")).unwrap();
    let ods = r#"include "mlir/IR/OpBase.td"
        def My : Dialect { let name = "my"; }
        def My_NopOp : Op<My, "nop">;"#;
    fs::write(folder.join("include/My/MyOps.td"), ods).unwrap();
    for (name, source) in [
        ("model.mlir", "tests/fixtures/mlp.mlir"),
        ("small.mlir", "static/examples/wrong-division.mlir"),
        ("my.json", "tests/fixtures/toy.json"),
        ("passes.log", "tests/fixtures/logs/pass-fails.log"),
        ("static/patterns/stablehlo.pdll", "static/patterns/stablehlo.pdll"),
    ] {
        fs::copy(project(source), folder.join(name)).unwrap();
    }
    // The browser tests make HTML files of the real site, which is not built yet.
    let texts = ["tests/fixtures/mlp.mlir", "static/patterns/stablehlo.pdll"].map(|it| fs::read_to_string(project(it)));
    let state = State::new(texts.map(Result::unwrap).concat());
    for path in html::site_files(&state) {
        let file = folder.join("site/assets/release").join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
    folder
}

/// Runs a line as a shell would, and gives its output. It must succeed.
fn run(folder: &Path, line: &str) -> String {
    let (line, file) = line.split_once(" > ").map_or((line, None), |(line, file)| (line, Some(file)));
    let mut command = Command::new(env!("CARGO_BIN_EXE_irscope"));
    command.env("IRSCOPE_SITE", "site").env("BROWSER", "true").env("TMPDIR", folder);
    let output = command.current_dir(folder).args(line.split_whitespace().skip(1)).output().unwrap();
    assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    file.into_iter().for_each(|file| fs::write(folder.join(file), &output.stdout).unwrap());
    String::from_utf8(output.stdout).unwrap()
}

/// A synopsis with none of its `[...]` parts, and with each of them in each of its `a|b` forms.
fn calls(synopsis: &str) -> Vec<String> {
    let fill = |text: &str| {
        let word = |word| match word {
            "FILE" => "model.mlir",
            "A" | "B" => "small.mlir",
            "P" => "static/patterns/stablehlo.pdll",
            "LINE" => "12",
            "LINE:COL" => "12:5",
            "QUERY" => "op:add",
            "LOG" => "passes.log",
            "URL" => "https://example.org/",
            "FILE..." => "my.json",
            "DIR" => "include",
            "NAME" => "arith",
            "N" => "1",
            word => word,
        };
        text.split_whitespace().map(word).collect::<Vec<_>>().join(" ")
    };
    let mut parts = synopsis.split('[').map(|part| part.trim().trim_end_matches(']'));
    let base = fill(parts.next().unwrap());
    let forms = parts.flat_map(|part| {
        let (flag, values) = part.split_once(' ').unwrap_or((part, ""));
        values.split('|').map(move |value| format!("{flag} {value}"))
    });
    forms.map(|form| format!("{base} {}", fill(&form))).chain([base.clone()]).collect()
}

#[test]
fn the_commands_run_and_none_is_missing() {
    let folder = desk("commands");
    let synopses = column("cli", "# The command line", 0);
    synopses.iter().flat_map(|synopsis| calls(synopsis)).for_each(|line| _ = run(&folder, &line));
    let help = run(&folder, "irscope --help");
    let commands = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    for name in commands.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help") {
        assert!(synopses.iter().any(|synopsis| synopsis.starts_with(&format!("irscope {name} "))), "{name}");
    }
}

#[test]
fn the_shell_examples_run() {
    let folder = desk("examples");
    let examples = ["patterns", "dialects", "analysis"].map(|name| blocks(name, "sh").concat()).concat();
    // `llvm-tblgen` made the fixture that stands in for its output.
    for line in examples.lines().filter(|line| !line.starts_with("llvm-tblgen ")).flat_map(calls) {
        assert!(!run(&folder, &line).is_empty(), "{line}");
    }
}

#[test]
fn the_options_of_rewrite_are_all_listed() {
    let help = run(&project(""), "irscope rewrite --help");
    let mut known: Vec<_> = help.split_once("Options:").unwrap().1.split_whitespace().collect();
    known.retain(|word| {
        word.starts_with("--") && !["--help", "--patterns", "--dialect", "--no-dialects"].contains(word)
    });
    let listed = column("patterns", "## The command", 0);
    let mut listed: Vec<_> = listed.iter().map(|option| option.split(' ').next().unwrap()).collect();
    listed.sort();
    known.sort();
    assert_eq!(listed, known);
}

#[test]
fn the_json_graph_has_the_fields_of_its_example() {
    let example: Value = serde_json::from_str(&blocks("cli", "json")[0]).unwrap();
    let folder = desk("json");
    fs::write(folder.join("a.mlir"), "\n\n    %0 = arith.addi %a, %b : i32").unwrap();
    let graph: Value = serde_json::from_str(&run(&folder, "irscope graph a.mlir")).unwrap();
    let keys = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(keys(&graph), keys(&example));
    assert_eq!(keys(&graph["ops"][1]), keys(&example["ops"][0]));
    assert_eq!(keys(&graph["diagnostics"][0]), keys(&example["diagnostics"][0]));
    assert_eq!(graph["values"][0], example["values"][0]);
    for field in ["name", "line", "col", "syntax", "attributes"] {
        assert_eq!(graph["ops"][1][field], example["ops"][0][field]);
    }
}

#[test]
fn the_patterns_do_what_their_names_say() {
    let merged = rewritten(TRANSPOSES, &blocks("patterns", "pdll")[0]);
    assert!(merged.matches("transpose").count() == 1 && merged.contains("%x, dims = [2, 1, 0]"), "{merged}");
    let ir = r#"%n = "tf.Neg"(%y) : (f32) -> f32
        %s = "tf.AddV2"(%x, %n) : (f32, f32) -> f32
        "t.use"(%s) : (f32) -> ()"#;
    let subtracted = rewritten(ir, &(INCLUDE.to_owned() + &blocks("drr-and-pdll", "pdll")[0]));
    assert!(subtracted.contains(r#""tf.Sub"(%x, %y) : (f32, f32) -> f32"#), "{subtracted}");
}

#[test]
fn the_examples_in_drr_and_cpp_merge_transposes() {
    let drr = format!("{}//--- helpers.cc\n{}", blocks("drr", "tablegen")[0], blocks("drr", "cpp")[0]);
    for patterns in [&drr, &blocks("cpp", "cpp")[0]] {
        let merged = rewritten(TRANSPOSES, patterns);
        assert!(merged.matches("transpose").count() == 1 && merged.contains("%x, dims = [2, 1, 0]"), "{merged}");
    }
}

#[test]
fn the_list_of_the_cpp_api_is_what_the_interpreter_has() {
    let dialects =
        Dialects::bundled_for(&["scf.if tensor.dim memref.dim cf.br complex.re linalg.fill arith.addi func.call"]);
    let mut text = "# The C++ API\n\nThese are the functions that [C++ patterns](cpp.md) and the C++ inside DRR can call. A class has those of its \
        bases too.\nThe accessors and builders of ops come from the dialect tables, and are not listed.\n\n\
        A test makes this list from the declarations that the interpreter runs.\n\n| In | Functions |\n| --- | --- |\n".to_owned();
    for (owner, functions) in irscope::patterns::cpp_reference(&dialects) {
        let names: Vec<_> = functions.iter().map(|name| format!("`{}`", name.replace('|', "\\|"))).collect();
        let owner = if owner.is_empty() { "No class".to_owned() } else { format!("`{owner}`") };
        text += &format!("| {owner} | {} |\n", names.join(" "));
    }
    expect_test::expect_file!["../docs/cpp-api.md"].assert_eq(&text);
}

#[test]
fn the_translations_of_drr_compile() {
    let dialects = Dialects::bundled_for(&["tf.Neg"]);
    let mut matches = column("drr-and-pdll", "## Piece by piece", 2);
    matches.retain(|code| code.starts_with("op<"));
    assert!(matches.len() >= 5);
    for code in matches {
        assert_eq!(Patterns::compile(&format!("Pattern => erase {code};"), &dialects).diagnostics(), [], "{code}");
    }
}

#[test]
fn the_natives_are_those_of_the_prelude() {
    let declared =
        PRELUDE.lines().filter_map(|line| line.strip_prefix("Constraint ").or(line.strip_prefix("Rewrite ")));
    let mut declared: Vec<_> = declared.map(|rest| rest.split('(').next().unwrap()).collect();
    let mut listed = column("patterns", "## Natives", 1);
    declared.sort();
    listed.sort();
    assert_eq!(listed, declared);
    assert!(page("drr-and-pdll").contains(&format!("the {} of the prelude", declared.len())));
}

#[test]
fn the_example_table_reads_its_ops_exactly() {
    let mut dialects = Dialects::default();
    let examples = blocks("dialects", "");
    assert_eq!(dialects.add(&examples[0]), []);
    let ir = "%w = dsp.window hann, size = 4 : f32\n%p = dsp.mul %w, %w : f32\n%g = dsp.gt %p, %w : f32
        %f = dsp.fir %p with %w skip [1] gain %w : f32\n%r = dsp.repeat 2 (%i = %f) : f32 {\n dsp.log.info %i\n}";
    let parsed = syntax::parse(ir.into(), &dialects);
    assert_eq!(parsed.diagnostics, []);
    assert!(parsed.ir.all_ops().all(|op| !parsed.ir[op].is_inferred()));
    assert!(Dialects::bundled_table("scf").unwrap().contains(&examples[1]), "the flows are not those of scf.for");
}

#[test]
fn the_tables_and_traits_that_are_named_exist() {
    for name in column("dialects", "## The tables that come with irscope", 0) {
        assert!(dialect::bundled_names().contains(&name.as_str()), "{name}");
    }
    let row = |traits: &str| Dialects::default().add(&format!("irscope-dialect 1\ndialect d\nop a\n  traits {traits}"));
    let listed = column("dialects", "An attribute's **kind**", 0);
    assert_eq!(row(&listed.join(" ")), []);
    let refusal = row("None").remove(0).message;
    for known in refusal.split_once("there are ").unwrap().1.split(", ") {
        assert!(listed.iter().any(|name| name == known), "{known} is not listed");
    }
}

#[test]
fn the_queries_find() {
    let dialects = Dialects::bundled_for(&[TRANSPOSES]);
    let mut ir = syntax::parse(TRANSPOSES.into(), &dialects).ir;
    assert_eq!(query::find(&mut ir, &dialects, &blocks("analysis", "")[0]).map(|hits| hits.len()), Ok(1));
    let mut filter = String::new();
    for term in column("analysis", "## Find", 0) {
        let query = match term.as_str() {
            "is:" => {
                filter = term;
                continue;
            }
            quality if !filter.is_empty() && quality.chars().all(char::is_alphabetic) => format!("{filter}{quality}"),
            prefix if prefix.ends_with(':') => format!("{prefix}/x/"),
            _ => term,
        };
        assert!(query::find(&mut ir, &dialects, &query).is_ok(), "{query}");
    }
}
