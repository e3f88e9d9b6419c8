//! Stepping through rewrites. `state` has what the page remembers of it; the other modules show that.

mod bar;
mod commands;
mod drawer;
mod lines;
mod report;
mod state;
mod switches;

pub(super) use bar::scrubber;
pub(super) use drawer::{Following, counts, diff_line};
pub(super) use state::{Stepper, go};

use yew::prelude::*;

use super::page::{Feature, Group, Page, Slot};
use super::platform::embedding;
use super::texts::Texts;
use crate::lifecycle::Change;
use crate::link::State;
use crate::workspace::{Response, TextKind};

impl Feature for Stepper {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        // Without patterns, an embedded playground has no use for a timeline.
        let has_patterns = || {
            !self.status.patterns.is_empty() || self.is_loading(page) || page.get::<Texts>().front == TextKind::Patterns
        };
        match slot {
            Slot::Timeline if !page.lifecycle().is_log() && (embedding().is_none() || has_patterns()) => {
                self.status.lines.as_ref().map_or_else(|| self.timeline(page), |shown| lines::view(shown, page))
            }
            Slot::InspectorLead => self.pattern_verdicts(page),
            Slot::InspectorSections => self.pattern_actions(page),
            _ => Html::default(),
        }
    }

    fn commands(&self) -> &'static [Group] {
        commands::GROUPS
    }

    fn receive(&mut self, response: Response, page: &Page) -> Option<Response> {
        let Response::Stepping(update) = response else { return Some(response) };
        self.stepped(page, update);
        None
    }

    fn changed(&mut self, change: Change, _: &Page) {
        match change {
            Change::Text => self.halt(),
            Change::Reset => self.reset(),
            Change::Worker => self.is_changing_workers = true,
            Change::View => {}
        }
    }

    fn save(&self, state: &mut State) {
        state.driver = self.options.clone();
        state.manual = self.manual;
    }

    fn restore(&mut self, state: &State) {
        self.options = state.driver.clone();
        self.manual = state.manual;
    }
}
