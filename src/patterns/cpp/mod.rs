//! The C++ front end: finds the patterns of a file, runs what registers them, and interprets their `matchAndRewrite`.

mod describe;
mod entries;
mod runner;
mod setup;

use std::rc::Rc;

use super::api::Library;
use crate::ir::Ir;
use crate::rewrite::{Pattern, Patterns, Rewriter};
use crate::source::{Diagnostic, File, Span};
use runner::Compiled;
use setup::Setup;

/// Adds the patterns of `file`, which `library` has read.
pub(super) fn compile(file: &File, library: &Rc<Library>, all: &mut Patterns) {
    let mut ir = Ir::default();
    let mut rewriter = Rewriter::new(&mut ir, &all.dialects, Default::default());
    let mut machine = library.machine(&mut rewriter);
    let setup = Setup::run(&mut machine, file);
    let (mut patterns, mut diagnostics) = describe::patterns(&mut machine, &setup, &all.files, file);
    patterns.iter_mut().for_each(|pattern| pattern.has_lines = pattern.missing.is_none());
    if patterns.is_empty() {
        let message =
            "no pattern is defined here; expected a `matchAndRewrite`. A file of helpers goes with `--helpers`";
        diagnostics.push(Diagnostic::warning(Span { start: file.start, end: file.start }, message));
    }
    for (name, span) in &setup.undefined {
        let is_known = |known: &Pattern| name.rsplit("::").next() == Some(&known.name);
        let message = format!("`{name}` is left out, since it is not defined; add the file that defines it");
        diagnostics.extend((!all.all().iter().any(is_known)).then(|| Diagnostic::warning(*span, message)));
    }
    let stages = setup.stages.iter().map(|it| it.stage.clone()).collect();
    let missing = patterns.iter().map(|pattern| pattern.missing.is_some()).collect();
    let compiled = Compiled { library: library.clone(), file: file.clone(), files: all.files.clone(), missing };
    all.report(diagnostics);
    all.add(Rc::new(compiled), patterns);
    all.add_stages(stages);
}
