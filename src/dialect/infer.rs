//! The types of an op that follow from its other types and its attributes, by the rules of its table. The reader fills
//! in what custom syntax leaves out with it, and patterns the results of the ops that they make.

use super::def::{Arity, OPERAND_SEGMENTS, OpDef, SlotType, Transform, TypeRule, Var, ranges};
use super::shapes::Input;
use crate::ir::{Attr, AttrId, Context, Ir, ShapedKind, Type, TypeId};

/// Reads a type that a table spells out. Only `syntax` can, and that comes after this module.
pub(crate) type ReadType = fn(&mut Ir, &str) -> Option<TypeId>;

/// What is known of the types of one operand or result group.
#[derive(Clone, Default)]
pub(crate) enum Types {
    #[default]
    Unknown,
    Each(Vec<TypeId>),
    /// However many there are.
    All(TypeId),
}

impl Types {
    pub fn get(&self, index: usize) -> Option<TypeId> {
        match self {
            Types::Unknown => None,
            Types::Each(types) => types.get(index).copied(),
            Types::All(ty) => Some(*ty),
        }
    }
}

pub(crate) struct Typing<'d> {
    def: &'d OpDef,
    /// Operand groups, then result groups.
    groups: Vec<Types>,
}

impl<'d> Typing<'d> {
    pub fn new(def: &'d OpDef) -> Self {
        Self { def, groups: vec![Types::Unknown; def.operands.len() + def.results.len()] }
    }

    pub fn group(&mut self, var: Var) -> Option<&mut Types> {
        match var {
            Var::Operand(index) => self.groups.get_mut(index),
            Var::Result(index) => self.groups.get_mut(self.def.operands.len() + index),
            _ => None,
        }
    }

    /// Fills in what follows from the rules, then the fixed types, then what follows from those.
    pub fn solve(&mut self, ir: &mut Ir, attrs: [AttrId; 2], read_type: ReadType) {
        self.follow_rules(&mut ir.context, attrs);
        let mut is_changed = false;
        for (slot, group) in self.def.operands.iter().chain(&self.def.results).zip(&mut self.groups) {
            if let (SlotType::Fixed(text), Types::Unknown) = (&slot.ty, &group)
                && let Some(ty) = read_type(ir, text)
            {
                *group = Types::All(ty);
                is_changed = true;
            }
        }
        if is_changed {
            self.follow_rules(&mut ir.context, attrs);
        }
    }

    fn follow_rules(&mut self, context: &mut Context, attrs: [AttrId; 2]) {
        // Each round that goes on has filled a group.
        while self.def.type_rules.iter().filter(|rule| self.follow(rule, context, attrs).is_some()).count() > 0 {}
    }

    fn is_open(&mut self, var: Var) -> bool {
        matches!(self.group(var), Some(Types::Unknown))
    }

    /// `Some` if the rule has told something new.
    fn follow(&mut self, rule: &TypeRule, context: &mut Context, attrs: [AttrId; 2]) -> Option<()> {
        match rule {
            TypeRule::Same(vars) => {
                let target = vars.iter().copied().find(|&var| self.is_open(var))?;
                let is_group = self.def.arity(target) == Arity::Variadic;
                let types = vars.iter().find_map(|&var| match self.known(var, context, attrs) {
                    Types::Each(types) if is_group && self.def.arity(var) == Arity::Variadic => {
                        Some(Types::Each(types))
                    }
                    types => types.get(0).map(Types::All),
                })?;
                *self.group(target)? = types;
            }
            &TypeRule::Derive { target, transform, source } => {
                self.is_open(target).then_some(())?;
                let source_is_group = self.def.arity(source) == Arity::Variadic;
                *self.group(target)? = match (self.known(source, context, attrs), transform) {
                    (Types::Each(mut types), Transform::Tensors) => {
                        types.retain(|&ty| context.shaped(ty).is_some_and(|ty| ty.kind == ShapedKind::Tensor));
                        Types::Each(types)
                    }
                    (Types::Each(types), _) if source_is_group => Types::Each(
                        types
                            .into_iter()
                            .map(|ty| transformed(transform, ty, context)?.get(0))
                            .collect::<Option<_>>()?,
                    ),
                    (types, _) => transformed(transform, types.get(0)?, context)?,
                };
            }
        }
        Some(())
    }

    fn known(&mut self, var: Var, context: &Context, attrs: [AttrId; 2]) -> Types {
        let Var::Attr(index) = var else { return self.group(var).cloned().unwrap_or_default() };
        let attr = attrs.into_iter().find_map(|dict| context.lookup(dict, &self.def.attrs[index].name));
        let ty =
            attr.and_then(|attr| if let Attr::Type(ty) = context[attr] { Some(ty) } else { context.type_of(attr) });
        ty.map_or(Types::Unknown, Types::All)
    }
}

pub(crate) fn transformed(transform: Transform, ty: TypeId, context: &mut Context) -> Option<Types> {
    let element = context.element_type(ty);
    let new_element = match (transform, &context[ty], &context[element]) {
        (Transform::Inputs, Type::Function { inputs: types, .. }, _)
        | (Transform::Results, Type::Function { results: types, .. }, _)
        | (Transform::Members, Type::Tuple(types), _) => return Some(Types::Each(types.to_vec())),
        (Transform::Tensors, Type::Shaped(shaped), _) if shaped.kind == ShapedKind::Tensor => {
            return Some(Types::Each(vec![ty]));
        }
        (Transform::Tensors, ..) => return Some(Types::Each(Vec::new())),
        (Transform::Element, Type::Complex(part), _) => return Some(Types::All(*part)),
        (Transform::Element, Type::Opaque(_), _) => return None,
        (Transform::Element, ..) => return Some(Types::All(element)),
        (Transform::Real, _, Type::Complex(part)) => *part,
        (Transform::Bool, ..) => context.integer(1),
        (Transform::Inner, ..) => context.type_parameters(element)?.first_type(context)?,
        _ => return None,
    };
    Some(Types::All(context.with_element_type(ty, new_element)))
}

/// The result types of an op with these operand types and attributes, if they all follow from the table.
/// `constants` has the value of each operand that is one, if that is known.
pub(crate) fn infer_results(
    ir: &mut Ir,
    def: &OpDef,
    operands: &[Option<TypeId>],
    constants: &[Option<AttrId>],
    attrs: [AttrId; 2],
    read_type: ReadType,
) -> Option<Vec<TypeId>> {
    let context = &ir.context;
    let segments = attrs.into_iter().find_map(|dict| context.lookup(dict, OPERAND_SEGMENTS));
    let mut typing = Typing::new(def);
    for (group, range) in
        typing.groups.iter_mut().zip(ranges(&def.operands, operands.len(), context, segments).unwrap_or_default())
    {
        *group = operands[range].iter().copied().collect::<Option<_>>().map_or(Types::Unknown, Types::Each);
    }
    typing.solve(ir, attrs, read_type);
    let results = def.results.iter().zip(&typing.groups[def.operands.len()..]);
    let follows = results.map(|(slot, types)| types.get(0).filter(|_| slot.arity == Arity::One)).collect();
    let Some((rule, names)) = &def.inference else { return follows };
    let input = |name: &String| match def.var(name.trim_start_matches('*'))? {
        Var::Operand(index) if name.starts_with('*') => Some(Input::Attr(*constants.get(index)?)),
        Var::Operand(index) if let Types::Each(types) = &typing.groups[index] => Some(Input::Operands(types.clone())),
        Var::Attr(_) => Some(Input::Attr(attrs.into_iter().find_map(|dict| ir.context.lookup(dict, name)))),
        _ => None,
    };
    let inputs = names.iter().map(input).collect::<Option<Vec<_>>>()?;
    rule.0(&mut ir.context, &inputs).map(|ty| vec![ty])
}
