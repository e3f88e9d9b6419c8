//! The values that ops compute with, and the arithmetic on them. Nothing here knows of ops.

mod element;
mod functions;
mod matmul;
mod noise;
mod pointwise;
mod quantization;
mod stop;
mod tensor;
mod text;
mod types;
mod value;
mod view;

pub(super) use element::{Complex, from_ordinal, ordinal};
pub use element::{Element, Scalar};
pub(super) use functions::Function;
pub(super) use matmul::{matmul, matmul_work};
pub(super) use noise::{is_short, jitter};
pub(super) use pointwise::{Mode, Reading, apply, binary, broadcast_together, convert, map, unary};
pub(super) use quantization::Quantization;
pub(super) use stop::{Done, ensure, limit, undefined, unsupported};
pub use stop::{Stop, StopKind};
pub use tensor::Tensor;
pub(super) use text::{parse, shape_text, subscript};
pub(super) use types::{Numbers, ValueType};
pub(super) use value::Memory;
pub use value::Value;
pub(super) use view::{View, axes, axis, count, each_index, other_axes, pick};
