//! Keeps an evaluation that fits the snapshot and the user's inputs.

use super::present;
use super::protocol::{Argument, Command, Evaluation, Status, Update};
use crate::analysis::symbol_name;
use crate::draw::{Mark, MarkKind};
use crate::eval::{self, BadInput, Inputs, Record, Run, Stop};
use crate::ir::OpId;
use crate::layout::Target;
use crate::link::State;
use crate::workspace::cache::is_news;
use crate::workspace::context::Context;
use crate::workspace::feature::Feature;
use crate::workspace::snapshot::Revision;
use crate::workspace::view::mark;

/// A few hundredths of a second.
const SLICE: u64 = 5_000_000;
const MOST_LISTED: usize = 200;

#[derive(Default)]
pub struct Runner {
    wanted: Option<Evaluation>,
    /// What `job` is of.
    basis: Option<(Revision, Evaluation)>,
    job: Job,
    is_status_due: bool,
    /// Whether the page has been sent values of a selection.
    has_rows: bool,
}

#[derive(Default)]
struct Job {
    status: Status,
    /// `None` before its first slice, and after its last.
    run: Option<Run>,
    record: Option<Record>,
    marks: Vec<Mark>,
}

impl Feature for Runner {
    type Command = Command;
    type Update = Update;

    fn handle(&mut self, command: Command, cx: &mut Context) -> Option<Update> {
        match (command, &self.basis) {
            (Command::Set(wanted), _) => {
                self.wanted = wanted;
                self.basis = None;
                self.job = Job::default();
                cx.resend_selection();
            }
            _ if self.job.status.progress.is_none() => {}
            (Command::Resume, Some((_, wanted))) => self.job.resume(wanted, cx),
            _ => self.job.finish(Some(("stopped before its end".into(), None)), cx),
        }
        self.is_status_due = true;
        None
    }

    /// It only notes that there is work to do, so that a step is not held up.
    fn sync(&mut self, cx: &mut Context) {
        if is_news(&mut self.basis, self.wanted.clone().map(|wanted| (cx.store.revision(), wanted))) {
            let last = std::mem::take(&mut self.job).status;
            // The form stays as it is until there is a new one.
            self.job.status = Status { progress: self.basis.as_ref().map(|_| (0, 0)), ..last };
            self.is_status_due = true;
        }
    }

    fn report(&mut self, cx: &mut Context) -> Vec<Update> {
        let mut updates = Vec::new();
        if std::mem::take(&mut self.is_status_due) {
            updates.push(Update::Status(Box::new(self.job.status.clone())));
        }
        if cx.reply.selection.is_some() {
            // The user's own inputs come before those of a counterexample.
            let counterexample = cx.reply.counterexample.take().filter(|_| self.wanted.is_none());
            let record = counterexample.as_ref().map(|(it, side)| &it.records[*side]).or(self.job.record.as_ref());
            cx.reply.marks.graph.extend(self.job.marks.iter().cloned());
            cx.reply
                .marks
                .graph
                .extend(record.filter(|_| counterexample.is_some()).map(present::labels).unwrap_or_default());
            let target = cx.view.selection.target(cx.store.ir());
            let rows = record.zip(target).map(|(record, target)| present::selected(record, &cx.labels(), target));
            if std::mem::replace(&mut self.has_rows, rows.is_some()) || rows.is_some() {
                updates.push(Update::Selected(rows.unwrap_or_default()));
            }
        }
        updates
    }

    fn restore(&mut self, state: &State, _: &mut Context) -> bool {
        self.wanted = state.evaluation.clone();
        true
    }
}

impl Job {
    fn resume(&mut self, wanted: &Evaluation, cx: &mut Context) {
        if self.run.is_none()
            && let Err(words) = self.start(wanted, cx)
        {
            return self.finish(Some((words, None)), cx);
        }
        let Some(run) = &mut self.run else { return };
        match run.advance(&cx.store.ir().context, SLICE) {
            None => self.status.progress = Some(run.progress()),
            Some(Err(Stop { message, op, .. })) => self.finish(Some((message, op)), cx),
            Some(Ok(results)) => {
                let name = |at: usize| if results.len() == 1 { "result".into() } else { format!("result {at}") };
                let rows = results.iter().take(MOST_LISTED).enumerate().map(|(at, it)| present::row(name(at), it));
                let argument = |at: usize| Some(self.status.arguments.get(at)?.name.clone());
                let memory = run.memory().filter_map(|(at, value)| Some(present::row(argument(at)?, value)));
                self.status.results = rows.chain(memory).collect();
                self.finish(None, cx);
            }
        }
    }

    fn start(&mut self, wanted: &Evaluation, cx: &Context) -> Result<(), String> {
        let ir = cx.store.ir();
        let labels = cx.labels();
        let functions = eval::functions(ir);
        let name = |&op: &OpId| symbol_name(ir, op).unwrap_or_default().to_owned();
        let named = functions.iter().copied().find(|op| name(op) == wanted.function);
        self.status = Status { functions: functions.iter().take(MOST_LISTED).map(name).collect(), ..Status::default() };
        let function = named.or_else(|| eval::entry_point(ir)).or(functions.first().copied());
        let function = function.ok_or("there is no function with a body to evaluate")?;
        let args = eval::arguments(ir, function);
        let argument = |&value| Argument {
            name: labels.value_name(value),
            ty: labels.type_text(value, 80),
            ..Argument::default()
        };
        self.status.function = name(&function);
        self.status.arguments = args.iter().take(MOST_LISTED).map(argument).collect();
        self.status.argument_count = args.len();
        // What was typed for another function is not for this one.
        let given = wanted.inputs.iter().take(if named.is_some() { args.len() } else { 0 }).cloned().collect();
        let inputs = Inputs { given, seed: wanted.seed.into(), is_positive: wanted.positive };
        let run = Run::new(ir, function, &inputs, eval::RUN_WORK, true).map_err(|bad| match bad {
            BadInput::Drawn(stop) => stop.message,
            BadInput::Given(at, words) => {
                self.status.arguments.get_mut(at).into_iter().for_each(|it| it.problem = Some(words.clone()));
                format!("the input for {} cannot be read", labels.value_name(args[at]))
            }
        })?;
        for (argument, value) in self.status.arguments.iter_mut().zip(run.inputs()) {
            argument.value = value.tensor().map_or_else(|| value.text(8), |tensor| tensor.numbers(8));
        }
        self.run = Some(run);
        Ok(())
    }

    fn finish(&mut self, stop: Option<(String, Option<OpId>)>, cx: &mut Context) {
        let record = self.run.take().map(|mut run| run.take_record()).unwrap_or_default();
        let is_live = |op: &OpId| cx.store.ir().is_live(*op);
        let stopped_at = stop.as_ref().and_then(|stop| stop.1).filter(is_live);
        let first_nan = record.first_nan.filter(is_live);
        let flags = [(stopped_at, "stops here"), (first_nan, "first NaN")];
        let flags = flags.into_iter().filter_map(|(op, label)| Some(mark(Target::Op(op?), MarkKind::Error, label)));
        self.marks = flags.chain(present::labels(&record)).collect();
        self.status.stop = stop.map(|(words, _)| (words, stopped_at.map(|op| cx.labels().link(op))));
        self.status.first_nan = first_nan.map(|op| cx.labels().link(op));
        self.status.progress = None;
        self.record = Some(record);
        cx.resend_selection();
    }
}
