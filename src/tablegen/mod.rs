//! TableGen text to records. It knows nothing of MLIR.
//!
//! ```
//! use irscope::{source::Source, tablegen};
//!
//! let text = r#"class Reg<int n> { string asm = "r" # n; }  foreach n = 0...3 in def R#n : Reg<n>;"#;
//! let records = tablegen::evaluate(&Source::new("regs.td", text), &|_, _| None);
//! assert_eq!(records.named("R2").unwrap().text("asm"), "r2");
//! assert_eq!(records.instances("Reg").count(), 4);
//! ```
//!
//! A statement is parsed, with its names resolved, and then run. A class is kept as it was parsed, and a field is worked
//! out once, when its record is complete. So the records are those of `llvm-tblgen`, but for the numbers of anonymous
//! ones, and for those that it makes on the way and that no def refers to.
//!
//! An error stops nothing. The value becomes [`Value::Unknown`], and its record has a [`Record::flaw`].

mod ast;
mod dump;
mod eval;
mod lexer;
mod names;
mod parse;
mod reader;
mod records;
mod state;
mod text;
mod value;

pub use reader::{Reader, evaluate};
pub use records::{Record, Records};
pub use text::{Text, TextBuilder};
pub use value::{Dag, DagArg, List, RecordId, Value};
