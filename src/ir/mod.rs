//! MLIR's model in slotmap arenas: ops, blocks, regions and values, with use lists, interned types and attributes,
//! and reversible edits.
//!
//! Read through indexing (`ir[op].name()`, `ir[value].ty()`, `ir[ty]`) and the iterators on [`Ir`]. Change through the
//! methods of `edit.rs` only: each records an [`Edit`], which [`Ir::take_edits`] hands over for [`Ir::undo`] and
//! [`Ir::redo`]. An erased op stays in its arena, detached, so that keys hold through any amount of time travel;
//! [`Ir::is_live`] tells, and [`Ir::discard`] frees what an abandoned future created.

mod affine;
mod arena;
mod attr;
mod build;
mod changes;
mod context;
mod display;
mod edit;
mod elements;
mod float;
mod frames;
mod history;
mod links;
mod names;
mod naming;
mod number;
mod parameters;
mod spelling;
mod types;

pub use affine::{AffineExpr, AffineMap, AffineOp, AffineSet};
pub(crate) use arena::TypeSource;
pub use arena::{
    Block, BlockId, Def, Form, Ir, Op, OpId, Origin, Part, Region, RegionId, Successor, Use, Value, ValueId, ValueName,
};
pub use attr::{Attr, AttrId, Location, NamedAttr};
pub use build::NewOp;
pub use changes::Changes;
pub use context::{Context, Name};
pub(crate) use display::{key_text, write_string};
pub use elements::Elements;
pub use float::FloatKind;
pub use frames::Frame;
pub use history::Edit;
pub use number::Number;
pub(crate) use parameters::Structure;
pub use parameters::{Parameter, ParameterValue, Parameters};
pub use spelling::Spelling;
pub use types::{Dim, Quantized, Shaped, ShapedKind, Signedness, Type, TypeId};
