//! Custom syntax that a table describes: one interpreter of the assembly format, and the directives that it calls.

mod affine;
mod bind;
mod directives;
mod hlo;
mod interpret;
mod llvm;
mod spelled;

pub(super) use bind::complete;

use super::draft::{Argument, Body, Draft, Head, Yields};
use super::text::Parser;
use crate::dialect::format::Param;
use crate::dialect::{OpDef, Var};
use crate::ir::{AttrId, NamedAttr, TypeId};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Failure {
    /// The text does not fit; the parser knows where.
    Expectation,
    /// The table has no syntax for the op, or its syntax needs C++.
    Unsupported,
}

/// One thing that the text has said. Trying another way to read it only takes dropping the latest of these.
enum Event {
    Operand(Var, Span),
    /// The type of the next operand or result of a group.
    Type(Var, TypeId),
    /// The type of all of a group.
    TypeOfAll(Var, TypeId),
    Attr(NamedAttr),
    Property(NamedAttr),
    Region(Var, Body),
    /// An argument of a region, and the group that has its type.
    Argument(usize, Argument, Option<Var>),
    Successor(Var, Span),
    Yields(Yields),
    /// Some attribute was passed over.
    Approximate,
}

struct Interpreter<'p, 'a> {
    parser: &'p mut Parser<'a>,
    def: &'a OpDef,
    head: &'p Head,
    events: Vec<Event>,
    /// In a `list`, a variadic stands for one item.
    in_list: bool,
    is_unsupported: bool,
    /// Whether an attribute of unknown syntax was taken to be absent, so that a expectation may be no fault of the text.
    has_assumed: bool,
    /// Alternatives in each other can take time without end, and tables come from users.
    fuel: usize,
}

/// Reads what follows the name of an op.
pub(super) fn read<'a>(parser: &mut Parser<'a>, def: &'a OpDef, head: &Head) -> Result<Draft, Failure> {
    let format = def.format.as_ref().ok_or(Failure::Unsupported)?;
    let fuel = 100_000 + 16 * parser.rest().len();
    let mut interpreter = Interpreter {
        parser,
        def,
        head,
        events: Vec::new(),
        in_list: false,
        is_unsupported: false,
        has_assumed: false,
        fuel,
    };
    let draft = interpreter.elements(format).and_then(|()| interpreter.bind());
    match draft {
        _ if interpreter.is_unsupported => Err(Failure::Unsupported),
        None if interpreter.has_assumed => Err(Failure::Unsupported),
        draft => draft.ok_or(Failure::Expectation),
    }
}

/// What directives build on.
impl<'a> Interpreter<'_, 'a> {
    /// Runs `read`; if it fails, it is as if it had not run.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, events) = (self.parser.at, self.events.len());
        let result = read(self);
        if result.is_none() {
            self.parser.at = at;
            self.events.truncate(events);
        }
        result
    }

    fn unsupported<T>(&mut self) -> Option<T> {
        self.is_unsupported = true;
        None
    }

    /// Items between commas up to `close`, which is consumed.
    fn list_until<T>(&mut self, close: &'a str, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.parser.eat(close) {
            if !items.is_empty() {
                self.parser.expect(",").or_else(|| self.parser.expect(close))?;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    fn operand(&mut self, var: Var) -> Option<()> {
        if self.parser.at_next_op() {
            return self.parser.fail("a `%value`");
        }
        let span = self.parser.value_use()?;
        self.events.push(Event::Operand(var, span));
        Some(())
    }

    fn operand_count(&self, var: Var) -> usize {
        self.events.iter().filter(|event| matches!(event, Event::Operand(of, _) if *of == var)).count()
    }

    fn add_types(&mut self, var: Var, types: impl IntoIterator<Item = TypeId>) {
        self.events.extend(types.into_iter().map(|ty| Event::Type(var, ty)));
    }

    /// The types that the text has given for a group so far.
    fn types(&self, var: Var) -> impl Iterator<Item = TypeId> {
        self.events.iter().filter_map(move |event| match *event {
            Event::Type(of, ty) | Event::TypeOfAll(of, ty) if of == var => Some(ty),
            _ => None,
        })
    }

    fn set_named(&mut self, name: &str, value: AttrId) {
        let name = self.parser.ir.context.name(name);
        self.events.push(Event::Attr(NamedAttr { name, value }));
    }

    fn set(&mut self, var: Var, value: AttrId) -> Option<()> {
        let Var::Attr(index) = var else { return self.unsupported() };
        self.set_named(&self.def.attrs[index].name, value);
        Some(())
    }

    /// The latest value of an attribute.
    fn get(&self, var: Var) -> Option<AttrId> {
        let Var::Attr(index) = var else { return None };
        let name = self.parser.ir.context.find_name(&self.def.attrs[index].name)?;
        self.events.iter().rev().find_map(|event| match event {
            Event::Attr(attr) | Event::Property(attr) if attr.name == name => Some(attr.value),
            _ => None,
        })
    }

    fn set_ints(&mut self, var: Var, values: impl IntoIterator<Item = i64>, width: u32) -> Option<()> {
        let array = self.parser.ir.context.int_array(values, width);
        self.set(var, array)
    }

    fn set_opaque(&mut self, var: Var, text: String) -> Option<()> {
        let attr = self.parser.opaque_attr(text);
        self.set(var, attr)
    }

    fn add_dict(&mut self, dict: AttrId) {
        self.events.extend(self.parser.ir.context.entries(dict).iter().copied().map(Event::Attr));
    }

    /// The dialect of the op being read.
    fn dialect(&self) -> String {
        self.parser.ir[self.head.name].split('.').next().unwrap_or_default().to_string()
    }
}

/// The variables among the parameters of a directive, whether they stand there for themselves or for their types.
fn vars(params: &[Param]) -> Vec<Var> {
    params
        .iter()
        .filter_map(|param| if let Param::Var(var) | Param::Type(var) = param { Some(*var) } else { None })
        .collect()
}

/// The last quoted parameter of a directive.
fn text(params: &[Param]) -> &str {
    params
        .iter()
        .rev()
        .find_map(|param| if let Param::Text(text) = param { Some(text.as_str()) } else { None })
        .unwrap_or_default()
}
