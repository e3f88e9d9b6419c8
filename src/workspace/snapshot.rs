//! The text, its IR and its tables as features read them, and the store that makes the next snapshot.

use std::ops::Deref;
use std::rc::Rc;

use super::cache::Cache;
use super::tables::Tables;
use super::text_map::TextMap;
use crate::analysis::{self, Finding, Symbols};
use crate::dialect::Dialects;
use crate::ir::Ir;
use crate::source::Diagnostic;
use crate::syntax::{self, Parsed};

/// Names one reading of a text. Keys such as an `OpId` hold for as long as it stays the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reading(u64);

/// Names one state of the IR and of its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Revision(u64);

/// How the IR is related to the user's text.
#[derive(Default, PartialEq)]
pub(super) enum Origin {
    /// Nothing has been read yet.
    #[default]
    None,
    UserText,
    /// A feature has made its text from the user's, as the step of a log is. It cannot be edited.
    Derived,
    /// The user's text is now this, which gives no IR. The IR is the last that there was.
    Outdated(String),
}

/// The IR after some steps, as the editor shows it.
#[derive(Default)]
pub(super) struct Version {
    pub revision: Revision,
    /// The number of rewrite steps between the source and the IR.
    pub step: usize,
    pub text: TextMap,
    /// Of reading or printing that text.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Default)]
pub(super) struct Snapshot {
    tables: Tables,
    origin: Origin,
    reading: Reading,
    /// The text that the IR was read from, and what was wrong with it.
    source: String,
    diagnostics: Vec<Diagnostic>,
    ir: Ir,
    version: Rc<Version>,
    symbols: Cache<Revision, Symbols>,
    /// For the present step, and those on either side of it.
    findings: Cache<Revision, Vec<Finding>, 3>,
}

impl Snapshot {
    pub fn ir(&self) -> &Ir {
        &self.ir
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    pub fn dialects(&self) -> &Dialects {
        &self.tables.dialects
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn reading(&self) -> Reading {
        self.reading
    }

    pub fn version(&self) -> &Rc<Version> {
        &self.version
    }

    pub fn revision(&self) -> Revision {
        self.version.revision
    }

    /// The text that the IR was read from, before any step.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The text of the IR as it is now.
    pub fn text(&self) -> &str {
        self.version.text.printed_text().unwrap_or(&self.source)
    }

    /// Where the IR is in the text that the editor shows.
    pub fn map(&self) -> &TextMap {
        &self.version.text
    }

    pub fn symbols(&self) -> Rc<Symbols> {
        self.symbols.get(self.revision(), || Symbols::new(&self.ir))
    }

    /// What the verifier objects to.
    pub fn findings(&self) -> Rc<Vec<Finding>> {
        // What damaged text was read as says little about what it was meant to be.
        let is_damaged =
            self.diagnostics.iter().any(Diagnostic::is_error) || matches!(self.origin, Origin::Outdated(_));
        let verify = || if is_damaged { Vec::new() } else { analysis::verify(&self.ir, self.dialects()) };
        self.findings.get(self.revision(), verify)
    }
}

/// The IR, open to edits, with what it takes to print it.
pub(super) struct Editable<'a> {
    pub ir: &'a mut Ir,
    pub source: &'a str,
    pub dialects: &'a Dialects,
}

/// Owns the present [`Snapshot`]. Every change of one goes through here, and gets a new revision.
#[derive(Default)]
pub(super) struct Store {
    snapshot: Snapshot,
    /// The last number that a reading or a revision got.
    serial: u64,
}

impl Deref for Store {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl Store {
    /// A table counts from the next reading on.
    pub fn tables_mut(&mut self) -> &mut Tables {
        &mut self.snapshot.tables
    }

    /// Replaces the IR. `notes` are shown with its diagnostics, and are no sign of damaged text.
    pub fn replace(&mut self, parsed: Parsed, origin: Origin, notes: Vec<Diagnostic>) {
        self.set_version(0, TextMap::as_read(&parsed.text), [&parsed.diagnostics[..], &notes].concat());
        let snapshot = &mut self.snapshot;
        snapshot.reading = Reading(self.serial);
        snapshot.origin = origin;
        snapshot.source = parsed.text;
        snapshot.diagnostics = parsed.diagnostics;
        snapshot.ir = parsed.ir;
    }

    /// Keeps the IR, though the user's text has become one that gives none.
    pub fn outdate(&mut self, parsed: Parsed) {
        self.set_version(0, TextMap::unrelated(&parsed.text), parsed.diagnostics);
        self.snapshot.origin = Origin::Outdated(parsed.text);
    }

    /// Whoever edits the IR must [`commit`](Store::commit) the edits or take them back. A run that takes several
    /// requests commits at its end, and the page shows the old version until then.
    pub fn edit(&mut self) -> Editable<'_> {
        let Snapshot { ir, source, tables, .. } = &mut self.snapshot;
        Editable { ir, source, dialects: &tables.dialects }
    }

    /// Makes a version of the IR as it stands, which is `step` steps from the source.
    pub fn commit(&mut self, step: usize) {
        let Snapshot { source, ir, diagnostics, tables, .. } = &self.snapshot;
        if step == 0 {
            return self.set_version(0, TextMap::as_read(source), diagnostics.clone());
        }
        let mut printed = syntax::print(source, ir, &tables.dialects);
        let diagnostics = std::mem::take(&mut printed.diagnostics);
        self.set_version(step, TextMap::printed(printed), diagnostics);
    }

    /// Goes back to an earlier version of this reading. The IR must be as it was then.
    pub fn check_out(&mut self, version: Rc<Version>) {
        self.snapshot.version = version;
    }

    fn set_version(&mut self, step: usize, text: TextMap, diagnostics: Vec<Diagnostic>) {
        self.serial += 1;
        self.snapshot.version = Rc::new(Version { revision: Revision(self.serial), step, text, diagnostics });
    }
}
