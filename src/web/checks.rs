//! Whether each step changes what the IR computes: a mark in the list of steps, a verdict in the bar, and a banner.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::page::{self, Feature, Group, Msg, Page};
use super::reproducer::copy_test;
use super::widgets::{Icon, Menu, counted, menu_item};
use crate::lifecycle::Change;
use crate::workspace::stepping::{CheckKind, CheckStatus, Command, Finding, Goal, Moment, Update};
use crate::workspace::{Pick, Request, Response};

/// The rest between two slices, in milliseconds. A request that comes meanwhile is answered at once.
const REST: u32 = 4;

#[derive(Default)]
pub(super) struct Checks {
    status: CheckStatus,
    moment: Moment,
    steps: usize,
    is_off: bool,
    /// Set once the user has stepped.
    is_wanted: bool,
    next_slice: Option<Timeout>,
}

const SWITCH: page::Command = page::Command::choice("Check each step", |page| {
    let toggle = |page: &Page| {
        let mut checks = page.get_mut::<Checks>();
        checks.is_off ^= true;
        checks.is_wanted = true;
        checks.schedule(page, true);
    };
    (!page.get::<Checks>().is_off, Msg::run(toggle))
})
.hint("Run the IR before and after, in the background");

const NEXT: page::Command = page::Command::new("Go to a step that differs", |page| {
    Some(go(Moment::applied(page.get::<Checks>().status.next_differing?)).into())
});

fn go(moment: Moment) -> Request {
    Request::Stepping(Command::Go(Goal::At(moment)))
}

fn look(kind: CheckKind) -> (&'static str, &'static str, &'static str) {
    match kind {
        CheckKind::Same => ("mark-added", "=", "No difference"),
        CheckKind::Rounding => ("mark-matched", "≈", "Rounding"),
        CheckKind::Differs => ("mark-error", "differs", "Differs"),
        CheckKind::NotChecked => ("", "?", "Not checked"),
    }
}

impl Checks {
    fn schedule(&mut self, page: &Page, has_work: bool) {
        let send = page.callback(|()| Request::Stepping(Command::Check));
        let is_due = has_work && self.is_wanted && !self.is_off && self.steps > 0;
        self.next_slice = is_due.then(|| Timeout::new(REST, move || send.emit(())));
    }

    fn shown(&self) -> Option<&Finding> {
        self.status.shown.as_ref().filter(|finding| finding.step == self.moment.step)
    }

    /// For the row of a step.
    pub fn mark(&self, step: usize) -> Html {
        let Some((_, kind, words)) = self.status.marks.iter().find(|mark| mark.0 == step) else {
            return Html::default();
        };
        let (class, sign, _) = look(*kind);
        html! { <span class={classes!("badge", "check", class)} role="img" title={words.clone()} aria-label={words.clone()}>{sign}</span> }
    }

    /// For the bar: the verdict on the present step, which opens to all of it.
    pub fn verdict(&self, page: &Page) -> Html {
        if self.steps == 0 {
            return Html::default();
        }
        let CheckStatus { checked, differing, .. } = self.status;
        let (class, label) = match self.shown() {
            Some(finding) if differing == 0 || finding.kind == CheckKind::Differs => {
                (look(finding.kind).0, look(finding.kind).2.into())
            }
            _ if differing > 0 => (
                "mark-error",
                format!("{} differ{}", counted(differing, "step"), if differing == 1 { "s" } else { "" }),
            ),
            _ => ("", "Checks".to_owned()),
        };
        let details = |Finding { step, words, culprit, can_insist, .. }: &Finding| {
            let culprit = culprit.as_ref().map(|link| link.target);
            html! {
                <>
                    <p class="check-words">{format!("Step {step} · {words}")}</p>
                    {for culprit.map(|target| menu_item("Show the op", "", None, page.callback(move |_| Request::Select(Pick::Link(target)))))}
                    if *can_insist {
                        {menu_item("Check it anyway", "It is large, so other requests will wait", None, page.callback(|_| Request::Stepping(Command::Insist)))}
                    }
                </>
            }
        };
        html! {
            <div class={classes!("checks", class)}>
                <Menu {label} right=true>
                    {for self.shown().map(details)}
                    <p class="menu-heading">{format!("{checked} of {} looked at. A check tries inputs, and proves nothing.", counted(self.steps, "step"))}</p>
                    {page.menu_items(&[NEXT, SWITCH])}
                </Menu>
            </div>
        }
    }

    /// The counterexample of the present step, if it has one.
    pub fn banner(&self, page: &Page) -> Html {
        let Some(Finding { words, inputs, .. }) = self.shown().filter(|it| it.kind == CheckKind::Differs) else {
            return Html::default();
        };
        let other = Moment { matched: !self.moment.matched, ..self.moment };
        let input = |(at, input): (usize, &String)| html! { <>{if at == 0 { ", with " } else { " and " }}<code>{input}</code></> };
        html! {
            <section class="banner mark-error counterexample" aria-label="Counterexample">
                {Icon::Error.view()}
                <p>{"This step "}{words}{for inputs.iter().enumerate().map(input)}{"."}</p>
                <button class="button outlined" onclick={page.callback(move |_| go(other))}>
                    {if other.matched { "Show the values before" } else { "Show the values after" }}
                </button>
                <button class="button outlined" onclick={page.callback(|_| copy_test(None))}>{"Copy as test"}</button>
            </section>
        }
    }
}

impl Feature for Checks {
    fn commands(&self) -> &'static [Group] {
        &[("Timeline", &[NEXT, SWITCH])]
    }

    fn receive(&mut self, response: Response, page: &Page) -> Option<Response> {
        match response {
            Response::Stepping(Update::Checks(status)) => {
                self.status = *status;
                self.schedule(page, self.status.is_busy);
                return None;
            }
            Response::Stepping(Update::Status(ref status)) => {
                self.moment = status.moment;
                self.steps = status.found;
                self.is_wanted |= status.moment.step > 0;
                self.schedule(page, !status.running);
            }
            _ => {}
        }
        Some(response)
    }

    fn changed(&mut self, change: Change, _: &Page) {
        if change == Change::Reset {
            *self = Checks { is_off: self.is_off, ..Checks::default() };
        }
    }
}
