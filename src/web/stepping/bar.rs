//! The bar at the bottom: buttons, the scrubber, and the step in one line.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::commands::THIS_IR;
use super::state::{StepAction, Stepper, go, prose};
use crate::lifecycle::FullWorker;
use crate::rewrite::EndKind;
use crate::web::checks::Checks;
use crate::web::page::{Msg, Page};
use crate::web::panes;
use crate::web::texts::{TextAction, Texts};
use crate::web::widgets::{Icon, Menu, counted};
use crate::workspace::TextKind;
use crate::workspace::stepping::{Command, Goal, Moment, Status};

impl Stepper {
    pub(super) fn timeline(&self, page: &Page) -> Html {
        let is_open =
            self.drawer.unwrap_or_else(|| page.get::<Texts>().front == TextKind::Patterns && !panes::are_tabs());
        let (icon, label) =
            if is_open { (Icon::ChevronDown, "Hide the details") } else { (Icon::ChevronUp, "Show the details") };
        let manual = self.manual;
        html! {
            <footer class="timeline" aria-label="Timeline" aria-busy={self.is_loading(page).to_string()}>
                {for banner(&self.status, page)}
                {page.get::<Checks>().banner(page)}
                if is_open { {self.drawer(page)} }
                <div class="timeline-bar">
                    {self.transport(page)}
                    {scrubber(self.status.moment.step, self.status.found, if self.status.end.is_some() { "" } else { "+" }, page.callback(|step| go(Goal::At(Moment::applied(step)))))}
                    <p class="now clipped" role="status">{now(&self.status, page.get::<Texts>().errors(TextKind::Patterns) > 0, page)}</p>
                    {page.get::<Checks>().verdict(page)}
                    {left_out(&self.status, page)}
                    {views(&self.status, page)}
                    <button
                        class="button toggle"
                        aria-pressed={manual.to_string()}
                        title="Mark every place where something applies, and pick one yourself"
                        onclick={page.callback(move |_| StepAction::Command(Command::Manual(!manual)))}
                    >
                        {"Manual"}
                    </button>
                    <Menu label="This IR" right=true>{page.menu_items(THIS_IR)}</Menu>
                    {icon.button(label, page.callback(move |_| StepAction::Drawer(!is_open)))}
                </div>
            </footer>
        }
    }

    fn transport(&self, page: &Page) -> Html {
        let at_start = self.status.moment.step == 0;
        let at_end = !self.can_step();
        let button = |class: &'static str,
                      icon: Icon,
                      label: &'static str,
                      hint: &'static str,
                      disabled: bool,
                      action: fn() -> StepAction| {
            html! {
                <button class={classes!("button", class)} aria-label={label} title={hint} {disabled} onclick={page.callback(move |_| action())}>
                    {icon.view()}
                    if class != "square" { {label} }
                </button>
            }
        };
        let (play, playing) = if self.playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
        html! {
            <div class="transport">
                {button("square", Icon::ToStart, "To the start", "To the start (<)", at_start, || go(Goal::At(Moment::default())))}
                {button("", Icon::StepBack, "Back", "One step back (, or Shift+F10)", at_start, || go(Goal::Back))}
                {button("primary", Icon::StepForward, "Step", "Match and apply the next step (. or F10)", at_end, || StepAction::Step)}
                if self.status.running {
                    {button("run", Icon::Stop, "Stop", "Stop here", false, || StepAction::Command(Command::Stop))}
                } else {
                    {button("run", Icon::ToEnd, "Run", "To the end, a breakpoint, or a step that breaks the IR (> or F8)", at_end, || go(Goal::Run))}
                }
                {button("square", play, playing, "Play or pause (P)", at_end, || StepAction::Play)}
            </div>
        }
    }
}

pub(in crate::web) fn scrubber(step: usize, found: usize, suffix: &str, on_move: Callback<usize>) -> Html {
    let oninput = on_move
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize);
    html! {
        <>
            <input
                type="range"
                class="scrubber"
                aria-label="Position"
                style={format!("--done: {}%", 100 * step as u64 / found.max(1) as u64)}
                min="0"
                max={found.to_string()}
                value={step.to_string()}
                disabled={found == 0}
                {oninput}
            />
            <output class="counter">{format!("{step} / {found}{suffix}")}</output>
        </>
    }
}

fn now(status: &Status, has_errors: bool, page: &Page) -> Html {
    let hint = |text: &str| html! { <span class="muted">{text}</span> };
    match (&status.detail, status.rows.first()) {
        _ if status.running => hint("Running…"),
        (Some(detail), _) => {
            html! { <><strong>{&detail.row.title}</strong>{hint(" on ")}<code>{&detail.row.root}</code></> }
        }
        _ if page.get::<Stepper>().is_loading(page) => hint("Loading the patterns…"),
        _ if page.lifecycle().full_worker() == FullWorker::Missing => {
            hint("Patterns could not be loaded. Step tries again")
        }
        _ if status.patterns.is_empty() => html! {
            <button class="link muted" onclick={page.callback(|_| TextAction::Focus(TextKind::Patterns, ""))}>
                {if has_errors { "The patterns have errors" } else { "No patterns yet. Write or drop some" }}
            </button>
        },
        (_, Some(first)) => html! { <>{hint("Next: ")}{&first.title}{hint(" on ")}<code>{&first.root}</code></> },
        _ if status.end.is_none() => hint("Nothing has matched so far"),
        _ if status.end.as_ref().is_some_and(|end| end.kind != EndKind::Done) => hint("No step could be taken"),
        _ => hint(&no_match(status, &page.get::<Stepper>().options.disabled)),
    }
}

/// A pattern that is switched off or cannot run was never tried.
fn no_match(status: &Status, disabled: &[String]) -> String {
    let off = status.patterns.iter().filter(|it| it.runs && disabled.contains(&it.name)).count();
    let tried = status.patterns.iter().filter(|it| it.runs).count() - off;
    match (tried, off) {
        (0, 0) => "No pattern can run".into(),
        (0, _) => format!("{} switched off, and no other to run", counted(off, "pattern")),
        (_, 0) => format!("No match for {}. Select an op to see why not", counted(tried, "pattern")),
        _ => format!("No match for {}; {off} switched off", counted(tried, "pattern")),
    }
}

/// A run without some of its patterns may give another result than the real pass.
fn left_out(status: &Status, page: &Page) -> Html {
    let count = status.patterns.iter().filter(|pattern| pattern.missing.is_some()).count();
    let show = page.batch_callback(|_| {
        [StepAction::Filter("cannot run".into()), StepAction::Drawer(true)]
            .map(Msg::from)
            .into_iter()
            .collect::<Vec<_>>()
    });
    html! { if count > 0 { <button class="badge mark-error" title="These patterns cannot run, or not at every op" onclick={show}>{format!("{count} left out")}</button> } }
}

fn views(status: &Status, page: &Page) -> Html {
    let now = status.moment;
    let view = |label: &'static str, matched: bool| {
        let checked = now.step > 0 && now.matched == matched;
        let onclick = page.callback(move |_| go(Goal::At(Moment { matched, ..now })));
        html! { <button role="radio" aria-checked={checked.to_string()} disabled={now.step == 0} {onclick}>{label}</button> }
    };
    html! {
        <div class="segments" role="radiogroup" aria-label="View" title="Before or after the change (M)">
            {view("Matched", true)}
            {view("Applied", false)}
        </div>
    }
}

/// Why the timeline has paused or ended here, if it is not for the usual reason.
fn banner(status: &Status, page: &Page) -> Option<Html> {
    let moment = status.moment;
    let detail = status.detail.as_ref();
    let end = status.end.as_ref().filter(|end| end.kind != EndKind::Done && moment.position() == status.found);
    let problem = detail.filter(|_| !moment.matched).and_then(|detail| Some((detail, detail.row.problem.as_ref()?)));
    let (class, icon, message, span) = match (problem, end, detail) {
        (Some((detail, problem)), ..) => {
            ("mark-error", Icon::Error, format!("`{}` {problem}", detail.row.title), detail.head)
        }
        (_, Some(end), _) if end.kind.is_failure() => ("mark-error", Icon::Error, end.message.clone(), end.span),
        (_, Some(end), _) => ("mark-matched", Icon::Warning, end.message.clone(), end.span),
        (.., Some(detail)) if moment.matched && detail.row.breakpoint => (
            "mark-matched",
            Icon::Pause,
            format!("paused at a breakpoint, before `{}` applies", detail.row.title),
            detail.head,
        ),
        _ => status.assumption.clone().map(|(message, span)| ("mark-matched", Icon::Warning, message, span))?,
    };
    Some(html! {
        <div class={classes!("banner", class)} role="alert">
            {icon.view()}
            <p>{prose(&message)}</p>
            if let Some(span) = span {
                <button class="button outlined" onclick={page.callback(move |_| StepAction::Show(span.start))}>{"Show the pattern"}</button>
            }
        </div>
    })
}
