//! `AffineMap` and `AffineExpr`.

use super::Api;
use super::handles::{FromValue, Sort};
use super::native::{Lacking, nth};
use crate::cpp::{Handle, Machine, Result, Runtime, Value, fault, over_limit};
use crate::ir::{AffineExpr, AffineMap, AffineOp, AttrId};

/// In the order of `AffineExprKind`, which goes on with constants, dimensions and symbols.
const OPS: [AffineOp; 5] = [AffineOp::Add, AffineOp::Mul, AffineOp::Mod, AffineOp::FloorDiv, AffineOp::CeilDiv];
/// The most parts of an expression, and inputs of a map.
const MOST: u32 = 200;

fn map_of(api: &Api, handle: Handle) -> Result<AffineMap> {
    api.rewriter
        .ir
        .context
        .affine_map(AttrId(handle.id as u32))
        .cloned()
        .or_fault("uses an attribute that is no affine map as one")
}

impl FromValue for AffineMap {
    fn from_value(api: &Api, value: &Value) -> Result<Self> {
        map_of(api, Sort::AffineMap.require(value)?)
    }
}

impl FromValue for AffineExpr {
    fn from_value(api: &Api, value: &Value) -> Result<Self> {
        map_of(api, Sort::AffineExpr.require(value)?)?.results.pop().or_fault("uses an empty affine expression")
    }
}

fn parts(expr: &AffineExpr) -> u32 {
    if let AffineExpr::Binary(_, sides) = expr { 1 + parts(&sides[0]) + parts(&sides[1]) } else { 1 }
}

fn intern(machine: &mut Machine<Api>, sort: Sort, map: AffineMap) -> Result<Handle> {
    machine.charge(16 * map.results.len())?;
    if map.dims.max(map.symbols) > MOST || map.results.iter().any(|result| parts(result) > MOST) {
        return over_limit("makes an affine map that is too large");
    }
    Ok(sort.handle(machine.context().affine_map_attr(map).0.into(), 0))
}

/// It is kept as the one result of a map.
fn expression(machine: &mut Machine<Api>, expr: AffineExpr) -> Result<Handle> {
    intern(machine, Sort::AffineExpr, AffineMap { dims: 0, symbols: 0, results: vec![expr] })
}

/// With the plainest of MLIR's simplifications: constants go to the right, and are merged or dropped.
fn simplified(op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr {
    use AffineExpr::{Binary, Constant};
    let commutes = matches!(op, AffineOp::Add | AffineOp::Mul);
    match (op, lhs, rhs) {
        (_, lhs @ Constant(_), rhs) if commutes && !matches!(rhs, Constant(_)) => simplified(op, rhs, lhs),
        (AffineOp::Add, lhs, Constant(0))
        | (AffineOp::Mul | AffineOp::FloorDiv | AffineOp::CeilDiv, lhs, Constant(1)) => lhs,
        (AffineOp::Mul, _, Constant(0)) | (AffineOp::Mod, _, Constant(1)) => Constant(0),
        (_, Binary(inner, sides), rhs @ Constant(_)) if commutes && inner == op && matches!(sides[1], Constant(_)) => {
            let [first, second] = *sides;
            simplified(op, first, AffineExpr::binary(op, second, rhs))
        }
        (_, lhs, rhs) => AffineExpr::binary(op, lhs, rhs),
    }
}

natives! {
    "AffineMap __affine_map(unsigned dims, unsigned symbols, ArrayRef<AffineExpr> results)" =>
        |m, dims: i64, symbols: i64, results: Vec<AffineExpr>| {
        intern(m, Sort::AffineMap, AffineMap { dims: dims as u32, symbols: symbols as u32, results })?
    };
    "unsigned AffineMap::getNumDims()" => |_, map: AffineMap| map.dims;
    "unsigned AffineMap::getNumSymbols()" => |_, map: AffineMap| map.symbols;
    "bool AffineMap::isIdentity()" => |_, map: AffineMap| map.is_identity();
    "ArrayRef<AffineExpr> AffineMap::getResults()" =>
        |m, map: AffineMap| map.results.into_iter().map(|result| expression(m, result)).collect::<Result<Vec<_>>>()?;
    "static AffineMapAttr AffineMapAttr::get(AffineMap map)" => |_, map: Value| AttrId(Sort::AffineMap.require(&map)?.id as u32);
    "AffineMap AffineMapAttr::getValue()" => |_, attr: AttrId| Sort::AffineMap.handle(attr.0.into(), 0);

    "AffineExpr __affine_leaf(int kind, int64_t value)" => |m, kind: usize, value: i64| expression(m, match kind - OPS.len().min(kind) {
        0 => AffineExpr::Constant(value),
        1 => AffineExpr::Dim(value as u32),
        _ => AffineExpr::Symbol(value as u32),
    })?;
    "AffineExpr __affine_binary(int kind, AffineExpr lhs, AffineExpr rhs)" =>
        |m, kind: usize, lhs: AffineExpr, rhs: AffineExpr| expression(m, simplified(*nth(OPS.iter(), kind, "kind")?, lhs, rhs))?;
    "int AffineExpr::__kind()" => |_, expr: AffineExpr| match expr {
        AffineExpr::Binary(op, _) => op as usize,
        AffineExpr::Constant(_) => OPS.len(),
        AffineExpr::Dim(_) => OPS.len() + 1,
        AffineExpr::Symbol(_) => OPS.len() + 2,
    };
    "int64_t AffineExpr::__leaf()" => |_, expr: AffineExpr| match expr {
        AffineExpr::Constant(value) => value,
        AffineExpr::Dim(position) | AffineExpr::Symbol(position) => position.into(),
        AffineExpr::Binary(..) => return fault("asks a binary affine expression for its value"),
    };
    "AffineExpr AffineExpr::__side(unsigned index)" => |m, expr: AffineExpr, index: usize| {
        let sides = if let AffineExpr::Binary(_, sides) = &expr { &sides[..] } else { &[] };
        expression(m, nth(sides.iter(), index, "side")?.clone())?
    };
}
