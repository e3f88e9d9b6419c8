//! What an op or a type is called in the picture, and what part it plays there.

use std::cell::RefCell;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::Options;
use super::scene::{Hue, Text, Tone};
use crate::analysis::{argument_name, resharding, sharding, symbol_name, wrapped_callee};
use crate::dialect::{Arity, AttrKind, Dialects, OpDef, Trait};
use crate::ir::{
    Attr, AttrId, Def, Dim, Ir, Name, Number, OpId, Origin, ShapedKind, Signedness, Type, TypeId, ValueId,
};
use crate::sort::Sort;

/// The most characters of a name, of an op's second line, and of a type or a constant.
const NAME_LIMIT: usize = 44;
const DETAIL_LIMIT: usize = 32;
const LABEL_LIMIT: usize = 24;

/// Answers questions about ops from the dialect tables.
pub(crate) struct Describer<'a> {
    pub ir: &'a Ir,
    dialects: &'a Dialects,
    options: Options,
    /// Whether the picture has so many ops that those which do the work should stand out.
    pub is_large: bool,
    defs: RefCell<FxHashMap<Name, Option<&'a OpDef>>>,
}

impl<'a> Describer<'a> {
    pub fn new(ir: &'a Ir, dialects: &'a Dialects, options: Options) -> Self {
        Self { ir, dialects, options, is_large: false, defs: RefCell::default() }
    }

    pub fn has(&self, op: OpId, wanted: Trait) -> bool {
        self.def(op).is_some_and(|def| def.has(wanted))
    }

    pub fn def(&self, op: OpId) -> Option<&'a OpDef> {
        *self.defs.borrow_mut().entry(self.ir[op].name()).or_insert_with(|| self.dialects.op(self.ir.op_name(op)))
    }

    /// What the tables call a region of `op`: `then` for `thenRegion`.
    pub fn region_name(&self, op: OpId, index: usize) -> String {
        match self.def(op).map(|def| &def.regions[..]).unwrap_or_default() {
            [all] if all.arity == Arity::Variadic => format!("{} {index}", singular(&all.name)),
            slots => match slots.get(index).filter(|slot| slot.arity != Arity::Variadic) {
                Some(slot) => slot.name.trim_end_matches("Region").to_string(),
                None => format!("region {index}"),
            },
        }
    }

    /// The op inside `op`, if `op` does nothing but run it and hand on its results.
    pub fn wrapped(&self, op: OpId) -> Option<OpId> {
        let ir = self.ir;
        let &[region] = ir[op].regions() else { return None };
        let &[block] = ir[region].blocks() else { return None };
        let inner = ir[block].first().filter(|_| self.options.unwrap && ir[block].args().is_empty())?;
        let end = ir[inner].next().filter(|&end| ir[end].next().is_none())?;
        let hands_on = ir[end].operands().eq(ir[inner].results().iter().copied());
        (hands_on && ir[inner].regions().is_empty() && self.has(op, Trait::Wrapper)).then_some(inner)
    }

    /// The op whose name and attributes stand for `op`.
    pub fn face(&self, op: OpId) -> OpId {
        self.wrapped(op).unwrap_or(op)
    }

    /// If `op` is shown as a chip on its users, the constant that it is or that it broadcasts.
    pub fn chip_constant(&self, op: OpId) -> Option<OpId> {
        const MOST_BROADCASTS: usize = 3;
        let ir = self.ir;
        let mut op = Some(op).filter(|_| self.options.chips)?;
        for _ in 0..=MOST_BROADCASTS {
            let (&first, others) = ir[op].results().split_first()?;
            if !ir[first].has_uses() || others.iter().any(|&other| ir[other].has_uses()) {
                return None;
            }
            let face = self.face(op);
            match ir[op].operands().len() {
                0 if ir[face].operands().len() == 0 && self.has(face, Trait::ConstantLike) => return Some(face),
                1 if self.has(op, Trait::Repeats) => op = ir[ir[op].operand(0)?].defining_op()?,
                _ => return None,
            }
        }
        None
    }

    pub fn tone(&self, op: OpId) -> Tone {
        let ir = self.ir;
        let ends_block = ir[op].next().is_none() && ir[op].results().is_empty() && ir[op].regions().is_empty();
        let quiet = [Trait::ConstantLike, Trait::Repeats, Trait::Terminator];
        if self.is_large && self.def(op).is_some_and(|def| Trait::HEAVY.into_iter().any(|wanted| def.has(wanted))) {
            Tone::Heavy
        } else if self.symbols(op).next().is_some() {
            Tone::Symbol
        } else if quiet.into_iter().any(|wanted| self.has(op, wanted)) || (ends_block && ir[op].is_inferred()) {
            Tone::Quiet
        } else if ir[op].results().is_empty() && ir[op].regions().is_empty() {
            Tone::Effect
        } else if self.has(op, Trait::Elementwise) {
            Tone::Elementwise
        } else {
            Tone::Plain
        }
    }

    /// The symbol that `op` defines, or else those that it refers to.
    pub fn symbols(&self, op: OpId) -> impl Iterator<Item = &'a str> + use<'a> {
        let ir = self.ir;
        let defined = symbol_name(ir, op);
        let referred = ir.attrs(op).filter(move |_| defined.is_none()).filter_map(|attr| match &ir[attr.value] {
            Attr::Symbol(path) => path.last().map(|&name| &ir[name]),
            _ => wrapped_callee(ir, attr),
        });
        defined.into_iter().chain(referred)
    }

    /// The one thing worth saying about `op` beside its name. May be empty.
    pub fn detail(&self, op: OpId) -> String {
        let ir = self.ir;
        let symbols: Vec<String> = self.symbols(op).take(3).map(|name| format!("@{name}")).collect();
        if !symbols.is_empty() {
            return clip(&symbols.join(" "), NAME_LIMIT);
        }
        if self.has(op, Trait::ConstantLike) {
            return self.constant(op);
        }
        // The table lists the attributes that matter most first.
        let declared = self.def(op).map(|def| &def.attrs[..]).unwrap_or_default();
        let mut attrs: Vec<_> = ir.attrs(op).map(|attr| (&ir[attr.name], attr.value)).collect();
        attrs.order_by_key(|&(name, _)| declared.iter().position(|def| def.name == name).unwrap_or(usize::MAX));
        let telling = attrs.into_iter().filter_map(|(name, attr)| {
            let def = declared.iter().find(|def| def.name == name);
            let value = short_attr(ir, attr)?;
            let is_default =
                def.and_then(|def| def.default.as_ref()).is_some_and(|text| *text == ir.context.attr_text(attr));
            let is_dull =
                name.len() < 2 || name.starts_with('_') || name.contains('.') || name.ends_with("SegmentSizes");
            match (&ir[attr], def.map(|def| &def.kind)) {
                _ if is_default || is_dull || matches!(&*value, "false" | "[]" | "\"\"" | "\"NONE\"") => None,
                (Attr::Number(number, _), Some(AttrKind::Enum(cases))) => {
                    cases.cases.iter().find(|(_, case)| number.as_int() == Some(*case)).map(|(name, _)| name.clone())
                }
                (Attr::Unit, _) => Some(name.to_string()),
                (Attr::Opaque { .. }, _) => Some(value),
                (Attr::String(case), _)
                    if case.iter().any(u8::is_ascii_uppercase) && !case.iter().any(u8::is_ascii_lowercase) =>
                {
                    Some(value.replace('"', ""))
                }
                _ => Some(format!("{name} {value}")).filter(|text| text.chars().count() <= DETAIL_LIMIT),
            }
        });
        // A case such as `RELU` or `slt` says more than a name with a number.
        clip(&telling.min_by_key(|text| text.contains(' ')).unwrap_or_default(), DETAIL_LIMIT)
    }

    pub fn value_name(&self, value: ValueId) -> String {
        let name = self.ir.value_name(value).unwrap_or_else(|| match self.ir[value].def() {
            Def::Argument(_, index) => format!("arg {index}"),
            _ => "unnamed".into(),
        });
        // A listing quotes the text, and so keeps its names.
        let is_numbered = name.starts_with("%arg") && !self.options.control_flow;
        match argument_name(self.ir, value).filter(|_| is_numbered) {
            Some(own) => clip_middle(own, DETAIL_LIMIT),
            None => clip(&name, LABEL_LIMIT),
        }
    }

    /// The value of a constant op, in a few characters.
    fn constant(&self, op: OpId) -> String {
        let ir = self.ir;
        let value = ir
            .attr(op, "value")
            .or_else(|| ir.attr(op, crate::syntax::UNNAMED_LITERAL))
            .or_else(|| ir.attrs(op).next().map(|attr| attr.value));
        value.and_then(|value| short_attr(ir, value)).map_or_else(|| "const".into(), |text| clip(&text, 16))
    }
}

/// Whether `op` has ops inside it, though the text spells neither them nor a region.
pub(super) fn has_implicit_body(ir: &Ir, op: OpId) -> bool {
    let mut inner = ir.blocks_of(op).flat_map(|block| ir.ops_in(block)).peekable();
    let is_spelled = ir[op].regions().iter().any(|&region| ir[region].span().is_some());
    !is_spelled && inner.peek().is_some() && inner.all(|op| ir[op].origin() == Origin::Implicit)
}

/// `branch` for `branches`, `case` for `caseRegions`.
fn singular(name: &str) -> &str {
    let one = name.strip_suffix("es").filter(|stem| stem.ends_with("ch")).or(name.strip_suffix('s')).unwrap_or(name);
    one.trim_end_matches("Region")
}

pub(super) fn clip(text: &str, limit: usize) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut short: String = chars.by_ref().take(limit).collect();
    if chars.next().is_some() {
        short.pop();
        short.push('…');
    }
    short
}

/// For a name, whose end may be all that tells it from others.
fn clip_middle(text: &str, limit: usize) -> String {
    match text.char_indices().rev().nth(limit / 2 - 1).filter(|_| text.chars().count() > limit) {
        Some((tail, _)) => clip(text, limit / 2) + &clip(&text[tail..], limit),
        None => clip(text, limit),
    }
}

fn short_number(ir: &Ir, number: Number, ty: TypeId) -> String {
    match number {
        Number::Int(value) if matches!(ir[ty], Type::Integer { width: 1, .. }) => (value != 0).to_string(),
        Number::Int(value) => value.to_string(),
        Number::Float(bits) => {
            // The shortest digits that tell it from its neighbours, as far as single precision goes.
            let value = f64::from_bits(bits);
            let single = value as f32;
            if single.is_normal() { format!("{single:?}") } else { format!("{value:?}") }
        }
    }
}

/// An attribute without its type, if it is simple enough to read at a glance.
fn short_attr(ir: &Ir, attr: AttrId) -> Option<String> {
    const MOST_ITEMS: usize = 6;
    let list = |items: &mut dyn ExactSizeIterator<Item = Option<String>>| {
        let items = Some(items).filter(|items| items.len() <= MOST_ITEMS)?;
        Some(format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(", ")))
    };
    let numbers = |values: &[Number], ty| list(&mut values.iter().map(|&value| Some(short_number(ir, value, ty))));
    match &ir[attr] {
        Attr::Unit => Some(String::new()),
        Attr::Number(number, ty) => Some(short_number(ir, *number, *ty)),
        Attr::String(bytes) if bytes.len() <= DETAIL_LIMIT => Some(ir.context.attr_text(attr)),
        Attr::Array(items) if items.iter().all(|&item| matches!(ir[item], Attr::Number(..))) => {
            list(&mut items.iter().map(|&item| short_attr(ir, item)))
        }
        Attr::DenseArray { element, values } => numbers(values, *element),
        Attr::Dense { ty, values } => match values[..] {
            [splat] => Some(short_number(ir, splat, ir.context.element_type(*ty))),
            _ => numbers(values, ir.context.element_type(*ty)),
        },
        Attr::Opaque { text, .. } if text.0.len() <= 64 && text.0.starts_with("dense<") => {
            text.0.strip_prefix("dense<")?.strip_suffix('>').map(String::from)
        }
        // An enum, such as `#stablehlo<comparison_direction LT>`, shows as its case.
        _ => ir.context.attr_parameters(attr)?.keyword(&ir.context).filter(|&case| case != "none").map(String::from),
    }
}

/// The name of a dialect's type, without its dialect and parameters.
fn mnemonic(ir: &Ir, ty: TypeId) -> Option<&str> {
    ir.context.type_parameters(ty).map(|parameters| parameters.mnemonic())
}

pub(crate) fn hue(ir: &Ir, value: ValueId) -> Hue {
    let element = ir[value].ty().map(|ty| ir.context.element_type(ty));
    match element.map(|ty| &ir[ty]) {
        Some(Type::Float(_) | Type::Complex(_)) => Hue::Float,
        Some(Type::Integer { width: 1, .. }) => Hue::Boolean,
        Some(Type::Integer { .. } | Type::Index) => Hue::Integer,
        Some(Type::Quantized(_)) => Hue::Quantized,
        _ if matches!(element.and_then(|ty| mnemonic(ir, ty)), Some("control" | "token")) => Hue::Control,
        _ => Hue::Other,
    }
}

/// For a dialect's type that is only a shape and an element of a dialect, as `!vhlo.tensor_v1<2x3x!vhlo.f32_v1>` is.
fn shaped_label(text: &str) -> Option<String> {
    let (sizes, element) = text.split_once('<')?.1.strip_suffix('>')?.split_once("x!")?;
    let is_plain = sizes.chars().all(|c| c.is_ascii_digit() || "?x".contains(c)) && !element.contains([',', '<']);
    let element = element.split_once('.').filter(|_| is_plain)?.1;
    Some(clip(&format!("{}×", sizes.replace('x', "×")), DETAIL_LIMIT) + &clip(element, LABEL_LIMIT))
}

/// `8×128×f32`, `?×4×q8`, `memref 4×i8`.
fn short_type(ir: &Ir, ty: TypeId) -> String {
    match &ir[ty] {
        Type::Shaped(shaped) => {
            let mut text = String::from(match shaped.kind {
                ShapedKind::Tensor => "",
                ShapedKind::MemRef => "memref ",
                ShapedKind::Vector => "vector ",
            });
            for dim in shaped.shape.iter().flatten() {
                let _ = match dim {
                    Dim::Static(size) => write!(text, "{size}×"),
                    Dim::Scalable(size) => write!(text, "[{size}]×"),
                    Dim::Dynamic => write!(text, "?×"),
                };
            }
            clip(&(text + if shaped.shape.is_none() { "*×" } else { "" }), DETAIL_LIMIT)
                + &short_type(ir, shaped.element)
        }
        Type::Quantized(quantized) => match quantized.storage {
            Some((bits, Signedness::Unsigned)) => format!("qu{bits}"),
            Some((bits, _)) => format!("q{bits}"),
            None => "quant".into(),
        },
        Type::Opaque(text) if let Some(label) = shaped_label(&text.0) => label,
        Type::Opaque(text) => {
            let name = mnemonic(ir, ty).unwrap_or(&text.0);
            let parameters = text.0.find('<').map_or("", |at| &text.0[at..]);
            let fits = name.len() + parameters.len() <= LABEL_LIMIT;
            clip(
                &format!(
                    "{name}{}",
                    if fits {
                        parameters
                    } else if parameters.is_empty() {
                        ""
                    } else {
                        "<…>"
                    }
                ),
                DETAIL_LIMIT,
            )
        }
        _ => clip(&ir.context.type_preview(ty, LABEL_LIMIT), LABEL_LIMIT),
    }
}

/// The strings of a scene, each stored once.
pub(super) struct Words<'a> {
    pub describer: &'a Describer<'a>,
    pub strings: String,
    known: FxHashMap<String, Text>,
    types: FxHashMap<Option<TypeId>, Text>,
    /// Details and constants by what decides them: the op's name, properties and attributes.
    details: FxHashMap<(Name, AttrId, AttrId), Text>,
}

impl<'a> Words<'a> {
    pub fn new(describer: &'a Describer<'a>) -> Self {
        let known = Default::default();
        let types = Default::default();
        let details = Default::default();
        Self { describer, strings: String::new(), known, types, details }
    }

    pub fn get(&self, text: Text) -> &str {
        &self.strings[text.start as usize..text.end as usize]
    }

    pub fn add(&mut self, text: &str) -> Text {
        self.known.get(text).copied().unwrap_or_else(|| self.add_whole(&clip(text, 2 * DETAIL_LIMIT)))
    }

    /// For a text that has been clipped.
    pub fn add_whole(&mut self, text: &str) -> Text {
        if let Some(&known) = self.known.get(text) {
            return known;
        }
        let start = self.strings.len() as u32;
        self.strings.push_str(text);
        let added = Text { start, end: self.strings.len() as u32 };
        self.known.insert(text.into(), added);
        added
    }

    pub fn op_name(&mut self, op: OpId) -> Text {
        let name = self.describer.ir.op_name(op);
        if name.len() <= NAME_LIMIT { self.add(name) } else { self.add(&clip_middle(name, NAME_LIMIT)) }
    }

    /// Where a sharding changes, that is the thing to say.
    pub fn detail_or_resharding(&mut self, op: OpId) -> Text {
        match resharding(self.describer.ir, op) {
            Some((before, after)) => self.add(&format!("{} → {after}", before.as_deref().unwrap_or("?"))),
            None => self.detail(op),
        }
    }

    pub fn sharded_type_of(&mut self, value: ValueId) -> Text {
        let ty = self.type_of(value);
        let Some(sharding) = sharding(self.describer.ir, value) else { return ty };
        self.add(&format!("{} {}", self.get(ty), clip(&sharding, DETAIL_LIMIT)))
    }

    pub fn detail(&mut self, op: OpId) -> Text {
        let data = &self.describer.ir[op];
        let key = (data.name(), data.properties(), data.attributes());
        let text = self.details.get(&key).copied().unwrap_or_else(|| self.add(&self.describer.detail(op)));
        self.details.insert(key, text);
        text
    }

    pub fn type_of(&mut self, value: ValueId) -> Text {
        let ir = self.describer.ir;
        let ty = ir[value].ty();
        let known = self.types.get(&ty).copied();
        let text = known.unwrap_or_else(|| self.add(&ty.map_or_else(|| "unknown".into(), |ty| short_type(ir, ty))));
        self.types.insert(ty, text);
        text
    }

    pub fn name_of(&mut self, value: ValueId) -> Text {
        self.add(&self.describer.value_name(value))
    }
}
