//! The predicate of an ODS constraint as a [`Constraint`]. C++ that has no usual shape becomes `Unknown`.

use super::classes::cpp_name;
use crate::dialect::constraint::{Constraint, MAX_SIZE, Part, RELATIONS, WORDS};
use crate::tablegen::{Record, RecordId, Records};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::hash_map::Entry;

const DEEPEST: u32 = 40;
const LONGEST_CPP: usize = 2000;

pub(super) struct Predicates {
    known: FxHashMap<RecordId, Constraint>,
    /// A builtin type may be given one of these from outside, so they tell nothing.
    interfaces: FxHashSet<String>,
}

impl Predicates {
    pub fn new(records: &Records) -> Self {
        let class = |it: Record| cpp_name(&format!("{}::{}", it.text("cppNamespace"), it.text("cppInterfaceName")));
        Predicates { known: FxHashMap::default(), interfaces: records.instances("Interface").map(class).collect() }
    }

    pub fn of(&mut self, constraint: Record) -> Constraint {
        constraint.record("predicate").map_or(Constraint::Unknown, |predicate| self.predicate(predicate, DEEPEST))
    }

    fn predicate(&mut self, predicate: Record, depth: u32) -> Constraint {
        if let Entry::Vacant(entry) = self.known.entry(predicate.id) {
            // It may be its own child.
            entry.insert(Constraint::Unknown);
            let found = depth.checked_sub(1).and_then(|depth| self.translate(predicate, depth));
            // Names add to the size when the table is read.
            self.known.extend(found.filter(|it| it.size() <= MAX_SIZE / 2).map(|it| (predicate.id, it)));
        }
        self.known[&predicate.id].clone()
    }

    fn translate(&mut self, predicate: Record, depth: u32) -> Option<Constraint> {
        if predicate.is("CPred") {
            return Some(self.expression(&plain(predicate.text("predExpr"))?, DEEPEST));
        }
        let kind = predicate.record("kind")?.name();
        let mut children = predicate.items("children").iter().map(|child| predicate.all.of(child));
        if kind == "PredCombinerConcat" {
            // A lambda around a child, in which a parameter stands for `$_self`.
            let child = children.next()??;
            let part =
                lambda_part(&plain(predicate.text("prefix"))?, child.text("replacement"), predicate.text("suffix"))?;
            return Some(within(&[part], self.predicate(child.records("children").next()?, depth)));
        }
        let children = children.take(MAX_SIZE).map(|it| it.map_or(Constraint::Unknown, |it| self.predicate(it, depth)));
        let children: Vec<_> = children.collect();
        Some(match kind {
            "PredCombinerAnd" => all(children),
            "PredCombinerOr" => either(children),
            "PredCombinerNot" => not(all(children)),
            "PredCombinerSubstLeaves" if predicate.text("pattern") == "$_self" => {
                within(&subject(&plain(predicate.text("replacement"))?)?, all(children))
            }
            _ => return None,
        })
    }

    fn expression(&self, cpp: &str, depth: u32) -> Constraint {
        let Some(depth) = depth.checked_sub(1) else { return Constraint::Unknown };
        for (operator, join) in [("||", either as fn(_) -> _), ("&&", all)] {
            let parts = split(cpp, operator);
            if parts.len() > 1 {
                return join(parts.into_iter().map(|part| self.expression(part, depth)).collect());
            }
        }
        match call(cpp) {
            Some(("", inner)) => self.expression(inner, depth),
            _ if cpp == "true" => Constraint::Any,
            _ if let Some(rest) = cpp.strip_prefix('!').filter(|rest| rest.ends_with(')')) => {
                not(self.expression(rest, depth))
            }
            _ => self.test(cpp).or_else(|| self.comparison(cpp)).unwrap_or(Constraint::Unknown),
        }
    }

    /// A call that gives a `bool`.
    fn test(&self, cpp: &str) -> Option<Constraint> {
        let (callee, argument) = call(cpp)?;
        let (receiver, method) = callee.rsplit_once('.').unwrap_or((argument, callee));
        let integer =
            |prefix, any| Constraint::scalar(&if argument.is_empty() { any } else { format!("{prefix}{argument}") });
        let test = match method {
            _ if let Some(classes) = method.strip_prefix("isa<").and_then(|rest| rest.strip_suffix('>')) => {
                either(classes.split(',').map(|class| self.class(class)).collect())
            }
            "isInteger" => integer("int", "integer".into())?,
            "isSignlessInteger" => integer("i", "signless".into())?,
            "isSignedInteger" => integer("si", "signed".into())?,
            "isUnsignedInteger" => integer("ui", "unsigned".into())?,
            "isSignlessIntOrIndex" => either(vec![Constraint::scalar("signless")?, Constraint::Is("index")]),
            "isIndex" => Constraint::Is("index"),
            "hasRank" => Constraint::Is("ranked"),
            "hasStaticShape" if argument.is_empty() => Constraint::Is("static"),
            "hasTrait<ValueSemantics>" => Constraint::Is("container"),
            "isNegative" => Constraint::Compare("value", "<", 0),
            "isStrictlyPositive" => Constraint::Compare("value", ">", 0),
            "eq" => Constraint::Compare("value", "=", call(argument)?.1.split_once(',')?.1.parse().ok()?),
            _ => float(method.strip_prefix("is")?)?,
        };
        Some(within(&subject(receiver)?, test))
    }

    fn comparison(&self, cpp: &str) -> Option<Constraint> {
        if let [left, right] = split(cpp, "==")[..]
            && let Some(text) = right.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'))
        {
            let is_plain = !text.contains(['"', '\\', '\n']);
            return Some(within(&subject(left).filter(|_| is_plain)?, Constraint::Text(text.into())));
        }
        let rest = cpp.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
        let number = cpp[rest.len()..].parse().ok()?;
        let relation = *RELATIONS.iter().find(|relation| rest.ends_with(**relation))?;
        let left = rest[..rest.len() - relation.len()].trim_end_matches('=');
        if let (Some(test), "=", 0 | 1) = (self.test(left), relation, number) {
            return Some(if number == 1 { test } else { not(test) });
        }
        let (receiver, method) = left.strip_suffix("()")?.rsplit_once('.')?;
        let test = match (method, relation) {
            ("getRank", _) => Constraint::Compare("rank", relation, number),
            ("getNumElements", _) => Constraint::Compare("count", relation, number),
            ("size", _) if receiver.contains("ArrayAttr>") => Constraint::Compare("size", relation, number),
            ("getInt", _) => Constraint::Compare("value", relation, number),
            ("getStorageTypeIntegralWidth", "=") => {
                within(&[Part::Storage], Constraint::Integer(None, Some(number.try_into().ok()?)))
            }
            _ => return None,
        };
        Some(within(&subject(receiver)?, test))
    }

    fn class(&self, class: &str) -> Constraint {
        match class {
            "Type" | "Attribute" => Constraint::Any,
            "IntegerType" => Constraint::Integer(None, None),
            _ if let Some(word) = WORDS.iter().find(|it| it.1 == class && !class.is_empty()) => Constraint::Is(word.0),
            _ if self.interfaces.contains(class) || class.ends_with("Interface") => Constraint::Unknown,
            _ if class.contains("::") && class.chars().all(|c| c.is_alphanumeric() || c == '_' || c == ':') => {
                Constraint::Class(class.into())
            }
            _ => class.strip_suffix("Type").and_then(float).unwrap_or(Constraint::Unknown),
        }
    }
}

/// From `F32`, `BF16`, `BFloat16` or `Float8E5M2`.
fn float(name: &str) -> Option<Constraint> {
    let name = name.replace("FloatTF", "TF").replace("Float", "F");
    let digits = name.find(|c: char| c.is_ascii_digit())?;
    Constraint::scalar(&(name[..digits].to_lowercase() + &name[digits..]))
        .filter(|it| matches!(it, Constraint::Float(_)))
}

/// Without blanks, and without the namespaces that go without saying. Strings stay as they are.
fn plain(cpp: &str) -> Option<String> {
    let pieces = cpp.split('"').enumerate().map(|(index, piece)| match index % 2 {
        0 => {
            let piece = piece.split_whitespace().collect::<String>();
            let piece = ["::mlir::", "::llvm::", "mlir::", "llvm::"].iter().fold(piece, |all, it| all.replace(it, ""));
            piece.replace("<::", "<").replace(",::", ",")
        }
        _ => piece.into(),
    });
    (cpp.len() <= LONGEST_CPP).then(|| pieces.collect::<Vec<_>>().join("\""))
}

/// Each byte with the number of brackets and quotes that are open before it.
fn depths(cpp: &str) -> impl Iterator<Item = (usize, i32)> {
    cpp.bytes().enumerate().scan((0, false), |(depth, in_string), (at, byte)| {
        let before = *depth + i32::from(*in_string);
        *in_string ^= byte == b'"';
        if !*in_string {
            *depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        }
        Some((at, before))
    })
}

fn split<'a>(cpp: &'a str, operator: &str) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, depth) in depths(cpp) {
        if depth == 0 && at >= start && cpp.as_bytes()[at..].starts_with(operator.as_bytes()) {
            parts.push(&cpp[start..at]);
            start = at + operator.len();
        }
    }
    parts.push(&cpp[start..]);
    parts
}

/// `callee(argument)`
fn call(cpp: &str) -> Option<(&str, &str)> {
    let inside = cpp.strip_suffix(')')?;
    let (open, _) = depths(inside).filter(|(_, depth)| *depth == 0).last()?;
    Some((inside.get(..open)?, inside.get(open..)?.strip_prefix('(')?))
}

/// The way from `$_self` to what `cpp` stands for.
fn subject(mut cpp: &str) -> Option<Vec<Part>> {
    let mut parts = Vec::new();
    while cpp != "$_self" {
        let (callee, argument) = call(cpp)?;
        let (receiver, method) = callee.rsplit_once('.').unwrap_or((argument, callee));
        let is = |class: &str| call(receiver).is_some_and(|(cast, _)| cast.ends_with(&format!("cast<{class}>")));
        match method {
            "getElementType" if is("ComplexType") => parts.push(Part::Component),
            // That of a dialect's type may be anything.
            "getElementType" if !receiver.contains("::") => parts.push(Part::Element),
            "getStorageType" => parts.push(Part::Storage),
            "getType" => parts.push(Part::Type),
            "getValue" if is("TypeAttr") => parts.push(Part::Held),
            "getValue" if is("IntegerAttr") || is("StringAttr") => {}
            _ if method.is_empty() || method.starts_with("cast<") => {}
            _ => return None,
        }
        cpp = receiver;
    }
    parts.reverse();
    Some(parts)
}

fn lambda_part(prefix: &str, parameter: &str, suffix: &str) -> Option<Part> {
    let (head, body) = prefix.split_once(&format!("{parameter}){{return"))?;
    let suffix = plain(suffix)?;
    (body.is_empty() || body == format!("{parameter}&&(")).then_some(())?;
    match head.trim_end_matches("Type").trim_end_matches("Attribute").replace("[&]", "[]").as_str() {
        "[](" if suffix == ";}(cast<ShapedType>($_self).getElementType())" => Some(Part::Element),
        "all_of(cast<ArrayAttr>($_self),[](" => Some(Part::Items),
        "all_of(cast<TupleType>($_self).getTypes(),[](" => Some(Part::Members),
        _ => None,
    }
}

fn within(parts: &[Part], inner: Constraint) -> Constraint {
    match inner {
        Constraint::Any | Constraint::Unknown => inner,
        _ => parts.iter().rfold(inner, |inner, part| Constraint::Part(*part, Box::new(inner))),
    }
}

fn not(inner: Constraint) -> Constraint {
    if inner == Constraint::Unknown { inner } else { Constraint::Not(Box::new(inner)) }
}

/// Nested ones become one, so that the result does not depend on how the predicates were grouped.
fn all(parts: Vec<Constraint>) -> Constraint {
    let mut flat = Vec::new();
    for part in parts.into_iter().flat_map(|part| if let Constraint::All(inner) = part { inner } else { vec![part] }) {
        if part != Constraint::Any && !flat.contains(&part) {
            flat.push(part);
        }
    }
    if flat.contains(&Constraint::Is("ranked-tensor")) || flat.contains(&Constraint::Is("memref")) {
        flat.retain(|part| *part != Constraint::Is("ranked"));
    }
    if flat.len() < 2 { flat.pop().unwrap_or(Constraint::Any) } else { Constraint::All(flat) }
}

/// Nested ones stay apart, since each may have a name.
fn either(mut parts: Vec<Constraint>) -> Constraint {
    parts.dedup();
    match parts.len() {
        _ if parts.contains(&Constraint::Any) => Constraint::Any,
        0 => not(Constraint::Any),
        1 => parts.remove(0),
        _ => Constraint::Either(parts),
    }
}
