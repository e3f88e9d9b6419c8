//! Types.

use super::Parser;
use crate::ir::{AffineMap, AttrId, Dim, FloatKind, Quantized, Shaped, ShapedKind, Signedness, Spelling, Type, TypeId};

fn scalar_type(word: &str) -> Option<Type> {
    let integer = |prefix, signedness| {
        let width = word.strip_prefix(prefix).filter(|width| !width.starts_with('+'))?.parse().ok()?;
        Some(Type::Integer { width, signedness })
    };
    match word {
        "index" => Some(Type::Index),
        "none" => Some(Type::None),
        _ => (integer("i", Signedness::Signless).or_else(|| FloatKind::from_name(word).map(Type::Float)))
            .or_else(|| integer("si", Signedness::Signed))
            .or_else(|| integer("ui", Signedness::Unsigned)),
    }
}

impl<'a> Parser<'a> {
    /// Whether a type other than a function type begins here.
    pub fn at_type(&mut self) -> bool {
        match self.peek_word() {
            "" => self.peek() == b'!' && !self.at_next_op(),
            "tensor" | "memref" | "vector" | "complex" | "tuple" => true,
            word => scalar_type(word).is_some(),
        }
    }

    pub fn ty(&mut self) -> Option<TypeId> {
        let (start, word) = (self.at.next, self.peek_word());
        match word {
            "tensor" | "memref" | "vector" | "complex" | "tuple" => {
                let open = start + word.len();
                let end = (self.bytes().get(open) == Some(&b'<')).then(|| self.group_end(open)).flatten();
                self.remembered(end, |parser| parser.nested(Self::composite_type))
            }
            "" if self.peek() == b'(' => {
                let (inputs, results) = self.nested(Self::function_type)?;
                Some(self.ir.context.ty(Type::Function { inputs: inputs.into(), results: results.into() }))
            }
            "" if self.peek() == b'!' => self.dialect_type(),
            _ => {
                let ty = scalar_type(word).or_else(|| self.fail("a type"))?;
                self.advance_to(start + word.len());
                Some(self.ir.context.ty(ty))
            }
        }
    }

    /// The type that runs up to `end`, by `read` unless the same text was read before.
    fn remembered(&mut self, end: Option<usize>, read: impl FnOnce(&mut Self) -> Option<TypeId>) -> Option<TypeId> {
        let Some(end) = end else { return read(self) };
        let text = &self.text[self.at.next..end];
        if let Some(&ty) = self.known_types.get(text).filter(|_| !self.aliases.is_defining) {
            self.advance_to(end);
            return Some(ty);
        }
        let ty = read(self)?;
        self.known_types.insert(text, ty);
        Some(ty)
    }

    /// `(a, b) -> c`
    pub fn function_type(&mut self) -> Option<(Vec<TypeId>, Vec<TypeId>)> {
        self.expect("(")?;
        let inputs = self.list_until(")", Self::ty)?;
        self.expect("->")?;
        Some((inputs, if self.eat("(") { self.list_until(")", Self::ty)? } else { vec![self.ty()?] }))
    }

    fn composite_type(&mut self) -> Option<TypeId> {
        let word = self.word()?;
        self.expect("<")?;
        let ty = match word {
            "tuple" => Type::Tuple(self.list_until(">", Self::ty)?.into()),
            "complex" => Type::Complex(self.ty().and_then(|element| self.expect(">").map(|()| element))?),
            "tensor" => self.shaped_type(ShapedKind::Tensor)?,
            "memref" => self.shaped_type(ShapedKind::MemRef)?,
            _ => self.shaped_type(ShapedKind::Vector)?,
        };
        Some(self.ir.context.ty(ty))
    }

    fn shaped_type(&mut self, kind: ShapedKind) -> Option<Type> {
        let shape = if self.eat("*") { self.times().map(|()| None)? } else { Some(self.dimensions()?.into()) };
        let element = self.ty()?;
        let mut parameters = Vec::new();
        while self.eat(",") {
            parameters.push(self.attr()?);
        }
        if kind == ShapedKind::MemRef {
            parameters.retain(|&parameter| !self.goes_without_saying(parameter));
        }
        self.expect(">").map(|()| Type::Shaped(Shaped { kind, shape, element, parameters: parameters.into() }))
    }

    /// Whether it is the identity layout or the default memory space.
    fn goes_without_saying(&self, parameter: AttrId) -> bool {
        let context = &self.ir.context;
        context.affine_map(parameter).is_some_and(AffineMap::is_identity) || context.as_int(parameter) == Some(0)
    }

    fn dimensions(&mut self) -> Option<Vec<Dim>> {
        let mut dims = Vec::new();
        loop {
            dims.push(match self.peek() {
                b'?' => self.expect("?").map(|()| Dim::Dynamic)?,
                b'0'..=b'9' => Dim::Static(self.size()?),
                b'[' => {
                    self.expect("[")?;
                    let size = self.size()?;
                    self.expect("]").map(|()| Dim::Scalable(size))?
                }
                _ => return Some(dims),
            });
            self.times()?;
        }
    }

    /// Decimal digits only, since `0x4xf32` has no hexadecimal number in it.
    pub fn size(&mut self) -> Option<u64> {
        let end = self.at.next + self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        let size = self.text.get(self.at.next..end)?.parse().ok().or_else(|| self.fail("a size"))?;
        self.advance_to(end);
        Some(size)
    }

    /// The `x` between dimensions.
    pub fn times(&mut self) -> Option<()> {
        (self.peek() == b'x').then(|| self.advance_to(self.at.next + 1)).or_else(|| self.fail("`x`"))
    }

    fn dialect_type(&mut self) -> Option<TypeId> {
        let start = self.at;
        let name = self.prefixed(b'!').or_else(|| self.fail("a type"))?;
        let has_body = self.peek() == b'<' && self.is_adjacent();
        if !has_body && !name.of(self.text).contains('.') {
            return Some(self.aliased_type(name));
        }
        let span = if has_body { name.to(self.group()?) } else { name };
        self.at = start;
        self.remembered(Some(span.end as usize), |parser| {
            parser.advance_to(span.end as usize);
            let text = parser.expanded(span);
            Some(parser.opaque_type(text))
        })
    }

    /// The type of a dialect that has this text.
    pub fn opaque_type(&mut self, text: String) -> TypeId {
        let ty = match text.starts_with("!quant.") {
            true => Type::Quantized(Box::new(self.quantized(&text))),
            false => Type::Opaque(Spelling(text.as_str().into())),
        };
        let ty = self.ir.context.ty(ty);
        if self.ir.context.type_parameters(ty).is_none() {
            let parameters = self.parameters_of(&text);
            self.ir.context.type_parameters.insert(ty, parameters);
        }
        ty
    }

    /// `!quant.uniform<STORAGE<MIN:MAX>:EXPRESSED:AXIS, {SCALE:ZERO, ...}>` and its relatives.
    fn quantized(&mut self, text: &str) -> Quantized {
        let body = text.split_once('<').map_or("", |(_, body)| body.trim_end_matches('>'));
        let (types, scales) = body.split_once(',').unwrap_or((body, ""));
        let types = match types.split_once('<') {
            Some((storage, rest)) => format!("{storage}{}", rest.split_once('>').map_or("", |(_, rest)| rest)),
            None => types.to_string(),
        };
        let types: Vec<_> = types.split(':').map(str::trim).collect();
        let storage = match types[0].strip_prefix('u').and_then(|width| width.parse().ok()) {
            Some(width) => Some((width, Signedness::Unsigned)),
            None => match scalar_type(types[0]) {
                Some(Type::Integer { width, signedness: Signedness::Unsigned }) => Some((width, Signedness::Unsigned)),
                Some(Type::Integer { width, .. }) => Some((width, Signedness::Signed)),
                _ => None,
            },
        };
        let expressed =
            types.get(usize::from(!text.starts_with("!quant.calibrated"))).and_then(|word| scalar_type(word));
        let scale = |pair: &str| {
            let (scale, zero) = pair.split_once(':').unwrap_or((pair, "0"));
            Some((scale.trim().parse::<f64>().ok()?.to_bits(), zero.trim().parse().ok()?))
        };
        Quantized {
            spelling: Spelling(text.into()),
            storage,
            expressed: expressed.map(|ty| self.ir.context.ty(ty)),
            axis: types.get(2).and_then(|axis| axis.parse().ok()),
            scales: scales
                .trim_matches([' ', '{', '}'])
                .split(',')
                .map(scale)
                .collect::<Option<_>>()
                .unwrap_or_default(),
        }
    }
}
