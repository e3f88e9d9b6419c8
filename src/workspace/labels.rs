//! What the page calls ops and values, and which of them the picture shows as one.

use super::messages::{Link, Pick};
use super::snapshot::Snapshot;
use super::targets::{at, exists, owner};
use crate::analysis::symbol_name;
use crate::ir::{Def, Ir, OpId, Use, ValueId};
use crate::layout::{Describer, Options, Target};

pub(super) struct Labels<'a> {
    pub snapshot: &'a Snapshot,
    pub ir: &'a Ir,
    pub describer: Describer<'a>,
}

impl<'a> Labels<'a> {
    pub fn new(snapshot: &'a Snapshot, options: Options) -> Self {
        Labels { snapshot, ir: snapshot.ir(), describer: Describer::new(snapshot.ir(), snapshot.dialects(), options) }
    }

    pub fn user_link(&self, at: Use) -> Link {
        let link = self.link(at.op);
        let place = [format!("#{}", at.index), link.place].join(" · ").trim_end_matches(" · ").to_string();
        Link { place, ..link }
    }

    pub fn definition(&self, value: ValueId) -> Option<Link> {
        let owner = owner(self.ir, value)?;
        let Def::Argument(block, index) = self.ir[value].def() else { return Some(self.link(owner)) };
        let is_entry = self.ir[block].region().is_some_and(|region| self.ir[region].blocks().first() == Some(&block));
        let label = self.ir[block].label().filter(|_| !is_entry).map(|label| self.ir[label].to_string());
        Some(Link {
            target: Target::Value(value),
            label: format!("argument {index} of {}", label.unwrap_or_else(|| self.short_name(owner))),
            place: self.line(Target::Value(value)).unwrap_or_default(),
        })
    }

    pub fn link(&self, op: OpId) -> Link {
        let face = self.describer.face(op);
        let target = Target::Op(face);
        Link { target, label: self.ir.op_name(face).into(), place: self.line(target).unwrap_or_default() }
    }

    pub fn line(&self, target: Target) -> Option<String> {
        self.snapshot.map().target(self.ir, target).map(|span| format!("line {}", self.snapshot.map().line(span)))
    }

    pub fn value_name(&self, value: ValueId) -> String {
        self.ir.value_name(value).unwrap_or_else(|| "unnamed".into())
    }

    /// The type in full, up to `limit` characters.
    pub fn type_text(&self, value: ValueId, limit: usize) -> String {
        let Some(ty) = self.ir[value].ty() else { return "unknown type".into() };
        self.ir.context.type_preview(ty, limit) + if self.ir[value].type_is_guess() { " (inferred)" } else { "" }
    }

    /// `op`, or the wrapper that the picture shows as `op`.
    pub fn wrapper(&self, op: OpId) -> OpId {
        self.ir.parent(op).filter(|&parent| self.describer.wrapped(parent) == Some(op)).unwrap_or(op)
    }

    /// The operands of an op as the picture shows them: those of the wrapped op, then those of its wrapper.
    pub fn inputs(&self, op: OpId) -> impl Iterator<Item = (Use, ValueId)> {
        let wrapper = self.wrapper(op);
        let users = self.describer.wrapped(wrapper).into_iter().chain([wrapper]);
        users.flat_map(|op| self.ir[op].operands().zip(0..).map(move |(value, index)| (Use { op, index }, value)))
    }

    /// What `pick` points at. An op is the one that the picture shows for it.
    pub fn resolve(&self, pick: Pick) -> Option<Target> {
        let target = match pick {
            Pick::Nothing => None,
            Pick::Text(offset) => at(self.ir, self.snapshot.map(), self.snapshot.map().byte(offset)),
            Pick::Graph(target) | Pick::Link(target) => Some(target).filter(|&target| exists(self.ir, target)),
        };
        target.map(|target| if let Target::Op(op) = target { Target::Op(self.describer.face(op)) } else { target })
    }

    /// `@main` for an op that defines a symbol, and otherwise its name.
    pub fn short_name(&self, op: OpId) -> String {
        let symbol = symbol_name(self.ir, op);
        symbol.map_or_else(|| self.ir.op_name(op).trim_start_matches("builtin.").into(), |name| format!("@{name}"))
    }

    pub fn is_unused_symbol(&self, op: OpId) -> bool {
        self.snapshot.symbols().is_unused(self.ir, op)
    }
}
