//! Affine maps and sets.

use std::fmt;

/// `(d0, ...)[s0, ...] -> (results)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    /// How many dimensions it takes.
    pub dims: u32,
    /// How many symbols it takes.
    pub symbols: u32,
    /// In order.
    pub results: Vec<AffineExpr>,
}

/// `(d0, ...)[s0, ...] : (constraints)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineSet {
    /// Has a result for each constraint, which must be at least 0.
    pub constraints: AffineMap,
    /// For each constraint, whether it must be exactly 0.
    pub is_equality: Vec<bool>,
}

/// As in MLIR, `a - b` is `a + b * -1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    /// `dN`
    Dim(u32),
    /// `sN`
    Symbol(u32),
    /// An integer.
    Constant(i64),
    /// An operator and its two operands.
    Binary(AffineOp, Box<[AffineExpr; 2]>),
}

/// An operator of an [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

impl AffineMap {
    /// Whether it gives its dimensions as they are.
    pub fn is_identity(&self) -> bool {
        self.results.iter().cloned().eq((0..self.dims).map(AffineExpr::Dim))
    }
}

impl AffineExpr {
    /// `lhs op rhs`, computed if both are constants.
    pub fn binary(op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Self {
        let are_constant = matches!((&lhs, &rhs), (AffineExpr::Constant(_), AffineExpr::Constant(_)));
        let expr = AffineExpr::Binary(op, Box::new([lhs, rhs]));
        are_constant.then(|| expr.evaluate(&[], &[])).flatten().map_or(expr, AffineExpr::Constant)
    }

    /// `None` if it overflows, divides by less than 1, or needs an input that is not given.
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        let (op, lhs, rhs) = match self {
            AffineExpr::Dim(index) => return dims.get(*index as usize).copied(),
            AffineExpr::Symbol(index) => return symbols.get(*index as usize).copied(),
            AffineExpr::Constant(value) => return Some(*value),
            AffineExpr::Binary(op, sides) => (op, sides[0].evaluate(dims, symbols)?, sides[1].evaluate(dims, symbols)?),
        };
        match op {
            AffineOp::Add => lhs.checked_add(rhs),
            AffineOp::Mul => lhs.checked_mul(rhs),
            _ if rhs < 1 => None,
            AffineOp::Mod => Some(lhs.rem_euclid(rhs)),
            AffineOp::FloorDiv => Some(lhs.div_euclid(rhs)),
            AffineOp::CeilDiv => Some(lhs.div_euclid(rhs) + i64::from(lhs.rem_euclid(rhs) != 0)),
        }
    }

    fn write_factor(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if matches!(self, AffineExpr::Binary(..)) { write!(f, "({self})") } else { write!(f, "{self}") }
    }
}

impl fmt::Display for AffineExpr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (op, [lhs, rhs]) = match self {
            AffineExpr::Dim(index) => return write!(f, "d{index}"),
            AffineExpr::Symbol(index) => return write!(f, "s{index}"),
            AffineExpr::Constant(value) => return write!(f, "{value}"),
            AffineExpr::Binary(op, sides) => (op, &**sides),
        };
        let word = match (op, rhs) {
            (AffineOp::Add, AffineExpr::Constant(value @ ..0)) => return write!(f, "{lhs} - {}", value.unsigned_abs()),
            (AffineOp::Add, AffineExpr::Binary(AffineOp::Mul, product)) if product[1] == AffineExpr::Constant(-1) => {
                return write!(f, "{lhs} - ").and_then(|()| product[0].write_factor(f));
            }
            (AffineOp::Add, _) => return write!(f, "{lhs} + {rhs}"),
            (AffineOp::Mul, AffineExpr::Constant(-1)) => return f.write_str("-").and_then(|()| lhs.write_factor(f)),
            (AffineOp::Mul, _) => "*",
            (AffineOp::Mod, _) => "mod",
            (AffineOp::FloorDiv, _) => "floordiv",
            (AffineOp::CeilDiv, _) => "ceildiv",
        };
        lhs.write_factor(f)?;
        write!(f, " {word} ")?;
        rhs.write_factor(f)
    }
}

impl fmt::Display for AffineMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = |letter, count| (0..count).map(|index| format!("{letter}{index}")).collect::<Vec<_>>().join(", ");
        let symbols = if self.symbols > 0 { format!("[{}]", names('s', self.symbols)) } else { String::new() };
        let results: Vec<_> = self.results.iter().map(AffineExpr::to_string).collect();
        write!(f, "affine_map<({}){symbols} -> ({})>", names('d', self.dims), results.join(", "))
    }
}
