//! What the page asks of the stepper, and what it is told.

use serde::{Deserialize, Serialize};

use crate::ir::OpId;
use crate::layout::Target;
use crate::patterns::{Completions, Hint, Language};
use crate::rewrite::{EndKind, Move, Options, StepKind};
use crate::source::Span;
use crate::workspace::diff_line::DiffLine;
use crate::workspace::feature;
use crate::workspace::messages::Link;

#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// The text of the patterns. The timeline stays at its step, as far as the new patterns take the same steps.
    Patterns(String),
    Options(Options),
    Go(Goal),
    /// Does another slice of the work that left [`Status::running`] set.
    Resume,
    Stop,
    /// Works out the picture of the next step, or of the one before, so that it can be shown at once. Has no answer.
    Prepare {
        backward: bool,
    },
    /// Does a short slice of checking the steps. Send it while [`CheckStatus::is_busy`] is set.
    Check,
    /// Has the step that is shown checked, though it is too large for short slices.
    Insist,
    /// Whether to list and mark every step that could be taken.
    Manual(bool),
    Choose(Move),
    /// Takes back the latest choice.
    Unfork,
    /// Sets or clears a breakpoint.
    Break(Breakpoint),
    /// Makes the IR as it stands the user's text.
    Adopt,
    /// Adds an op to those that a pattern is made from, or takes it out.
    Gather(OpId),
    /// Adds the ops that feed those.
    GatherInputs,
    /// Asks for a pattern that matches the gathered ops, or else the selected one.
    Sketch(Language),
    /// Asks for a lit test of the pattern of that name at the selected op, or else of the step that is shown.
    Test(Option<String>),
    /// Runs a pattern at an op, and stops before its first line. Until [`Command::Leave`], a [`Goal`] means a line.
    Enter(Move),
    /// The same for the step that is shown.
    EnterStep,
    /// Goes to the line of that index.
    Line(usize),
    Leave,
    /// Help at an offset in the patterns. The answer has the same ticket.
    Complete {
        ticket: u32,
        offset: u32,
    },
    Describe {
        ticket: u32,
        offset: u32,
    },
}

impl Command {
    /// Whether it has an effect only where patterns can run. The page keeps the patterns and options for that time.
    pub fn runs_patterns(&self) -> bool {
        use Command::{Describe, Gather, GatherInputs, Options, Patterns};
        !matches!(self, Patterns(_) | Options(_) | Gather(_) | GatherInputs | Describe { .. })
    }
}

impl feature::Command for Command {
    fn text(&self) -> Option<&str> {
        if let Command::Patterns(text) = self { Some(text) } else { None }
    }

    fn is_awaited(&self) -> bool {
        !matches!(self, Command::Prepare { .. } | Command::Check)
    }

    fn supersedes(&self, earlier: &Self) -> bool {
        use Command::{Check, Go, Patterns};
        matches!((earlier, self), (Patterns(_), Patterns(_)) | (Check, Check) | (Go(Goal::At(_)), Go(Goal::At(_))))
    }
}

/// A place on the timeline. Step 0 is the user's text; each later one can be seen as matched, or as applied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub step: usize,
    pub matched: bool,
}

impl Moment {
    pub fn applied(step: usize) -> Self {
        Moment { step, matched: false }
    }

    /// How many steps are in force.
    pub fn position(self) -> usize {
        self.step.saturating_sub(self.matched.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    At(Moment),
    /// The next step that is not in force, as matched.
    Match,
    /// The same, applied.
    Step,
    /// Applies the step that is shown as matched, if one is.
    Apply,
    Back,
    /// The end, a breakpoint, or a step that breaks the IR.
    Run,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Breakpoint {
    /// By name, so that it outlives edits of the patterns.
    Pattern(String),
    /// Before any step that matches this op.
    Op(OpId),
}

#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Update {
    Status(Box<Status>),
    /// Comes with each selection; `None` unless that is an op.
    Report(Option<Box<Report>>),
    /// Text to add at the end of the patterns.
    Sketched(String),
    /// A lit test, for the clipboard.
    Test(String),
    Completions(u32, Completions),
    Hint(u32, Option<Hint>),
    Checks(Box<CheckStatus>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CheckKind {
    Same,
    Rounding,
    Differs,
    NotChecked,
}

/// Whether the steps change what the IR computes, as far as that is known.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CheckStatus {
    pub is_busy: bool,
    /// How many steps have a verdict, and how many of them differ.
    pub checked: usize,
    pub differing: usize,
    /// The number of the next that differs, or else of the first.
    pub next_differing: Option<usize>,
    /// For the steps around the present one: the number, the verdict and its words.
    pub marks: Vec<(usize, CheckKind, String)>,
    pub shown: Option<Finding>,
}

/// The verdict on the step that is shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub step: usize,
    pub kind: CheckKind,
    pub words: String,
    /// Those of its counterexample, each as `%x = 1`.
    pub inputs: Vec<String>,
    /// The op that keeps it from being checked.
    pub culprit: Option<Link>,
    /// Whether [`Command::Insist`] may help.
    pub can_insist: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Status {
    pub moment: Moment,
    /// How many steps have been found, and why there are no more, if that is known.
    pub found: usize,
    pub end: Option<Ending>,
    /// The goal is not reached, and nothing else shows this moment yet. Send [`Command::Resume`] or [`Command::Stop`].
    pub running: bool,
    /// The steps around the present one.
    pub rows: Vec<StepRow>,
    pub detail: Option<Detail>,
    pub patterns: Vec<PatternRow>,
    /// How often dead ops were erased, constants folded and ops merged.
    pub cleanups: [Tally; 3],
    /// In manual mode, the first few steps that could be taken here, and how many there are.
    pub choices: Option<(Vec<Choice>, usize)>,
    /// The number of the latest step that was picked by hand.
    pub fork: Option<usize>,
    /// What the run has had to assume, and the place in the patterns that it could not run.
    pub assumption: Option<(String, Option<Span>)>,
    /// Set while a pattern is run line by line.
    pub lines: Option<Lines>,
    /// That of the last file of patterns which is not C++, or else the usual one.
    pub language: Language,
}

/// One attempt of a pattern, stopped before a line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lines {
    pub title: String,
    pub root: String,
    /// The index of that line, or `count` after the last.
    pub at: usize,
    pub count: usize,
    /// How many more ran than are kept.
    pub left_out: usize,
    pub rows: Vec<LineRow>,
    pub span: Option<Span>,
    pub variables: Vec<BindingRow>,
    /// What has been printed so far.
    pub console: String,
    pub ending: String,
    pub ends_well: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LineRow {
    pub index: usize,
    /// In its file.
    pub number: u32,
    /// How many calls deep it is.
    pub depth: usize,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub kind: EndKind,
    pub message: String,
    /// In the patterns.
    pub span: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepRow {
    pub number: usize,
    pub kind: StepKind,
    pub title: String,
    pub root: String,
    pub manual: bool,
    pub breakpoint: bool,
    /// How it breaks the IR, in words that follow its title.
    pub problem: Option<String>,
    /// Whether only the dialect's own verifier could tell that it does.
    pub is_doubtful: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub row: StepRow,
    /// The head of its pattern.
    pub head: Option<Span>,
    pub bindings: Vec<BindingRow>,
    /// For a step without a pattern, why it is taken; for one with, whether it is a tie.
    pub reason: String,
    /// How many ops were added, removed, and changed in place or given other operands.
    pub counts: [usize; 3],
    /// Whether its pattern can be run line by line.
    pub has_lines: bool,
    pub diff: Vec<DiffLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BindingRow {
    pub name: String,
    pub value: String,
    /// A value's type, or an op's results.
    pub note: String,
    pub target: Option<Target>,
    /// Where the pattern names it, the definition first.
    pub mentions: Vec<Span>,
}

/// Steps of one kind: those in force, and all that have been found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub so_far: usize,
    pub in_all: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatternRow {
    pub name: String,
    pub head: Span,
    pub fired: Tally,
    pub breakpoint: bool,
    /// Why it cannot run, anywhere or at some op, and the place that stops it.
    pub missing: Option<(String, Span)>,
    pub runs: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub action: Move,
    pub title: String,
    pub root: Link,
}

/// What the stepper has to say of the selected op.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub op: OpId,
    pub verdicts: Vec<VerdictRow>,
    /// Why there are no verdicts, if there are patterns.
    pub elsewhere: String,
    pub history: Vec<Event>,
    pub breakpoint: bool,
    /// How many ops a pattern would be made from.
    pub gathered: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VerdictRow {
    pub name: String,
    pub sentence: String,
    /// Set if it matches and can be applied.
    pub action: Option<Move>,
    pub wins: bool,
    /// Set if it can be run line by line.
    pub attempt: Option<Move>,
    /// The failing clause, or else the pattern's head; then the call that leads to that clause.
    pub spans: Vec<Span>,
    pub miss: Option<Miss>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Miss {
    /// The clause, between some of what stands before and after it on its line.
    pub quote: [String; 3],
    pub culprit: Option<Link>,
    /// The use that is in the way, if it is one.
    pub edge: Option<Target>,
    /// How many of its checks pass before this one, and how many it has.
    pub progress: Option<(usize, usize)>,
}

/// A step in the life of an op.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Such as `Made by`.
    pub verb: String,
    pub moment: Moment,
    pub title: String,
    /// What the op took the place of.
    pub replaced: Vec<String>,
}
