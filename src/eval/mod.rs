//! What ops compute, and whether two pieces of IR compute the same. docs/running.md has the rules.
//!
//! `compile` turns ops into a `program`, which the `machine` runs. kernels.txt points each op at one of the `kernels`,
//! and those work on the values of `data`.
//!
//! ```
//! use irscope::{dialect::Dialects, eval, syntax};
//!
//! let text = "func.func @f(%x: i8) -> i8 {\n  %y = arith.muli %x, %x : i8\n  return %y : i8\n}";
//! let ir = syntax::parse(text.into(), &Dialects::bundled_for(&[text])).ir;
//! let inputs = eval::Inputs { given: vec!["12".into()], ..Default::default() };
//! let mut run = eval::Run::new(&ir, eval::entry_point(&ir).unwrap(), &inputs, eval::RUN_WORK, false).unwrap();
//! assert_eq!(run.advance(&ir.context, u64::MAX).unwrap().unwrap()[0].text(10), "-112");
//! ```

mod call;
mod compare;
mod compile;
mod constants;
mod data;
mod draw;
mod fold;
mod kernels;
mod machine;
mod program;
mod record;
mod rows;
mod run;

/// Whatever leads here from a build without the feature `full` asks this first, so that it links none of the kernels.
pub(crate) const IS_BUILT_IN: bool = cfg!(feature = "full");

pub(crate) use compare::{Change, check_change};
pub use compare::{Check, Counterexample, Effort, Input, Verdict, check_functions, common_functions};
pub(crate) use constants::{constant, elementwise};
pub use data::{Element, Scalar, Stop, StopKind, Tensor, Value};
pub use fold::{Folded, fold_op};
pub use record::{Record, Seen};
pub use run::{BadInput, Inputs, RUN_WORK, Run, arguments, entry_point, functions};
