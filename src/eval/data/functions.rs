//! The functions of one or two numbers. Those of `libm` give the same bits on every processor.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI};

use super::element::Complex;

/// Why an integer has no value.
#[derive(Clone, Copy)]
pub enum Fault {
    Poison,
    Undefined(&'static str),
}

/// Takes two integers and their width, and gives the result before it wraps.
type OnInts = fn(i128, i128, u32) -> Result<i128, Fault>;

/// A function of one number ignores its second argument.
pub struct Function {
    pub name: &'static str,
    pub arity: usize,
    /// Whether its result on floats is, in general, not exact.
    pub rounds: bool,
    pub(super) ints: Option<OnInts>,
    pub(super) floats: Option<fn(f64, f64) -> f64>,
    pub(super) complexes: Option<fn(Complex, Complex) -> Complex>,
}

impl Function {
    pub fn named(name: &str) -> Option<&'static Function> {
        FUNCTIONS.iter().find(|function| function.name == name)
    }

    const fn ints(self, compute: OnInts) -> Self {
        Function { ints: Some(compute), ..self }
    }

    const fn exact(self, compute: fn(f64, f64) -> f64) -> Self {
        Function { floats: Some(compute), ..self }
    }

    const fn rounded(self, compute: fn(f64, f64) -> f64) -> Self {
        Function { floats: Some(compute), rounds: true, ..self }
    }

    const fn complexes(self, compute: fn(Complex, Complex) -> Complex) -> Self {
        Function { complexes: Some(compute), ..self }
    }
}

const fn one(name: &'static str) -> Function {
    Function { name, arity: 1, rounds: false, ints: None, floats: None, complexes: None }
}

const fn two(name: &'static str) -> Function {
    Function { arity: 2, ..one(name) }
}

static FUNCTIONS: &[Function] = &[
    two("add").ints(|a, b, _| Ok(a + b)).rounded(|a, b| a + b).complexes(|a, b| a + b),
    two("subtract").ints(|a, b, _| Ok(a - b)).rounded(|a, b| a - b).complexes(|a, b| a - b),
    two("multiply").ints(|a, b, _| Ok(a.wrapping_mul(b))).rounded(|a, b| a * b).complexes(|a, b| a * b),
    two("divide").ints(|a, b, width| divides(a, b, width).map(|()| a / b)).rounded(|a, b| a / b).complexes(divide),
    two("maximum").ints(|a, b, _| Ok(a.max(b))).exact(maximum).complexes(|a, b| if is_less(b, a) { a } else { b }),
    two("minimum").ints(|a, b, _| Ok(a.min(b))).exact(minimum).complexes(|a, b| if is_less(a, b) { a } else { b }),
    two("maxnum").exact(|a, b| {
        if a.is_nan() {
            b
        } else if b.is_nan() {
            a
        } else {
            maximum(a, b)
        }
    }),
    two("minnum").exact(|a, b| {
        if a.is_nan() {
            b
        } else if b.is_nan() {
            a
        } else {
            minimum(a, b)
        }
    }),
    two("remainder").ints(|a, b, width| divides(a, b, width).map(|()| a % b)).exact(libm::fmod),
    two("floor_divide")
        .ints(|a, b, width| divides(a, b, width).map(|()| floor_divide(a, b)))
        .rounded(|a, b| (a / b).floor()),
    two("ceil_divide").ints(|a, b, width| divides(a, b, width).map(|()| -floor_divide(-a, b))),
    two("truncate_divide").ints(|a, b, width| divides(a, b, width).map(|()| a / b)).rounded(|a, b| (a / b).trunc()),
    two("floor_modulo").ints(|a, b, _| divides(0, b, 1).map(|()| a - floor_divide(a, b) * b)).rounded(floor_modulo),
    two("divide_no_nan").rounded(|a, b| if b == 0.0 { 0.0 } else { a / b }),
    two("multiply_no_nan").rounded(|a, b| if b == 0.0 { 0.0 } else { a * b }),
    two("xdivy").rounded(|a, b| if a == 0.0 { 0.0 } else { a / b }),
    two("xlogy").rounded(|a, b| if a == 0.0 { 0.0 } else { a * libm::log(b) }),
    two("squared_difference").ints(|a, b, _| Ok((a - b).wrapping_mul(a - b))).rounded(|a, b| (a - b) * (a - b)),
    two("power").ints(|a, b, _| Ok(power(a, b))).rounded(libm::pow).complexes(|a, b| a.powc(b)),
    two("integer_power").ints(|a, b, _| divides(0, if b < 0 { a } else { 1 }, 1).map(|()| power(a, b))),
    two("atan2")
        .rounded(libm::atan2)
        .complexes(|y, x| -Complex::I * divide(x + Complex::I * y, (x * x + y * y).sqrt()).ln()),
    two("copysign").exact(f64::copysign),
    two("prelu").rounded(|a, slope| if a >= 0.0 { a } else { a * slope }),
    two("and").ints(|a, b, _| Ok(a & b)),
    two("or").ints(|a, b, _| Ok(a | b)),
    two("xor").ints(|a, b, _| Ok(a ^ b)),
    two("shift_left").ints(|a, b, width| Ok(a << shift(b, width).ok_or(Fault::Poison)?)),
    two("shift_right").ints(|a, b, width| Ok(a >> shift(b, width).ok_or(Fault::Poison)?)),
    two("shift_left_fully").ints(|a, b, width| Ok(shift(b, width).map_or(0, |by| a << by))),
    two("shift_right_fully").ints(|a, b, width| Ok(a >> shift(b, width).unwrap_or(64))),
    one("not").ints(|a, _, _| Ok(!a)),
    one("count_ones").ints(|a, _, width| Ok(bits(a, width).count_ones().into())),
    one("leading_zeros").ints(|a, _, width| Ok((bits(a, width).leading_zeros() + width - 64).into())),
    one("trailing_zeros").ints(|a, _, width| Ok(a.trailing_zeros().min(width).into())),
    one("negate").ints(|a, _, _| Ok(-a)).exact(|a, _| -a).complexes(|a, _| -a),
    one("abs").ints(|a, _, _| Ok(a.abs())).exact(|a, _| a.abs()).complexes(|a, _| a.norm().into()),
    one("sign")
        .ints(|a, _, _| Ok(a.signum()))
        .exact(|a, _| if a == 0.0 { a } else { a.signum() })
        .complexes(|a, _| if a == Complex::ZERO { Complex::ZERO } else { a / a.norm() }),
    one("square").ints(|a, _, _| Ok(a.wrapping_mul(a))).rounded(|a, _| a * a).complexes(|a, _| a * a),
    one("reciprocal").rounded(|a, _| 1.0 / a).complexes(|a, _| a.finv()),
    one("real").exact(|a, _| a).complexes(|a, _| a.re.into()),
    one("imag").exact(|_, _| 0.0).complexes(|a, _| a.im.into()),
    one("conjugate").exact(|a, _| a).complexes(|a, _| a.conj()),
    one("ceil").exact(|a, _| a.ceil()),
    one("floor").exact(|a, _| a.floor()),
    one("trunc").exact(|a, _| a.trunc()),
    one("round").exact(|a, _| a.round()),
    one("round_even").ints(|a, _, _| Ok(a)).exact(|a, _| a.round_ties_even()),
    one("is_finite").exact(|a, _| a.is_finite().into()),
    one("is_inf").exact(|a, _| a.is_infinite().into()),
    one("is_pos_inf").exact(|a, _| (a == f64::INFINITY).into()),
    one("is_neg_inf").exact(|a, _| (a == f64::NEG_INFINITY).into()),
    one("is_nan").exact(|a, _| a.is_nan().into()),
    one("sqrt").rounded(|a, _| a.sqrt()).complexes(|a, _| a.sqrt()),
    one("rsqrt").rounded(|a, _| 1.0 / a.sqrt()).complexes(|a, _| a.sqrt().finv()),
    one("cbrt").rounded(|a, _| libm::cbrt(a)).complexes(|a, _| a.cbrt()),
    one("exp").rounded(|a, _| libm::exp(a)).complexes(|a, _| a.exp()),
    one("exp2").rounded(|a, _| libm::exp2(a)),
    one("expm1").rounded(|a, _| libm::expm1(a)).complexes(|a, _| a.exp() - 1.0),
    one("log").rounded(|a, _| libm::log(a)).complexes(|a, _| logarithm(a)),
    one("log2").rounded(|a, _| libm::log2(a)),
    one("log10").rounded(|a, _| libm::log10(a)),
    one("log1p").rounded(|a, _| libm::log1p(a)).complexes(|a, _| logarithm(a + 1.0)),
    one("logistic").rounded(|a, _| 1.0 / (1.0 + libm::exp(-a))).complexes(|a, _| (1.0 + (-a).exp()).finv()),
    one("sin").rounded(|a, _| libm::sin(a)).complexes(|a, _| a.sin()),
    one("cos").rounded(|a, _| libm::cos(a)).complexes(|a, _| a.cos()),
    one("tan").rounded(|a, _| libm::tan(a)).complexes(|a, _| a.tan()),
    one("asin").rounded(|a, _| libm::asin(a)),
    one("acos").rounded(|a, _| libm::acos(a)),
    one("atan").rounded(|a, _| libm::atan(a)),
    one("sinh").rounded(|a, _| libm::sinh(a)).complexes(|a, _| a.sinh()),
    one("cosh").rounded(|a, _| libm::cosh(a)).complexes(|a, _| a.cosh()),
    one("tanh").rounded(|a, _| libm::tanh(a)).complexes(|a, _| a.tanh()),
    one("asinh").rounded(|a, _| libm::asinh(a)),
    one("acosh").rounded(|a, _| if a < 1.0 { f64::NAN } else { libm::acosh(a) }),
    one("atanh").rounded(|a, _| libm::atanh(a)),
    one("erf").rounded(|a, _| libm::erf(a)),
    one("erfc").rounded(|a, _| libm::erfc(a)),
    one("lgamma").rounded(|a, _| libm::lgamma(a)),
    one("relu").ints(|a, _, _| Ok(a.max(0))).exact(|a, _| maximum(a, 0.0)),
    one("relu6").ints(|a, _, _| Ok(a.clamp(0, 6))).exact(|a, _| minimum(maximum(a, 0.0), 6.0)),
    one("relu_0_to_1").ints(|a, _, _| Ok(a.clamp(0, 1))).exact(|a, _| minimum(maximum(a, 0.0), 1.0)),
    one("relu_n1_to_1").ints(|a, _, _| Ok(a.clamp(-1, 1))).exact(|a, _| minimum(maximum(a, -1.0), 1.0)),
    one("elu").rounded(|a, _| if a < 0.0 { libm::expm1(a) } else { a }),
    one("selu").rounded(|a, _| if a < 0.0 { 1.7580993408473768 * libm::expm1(a) } else { 1.0507009873554805 * a }),
    one("softplus").rounded(|a, _| maximum(a, 0.0) + libm::log1p(libm::exp(-a.abs()))),
    one("softsign").rounded(|a, _| a / (1.0 + a.abs())),
    one("hard_swish").rounded(|a, _| a * (a + 3.0).clamp(0.0, 6.0) / 6.0),
    one("gelu").rounded(|a, _| 0.5 * a * libm::erfc(-a * FRAC_1_SQRT_2)),
    one("gelu_tanh").rounded(|a, _| 0.5 * a * (1.0 + libm::tanh(FRAC_2_PI.sqrt() * (a + 0.044715 * a * a * a)))),
];

fn divides(a: i128, b: i128, width: u32) -> Result<(), Fault> {
    match b {
        0 => Err(Fault::Undefined("divides by zero")),
        -1 if a == -1 << (width - 1) => Err(Fault::Undefined("divides the least integer by -1")),
        _ => Ok(()),
    }
}

fn floor_divide(a: i128, b: i128) -> i128 {
    a / b - i128::from(a % b != 0 && (a < 0) != (b < 0))
}

fn floor_modulo(a: f64, b: f64) -> f64 {
    let rest = libm::fmod(a, b);
    if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest }
}

fn power(base: i128, exponent: i128) -> i128 {
    let step = |product: i128, bit: u32| {
        product.wrapping_mul(product).wrapping_mul(if exponent.abs() >> bit & 1 == 1 { base } else { 1 })
    };
    if exponent < 0 && base.abs() != 1 { 0 } else { (0..64).rev().fold(1, step) }
}

fn bits(value: i128, width: u32) -> u64 {
    value as u64 & u64::MAX >> (64 - width)
}

fn shift(amount: i128, width: u32) -> Option<u64> {
    Some(bits(amount, width)).filter(|&amount| amount < width.into())
}

/// IEEE 754's: a NaN wins, and -0 is less than 0.
fn maximum(a: f64, b: f64) -> f64 {
    if a > b || a.is_nan() || a == b && b.is_sign_negative() { a } else { b }
}

fn minimum(a: f64, b: f64) -> f64 {
    if a < b || a.is_nan() || a == b && a.is_sign_negative() { a } else { b }
}

fn is_less(a: Complex, b: Complex) -> bool {
    (a.re, a.im) < (b.re, b.im)
}

/// The textbook formula is the more exact, but its squares can overflow.
fn divide(a: Complex, b: Complex) -> Complex {
    if b.norm_sqr().is_normal() { a / b } else { a.fdiv(b) }
}

/// Near the unit circle, the logarithm of a rounded modulus would lose its digits.
fn logarithm(z: Complex) -> Complex {
    let large = z.re.abs().max(z.im.abs());
    let small = z.re.abs().min(z.im.abs());
    if !(0.5..2.0).contains(&z.norm()) {
        return z.ln();
    }
    let square = large * large;
    let excess = libm::fma(small, small, square - 1.0) + libm::fma(large, large, -square);
    Complex::new(libm::log1p(excess) / 2.0, z.arg())
}
