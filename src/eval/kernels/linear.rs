//! Fourier transforms and triangular matrices. They are computed in `f64`, and rounded once.

use std::f64::consts::TAU;

use crate::eval::call::{lacks, one};
use crate::eval::data::{Complex, Done, Scalar, Tensor, View, count, each_index, ensure, other_axes, undefined};
use crate::eval::machine::{Call, Kernel, Values, kernels};

kernels! {
    Combines: fft triangular_solve cholesky;
}

fn numbers(tensor: &Tensor) -> Done<Vec<Complex>> {
    ensure(!tensor.has_poison(), "depends on poison").map(|()| tensor.scalars().map(Scalar::complex).collect())
}

fn result(call: &Call, shape: &[i64], numbers: Vec<Complex>) -> Values {
    one(Tensor::new(call.element()?, shape, numbers.into_iter().map(Scalar::Complex))?)
}

/// The discrete Fourier transform, halved for as long as its length is even. `roots` are those of the whole length.
fn transform(line: &[Complex], roots: &[Complex]) -> Vec<Complex> {
    let length = line.len();
    let root = |power: u64| roots[(power % length as u64) as usize * (roots.len() / length)];
    if length <= 1 {
        return line.into();
    } else if length % 2 == 1 {
        return (0..length as u64).map(|k| line.iter().zip(0..).map(|(x, n)| x * root(k * n)).sum()).collect();
    }
    let [even, odd] =
        [0, 1].map(|first| transform(&line.iter().skip(first).step_by(2).copied().collect::<Vec<_>>(), roots));
    (0..length).map(|k| even[k % even.len()] + root(k as u64) * odd[k % odd.len()]).collect()
}

fn fft(call: &mut Call) -> Values {
    let kind = call.word("fft_type").ok_or_else(|| lacks("fft_type"))?;
    let lengths = call.ints("fft_length")?;
    let mut shape = call.shape(0)?.to_vec();
    let mut values = numbers(call.tensor(0)?)?;
    ensure((1..=shape.len()).contains(&lengths.len()), "has the wrong number of lengths")?;
    let last = shape.len() - 1;
    let is_inverse = kind.starts_with('I');
    let mut order: Vec<_> = (shape.len() - lengths.len()..shape.len()).collect();
    if !is_inverse {
        order.reverse();
    }
    for axis in order {
        let source = View::of(&shape);
        let length = if kind == "IRFFT" && axis == last { lengths[lengths.len() - 1] } else { shape[axis] };
        shape[axis] = if kind == "RFFT" && axis == last && length > 0 { length / 2 + 1 } else { length };
        let target = View::of(&shape);
        let mut next = vec![Complex::ZERO; count(&shape)?];
        let odd_part = length >> length.trailing_zeros().min(63);
        call.spend(next.len() as u64 * 8 * (odd_part as u64 + 32))?;
        ensure(length == source.shape[axis] || length / 2 + 1 == source.shape[axis], "has a length that does not fit")?;
        let angle = if is_inverse { TAU } else { -TAU } / length as f64;
        // Those on an axis are exact, so that a real result stays real.
        let root = |k: i64| match Complex::cis(angle * k as f64) {
            near if 4 * k % length == 0 => Complex::new(near.re.round(), near.im.round()),
            root => root,
        };
        let roots: Vec<_> = (0..length).map(root).collect();
        let others = other_axes(&[axis], shape.len());
        let [from, to] = [source.along(&others), target.along(&others)];
        each_index(&from.shape, |index| {
            let stored = |at: i64| values[(from.offset_of(index) + at * source.strides[axis]) as usize];
            // The half that a real signal's transform leaves out mirrors the other.
            let line: Vec<_> = (0..length)
                .map(|at| if at < source.shape[axis] { stored(at) } else { stored(length - at).conj() })
                .collect();
            for (at, value) in (0..shape[axis]).zip(transform(&line, &roots)) {
                next[(to.offset_of(index) + at * target.strides[axis]) as usize] =
                    if is_inverse { value / length as f64 } else { value };
            }
            Ok(())
        })?;
        values = next;
    }
    result(call, &shape, values)
}

/// The size of the square matrices in its last two dimensions.
fn order(tensor: &Tensor) -> Done<usize> {
    match *tensor.shape() {
        [.., rows, columns] if rows == columns => Ok(rows as usize),
        _ => Err(undefined("needs square matrices")),
    }
}

fn triangular_solve(call: &mut Call) -> Values {
    let size = order(call.tensor(0)?)?;
    call.spend(call.tensor(1)?.count() as u64 * size as u64 * 4)?;
    let [matrices, mut unknowns] = [numbers(call.tensor(0)?)?, numbers(call.tensor(1)?)?];
    let shape = call.shape(1)?;
    let is_left = call.flag("left_side");
    let fits = |&&[rows, columns]: &&[i64; 2]| size as i64 == if is_left { rows } else { columns };
    let &[rows, columns] = shape.last_chunk().filter(fits).ok_or_else(|| undefined("has shapes that do not fit"))?;
    let [rows, columns] = [rows as usize, columns as usize];
    let transpose = call.word("transpose_a").ok_or_else(|| lacks("transpose_a"))?;
    // `x * a = b` is `transpose(a) * transpose(x) = transpose(b)`.
    let is_flipped = (transpose != "NO_TRANSPOSE") == is_left;
    let is_lower = call.flag("lower") != is_flipped;
    let has_unit_diagonal = call.flag("unit_diagonal");
    for (a, x) in matrices.chunks((size * size).max(1)).zip(unknowns.chunks_mut((rows * columns).max(1))) {
        let entry = |row: usize, column: usize| {
            let value = a[if is_flipped { column * size + row } else { row * size + column }];
            if transpose == "ADJOINT" { value.conj() } else { value }
        };
        for system in 0..if is_left { columns } else { rows } {
            let place = |row: usize| if is_left { row * columns + system } else { system * columns + row };
            for step in 0..size {
                let row = if is_lower { step } else { size - 1 - step };
                let solved = if is_lower { 0..row } else { row + 1..size };
                let rest = x[place(row)] - solved.map(|other| entry(row, other) * x[place(other)]).sum::<Complex>();
                x[place(row)] = if has_unit_diagonal { rest } else { rest / entry(row, row) };
            }
        }
    }
    result(call, shape, unknowns)
}

/// The other triangle is 0.
fn cholesky(call: &mut Call) -> Values {
    let size = order(call.tensor(0)?)?;
    call.spend(call.tensor(0)?.count() as u64 * size as u64)?;
    let matrices = numbers(call.tensor(0)?)?;
    let is_lower = call.flag("lower");
    let place = |row: usize, column: usize| if is_lower { row * size + column } else { column * size + row };
    let mut factors = vec![Complex::ZERO; matrices.len()];
    for (a, l) in matrices.chunks((size * size).max(1)).zip(factors.chunks_mut((size * size).max(1))) {
        for (row, column) in (0..size).flat_map(|row| (0..=row).map(move |column| (row, column))) {
            let rest = a[place(row, column)]
                - (0..column).map(|k| l[place(row, k)] * l[place(column, k)].conj()).sum::<Complex>();
            l[place(row, column)] =
                if row == column { rest.re.sqrt().into() } else { rest / l[place(column, column)].re };
        }
    }
    result(call, call.shape(0)?, factors)
}
