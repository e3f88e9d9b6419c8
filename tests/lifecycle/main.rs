//! The page's life cycle: opening, links, drafts, edits and restarts of the worker, in any order.

mod full;
mod page;

use irscope::lifecycle::{Address, DraftChoice, Event, SaveReason, Timer};
use irscope::link::{self, State};
use irscope::workspace::sharing::Purpose;
use irscope::workspace::stepping::{Command, Goal};
use irscope::workspace::{FileKind, Pick, Request, TextKind};
use page::{Files, Page, remote};

const TABLE: &str = "irscope-dialect 1\ndialect my\nop store\n  traits Pure\n";

fn file(name: &str, text: &str) -> Event<Files> {
    Event::FilesChosen(vec![(name.into(), text.into())])
}

fn link_to(name: &str, ir: &str, tables: &[&str]) -> Event<Files> {
    let mut state = State::new(ir);
    state.name = name.into();
    state.tables = tables.iter().map(|&table| table.into()).collect();
    Event::Navigated(Address::Link(link::to_fragment(&state)))
}

fn shown(page: &Page) -> (&str, &str, usize) {
    assert!(!page.lifecycle.is_graph_stale() && !page.lifecycle.is_busy());
    (page.lifecycle.name(), &page.ir, page.ops)
}

fn drafts(page: &Page) -> Vec<(&str, SaveReason)> {
    page.drafts.values().map(|(state, reason)| (&*state.ir, *reason)).collect()
}

#[test]
fn a_file_is_what_it_holds() {
    let utf16: Vec<u8> = "\u{feff}Pattern P => erase op<a.b>;".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&str, &[u8], FileKind); 9] = [
        ("a.mlir", b"// why\n\n#include \"prelude.pdll\"", FileKind::Patterns),
        ("a.txt", &utf16, FileKind::Patterns),
        ("a.pdll", b"// nothing yet\n", FileKind::Patterns),
        ("a.pdll", b"Patern Typo {", FileKind::Patterns),
        ("a.pdll", b"#map = affine_map<(d0) -> (d0)>", FileKind::Ir),
        ("a.dialect", b"func.func @f()", FileKind::Ir),
        ("a.mlir", b"Pattern.op %x", FileKind::Ir),
        ("a.mlir", TABLE.as_bytes(), FileKind::DialectTable),
        ("a.json", b"{ \"irscope\": 1 }", FileKind::SavedDocument),
    ];
    for (name, bytes, kind) in cases {
        assert_eq!(FileKind::of(name, bytes), kind, "{}", String::from_utf8_lossy(bytes));
    }
}

#[test]
fn a_first_visit_stores_nothing_and_its_patterns_do_not_stay() {
    let mut page = Page::visited();
    assert_eq!((shown(&page), page.steps, drafts(&page)), (("sample.mlir", "t.sample", 2), 1, vec![]));
    page.complete(file("a.mlir", "t.sample\nt.a"));
    assert_eq!((&*page.patterns, page.steps, page.restarts), ("", 0, 0));
    assert_eq!(drafts(&page), [("t.sample\nt.a", SaveReason::Opened)]);
}

#[test]
fn a_link_gets_a_draft_at_its_first_edit() {
    let mut page = Page::visited();
    page.complete(link_to("l", "t.a", &[]));
    assert_eq!(drafts(&page), []);
    page.type_ir("\nt.b");
    assert_eq!(drafts(&page), [("t.a\nt.b", SaveReason::Edited)]);
}

#[test]
fn what_no_file_has_is_never_evictable() {
    let mut page = Page::visited();
    page.complete(Event::Request(Request::Stepping(Command::Go(Goal::Run))));
    page.complete(Event::Request(Request::Stepping(Command::Adopt)));
    page.complete(Event::Pasted("t.pasted %x".into()));
    page.ir = "t.over".into();
    page.complete(Event::PastedOver("t.over".into()));
    assert_eq!(drafts(&page).iter().map(|draft| draft.1).collect::<Vec<_>>(), [SaveReason::Created; 3]);
}

#[test]
fn typing_straight_after_a_paste_stays() {
    let mut page = Page::visited();
    page.ir = "t.over".into();
    page.send(Event::PastedOver("t.over".into()));
    page.type_ir("\nt.more");
    page.settle();
    assert_eq!(shown(&page), ("Pasted text", "t.over\nt.more", 3));
}

#[test]
fn a_file_that_is_refused_changes_nothing() {
    let mut page = Page::visited();
    page.complete(file("zeros.bin", &"\0".repeat(99)));
    assert!(page.notice.as_ref().unwrap().text.contains("binary"));
    assert_eq!((shown(&page), page.steps), (("sample.mlir", "t.sample", 2), 1));
}

#[test]
fn a_text_that_ended_the_worker_is_read_again_only_at_the_next_move() {
    let mut page = Page::visited();
    page.type_ir("\nt.fatal");
    page.send(Event::Elapsed(Timer::Typing));
    page.complete(Event::WorkerDied);
    assert_eq!((page.ops, page.lifecycle.is_graph_stale(), page.restarts), (2, true, 1));
    page.complete(Event::Request(Request::Select(Pick::Nothing)));
    assert_eq!((shown(&page), page.steps), (("sample.mlir", "t.sample\nt.fatal", 3), 1));
}

#[test]
fn only_the_users_own_tables_apply_to_their_next_text() {
    let mut page = Page::visited();
    page.complete(link_to("l", "my.store", &[TABLE]));
    assert_eq!(page.steps, 1);
    page.complete(file("a.mlir", "my.store"));
    assert_eq!((page.steps, page.saved().unwrap().tables.len()), (0, 0));
    page.complete(file("my.dialect", TABLE));
    page.complete(file("b.mlir", "my.store"));
    assert_eq!((page.steps, page.saved().unwrap().tables.len()), (1, 1));
}

#[test]
fn replaced_patterns_stay_in_a_draft_and_can_be_undone() {
    let mut page = Page::visited();
    page.patterns = "// mine".into();
    page.complete(Event::Typed(TextKind::Patterns));
    page.complete(Event::LibraryChosen(remote("lib.pdll", "Pattern => erase op<t.sample>;")));
    assert_eq!((page.steps, &*page.drafts.values().next().unwrap().0.patterns), (1, "// mine"));
    page.complete(Event::Undo(page.notice.clone().unwrap().undo.unwrap()));
    assert_eq!((page.steps, &*page.patterns), (0, "// mine"));
}

#[test]
fn a_reload_after_share_opens_the_draft_or_else_the_link() {
    let fragment = link::to_fragment(&State::new("t.shared"));
    let mut page = Page::visited();
    page.complete(Event::Capture(Purpose::Share));
    for (drafts, text) in [(page.drafts, "t.sample"), (Default::default(), "t.shared")] {
        let mut reloaded = Page::new(false);
        reloaded.drafts = drafts;
        reloaded.complete(Event::Navigated(Address::Shared(fragment.clone())));
        assert_eq!(reloaded.ir, text);
    }
}

#[test]
fn a_host_hears_only_of_its_own_text_and_of_typing() {
    let mut page = Page::new(true);
    let private =
        [Event::Navigated(Address::File(remote("a", "t.secret"))), file("a", "t.secret"), file("a", "Pattern Secret")];
    for event in private {
        page.complete(event);
        page.complete(Event::Navigated(Address::File(remote("my.dialect", TABLE))));
        page.type_ir("1");
        page.complete(Event::HostOpened(Box::default(), "t.host".into()));
        page.type_ir("2");
    }
    assert_eq!((page.told_host, page.drafts.len()), (vec!["t.host2".to_owned(); 3], 0));
}

/// Document `n` is named `dn`, and each of its lines is one op that starts with `dn.`.
#[test]
fn in_any_order_the_last_choice_wins_and_no_typing_is_lost() {
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut page = if seed % 2 == 0 { Page::visited() } else { Page::viewing("t.op") };
        page.complete(file("d0", "d0.op"));
        // The full worker comes at some time among all the rest.
        page.send(Event::Request(Request::Stepping(Command::Stop)));
        let first_draft = page.drafts.keys().next().unwrap().clone();
        // `None` once it was given up, which may have come too late.
        let mut chosen = Some("d0".to_owned());
        let mut typed = Vec::new();
        for turn in 1..25 {
            let name = format!("d{turn}");
            let text = format!("{name}.op") + &format!("\n{name}.op").repeat(turn);
            match random.u8(..14) {
                way @ 0..3 => {
                    page.send(match way {
                        0 => file(&name, &text),
                        1 => link_to(&name, &text, &[TABLE][..random.usize(..2)]),
                        _ => Event::Navigated(Address::Example(vec![remote(&name, &text)])),
                    });
                    chosen = Some(name);
                }
                3 if page.lifecycle.name() != "d0" => {
                    page.send(Event::DraftChosen(DraftChoice::Id(first_draft.clone())));
                    chosen = Some("d0".into());
                }
                4 => {
                    page.send(if random.bool() { Event::Cancel } else { Event::WorkerDied });
                    chosen = None;
                }
                5 | 6 => {
                    typed.push(format!("\n{}.typed{turn}_", page.lifecycle.name()));
                    page.type_ir(typed.last().unwrap());
                }
                7 => page.send(Event::Elapsed(Timer::Typing)),
                8 | 9 => {
                    random.shuffle(page.arriving.make_contiguous());
                    page.arrive();
                }
                _ => _ = page.answer(),
            }
            let prefix = format!("{}.", page.lifecycle.name());
            assert!(page.ir.lines().all(|line| line.starts_with(&prefix)), "seed {seed}: {prefix} has {}", page.ir);
            assert!(page.saved().is_none_or(|state| state.ir == page.ir), "seed {seed}");
        }
        page.settle();
        assert!(page.lifecycle.is_graph_stale() || page.ops == page.ir.lines().count() + 1, "seed {seed}");
        page.complete(Event::Request(Request::Select(Pick::Nothing)));
        let (name, text, ops) = shown(&page);
        assert_eq!((name, ops), (chosen.as_deref().unwrap_or(name), text.lines().count() + 1), "seed {seed}");
        let is_kept = |line: &String| page.drafts.values().any(|(state, _)| state.ir.contains(line));
        assert!(typed.iter().all(is_kept), "seed {seed}");
    }
}

#[test]
fn a_long_text_is_drawn_before_its_steps_are_sought() {
    let mut page = Page::visited();
    page.complete(file("a.pdll", "Pattern => erase op<t.long>;"));
    page.send(file("a.mlir", &format!("// {}\nt.long\nt.long", "-".repeat(1 << 20))));
    while page.ops != 3 {
        assert!(page.arrive() || page.answer());
    }
    assert_eq!((page.steps, page.lifecycle.is_busy(), page.lifecycle.is_graph_stale()), (0, true, false));
    page.settle();
    assert_eq!((page.ops, page.steps), (3, 2));
}
