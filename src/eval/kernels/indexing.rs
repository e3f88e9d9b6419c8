//! Ops whose operands say which elements go where: gathering, scattering and sorting.

use super::control::is_true;
use crate::eval::call::{all, bounded, one};
use crate::eval::data::{
    Done, Scalar, Tensor, Value, View, axes, axis, count, each_index, ensure, other_axes, pick, undefined,
};
use crate::eval::machine::{Call, Kernel, Values, kernels};

kernels! {
    Moves: gather take gather_nd top_k true_indices;
    Control: scatter sort;
}

/// How a gather or a scatter finds the start of each slice.
struct Starts {
    indices: Vec<i64>,
    /// Into `indices`, without the dimension that runs along one start.
    batches: View,
    vector_stride: i64,
    /// The dimension of the operand that each member of a start is for.
    targets: Vec<usize>,
    /// Dimensions of the operand and of `batches` that go together.
    paired: Vec<(usize, usize)>,
    /// The dimensions of the operand that a slice keeps.
    window: Vec<usize>,
    rank: usize,
}

impl Starts {
    /// `keys` name the targets, the dropped dimensions, and the batching dimensions of the operand and the indices.
    fn new(call: &Call, indices: &Tensor, keys: [&str; 4]) -> Done<Self> {
        let field = |key, rank| axes(&call.field("dimension_numbers", key)?, rank);
        let rank = call.shape(0)?.len();
        let vector = call.field("dimension_numbers", "index_vector_dim")?.first().copied().unwrap_or(0);
        let vector = axis(vector, indices.rank() + 1)?;
        let whole = indices.view();
        let outer = other_axes(&[vector], indices.rank());
        let targets = field(keys[0], rank)?;
        ensure(targets.len() as i64 == *whole.shape.get(vector).unwrap_or(&1), "has indices of the wrong length")?;
        let batching = field(keys[2], rank)?;
        let places =
            field(keys[3], indices.rank())?.into_iter().filter_map(|it| outer.iter().position(|&axis| axis == it));
        Ok(Starts {
            indices: indices.ints()?,
            batches: whole.along(&outer),
            vector_stride: *whole.strides.get(vector).unwrap_or(&0),
            targets,
            paired: batching.iter().copied().zip(places).collect(),
            window: other_axes(&[field(keys[1], rank)?, batching].concat(), rank),
            rank,
        })
    }

    fn at(&self, batch: &[i64]) -> Vec<i64> {
        let first = self.batches.offset_of(batch);
        let mut start = vec![0; self.rank];
        for (&target, member) in self.targets.iter().zip(0..) {
            start[target] = bounded(self.indices[(first + member * self.vector_stride) as usize]);
        }
        self.paired.iter().for_each(|&(target, place)| start[target] = batch[place]);
        start
    }
}

fn gather(call: &mut Call) -> Values {
    let keys = ["start_index_map", "collapsed_slice_dims", "operand_batching_dims", "start_indices_batching_dims"];
    let starts = Starts::new(call, call.tensor(1)?, keys)?;
    let operand = call.tensor(0)?;
    let sizes = call.ints_or("slice_sizes", 1, operand.rank())?;
    let rank = starts.window.len() + starts.batches.shape.len();
    let inner = axes(&call.field("dimension_numbers", "offset_dims")?, rank)?;
    ensure(inner.len() == starts.window.len(), "has the wrong number of offset dimensions")?;
    let outer = other_axes(&inner, rank);
    let mut shape = vec![0; rank];
    inner.iter().zip(&starts.window).for_each(|(&axis, &source)| shape[axis] = sizes[source]);
    outer.iter().zip(&starts.batches.shape).for_each(|(&axis, &size)| shape[axis] = size);
    let mut result = Tensor::splat(operand.element(), &shape, Scalar::Int(0))?;
    let [slot, slots] = [inner, outer].map(|axes| result.view().along(&axes));
    each_index(if result.count() == 0 { &[0] } else { &starts.batches.shape }, |batch| {
        let mut start = starts.at(batch);
        start
            .iter_mut()
            .zip(operand.shape().iter().zip(&sizes))
            .for_each(|(at, (whole, size))| *at = (*at).min(whole - size).max(0));
        let slice = operand.read(&operand.view().window(&start, &sizes)?)?;
        result.write(&slot.at(slots.offset_of(batch)), &slice)
    })?;
    one(result)
}

fn scatter(call: &mut Call) -> Values {
    let inputs = call.operands.len() / 2;
    let keys = [
        "scatter_dims_to_operand_dims",
        "inserted_window_dims",
        "input_batching_dims",
        "scatter_indices_batching_dims",
    ];
    let starts = Starts::new(call, call.tensor(inputs)?, keys)?;
    let mut results = call.tensors(0..inputs)?;
    let updates = call.tensors(inputs + 1..2 * inputs + 1)?;
    let target = call.tensor(0)?.view();
    let source = call.tensor(inputs + 1)?.view();
    let inner = axes(&call.field("dimension_numbers", "update_window_dims")?, source.shape.len())?;
    let outer = other_axes(&inner, source.shape.len());
    ensure(
        inner.len() == starts.window.len() && pick(&source.shape, &outer) == starts.batches.shape,
        "has updates of the wrong shape",
    )?;
    let region = call.region(0)?;
    each_index(&source.shape, |index| {
        call.spend(50)?;
        let mut place = starts.at(&pick(index, &outer));
        starts.window.iter().zip(&inner).for_each(|(&axis, &along)| place[axis] += index[along]);
        // An update that is out of bounds is dropped.
        let Ok(place) = target.element(&place) else { return Ok(()) };
        let from = source.element(index)?;
        let args: Vec<_> = results
            .iter()
            .map(|it| it.read(&place))
            .chain(updates.iter().map(|it| it.read(&from)))
            .collect::<Done<_>>()?;
        let combined = call.machine.run_on_elements(region, &[], &args)?;
        drop(args);
        results.iter_mut().zip(&combined).try_for_each(|(result, value)| result.write(&place, value))
    })?;
    all(results)
}

/// The slices of `operand`, seen as batches of `outer` by `length` by the rest, at `indices` along its middle.
fn take_slices(operand: &Tensor, indices: &[i64], [batches, outer, length]: [usize; 3], shape: &[i64]) -> Done<Tensor> {
    ensure(indices.iter().all(|index| (0..length as i64).contains(index)), "has an index out of bounds")?;
    let total = count(shape)?;
    let inner = operand.count() / (batches * outer * length).max(1);
    let each = indices.len() / batches.max(1);
    let place = |at: usize| {
        let line = at / inner / each;
        (line * length + indices[line / outer * each + at / inner % each] as usize) * inner + at % inner
    };
    operand.take(shape, &(0..total).map(place).collect::<Vec<_>>())
}

fn take(call: &mut Call) -> Values {
    let operand = call.tensor(0)?;
    let indices = call.tensor(1)?;
    let axis = axis(call.int_or("axis", 0)?, operand.rank())?;
    let batch = call.int_or("batch_dims", 0)?;
    let batch = usize::try_from(if batch < 0 { batch + indices.rank() as i64 } else { batch }).unwrap_or(usize::MAX);
    let sizes = operand.shape();
    ensure(batch <= axis && indices.shape().get(..batch) == Some(&sizes[..batch]), "has batch dimensions that differ")?;
    let shape = [&sizes[..axis], &indices.shape()[batch..], &sizes[axis + 1..]].concat();
    one(take_slices(
        operand,
        &indices.ints()?,
        [count(&sizes[..batch])?, count(&sizes[batch..axis])?, sizes[axis] as usize],
        &shape,
    )?)
}

fn gather_nd(call: &mut Call) -> Values {
    let operand = call.tensor(0)?;
    let split = call.shape(1)?.split_last().filter(|(depth, _)| (1..=operand.rank() as i64).contains(depth));
    let (&depth, outer) = split.ok_or_else(|| undefined("has indices of the wrong length"))?;
    let (indexed, rest) = operand.shape().split_at(depth as usize);
    let view = View::of(indexed);
    let flat: Vec<_> =
        call.tensor(1)?.ints()?.chunks(depth as usize).map(|it| Ok(view.element(it)?.offset)).collect::<Done<_>>()?;
    one(take_slices(operand, &flat, [1, 1, count(indexed)?], &[outer, rest].concat())?)
}

/// A row with the index of each element that is not 0.
fn true_indices(call: &mut Call) -> Values {
    let input = call.tensor(0)?;
    ensure(!input.has_poison(), "depends on poison")?;
    let shape = [input.scalars().filter(|it| it.is_true()).count() as i64, input.rank() as i64];
    count(&shape)?;
    let strides = input.view().strides;
    let index =
        |place: usize| strides.iter().zip(input.shape()).map(move |(stride, size)| place as i64 / stride % size);
    let places = (0..input.count()).filter(|&place| input.get(place).is_true());
    one(Tensor::of_ints(call.element()?, &shape, places.flat_map(index))?)
}

/// A stable merge sort. The standard library's may panic if the comparison is no order, and cannot pass an error on.
fn merge_sort(mut items: Vec<usize>, is_before: &mut impl FnMut(usize, usize) -> Done<bool>) -> Done<Vec<usize>> {
    if items.len() < 2 {
        return Ok(items);
    }
    let right = merge_sort(items.split_off(items.len() / 2), is_before)?;
    let mut right = right.into_iter().peekable();
    let mut merged = Vec::new();
    for left in merge_sort(items, is_before)? {
        while let Some(&next) = right.peek()
            && is_before(next, left)?
        {
            merged.extend(right.next());
        }
        merged.push(left);
    }
    Ok(merged.into_iter().chain(right).collect())
}

/// For each place in a tensor of that view, the place of the element that sorting along `axis` brings there.
fn sorted_places(view: &View, axis: usize, mut is_before: impl FnMut(usize, usize) -> Done<bool>) -> Done<Vec<usize>> {
    let mut places = vec![0; count(&view.shape)?];
    let lines = view.along(&other_axes(&[axis], view.shape.len()));
    each_index(&lines.shape, |index| {
        let line: Vec<_> =
            (0..view.shape[axis]).map(|at| (lines.offset_of(index) + at * view.strides[axis]) as usize).collect();
        line.iter().zip(merge_sort(line.clone(), &mut is_before)?).for_each(|(&place, source)| places[place] = source);
        Ok(())
    })?;
    Ok(places)
}

fn sort(call: &mut Call) -> Values {
    let inputs = call.all_tensors()?;
    let view = call.tensor(0)?.view();
    let places = sorted_places(&view, axis(call.int_or("dimension", -1)?, view.shape.len())?, |a, b| {
        let pairs = inputs.iter().flat_map(|input| [a, b].map(|place| input.take(&[], &[place]).map(Value::from)));
        is_true(call.invoke(0, pairs.collect::<Done<_>>()?)?.first())
    })?;
    all(inputs.iter().map(|input| input.take(&view.shape, &places)).collect::<Done<_>>()?)
}

fn top_k(call: &mut Call) -> Values {
    call.spend(call.tensor(0)?.count() as u64 * 64)?;
    let input = call.tensor(0)?;
    ensure(!input.has_poison(), "depends on poison")?;
    let last = axis(-1, input.rank())?;
    let places = sorted_places(&input.view(), last, |a, b| match (input.get(a), input.get(b)) {
        (Scalar::Int(a), Scalar::Int(b)) => Ok(a > b),
        (a, b) => Ok(a.real().total_cmp(&b.real()).is_gt()),
    })?;
    let indices = places.iter().map(|&place| place as i64 % input.shape()[last]);
    let indices = Tensor::of_ints(call.result_type(1)?.element, input.shape(), indices)?;
    let top = input.view().part(last, 0, call.int("k")?)?;
    all(vec![input.take(input.shape(), &places)?.read(&top)?, indices.read(&top)?])
}
