//! C++ that stands by itself, outside any file of declarations: the text of a TableGen predicate, or a line of a test.

use std::rc::Rc;

use super::ast::{Body, Function, Parameter, TypeExpr};
use super::program::{Candidate, FileNumber, Program, ScopeId};
use super::read::{Kind, Token, tokenize};
use super::symbol::Symbol;
use crate::source::Span;

impl Program {
    /// A function that takes `parameters` by reference and runs `text`, which starts at offset `start` among all files.
    ///
    /// The value of an expression is returned. Statements run as they are. Names are looked up as in `file`, from inside
    /// the namespace `namespace` if there is one of that name. Built-in text has no start.
    pub fn snippet(
        &self,
        text: &str,
        start: Option<u32>,
        parameters: &[&str],
        file: FileNumber,
        namespace: &str,
    ) -> Candidate {
        let mut tokens = self.macros.borrow_mut().preprocess(&tokenize(text, start), &mut |_, _, _| {});
        while tokens.pop_if(|last| last.word() == ";").is_some() {}
        let span = start.map_or(super::NOWHERE, |start| Span::new(start as usize, start as usize + text.len()));
        let word = |word: &str| {
            let kind = if word == "return" { Kind::Word } else { Kind::Punctuation };
            Token { kind, text: Symbol::new(word), span, starts_line: false, follows_space: true }
        };
        let mut depth = 0i32;
        let has_statements = tokens.iter().any(|token| {
            depth += i32::from(matches!(token.word(), "(" | "{")) - i32::from(matches!(token.word(), ")" | "}"));
            depth == 0 && matches!(token.word(), ";" | "for" | "if" | "while" | "return")
        });
        let before = if has_statements { &["{"][..] } else { &["{", "return"] };
        let tokens: Rc<[Token]> = before.iter().map(|it| word(it)).chain(tokens).chain([";", "}"].map(word)).collect();
        let parameter = |name: &&str| Parameter {
            name: Symbol::new(name),
            span,
            ty: TypeExpr { is_reference: true, ..TypeExpr::auto() },
            default: None,
        };
        let body = Body::Text { range: 0..tokens.len(), tokens, parsed: Rc::default() };
        let function = Function {
            parameters: parameters.iter().map(parameter).collect(),
            body,
            ..Function::named(Symbol::new("the C++ text"), span)
        };
        let inner = |outer: ScopeId, name: &str| {
            let is_inner =
                |scope: &ScopeId| self.scope(*scope).parent == Some(outer) && self.scope(*scope).name.as_str() == name;
            (0..self.scopes.len() as u32).map(ScopeId).find(is_inner).unwrap_or(outer)
        };
        let scope = namespace.split("::").filter(|name| !name.is_empty()).fold(ScopeId::default(), inner);
        Candidate {
            function: Rc::new(function),
            environment: self.environment(scope, file, None, Vec::new()),
            distance: 0,
        }
    }
}
