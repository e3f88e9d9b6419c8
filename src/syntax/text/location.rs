//! Locations.

use super::Parser;
use crate::ir::{Attr, AttrId, Location, Name};
use crate::source::Span;

impl Parser<'_> {
    /// Skips the `loc(...)` after an op or argument. It is read last, since its aliases may be defined below.
    pub fn trailing_location(&mut self) -> Option<Span> {
        let start = self.at.next;
        if self.is_at("loc") {
            self.attempt(|parser| (parser.eat("loc") && parser.peek() == b'(').then(|| parser.group())?)?;
        } else if !self.at.starts_line && !self.is_adjacent() {
            self.sure_bare_location()?;
        } else {
            return None;
        }
        Some(self.span_from(start))
    }

    /// `loc(...)`, or what `--mlir-pretty-debuginfo` prints for it.
    pub fn location(&mut self) -> Option<AttrId> {
        if !self.eat("loc") {
            return self.bare_location();
        }
        self.in_parens(Self::location_body)
    }

    pub(super) fn in_parens<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.expect("(")?;
        let result = self.nested(read)?;
        self.expect(")").map(|()| result)
    }

    fn location_body(&mut self) -> Option<AttrId> {
        let location = match self.peek() {
            b'#' => return self.attr(),
            b'"' => self.file_or_name()?,
            _ if self.eat("unknown") => Location::Unknown,
            _ if self.eat("callsite") => self.in_parens(|parser| {
                let callee = parser.location_body()?;
                parser.expect("at")?;
                Some(Location::CallSite { callee, caller: parser.location_body()? })
            })?,
            _ if self.eat("fused") => self.nested(|parser| {
                let metadata = if parser.eat("<") { Some(parser.attr().filter(|_| parser.eat(">"))?) } else { None };
                parser.expect("[")?;
                Some(Location::Fused { metadata, parts: parser.list_until("]", Self::location_body)?.into() })
            })?,
            _ => return self.fail("a location"),
        };
        Some(self.ir.context.attr(Attr::Location(location)))
    }

    fn file_or_name(&mut self) -> Option<Location> {
        let bytes = self.string()?;
        let name = self.ir.context.name(&String::from_utf8_lossy(&bytes));
        if !self.eat(":") {
            let child = if self.peek() == b'(' { Some(self.in_parens(Self::location_body)?) } else { None };
            return Some(Location::Named { name, child });
        }
        self.file_position(name)
    }

    /// `LINE:COL`, and the end of a range.
    pub(super) fn file_position(&mut self, name: Name) -> Option<Location> {
        let number = |parser: &mut Self| parser.size().map(|number| number as u32);
        let line = number(self)?;
        let col = if self.eat(":") { number(self)? } else { 0 };
        let mut end = None;
        if self.eat("to") {
            let end_line = if self.peek() == b':' { line } else { number(self)? };
            self.expect(":")?;
            end = Some((end_line, number(self)?));
        }
        Some(Location::File { file: name, line, col, end })
    }
}
