//! Interns the types and attributes that are kept as text, and reads what is inside each new one.

use super::Parser;
use crate::ir::{Attr, AttrId, Parameter, ParameterValue, Parameters, Spelling, Structure, TypeId};

/// Each level reads the text of those inside it again, so deeper ones get only their name.
const DEEPEST: u32 = 24;

impl Parser<'_> {
    /// The attribute that has this text, and no type.
    pub fn opaque_attr(&mut self, text: impl Into<Box<str>>) -> AttrId {
        self.typed_opaque_attr(text.into(), None)
    }

    pub(super) fn typed_opaque_attr(&mut self, text: Box<str>, ty: Option<TypeId>) -> AttrId {
        let attr = self.ir.context.attr(Attr::Opaque { text: Spelling(text), ty });
        if let (false, Attr::Opaque { text, .. }) =
            (self.ir.context.attr_structures.contains_key(&attr), &self.ir[attr])
        {
            let text = text.0.clone();
            let structure = match text.split_once('<').map_or(&*text, |(keyword, _)| keyword) {
                "affine_map" => self.read_other(&text, |parser| parser.affine_map()).map(Structure::AffineMap),
                "affine_set" => self.read_other(&text, |parser| parser.affine_set()).map(Structure::AffineSet),
                name => {
                    (name.starts_with('#') || name == "strided").then(|| Structure::Dialect(self.parameters_of(&text)))
                }
            };
            self.ir.context.attr_structures.extend(structure.map(|structure| (attr, structure)));
        }
        attr
    }

    /// `!dialect.name<...>`, `#dialect.name<...>` or `#dialect<name ...>`.
    pub(super) fn parameters_of(&mut self, text: &str) -> Parameters {
        let (name, body) = text.split_once('<').unwrap_or((text, ""));
        let mut name = name.trim_start_matches(['!', '#']).to_owned();
        let mut body = body.strip_suffix('>').unwrap_or(body).trim();
        let mnemonic = &body[..body.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()];
        if text.starts_with(['!', '#']) && !name.contains('.') && !mnemonic.is_empty() {
            name = format!("{name}.{mnemonic}");
            body = body[mnemonic.len()..].trim_start();
            body = body.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).unwrap_or(body);
        }
        let is_shallow = self.other_depth < DEEPEST;
        let entries = is_shallow.then(|| self.read_other(body, |parser| Some(parser.parameter_list()))).flatten();
        let symbols = body.contains('@').then(|| self.read_other(body, |parser| Some(parser.symbols()))).flatten();
        Parameters { name: name.into(), entries: entries.unwrap_or_default(), symbols: symbols.unwrap_or_default() }
    }

    fn symbols(&mut self) -> Box<[AttrId]> {
        let mut symbols = Vec::new();
        while !self.at_end() {
            match self.attempt(Self::symbol_ref) {
                Some(symbol) => symbols.push(symbol),
                None => _ = self.skip_token(),
            }
        }
        symbols.into()
    }

    /// The whole text, cut at its commas.
    fn parameter_list(&mut self) -> Box<[Parameter]> {
        let mut entries = Vec::new();
        while !self.at_end() {
            let key = self.attempt(|parser| parser.word().filter(|_| !parser.is_at("==") && parser.eat("=")));
            let key = key.map(|key| self.ir.context.name(key));
            entries.push(Parameter { key, value: self.parameter() });
            self.eat(",");
        }
        entries.into()
    }

    fn parameter(&mut self) -> ParameterValue {
        let is_whole = |parser: &Self| parser.at_end() || parser.is_at(",");
        if let Some(attr) = self.attempt(|parser| parser.attr().filter(|_| is_whole(parser))) {
            return ParameterValue::Attr(attr);
        } else if let Some(word) = self.attempt(|parser| parser.word().filter(|_| is_whole(parser))) {
            return ParameterValue::Keyword(self.ir.context.name(word));
        } else if self.other_depth < DEEPEST
            && let Some(group) = self.attempt(|parser| parser.group().filter(|_| is_whole(parser)))
        {
            let inside = &self.text[group.start as usize + 1..group.end as usize - 1];
            return ParameterValue::List(
                self.read_other(inside, |parser| Some(parser.parameter_list())).unwrap_or_default(),
            );
        }
        let start = self.at.next;
        while !is_whole(self) {
            _ = self.group().unwrap_or_else(|| self.skip_token());
        }
        ParameterValue::Text(self.span_from(start).of(self.text).into())
    }
}
