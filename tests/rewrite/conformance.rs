//! Cases whose results, steps and errors were recorded from MLIR 22. `oracle/record` adds one.

use super::*;

#[test]
fn results_and_steps_are_those_of_mlir() {
    for case in entries("tests/rewrite/cases") {
        let source = |name: &str| Some(Source::new(name, std::fs::read_to_string(case.join(name)).ok()?));
        let mut sources =
            Sources::new(["patterns.pdll", "patterns.td", "patterns.cpp"].into_iter().filter_map(source).collect());
        sources.helpers.extend(source("helpers.cpp"));
        let run = Run::from_sources(&load(case.join("input.mlir")), &sources, |_| {}).finished();
        assert_eq!(run.missing(), "");
        if !sources.patterns[0].text.contains("runConversion") {
            assert_eq!(run.trace(), load(case.join("trace.txt")), "{}", case.display());
        }
        let expected = structure(&read(&load(case.join("expected.mlir")), &run.dialects));
        assert_eq!(structure(&read(&run.text(), &run.dialects)), expected, "{}", case.display());
    }
}

#[test]
fn errors_are_on_the_lines_that_mlir_pdll_names() {
    for path in pdll_files("tests/rewrite/errors") {
        let text = load(&path);
        let patterns = Patterns::compile(&text, &Dialects::bundled_for(&[&text]));
        let error = patterns.diagnostics().first().filter(|first| first.is_error());
        let line = error.map(|error| LineIndex::new(&text).position(error.span.start).line.to_string());
        assert_eq!(line.as_deref(), load(path.with_extension("txt")).split(':').next(), "{}", path.display());
    }
}
