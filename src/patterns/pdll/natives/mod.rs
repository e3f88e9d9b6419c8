//! The constraints and rewrites that `prelude.pdll` declares.
//!
//! A constraint answers with the fact that decided it, whether it holds or not, so that one piece of code both
//! decides and explains.

mod constants;
mod ops;
mod types;

use super::clauses::Slot;
use crate::ir::{Attr, AttrId, Ir, OpId, TypeId, Use, ValueId};
use crate::rewrite::Bound;

#[derive(Debug)]
pub(super) struct Native {
    pub name: &'static str,
    pub results: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Constraint(fn(&mut Query) -> Answer),
    ReplaceAllUsesExcept,
    MoveAfter,
    SetAttr,
}

const fn constraint(name: &'static str, check: fn(&mut Query) -> Answer) -> Native {
    giving(0, name, check)
}

const fn giving(results: usize, name: &'static str, check: fn(&mut Query) -> Answer) -> Native {
    Native { name, results, kind: Kind::Constraint(check) }
}

static NATIVES: [Native; 37] = [
    constraint("HasOneUse", ops::has_one_use),
    constraint("HasNoUses", ops::has_no_uses),
    constraint("AnyUserIs", ops::any_user_is),
    constraint("AllUsersAre", ops::all_users_are),
    constraint("AllUsersHaveOperandFrom", ops::all_users_have_operand_from),
    constraint("UsedOnlyAsOperand", ops::used_only_as_operand),
    constraint("IsBlockArgument", ops::is_block_argument),
    constraint("IsOp", ops::is_op),
    constraint("HasAttr", ops::has_attr),
    constraint("HasAttrStartingWith", ops::has_attr_starting_with),
    constraint("HasParent", ops::has_parent),
    constraint("HasAncestor", ops::has_ancestor),
    constraint("HasAncestorWithAttr", ops::has_ancestor_with_attr),
    constraint("SameType", types::same_type),
    constraint("CompatibleTypes", types::compatible_types),
    constraint("HasStaticShape", types::has_static_shape),
    constraint("HasElementType", types::has_element_type),
    constraint("HasElementKind", types::has_element_kind),
    constraint("AreBroadcastable", types::are_broadcastable),
    giving(1, "RankOf", types::rank_of),
    giving(1, "DimOf", types::dim_of),
    giving(2, "ShapeOf", types::shape_of),
    giving(1, "ElementTypeOf", types::element_type_of),
    giving(1, "WithElementType", types::with_element_type),
    giving(1, "BroadcastType", types::broadcast_type),
    constraint("IsEqual", constants::is_equal),
    constraint("IsLess", constants::is_less),
    giving(1, "SumOf", constants::sum_of),
    giving(1, "ProductOf", constants::product_of),
    giving(1, "ExactLog2", constants::exact_log2),
    giving(1, "SplatOf", constants::splat_of),
    constraint("IsIdentityPermutation", constants::is_identity_permutation),
    giving(1, "ComposePermutations", constants::compose_permutations),
    giving(1, "PermutedType", constants::permuted_type),
    Native { name: "ReplaceAllUsesExcept", results: 0, kind: Kind::ReplaceAllUsesExcept },
    Native { name: "MoveAfter", results: 0, kind: Kind::MoveAfter },
    Native { name: "SetAttr", results: 0, kind: Kind::SetAttr },
];

pub(super) fn find(name: &str) -> Option<&'static Native> {
    NATIVES.iter().find(|native| native.name == name)
}

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    NATIVES.iter().map(|native| native.name)
}

/// `Ok` if the constraint holds.
pub(super) type Answer = Result<Fact, Fact>;

/// A sentence in which `{0}`, `{1}` and `{2}` stand for the arguments, and `{it}` for the witness.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fact {
    pub says: &'static str,
    pub witness: Option<Witness>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Witness {
    Op(OpId),
    Use(Use),
    Type(TypeId),
    Attr(AttrId),
}

fn fact(says: &'static str) -> Fact {
    Fact { says, witness: None }
}

fn about(witness: Witness, says: &'static str) -> Fact {
    Fact { says, witness: Some(witness) }
}

fn decide(holds: bool, witness: Option<Witness>, yes: &'static str, no: &'static str) -> Answer {
    if holds { Ok(Fact { says: yes, witness }) } else { Err(Fact { says: no, witness }) }
}

/// One call of a constraint. The IR is mutable only so that results can be interned.
pub(super) struct Query<'a> {
    pub ir: &'a mut Ir,
    pub slots: &'a [Bound],
    pub arguments: &'a [Slot],
    pub results: [Option<Bound>; 2],
}

const WRONG_SORT: Fact = Fact { says: "it is given a range where it takes exactly one", witness: None };

impl Query<'_> {
    fn argument(&self, index: usize) -> &Bound {
        &self.slots[self.arguments[index]]
    }

    fn value(&self, index: usize) -> Result<ValueId, Fact> {
        self.argument(index).value().ok_or(WRONG_SORT)
    }

    fn op(&self, index: usize) -> Result<OpId, Fact> {
        self.argument(index).op().ok_or(WRONG_SORT)
    }

    fn ty(&self, index: usize) -> Result<TypeId, Fact> {
        self.argument(index).ty().ok_or(WRONG_SORT)
    }

    fn attr(&self, index: usize) -> Result<AttrId, Fact> {
        self.argument(index).attr().ok_or(WRONG_SORT)
    }

    fn index(&self, index: usize) -> Result<usize, Fact> {
        let attr = self.attr(index)?;
        let number = self.ir.context.as_number(attr).and_then(|number| number.as_int());
        let index = number.and_then(|number| i32::try_from(number).ok()).and_then(|n| usize::try_from(n).ok());
        index.ok_or(about(Witness::Attr(attr), "{it} is not an integer from 0 up"))
    }

    /// Whether `test` holds for the string `names`, or for one in the list.
    fn any_name(&self, names: AttrId, test: &dyn Fn(&str) -> bool) -> bool {
        match &self.ir[names] {
            Attr::Array(items) => items.iter().any(|&item| self.any_name(item, test)),
            _ => self.ir.context.as_str(names).is_some_and(test),
        }
    }

    fn give_type(&mut self, ty: TypeId) -> Answer {
        self.results[0] = Some(Bound::Type(ty));
        Ok(about(Witness::Type(ty), "it gives {it}"))
    }

    fn give_attr(&mut self, attr: AttrId) -> Answer {
        self.results[0] = Some(Bound::Attr(attr));
        Ok(about(Witness::Attr(attr), "it gives {it}"))
    }
}
