//! MLIR's C++ API, as the host of the [interpreter](crate::cpp). C++ patterns and the C++ inside DRR both run on it.
//!
//! There are three sources. The tables of natives reach the IR. The headers in `prelude` have what MLIR itself writes in
//! terms of other calls. The [`Catalog`] makes classes, accessors and builders from dialect tables.

#[macro_use]
mod native;

mod accessors;
mod affine;
mod attributes;
mod blocks;
mod build;
mod casts;
mod catalog;
mod definitions;
mod elements;
mod handles;
mod library;
mod matchers;
mod numbers;
mod ops;
mod pass_options;
mod registry;
mod rewriter;
mod run;
mod types;

pub(super) use accessors::attr_class;
pub(super) use build::{OpState, can_infer};
pub(super) use handles::{FromValue, Immutable, immutable};
pub use library::reference;
pub(super) use library::{Library, complete};
pub(super) use registry::{Entry, Registry};
pub(super) use run::Run;

use crate::cpp::{Call, ClassId, Handle, Host, Machine, Result, Symbol, Value};
use crate::rewrite::Rewriter;
use crate::source::Span;

/// What C++ reaches during one attempt of a pattern.
pub(super) struct Api<'r, 'a> {
    pub rewriter: &'r mut Rewriter<'a>,
    pub library: &'r Library,
    pub run: Run,
    /// Only while a pass is set up, when there is no IR to look at.
    pub registry: Option<Registry>,
}

pub(super) type Vm<'r, 'a> = Machine<'r, Api<'r, 'a>>;

impl Host for Api<'_, '_> {
    fn call(machine: &mut Machine<Self>, native: usize, call: &mut Call) -> Result<Value> {
        let result = native::ALL[native].1(machine, call);
        machine.note_first_change();
        result
    }

    fn call_member(machine: &mut Machine<Self>, name: Symbol, call: &mut Call) -> Option<Result<Value>> {
        let result = accessors::call(machine, name, call).or_else(|| definitions::parameter(machine, name, call));
        machine.note_first_change();
        result
    }

    fn is_instance(&mut self, handle: Handle, tag: u32) -> Result<bool> {
        casts::is_instance(self, handle, tag)
    }

    fn dynamic_class(&mut self, handle: Handle) -> Option<ClassId> {
        casts::dynamic_class(self, handle)
    }

    fn text(&self, handle: Handle) -> String {
        handles::text(self, handle)
    }

    fn on_statement(machine: &mut Machine<Self>, span: Span) {
        machine.record_line(span);
    }
}
