//! The encoding of VHLO, the versioned form in which StableHLO is saved. Its numbers never change their meaning.

use super::cursor::{Cursor, Read, Stop};
use super::entries::{Entries, Entry, Kind, commas, quoted, shape, size};
use super::numbers::MOST_LISTED;

/// The types without parameters, by their number.
#[rustfmt::skip]
const PLAIN_TYPES: &[(u64, &str)] = &[
    (0, "bool"), (2, "bf16"), (3, "f16"), (4, "f32"), (5, "f64"), (6, "f8E4M3FN"), (7, "f8E5M2"), (9, "index"),
    (10, "i4"), (11, "i8"), (12, "i16"), (13, "i32"), (14, "i64"), (15, "ui4"), (16, "ui8"), (17, "ui16"), (18, "ui32"),
    (19, "ui64"), (22, "token"), (26, "witness"), (27, "f8E4M3FNUZ"), (28, "f8E5M2FNUZ"), (29, "f8E4M3B11FNUZ"),
    (31, "i2"), (32, "ui2"), (33, "none"), (34, "tf31"), (35, "f8E4M3"), (36, "f8E3M4"), (37, "f4E2M1FN"),
    (38, "f6E2M3FN"), (39, "f6E3M2FN"), (40, "f8E8M0FNU"),
];

/// The number and name of each enum, and its cases from 0.
const ENUMS: &[(u64, &str, &str)] = &[
    (3, "comparison_direction", "EQ NE GE GT LE LT"),
    (4, "comparison_type", "NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED"),
    (
        5,
        "api_version",
        "API_VERSION_UNSPECIFIED API_VERSION_ORIGINAL API_VERSION_STATUS_RETURNING API_VERSION_STATUS_RETURNING_UNIFIED API_VERSION_TYPED_FFI",
    ),
    (7, "fft_type", "FFT IFFT RFFT IRFFT"),
    (11, "precision", "DEFAULT HIGH HIGHEST"),
    (12, "rng_algorithm", "DEFAULT THREE_FRY PHILOX"),
    (13, "rng_distribution", " UNIFORM NORMAL"),
    (16, "transpose", "TRANSPOSE_INVALID NO_TRANSPOSE TRANSPOSE ADJOINT"),
    (19, "result_accuracy_mode", "DEFAULT HIGHEST TOLERANCE"),
];

impl<'a> Entries<'a> {
    pub fn vhlo_type(&mut self, data: &mut Cursor) -> Read<Entry<'a>> {
        let code = data.number()?;
        let mut builtin = None;
        let text = match code {
            1 => {
                let part = self.ty(data)?;
                builtin = builtin_of(&part).ok().map(|part| format!("complex<{part}>"));
                format!("complex_v1<{part}>")
            }
            8 => {
                let mut list =
                    || self.types(data).map(|types| if types.is_empty() { "()".into() } else { commas(types) });
                format!("func_v1<({}) -> {}>", list()?, list()?)
            }
            20 | 21 => {
                let encoding = self.parameter(data, code == 21)?;
                let shape = shape(&data.list(size)?);
                let element = self.ty(data)?;
                builtin = builtin_of(&element).ok().map(|element| format!("tensor<{shape}{element}>"));
                format!("tensor_v1<{shape}{element}{encoding}>")
            }
            23 => format!("tuple_v1<{}>", commas(self.types(data)?)),
            24 | 30 => self.vhlo_quantized(data, code == 30)?,
            25 => format!("unranked_tensor_v1<{}>", self.ty(data)?),
            41 => format!("buffer_v1<{}{}>", shape(&data.list(size)?), self.ty(data)?),
            42 => format!("future_v1<{}>", commas(self.types(data)?)),
            _ => {
                let (_, name) = PLAIN_TYPES.iter().find(|(number, _)| *number == code).ok_or(Stop::Unknown)?;
                builtin = Some(name.replace("bool", "i1").replace("tf31", "tf32"));
                format!("{name}_v1")
            }
        };
        Ok(Entry::new(format!("!vhlo.{text}"), builtin.map_or(Kind::Other, Kind::Versioned)))
    }

    #[inline(never)]
    fn vhlo_quantized(&mut self, data: &mut Cursor, is_per_axis: bool) -> Read<String> {
        let flags = data.number()?;
        let types = format!("{}:{}", self.ty(data)?, self.ty(data)?);
        let range = |data: &mut Cursor| Ok(format!("{}:{}", data.signed()?, data.signed()?));
        if !is_per_axis {
            return Ok(format!(
                "quant_v1<{types}, {}:{}, {}, {flags}>",
                self.double(data)?,
                data.signed()?,
                range(data)?
            ));
        }
        let axis = data.number()?;
        let range = range(data)?;
        let scales = commas(data.list(|data| self.double(data))?);
        Ok(format!("quant_per_axis_v1<{types}, {axis}, [{scales}], {}, {range}, {flags}>", integers(data)?))
    }

    pub fn vhlo_attr(&mut self, data: &mut Cursor) -> Read<String> {
        let code = data.number()?;
        if let Some((_, name, cases)) = ENUMS.iter().find(|(number, ..)| *number == code) {
            let case = usize::try_from(data.number()?).ok().and_then(|index| cases.split(' ').nth(index));
            return Ok(format!("#vhlo<{name}_v1 {}>", case.filter(|case| !case.is_empty()).ok_or(Stop::Unknown)?));
        }
        let (name, body) = match code {
            1 => ("array", format!("[{}]", commas(data.list(|data| self.attr(data))?))),
            2 => ("bool", data.item(&[false, true])?.to_string()),
            6 => {
                let entries = data.list(|data| Ok(format!("{} = {}", self.attr(data)?, self.attr(data)?)))?;
                ("dict", format!("{{{}}}", commas(entries)))
            }
            8 => {
                let ty = self.ty(data)?;
                ("float", format!("{} : {ty}", self.number(data, builtin_of(&ty)?)?))
            }
            9 => ("integer", self.ty(data).and_then(|ty| self.typed_number(data, builtin_of(&ty)?))?),
            14 => ("string", quoted(self.string(data)?)),
            15 => {
                let ty = self.ty(data)?;
                let ty = builtin_of(&ty)?;
                ("tensor", format!("dense<{}> : {ty}", self.dense(ty, data.blob()?.rest(), MOST_LISTED)?))
            }
            17 => ("type", self.ty(data)?.text.clone()),
            _ => self.vhlo_struct(data, code)?,
        };
        Ok(format!("#vhlo.{name}_v1<{body}>"))
    }

    /// The name of an attribute with named fields, and those.
    #[inline(never)]
    fn vhlo_struct(&mut self, data: &mut Cursor, code: u64) -> Read<(&'static str, String)> {
        Ok(match code {
            10 => {
                let output = format!("outputTupleIndices = {}", integers(data)?);
                let fields =
                    format!("{output}, operandIndex = {}, operandTupleIndices = {}", data.signed()?, integers(data)?);
                ("output_operand_alias", fields)
            }
            18 => ("type_extensions", format!("bounds = [{}]", commas(data.list(size)?))),
            20 => {
                let tolerances = format!("atol = {}, rtol = {}", self.double(data)?, self.double(data)?);
                ("result_accuracy", format!("{tolerances}, ulps = {}, mode = {}", data.signed()?, self.attr(data)?))
            }
            21 => ("sub_axis_info", format!("pre_size = {}, size = {}", data.signed()?, data.signed()?)),
            22 => {
                let mut fields = format!("name = {}", self.attr(data)?);
                if data.number()? != 0 {
                    fields += &format!(", sub_axis_info = {}", self.attr(data)?);
                }
                ("axis_ref", fields)
            }
            23 => ("replica_group_mesh_axes", format!("mesh = {}, axes = {}", self.attr(data)?, self.attr(data)?)),
            24 => ("mesh_axis", format!("name = {}, size = {}", self.attr(data)?, data.signed()?)),
            25 => {
                let mut fields = format!("axes = {}", self.attr(data)?);
                if let (index, true) = data.flagged()? {
                    fields += &format!(", device_ids = {}", self.attr_at(index)?);
                }
                ("mesh", fields)
            }
            _ => return Err(Stop::Unknown),
        })
    }
}

fn builtin_of<'e>(ty: &'e Entry) -> Read<&'e str> {
    if let Kind::Versioned(builtin) = &ty.kind { Ok(builtin) } else { Err(Stop::Unknown) }
}

fn integers(data: &mut Cursor) -> Read<String> {
    Ok(format!("[{}]", commas(data.list(Cursor::signed)?)))
}
