//! How two readings differ, as the rows that the page lists.

use rustc_hash::{FxHashMap, FxHashSet};

use super::protocol::ChangeRow;
use crate::analysis::{Diff, Row, Side};
use crate::ir::{Changes, OpId};
use crate::layout::Target;
use crate::source::LineIndex;
use crate::workspace::diff_line::DiffLine;

const ROW_LIMIT: usize = 300;

#[derive(Default)]
pub(super) struct Comparison {
    pub changes: Changes,
    /// With their names, which the new reading does not know.
    pub removed: Vec<(OpId, String)>,
    /// An op at the place of the first change.
    pub focus: Option<OpId>,
    pub counts: [usize; 3],
    pub rows: Vec<ChangeRow>,
}

impl Comparison {
    /// `diffs` are of the parts of the same two texts.
    pub fn new(diffs: &[Diff], is_whole: bool) -> Self {
        let mut all = Comparison { counts: Diff::total(diffs), ..Comparison::default() };
        for diff in diffs.iter().filter(|diff| !diff.changes.is_empty()) {
            let rows = diff.rows();
            let [old, new] = diff.sides();
            // A part that only the old text has is compared with an empty one, which is not shown.
            let is_shown = !new.text.is_empty();
            if is_shown {
                all.focus = all.focus.or_else(|| focus(diff, &rows));
                all.removed.extend(diff.changes.removed.iter().map(|&op| (op, old.ir.op_name(op).into())));
                all.changes.added.extend(&diff.changes.added);
                all.changes.changed.extend(&diff.changes.changed);
                // An implicit op is seen only as a part of the op around it.
                let implicit = rows.iter().filter_map(|row| row.new).filter(|&op| new.ir[op].span().is_none());
                let around: FxHashSet<_> = implicit.filter_map(|op| new.written(op)).collect();
                let listed: FxHashSet<_> = rows.iter().filter_map(|row| row.new).collect();
                all.changes.changed.extend(around.difference(&listed));
                all.changes.moved.extend(&diff.changes.moved);
                all.changes.rewired.extend(&diff.changes.rewired);
            }
            if all.rows.len() < ROW_LIMIT {
                let rows = change_rows(diff, rows, is_whole).take(ROW_LIMIT - all.rows.len());
                all.rows.extend(rows.map(|row| ChangeRow { target: row.target.filter(|_| is_shown), ..row }));
            }
        }
        all
    }
}

fn focus(diff: &Diff, rows: &[Row]) -> Option<OpId> {
    let [old, new] = diff.sides();
    let touched = rows.iter().filter_map(|row| new.written(row.new?));
    let beside_removed = || {
        let &first = diff.changes.removed.first()?;
        std::iter::successors(Some(first), |&op| old.ir[op].next().or(old.ir.parent(op))).find_map(|op| diff.heir(op))
    };
    touched.clone().find(|&op| new.ir[op].regions().is_empty()).or(touched.clone().next()).or_else(beside_removed)
}

fn describe(diff: &Diff, row: Row) -> Vec<String> {
    let differences = row.new.map(|op| diff.differences(op)).unwrap_or_default();
    row.moved.then(|| "moved".into()).into_iter().chain(differences.iter().map(ToString::to_string)).collect()
}

/// Each row with what to say of it, and the number of ops that it stands for. An op that the text leaves implicit, as
/// in a short `reduce`, has no line of its own, and so goes into the row of the op around it.
fn merge_implicit(diff: &Diff, rows: Vec<Row>) -> Vec<(Row, Vec<String>, usize)> {
    let [old, new] = diff.sides();
    let listed: FxHashSet<_> = rows.iter().map(|row| (row.old, row.new)).collect();
    let mut merged = Vec::<(Row, Vec<String>, usize)>::new();
    let mut places = FxHashMap::default();
    for row in rows {
        let is_written = |side: Side, op: Option<OpId>| op.is_some_and(|op| side.ir[op].span().is_some());
        let around = match (row.old.and_then(|op| old.written(op)), row.new.and_then(|op| new.written(op))) {
            _ if is_written(old, row.old) || is_written(new, row.new) => None,
            (_, Some(op)) => Some((diff.source(op), Some(op))),
            (Some(op), _) => Some((Some(op), diff.heir(op))),
            (None, None) => None,
        };
        let (before, after) = around.unwrap_or((row.old, row.new));
        if !places.contains_key(&(before, after)) && merged.len() == ROW_LIMIT {
            break;
        }
        let at = *places.entry((before, after)).or_insert(merged.len());
        if at == merged.len() {
            merged.push((Row { old: before, new: after, moved: false }, Vec::new(), 0));
        }
        let (_, how, ops) = &mut merged[at];
        *ops += 1;
        match (around, row.old, row.new) {
            (None, ..) => how.extend(describe(diff, row)),
            // What is inside comes and goes with it.
            (Some(pair @ ((None, _) | (_, None))), ..) if listed.contains(&pair) => {}
            (_, Some(op), None) => how.push(format!("removes {} inside", old.ir.op_name(op))),
            (_, None, Some(op)) => how.push(format!("adds {} inside", new.ir.op_name(op))),
            (_, _, Some(op)) => how.push(format!("{} inside: {}", new.ir.op_name(op), describe(diff, row).join(", "))),
            (_, None, None) => {}
        }
    }
    merged
}

fn change_rows<'a>(diff: &'a Diff<'a>, rows: Vec<Row>, is_whole: bool) -> impl Iterator<Item = ChangeRow> + use<'a> {
    let sides = diff.sides();
    let lines = sides.map(|side| LineIndex::new(side.text));
    // The old side may be one function without its module. Its lines are counted as if it were in the new one.
    let first_line =
        |at: usize| sides[at].ir[sides[at].root].span().map_or(1, |span| lines[at].position(span.start).line);
    let skipped = [if is_whole { 0 } else { first_line(1).saturating_sub(first_line(0)) }, 0];
    merge_implicit(diff, rows).into_iter().map(move |(row, how, ops)| {
        let words = diff.lines(row);
        let line = |side: usize| {
            let (span, own) = words[side].as_ref()?;
            let number = skipped[side] + lines[side].position(span.start).line;
            Some(DiffLine::new(side == 1, number as usize, own, words[1 - side].as_ref().map(|(_, it)| &it[..])))
        };
        ChangeRow { lines: [0, 1].map(line), how: how.join("; "), target: row.new.map(Target::Op), ops }
    })
}
