//! The names of values in a slice. Ops from different regions may have the same ones, and an argument cannot be `%0#1`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cut::free_values;
use crate::ir::{Ir, OpId, ValueId};
use crate::syntax;

pub(super) struct Names<'a> {
    ir: &'a Ir,
    /// Each as an operand.
    given: FxHashMap<ValueId, String>,
    /// Those that are given, and those that the regions of the ops define.
    taken: FxHashSet<String>,
    /// Those that a value may yet want to keep.
    written: FxHashSet<&'a str>,
    next: usize,
}

impl<'a> Names<'a> {
    /// Names `inputs` and the results of `ops`. Each keeps its name if it can.
    pub fn new(ir: &'a Ir, inputs: &[ValueId], ops: &[OpId]) -> Self {
        let base = |value: &ValueId| ir[*value].name().map(|name| &ir[name.base]);
        let blocks = ops.iter().flat_map(|&op| ir.walk(op)).flat_map(|op| ir.blocks_of(op));
        let inner =
            blocks.flat_map(|block| ir[block].args().iter().chain(ir.ops_in(block).flat_map(|op| ir[op].results())));
        let outer = inputs.iter().chain(ops.iter().flat_map(|&op| ir[op].results()));
        let mut names = Names {
            ir,
            given: FxHashMap::default(),
            taken: inner.filter_map(base).map(String::from).collect(),
            written: outer.filter_map(base).collect(),
            next: 0,
        };
        for value in inputs {
            let is_member = ir[*value].name().is_some_and(|name| name.member.is_some());
            let name = names.claim(base(value).filter(|_| !is_member), "%arg");
            names.given.insert(*value, name);
        }
        for group in ops.iter().flat_map(|&op| ir[op].results().chunk_by(|a, b| base(a) == base(b))) {
            let Some(old) = base(&group[0]) else { continue };
            let name = names.claim(Some(old), "%v");
            for (member, &value) in group.iter().enumerate() {
                names.given.insert(value, if group.len() > 1 { format!("{name}#{member}") } else { name.clone() });
            }
        }
        names
    }

    /// `wanted` if it is free, and else a new name that begins with `prefix`.
    pub fn claim(&mut self, wanted: Option<&str>, prefix: &str) -> String {
        let mut name = wanted.unwrap_or_default().to_string();
        while name.is_empty() || self.taken.contains(&name) || wanted != Some(&name) && self.written.contains(&*name) {
            name = format!("{prefix}{}", self.next);
            self.next += 1;
        }
        self.taken.insert(name.clone());
        name
    }

    /// `None` for a result that the text does not name.
    pub fn of(&self, value: ValueId) -> Option<&str> {
        self.given.get(&value).map(String::as_str)
    }

    /// `text`, which is that of `op`, with these names.
    pub fn apply(&self, op: OpId, text: &str) -> String {
        let old = |value: ValueId| self.ir[value].name().map(|name| (&self.ir[name.base], name.member.unwrap_or(0)));
        let named = |value: ValueId| old(value).zip(self.of(value));
        let used: FxHashMap<_, _> = free_values(self.ir, op).into_iter().filter_map(named).collect();
        let own: FxHashMap<_, _> = self.ir[op].results().iter().copied().filter_map(named).collect();
        let (mut out, mut copied, mut is_head) = (String::new(), 0, !own.is_empty());
        for token in syntax::tokens(text) {
            let word = token.of(text);
            is_head &= word != "=";
            let (base, member) = word.split_once('#').unwrap_or((word, "0"));
            let key = (base.trim_end(), member.parse().unwrap_or(0));
            let new =
                if is_head { own.get(&key).and_then(|name| name.split('#').next()) } else { used.get(&key).copied() };
            if let Some(new) = new {
                out.extend([&text[copied..token.start as usize], new]);
                copied = token.end as usize;
            }
        }
        out + &text[copied..]
    }
}
