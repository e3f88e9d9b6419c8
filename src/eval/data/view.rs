//! Shapes, and strided views into a flat list of elements. Slices, transposes, broadcasts and memrefs are all views.

use super::stop::{Done, ensure, limit, undefined};

const MAX_ELEMENTS: i64 = 1 << 26;
const MAX_RANK: usize = 64;

/// The number of elements, if a tensor may have that shape.
pub fn count(shape: &[i64]) -> Done<usize> {
    ensure(shape.iter().all(|&size| size >= 0), "has a negative size")?;
    let bound = shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size.max(1)));
    match bound.filter(|&count| count <= MAX_ELEMENTS && shape.len() <= MAX_RANK) {
        Some(count) => Ok(if shape.contains(&0) { 0 } else { count as usize }),
        None => Err(limit(format!("needs a tensor of over {MAX_ELEMENTS} elements or {MAX_RANK} dimensions"))),
    }
}

/// A dimension, which counts from the end if it is negative.
pub fn axis(number: i64, rank: usize) -> Done<usize> {
    let index = usize::try_from(if number < 0 { number + rank as i64 } else { number }).ok();
    index.filter(|&index| index < rank).ok_or_else(|| undefined(format!("names dimension {number} of {rank}")))
}

/// Dimensions that are all different.
pub fn axes(numbers: &[i64], rank: usize) -> Done<Vec<usize>> {
    let all: Vec<_> = numbers.iter().map(|&number| axis(number, rank)).collect::<Done<_>>()?;
    ensure((0..all.len()).all(|at| !all[..at].contains(&all[at])), "names a dimension twice")?;
    Ok(all)
}

pub fn other_axes(taken: &[usize], rank: usize) -> Vec<usize> {
    (0..rank).filter(|axis| !taken.contains(axis)).collect()
}

pub fn pick(values: &[i64], axes: &[usize]) -> Vec<i64> {
    axes.iter().map(|&axis| values[axis]).collect()
}

/// Visits the indices of `shape` in row-major order.
pub fn each_index(shape: &[i64], mut visit: impl FnMut(&[i64]) -> Done) -> Done {
    let mut index = vec![0; shape.len()];
    while shape.iter().all(|&size| size > 0) {
        visit(&index)?;
        let Some(axis) = (0..shape.len()).rfind(|&axis| index[axis] + 1 < shape[axis]) else { break };
        index[axis] += 1;
        index[axis + 1..].fill(0);
    }
    Ok(())
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub shape: Vec<i64>,
    pub offset: i64,
    pub strides: Vec<i64>,
}

impl View {
    /// All elements, in row-major order.
    pub fn of(shape: &[i64]) -> Self {
        let mut strides = vec![1i64; shape.len()];
        for axis in (1..shape.len()).rev() {
            strides[axis - 1] = strides[axis].saturating_mul(shape[axis].max(1));
        }
        View { shape: shape.into(), offset: 0, strides }
    }

    /// With just those dimensions, in that order. The others stay at index 0.
    pub fn along(&self, axes: &[usize]) -> Self {
        View { shape: pick(&self.shape, axes), offset: self.offset, strides: pick(&self.strides, axes) }
    }

    pub fn at(&self, offset: i64) -> Self {
        View { offset, ..self.clone() }
    }

    pub fn slice(&self, starts: &[i64], sizes: &[i64], steps: &[i64]) -> Done<Self> {
        let rank = self.shape.len();
        ensure([starts, sizes, steps].iter().all(|list| list.len() == rank), "slices with the wrong rank")?;
        for (axis, &whole) in self.shape.iter().enumerate() {
            let last = starts[axis].saturating_add((sizes[axis] - 1).saturating_mul(steps[axis]));
            let is_inside = sizes[axis] > 0 && (0..whole).contains(&starts[axis]) && (0..whole).contains(&last);
            ensure(is_inside || sizes[axis] == 0, "slices out of bounds")?;
        }
        let strides = self.strides.iter().zip(steps).map(|(stride, &step)| stride.saturating_mul(step)).collect();
        Ok(View { shape: sizes.into(), offset: self.offset_of(starts), strides })
    }

    pub fn window(&self, starts: &[i64], sizes: &[i64]) -> Done<Self> {
        self.slice(starts, sizes, &vec![1; sizes.len()])
    }

    /// `size` indices of one dimension.
    pub fn part(&self, axis: usize, start: i64, size: i64) -> Done<Self> {
        let mut starts = vec![0; self.shape.len()];
        let mut sizes = self.shape.clone();
        starts[axis] = start;
        sizes[axis] = size;
        self.window(&starts, &sizes)
    }

    /// Each dimension becomes the one of `shape` that `places` names, and stretches if its size is 1.
    pub fn broadcast(&self, shape: &[i64], places: &[usize]) -> Done<Self> {
        ensure(places.len() == self.shape.len(), "broadcasts with the wrong rank")?;
        let mut strides = vec![0; shape.len()];
        for (axis, &place) in places.iter().enumerate().filter(|&(axis, _)| self.shape[axis] != 1) {
            ensure(self.shape[axis] == shape[place], "has shapes that do not broadcast")?;
            strides[place] = self.strides[axis];
        }
        Ok(View { shape: shape.into(), offset: self.offset, strides })
    }

    pub fn offset_of(&self, index: &[i64]) -> i64 {
        let terms = index.iter().zip(&self.strides).map(|(&index, &stride)| index.saturating_mul(stride));
        terms.fold(self.offset, i64::saturating_add)
    }

    /// The view of one element, which must exist.
    pub fn element(&self, index: &[i64]) -> Done<Self> {
        if index.len() != self.shape.len() || index.iter().zip(&self.shape).any(|(at, &size)| !(0..size).contains(at)) {
            return Err(undefined(format!("is out of bounds: index {index:?} in shape {:?}", self.shape)));
        }
        Ok(View { shape: Vec::new(), offset: self.offset_of(index), strides: Vec::new() })
    }

    /// Its number of elements, if they all lie among the first `length`.
    pub fn count_within(&self, length: usize) -> Done<usize> {
        let count = count(&self.shape)?;
        let reach = |toward: fn(i64, i64) -> i64| {
            let spans = self.shape.iter().zip(&self.strides).map(|(size, &stride)| (size - 1).saturating_mul(stride));
            spans.fold(self.offset, |end, span| end.saturating_add(toward(span, 0)))
        };
        ensure(count == 0 || reach(i64::min) >= 0 && reach(i64::max) < length as i64, "reaches outside its memory")?;
        Ok(count)
    }

    /// The same elements in the fewest dimensions.
    pub fn merged(&self) -> Self {
        let mut merged = View { shape: Vec::new(), offset: self.offset, strides: Vec::new() };
        for (&size, &stride) in self.shape.iter().zip(&self.strides).filter(|(size, _)| **size != 1) {
            if let (Some(outer_size), Some(outer_stride)) = (merged.shape.last_mut(), merged.strides.last_mut())
                && *outer_stride == stride.saturating_mul(size)
            {
                *outer_size *= size;
                *outer_stride = stride;
            } else {
                merged.shape.push(size);
                merged.strides.push(stride);
            }
        }
        merged
    }

    /// Visits its elements in order, as runs of a first offset, a length and a stride.
    pub(super) fn runs(&self, mut visit: impl FnMut(i64, usize, i64)) {
        let mut outer = self.merged();
        let length = outer.shape.pop().unwrap_or(1) as usize;
        let stride = outer.strides.pop().unwrap_or(1);
        _ = each_index(&outer.shape, |index| {
            if length > 0 {
                visit(outer.offset_of(index), length, stride);
            }
            Ok(())
        });
    }
}
