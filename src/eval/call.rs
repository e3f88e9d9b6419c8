//! What a kernel asks of its op: operands, result types, regions, and parameters.
//!
//! A kernel knows a parameter by one name. It is the attribute of that name, unless the row binds the name to another
//! attribute, to an operand or to a literal.

use super::data::{
    Done, Element, Memory, Mode, Numbers, Scalar, Stop, Tensor, Value, ValueType, count, undefined, unsupported,
};
use super::machine::{Call, Values};
use super::program::Region;
use crate::ir::{Attr, AttrId, Context, ParameterValue};

/// Sizes, offsets and strides are cut to this, which no tensor reaches, so that arithmetic on them cannot overflow.
const LARGEST_SIZE: i64 = 1 << 30;
/// Stands for an operand in a list of sizes.
const DYNAMIC: i64 = i64::MIN;

pub fn bounded(size: i64) -> i64 {
    size.clamp(-LARGEST_SIZE, LARGEST_SIZE)
}

pub fn one(value: impl Into<Value>) -> Values {
    Ok(vec![value.into()])
}

pub fn all(tensors: Vec<Tensor>) -> Values {
    Ok(tensors.into_iter().map(Value::from).collect())
}

pub fn lacks(name: &str) -> Stop {
    unsupported(format!("cannot be evaluated: its `{name}` is missing or of an unknown form"))
}

pub fn lookup(context: &Context, dictionaries: [AttrId; 2], name: &str) -> Option<AttrId> {
    dictionaries.into_iter().find_map(|dictionary| context.lookup(dictionary, name))
}

enum Parameter<'v> {
    Attr(AttrId),
    Operand(&'v Tensor),
    Literal(&'static str),
}

impl<'a> Call<'_, 'a> {
    pub fn context(&self) -> &'a Context {
        self.machine.context
    }

    pub fn spend(&mut self, work: u64) -> Done {
        self.machine.state.spend(work)
    }

    pub fn operand(&self, index: usize) -> Done<&Value> {
        self.operands.get(index).ok_or_else(|| unsupported("cannot be evaluated: it has too few operands"))
    }

    pub fn tensor(&self, index: usize) -> Done<&Tensor> {
        self.operand(index)?.tensor().ok_or_else(|| unsupported(format!("cannot be evaluated on its operand {index}")))
    }

    /// Takes the operand away, so that it can be changed in place.
    pub fn take_tensor(&mut self, index: usize) -> Done<Tensor> {
        let tensor = self.tensor(index)?.clone();
        self.operands[index] = Value::Nothing;
        Ok(tensor)
    }

    pub fn tensors(&self, range: std::ops::Range<usize>) -> Done<Vec<Tensor>> {
        range.map(|index| self.tensor(index).cloned()).collect()
    }

    pub fn all_tensors(&self) -> Done<Vec<Tensor>> {
        self.tensors(0..self.operands.len())
    }

    pub fn memory(&self, index: usize) -> Done<&Memory> {
        match self.operand(index)? {
            Value::Memory(memory) => Ok(memory),
            _ => Err(unsupported(format!("cannot be evaluated: its operand {index} is no memref"))),
        }
    }

    pub fn shape(&self, index: usize) -> Done<&[i64]> {
        self.operand(index)?.shape().ok_or_else(|| unsupported(format!("cannot be evaluated on its operand {index}")))
    }

    /// An operand that is one integer.
    pub fn index(&self, index: usize) -> Done<i64> {
        let tensor = self.tensor(index)?;
        tensor.only()?;
        Ok(tensor.ints()?[0])
    }

    /// The operands from that one on, each one integer.
    pub fn indices(&self, first: usize) -> Done<Vec<i64>> {
        (first..self.operands.len()).map(|index| self.index(index)).collect()
    }

    pub fn result_type(&self, index: usize) -> Done<&'a Numbers> {
        match self.instruction.results.get(index).map(|slot| &*slot.ty) {
            Some(ValueType::Numbers(numbers)) => Ok(numbers),
            Some(ValueType::Unknown(text)) => Err(unsupported(format!("cannot be evaluated on the type {text}"))),
            _ => Err(unsupported(format!("cannot be evaluated: its result {index} is not of numbers"))),
        }
    }

    /// The type that the first result is computed in.
    pub fn element(&self) -> Done<Element> {
        self.result_type(0).map(Numbers::expressed)
    }

    /// That of the first result. The operands from `first` on give its dynamic sizes.
    pub fn sized_shape(&self, first: usize) -> Done<Vec<i64>> {
        let dims = self.result_type(0)?.shape.as_ref().ok_or_else(|| lacks("rank"))?;
        let mut operands = first..;
        let size = |dim: &Option<i64>| dim.map_or_else(|| self.index(operands.next().unwrap_or(first)), Ok);
        let shape: Vec<_> = dims.iter().map(size).collect::<Done<_>>()?;
        count(&shape).map(|_| shape)
    }

    /// The parameter `shape`, or else the static shape of the first result.
    pub fn result_shape(&self) -> Done<Vec<i64>> {
        match self.row.has("shape") {
            true => self.ints("shape"),
            false => self.result_type(0)?.static_shape().ok_or_else(|| unsupported("needs a static result shape")),
        }
    }

    pub fn mode(&self) -> Mode {
        let flags = self.instruction.flags;
        Mode {
            reading: self.row.reading,
            no_signed_wrap: flags.no_signed_wrap,
            no_unsigned_wrap: flags.no_unsigned_wrap,
            is_exact: flags.is_exact,
            never_traps: self.row.has("never-traps"),
            saturates_booleans: self.row.has("saturates-booleans"),
        }
    }

    fn parameter(&self, name: &'static str) -> Option<Parameter<'_>> {
        let binding = self.row.option(name).unwrap_or(name);
        if let Some(number) = binding.strip_prefix('%') {
            let index = if number == "last" { self.operands.len().checked_sub(1) } else { number.parse().ok() };
            return self.operands.get(index?)?.tensor().map(Parameter::Operand);
        }
        let (attribute, default) = binding.split_once('|').map_or((binding, None), |(it, default)| (it, Some(default)));
        let attr = lookup(self.context(), self.instruction.dictionaries, attribute);
        attr.map(Parameter::Attr).or(default.map(Parameter::Literal))
    }

    pub fn has(&self, name: &'static str) -> bool {
        self.parameter(name).is_some()
    }

    pub fn attr(&self, name: &'static str) -> Option<AttrId> {
        if let Parameter::Attr(attr) = self.parameter(name)? { Some(attr) } else { None }
    }

    /// One integer or many, in any of the forms that dialects keep them in.
    pub fn exact_ints(&self, name: &'static str) -> Done<Vec<i64>> {
        let context = self.context();
        match self.parameter(name).ok_or_else(|| lacks(name))? {
            Parameter::Operand(tensor) => tensor.ints(),
            Parameter::Literal(text) => text.split(',').map(|word| word.parse().map_err(|_| lacks(name))).collect(),
            Parameter::Attr(attr) => match context.as_ints(attr) {
                Some(ints) => Ok(ints),
                None => Tensor::of_attr(context, attr).and_then(|tensor| tensor.ints()).map_err(|_| lacks(name)),
            },
        }
    }

    /// The same for sizes, offsets and dimensions.
    pub fn ints(&self, name: &'static str) -> Done<Vec<i64>> {
        Ok(self.exact_ints(name)?.into_iter().map(bounded).collect())
    }

    /// `length` integers, which are all `default` if the op has none.
    pub fn ints_or(&self, name: &'static str, default: i64, length: usize) -> Done<Vec<i64>> {
        match if self.has(name) { self.ints(name)? } else { Vec::new() } {
            ints if ints.is_empty() => Ok(vec![default; length]),
            ints if ints.len() == length => Ok(ints),
            _ => Err(undefined(format!("has a `{name}` of the wrong length"))),
        }
    }

    pub fn int(&self, name: &'static str) -> Done<i64> {
        if let [only] = self.ints(name)?[..] { Ok(only) } else { Err(undefined(format!("needs one `{name}`"))) }
    }

    pub fn int_or(&self, name: &'static str, default: i64) -> Done<i64> {
        if self.has(name) { self.int(name) } else { Ok(default) }
    }

    /// A boolean or a unit attribute.
    pub fn flag(&self, name: &'static str) -> bool {
        self.attr(name) == Some(AttrId::UNIT) || self.int(name).is_ok_and(|value| value != 0)
    }

    pub fn float(&self, name: &'static str) -> Done<f64> {
        let value = match self.parameter(name).ok_or_else(|| lacks(name))? {
            Parameter::Operand(tensor) => Some(tensor.only()?.real()),
            Parameter::Literal(text) => text.parse().ok(),
            Parameter::Attr(attr) => self.context().as_number(attr).map(|number| Scalar::from(number).real()),
        };
        value.ok_or_else(|| lacks(name))
    }

    /// A string, or the case of a dialect's enum.
    pub fn word(&self, name: &'static str) -> Option<&'a str> {
        let context = self.context();
        match self.parameter(name)? {
            Parameter::Literal(text) => Some(text),
            Parameter::Attr(attr) => context.as_str(attr).or_else(|| context.attr_parameters(attr)?.keyword(context)),
            Parameter::Operand(_) => None,
        }
    }

    /// The same, where a number stands for one of `cases`.
    pub fn case(&self, name: &'static str, cases: &'static str) -> Done<&'a str> {
        let numbered = || cases.split_whitespace().nth(self.int(name).ok()?.try_into().ok()?);
        self.word(name).or_else(numbered).ok_or_else(|| lacks(name))
    }

    /// The integers of `key = ...` inside a dialect's attribute; none if it lacks that key.
    pub fn field(&self, name: &'static str, key: &str) -> Done<Vec<i64>> {
        let context = self.context();
        let parameters = self.attr(name).and_then(|attr| context.attr_parameters(attr)).ok_or_else(|| lacks(name))?;
        let ints = match parameters.get(context, key) {
            Some(&ParameterValue::Attr(attr)) => context.as_ints(attr).or_else(|| Some(vec![context.as_int(attr)?])),
            other => other.is_none().then(Vec::new),
        };
        Ok(ints.ok_or_else(|| lacks(key))?.into_iter().map(bounded).collect())
    }

    /// The members of an array attribute.
    pub fn list(&self, name: &'static str) -> Done<&'a [AttrId]> {
        match self.attr(name).map(|attr| &self.context()[attr]) {
            Some(Attr::Array(members)) => Ok(members),
            _ => Err(lacks(name)),
        }
    }

    /// Lists of integers whose dynamic members are the operands from `first` on.
    pub fn mixed<const N: usize>(&self, names: [&'static str; N], mut first: usize) -> Done<[Vec<i64>; N]> {
        let mut lists = [const { Vec::new() }; N];
        for (list, name) in lists.iter_mut().zip(names) {
            *list = self.exact_ints(name)?;
            for member in list.iter_mut().filter(|member| **member == DYNAMIC) {
                *member = self.index(first)?;
                first += 1;
            }
        }
        Ok(lists)
    }

    /// The same for sizes and offsets.
    pub fn mixed_sizes<const N: usize>(&self, names: [&'static str; N], first: usize) -> Done<[Vec<i64>; N]> {
        Ok(self.mixed(names, first)?.map(|list| list.into_iter().map(bounded).collect()))
    }

    pub fn region(&self, index: usize) -> Done<&'a Region> {
        self.instruction.regions.get(index).ok_or_else(|| unsupported("cannot be evaluated: it lacks a region"))
    }

    /// How many regions it has, or functions in their place.
    pub fn bodies(&self) -> usize {
        self.instruction.regions.len().max(self.instruction.callees.len())
    }

    /// Runs one of them. An empty region yields nothing.
    pub fn invoke(&mut self, body: usize, args: Vec<Value>) -> Values {
        match self.instruction.callees.get(body) {
            Some(&Some(callee)) => self.machine.run_function(callee, args),
            Some(None) => Err(unsupported("cannot be evaluated: the function that it calls has no body here")),
            None if self.region(body)?.blocks.is_empty() => Ok(Vec::new()),
            None => self.machine.run_region(self.region(body)?, args),
        }
    }
}
