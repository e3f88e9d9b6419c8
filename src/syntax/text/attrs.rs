//! Attributes.

use super::Parser;
use crate::ir::{Attr, AttrId, Name, NamedAttr, Spelling};

/// `affine_map<(d0, ...)[s0, ...] -> (results)>`
pub(in crate::syntax) fn affine_map(dims: usize, symbols: usize, results: &[String]) -> String {
    let names = |letter, count| (0..count).map(|index| format!("{letter}{index}")).collect::<Vec<_>>().join(", ");
    let symbols = if symbols > 0 { format!("[{}]", names('s', symbols)) } else { String::new() };
    format!("affine_map<({}){symbols} -> ({})>", names('d', dims), results.join(", "))
}

impl<'a> Parser<'a> {
    pub fn attr(&mut self) -> Option<AttrId> {
        let attr = match (self.peek(), self.peek_word()) {
            (b'0'..=b'9' | b'-', _) | (_, "true" | "false") => return self.number_attr(),
            (b'"', _) => return self.typed_string(),
            (b'{', _) => return self.dict(),
            (b'@', _) => return self.symbol_ref(),
            (b'#', _) => return self.dialect_attr(),
            (b'[', _) => {
                self.expect("[")?;
                Attr::Array(self.nested(|parser| parser.list_until("]", Self::attr))?.into())
            }
            (_, "unit") => return self.word().map(|_| AttrId::UNIT),
            (_, "dense" | "dense_resource" | "sparse" | "opaque") => {
                return self.nested(|parser| parser.elements_attr(None));
            }
            (_, "array") => return self.word().and_then(|_| self.nested(Self::dense_array)),
            (_, "loc") => return self.location(),
            (_, "affine_map" | "affine_set" | "strided" | "distinct") => return self.keyword_attr(),
            (b'(', _) => Attr::Type(self.ty()?),
            _ if self.at_type() => Attr::Type(self.ty()?),
            _ => return self.fail("an attribute"),
        };
        Some(self.ir.context.attr(attr))
    }

    fn keyword_attr(&mut self) -> Option<AttrId> {
        let word = self.word()?;
        let id = if word == "distinct" { self.group()?.of(self.text) } else { "" };
        let body = self.group()?;
        let body = self.expanded(body);
        Some(self.opaque_attr(format!("{word}{id}{body}")))
    }

    /// A string, without a type after it.
    pub fn string_attr(&mut self) -> Option<AttrId> {
        let bytes = self.string()?;
        Some(self.ir.context.attr(Attr::String(bytes.into())))
    }

    fn typed_string(&mut self) -> Option<AttrId> {
        let start = self.at.next;
        let string = self.string_attr()?;
        let text = self.span_from(start).of(self.text);
        match self.attempt(|parser| parser.eat(":").then(|| parser.ty())?) {
            Some(ty) => Some(self.ir.context.attr(Attr::Opaque { text: Spelling(text.into()), ty: Some(ty) })),
            None => Some(string),
        }
    }

    fn dialect_attr(&mut self) -> Option<AttrId> {
        let name = self.prefixed(b'#').or_else(|| self.fail("an attribute"))?;
        let has_body = self.peek() == b'<' && self.is_adjacent();
        if !has_body && !name.of(self.text).contains('.') {
            return Some(self.aliased_attr(name));
        }
        let span = if has_body { name.to(self.group()?) } else { name };
        let text = self.expanded(span).into();
        let ty = self.attempt(|parser| parser.eat(":").then(|| parser.ty())?);
        Some(self.typed_opaque_attr(text, ty))
    }

    /// A bare word or a string.
    fn key(&mut self) -> Option<Name> {
        if self.peek() == b'"' {
            let bytes = self.string()?;
            return Some(self.ir.context.name(&String::from_utf8_lossy(&bytes)));
        }
        let word = self.word()?;
        Some(self.ir.context.name(word))
    }

    /// `@name`, without the `@`.
    pub fn symbol_name(&mut self) -> Option<Name> {
        if self.peek() != b'@' {
            return self.fail("a `@symbol`");
        }
        self.advance_to(self.at.next + 1);
        self.key()
    }

    pub fn symbol_ref(&mut self) -> Option<AttrId> {
        let mut path = vec![self.symbol_name()?];
        while let Some(name) = self.attempt(|parser| parser.eat("::").then(|| parser.symbol_name())?) {
            path.push(name);
        }
        Some(self.ir.context.attr(Attr::Symbol(path.into())))
    }

    /// `{a = 1, b}`
    pub fn dict(&mut self) -> Option<AttrId> {
        let extent = self.braces.extent(self.at.next).filter(|_| !self.aliases.is_defining);
        // A region may be tried as a dictionary, and is not worth hashing.
        let text = extent.map(|extent| &self.text[extent.open..extent.end()]).filter(|text| text.len() < 2048);
        if let Some((text, &dict)) = text.and_then(|text| self.known_dicts.get_key_value(text)) {
            self.advance_to(self.at.next + text.len());
            return Some(dict);
        }
        self.expect("{")?;
        let entry = |parser: &mut Self| {
            let name = parser.key()?;
            Some(NamedAttr { name, value: if parser.eat("=") { parser.attr()? } else { AttrId::UNIT } })
        };
        let entries = self.nested(|parser| parser.list_until("}", entry))?;
        let dict = self.ir.context.dict(entries);
        if let Some(text) = text.filter(|_| extent.is_some_and(|extent| extent.end() == self.at.last_end)) {
            self.known_dicts.insert(text, dict);
        }
        Some(dict)
    }
}
