//! Dot products and convolutions. All come down to one matrix product.

use super::reduce::{Windows, reduce_axes};
use super::shapes::reversed;
use crate::eval::call::{lacks, one};
use crate::eval::data::{
    Done, Element, Scalar, Tensor, View, axes, broadcast_together, count, ensure, matmul, matmul_work, other_axes,
    pick, unary, undefined, unsupported,
};
use crate::eval::machine::{Call, Kernel, Values, kernels};

kernels! {
    Combines: dot_general dot batch_matmul einsum convolution;
}

pub fn multiply(call: &mut Call, a: &Tensor, b: &Tensor, element: Element, sizes: [i64; 4]) -> Done<Tensor> {
    let products = sizes.iter().fold(1u64, |product, &size| product.saturating_mul(size as u64));
    call.spend(matmul_work(element, products).saturating_add((a.count() + b.count()) as u64))?;
    matmul(a, b, element, sizes)
}

/// The result has the batch dimensions, then the free ones of each operand.
fn contract(call: &mut Call, [a, b]: [&Tensor; 2], batch: [&[usize]; 2], summed: [&[usize]; 2]) -> Done<Tensor> {
    let free_a = other_axes(&[batch[0], summed[0]].concat(), a.rank());
    let free_b = other_axes(&[batch[1], summed[1]].concat(), b.rank());
    let [batches, k, m] = [batch[0], summed[0], &free_a].map(|axes| pick(a.shape(), axes));
    let n = pick(b.shape(), &free_b);
    ensure(batches == pick(b.shape(), batch[1]) && k == pick(b.shape(), summed[1]), "has shapes that do not fit")?;
    let left = a.transpose(&[batch[0], &free_a, summed[0]].concat())?;
    let right = b.transpose(&[batch[1], summed[1], &free_b].concat())?;
    let sizes = [&batches, &m, &k, &n].map(|sizes| sizes.iter().product());
    multiply(call, &left, &right, call.element()?, sizes)?.reshape(&[batches, m, n].concat())
}

fn dot_general(call: &mut Call) -> Values {
    let [a, b] = [call.tensor(0)?.clone(), call.tensor(1)?.clone()];
    let field = |key, tensor: &Tensor| axes(&call.field("dot_dimension_numbers", key)?, tensor.rank());
    let batch = [field("lhs_batching_dimensions", &a)?, field("rhs_batching_dimensions", &b)?];
    let summed = [field("lhs_contracting_dimensions", &a)?, field("rhs_contracting_dimensions", &b)?];
    one(contract(call, [&a, &b], [&batch[0], &batch[1]], [&summed[0], &summed[1]])?)
}

fn dot(call: &mut Call) -> Values {
    let [a, b] = [call.tensor(0)?.clone(), call.tensor(1)?.clone()];
    one(contract(call, [&a, &b], [&[], &[]], [&axes(&[-1], a.rank())?, &axes(&[0], b.rank())?])?)
}

/// The last two dimensions are matrices, and the others broadcast.
fn batch_matmul(call: &mut Call) -> Values {
    let [a, b] = [call.tensor(0)?.clone(), call.tensor(1)?.clone()];
    ensure(a.rank() >= 2 && b.rank() >= 2, "needs operands of rank 2 or more")?;
    let outline = |it: &Tensor| Tensor::splat(Element::BOOL, &it.shape()[..it.rank() - 2], Scalar::Int(0));
    let batches = broadcast_together(&[&outline(&a)?, &outline(&b)?])?[0].shape().to_vec();
    let rank = batches.len();
    let flips = [call.flag("transpose_a"), call.flag("transpose_b")];
    let prepared = |it: &Tensor, is_flipped: bool| {
        let whole = it.broadcast_to(&[&batches[..], &it.shape()[it.rank() - 2..]].concat())?;
        let conjugates = is_flipped && call.row.has("adjoint") && matches!(it.element(), Element::Complex(_));
        if conjugates { unary("conjugate", &whole) } else { Ok(whole) }
    };
    let operands = [prepared(&a, flips[0])?, prepared(&b, flips[1])?];
    let batch: Vec<_> = (0..rank).collect();
    let summed = [rank + usize::from(!flips[0]), rank + usize::from(flips[1])];
    one(contract(call, operands.each_ref(), [&batch, &batch], [&summed[..1], &summed[1..]])?)
}

/// Of one operand or two, without `...`.
fn einsum(call: &mut Call) -> Values {
    let equation: String = call.word("equation").ok_or_else(|| lacks("equation"))?.split_whitespace().collect();
    let beyond = || unsupported(format!("cannot be evaluated with the equation `{equation}`"));
    let (inputs, output) = equation.split_once("->").filter(|_| !equation.contains('.')).ok_or_else(beyond)?;
    let inputs: Vec<_> = inputs.split(',').collect();
    let place = |labels: &[u8], label: u8| labels.iter().position(|&it| it == label);
    let mut operands = Vec::new();
    for (at, labels) in inputs.iter().enumerate() {
        let tensor = call.tensor(at)?.clone();
        if labels.len() != tensor.rank()
            || labels.bytes().enumerate().any(|(at, it)| place(labels.as_bytes(), it) != Some(at))
        {
            return Err(beyond());
        }
        // A label that nothing else has is summed over at once.
        let is_shared = |axis: &usize| equation.bytes().filter(|&it| it == labels.as_bytes()[*axis]).count() > 1;
        let kept: Vec<_> = (0..tensor.rank()).filter(is_shared).collect();
        let lone = other_axes(&kept, tensor.rank());
        let summed = if lone.is_empty() { tensor } else { reduce_axes(call, "add", &tensor, &lone)? };
        let labels: Vec<_> = kept.iter().map(|&axis| labels.as_bytes()[axis]).collect();
        operands.push((summed.reshape(&pick(summed.shape(), &kept))?, labels));
    }
    let (result, labels) = match &operands[..] {
        [only] => only.clone(),
        [(a, left), (b, right)] => {
            let both = left.iter().copied().filter(|label| right.contains(label));
            let (batch, summed): (Vec<_>, Vec<_>) = both.partition(|label| output.as_bytes().contains(label));
            let places = |labels: &[u8]| {
                [left, right].map(|side| labels.iter().filter_map(|&it| place(side, it)).collect::<Vec<_>>())
            };
            let [batch_axes, summed_axes] = [places(&batch), places(&summed)];
            let product = contract(call, [a, b], [&batch_axes[0], &batch_axes[1]], [&summed_axes[0], &summed_axes[1]])?;
            let free = left.iter().chain(right).filter(|label| !batch.contains(label) && !summed.contains(label));
            (product, batch.iter().chain(free).copied().collect())
        }
        _ => return Err(beyond()),
    };
    one(result.transpose(
        &output.bytes().map(|label| place(&labels, label)).collect::<Option<Vec<_>>>().ok_or_else(beyond)?,
    )?)
}

/// `input` and the result are batch, space, feature; `kernel` is space, input feature, output feature. `groups` are
/// those of the batch and of the features.
pub fn convolve(call: &mut Call, input: &Tensor, kernel: &Tensor, windows: Windows, groups: [i64; 2]) -> Done<Tensor> {
    let rank = input.rank();
    ensure(rank >= 2 && kernel.rank() == rank && groups.iter().all(|&it| it > 0), "has shapes that do not fit")?;
    let windows = windows.framed();
    let padded = input.pad(Scalar::Int(0), &windows.padding)?;
    let [starts, window] = windows.views(&padded)?;
    let all_groups = groups[0].max(groups[1]);
    let batch = input.shape()[0] / groups[0];
    let [features, outputs] = [kernel.shape()[rank - 2], kernel.shape()[rank - 1]];
    let fits = features * groups[1] == input.shape()[rank - 1] && batch * groups[0] == input.shape()[0];
    ensure(fits && outputs % all_groups == 0 && groups.contains(&1), "has groups that do not fit its shapes")?;
    let space = &starts.shape[1..rank - 1];
    let element = call.element()?;
    let mut result = Tensor::splat(element, &[&[batch], space, &[outputs]].concat(), Scalar::Int(0))?;
    // For each place in the result, a row of all that its window holds.
    let rows = View {
        shape: [space, &window.shape[1..rank - 1], &[features]].concat(),
        offset: 0,
        strides: [&starts.strides[1..rank - 1], &window.strides[1..rank - 1], &[1]].concat(),
    };
    let each = outputs / all_groups;
    let sizes = [1, count(space)? as i64, count(&kernel.shape()[..rank - 1])? as i64, each];
    for group in 0..all_groups {
        let weights = kernel.read(&kernel.view().part(rank - 1, group * each, each)?)?;
        for image in 0..batch {
            call.spend(500)?;
            let offset = (group % groups[0] * batch + image) * starts.strides[0] + group % groups[1] * features;
            let product = multiply(call, &padded.read(&rows.at(offset))?, &weights, element, sizes)?;
            result.write(&result.view().part(0, image, 1)?.part(rank - 1, group * each, each)?, &product)?;
        }
    }
    Ok(result)
}

/// For the input, the kernel and the result: the dimensions in the order that [`convolve`] has them.
fn convolution_orders(call: &Call) -> Done<[Vec<usize>; 3]> {
    let attr = call.attr("dimension_numbers").ok_or_else(|| lacks("dimension_numbers"))?;
    let text = call.context().attr_text(attr);
    let lists: Vec<Vec<_>> = text
        .split('[')
        .skip(1)
        .map(|it| it.split(']').next().unwrap_or("").split(',').map(str::trim).collect())
        .collect();
    let order = |side: usize, role: &str, letters: [&str; 2], words: [&str; 2]| {
        let (named, space) = if text.contains("raw") {
            // The first key follows the word `raw`, so the keys are looked for in the text.
            let numbers = |key: String| {
                let value = text.split_once(&key).and_then(|(_, rest)| rest.split('=').nth(1)).unwrap_or("");
                value.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect::<Vec<usize>>()
            };
            let named = words.map(|word| numbers(format!("{role}_{word}_dimension")).first().copied().unwrap_or(0));
            (named, numbers(format!("{role}_spatial_dimensions")))
        } else {
            let list = lists.get(side)?;
            let place = |word: &str| list.iter().position(|it| *it == word);
            ([place(letters[0])?, place(letters[1])?], (0..).map_while(|at: usize| place(&at.to_string())).collect())
        };
        Some(if side == 1 { [&space[..], &named].concat() } else { [&named[..1], &space, &named[1..]].concat() })
    };
    let orders = || {
        Some([
            order(0, "input", ["b", "f"], ["batch", "feature"])?,
            order(1, "kernel", ["i", "o"], ["input_feature", "output_feature"])?,
            order(2, "output", ["b", "f"], ["batch", "feature"])?,
        ])
    };
    orders().ok_or_else(|| lacks("dimension_numbers"))
}

fn convolution(call: &mut Call) -> Values {
    let [input_order, kernel_order, result_order] = convolution_orders(call)?;
    let input = call.tensor(0)?.transpose(&input_order)?;
    let kernel = call.tensor(1)?.transpose(&kernel_order)?;
    let space = kernel.rank() - 2;
    let reversal = call.ints_or("window_reversal", 0, space)?;
    let kernel = reversed(&kernel, &(0..space).filter(|&axis| reversal[axis] != 0).collect::<Vec<_>>())?;
    let windows = Windows::of(call, kernel.shape()[..space].into(), ["lhs_dilation", "rhs_dilation"])?;
    let groups = [call.int_or("batch_group_count", 1)?, call.int_or("feature_group_count", 1)?];
    let back: Option<Vec<_>> =
        (0..result_order.len()).map(|axis| result_order.iter().position(|&it| it == axis)).collect();
    one(convolve(call, &input, &kernel, windows, groups)?
        .transpose(&back.ok_or_else(|| undefined("names a dimension twice"))?)?)
}
