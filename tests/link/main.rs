//! Permalinks and saved documents. The files beside this one were written by releases, and must open forever.

use expect_test::expect;
use irscope::dialect::Dialects;
use irscope::link::{self, Error, State};
use irscope::source::Position;
use irscope::workspace::sharing::{Export, Format, Purpose, Transfer, Transferred};
use irscope::workspace::stepping::{Command, Goal, Status, Update};
use irscope::workspace::{Request, Response, Workspace};
use serde_json::json;

const IR: &str = include_str!("../../static/examples/transposes.mlir");
const PATTERNS: &str = include_str!("../../static/examples/transposes.pdll");
const LINK: &str = include_str!("v1-manual.link");

/// A document, and what a page would show of it.
#[derive(Default)]
struct Page {
    document: Workspace,
    state: State,
    text: String,
    status: Status,
    selection: String,
    nodes: usize,
    notice: String,
    out: String,
}

impl Page {
    fn open(state: State) -> Self {
        let mut page = Page { text: state.ir.clone(), state: state.clone(), ..Page::default() };
        page.transfer(Transfer::Restore(state.into()));
        page
    }

    fn with_patterns(ir: &str, patterns: &str) -> Self {
        let mut state = State::new(ir);
        state.patterns = patterns.into();
        state.manual = true;
        Page::open(state)
    }

    fn send(&mut self, request: Request) {
        let responses = self.document.handle(request).unwrap_or_else(|needs| {
            for name in needs.names {
                self.document.add_table(name, Ok(Dialects::bundled_table(name).unwrap().into()));
            }
            self.document.handle(needs.request).unwrap()
        });
        for response in responses {
            match response {
                Response::ReadOnlyText(text) => self.text = text.unwrap_or(self.state.ir.clone()),
                Response::Stepping(Update::Status(status)) => self.status = *status,
                Response::Selected { inspection, .. } => {
                    self.selection = inspection.map(|it| format!("{} {:?}", it.title, it.notes)).unwrap_or_default()
                }
                Response::Drawing(drawing) => self.nodes = drawing.scene.nodes.len(),
                Response::Notice(notice) => self.notice = notice,
                Response::Transferred(Transferred::Link { fragment: out, .. } | Transferred::File(_, out)) => {
                    self.out = out
                }
                _ => {}
            }
        }
    }

    fn transfer(&mut self, transfer: Transfer) {
        self.send(Request::Transfer(transfer));
    }

    fn go(&mut self, goal: Goal) {
        self.send(Request::Stepping(Command::Go(goal)));
    }

    fn choose(&mut self, index: usize) {
        self.send(Request::Stepping(Command::Choose(self.status.choices.as_ref().unwrap().0[index].action)));
    }

    fn select(&mut self, line: u32, col: u32) {
        self.transfer(Transfer::SelectAt(Some(Position { line, col })));
    }

    fn shared(&mut self, purpose: Purpose) -> State {
        self.transfer(Transfer::Capture(self.state.clone().into(), None, purpose));
        link::from_fragment(&self.out).unwrap()
    }

    fn summary(&self) -> String {
        let rows = self.status.rows.iter().map(|row| format!("{}{}", row.title, if row.manual { "*" } else { "" }));
        let Page { selection, notice, .. } = self;
        format!("{:?}\n{:?}\n{selection}\n{notice}", self.status.moment, rows.collect::<Vec<_>>())
    }

    #[track_caller]
    fn check_round_trip(&mut self) {
        let copy = Page::open(self.shared(Purpose::Share));
        assert_eq!((copy.summary(), &copy.text, copy.nodes), (self.summary(), &self.text, self.nodes));
    }
}

#[test]
fn the_first_release_s_link_and_document_open() {
    let state = link::from_fragment(LINK.trim()).unwrap();
    assert_eq!(link::from_document(include_bytes!("v1-manual.irscope")).as_ref(), Ok(&state));
    let page = Page::open(state);
    expect![[r#"
        Moment { step: 2, matched: false }
        ["MergeBroadcasts*", "CancelTransposes", "Erase dead op"]
        stablehlo.add ["line 8", "24.6 kFLOP"]
    "#]]
    .assert_eq(&page.summary());
    assert_eq!(page.text.lines().nth(7), Some("    %5 = stablehlo.add %10, %9 : tensor<8x32x32x3xf32>"));
}

#[test]
fn a_link_that_another_program_wrote_opens() {
    // Python's zlib made this of JSON with no checksum and a field from the future.
    assert_eq!(link::from_fragment(include_str!("v1-minimal.link").trim()), Ok(State::new("%0 = toy.one : i8")));
}

#[test]
fn every_moment_of_a_forked_run_survives() {
    let mut page = Page::with_patterns(IR, PATTERNS);
    page.check_round_trip();
    page.choose(1);
    page.check_round_trip();
    page.choose(1);
    for goal in [Goal::Match, Goal::Apply, Goal::Back, Goal::Back, Goal::Back] {
        page.go(goal);
        page.check_round_trip();
    }
    assert_eq!(page.status.rows.iter().filter(|row| row.manual).count(), 2);
}

#[test]
fn whatever_can_be_selected_survives() {
    let text =
        "%a:2 = t.two %in : i8\n// -----\nfunc.func @f(%x: i1) {\n  scf.if %x {\n    t.use %x, %x\n  }\n  return\n}";
    let mut page = Page::open(State::new(text));
    for (line, text) in (1..).zip(text.lines()) {
        for col in 1..=text.len() as u32 {
            page.select(line, col);
            page.check_round_trip();
        }
    }
}

#[test]
fn a_focus_and_folded_scopes_survive() {
    let mut page = Page::open(State::new(include_str!("../fixtures/scopes.mlir")));
    let place = |line| serde_json::json!({"line": line, "col": 8});
    let mut sizes = vec![page.nodes];
    for narrowing in [
        serde_json::json!({"focus": {"within": [place(2), 1]}}),
        serde_json::json!({"focus": {"backward": place(5)}}),
        serde_json::json!({"focus": {"forward": place(6)}}),
        serde_json::json!({"focus": {"between": [place(3), place(5)]}}),
        serde_json::json!({"scopes": ["net/layer0"]}),
    ] {
        let mut state: State = serde_json::from_value(narrowing).unwrap();
        state.ir = page.state.ir.clone();
        page = Page::open(state.clone());
        page.state.focus = None;
        page.state.scopes = None;
        let shared = page.shared(Purpose::Share);
        assert_eq!((shared.focus, shared.scopes), (state.focus, state.scopes));
        sizes.push(page.nodes);
    }
    assert!(sizes[1..].iter().all(|&size| size < sizes[0]), "{sizes:?}");
}

#[test]
fn a_log_too_large_for_the_editor_is_saved_with_all_its_dumps() {
    let dump = "// -----// IR Dump After CSE (cse) //----- //\nmodule {\n}\n";
    for (size, is_editable) in [(32 << 20, true), ((32 << 20) + 1, false)] {
        let log = format!("{dump}{}\n{dump}", "x".repeat(size - 2 * dump.len() - 1));
        let mut page = Page::open(State::new("module {}"));
        let responses = page.document.handle(Request::Open(log.clone().into())).unwrap();
        let own = responses.into_iter().find_map(|it| if let Response::Text(text) = it { Some(text) } else { None });
        assert_eq!(own.as_ref() == Some(&log), is_editable);
        page.transfer(Transfer::Capture(State::new(own.unwrap()).into(), None, Purpose::Save));
        assert!(link::from_document(page.out.as_bytes()).unwrap().ir == format!("{dump}\n{dump}\n"));
    }
}

#[test]
fn other_output_around_ir_stays_behind_and_the_step_still_opens() {
    let text = format!("+ export TOKEN=hunter2\n{IR}a.mlir:1:2: remark: seen\nlogin with hunter2\n");
    let cleaned = irscope::syntax::read(text, &Dialects::bundled_for(&[IR])).text;
    let mut page = Page::with_patterns(&cleaned, PATTERNS);
    page.go(Goal::Step);
    page.select(7, 12);
    let shared = page.shared(Purpose::Share);
    assert!(!shared.ir.contains("hunter2") && shared.ir.contains("remark: seen"), "{}", shared.ir);
    assert_eq!(Page::open(shared).summary(), page.summary());
    page.transfer(Transfer::Capture(page.state.clone().into(), None, Purpose::Save));
    assert!(page.out.contains("stablehlo") && !page.out.contains("hunter2"));
}

#[test]
fn a_run_that_goes_otherwise_opens_at_the_nearest_step_and_says_so() {
    let original = link::from_fragment(LINK.trim()).unwrap();
    // As if the release that wrote it had cleaned up in more steps: the hash still finds the place.
    let mut state = original.clone();
    state.history.step.cleanups += 5;
    assert_eq!(Page::open(state).summary(), Page::open(original.clone()).summary());

    let mut state = original.clone();
    state.patterns = state.patterns.replace("{broadcast_dimensions = dims};", "{broadcast_dimensions = same};");
    let page = Page::open(state);
    assert_eq!((page.status.moment.step, &*page.selection), (2, ""));
    assert!(page.notice.ends_with("Step 2 is the nearest."), "{}", page.notice);

    let mut state = original;
    state.history.step.patterns = usize::MAX;
    state.history.step.cleanups = usize::MAX;
    assert!(Page::open(state).notice.ends_with("Step 3 is the nearest."));
}

#[test]
fn a_cut_link_is_called_cut_and_a_changed_one_never_opens_as_something_else() {
    let fragment = LINK.trim();
    let original = link::from_fragment(fragment).unwrap();
    for at in 3..fragment.len() - 1 {
        assert_eq!(link::from_fragment(&fragment[..at]), Err(Error::Cut), "at {at}");
        let other = if &fragment[at..=at] == "A" { "B" } else { "A" };
        let changed = link::from_fragment(&[&fragment[..at], other, &fragment[at + 1..]].concat());
        assert!(changed.is_err() || changed.as_ref() == Ok(&original), "at {at}");
    }
    assert_eq!(link::from_fragment(&format!("{fragment}).")), Ok(original));
    assert_eq!(link::from_fragment("v1.a*b!"), Err(Error::Damaged));
    assert_eq!(link::from_fragment("v2.anything"), Err(Error::Newer(2)));
    assert_eq!(link::from_document(br#"{"irscope": 3, "ir": 1}"#), Err(Error::Newer(3)));
    assert_eq!(link::from_document(br#"{"irscope": 1, "ir": "t.a"#), Err(Error::Cut));
    assert_eq!(link::from_document(br#"{"irscope": 1, "ir": 1}"#), Err(Error::Damaged));
}

#[test]
fn a_function_goes_with_the_aliases_that_it_needs() {
    let mut page = Page::open(State::new(
        "!e = f32\n!t = tensor<2x!e>\n#unused = 1\nmodule {\n  func.func @f(%x: !t) {\n    return\n  }\n  func.func private @g()\n}",
    ));
    page.select(6, 6);
    assert_eq!(
        page.shared(Purpose::ShareFunction).ir,
        "!e = f32\n!t = tensor<2x!e>\nfunc.func @f(%x: !t) {\n  return\n}\n"
    );
}

#[test]
fn an_op_is_exported_with_its_neighbours() {
    let mut page = Page::open(State::new(IR));
    page.select(6, 12);
    page.transfer(Transfer::Export(Export::new(Format::Json, true)));
    let graph: serde_json::Value = serde_json::from_str(&page.out).unwrap();
    let names: Vec<_> = graph["ops"].as_array().unwrap().iter().map(|op| op["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["builtin.module", "stablehlo.transpose", "stablehlo.tanh", "stablehlo.transpose"]);
}

#[test]
fn a_row_of_the_user_outlasts_a_bundled_table_that_comes_later() {
    let mut page = Page::open(State::new("t.a"));
    let table = "irscope-dialect 1\ndialect math\nop exp\n  operands operand\n  results result\n  same operand result\n  format `of` $operand attr-dict `:` type($result)";
    page.send(Request::Open(table.into()));
    page.send(Request::Edit("%x = t.a : f32\n%y = math.exp of %x : f32".into()));
    page.select(2, 7);
    assert!(page.selection.starts_with("math.exp") && !page.selection.contains("inferred"), "{}", page.selection);
}

#[test]
fn the_op_that_is_shown_alone_stays_the_same_through_an_error() {
    let text = "func.func @a() {\n  return\n}\nfunc.func @b() {\n  return\n}\nfunc.func @c() {\n  return\n}\n";
    let mut state = State::new(text);
    state.entered = serde_json::from_str(r#"{"line": 4, "col": 1}"#).unwrap();
    let mut page = Page::open(state);
    let mut shown_after = |text: String| {
        let responses = page.document.handle(Request::Edit(text)).unwrap();
        let path =
            responses.into_iter().find_map(|it| if let Response::Drawing(it) = it { Some(it.path) } else { None });
        path.unwrap().pop().unwrap().label
    };
    assert_eq!(shown_after(text.replace("func.func @a()", ") @a()")), "@b");
    assert_eq!(shown_after(text.replace("func.func @b()", ") @b()")), "module");
    assert_eq!(shown_after(text.into()), "@b");
    assert_eq!(shown_after(text.replace("@b", "@renamed")), "@renamed");
}

const RESNET: &str = include_str!("../models/resnet18.mlir");

#[test]
fn a_link_from_before_sections_shows_every_op() {
    let whole = Page::open(State::new(RESNET)).nodes;
    assert!(whole > 400, "{whole}");
    let mut page = Page::open(State::new("my.small"));
    page.send(Request::Edit(RESNET.into()));
    assert!(page.nodes < 10, "{}", page.nodes);
}

#[test]
fn open_sections_last_through_a_link_an_edit_and_a_step() {
    let mut state = irscope::workspace::batch::shareable(State::new(RESNET), &Dialects::bundled_for(&[RESNET]));
    state.patterns = "Pattern => replace op<stablehlo.divide>(x: Value, _: Value) with x;".into();
    let mut page = Page::open(state);
    let folded = page.nodes;
    assert!(folded < 10, "{folded}");
    page.transfer(Transfer::SelectAt(Some(Position { line: 100, col: 12 })));
    let opened = page.nodes;
    assert!(opened > folded + 20 && opened < 100, "{opened}");

    page.transfer(Transfer::Capture(page.state.clone().into(), None, Purpose::Save));
    assert_eq!(Page::open(link::from_document(page.out.as_bytes()).unwrap()).nodes, opened);
    page.send(Request::Edit(format!("// A note\n{RESNET}")));
    assert_eq!(page.nodes, opened);
    let line = RESNET.lines().nth(99).unwrap();
    page.send(Request::Edit(RESNET.replace(line, "")));
    assert!(page.nodes > folded + 10, "the section closes while its op is retyped");
    page.send(Request::Edit(RESNET.into()));
    assert_eq!(page.nodes, opened);
    page.go(Goal::Step);
    assert!(page.nodes > opened, "the step is not shown");
}

const CHAIN: &str = "func.func @f(%x: i8) -> i8 {
  %a = arith.addi %x, %x : i8
  %b = arith.muli %a, %a : i8
  %c = arith.subi %x, %x : i8
  %d = func.call @g(%b) : (i8) -> i8
  return %d : i8
}
func.func private @g(i8) -> i8";

fn state_of(json: serde_json::Value) -> State {
    serde_json::from_value(json).unwrap()
}

fn exported(page: &mut Page, format: Format) -> String {
    page.transfer(Transfer::Export(Export::new(format, false)));
    page.out.clone()
}

#[test]
fn dot_and_json_follow_the_focus() {
    let mut page = Page::open(state_of(json!({"ir": CHAIN, "focus": {"forward": {"line": 3, "col": 8}}})));
    let graph: serde_json::Value = serde_json::from_str(&exported(&mut page, Format::Json)).unwrap();
    let names: Vec<_> = graph["ops"].as_array().unwrap().iter().map(|op| op["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["builtin.module", "func.func", "arith.muli", "func.call", "func.return"]);
    let input = graph["ops"][2]["operands"][0].as_u64().unwrap() as usize;
    assert_eq!((&graph["ops"][2]["line"], &graph["values"][input]["name"]), (&json!(3), &json!("%a")));
    let dot = exported(&mut page, Format::Dot);
    assert_eq!(
        (dot.contains("arith.muli"), dot.contains("arith.addi"), dot.matches(" -> op").count()),
        (true, false, 4)
    );
}

#[test]
fn dot_and_json_follow_the_call_graph() {
    let mut page = Page::open(state_of(json!({"ir": CHAIN, "call_graph": true})));
    assert_eq!(
        exported(&mut page, Format::Json),
        "{\"functions\":[{\"name\":\"@f\",\"calls\":[1]},{\"name\":\"@g\",\"calls\":[]}]}\n"
    );
    assert!(exported(&mut page, Format::Dot).contains("f0 -> f1\n"));
}

#[test]
fn a_picture_has_the_selection_and_the_legend() {
    let selected = irscope::draw::Theme::Light.mark(irscope::draw::MarkKind::Selected).to_string();
    let mut page = Page::open(state_of(json!({"ir": CHAIN, "color": "dialect"})));
    let outline = format!("stroke=\"{selected}\" stroke-width=\"2\"");
    let plain = exported(&mut page, Format::Svg);
    assert!(plain.contains(">arith (3)<") && !plain.contains(&outline));
    page.select(3, 8);
    assert!(exported(&mut page, Format::Svg).contains(&outline));
}

#[test]
fn a_link_keeps_several_selected_ops_and_the_breakpoints() {
    let at = |line| json!({"line": line, "col": 8});
    let breakpoints = json!({"patterns": ["P"], "written": [at(2), at(4)]});
    let state =
        state_of(json!({"ir": CHAIN, "selection": at(3), "gathered": [at(2), at(3)], "breakpoints": breakpoints}));
    let mut page = Page::open(state.clone());
    page.state = State::new(CHAIN);
    page.go(Goal::Step);
    assert!(!page.text.contains("subi"));
    let shared = page.shared(Purpose::Share);
    assert_eq!((&shared.gathered, &shared.breakpoints), (&state.gathered, &state.breakpoints));
    assert_eq!(Page::open(shared).shared(Purpose::Share).breakpoints, state.breakpoints);
}

#[test]
fn an_export_is_named_after_all_of_its_file() {
    let names = ["matmul.ttir.mlir", "matmul.ttgir", "a.mlir.gz", "run.log.txt", ".mlir"];
    assert_eq!(names.map(irscope::workspace::file_stem), ["matmul.ttir", "matmul.ttgir", "a", "run", ".mlir"]);
}

#[test]
fn a_traced_op_is_brought_into_sight_at_the_pass_that_makes_it() {
    use irscope::workspace::{explore::Question, passes};
    let dump = |pass: &str, ops: &str| {
        format!("// -----// IR Dump After {pass} ({pass}) //----- //\nfunc.func @f() {{\n{ops}  return\n}}\n\n")
    };
    let log = dump("one", "  \"t.old\"() : () -> ()\n")
        + &dump("two", "  \"t.other\"() : () -> ()\n  \"t.old\"() : () -> ()\n  \"t.wanted\"() : () -> ()\n");
    let mut page = Page::open(State::new(log));
    page.send(Request::Explore(Question::Find("t.wanted".into())));
    page.send(Request::Passes(passes::Command::Trace));
    let mut shown = (None, None);
    for response in page.document.handle(Request::Passes(passes::Command::Go(2))).unwrap() {
        match response {
            Response::Drawing(drawing) => shown.0 = Some(drawing.scene),
            Response::Marks(marks) => shown.1 = marks.reveal_graph,
            _ => {}
        }
    }
    let scene = shown.0.unwrap();
    assert_eq!(scene.text(scene.node_for(shown.1.unwrap()).unwrap().title), "t.wanted");
}
