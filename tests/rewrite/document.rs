//! The stepper of a document, as the page drives it.

use fastrand::Rng;
use irscope::layout::{Scene, Target};
use irscope::workspace::stepping::{Breakpoint, Command, Goal, Moment, Status, Update};
use irscope::workspace::{Pick, Request, Response, Workspace};

use super::*;

/// A document, and what a page would remember of its answers.
#[derive(Default)]
struct Page {
    document: Workspace,
    /// Gets the same requests, and after each prepares the steps next to the present one.
    eager: Workspace,
    own_text: String,
    read_only: Option<String>,
    status: Status,
    /// Every op that the page has heard of, most of which are gone by now.
    ops: Vec<OpId>,
}

fn answer(document: &mut Workspace, request: Request) -> Vec<Response> {
    document.handle(request).unwrap_or_else(|needs| {
        for name in needs.names {
            document.add_table(name, Ok(Dialects::bundled_table(name).unwrap().to_owned()));
        }
        answer(document, needs.request)
    })
}

/// The pictures, and the texts with their problems.
fn seen(responses: &[Response]) -> (Vec<&Scene>, Vec<String>) {
    let scenes = responses.iter().filter_map(|it| if let Response::Drawing(it) = it { Some(&it.scene) } else { None });
    let texts = responses.iter().filter(|it| matches!(it, Response::ReadOnlyText(_) | Response::Problems(..)));
    (scenes.collect(), texts.map(|it| format!("{it:?}")).collect())
}

impl Page {
    fn send(&mut self, request: Request) {
        let copy = serde_json::from_value(serde_json::to_value(&request).unwrap()).unwrap();
        let (responses, prepared) = (answer(&mut self.document, request), answer(&mut self.eager, copy));
        assert_eq!(seen(&prepared), seen(&responses));
        for backward in [false, true] {
            assert!(answer(&mut self.eager, Request::Stepping(Command::Prepare { backward })).is_empty());
        }
        for response in responses {
            match response {
                Response::Text(text) => (self.own_text, self.read_only) = (text, None),
                Response::ReadOnlyText(text) => self.read_only = text,
                Response::Drawing(drawing) => {
                    self.ops.extend(drawing.scene.nodes.iter().filter_map(|node| node.op.op()))
                }
                Response::Stepping(Update::Status(status)) => self.status = *status,
                _ => {}
            }
        }
    }

    fn command(&mut self, command: Command) {
        self.send(Request::Stepping(command));
    }
}

#[test]
fn any_order_of_commands_leaves_the_text_in_step_with_the_timeline() {
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut page = Page::default();
        page.command(Command::Patterns(generate::patterns(&mut random)));
        page.send(Request::Open(generate::program(&mut random).into()));
        for _ in 0..60 {
            let op = *random.choice(&page.ops).unwrap();
            let choice = page
                .status
                .choices
                .as_ref()
                .and_then(|(choices, _)| random.choice(choices))
                .map(|choice| choice.action);
            let mut options = Options::default();
            options.limit = 60;
            options.fold = random.bool();
            options.cse = random.bool();
            match (random.usize(..20), choice) {
                (0, _) => page.command(Command::Patterns(generate::patterns(&mut random))),
                (1, _) => page.command(Command::Options(options)),
                (2, _) => page.command(Command::Manual(random.usize(..4) > 0)),
                (3, _) => page.command(Command::Unfork),
                (4, _) => page.command(Command::Break(Breakpoint::Op(op))),
                (5, _) => page.command(Command::Gather(op)),
                (6, _) => page.command(if random.bool() {
                    Command::GatherInputs
                } else {
                    Command::Sketch(patterns::Language::Pdll)
                }),
                (7, _) if random.usize(..4) == 0 => page.command(Command::Adopt),
                (8 | 9, _) => page.send(Request::Select(Pick::Link(Target::Op(op)))),
                (10, _) => {
                    page.command(Command::Go(Goal::At(Moment { step: random.usize(..12), matched: random.bool() })))
                }
                (14, _) => {
                    let mut view = irscope::layout::Options::default();
                    view.chips = random.bool();
                    view.control_flow = random.bool();
                    page.send(Request::Options(view))
                }
                (11..=13, Some(choice)) => page.command(Command::Choose(choice)),
                _ => page.command(Command::Go(
                    random.choice([Goal::Match, Goal::Step, Goal::Apply, Goal::Back, Goal::Run]).unwrap(),
                )),
            }
            if page.status.running {
                page.command(Command::Go(Goal::At(Moment::applied(3))));
            }
            let Status { moment, found, detail, .. } = &page.status;
            assert!(moment.step <= *found, "seed {seed}");
            assert_eq!(detail.as_ref().map_or(0, |detail| detail.row.number), moment.step, "seed {seed}");
            assert_eq!(page.read_only.is_some(), moment.position() > 0, "seed {seed}");
            let shown: Vec<_> = page.read_only.as_ref().unwrap_or(&page.own_text).lines().collect();
            for line in detail.iter().flat_map(|detail| &detail.diff).filter(|line| line.added != moment.matched) {
                assert_eq!(line.pieces.concat(), shown[line.number - 1].trim(), "seed {seed}");
            }
        }
    }
}
