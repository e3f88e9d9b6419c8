//! What is known of ops, as data: operand names, traits, how types follow from each other, and syntax.
//!
//! The core never fetches. [`needed`] names the tables that a text calls for; the shell gets each
//! `static/dialects/NAME.dialect` and hands it to [`Dialects::add_bundled`]. Outside the browser the tables are compiled in,
//! and [`Dialects::bundled_for`] does both. docs/dialects.md describes the format.
//!
//! ```
//! use irscope::dialect::{Dialects, Trait};
//!
//! let mut dialects = Dialects::default();
//! assert_eq!(dialects.add("irscope-dialect 1\ndialect my\nop add\n  traits Pure"), []);
//! assert!(dialects.op_has("my.add", Trait::Pure));
//! ```

mod broadcast;
mod bundled;
pub(crate) mod classes;
pub(crate) mod constraint;
mod def;
pub(crate) mod format;
#[cfg(feature = "full")]
mod import;
pub(crate) mod infer;
#[cfg(feature = "full")]
pub mod ods;
pub(crate) mod rules;
mod shapes;
mod table;

pub use broadcast::broadcast;
pub use bundled::{bundled_names, needed};
pub use def::{Arity, AttrDef, OpDef, Slot, Trait};
pub(crate) use def::{
    AttrKind, Enum, EnumStorage, OPERAND_SEGMENTS, RESULT_SEGMENTS, SlotType, Transform, TypeRule, Var, ranges,
};
#[cfg(feature = "full")]
pub use import::Importer;
pub(crate) use table::Row;

use crate::source::Diagnostic;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The tables that are loaded. With none, ops are read by their structure alone.
#[derive(Clone, Debug, Default)]
pub struct Dialects {
    /// By full name. A key that ends in `*` stands for a family.
    ops: FxHashMap<String, Arc<Row>>,
    /// ODS files, each with its dialect.
    includes: Vec<(String, String)>,
    names: Vec<String>,
    /// One for each section of a table. Of two that name one thing, the later counts.
    pub(crate) classes: Vec<Arc<classes::Classes>>,
}

impl Dialects {
    /// Loads a table. Rows with errors are left out. A row for an op that is already known amends it.
    pub fn add(&mut self, table: &str) -> Vec<Diagnostic> {
        table::read(self, table, false)
    }

    /// As [`Dialects::add`], but faster for a large table, since the row of an op is read only when it is first needed.
    /// So a mistake in one is not reported. It is meant for the tables that come with irscope.
    pub fn add_bundled(&mut self, table: &str) -> Vec<Diagnostic> {
        table::read(self, table, true)
    }

    /// Whether `text` starts as a dialect table does.
    pub fn is_table(text: &str) -> bool {
        table::lines(text).next().is_some_and(|line| line.key == table::MAGIC)
    }

    /// Whether a table for that dialect is loaded.
    pub fn has(&self, dialect: &str) -> bool {
        self.names.iter().any(|name| name == dialect)
    }

    /// The op of that full name, or else the narrowest family that it belongs to.
    pub fn op(&self, name: &str) -> Option<&OpDef> {
        self.row(name)?.def()
    }

    pub(crate) fn row(&self, name: &str) -> Option<&Arc<Row>> {
        let family = |(dot, _)| self.ops.get(&format!("{}*", &name[..=dot]));
        let families = || name.match_indices('.').take(8).filter_map(family).last();
        self.ops.get(name).or_else(families)
    }

    /// Whether a table gives that trait to the op of that name.
    pub fn op_has(&self, name: &str, wanted: Trait) -> bool {
        self.op(name).is_some_and(|def| def.has(wanted))
    }

    /// The full names of all ops that the tables list, in no order.
    pub fn op_names(&self) -> impl Iterator<Item = &str> {
        self.ops.keys().map(String::as_str).filter(|name| !name.ends_with('*'))
    }

    /// The dialects whose ops an `#include` of that ODS file defines. Only the file's name counts.
    pub fn included_by(&self, path: &str) -> impl Iterator<Item = &str> {
        let file = path.rsplit('/').next().unwrap_or(path);
        self.includes.iter().filter(move |(known, _)| known == file).map(|(_, dialect)| dialect.as_str())
    }

    /// Paths by which the ODS files with the ops of `dialect` can be included.
    pub(crate) fn ods_files(&self, dialect: &str) -> Vec<String> {
        self.includes.iter().filter(|it| it.1 == dialect).map(|it| format!("{dialect}/{}", it.0)).collect()
    }
}
