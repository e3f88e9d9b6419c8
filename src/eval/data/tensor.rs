//! Numbers with a shape. A scalar is a tensor of rank 0.

use std::borrow::Cow;
use std::rc::Rc;

use super::element::{Complex, Element, Scalar};
use super::stop::{Done, ensure, undefined, unsupported};
use super::view::{View, axes, count};
use crate::ir::{AttrId, Context};

/// A scalar, a vector or a tensor. Copies share their elements.
#[derive(Clone, Debug)]
pub struct Tensor {
    element: Element,
    shape: Vec<i64>,
    data: Rc<Data>,
}

/// All elements in row-major order, or one that stands for all.
#[derive(Clone, Debug, Default)]
struct Data {
    /// An integer is extended as its type reads it, and a float is the bits of an `f64`. A complex number is two floats.
    words: Vec<u64>,
    /// One for each stored element; or empty, if none is poison.
    poison: Vec<bool>,
}

impl Tensor {
    /// `words` has all elements or one, and `shape` has passed [`count`].
    pub(super) fn from_words(element: Element, shape: Vec<i64>, words: Vec<u64>, mut poison: Vec<bool>) -> Self {
        if !poison.contains(&true) {
            poison.clear();
        }
        Tensor { element, shape, data: Rc::new(Data { words, poison }) }
    }

    /// Of all elements, or of one that stands for all. Each is fitted to `element`.
    pub(crate) fn new(element: Element, shape: &[i64], scalars: impl IntoIterator<Item = Scalar>) -> Done<Self> {
        let count = count(shape)?;
        let mut data = Data::default();
        let mut length = 0;
        for scalar in scalars {
            match element.fit(scalar) {
                Scalar::Int(value) => data.words.push(value as u64),
                Scalar::Float(value) => data.words.push(value.to_bits()),
                Scalar::Complex(value) => data.words.extend([value.re.to_bits(), value.im.to_bits()]),
                Scalar::Poison => {
                    data.words.resize(data.words.len() + element.parts(), 0);
                    data.poison.resize(length, false);
                    data.poison.push(true);
                }
            }
            length += 1;
        }
        ensure(length == count || length == 1, "has a number of elements that does not fit its shape")?;
        if !data.poison.is_empty() {
            data.poison.resize(length, false);
        }
        Ok(Tensor { element, shape: shape.into(), data: Rc::new(data) })
    }

    pub(crate) fn splat(element: Element, shape: &[i64], scalar: Scalar) -> Done<Self> {
        Tensor::new(element, shape, [scalar])
    }

    pub(crate) fn index(value: i64) -> Self {
        Tensor::from_words(Element::INDEX, Vec::new(), vec![value as u64], Vec::new())
    }

    pub(crate) fn of_ints(element: Element, shape: &[i64], values: impl IntoIterator<Item = i64>) -> Done<Self> {
        Tensor::new(element, shape, values.into_iter().map(|value| Scalar::Int(value.into())))
    }

    /// The value of a number or a dense constant.
    pub(crate) fn of_attr(context: &Context, attr: AttrId) -> Done<Self> {
        let read = || {
            let ty = context.type_of(attr)?;
            let shape = context.shaped(ty).map_or(Some(Vec::new()), |shaped| shaped.static_shape())?;
            let shape: Vec<_> = shape.into_iter().map(|size| size as i64).collect();
            Some((Element::of(context, context.element_type(ty))?, shape, context.elements(attr)?))
        };
        let (element, shape, numbers) = read().ok_or_else(|| {
            unsupported(format!("has a constant whose numbers are not known: {}", context.attr_preview(attr, 60)))
        })?;
        let mut numbers = numbers.stored().map(Scalar::from);
        let next = || match (numbers.next()?, element) {
            (real, Element::Complex(_)) => Some(Scalar::Complex(Complex::new(real.real(), numbers.next()?.real()))),
            (number, _) => Some(number),
        };
        Tensor::new(element, &shape, std::iter::from_fn(next))
    }

    /// The type of its numbers.
    pub fn element(&self) -> Element {
        self.element
    }

    /// Empty for a scalar.
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    pub(crate) fn rank(&self) -> usize {
        self.shape.len()
    }

    /// Its number of elements.
    pub fn count(&self) -> usize {
        self.shape.iter().product::<i64>() as usize
    }

    pub(crate) fn view(&self) -> View {
        View::of(&self.shape)
    }

    /// Whether one stored element stands for all.
    pub(crate) fn is_splat(&self) -> bool {
        self.data.words.len() == self.element.parts()
    }

    /// The memory that it takes, in words of 8 bytes.
    pub(crate) fn size(&self) -> usize {
        self.data.words.len()
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.data.words
    }

    /// The words of every element, even of a splat.
    pub(super) fn all_words(&self) -> Cow<'_, [u64]> {
        if self.is_splat() { self.data.words.repeat(self.count()).into() } else { self.words().into() }
    }

    pub(crate) fn has_poison(&self) -> bool {
        self.data.poison.contains(&true) && self.count() > 0
    }

    pub(super) fn is_poison(&self, index: usize) -> bool {
        !self.data.poison.is_empty() && self.data.poison[if self.is_splat() { 0 } else { index }]
    }

    /// The element at a place in row-major order, which must be less than [`Tensor::count`].
    pub fn get(&self, index: usize) -> Scalar {
        let words = &self.data.words[if self.is_splat() { 0 } else { index * self.element.parts() }..];
        match self.element {
            _ if self.is_poison(index) => Scalar::Poison,
            Element::Int { is_unsigned: true, .. } => Scalar::Int(words[0].into()),
            Element::Int { .. } => Scalar::Int((words[0] as i64).into()),
            Element::Float(_) => Scalar::Float(f64::from_bits(words[0])),
            Element::Complex(_) => Scalar::Complex(Complex::new(f64::from_bits(words[0]), f64::from_bits(words[1]))),
        }
    }

    /// Every element.
    pub fn scalars(&self) -> impl Iterator<Item = Scalar> + Clone {
        (0..self.count()).map(|index| self.get(index))
    }

    /// Every element, but that of a splat just once.
    pub(crate) fn stored(&self) -> impl Iterator<Item = Scalar> + Clone {
        self.scalars().take(if self.is_splat() { 1 } else { usize::MAX })
    }

    pub(crate) fn has_nan(&self) -> bool {
        let is_nan = |&word: &u64| f64::from_bits(word).is_nan();
        self.element.float_kind().is_some() && self.words().iter().any(is_nan) && self.stored().any(Scalar::is_nan)
    }

    /// Its elements as integers that steer an op, so that none may be poison.
    pub(crate) fn ints(&self) -> Done<Vec<i64>> {
        let int = |scalar| match scalar {
            Scalar::Int(value) => Ok(value.min(i64::MAX.into()) as i64),
            Scalar::Poison => Err(undefined("depends on poison")),
            _ => Err(undefined("has a float where an integer is needed")),
        };
        self.scalars().map(int).collect()
    }

    /// Its only element.
    pub(crate) fn only(&self) -> Done<Scalar> {
        ensure(self.count() == 1, "has a tensor where one number is needed").map(|()| self.get(0))
    }

    pub(crate) fn reshape(&self, shape: &[i64]) -> Done<Self> {
        if count(shape)? != self.count() {
            return Err(undefined(format!("cannot reshape {:?} to {shape:?}", self.shape)));
        }
        Ok(Tensor { shape: shape.into(), element: self.element, data: self.data.clone() })
    }

    /// A complex tensor as floats, with one more dimension; any other as it is.
    pub(crate) fn split_parts(&self) -> Done<Self> {
        let Element::Complex(kind) = self.element else { return Ok(self.clone()) };
        let parts = self.scalars().flat_map(|scalar| match scalar {
            Scalar::Complex(value) => [value.re, value.im].map(Scalar::Float),
            other => [other; 2],
        });
        Tensor::new(Element::Float(kind), &[&self.shape[..], &[2]].concat(), parts)
    }

    /// The elements that `view` shows.
    pub(crate) fn read(&self, view: &View) -> Done<Self> {
        let count = view.count_within(self.count())?;
        if self.is_splat() || count == self.count() && view.merged() == self.view().merged() {
            return Ok(Tensor { shape: view.shape.clone(), element: self.element, data: self.data.clone() });
        }
        let words = gather(&self.data.words, self.element.parts(), view, count);
        let poison = if self.data.poison.is_empty() { Vec::new() } else { gather(&self.data.poison, 1, view, count) };
        Ok(Tensor::from_words(self.element, view.shape.clone(), words, poison))
    }

    /// Puts the elements of `source` in the places that `view` shows.
    pub(crate) fn write(&mut self, view: &View, source: &Tensor) -> Done {
        let length = self.count();
        ensure(view.count_within(length)? == source.count(), "has shapes that do not fit")?;
        ensure(source.element == self.element, "has element types that differ")?;
        let parts = self.element.parts();
        let is_splat = self.is_splat();
        let data = Rc::make_mut(&mut self.data);
        if is_splat {
            data.words = data.words.repeat(length);
            data.poison = data.poison.repeat(length);
        }
        scatter(&mut data.words, parts, view, &source.all_words());
        if source.has_poison() || !data.poison.is_empty() {
            data.poison.resize(length, false);
            let poison: Vec<_> = (0..source.count()).map(|index| source.is_poison(index)).collect();
            scatter(&mut data.poison, 1, view, &poison);
        }
        Ok(())
    }

    /// A tensor of the elements at `places`, which must exist.
    pub(crate) fn take(&self, shape: &[i64], places: &[usize]) -> Done<Self> {
        ensure(places.iter().all(|&place| place < self.count()), "is out of bounds")?;
        Tensor::new(self.element, shape, places.iter().map(|&place| self.get(place)))
    }

    pub(crate) fn transpose(&self, order: &[usize]) -> Done<Self> {
        let numbers: Vec<_> = order.iter().map(|&axis| axis as i64).collect();
        ensure(axes(&numbers, self.rank())?.len() == self.rank(), "has a permutation of the wrong length")?;
        self.read(&self.view().along(order))
    }

    /// As NumPy does, with the last dimensions lined up.
    pub(crate) fn broadcast_to(&self, shape: &[i64]) -> Done<Self> {
        if self.shape == shape {
            return Ok(self.clone());
        }
        let places: Vec<_> = (shape.len().saturating_sub(self.rank())..shape.len()).collect();
        self.read(&self.view().broadcast(shape, &places)?)
    }

    pub(crate) fn concatenate(tensors: &[Tensor], axis: usize) -> Done<Self> {
        let first = tensors.first().ok_or_else(|| undefined("has no operands"))?;
        ensure(tensors.iter().all(|it| it.rank() == first.rank() && axis < it.rank()), "joins unequal ranks")?;
        let mut shape = first.shape.clone();
        shape[axis] = tensors.iter().map(|tensor| tensor.shape[axis]).sum();
        let mut joined = Tensor::splat(first.element, &shape, Scalar::Int(0))?;
        let mut start = 0;
        for tensor in tensors {
            let place = joined.view().part(axis, start, tensor.shape[axis])?;
            ensure(place.shape == tensor.shape, "joins shapes that do not fit")?;
            joined.write(&place, tensor)?;
            start += tensor.shape[axis];
        }
        Ok(joined)
    }

    /// For each dimension, `padding` has the elements before, after and between. The first two may be negative.
    pub(crate) fn pad(&self, fill: Scalar, padding: &[[i64; 3]]) -> Done<Self> {
        ensure(padding.len() == self.rank() && padding.iter().all(|it| it[2] >= 0), "has wrong padding")?;
        if padding.iter().all(|it| *it == [0; 3]) {
            return Ok(self.clone());
        }
        let [mut shape, mut skipped, mut kept, mut starts, mut steps] = [const { Vec::new() }; 5];
        for (&size, &[low, high, between]) in self.shape.iter().zip(padding) {
            let step = between + 1;
            let cut = |edge: i64| ((-edge).max(0) + between) / step;
            shape.push(low + size + (size - 1).max(0) * between + high);
            skipped.push(cut(low));
            kept.push((size - cut(low) - cut(high)).max(0));
            starts.push(low + cut(low) * step);
            steps.push(step);
        }
        let mut padded = Tensor::splat(self.element, &shape, fill)?;
        padded
            .write(&padded.view().slice(&starts, &kept, &steps)?, &self.read(&self.view().window(&skipped, &kept)?)?)?;
        Ok(padded)
    }
}

fn gather<T: Copy>(items: &[T], parts: usize, view: &View, count: usize) -> Vec<T> {
    let mut out = Vec::with_capacity(count * parts);
    view.runs(|first, length, stride| {
        let places = (0..length as i64).map(|index| (first + index * stride) as usize);
        match (stride, parts) {
            (1, _) => out.extend_from_slice(&items[first as usize * parts..][..length * parts]),
            (_, 1) => out.extend(places.map(|place| items[place])),
            _ => out.extend(places.flat_map(|place| &items[place * parts..][..parts])),
        }
    });
    out
}

fn scatter<T: Copy>(items: &mut [T], parts: usize, view: &View, mut source: &[T]) {
    view.runs(|first, length, stride| {
        let (run, rest) = source.split_at(length * parts);
        source = rest;
        for (index, piece) in (0..).zip(run.chunks(if stride == 1 { run.len() } else { parts })) {
            items[(first + index * stride) as usize * parts..][..piece.len()].copy_from_slice(piece);
        }
    });
}
