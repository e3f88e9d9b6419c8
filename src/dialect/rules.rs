//! What a table says of an op beyond its syntax: where it passes values, which types it takes, and what it touches.

use super::{OpDef, Var};

/// The values at `from` go on, one by one, to those at each of `to`.
#[derive(Clone, Debug)]
pub(crate) struct Flow {
    pub from: End,
    pub to: Vec<End>,
    /// Whether the two sides must agree in number and types.
    pub is_checked: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct End {
    pub place: FlowEnd,
    pub alignment: Alignment,
}

#[derive(Clone, Debug)]
pub(crate) enum FlowEnd {
    /// Operands or results of the op.
    Own(Var),
    /// The arguments of the entry block of a region, or of the function that an attribute names.
    Args(Holder),
    /// What the terminators there give back.
    Yields(Holder),
    /// The same for each region of a group, end to end.
    AllYields(Var),
    /// The results of the op that defines this operand.
    Origin(Var),
}

#[derive(Clone, Debug)]
pub(crate) enum Holder {
    Region(Var),
    Callee(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Alignment {
    /// `+N`: without the first N.
    Skip(usize),
    /// `+*`: without as many at the start as the other side lacks.
    Last,
    /// `/ATTR`: that many at this end stand for one at the other.
    Grouped(String),
    /// `/*`: all of them stand for one.
    Merged,
}

/// `FROM -> TO...` or `FROM => TO...`
pub(super) fn read_flow(def: &OpDef, words: &[&str]) -> Result<Flow, String> {
    let [from, arrow @ ("->" | "=>"), to @ ..] = words else { return Err("expected `flow FROM -> TO...`".into()) };
    let (from, to) = (read_end(def, from)?, to.iter().map(|word| read_end(def, word)).collect::<Result<Vec<_>, _>>()?);
    let is_source = |end: &End| {
        matches!(end.place, FlowEnd::Own(Var::Operand(_) | Var::Operands) | FlowEnd::Yields(_) | FlowEnd::AllYields(_))
    };
    if !is_source(&from) || to.is_empty() || to.iter().any(is_source) {
        return Err("a flow goes from operands or `.yields` to results, `.args` or `.origin`".into());
    }
    Ok(Flow { from, to, is_checked: *arrow == "=>" })
}

fn read_end(def: &OpDef, word: &str) -> Result<End, String> {
    let (place, suffix) = word.split_at(word.find(['+', '/']).unwrap_or(word.len()));
    let alignment = match suffix {
        "" => Alignment::Skip(0),
        "+*" => Alignment::Last,
        "/*" => Alignment::Merged,
        _ if suffix.starts_with('/') => Alignment::Grouped(suffix[1..].into()),
        _ => Alignment::Skip(suffix[1..].parse().map_err(|_| format!("expected a number after `+` in `{word}`"))?),
    };
    let (name, part) = place.split_once('.').unwrap_or((place, ""));
    let var = match (name, part) {
        ("operands", "") => Some(Var::Operands),
        ("results", "") => Some(Var::Results),
        ("regions", _) => Some(Var::Regions),
        _ => def.var(name),
    };
    let holder = match (name.strip_prefix('@'), var) {
        (Some(attr), _) => Some(Holder::Callee(attr.into())),
        (_, Some(var @ (Var::Region(_) | Var::Regions))) => Some(Holder::Region(var)),
        _ => None,
    };
    let place = match (part, var, holder) {
        ("", Some(var @ (Var::Operand(_) | Var::Result(_) | Var::Operands | Var::Results)), _) => FlowEnd::Own(var),
        ("args", _, Some(holder)) => FlowEnd::Args(holder),
        ("yields", _, Some(holder)) => FlowEnd::Yields(holder),
        ("all-yields", _, Some(Holder::Region(var))) => FlowEnd::AllYields(var),
        ("origin", Some(var @ Var::Operand(_)), _) => FlowEnd::Origin(var),
        _ => {
            return Err(format!(
                "`{place}` is no operand or result, nor the `.args` or `.yields` of a region or `@attribute`"
            ));
        }
    };
    Ok(End { place, alignment })
}

/// Which of the builtin types an operand or result may have: any of these containers, of any of these elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Accepted {
    pub containers: u8,
    pub elements: u8,
}

/// In the order of their bits.
pub(crate) const CONTAINERS: [&str; 4] = ["scalar", "vector", "tensor", "memref"];
/// `int` is signless and wider than `bool`; `signed` is `siN` and `uiN`.
pub(crate) const ELEMENTS: [&str; 6] = ["bool", "int", "signed", "index", "float", "complex"];

impl Accepted {
    /// `scalar vector of int index`, where either side may be `any`.
    pub(super) fn read(words: &[&str]) -> Result<Self, String> {
        let bits = |words: &[&str], names: &[&str]| {
            words.iter().try_fold(0u8, |bits, word| match names.iter().position(|name| name == word) {
                Some(bit) => Ok(bits | 1 << bit),
                None if *word == "any" => Ok((1 << names.len()) - 1),
                None => Err(format!("expected `any` or some of {}, found `{word}`", names.join(", "))),
            })
        };
        let of =
            words.iter().position(|word| *word == "of").ok_or("expected `accepts NAME... = CONTAINERS of ELEMENTS`")?;
        Ok(Accepted { containers: bits(&words[..of], &CONTAINERS)?, elements: bits(&words[of + 1..], &ELEMENTS)? })
    }

    /// As [`Accepted::read`] takes it, with `separator` between the choices.
    pub fn text(self, separator: &str) -> String {
        let list = |bits: u8, names: &[&str]| {
            let chosen: Vec<_> =
                names.iter().enumerate().filter(|(bit, _)| bits & 1 << bit != 0).map(|(_, name)| *name).collect();
            if chosen.len() == names.len() { "any".into() } else { chosen.join(separator) }
        };
        format!("{} of {}", list(self.containers, &CONTAINERS), list(self.elements, &ELEMENTS))
    }
}

/// How many products are summed in each element of an op's result.
#[derive(Clone, Debug)]
pub(crate) enum Terms {
    /// The size that the last two dimensions of its first two operands share.
    Matrices,
    /// The product of these dimensions of an operand, or with `is_rest` of all its others.
    Of { operand: usize, axes: Axes, is_rest: bool },
}

#[derive(Clone, Debug)]
pub(crate) enum Axes {
    /// From the end, if it is negative.
    Fixed(i64),
    /// `ATTR.KEY`: the list that an attribute has under a key.
    Parameter(String, String),
    /// `ATTR:LETTER`: where a letter stands in one of an attribute's lists, as `o` in `[0, 1, i, o]`.
    Letter(String, String),
}

impl Terms {
    pub(super) fn read(words: &[&str]) -> Result<Self, String> {
        let read = || {
            let [operand, word @ ("along" | "except"), axes] = words else {
                return (words == ["matrices"]).then_some(Terms::Matrices);
            };
            let axes = match (axes.split_once('.'), axes.split_once(':')) {
                (Some((attr, key)), _) => Axes::Parameter(attr.into(), key.into()),
                (_, Some((attr, letter))) => Axes::Letter(attr.into(), letter.into()),
                _ => Axes::Fixed(axes.parse().ok()?),
            };
            Some(Terms::Of { operand: operand.parse().ok()?, axes, is_rest: *word == "except" })
        };
        read().ok_or("expected `terms matrices`, `terms OPERAND along AXES` or `terms OPERAND except AXES`".into())
    }
}
