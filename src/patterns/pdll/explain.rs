//! Puts a failed clause into a sentence with the actual facts.

use super::clauses::{Call, Matcher, Part, Side, Slot, Test};
use super::matcher::{Miss, get, length};
use super::natives::{Fact, Witness};
use crate::ir::{Attr, AttrId, Def, Ir, OpId, Type};
use crate::rewrite::{Bound, LineOf, Mismatch, value_text};
use crate::source::{count, did_you_mean};

struct Explainer<'a> {
    ir: &'a Ir,
    matcher: &'a Matcher,
    constants: &'a [Bound],
    slots: &'a [Bound],
    line_of: LineOf<'a>,
}

pub(super) fn explain(ir: &Ir, matcher: &Matcher, constants: &[Bound], miss: &Miss, line_of: LineOf) -> Mismatch {
    let clause = &matcher.clauses[miss.clause];
    let explainer = Explainer { ir, matcher, constants, slots: &miss.slots, line_of };
    let told = if miss.exhausted { None } else { explainer.test(&clause.test, miss.fact) };
    let (sentence, culprit) = told.unwrap_or(("there are too many combinations of users to try".to_owned(), None));
    let checks =
        |clauses: &[_]| clauses.iter().filter(|clause: &&super::clauses::Clause| clause.test.decides()).count();
    let passed = checks(&matcher.clauses[..miss.clause]);
    let (call, checks) = (clause.site.call, passed + 1 + checks(&matcher.clauses[miss.clause + 1..]));
    let operand =
        if let Some(Fact { witness: Some(Witness::Use(at)), .. }) = miss.fact { Some(at.index) } else { None };
    Mismatch { clause: clause.site.span, call, sentence, culprit, operand, passed, checks }
}

impl Test {
    /// Whether a reader would count this as a check, and not as a way to reach one.
    fn decides(&self) -> bool {
        matches!(
            self,
            Test::Name { .. } | Test::Count { .. } | Test::Attribute { .. } | Test::Same { .. } | Test::Call(_)
        )
    }
}

impl Explainer<'_> {
    fn show(&self, slot: Slot) -> String {
        self.slots[slot].value().map_or_else(|| self.slots[slot].describe(self.ir), |value| value_text(self.ir, value))
    }

    /// `tf.Mul, line 12`
    fn place(&self, op: OpId) -> String {
        let name = self.ir.op_name(op);
        (self.line_of)(self.ir, op).map_or_else(|| name.to_owned(), |line| format!("{name}, line {line}"))
    }

    /// The op's name, with its line unless it is the root.
    fn subject(&self, slot: Slot) -> Option<(String, OpId)> {
        let op = self.slots[slot].op()?;
        let line = (self.line_of)(self.ir, op).filter(|_| slot != self.matcher.root);
        Some((line.map_or_else(|| self.show(slot), |line| format!("{} (line {line})", self.show(slot))), op))
    }

    /// The clause that fills `slot`.
    fn source(&self, slot: Slot) -> Option<&Test> {
        self.matcher.clauses.iter().map(|clause| &clause.test).find(|test| test.output() == Some(slot))
    }

    /// Where the content of `slot` was found, such as `operand 1 of tf.Mul`, and the op that it belongs to.
    fn origin(&self, slot: Slot) -> Option<(String, OpId)> {
        let (what, op) = match *self.source(slot)? {
            Test::Get { op, side, part: Part::All, .. } if self.slots[slot].value().is_some() => {
                (part_text(side, Part::At(0)), op)
            }
            Test::Get { op, side, part, .. } => (part_text(side, part), op),
            Test::Attribute { op, name, .. } => (format!("`{}`", self.constants[name].describe(self.ir)), op),
            Test::TypeOf { of, .. } => return self.origin(of).map(|(text, op)| (format!("the type of {text}"), op)),
            _ => return None,
        };
        self.subject(op).map(|(subject, op)| (format!("{what} of {subject}"), op))
    }

    fn test(&self, test: &Test, fact: Option<Fact>) -> Option<(String, Option<OpId>)> {
        let ir = self.ir;
        let (sentence, culprit) = match *test {
            Test::Name { op, name } => return self.wrong_name(op, &self.constants[name].describe(ir)),
            Test::Count { op, side, count: wanted, at_least } => {
                let (subject, op) = self.subject(op)?;
                let (found, bound) = (count(length(ir, op, side), noun(side)), if at_least { "at least " } else { "" });
                (format!("{subject} has {found}, and the pattern wants {bound}{wanted}"), op)
            }
            Test::Get { op, side, part, .. } => {
                let (subject, op) = self.subject(op)?;
                let (found, wanted) = (count(length(ir, op, side), noun(side)), part_text(side, part));
                let rule =
                    if matches!(part, Part::From { .. }) { "; after a range, an item takes all the rest" } else { "" };
                (format!("{subject} has {found}, so it has no single {wanted}{rule}"), op)
            }
            Test::Attribute { op, name, .. } => {
                let ((subject, op), name) = (self.subject(op)?, self.constants[name].describe(ir));
                let mut hint = did_you_mean(&name, ir.attrs(op).map(|attr| &ir[attr.name]));
                if hint.is_empty() && ir[op].is_inferred() {
                    hint += "; no table describes its syntax, so only those in `{...}` are known";
                }
                (format!("{subject} has no attribute `{name}`{hint}"), op)
            }
            Test::TypeOf { of, .. } => {
                let lack = if self.slots[of].attr().is_some() { "has no type" } else { "has a type that is not known" };
                (format!("{} {lack}", self.show(of)), self.origin(of)?.1)
            }
            Test::Producer { value, .. } => {
                let (origin, op) = self.origin(value)?;
                let what = match self.slots[value].values().first().map(|&value| ir[value].def()) {
                    Some(Def::Argument(..)) => "a block argument",
                    Some(_) => "not defined in this text",
                    None => "empty",
                };
                (format!("{origin} is {}, which is {what}, not the result of an op", self.show(value)), op)
            }
            Test::User { value, .. } => {
                let producer = self.slots[value].values().first().and_then(|&value| ir[value].defining_op());
                return Some((format!("{} has no users", self.show(value)), producer));
            }
            Test::IsResult { value, op, part } => {
                let ((origin, _), (subject, op)) = (self.origin(value)?, self.subject(op)?);
                let wanted = get(ir, op, Side::Results, part).map_or("missing".to_owned(), |b| b.describe(ir));
                let fix = if part == Part::All { "; write `.0` after the op to mean one result" } else { "" };
                let results = part_text(Side::Results, part);
                (format!("{origin} is {}, but {results} of {subject} is {wanted}{fix}", self.show(value)), op)
            }
            Test::Same { found, wanted } => {
                let (origin, op) = self.origin(found)?;
                let variable = self.matcher.variables.iter().find(|variable| variable.slot == wanted);
                let contrast = variable.map_or("not".to_owned(), |variable| format!("but `{}` is", variable.name));
                (format!("{origin} is {}, {contrast} {}", self.show(found), self.show(wanted)), op)
            }
            Test::Call(ref call) => return Some(self.call(call, fact?)),
            Test::Load { .. } => return None,
        };
        Some((sentence, Some(culprit)))
    }

    fn wrong_name(&self, slot: Slot, wanted: &str) -> Option<(String, Option<OpId>)> {
        let op = self.slots[slot].op()?;
        let sentence = match self.source(slot) {
            Some(&Test::Producer { value, .. }) => {
                format!(
                    "{}, {}, comes from {}, not from {wanted}",
                    self.origin(value)?.0,
                    self.show(value),
                    self.place(op)
                )
            }
            Some(&Test::User { value, .. }) => {
                format!("no user of {} is {wanted}; it is used by {}", self.show(value), self.place(op))
            }
            _ => format!("this is {}, not {wanted}", self.show(slot)),
        };
        Some((sentence, Some(op)))
    }

    fn call(&self, call: &Call, fact: Fact) -> (String, Option<OpId>) {
        let (witness, culprit) = match fact.witness {
            Some(Witness::Op(op)) => (self.place(op), Some(op)),
            Some(Witness::Use(at)) => (format!("{}, operand {}", self.place(at.op), at.index), Some(at.op)),
            Some(Witness::Type(ty)) => (Bound::Type(ty).describe(self.ir), None),
            Some(Witness::Attr(attr)) => (Bound::Attr(attr).describe(self.ir), None),
            None => (String::new(), None),
        };
        let mut sentence = format!("`{}{}` fails: ", if call.negated { "not " } else { "" }, call.native.name);
        for (index, piece) in fact.says.split(['{', '}']).enumerate() {
            sentence += &match piece.parse::<usize>().ok().and_then(|index| call.arguments.get(index)) {
                _ if index % 2 == 0 => piece.to_owned(),
                Some(&slot) => self.slots[slot].attr().map_or_else(|| self.show(slot), |attr| self.plain(attr)),
                None => witness.clone(),
            };
        }
        (sentence, culprit.or_else(|| call.arguments.iter().find_map(|&slot| self.holder(slot))))
    }

    /// The op that the content of `slot` was read from, through the natives that computed it.
    fn holder(&self, mut slot: Slot) -> Option<OpId> {
        loop {
            if let Some(op) = self.slots[slot].op().or_else(|| self.origin(slot).map(|(_, op)| op)) {
                return Some(op);
            }
            let Test::Call(call) = self.source(slot)? else { return None };
            slot = *call.arguments.first()?;
        }
    }

    /// Names without their quotes, and an index without its type.
    fn plain(&self, attr: AttrId) -> String {
        let context = &self.ir.context;
        match &self.ir[attr] {
            Attr::Array(items) if !items.is_empty() && items.iter().all(|&item| context.as_str(item).is_some()) => {
                items.iter().filter_map(|&item| context.as_str(item)).collect::<Vec<_>>().join(" or ")
            }
            &Attr::Number(number, ty) if matches!(self.ir[ty], Type::Integer { width: 64, .. }) => {
                number.as_int().map_or_else(|| Bound::Attr(attr).describe(self.ir), |number| number.to_string())
            }
            _ => context.as_str(attr).map_or_else(|| Bound::Attr(attr).describe(self.ir), str::to_owned),
        }
    }
}

fn noun(side: Side) -> &'static str {
    if side == Side::Operands { "operand" } else { "result" }
}

fn part_text(side: Side, part: Part) -> String {
    match part {
        Part::All => format!("the range of all {}s", noun(side)),
        Part::From { index, single: false } => format!("the range from {} {index} on", noun(side)),
        Part::At(index) | Part::From { index, .. } | Part::Declared { index, .. } => format!("{} {index}", noun(side)),
    }
}
