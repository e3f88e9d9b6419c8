//! Runs a pattern's clauses at one op. Nothing in the IR changes; computed types and attributes are interned.

use std::ops::Range;
use std::rc::Rc;

use super::clauses::{Call, Constant, ConstantText, Matcher, Part, Side, Slot, Test};
use super::natives::{Fact, Kind, Query};
use crate::ir::{Ir, Name, OpId, Type, Use};
use crate::rewrite::Bound;
use crate::syntax;

/// How many clauses one attempt may run, over all the users that it tries.
const FUEL: u32 = 5_000_000;

impl ConstantText {
    pub fn intern(&self, ir: &mut Ir) -> Result<Bound, String> {
        let unread = |what: &str, reason| format!("this is not {what} in MLIR's syntax: {reason}");
        match self {
            ConstantText::Name(name) => Ok(Bound::Name(ir.context.name(name))),
            ConstantText::Type(text) => syntax::parse_type(ir, text).map(Bound::Type).map_err(|e| unread("a type", e)),
            ConstantText::Attr(text) => syntax::parse_attribute(ir, text).map(Bound::Attr).map_err(|reason| {
                let is_word = text.starts_with(char::is_alphabetic) && !text.contains(['<', ' ', '"']);
                let hint =
                    if is_word { format!(r#"; a string is written `attr<"\"{text}\"">`"#) } else { String::new() };
                unread("an attribute", reason + &hint)
            }),
        }
    }
}

/// Why a pattern does not match: the furthest clause that failed.
#[derive(Clone, Debug)]
pub(super) struct Miss {
    pub clause: usize,
    /// What a native answered.
    pub fact: Option<Fact>,
    /// The slots at that moment, if [`Slots::explaining`].
    pub slots: Vec<Bound>,
    /// The search among users was given up.
    pub exhausted: bool,
}

/// The slots of a match, and the constants of a set of patterns as one IR knows them.
#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    pub constants: Rc<[Bound]>,
    pub slots: Vec<Bound>,
    pub explaining: bool,
}

impl Slots {
    pub fn new(ir: &mut Ir, constants: &[ConstantText]) -> Self {
        let constants = constants.iter().map(|text| text.intern(ir).unwrap_or_default());
        Slots { constants: constants.collect(), ..Slots::default() }
    }

    /// On success, `self.slots` holds the bindings.
    pub fn run(&mut self, ir: &mut Ir, matcher: &Matcher, root: OpId) -> Result<(), Miss> {
        // No clause reads a slot before another has filled it, but an explanation looks at them all.
        if self.explaining || self.slots.len() < matcher.slots {
            self.slots = vec![Bound::Nothing; matcher.slots];
        }
        self.slots[matcher.root] = Bound::Op(root);
        // For each `User` clause that has been passed, the uses not tried yet, the next one last.
        let mut choices: Vec<(usize, Slot, Vec<Use>)> = Vec::new();
        let mut furthest: Option<Miss> = None;
        let (mut at, mut fuel) = (0, FUEL);
        while let Some(clause) = matcher.clauses.get(at) {
            fuel -= 1;
            let outcome = self.test(ir, &clause.test);
            match (outcome, &clause.test) {
                (Ok(()), &Test::User { value, to }) => {
                    let mut uses: Vec<_> = ir.uses(self.slots[value].values()[0]).collect();
                    uses.reverse();
                    choices.push((at, to, uses));
                }
                (Ok(()), _) if fuel > 0 => {
                    at += 1;
                    continue;
                }
                (outcome, _) if furthest.as_ref().is_none_or(|miss| miss.clause < at) => {
                    let slots = if self.explaining { self.slots.clone() } else { Vec::new() };
                    furthest = Some(Miss { clause: at, fact: outcome.err().flatten(), slots, exhausted: false });
                }
                _ => {}
            }
            while choices.last().is_some_and(|choice| choice.2.is_empty()) {
                choices.pop();
            }
            match choices.last_mut().filter(|_| fuel > 0).and_then(|(at, to, uses)| Some((*at, *to, uses.pop()?))) {
                Some((clause, to, next)) => (at, self.slots[to]) = (clause + 1, Bound::Op(next.op)),
                None => {
                    let miss = furthest.unwrap_or(Miss { clause: at, fact: None, slots: Vec::new(), exhausted: true });
                    return Err(Miss { exhausted: fuel == 0, ..miss });
                }
            }
        }
        Ok(())
    }

    fn test(&mut self, ir: &mut Ir, test: &Test) -> Result<(), Option<Fact>> {
        match test {
            Test::Call(call) => self.call(ir, call).map_err(Some),
            _ => self.look(ir, test).ok_or(None),
        }
    }

    #[inline]
    fn look(&mut self, ir: &mut Ir, test: &Test) -> Option<()> {
        let slots = &self.slots;
        let holds = |condition: bool| condition.then_some(());
        let (to, bound) = match *test {
            Test::Name { op, name } => return holds(ir[slots[op].op()?].name() == self.name(name)?),
            Test::Count { op, side, count, at_least } => {
                let found = length(ir, slots[op].op()?, side);
                return holds(found == count || at_least && found > count);
            }
            Test::IsResult { value, op, part } => {
                let op = slots[op].op()?;
                return holds(ir[op].results()[locate(ir, op, Side::Results, part)?] == *slots[value].values());
            }
            Test::Same { found, wanted } => {
                let (found, wanted) = (&slots[found], &slots[wanted]);
                let alike = found.value().is_some_and(|value| wanted.value() == Some(value))
                    || found.ty().is_some_and(|ty| wanted.ty() == Some(ty));
                return holds(
                    alike
                        || found == wanted
                        || found.attr().zip(wanted.attr()).is_some_and(|(a, b)| ir.context.are_equal(a, b)),
                );
            }
            Test::User { value, .. } => return holds(ir[*slots[value].values().first()?].has_uses()),
            Test::Get { op, side, part, to } => (to, get(ir, slots[op].op()?, side, part)?),
            Test::Attribute { op, name, to } => {
                let name = self.name(name)?;
                (to, Bound::Attr(ir.attrs(slots[op].op()?).find(|attr| attr.name == name)?.value))
            }
            Test::TypeOf { of, to } => (to, type_of(ir, &slots[of])?),
            Test::Producer { value, to } => (to, Bound::Op(ir[*slots[value].values().first()?].defining_op()?)),
            Test::Load { literal, to } => (to, self.constants[literal].clone()),
            Test::Call(_) => return None,
        };
        self.slots[to] = bound;
        Some(())
    }

    pub fn name(&self, name: Constant) -> Option<Name> {
        self.constants[name].name()
    }

    fn call(&mut self, ir: &mut Ir, call: &Call) -> Result<(), Fact> {
        let Kind::Constraint(check) = call.native.kind else { return Ok(()) };
        let mut query = Query { ir, slots: &self.slots, arguments: &call.arguments, results: [None, None] };
        match (check(&mut query), call.negated) {
            (Ok(fact), true) | (Err(fact), false) => Err(fact),
            (Err(_), true) => Ok(()),
            (Ok(_), false) => {
                for (offset, result) in query.results.into_iter().flatten().enumerate() {
                    self.slots[call.to + offset] = result;
                }
                Ok(())
            }
        }
    }
}

pub(super) fn length(ir: &Ir, op: OpId, side: Side) -> usize {
    match side {
        Side::Operands => ir[op].operands().len(),
        Side::Results => ir[op].results().len(),
    }
}

/// Which of the operands or results of `op` a part is.
fn locate(ir: &Ir, op: OpId, side: Side, part: Part) -> Option<Range<usize>> {
    let length = length(ir, op, side);
    let range = match part {
        Part::All => 0..length,
        Part::At(index) => index..index.checked_add(1)?,
        Part::From { index, single } => {
            let range = segment(ir, op, side, index).unwrap_or(index..length);
            Some(range).filter(|range| !single || range.len() == 1)?
        }
        Part::Declared { index, of, variadic } => segment(ir, op, side, index).or(match variadic {
            Some(variadic) if index >= variadic => {
                let end = (length + index + 1).checked_sub(of)?;
                Some(if index == variadic { index } else { end.checked_sub(1)? }..end)
            }
            _ => Some(index..index + 1),
        })?,
    };
    (range.start <= range.end && range.end <= length).then_some(range)
}

fn segment(ir: &Ir, op: OpId, side: Side, index: usize) -> Option<Range<usize>> {
    let name = if side == Side::Operands { "operandSegmentSizes" } else { "resultSegmentSizes" };
    let sizes = ir.context.as_ints(ir.attr(op, name)?)?;
    let end = |count| sizes.get(..count)?.iter().try_fold(0usize, |sum, &size| sum.checked_add(size.try_into().ok()?));
    Some(end(index)?..end(index + 1)?)
}

pub(super) fn get(ir: &Ir, op: OpId, side: Side, part: Part) -> Option<Bound> {
    let range = locate(ir, op, side, part)?;
    let single = match part {
        Part::All => false,
        Part::At(_) => true,
        Part::From { single, .. } => single,
        Part::Declared { index, variadic, .. } => variadic != Some(index) && range.len() == 1,
    };
    Some(match (side, single) {
        (Side::Operands, true) => Bound::Value(ir[op].operand(range.start)?),
        (Side::Results, true) => Bound::Value(ir[op].results()[range.start]),
        (Side::Operands, false) => Bound::Values(ir[op].operands().take(range.end).skip(range.start).collect()),
        (Side::Results, false) => Bound::Values(ir[op].results()[range].into()),
    })
}

fn type_of(ir: &mut Ir, bound: &Bound) -> Option<Bound> {
    Some(match *bound {
        Bound::Value(value) => Bound::Type(ir[value].ty()?),
        Bound::Attr(attr) if ir.context.as_str(attr).is_some() => Bound::Type(ir.context.ty(Type::None)),
        Bound::Attr(attr) => Bound::Type(ir.context.type_of(attr)?),
        _ => Bound::Types(bound.values().iter().map(|&value| ir[value].ty()).collect::<Option<_>>()?),
    })
}
