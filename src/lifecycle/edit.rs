//! Changes to the open document: typing, and other patterns or tables.

use super::event::{Effect, SaveReason, Table, Timer, Undo};
use super::state::{Lifecycle, Patterns, Settings, Stage, WorkerStatus};
use crate::patterns::Language;
use crate::patterns::split::{self, Part};
use crate::source::{Source, listed};
use crate::workspace::stepping::Command;
use crate::workspace::{Request, TextKind};

impl<H> Lifecycle<H> {
    pub(super) fn typed(&mut self, kind: TextKind) {
        self.ensure_document();
        match kind {
            TextKind::Ir => self.revisions.editor += 1,
            TextKind::Patterns => self.document.patterns = Patterns::Typed,
        }
        self.mark_unsent(kind);
        self.save(SaveReason::Edited);
        self.emit(Effect::StartTimer(Timer::Typing));
    }

    /// One undo too many brings back the text of another document, and must not write that over this one's draft.
    pub(super) fn overwritten(&mut self, kind: TextKind) {
        self.switch_draft(None);
        if kind == TextKind::Ir {
            self.drop_foreign_tables();
        }
        self.typed(kind);
    }

    fn mark_unsent(&mut self, kind: TextKind) {
        if !self.document.typing.contains(&kind) {
            self.document.typing.push(kind);
        }
    }

    /// What the user does to an empty page begins a document, which the last draft must not then replace.
    pub(super) fn ensure_document(&mut self) {
        if !self.document.name.is_empty() {
            return;
        }
        self.begin_document(String::new(), None);
        if matches!(self.choice.stage, Stage::Loading(_)) {
            self.choice.latest = self.choice.tickets + 1;
            self.choice.stage = Stage::Done;
        }
    }

    /// The editor has a text that owes nothing to the one that a link's tables came with.
    pub(super) fn drop_foreign_tables(&mut self) {
        let own = self.own_tables();
        if own != self.document.tables {
            let undo = Undo::Tables(self.document.tables.clone());
            self.set_tables(own);
            self.notify("The dialect tables that came with the earlier text no longer apply.", Some(undo));
        }
    }

    pub(super) fn own_tables(&self) -> Vec<Table> {
        self.document.tables.iter().filter(|table| table.is_own).cloned().collect()
    }

    pub(super) fn remove_table(&mut self, index: usize) {
        let mut tables = self.document.tables.clone();
        if index < tables.len() {
            let undo = Undo::Tables(tables.clone());
            tables.remove(index);
            self.document.includes.clear();
            self.set_tables(tables);
            self.save(SaveReason::Opened);
            self.notify("Removed the dialect table.", Some(undo));
        }
    }

    /// A table amends others and cannot be taken out of them, so this takes a new worker.
    pub(super) fn set_tables(&mut self, tables: Vec<Table>) {
        self.document.tables = tables;
        if self.opening().is_some() {
            self.choice.stage = Stage::Done;
        }
        self.restart_worker(WorkerStatus::Empty);
    }

    pub(super) fn add_table(&mut self, table: Table, settings: Settings) {
        if self.opening().is_none() {
            self.ensure_document();
            self.sync_worker(settings);
        }
        // The worker says what is wrong with it, and reads the IR again.
        self.send(Request::Open(table.text.clone().into()));
        let add = |tables: &mut Vec<Table>| {
            tables.retain(|other| other.text != table.text);
            tables.push(table);
        };
        if let Some(opening) = self.opening() {
            opening.has_diverged = true;
            add(&mut opening.tables);
        } else {
            add(&mut self.document.tables);
            self.save(SaveReason::Opened);
        }
    }

    /// A file takes the place of an earlier one of its name, even if only one of the two came with its folders.
    pub(super) fn keep_includes(&mut self, files: Vec<(String, String)>) {
        let ends_with = |path: &str, end: &str| format!("/{path}").ends_with(&format!("/{end}"));
        let is_replaced = |old: &str| files.iter().any(|(new, _)| ends_with(old, new) || ends_with(new, old));
        self.document.includes.retain(|old| !is_replaced(&old.name));
        self.document.includes.extend(files.into_iter().map(|(name, text)| Source::new(&name, text)));
    }

    pub(super) fn import_ods(&mut self, settings: Settings) {
        if self.opening().is_none() {
            self.ensure_document();
            self.sync_worker(settings);
        }
        let ods = self.document.includes.iter().filter(|it| Language::of(&it.name, &it.text) == Language::Drr);
        self.send(Request::ImportOds(ods.map(|it| (it.name.clone(), it.text.to_string())).collect()));
    }

    /// The patterns' text with `files` opened and their includes found, if that changes anything. Its name is empty if
    /// the present patterns are still in it.
    pub(super) fn patterns_with(
        &self,
        files: &[(String, String)],
        may_add: bool,
        settings: Settings,
    ) -> Option<(String, String)> {
        let new: Vec<_> = files.iter().map(|(name, text)| Part::new(name, text)).collect();
        let present = if may_add { settings().patterns } else { String::new() };
        if split::are_companions(&present, &new) {
            let text = split::with_files(&present, &new, &self.document.includes);
            return (text != split::with_files(&present, &[], &[])).then_some((String::new(), text));
        }
        let names: Vec<_> = files.iter().map(|file| file.0.clone()).collect();
        (!new.is_empty()).then(|| (listed(&names), split::with_files("", &new, &self.document.includes)))
    }

    /// The worker has made and loaded `text`. It takes the place of tables that were imported for the same dialects.
    pub(super) fn imported(&mut self, text: String) {
        let dialects =
            |table: &str| table.lines().filter(|line| line.starts_with("dialect ")).map(String::from).collect();
        let new: Vec<String> = dialects(&text);
        let is_superseded = |old: &Table| {
            old.text.contains("\ndialect-record ") && dialects(&old.text).iter().all(|dialect| new.contains(dialect))
        };
        let mut tables = self.document.tables.clone();
        let must_restart = tables.extract_if(.., |old| is_superseded(old)).filter(|old| old.text != text).count() > 0;
        let table = Table { text, is_own: true };
        tables.push(table.clone());
        if let Some(opening) = self.opening() {
            opening.tables.push(table);
        } else if must_restart {
            self.set_tables(tables.clone());
        }
        self.document.tables = tables;
        self.save(SaveReason::Opened);
    }

    pub(super) fn open_patterns(&mut self, name: String, text: String, settings: Settings) {
        if let Some(opening) = self.opening() {
            opening.patterns = Some((name, text.clone()));
            opening.has_diverged = true;
            return self.send(Request::Stepping(Command::Patterns(text)));
        }
        self.ensure_document();
        if name.is_empty() {
            return self.replace_patterns(text, self.document.patterns, settings);
        }
        if self.document.patterns == Patterns::Typed {
            // The user's own stay in Recent.
            self.switch_draft(None);
        }
        self.announce_patterns(&name, &text, settings);
        self.replace_patterns(text, Patterns::Opened, settings);
    }

    pub(super) fn announce_patterns(&mut self, name: &str, text: &str, settings: Settings) {
        let old = settings().patterns;
        if !self.has_sample_patterns() && !old.trim().is_empty() && old != text {
            self.notify(format!("Your patterns were replaced by {name}."), Some(Undo::Patterns(old)));
        }
    }

    pub(super) fn replace_patterns(&mut self, text: String, origin: Patterns, settings: Settings) {
        self.emit(Effect::SetText(TextKind::Patterns, text));
        self.document.patterns = origin;
        self.save(if origin == Patterns::Typed { SaveReason::Edited } else { SaveReason::Opened });
        self.mark_unsent(TextKind::Patterns);
        self.sync_worker(settings);
    }
}
