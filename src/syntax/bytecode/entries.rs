//! The texts of a file's types and attributes. Each is decoded once, by the code for its dialect.

use super::container::{Container, Encoded, without_nul};
use super::cursor::{Cursor, Read, Stop};
use super::ops::too_deep;
use crate::ir::{Ir, key_text, write_string};
use crate::source::MAX_INPUT_BYTES;
use crate::syntax::{MAX_NESTING, OPAQUE};
use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};
use std::rc::Rc;

/// Entries refer to each other, so a few bytes can stand for any amount of text. This much is allowed for each byte,
const MAX_GROWTH: usize = 1000;
/// and this much for any file.
const FREE_TEXT: usize = 16 << 20;

pub(super) const UNKNOWN_LOCATION: &str = "unknown";

pub(super) struct Entry<'a> {
    pub text: String,
    pub kind: Kind<'a>,
    has_opaque_part: bool,
}

/// What others need to know of an entry besides its text.
pub(super) enum Kind<'a> {
    Other,
    Opaque,
    String(&'a [u8]),
    /// Its text is what stands inside `loc(...)`.
    Location,
    /// A dense constant of numbers, with its type and data.
    Numbers(Rc<Entry<'a>>, &'a [u8]),
    /// A dense constant of strings, with what stands inside `dense<...>`.
    Strings(String),
    /// A type of VHLO, with the builtin type that it stands for.
    Versioned(String),
}

impl<'a> Entry<'a> {
    pub fn new(text: String, kind: Kind<'a>) -> Self {
        Entry { text, kind, has_opaque_part: false }
    }
}

impl From<String> for Entry<'_> {
    fn from(text: String) -> Self {
        Entry::new(text, Kind::Other)
    }
}

impl Display for Entry<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            Kind::Location => write!(out, "loc({})", self.text),
            _ => out.write_str(&self.text),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Attrs,
    Types,
}

pub(super) struct Entries<'a> {
    pub file: &'a Container<'a>,
    /// By [`Table`].
    known: [Vec<Option<Rc<Entry<'a>>>>; 2],
    /// Where types are read back, and numbers are spelled.
    pub scratch: Ir,
    /// The definitions of the locations' aliases, each after those that it uses.
    pub locations: String,
    location_count: usize,
    /// Then the definitions must come before the ops.
    pub has_location_as_attribute: bool,
    /// Grows whenever something with an opaque part is handed out.
    pub opaque_uses: usize,
    pub opaque_dialects: BTreeSet<&'a str>,
    /// How much more text may be handed out.
    budget: usize,
    depth: u32,
}

impl<'a> Entries<'a> {
    pub fn new(file: &'a Container<'a>) -> Self {
        Entries {
            file,
            known: [vec![None; file.attrs.len()], vec![None; file.types.len()]],
            scratch: Ir::default(),
            locations: String::new(),
            location_count: 0,
            has_location_as_attribute: false,
            opaque_uses: 0,
            opaque_dialects: BTreeSet::new(),
            budget: file.size.saturating_mul(MAX_GROWTH).saturating_add(FREE_TEXT).min(2 * MAX_INPUT_BYTES),
            depth: 0,
        }
    }

    /// Call it before that many bytes of text are made.
    pub fn spend(&mut self, bytes: usize) -> Read<()> {
        let too_long = || {
            let most = MAX_INPUT_BYTES >> 20;
            Stop::Error(format!("its text would pass the limit of {MAX_GROWTH} times its size, or of {most} MiB"))
        };
        self.budget = self.budget.checked_sub(bytes).ok_or_else(too_long)?;
        Ok(())
    }

    fn entry(&mut self, table: Table, index: u64) -> Read<Rc<Entry<'a>>> {
        let all = if table == Table::Types { &self.file.types } else { &self.file.attrs };
        let missing = || Stop::Error("it is damaged: a number refers to no type or attribute".into());
        let encoded = *usize::try_from(index).ok().and_then(|index| all.get(index)).ok_or_else(missing)?;
        let entry = match &self.known[table as usize][index as usize] {
            Some(entry) => entry.clone(),
            None => Rc::new(self.decode(table, index, encoded)?),
        };
        self.known[table as usize][index as usize] = Some(entry.clone());
        self.opaque_uses += usize::from(entry.has_opaque_part);
        self.spend(entry.text.len())?;
        Ok(entry)
    }

    fn decode(&mut self, table: Table, index: u64, encoded: Encoded<'a>) -> Read<Entry<'a>> {
        let Encoded { dialect, is_text, mut data } = encoded;
        if is_text {
            return Ok(String::from_utf8_lossy(without_nul(data.rest())).into_owned().into());
        }
        // This also ends an entry that refers to itself.
        if self.depth >= MAX_NESTING {
            return Err(too_deep());
        }
        let opaque_uses = self.opaque_uses;
        self.depth += 1;
        let decoded = match (dialect, table) {
            ("builtin", Table::Attrs) => self.builtin_attr(&mut data, index),
            ("builtin", Table::Types) => self.builtin_type(&mut data).map(Entry::from),
            ("vhlo", Table::Attrs) => self.vhlo_attr(&mut data).map(Entry::from),
            ("vhlo", Table::Types) => self.vhlo_type(&mut data),
            ("quant", Table::Types) => self.quant_type(&mut data).map(Entry::from),
            _ => Err(Stop::Unknown),
        };
        self.depth -= 1;
        let entry = match decoded {
            Ok(entry) if data.is_empty() => entry,
            // With data left over, a later release has added to its encoding.
            Ok(_) | Err(Stop::Unknown) => {
                let sigil = if table == Table::Types { '!' } else { '#' };
                Entry::new(format!("{sigil}{}", self.opaque(dialect, "", encoded.data)), Kind::Opaque)
            }
            Err(error) => return Err(error),
        };
        Ok(Entry { has_opaque_part: self.opaque_uses > opaque_uses, ..entry })
    }

    /// What stands for `data` of `dialect` that cannot be decoded.
    pub fn opaque(&mut self, dialect: &'a str, label: &str, data: Cursor) -> String {
        self.opaque_uses += 1;
        self.opaque_dialects.insert(dialect);
        format!("{OPAQUE}<{}, {label}\"0x{}\">", quoted(dialect.as_bytes()), hex::encode_upper(data.rest()))
    }

    pub fn type_at(&mut self, index: u64) -> Read<Rc<Entry<'a>>> {
        self.entry(Table::Types, index)
    }

    pub fn attr_at(&mut self, index: u64) -> Read<Rc<Entry<'a>>> {
        let entry = self.entry(Table::Attrs, index)?;
        self.has_location_as_attribute |= matches!(entry.kind, Kind::Location);
        Ok(entry)
    }

    /// What stands inside `loc(...)`. An opaque part of it says nothing against the op that has it.
    pub fn location_at(&mut self, index: u64) -> Read<String> {
        let opaque_uses = self.opaque_uses;
        let entry = self.entry(Table::Attrs, index)?;
        self.opaque_uses = opaque_uses;
        Ok(match (&entry.kind, entry.text.strip_prefix("loc(").and_then(|rest| rest.strip_suffix(')'))) {
            (Kind::Location, _) => entry.text.clone(),
            (_, Some(inside)) => inside.into(),
            _ => format!("fused<{entry}>[{UNKNOWN_LOCATION}]"),
        })
    }

    /// Gives a location an alias, since call stacks share most of their frames.
    pub fn define_location(&mut self, text: String) -> Entry<'a> {
        self.location_count += 1;
        let alias = format!("#loc{}", self.location_count);
        _ = writeln!(self.locations, "{alias} = loc({text})");
        Entry::new(alias, Kind::Location)
    }

    pub fn ty(&mut self, data: &mut Cursor) -> Read<Rc<Entry<'a>>> {
        self.type_at(data.number()?)
    }

    pub fn attr(&mut self, data: &mut Cursor) -> Read<Rc<Entry<'a>>> {
        self.attr_at(data.number()?)
    }

    pub fn location(&mut self, data: &mut Cursor) -> Read<String> {
        self.location_at(data.number()?)
    }

    pub fn types(&mut self, data: &mut Cursor) -> Read<Vec<Rc<Entry<'a>>>> {
        data.list(|data| self.ty(data))
    }

    pub fn string(&mut self, data: &mut Cursor) -> Read<&'a [u8]> {
        let bytes = *data.item(&self.file.strings)?;
        self.spend(bytes.len()).map(|()| bytes)
    }
}

pub(super) fn key(bytes: &[u8]) -> String {
    key_text(&String::from_utf8_lossy(bytes))
}

pub(super) fn quoted(bytes: &[u8]) -> String {
    let mut out = String::new();
    write_string(&mut out, bytes);
    out
}

pub(super) fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut out = String::new();
    for (index, item) in items.into_iter().enumerate() {
        _ = write!(out, "{}{item}", if index > 0 { ", " } else { "" });
    }
    out
}

/// `key = value`, or the key alone for a unit.
pub(super) fn named(key: &str, value: &Entry) -> String {
    if value.text == "unit" { key.into() } else { format!("{key} = {value}") }
}

/// A size that may be dynamic.
pub(super) fn size(data: &mut Cursor) -> Read<String> {
    data.signed().map(|size| if size < 0 { "?".into() } else { size.to_string() })
}

/// `2x?x`
pub(super) fn shape(sizes: &[String]) -> String {
    sizes.iter().flat_map(|size| [size, "x"]).collect()
}
