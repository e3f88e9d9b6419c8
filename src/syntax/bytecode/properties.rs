//! The properties of an op, as the code that ODS generates encodes them.
//!
//! The file has their values and not their names: the attributes in the order of their names, then the plain
//! properties, then the sizes of segments. So the op's row must be that of the writer's release. It counts as that
//! only if it accounts for every byte, and every attribute is of the kind that it says.

use super::container::{OpName, since};
use super::cursor::{Cursor, Read, Stop};
use super::entries::{Entries, Entry, Kind, commas, key, named};
use crate::dialect::classes::{AttrClass, Presence};
use crate::dialect::{AttrKind, EnumStorage, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, Trait};
use crate::sort::Sort;

enum Field<'d> {
    Attr(&'d AttrClass),
    /// An enum that is not an attribute, with the width of the integer that generic form has for it.
    Enum(u32),
    /// The sizes of that many segments.
    Segments(usize),
}

/// `None` if the row does not tell the encoding.
fn fields(def: &OpDef, version: u64) -> Option<Vec<(&str, Field<'_>)>> {
    let (mut attrs, mut plain) = (Vec::new(), Vec::new());
    for argument in &def.arguments {
        let (name, Some(class)) = (argument.name.as_str(), &argument.attr) else { continue };
        match &def.attr(name)?.kind {
            _ if class.storage != "Attribute" || !class.returns.is_empty() => attrs.push((name, Field::Attr(class))),
            AttrKind::Enum(cases) if let EnumStorage::Integer(width) = cases.storage => {
                plain.push((name, Field::Enum(width)))
            }
            _ => return None,
        }
    }
    let segments = [
        (Trait::OperandSegments, OPERAND_SEGMENTS, def.operands.len()),
        (Trait::ResultSegments, RESULT_SEGMENTS, def.results.len()),
    ];
    for (_, name, count) in segments.into_iter().filter(|(needed, ..)| def.has(*needed)) {
        let list = if version >= since::PLAIN_SEGMENT_SIZES { &mut plain } else { &mut attrs };
        list.push((name, Field::Segments(count)));
    }
    // While the sizes were an attribute, they had another name.
    attrs.order_by_key(|(name, _)| match *name {
        OPERAND_SEGMENTS => "operand_segment_sizes",
        RESULT_SEGMENTS => "result_segment_sizes",
        name => name,
    });
    attrs.append(&mut plain);
    Some(attrs)
}

/// Whether `value` can be an attribute of that C++ class.
fn fits(class: &str, value: &Entry) -> bool {
    let text = value.text.as_str();
    let is_number = text.starts_with(|c: char| c.is_ascii_digit() || c == '-') || matches!(text, "true" | "false");
    match class {
        "StringAttr" => text.starts_with('"'),
        "ArrayAttr" => text.starts_with('['),
        "DictionaryAttr" => text.starts_with('{'),
        "UnitAttr" => text == "unit",
        "IntegerAttr" | "FloatAttr" | "BoolAttr" => is_number || matches!(value.kind, Kind::Opaque),
        "SymbolRefAttr" | "FlatSymbolRefAttr" => text.starts_with('@'),
        "TypeAttr" => !is_number && text != "unit" && !text.starts_with(['"', '[', '{', '@', '#']),
        _ if class.starts_with("Dense") && class.ends_with("ArrayAttr") => text.starts_with("array<"),
        _ => true,
    }
}

impl Entries<'_> {
    /// The dictionary that stands in `<...>`.
    pub fn properties(&mut self, op: &OpName, def: Option<&OpDef>, mut data: Cursor) -> Read<String> {
        if !op.is_registered {
            let value = self.attr(&mut data)?;
            return if value.text.starts_with('{') { Ok(value.text.clone()) } else { Err(Stop::Unknown) };
        }
        let mut entries = Vec::new();
        for (name, field) in def.and_then(|def| fields(def, self.file.version)).ok_or(Stop::Unknown)? {
            // A wrong row reads wrong numbers, which is no damage of the file.
            let (class, index) = match field {
                Field::Attr(class) if class.presence == Presence::Required => (&*class.storage, data.number().ok()),
                Field::Attr(class) => match data.flagged() {
                    Ok((0, false)) => continue,
                    Ok((index, true)) => (&*class.storage, Some(index)),
                    _ => return Err(Stop::Unknown),
                },
                Field::Segments(_) if self.file.version < since::PLAIN_SEGMENT_SIZES => {
                    ("DenseI32ArrayAttr", data.number().ok())
                }
                Field::Segments(count) => {
                    let sizes = segment_sizes(&mut data, count).ok_or(Stop::Unknown)?;
                    entries.push(format!("{name} = array<i32: {}>", commas(sizes)));
                    continue;
                }
                Field::Enum(width) => {
                    entries.push(format!("{name} = {} : i{width}", data.number().map_err(|_| Stop::Unknown)?));
                    continue;
                }
            };
            let index = index.filter(|&index| index < self.file.attrs.len() as u64).ok_or(Stop::Unknown)?;
            let value = Some(self.attr_at(index)?).filter(|value| fits(class, value)).ok_or(Stop::Unknown)?;
            entries.push(named(&key(name.as_bytes()), &value));
        }
        entries.order();
        if data.is_empty() { Ok(format!("{{{}}}", commas(entries))) } else { Err(Stop::Unknown) }
    }
}

/// Either the first few, or those that are not zero, each with its place in its low bits.
fn segment_sizes(data: &mut Cursor, count: usize) -> Option<Vec<u64>> {
    let mut sizes = vec![0; count];
    let (stored, is_sparse) = data.flagged().ok()?;
    let place_bits = if is_sparse && stored > 0 { data.number().ok().filter(|&bits| bits <= 8)? } else { 0 };
    for index in 0..stored {
        let number = data.number().ok()?;
        let place = if is_sparse { number & ((1 << place_bits) - 1) } else { index };
        *sizes.get_mut(place as usize)? = number >> place_bits;
    }
    Some(sizes)
}
