//! Reads C++ and interprets it. It knows nothing of MLIR: a [`Host`] supplies the classes and functions of an API.
//!
//! The aim is the C++ that rewrite patterns are written in, not the language.
//!
//! - **Reading is tolerant.** A [`Builder`] indexes the declarations of a file, and a body is parsed when it is first
//!   reached. What cannot be read stops only the code that needs it.
//! - **Types are known at run time.** Each [`Value`] carries its own. A declared type is then a conversion, an overload is
//!   chosen by the values that it is given, and a template is a binding of names to types. Names and choices are
//!   remembered, so the work of a compiler is done once for each set of types.
//! - **Nothing is guessed.** [`Requirements`] finds what a function lacks before it runs, and whatever turns out to be
//!   lacking later is a [`Stop`] that names it.
//! - **It is bounded.** Code reaches only its own variables and the host, within limits on steps, depth and size.

mod ast;
mod builder;
mod library;
mod overloads;
mod program;
mod read;
mod run;
mod snippet;
mod stop;
mod symbol;
mod types;
mod value;

pub use ast::{Body, Function, Operator, Parameter, Role};
pub use builder::{Builder, Include};
pub use library::{at_cursor, cursor};
pub use overloads::{Candidate, Overloads};
pub use program::{ClassKind, DefinitionId, Environment, FileNumber, Program};
pub use read::{Kind as TokenKind, Token, is_word_byte, tokenize};
pub use run::{Call, Decision, Host, Leniency, MAX_DEPTH, MAX_ELEMENTS, MAX_STEPS, Machine, Requirements, Runtime};
pub use stop::{NOWHERE, Placed, Result, Stop, StopKind, fault, over_limit, unsupported};
pub use symbol::Symbol;
pub(crate) use symbol::symbol;
pub use types::{ClassId, Container, IntType, Type};
pub use value::{Handle, Lvalue, Value};
