//! The sections of a file, and the tables in them that ops refer to by number.

use super::cursor::{Cursor, Read, Stop};

/// The first version of the format with each of these.
pub(super) mod since {
    pub const DIALECT_VERSIONS: u64 = 1;
    pub const REGION_SECTIONS: u64 = 2;
    pub const USE_ORDERS: u64 = 3;
    pub const OPTIONAL_ARGUMENT_LOCATIONS: u64 = 4;
    pub const OP_NAME_COUNT: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    pub const PLAIN_SEGMENT_SIZES: u64 = 6;
}

const NEWEST_VERSION: u64 = 6;
/// Each op spells out the name of its dialect, and so does each name in the table.
const LONGEST_NAME: usize = 1000;

#[derive(Default)]
pub(super) struct Container<'a> {
    pub size: usize,
    pub version: u64,
    pub producer: &'a [u8],
    pub strings: Vec<&'a [u8]>,
    pub dialects: Vec<&'a str>,
    pub op_names: Vec<OpName<'a>>,
    pub attrs: Vec<Encoded<'a>>,
    pub types: Vec<Encoded<'a>>,
    pub properties: Vec<Cursor<'a>>,
    pub external_resources: Vec<Resource<'a>>,
    pub dialect_resources: Vec<Resource<'a>>,
    pub ops: Cursor<'a>,
}

pub(super) struct OpName<'a> {
    pub dialect: &'a str,
    pub name: &'a str,
    /// Whether the writer knew the op, and so left its properties to the op's own code.
    pub is_registered: bool,
}

/// An attribute or a type.
#[derive(Clone, Copy)]
pub(super) struct Encoded<'a> {
    pub dialect: &'a str,
    pub is_text: bool,
    pub data: Cursor<'a>,
}

pub(super) struct Resource<'a> {
    pub owner: &'a str,
    pub key: &'a [u8],
    pub value: ResourceValue<'a>,
}

pub(super) enum ResourceValue<'a> {
    /// Attributes name it, but the file does not have its data.
    Absent,
    Blob {
        alignment: u64,
        bytes: &'a [u8],
    },
    Bool(bool),
    String(&'a [u8]),
}

impl<'a> Container<'a> {
    pub fn read(bytes: &'a [u8]) -> Read<Self> {
        let mut data = Cursor::new(bytes);
        data.take(4)?;
        let version = data.number()?;
        if version > NEWEST_VERSION {
            return Err(Stop::Error(format!(
                "it has version {version}, and irscope knows those up to {NEWEST_VERSION}; convert it with `mlir-opt FILE -o out.mlir`"
            )));
        }
        let producer = data.rest().split(|&byte| byte == 0).next().unwrap_or_default();
        data.take(producer.len() as u64 + 1)?;
        let mut sections = [None; 9];
        while !data.is_empty() {
            let (id, section) = data.section()?;
            if sections.get_mut(usize::from(id)).is_none_or(|slot| slot.replace(section).is_some()) {
                return Err(data.damaged("a section is unknown or comes twice"));
            }
        }
        let [Some(strings), Some(names), Some(entries), Some(sizes), Some(ops), resources, keys, _, properties] =
            sections
        else {
            return Err(data.damaged("a section is missing"));
        };
        let mut file = Container { size: bytes.len(), version, producer, ops, ..Container::default() };
        file.read_strings(strings)?;
        file.read_names(names)?;
        file.read_entries(sizes, entries)?;
        if let Some(mut properties) = properties.filter(|section| !section.is_empty()) {
            file.properties = properties.list(Cursor::blob)?;
        }
        if let Some(keys) = keys {
            file.read_resources(keys, resources.unwrap_or_default())?;
        }
        Ok(file)
    }

    fn read_strings(&mut self, mut data: Cursor<'a>) -> Read<()> {
        for length in data.list(Cursor::number)?.into_iter().rev() {
            self.strings.push(without_nul(data.take(length)?.rest()));
        }
        Ok(())
    }

    fn name(&self, data: &Cursor, index: u64) -> Read<&'a str> {
        let bytes = Some(*data.lookup(&self.strings, index)?).filter(|bytes| bytes.len() <= LONGEST_NAME);
        bytes.and_then(|bytes| str::from_utf8(bytes).ok()).ok_or_else(|| data.damaged("a name is too long or not text"))
    }

    /// A name with a flag, which versions before `since` do not have.
    fn flagged_name(&self, data: &mut Cursor, since: u64) -> Read<(&'a str, bool)> {
        let (index, flag) = if self.version >= since { data.flagged()? } else { (data.number()?, false) };
        Ok((self.name(data, index)?, flag))
    }

    fn read_names(&mut self, mut data: Cursor<'a>) -> Read<()> {
        self.dialects = data.list(|data| {
            let (name, has_version) = self.flagged_name(data, since::DIALECT_VERSIONS)?;
            if has_version {
                data.section()?;
            }
            Ok(name)
        })?;
        if self.version >= since::OP_NAME_COUNT {
            data.number()?;
        }
        while !data.is_empty() {
            let dialect = *data.item(&self.dialects)?;
            for (name, is_registered) in data.list(|data| self.flagged_name(data, since::PROPERTIES))? {
                self.op_names.push(OpName { dialect, name, is_registered });
            }
        }
        Ok(())
    }

    fn read_entries(&mut self, mut sizes: Cursor<'a>, mut data: Cursor<'a>) -> Read<()> {
        let counts = [sizes.number()?, sizes.number()?];
        for (count, table) in counts.into_iter().zip([&mut self.attrs, &mut self.types]) {
            while (table.len() as u64) < count {
                let dialect = *sizes.item(&self.dialects)?;
                for (size, is_encoded) in sizes.list(Cursor::flagged)? {
                    table.push(Encoded { dialect, is_text: !is_encoded, data: data.take(size)? });
                }
            }
        }
        Ok(())
    }

    fn read_resources(&mut self, mut keys: Cursor<'a>, mut data: Cursor<'a>) -> Read<()> {
        for _ in 0..keys.number()? {
            let owner = keys.number().and_then(|index| self.name(&keys, index))?;
            let group = keys.list(|keys| self.resource(owner, keys, &mut data))?;
            self.external_resources.extend(group);
        }
        while !keys.is_empty() {
            let owner = *keys.item(&self.dialects)?;
            let group = keys.list(|keys| self.resource(owner, keys, &mut data))?;
            self.dialect_resources.extend(group);
        }
        Ok(())
    }

    fn resource(&self, owner: &'a str, keys: &mut Cursor<'a>, all: &mut Cursor<'a>) -> Read<Resource<'a>> {
        let key = *keys.item(&self.strings)?;
        let mut data = all.take(keys.number()?)?;
        let value = match keys.byte()? {
            _ if data.is_empty() => ResourceValue::Absent,
            0 => {
                let alignment = data.number()?;
                let size = data.number()?;
                data.take((data.rest().len() as u64).saturating_sub(size))?;
                ResourceValue::Blob { alignment, bytes: data.take(size)?.rest() }
            }
            1 => ResourceValue::Bool(data.byte()? != 0),
            2 => ResourceValue::String(data.item(&self.strings)?),
            _ => return Err(keys.damaged("a resource is of no known kind")),
        };
        Ok(Resource { owner, key, value })
    }
}

pub(super) fn without_nul(bytes: &[u8]) -> &[u8] {
    bytes.strip_suffix(b"\0").unwrap_or(bytes)
}
