//! The types that one op takes and gives.

use super::Verifier;
use crate::analysis::links::Flows;
use crate::dialect::broadcast;
use crate::dialect::rules::Accepted;
use crate::dialect::{Arity, OpDef, Trait, Transform, TypeRule, Var};
use crate::ir::{Context, Dim, FloatKind, OpId, ShapedKind, Signedness, Type, TypeId, Use};

/// How alike two types have to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TypeMatch {
    Same,
    /// They could be the same at run time: `?` fits any size, and a reference fits what it refers to.
    Compatible,
    /// Only their elements are compatible.
    Element,
    /// Only their shapes are compatible.
    Shape,
}

impl TypeMatch {
    pub fn of(def: &OpDef) -> Self {
        if def.has(Trait::CompatibleTypes) { TypeMatch::Compatible } else { TypeMatch::Same }
    }
}

/// An operand or result, with the type that the text states for it.
#[derive(Clone, Copy)]
pub(super) struct Item {
    is_operand: bool,
    index: usize,
    pub ty: Option<TypeId>,
}

/// The builtin element type that `ty` is, or that it is TensorFlow's reference to. Of other types little can be told.
fn builtin(context: &Context, ty: TypeId) -> Option<Type> {
    let text = match &context[ty] {
        Type::Opaque(_) => context.type_parameters(ty)?.name.strip_prefix("tf_type.")?.strip_suffix("ref")?,
        Type::Integer { .. } | Type::Float(_) | Type::Index | Type::Complex(_) | Type::None => {
            return Some(context[ty].clone());
        }
        _ => return None,
    };
    let integer =
        |prefix, signedness| Some(Type::Integer { width: text.strip_prefix(prefix)?.parse().ok()?, signedness });
    (FloatKind::from_name(text).map(Type::Float))
        .or_else(|| integer("int", Signedness::Signless))
        .or_else(|| integer("uint", Signedness::Unsigned))
}

fn shapes_differ(a: Option<&[Dim]>, b: Option<&[Dim]>) -> bool {
    let differ = |(a, b): (&Dim, &Dim)| a != b && *a != Dim::Dynamic && *b != Dim::Dynamic;
    a.zip(b).is_some_and(|(a, b)| a.len() != b.len() || a.iter().zip(b).any(differ))
}

/// Whether the two are surely not alike. A dialect may spell one type in several ways, so its texts prove nothing.
fn differ(context: &Context, a: TypeId, b: TypeId, likeness: TypeMatch) -> bool {
    let (first, second) = (context.element_type(a), context.element_type(b));
    let elements_differ = match (builtin(context, first), builtin(context, second)) {
        (Some(first), Some(second)) => first != second,
        (first, second) => likeness == TypeMatch::Same && first.is_some() != second.is_some(),
    };
    let containers_differ = match (context.shaped(a), context.shaped(b)) {
        (Some(a), Some(b)) if likeness == TypeMatch::Same => a.kind != b.kind || a.shape != b.shape,
        (Some(a), Some(b)) => a.kind != b.kind || shapes_differ(a.shape.as_deref(), b.shape.as_deref()),
        (Some(_), None) => likeness == TypeMatch::Same || builtin(context, b).is_some(),
        (None, Some(_)) => likeness == TypeMatch::Same || builtin(context, a).is_some(),
        (None, None) => false,
    };
    a != b && (elements_differ && likeness != TypeMatch::Shape || containers_differ && likeness != TypeMatch::Element)
}

fn is_accepted(context: &Context, ty: TypeId, accepted: Accepted) -> bool {
    let container = match context.shaped(ty).map(|shaped| shaped.kind) {
        None if builtin(context, ty).is_none() => return true,
        None => 0,
        Some(ShapedKind::Vector) => 1,
        Some(ShapedKind::Tensor) => 2,
        Some(ShapedKind::MemRef) => 3,
    };
    let element = match context[context.element_type(ty)] {
        Type::Integer { width, signedness: Signedness::Signless } => Some(u8::from(width != 1)),
        Type::Integer { .. } => Some(2),
        Type::Index => Some(3),
        Type::Float(_) => Some(4),
        Type::Complex(_) => Some(5),
        _ => None,
    };
    context[ty] == Type::None
        || (accepted.containers & 1 << container != 0 && element.is_none_or(|bit| accepted.elements & 1 << bit != 0))
}

fn width(context: &Context, ty: TypeId) -> Option<u32> {
    match context[context.element_type(ty)] {
        Type::Integer { width, .. } => Some(width),
        Type::Float(kind) => Some(kind.width()),
        _ => None,
    }
}

impl Verifier<'_> {
    /// The texts of two types, if both are known and they are not alike.
    pub(super) fn differing(
        &self,
        a: Option<TypeId>,
        b: Option<TypeId>,
        likeness: TypeMatch,
    ) -> Option<(String, String)> {
        let (context, a, b) = (&self.ir.context, a?, b?);
        differ(context, a, b, likeness).then(|| (context.quoted_type(a), context.quoted_type(b)))
    }

    pub(super) fn items(&self, flows: &Flows, var: Var) -> Vec<Item> {
        let (data, is_operand) = (&self.ir[flows.op], matches!(var, Var::Operand(_) | Var::Operands));
        let value = |index| if is_operand { data.operand(index) } else { data.results().get(index).copied() };
        let item = |index| Item { is_operand, index, ty: value(index).and_then(|value| self.ty(value)) };
        flows.range(var).into_iter().flatten().map(item).collect()
    }

    /// Says of `item` that it `is` so and so, `but` something else holds.
    pub(super) fn report_item(&mut self, op: OpId, item: Item, but: String) {
        let name = match item.is_operand {
            true => self.operand_text(Use { op, index: item.index as u32 }),
            false => format!("result {} of {}", item.index, self.ir.op_name(op)),
        };
        let ty = item.ty.map(|ty| self.ir.context.quoted_type(ty)).unwrap_or_default();
        self.report(op, item.is_operand.then_some(item.index as u32), format!("{name} is {ty}, {but}"));
    }

    fn other(&self, item: Item) -> String {
        let ty = item.ty.map(|ty| self.ir.context.quoted_type(ty)).unwrap_or_default();
        format!("{} {} is {ty}", if item.is_operand { "operand" } else { "result" }, item.index)
    }

    /// Objects to the first of the pairs that is not alike.
    fn alike(&mut self, op: OpId, pairs: impl IntoIterator<Item = (Item, Item)>, likeness: TypeMatch) {
        let differs =
            |(a, b): &(Item, Item)| a.ty.zip(b.ty).is_some_and(|(a, b)| differ(&self.ir.context, a, b, likeness));
        if let Some((first, second)) = pairs.into_iter().find(differs) {
            // An operand is blamed before a result, since its edge can show it.
            let (blamed, other) =
                if second.is_operand || !first.is_operand { (second, first) } else { (first, second) };
            let what = match likeness {
                TypeMatch::Same | TypeMatch::Compatible => "types",
                TypeMatch::Element => "element types",
                TypeMatch::Shape => "shapes",
            };
            self.report_item(op, blamed, format!("but {} and their {what} must agree", self.other(other)));
        }
    }

    fn all_alike(&mut self, op: OpId, items: &[Item], likeness: TypeMatch) {
        if let Some(&first) = items.iter().find(|item| item.ty.is_some()) {
            self.alike(op, items.iter().map(|&item| (first, item)), likeness);
        }
    }

    pub(super) fn types(&mut self, flows: &Flows) {
        let Flows { op, def, .. } = *flows;
        let before = self.findings.len();
        for (vars, accepted) in &def.accepts {
            for item in vars.iter().flat_map(|&var| self.items(flows, var)).collect::<Vec<_>>() {
                if self.findings.len() == before
                    && item.ty.is_some_and(|ty| !is_accepted(&self.ir.context, ty, *accepted))
                {
                    self.report_item(op, item, format!("but must be {}", accepted.text(" or ")));
                }
            }
        }
        def.type_rules.iter().for_each(|rule| self.rule(flows, rule));
        for vars in &def.same_elements {
            self.all_alike(
                op,
                &vars.iter().flat_map(|&var| self.items(flows, var)).collect::<Vec<_>>(),
                TypeMatch::Element,
            );
        }
        if self.findings.len() == before {
            self.traits(flows);
        }
        if self.findings.len() == before {
            self.constraints(flows);
            self.allow_for_releases(def, before);
        }
    }

    fn rule(&mut self, flows: &Flows, rule: &TypeRule) {
        let Flows { ir, op, def, .. } = *flows;
        match *rule {
            TypeRule::Same(ref vars) => {
                let lists: Vec<_> = vars.iter().map(|&var| self.items(flows, var)).collect();
                match (&vars[..], &lists[..]) {
                    (&[a, b], [first, second])
                        if def.arity(a) == Arity::Variadic && def.arity(b) == Arity::Variadic =>
                    {
                        self.alike(op, first.iter().copied().zip(second.iter().copied()), TypeMatch::of(def))
                    }
                    (&[Var::Attr(index), _], [_, results]) => {
                        let stated = ir.attr(op, &def.attrs[index].name).and_then(|attr| ir.context.type_of(attr));
                        if let Some((&result, (_, stated))) = results
                            .first()
                            .and_then(|it| Some((it, self.differing(it.ty, stated, TypeMatch::of(def))?)))
                        {
                            self.report_item(op, result, format!("but its `{}` is {stated}", def.attrs[index].name));
                        }
                    }
                    _ => self.all_alike(op, &lists.concat(), TypeMatch::of(def)),
                }
            }
            TypeRule::Derive { target, transform, source } => {
                let (targets, sources) = (self.items(flows, target), self.items(flows, source));
                let ([source], context) = (&sources[..], &ir.context) else { return };
                for target in targets {
                    let Some((from, to)) = source.ty.zip(target.ty) else { continue };
                    let is_wrong = match transform {
                        Transform::Bool => {
                            width(context, to).is_some_and(|width| width != 1)
                                || differ(context, from, to, TypeMatch::Shape)
                        }
                        Transform::Element => {
                            context.shaped(from).is_some_and(|from| differ(context, from.element, to, TypeMatch::Same))
                        }
                        _ => false,
                    };
                    if is_wrong {
                        let should = if transform == Transform::Bool { "i1 in its shape" } else { "its element type" };
                        self.report_item(op, target, format!("but {}, and this must be {should}", self.other(*source)));
                    }
                }
            }
        }
    }

    fn traits(&mut self, flows: &Flows) {
        let Flows { ir, op, def, .. } = *flows;
        let context = &ir.context;
        if let Some(index) = ir[op].operands().position(|value| flows.is_control(value))
            && let Some(data) = (index..)
                .zip(ir[op].operands().skip(index))
                .find(|&(_, value)| self.ty(value).is_some() && !flows.is_control(value))
        {
            let item = Item { is_operand: true, index: data.0, ty: self.ty(data.1) };
            self.report_item(op, item, format!("but comes after the control operand {index}"));
        }
        const TYPED: [Trait; 5] =
            [Trait::SameShape, Trait::Broadcastable, Trait::Widens, Trait::Narrows, Trait::KeepsWidth];
        if !TYPED.iter().any(|&wanted| def.has(wanted)) {
            return;
        }
        let (operands, results) = (self.items(flows, Var::Operands), self.items(flows, Var::Results));
        let shape = |item: &Item| context.shaped(item.ty?)?.shape.as_deref();
        if def.has(Trait::Broadcastable) {
            let mut all: Box<[Dim]> = Box::default();
            for (&item, dims) in operands.iter().filter_map(|item| Some((item, shape(item)?))) {
                match broadcast(&all, dims) {
                    Some(dims) => all = dims,
                    None => {
                        return self.report_item(
                            op,
                            item,
                            format!("but {} and their shapes do not broadcast", self.other(operands[0])),
                        );
                    }
                }
            }
            let is_wrong = |result: &&Item| {
                operands.iter().all(|item| shape(item).is_some()) && shapes_differ(shape(result), Some(&all))
            };
            if let Some(&result) = results.iter().find(is_wrong) {
                self.report_item(
                    op,
                    result,
                    format!("but its operands broadcast to [{}]", crate::analysis::types::dims_text(&all, ", ")),
                );
            }
        } else if def.has(Trait::SameShape) {
            // A scalar operand may stand for all elements.
            let counts = |item: &&Item| {
                !item.is_operand || operands.len() == 1 || shape(item).is_some_and(|dims| !dims.is_empty())
            };
            self.all_alike(
                op,
                &operands.iter().chain(&results).filter(counts).copied().collect::<Vec<_>>(),
                TypeMatch::Shape,
            );
        }
        let ([operand], [result]) = (&operands[..], &results[..]) else { return };
        let Some((from, to)) =
            operand.ty.and_then(|ty| width(context, ty)).zip(result.ty.and_then(|ty| width(context, ty)))
        else {
            return;
        };
        for (wanted, holds, how) in [
            (Trait::Widens, from < to, "wider"),
            (Trait::Narrows, from > to, "narrower"),
            (Trait::KeepsWidth, from == to, "as wide"),
        ] {
            if def.has(wanted) && !holds {
                self.report_item(op, *operand, format!("but {} and must be {how}", self.other(*result)));
            }
        }
    }
}
