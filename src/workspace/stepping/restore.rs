//! The stepper's part of a link.

use super::{Moment, Shown};
use crate::link::{self, History, State};
use crate::workspace::{Response, Workspace};

impl Workspace {
    pub(in crate::workspace) fn record(&mut self) -> History {
        let Moment { step, matched } = self.stepper.moment;
        let Some(timeline) = &mut self.stepper.timeline else { return History::default() };
        History { matched, ..link::record(timeline, &mut self.ir, &self.source, &self.dialects, step) }
    }

    /// Takes the patterns and options of `state`, for the reading that is about to follow.
    pub(in crate::workspace) fn prepare_stepper(&mut self, state: &State) {
        let stepper = &mut self.stepper;
        (stepper.offsets, stepper.text) = (Shown::unrelated(&state.patterns), state.patterns.clone());
        (stepper.options, stepper.manual) = (state.driver.clone(), state.manual);
        stepper.breakpoints.clear();
    }

    /// Goes to the step of `history`, and shows it. Tells whether that is the very step.
    pub(in crate::workspace) fn replay(&mut self, history: &History) -> (Vec<Response>, bool) {
        let timeline = self.stepper.timeline.as_mut().filter(|_| *history != History::default());
        let Some(timeline) = timeline else { return (Vec::new(), true) };
        let replayed = link::replay(timeline, &mut self.ir, &self.source, &self.dialects, history);
        self.stepper.moment = Moment { step: replayed.step, matched: history.matched && replayed.step > 0 };
        (self.present(false), replayed.is_exact)
    }
}
