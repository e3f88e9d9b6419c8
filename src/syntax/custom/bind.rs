//! Puts what the text has said into the op's own order, and adds what it leaves implicit.

use super::{Event, Interpreter};
use crate::dialect::infer::{Types, Typing};
use crate::dialect::{
    Arity, AttrKind, EnumStorage, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, Slot, Trait, Var, ranges,
};
use crate::ir::{Attr, AttrId, Form, Ir, NamedAttr};
use crate::sort::Sort;
use crate::syntax::OPAQUE;
use crate::syntax::draft::{Draft, RegionDraft, WrittenType, stated};
use crate::syntax::text::Parser;
use crate::syntax::text::read_type;
use std::ops::Range;

fn slot_index(var: Var) -> usize {
    match var {
        Var::Operand(index) | Var::Result(index) | Var::Region(index) | Var::Successor(index) => index,
        _ => 0,
    }
}

fn end_to_end(sizes: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    sizes.scan(0, |end, size| Some(std::mem::replace(end, *end + size)..*end)).collect()
}

impl Interpreter<'_, '_> {
    pub(super) fn bind(&mut self) -> Option<Draft> {
        let def = self.def;
        let mut draft = Draft::new(Form::Custom);
        let mut typing = Typing::new(def);
        let (mut operands, mut successors, mut regions, mut args) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut properties, mut attributes) = (Vec::new(), Vec::new());
        // Types that are given for all operands or all results together.
        let (mut operand_types, mut result_types) = (Types::Unknown, Types::Unknown);
        for event in std::mem::take(&mut self.events) {
            match event {
                Event::Operand(var, span) => operands.push((var, span)),
                Event::Type(var, ty) | Event::TypeOfAll(var, ty) => {
                    let group = match var {
                        Var::Operands => &mut operand_types,
                        Var::Results => &mut result_types,
                        _ => typing.group(var)?,
                    };
                    match (group, &event) {
                        (Types::Each(types), Event::Type(..)) => types.push(ty),
                        (group, Event::Type(..)) => *group = Types::Each(vec![ty]),
                        (group, _) => *group = Types::All(ty),
                    }
                }
                Event::Attr(attr) if !is_property(self.parser.ir, def, attr) => attributes.push(attr),
                Event::Attr(attr) | Event::Property(attr) => properties.push(attr),
                Event::Region(var, body) => regions.push((var, body)),
                Event::Argument(region, argument, like) => args.push((region, argument, like)),
                Event::Successor(var, label) => successors.push((var, label)),
                Event::Yields(yields) => draft.yields = Some(yields),
                Event::Approximate => draft.form = Form::Inferred,
            }
        }
        draft.properties = self.parser.ir.context.dict(properties);
        draft.attributes = self.parser.ir.context.dict(attributes);

        operands.order_by_key(|(var, _)| slot_index(*var));
        let operand_ranges = match operands.first() {
            Some((Var::Operands, _)) => self.share(&def.operands, operands.len(), &draft, OPERAND_SEGMENTS),
            _ => Some(end_to_end(
                (0..def.operands.len())
                    .map(|slot| operands.iter().filter(|(var, _)| *var == Var::Operand(slot)).count()),
            )),
        };
        let operand_ranges = operand_ranges.or_else(|| self.parser.fail("another number of operands"))?;
        self.spread(&mut typing, &operand_types, &operand_ranges, Var::Operand)?;
        let mut result_ranges = match &result_types {
            Types::Each(types) => self
                .share(&def.results, types.len(), &draft, RESULT_SEGMENTS)
                .or_else(|| self.parser.fail("another number of result types"))
                .map(Some)?,
            _ => None,
        };
        match &result_ranges {
            Some(ranges) => self.spread(&mut typing, &result_types, ranges, Var::Result)?,
            None => self.spread(&mut typing, &result_types, &vec![0..0; def.results.len()], Var::Result)?,
        }
        typing.solve(self.parser.ir, [draft.properties, draft.attributes], read_type);
        let result_ranges =
            result_ranges.take().unwrap_or_else(|| self.result_ranges(&mut typing, draft.yields.is_some()));

        let operand_claims =
            self.claims(&mut typing, &def.operands, &operand_ranges, Var::Operand, "one type for each operand")?;
        draft.operands = operands.into_iter().map(|(_, span)| span).zip(operand_claims).collect();
        draft.results =
            self.claims(&mut typing, &def.results, &result_ranges, Var::Result, "one type for each result")?;
        if draft.yields.is_none() && self.head.result_count().is_some_and(|count| count != draft.results.len()) {
            return self.parser.fail("as many results as the op has names for");
        }
        for (wanted, name, ranges) in [
            (Trait::OperandSegments, OPERAND_SEGMENTS, operand_ranges),
            (Trait::ResultSegments, RESULT_SEGMENTS, result_ranges),
        ] {
            if def.has(wanted) {
                let value = self.parser.ir.context.int_array(ranges.iter().map(|range| range.len() as i64), 32);
                add_property(self.parser, &mut draft, name, value);
            }
        }

        successors.order_by_key(|(var, _)| slot_index(*var));
        draft.successors = successors.into_iter().map(|(_, label)| (label, 0..0)).collect();
        regions.order_by_key(|(var, _)| slot_index(*var));
        let mut regions = regions.into_iter().peekable();
        for (index, slot) in def.regions.iter().enumerate() {
            let first = draft.regions.len();
            let is_next = |var: Var, taken: usize| {
                var == Var::Region(index) || (var == Var::Regions && slot.arity.allows(taken + 1))
            };
            while let Some((_, body)) = regions.next_if(|(var, _)| is_next(*var, draft.regions.len() - first)) {
                draft.regions.push(RegionDraft { args: Vec::new(), body });
            }
            if draft.regions.len() == first && slot.arity == Arity::One {
                draft.regions.push(RegionDraft::default());
            }
            // How many arguments have taken their type from each group.
            let mut taken = vec![0; def.operands.len() + def.results.len()];
            for &(_, mut argument, like) in args.iter().filter(|(region, ..)| *region == index) {
                if let Some(var @ (Var::Operand(_) | Var::Result(_))) = like {
                    let taken = &mut taken
                        [slot_index(var) + if matches!(var, Var::Result(_)) { def.operands.len() } else { 0 }];
                    argument.ty =
                        stated(typing.group(var)?.get(if def.arity(var) == Arity::Variadic { *taken } else { 0 }));
                    *taken += 1;
                }
                draft.regions.get_mut(first)?.args.push(argument);
            }
        }
        regions.next().is_none().then_some(draft)
    }

    fn share(&self, slots: &[Slot], count: usize, draft: &Draft, segments: &str) -> Option<Vec<Range<usize>>> {
        let context = &self.parser.ir.context;
        ranges(slots, count, context, context.lookup(draft.properties, segments))
    }

    /// Hands the types that were given for all operands, or all results, to their groups.
    fn spread(
        &mut self,
        typing: &mut Typing,
        all: &Types,
        ranges: &[Range<usize>],
        var: fn(usize) -> Var,
    ) -> Option<()> {
        if matches!(all, Types::Each(types) if types.len() != ranges.last().map_or(0, |last| last.end)) {
            return self.parser.fail("one type for each operand");
        }
        for (index, range) in ranges.iter().enumerate() {
            *typing.group(var(index))? = match all {
                Types::Unknown => continue,
                Types::Each(types) => Types::Each(types[range.clone()].to_vec()),
                Types::All(ty) => Types::All(*ty),
            };
        }
        Some(())
    }

    /// A group whose size its types do not tell takes the results that the text has names for beyond the others.
    fn result_ranges(&self, typing: &mut Typing, is_yielded: bool) -> Vec<Range<usize>> {
        let size = |(index, slot): (usize, &Slot)| match (slot.arity, typing.group(Var::Result(index))) {
            (Arity::One, _) => Some(1),
            (_, Some(Types::Each(types))) => Some(types.len()),
            (_, Some(Types::Unknown)) if is_yielded || self.def.has(Trait::Strict) => Some(0),
            _ => None,
        };
        let sizes: Vec<_> = self.def.results.iter().enumerate().map(size).collect();
        let mut spare = self.head.result_count().unwrap_or(0).saturating_sub(sizes.iter().flatten().sum());
        end_to_end(sizes.into_iter().map(|size| size.unwrap_or_else(|| std::mem::take(&mut spare))))
    }

    fn claims(
        &mut self,
        typing: &mut Typing,
        slots: &[Slot],
        ranges: &[Range<usize>],
        var: fn(usize) -> Var,
        expected: &'static str,
    ) -> Option<Vec<WrittenType>> {
        let mut claims = Vec::with_capacity(ranges.last().map_or(0, |last| last.end));
        for (index, (slot, range)) in slots.iter().zip(ranges).enumerate() {
            let types = typing.group(var(index))?;
            if !slot.arity.allows(range.len()) || matches!(types, Types::Each(types) if types.len() != range.len()) {
                return self.parser.fail(expected);
            }
            claims.extend((0..range.len()).map(|index| stated(types.get(index))));
        }
        Some(claims)
    }
}

/// A value of another kind than the op's own attribute of that name is not that attribute.
fn is_property(ir: &Ir, def: &OpDef, attr: NamedAttr) -> bool {
    let name = &ir[attr.name];
    let fits = match (def.attr(name).map(|own| &own.kind), &ir[attr.value]) {
        (Some(AttrKind::Named(_)), value) => matches!(value, Attr::Opaque { .. }),
        (Some(AttrKind::Enum(own)), Attr::Opaque { .. }) => matches!(own.storage, EnumStorage::Text(..)),
        _ => true,
    };
    fits && def.is_property(name)
}

fn add_property(parser: &mut Parser, draft: &mut Draft, name: &str, value: AttrId) {
    let context = &mut parser.ir.context;
    let entry = NamedAttr { name: context.name(name), value };
    draft.properties = context.dict([context.entries(draft.properties), &[entry]].concat());
}

/// Adds what a table knows of an op in any form: its default attributes, and which operands go to which successor.
pub(in crate::syntax) fn complete(parser: &mut Parser, def: &OpDef, draft: &mut Draft) {
    let lookup = |parser: &Parser, draft: &Draft, name: &str| {
        [draft.properties, draft.attributes].into_iter().find_map(|dict| parser.ir.context.lookup(dict, name))
    };
    // Properties that bytecode has in an unknown encoding need not be the defaults.
    if draft.form == Form::Inferred && lookup(parser, draft, OPAQUE).is_some_and(|mark| mark != AttrId::UNIT) {
        return;
    }
    for attr in &def.attrs {
        if let Some(default) = attr.default.as_ref().filter(|_| lookup(parser, draft, &attr.name).is_none())
            && let Some(value) = parser.default_attr(default)
        {
            add_property(parser, draft, &attr.name, value);
        }
    }
    if def.passes.is_empty() {
        return;
    }
    let context = &parser.ir.context;
    let operands = ranges(&def.operands, draft.operands.len(), context, lookup(parser, draft, OPERAND_SEGMENTS));
    let (Some(operands), Some(successors)) = (operands, ranges(&def.successors, draft.successors.len(), context, None))
    else {
        return;
    };
    for pass in &def.passes {
        let Range { mut start, end } = operands[pass.operands];
        let sizes = pass.segments.as_ref().and_then(|name| context.as_ints(lookup(parser, draft, name)?));
        for (index, successor) in draft.successors[successors[pass.successor].clone()].iter_mut().enumerate() {
            let size = sizes.as_ref().map_or(usize::MAX, |sizes| sizes.get(index).map_or(0, |&size| size as usize));
            let next = start.saturating_add(size).min(end);
            successor.1 = start as u32..next as u32;
            start = next;
        }
    }
}
