//! The PDLL front end: text to clauses that match and actions that rewrite.

mod assist;
mod ast;
mod checks;
mod clauses;
mod explain;
mod expr;
mod foreign;
mod graph;
mod host;
mod lexer;
mod lower;
mod matcher;
mod natives;
mod parser;
mod plan;
mod prelude;
mod run;
mod sketch;
mod traps;

pub(crate) use assist::mentions;
pub use assist::{complete, describe};
pub(super) use foreign::words;
pub use prelude::PRELUDE;
pub use sketch::sketch;

use std::rc::Rc;

use super::sources::Sources;
use crate::dialect::Dialects;
use crate::rewrite::{Order, Pattern, Patterns};
use crate::source::Source;
use crate::source::{Diagnostic, File, Files, Span, did_you_mean};
use ast::{Item, Name};
use clauses::Body;
use lower::{Abort, Lowered, Lowerer, Term, error};

const MAX_INCLUDES: usize = 64;
/// Each pattern is compared with every other, and each unknown name with every known one.
const MAX_DECLARATIONS: usize = 2_000;

/// Adds the patterns of `file`, which is one of [`Patterns::files`]. A pattern with an error is left out.
pub(super) fn compile(file: &File, sources: &Sources, dialects: &Dialects, all: &mut Patterns) {
    if let Some(error) = foreign::recognize(&file.text) {
        let span = Span { start: file.start + error.span.start, end: file.start + error.span.end };
        return all.report([Diagnostic::error(span, error.message)]);
    }
    let mut compiler = Compiler {
        lowerer: Lowerer::new(host::Host::new(dialects)),
        files: &mut all.files,
        sources,
        included: Vec::new(),
        declarations: 0,
        patterns: Vec::new(),
        bodies: Vec::new(),
        errors: Vec::new(),
    };
    compiler.file(&file.text, file.start, None);
    let Compiler { lowerer: Lowerer { constants, mut warnings, .. }, mut patterns, bodies, errors, .. } = compiler;
    checks::shared_calls(&patterns, &bodies, &mut warnings);
    for (yields_to, id) in checks::tie_winners(&patterns, &bodies).into_iter().zip(0..) {
        patterns[id].order = Order::DecisionTree { yields_to };
    }
    all.report(errors.into_iter().chain(warnings));
    all.add(Rc::new(run::Compiled { bodies, constants: constants.into_iter().collect() }), patterns);
}

struct Compiler<'a> {
    lowerer: Lowerer<'a>,
    files: &'a mut Files,
    sources: &'a Sources<'a>,
    included: Vec<String>,
    declarations: usize,
    patterns: Vec<Pattern>,
    bodies: Vec<Body>,
    errors: Vec<Diagnostic>,
}

impl Compiler<'_> {
    fn file(&mut self, text: &str, start: u32, directive: Option<Span>) {
        for item in parser::parse(text, start, directive, &mut self.errors) {
            let outcome = match &item {
                Item::Pattern(_) | Item::Function(_) | Item::Broken(_) if !self.has_room(&item) => return,
                Item::Include(file) => self.include(file),
                Item::Pattern(pattern) => self.pattern(pattern),
                Item::Function(function) => self.lowerer.declare(function),
                Item::Broken(name) => Ok(_ = self.lowerer.globals.entry(name.text.clone()).or_insert(Term::Broken)),
            };
            match outcome {
                Ok(()) | Err(Abort::Reported) => {}
                Err(Abort::Error(error)) => self.errors.push(error),
                Err(Abort::Unavailable(name)) => self.lowerer.warnings.push(traps::maybe_ods(&name)),
            }
        }
    }

    /// Counts a declaration. The first that is over the limit gets an error.
    fn has_room(&mut self, item: &Item) -> bool {
        self.declarations += 1;
        if self.declarations == MAX_DECLARATIONS + 1 {
            let span = match item {
                Item::Pattern(pattern) => pattern.head,
                Item::Function(function) => function.head,
                Item::Include(name) | Item::Broken(name) => name.span,
            };
            self.errors.push(Diagnostic::error(span, format!("there are over {MAX_DECLARATIONS} declarations")));
        }
        self.declarations <= MAX_DECLARATIONS
    }

    fn include(&mut self, Name { text: path, span }: &Name) -> Lowered<()> {
        if self.included.contains(path) {
            return Ok(());
        } else if self.included.len() == MAX_INCLUDES {
            return error(*span, format!("there are over {MAX_INCLUDES} includes"));
        }
        self.included.push(path.clone());
        if path.ends_with(".td") {
            self.lowerer.warnings.extend(self.lowerer.host.include(path, *span));
        } else if path.rsplit('/').next() == Some(prelude::FILE) {
            self.file(PRELUDE, 0, Some(*span));
        } else if !path.ends_with(".pdll") {
            return error(*span, "only a `.pdll` or a `.td` file can be included");
        } else if let Some(Source { name, text }) = self.sources.included(self.files, *span, path) {
            let Some(start) = self.files.add(&name, text.clone()).map(|file| file.start) else {
                return error(*span, "the included files are too large");
            };
            self.file(&text, start, None);
        } else {
            let hint = Some(did_you_mean(path, [prelude::FILE])).filter(|hint| !hint.is_empty());
            return error(*span, format!("cannot find `{path}`{}", hint.as_deref().unwrap_or("; paste its text here")));
        }
        Ok(())
    }

    fn pattern(&mut self, pattern: &ast::Pattern) -> Lowered<()> {
        let expanded = self.lowerer.pattern(pattern)?;
        let Lowerer { constants, host, warnings, .. } = &mut self.lowerer;
        let matcher = plan::matcher(&expanded, pattern.head, constants).map_err(Abort::Error)?;
        traps::in_pattern(&expanded, host, warnings);
        let unnamed = || format!("pattern at line {}", self.files.position(pattern.head).line);
        let matched = &expanded.nodes[..expanded.rewrite];
        self.bodies.push(Body { matcher, actions: plan::actions(&expanded, constants) });
        self.patterns.push(Pattern {
            name: pattern.name.as_ref().map_or_else(unnamed, |name| name.text.clone()),
            head: pattern.head,
            span: pattern.span,
            benefit: pattern.benefit,
            root_name: matched[expanded.root].op().and_then(|op| op.name.clone()),
            op_names: matched.iter().filter_map(|node| node.op()?.name.clone()).collect(),
            missing: expanded.missing,
            ..Pattern::default()
        });
        Ok(())
    }
}
