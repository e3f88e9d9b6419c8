//! Attributes as custom syntax spells them, which is often shorter than in a dictionary.

use super::Interpreter;
use crate::dialect::{AttrKind, Enum, EnumStorage};
use crate::ir::{Attr, AttrId};

impl Interpreter<'_, '_> {
    pub(super) fn spelled_attr(&mut self, kind: &AttrKind) -> Option<AttrId> {
        let parser = &mut *self.parser;
        if !matches!(kind, AttrKind::Unit) && parser.at_next_op() {
            return parser.fail("an attribute");
        }
        let is_alias = parser.peek() == b'#';
        let attr = match kind {
            AttrKind::Unit => return Some(AttrId::UNIT),
            AttrKind::Any => return parser.attr(),
            AttrKind::List | AttrKind::Dict | AttrKind::String | AttrKind::Number(_) | AttrKind::DenseArray(_)
                if is_alias =>
            {
                let attr = parser.attr()?;
                let fits = matches!(
                    (kind, &parser.ir[attr]),
                    (AttrKind::List, Attr::Array(_))
                        | (AttrKind::Dict, Attr::Dict(_))
                        | (AttrKind::String, Attr::String(_))
                        | (AttrKind::Number(_), Attr::Number(..))
                        | (AttrKind::DenseArray(_), Attr::DenseArray { .. })
                );
                return fits.then_some(attr);
            }
            AttrKind::Named(_) | AttrKind::Enum(_) | AttrKind::Unknown if is_alias => return parser.attr(),
            AttrKind::String => return parser.string_attr(),
            AttrKind::SymbolRef => return parser.symbol_ref(),
            AttrKind::Dict => return parser.dict(),
            AttrKind::List if parser.peek() == b'[' => return parser.attr(),
            AttrKind::List => return parser.fail("`[`"),
            AttrKind::SymbolName => {
                let name = parser.symbol_name()?;
                Attr::String(parser.ir[name].as_bytes().into())
            }
            AttrKind::Type => Attr::Type(parser.ty()?),
            AttrKind::Number(ty) => {
                let ty = parser.read_other(ty, |parser| parser.ty())?;
                Attr::Number(parser.number_of(ty)?, ty)
            }
            AttrKind::DenseArray(_) if parser.is_at("array") => return parser.attr(),
            AttrKind::DenseArray(element) => {
                let element = parser.read_other(element, |parser| parser.ty())?;
                return parser.expect("[").and_then(|()| parser.dense_array_until("]", element));
            }
            AttrKind::Named(template) if let Some((before, after)) = template.split_once("{}") => {
                if !matches!(parser.peek(), b'[' | b'{') {
                    return parser.fail("`[` or `{`");
                }
                let body = parser.group()?;
                let text = format!("{before}{}{after}", parser.expanded(body));
                return Some(parser.opaque_attr(text));
            }
            AttrKind::Named(name) if parser.peek() == b'<' => {
                let body = parser.group()?;
                let text = format!("{name}{}", parser.expanded(body));
                return Some(parser.opaque_attr(text));
            }
            AttrKind::Named(_) => return parser.fail("`<`"),
            AttrKind::Enum(cases) => return self.enum_attr(cases),
            AttrKind::Unknown => return self.unsupported(),
        };
        Some(parser.ir.context.attr(attr))
    }

    /// A case as a keyword or in a string; of flags, several.
    fn enum_attr(&mut self, def: &Enum) -> Option<AttrId> {
        let find = |word: &str| def.cases.iter().find(|(name, _)| name == word.trim());
        let start = self.parser.at.next;
        let cases = self.parser.attempt(|parser| {
            if parser.peek() == b'"' {
                return parser.string_span()?.of(parser.text).trim_matches('"').split(['|', ',']).map(find).collect();
            }
            let mut cases = vec![find(parser.word()?)?];
            while def.is_flags
                && let Some(case) = parser.attempt(|p| (p.eat("|") || p.eat(",")).then(|| find(p.word()?))?)
            {
                cases.push(case);
            }
            Some(cases)
        });
        let cases: Vec<_> = cases.or_else(|| self.parser.fail("one of the op's keywords"))?;
        match &def.storage {
            EnumStorage::Integer(width) => {
                Some(self.parser.ir.context.int(cases.iter().fold(0, |bits, case| bits | case.1), *width))
            }
            EnumStorage::Text(before, after) => {
                let written = self.parser.span_from(start).of(self.parser.text).trim_matches('"');
                self.parser.read_other(&format!("{before}{written}{after}"), |parser| parser.attr())
            }
        }
    }
}
