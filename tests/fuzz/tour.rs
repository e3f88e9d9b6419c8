//! Opens a state in a document, and does a little of all that the page can do.

use irscope::analysis::TrailOptions;
use irscope::dialect::Dialects;
use irscope::layout::{Focus, Reach, Target};
use irscope::link::State;
use irscope::patterns::Language;
use irscope::rewrite::Move;
use irscope::workspace::explore::{ColorBy, Question, Scopes};
use irscope::workspace::sharing::{Export, Format, Purpose, Transfer};
use irscope::workspace::stepping::{Command, Goal, Update};
use irscope::workspace::{Pick, Request, Response, Workspace, passes};

#[derive(Default)]
struct Page {
    document: Workspace,
    hovered: Option<Target>,
    choice: Option<Move>,
}

impl Page {
    fn send(&mut self, request: Request) {
        match self.document.handle(request) {
            Ok(responses) => responses.into_iter().for_each(|response| self.hear(response)),
            Err(needs) => {
                for name in needs.names {
                    self.document.add_table(name, Ok(Dialects::bundled_table(name).unwrap().into()));
                }
                self.send(needs.request);
            }
        }
    }

    fn hear(&mut self, response: Response) {
        match response {
            Response::Hovered { target, .. } => self.hovered = target,
            Response::Stepping(Update::Status(status)) => {
                self.choice = status.choices.and_then(|(choices, _)| Some(choices.last()?.action));
            }
            _ => {}
        }
    }

    fn ask(&mut self, questions: impl IntoIterator<Item = Question>) {
        questions.into_iter().for_each(|question| self.send(Request::Explore(question)));
    }

    fn command(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.send(Request::Stepping(command)));
    }

    fn look_at(&mut self, offset: u32) {
        self.send(Request::Hover(Pick::Text(offset)));
        self.send(Request::Select(Pick::Text(offset)));
        self.ask([Question::Describe { ticket: 0, offset }, Question::Rename(offset, Some("renamed".into()))]);
        self.command([Command::GatherInputs, Command::Sketch(Language::Pdll), Command::Sketch(Language::Drr)]);
        match self.hovered {
            Some(Target::Value(value)) => self.ask([false, true].map(|backward| {
                Question::Follow(Some((value, TrailOptions { backward, through: true, casts: true })))
            })),
            Some(Target::Op(op) | Target::Use(op, _)) => {
                self.ask([Question::Focus(Some(Focus { op, reach: Reach::Within(1) })), Question::Focus(None)]);
                [Request::Fold(op), Request::Enter(Some(op))].into_iter().for_each(|request| self.send(request));
            }
            None => {}
        }
    }
}

pub fn visit(mut state: State) {
    state.driver.limit = state.driver.limit.min(super::STEPS);
    let mut page = Page::default();
    page.send(Request::Transfer(Transfer::Restore(state.clone().into())));
    let values = state.ir.match_indices('%').map(|(at, _)| at + 1);
    let ops = state.ir.match_indices(" = ").map(|(at, _)| at + 4);
    let places = [values.take(3).last(), ops.take(2).last(), state.ir.rfind('@'), Some(state.ir.len() / 2)];
    places.into_iter().flatten().for_each(|offset| page.look_at(offset as u32));

    page.ask([Question::Find("is:unused".into()), Question::NextHit { backward: true }]);
    page.ask([Question::ColorBy(ColorBy::Size), Question::Scopes(Scopes::FoldAll), Question::CallGraph(true)]);
    page.ask([Question::CallGraph(false)]);
    page.command([Goal::Match, Goal::Apply, Goal::Run, Goal::Back].map(Command::Go));
    page.command([Command::EnterStep, Command::Line(3), Command::Go(Goal::Run), Command::Manual(true)]);
    page.command(page.choice.map(Command::Choose));
    for command in [passes::Command::Resume, passes::Command::Next { backward: false }, passes::Command::Trace] {
        page.send(Request::Passes(command));
    }
    page.look_at(state.ir.len() as u32 / 3);
    for purpose in [Purpose::Save, Purpose::ShareFunction] {
        page.send(Request::Transfer(Transfer::Capture(state.clone().into(), None, purpose)));
    }
    page.send(Request::Transfer(Transfer::Export(Export::new(Format::Svg, true))));
    page.command([Command::Unfork, Command::Adopt]);
}
