//! The encoding of the `quant` dialect's types.

use super::cursor::{Cursor, Read, Stop};
use super::entries::Entries;

impl Entries<'_> {
    pub fn quant_type(&mut self, data: &mut Cursor) -> Read<String> {
        let code = data.number()?;
        if code == 3 {
            return Ok(format!("!quant.calibrated<{}<{}:{}>>", self.ty(data)?, self.double(data)?, self.double(data)?));
        } else if !(1..=5).contains(&code) {
            return Err(Stop::Unknown);
        }
        let is_signed = data.flagged()?.1;
        let width = self.ty(data)?.text.trim_start_matches(['s', 'u', 'i']).parse().ok();
        let width: u32 = width.filter(|width| (1..=32).contains(width)).ok_or(Stop::Unknown)?;
        let expressed = if code == 1 { String::new() } else { format!(":{}", self.ty(data)?) };
        let types = |data: &mut Cursor| {
            let lowest = if is_signed { -1 << (width - 1) } else { 0 };
            let range = [data.signed()?, data.signed()?];
            let is_whole = range == [lowest, lowest + (1 << width) - 1];
            let range = if is_whole { String::new() } else { format!("<{}:{}>", range[0], range[1]) };
            Ok(format!("{}{width}{range}{expressed}", if is_signed { 'i' } else { 'u' }))
        };
        let with_zero = |(scale, zero): (String, i64)| if zero == 0 { scale } else { format!("{scale}:{zero}") };
        Ok(match code {
            4 => {
                let scale = with_zero((self.double(data)?, data.signed()?));
                format!("!quant.uniform<{}, {scale}>", types(data)?)
            }
            5 => {
                let axis = data.number()?;
                let types = types(data)?;
                let scales = data.list(|data| self.double(data))?.into_iter().zip(data.list(Cursor::signed)?);
                format!("!quant.uniform<{types}:{axis}, {{{}}}>", scales.map(with_zero).collect::<Vec<_>>().join(","))
            }
            _ => format!("!quant.any<{}>", types(data)?),
        })
    }
}
