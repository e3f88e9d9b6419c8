//! The list of patterns, with their switches and breakpoints.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::state::{StepAction, Stepper};
use crate::rewrite::Options;
use crate::web::page::{Msg, Page};
use crate::web::widgets::CountField;
use crate::workspace::stepping::{Breakpoint, Command, PatternRow, Status, Tally};

/// A longer list can be searched.
const SHORT_LIST: usize = 12;

impl Stepper {
    pub(super) fn pattern_list(&self, page: &Page) -> Html {
        let is_long = self.status.patterns.len() > SHORT_LIST;
        let oninput = page.callback(|event: InputEvent| {
            StepAction::Filter(event.target_unchecked_into::<HtmlInputElement>().value())
        });
        html! {
            <section class="switches" aria-label="Pattern list">
                <h3>
                    {"Patterns"}
                    if is_long {
                        <input class="field" type="search" aria-label="Find a pattern" placeholder={format!("Find in {}", self.status.patterns.len())} value={self.filter.clone()} {oninput} />
                    }
                    <span class="muted">{"fired"}</span>
                </h3>
                <div class="rows">{switches(&self.status, &self.options, if is_long { &self.filter } else { "" }, page)}</div>
            </section>
        }
    }
}

/// Each word of `filter` is in its name, or in "fired" or "cannot run" if that is so.
fn is_found(row: &PatternRow, filter: &str) -> bool {
    let fired = if row.fired.in_all > 0 { "fired" } else { "" };
    let text =
        format!("{} {fired} {}", row.name, if row.missing.is_some() { "cannot run" } else { "" }).to_ascii_lowercase();
    filter.to_ascii_lowercase().split_whitespace().all(|word| text.contains(word))
}

fn switches(status: &Status, options: &Options, filter: &str, page: &Page) -> Html {
    let switch = |label: &str, on: bool, disabled: bool, changed: Options| {
        let onchange = page.callback(move |_| StepAction::Options(changed.clone()));
        html! { <input type="checkbox" role="switch" class="switch" aria-label={label.to_owned()} checked={on} {disabled} {onchange} /> }
    };
    let tally = |Tally { so_far, in_all }: Tally| {
        html! { <span class={classes!("tally", (in_all == 0).then_some("none"))} title="So far, and in all">{format!("{so_far} / {in_all}")}</span> }
    };
    let pattern = |PatternRow { name, head, fired, breakpoint, missing, runs }: &PatternRow| {
        let mut changed = options.clone();
        let is_on = changed.disabled.extract_if(.., |other| other == name).count() == 0;
        changed.disabled.extend(is_on.then(|| name.clone()));
        let offset = head.start;
        let paused = Breakpoint::Pattern(name.clone());
        html! {
            <div class="row">
                {switch(name, is_on && *runs, !runs, changed)}
                <button class="title link clipped" title={name.clone()} onclick={page.callback(move |_| StepAction::Show(offset))}>{name}</button>
                if let Some((why, span)) = missing {
                    <button class="badge mark-error" title={why.clone()} onclick={let offset = span.start; page.callback(move |_| StepAction::Show(offset))}>
                        {if *runs { "not everywhere" } else { "cannot run" }}
                    </button>
                }
                if *runs { {tally(*fired)} }
                <button
                    class="dot"
                    title="Breakpoint"
                    aria-label={format!("Breakpoint on {name}")}
                    aria-pressed={breakpoint.to_string()}
                    onclick={page.callback(move |_| StepAction::Command(Command::Break(paused.clone())))}
                />
            </div>
        }
    };
    let own = |label: &str, field: fn(&mut Options) -> &mut bool, fired: Tally| {
        let mut changed = options.clone();
        *field(&mut changed) ^= true;
        html! { <label class="row quiet">{switch(label, !*field(&mut changed), false, changed)}<span class="title clipped">{label}</span>{tally(fired)}</label> }
    };
    let current = options.clone();
    let set_limit = page.batch_callback(move |event: Event| {
        let mut changed = current.clone();
        changed.limit = event.target_unchecked_into::<HtmlInputElement>().value().parse().ok()?;
        Some(Msg::from(StepAction::Options(changed)))
    });
    let [dead, folded, merged] = status.cleanups;
    html! {
        <>
            {for status.patterns.iter().filter(|row| is_found(row, filter)).map(pattern)}
            <div class="row quiet">{switch("Erase dead ops", true, true, options.clone())}<span class="title">{"Erase dead ops"}</span>{tally(dead)}</div>
            {own("Fold constants", |options| &mut options.fold, folded)}
            {own("Merge equal ops (CSE)", |options| &mut options.cse, merged)}
            <label class="row quiet">
                <span class="title">{"Most steps in a run"}</span>
                <CountField value={options.limit} onchange={set_limit} />
            </label>
        </>
    }
}
