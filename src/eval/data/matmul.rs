//! The matrix product that dot products and convolutions come down to.
//!
//! Each sum starts at 0 and takes its terms in order, rounding as the type does. The fast way for `f32` keeps that order
//! and fuses nothing, so it gives the same bits as the plain way, on every processor.

use super::element::{Element, Scalar};
use super::pointwise::convert;
use super::stop::{Done, ensure};
use super::tensor::Tensor;
use super::view::count;
use crate::ir::FloatKind;

/// The block of the result that stays in registers.
const ROWS: usize = 4;
const COLUMNS: usize = 8;

/// The work of that many multiplications.
pub fn matmul_work(element: Element, products: u64) -> u64 {
    if element == Element::Float(FloatKind::F32) { products / 16 } else { products.saturating_mul(8) }
}

/// Takes `a` as `batches` matrices of `m` by `k`, and `b` as as many of `k` by `n`, whatever their shapes.
pub fn matmul(a: &Tensor, b: &Tensor, element: Element, [batches, m, k, n]: [i64; 4]) -> Done<Tensor> {
    let shape = vec![batches, m, n];
    let length = count(&shape)?;
    ensure(
        a.count() == count(&[batches, m, k])? && b.count() == count(&[batches, k, n])?,
        "has shapes that do not fit",
    )?;
    if length == 0 || k == 0 {
        return Tensor::splat(element, &shape, Scalar::Int(0));
    }
    let a = convert(a, element)?;
    let b = convert(b, element)?;
    let [m, k, n] = [m, k, n].map(|size| size as usize);
    if element == Element::Float(FloatKind::F32) && !a.has_poison() && !b.has_poison() {
        let mut words = vec![0; length];
        let [left, right] = [&a, &b].map(Tensor::all_words);
        for ((left, right), out) in left.chunks(m * k).zip(right.chunks(k * n)).zip(words.chunks_mut(m * n)) {
            multiply_f32(left, right, out, k, n);
        }
        return Ok(Tensor::from_words(element, shape, words, Vec::new()));
    }
    let sum = |place: usize| {
        let row = place / n * k;
        let column = place / (m * n) * k * n + place % n;
        let terms = (0..k).map(|at| (a.get(row + at), b.get(column + at * n)));
        terms.fold(element.fit(Scalar::Int(0)), |sum, (a, b)| multiply_add(element, a, b, sum))
    };
    Tensor::new(element, &shape, (0..length).map(sum))
}

fn multiply_add(element: Element, a: Scalar, b: Scalar, sum: Scalar) -> Scalar {
    element.fit(match (a, b, sum) {
        (Scalar::Int(a), Scalar::Int(b), Scalar::Int(sum)) if element == Element::BOOL => Scalar::Int(a & b | sum),
        (Scalar::Int(a), Scalar::Int(b), Scalar::Int(sum)) => Scalar::Int(a.wrapping_mul(b).wrapping_add(sum)),
        (Scalar::Float(a), Scalar::Float(b), Scalar::Float(sum)) => {
            Scalar::Float(canonical(sum + element.fit(Scalar::Float(a * b)).real()))
        }
        (Scalar::Complex(a), Scalar::Complex(b), Scalar::Complex(sum)) => {
            Scalar::Complex(sum + element.fit(Scalar::Complex(a * b)).complex())
        }
        _ => Scalar::Poison,
    })
}

fn canonical(value: f64) -> f64 {
    if value.is_nan() { f64::NAN } else { value }
}

fn multiply_f32(a: &[u64], b: &[u64], out: &mut [u64], k: usize, n: usize) {
    let narrow = |word: u64| f64::from_bits(word) as f32;
    let mut panels = vec![[0f32; COLUMNS]; n.div_ceil(COLUMNS) * k];
    for (at, row) in b.chunks(n).enumerate() {
        for (panel, words) in row.chunks(COLUMNS).enumerate() {
            panels[panel * k + at].iter_mut().zip(words).for_each(|(place, &word)| *place = narrow(word));
        }
    }
    let mut strip = vec![[0f32; ROWS]; k];
    for (rows, out) in a.chunks(ROWS * k).zip(out.chunks_mut(ROWS * n)) {
        for (index, row) in rows.chunks(k).enumerate() {
            strip.iter_mut().zip(row).for_each(|(place, &word)| place[index] = narrow(word));
        }
        for (index, panel) in panels.chunks(k).enumerate() {
            for (row, sums) in out.chunks_mut(n).zip(block(&strip, panel)) {
                for (place, sum) in row[index * COLUMNS..].iter_mut().zip(sums) {
                    *place = canonical(sum.into()).to_bits();
                }
            }
        }
    }
}

// Alone, it is vectorized the same way whatever is around it.
#[inline(never)]
fn block(strip: &[[f32; ROWS]], panel: &[[f32; COLUMNS]]) -> [[f32; COLUMNS]; ROWS] {
    let mut sums = [[0f32; COLUMNS]; ROWS];
    for (a, b) in strip.iter().zip(panel) {
        for row in 0..ROWS {
            for column in 0..COLUMNS {
                sums[row][column] += a[row] * b[column];
            }
        }
    }
    sums
}
