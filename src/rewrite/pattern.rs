//! What the driver knows of a pattern, whichever language it is written in.

use std::rc::Rc;

use super::explanation::{Explanation, LineOf};
use super::rewriter::{Refusal, Rewriter};
use super::stage::Stage;
use crate::dialect::Dialects;
use crate::ir::{Ir, OpId, TypeId, ValueId};
use crate::sort::Sort;
use crate::source::{Diagnostic, Files, Span};

/// The place of a pattern in its [`Patterns`].
pub type PatternId = usize;

/// One pattern. Its spans are those of [`Patterns::files`].
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    /// As written, or `pattern at line N`.
    pub name: String,
    /// The words that declare it.
    pub head: Span,
    /// Its whole text.
    pub span: Span,
    /// The higher one wins.
    pub benefit: u16,
    /// What the pattern needs and irscope does not have. Such a pattern never runs.
    pub missing: Option<String>,
    /// Where it needs that.
    pub missing_at: Option<Span>,
    /// Whether it has C++, whose lines can be [inspected](super::Timeline::inspect).
    pub has_lines: bool,
    pub(crate) root_name: Option<String>,
    /// Whether it has no root name since it is for the ops with some trait or interface.
    pub(crate) is_by_trait: bool,
    pub(crate) op_names: Vec<String>,
    /// The ops that it declares to create.
    pub(crate) generated_ops: Vec<String>,
    pub(crate) order: Order,
    /// Whether it runs only in the stages that name it, which may be none.
    pub(crate) is_staged: bool,
    /// Its number within its [`Program`].
    pub(crate) index: usize,
    pub(crate) program: usize,
}

/// How MLIR chooses between patterns of equal benefit.
#[derive(Clone, Debug)]
pub(crate) enum Order {
    /// Patterns for one op are tried before those for any, and then the lower rank first.
    Added { rank: usize },
    /// Such patterns come after all others, and are merged into one decision tree. With two, the earlier wins unless
    /// it yields to the later, given by its index. With more, the choice depends on the whole tree.
    DecisionTree { yields_to: Vec<usize> },
}

impl Default for Order {
    fn default() -> Self {
        Order::Added { rank: 0 }
    }
}

impl Pattern {
    /// The name of the op that the pattern is rooted at; `None` for any op.
    pub fn root_name(&self) -> Option<&str> {
        self.root_name.as_deref()
    }

    pub(super) fn is_for_any_op(&self) -> bool {
        self.root_name.is_none() && !self.is_by_trait
    }

    /// The names of the ops that it matches, as far as they can be told without running it.
    pub fn op_names(&self) -> impl Iterator<Item = &str> {
        self.op_names.iter().map(String::as_str)
    }
}

/// Patterns as the front end of one language has compiled them. They belong to no IR.
pub trait Program {
    /// Readies them for one IR.
    fn link(self: Rc<Self>, ir: &mut Ir, dialects: &Dialects) -> Box<dyn Runner>;
}

/// A [`Program`] linked to an IR. `index` is the place of a pattern in its program, and the root is that of the rewriter.
pub trait Runner {
    /// Matches and rewrites. Whatever it has changed is taken back unless it succeeds.
    fn match_and_rewrite(&mut self, index: usize, rewriter: &mut Rewriter) -> Result<(), Failure>;

    /// Says how the match goes. It may rewrite too, which is taken back, so the answer names nothing that it made.
    fn explain(&mut self, index: usize, rewriter: &mut Rewriter, line_of: LineOf) -> Explanation;

    /// Whether it matches, for a language that can tell that more cheaply than by rewriting.
    fn matches(&mut self, _index: usize, _ir: &mut Ir, _root: OpId) -> Option<Result<(), Failure>> {
        None
    }

    /// What the target of its stage of that number says of the root. `is_new` is whether a pattern has made it.
    fn legality(&mut self, _stage: usize, _is_new: bool, _rewriter: &mut Rewriter) -> Result<Legality, Failure> {
        Ok(Legality::Unknown)
    }

    /// What that target says of all ops of that name, if anything.
    fn action(&mut self, _stage: usize, _name: &str, _rewriter: &mut Rewriter) -> Option<Action> {
        None
    }

    /// `input` as the type `ty`, made by the type converter of a pattern.
    fn materialize(
        &mut self,
        _index: usize,
        _kind: Materialization,
        _input: ValueId,
        _ty: TypeId,
        _rewriter: &mut Rewriter,
    ) -> Result<Option<ValueId>, Failure> {
        Ok(None)
    }
}

/// What the target of a conversion says of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    /// It stays.
    Legal,
    /// It must go.
    Illegal,
    /// It is converted if it can be, and a partial conversion may leave it.
    Unknown,
}

/// What the target of a conversion says of a name of ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// All such ops stay.
    Legal,
    /// It decides for each op.
    Dynamic,
    /// All must go.
    Illegal,
}

/// Which way a value is cast where converted and unconverted ops meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Materialization {
    /// Back to the type that it had.
    Source,
    /// To the type that a pattern wants.
    Target,
}

/// Why a pattern made no step.
#[derive(Debug)]
pub enum Failure {
    /// It does not match.
    NoMatch,
    /// A compiler would crash or be left with broken IR. This ends the run.
    Refused(Box<Refusal>),
    /// It went over a limit. This ends the run.
    Limit(Box<Refusal>),
    /// It came to something that irscope does not have. The run goes on without this step.
    Unsupported(Box<Refusal>),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Failure::Refused(Box::new(refusal))
    }
}

/// The patterns of one run, in any mix of languages. They belong to no IR, and can run on any.
#[derive(Clone, Default)]
pub struct Patterns {
    patterns: Vec<Pattern>,
    diagnostics: Vec<Diagnostic>,
    pub(crate) files: Files,
    /// The tables that they were read with.
    pub(crate) dialects: Dialects,
    pub(super) programs: Vec<Rc<dyn Program>>,
    pub(super) stages: Vec<Stage>,
}

impl Patterns {
    /// Adds the patterns of `program`, whose indices are their places in `patterns`.
    pub fn add(&mut self, program: Rc<dyn Program>, patterns: Vec<Pattern>) {
        let number = self.programs.len();
        self.programs.push(program);
        let numbered = patterns.into_iter().enumerate();
        self.patterns.extend(numbered.map(|(index, pattern)| Pattern { index, program: number, ..pattern }));
    }

    /// Adds stages of the program that was added last.
    pub(crate) fn add_stages(&mut self, stages: Vec<Stage>) {
        let program = self.programs.len().saturating_sub(1);
        self.stages.extend(stages.into_iter().enumerate().map(|(index, stage)| Stage { program, index, ..stage }));
    }

    pub(crate) fn report(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.diagnostics.extend(diagnostics);
        self.diagnostics.order_by(|a, b| (b.severity, a.span, &a.message).cmp(&(a.severity, b.span, &b.message)));
        self.diagnostics.dedup();
    }

    /// In written order; a [`PatternId`] is an index into these.
    pub fn all(&self) -> &[Pattern] {
        &self.patterns
    }

    /// The texts that they were read from, included files too.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Errors first, then warnings, each in written order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether any declaration was left out for an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

impl std::fmt::Debug for Patterns {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(&self.patterns).finish()
    }
}

impl std::ops::Index<PatternId> for Patterns {
    type Output = Pattern;
    fn index(&self, id: PatternId) -> &Pattern {
        &self.patterns[id]
    }
}
