//! The last step of a dialect conversion: replaced ops go, and the casts that are still needed are materialized.

use super::bound::value_text;
use super::engine::{Attempt, Engine};
use super::pattern::{Failure, Materialization, PatternId, Patterns, Runner};
use super::rewriter::{CAST, Deferred, Refusal, Rewriter};
use super::step::{End, Move, StepKind};
use crate::ir::{Ir, OpId, ValueId};

/// The step, taken back again. There is none if nothing was put off.
pub(super) fn commit(engine: &mut Engine, ir: &mut Ir) -> Result<Option<Attempt>, End> {
    let pending = &engine.pending.clone();
    let patterns = engine.patterns.clone();
    let Some(&root) = pending.replaced.keys().chain(pending.casts.keys()).find(|&&op| ir.is_live(op)) else {
        return Ok(None);
    };
    let step = Move { kind: StepKind::Commit, root };
    let outcome = engine.transact(ir, step, |rewriter, runners| {
        let mut casts: Vec<_> = pending.casts.iter().map(|(&op, &by)| (op, by, Materialization::Target)).collect();
        casts.extend(replace_all(rewriter, pending)?);
        casts.iter().try_for_each(|cast| reconcile(rewriter, cast.0))?;
        casts.iter().rev().try_for_each(|cast| erase_if_dead(rewriter, cast.0))?;
        casts.into_iter().try_for_each(|cast| materialize(rewriter, &patterns, runners, cast))
    });
    match outcome {
        Ok(mut attempt) => {
            ir.undo(&mut attempt.edits);
            Ok(Some(attempt))
        }
        Err(Failure::Unsupported(refusal)) => engine.fail(ir, step, Failure::Refused(refusal)).map(|()| None),
        Err(failure) => engine.fail(ir, step, failure).map(|()| None),
    }
}

type Cast = (OpId, Option<PatternId>, Materialization);

/// Gives the casts that it makes, for users that still want the old type.
fn replace_all(rewriter: &mut Rewriter, pending: &Deferred) -> Result<Vec<Cast>, Refusal> {
    let mut casts = Vec::new();
    let replaced: Vec<_> = pending.replaced.keys().copied().filter(|&op| !rewriter.ir.is_erased(op)).collect();
    for &op in &replaced {
        for old in rewriter.ir[op].results().to_vec() {
            let ir = &*rewriter.ir;
            let uses: Vec<_> = ir.uses(old).filter(|at| !pending.will_erase(ir, at.op)).collect();
            let Some(first) = uses.first() else { continue };
            let Some(mut new) = last_replacement(ir, pending, old) else {
                let words = format!("finds {} erased, and still used by {}", value_text(ir, old), ir.op_name(first.op));
                return Err(Refusal::new(Some(first.op), words));
            };
            if let Some(ty) = ir[old].ty().filter(|&ty| ir[new].ty() != Some(ty)) {
                let cast = rewriter.create_cast(new, ty)?;
                casts.push((cast, pending.replaced[&op].1, Materialization::Source));
                new = rewriter.ir[cast].results()[0];
            }
            rewriter.replace_uses(&uses, new)?;
        }
    }
    rewriter.erase_together(&replaced);
    Ok(casts)
}

fn last_replacement(ir: &Ir, pending: &Deferred, value: ValueId) -> Option<ValueId> {
    let last = Deferred::replacements([pending], ir, value).last()?;
    ir[last].defining_op().is_none_or(|op| !pending.will_erase(ir, op)).then_some(last)
}

/// A cast that only undoes others gives way to what they cast.
fn reconcile(rewriter: &mut Rewriter, cast: OpId) -> Result<(), Refusal> {
    const LONGEST_CHAIN: usize = 64;
    let ir = &*rewriter.ir;
    let result = ir[cast].results()[0];
    let input = |&value: &ValueId| ir[ir[value].defining_op().filter(|&op| ir.op_name(op) == CAST)?].operand(0);
    let mut chain = std::iter::successors(input(&result), input).take(LONGEST_CHAIN);
    match chain.find(|&value| ir[value].ty() == ir[result].ty()).filter(|_| !ir.is_erased(cast)) {
        Some(original) => rewriter.replace_all_uses(result, original),
        None => Ok(()),
    }
}

fn erase_if_dead(rewriter: &mut Rewriter, mut cast: OpId) -> Result<(), Refusal> {
    while !rewriter.ir.is_erased(cast) && !rewriter.ir[rewriter.ir[cast].results()[0]].has_uses() {
        rewriter.erase(cast)?;
        let ir = &*rewriter.ir;
        let producer = ir[cast].operand(0).and_then(|input| ir[input].defining_op());
        cast = producer.filter(|&op| ir.op_name(op) == CAST && ir[op].span().is_none()).unwrap_or(cast);
    }
    Ok(())
}

fn materialize(
    rewriter: &mut Rewriter,
    patterns: &Patterns,
    runners: &mut [Box<dyn Runner>],
    (cast, by, kind): Cast,
) -> Result<(), Failure> {
    let ir = &*rewriter.ir;
    let result = ir[cast].results()[0];
    let (false, Some(input), Some(ty)) = (ir.is_erased(cast), ir[cast].operand(0), ir[result].ty()) else {
        return Ok(());
    };
    let user = ir.uses(result).next().map(|at| at.op);
    let types = [ir[input].ty(), Some(ty)].map(|ty| ty.map(|ty| ir.context.quoted_type(ty)).unwrap_or_default());
    rewriter.insertion_point = Some(rewriter.before(cast)?);
    let by = by.map(|id| &patterns[id]);
    match by.map_or(Ok(None), |by| runners[by.program].materialize(by.index, kind, input, ty, rewriter))? {
        Some(value) => Ok(rewriter.replace(cast, &[value])?),
        None => {
            let side = if kind == Materialization::Source { "source" } else { "target" };
            let words = format!(
                "failed to legalize unresolved materialization from {} to {}: {} needs it, and no {side} \
                 materialization of the type converter gives it",
                types[0],
                types[1],
                user.map_or("", |user| rewriter.ir.op_name(user))
            );
            Err(Refusal { span: by.map(|by| by.head), ..Refusal::new(user, words) }.into())
        }
    }
}
