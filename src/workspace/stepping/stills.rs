//! What it takes to show the steps next to the present one, worked out while the user looks at this one.

use std::rc::Rc;

use crate::analysis::Finding;
use crate::layout::{Scene, View};
use crate::source::Diagnostic;
use crate::syntax;
use crate::workspace::Workspace;
use crate::workspace::shown::Shown;

/// The worker hears nothing meanwhile, so a text of more bytes than this is not worked on unasked.
const LARGEST_TEXT: usize = 4 << 20;

/// The IR at one position of the timeline.
pub(in crate::workspace) struct Still {
    position: usize,
    pub findings: Vec<Finding>,
    text: (Rc<Shown>, Vec<Diagnostic>),
    /// Of use only while the view is the same.
    pub picture: (View, Scene),
}

impl Workspace {
    pub(in crate::workspace) fn still(&self, position: usize) -> Option<Rc<Still>> {
        self.stepper.stills.iter().find(|still| still.position == position).cloned()
    }

    /// The text of `self.ir`, which is at that position, with its problems.
    pub(in crate::workspace) fn text_at(&self, position: usize) -> (Rc<Shown>, Vec<Diagnostic>) {
        match self.still(position) {
            Some(still) => still.text.clone(),
            None if position == 0 => (Shown::as_read(&self.source).into(), self.diagnostics.clone()),
            None => {
                let mut printed = syntax::print(&self.source, &self.ir, &self.dialects);
                let diagnostics = std::mem::take(&mut printed.diagnostics);
                (Shown::printed(printed).into(), diagnostics)
            }
        }
    }

    pub(super) fn prepare(&mut self, backward: bool) {
        let here = self.stepper.moment.position();
        self.stepper.stills.retain(|still| still.position.abs_diff(here) <= 1);
        let wanted = if backward { here.checked_sub(1) } else { Some(here + 1) };
        let is_worthwhile = |&position: &usize| {
            self.source.len() <= LARGEST_TEXT && self.stepper.goal.is_none() && self.still(position).is_none()
        };
        let Some(position) = wanted.filter(is_worthwhile) else { return };
        let Some(mut timeline) = self.stepper.timeline.take_if(|it| position <= it.steps().len()) else { return };
        timeline.seek(&mut self.ir, position);
        if let Some(view) = self.view() {
            let text = self.text_at(position);
            let picture = (view.clone(), self.lay_out(&view, &text.0));
            self.stepper.stills.push(Rc::new(Still { position, findings: self.verify(), text, picture }));
        }
        timeline.seek(&mut self.ir, here);
        self.stepper.timeline = Some(timeline);
    }
}
