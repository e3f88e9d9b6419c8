//! Macros, conditionals and includes.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lexer::{Kind, Token, tokenize};
use crate::cpp::symbol::Symbol;
use crate::source::Span;

/// Macros can double their text at each level.
const MAX_EXPANDED: usize = 1 << 20;
const MAX_DEPTH: usize = 40;

struct Macro {
    /// `None` if it takes no brackets. A last `...` is called `__VA_ARGS__`.
    parameters: Option<Vec<Symbol>>,
    body: Vec<Token>,
}

/// Is told of each `#include "path"` at its place, and may read that file with the same macros.
pub type Includer<'a> = &'a mut dyn FnMut(&mut Macros, &str, Span);

/// The macros that the files read so far have defined.
#[derive(Default)]
pub struct Macros {
    by_name: FxHashMap<Symbol, Rc<Macro>>,
    expanded: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    NotYet,
    Over,
}

impl Macros {
    /// The tokens without directives, and with macros expanded.
    pub fn preprocess(&mut self, tokens: &[Token], include: Includer) -> Vec<Token> {
        let mut out = Vec::with_capacity(tokens.len());
        let mut branches: Vec<Branch> = Vec::new();
        let is_directive = |token: &Token| token.starts_line && token.word() == "#";
        let mut rest = tokens;
        while let Some(first) = rest.first() {
            let ends = |token: &Token| if is_directive(first) { token.starts_line } else { is_directive(token) };
            let (run, after) = rest.split_at(rest[1..].iter().position(ends).map_or(rest.len(), |at| at + 1));
            rest = after;
            if is_directive(first) {
                self.directive(&run[1..], &mut branches, include);
            } else if branches.last().is_none_or(|&branch| branch == Branch::Taken) {
                self.expand(run, &mut Vec::new(), 0, &mut out);
            }
        }
        out
    }

    fn directive(&mut self, line: &[Token], branches: &mut Vec<Branch>, include: Includer) {
        let Some((keyword, rest)) = line.split_first() else { return };
        let is_on = branches.last().is_none_or(|&branch| branch == Branch::Taken);
        let is_defined = rest.first().is_some_and(|name| self.by_name.contains_key(&name.text));
        let branch = |holds: bool| if holds { Branch::Taken } else { Branch::NotYet };
        match (keyword.word(), rest) {
            ("if" | "ifdef" | "ifndef", _) if !is_on => branches.push(Branch::Over),
            ("if", _) => branches.push(branch(self.holds(rest))),
            ("ifdef", _) => branches.push(branch(is_defined)),
            ("ifndef", _) => branches.push(branch(!is_defined)),
            ("else" | "elif", _) => match branches.last_mut() {
                Some(last @ Branch::NotYet) => *last = branch(keyword.word() == "else" || self.holds(rest)),
                Some(last) => *last = Branch::Over,
                None => {}
            },
            ("endif", _) => _ = branches.pop(),
            _ if !is_on => {}
            ("define", [name, rest @ ..]) => _ = self.by_name.insert(name.text, Rc::new(definition(rest))),
            ("undef", [name, ..]) => _ = self.by_name.remove(&name.text),
            ("include", [path, ..]) if path.kind == Kind::String => include(self, path.text.as_str(), path.span),
            _ => {}
        }
    }

    /// Conditions of `defined`, `!`, `&&`, `||` and plain numbers. A comparison, as of a version, counts as false.
    fn holds(&self, condition: &[Token]) -> bool {
        let is_set = |token: &Token| token.kind == Kind::Number && token.text.as_str() != "0";
        let term = |tokens: &[Token]| {
            let words: Vec<_> = tokens.iter().filter(|token| !matches!(token.word(), "(" | ")" | "!")).collect();
            let holds = match words[..] {
                [keyword, name] if keyword.word() == "defined" => self.by_name.contains_key(&name.text),
                [only] => is_set(only) || self.by_name.get(&only.text).is_some_and(|it| it.body.iter().any(is_set)),
                _ => false,
            };
            holds != (tokens.iter().filter(|token| token.word() == "!").count() % 2 == 1)
        };
        condition.split(|token| token.word() == "||").any(|all| all.split(|token| token.word() == "&&").all(term))
    }

    /// `active` has the macros that are being expanded, and so stay words.
    fn expand(&mut self, mut tokens: &[Token], active: &mut Vec<Symbol>, depth: usize, out: &mut Vec<Token>) {
        while let Some((&token, rest)) = tokens.split_first() {
            tokens = rest;
            let may_expand = token.kind == Kind::Word && depth < MAX_DEPTH && self.expanded < MAX_EXPANDED;
            let found =
                may_expand.then(|| self.by_name.get(&token.text)).flatten().filter(|_| !active.contains(&token.text));
            let Some(definition) = found.cloned() else {
                out.push(token);
                continue;
            };
            let (arguments, length) = match &definition.parameters {
                Some(parameters) => match split_arguments(rest, parameters.len()) {
                    Some(call) => call,
                    None => {
                        // Looking for the bracket again at each name would take quadratic time.
                        self.expanded += if rest.first().is_some_and(|it| it.word() == "(") { rest.len() } else { 0 };
                        out.push(token);
                        continue;
                    }
                },
                None => (Vec::new(), 0),
            };
            let span = token.span.to(rest[..length].last().unwrap_or(&token).span);
            tokens = &rest[length..];
            let replaced = self.substitute(&definition, &arguments, span, active, depth);
            active.push(token.text);
            let first = out.len();
            self.expand(&replaced, active, depth + 1, out);
            out[first..].iter_mut().take(1).for_each(|it| it.starts_line = token.starts_line);
            active.pop();
        }
    }

    /// The body of a macro, at the place of its call, with the arguments put in.
    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[&[Token]],
        span: Span,
        active: &mut Vec<Symbol>,
        depth: usize,
    ) -> Vec<Token> {
        let argument = |token: &Token| {
            let index = definition
                .parameters
                .as_ref()?
                .iter()
                .position(|&name| name == token.text && token.kind == Kind::Word)?;
            Some(arguments.get(index).copied().unwrap_or_default())
        };
        let mut out: Vec<Token> = Vec::new();
        for (at, token) in definition.body.iter().enumerate() {
            let before = at.checked_sub(1).map_or("", |at| definition.body[at].word());
            let after = definition.body.get(at + 1).map_or("", |next| next.word());
            let first = out.len();
            match (argument(token), before) {
                _ if matches!(token.word(), "#" | "##") || self.expanded >= MAX_EXPANDED => continue,
                (Some(tokens), "#") => out.push(Token { kind: Kind::String, text: spelled(tokens), span, ..*token }),
                (Some(tokens), _) if before == "##" || after == "##" => out.extend(tokens),
                (Some(tokens), _) => self.expand(tokens, active, depth + 1, &mut out),
                (None, _) => out.push(Token { span, ..*token }),
            }
            self.expanded += out.len() - first + 1;
            if before == "##" && first > 0 && first < out.len() && out[first - 1].word() != "," {
                let text = format!("{}{}", out[first - 1].text, out[first].text);
                self.expanded += text.len();
                let pasted = tokenize(&text, None).into_iter().map(|token| Token { span, starts_line: false, ..token });
                out.splice(first - 1..=first, pasted);
            } else if before == "##" && first == out.len() {
                out.pop_if(|last| last.word() == ",");
            }
        }
        out
    }
}

fn spelled(tokens: &[Token]) -> Symbol {
    let piece = |token: &Token| {
        let quote = if token.kind == Kind::String { "\"" } else { "" };
        format!("{}{quote}{}{quote}", if token.follows_space { " " } else { "" }, token.text)
    };
    Symbol::new(
        crate::source::shortened(tokens.iter().take(200).map(piece).collect::<String>().trim_start(), 400).as_str(),
    )
}

/// What follows the name in a `#define`.
fn definition(tokens: &[Token]) -> Macro {
    let has_parameters = tokens.first().is_some_and(|open| open.word() == "(" && !open.follows_space);
    match tokens.iter().position(|token| token.word() == ")").filter(|_| has_parameters) {
        Some(close) => {
            let name = |token: &Token| if token.word() == "..." { Symbol::new("__VA_ARGS__") } else { token.text };
            let parameters = tokens[1..close].iter().filter(|token| token.word() != ",").map(name).collect();
            Macro { parameters: Some(parameters), body: tokens[close + 1..].to_vec() }
        }
        None => Macro { parameters: None, body: tokens.to_vec() },
    }
}

/// The arguments in the brackets that `tokens` begin with, and how many tokens those take. The last of `most` arguments
/// gets all that remain.
fn split_arguments(tokens: &[Token], most: usize) -> Option<(Vec<&[Token]>, usize)> {
    tokens.first().filter(|open| open.word() == "(")?;
    let mut arguments = Vec::new();
    let mut start = 1;
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        match token.word() {
            "(" => depth += 1,
            ")" if depth > 1 => depth -= 1,
            ")" => {
                arguments.push(&tokens[start..at]);
                return Some((arguments, at + 1));
            }
            "," if depth == 1 && arguments.len() + 1 < most => {
                arguments.push(&tokens[std::mem::replace(&mut start, at + 1)..at])
            }
            _ => {}
        }
    }
    None
}
