//! Text to declarations, and the body of a function to a tree.

mod declaration;
mod expr;
mod lexer;
mod parser;
mod preprocess;
mod statement;

pub use declaration::{Declaration, declarations};
pub use lexer::{Kind, Token, is_word_byte, tokenize};
pub use preprocess::Macros;
