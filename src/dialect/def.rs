//! What a table says of one op.

use super::classes::{Argument, Derived};
use super::constraint::Constraint;
use super::format::{Element, Param};
use super::rules::{Accepted, Flow, FlowEnd, Holder, Terms};
use super::shapes::ShapeRule;
use crate::ir::{AttrId, Context, Ir, OpId};
use std::ops::Range;
use std::sync::Arc;

/// What a table says of one op.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpDef {
    /// In the op's real order.
    pub operands: Vec<Slot>,
    /// In the op's real order.
    pub results: Vec<Slot>,
    /// The attributes that belong to the op, which generic form has in `<{...}>`.
    pub attrs: Vec<AttrDef>,
    /// In the op's real order.
    pub regions: Vec<Slot>,
    /// In the op's real order.
    pub successors: Vec<Slot>,
    /// The op that ends a block of its regions when the text has no terminator there.
    pub terminator: Option<String>,
    /// The dialect of ops without a prefix in its regions.
    pub default_dialect: Option<String>,
    pub(super) traits: u64,
    /// How many bytes of fields it was made from.
    pub(super) size: usize,
    pub(crate) type_rules: Vec<TypeRule>,
    /// Which operands each successor gets.
    pub(crate) passes: Vec<Pass>,
    pub(crate) flows: Vec<Flow>,
    pub(crate) accepts: Vec<(Vec<Var>, Accepted)>,
    pub(crate) requires: Vec<(Vec<Var>, Constraint)>,
    pub(crate) same_elements: Vec<Vec<Var>>,
    /// The operands whose memory it reads, and those whose memory it writes or frees.
    pub(crate) reads: Vec<Var>,
    pub(crate) writes: Vec<Var>,
    /// How many products are summed in each element of its result.
    pub(crate) terms: Option<Terms>,
    /// The ops that it may be directly in; any, if there are none.
    pub(crate) parents: Vec<String>,
    /// The type of the values that only order ops of its dialect.
    pub(crate) control_type: Option<String>,
    pub(crate) format: Option<Vec<Element>>,
    /// Its operands and attributes in the one order that ODS declares them in. Empty if it has no attributes.
    pub(crate) arguments: Vec<Argument>,
    /// The attributes that it does not store, by name.
    pub(crate) derived: Vec<(String, Derived, Var)>,
    /// The C++ names of its traits and interfaces.
    pub(crate) implements: Vec<String>,
    /// How a builder works out its result where `type_rules` do not say, and from which operands and attributes.
    pub(crate) inference: Option<(ShapeRule, Vec<String>)>,
}

/// A named operand, result, region or successor, or a group of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slot {
    /// As ODS has it.
    pub name: String,
    /// How many it stands for.
    pub arity: Arity,
    pub(crate) ty: SlotType,
}

/// How many operands, results, regions or successors a [`Slot`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
}

#[derive(Clone, Debug)]
pub(crate) enum SlotType {
    Any,
    /// The type that it has unless the text gives one.
    Fixed(String),
    /// A type of that name, such as `!ttg.memdesc`, of which custom syntax may give just the `<...>`.
    Named(String),
}

/// An attribute that belongs to an op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AttrDef {
    /// Its key.
    pub name: String,
    /// The text of the value that it has when none is given.
    pub default: Option<String>,
    pub(crate) kind: AttrKind,
    /// Whether generic form has it in `{...}` all the same.
    pub(super) is_discardable: bool,
}

/// How custom syntax spells an attribute.
#[derive(Clone, Debug)]
pub(crate) enum AttrKind {
    Any,
    Unit,
    String,
    /// A string that is written as `@name`.
    SymbolName,
    SymbolRef,
    Type,
    List,
    Dict,
    /// A number of that type, written without it.
    Number(String),
    /// `array<TYPE: ...>`, written as `[...]`.
    DenseArray(String),
    Enum(Arc<Enum>),
    /// An attribute of that name, such as `#arith.fastmath`, of which just the `<...>` is written. Or the whole
    /// attribute, with `{}` for the brackets that are written.
    Named(String),
    /// Syntax that only the dialect's C++ knows.
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) struct Enum {
    pub storage: EnumStorage,
    /// Whether cases combine, with `|` or `,`.
    pub is_flags: bool,
    pub cases: Vec<(String, i64)>,
}

#[derive(Clone, Debug)]
pub(crate) enum EnumStorage {
    /// An integer of that width.
    Integer(u32),
    /// The attribute whose text has the case between these two.
    Text(String, String),
}

/// What a `$name` stands for, by its index in the op's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Var {
    Operand(usize),
    Result(usize),
    Attr(usize),
    Region(usize),
    Successor(usize),
    Operands,
    Results,
    Regions,
    Successors,
}

#[derive(Clone, Debug)]
pub(crate) enum TypeRule {
    Same(Vec<Var>),
    Derive { target: Var, transform: Transform, source: Var },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transform {
    /// `i1`, in the same shape.
    Bool,
    /// The element type of a shaped or complex type.
    Element,
    /// The parts of complex numbers, in the same shape.
    Real,
    /// The first type inside a dialect's `<...>`, in the same shape: what a pointer points to.
    Inner,
    /// The inputs of a function type.
    Inputs,
    /// The results of a function type.
    Results,
    /// The members of a tuple.
    Members,
    /// Those that are tensors.
    Tensors,
}

pub(super) const TRANSFORMS: &[(&str, Transform)] = &[
    ("bool", Transform::Bool),
    ("element", Transform::Element),
    ("real", Transform::Real),
    ("inner", Transform::Inner),
    ("inputs", Transform::Inputs),
    ("results", Transform::Results),
    ("members", Transform::Members),
    ("tensors", Transform::Tensors),
];

#[derive(Clone, Debug)]
pub(crate) struct Pass {
    pub successor: usize,
    pub operands: usize,
    /// For a group of successors, the attribute that says how many operands each gets.
    pub segments: Option<String>,
}

macro_rules! traits {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        /// A fact about an op. docs/dialects.md says what each means.
        pub enum Trait { $(#[doc = concat!("`", stringify!($name), "` in a table.")] $(#[$doc])* $name),* }

        pub(super) const TRAITS: &[(&str, Trait)] = &[$((stringify!($name), Trait::$name)),*];
    };
}

traits! {
    /// Has no effect on memory.
    Pure,
    /// Does no more than read memory, or allocate its results.
    ReadOnly,
    /// Has only the effects of the ops inside it when no operand is a memref.
    PureOnTensors,
    /// Has effects that only its C++ can tell.
    ComputedEffects,
    /// Has a builder that takes its operand and the element type of its result.
    ElementTypeBuilder,
    /// Has the effects of the ops inside it, and no others.
    RecursiveEffects,
    ConstantLike,
    Commutative,
    Elementwise,
    /// The shapes of its operands broadcast to that of its result.
    Broadcastable,
    /// Gives its operand, unchanged but for the type.
    Cast,
    /// Only repeats the elements of its one operand, as a broadcast or a splat does.
    Repeats,
    /// Its result is another view of the memory of its first operand.
    View,
    /// The elements of its result have more bits than those of its operand.
    Widens,
    Narrows,
    /// Its operands and results have one shape, but for scalar operands.
    SameShape,
    KeepsWidth,
    /// Where its types must agree, a `?` fits any size and a reference fits what it refers to.
    CompatibleTypes,
    Terminator,
    /// Hands its operands to the op around it.
    ReturnLike,
    /// Blocks of its regions need no terminator.
    NoTerminator,
    SingleBlock,
    /// In its regions a use may come before the definition.
    GraphRegion,
    IsolatedFromAbove,
    Symbol,
    SymbolTable,
    Function,
    /// When it holds one op and a terminator it stands for that op, as `tf_executor.island` does.
    Wrapper,
    /// `operandSegmentSizes` says how many operands each group has.
    OperandSegments,
    /// `resultSegmentSizes` says how many results each group has.
    ResultSegments,
    /// Its custom syntax leaves out a body that the table cannot supply.
    HiddenBody,
    /// Its implicit terminator takes the results of the op before it.
    YieldsLast,
    /// Text that does not fit its syntax is an error for `check`.
    Strict,
    /// It hardly changes between releases, so what its ODS forbids is an error and not a warning.
    Core,
    /// Only gives the elements of its first operand another shape, order or type.
    Reshapes,
    MatrixProduct,
    Convolution,
    /// Exchanges data between devices.
    Collective,
    Loop,
}

impl Trait {
    /// Those of the ops that do the work of a model.
    pub const HEAVY: [Trait; 4] = [Trait::MatrixProduct, Trait::Convolution, Trait::Collective, Trait::Loop];
}

impl OpDef {
    /// Whether its table gives it that trait.
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits & (1 << wanted as u64) != 0
    }

    /// Its own attribute of that name.
    pub fn attr(&self, name: &str) -> Option<&AttrDef> {
        self.attrs.iter().find(|attr| attr.name == name)
    }

    /// Whether generic form has an attribute of that name in `<{...}>`.
    pub fn is_property(&self, name: &str) -> bool {
        self.attr(name).is_some_and(|attr| !attr.is_discardable)
            || (name == OPERAND_SEGMENTS && self.has(Trait::OperandSegments))
            || (name == RESULT_SEGMENTS && self.has(Trait::ResultSegments))
    }

    /// The operands and attributes, in the order of the op's builders.
    pub(crate) fn declared_arguments(&self) -> Vec<(Var, Option<&super::classes::AttrClass>)> {
        match self.arguments.is_empty() {
            true => (0..self.operands.len()).map(|index| (Var::Operand(index), None)).collect(),
            false => self.arguments.iter().filter_map(|it| Some((self.var(&it.name)?, it.attr.as_ref()))).collect(),
        }
    }

    /// Which operands of `op` each of [`OpDef::operands`] has; `None` if the op does not fit.
    pub fn operand_ranges(&self, ir: &Ir, op: OpId) -> Option<Vec<Range<usize>>> {
        ranges(&self.operands, ir[op].operands().len(), &ir.context, ir.attr(op, OPERAND_SEGMENTS))
    }

    /// One of [`OpDef::operand_ranges`].
    #[inline]
    pub(crate) fn operand_range(&self, ir: &Ir, op: OpId, index: usize) -> Option<Range<usize>> {
        match are_single(&self.operands) {
            true => (ir[op].operands().len() == self.operands.len() && index < self.operands.len())
                .then_some(index..index + 1),
            false => self.operand_ranges(ir, op)?.get(index).cloned(),
        }
    }

    /// One of [`OpDef::result_ranges`].
    pub(crate) fn result_range(&self, ir: &Ir, op: OpId, index: usize) -> Option<Range<usize>> {
        match are_single(&self.results) {
            true => {
                (ir[op].results().len() == self.results.len() && index < self.results.len()).then_some(index..index + 1)
            }
            false => self.result_ranges(ir, op)?.get(index).cloned(),
        }
    }

    /// Which results of `op` each of [`OpDef::results`] has; `None` if the op does not fit.
    pub fn result_ranges(&self, ir: &Ir, op: OpId) -> Option<Vec<Range<usize>>> {
        ranges(&self.results, ir[op].results().len(), &ir.context, ir.attr(op, RESULT_SEGMENTS))
    }

    /// The attributes that it cannot do without, as far as its format tells: those that are always written.
    pub(crate) fn required_attrs(&self) -> impl Iterator<Item = &AttrDef> {
        fn written(element: &Element) -> Option<usize> {
            match element {
                Element::Var(Var::Attr(index)) => Some(*index),
                Element::Qualified(inner) => written(inner),
                Element::Custom { name, params } if name == "IntegerList" => match params.first()? {
                    Param::Var(Var::Attr(index)) => Some(*index),
                    _ => None,
                },
                _ => None,
            }
        }
        let attrs = self.format.iter().flatten().filter_map(written).map(|index| &self.attrs[index]);
        attrs.filter(|attr| attr.default.is_none())
    }

    /// The attributes that name a function which it calls.
    pub(crate) fn callees(&self) -> impl Iterator<Item = &str> {
        self.flows.iter().flat_map(|flow| flow.to.iter().chain([&flow.from])).filter_map(|end| match &end.place {
            FlowEnd::Args(Holder::Callee(name)) | FlowEnd::Yields(Holder::Callee(name)) => Some(name.as_str()),
            _ => None,
        })
    }

    pub(crate) fn var(&self, name: &str) -> Option<Var> {
        let find = |slots: &[Slot]| slots.iter().position(|slot| slot.name == name);
        (find(&self.operands).map(Var::Operand))
            .or_else(|| find(&self.results).map(Var::Result))
            .or_else(|| self.attrs.iter().position(|attr| attr.name == name).map(Var::Attr))
            .or_else(|| find(&self.regions).map(Var::Region))
            .or_else(|| find(&self.successors).map(Var::Successor))
    }

    pub(crate) fn slot(&self, var: Var) -> Option<&Slot> {
        match var {
            Var::Operand(index) => self.operands.get(index),
            Var::Result(index) => self.results.get(index),
            Var::Region(index) => self.regions.get(index),
            Var::Successor(index) => self.successors.get(index),
            _ => None,
        }
    }

    pub(crate) fn arity(&self, var: Var) -> Arity {
        match var {
            Var::Attr(_) => Arity::One,
            _ => self.slot(var).map_or(Arity::Variadic, |slot| slot.arity),
        }
    }
}

pub(crate) const OPERAND_SEGMENTS: &str = "operandSegmentSizes";
pub(crate) const RESULT_SEGMENTS: &str = "resultSegmentSizes";

fn are_single(slots: &[Slot]) -> bool {
    slots.iter().all(|slot| slot.arity == Arity::One)
}

/// Shares `count` items among `slots`: by the sizes in `segments`, or else equally among those that vary.
pub(crate) fn ranges(
    slots: &[Slot],
    count: usize,
    context: &Context,
    segments: Option<AttrId>,
) -> Option<Vec<Range<usize>>> {
    let segments = segments.and_then(|attr| context.as_ints(attr)).filter(|sizes| sizes.len() == slots.len());
    let varying = slots.iter().filter(|slot| slot.arity != Arity::One).count();
    let spare = count.checked_sub(slots.len() - varying)?;
    let mut end = 0usize;
    let ranges = slots.iter().enumerate().map(|(index, slot)| {
        let size = match (&segments, slot.arity) {
            (Some(sizes), _) => usize::try_from(sizes[index]).ok()?,
            (None, Arity::One) => 1,
            // Optional ones that differ are filled from the left.
            (None, Arity::Optional) if spare % varying != 0 => {
                usize::from(slots[..index].iter().filter(|slot| slot.arity != Arity::One).count() < spare)
            }
            (None, _) => spare / varying,
        };
        end = end.checked_add(size)?;
        slot.arity.allows(size).then_some(end - size..end)
    });
    ranges.collect::<Option<Vec<_>>>().filter(|_| end == count)
}

impl Arity {
    pub(crate) fn allows(self, count: usize) -> bool {
        match self {
            Arity::One => count == 1,
            Arity::Optional => count <= 1,
            Arity::Variadic => true,
        }
    }
}
