//! The operands, results, arguments and attributes of what is selected.

use std::ops::Range;

use super::details::details;
use super::protocol::{Attribute, Inspection, Row, Section};
use crate::dialect::{Arity, OpDef, Slot};
use crate::draw::MarkKind;
use crate::ir::{Def, NamedAttr, OpId, Origin, Use, ValueId};
use crate::layout::{Target, hue};
use crate::sort::Sort;
use crate::workspace::labels::Labels;
use crate::workspace::messages::Link;
use crate::workspace::targets::value_of;
use crate::workspace::view::Selection;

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

fn section(title: &str, kind: MarkKind, count: usize, rows: impl Iterator<Item = Row>) -> Section {
    Section { title: title.into(), kind, count, rows: rows.take(ROW_LIMIT).collect() }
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
        location: None,
        details: details(labels, selection, target),
    };
    match (target, value_of(labels.ir, target)) {
        (Target::Op(op), _) => inspect_op(labels, op, &mut inspection),
        (_, Some(value)) => inspect_value(labels, value, &mut inspection),
        (_, None) => {}
    }
    inspection.sections.retain(|section| section.count > 0);
    inspection
}

fn inspect_op(labels: &Labels, op: OpId, inspection: &mut Inspection) {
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
        ..row_with_users(labels, index, value)
    });
    let entries = || ir[op].regions().iter().filter_map(|&region| ir[region].blocks().first());
    let arguments = || entries().flat_map(|&block| ir[block].args().iter().zip(0..));
    inspection.sections = vec![
        section("Operands", MarkKind::Input, labels.inputs(op).count(), operands),
        section("Results", MarkKind::User, ir[wrapper].results().len(), results),
        section(
            "Arguments",
            MarkKind::User,
            arguments().count(),
            arguments().map(|(&v, i)| row_with_users(labels, i, v)),
        ),
    ];
    let attribute = |attr: NamedAttr| Attribute {
        name: ir[attr.name].into(),
        value: ir.context.attr_preview(attr.value, TEXT_LIMIT / 4),
        target: labels.snapshot.symbols().targets(ir, op, &ir[attr.name]).into_iter().flatten().next().map(Target::Op),
    };
    inspection.attributes = ir.attrs(op).take(ROW_LIMIT).map(attribute).collect();
    let location = ir[op].location().or(ir[wrapper].location());
    inspection.location = location.map(|location| ir.context.attr_preview(location, TEXT_LIMIT));
}

fn inspect_value(labels: &Labels, value: ValueId, inspection: &mut Inspection) {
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
    let users = Row { name: String::new(), ty: String::new(), ..row_with_users(labels, number, value) };
    inspection.sections = vec![
        section("Definition", MarkKind::Input, 1, [definition].into_iter()),
        section("Users", MarkKind::User, ir.uses(value).count(), [users].into_iter()),
    ];
    inspection.location = ir[value].location().map(|location| ir.context.attr_preview(location, TEXT_LIMIT));
}

fn operand_role(labels: &Labels, at: Use) -> String {
    let def = labels.snapshot.dialects().op(labels.ir.op_name(at.op)).filter(|_| !labels.ir[at.op].is_inferred());
    let role = |def: &OpDef| role(&def.operands, def.operand_ranges(labels.ir, at.op).as_deref(), at.index as usize);
    def.map(role).unwrap_or_default()
}

fn row(labels: &Labels, number: u32, value: ValueId) -> Row {
    let name = labels.value_name(value);
    let ty = labels.type_text(value, TEXT_LIMIT);
    Row { number, role: String::new(), name, value, ty, hue: hue(labels.ir, value), links: Vec::new(), more: 0 }
}

fn row_with_users(labels: &Labels, number: u32, value: ValueId) -> Row {
    let mut uses: Vec<Use> = labels.ir.uses(value).collect();
    uses.order_by_key(|at| (labels.snapshot.map().op(labels.ir, at.op).map(|span| span.start), at.index));
    let links = uses.iter().take(USER_LIMIT).map(|&at| labels.user_link(at)).collect();
    Row { links, more: uses.len().saturating_sub(USER_LIMIT), ..row(labels, number, value) }
}
