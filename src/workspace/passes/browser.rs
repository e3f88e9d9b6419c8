//! Where in a log the user is, and the commands that take them elsewhere.

use super::bisecting::Bisecting;
use super::list::RunList;
use super::present::{Position, Shown, show};
use super::protocol::{Command, Detail, Status, Trace};
use crate::link::{Pass, State};
use crate::passes::{FEWEST_DUMPS, Log, Outcome, Run, trace_hits, trace_op};
use crate::workspace::context::Context;
use crate::workspace::feature::{Feature, HeldText};
use crate::workspace::messages::Marks;

/// How many steps are listed on each side of the present one.
const ROW_REACH: usize = 100;
/// A log of more bytes than this stays in the workspace, since an editor would take several times its size.
const LARGEST_EDITABLE: usize = 32 << 20;
/// What stands for it as the user's text.
const WITHHELD: &str = "// This pass log is too large to edit or to keep as a draft. Open its file again.\n";

#[derive(Default)]
pub struct LogBrowser {
    /// Set if the user's text is a log.
    open: Option<OpenLog>,
    is_status_due: bool,
}

struct OpenLog {
    list: RunList,
    position: Position,
    /// It lags behind `position` until the request has been handled.
    shown: Option<Shown>,
    trace: Option<Trace>,
    bisecting: Option<Bisecting>,
}

impl Feature for LogBrowser {
    type Command = Command;
    /// `None` once the text is no pass log.
    type Update = Option<Box<Status>>;

    fn handle(&mut self, command: Command, cx: &mut Context) -> Option<Self::Update> {
        self.open.as_mut()?.handle(command, cx);
        self.is_status_due = true;
        None
    }

    fn claim(&mut self, text: String) -> Option<String> {
        self.is_status_due |= self.open.take().is_some();
        let log = match Log::new(text, FEWEST_DUMPS) {
            Ok(log) => log,
            Err(text) => return Some(text),
        };
        // The step that is most likely wanted: a failure, the second of two files, or the first.
        let is_wanted =
            |(at, run): (usize, &Run)| run.outcome == Outcome::Failed || run.outcome == Outcome::File && at > 0;
        let step = log.runs().iter().enumerate().position(is_wanted).map_or(1, |at| at + 1);
        self.open = Some(OpenLog {
            list: RunList::new(log),
            position: Position { step, base: None },
            shown: None,
            trace: None,
            bisecting: None,
        });
        self.is_status_due = true;
        None
    }

    fn held_text(&self) -> Option<HeldText<'_>> {
        let whole = self.open.as_ref()?.list.log.text();
        Some(HeldText { whole, for_editor: if whole.len() > LARGEST_EDITABLE { WITHHELD } else { whole } })
    }

    fn sync(&mut self, cx: &mut Context) {
        if let Some(open) = &mut self.open
            && open.shown.as_ref().is_none_or(|shown| shown.position != open.position)
        {
            let traced = open.trace.as_ref().map(|trace| &*trace.subject);
            open.shown = Some(show(&open.list, open.position, open.shown.is_none(), traced, cx));
        }
    }

    fn report(&mut self, cx: &mut Context) -> Vec<Self::Update> {
        let shown = self.open.as_ref().and_then(|open| open.shown.as_ref());
        if let Some(shown) = shown.filter(|_| cx.reply.selection.is_some()) {
            let Marks { graph, ir, removal, .. } = shown.marks.clone();
            cx.reply.marks.graph.extend(graph);
            cx.reply.marks.ir.extend(ir);
            cx.reply.marks.removal = removal;
        }
        let is_due = std::mem::take(&mut self.is_status_due);
        is_due.then(|| self.open.as_ref().map(|open| Box::new(open.status()))).into_iter().collect()
    }

    fn save(&mut self, state: &mut State, _: &mut Context) {
        state.pass = self.open.as_ref().map(|open| Pass { step: open.position.step, base: open.position.base });
    }

    fn restore(&mut self, state: &State, cx: &mut Context) -> bool {
        if let Some((open, pass)) = self.open.as_mut().zip(state.pass) {
            open.position =
                Position { step: open.list.clamp(pass.step), base: pass.base.map(|it| open.list.clamp(it)) };
        }
        self.sync(cx);
        cx.reply.marks.reveal_graph.take_if(|_| state.viewport.is_some());
        true
    }
}

impl OpenLog {
    fn handle(&mut self, command: Command, cx: &mut Context) {
        let Position { step, base } = self.position;
        match command {
            Command::Go(step) => self.position.step = self.list.clamp(step),
            Command::Next { backward } => {
                let mut listed = self.list.listed().into_iter();
                let next = if backward { listed.rfind(|&it| it < step) } else { listed.find(|&it| it > step) };
                self.position.step = next.unwrap_or(step);
            }
            Command::Filter(filter) => self.list.filter = filter,
            Command::CompareWith(base) => self.position.base = base.map(|step| self.list.clamp(step)),
            Command::Swap => {
                let other = self.list.clamp(base.unwrap_or(step - 1));
                self.position = Position { step: other, base: Some(step).filter(|&step| step + 1 != other) };
            }
            Command::Trace => match self.trace(cx) {
                Ok(trace) => self.trace = Some(trace),
                Err(reason) => cx.notify(reason),
            },
            Command::Resume => self.list.survey_more(cx.store.dialects()),
            Command::Bisect => {
                let log = &self.list.log;
                let bisecting = self.bisecting.get_or_insert_with(|| Bisecting::new(log, cx.store.dialects()));
                self.position.step = bisecting.advance(log, cx.store.dialects()).unwrap_or(step);
            }
            Command::EndBisection => self.bisecting = None,
            Command::Adopt => {
                let is_withheld = self.list.log.text().len() > LARGEST_EDITABLE;
                let undo = if is_withheld { "" } else { " Undo in the editor brings the log back." };
                cx.reply.adopted = Some(cx.store.source().into());
                cx.notify(format!("The IR after step {step} is now your text.{undo}"));
            }
        }
    }

    fn trace(&self, cx: &Context) -> Result<Trace, String> {
        let list = &self.list;
        let dialects = cx.store.dialects();
        let query = cx.view.query.trim();
        if !query.is_empty() {
            return Ok(Trace {
                subject: query.into(),
                events: list.event_rows(&trace_hits(&list.log, query, dialects)?),
            });
        }
        let op = cx.selected_op().ok_or("Select an op or search for something, to see when it comes and goes.")?;
        let events = trace_op(&list.log, list.run(self.position.step), op, dialects);
        Ok(Trace { subject: cx.store.ir().op_name(op).into(), events: list.event_rows(&events) })
    }

    fn status(&self) -> Status {
        let Position { step, base } = self.position;
        let listed = self.list.listed();
        let middle = listed.partition_point(|&other| other < step);
        let near = listed.iter().skip(middle.saturating_sub(ROW_REACH)).take(2 * ROW_REACH);
        let detail = self.shown.as_ref().map(|shown| shown.detail.clone()).unwrap_or_default();
        Status {
            step,
            steps: self.list.log.runs().len(),
            surveyed: self.list.survey.effects.len(),
            base,
            rows: near.map(|&step| self.list.row(step)).collect(),
            listed: listed.len(),
            detail: Detail { row: self.list.row(step), ..detail },
            chart: self.list.chart(),
            trace: self.trace.clone(),
            bisected: self.bisecting.as_ref().map(|it| it.status.clone()),
        }
    }
}
