//! Changing from the viewer to the full worker, and the `.td` files that only that reads.

use crate::page::{Page, remote};
use crate::{file, shown};
use irscope::lifecycle::{Address, Event, FullWorker, Input};
use irscope::link::{self, State};
use irscope::workspace::Request;
use irscope::workspace::stepping::{Command, Goal};

const BASE: &str = r#"include "mlir/Interfaces/SideEffectInterfaces.td"
def My : Dialect { let name = "my"; }
def Cell : AnyTypeOf<[I8, I16]>;"#;
const OPS: &str = r#"include "My/IR/Base.td"
def My_LoadOp : Op<My, "load", [Pure]> { let results = (outs Cell:$cell); }"#;
const IR: &str = r#"%0 = "my.load"() : () -> i8"#;
const DRR: &str = r#"include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
def : Pat<(Arith_AndIOp $x, $x), (replaceWithValue $x)>;"#;
const AND: &str = "func.func @f(%x: i8) -> i8 {\n  %0 = arith.andi %x, %x : i8\n  return %0 : i8\n}";

fn files(files: &[(&str, &str)]) -> Event<crate::Files> {
    Event::FilesChosen(files.iter().map(|&(name, text)| (name.into(), text.into())).collect())
}

fn notice(page: &Page) -> &str {
    &page.notice.as_ref().unwrap().text
}

fn steps(page: &mut Page) -> usize {
    page.complete(Event::Request(Request::Stepping(Command::Go(Goal::Run))));
    page.steps
}

#[test]
fn the_first_graph_does_not_wait_for_the_patterns() {
    let mut page = Page::new(false);
    page.send(Event::Navigated(Address::Nothing));
    while page.ops == 0 {
        assert!(page.answer() || page.arrive());
    }
    assert_eq!((page.lifecycle.full_worker(), page.ops, page.steps), (FullWorker::Loading, 2, 0));
    page.type_ir("\nt.sample");
    page.settle();
    assert_eq!((page.has_full_worker, page.ops, page.steps, page.restarts), (true, 3, 2, 0));
    assert!(!page.lifecycle.is_graph_stale());
}

#[test]
fn the_viewer_goes_on_if_the_full_worker_cannot_be_fetched() {
    let mut page = Page::viewing(AND);
    page.is_offline = true;
    page.complete(file("p.td", DRR));
    assert_eq!(steps(&mut page), 0);
    assert!(notice(&page).contains("could not be fetched") && !page.lifecycle.is_busy());
    page.type_ir("\nt.more");
    page.settle();
    assert_eq!((page.ops, page.restarts), (5, 0));
    page.is_offline = false;
    assert_eq!((steps(&mut page), page.ops), (1, 4));
}

#[test]
fn a_link_to_a_step_waits_for_the_full_worker() {
    let mut state = State::new(AND);
    state.patterns = DRR.into();
    state.history.step.patterns = 1;
    let mut page = Page::new(false);
    page.send(Event::Navigated(Address::Link(link::to_fragment(&state))));
    while page.answer() {}
    assert_eq!((page.ops, page.lifecycle.is_busy()), (0, true));
    page.settle();
    assert_eq!(page.ops, 3);
}

#[test]
fn an_embed_stays_with_the_viewer_until_it_has_patterns() {
    let mut page = Page::new(true);
    page.complete(Event::HostOpened(Box::default(), AND.into()));
    assert_eq!((page.ops, page.lifecycle.full_worker()), (4, FullWorker::Unasked));
    page.complete(file("p.td", DRR));
    assert_eq!((page.has_full_worker, page.steps), (true, 1));
    let mut page = Page::new(true);
    page.complete(Event::Navigated(Address::Example(vec![remote("a.mlir", AND), remote("p.td", DRR)])));
    assert_eq!((page.has_full_worker, page.steps), (true, 1));
}

#[test]
fn a_linked_graph_stays_with_the_viewer_until_it_is_edited() {
    let mut page = Page::viewing(AND);
    assert_eq!((page.ops, page.lifecycle.full_worker()), (4, FullWorker::Unasked));
    page.type_ir("\nt.more");
    page.settle();
    assert!(page.arrive());
    page.settle();
    assert_eq!((page.ops, page.has_full_worker), (5, true));
}

#[test]
fn the_viewer_hands_tablegen_on() {
    let mut page = Page::viewing(AND);
    page.is_offline = true;
    page.complete(file("a.mlir", IR));
    assert!(!page.has_full_worker);
    page.is_offline = false;
    page.complete(files(&[("include/My/IR/Base.td", BASE), ("include/My/IR/Ops.td", OPS)]));
    assert!(page.has_full_worker);
    assert_eq!((shown(&page), notice(&page)), (("a.mlir", IR, 2), "Loaded 1 op of my."));
    assert!(page.saved().unwrap().tables[0].contains("op load\n  results cell\n  traits Pure"));
}

#[test]
fn a_missing_include_can_follow_and_an_edited_file_replaces_the_table() {
    let mut page = Page::visited();
    page.complete(files(&[("a.mlir", IR), ("Ops.td", OPS)]));
    assert!(notice(&page).starts_with("No op could be read. Still missing: My/IR/Base.td."), "{}", notice(&page));
    assert_eq!((shown(&page), page.lifecycle.tables().len()), (("a.mlir", IR, 2), 0));
    page.complete(file("Base.td", BASE));
    // Now that it is pure, it is erased as dead.
    assert_eq!((notice(&page).to_owned(), steps(&mut page)), ("Loaded 1 op of my.".into(), 1));
    page.complete(file("Ops.td", &OPS.replace("[Pure]", "[]")));
    assert_eq!((page.lifecycle.tables().len(), steps(&mut page)), (1, 0));
}

#[test]
fn the_tests_in_the_folder_of_a_dialect_are_not_opened() {
    let mut page = Page::visited();
    page.complete(file("a.mlir", IR));
    let tests = [("my/test/b.mlir", AND), ("my/test/c.mlir", AND), ("my/lib/Patterns.td", DRR)];
    page.complete(files(&[&[("my/My/IR/Base.td", BASE), ("my/My/IR/Ops.td", OPS)], &tests[..]].concat()));
    assert_eq!((shown(&page), notice(&page)), (("a.mlir", IR, 2), "Loaded 1 op of my."));
}

#[test]
fn drr_runs_however_it_comes() {
    let mut state = State::new(AND);
    state.patterns = DRR.into();
    let ways = [
        vec![files(&[("a.mlir", AND), ("p.td", DRR)])],
        vec![file("a.mlir", AND), file("p.td", DRR)],
        vec![Event::Navigated(Address::Link(link::to_fragment(&state)))],
    ];
    for events in ways {
        let mut page = Page::viewing(IR);
        events.into_iter().for_each(|event| page.complete(event));
        assert_eq!((&*page.ir, &*page.patterns, page.ops), (AND, DRR, 4));
        assert_eq!(steps(&mut page), 1);
    }
}

#[test]
fn bytecode_takes_the_full_worker_and_a_damaged_file_leaves_the_text() {
    let bytes = include_bytes!("../fixtures/bytecode/opaque.mlirbc");
    let open = |page: &mut Page, bytes: &[u8]| {
        // The harness has only texts, so the bytes take their place on arrival.
        page.send(file("b.mlirbc", ""));
        let Some(Event::Arrived(ticket, _)) = page.arriving.pop_back() else { panic!("no file is read") };
        page.complete(Event::Arrived(ticket, Ok(vec![Input::new("b.mlirbc".into(), bytes.into())])));
    };
    let mut page = Page::viewing(IR);
    page.is_offline = true;
    page.complete(file("a.mlir", AND));
    page.is_offline = false;
    open(&mut page, &bytes[..40]);
    assert!(page.has_full_worker && notice(&page).contains("truncated or damaged"), "{}", notice(&page));
    assert_eq!((page.lifecycle.name(), &*page.ir), ("a.mlir", AND));
    open(&mut page, bytes);
    assert_eq!((shown(&page).0, page.ops), ("b.mlirbc", 6));
    assert!(page.ir.contains("sym_name = \"f\""));
}
