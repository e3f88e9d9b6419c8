//! A diff as rows that can be read: the op on each side, and how they differ.

use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

use super::changes::Diff;
use super::definitions::mix;
use super::fingerprint::Fingerprints;
use crate::ir::{OpId, RegionId, ValueId};
use crate::sort::Sort;
use crate::source::{Span, shortened};

/// The most characters of an attribute or type that a [`Difference`] quotes.
const QUOTED: usize = 120;

/// An op that was removed (`old` alone), added (`new` alone), or changed or moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// `None` if the op was added.
    pub old: Option<OpId>,
    /// `None` if it was removed.
    pub new: Option<OpId>,
    /// Whether it has changed its place among the other ops.
    pub moved: bool,
}

/// One way in which an op differs from the one that it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Such as `attribute axis`, `operand 1` or `result types`.
    pub what: String,
    /// `None` where it is absent.
    pub old: Option<String>,
    /// What stands there now, if anything.
    pub new: Option<String>,
}

impl std::fmt::Display for Difference {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (&self.old, &self.new) {
            (None, None) => write!(out, "{}", self.what),
            (old, new) => {
                let [old, new] = [old, new].map(|it| it.as_deref().unwrap_or("none"));
                write!(out, "{}: {old} → {new}", self.what)
            }
        }
    }
}

/// A piece of an op's line. Names of values are equal if the values correspond, whatever they are called.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    /// As it is written.
    pub text: &'a str,
    /// For the name of a value: the value on the new side, if it is there.
    value: Option<Option<ValueId>>,
}

impl PartialEq for Word<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && (self.value.is_some() || self.text == other.text)
    }
}

impl<'a> Word<'a> {
    /// The words of a text in which names count as they are.
    pub fn split(text: &'a str) -> impl Iterator<Item = Self> {
        text.split_inclusive([' ', ',', '(', ')', '{', '}']).map(|text| Word { text, value: None })
    }
}

impl<'a> Diff<'a> {
    /// In the order of the new text, with each removed op where it was.
    pub fn rows(&self) -> Vec<Row> {
        let changes = &self.changes;
        let moved: FxHashSet<_> = changes.moved.iter().copied().collect();
        let altered: FxHashSet<_> = changes.altered().chain(changes.added.iter().copied()).collect();
        let mut rows: Vec<_> = (self.new.ops.iter().zip(0..).filter(|(op, _)| altered.contains(op)))
            .map(|(&op, at)| ((at, 1), Row { old: self.source(op), new: Some(op), moved: moved.contains(&op) }))
            .collect();
        let mut next = 0;
        for &op in &self.old.ops {
            match self.heir(op) {
                Some(new) if !moved.contains(&new) => next = self.new.index[new] + 1,
                Some(_) => {}
                None => rows.push(((next, 0), Row { old: Some(op), new: None, moved: false })),
            }
        }
        rows.order_by_key(|(place, _)| *place);
        rows.into_iter().map(|(_, row)| row).collect()
    }

    /// How an op of the new side differs from what it was.
    pub fn differences(&self, after: OpId) -> Vec<Difference> {
        let Some(before) = self.source(after) else { return Vec::new() };
        let sides = [(&self.old, before), (&self.new, after)];
        let mut found = Vec::new();
        let mut compare = |what: &str, [old, new]: [Option<(u64, String)>; 2]| {
            if old.as_ref().map(|it| it.0) != new.as_ref().map(|it| it.0) {
                let [old, new] = [old, new].map(|it| it.map(|(_, text)| text));
                // A resource has the same name, or a long value the same start.
                found.push(match old == new {
                    true => Difference { what: format!("the contents of {what}"), old: None, new: None },
                    false => Difference { what: what.into(), old, new },
                });
            }
        };
        compare("name", sides.map(|(side, op)| Some((side.of(op).name, side.ir.op_name(op).into()))));
        let mut attrs = BTreeMap::<&str, [_; 2]>::new();
        for (index, (side, op)) in sides.into_iter().enumerate() {
            for attr in side.ir.attrs(op).filter(|&attr| side.counts(attr)) {
                let text = side.ir.context.attr_preview(attr.value, QUOTED);
                attrs.entry(&side.ir[attr.name]).or_default()[index] = Some((side.attr(attr.value), text));
            }
        }
        attrs.into_iter().for_each(|(name, values)| compare(&format!("attribute {name}"), values));
        compare("result types", sides.map(|(side, op)| types(side, side.ir[op].results().iter().copied())));
        let arguments =
            sides.map(|(side, op)| types(side, side.ir.blocks_of(op).flat_map(|it| side.ir[it].args()).copied()));
        compare("block argument types", arguments);
        let count = |count: usize| Some((count as u64, count.to_string()));
        compare("number of operands", sides.map(|(side, op)| count(side.ir[op].operands().len())));
        compare("number of regions", sides.map(|(side, op)| count(side.ir[op].regions().len())));
        compare("types of outside inputs", sides.map(|(side, op)| types(side, side.undefined_operands(op))));
        if self.old.ir[before].regions().len() == self.new.ir[after].regions().len() {
            compare(
                "arguments of each block",
                sides.map(|(side, op)| Some((side.block_shape(op), block_shape(side, op)))),
            );
        }
        let bare = |what: &str| Difference { what: what.into(), old: None, new: None };
        if found.is_empty() && self.old.syntax(before) != self.new.syntax(after) {
            let [old, new] = sides.map(|(side, op)| Some(side.words(op).join(" ").chars().take(QUOTED).collect()));
            found.push(Difference { old, new, ..bare("text") });
        }
        let has_other_resources = self.old.definitions.external != self.new.definitions.external;
        found.extend((after == self.new.ops[0] && has_other_resources).then(|| bare("external resources")));
        found.extend((!self.has_same_block_order(before, after)).then(|| bare("order of blocks")));
        found.extend((!self.has_same_successors(before, after)).then(|| bare("successors")));
        for index in self.rewired(before, after) {
            let [old, new] = sides.map(|(side, op)| side.ir[op].operand(index as usize).map(|it| origin(side, it)));
            found.push(Difference { what: format!("operand {index}"), old, new });
        }
        found
    }

    /// Where the ops of a row start, and the words from there to the end of their first lines.
    pub fn lines(&self, Row { old, new, .. }: Row) -> [Option<(Span, Vec<Word<'a>>)>; 2] {
        [old.and_then(|op| line(&self.old, op, |it| self.value_heir(it))), new.and_then(|op| line(&self.new, op, Some))]
    }
}

fn types(side: &Fingerprints, values: impl Iterator<Item = ValueId>) -> Option<(u64, String)> {
    let mut hash = 0;
    let mut texts = Vec::new();
    for value in values {
        hash = mix(hash, side.type_of(value));
        texts.push(side.ir[value].ty().map_or("?".into(), |ty| side.ir.context.type_text(ty)));
    }
    (!texts.is_empty()).then(|| (hash, texts.join(", ").chars().take(QUOTED).collect()))
}

/// Such as `{2, 0} {1}`: each region, with the number of arguments of each of its blocks.
fn block_shape(side: &Fingerprints, op: OpId) -> String {
    let ir = side.ir;
    let counts = |region: &RegionId| ir[*region].blocks().iter().map(|&it| ir[it].args().len().to_string());
    let regions =
        ir[op].regions().iter().map(|region| format!("{{{}}}", counts(region).collect::<Vec<_>>().join(", ")));
    shortened(&regions.collect::<Vec<_>>().join(" "), QUOTED)
}

/// A name alone would not do: the same one may be another value on the other side.
fn origin(side: &Fingerprints, value: ValueId) -> String {
    let name = side.ir.value_name(value).unwrap_or_default();
    side.ir[value].defining_op().map_or(name.clone(), |op| format!("{name} ({})", side.ir.op_name(op)))
}

fn line<'a>(
    side: &Fingerprints<'a>,
    op: OpId,
    on_new_side: impl Fn(ValueId) -> Option<ValueId>,
) -> Option<(Span, Vec<Word<'a>>)> {
    let ir = side.ir;
    let whole = side.ir[op].span()?;
    let first = whole.of(side.text).lines().next()?;
    let span = Span { start: whole.start, end: whole.start + first.len() as u32 };
    let defined = ir[op].results().iter().chain(ir.blocks_of(op).flat_map(|block| ir[block].args()));
    let used = ir[op].operands().enumerate().map(|(index, value)| (ir[op].operand_span(index), value));
    let names = defined.map(|&value| (ir[value].span(), value)).chain(used);
    let mut names: Vec<_> = names.filter_map(|(name, value)| Some((name?, value))).collect();
    names.order();
    let mut words = Vec::new();
    let mut start = span.start;
    for (name, value) in names {
        if start <= name.start && name.end <= span.end {
            words.extend(Word::split(Span { start, end: name.start }.of(side.text)));
            words.push(Word { text: name.of(side.text), value: Some(on_new_side(value)) });
            start = name.end;
        }
    }
    words.extend(Word::split(Span { start, end: span.end }.of(side.text)));
    Some((span, words))
}
