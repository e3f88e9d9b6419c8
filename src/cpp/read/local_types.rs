//! Classes and enums that a function defines in its body.
//!
//! A program is complete before any body is parsed. So these are declared with their function, in a namespace of its own,
//! and the parser of the body puts that namespace before their names.

use super::lexer::Token;
use super::parser::Parser;
use crate::cpp::ast::Segment;
use crate::cpp::stop::{Placed, Result, unsupported};
use crate::cpp::symbol::Symbol;

const PREFIX: &str = "__local";

/// That of the function whose body begins with this token.
pub fn namespace(first: Token) -> Symbol {
    Symbol::new(&format!("{PREFIX}{}", first.span.start))
}

pub fn is_of_function(namespace: Symbol) -> bool {
    namespace.as_str().starts_with(PREFIX)
}

/// What the body has defined so far.
#[derive(Default)]
pub struct LocalTypes {
    /// The types and the cases of plain enums.
    pub in_scope: Vec<Symbol>,
    all: Vec<Symbol>,
}

impl Parser<'_> {
    pub fn at_type_definition(&self) -> bool {
        let is_enum = self.word() == "enum";
        (is_enum || matches!(self.word(), "struct" | "class")) && matches!(self.ahead(2).word(), "{" | ":" | "final")
            || is_enum && matches!(self.ahead(1).word(), "class" | "struct" | "{" | ":")
    }

    /// Passes over the definition, and notes its names.
    pub fn local_type(&mut self) -> Result<()> {
        let start = self.peek().span;
        let mut names = Vec::new();
        if self.word() == "enum" {
            let is_named = !matches!(self.ahead(1).word(), "{" | ":");
            let (class, is_scoped, cases) = self.enumeration()?;
            names.extend(is_named.then_some(class.name));
            names.extend(cases.iter().filter(|_| !is_scoped).map(|case| case.0));
        } else {
            self.take();
            names.push(self.name()?.0);
            while !self.at_end() && self.word() != "{" {
                self.skip();
            }
            self.skip();
        }
        if let Some(name) = names.iter().find(|name| self.local_types.all.contains(name)) {
            return unsupported(format!("defines `{name}` twice in one function; rename one")).at(start);
        }
        self.local_types.all.extend(&names);
        self.local_types.in_scope.extend(names);
        Ok(())
    }

    /// What goes before a path that begins here, if that is with the name of a local type or case.
    pub fn local_namespace(&self) -> Option<Segment> {
        let is_member = self.at.checked_sub(1).is_some_and(|at| matches!(self.tokens[at].word(), "." | "->"));
        let is_local = self.local_types.in_scope.contains(&self.peek().text) && !is_member;
        is_local.then(|| Segment { name: namespace(self.tokens[0]), arguments: None })
    }
}
