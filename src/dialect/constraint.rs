//! What ODS requires of a type or an attribute, in words: `ranked-tensor of (f32 or i8) rank=2`.

use crate::ir::{FloatKind, Signedness};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Constraint {
    Any,
    /// Only C++ can tell.
    Unknown,
    /// One of [`WORDS`].
    Is(&'static str),
    /// Of any signedness or any width, where that is `None`.
    Integer(Option<Signedness>, Option<u32>),
    Float(FloatKind),
    /// The C++ class of a dialect's type or attribute.
    Class(String),
    /// A string attribute with this text.
    Text(String),
    /// One of [`MEASURES`], one of [`RELATIONS`], and a number.
    Compare(&'static str, &'static str, i64),
    Not(Box<Constraint>),
    All(Vec<Constraint>),
    Either(Vec<Constraint>),
    Part(Part, Box<Constraint>),
    Named(Arc<Named>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Named {
    pub name: String,
    pub constraint: Constraint,
    size: usize,
}

/// What an inner constraint is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    /// The element type of a shaped type.
    Element,
    /// The parts of a complex type.
    Component,
    /// The storage type of a quantized type.
    Storage,
    /// Each member of a tuple type.
    Members,
    /// The type of an attribute.
    Type,
    /// The type that a type attribute is.
    Held,
    /// Each item of a list.
    Items,
}

const PARTS: &[(&str, Part)] = &[
    ("of", Part::Element),
    ("over", Part::Component),
    ("stored-as", Part::Storage),
    ("members", Part::Members),
    ("typed", Part::Type),
    ("holding", Part::Held),
    ("each", Part::Items),
];

/// The builtin types and attributes, each with its C++ class. Those without one are tested by a method.
pub(crate) const WORDS: &[(&str, &str)] = &[
    ("index", "IndexType"),
    ("float", "FloatType"),
    ("none", "NoneType"),
    ("complex", "ComplexType"),
    ("tuple", "TupleType"),
    ("function", "FunctionType"),
    ("shaped", "ShapedType"),
    ("tensor", "TensorType"),
    ("ranked-tensor", "RankedTensorType"),
    ("unranked-tensor", "UnrankedTensorType"),
    ("any-memref", "BaseMemRefType"),
    ("memref", "MemRefType"),
    ("unranked-memref", "UnrankedMemRefType"),
    ("vector", "VectorType"),
    ("fixed-vector", "FixedVectorType"),
    ("scalable-vector", "ScalableVectorType"),
    ("container", ""),
    ("ranked", ""),
    ("static", ""),
    ("unit", "UnitAttr"),
    ("bool", "BoolAttr"),
    ("whole-number", "IntegerAttr"),
    ("real-number", "FloatAttr"),
    ("string", "StringAttr"),
    ("type", "TypeAttr"),
    ("list", "ArrayAttr"),
    ("dict", "DictionaryAttr"),
    ("symref", "SymbolRefAttr"),
    ("flat-symref", "FlatSymbolRefAttr"),
    ("location", "LocationAttr"),
    ("affine-map", "AffineMapAttr"),
    ("affine-set", "IntegerSetAttr"),
    ("elements", "ElementsAttr"),
    ("dense", "DenseElementsAttr"),
    ("dense-int", "DenseIntElementsAttr"),
    ("dense-float", "DenseFPElementsAttr"),
    ("array", "DenseArrayAttr"),
    ("array<i1>", "DenseBoolArrayAttr"),
    ("array<i8>", "DenseI8ArrayAttr"),
    ("array<i16>", "DenseI16ArrayAttr"),
    ("array<i32>", "DenseI32ArrayAttr"),
    ("array<i64>", "DenseI64ArrayAttr"),
    ("array<f32>", "DenseF32ArrayAttr"),
    ("array<f64>", "DenseF64ArrayAttr"),
];

/// `count` is of the elements of a type, and `size` of the items of a list or an array.
const MEASURES: &[&str] = &["rank", "count", "size", "value"];
/// The longer come first.
pub(super) const RELATIONS: &[&str] = &["!=", ">=", "<=", "=", ">", "<"];
/// With its prefix before a width, and the word for any width.
const INTEGERS: &[(Option<Signedness>, &str, &str)] = &[
    (None, "int", "integer"),
    (Some(Signedness::Signless), "i", "signless"),
    (Some(Signedness::Signed), "si", "signed"),
    (Some(Signedness::Unsigned), "ui", "unsigned"),
];

/// The most words in a constraint, with its names written out. It bounds the depth too, in steps of `LEVEL`.
pub(super) const MAX_SIZE: usize = 4000;
const LEVEL: usize = 16;

pub(super) type Constraints = FxHashMap<String, Arc<Named>>;

impl Constraint {
    /// The word for an integer or float type, such as `si8`.
    pub(crate) fn scalar(word: &str) -> Option<Self> {
        let integer = |&(signedness, prefix, any): &(_, &str, &str)| {
            let width = if word == any { None } else { Some(word.strip_prefix(prefix)?.parse().ok()?) };
            Some(Constraint::Integer(signedness, width))
        };
        INTEGERS.iter().find_map(integer).or_else(|| FloatKind::from_name(word).map(Constraint::Float))
    }

    pub(super) fn size(&self) -> usize {
        match self {
            Constraint::All(parts) | Constraint::Either(parts) => LEVEL + parts.iter().map(Self::size).sum::<usize>(),
            Constraint::Not(inner) | Constraint::Part(_, inner) => LEVEL + inner.size(),
            Constraint::Named(named) => named.size,
            _ => 1,
        }
    }

    pub(super) fn named(self, name: &str) -> Arc<Named> {
        Arc::new(Named { name: name.into(), size: LEVEL + self.size(), constraint: self })
    }

    pub(super) fn read(text: &str, known: &Constraints) -> Result<Self, String> {
        let mut reader = Reader { rest: text, known, depth: 0 };
        let constraint = reader.choices()?;
        match reader.next() {
            "" if constraint.size() > MAX_SIZE => Err("this constraint is too large".into()),
            "" => Ok(constraint),
            other => Err(format!("unexpected `{other}` in a constraint")),
        }
    }

    /// As a table has it. `name_of` may give a name to write in place of a part.
    pub(crate) fn text(&self, name_of: &dyn Fn(&Constraint) -> Option<String>) -> String {
        self.text_at(0, name_of)
    }

    /// `binding` is 1 among words side by side, and 2 after a word such as `of`.
    fn text_at(&self, binding: u8, name_of: &dyn Fn(&Constraint) -> Option<String>) -> String {
        let inner = |part: &Self, binding| name_of(part).unwrap_or_else(|| part.text_at(binding, name_of));
        let joined = |parts: &[Self], own: u8, word: &str| {
            let mut parts: Vec<_> = parts.iter().map(|part| inner(part, own)).collect();
            parts.dedup();
            if binding > own { format!("({})", parts.join(word)) } else { parts.join(word) }
        };
        match self {
            Constraint::Any => "any".into(),
            Constraint::Unknown => "?".into(),
            Constraint::Is(word) => (*word).into(),
            Constraint::Integer(signedness, width) => {
                let (_, prefix, any) = INTEGERS.iter().find(|it| it.0 == *signedness).unwrap_or(&INTEGERS[0]);
                width.map_or_else(|| (*any).into(), |width| format!("{prefix}{width}"))
            }
            Constraint::Float(kind) => kind.name().into(),
            Constraint::Class(class) => class.clone(),
            Constraint::Text(text) => format!("\"{text}\""),
            Constraint::Compare(measure, relation, number) => format!("{measure}{relation}{number}"),
            Constraint::Not(part) => format!("not {}", inner(part, 2)),
            Constraint::All(parts) => joined(parts, 1, " "),
            Constraint::Either(parts) => joined(parts, 0, " or "),
            Constraint::Part(which, part) => {
                format!("{} {}", PARTS.iter().find(|it| it.1 == *which).map_or("", |it| it.0), inner(part, 2))
            }
            Constraint::Named(named) => named.constraint.text_at(binding, name_of),
        }
    }
}

struct Reader<'a> {
    rest: &'a str,
    known: &'a Constraints,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let length = match self.rest.as_bytes().first() {
            Some(b'(' | b')') => Some(1),
            Some(b'"') => self.rest[1..].find('"').map(|length| length + 2),
            _ => self.rest.find(|c: char| c.is_whitespace() || c == '(' || c == ')'),
        };
        &self.rest[..length.unwrap_or(self.rest.len())]
    }

    fn next(&mut self) -> &'a str {
        let word = self.peek();
        self.rest = &self.rest[word.len()..];
        word
    }

    fn choices(&mut self) -> Result<Constraint, String> {
        let only_or = |mut parts: Vec<_>, all: fn(_) -> _| if parts.len() == 1 { parts.remove(0) } else { all(parts) };
        let mut choices = Vec::new();
        loop {
            let mut parts = vec![self.single()?];
            while !matches!(self.peek(), "" | ")" | "or") {
                parts.push(self.single()?);
            }
            choices.push(only_or(parts, Constraint::All));
            if self.peek() != "or" {
                return Ok(only_or(choices, Constraint::Either));
            }
            self.next();
        }
    }

    fn single(&mut self) -> Result<Constraint, String> {
        self.depth += 1;
        if self.depth > MAX_SIZE / LEVEL {
            return Err("this constraint is nested too deeply".into());
        }
        let constraint = match self.next() {
            "(" => {
                let inner = self.choices()?;
                (self.next() == ")").then_some(inner).ok_or("a `(` in this constraint is not closed")?
            }
            "not" => Constraint::Not(Box::new(self.single()?)),
            word if let Some(part) = PARTS.iter().find(|it| it.0 == word) => {
                Constraint::Part(part.1, Box::new(self.single()?))
            }
            "" => return Err("the constraint ends too soon".into()),
            word => self.word(word).ok_or_else(|| format!("`{word}` is no constraint"))?,
        };
        self.depth -= 1;
        Ok(constraint)
    }

    fn word(&self, word: &str) -> Option<Constraint> {
        let comparison = |measure: &&'static str| {
            let rest = word.strip_prefix(measure)?;
            let relation = RELATIONS.iter().find(|relation| rest.starts_with(**relation))?;
            Some(Constraint::Compare(measure, relation, rest[relation.len()..].parse().ok()?))
        };
        Some(match word {
            _ if let Some(named) = self.known.get(word) => Constraint::Named(named.clone()),
            "any" => Constraint::Any,
            "?" => Constraint::Unknown,
            _ if let Some(text) = word.strip_prefix('"') => Constraint::Text(text.strip_suffix('"')?.into()),
            _ if let Some(known) = WORDS.iter().find(|it| it.0 == word) => Constraint::Is(known.0),
            _ if word.contains("::") => Constraint::Class(word.into()),
            _ => Constraint::scalar(word).or_else(|| MEASURES.iter().find_map(comparison))?,
        })
    }
}
