//! Orders a pattern's graph into clauses: down from the root, then out to users.

use indexmap::IndexSet;

use super::clauses::*;
use super::graph::{Entries, Entry, Node, NodeKind, OpNode, Sort, entries};
use super::lower::Expanded;
use crate::source::{Diagnostic, Span};

struct Planner<'a> {
    nodes: &'a [Node],
    constants: &'a mut IndexSet<ConstantText>,
    bound: Vec<bool>,
    clauses: Vec<Clause>,
    /// Ops that are bound, and whose operands, attributes and results are still to be checked.
    open: Vec<Slot>,
    /// Comparisons with the result of a call that has not been made yet.
    deferred: Vec<Clause>,
}

/// The matcher of a pattern whose head is at `head`.
pub(super) fn matcher(
    pattern: &Expanded,
    head: Span,
    constants: &mut IndexSet<ConstantText>,
) -> Result<Matcher, Diagnostic> {
    let nodes = &pattern.nodes[..pattern.rewrite];
    let bound = vec![false; pattern.nodes.len()];
    let mut planner = Planner { nodes, constants, bound, clauses: Vec::new(), open: Vec::new(), deferred: Vec::new() };
    let mut next = Some(pattern.root);
    while let Some(op) = next {
        planner.enter(op);
        while let Some(op) = planner.open.pop() {
            planner.descend(op);
        }
        planner.settle();
        next = planner.reach_user();
    }
    check_bound(pattern, &planner.bound, head)?;
    Ok(Matcher {
        root: pattern.root,
        slots: planner.bound.len(),
        clauses: planner.clauses,
        ops: (0..nodes.len()).filter(|&slot| nodes[slot].op().is_some()).collect(),
        variables: pattern.variables.clone(),
    })
}

impl Planner<'_> {
    fn emit(&mut self, test: Test, site: Site) {
        self.clauses.push(Clause { test, site });
    }

    fn spare(&mut self) -> Slot {
        self.bound.push(true);
        self.bound.len() - 1
    }

    fn name(&mut self, name: &str) -> Constant {
        self.constants.insert_full(ConstantText::Name(name.to_owned())).0
    }

    fn enter(&mut self, op: Slot) {
        self.bound[op] = true;
        self.open.push(op);
        if let Some(name) = self.nodes[op].op().and_then(|node| node.name.as_ref()) {
            let name = self.name(name);
            self.emit(Test::Name { op, name }, self.nodes[op].site);
        }
    }

    fn descend(&mut self, op: Slot) {
        let Some(node) = self.nodes[op].op() else { return };
        let at = |span| Site { span, ..self.nodes[op].site };
        let first_open = self.open.len();
        for (side, list) in [(Side::Operands, &node.operands), (Side::Results, &node.results)] {
            let Some(Entries { items, span }) = list else { continue };
            let count = items.iter().filter(|item| !self.nodes[item.slot].sort.is_range()).count();
            let at_least = count < items.len();
            if count > 0 || !at_least {
                self.emit(Test::Count { op, side, count, at_least }, at(*span));
            }
            for (&Entry { slot, span }, part) in items.iter().zip(self.parts(items)) {
                if side == Side::Operands {
                    self.place(slot, at(span), &|to| Test::Get { op, side, part, to });
                } else {
                    let of = self.spare();
                    self.emit(Test::Get { op, side, part, to: of }, at(span));
                    self.place(slot, at(span), &|to| Test::TypeOf { of, to });
                }
            }
        }
        for (name, entry) in &node.attributes {
            let name = self.name(name);
            self.place(entry.slot, at(entry.span), &|to| Test::Attribute { op, name, to });
        }
        self.open[first_open..].reverse();
    }

    fn parts(&self, items: &[Entry]) -> Vec<Part> {
        let mut ranged = false;
        let parts = items.iter().enumerate().map(|(index, item)| {
            let single = !self.nodes[item.slot].sort.is_range();
            ranged |= !single;
            match (ranged, items.len()) {
                (false, _) => Part::At(index),
                (true, 1) => Part::All,
                (true, _) => Part::From { index, single },
            }
        });
        parts.collect()
    }

    /// Has `fetch` bind `wanted`; or, if something else does that, has it compared with what `fetch` finds.
    fn place(&mut self, wanted: Slot, site: Site, fetch: &dyn Fn(Slot) -> Test) {
        let node = &self.nodes[wanted];
        match node.kind {
            NodeKind::Free { ty } if !self.bound[wanted] => {
                self.bound[wanted] = true;
                self.emit(fetch(wanted), site);
                if let Some(ty) = ty {
                    self.place(ty, node.site, &|to| Test::TypeOf { of: wanted, to });
                }
            }
            NodeKind::Results { op, part } if !self.bound[wanted] && self.nodes[op].op().is_some() => {
                self.bound[wanted] = true;
                self.emit(fetch(wanted), site);
                if !self.bound[op] {
                    self.emit(Test::Producer { value: wanted, to: op }, site);
                    self.enter(op);
                }
                self.emit(Test::IsResult { value: wanted, op, part }, site);
            }
            _ => {
                let found = self.spare();
                self.emit(fetch(found), site);
                self.derive(wanted);
                let clause = Clause { test: Test::Same { found, wanted }, site };
                if self.bound[wanted] { &mut self.clauses } else { &mut self.deferred }.push(clause);
            }
        }
    }

    /// Computes `slot` if it follows from what is bound.
    fn derive(&mut self, slot: Slot) {
        let node = &self.nodes[slot];
        if self.bound[slot] || !node.inputs().iter().all(|&input| self.bound[input]) {
            return;
        }
        let test = match node.kind {
            NodeKind::Literal(literal) => Some(Test::Load { literal, to: slot }),
            NodeKind::Results { op, part } => Some(Test::Get { op, side: Side::Results, part, to: slot }),
            NodeKind::Call { .. } => call(node, slot).map(Test::Call),
            NodeKind::Output { .. } => None,
            _ => return,
        };
        self.bound[slot] = true;
        self.clauses.extend(test.map(|test| Clause { test, site: node.site }));
    }

    fn settle(&mut self) {
        (0..self.nodes.len()).for_each(|slot| self.derive(slot));
        let ready = |clause: &mut Clause| matches!(clause.test, Test::Same { wanted, .. } if self.bound[wanted]);
        self.clauses.extend(self.deferred.extract_if(.., ready));
    }

    /// An op that can only be found among the users of something bound.
    fn reach_user(&mut self) -> Option<Slot> {
        let (to, value) =
            self.nodes.iter().enumerate().filter(|&(slot, _)| !self.bound[slot]).find_map(|(slot, node)| {
                let operand = entries(&node.op()?.operands).iter().find(|operand| self.bound[operand.slot])?;
                Some((slot, operand.slot))
            })?;
        self.emit(Test::User { value, to }, self.nodes[to].site);
        Some(to)
    }
}

fn call(node: &Node, slot: Slot) -> Option<Call> {
    let NodeKind::Call { native, arguments, negated } = &node.kind else { return None };
    Some(Call { native: (*native)?, arguments: arguments.clone(), negated: *negated, to: slot + 1 })
}

/// MLIR's rules that all of a match hangs together, and that each op in it serves a purpose.
fn check_bound(pattern: &Expanded, bound: &[bool], head: Span) -> Result<(), Diagnostic> {
    // For each node, the last that uses it, looking through `.N`.
    let mut last_use = vec![None; pattern.nodes.len()];
    for (slot, node) in pattern.nodes.iter().enumerate().rev() {
        let user = if matches!(node.kind, NodeKind::Results { .. }) { last_use[slot] } else { Some(slot) };
        node.inputs().into_iter().for_each(|input| last_use[input] = last_use[input].max(user));
    }
    // Ops come first, since the variables inside a stray op are unbound only because it is.
    let ops_first = [true, false]
        .into_iter()
        .flat_map(|ops| (0..pattern.rewrite).rev().filter(move |&slot| (pattern.nodes[slot].sort == Sort::Op) == ops));
    for slot in ops_first {
        let node = &pattern.nodes[slot];
        if !matches!(node.kind, NodeKind::Free { .. } | NodeKind::Op(_)) || slot == pattern.root {
            continue;
        }
        let name = pattern.variables.iter().find(|variable| variable.slot == slot);
        let name = name.map_or("this".to_owned(), |variable| format!("`{}`", variable.name));
        let here = node.site.call.unwrap_or(node.site.span);
        if !bound[slot] {
            let in_rewrite = last_use[slot] >= Some(pattern.rewrite) && node.sort != Sort::Type;
            let fix = match node.sort {
                Sort::Op => "it must feed a matched op, or use a matched value",
                _ => "use it as an operand, an attribute or a type of a matched op",
            };
            let message = format!("{name} is not connected to the root, so nothing can bind it; {fix}");
            return Err(Diagnostic::error(if in_rewrite && name != "this" { head } else { here }, message));
        } else if last_use[slot].is_none() {
            let message = format!(
                "MLIR requires a matched user to be passed to a constraint or used in the rewrite, and {name} is not; \
                 to ask only whether there is one, call `AnyUserIs`"
            );
            return Err(Diagnostic::error(here, message));
        }
    }
    Ok(())
}

/// The rewrite of a pattern, in the order of evaluation.
pub(super) fn actions(pattern: &Expanded, constants: &mut IndexSet<ConstantText>) -> Vec<Action> {
    let mut name = |name: &str| constants.insert_full(ConstantText::Name(name.to_owned())).0;
    let slots = |items: &[Entry]| items.iter().map(|item| item.slot).collect();
    let nodes = pattern.nodes.iter().enumerate().skip(pattern.rewrite);
    let actions = nodes.filter_map(|(to, node)| {
        let effect = match &node.kind {
            &NodeKind::Literal(literal) => Effect::Load { literal, to },
            &NodeKind::Results { op, part } => Effect::Results { op, part, to },
            NodeKind::Join(items) => Effect::Join { items: items.clone(), types: node.sort == Sort::TypeRange, to },
            NodeKind::Op(op) => {
                let OpNode { operands, attributes, results, replaces, .. } = &**op;
                Effect::Create(Create {
                    name: name(op.name.as_ref()?),
                    operands: slots(entries(operands)),
                    attributes: attributes.iter().map(|(key, entry)| (name(key), entry.slot)).collect(),
                    types: results.as_ref().map(|results| slots(&results.items)),
                    replaces: *replaces,
                    to,
                })
            }
            NodeKind::Call { .. } => Effect::Call(call(node, to)?),
            NodeKind::Replace { op, values } => Effect::Replace { op: *op, values: values.clone() },
            &NodeKind::Erase(op) => Effect::Erase { op },
            NodeKind::Free { .. } | NodeKind::Output { .. } => return None,
        };
        Some(Action { effect, site: node.site })
    });
    actions.collect()
}
