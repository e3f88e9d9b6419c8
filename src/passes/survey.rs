//! What each run of a log did. This takes reading the IR, so it is done a run at a time.

use indexmap::IndexSet;
use std::collections::BTreeMap;

use super::anchor::{dumped_op, outline_of};
use super::log::Log;
use super::outline::Path;
use super::runs::Run;
use crate::analysis::Diff;
use crate::dialect::Dialects;
use crate::syntax::Parsed;

/// Each symbol has a count for each dialect, so the ops of any further ones are not counted.
const MAX_DIALECTS: usize = 256;

/// What one run did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    /// How many ops it added, removed and altered; unless the log does not tell.
    pub counts: Option<[usize; 3]>,
    /// The same for it and the runs of [`Run::shared_with`] together, if there are any.
    pub shared_counts: Option<[usize; 3]>,
    /// Whether the IR before or after it is in the log, but not all of that could be read.
    pub is_unread: bool,
    /// How many ops of each of [`Survey::dialects`] the program has afterwards, as far as it is known.
    pub ops: Vec<usize>,
}

impl Effect {
    /// `None` if the log does not tell.
    pub fn changed(&self) -> Option<bool> {
        self.counts.map(|counts| counts != [0; 3])
    }
}

/// The effects of the runs of a log. Call [`Survey::advance`] until it gives `None`.
#[derive(Default)]
pub struct Survey {
    /// Of the first runs.
    pub effects: Vec<Effect>,
    /// In the order in which they were met.
    pub dialects: IndexSet<String>,
    /// The ops by the function or module that they are in, so that a run on one function needs only that one read.
    by_path: BTreeMap<Path, Vec<usize>>,
    total: Vec<usize>,
    /// The compilation that those counts are of, and whether they cover all of its program.
    counted: Option<(usize, bool)>,
    /// What the last run left, which is often what the next one starts with.
    last: Option<Parsed>,
}

/// Whether the text has dots for some ops, as `--mlir-print-skip-regions` prints.
fn leaves_ops_out(Parsed { ir, .. }: &Parsed) -> bool {
    ir.all_ops().flat_map(|op| ir.blocks_of(op)).any(|block| ir[block].is_elided())
}

/// Whether nothing of the program is missing from `parsed`, so that a diff would find any change.
pub(crate) fn is_fully_read(parsed: &Parsed) -> bool {
    !parsed.has_errors() && !leaves_ops_out(parsed)
}

fn count_changes(log: &Log, run: &Run, old: &Parsed, new: &Parsed) -> Option<[usize; 3]> {
    if !is_fully_read(old) || !is_fully_read(new) {
        return None;
    }
    let diffs = match run.anchor {
        Some(_) => vec![Diff::of_dumps(dumped_op(old)?, dumped_op(new)?)],
        None => log.compare(old, new),
    };
    Some(Diff::total(&diffs))
}

impl Survey {
    /// Looks at one more run. Gives how many bytes that took, or `None` once there are no more.
    pub fn advance(&mut self, log: &Log, dialects: &Dialects) -> Option<usize> {
        let run = log.runs().get(self.effects.len())?;
        let before = log.before(run).filter(|_| run.has_result);
        let after = log.after(run).unwrap_or_default();
        let size = after.len();
        let counted = Some((run.compilation, log.is_whole(run)));
        if std::mem::replace(&mut self.counted, counted) != counted && run.anchor.is_some() {
            self.count(&log.read(log.module(run), dialects), &Path::new());
        }
        let mut last = self.last.take();
        let is_same = before.as_ref() == Some(&after);
        let is_idle = is_same && last.as_ref().is_some_and(|last| last.text == after);
        let new = last.take_if(|_| is_idle).unwrap_or_else(|| log.read(after, dialects));
        let previous = self.effects.len().checked_sub(1).map(|index| &log.runs()[index].path);
        if !is_idle || previous != Some(&run.path) {
            self.count(&new, &run.path);
        }
        let is_elided = leaves_ops_out(&new);
        let has_both = before.is_some();
        let counts = before.and_then(|before| {
            if is_same {
                return (!is_elided).then_some([0; 3]);
            }
            let old = last.filter(|last| last.text == before).unwrap_or_else(|| log.read(before, dialects));
            count_changes(log, run, &old, &new)
        });
        let is_own = run.shared_with.is_empty() || is_same;
        let is_counted = !is_elided && (!new.has_errors() || new.ir.all_ops().nth(1).is_some());
        self.effects.push(Effect {
            counts: counts.filter(|_| is_own),
            shared_counts: counts.filter(|_| !is_own),
            is_unread: has_both && counts.is_none(),
            ops: if is_counted { self.total.clone() } else { Vec::new() },
        });
        self.last = Some(new).filter(|_| self.effects.len() < log.runs().len());
        Some(size)
    }

    /// Takes `parsed` as the op at `path`.
    fn count(&mut self, parsed: &Parsed, path: &Path) {
        let inside = self.by_path.range(path.clone()..).take_while(|(other, _)| other.starts_with(path));
        for path in inside.map(|(path, _)| path.clone()).collect::<Vec<_>>() {
            let earlier = self.by_path.remove(&path).unwrap_or_default();
            self.total.iter_mut().zip(earlier).for_each(|(total, count)| *total -= count);
        }
        let ir = &parsed.ir;
        let outline = outline_of(&parsed.text);
        let mut found = vec![Vec::new(); outline.items.len()];
        let mut item = 0;
        for op in ir.all_ops().filter(|&op| ir.op_name(op) != "builtin.module") {
            let dialect = ir.op_name(op).split('.').next().unwrap_or_default();
            let index = match self.dialects.get_index_of(dialect) {
                Some(index) => index,
                None if self.dialects.len() == MAX_DIALECTS => continue,
                None => self.dialects.insert_full(dialect.into()).0,
            };
            // An implicit op goes with the op before it.
            item = ir[op].span().map_or(item, |span| outline.at(span.start as usize));
            let counts = &mut found[item];
            counts.resize(counts.len().max(index + 1), 0);
            counts[index] += 1;
        }
        self.total.resize(self.dialects.len(), 0);
        for (item, counts) in outline.items.iter().zip(found) {
            self.total.iter_mut().zip(&counts).for_each(|(total, count)| *total += count);
            self.by_path.insert([&path[..], &item.path].concat(), counts);
        }
    }
}
