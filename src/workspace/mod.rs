//! One open document, and the [`Request`]s that it answers. The worker is a thin shell over it.
//!
//! Each request gets one list of [`Response`]s, which the page applies in order. Offsets in them are UTF-16 offsets
//! into the text that the editor shows; inside this module they are bytes, and `Shown` converts.
//!
//! # Adding a feature
//!
//! Give it a variant of `Request` and of `Response`, a field here for its state, and a file with an `impl Workspace`.
//!
//! - If it reads a text of its own (patterns), name that text in `Request::text`, so that the dialect tables that it
//!   needs are loaded first. `Workspace::read` is where the IR is replaced, and all keys into it become void.
//! - After changing `self.ir`, call `Workspace::show_edited`. It prints and lays out again, shows the text read-only
//!   without touching the user's own, and keeps a chosen op still on the screen.
//! - [`Response::Marks`] outlines and labels ops, and colours ranges in both editors. [`Response::Problems`] serves
//!   both editors too. `Shown::op`, `Shown::value` and `Shown::mark` give ranges in the IR's text.
//! - Whatever is selected is in `self.selection`; `Workspace::selected` is what the inspector is sent.
//!   `Workspace::annotate` follows it with the marks of the present step, and with what the patterns make of it.

pub mod explore;
mod inspect;
pub mod passes;
mod protocol;
mod select;
pub mod sharing;
mod shown;
pub mod stepping;

pub use inspect::{Attribute, Inspection, Link, Row, Section};
pub use protocol::{Camera, Drawing, Marks, Pick, Problem, Request, Response, TextKind, TextMark};

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::dialect::{self, Dialects, Trait};
use crate::ir::{Ir, OpId};
use crate::layout::{Describer, Options, Scene, Spelled, Target, View, layout, listing};
use crate::passes::Log;
use crate::source::{self, Diagnostic, Span};
use crate::syntax::{self, Parsed};
use shown::Shown;

/// The most entries in the outline.
const OUTLINE_LIMIT: usize = 500;
/// One dump with its header is better taken as IR that can be edited.
const FEWEST_DUMPS: usize = 2;

/// The text, its IR, and how it is being looked at.
#[derive(Default)]
pub struct Workspace {
    dialects: Dialects,
    /// The bundled tables that were asked for, and a warning for each that did not arrive.
    asked: FxHashSet<&'static str>,
    table_failures: Vec<Diagnostic>,
    /// The texts of the tables that the user has loaded.
    own_tables: Vec<String>,
    /// The user's text as it was last read, and what was wrong with it.
    source: String,
    diagnostics: Vec<Diagnostic>,
    ir: Ir,
    shown: Rc<Shown>,
    /// The number of rewrite steps between `source` and `ir`.
    step: usize,
    options: Options,
    part: usize,
    /// The op that is shown alone, if any.
    entered: Option<OpId>,
    toggled: FxHashSet<OpId>,
    selection: Option<Target>,
    stepper: stepping::Stepper,
    explorer: explore::Explorer,
    /// Set if the user's text is a pass log. `source` is then the IR of one of its steps.
    passes: Option<passes::Passes>,
}

/// A request that cannot be answered yet. Hand each table to [`Workspace::add_table`], then send the request again.
#[derive(Debug)]
pub struct NeedsTables {
    pub names: Vec<&'static str>,
    pub request: Request,
}

impl Workspace {
    pub fn handle(&mut self, request: Request) -> Result<Vec<Response>, NeedsTables> {
        let names = request.text().map(|text| self.missing_tables(&[text])).unwrap_or_default();
        if !names.is_empty() {
            return Err(NeedsTables { names, request });
        }
        let mut responses = match request {
            Request::Open(bytes) => return self.open(bytes),
            Request::OpenTogether(files) => return self.open_together(files),
            Request::Replace { text, problems } => self.replace(text, problems),
            Request::Edit(text) => self.edit(text),
            Request::Options(options) => {
                self.options = options;
                self.redraw(Camera::Keep(self.selected_op()))
            }
            Request::Part(part) => {
                (self.part, self.entered, self.selection) = (part, None, None);
                self.redraw(Camera::Start)
            }
            Request::Enter(op) => {
                (self.entered, self.explorer.is_call_graph) = (op, false);
                self.redraw(Camera::Start)
            }
            Request::Fold(op) => {
                if !self.open_scope(op) {
                    self.toggle(op);
                }
                self.redraw(Camera::Keep(Some(op)))
            }
            Request::Select(pick) => self.select(pick),
            Request::Hover(pick) => vec![self.hover(pick)],
            Request::Explore(question) => self.ask(question),
            Request::Stepping(command) => self.command(command),
            Request::Transfer(transfer) => self.transfer(transfer)?,
            Request::Passes(command) => self.browse(command),
        };
        self.annotate(&mut responses);
        self.explore(&mut responses);
        Ok(responses)
    }

    /// The bundled tables that `texts` need and that have not been asked for. They now count as asked for.
    fn missing_tables(&mut self, texts: &[&str]) -> Vec<&'static str> {
        dialect::needed(texts).into_iter().filter(|name| self.asked.insert(name)).collect()
    }

    /// Takes the text of a table that [`NeedsTables`] named, or the reason why it could not be had.
    pub fn add_table(&mut self, name: &str, table: Result<String, String>) {
        let failure = match table {
            Ok(text) => self.dialects.add(&text).into_iter().find(Diagnostic::is_error).map(|error| error.message),
            Err(reason) => Some(reason),
        };
        // The user's rows have the last word, whichever table came first.
        for own in self.own_tables.iter().filter(|own| own.contains(&format!("dialect {name}"))) {
            self.dialects.add(own);
        }
        self.table_failures.extend(failure.map(|reason| {
            let message = format!("the table of the `{name}` dialect did not load, so its ops are inferred: {reason}");
            Diagnostic::warning(Span::default(), message)
        }));
    }

    fn open(&mut self, bytes: Vec<u8>) -> Result<Vec<Response>, NeedsTables> {
        if crate::link::is_document(&bytes) {
            return Ok(sharing::opened(crate::link::from_document(&bytes), false));
        }
        let (text, problems) = source::decode(bytes);
        if let Some(error) = problems.iter().find(|problem| problem.is_error() && text.is_empty()) {
            return Ok(vec![Response::Notice(format!("Not opened: {}", error.message))]);
        }
        if !Dialects::is_table(&text) {
            return self.handle(Request::Replace { text, problems });
        }
        let notice = match self.dialects.add(&text).first() {
            None => "Loaded the dialect table.".to_string(),
            Some(problem) => {
                let line = source::LineIndex::new(&text).position(problem.span.start).line;
                format!("Loaded the dialect table, with a problem on line {line}: {}", problem.message)
            }
        };
        let mut responses = self.edit(self.own_text().to_owned());
        self.own_tables.retain(|table| *table != text);
        self.own_tables.push(text);
        responses.push(Response::Transferred(sharing::Transferred::Tables(self.own_tables.clone())));
        responses.push(Response::Notice(notice));
        self.annotate(&mut responses);
        self.explore(&mut responses);
        Ok(responses)
    }

    /// Files of IR that come together are the parts of a log, or versions to compare.
    fn open_together(&mut self, files: Vec<(String, serde_bytes::ByteBuf)>) -> Result<Vec<Response>, NeedsTables> {
        let mut texts = Vec::new();
        for (name, bytes) in files {
            let (text, problems) = source::decode(bytes.into_vec());
            if let Some(error) = problems.iter().find(|problem| problem.is_error() && text.is_empty()) {
                return Ok(vec![Response::Notice(format!("Not opened: {name}: {}", error.message))]);
            }
            texts.push((name, text));
        }
        self.open(crate::passes::join(texts).into())
    }

    fn replace(&mut self, text: String, problems: Vec<Diagnostic>) -> Vec<Response> {
        let mut responses = self.close_log();
        let text = match Log::new(text, FEWEST_DUMPS) {
            Ok(log) => {
                responses.push(Response::Text(passes::editable(&log).into()));
                responses.extend(self.open_log(log, None));
                return responses;
            }
            Err(text) => text,
        };
        let mut parsed = syntax::read(text, &self.dialects);
        parsed.diagnostics.splice(0..0, problems);
        responses.push(Response::Text(parsed.text.clone()));
        responses.extend(self.read(parsed));
        self.toggled.clear();
        (self.entered, self.explorer.is_call_graph) = (None, false);
        self.part = self.first_part();
        responses.extend(self.redraw(Camera::Start));
        responses
    }

    /// The first part that has ops.
    fn first_part(&self) -> usize {
        self.ir.parts().iter().position(|part| self.ir.walk(part.root).nth(1).is_some()).unwrap_or(0)
    }

    fn edit(&mut self, text: String) -> Vec<Response> {
        let mut responses = self.close_log();
        responses.extend(match Log::new(text, FEWEST_DUMPS) {
            Ok(log) => self.open_log(log, None),
            Err(text) => self.edit_ir(text),
        });
        responses
    }

    fn edit_ir(&mut self, text: String) -> Vec<Response> {
        let parsed = syntax::parse(text, &self.dialects);
        let is_blank = parsed.ir.parts().iter().all(|part| parsed.ir.walk(part.root).nth(1).is_none());
        if is_blank && parsed.has_errors() {
            // The last picture is of more use than none while the text is half typed.
            self.shown = Shown::unrelated(&parsed.text).into();
            return vec![self.problems(&parsed.diagnostics), self.suspend_stepper()];
        }
        // Keys do not outlive a reading, so folds carry over by the op's place among those that have regions.
        let holders = |ir: &Ir| ir.all_ops().filter(|&op| !ir[op].regions().is_empty()).collect::<Vec<_>>();
        let successors: Vec<_> = holders(&self.ir).into_iter().zip(holders(&parsed.ir)).collect();
        self.entered = successors.iter().find(|(old, _)| Some(*old) == self.entered).map(|&(_, new)| new);
        self.toggled = successors.iter().filter(|(old, _)| self.toggled.contains(old)).map(|&(_, new)| new).collect();
        let mut responses = self.read(parsed);
        responses.extend(self.redraw(Camera::Keep(None)));
        responses
    }

    /// Adopts a new reading of the user's text.
    fn read(&mut self, Parsed { text, ir, diagnostics, .. }: Parsed) -> Vec<Response> {
        self.shown = Shown::as_read(&text).into();
        self.stepper.stills.clear();
        (self.source, self.ir, self.diagnostics) = (text, ir, diagnostics);
        let was_edited = std::mem::take(&mut self.step) > 0;
        self.selection = None;
        let own_text = was_edited.then_some(Response::ReadOnlyText(None));
        self.explorer.forget_keys();
        let problems = self.verified(self.diagnostics.clone());
        own_text.into_iter().chain([problems]).chain(self.reset_stepper()).collect()
    }

    /// Shows `self.ir` as it is after `step` steps. At step 0 the editor has the user's own text again. Marks in the
    /// text do not survive this: send them after it.
    fn show_edited(&mut self, step: usize, camera: Camera) -> Vec<Response> {
        self.step = step;
        let (shown, diagnostics) = self.text_at(step);
        self.shown = shown;
        let mut responses =
            vec![Response::ReadOnlyText(self.shown.text().map(String::from)), self.verified(diagnostics)];
        responses.extend(self.redraw(camera));
        responses
    }

    fn printed(&self) -> String {
        syntax::print(&self.source, &self.ir, &self.dialects).text
    }

    fn problems(&self, diagnostics: &[Diagnostic]) -> Response {
        Response::Problems(TextKind::Ir, self.shown.problems(self.table_failures.iter().chain(diagnostics)))
    }

    /// The problems of an IR that has just changed: `diagnostics`, and what the verifier finds.
    fn verified(&mut self, diagnostics: Vec<Diagnostic>) -> Response {
        let diagnostics = self.examine(diagnostics);
        self.problems(&diagnostics)
    }

    fn scene(&self, view: &View) -> Scene {
        match self.still(self.step).filter(|still| still.picture.0 == *view) {
            _ if self.explorer.is_call_graph => self.call_graph(view.root),
            Some(still) => still.picture.1.clone(),
            None => self.lay_out(view, &self.shown),
        }
    }

    /// `shown` is the text of `self.ir`.
    fn lay_out(&self, view: &View, shown: &Shown) -> Scene {
        if !view.options.control_flow {
            return layout(&self.ir, &self.dialects, view);
        }
        let spans = &|op| Some([shown.op(&self.ir, op)?, shown.name(&self.ir, op)?]);
        listing(&self.ir, &self.dialects, view, Spelled { text: shown.text().unwrap_or(&self.source), spans })
    }

    fn toggle(&mut self, op: OpId) {
        if !self.toggled.remove(&op) {
            self.toggled.insert(op);
        }
    }

    fn describer(&self) -> Describer<'_> {
        Describer::new(&self.ir, &self.dialects, self.options)
    }

    /// `None` before the first reading.
    fn view(&self) -> Option<View> {
        let part = self.ir.parts().get(self.part).or(self.ir.parts().last())?;
        let root = self.entered.filter(|&op| self.ir.is_live(op)).unwrap_or(part.root);
        Some(self.narrowed(View { options: self.options, toggled: self.toggled.clone(), ..View::new(root) }))
    }

    /// A new picture, and the selection in it.
    fn redraw(&mut self, camera: Camera) -> Vec<Response> {
        self.selection = self.selection.filter(|&target| self.exists(target));
        self.drawing(camera).into_iter().chain([self.selected(None)]).collect()
    }

    fn drawing(&self, camera: Camera) -> Option<Response> {
        let (ir, view) = (&self.ir, self.view()?);
        let part = self.part.min(ir.parts().len() - 1);
        let title = |(index, part): (usize, &crate::ir::Part)| {
            let name = part.title.clone().or_else(|| ir.walk(part.root).nth(1).map(|op| self.short_name(op)));
            format!("{}. {}", index + 1, name.as_deref().unwrap_or("empty"))
        };
        let unused = |op: OpId| if self.is_unused_symbol(op) { " (unused)" } else { "" };
        let link = |op: OpId| Link { label: self.short_name(op) + unused(op), ..self.link(op) };
        let mut path: Vec<Link> = [view.root].into_iter().chain(ir.ancestors(view.root)).map(link).collect();
        path.reverse();
        let describer = self.describer();
        let is_listed = |&op: &OpId| {
            !ir[op].regions().is_empty() && (describer.has(op, Trait::Function) || ir.attr(op, "sym_name").is_some())
        };
        let root = ir.parts()[part].root;
        Some(Response::Drawing(Box::new(Drawing {
            scene: self.scene(&view),
            camera,
            op_pairs: Vec::new(),
            ops: ir.walk(root).count(),
            step: self.step,
            parts: ir.parts().iter().enumerate().map(title).collect(),
            part,
            path,
            outline: ir.walk(root).skip(1).filter(is_listed).take(OUTLINE_LIMIT).map(link).collect(),
        })))
    }

    /// `@main` for an op that defines a symbol, and otherwise its name.
    fn short_name(&self, op: OpId) -> String {
        let symbol = crate::analysis::symbol_name(&self.ir, op);
        symbol.map_or_else(|| self.ir.op_name(op).trim_start_matches("builtin.").into(), |name| format!("@{name}"))
    }
}
