//! Constraints on uses and on ops.

use super::{Answer, Query, Witness, about, decide, fact};
use crate::ir::{AttrId, Def, OpId, Use, ValueId};
use crate::rewrite::Bound;

const UNUSED: &str = "{0} has no uses";

impl Query<'_> {
    fn is_called(&self, op: OpId, names: AttrId) -> bool {
        self.any_name(names, &|name| name == self.ir.op_name(op))
    }

    fn carries(&self, op: OpId, names: AttrId) -> bool {
        self.any_name(names, &|name| self.ir.attr(op, name).is_some())
    }

    /// Holds unless some use of `value` is `wrong`. That one is worded as `alone`, or if there are others, as `also`.
    fn every_use(&self, value: ValueId, wrong: impl Fn(Use) -> bool, words: [&'static str; 3]) -> Answer {
        let [all, alone, also] = words;
        match self.ir.uses(value).find(|&at| wrong(at)) {
            Some(at) => Err(about(Witness::Use(at), if self.ir.uses(value).nth(1).is_some() { also } else { alone })),
            None => Ok(fact(if self.ir[value].has_uses() { all } else { UNUSED })),
        }
    }
}

pub(super) fn has_one_use(query: &mut Query) -> Answer {
    let mut uses = query.ir.uses(query.value(0)?);
    match (uses.next(), uses.next()) {
        (None, _) => Err(fact(UNUSED)),
        (Some(only), None) => Ok(about(Witness::Use(only), "{0} is used only by {it}")),
        (Some(first), Some(second)) => {
            // The use worth naming is the one that the pattern has not matched.
            let other =
                if query.slots.contains(&Bound::Op(first.op)) && first.op != second.op { second } else { first };
            Err(about(Witness::Use(other), "{0} is also used by {it}"))
        }
    }
}

pub(super) fn has_no_uses(query: &mut Query) -> Answer {
    let first = query.ir.uses(query.value(0)?).next();
    decide(first.is_none(), first.map(Witness::Use), UNUSED, "{0} is used by {it}")
}

pub(super) fn any_user_is(query: &mut Query) -> Answer {
    let (value, names) = (query.value(0)?, query.attr(1)?);
    if let Some(at) = query.ir.uses(value).find(|at| query.is_called(at.op, names)) {
        return Ok(about(Witness::Use(at), "{0} is used by {it}"));
    }
    let first = query.ir.uses(value).next();
    Err(first.map_or(fact(UNUSED), |at| about(Witness::Use(at), "no user of {0} is {1}; it is used by {it}")))
}

pub(super) fn all_users_are(query: &mut Query) -> Answer {
    let (value, names) = (query.value(0)?, query.attr(1)?);
    let words = ["every user of {0} is {1}", "{0} is used by {it}", "{0} is also used by {it}"];
    query.every_use(value, |at| !query.is_called(at.op, names), words)
}

pub(super) fn all_users_have_operand_from(query: &mut Query) -> Answer {
    let (value, index, names) = (query.value(0)?, query.index(1)?, query.attr(2)?);
    let producer = |at: Use| query.ir[query.ir[at.op].operand(index)?].defining_op();
    let words = [
        "every user of {0} has its operand {1} from {2}",
        "{0} is used by {it}, and that op's operand {1} is not from {2}",
        "{0} is also used by {it}, and that op's operand {1} is not from {2}",
    ];
    query.every_use(value, |at| !producer(at).is_some_and(|op| query.is_called(op, names)), words)
}

pub(super) fn used_only_as_operand(query: &mut Query) -> Answer {
    let (value, index) = (query.value(0)?, query.index(1)?);
    let words = ["{0} is used only as operand {1}", "{0} is used by {it}", "{0} is also used by {it}"];
    query.every_use(value, |at| at.index as usize != index, words)
}

pub(super) fn is_block_argument(query: &mut Query) -> Answer {
    match query.ir[query.value(0)?].def() {
        Def::Argument(..) => Ok(fact("{0} is a block argument")),
        Def::Result(op, _) => Err(about(Witness::Op(op), "{0} is a result of {it}")),
        Def::Outside => Err(fact("{0} is not defined in this text")),
    }
}

pub(super) fn is_op(query: &mut Query) -> Answer {
    let op = query.op(0)?;
    decide(query.is_called(op, query.attr(1)?), Some(Witness::Op(op)), "the op is {it}", "the op is {it}, not {1}")
}

pub(super) fn has_attr(query: &mut Query) -> Answer {
    let op = query.op(0)?;
    let holds = query.carries(op, query.attr(1)?);
    decide(holds, Some(Witness::Op(op)), "{it}, has the attribute {1}", "{it}, has no attribute {1}")
}

pub(super) fn has_attr_starting_with(query: &mut Query) -> Answer {
    let op = query.op(0)?;
    let prefixes = query.attr(1)?;
    let ir = &*query.ir;
    let mut filled = ir.attrs(op).filter(|attr| ir.context.as_str(attr.value) != Some(""));
    let holds = filled.any(|attr| query.any_name(prefixes, &|prefix| ir[attr.name].starts_with(prefix)));
    let yes = "{it}, has an attribute that starts with {1}";
    decide(holds, Some(Witness::Op(op)), yes, "{it}, has no attribute that starts with {1}")
}

pub(super) fn has_parent(query: &mut Query) -> Answer {
    let parent = query.ir.parent(query.op(0)?).ok_or(fact("{0} is in no other op"))?;
    let holds = query.is_called(parent, query.attr(1)?);
    decide(holds, Some(Witness::Op(parent)), "{0} is directly in {it}", "{0} is directly in {it}, not in {1}")
}

pub(super) fn has_ancestor(query: &mut Query) -> Answer {
    let names = query.attr(1)?;
    let found = query.ir.ancestors(query.op(0)?).find(|&op| query.is_called(op, names));
    decide(found.is_some(), found.map(Witness::Op), "{0} is inside {it}", "no op around {0} is {1}")
}

pub(super) fn has_ancestor_with_attr(query: &mut Query) -> Answer {
    let names = query.attr(1)?;
    let found = query.ir.ancestors(query.op(0)?).find(|&op| query.carries(op, names));
    let (yes, no) = ("{0} is inside {it}, which has the attribute {1}", "no op around {0} has the attribute {1}");
    decide(found.is_some(), found.map(Witness::Op), yes, no)
}
