//! A whole log, and the questions that can be asked of it without reading its IR.

use super::dump::{Dump, FOLDER_COMMENT, find_dumps};
use super::header::When;
use super::lines::reindented;
use super::rebuild::History;
use super::runs::{Outcome, Run, find_runs};
use crate::analysis::{Diff, Side};
use crate::dialect::Dialects;
use crate::source;
use crate::syntax::{self, Parsed};

/// One dump with its header is better taken as IR that can be edited.
pub(crate) const FEWEST_DUMPS: usize = 2;

/// Whether `text` has the words of a dump's header.
pub(crate) fn may_be_log(text: &str) -> bool {
    text.contains("IR Dump ") || text.contains("IR\u{a0}Dump")
}

/// The output of `--mlir-print-ir-after-all` and its kin.
pub struct Log {
    pub(super) history: History,
    runs: Vec<Run>,
}

impl Log {
    /// Gives the text back if it has fewer than `least` dumps.
    pub fn new(text: String, least: usize) -> Result<Self, String> {
        if !may_be_log(&text) {
            return Err(text);
        }
        let mut cleaned = source::unstyled(&text);
        let mut dumps = find_dumps(cleaned.as_deref().unwrap_or(&text));
        if !dumps.iter().any(Dump::has_op) {
            // Each line may have the prefix of a logger.
            let stripped = source::without_prefixes(cleaned.as_deref().unwrap_or(&text));
            let found = stripped.as_deref().map(find_dumps).unwrap_or_default();
            if found.iter().any(Dump::has_op) {
                cleaned = stripped;
                dumps = found;
            }
        }
        if dumps.len() < least.max(1) || !dumps.iter().any(|it| it.has_op() || it.header.when == When::Failed) {
            return Err(text);
        }
        if let Some(indented) = reindented(cleaned.as_deref().unwrap_or(&text)) {
            dumps = find_dumps(&indented);
            cleaned = Some(indented);
        }
        let (history, runs) = find_runs(cleaned.unwrap_or(text), dumps);
        if runs.is_empty() { Err(history.text) } else { Ok(Log { history, runs }) }
    }

    /// The whole log, without any prefixes of a logger.
    pub fn text(&self) -> &str {
        &self.history.text
    }

    /// In the order in which they end. There is at least one.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The diagnostics that the compiler printed during `run`.
    pub fn messages<'a>(&self, run: &'a Run) -> &'a str {
        &run.messages
    }

    /// The program after `run`, as far as the log has shown it.
    pub fn module(&self, run: &Run) -> String {
        self.history.rebuild(run.after, &[]).unwrap_or_default()
    }

    /// Whether a dump of the whole program has come by the end of `run`.
    pub fn is_whole(&self, run: &Run) -> bool {
        self.history.has(run.after, &[])
    }

    /// Whether `run` is the first on another program than the runs before it.
    pub fn starts_another_program(&self, run: &Run) -> bool {
        run.compilation > 0 && self.runs.iter().find(|it| it.compilation == run.compilation) == Some(run)
    }

    /// What `run` ran on, before it; unless the log lacks that.
    pub fn before(&self, run: &Run) -> Option<String> {
        self.has_before(run).then(|| self.history.rebuild(run.before, &run.path))?
    }

    pub(super) fn has_before(&self, run: &Run) -> bool {
        run.other_anchors.is_empty() && self.history.has(run.before, &run.path)
    }

    /// What `run` ran on, after it.
    pub fn after(&self, run: &Run) -> Option<String> {
        self.history.rebuild(run.after, &run.path)
    }

    fn has_files(&self) -> bool {
        self.runs[0].outcome == Outcome::File
    }

    /// Reads a text that this log has given. Files that are compared are cleaned as each would be alone.
    pub fn read(&self, text: String, dialects: &Dialects) -> Parsed {
        if self.has_files() { syntax::read(text, dialects) } else { syntax::parse(text, dialects) }
    }

    /// Compares two whole programs of this log: one diff for each part.
    pub fn compare<'a>(&self, old: &'a Parsed, new: &'a Parsed) -> Vec<Diff<'a>> {
        match self.has_files() {
            true => Diff::of_parts(old, new),
            false => Side::parts(old).zip(Side::parts(new)).map(|(old, new)| Diff::of_dumps(old, new)).collect(),
        }
    }

    /// A log with the same runs that has only the dumps and their diagnostics. Other lines may hold secrets.
    pub fn dumps_only(&self) -> String {
        let History { text, dumps, .. } = &self.history;
        let mut messages = vec![""; dumps.len() + 1];
        for run in self.runs.iter().filter(|run| !run.messages.is_empty()) {
            messages[run.after_dump.or(run.before_dump.map(|at| at + 1)).unwrap_or(0)] = &run.messages;
        }
        let mut out = String::new();
        for (at, message) in messages.into_iter().enumerate() {
            if !message.is_empty() {
                out.extend([message, "\n"]);
            }
            let Some(dump) = dumps.get(at) else { break };
            out.extend(dump.folder.iter().flat_map(|folder| [FOLDER_COMMENT, folder, "\n"]));
            out.extend(["// -----// ", &dump.header.title, " //----- //\n"]);
            if dump.header.when == When::Of {
                let file = syntax::read(text[dump.op.clone()].into(), &Dialects::default()).text;
                out += &source::without_other_output(&file);
            } else {
                dump.write(text, &mut out);
                out += if out.ends_with('\n') { "\n" } else { "" };
            }
        }
        out
    }
}
