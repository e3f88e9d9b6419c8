//! Text to declarations, and the body of a function to a tree.

mod declaration;
mod expr;
mod lexer;
mod local_types;
mod parser;
mod preprocess;
mod statement;

pub use declaration::{Declaration, declarations};
pub use lexer::{Kind, Token, is_word_byte, tokenize};
pub use local_types::is_of_function;
pub use preprocess::Macros;

pub fn type_from_text(text: &str) -> super::Result<super::ast::TypeExpr> {
    match text {
        "" => super::unsupported("needs a C++ type that its table lacks"),
        _ => parser::Parser::new(&tokenize(text, None)).ty(),
    }
}
