//! What an evaluation has seen on its way, for showing it.

use rustc_hash::FxHashMap;

use super::data::Value;
use crate::ir::{OpId, ValueId};

/// Beyond this many words in all, a tensor is kept only as its summary.
const KEPT_WORDS: usize = 1 << 24;
/// Those up to this size are kept regardless.
const SMALL_WORDS: usize = 256;

/// The values of an evaluation.
#[derive(Clone, Debug, Default)]
pub struct Record {
    values: FxHashMap<ValueId, Seen>,
    words: usize,
    /// The first op that made a NaN from operands that had none.
    pub first_nan: Option<OpId>,
    /// Whether only that is looked for.
    keeps_no_values: bool,
}

/// What an SSA value held last.
#[derive(Clone, Debug)]
pub struct Seen {
    /// The value, or its summary if there was no room for it.
    pub value: Result<Value, String>,
    /// How often it was defined: more than once in a loop.
    pub times: u64,
}

impl Record {
    pub(super) fn without_values(self) -> Self {
        Record { keeps_no_values: true, ..self }
    }

    /// `None` for a value that the evaluation did not come to.
    pub fn get(&self, value: ValueId) -> Option<&Seen> {
        self.values.get(&value)
    }

    /// In no order.
    pub fn values(&self) -> impl Iterator<Item = (ValueId, &Seen)> {
        self.values.iter().map(|(&value, seen)| (value, seen))
    }

    pub(super) fn note(&mut self, id: ValueId, value: &Value) {
        if self.keeps_no_values {
            return;
        }
        let earlier = self.values.remove(&id);
        self.words -= earlier.as_ref().and_then(|seen| seen.value.as_ref().ok()).map_or(0, Value::size);
        let value = match value {
            Value::Tensor(it) if it.size() > SMALL_WORDS && self.words + it.size() > KEPT_WORDS => Err(it.summary()),
            _ => Ok(value.clone()),
        };
        self.words += value.as_ref().map_or(0, Value::size);
        self.values.insert(id, Seen { value, times: earlier.map_or(1, |seen| seen.times + 1) });
    }
}
