//! Some ops as a text of their own.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dialect::Trait;
use crate::ir::OpId;
use crate::layout::Target;
use crate::sort::Sort;
use crate::syntax;
use crate::workspace::Workspace;

/// Each `#name` and `!name` in `text`.
fn alias_names(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(['#', '!']).map(|(at, _)| {
        let name = text[at + 1..].split(|c: char| !c.is_alphanumeric() && !"_$.-".contains(c)).next();
        &text[at..=at + name.map_or(0, str::len)]
    })
}

/// The lines of `text` that define the aliases which `body` needs, in their order.
fn definitions<'a>(text: &'a str, body: &str) -> Vec<&'a str> {
    let defined = |line: &'a str| {
        let name = alias_names(line).next()?;
        line.trim_start().strip_prefix(name)?.trim_start().starts_with('=').then_some((name, line))
    };
    let mut unused: FxHashMap<_, _> = text.lines().filter_map(defined).collect();
    let (mut wanted, mut lines): (Vec<_>, Vec<&str>) = (alias_names(body).collect(), Vec::new());
    while let Some(name) = wanted.pop() {
        if let Some(line) = unused.remove(name) {
            wanted.extend(alias_names(line));
            lines.push(line);
        }
    }
    lines.order_by_key(|line| line.as_ptr());
    lines
}

impl Workspace {
    /// The function that the selection is in, or else the one that is shown alone.
    pub(super) fn selected_function(&self) -> Option<OpId> {
        let op = self.selected_op().or(self.entered).filter(|&op| self.ir.is_live(op))?;
        let describer = self.describer();
        [op].into_iter().chain(self.ir.ancestors(op)).find(|&op| describer.has(op, Trait::Function))
    }

    /// Several gathered ops, or an op with regions, as they are. Anything else comes with its direct neighbours.
    pub(super) fn selected_ops(&self) -> Vec<OpId> {
        let (ir, gathered) = (&self.ir, self.gathered());
        let values: Vec<_> = match self.selection {
            Some(Target::Op(op)) if gathered.len() == 1 && ir[op].regions().is_empty() => {
                ir[self.wrapper(op)].results().to_vec()
            }
            Some(Target::Op(_)) | None => return gathered.into_iter().map(|op| self.wrapper(op)).collect(),
            Some(target) => self.value_of(target).into_iter().collect(),
        };
        let inputs = self.selection.into_iter().flat_map(|it| if let Target::Op(op) = it { Some(op) } else { None });
        let inputs = inputs.flat_map(|op| self.inputs(op).map(|(_, value)| value));
        let producers = inputs.chain(values.iter().copied()).filter_map(|value| ir[value].defining_op());
        let users = values.iter().flat_map(|&value| ir.uses(value)).map(|at| at.op);
        let own = gathered.into_iter().filter(|&op| ir[op].regions().is_empty());
        producers.chain(users).chain(own).map(|op| self.wrapper(op)).collect()
    }

    /// `ops` as they are at this step, after the aliases that they use. Their other inputs are left undefined.
    pub(super) fn excerpt(&self, ops: &[OpId]) -> String {
        let (ir, chosen) = (&self.ir, ops.iter().copied().collect::<FxHashSet<_>>());
        let printed = syntax::print(&self.source, ir, &self.dialects);
        let is_outermost = |op: &OpId| chosen.contains(op) && !ir.ancestors(*op).any(|outer| chosen.contains(&outer));
        let mut body = String::new();
        for spans in ir.all_ops().filter(is_outermost).filter_map(|op| printed.ops.get(op)) {
            let (before, text) = printed.text[..spans.whole.end as usize].split_at(spans.whole.start as usize);
            let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
            text.lines().for_each(|line| body.extend([line.strip_prefix(indent).unwrap_or(line), "\n"]));
        }
        definitions(&printed.text, &body).into_iter().flat_map(|line| [line, "\n"]).chain([&*body]).collect()
    }
}
