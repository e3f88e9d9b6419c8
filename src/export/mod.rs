//! The graph for other programs to read. These formats need no layout.
//!
//! ```
//! let parsed = irscope::syntax::parse("%a = my.make : i8\nmy.use %a".into(), &Default::default());
//! let graph = irscope::export::Graph::new(&parsed);
//! assert_eq!(graph.values[graph.ops[2].operands[0]].ty.as_deref(), Some("i8"));
//! ```

mod calls;
mod dot;
mod json;

pub(crate) use calls::CallGraph;
pub use dot::{to_dot, to_dot_of};
pub use json::{Graph, GraphBlock, GraphDiagnostic, GraphOp, GraphValue};
