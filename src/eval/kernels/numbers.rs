//! Constants, and ops that work element by element.

use std::cmp::Ordering;

use crate::eval::call::{all, lacks, one};
use crate::eval::data::{
    Complex, Done, Element, Reading, Scalar, Tensor, Value, apply, axes, binary, broadcast_together, convert, ensure,
    from_ordinal, map, ordinal, unary, unsupported,
};
use crate::eval::machine::{Call, Kernel, Values, kernels};
use crate::ir::FloatKind;

kernels! {
    Constant: constant poison;
    Pointwise: function compare select clamp complex multiply_extended add_extended next_after is_normal reduce_precision;
    Rounds: cast fma sincos add_n;
    Bits: bitcast;
    Shape: constant_like;
}

fn constant(call: &mut Call) -> Values {
    if let Some(known) = call.instruction.constant.get() {
        return one(known.clone());
    }
    let context = call.context();
    let element = call.result_type(0)?.element;
    let tensor = match call.list("value") {
        Ok(&[real, imaginary]) => {
            let part = |attr| Ok(Tensor::of_attr(context, attr)?.only()?.real());
            Tensor::splat(element, &[], Scalar::Complex(Complex::new(part(real)?, part(imaginary)?)))?
        }
        _ => convert(&Tensor::of_attr(context, call.attr("value").ok_or_else(|| lacks("value"))?)?, element)?,
    };
    call.spend(tensor.size() as u64)?;
    one(call.instruction.constant.get_or_init(|| tensor).clone())
}

fn poison(call: &mut Call) -> Values {
    one(Tensor::splat(call.element()?, &call.result_shape()?, Scalar::Poison)?)
}

fn constant_like(call: &mut Call) -> Values {
    let value = match call.attr("value") {
        Some(attr) => Tensor::of_attr(call.context(), attr)?.only()?,
        None => Scalar::Float(call.float("value")?),
    };
    ensure(call.result_type(0)?.quantization.is_none(), "fills a quantized tensor")?;
    one(Tensor::splat(call.element()?, call.shape(0)?, value)?)
}

/// The first `N` operands, in shapes that broadcast as the op's dialect means them to.
fn aligned<const N: usize>(call: &Call) -> Done<[Tensor; N]> {
    let mut tensors = call.tensors(0..N)?;
    let widest = tensors.iter().map(Tensor::shape).max_by_key(|shape| shape.len()).unwrap_or_default().to_vec();
    for tensor in tensors.iter_mut().filter(|tensor| tensor.rank() > 0 && tensor.shape() != widest) {
        ensure(call.row.has("broadcasts") || call.has("broadcast_dimensions"), "has operands of different shapes")?;
        if tensor.rank() < widest.len() && call.has("broadcast_dimensions") {
            let places = axes(&call.ints("broadcast_dimensions")?, widest.len())?;
            let mut shape = vec![1; widest.len()];
            places.iter().zip(tensor.shape()).for_each(|(&place, &size)| shape[place] = size);
            *tensor = tensor.read(&tensor.view().broadcast(&shape, &places)?)?;
        }
    }
    tensors.try_into().map_err(|_| lacks("operands"))
}

/// `compute` of operands none of which is poison.
fn strict<const N: usize>(call: &Call, element: Element, compute: impl Fn([Scalar; N]) -> Scalar) -> Done<Tensor> {
    map(aligned::<N>(call)?.each_ref(), element, |all| {
        if all.contains(&Scalar::Poison) { Scalar::Poison } else { compute(all) }
    })
}

/// Applies the activation that is fused into the op, if it has one.
pub fn activate(call: &Call, tensor: Tensor) -> Done<Tensor> {
    match call.word("fused_activation_function") {
        None | Some("NONE") => Ok(tensor),
        Some(name) => unary(&name.to_lowercase(), &tensor),
    }
}

fn function(call: &mut Call) -> Values {
    let function = call.row.function.ok_or_else(|| lacks("function"))?;
    let result = match function.arity {
        1 => apply(function, call.tensor(0)?, call.tensor(0)?, call.mode())?,
        _ if call.shape(0)? == call.shape(1)? => apply(function, call.tensor(0)?, call.tensor(1)?, call.mode())?,
        _ => aligned(call).and_then(|[a, b]| apply(function, &a, &b, call.mode()))?,
    };
    one(convert(&activate(call, result)?, call.element()?)?)
}

fn add_n(call: &mut Call) -> Values {
    let first = call.tensor(0)?.clone();
    one(call.all_tensors()?[1..].iter().try_fold(first, |sum, term| binary("add", &sum, term))?)
}

fn compare(call: &mut Call) -> Values {
    const ON_INTS: &str = "eq ne slt sle sgt sge ult ule ugt uge";
    const ON_FLOATS: &str = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true";
    let element = call.tensor(0)?.element();
    let word = call.case("predicate", if element.float_kind().is_some() { ON_FLOATS } else { ON_INTS })?.to_lowercase();
    let (prefix, relation) = word.split_at_checked(usize::from(word.len() == 3)).unwrap_or_default();
    let [less, equal, greater] = match relation {
        "eq" => [false, true, false],
        "ne" => [true, false, true],
        "lt" => [true, false, false],
        "le" => [true, true, false],
        "gt" => [false, false, true],
        "ge" => [false, true, true],
        "rd" | "true" => [true; 3],
        "no" | "false" => [false; 3],
        _ => return Err(lacks("predicate")),
    };
    let if_unordered = prefix == "u" || word == "ne" || word == "true";
    let kind = call.word("compare_type");
    let reading = match (prefix, kind) {
        ("s", _) => Reading::Signed,
        ("u", _) | (_, Some("UNSIGNED")) => Reading::Unsigned,
        _ => Reading::AsTyped,
    };
    let read = reading.of(element);
    one(strict(call, Element::BOOL, |pair| {
        let order = match pair {
            [Scalar::Int(a), Scalar::Int(b)] => Some(read.wrap(a).cmp(&read.wrap(b))),
            [Scalar::Float(a), Scalar::Float(b)] if kind == Some("TOTALORDER") => Some(a.total_cmp(&b)),
            _ => {
                pair.map(Scalar::complex).map(|it| (it.re, it.im)).split_first().and_then(|(a, b)| a.partial_cmp(&b[0]))
            }
        };
        let holds = order.map_or(if_unordered, |order| match order {
            Ordering::Less => less,
            Ordering::Equal => equal,
            Ordering::Greater => greater,
        });
        Scalar::Int(holds.into())
    })?)
}

pub fn choose(condition: &Tensor, if_true: &Tensor, if_false: &Tensor) -> Done<Tensor> {
    map([condition, if_true, if_false], if_true.element(), |[condition, a, b]| match condition {
        Scalar::Poison => condition,
        _ if condition.is_true() => a,
        _ => b,
    })
}

fn select(call: &mut Call) -> Values {
    if let (&[], Ok(scalar @ Scalar::Int(_))) = (call.shape(0)?, call.tensor(0)?.only())
        && call.operand(1)?.shape() == call.operand(2)?.shape()
    {
        return one(call.operand(if scalar.is_true() { 1 } else { 2 })?.clone());
    } else if call.row.has("by-rows") && call.shape(0)?.len() == 1 {
        let condition = call.tensor(0)?;
        let shape = call.shape(1)?;
        ensure(shape.first() == condition.shape().first(), "has a condition of the wrong shape")?;
        call.operands[0] = Value::Tensor(condition.read(&condition.view().broadcast(shape, &[0])?)?);
    }
    let [condition, if_true, if_false] = aligned(call)?;
    one(choose(&condition, &if_true, &if_false)?)
}

fn clamp(call: &mut Call) -> Values {
    let [first, second, most] = aligned(call)?;
    one(binary("minimum", &binary("maximum", &first, &second)?, &most)?)
}

fn complex(call: &mut Call) -> Values {
    one(strict(call, call.element()?, |[real, imaginary]| {
        Scalar::Complex(Complex::new(real.real(), imaginary.real()))
    })?)
}

fn fma(call: &mut Call) -> Values {
    let element = call.element()?;
    one(strict(call, element, |all: [Scalar; 3]| match (all.map(Scalar::real), element) {
        ([a, b, c], Element::Float(FloatKind::F32)) => Scalar::Float(libm::fmaf(a as f32, b as f32, c as f32).into()),
        ([a, b, c], _) => Scalar::Float(libm::fma(a, b, c)),
    })?)
}

fn sincos(call: &mut Call) -> Values {
    all(vec![unary("sin", call.tensor(0)?)?, unary("cos", call.tensor(0)?)?])
}

/// The low and the high bits of what `combine` gives.
fn extended(call: &Call, combine: fn(i128, i128) -> i128) -> Values {
    let read = call.row.reading.of(call.tensor(0)?.element());
    let half = |result: usize| {
        strict(call, call.result_type(result)?.element, |pair| match pair {
            [Scalar::Int(a), Scalar::Int(b)] => {
                Scalar::Int(combine(read.wrap(a), read.wrap(b)) >> (read.width() * result as u32))
            }
            _ => Scalar::Poison,
        })
    };
    all(vec![half(0)?, half(1)?])
}

fn multiply_extended(call: &mut Call) -> Values {
    extended(call, i128::wrapping_mul)
}

fn add_extended(call: &mut Call) -> Values {
    extended(call, i128::wrapping_add)
}

fn float_kind(call: &Call) -> Done<FloatKind> {
    call.tensor(0)?.element().float_kind().ok_or_else(|| unsupported("cannot be evaluated on integers"))
}

fn next_after(call: &mut Call) -> Values {
    let kind = float_kind(call)?;
    one(strict(call, call.element()?, |pair: [Scalar; 2]| {
        let [from, toward] = pair.map(Scalar::real);
        Scalar::Float(match toward.partial_cmp(&from) {
            None => f64::NAN,
            Some(Ordering::Equal) => toward,
            Some(direction) => {
                let next = from_ordinal(kind, ordinal(kind, from) + direction as i128);
                if next == 0.0 { next.copysign(from) } else { next }
            }
        })
    })?)
}

fn is_normal(call: &mut Call) -> Values {
    let kind = float_kind(call)?;
    let has_exponent = |value: f64| ordinal(kind, value.abs()) >> kind.mantissa_bits().unwrap_or(0) != 0;
    one(strict(call, Element::BOOL, |[it]| Scalar::Int((it.real().is_finite() && has_exponent(it.real())).into()))?)
}

fn reduce_precision(call: &mut Call) -> Values {
    let kind = float_kind(call)?;
    let own_mantissa = kind.mantissa_bits().unwrap_or(0);
    let dropped = i64::from(own_mantissa) - call.int("mantissa_bits")?.clamp(0, own_mantissa.into());
    let exponent_bits = call.int("exponent_bits")?.max(1);
    let is_narrowed = exponent_bits < i64::from(kind.width() - own_mantissa - 1);
    let highest = (1 << (exponent_bits.min(12) - 1)) - 1;
    one(strict(call, call.element()?, |[scalar]| {
        let value = scalar.real();
        let bits = ordinal(kind, value.abs());
        let tie_up = if dropped == 0 { 0 } else { (1 << (dropped - 1)) - 1 + (bits >> dropped & 1) };
        let size = from_ordinal(kind, (bits + tie_up) >> dropped << dropped);
        Scalar::Float(match size {
            // Without a mantissa, there is no NaN.
            _ if value.is_nan() && dropped == i64::from(own_mantissa) => f64::INFINITY,
            _ if value.is_nan() => value,
            _ if is_narrowed && size >= libm::scalbn(1.0, highest + 1) => f64::INFINITY.copysign(value),
            _ if is_narrowed && size < libm::scalbn(1.0, 1 - highest) => 0f64.copysign(value),
            _ => size.copysign(value),
        })
    })?)
}

/// Between any two element types. For a quantized type, the machine does the rest.
fn cast(call: &mut Call) -> Values {
    const MODES: &str = "to_nearest_even downward upward toward_zero to_nearest_away";
    let source = call.tensor(0)?;
    let target = call.element()?;
    let mode = call.mode();
    let [from, to] = [source.element(), target].map(|element| mode.reading.of(element));
    let rounding = if call.has("roundingmode") { call.case("roundingmode", MODES)? } else { "" };
    if call.flag("Truncate") && target.width() < from.width() && target.float_kind().and(from.float_kind()).is_some() {
        return Err(unsupported("cannot be evaluated with `Truncate`"));
    } else if mode.reading == Reading::AsTyped && (target == Element::BOOL || !call.row.has("overflow-is-poison")) {
        return one(convert(source, target)?);
    }
    one(map([source], target, |[scalar]| match (scalar, target) {
        (Scalar::Int(value), _) => {
            let wraps = |is_unsigned| {
                let exact = from.with_sign(is_unsigned).wrap(value);
                to.with_sign(is_unsigned).wrap(exact) != exact
            };
            let is_poison = mode.no_signed_wrap && wraps(false) || mode.no_unsigned_wrap && wraps(true);
            if is_poison { Scalar::Poison } else { Scalar::Int(from.wrap(value)) }
        }
        (Scalar::Float(value), Element::Int { .. }) => {
            let fits = !value.is_nan() && (to.range().0..=to.range().1).contains(&(value as i128));
            if fits { Scalar::Int(value as i128) } else { Scalar::Poison }
        }
        (Scalar::Float(value), Element::Float(kind)) => Scalar::Float(round_directed(kind, value, rounding)),
        _ => scalar,
    })?)
}

fn round_directed(kind: FloatKind, value: f64, mode: &str) -> f64 {
    let nearest = kind.round(value);
    let Some(side) = value.partial_cmp(&nearest).filter(|side| side.is_ne()) else { return nearest };
    let other = from_ordinal(kind, ordinal(kind, nearest) + side as i128).copysign(value);
    let takes_other = match mode {
        "downward" => other < nearest,
        "upward" => other > nearest,
        "toward_zero" => other.abs() < nearest.abs(),
        "to_nearest_away" => other - value == value - nearest && other.abs() > nearest.abs(),
        _ => false,
    };
    if takes_other { other } else { nearest }
}

/// Between widths that differ, the narrower type has one more dimension, with the low bits first.
fn bitcast(call: &mut Call) -> Values {
    let source = call.tensor(0)?;
    let target = call.result_type(0)?.element;
    let [from_bits, to_bits] = [source.element(), target].map(|it| i64::from(it.width()) * it.parts() as i64);
    let mut shape = source.shape().to_vec();
    match from_bits.cmp(&to_bits) {
        Ordering::Greater => shape.push(from_bits / to_bits),
        Ordering::Less => ensure(shape.pop() == Some(to_bits / from_bits), "has a last dimension of the wrong size")?,
        Ordering::Equal => {}
    }
    let parts = source.split_parts()?;
    let from = parts.element();
    let to = target.float_kind().map_or(target, Element::Float);
    let unit = from.width().min(to.width());
    ensure(from.width() % unit == 0 && to.width() % unit == 0, "has widths that do not divide each other")?;
    let split = |bits: Option<u64>| {
        (0..from.width() / unit).map(move |at| Some(bits? >> (at * unit) & u64::MAX >> (64 - unit)))
    };
    let units: Vec<_> = parts.scalars().flat_map(|scalar| split(from.encode(scalar))).collect();
    let join = |units: &[Option<u64>]| {
        units.iter().zip(0..).map(|(&bits, at)| Some(bits? << (at * unit))).sum::<Option<u64>>()
    };
    let numbers: Vec<_> = units
        .chunks((to.width() / unit) as usize)
        .map(|it| join(it).map_or(Scalar::Poison, |bits| to.decode(bits)))
        .collect();
    let element = |parts: &[Scalar]| match *parts {
        [Scalar::Float(real), Scalar::Float(imaginary)] => Scalar::Complex(Complex::new(real, imaginary)),
        [only] => only,
        _ => Scalar::Poison,
    };
    one(Tensor::new(target, &shape, numbers.chunks(target.parts()).map(element))?)
}

/// Stretches a vector along one dimension of `like`.
pub fn along(vector: &Tensor, axis: usize, like: &Tensor) -> Done<Tensor> {
    ensure(like.shape().get(axis..=axis) == Some(vector.shape()), "has a vector of the wrong length")?;
    let mut shape = vec![1; like.rank()];
    shape[axis] = vector.shape()[0];
    Ok(broadcast_together(&[&vector.reshape(&shape)?, like])?.swap_remove(0))
}
