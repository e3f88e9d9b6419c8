//! The operands, results, arguments and attributes of what is selected.

use std::ops::Range;

use super::details::details;
use super::protocol::{Attribute, Inspection, Row, Section};
use crate::analysis::{
    argument_attrs, argument_name, arithmetic, arithmetic_text, bytes_text, sharding, size_in_bytes,
};
use crate::dialect::{Arity, OpDef, Slot};
use crate::draw::MarkKind;
use crate::ir::{AttrId, Def, Frame, Ir, NamedAttr, OpId, Origin, Use, ValueId};
use crate::layout::{Target, hue};
use crate::sort::Sort;
use crate::source::shortened;
use crate::workspace::labels::Labels;
use crate::workspace::messages::{Finder, Link};
use crate::workspace::targets::value_of;
use crate::workspace::view::{Selection, longer};

/// The most rows in a section, users in a row, and characters of a type or attribute.
const ROW_LIMIT: usize = 200;
const USER_LIMIT: usize = 100;
const TEXT_LIMIT: usize = 2000;

/// The name of the slot that has item `index`.
fn role(slots: &[Slot], ranges: Option<&[Range<usize>]>, index: usize) -> String {
    match slots.iter().zip(ranges.unwrap_or_default()).find(|(_, range)| range.contains(&index)) {
        Some((slot, range)) if slot.arity == Arity::Variadic => format!("{}[{}]", slot.name, index - range.start),
        Some((slot, _)) => slot.name.clone(),
        None => String::new(),
    }
}

fn section(title: &str, kind: MarkKind, count: usize, rows: impl Iterator<Item = Row>, more: u32) -> Section {
    Section { title: title.into(), kind, count, rows: rows.take(longer(ROW_LIMIT, more)).collect() }
}

pub fn inspect(labels: &Labels, selection: &Selection, target: Target) -> Inspection {
    let mut inspection = Inspection {
        target,
        title: String::new(),
        notes: labels.line(target).into_iter().collect(),
        parent: None,
        has_regions: false,
        sections: Vec::new(),
        attributes: Vec::new(),
        location: Vec::new(),
        details: details(labels, selection, target),
    };
    match (target, value_of(labels.ir, target)) {
        (Target::Op(op), _) => inspect_op(labels, op, selection.more, &mut inspection),
        (_, Some(value)) => inspect_value(labels, value, selection.more, &mut inspection),
        (_, None) => {}
    }
    inspection.sections.retain(|section| section.count > 0);
    inspection
}

fn inspect_op(labels: &Labels, op: OpId, more: u32, inspection: &mut Inspection) {
    let ir = labels.ir;
    let wrapper = labels.wrapper(op);
    inspection.title = ir.op_name(op).into();
    inspection.notes.extend(match ir[op].origin() {
        Origin::Implicit => Some("implicit".into()),
        Origin::Created => Some("new".into()),
        Origin::Written { .. } => ir[op].is_inferred().then(|| "inferred".into()),
    });
    inspection.notes.extend(labels.is_unused_symbol(op).then(|| "unused".into()));
    inspection.notes.extend((wrapper != op).then(|| format!("wrapped by {}", ir.op_name(wrapper))));
    let work = labels.describer.def(op).and_then(|def| arithmetic(ir, def, op));
    inspection.notes.extend(work.filter(|&work| work > 1).map(arithmetic_text));
    inspection.parent =
        ir.parent(wrapper).map(|parent| Link { label: labels.short_name(parent), ..labels.link(parent) });
    inspection.has_regions = ir.blocks_of(op).next().is_some() && ir.parent(op).is_some();

    let operands = labels.inputs(op).map(|(at, value)| Row {
        role: operand_role(labels, at),
        links: labels.definition(value).into_iter().collect(),
        ..row(labels, at.index, value)
    });
    let def = labels.snapshot.dialects().op(ir.op_name(wrapper)).filter(|_| !ir[wrapper].is_inferred());
    let ranges = def.and_then(|def| def.result_ranges(ir, wrapper));
    let results = ir[wrapper].results().iter().zip(0..).map(|(&value, index)| Row {
        role: def.map(|def| role(&def.results, ranges.as_deref(), index as usize)).unwrap_or_default(),
        ..row_with_users(labels, index, value, more)
    });
    let entries = || ir[op].regions().iter().filter_map(|&region| ir[region].blocks().first());
    let arguments = || entries().flat_map(|&block| ir[block].args().iter().zip(0..));
    inspection.sections = vec![
        section("Operands", MarkKind::Input, labels.inputs(op).count(), operands, more),
        section("Results", MarkKind::User, ir[wrapper].results().len(), results, more),
        section(
            "Arguments",
            MarkKind::User,
            arguments().count(),
            arguments().map(|(&value, index)| Row {
                role: argument_name(ir, value).unwrap_or_default().into(),
                ..row_with_users(labels, index, value, more)
            }),
            more,
        ),
    ];
    let linked = |attr: NamedAttr| Attribute {
        target: labels.snapshot.symbols().targets(ir, op, &ir[attr.name]).into_iter().flatten().next().map(Target::Op),
        ..attribute(ir, attr)
    };
    inspection.attributes = ir.attrs(op).take(ROW_LIMIT).map(linked).collect();
    let location = ir[op].location().or(ir[wrapper].location());
    inspection.location = stack(ir, location);
}

fn inspect_value(labels: &Labels, value: ValueId, more: u32, inspection: &mut Inspection) {
    let ir = labels.ir;
    inspection.title = labels.value_name(value);
    let (number, note) = match ir[value].def() {
        Def::Result(_, index) => (index, format!("result {index}")),
        Def::Argument(_, index) => (index, format!("argument {index}")),
        Def::Outside => (0, "not defined in this text".into()),
    };
    inspection.notes.push(match inspection.target {
        Target::Use(op, index) => format!("operand {index} of {}", ir.op_name(op)),
        _ => note,
    });
    let definition = Row { links: labels.definition(value).into_iter().collect(), ..row(labels, number, value) };
    let users = Row {
        name: String::new(),
        ty: String::new(),
        size: String::new(),
        ..row_with_users(labels, number, value, more)
    };
    inspection.sections = vec![
        section("Definition", MarkKind::Input, 1, [definition].into_iter(), more),
        section("Users", MarkKind::User, ir.uses(value).count(), [users].into_iter(), more),
    ];
    inspection.notes.extend(argument_name(ir, value).map(|name| shortened(name, TEXT_LIMIT / 20)));
    let attrs = argument_attrs(ir, value).map(|dict| ir.context.entries(dict)).unwrap_or_default();
    inspection.attributes = attrs.iter().take(ROW_LIMIT).map(|&attr| attribute(ir, attr)).collect();
    inspection.location = stack(ir, ir[value].location());
}

fn attribute(ir: &Ir, attr: NamedAttr) -> Attribute {
    Attribute { name: ir[attr.name].into(), value: ir.context.attr_preview(attr.value, TEXT_LIMIT / 4), target: None }
}

fn stack(ir: &Ir, location: Option<AttrId>) -> Vec<Finder> {
    let row = |frame: Frame| {
        let place = frame.place();
        let sought = place.as_ref().or(frame.name.as_ref()).map(|text| text.replace('"', "\\\"")).unwrap_or_default();
        let query = if sought.contains([' ', '/']) { format!("loc:\"{sought}\"") } else { format!("loc:{sought}") };
        let [label, note] = [frame.name, place].map(|text| shortened(&text.unwrap_or_default(), TEXT_LIMIT / 4));
        Finder { label, note, query }
    };
    location.into_iter().flat_map(|location| ir.context.frames(location)).map(row).collect()
}

fn operand_role(labels: &Labels, at: Use) -> String {
    let def = labels.snapshot.dialects().op(labels.ir.op_name(at.op)).filter(|_| !labels.ir[at.op].is_inferred());
    let role = |def: &OpDef| role(&def.operands, def.operand_ranges(labels.ir, at.op).as_deref(), at.index as usize);
    def.map(role).unwrap_or_default()
}

fn row(labels: &Labels, number: u32, value: ValueId) -> Row {
    let name = labels.value_name(value);
    let ty = labels.type_text(value, TEXT_LIMIT);
    let ir = labels.ir;
    let bytes =
        ir[value].ty().filter(|&ty| ir.context.shaped(ty).is_some()).and_then(|ty| size_in_bytes(&ir.context, ty));
    let size = bytes.map(bytes_text).into_iter().chain(sharding(ir, value)).collect::<Vec<_>>().join(" · ");
    Row { number, role: String::new(), name, value, ty, size, hue: hue(labels.ir, value), links: Vec::new(), more: 0 }
}

fn row_with_users(labels: &Labels, number: u32, value: ValueId, more: u32) -> Row {
    let mut uses: Vec<Use> = labels.ir.uses(value).collect();
    uses.order_by_key(|at| (labels.snapshot.map().op(labels.ir, at.op).map(|span| span.start), at.index));
    let limit = longer(USER_LIMIT, more);
    let links = uses.iter().take(limit).map(|&at| labels.user_link(at)).collect();
    Row { links, more: uses.len().saturating_sub(limit), ..row(labels, number, value) }
}
