//! Locations as `--mlir-pretty-debuginfo` prints them: `model.py:3:8`, with no `loc(...)` and no quotes around a path.

use super::Parser;
use super::tokens::run_end;
use crate::ir::{Attr, AttrId, Location};

const LONGEST_PATH: usize = 1024;

impl Parser<'_> {
    /// A location that ends its line or its argument. A name alone looks like any string, so it counts only in a text
    /// that has shown such locations before.
    pub(super) fn sure_bare_location(&mut self) -> Option<AttrId> {
        let may_start = self.has_bare_locations || self.path_end().is_some() || self.line_has_position();
        if !may_start {
            return None;
        }
        let failure = self.expectation;
        let location = self.attempt(|parser| {
            parser
                .bare_location()
                .filter(|_| parser.at_end() || parser.at.starts_line || b",)".contains(&parser.peek()))
        });
        self.expectation = failure;
        self.has_bare_locations |= location.is_some();
        location
    }

    /// Whether a name or a list comes next that holds a position or `[unknown]`.
    fn line_has_position(&self) -> bool {
        if !matches!(self.peek(), b'"' | b'[') {
            return false;
        }
        let word = self.rest().split(|byte| b"\n,%{".contains(byte)).next().unwrap_or_default();
        let word = &word[..word.len().min(LONGEST_PATH)];
        let after_name =
            word.strip_prefix(b"\"").map_or(word, |rest| rest.rsplit(|&byte| byte == b'"').next().unwrap_or(rest));
        after_name.windows(9).any(|window| window == b"[unknown]")
            || after_name.windows(3).any(|window| matches!(window, [b'a'..=b'z' | b'>', b':', b'0'..=b'9']))
    }

    /// Where the path ends, if `path:LINE:COL` comes next.
    fn path_end(&self) -> Option<usize> {
        let near = &self.bytes()[..self.end.min(self.at.next + LONGEST_PATH)];
        let end = run_end(near, self.at.next, |byte| !b" \t\r\n,()[]{}\"%".contains(&byte));
        let mut pieces = near.get(self.at.next..end)?.rsplitn(3, |&byte| byte == b':');
        let is_number = |piece: &[u8]| !piece.is_empty() && piece.iter().all(u8::is_ascii_digit);
        let path = (is_number(pieces.next()?) && is_number(pieces.next()?)).then(|| pieces.next())??;
        (path == b"-" || path.iter().any(u8::is_ascii_alphabetic)).then_some(self.at.next + path.len())
    }

    pub(super) fn bare_location(&mut self) -> Option<AttrId> {
        let callee = self.nested(Self::bare_frame)?;
        match self.attempt(|parser| parser.eat("at").then(|| parser.nested(Self::bare_location))?) {
            Some(caller) => Some(self.ir.context.attr(Attr::Location(Location::CallSite { callee, caller }))),
            None => Some(callee),
        }
    }

    fn bare_frame(&mut self) -> Option<AttrId> {
        let location = if let Some(end) = self.path_end() {
            let path = self.take(end).of(self.text);
            let path = self.ir.context.name(path);
            self.expect(":")?;
            self.file_position(path)?
        } else if self.eat("[unknown]") {
            Location::Unknown
        } else if self.is_at("#loc") {
            let alias = self.prefixed(b'#')?;
            return Some(self.aliased_attr(alias));
        } else if self.peek() == b'"' {
            let name = self.string()?;
            let name = self.ir.context.name(&String::from_utf8_lossy(&name));
            let has_child = self.peek() == b'(' && self.is_adjacent();
            Location::Named { name, child: if has_child { Some(self.in_parens(Self::bare_location)?) } else { None } }
        } else {
            let metadata = if self.eat("<") { Some(self.attr().filter(|_| self.eat(">"))?) } else { None };
            self.expect("[")?;
            let parts = self.list_until("]", Self::bare_location).filter(|parts| !parts.is_empty())?;
            Location::Fused { metadata, parts: parts.into() }
        };
        Some(self.ir.context.attr(Attr::Location(location)))
    }
}
