//! The jobs for the worker. A busy worker hears nothing, so they wait here, where a later one can still supersede them.

use std::collections::VecDeque;

use super::event::Job;
use crate::workspace::sharing::{Purpose, Transfer};
use crate::workspace::{Request, TextKind};

/// What is remembered of a job while the worker has it.
#[derive(Clone, Copy, Default)]
pub(super) struct Posted {
    /// The user waits for its answer.
    is_awaited: bool,
    pub reads: Reads,
    /// It is about a document that has been replaced since.
    pub is_obsolete: bool,
    /// Of the IR's text when it was posted.
    pub revision: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Reads {
    #[default]
    Nothing,
    /// The IR that the editor has.
    Editor,
    /// The same, as part of a whole state.
    State,
    /// What the user has chosen to open.
    Choice,
}

pub(super) struct Queue<H> {
    waiting: VecDeque<(Job<H>, Posted)>,
    /// Jobs wait for the worker's start as for an answer.
    posted: Option<Posted>,
    /// Whether the worker has been posted anything.
    pub is_used: bool,
    /// The message of the posted job, which the viewer could not do.
    pub handed_back: Option<H>,
}

impl<H> Default for Queue<H> {
    fn default() -> Self {
        Queue { waiting: VecDeque::new(), posted: Some(Posted::default()), is_used: false, handed_back: None }
    }
}

fn supersedes<H>(job: &Job<H>, earlier: &Job<H>) -> bool {
    match (job, earlier) {
        (Job::Request(request), Job::Request(earlier)) => request.supersedes(earlier),
        (Job::Read(kind), Job::Read(earlier)) => kind == earlier,
        (Job::Read(_) | Job::Open(_), Job::Request(earlier)) => !earlier.is_awaited(),
        _ => false,
    }
}

impl<H> Queue<H> {
    pub fn push(&mut self, job: Job<H>) {
        let reads = match job {
            Job::Read(TextKind::Ir) => Reads::Editor,
            Job::Request(Request::Transfer(Transfer::Restore(_))) => Reads::State,
            _ => Reads::Nothing,
        };
        self.push_reading(job, reads);
    }

    pub fn push_reading(&mut self, job: Job<H>, reads: Reads) {
        while self.waiting.back().is_some_and(|(earlier, _)| supersedes(&job, earlier)) {
            self.waiting.pop_back();
        }
        let is_awaited = match &job {
            Job::Request(request) => request.is_awaited(),
            Job::Capture(purpose) => !matches!(purpose, Purpose::Draft(_)),
            Job::Open(_) | Job::Read(_) | Job::Again(_) => true,
        };
        self.waiting.push_back((job, Posted { is_awaited, reads, ..Posted::default() }));
    }

    /// The job to post now, if the worker is free.
    pub fn next(&mut self, revision: u32) -> Option<Job<H>> {
        if self.posted.is_some() {
            return None;
        }
        let (job, posted) = self.waiting.pop_front()?;
        self.posted = Some(Posted { revision, ..posted });
        self.is_used = true;
        Some(job)
    }

    pub fn answered(&mut self) -> Posted {
        self.posted.take().unwrap_or_default()
    }

    /// Puts a job before all that wait.
    pub fn push_front(&mut self, job: Job<H>, posted: Posted) {
        self.waiting.push_front((job, posted));
    }

    /// The same for a new one, which the user waits for.
    pub fn push_first(&mut self, job: Job<H>) {
        self.push_front(job, Posted { is_awaited: true, ..Posted::default() });
    }

    /// Takes on the jobs that wait in the queue of an earlier worker, after `first`.
    pub fn take_over(&mut self, first: Option<(Job<H>, Posted)>, earlier: Queue<H>) {
        self.waiting.extend(first.into_iter().chain(earlier.waiting));
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    pub fn make_obsolete(&mut self) {
        let waiting = self.waiting.iter_mut().map(|(_, posted)| posted);
        waiting.chain(&mut self.posted).for_each(|posted| posted.is_obsolete = true);
    }

    fn all(&self) -> impl Iterator<Item = &Posted> {
        self.waiting.iter().map(|(_, posted)| posted).chain(&self.posted)
    }

    pub fn is_idle(&self) -> bool {
        self.all().next().is_none()
    }

    pub fn is_busy(&self) -> bool {
        self.all().any(|posted| posted.is_awaited)
    }

    pub fn is_reading(&self) -> bool {
        self.all().any(|posted| posted.reads != Reads::Nothing)
    }
}
