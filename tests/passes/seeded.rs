//! Known edits in a graph of identical layers, where an op has many lookalikes.

use irscope::analysis::{Diff, Side};
use std::collections::BTreeSet;

#[derive(Clone, PartialEq)]
struct Op {
    id: usize,
    kind: usize,
    attr: usize,
    /// Ids. 0 is the argument.
    operands: [usize; 2],
}

fn layers(random: &mut fastrand::Rng) -> Vec<Op> {
    let shape = |_| (random.usize(..6), random.usize(..2), [1, random.usize(1..12)]);
    let layer: Vec<_> = (0..40).map(shape).collect();
    let op = |(id, &(kind, attr, back)): (usize, &(_, _, [usize; 2]))| Op {
        id,
        kind,
        attr,
        operands: back.map(|it| id.saturating_sub(it)),
    };
    (1..=1000).zip(layer.iter().cycle()).map(op).collect()
}

/// Values are numbered by their place, as MLIR does. Op `n` is on line `n + 2`.
fn text(ops: &[Op]) -> String {
    let numbers: std::collections::HashMap<_, _> = ops.iter().map(|op| op.id).zip(1..).chain([(0, 0)]).collect();
    let line = |Op { id, kind, attr, operands: [a, b] }: &Op| {
        let [id, a, b] = [id, a, b].map(|id| numbers[id]);
        format!("%{id} = \"t.k{kind}\"(%{a}, %{b}) {{a = {attr}}} : (i8, i8) -> i8\n")
    };
    format!("func.func @f(%0: i8) {{\n{}return\n}}", ops.iter().map(line).collect::<String>())
}

fn edit(ops: &mut Vec<Op>, new_id: usize, random: &mut fastrand::Rng) {
    let at = random.usize(12..ops.len());
    let earlier = ops[at - random.usize(1..12)].id;
    match random.usize(..4) {
        0 => ops[at].attr += 2,
        1 => ops[at].operands[1] = earlier,
        2 => {
            let input = std::mem::replace(&mut ops[at].operands[0], new_id);
            ops.insert(at, Op { id: new_id, kind: random.usize(..6), attr: 0, operands: [input, earlier] });
        }
        _ => {
            let gone = ops.remove(at);
            ops.iter_mut()
                .flat_map(|op| &mut op.operands)
                .filter(|it| **it == gone.id)
                .for_each(|it| *it = gone.operands[0]);
        }
    }
}

#[test]
fn known_edits_are_reported_and_little_else() {
    let mut known = 0;
    let mut missed = 0;
    let mut extra = 0;
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let old = layers(&mut random);
        let mut new = old.clone();
        (0..[1, 5, 20][seed as usize % 3]).for_each(|count| edit(&mut new, 2000 + count, &mut random));
        let removed = old.iter().filter(|op| new.iter().all(|it| it.id != op.id));
        let touched = new.iter().filter(|op| old.get(op.id - 1) != Some(op));
        let expected: BTreeSet<_> = removed.chain(touched).map(|op| op.id).collect();

        let sides = [crate::read(&text(&old)), crate::read(&text(&new))];
        let diff = Diff::new(Side::parts(&sides[0]).next().unwrap(), Side::parts(&sides[1]).next().unwrap());
        let id = |side: usize, op: irscope::ir::OpId| {
            let line = sides[side].text[..sides[side].ir[op].span().unwrap().start as usize].lines().count();
            [&old, &new][side][line - 1].id
        };
        let rows = diff.rows().into_iter();
        let found: BTreeSet<_> =
            rows.map(|row| row.new.map_or_else(|| id(0, row.old.unwrap()), |op| id(1, op))).collect();
        known += expected.len();
        missed += expected.difference(&found).count();
        extra += found.difference(&expected).count();
    }
    println!("{known} ops edited, {missed} not reported, {extra} others reported");
    assert!(50 * missed <= known && 20 * extra <= known, "{known} {missed} {extra}");
}
