//! Ops that fail unless their operands are as expected.

use super::control::is_true;
use crate::eval::call::lacks;
use crate::eval::data::{Done, Scalar, Stop, StopKind, Tensor, ordinal, shape_text, unsupported};
use crate::eval::machine::{Call, Kernel, Values, kernels};

kernels! {
    Effect: assert expect custom_call;
}

fn failure(words: String) -> Stop {
    Stop::new(StopKind::Assertion, format!("fails: {words}"))
}

fn assert(call: &mut Call) -> Values {
    if is_true(call.operands.first())? { Ok(Vec::new()) } else { Err(failure(call.word("msg").unwrap_or("").into())) }
}

#[derive(Clone, Copy)]
enum Nearness {
    Equal,
    /// The greatest absolute difference.
    Within(f64),
    /// The least and the greatest difference in units of the last place.
    Ulps(i128, i128),
}

fn compare(actual: &Tensor, expected: &Tensor, nearness: Nearness) -> Done {
    if actual.shape() != expected.shape() {
        let [actual, expected] = [actual, expected].map(|it| shape_text(it.shape()));
        return Err(failure(format!("the shape is {actual}, and {expected} is expected")));
    }
    let is_near = |a: f64, b: f64| match (nearness, actual.element().float_kind()) {
        (Nearness::Ulps(least, most), Some(kind)) if a.is_finite() && b.is_finite() => {
            (least..=most).contains(&(ordinal(kind, a) - ordinal(kind, b)).abs())
        }
        (Nearness::Within(tolerance), _) if a.is_finite() && b.is_finite() => (a - b).abs() <= tolerance,
        (Nearness::Equal, _) => a == b,
        _ => a == b || a.is_nan() && b.is_nan(),
    };
    let agrees = |pair: &(usize, (Scalar, Scalar))| match pair.1 {
        (Scalar::Poison, _) | (_, Scalar::Poison) => false,
        (Scalar::Int(a), Scalar::Int(b)) => a == b,
        (a, b) => is_near(a.real(), b.real()) && is_near(a.complex().im, b.complex().im),
    };
    match actual.scalars().zip(expected.scalars()).enumerate().find(|pair| !agrees(pair)) {
        None => Ok(()),
        Some((index, (Scalar::Poison, _))) => {
            Err(unsupported(format!("cannot be judged: element {index} is not defined")))
        }
        Some((index, (a, b))) => Err(failure(format!(
            "element {index} is {}, and {} is expected",
            actual.element().text(a),
            expected.element().text(b)
        ))),
    }
}

fn expect(call: &mut Call) -> Values {
    let expected = match call.attr("value") {
        Some(attr) => Tensor::of_attr(call.context(), attr)?,
        None => call.tensor(1)?.clone(),
    };
    let nearness = match () {
        () if call.row.has("tolerance") => Nearness::Within(call.float("tolerance")?),
        () if call.row.has("most") => Nearness::Ulps(call.int("least")?.into(), call.int("most")?.into()),
        () => Nearness::Equal,
    };
    compare(call.tensor(0)?, &expected, nearness).map(|()| Vec::new())
}

/// The targets that StableHLO's interpreter knows, with its tolerances.
fn custom_call(call: &mut Call) -> Values {
    let target = call.word("call_target_name").ok_or_else(|| lacks("call_target_name"))?;
    let nearness = match target {
        "check.expect_eq" => Nearness::Equal,
        "check.expect_almost_eq" => Nearness::Within(1e-3),
        "check.expect_close" => Nearness::Ulps(0, 3),
        "check.eq" => Nearness::Within(1e-4),
        _ => return Err(unsupported(format!("cannot be evaluated: irscope does not know what @{target} computes"))),
    };
    compare(call.tensor(0)?, call.tensor(1)?, nearness)?;
    let truth = |at| Ok(Tensor::splat(call.result_type(at)?.element, &[], Scalar::Int(1))?.into());
    (0..call.instruction.results.len()).map(truth).collect()
}
