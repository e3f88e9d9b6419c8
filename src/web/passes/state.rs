//! What the page remembers of a pass log, and how that changes.

use yew::prelude::*;

use crate::web::explore::Explorer;
use crate::web::page::{Action, Page};
use crate::web::platform::embedding;
use crate::workspace::Request;
use crate::workspace::passes::{Command, Filter, Status};

#[derive(Default)]
pub(in crate::web) struct LogView {
    /// `None` unless the text is a log.
    pub status: Option<Box<Status>>,
    pub filter: Filter,
    pub is_closed: bool,
    /// A trace takes the focus when it comes.
    awaits_trace: bool,
    /// How far the survey was when its next slice was asked for.
    surveying: Option<usize>,
    /// The same for the bisection; `None` unless the user wants it to go on.
    bisecting: Option<usize>,
}

pub(super) fn send(page: &Page, command: Command) -> Callback<MouseEvent> {
    page.callback(move |_| command.clone())
}

impl Action for Command {
    type Feature = LogView;

    fn apply(self, log: &mut LogView, page: &Page) {
        if let Command::Filter(filter) = &self {
            log.filter = filter.clone();
        }
        if matches!(self, Command::Trace) {
            log.is_closed = false;
            log.awaits_trace = true;
            page.get_mut::<Explorer>().flush_search(page);
        }
        if matches!(self, Command::Bisect | Command::EndBisection) {
            log.bisecting = (self == Command::Bisect).then_some(0);
        }
        page.send(Request::Passes(self));
    }
}

impl LogView {
    /// An embedded playground shows the drawer only if its address asks for it.
    pub fn new() -> Self {
        LogView { is_closed: embedding().is_some_and(|embedding| !embedding.has_pane("steps")), ..LogView::default() }
    }

    pub(super) fn set_status(&mut self, status: Option<Box<Status>>, page: &Page) {
        // Any answer tells how far the survey is, but one request at a time carries it on.
        let behind = status.as_ref().filter(|status| status.surveyed < status.steps).map(|status| status.surveyed);
        if std::mem::replace(&mut self.surveying, behind) != behind && behind.is_some() {
            page.send(Request::Passes(Command::Resume));
        }
        if status.as_ref().is_some_and(|status| status.trace.is_some()) && std::mem::take(&mut self.awaits_trace) {
            page.focus(".trace .rows", "");
        }
        let unfinished =
            status.as_ref().and_then(|status| status.bisected.as_ref()).filter(|it| it.conclusion.is_none());
        if let Some((asked, bisected)) = self.bisecting.as_mut().zip(unfinished)
            && std::mem::replace(asked, bisected.slices) != bisected.slices
        {
            page.send(Request::Passes(Command::Bisect));
        }
        if status.is_none() {
            self.filter = Filter::default();
        }
        self.status = status;
    }
}
