//! The functions behind www/api, which loads the full worker's module without a worker.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::dialect::{self, Dialects};
use crate::draw::Theme;
use crate::export::{Graph, GraphDiagnostic};
use crate::link::{self, State};
use crate::rewrite::Patterns;
use crate::source::{Diagnostic, LineIndex, Span};
use crate::syntax::Parsed;
use crate::workspace::batch;

#[derive(Deserialize)]
enum Method {
    /// Names the bundled tables that the texts need.
    Needed,
    Parse,
    Rewrite,
    LightSvg,
    DarkSvg,
    Fragment,
}

/// Those that take the bytes of a file.
#[derive(Deserialize)]
enum FileMethod {
    /// Names the bundled tables that decoding needs.
    NeededToDecode,
    Decode,
}

#[derive(Deserialize)]
struct File {
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    tables: Vec<String>,
}

/// Runs one of the functions.
pub fn call(method: JsValue, state: JsValue) -> Result<JsValue, JsError> {
    let answer = match serde_wasm_bindgen::from_value(method.clone()) {
        Err(_) => read_file(serde_wasm_bindgen::from_value(method)?, serde_wasm_bindgen::from_value(state)?)
            .map_err(|it| JsError::new(&it))?,
        method => answer(method?, serde_wasm_bindgen::from_value(state)?),
    };
    Ok(answer.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Names(Vec<&'static str>),
    Graph(Graph),
    Rewritten(Value),
    Text(String),
}

fn read_file(method: FileMethod, File { bytes, tables }: File) -> Result<Answer, String> {
    if let FileMethod::NeededToDecode = method {
        let names = crate::syntax::bytecode_dialects(&bytes);
        return Ok(Answer::Names(names.map(|names| dialect::needed(&[&names])).unwrap_or_default()));
    }
    let mut dialects = Dialects::default();
    tables.iter().for_each(|table| _ = dialects.add_bundled(table));
    let (text, problems) = crate::syntax::decode(bytes, &dialects);
    problems.into_iter().find(Diagnostic::is_error).map_or(Ok(Answer::Text(text)), |error| Err(error.message))
}

fn answer(method: Method, state: State) -> Answer {
    let mut dialects = Dialects::default();
    let warn = |problem: Diagnostic| Diagnostic::warning(Span::default(), format!("in a table: {}", problem.message));
    // The tables that `Needed` has named come first.
    let bundled = if state.tables.is_empty() { 0 } else { dialect::needed(&[&state.ir, &state.patterns]).len() };
    let add = |(index, table): (usize, &String)| {
        if index < bundled { dialects.add_bundled(table) } else { dialects.add(table) }
    };
    let problems: Vec<_> = state.tables.iter().enumerate().flat_map(add).map(warn).collect();
    let read = || batch::read(state.ir.clone(), problems.clone(), &dialects);
    match method {
        Method::Needed => Answer::Names(dialect::needed(&[&state.ir, &state.patterns])),
        Method::Parse => Answer::Graph(Graph::new(&read())),
        Method::Rewrite => Answer::Rewritten(rewrite(read(), &dialects, &state)),
        Method::LightSvg => Answer::Text(batch::svg(&read(), &dialects, state.view, Theme::Light)),
        Method::DarkSvg => Answer::Text(batch::svg(&read(), &dialects, state.view, Theme::Dark)),
        Method::Fragment => Answer::Text(link::to_fragment(&batch::shareable(state, &dialects))),
    }
}

fn rewrite(parsed: Parsed, dialects: &Dialects, state: &State) -> Value {
    let patterns = Patterns::compile(&state.patterns, dialects);
    let mut job = batch::Rewrite::new(parsed, dialects, patterns, state.driver.clone());
    job.run(false);
    let located = |text: &str, diagnostics: &[_]| {
        let lines = LineIndex::new(text);
        diagnostics.iter().map(|diagnostic| GraphDiagnostic::new(diagnostic, &lines)).collect::<Vec<_>>()
    };
    json!({
        "ir": job.output(dialects).0,
        "steps": job.trace(),
        "failure": job.failure(),
        "diagnostics": {
            "ir": located(&job.parsed.text, &job.parsed.diagnostics),
            "patterns": located(&state.patterns, job.timeline.patterns().diagnostics()),
        },
    })
}
