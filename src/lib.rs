//! Read MLIR of any dialect, see its use-def graph, and step through rewrite patterns.
//!
//! ```
//! use irscope::{analysis, dialect::Dialects, syntax};
//!
//! let text = "func.func @f(%x: i8) -> i1 {\n  %y = arith.muli %x, %x : i8\n  return %y : i8\n}";
//! let dialects = Dialects::bundled_for(&[text]);
//! let ir = syntax::parse(text.into(), &dialects).ir;
//!
//! let product = ir.all_ops().find(|&op| ir.op_name(op) == "arith.muli").unwrap();
//! let users: Vec<_> = ir.uses(ir[product].results()[0]).map(|at| ir.op_name(at.op)).collect();
//! assert_eq!(users, ["func.return"]);
//! assert!(analysis::verify(&ir, &dialects)[0].message.contains("result 0 of @f is i1"));
//! ```
//!
//! Each module uses only those before it: [`source`], [`ir`], and so on in the order of docs/architecture.md.
//! `layout`, `workspace`, `worker` and `web` are public only for the playground's binaries and the tests, and may change in any
//! release.

#![warn(missing_docs)]
// Much of the core serves only what that feature adds. The full build finds what nothing uses.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

pub mod analysis;
#[cfg(feature = "full")]
#[doc(hidden)]
pub mod cpp;
pub mod dialect;
pub mod draw;
pub mod eval;
pub mod export;
pub mod ir;
#[doc(hidden)]
pub mod layout;
#[doc(hidden)]
pub mod lifecycle;
pub mod link;
pub mod passes;
pub mod patterns;
pub mod query;
pub mod rewrite;
mod sort;
pub mod source;
pub mod syntax;
#[cfg(feature = "full")]
pub mod tablegen;
#[cfg(all(target_arch = "wasm32", feature = "web"))]
#[doc(hidden)]
pub mod web;
#[cfg(all(target_arch = "wasm32", any(feature = "web", feature = "worker")))]
#[doc(hidden)]
pub mod worker;
#[doc(hidden)]
pub mod workspace;
