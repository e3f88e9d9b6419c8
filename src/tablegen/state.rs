//! All that reading has made so far, and its limits. A copy shares the records and classes, so it is cheap.

use super::ast::{Class, Multiclass, Type};
use super::names::Name;
use super::records::Records;
use super::value::{RecordId, Value};
use crate::source::{Diagnostic, Source, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

// docs/limits.md states these.
const MAX_STEPS: usize = 30_000_000 / SCALE;
const MAX_BYTES: usize = (512 << 20) / SCALE;
const MAX_DIAGNOSTICS: usize = 200;
/// For what is written: brackets, blocks and includes. Also for lists and dags.
pub(super) const MAX_NESTING: u32 = 100;
/// For expressions that need each other's values, and classes that derive from each other.
pub(super) const MAX_DEPTH: u32 = 400;

/// A fuzzer's build is many times slower, and would spend all its time on the way to the limits.
const SCALE: usize = if cfg!(fuzzing) { 30 } else { 1 };

#[derive(Clone, Default)]
pub(super) struct State {
    pub declared: Declared,
    pub made: Made,
    pub macros: FxHashSet<Box<str>>,
    /// Each include that was asked for: by which file, with which path, and the answer.
    pub includes: Vec<Rc<(String, String, Option<Source>)>>,
    /// The message for each name that was used and is not defined.
    pub undefined: FxHashMap<(Wanted, Name), Rc<str>>,
}

/// What a name should have been.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Wanted {
    Value,
    Class,
    Multiclass,
}

/// What only the parser adds to.
#[derive(Clone, Default)]
pub(super) struct Declared {
    pub classes: FxHashMap<Name, Rc<Class>>,
    pub multiclasses: FxHashMap<Name, Rc<Multiclass>>,
    pub types: FxHashMap<Name, Type>,
    pub globals: FxHashMap<Name, Value>,
}

/// A class and the arguments that it is given.
pub(super) type InstanceKey = (Name, Rc<[Option<Value>]>);

/// What running a statement adds to.
#[derive(Clone, Default)]
pub(super) struct Made {
    pub records: Records,
    pub instances: FxHashMap<InstanceKey, RecordId>,
    pub anonymous_names: u32,
    /// A limit has been passed, and nothing more is read.
    pub is_stopped: bool,
    steps: usize,
    bytes: usize,
    reported: FxHashSet<(Span, String)>,
}

impl Made {
    /// Counts work and memory. `false` once there has been too much of either.
    #[inline]
    pub fn spend(&mut self, steps: usize, bytes: usize, span: Span) -> bool {
        self.steps = self.steps.saturating_add(steps);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.steps > MAX_STEPS || self.bytes > MAX_BYTES {
            self.stop(span);
        }
        !self.is_stopped
    }

    #[cold]
    fn stop(&mut self, span: Span) {
        if !std::mem::replace(&mut self.is_stopped, true) {
            let limit = match self.steps > MAX_STEPS {
                true => format!("{} million steps", MAX_STEPS / 1_000_000),
                false => format!("{} MiB of values", MAX_BYTES >> 20),
            };
            let message = format!("reading stops here, since the TableGen needs over {limit}");
            self.records.diagnostics.push(Diagnostic::error(span, message));
        }
    }

    /// Reports a diagnostic and its notes, unless it has been. With `anywhere`, the same words at another place count.
    pub fn report(&mut self, diagnostic: &Diagnostic, notes: Vec<Diagnostic>, anywhere: bool) {
        self.spend(50, diagnostic.message.len(), diagnostic.span);
        let key = (if anywhere { Span::default() } else { diagnostic.span }, diagnostic.message.clone());
        if self.is_stopped || self.reported.len() > MAX_DIAGNOSTICS || !self.reported.insert(key) {
            return;
        }
        if self.reported.len() > MAX_DIAGNOSTICS {
            let message = format!("there are over {MAX_DIAGNOSTICS} messages, and the rest are left out");
            self.records.diagnostics.push(Diagnostic::error(diagnostic.span, message));
        } else {
            self.records.diagnostics.push(diagnostic.clone());
            self.records.diagnostics.extend(notes);
        }
    }
}
