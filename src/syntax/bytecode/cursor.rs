//! The numbers, lists and sections that bytecode is made of.

/// Why something was not read.
#[derive(Debug)]
pub(super) enum Stop {
    /// It is a dialect's own encoding. The rest of the file can still be read.
    Unknown,
    Error(String),
}

pub(super) type Read<T> = Result<T, Stop>;

/// A stretch of the file. Places count from the start of the file, since padding does.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor<'a> {
    /// The file up to the end of the stretch.
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Cursor { bytes: file, at: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    pub fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    pub fn damaged(&self, what: &str) -> Stop {
        Stop::Error(format!("it is truncated or damaged at byte {}, where {what}", self.at))
    }

    /// The next `length` bytes as a stretch of their own.
    pub fn take(&mut self, length: u64) -> Read<Cursor<'a>> {
        if length > self.rest().len() as u64 {
            return Err(self.damaged("more data should follow"));
        }
        let start = self.at;
        self.at += length as usize;
        Ok(Cursor { bytes: &self.bytes[..self.at], at: start })
    }

    pub fn byte(&mut self) -> Read<u8> {
        Ok(self.take(1)?.rest()[0])
    }

    /// The zeros at the low end of the first byte count the bytes that follow it.
    pub fn number(&mut self) -> Read<u64> {
        let first = self.byte()?;
        let more = first.trailing_zeros();
        let high = little_endian(self.take(more.into())?.rest());
        Ok(if first == 0 { high } else { (high << 8 | u64::from(first)) >> (more + 1) })
    }

    pub fn signed(&mut self) -> Read<i64> {
        let (size, is_negative) = self.flagged()?;
        Ok(if is_negative { !size } else { size } as i64)
    }

    /// A number with a flag in its lowest bit.
    pub fn flagged(&mut self) -> Read<(u64, bool)> {
        self.number().map(|number| (number >> 1, number & 1 == 1))
    }

    /// A length, and that many bytes.
    pub fn blob(&mut self) -> Read<Cursor<'a>> {
        let length = self.number()?;
        self.take(length)
    }

    /// A count, and that many items. Each takes a byte at least, so a false count soon runs out of data.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    pub fn lookup<'t, T>(&self, table: &'t [T], index: u64) -> Read<&'t T> {
        let item = usize::try_from(index).ok().and_then(|index| table.get(index));
        item.ok_or_else(|| self.damaged("a number refers to nothing"))
    }

    /// The item of `table` that the next number refers to.
    pub fn item<'t, T>(&mut self, table: &'t [T]) -> Read<&'t T> {
        let index = self.number()?;
        self.lookup(table, index)
    }

    /// The id and the data of a section.
    pub fn section(&mut self) -> Read<(u8, Cursor<'a>)> {
        const IS_ALIGNED: u8 = 0x80;
        let id = self.byte()?;
        let length = self.number()?;
        if id & IS_ALIGNED != 0 {
            let alignment = self.number()?;
            if !alignment.is_power_of_two() {
                return Err(self.damaged("an alignment is not a power of two"));
            }
            self.take((self.at as u64).wrapping_neg() & (alignment - 1))?;
        }
        Ok((id & !IS_ALIGNED, self.take(length)?))
    }
}

/// Of at most eight bytes.
pub(super) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
