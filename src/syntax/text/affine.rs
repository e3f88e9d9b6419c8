//! Affine maps and sets.

use super::Parser;
use crate::ir::{AffineExpr, AffineMap, AffineOp, AffineSet};

/// An expression is a tree as deep as it has operators, and whatever walks it recurses.
const MAX_OPERATORS: usize = 400;

/// The names that a map or set gives its inputs.
struct Inputs<'a> {
    dims: Vec<&'a str>,
    symbols: Vec<&'a str>,
    /// How many more operators the current expression may have.
    operators: usize,
}

impl Inputs<'_> {
    fn map(&self, results: Vec<AffineExpr>) -> AffineMap {
        AffineMap { dims: self.dims.len() as u32, symbols: self.symbols.len() as u32, results }
    }
}

fn difference(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr {
    AffineExpr::binary(AffineOp::Add, lhs, AffineExpr::binary(AffineOp::Mul, rhs, AffineExpr::Constant(-1)))
}

impl<'a> Parser<'a> {
    /// `affine_map<(i)[n] -> (i + n)>`
    pub(super) fn affine_map(&mut self) -> Option<AffineMap> {
        let mut inputs = self.affine_inputs("->")?;
        let results = self.list_until(")", |parser| parser.affine_expr(&mut inputs))?;
        self.expect(">").map(|()| inputs.map(results))
    }

    /// `affine_set<(i)[n] : (n - i >= 0)>`
    pub(super) fn affine_set(&mut self) -> Option<AffineSet> {
        let mut inputs = self.affine_inputs(":")?;
        let constraints = self.list_until(")", |parser| {
            let lhs = parser.affine_expr(&mut inputs)?;
            let relation = [">=", "<=", "=="].into_iter().find(|relation| parser.eat(relation))?;
            let expr = match (relation, parser.affine_expr(&mut inputs)?) {
                ("<=", rhs) => difference(rhs, lhs),
                (_, AffineExpr::Constant(0)) => lhs,
                (_, rhs) => difference(lhs, rhs),
            };
            Some((expr, relation == "=="))
        })?;
        let (results, is_equality) = constraints.into_iter().unzip();
        self.expect(">").map(|()| AffineSet { constraints: inputs.map(results), is_equality })
    }

    /// Reads up to the bracket after `separator`.
    fn affine_inputs(&mut self, separator: &'a str) -> Option<Inputs<'a>> {
        self.word()?;
        self.expect("<")?;
        self.expect("(")?;
        let dims = self.list_until(")", Self::word)?;
        let symbols = if self.eat("[") { self.list_until("]", Self::word)? } else { Vec::new() };
        self.expect(separator)?;
        self.expect("(").map(|()| Inputs { dims, symbols, operators: 0 })
    }

    fn affine_expr(&mut self, inputs: &mut Inputs) -> Option<AffineExpr> {
        inputs.operators = MAX_OPERATORS;
        self.affine_sum(inputs)
    }

    fn affine_sum(&mut self, inputs: &mut Inputs) -> Option<AffineExpr> {
        let mut sum = self.affine_product(inputs)?;
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.eat(sign)) {
            let term = self.affine_product(inputs)?;
            sum = if sign == "+" { AffineExpr::binary(AffineOp::Add, sum, term) } else { difference(sum, term) };
        }
        Some(sum)
    }

    fn affine_product(&mut self, inputs: &mut Inputs) -> Option<AffineExpr> {
        let ops = [
            ("*", AffineOp::Mul),
            ("mod", AffineOp::Mod),
            ("floordiv", AffineOp::FloorDiv),
            ("ceildiv", AffineOp::CeilDiv),
        ];
        let mut product = self.affine_factor(inputs)?;
        while let Some((_, op)) = ops.into_iter().find(|(word, _)| self.eat(word)) {
            product = AffineExpr::binary(op, product, self.affine_factor(inputs)?);
        }
        Some(product)
    }

    fn affine_factor(&mut self, inputs: &mut Inputs) -> Option<AffineExpr> {
        inputs.operators = inputs.operators.checked_sub(1)?;
        if self.peek() == b'(' {
            self.in_parens(|parser| parser.affine_sum(inputs))
        } else if self.eat("-") {
            Some(AffineExpr::binary(AffineOp::Mul, self.affine_factor(inputs)?, AffineExpr::Constant(-1)))
        } else if self.peek().is_ascii_digit() {
            self.integer().map(AffineExpr::Constant)
        } else {
            let name = self.word()?;
            let position = |names: &[&str]| names.iter().position(|&other| other == name).map(|index| index as u32);
            position(&inputs.dims).map(AffineExpr::Dim).or_else(|| position(&inputs.symbols).map(AffineExpr::Symbol))
        }
    }
}
