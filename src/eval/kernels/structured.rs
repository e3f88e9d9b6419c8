//! linalg: a nest of loops, maps from its indices to those of each operand, and a payload on the elements there.
//!
//! The loops that index the outputs run side by side, so that the payload works on whole tensors. The others keep their
//! order, and so does every sum.

use super::memory::{read, view_of, write};
use super::numbers::choose;
use super::shapes::indices_along;
use crate::eval::call::{lacks, one};
use crate::eval::data::{
    Done, Element, Function, Mode, Reading, Tensor, Value, View, apply, axes, convert, count, each_index, ensure, map,
    other_axes, pick, undefined, unsupported,
};
use crate::eval::machine::{Call, Kernel, Values, kernels};
use crate::ir::{AffineExpr, AffineOp};

kernels! {
    Control: generic named loop_index;
}

type Map = Vec<AffineExpr>;

fn dims(axes: impl IntoIterator<Item = usize>) -> Map {
    axes.into_iter().map(|axis| AffineExpr::Dim(axis as u32)).collect()
}

/// `maps:n(hp)c,pc,nhc` has a letter for each loop. The pairs in brackets are, in order, a place times its stride plus
/// an offset times its dilation.
fn spelled_maps(call: &Call, text: &str) -> Done<Vec<Map>> {
    let mut letters = Vec::new();
    let windows = text.matches('(').count();
    let strides = call.ints_or("strides", 1, windows)?;
    let dilations = call.ints_or("dilations", 1, windows)?;
    // The loops are numbered as the output has them, then as the operands before it do.
    for letter in text.rsplit(',').flat_map(str::chars).filter(char::is_ascii_alphabetic) {
        if !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    let dim =
        |letter: Option<char>| AffineExpr::Dim(letters.iter().position(|&it| Some(it) == letter).unwrap_or(0) as u32);
    let scaled = |letter, by: i64| AffineExpr::binary(AffineOp::Mul, dim(letter), AffineExpr::Constant(by));
    let map = |text: &str| {
        let mut rest = text.chars().filter(|&it| it != ')');
        let mut factors = strides.iter().zip(&dilations);
        let expr = || match rest.next()? {
            '(' => {
                let (&stride, &dilation) = factors.next()?;
                Some(AffineExpr::binary(AffineOp::Add, scaled(rest.next(), stride), scaled(rest.next(), dilation)))
            }
            letter => Some(dim(Some(letter))),
        };
        std::iter::from_fn(expr).collect()
    };
    Ok(text.split(',').map(map).collect())
}

fn maps(call: &Call) -> Done<Vec<Map>> {
    if let Ok(attrs @ [_, ..]) = call.list("indexing_maps") {
        let map = |&attr| {
            call.context().affine_map(attr).map(|map| map.results.clone()).ok_or_else(|| lacks("indexing_maps"))
        };
        return attrs.iter().map(map).collect();
    }
    let ranks: Vec<_> = (0..call.operands.len()).map(|at| Ok(call.shape(at)?.len())).collect::<Done<_>>()?;
    let rank = ranks.iter().copied().max().unwrap_or(0);
    let kept = || Ok(dims(other_axes(&axes(&call.ints("dimensions")?, rank)?, rank)));
    Ok(match call.row.option("maps") {
        None => ranks.into_iter().map(|rank| dims(0..rank)).collect(),
        Some("transpose") => vec![dims(0..rank), dims(axes(&call.ints("permutation")?, rank)?)],
        Some("broadcast") => vec![kept()?, dims(0..rank)],
        Some("reduce") => [vec![dims(0..rank); ranks.len() / 2], vec![kept()?; ranks.len() / 2]].concat(),
        Some(text) => spelled_maps(call, text)?,
    })
}

fn is_linear(expr: &AffineExpr) -> bool {
    match expr {
        AffineExpr::Binary(op, sides) => matches!(op, AffineOp::Add | AffineOp::Mul) && sides.iter().all(is_linear),
        _ => true,
    }
}

/// The size of each loop, from the operands that it indexes directly.
fn loop_sizes(maps: &[Map], views: &[View]) -> Done<Vec<i64>> {
    let fits = maps.len() == views.len() && maps.iter().zip(views).all(|(map, view)| map.len() == view.shape.len());
    ensure(fits, "has maps that do not fit its operands")?;
    let mut sizes = Vec::new();
    for (expr, &size) in maps.iter().zip(views).flat_map(|(map, view)| map.iter().zip(&view.shape)) {
        if let &AffineExpr::Dim(dim) = expr {
            sizes.resize(sizes.len().max(dim as usize + 1), None);
            ensure(*sizes[dim as usize].get_or_insert(size) == size, "has operands whose sizes disagree")?;
        }
    }
    sizes.into_iter().collect::<Option<_>>().ok_or_else(|| undefined("has a loop that no operand gives a size"))
}

/// The elements of an operand at `point`, and at all that differ from it in the loops `lanes`.
fn lanes_view(map: &Map, operand: &View, point: &mut [i64], lanes: &[usize], sizes: &[i64]) -> Done<View> {
    let index = |point: &[i64]| {
        map.iter()
            .map(|expr| expr.evaluate(point, &[]))
            .collect::<Option<Vec<_>>>()
            .ok_or_else(|| lacks("indexing_maps"))
    };
    let first = index(point)?;
    let mut view = operand.element(&first)?;
    let mut corners = [first.clone(), first.clone()];
    for &lane in lanes {
        point[lane] = 1;
        let next = index(point)?;
        point[lane] = 0;
        view.shape.push(sizes[lane]);
        view.strides.push(operand.offset_of(&next).saturating_sub(view.offset));
        for (axis, (next, first)) in next.iter().zip(&first).enumerate() {
            let reach = next.saturating_sub(*first).saturating_mul(sizes[lane] - 1);
            let corner = &mut corners[usize::from(reach > 0)][axis];
            *corner = corner.saturating_add(reach);
        }
    }
    corners.iter().try_for_each(|corner| operand.element(corner).map(drop))?;
    Ok(view)
}

/// `payload` takes an element of each operand, and gives one for each of the last `outputs`.
fn run<'a>(
    call: &mut Call<'_, 'a>,
    outputs: usize,
    may_use_lanes: bool,
    mut payload: impl FnMut(&mut Call<'_, 'a>, &[i64], Vec<Tensor>) -> Done<Vec<Tensor>>,
) -> Values {
    let maps = maps(call)?;
    let views: Vec<_> = call.operands.iter().map(view_of).collect::<Done<_>>()?;
    let sizes = loop_sizes(&maps, &views)?;
    let inputs = views.len().checked_sub(outputs).ok_or_else(|| undefined("has too few operands"))?;
    let is_lane = |&axis: &usize| maps[inputs..].iter().all(|map| map.contains(&AffineExpr::Dim(axis as u32)));
    let is_regular = maps.iter().flatten().all(is_linear)
        && maps[inputs..].iter().flatten().all(|expr| !matches!(expr, AffineExpr::Binary(..)));
    let lanes: Vec<_> = (0..sizes.len()).filter(|axis| may_use_lanes && is_regular && is_lane(axis)).collect();
    let shape = pick(&sizes, &lanes);
    let mut turns = sizes.clone();
    lanes.iter().for_each(|&lane| turns[lane] = turns[lane].min(1));
    let mut indices = vec![Tensor::index(0); sizes.len()];
    let is_counted = call
        .instruction
        .regions
        .iter()
        .flat_map(|it| it.instructions())
        .any(|it| it.row.is_ok_and(|row| row.kernel_name == "loop_index"));
    for (axis, &lane) in lanes.iter().enumerate().filter(|_| is_counted) {
        indices[lane] = indices_along(Element::INDEX, &shape, axis)?;
    }
    let outer = std::mem::replace(&mut call.machine.state.indices, indices);
    let in_order = other_axes(&lanes, sizes.len());
    each_index(&turns, |point| {
        call.spend((count(&shape)? as u64 + 100) * views.len() as u64)?;
        in_order.iter().for_each(|&axis| call.machine.state.indices[axis] = Tensor::index(point[axis]));
        let mut point = point.to_vec();
        let places = maps.iter().zip(&views).map(|(map, view)| lanes_view(map, view, &mut point, &lanes, &sizes));
        let places: Vec<_> = places.collect::<Done<_>>()?;
        let args =
            call.operands.iter().zip(&places).map(|(operand, place)| read(operand, place)).collect::<Done<_>>()?;
        let results = payload(call, &shape, args)?;
        let targets = call.operands.iter_mut().zip(&places).skip(inputs);
        targets
            .zip(results)
            .try_for_each(|((target, place), result)| write(target, place, &result.broadcast_to(&shape)?))
    })?;
    call.machine.state.indices = outer;
    Ok(call.operands.drain(inputs..).filter(|output| matches!(output, Value::Tensor(_))).collect())
}

fn generic(call: &mut Call) -> Values {
    let region = call.region(0)?;
    let (Some(block), Some(terminator)) = (region.blocks.first(), region.terminator()) else {
        return Err(unsupported("cannot be evaluated: it has no body"));
    };
    run(call, terminator.operands.len(), region.is_pointwise, |call, shape, args| {
        call.machine.run_on_elements(region, shape, &args[..block.args.len().min(args.len())])
    })
}

fn loop_index(call: &mut Call) -> Values {
    let index = call.machine.state.indices.get(call.int("dim")? as usize);
    one(index.ok_or_else(|| undefined("names a loop that is not there"))?.clone())
}

/// A named op has its payload in its row: `copy`, `select`, `contract`, `pool` or the name of a function.
fn named(call: &mut Call) -> Values {
    // `linalg.elementwise` says in an attribute which of the named ops it is.
    let kind = call.word("kind").unwrap_or_default();
    let payload = match call.row.option("payload") {
        Some(payload) => payload,
        None => call.row.option(kind).unwrap_or(kind),
    };
    let is_unsigned = call.row.reading == Reading::Unsigned
        || kind.ends_with("_unsigned")
        || call.word("cast") == Some("cast_unsigned");
    let reading = if is_unsigned { Reading::Unsigned } else { Reading::Signed };
    let pools = call.row.has("pools");
    let compute = |name: &str, a: &Tensor, b: &Tensor| {
        let function =
            Function::named(name).ok_or_else(|| unsupported(format!("cannot be evaluated with `{name}`")))?;
        apply(function, a, b, Mode { reading, saturates_booleans: name == "add", ..Mode::default() })
    };
    run(call, 1, true, |_, _, args| {
        let [inputs @ .., output] = &args[..] else { return Err(undefined("has no operands")) };
        let cast = |input: &Tensor| match input.element() {
            element if element == output.element() => Ok(input.clone()),
            element => {
                let read = map([input], reading.of(element), |[it]| it)?;
                map([&convert(&read, reading.of(output.element()))?], output.element(), |[it]| it)
            }
        };
        let accumulate = |a: &Tensor, b: &Tensor| compute("add", output, &compute("multiply", a, b)?);
        let shifted = |input, zero| compute("subtract", &cast(input)?, &cast(zero)?);
        Ok(vec![match (payload, inputs) {
            ("copy", [input]) => cast(input)?,
            ("select", [condition, a, b]) => choose(condition, a, b)?,
            ("contract", [a, b]) => accumulate(&cast(a)?, &cast(b)?)?,
            ("contract", [a, b, a_zero, b_zero]) => accumulate(&shifted(a, a_zero)?, &shifted(b, b_zero)?)?,
            (_, [input, _]) if pools => compute(payload, output, &cast(input)?)?,
            (_, [a]) => compute(payload, a, a)?,
            (_, [a, b]) => compute(payload, a, b)?,
            _ => return Err(undefined("has the wrong number of operands")),
        }])
    })
}
