//! Valid inputs for each target, from the project's own files, and the pieces that mutations put into them.

use std::fs;
use std::path::{Path, PathBuf};

use irscope::link::{self, Pass, State};

use crate::targets::THEN_IR;

pub const TARGETS: [&str; 7] = ["mlir", "pdll", "cpp", "link", "log", "table", "td"];

#[rustfmt::skip]
pub const PIECES: &[&str] = &[
    "{", "}", "(", ")", "<", ">", "[", "]", "\"", "%", "^a", "#", "!", "@", ":", ",", "=", "->", "\n", "é", "\u{a0}", "\\",
    "0", "-", "?", "*", ";", ".0", "$", "`", "// -----\n", "loc(", "{-#", "%0", "%arg0", "%0:2", "%0#1", "i0", "i129", "f80",
    "4294967295", "9223372036854775807", "18446744073709551615", "1e999", "tensor<0x?xf32>", "dense<", "```mlir\n",
];

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The paths in a folder of the project, sorted.
pub fn entries(folder: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn load(path: impl AsRef<Path>) -> String {
    fs::read_to_string(project("").join(path)).unwrap()
}

fn files(folders: &[&str], extension: &str) -> Vec<String> {
    let paths = folders.iter().flat_map(|folder| entries(folder));
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).map(load).collect()
}

/// The texts that tests hand to their `check` functions.
fn snippets(folder: &str) -> Vec<String> {
    let code = files(&[folder], "rs").concat();
    let pieces: Vec<_> = code.split("r#\"").collect();
    let inputs = pieces.windows(2).filter(|pair| !pair[0].ends_with("[["));
    inputs.filter_map(|pair| Some(pair[1].split_once("\"#")?.0.to_owned())).collect()
}

/// Patterns, each with IR that they apply to.
fn rewrites() -> Vec<(String, String)> {
    let case = |folder: PathBuf| (load(folder.join("patterns.pdll")), load(folder.join("input.mlir")));
    let library =
        |ir: PathBuf| (load(project("static/patterns").join(ir.with_extension("pdll").file_name().unwrap())), load(ir));
    let wrong = files(&["tests/rewrite/errors"], "pdll").into_iter().map(|patterns| (patterns, String::new()));
    let cases = entries("tests/rewrite/cases").into_iter().filter(|it| it.join("patterns.pdll").exists()).map(case);
    cases.chain(entries("tests/rewrite/libraries").into_iter().map(library)).chain(wrong).collect()
}

/// Patterns in C++ or in DRR, each with IR that they apply to.
fn interpreted() -> Vec<String> {
    let cases = entries("tests/rewrite/cases")
        .into_iter()
        .flat_map(|case| ["patterns.cpp", "patterns.td"].map(|name| (case.join(name), case.join("input.mlir"))));
    let examples = entries("static/examples").into_iter().map(|path| (path.clone(), path.with_extension("mlir")));
    let is_wanted = |path: &PathBuf| path.exists() && path.extension().is_some_and(|it| it == "cpp" || it == "td");
    cases
        .chain(examples)
        .filter(|it| is_wanted(&it.0))
        .map(|(patterns, ir)| load(patterns) + THEN_IR + &load(ir))
        .collect()
}

/// A few dumps at a time, since a whole log is too slow to fuzz with.
fn logs() -> Vec<String> {
    let excerpts = |log: String| {
        let dumps: Vec<_> = log.split("// -----//").skip(1).map(|dump| format!("// -----//{dump}")).collect();
        dumps.chunks(3).take(4).map(<[_]>::concat).collect::<Vec<_>>()
    };
    let whole = files(&["tests/fixtures/logs"], "log");
    whole.clone().into_iter().flat_map(excerpts).chain(whole.into_iter().filter(|log| log.len() < 4096)).collect()
}

fn links() -> Vec<String> {
    let mut in_log = State::new(load("tests/fixtures/logs/pass-fails.log"));
    let mut pass = Pass::default();
    pass.step = 2;
    pass.base = Some(1);
    in_log.pass = Some(pass);
    in_log.part = Some(0);
    in_log.query = "rank:>1 /a/".into();
    in_log.color = "size".into();
    let sample = link::from_document(load("tests/link/v1-manual.irscope").as_bytes()).unwrap();
    let small = rewrites().into_iter().filter(|(patterns, ir)| !ir.is_empty() && patterns.len() + ir.len() < 1000);
    let states = small.map(|(patterns, ir)| {
        let mut state = sample.clone();
        state.history.step.hash.clear();
        state.history.choices.clear();
        state.ir = ir;
        state.patterns = patterns;
        state.folds = state.selection.into_iter().collect();
        state
    });
    let documents = states.chain([in_log, sample.clone()]).map(|state| link::to_document(&state));
    let fragments = files(&["tests/link"], "link").into_iter();
    documents.chain(fragments.map(|link| link.trim().rsplit('#').next().unwrap().to_owned())).collect()
}

/// The rows of the bundled tables that each snippet uses, with that snippet.
fn tables() -> Vec<String> {
    let bundled = files(&["static/dialects"], "dialect");
    let excerpt = |ir: String| {
        let mut table = "irscope-dialect 1\n".to_owned();
        for section in bundled.iter().flat_map(|text| text.split("\ndialect ").skip(1)) {
            let (dialect, rows) = section.split_once('\n').unwrap();
            let is_used = |row: &&str| {
                row.lines().next().unwrap().split(' ').any(|name| ir.contains(&format!("{dialect}.{name} ")))
            };
            let used: Vec<_> = rows.split("\nop ").skip(1).filter(is_used).collect();
            if !used.is_empty() {
                let is_needed = |line: &&str| {
                    let mut words = line.split([' ', '(']);
                    matches!(words.next(), Some("enum" | "flags" | "custom" | "constraint"))
                        && words.next().is_some_and(|name| used.iter().any(|row| row.contains(name)))
                };
                let declarations: Vec<_> = rows.lines().filter(is_needed).collect();
                table += &format!("dialect {dialect}\n{}\nop {}\n", declarations.join("\n"), used.join("\nop "));
            }
        }
        table + THEN_IR + &ir
    };
    let dsp = "%w = dsp.window hann, size = 4 : i8\n%f = dsp.fir %w with %w gain %w : i8\n%m = dsp.mul %f, %w : i8";
    let own = [load("tests/fixtures/dsp-v1.dialect") + THEN_IR + dsp, load("tests/fixtures/toy.json")];
    snippets("tests/syntax").into_iter().map(excerpt).filter(|seed| seed.contains("\nop ")).chain(own).collect()
}

pub fn bytecode() -> Vec<Vec<u8>> {
    let is_wanted = |path: &PathBuf| path.extension().is_some_and(|it| it == "mlirbc" || it == "exported");
    entries("tests/fixtures/bytecode").into_iter().filter(is_wanted).map(|path| fs::read(path).unwrap()).collect()
}

pub fn seeds(target: &str) -> Vec<String> {
    match target {
        "mlir" => {
            let folders = ["tests/fixtures", "tests/analysis", "static/examples"];
            let parts = |text: String| text.split("// -----\n").map(String::from).collect::<Vec<_>>();
            let inputs = rewrites().into_iter().map(|(_, ir)| ir).filter(|ir| !ir.is_empty());
            files(&folders, "mlir").into_iter().flat_map(parts).chain(snippets("tests/syntax")).chain(inputs).collect()
        }
        "pdll" => rewrites().into_iter().map(|(patterns, ir)| patterns + THEN_IR + &ir).collect(),
        "cpp" => interpreted(),
        "link" => links(),
        "log" => logs(),
        "table" => tables(),
        "td" => {
            let toy = "%b = toy.buffer 4 : <f32>\n%n = toy.size %b rounded up : <f32>\n%s = toy.add %n, %n : index";
            // Whole, and in paragraphs that are short enough to fuzz with.
            let parts = |text: String| {
                text.split("\ndef ").map(|part| format!("def {part}")).chain([text.clone()]).collect::<Vec<_>>()
            };
            let recorded = files(&["tests/tablegen/recorded"], "td").into_iter().flat_map(parts);
            // Reaching a limit, or including a large dialect, is too slow to fuzz with.
            let quick = snippets("tests/tablegen")
                .into_iter()
                .filter(|text| !text.contains("!range(64)") && !text.contains("tf_ops.td"));
            recorded.chain(quick).chain([load("tests/fixtures/toy.td") + THEN_IR + toy]).collect()
        }
        other => panic!("there is no target `{other}`"),
    }
}
