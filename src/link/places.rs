//! Between keys, which last for one reading, and places in the text, which last.

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

use super::checksum::checksum;
use super::state::Place;
use crate::dialect::Dialects;
use crate::ir::{Ir, OpId, ValueId};
use crate::layout::Target;
use crate::source::{LineIndex, Span, without_other_output};
use crate::syntax;

/// The place of each op in one state of the IR.
pub struct Places {
    places: SecondaryMap<OpId, Place>,
    ops: FxHashMap<Place, OpId>,
    pub(super) hash: String,
}

fn values_of(ir: &Ir, op: OpId) -> impl Iterator<Item = ValueId> {
    ir[op].results().iter().chain(ir.blocks_of(op).flat_map(|block| ir[block].args())).copied()
}

impl Places {
    /// `source` is the text that `ir` was read from, before any step.
    pub fn new(source: &str, ir: &Ir, dialects: &Dialects) -> Self {
        let printed = syntax::print(source, ir, dialects);
        // Whoever opens the link has the text without those lines.
        let hash = checksum(without_other_output(&printed.text).as_bytes());
        Places { hash, ..Self::in_text(&printed.text, ir, &|op| Some(printed.ops.get(op)?.name)) }
    }

    /// The same for IR that has not been edited, with no hash.
    pub fn as_read(source: &str, ir: &Ir) -> Self {
        Self::in_text(source, ir, &|op| ir[op].name_span())
    }

    fn in_text(text: &str, ir: &Ir, name_of: &dyn Fn(OpId) -> Option<Span>) -> Self {
        let lines = LineIndex::new(text);
        let mut places = SecondaryMap::new();
        let mut ops = FxHashMap::default();
        let mut place = Place::default();
        for op in ir.all_ops() {
            let named = name_of(op).map(|name| lines.position(name.start));
            let named = named.map(|at| Place { line: at.line, col: at.col, ..Place::default() });
            place = named.filter(|named| !ops.contains_key(named)).unwrap_or(Place { after: place.after + 1, ..place });
            places.insert(op, place);
            ops.insert(place, op);
        }
        Places { places, ops, hash: String::new() }
    }

    pub fn of_op(&self, op: OpId) -> Option<Place> {
        self.places.get(op).copied()
    }

    pub fn op(&self, place: Place) -> Option<OpId> {
        self.ops.get(&Place { operand: None, value: None, ..place }).copied()
    }

    /// A value that is defined outside the text is named by its first use.
    pub fn of(&self, ir: &Ir, target: Target) -> Option<Place> {
        match target {
            Target::Op(op) => self.of_op(op),
            Target::Use(op, index) => Some(Place { operand: Some(index), ..self.of_op(op)? }),
            Target::Value(value) => {
                let Some(op) = ir[value].defining_op().or_else(|| ir.block_owner(ir.defining_block(value)?)) else {
                    return ir.uses(value).next().and_then(|at| self.of(ir, Target::Use(at.op, at.index)));
                };
                let index = values_of(ir, op).position(|other| other == value)?;
                Some(Place { value: Some(index as u32), ..self.of_op(op)? })
            }
        }
    }

    pub fn target(&self, ir: &Ir, place: Place) -> Option<Target> {
        let op = self.op(place)?;
        match (place.operand, place.value) {
            (Some(index), _) => ir[op].operand(index as usize).map(|_| Target::Use(op, index)),
            (_, Some(index)) => values_of(ir, op).nth(index as usize).map(Target::Value),
            _ => Some(Target::Op(op)),
        }
    }
}
