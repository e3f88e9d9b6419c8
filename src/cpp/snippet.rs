//! C++ that stands by itself, outside any file of declarations: the text of a TableGen predicate, or a line of a test.

use std::rc::Rc;

use super::ast::{Body, Function, Parameter, TypeExpr, TypeKind};
use super::overloads::Candidate;
use super::program::{Environment, FileNumber, Program, ScopeId};
use super::read::{Kind, Token, tokenize};
use super::symbol::Symbol;
use super::types::Type;
use crate::source::Span;

impl Program {
    /// A function that takes `parameters` by reference and runs `text`, which starts at offset `start` among all files.
    ///
    /// The value of an expression is returned, as a `bool` if it `is_test`. Statements run as they are.
    pub fn snippet(
        &self,
        text: &str,
        start: u32,
        parameters: &[&str],
        is_test: bool,
        environment: Rc<Environment>,
    ) -> Candidate {
        let mut tokens = self.macros.borrow_mut().preprocess(&tokenize(text, Some(start)), &mut |_, _, _| {});
        while tokens.pop_if(|last| last.word() == ";").is_some() {}
        let span = Span::new(start as usize, start as usize + text.len());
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
            returns: TypeExpr::new(TypeKind::Builtin(if is_test { Type::Bool } else { Type::Auto })),
            ..Function::named(Symbol::new("the C++ text"), span)
        };
        Candidate { function: Rc::new(function), environment, distance: 0 }
    }

    /// Where names are looked up as in `file`, from inside `namespace` as far as there is one of that name.
    pub fn environment_in(&self, file: FileNumber, namespace: &str) -> Rc<Environment> {
        let inner = |outer: ScopeId, name: &str| {
            let is_inner =
                |scope: &ScopeId| self.scope(*scope).parent == Some(outer) && self.scope(*scope).name.as_str() == name;
            (0..self.scopes.len() as u32).map(ScopeId).find(is_inner).unwrap_or(outer)
        };
        let scope = namespace.split("::").filter(|name| !name.is_empty()).fold(ScopeId::default(), inner);
        self.environment(scope, file, None, Vec::new())
    }
}
