//! `#name = attribute` and `!name = type`, and their expansion in the text of a dialect's own types and attributes.

use super::comments::starts_comment;
use super::tokens::line_end;
use super::{Parser, is_id_byte, string_end};
use crate::ir::{Attr, AttrId, Spelling, Type, TypeId};
use crate::source::{Diagnostic, Span};
use rustc_hash::FxHashMap;

/// An alias that grows by more than this through other aliases stays a name, since each level can double it.
const MAX_GROWTH: usize = 64 << 10;
/// So does one whose value is nested deeper than this.
const MAX_DEPTH: u32 = 200;
/// After this much has been expanded into the text of dialect types and attributes, aliases stay names there.
const MAX_EXPANDED: usize = 64 << 20;

#[derive(Clone, Copy)]
enum Meaning {
    Type(TypeId),
    Attr(AttrId),
}

#[derive(Clone, Copy)]
struct Alias {
    /// `None` if it stays a name.
    meaning: Option<Meaning>,
    size: usize,
    depth: u32,
}

#[derive(Default)]
pub(super) struct Aliases<'a> {
    by_name: FxHashMap<&'a str, Alias>,
    /// In a definition even a text that was met before is read again, to count the aliases in it.
    pub is_defining: bool,
    /// What the aliases used since the start of the current definition add to it.
    growth: usize,
    deepest: u32,
    expanded: usize,
}

impl Aliases<'_> {
    pub fn clear(&mut self) {
        self.by_name.clear();
    }

    pub fn note_depth(&mut self, depth: u32) {
        self.deepest = self.deepest.max(depth);
    }
}

impl<'a> Parser<'a> {
    pub fn alias_definition(&mut self) -> Option<()> {
        let sigil = self.peek();
        let name = self.prefixed(sigil).or_else(|| self.fail("the name of an alias"))?;
        self.expect("=")?;
        self.aliases.growth = 0;
        self.aliases.deepest = 0;
        self.aliases.is_defining = true;
        let start = self.at.next;
        let meaning = if sigil == b'!' {
            // MLIR wrote `!name = type T` until 2022.
            self.eat("type");
            self.ty().map(Meaning::Type)
        } else {
            let location = name.of(self.text).starts_with("#loc").then(|| self.sure_bare_location()).flatten();
            location.or_else(|| self.attr()).map(Meaning::Attr)
        };
        self.aliases.is_defining = false;
        let meaning = meaning?;
        let Aliases { growth, deepest: depth, .. } = self.aliases;
        let alias = match growth <= MAX_GROWTH && depth <= MAX_DEPTH {
            true => Alias { meaning: Some(meaning), size: self.at.last_end - start + growth, depth },
            false => Alias { meaning: None, size: name.range().len(), depth: 0 },
        };
        if self.aliases.by_name.insert(name.of(self.text), alias).is_some() {
            self.known_types = Default::default();
            self.known_dicts = Default::default();
        }
        Some(())
    }

    fn alias(&mut self, name: &str) -> Option<Alias> {
        let alias = *self.aliases.by_name.get(name)?;
        self.aliases.growth = self.aliases.growth.saturating_add(alias.size);
        self.aliases.note_depth(self.depth + alias.depth);
        Some(alias)
    }

    /// What an alias stands for. One that is not defined gets a warning, once.
    fn resolve(&mut self, span: Span) -> Option<Meaning> {
        let name = span.of(self.text);
        if self.alias(name).is_none() {
            self.diagnostics.push(Diagnostic::warning(span, format!("the alias {name} is not defined")));
            self.aliases.by_name.insert(name, Alias { meaning: None, size: 0, depth: 0 });
        }
        self.aliases.by_name.get(name)?.meaning
    }

    pub(super) fn aliased_type(&mut self, name: Span) -> TypeId {
        match self.resolve(name) {
            Some(Meaning::Type(ty)) => ty,
            _ => self.ir.context.ty(Type::Opaque(Spelling(name.of(self.text).into()))),
        }
    }

    pub(super) fn aliased_attr(&mut self, name: Span) -> AttrId {
        match self.resolve(name) {
            Some(Meaning::Attr(attr)) => attr,
            _ => self.ir.context.attr(Attr::Opaque { text: Spelling(name.of(self.text).into()), ty: None }),
        }
    }

    /// The text under `span` on one line, without comments, and with aliases expanded.
    pub fn expanded(&mut self, span: Span) -> String {
        let text = span.of(self.text);
        let bytes = text.as_bytes();
        let (mut out, mut copied, mut at) = (String::with_capacity(text.len()), 0, 0);
        while let Some(&byte) = bytes.get(at) {
            let is_comment = byte == b'/' && !bytes[..at].ends_with(b":") && starts_comment(bytes, at);
            let mut end = at + 1;
            if byte == b'"' {
                end = string_end(bytes, at).unwrap_or_else(|end| end);
            } else if is_comment || matches!(byte, b'\n' | b'\r') {
                end = line_end(bytes, at);
                end += bytes[end..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
                out.push_str(text[copied..at].trim_end());
                if !out.ends_with(['<', '(', '[', '{', ' ']) && !text[end..].starts_with(['>', ')', ']', '}']) {
                    out.push(' ');
                }
                copied = end;
            } else if matches!(byte, b'#' | b'!') {
                end += bytes[end..].iter().take_while(|&&byte| is_id_byte(byte)).count();
                if bytes.get(end) != Some(&b'<')
                    && let Some(Alias { meaning: Some(meaning), size, .. }) = self.alias(&text[at..end])
                    && self.aliases.expanded + size <= MAX_EXPANDED
                {
                    self.aliases.expanded += size;
                    out.push_str(&text[copied..at]);
                    match meaning {
                        Meaning::Type(ty) => self.ir.context.writer().write_type(&mut out, ty),
                        Meaning::Attr(attr) => self.ir.context.writer().write_attr(&mut out, attr),
                    }
                    copied = end;
                }
            }
            at = end;
        }
        out + &text[copied..]
    }
}
