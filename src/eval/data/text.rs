//! Values as text, in both directions.

use std::fmt;

use super::element::{Complex, Element, Scalar};
use super::tensor::Tensor;
use super::types::{Numbers, ValueType};
use super::value::Value;
use super::view::View;
use crate::ir::FloatKind;

/// Such as `2x3`.
pub fn shape_text(shape: &[i64]) -> String {
    if shape.is_empty() { "scalar".into() } else { shape.iter().map(i64::to_string).collect::<Vec<_>>().join("x") }
}

/// Such as `[1, 0]`, for a place in row-major order; nothing for a scalar.
pub fn subscript(shape: &[i64], place: usize) -> String {
    let strides = View::of(shape).strides;
    let index: Vec<_> = strides.iter().zip(shape).map(|(stride, size)| place as i64 / stride % size).collect();
    if index.is_empty() { String::new() } else { format!("{index:?}") }
}

/// With the fewest digits that give the same value back.
fn float_text(kind: FloatKind, value: f64) -> String {
    let rounded = (0..17).filter_map(|digits| format!("{value:.digits$e}").parse::<f64>().ok());
    // A whole number reads better in full, though fewer digits would round to it.
    let is_whole = value.fract() == 0.0 && value.abs() < 1e7;
    let shortest = rounded.filter(|_| !is_whole).find(|&short| kind.round(short) == value);
    format!("{:?}", shortest.unwrap_or(value))
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Element::Int { width, is_unsigned } => {
                write!(f, "{}i{width}", if is_unsigned && width > 1 { "u" } else { "" })
            }
            Element::Float(kind) => f.write_str(kind.name()),
            Element::Complex(kind) => write!(f, "complex<{}>", kind.name()),
        }
    }
}

impl Element {
    /// A number of this type.
    pub fn text(self, scalar: Scalar) -> String {
        let float = |value| float_text(self.float_kind().unwrap_or(FloatKind::F64), value);
        match scalar {
            Scalar::Int(value) if self == Element::BOOL => (value != 0).to_string(),
            Scalar::Int(value) => value.to_string(),
            Scalar::Float(value) => float(value),
            Scalar::Complex(value) => format!("({}, {})", float(value.re), float(value.im)),
            Scalar::Poison => "poison".into(),
        }
    }

    fn parse(self, word: &str) -> Result<Scalar, String> {
        let bits = word.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
        let scalar = match (self, word) {
            (_, "poison") => Some(Scalar::Poison),
            _ if bits.is_some() => bits.filter(|bits| bits >> (self.width() - 1) <= 1).map(|bits| self.decode(bits)),
            (Element::BOOL, "true" | "false") => Some(Scalar::Int((word == "true").into())),
            (Element::Int { is_unsigned, .. }, _) => {
                let range = if is_unsigned { 0 } else { self.range().0 }..=self.with_sign(true).range().1;
                word.parse().ok().filter(|value| range.contains(value)).map(Scalar::Int)
            }
            _ => word.parse().ok().map(Scalar::Float),
        };
        scalar.ok_or_else(|| format!("`{word}` is no {self}"))
    }
}

impl Tensor {
    /// Whether all elements have the same bits.
    pub(crate) fn is_uniform(&self) -> bool {
        let parts = self.element().parts();
        let words = self.words();
        words.chunks(parts).enumerate().all(|(at, it)| *it == words[..parts] && self.is_poison(at) == self.is_poison(0))
    }

    /// Nested lists, cut after `most` numbers. Whole, it can be given back as an input.
    pub fn text(&self, most: usize) -> String {
        let numbers = self.numbers(most);
        if numbers.ends_with('…') {
            self.sparse().unwrap_or_else(|| format!("{numbers} ({})", self.summary()))
        } else {
            numbers
        }
    }

    /// For one that has few elements but zeros, as a shrunk counterexample does.
    fn sparse(&self) -> Option<String> {
        const MOST: usize = 6;
        let element = self.element();
        let zero = Tensor::splat(element, &[], Scalar::Int(0)).ok()?;
        let words = self.words().chunks(element.parts()).enumerate();
        let others = words.filter(|&(at, words)| words != zero.words() || self.is_poison(at)).take(MOST + 1);
        let entry = |(at, _)| format!("{} = {}", subscript(self.shape(), at), element.text(self.get(at)));
        let entries: Vec<_> = others.map(entry).collect();
        (entries.len() <= MOST).then(|| format!("{} zeros, but {}", shape_text(self.shape()), entries.join(", ")))
    }

    /// The same, without a summary where it is cut.
    pub(crate) fn numbers(&self, most: usize) -> String {
        let element = self.element();
        if self.count() == 0 || self.count() > 4 && self.is_uniform() {
            let number = self.scalars().next().map(|scalar| element.text(scalar)).unwrap_or_default();
            return format!("dense<{number}> : tensor<{}x{element}>", shape_text(self.shape()));
        }
        let view = self.view();
        let spans = || view.shape.iter().zip(&view.strides).map(|(size, stride)| (size * stride) as usize);
        let brackets = |index: usize| spans().filter(|span| index.is_multiple_of(*span)).count();
        let items = self.scalars().take(most).enumerate().map(|(index, scalar)| {
            format!("{}{}{}", "[".repeat(brackets(index)), element.text(scalar), "]".repeat(brackets(index + 1)))
        });
        items.chain((self.count() > most).then(|| "…".into())).collect::<Vec<_>>().join(", ")
    }

    /// Its shape, its range and how many elements are not numbers.
    pub fn summary(&self) -> String {
        format!("{}: {}", shape_text(self.shape()), self.outline())
    }

    /// The same without the shape. Floats have three digits.
    pub(crate) fn outline(&self) -> String {
        let mut range: Option<[Scalar; 2]> = None;
        let mut nans = 0;
        let mut poisons = 0;
        let weight = if self.is_splat() { self.count() } else { 1 };
        for scalar in self.stored() {
            match (scalar, &mut range) {
                (Scalar::Poison, _) => poisons += weight,
                _ if scalar.is_nan() => nans += weight,
                (_, None) => range = Some([scalar; 2]),
                (_, Some([least, _])) if scalar.real() < least.real() => *least = scalar,
                (_, Some([_, most])) if scalar.real() > most.real() => *most = scalar,
                _ => {}
            }
        }
        let rough = |end: Scalar| match end {
            Scalar::Int(_) => self.element().text(end),
            _ => format!("{:?}", format!("{:.2e}", end.real()).parse().unwrap_or(end.real())),
        };
        let range = range.map(|ends| match ends.map(rough) {
            [least, _] if ends[0] == ends[1] => format!("all {least}"),
            [least, most] => format!("{least} to {most}"),
        });
        let counts = [(nans, "NaN"), (poisons, "poison")].into_iter().filter(|it| it.0 > 0);
        let parts: Vec<_> = range.into_iter().chain(counts.map(|(count, what)| format!("{count} {what}"))).collect();
        if parts.is_empty() { "empty".into() } else { parts.join(", ") }
    }
}

impl Value {
    /// See [`Tensor::text`].
    pub fn text(&self, most: usize) -> String {
        match self.frozen() {
            Ok(Value::Tensor(tensor)) => tensor.text(most),
            Ok(Value::Tuple(all)) => format!("({})", all.iter().map(|it| it.text(most)).collect::<Vec<_>>().join(", ")),
            Ok(_) => "none".into(),
            Err(_) => "freed".into(),
        }
    }
}

/// A number, nested lists of them, or MLIR's `dense<...> : tensor<...>`. One number fills a static shape.
pub fn parse(text: &str, ty: &ValueType) -> Result<Value, String> {
    let ValueType::Numbers(numbers) = ty else { return Err("only numbers, tensors and memrefs can be given".into()) };
    let (literal, spelled_type) = text.split_once(':').unwrap_or((text, ""));
    let literal = literal.trim();
    let literal = literal.strip_prefix("dense<").and_then(|rest| rest.strip_suffix('>')).unwrap_or(literal);
    let sizes = |(_, dims): (&str, &str)| dims.split('x').map_while(|size| size.trim().parse().ok()).collect();
    let spelled_shape: Option<Vec<i64>> = spelled_type.split_once('<').map(sizes);
    let scalars = scalars(literal, numbers)?;
    let listed = listed_shape(literal, numbers.element.parts())?;
    let is_flat = listed.len() <= 1;
    let shape = spelled_shape.or(numbers.static_shape().filter(|_| is_flat)).unwrap_or(listed);
    if !numbers.admits(&shape) {
        return Err(format!("the shape {} does not fit the type", shape_text(&shape)));
    }
    let count = scalars.len();
    match Tensor::new(numbers.element, &shape, scalars) {
        Ok(tensor) if count == tensor.count() || !literal.contains('[') => Ok(tensor.into()),
        _ => Err(format!("{count} numbers do not fill the shape {}", shape_text(&shape))),
    }
}

fn scalars(literal: &str, numbers: &Numbers) -> Result<Vec<Scalar>, String> {
    let words = literal.split(|c: char| c.is_whitespace() || "[](),".contains(c)).filter(|word| !word.is_empty());
    let parts: Vec<_> = words.map(|word| numbers.element.parse(word)).collect::<Result<_, _>>()?;
    match numbers.element {
        Element::Complex(_) if !parts.len().is_multiple_of(2) => Err("a complex number is written `(1.0, 2.0)`".into()),
        Element::Complex(_) => {
            Ok(parts.chunks(2).map(|it| Scalar::Complex(Complex::new(it[0].real(), it[1].real()))).collect())
        }
        _ => Ok(parts),
    }
}

/// The lengths of the lists at each depth. Numbers without brackets are one list, unless there is just one.
fn listed_shape(literal: &str, parts: usize) -> Result<Vec<i64>, String> {
    let spaced = literal.replace('[', " [ ").replace(']', " ] ");
    let mut lengths: Vec<Option<usize>> = Vec::new();
    // How many numbers' words the whole text and each open list have so far; a list counts as one number.
    let mut open = vec![0];
    for word in spaced.split(|c: char| c.is_whitespace() || "(),".contains(c)).filter(|word| !word.is_empty()) {
        let depth = open.len() - 1;
        match word {
            "[" => {
                open[depth] += parts;
                open.push(0);
                lengths.resize(lengths.len().max(depth + 1), None);
            }
            "]" if depth == 0 => return Err("a `]` closes nothing".into()),
            "]" if *lengths[depth - 1].get_or_insert(open[depth]) != open[depth] => {
                return Err("the lists are not all of one length".into());
            }
            "]" => _ = open.pop(),
            _ => open[depth] += 1,
        }
    }
    let [outermost] = open[..] else { return Err("a `[` is not closed".into()) };
    let lengths = (outermost != parts).then_some(outermost).into_iter().chain(lengths.into_iter().flatten());
    Ok(lengths.map(|length| (length / parts) as i64).collect())
}
