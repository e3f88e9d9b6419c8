//! Puts one box in the place of each group of ops, with the edges that cross its border.

use rustc_hash::{FxHashMap, FxHashSet};

use super::NONE;
use super::plan::{Values, WIDE};
use super::subject::{Body, Feed, Group, GroupKind, Input, MOST_APART, Subject};
use crate::ir::{Def, Ir, OpId, ValueId};
use crate::source::count;

/// Replaces the ops of each group by one, which stands where the first of them did. An op of several is in the first.
pub(super) fn gather(ir: &Ir, mut groups: Vec<Group>, subjects: &mut Vec<Subject>) {
    if groups.is_empty() {
        return;
    }
    let mut number = FxHashMap::<OpId, usize>::default();
    number.reserve(subjects.len());
    for (index, group) in groups.iter_mut().enumerate() {
        group.members.retain(|&op| *number.entry(op).or_insert(index) == index);
    }
    let source = |value: ValueId| number.get(&ir[value].defining_op()?).copied();
    let mut outputs = vec![Values::default(); groups.len()];
    let mut inputs = outputs.clone();
    let mut is_placed = vec![false; groups.len()];
    subjects.retain(|subject| {
        let Subject::Op(plan) = subject else { return true };
        let own = number.get(&plan.op).copied();
        for input in plan.inputs.iter().chain(&plan.captures).filter(|input| input.feed == Feed::Stub) {
            let from = source(input.value);
            if from != own {
                from.map(|from| outputs[from].insert(input.value));
                own.map(|own| inputs[own].insert(input.value));
            }
        }
        own.is_none_or(|own| !std::mem::replace(&mut is_placed[own], true))
    });
    for (group, outputs) in groups.iter_mut().zip(outputs) {
        group.outputs = outputs.into_iter().collect();
    }
    let is_bundled: Vec<bool> = groups.iter().map(Group::is_bundled).collect();
    let has_sections = groups.iter().any(|group| group.kind != GroupKind::Scope);
    let paths = Paths::new(&groups, &inputs, &source);
    let mut groups: Vec<_> = groups.into_iter().map(Some).collect();
    for subject in subjects {
        let Subject::Op(plan) = subject else { continue };
        let own = number.get(&plan.op).and_then(|&own| Some((own, groups[own].take()?)));
        if let Some((own, _)) = own {
            let input = |&value| Input { value, user: plan.op, operand: NONE, feed: Feed::Stub };
            plan.inputs = inputs[own].iter().map(input).collect();
        } else if !has_sections || plan.inputs.len() <= WIDE / 2 || !plan.captures.is_empty() {
            continue;
        }
        // One edge stands for all that come from one port.
        let from = |input: &Input| source(input.value).filter(|_| input.feed == Feed::Stub);
        let mut bundles = FxHashSet::default();
        plan.inputs.retain(|input| from(input).is_none_or(|from| !is_bundled[from] || bundles.insert(from)));
        let implied = paths.before(plan.inputs.iter().filter_map(from));
        let is_section = own.as_ref().is_some_and(|(_, group)| matches!(group.kind, GroupKind::Section { .. }));
        let is_argument = |input: &Input| matches!(ir[input.value].def(), Def::Argument(..));
        let mut loose = 0;
        let is_distant = |input: &mut Input| match from(input) {
            Some(from) => paths.is_tangled && paths.bits[from] & implied != 0,
            None if is_section && !is_argument(input) => {
                loose += 1;
                loose > MOST_APART
            }
            None => false,
        };
        let distant: Vec<_> = plan.inputs.extract_if(.., is_distant).collect();
        if let Some((_, mut group)) = own {
            let arguments = plan.inputs.iter().filter(|input| is_argument(input)).count();
            if arguments > if group.kind == GroupKind::Scope { MOST_APART } else { 0 } {
                plan.inputs.retain(|input| !is_argument(input));
                if !matches!(group.kind, GroupKind::Parameter(_)) {
                    group.detail += &format!(" · {}", count(arguments, "argument"));
                }
            }
            if !distant.is_empty() {
                group.detail += &format!(" · ↑{}", distant.len());
            }
            plan.captures.clear();
            plan.body = Body::Folded;
            plan.group = Some(Box::new(group));
        }
        plan.inputs.extend(distant.into_iter().map(|input| Input { operand: NONE, feed: Feed::Spelled, ..input }));
    }
}

/// Which sections lead to which. Each of the first 64 has a bit.
struct Paths {
    bits: Vec<u64>,
    /// For each group, the sections that lead to it.
    sources: Vec<u64>,
    /// Whether so many edges run beside a longer path that they would hide it, as in a training step.
    is_tangled: bool,
}

impl Paths {
    fn new(groups: &[Group], inputs: &[Values], source: &dyn Fn(ValueId) -> Option<usize>) -> Self {
        const MOST_SHORTCUTS: u32 = 4;
        let mut paths = Paths { bits: vec![0; groups.len()], sources: vec![0; groups.len()], is_tangled: false };
        let mut shortcuts = 0;
        let sections = (0..groups.len()).filter(|&own| matches!(groups[own].kind, GroupKind::Section { .. }));
        for (own, bit) in sections.zip(0..u64::BITS) {
            let from = || inputs[own].iter().filter_map(|&value| source(value));
            let direct = from().fold(0, |bits, from| bits | paths.bits[from]);
            let implied = paths.before(from());
            shortcuts += (direct & implied).count_ones();
            paths.sources[own] = direct | implied;
            paths.bits[own] = 1 << bit;
        }
        Paths { is_tangled: shortcuts > MOST_SHORTCUTS, ..paths }
    }

    /// The sections that lead to any of `groups`.
    fn before(&self, groups: impl Iterator<Item = usize>) -> u64 {
        groups.fold(0, |bits, group| bits | self.sources[group])
    }
}
