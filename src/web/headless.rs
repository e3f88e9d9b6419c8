//! The functions behind www/api, which loads the worker's module without a worker.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::dialect::{self, Dialects};
use crate::draw::{Theme, ir_to_svg};
use crate::export::{Graph, GraphDiagnostic};
use crate::link::{self, State};
use crate::rewrite::{EndKind, Patterns, Timeline};
use crate::source::{Diagnostic, LineIndex, Span};
use crate::syntax::{self, Parsed};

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

/// Runs one of the functions.
pub fn call(method: JsValue, state: JsValue) -> Result<JsValue, JsError> {
    let answer = answer(serde_wasm_bindgen::from_value(method)?, serde_wasm_bindgen::from_value(state)?);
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

fn answer(method: Method, state: State) -> Answer {
    let read = || {
        let mut dialects = Dialects::default();
        let problems: Vec<_> = state.tables.iter().flat_map(|table| dialects.add(table)).collect();
        let mut parsed = syntax::read(state.ir.clone(), &dialects);
        let warn =
            |problem: Diagnostic| Diagnostic::warning(Span::default(), format!("in a table: {}", problem.message));
        parsed.diagnostics.splice(0..0, problems.into_iter().map(warn));
        (parsed, dialects)
    };
    let draw = |theme| {
        let (Parsed { ir, .. }, dialects) = read();
        Answer::Text(ir_to_svg(&ir, &dialects, state.view, theme))
    };
    match method {
        Method::Needed => Answer::Names(dialect::needed(&[&state.ir, &state.patterns])),
        Method::Parse => Answer::Graph(Graph::new(&read().0)),
        Method::Rewrite => Answer::Rewritten(rewrite(read(), &state)),
        Method::LightSvg => draw(Theme::Light),
        Method::DarkSvg => draw(Theme::Dark),
        Method::Fragment => Answer::Text(link::to_fragment(&state.without_other_output())),
    }
}

/// As in `irscope rewrite`, an error in either text means that no step is taken.
fn rewrite((mut parsed, dialects): (Parsed, Dialects), state: &State) -> Value {
    let patterns = Patterns::compile(&state.patterns, &dialects);
    let placed = |text: &str, diagnostics: &[_]| {
        let lines = LineIndex::new(text);
        diagnostics.iter().map(|diagnostic| GraphDiagnostic::new(diagnostic, &lines)).collect::<Vec<_>>()
    };
    let diagnostics = json!({
        "ir": placed(&parsed.text, &parsed.diagnostics),
        "patterns": placed(&state.patterns, patterns.diagnostics()),
    });
    if parsed.has_errors() || patterns.has_errors() {
        let failure = "the IR or the patterns have errors";
        return json!({"ir": parsed.text, "steps": [], "failure": failure, "diagnostics": diagnostics});
    }
    let ir = &mut parsed.ir;
    let mut timeline = Timeline::new(ir, &dialects, patterns.into(), state.driver.clone());
    while timeline.step(ir) {}
    let steps = timeline.steps().iter().map(|step| {
        let pattern = step.kind.pattern().map(|_| timeline.title(step.kind));
        let problem = step.problem.as_ref().map(|problem| &problem.message);
        json!({"kind": step.kind.word(), "pattern": pattern, "root": ir.op_name(step.root), "problem": problem})
    });
    json!({
        "ir": syntax::print(&parsed.text, ir, &dialects).text,
        "steps": steps.collect::<Value>(),
        "failure": timeline.end().filter(|end| EndKind::is_failure(end.kind)).map(|end| &end.message),
        "diagnostics": diagnostics,
    })
}
