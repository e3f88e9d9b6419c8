//! What the box of a section says: the ops that do its work, those that tell it from the others, and how copies differ.

use std::cmp::Reverse;
use std::ops::Range;

use super::parts::Part;
use super::sequence::Sequence;
use crate::analysis::{arithmetic, arithmetic_text};
use crate::dialect::Trait;
use crate::ir::{Ir, OpId};
use crate::layout::describe::clip;
use crate::layout::metrics::split_name;
use crate::layout::subject::{Group, GroupKind};
use crate::layout::{Tone, scopes_of};
use crate::sort::Sort;
use crate::source::count;

/// The most characters of a list of names, and the most lines that describe one copy.
const LIST_LIMIT: usize = 28;
const COPY_LINES: usize = 3;
/// A copy of up to so many steps is spelled out.
const SPELLED: usize = 6;

pub(super) fn bare_name(ir: &Ir, op: OpId) -> &str {
    split_name(ir.op_name(op)).1
}

/// As many of `names` as fit, and at least one.
fn list(names: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    for name in names {
        if text.is_empty() {
            text = clip(&name, LIST_LIMIT);
        } else if text.len() + 2 + name.len() <= LIST_LIMIT {
            text = text + ", " + &name;
        } else {
            break;
        }
    }
    text
}

fn joined(words: &[&str]) -> String {
    words.iter().copied().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" · ")
}

impl Sequence<'_, '_> {
    pub fn group(&self, part: &Part) -> Group {
        let describer = self.describer;
        let ir = describer.ir;
        let members = self.ops_of(&part.steps).to_vec();
        let mut ops = 0;
        let mut work = 0u64;
        let mut has_effects = false;
        for op in members.iter().flat_map(|&op| ir.walk(op)) {
            ops += 1;
            work = work.saturating_add(describer.def(op).and_then(|def| arithmetic(ir, def, op)).unwrap_or(0));
            has_effects |= ir[op].results().is_empty() && ir[op].next().is_some();
        }
        let period = part.period.unwrap_or(part.steps.len());
        let copies = part.steps.len() / period;
        let first = part.steps.start..part.steps.start + period;
        let [scope, main, others] = self.describe(&first);
        let work = if work == 0 || main.is_empty() { String::new() } else { arithmetic_text(work) };
        let size = joined(&[&count(ops, "op"), &work]);
        let (title, detail) = if copies > 1 {
            let line = |piece: Part| {
                let [scope, main, others] = self.describe(&piece.steps);
                joined(&[&scope, &main, &others])
            };
            let mut lines = match period {
                ..=SPELLED => vec![clip(&first.map(|step| self.label(step)).collect::<Vec<_>>().join(", "), 56)],
                _ => self.pieces(first, COPY_LINES).into_iter().map(line).collect(),
            };
            lines.extend(self.differences(&part.steps, period));
            lines.push(size);
            (format!("block ×{copies}"), lines.join("\n"))
        } else {
            let (title, rest) =
                if scope.is_empty() { (joined(&[&main, &others]), "") } else { (joined(&[&scope, &main]), &*others) };
            if title.is_empty() { (self.label(first.start), size) } else { (title, joined(&[rest, &size])) }
        };
        let kind = GroupKind::Section { copies: copies as u32, does_work: !main.is_empty(), has_effects };
        Group::new(kind, title, detail, members)
    }

    /// Its callee, or else its name.
    fn label(&self, step: usize) -> String {
        let op = self.describer.face(self.op(step));
        self.describer.symbols(op).next().map_or_else(|| bare_name(self.describer.ir, op).into(), |it| format!("@{it}"))
    }

    /// The name scope that most steps are in, the ops that do the work, and those that are rarest elsewhere.
    fn describe(&self, steps: &Range<usize>) -> [String; 3] {
        let describer = self.describer;
        let ir = describer.ir;
        // For each name, its first step and how many have it.
        let mut names = rustc_hash::FxHashMap::default();
        for step in steps.clone() {
            names.entry(ir[describer.face(self.op(step))].name()).or_insert((step, 0)).1 += 1;
        }
        let tone = |step| describer.tone(describer.face(self.op(step)));
        let rank = |name, step, here: u32| {
            let share = u64::from(here) * 1_000_000 / u64::from(self.counts[&name]);
            Reverse((share, tone(step) != Tone::Elementwise, step))
        };
        let mut names: Vec<_> =
            names.into_iter().map(|(name, (step, here))| (rank(name, step, here), step, here)).collect();
        names.order();
        let main = names.iter().filter(|it| tone(it.1) == Tone::Heavy).map(|&(_, step, here)| match here {
            1 => self.label(step),
            _ => format!("{here} {}", self.label(step)),
        });
        let is_minor = |step| tone(step) == Tone::Quiet || describer.has(self.op(step), Trait::Reshapes);
        let others = names.iter().filter(|it| tone(it.1) != Tone::Heavy && !is_minor(it.1));
        [self.scope(steps).unwrap_or_default(), list(main), list(others.take(3).map(|it| self.label(it.1)))]
    }

    fn scope(&self, steps: &Range<usize>) -> Option<String> {
        let ir = self.describer.ir;
        let holds = |scope: &&str| {
            let inside = steps.clone().filter(|&step| scopes_of(ir, self.op(step)).any(|other| other == *scope));
            4 * inside.count() >= 3 * steps.len()
        };
        // The outermost is that of the whole function.
        let scopes: Vec<_> = scopes_of(ir, self.op(steps.start + steps.len() / 2)).take(8).take_while(holds).collect();
        let [.., outer, inner] = scopes[..] else { return None };
        Some(clip(&inner[outer.len() + 1..], LIST_LIMIT))
    }

    /// Which copies differ from the first, and in what.
    fn differences(&self, steps: &Range<usize>, period: usize) -> Option<String> {
        let mut whats: Vec<&str> = Vec::new();
        let mut copies = Vec::new();
        for step in steps.start + period..steps.end {
            let copy = (step - steps.start) / period + 1;
            let mut note = |what| {
                whats.extend((whats.len() < 8 && !whats.contains(&what)).then_some(what));
                copies.extend((copies.last() != Some(&copy)).then_some(copy));
            };
            self.compare(step, &(steps.start..steps.start + period), &mut note);
        }
        let shown = list(whats.iter().map(|&what| what.into()));
        let more = if shown.split(", ").count() < whats.len() { ", …" } else { "" };
        Some(match copies[..] {
            [] => return None,
            [copy] => format!("≠ copy {copy} differs in {shown}{more}"),
            _ => format!("≠ {} copies differ in {shown}{more}", copies.len()),
        })
    }

    /// Where a copy differs, if it is the only one of many that does.
    pub fn odd_step(&self, part: &Part) -> Option<usize> {
        let period = part.period.filter(|period| part.steps.len() > 2 * period)?;
        let first_copy = part.steps.start..part.steps.start + period;
        let mut odd = (first_copy.end..part.steps.end).filter(|&step| self.difference(step, &first_copy).is_some());
        let copy = |step: usize| (step - first_copy.start) / period;
        odd.next().filter(|&first| odd.all(|step| copy(step) == copy(first)))
    }

    /// In what `step` differs from its like in the first copy. Types are left out, since its edges show them.
    pub fn difference(&self, step: usize, first_copy: &Range<usize>) -> Option<String> {
        let mut whats: Vec<&str> = Vec::new();
        self.compare(step, first_copy, &mut |what| {
            whats.extend((what != "types" && !whats.contains(&what)).then_some(what))
        });
        (!whats.is_empty()).then(|| format!("≠ first copy: {}", list(whats.into_iter().map(String::from))))
    }

    /// Calls `note` with each thing in which `step` differs from its like in the first copy.
    fn compare<'s>(&'s self, step: usize, first_copy: &Range<usize>, note: &mut dyn FnMut(&'s str)) {
        let offset = (step - first_copy.start) % first_copy.len();
        if !self.wiring(step, step - offset).eq(self.wiring(first_copy.start + offset, first_copy.start)) {
            note("wiring");
        }
        let [a, b] = [first_copy.start + offset, step].map(|step| self.op(step));
        let describer = self.describer;
        let ir = describer.ir;
        let types = |op: OpId| ir[op].results().iter().copied().chain(ir[op].operands()).map(|value| ir[value].ty());
        let dicts = |op: OpId| [ir[op].properties(), ir[op].attributes()];
        let constants =
            |op: OpId| ir[op].operands().map(|value| describer.chip_constant(ir[value].defining_op()?).map(dicts));
        for (a, b) in ir.walk(a).zip(ir.walk(b)) {
            if !types(a).eq(types(b)) {
                note("types");
            }
            if !constants(a).eq(constants(b)) {
                note("constants");
            }
            if dicts(a) != dicts(b) {
                let names = ir.attrs(a).chain(ir.attrs(b)).map(|attr| &ir[attr.name]);
                names.filter(|name| ir.attr(a, name) != ir.attr(b, name)).for_each(&mut *note);
            }
        }
    }
}
