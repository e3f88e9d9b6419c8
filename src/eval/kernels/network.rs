//! The layers of neural networks, as TensorFlow, TFLite and StableHLO have them.

use super::contract::{convolve, multiply};
use super::numbers::{activate, along};
use super::reduce::{Windows, fold_by, identity, mean_axes, reduce_axes};
use crate::eval::call::{all, lacks, one};
use crate::eval::data::{Done, Scalar, Tensor, axis, binary, ensure, map, other_axes, unary, undefined, unsupported};
use crate::eval::machine::{Call, Kernel, Values, kernels};

kernels! {
    Rounds: leaky_relu gelu_either fake_quant;
    Combines: bias_add conv pool fully_connected softmax l2_normalize batch_norm_inference batch_norm_training
        batch_norm_grad fused_batch_norm;
}

fn number_like(tensor: &Tensor, value: f64) -> Done<Tensor> {
    Tensor::splat(tensor.element(), &[], Scalar::Float(value))
}

fn leaky_relu(call: &mut Call) -> Values {
    one(binary("prelu", call.tensor(0)?, &number_like(call.tensor(0)?, call.float("alpha")?)?)?)
}

fn gelu_either(call: &mut Call) -> Values {
    one(unary(if call.flag("approximate") { "gelu_tanh" } else { "gelu" }, call.tensor(0)?)?)
}

/// Rounds to a grid between `min` and `max`, which is moved so that 0 is on it.
fn fake_quant(call: &mut Call) -> Values {
    let [least, most] = [call.float("min")? as f32, call.float("max")? as f32];
    let bits = call.int_or("num_bits", 8)?;
    ensure(least < most && (2..=16).contains(&bits), "has an empty range or a wrong number of bits")?;
    let [first, last] = [call.flag("narrow_range").into(), ((1 << bits) - 1) as f32];
    let scale = (most - least) / (last - first);
    let zero = (first - least / scale).clamp(first, last).round();
    let [low, high] = [first, last].map(|step| (step - zero) * scale);
    let on_grid = |value: f32| ((value.max(low).min(high) - low) * scale.recip() + 0.5).floor() * scale + low;
    one(map([call.tensor(0)?], call.element()?, |[scalar]| match scalar {
        Scalar::Float(value) if !value.is_nan() => Scalar::Float(on_grid(value as f32).into()),
        other => other,
    })?)
}

fn has_features_first(call: &Call) -> bool {
    call.word("data_format").is_some_and(|format| format.starts_with("NC"))
}

fn feature_axis(call: &Call) -> Done<usize> {
    axis(if has_features_first(call) { 1 } else { -1 }, call.shape(0)?.len())
}

fn bias_add(call: &mut Call) -> Values {
    let input = call.tensor(0)?;
    one(binary("add", input, &along(call.tensor(1)?, feature_axis(call)?, input)?)?)
}

/// Adds operand 2, unless it is `none`, and applies the fused activation.
fn finish_layer(call: &Call, result: Tensor) -> Done<Tensor> {
    match call.tensor(2) {
        Ok(bias) => activate(call, binary("add", &result, &bias.reshape(&[bias.count() as i64])?)?),
        Err(_) => activate(call, result),
    }
}

/// The input with its features last, and the order that brings a result back.
fn features_last(call: &Call) -> Done<(Tensor, Vec<usize>)> {
    let input = call.tensor(0)?;
    ensure(input.rank() >= 3, "needs an operand with dimensions of space")?;
    let feature = feature_axis(call)?;
    let mut back: Vec<_> = (0..input.rank() - 1).collect();
    back.insert(feature, input.rank() - 1);
    Ok((input.transpose(&[other_axes(&[feature], input.rank()), vec![feature]].concat())?, back))
}

/// One number for each dimension of space: from TensorFlow's list for all dimensions, or from TFLite's two attributes.
fn spatial(call: &Call, list: &'static str, pair: [&'static str; 2], each: usize) -> Done<Vec<i64>> {
    let rank = call.shape(0)?.len();
    if call.has(pair[0]) {
        return Ok(vec![call.int(pair[0])?, call.int(pair[1])?]);
    }
    let first = if has_features_first(call) { 2 } else { 1 };
    let default = i64::from(each == 1);
    let all = call.ints_or(list, default, rank * each)?;
    if other_axes(&(first..first + rank - 2).collect::<Vec<_>>(), rank).iter().any(|axis| all[axis * each] != default) {
        return Err(unsupported(format!("cannot be evaluated with `{list}` along the batch or the features")));
    }
    Ok(all[first * each..][..(rank - 2) * each].into())
}

fn layer_windows(call: &Call, input: &Tensor, sizes: Vec<i64>) -> Done<Windows> {
    let strides = spatial(call, "strides", ["stride_h", "stride_w"], 1)?;
    let dilations = spatial(call, "dilations", ["dilation_h_factor", "dilation_w_factor"], 1)?;
    let space = input.rank() - 2;
    ensure(
        [&sizes, &strides, &dilations].iter().all(|it| it.len() == space && it.iter().all(|&n| n > 0)),
        "has a wrong window",
    )?;
    let same = |axis: usize| {
        let size = input.shape()[axis + 1];
        let reach = (size + strides[axis] - 1) / strides[axis] * strides[axis] - strides[axis];
        let total = (reach + (sizes[axis] - 1) * dilations[axis] + 1 - size).clamp(0, 1 << 30);
        [total / 2, total - total / 2, 0]
    };
    let padding = match call.word("padding") {
        Some("VALID") => vec![[0; 3]; space],
        Some("SAME") => (0..space).map(same).collect(),
        Some("EXPLICIT") => {
            spatial(call, "explicit_paddings", ["", ""], 2)?.chunks(2).map(|it| [it[0], it[1], 0]).collect()
        }
        _ => return Err(lacks("padding")),
    };
    Ok(Windows { sizes, strides, dilations, padding })
}

fn conv(call: &mut Call) -> Values {
    let (input, back) = features_last(call)?;
    let rank = input.rank();
    let mut kernel = call.tensor(1)?.clone();
    if call.row.has("outputs-first") {
        kernel = kernel.transpose(&(1..rank).chain([0]).collect::<Vec<_>>())?;
    }
    ensure(kernel.rank() == rank, "has a filter of the wrong rank")?;
    let (space, features) = kernel.shape().split_at(rank - 2);
    let windows = layer_windows(call, &input, space.into())?;
    if call.row.has("depthwise") {
        kernel = kernel.reshape(&[space, &[1, features[0] * features[1]]].concat())?;
    }
    let groups = input.shape()[rank - 1] / kernel.shape()[rank - 2].max(1);
    let result = convolve(call, &input, &kernel, windows, [1, groups])?;
    one(finish_layer(call, result)?.transpose(&back)?)
}

/// An average leaves the padding out of its count.
fn pool(call: &mut Call) -> Values {
    let (input, back) = features_last(call)?;
    let sizes = spatial(call, "ksize", ["filter_height", "filter_width"], 1)?;
    let windows = layer_windows(call, &input, sizes)?.framed();
    let function = call.row.option("function").unwrap_or("add");
    let mut fold = |tensor: &Tensor| {
        let padded = tensor.pad(identity(function, tensor.element()), &windows.padding)?;
        fold_by(call, function, &padded, &windows.views(&padded)?)
    };
    let mut result = fold(&input)?;
    if function == "add" {
        result = binary("divide", &result, &fold(&number_like(&input, 1.0)?.broadcast_to(input.shape())?)?)?;
    }
    one(activate(call, result)?.transpose(&back)?)
}

fn fully_connected(call: &mut Call) -> Values {
    if call.word("weights_format").is_some_and(|format| format != "DEFAULT") {
        return Err(unsupported("cannot be evaluated with shuffled weights"));
    }
    let input = call.tensor(0)?.clone();
    let &[units, depth @ (1..)] = call.shape(1)? else { return Err(undefined("needs weights of rank 2")) };
    let rows = input.count() as i64 / depth;
    let weights = call.tensor(1)?.transpose(&[1, 0])?;
    let product = multiply(call, &input, &weights, call.element()?, [1, rows, depth, units])?;
    let outer = if call.flag("keep_num_dims") { &input.shape()[..input.rank().max(1) - 1] } else { &[rows] };
    one(finish_layer(call, product.reshape(&[outer, &[units]].concat())?)?)
}

fn softmax(call: &mut Call) -> Values {
    let input = call.tensor(0)?.clone();
    let along = [axis(call.int_or("dimension", -1)?, input.rank())?];
    let mut shifted = binary("subtract", &input, &reduce_axes(call, "maximum", &input, &along)?)?;
    if call.has("beta") {
        shifted = binary("multiply", &shifted, &number_like(&input, call.float("beta")?)?)?;
    }
    let powers = unary("exp", &shifted)?;
    let sum = reduce_axes(call, "add", &powers, &along)?;
    one(if call.row.has("log") {
        binary("subtract", &shifted, &unary("log", &sum)?)
    } else {
        binary("divide", &powers, &sum)
    }?)
}

fn l2_normalize(call: &mut Call) -> Values {
    let input = call.tensor(0)?.clone();
    let norm = unary("sqrt", &reduce_axes(call, "add", &unary("square", &input)?, &[axis(-1, input.rank())?])?)?;
    one(activate(call, binary("divide", &input, &binary("maximum", &norm, &number_like(&input, 1e-6)?)?)?)?)
}

/// Operand 0, normalized along a dimension by a mean and a variance.
struct Normalized {
    feature: usize,
    others: Vec<usize>,
    centered: Tensor,
    /// The variance with epsilon, and its root, each stretched to the whole shape.
    variance: Tensor,
    deviation: Tensor,
}

impl Normalized {
    fn new(call: &Call, feature: usize, mean: &Tensor, variance: &Tensor) -> Done<Self> {
        let input = call.tensor(0)?;
        let variance = binary("add", variance, &number_like(variance, call.float("epsilon")?)?)?;
        Ok(Normalized {
            feature,
            others: other_axes(&[feature], input.rank()),
            centered: binary("subtract", input, &along(mean, feature, input)?)?,
            deviation: along(&unary("sqrt", &variance)?, feature, input)?,
            variance: along(&variance, feature, input)?,
        })
    }

    /// Operand `index`, which has a number for each feature, in the whole shape.
    fn stretched(&self, call: &Call, index: usize) -> Done<Tensor> {
        along(call.tensor(index)?, self.feature, &self.centered)
    }

    /// Scaled by operand 1, and moved by operand 2.
    fn output(&self, call: &Call) -> Done<Tensor> {
        let unit = binary("divide", &self.centered, &self.deviation)?;
        binary("add", &binary("multiply", &self.stretched(call, 1)?, &unit)?, &self.stretched(call, 2)?)
    }
}

fn feature_index(call: &Call) -> Done<usize> {
    axis(call.int("feature_index")?, call.shape(0)?.len())
}

fn flat(tensor: Tensor) -> Done<Tensor> {
    tensor.reshape(&[tensor.count() as i64])
}

fn batch_norm_inference(call: &mut Call) -> Values {
    one(Normalized::new(call, feature_index(call)?, call.tensor(3)?, call.tensor(4)?)?.output(call)?)
}

/// The results after the first are for training, and hold nothing that is specified.
fn fused_batch_norm(call: &mut Call) -> Values {
    if call.flag("is_training") {
        return Err(unsupported("can be evaluated only with `is_training = false`"));
    }
    let output = Normalized::new(call, feature_axis(call)?, call.tensor(3)?, call.tensor(4)?)?.output(call)?;
    let unspecified = |at: usize| {
        let ty = call.result_type(at)?;
        Tensor::splat(
            ty.element,
            &ty.shape.iter().flatten().map(|size| size.unwrap_or(1)).collect::<Vec<_>>(),
            Scalar::Poison,
        )
    };
    all([Ok(output)].into_iter().chain((1..call.instruction.results.len()).map(unspecified)).collect::<Done<_>>()?)
}

fn batch_norm_training(call: &mut Call) -> Values {
    let input = call.tensor(0)?.clone();
    let feature = feature_index(call)?;
    let others = other_axes(&[feature], input.rank());
    let mean = mean_axes(call, &input, &others)?;
    let variance = flat(mean_axes(call, &unary("square", &binary("subtract", &input, &mean)?)?, &others)?)?;
    let mean = flat(mean)?;
    all(vec![Normalized::new(call, feature, &mean, &variance)?.output(call)?, mean, variance])
}

fn batch_norm_grad(call: &mut Call) -> Values {
    let it = Normalized::new(call, feature_index(call)?, call.tensor(2)?, call.tensor(3)?)?;
    let gradient = call.tensor(4)?.clone();
    let weighted = binary("multiply", &gradient, &it.centered)?;
    let [mean, weighted_mean] = [mean_axes(call, &gradient, &it.others)?, mean_axes(call, &weighted, &it.others)?];
    let slope = binary("divide", &binary("multiply", &weighted_mean, &it.centered)?, &it.variance)?;
    let rest = binary("subtract", &binary("subtract", &gradient, &mean)?, &slope)?;
    let of_input = binary("multiply", &binary("divide", &it.stretched(call, 1)?, &it.deviation)?, &rest)?;
    let of_scale = reduce_axes(call, "add", &binary("divide", &weighted, &it.deviation)?, &it.others)?;
    all(vec![of_input, flat(of_scale)?, flat(reduce_axes(call, "add", &gradient, &it.others)?)?])
}
