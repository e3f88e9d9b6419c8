//! An op as its text describes it, before its names are looked up and its regions read. Making one changes no IR, so
//! one reader after another can try the same text.

use super::text::{Extent, Parser};
use crate::ir::{AttrId, Form, Name, TypeId, TypeSource};
use crate::source::Span;
use std::ops::Range;

/// What the text says of the type of a value.
pub(super) type WrittenType = Option<(TypeId, TypeSource)>;

pub(super) fn stated(ty: Option<TypeId>) -> WrittenType {
    ty.map(|ty| (ty, TypeSource::Definition))
}

/// What comes before an op's own syntax.
#[derive(Clone)]
pub(super) struct Head {
    pub start: usize,
    /// Each name, and how many results it stands for.
    pub results: Vec<(Span, u32)>,
    pub name: Name,
    pub name_span: Span,
}

impl Head {
    /// `None` if the text gives the results no names.
    pub fn result_count(&self) -> Option<usize> {
        (!self.results.is_empty())
            .then(|| self.results.iter().fold(0usize, |sum, (_, count)| sum.saturating_add(*count as usize)))
    }
}

pub(super) struct Draft {
    pub form: Form,
    pub operands: Vec<(Span, WrittenType)>,
    pub results: Vec<WrittenType>,
    pub properties: AttrId,
    pub attributes: AttrId,
    /// Each label, and the operands that go to it.
    pub successors: Vec<(Span, Range<u32>)>,
    pub regions: Vec<RegionDraft>,
    /// Results that come before `results`, and are known only once the region is read.
    pub yields: Option<Yields>,
    /// The one type of an op of unknown syntax that may be an operand's, and whether the operands are a plain list.
    pub lone_type: Option<(TypeId, bool)>,
}

/// The op gives what the terminator of its region takes.
#[derive(Clone, Copy)]
pub(super) struct Yields {
    /// Operands of this type give no result.
    pub except: Option<TypeId>,
    /// How many results each of the others gives.
    pub copies: usize,
}

impl Draft {
    pub fn new(form: Form) -> Self {
        Draft {
            form,
            operands: Vec::new(),
            results: Vec::new(),
            properties: AttrId::EMPTY_DICT,
            attributes: AttrId::EMPTY_DICT,
            successors: Vec::new(),
            regions: Vec::new(),
            yields: None,
            lone_type: None,
        }
    }
}

#[derive(Default)]
pub(super) struct RegionDraft {
    /// Arguments of the entry block that the op's own syntax declares.
    pub args: Vec<Argument>,
    pub body: Body,
}

#[derive(Clone, Copy)]
pub(super) struct Argument {
    /// Empty if it has no name.
    pub name: Span,
    pub ty: WrittenType,
    pub location: Option<Span>,
}

#[derive(Default)]
pub(super) enum Body {
    #[default]
    Absent,
    /// One block with nothing in it, which the text leaves out.
    Blank,
    Braces(Extent),
    /// One op, written in the line of the op around it: `wraps "tf.Neg"(%x) : ...`.
    Wrapped(Box<(Head, Draft, usize)>),
    /// One op of that name on the block's arguments: `applies stablehlo.add`.
    Applied(Name, AppliedTo),
}

/// Which of the block's arguments such an op takes.
#[derive(Clone, Copy, Debug)]
pub(super) enum AppliedTo {
    All,
    /// All but the last, as in `linalg.map`.
    Inputs,
    /// The last and then the others, as in `linalg.reduce`.
    LastFirst,
}

impl Parser<'_> {
    /// Skips a region, which is read once its op is understood.
    pub(super) fn region(&mut self) -> Option<Body> {
        let extent = self.braces.extent(self.at.next).filter(|_| self.is_at("{"));
        let extent = extent.or_else(|| self.unopened_region()).or_else(|| self.fail("a region"))?;
        self.advance_to(extent.end());
        Some(Body::Braces(extent))
    }

    /// The region that begins with this line, if its `{` is missing at the end of the line before.
    pub(super) fn unopened_region(&self) -> Option<Extent> {
        let extent = self.at.starts_line.then(|| self.braces.unopened_extent(self.bytes(), self.at.last_end))??;
        (extent.open >= self.at.last_end && extent.open < self.at.next && extent.end() <= self.end).then_some(extent)
    }

    /// `%name: type {attributes} loc(...)`
    pub(super) fn argument(&mut self) -> Option<(Argument, AttrId)> {
        let name = self.prefixed(b'%').or_else(|| self.fail("a `%name`"))?;
        self.expect(":")?;
        let ty = stated(Some(self.ty()?));
        let attrs = self.attempt(|parser| parser.is_at("{").then(|| parser.dict())?).unwrap_or(AttrId::EMPTY_DICT);
        Some((Argument { name, ty, location: self.trailing_location() }, attrs))
    }
}
