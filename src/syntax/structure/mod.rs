//! Reads custom syntax that no table describes, by the structure that all ops share.
//!
//! `scan` finds the op's end and its tokens. Here each `%name` becomes an operand or the argument of a region, and
//! `guess` says what the types that are written most likely belong to.

mod guess;
mod lone_types;
mod scan;

pub(super) use guess::share_fixed_types;
pub(super) use lone_types::{LoneType, settle_lone_types};
pub(super) use scan::is_usual_op_name;

use super::draft::{Argument, Body, Draft, Head, RegionDraft, WrittenType};
use super::reader::{Reader, RegionContext};
use crate::ir::{Attr, AttrId, Form, NamedAttr, TypeId, TypeSource};
use crate::source::Span;
use scan::{Kind, Token};

/// The keys of the first symbol and of the literal that an op of unknown syntax writes without a key.
pub(crate) const UNNAMED_SYMBOL: &str = "(symbol)";
pub(crate) const UNNAMED_LITERAL: &str = "(literal)";

/// What a `%name` in the op's text is.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Operand,
    Argument,
    /// Names an operand or argument again, as `-> %buffer as type` does to say that a result takes its place.
    Tied,
}

struct Structure<'r, 'a> {
    reader: &'r mut Reader<'a>,
    head: &'r Head,
    tokens: Vec<Token<'a>>,
    /// For each token that is a value.
    roles: Vec<Option<Role>>,
    claims: Vec<WrittenType>,
    lone_type: Option<(TypeId, bool)>,
}

/// Reads what follows the name of an op. It always gives something.
pub(super) fn read<'a>(reader: &mut Reader<'a>, head: &Head, place: &mut RegionContext<'a>) -> Draft {
    let (tokens, bodies) = scan::scan(reader, head, place);
    let (roles, claims) = (vec![None; tokens.len()], vec![None; tokens.len()]);
    let mut structure = Structure { reader, head, tokens, roles, claims, lone_type: None };
    structure.assign_roles(place);
    structure.claim_value_types();

    let mut draft = Draft::new(Form::Inferred);
    draft.attributes = structure.attributes();
    draft.results = structure.result_types(&bodies, draft.attributes);
    draft.lone_type = structure.lone_type;
    structure.fill(&mut draft, bodies);
    draft
}

impl<'a> Structure<'_, 'a> {
    /// The kind of the token at that index, which may be off either end.
    fn kind(&self, index: usize) -> Kind<'a> {
        self.tokens.get(index).map_or(Kind::Other, |token| token.kind)
    }

    fn text(&self, index: usize) -> &'a str {
        self.tokens[index].span.of(self.reader.parser.text)
    }

    /// The tokens between the brackets after the op's own symbol, as in `@name(%a: i32) -> (%b: i32)`.
    fn parameters(&self) -> std::ops::Range<usize> {
        let words = self.tokens.iter().take_while(|token| matches!(token.kind, Kind::Word(_))).count();
        let is_in_name = |&index: &usize| matches!(self.kind(index), Kind::Symbol(_) | Kind::Punct(",") | Kind::Other);
        let open = (words..self.tokens.len()).find(|index| !is_in_name(index)).unwrap_or(words);
        if !matches!((self.kind(words), self.kind(open)), (Kind::Symbol(_), Kind::Punct("(")))
            || !self.head.results.is_empty()
        {
            return 0..0;
        }
        let close = self.tokens[open].partner;
        match (self.kind(close + 1), self.kind(close + 2)) {
            (Kind::Punct("->"), Kind::Punct("(")) => open + 1..self.tokens[close + 2].partner,
            _ => open + 1..close,
        }
    }

    fn assign_roles(&mut self, place: &mut RegionContext<'a>) {
        let last_region = self.tokens.iter().rposition(|token| token.kind == Kind::Region).unwrap_or(0);
        let parameters = self.parameters();
        let mut operands = rustc_hash::FxHashSet::default();
        let mut results_end = 0;
        let is_declared = |&index: &usize| self.kind(index) == Kind::Value && self.kind(index + 1) == Kind::Punct(":");
        let ports: rustc_hash::FxHashSet<_> =
            parameters.clone().filter(is_declared).map(|index| self.text(index)).collect();
        for index in 0..self.tokens.len() {
            if let (Kind::Punct("->"), Kind::Punct("(")) = (self.kind(index), self.kind(index + 1)) {
                results_end = self.tokens[index + 1].partner;
            }
            if self.kind(index) != Kind::Value {
                continue;
            }
            let (name, span) = (self.text(index), self.tokens[index].span);
            let (before, after) = (self.kind(index.wrapping_sub(1)), self.kind(index + 1));
            let is_defined = self.reader.scopes.find(&self.reader.parser, span).is_some();
            let can_declare = index < last_region && name.starts_with('%') && !name.contains('#');
            let is_parameter = parameters.contains(&index) && after == Kind::Punct(":") && (can_declare || !is_defined);
            let is_bound = after == Kind::Punct("=") || before == Kind::Word("as");
            let names_port = ports.contains(name) && !is_defined && !is_bound;
            let is_result = match before {
                Kind::Punct("->") | Kind::Word("in") => {
                    self.kind(index + 2) != Kind::Value && after != Kind::Punct("[")
                }
                Kind::Punct("(" | ",") => index < results_end && self.tokens[index].depth == 1,
                _ => false,
            };
            self.roles[index] = Some(if is_parameter {
                Role::Argument
            } else if names_port || is_result && (operands.contains(name) || parameters.end > 0 && !is_defined) {
                Role::Tied
            } else if can_declare && (is_bound || !(is_defined || self.is_defined_later(name, place))) {
                Role::Argument
            } else {
                operands.insert(name);
                Role::Operand
            });
        }
    }

    /// In a graph region, a name that is not defined yet may be the result of a later op.
    fn is_defined_later(&mut self, name: &str, place: &mut RegionContext<'a>) -> bool {
        let parser = &mut self.reader.parser;
        let names = place.result_names.get_or_insert_with(|| {
            let (resume, mut names) = (parser.at, rustc_hash::FxHashSet::default());
            parser.advance_to(self.head.start);
            while !parser.at_end() {
                if parser.peek() == b'%'
                    && (parser.at.starts_line || parser.at.next == self.head.start)
                    && parser.at_op_start()
                {
                    names.extend(parser.result_names().into_iter().flatten().map(|(span, _)| span.of(parser.text)));
                }
                if parser.region().is_none() {
                    parser.skip_token();
                }
            }
            parser.at = resume;
            names
        });
        names.contains(name)
    }

    /// The dictionaries and `key = value` pairs. Symbols and a first literal have no key in the text, and get one that no
    /// attribute could be mistaken for.
    fn attributes(&mut self) -> AttrId {
        let has_values = self.roles.contains(&Some(Role::Operand)) || !self.head.results.is_empty();
        let words = self.tokens.iter().take_while(|token| matches!(token.kind, Kind::Word(_))).count();
        let mut entries = Vec::new();
        let mut symbols = 0;
        for index in (0..self.tokens.len()).filter(|&index| self.tokens[index].depth == 0).collect::<Vec<_>>() {
            let is_first = index <= words;
            let (name, value) =
                match (self.kind(index.wrapping_sub(2)), self.kind(index.wrapping_sub(1)), self.kind(index)) {
                    (Kind::Word(key), Kind::Punct("="), _) => (key.to_owned(), self.value_at(index)),
                    (_, Kind::Punct("="), Kind::Dict(_)) => continue,
                    (.., Kind::Dict(dict)) => {
                        entries.extend(self.reader.parser.ir.context.entries(dict));
                        continue;
                    }
                    (.., Kind::Symbol(symbol)) if is_first && !has_values && !self.is_call(index) => {
                        let ir = &mut *self.reader.parser.ir;
                        let Attr::Symbol(path) = &ir[symbol] else { continue };
                        let name = ir[path[0]].to_string();
                        ("sym_name".to_owned(), Some(ir.context.string(&name)))
                    }
                    (.., Kind::Symbol(symbol)) => {
                        symbols += 1;
                        (
                            if symbols == 1 { UNNAMED_SYMBOL.to_owned() } else { format!("(symbol {symbols})") },
                            Some(symbol),
                        )
                    }
                    (.., Kind::Literal(value)) if is_first => (UNNAMED_LITERAL.to_owned(), Some(value)),
                    _ => continue,
                };
            entries.extend(value.map(|value| NamedAttr { name: self.reader.parser.ir.context.name(&name), value }));
        }
        // Of equal keys the last is kept, and the first is more likely to be the op's own.
        entries.reverse();
        self.reader.parser.ir.context.dict(entries)
    }

    /// Whether the symbol at `index` is called: `@f() : () -> ()`.
    fn is_call(&self, index: usize) -> bool {
        self.kind(index + 1) == Kind::Punct("(") && self.kind(self.tokens[index + 1].partner + 1) == Kind::Punct(":")
    }

    /// What follows `key =`. Braces and lists that are no builtin attribute, such as `{"x", "y"}`, stay text.
    fn value_at(&mut self, index: usize) -> Option<AttrId> {
        let token = self.tokens[index];
        let last = self.tokens.get(token.partner)?;
        let has_values = (index..token.partner).any(|inner| self.kind(inner) == Kind::Value);
        let span = token.span.to(last.span);
        let parser = &mut self.reader.parser;
        match token.kind {
            Kind::Literal(value) | Kind::Symbol(value) => Some(value),
            Kind::Dict(dict) if span.of(parser.text).contains('=') => Some(dict),
            Kind::Word(_) | Kind::Dict(_) | Kind::Punct("[" | "{") if !has_values => {
                let text = parser.expanded(span);
                let list = (token.kind == Kind::Punct("[")).then(|| parser.read_other(&text, |parser| parser.attr()));
                list.flatten().or_else(|| Some(parser.opaque_attr(text)))
            }
            _ => None,
        }
    }

    fn fill(&mut self, draft: &mut Draft, bodies: Vec<Body>) {
        let mut bodies = bodies.into_iter();
        let mut args = Vec::new();
        // The end of the brackets after the latest successor.
        let mut passed_end = 0;
        for (index, token) in self.tokens.iter().enumerate() {
            match (token.kind, self.roles[index]) {
                (_, Some(Role::Operand)) => {
                    draft.operands.push((token.span, self.claims[index]));
                    if let Some((_, passed)) = draft.successors.last_mut().filter(|_| index < passed_end) {
                        passed.end += 1;
                    }
                }
                (_, Some(Role::Argument)) => {
                    args.push(Argument { name: token.span, ty: self.claims[index], location: None })
                }
                (Kind::Location, _) => {
                    args.last_mut().into_iter().for_each(|argument| argument.location = Some(token.span))
                }
                (Kind::Label, _) => {
                    let next = draft.operands.len() as u32;
                    draft.successors.push((token.span, next..next));
                    passed_end =
                        if self.kind(index + 1) == Kind::Punct("(") { self.tokens[index + 1].partner } else { 0 };
                }
                (Kind::Region, _) => {
                    let body = bodies.next().unwrap_or_default();
                    if let (true, Some(first), Body::Braces(extent)) = (args.is_empty(), draft.regions.first(), &body) {
                        // As in `while(%i = %init) cond {...} do {...}`, one list may declare the arguments of both.
                        let inside = Span::new(extent.open + 1, extent.close).of(self.reader.parser.text).trim_start();
                        let is_used = |argument: &Argument| inside.contains(argument.name.of(self.reader.parser.text));
                        if !inside.starts_with('^') && first.args.iter().take(8).any(is_used) {
                            args = first.args.clone();
                        }
                    }
                    draft.regions.push(RegionDraft { args: std::mem::take(&mut args), body });
                }
                _ => {}
            }
        }
    }

    /// What is known of the type of the value that a token names.
    fn known_type(&self, index: usize) -> WrittenType {
        let value = self
            .reader
            .scopes
            .find(&self.reader.parser, self.tokens.get(index).filter(|t| t.kind == Kind::Value)?.span);
        let known = value.and_then(|value| super::scope::type_of(self.reader.parser.ir, value));
        [self.claims[index], known].into_iter().flatten().max_by_key(|(_, confidence)| *confidence)
    }
}

fn at_most(confidence: TypeSource, claim: WrittenType) -> WrittenType {
    claim.map(|(ty, own)| (ty, own.min(confidence)))
}
