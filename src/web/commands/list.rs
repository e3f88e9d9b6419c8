//! Every command, with its keys.

use super::{Command, Effect, Place};
use crate::analysis::TrailOptions;
use crate::draw::Theme;
use crate::ir::OpId;
use crate::layout::{Focus, Options, Reach};
use crate::web::app::{App, Msg};
use crate::web::explore::Exploration;
use crate::web::files;
use crate::web::panes::Pane;
use crate::web::sharing::Errand;
use crate::web::stepping::Action;
use crate::workspace::explore::{ColorBy, Question, Scopes};
use crate::workspace::sharing::{Export, Format, Purpose, Transfer};
use crate::workspace::stepping::{self, Breakpoint, Goal, Moment};
use crate::workspace::{Request, TextKind, passes};

pub(super) static GROUPS: [(&str, &[Command]); 16] = [
    ("Page", PAGE),
    ("Go to", GO_TO),
    ("Timeline", TIMELINE),
    ("Graph", GRAPH),
    ("Editor", EDITOR),
    ("Search", SEARCH),
    ("Selection", SELECTION),
    ("Focus", FOCUS),
    ("Scopes", SCOPES),
    ("View", SWITCHES),
    ("Colour by", COLORS),
    ("Theme", THEMES),
    ("Pattern library", LIBRARIES),
    ("This IR", THIS_IR),
    ("Export", EXPORT),
    ("Export the selection", EXPORT_SELECTION),
];

pub(in crate::web) const PALETTE: Command = send("Command palette", |_| Some(Msg::Dialog("palette"))).on("Mod+K");
pub(in crate::web) const KEYS: Command = send("Keyboard shortcuts", |_| Some(Msg::Dialog("sheet"))).on("?");
pub(in crate::web) const SHOW_EXAMPLES: Command = send("Examples", |_| Some(Msg::Dialog("gallery"))).on("E");
pub(in crate::web) const OPEN_FILE: Command = send("Open a file", |_| Some(Msg::Pick { folder: false })).on("Mod+O");

pub(in crate::web) const TRACE: Command =
    send("Trace", |app| in_log(app, passes::Command::Trace)).hint("The passes that add and remove an op").on("T");

const PAGE: &[Command] = &[
    PALETTE,
    KEYS,
    SHOW_EXAMPLES,
    OPEN_FILE,
    send("Open a folder", |_| Some(Msg::Pick { folder: true })).hint("From --mlir-print-ir-tree-dir"),
    send("Share", |_| Some(Errand::Capture(Purpose::Share).into())).hint("Copies a link to this state"),
    send("Save as a document", |_| Some(Errand::Capture(Purpose::Save).into())),
    choose("Text pane", |app| (app.panes.is_open(Pane::Text), Msg::Toggle(Pane::Text))),
    choose("Inspector pane", |app| (app.panes.is_open(Pane::Inspector), Msg::Toggle(Pane::Inspector))),
    choose("Call graph", |app| {
        let is_on = app.explorer.overlay.is_call_graph;
        (is_on, ask(Question::CallGraph(!is_on)))
    }),
];

const GO_TO: &[Command] = &[
    send("IR", |_| Some(Msg::Focus(Place::Text(TextKind::Ir), ""))).on("1"),
    send("Patterns", |_| Some(Msg::Focus(Place::Text(TextKind::Patterns), ""))).on("2"),
    send("Graph", |_| Some(Msg::Focus(Place::Graph, ""))).on("3"),
    send("Inspector", |_| Some(Msg::Focus(Place::Inspector, ""))).on("4"),
    send("Timeline", |_| Some(Msg::Focus(Place::Timeline, ""))).on("5"),
    send("Search", |_| Some(Msg::Focus(Place::Search, ""))).on("/"),
];

const TIMELINE: &[Command] = &[
    send("Step", |_| Some(Action::Step.into())).on(". F10"),
    send("Back", |_| go(Goal::Back)).on(", Shift+F10"),
    send("Run", |_| go(Goal::Run)).on("> F8"),
    send("To the start", |_| go(Goal::At(Moment::default()))).on("<"),
    send("Play or pause", |app| rewriting(app, Action::Play)).on("P"),
    send("Matched or applied", |app| rewriting(app, Action::Flip)).on("M"),
    send("Manual mode on or off", |app| {
        rewriting(app, Action::Command(stepping::Command::Manual(!app.stepper.manual)))
    }),
    TRACE,
];

const GRAPH: &[Command] = &[
    told("Select the middle op; fold or unfold", "Enter"),
    told("Walk to an operand or a user", "↑ ↓"),
    told("Walk to a neighbour", "← →"),
    told("Pan", "Shift+Arrows"),
    press("Zoom in", Place::Graph, "+"),
    press("Zoom out", Place::Graph, "-"),
    press("Actual size", Place::Graph, "0"),
    press("Fit", Place::Graph, "F"),
    press("Centre the selection", Place::Graph, "C"),
    told("Return from a stub's jump", "Alt+←"),
    press("Select nothing", Place::Graph, "Escape"),
];

const EDITOR: &[Command] = &[
    press("Go to the definition", Place::Text(TextKind::Ir), "F12"),
    press("Rename", Place::Text(TextKind::Ir), "F2"),
    told("Find and replace", "Mod+F"),
    told("Complete, in a pattern", "Ctrl+Space"),
    told("Leave for the graph", "Escape"),
];

const SEARCH: &[Command] = &[told("Next hit", "Enter"), told("Previous hit", "Shift+Enter"), told("Clear", "Escape")];

const SELECTION: &[Command] = &[
    send("Follow", |app| follow(app, false)).hint("Where the value goes"),
    send("Trace back", |app| follow(app, true)).hint("Where the value comes from"),
    send("Make a pattern", |app| at_op(app, |_| stepping::Command::Sketch)),
    send("Add inputs", |app| at_op(app, |_| stepping::Command::GatherInputs)).hint("To what a pattern is made of"),
    send("Set or clear a breakpoint", |app| at_op(app, |op| stepping::Command::Break(Breakpoint::Op(op)))),
];

pub(in crate::web) const FOCUS: &[Command] = &[
    send("Neighbourhood", |app| focus(app, Reach::Within(2))).hint("What is a few edges away"),
    send("Backward slice", |app| focus(app, Reach::Backward)).hint("All that it is computed from"),
    send("Forward slice", |app| focus(app, Reach::Forward)).hint("All that is computed from it"),
];

pub(in crate::web) const SCOPES: &[Command] = &[
    send("Group by name scope", |app| scopes(app, false, Scopes::FoldAll))
        .hint("One box for each scope in the locations"),
    send("Fold the selection's scope", |app| selected_op(app).and(scopes(app, true, Scopes::FoldSelected))),
    send("Fold all scopes", |app| scopes(app, true, Scopes::FoldAll)),
    send("Show every op", |app| scopes(app, true, Scopes::Off)),
];

pub(in crate::web) const SWITCHES: &[Command] = &[
    choose("Constants as chips", |app| flip(app, |it| &mut it.chips)).hint("On their users, with their broadcasts"),
    choose("Long edges as stubs", |app| flip(app, |it| &mut it.stubs)).hint("By name; whole when selected"),
    choose("Arguments at first use", |app| flip(app, |it| &mut it.arguments_at_first_use))
        .hint("Not in a row at the top"),
    choose("Hide wrappers", |app| flip(app, |it| &mut it.unwrap)).hint("Show an island as the op in it"),
    choose("Control flow", |app| flip(app, |it| &mut it.control_flow))
        .hint("Blocks as their text, and only branches as edges"),
];

pub(in crate::web) const COLORS: &[Command] = &[
    choose("Kind of op", |app| color(app, ColorBy::Kind)),
    choose("Element type", |app| color(app, ColorBy::ElementType)),
    choose("Static or dynamic shape", |app| color(app, ColorBy::Shape)),
    choose("Size", |app| color(app, ColorBy::Size)),
    choose("Dialect", |app| color(app, ColorBy::Dialect)),
];

pub(in crate::web) const THEMES: &[Command] = &[
    choose("System", |app| theme(app, None)),
    choose("Light", |app| theme(app, Some(Theme::Light))),
    choose("Dark", |app| theme(app, Some(Theme::Dark))),
];

pub(in crate::web) const LIBRARIES: &[Command] = &[
    send("arith", |_| library("patterns/arith.pdll")).hint("Integer and float peepholes"),
    send("StableHLO", |_| library("patterns/stablehlo.pdll")).hint("Simplifies what JAX emits"),
    send("TensorFlow", |_| library("patterns/tensorflow.pdll")).hint("Ops that do nothing, transposes, arithmetic"),
    send("TFLite", |_| library("patterns/tflite.pdll")).hint("Fuses activations and biases"),
];

pub(in crate::web) const THIS_IR: &[Command] = &[
    send("Continue from here", |app| {
        rewriting(app, Action::Command(stepping::Command::Adopt)).filter(|_| app.stepper.status.moment.position() > 0)
    })
    .hint("Make it your text; Undo brings the old one back"),
    send("Open on its own", |app| in_log(app, passes::Command::Adopt))
        .hint("To edit it or try patterns; Undo brings the log back"),
    send("Copy", |_| Some(Action::Copy.into())),
    send("Download", |_| Some(Action::Download.into())),
];

pub(in crate::web) const EXPORT: &[Command] = &[
    send("SVG", |app| export(app, Format::Svg, false)).hint("A picture with real text"),
    send("PNG", |app| export(app, Format::Png, false)).hint("A picture for slides and chats"),
    send("DOT", |app| export(app, Format::Dot, false)).hint("For Graphviz"),
    send("JSON", |app| export(app, Format::Json, false)).hint("Ops and values, for scripts"),
];

/// In the order of [`EXPORT`].
pub(in crate::web) const EXPORT_SELECTION: &[Command] = &[
    send("SVG", |app| export(app, Format::Svg, true)),
    send("PNG", |app| export(app, Format::Png, true)),
    send("DOT", |app| export(app, Format::Dot, true)),
    send("JSON", |app| export(app, Format::Json, true)),
];

const fn send(title: &'static str, message: fn(&App) -> Option<Msg>) -> Command {
    Command { title, hint: "", keys: "", effect: Effect::Send(message) }
}

const fn choose(title: &'static str, choice: fn(&App) -> (bool, Msg)) -> Command {
    Command { title, hint: "", keys: "", effect: Effect::Choose(choice) }
}

const fn press(title: &'static str, place: Place, keys: &'static str) -> Command {
    Command { title, hint: "", keys, effect: Effect::Press(place) }
}

const fn told(title: &'static str, keys: &'static str) -> Command {
    Command { title, hint: "", keys, effect: Effect::Told }
}

impl Command {
    const fn on(self, keys: &'static str) -> Self {
        Command { keys, ..self }
    }

    const fn hint(self, hint: &'static str) -> Self {
        Command { hint, ..self }
    }
}

fn ask(question: Question) -> Msg {
    Msg::Explore(Exploration::Ask(question))
}

fn go(goal: Goal) -> Option<Msg> {
    Some(Action::Command(stepping::Command::Go(goal)).into())
}

fn rewriting(app: &App, action: Action) -> Option<Msg> {
    app.log.status.is_none().then(|| action.into())
}

fn in_log(app: &App, command: passes::Command) -> Option<Msg> {
    app.log.status.is_some().then(|| Msg::Passes(command))
}

fn at_op(app: &App, command: fn(OpId) -> stepping::Command) -> Option<Msg> {
    rewriting(app, Action::Command(command(app.stepper.report.as_ref()?.op)))
}

fn selected_op(app: &App) -> Option<OpId> {
    app.inspection.as_ref()?.details.focus
}

fn follow(app: &App, backward: bool) -> Option<Msg> {
    let value = app.inspection.as_ref()?.details.value?;
    Some(ask(Question::Follow(Some((value, TrailOptions { backward, through: true, casts: false })))))
}

fn focus(app: &App, reach: Reach) -> Option<Msg> {
    Some(ask(Question::Focus(Some(Focus { op: selected_op(app)?, reach }))))
}

fn scopes(app: &App, when_grouped: bool, scopes: Scopes) -> Option<Msg> {
    let narrowing = &app.explorer.overlay.narrowing;
    (narrowing.has_scopes && narrowing.is_grouped == when_grouped).then(|| ask(Question::Scopes(scopes)))
}

fn flip(app: &App, field: fn(&mut Options) -> &mut bool) -> (bool, Msg) {
    let mut options = app.options;
    *field(&mut options) ^= true;
    (!*field(&mut options), Msg::Options(options))
}

fn color(app: &App, color_by: ColorBy) -> (bool, Msg) {
    (app.explorer.color_by == color_by, ask(Question::ColorBy(color_by)))
}

fn theme(app: &App, theme: Option<Theme>) -> (bool, Msg) {
    (app.chosen_theme == theme, Msg::Theme(theme))
}

fn library(path: &str) -> Option<Msg> {
    Some(Msg::Fetch(files::named(path)))
}

fn export(app: &App, format: Format, only_selection: bool) -> Option<Msg> {
    let export = Export { format, only_selection, dark: app.theme() == Theme::Dark };
    (!only_selection || app.inspection.is_some()).then(|| Msg::Send(Request::Transfer(Transfer::Export(export))))
}
