//! What the ODS of an op requires of each operand, result and attribute.

use super::Verifier;
use crate::analysis::links::Flows;
use crate::dialect::classes::{Classes, Content, Presence};
use crate::dialect::constraint::{Constraint, Part};
use crate::dialect::{Dialects, EnumStorage, Var};
use crate::ir::{Attr, AttrId, Context, Dim, ShapedKind, Signedness, Type, TypeId};
use crate::source::shortened;

#[derive(Clone, Copy)]
enum Subject {
    Type(TypeId),
    Attr(AttrId),
}

/// Each answer is `None` where it cannot be told.
struct Judge<'a> {
    context: &'a Context,
    dialects: &'a Dialects,
}

/// `decisive` if any answer is, and else the opposite if all are known.
fn combine(answers: impl Iterator<Item = Option<bool>>, decisive: bool) -> Option<bool> {
    let mut result = Some(!decisive);
    for answer in answers {
        match answer {
            Some(answer) if answer == decisive => return Some(decisive),
            Some(_) => {}
            None => result = None,
        }
    }
    result
}

impl Judge<'_> {
    fn holds(&self, constraint: &Constraint, subject: Subject) -> Option<bool> {
        match (constraint, subject) {
            (Constraint::Any, _) => Some(true),
            (Constraint::Unknown, _) => None,
            (Constraint::Named(named), _) => self.holds(&named.constraint, subject),
            (Constraint::Not(inner), _) => self.holds(inner, subject).map(|holds| !holds),
            (Constraint::All(parts), _) => combine(parts.iter().map(|part| self.holds(part, subject)), false),
            (Constraint::Either(parts), _) => combine(parts.iter().map(|part| self.holds(part, subject)), true),
            (Constraint::Part(part, inner), _) => {
                combine(self.parts(*part, subject)?.into_iter().map(|part| self.holds(inner, part)), false)
            }
            (Constraint::Compare(measure, relation, number), _) => {
                let order = self.measure(measure, subject)?.cmp(number);
                let sign = ["<", "=", ">"][(order as i8 + 1) as usize];
                Some(if *relation == "!=" { order.is_ne() } else { relation.contains(sign) })
            }
            (_, Subject::Type(ty)) => self.of_type(constraint, ty),
            (_, Subject::Attr(attr)) => self.of_attr(constraint, attr),
        }
    }

    fn parts(&self, part: Part, subject: Subject) -> Option<Vec<Subject>> {
        let ty = match subject {
            Subject::Type(ty) => match (part, &self.context[ty]) {
                (Part::Element, Type::Shaped(shaped)) => shaped.element,
                (Part::Component, Type::Complex(part)) => *part,
                (Part::Members, Type::Tuple(members)) => {
                    return Some(members.iter().copied().map(Subject::Type).collect());
                }
                _ => return None,
            },
            Subject::Attr(attr) => match (part, &self.context[attr]) {
                (Part::Type, _) => self.context.type_of(attr)?,
                (Part::Held, Attr::Type(ty)) => *ty,
                (Part::Items, Attr::Array(items)) => return Some(items.iter().copied().map(Subject::Attr).collect()),
                _ => return None,
            },
        };
        Some(vec![Subject::Type(ty)])
    }

    fn measure(&self, measure: &str, subject: Subject) -> Option<i64> {
        match (measure, subject) {
            ("rank", Subject::Type(ty)) => Some(self.context.shaped(ty)?.shape.as_ref()?.len() as i64),
            ("count", Subject::Type(ty)) => self.context.shaped(ty)?.element_count()?.try_into().ok(),
            ("value", Subject::Attr(attr)) => self.context.as_int(attr),
            ("size", Subject::Attr(attr)) => match &self.context[attr] {
                Attr::Array(items) => Some(items.len() as i64),
                Attr::DenseArray { values, .. } => Some(values.len() as i64),
                _ => None,
            },
            _ => None,
        }
    }

    fn of_type(&self, constraint: &Constraint, id: TypeId) -> Option<bool> {
        let ty = &self.context[id];
        let is_foreign = matches!(ty, Type::Opaque(_) | Type::Quantized(_));
        // An alias that is not defined, or a type that the text never gave, may be anything.
        let name = match ty {
            Type::Opaque(_) => &*self.context.type_parameters(id).filter(|it| it.name.contains('.'))?.name,
            _ => "",
        };
        let shaped = self.context.shaped(id);
        let is = |kind, is_ranked: Option<bool>| {
            shaped.is_some_and(|it| it.kind == kind && is_ranked.is_none_or(|wanted| wanted == it.shape.is_some()))
        };
        let dims = || shaped.into_iter().flat_map(|it| it.shape.iter().flatten());
        Some(match constraint {
            _ if name == "irscope.unknown" => return None,
            Constraint::Integer(sign, bits) => matches!(*ty, Type::Integer { width, signedness }
                if sign.is_none_or(|it| it == signedness) && bits.is_none_or(|it| it == width)),
            Constraint::Float(kind) => *ty == Type::Float(*kind),
            Constraint::Class(class) => match self.content(class) {
                Some(Content::Parameters { name: wanted, .. }) if !name.is_empty() => {
                    // A dialect with its own parser may spell a type in other ways too.
                    let is_named = |known: &str| known.strip_prefix('!') == Some(name);
                    let mut definitions = self.sections().flat_map(|classes| &classes.definitions);
                    let is_known =
                        definitions.any(|it| matches!(&it.content, Content::Parameters { name, .. } if is_named(name)));
                    return is_known.then(|| is_named(wanted));
                }
                _ if is_foreign => return None,
                Some(_) => false,
                None => {
                    let mut prefixes = self.sections().flat_map(|classes| &classes.dialect_types);
                    prefixes.any(|prefix| class.starts_with(prefix)).then_some(false)?
                }
            },
            // A dialect's type can have these interfaces and traits.
            Constraint::Is("shaped" | "float" | "container" | "ranked" | "static") if !name.is_empty() => return None,
            Constraint::Is(word) => match *word {
                "index" => *ty == Type::Index,
                "none" => *ty == Type::None,
                "float" => matches!(ty, Type::Float(_)),
                "complex" => matches!(ty, Type::Complex(_)),
                "tuple" => matches!(ty, Type::Tuple(_)),
                "function" => matches!(ty, Type::Function { .. }),
                "shaped" => shaped.is_some(),
                "container" => is(ShapedKind::Tensor, None) || is(ShapedKind::Vector, None),
                "tensor" => is(ShapedKind::Tensor, None),
                "ranked-tensor" => is(ShapedKind::Tensor, Some(true)),
                "unranked-tensor" => is(ShapedKind::Tensor, Some(false)),
                "any-memref" => is(ShapedKind::MemRef, None),
                "memref" => is(ShapedKind::MemRef, Some(true)),
                "unranked-memref" => is(ShapedKind::MemRef, Some(false)),
                "vector" => is(ShapedKind::Vector, None),
                "fixed-vector" => is(ShapedKind::Vector, None) && !dims().any(|dim| matches!(dim, Dim::Scalable(_))),
                "scalable-vector" => dims().any(|dim| matches!(dim, Dim::Scalable(_))),
                "ranked" => shaped?.shape.is_some(),
                "static" => shaped?.shape.is_some() && !dims().any(|dim| *dim == Dim::Dynamic),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn of_attr(&self, constraint: &Constraint, id: AttrId) -> Option<bool> {
        let context = self.context;
        let attr = &context[id];
        let element = context.type_of(id).map(|ty| &context[context.element_type(ty)]);
        let is_integer = matches!(element, Some(Type::Integer { .. } | Type::Index));
        let is_number = matches!(attr, Attr::Number(..));
        let is_opaque = matches!(attr, Attr::Opaque { .. });
        Some(match constraint {
            Constraint::Text(text) => context.as_str(id)? == text,
            Constraint::Class(class) => match self.content(class)? {
                _ if is_opaque => return None,
                Content::Enum(name, EnumStorage::Integer(_)) if is_number && is_integer => {
                    let known = self.sections().flat_map(|classes| &classes.enums).find(|it| it.class == *name)?;
                    let is_case = known.cases.iter().any(|case| Some(case.value) == context.as_int(id));
                    (is_case || known.separator.is_none()).then_some(is_case)?
                }
                _ => false,
            },
            // Elided and long constants, strings with a type and undefined aliases are all kept as text.
            Constraint::Is(word) if is_opaque => match *word {
                "affine-map" => context.affine_map(id).map(|_| true)?,
                "affine-set" => context.affine_set(id).map(|_| true)?,
                _ if word.starts_with("dense") || matches!(*word, "elements" | "string" | "location") => return None,
                _ => context.attr_parameters(id).filter(|it| it.name.contains('.')).map(|_| false)?,
            },
            Constraint::Is(word) => match (*word, attr) {
                ("unit", Attr::Unit) | ("string", Attr::String(_)) | ("type", Attr::Type(_)) => true,
                ("list", Attr::Array(_)) | ("dict", Attr::Dict(_)) | ("location", Attr::Location(_)) => true,
                ("symref", Attr::Symbol(_)) | ("array", Attr::DenseArray { .. }) => true,
                ("elements" | "dense", Attr::Dense { .. }) => true,
                ("flat-symref", Attr::Symbol(path)) => path.len() == 1,
                ("bool", Attr::Number(..)) => {
                    element == Some(&Type::Integer { width: 1, signedness: Signedness::Signless })
                }
                ("whole-number", Attr::Number(..)) | ("dense-int", Attr::Dense { .. }) => is_integer,
                ("real-number", Attr::Number(..)) | ("dense-float", Attr::Dense { .. }) => !is_integer,
                (_, Attr::DenseArray { element, .. }) if let Some(rest) = word.strip_prefix("array<") => {
                    return self.of_type(&Constraint::scalar(rest.trim_end_matches('>'))?, *element);
                }
                _ => false,
            },
            _ => return None,
        })
    }

    /// The later come first.
    fn sections(&self) -> impl Iterator<Item = &Classes> {
        self.dialects.classes.iter().rev().map(|classes| &**classes)
    }

    fn content(&self, class: &str) -> Option<&Content> {
        let mut definitions = self.sections().flat_map(|classes| classes.definitions.iter().rev());
        definitions.find(|it| it.class == class).map(|it| &it.content)
    }
}

/// Its words, or its name and the first of them.
fn describe(constraint: &Constraint) -> String {
    const LONGEST: usize = 100;
    let words = constraint.text(&|_| None);
    match constraint {
        Constraint::Named(named) => format!("{}: {}", named.name, shortened(&words, LONGEST)),
        _ => shortened(&words, LONGEST),
    }
}

impl Verifier<'_> {
    /// Objects to the first thing that is surely wrong.
    pub(super) fn constraints(&mut self, flows: &Flows) {
        let Flows { ir, op, def, dialects, .. } = *flows;
        let judge = Judge { context: &ir.context, dialects };
        for (var, constraint) in def.requires.iter().flat_map(|(vars, it)| vars.iter().map(move |var| (*var, it))) {
            let fails = |subject| judge.holds(constraint, subject) == Some(false);
            if let Var::Attr(index) = var {
                let name = &def.attrs[index].name;
                if let Some(attr) = ir.attr(op, name).filter(|attr| fails(Subject::Attr(*attr))) {
                    let value = ir.context.attr_preview(attr, 60);
                    let message =
                        format!("`{name}` of {} is {value}, but must be {}", ir.op_name(op), describe(constraint));
                    return self.report(op, None, message);
                }
            } else if let Some(item) =
                self.items(flows, var).into_iter().find(|it| it.ty.map(Subject::Type).is_some_and(fails))
            {
                return self.report_item(op, item, format!("but must be {}", describe(constraint)));
            }
        }
        // A property may have a default in C++.
        let mut required = def.arguments.iter().filter(|it| {
            it.attr.as_ref().is_some_and(|attr| attr.presence == Presence::Required && !attr.returns.is_empty())
        });
        if let Some(missing) = required.find(|it| ir.attr(op, &it.name).is_none()) {
            self.report(op, None, format!("{} needs the attribute `{}`", ir.op_name(op), missing.name));
        }
    }
}
