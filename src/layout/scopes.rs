//! Groups of ops by the name scopes in their locations, such as `model/layer0/attention` for
//! `loc("model/layer0/attention/add")`.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::View;
use super::subject::{Group, GroupKind};
use crate::ir::{Attr, AttrId, BlockId, Ir, Location, OpId};

/// The name scopes that the location of `op` puts it in, from the outermost, each as its whole path.
pub fn scopes_of(ir: &Ir, op: OpId) -> impl Iterator<Item = &str> + Clone {
    let inner = || ir[ir[ir.blocks_of(op).next()?].first()?].location();
    // A function has the location of its first call, but belongs to none of them.
    let location = ir[op].location().or_else(inner).filter(|_| ir.attr(op, "sym_name").is_none());
    let name = location.and_then(|location| scoped_name(ir, location)).unwrap_or_default();
    let mut depth = 0;
    name.char_indices().filter_map(move |(at, c)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        (c == '/' && depth == 0 && at > 0).then(|| &name[..at])
    })
}

fn scoped_name(ir: &Ir, location: AttrId) -> Option<&str> {
    // Aliases can nest locations to any depth, and share them.
    const MOST_VISITED: usize = 32;
    let mut waiting = vec![location];
    for _ in 0..MOST_VISITED {
        match &ir[waiting.pop()?] {
            Attr::Location(Location::Named { name, child }) => {
                // TFLite joins the names of the ops that it has fused.
                match ir[*name].split(';').next().filter(|name| name.contains('/')) {
                    Some(name) => return Some(name),
                    None => waiting.extend(*child),
                }
            }
            Attr::Location(Location::CallSite { callee, .. }) => waiting.push(*callee),
            Attr::Location(Location::Fused { parts, .. }) => waiting.extend(parts.iter().take(MOST_VISITED).rev()),
            _ => {}
        }
    }
    None
}

/// The folded scopes of a block, with their ops. A scope of one op is not folded, nor is one that has no sibling.
fn folded<'a>(ir: &'a Ir, view: &View, block: BlockId) -> IndexMap<&'a str, Vec<OpId>, FxBuildHasher> {
    let mut groups = IndexMap::<_, Vec<_>, _>::default();
    let Some(open) = &view.open_scopes else { return groups };
    let ops = ir.ops_in(block).filter(|&op| view.shows(op) && ir[op].successors().is_empty());
    let scoped: Vec<_> = ops.map(|op| (op, scopes_of(ir, op))).filter(|(_, it)| it.clone().next().is_some()).collect();
    let Some((_, first)) = scoped.first() else { return groups };
    let shared = scoped.iter().map(|(_, scopes)| scopes.clone().zip(first.clone()).take_while(|(a, b)| a == b).count());
    let shared = shared.min().unwrap_or(0);
    for (op, scopes) in scoped {
        if let Some(scope) = scopes.skip(shared).find(|scope| !open.contains(*scope)) {
            groups.entry(scope).or_default().push(op);
        }
    }
    groups.retain(|_, ops| ops.len() > 1);
    groups
}

/// The same as groups.
pub(super) fn groups(ir: &Ir, view: &View, block: BlockId) -> Vec<Group> {
    let group = |(path, ops): (&str, Vec<OpId>)| {
        let count: usize = ops.iter().map(|&op| ir.walk(op).count()).sum();
        // The scope around it tells one layer's `attention` from the next.
        let outer = scopes_of(ir, ops[0]).take_while(|scope| scope.len() < path.len()).collect::<Vec<_>>();
        let start =
            outer.len().checked_sub(2).map_or(outer.first().map_or(0, |it| it.len() + 1), |at| outer[at].len() + 1);
        Group::new(GroupKind::Scope, path[start..].into(), format!("{count} ops"), ops)
    };
    folded(ir, view, block).into_iter().map(group).collect()
}

impl View {
    /// The scope of its own block whose box stands for `op`.
    pub fn folded_scope<'a>(&self, ir: &'a Ir, op: OpId) -> Option<&'a str> {
        let scopes = folded(ir, self, ir[op].block().filter(|_| op != self.root)?);
        scopes.into_iter().find_map(|(scope, ops)| ops.contains(&op).then_some(scope))
    }
}
