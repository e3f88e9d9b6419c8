//! PDLL patterns as the driver sees them: the clauses are matched, and then the actions are carried out.

use std::rc::Rc;

use super::clauses::{Body, Call, ConstantText, Create, Effect, Side, Slot};
use super::explain::explain;
use super::matcher::{Slots, get};
use super::natives::Kind;
use crate::dialect::Dialects;
use crate::ir::{Ir, NamedAttr, NewOp, OpId};
use crate::rewrite::{Binding, Bound, Explanation, Failure, LineOf, Program, Refusal, Rewriter, Runner};
use crate::source::count;
use crate::syntax;

/// Ranges can double at each step; this ends that long before memory does.
const MAX_RANGE: usize = 1 << 17;

type Done<T = ()> = Result<T, Refusal>;

pub(super) struct Compiled {
    pub bodies: Vec<Body>,
    pub constants: Vec<ConstantText>,
}

struct Linked {
    program: Rc<Compiled>,
    slots: Slots,
}

impl Program for Compiled {
    fn link(self: Rc<Self>, ir: &mut Ir, _: &Dialects) -> Box<dyn Runner> {
        Box::new(Linked { slots: Slots::new(ir, &self.constants), program: self })
    }
}

impl Linked {
    fn run_matcher(&mut self, index: usize, ir: &mut Ir, root: OpId) -> Result<(), Failure> {
        self.slots.run(ir, &self.program.bodies[index].matcher, root).map_err(|miss| match miss.exhausted {
            true => {
                let words = format!("has too many combinations of users to try at {}", ir.op_name(root));
                Failure::Limit(Box::new(Refusal::new(Some(root), words)))
            }
            false => Failure::NoMatch,
        })
    }
}

impl Runner for Linked {
    fn match_and_rewrite(&mut self, index: usize, rewriter: &mut Rewriter) -> Result<(), Failure> {
        let root = rewriter.root();
        self.run_matcher(index, rewriter.ir, root)?;
        let Body { matcher, actions } = &self.program.bodies[index];
        matcher.ops.iter().filter_map(|&slot| self.slots.slots[slot].op()).for_each(|op| rewriter.note_matched(op));
        for action in actions {
            act(rewriter, &action.effect, &mut self.slots).map_err(|refusal| refusal.at(action.site.span))?;
        }
        Ok(())
    }

    fn explain(&mut self, index: usize, rewriter: &mut Rewriter, line_of: LineOf) -> Explanation {
        let matcher = &self.program.bodies[index].matcher;
        let root = rewriter.root();
        self.slots.explaining = true;
        let outcome = self.slots.run(rewriter.ir, matcher, root);
        self.slots.explaining = false;
        match outcome {
            Ok(()) => {
                let variables = matcher.variables.iter();
                let bindings = variables.map(|it| Binding {
                    name: it.name.clone(),
                    span: it.span,
                    bound: self.slots.slots[it.slot].clone(),
                });
                Explanation { bindings: bindings.collect(), ..Explanation::default() }
            }
            Err(miss) => {
                let mismatch = explain(rewriter.ir, matcher, &self.slots.constants, &miss, line_of);
                Explanation { mismatch: Some(mismatch), ..Explanation::default() }
            }
        }
    }

    fn matches(&mut self, index: usize, ir: &mut Ir, root: OpId) -> Option<Result<(), Failure>> {
        Some(self.run_matcher(index, ir, root))
    }
}

fn act(rewriter: &mut Rewriter, effect: &Effect, state: &mut Slots) -> Done {
    let slots = &state.slots;
    let (to, bound) = match *effect {
        Effect::Load { literal, to } => (to, state.constants[literal].clone()),
        Effect::Results { op, part, to } => {
            let op = op_in(&slots[op])?;
            let Some(results) = get(rewriter.ir, op, Side::Results, part) else {
                let name = rewriter.ir.op_name(op);
                let has = count(rewriter.ir[op].results().len(), "result");
                return Err(Refusal::new(Some(op), format!("uses a result that {name} does not have; it has {has}")));
            };
            (to, results)
        }
        Effect::Join { ref items, types: true, to } => (to, Bound::Types(join(slots, items, Bound::types)?.into())),
        Effect::Join { ref items, to, .. } => (to, Bound::Values(join(slots, items, Bound::values)?.into())),
        Effect::Create(ref create) => (create.to, Bound::Op(instantiate(rewriter, create, state)?)),
        Effect::Call(ref native) => return call(rewriter, native, slots),
        Effect::Replace { op, ref values } => {
            return rewriter.replace(op_in(&slots[op])?, &join(slots, values, Bound::values)?);
        }
        Effect::Erase { op } => return rewriter.erase(op_in(&slots[op])?),
    };
    state.slots[to] = bound;
    Ok(())
}

fn instantiate(rewriter: &mut Rewriter, create: &Create, state: &Slots) -> Done<OpId> {
    let slots = &state.slots;
    let ir = &mut *rewriter.ir;
    let mut new = NewOp::new(state.name(create.name).ok_or_else(wrong_sort)?);
    new.operands = join(slots, &create.operands, Bound::values)?;
    let attribute =
        |&(name, slot): &(usize, Slot)| Some(NamedAttr { name: state.name(name)?, value: slots[slot].attr()? });
    let attributes: Vec<_> = create.attributes.iter().map(attribute).collect::<Option<_>>().ok_or_else(wrong_sort)?;
    let def = rewriter.dialects.op(&ir[new.name]);
    syntax::set_new_attributes(ir, def, &mut new, &attributes);
    // An `infer` rule may be that of a C++ builder, which PDL does not call. So the types of a replaced op come first.
    let def = def.filter(|def| def.inference.is_none() || create.replaces.is_none());
    new.result_types = match &create.types {
        Some(types) => join(slots, types, Bound::types)?.into_iter().map(Some).collect(),
        None => match def.and_then(|def| syntax::infer_result_types(ir, def, &new)) {
            Some(types) => types.into_iter().map(Some).collect(),
            None => {
                let replaced = create.replaces.and_then(|op| slots[op].op());
                replaced.map_or(Vec::new(), |op| ir[op].results().iter().map(|&value| ir[value].ty()).collect())
            }
        },
    };
    new.location = rewriter.ir[rewriter.root()].location();
    rewriter.create(new)
}

fn call(rewriter: &mut Rewriter, call: &Call, slots: &[Bound]) -> Done {
    let argument = |index: usize| &slots[call.arguments[index]];
    let value = |index| argument(index).value().ok_or_else(wrong_sort);
    let attr = |index| argument(index).attr().ok_or_else(wrong_sort);
    match call.native.kind {
        Kind::ReplaceAllUsesExcept => {
            let uses: Vec<_> = rewriter.ir.uses(value(0)?).filter(|at| Some(at.op) != argument(2).op()).collect();
            rewriter.replace_uses(&uses, value(1)?)
        }
        Kind::MoveAfter => {
            let position = rewriter.after(op_in(argument(1))?)?;
            rewriter.move_op(op_in(argument(0))?, position)
        }
        Kind::SetAttr => {
            let op = op_in(argument(0))?;
            let Some(name) = rewriter.ir.context.as_str(attr(1)?).filter(|name| !name.is_empty()).map(str::to_owned)
            else {
                return Err(Refusal::new(Some(op), "calls `SetAttr` with a name that is not a string"));
            };
            rewriter.set_attr(op, &name, Some(attr(2)?))?;
            rewriter.notify_modified(op);
            Ok(())
        }
        Kind::Constraint(_) => Ok(()),
    }
}

fn wrong_sort() -> Refusal {
    Refusal::new(None, "gives a range where exactly one is needed")
}

fn op_in(bound: &Bound) -> Done<OpId> {
    bound.op().ok_or_else(wrong_sort)
}

fn join<T: Copy>(slots: &[Bound], items: &[Slot], each: fn(&Bound) -> &[T]) -> Done<Vec<T>> {
    match items.iter().map(|&item| each(&slots[item]).len()).sum() {
        ..=MAX_RANGE => Ok(items.iter().flat_map(|&item| each(&slots[item])).copied().collect()),
        _ => Err(Refusal::new(None, format!("makes a list of over {MAX_RANGE} values or types"))),
    }
}
