//! What the inspector says of an op, a value or a use.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Workspace;
use super::explore::Details;
use crate::dialect::{Arity, Slot};
use crate::draw::MarkKind;
use crate::ir::{Def, OpId, Origin, Use, ValueId};
use crate::layout::{Hue, Target, hue};
use crate::sort::Sort;

/// The most rows in a section, users in a row, and characters of a type or attribute.
const ROW_LIMIT: usize = 200;
const USER_LIMIT: usize = 100;
const TEXT_LIMIT: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub target: Target,
    /// The op's name, or the value's.
    pub title: String,
    /// Short facts, such as `line 3` or `inferred`.
    pub notes: Vec<String>,
    /// The op around it.
    pub parent: Option<Link>,
    /// Whether it is an op with regions, which can be folded or shown alone.
    pub has_regions: bool,
    pub sections: Vec<Section>,
    pub attributes: Vec<Attribute>,
    pub location: Option<String>,
    pub details: Details,
}

/// A list of values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    /// `Input` if its rows link to definitions, `User` if to users.
    pub kind: MarkKind,
    /// There may be more than there are rows.
    pub count: usize,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub number: u32,
    /// What the op calls it, such as `lhs`. May be empty.
    pub role: String,
    pub name: String,
    pub value: ValueId,
    pub ty: String,
    pub hue: Hue,
    /// Its definition, or its users.
    pub links: Vec<Link>,
    /// How many users are left out.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub target: Target,
    pub label: String,
    /// Such as `operand 1 · line 12`. May be empty.
    pub place: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    pub name: String,
    pub value: String,
    /// The op that it names, if it is a symbol.
    pub target: Option<Target>,
}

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

impl Workspace {
    pub(super) fn inspect(&self, target: Target) -> Inspection {
        let mut inspection = Inspection {
            target,
            title: String::new(),
            notes: self.line(target).into_iter().collect(),
            parent: None,
            has_regions: false,
            sections: Vec::new(),
            attributes: Vec::new(),
            location: None,
            details: self.details(target),
        };
        match (target, self.value_of(target)) {
            (Target::Op(op), _) => self.inspect_op(op, &mut inspection),
            (_, Some(value)) => self.inspect_value(value, &mut inspection),
            (_, None) => {}
        }
        inspection.sections.retain(|section| section.count > 0);
        inspection
    }

    fn inspect_op(&self, op: OpId, inspection: &mut Inspection) {
        let (ir, wrapper) = (&self.ir, self.wrapper(op));
        inspection.title = ir.op_name(op).into();
        inspection.notes.extend(match ir[op].origin() {
            Origin::Implicit => Some("implicit".into()),
            Origin::Created => Some("new".into()),
            Origin::Written { .. } => ir[op].is_inferred().then(|| "inferred".into()),
        });
        inspection.notes.extend(self.is_unused_symbol(op).then(|| "unused".into()));
        inspection.notes.extend((wrapper != op).then(|| format!("wrapped by {}", ir.op_name(wrapper))));
        inspection.parent =
            ir.parent(wrapper).map(|parent| Link { label: self.short_name(parent), ..self.link(parent) });
        inspection.has_regions = ir.blocks_of(op).next().is_some() && ir.parent(op).is_some();

        let operands = self.inputs(op).map(|(at, value)| Row {
            role: self.operand_role(at),
            links: self.definition(value).into_iter().collect(),
            ..self.row(at.index, value)
        });
        let def = self.dialects.op(ir.op_name(wrapper)).filter(|_| !ir[wrapper].is_inferred());
        let ranges = def.and_then(|def| def.result_ranges(ir, wrapper));
        let results = ir[wrapper].results().iter().zip(0..).map(|(&value, index)| Row {
            role: def.map(|def| role(&def.results, ranges.as_deref(), index as usize)).unwrap_or_default(),
            ..self.row_with_users(index, value)
        });
        let entries = || ir[op].regions().iter().filter_map(|&region| ir[region].blocks().first());
        let arguments = || entries().flat_map(|&block| ir[block].args().iter().zip(0..));
        inspection.sections = vec![
            section("Operands", MarkKind::Input, self.inputs(op).count(), operands),
            section("Results", MarkKind::User, ir[wrapper].results().len(), results),
            section(
                "Arguments",
                MarkKind::User,
                arguments().count(),
                arguments().map(|(&v, i)| self.row_with_users(i, v)),
            ),
        ];
        let attribute = |attr: crate::ir::NamedAttr| Attribute {
            name: ir[attr.name].into(),
            value: ir.context.attr_preview(attr.value, TEXT_LIMIT / 4),
            target: self.referent(op, &ir[attr.name]).map(Target::Op),
        };
        inspection.attributes = ir.attrs(op).take(ROW_LIMIT).map(attribute).collect();
        let location = ir[op].location().or(ir[wrapper].location());
        inspection.location = location.map(|location| ir.context.attr_preview(location, TEXT_LIMIT));
    }

    fn inspect_value(&self, value: ValueId, inspection: &mut Inspection) {
        let ir = &self.ir;
        inspection.title = self.value_name(value);
        let (number, note) = match ir[value].def() {
            Def::Result(_, index) => (index, format!("result {index}")),
            Def::Argument(_, index) => (index, format!("argument {index}")),
            Def::Outside => (0, "not defined in this text".into()),
        };
        inspection.notes.push(match inspection.target {
            Target::Use(op, index) => format!("operand {index} of {}", ir.op_name(op)),
            _ => note,
        });
        let definition = Row { links: self.definition(value).into_iter().collect(), ..self.row(number, value) };
        let users = Row { name: String::new(), ty: String::new(), ..self.row_with_users(number, value) };
        inspection.sections = vec![
            section("Definition", MarkKind::Input, 1, [definition].into_iter()),
            section("Users", MarkKind::User, ir.uses(value).count(), [users].into_iter()),
        ];
        inspection.location = ir[value].location().map(|location| ir.context.attr_preview(location, TEXT_LIMIT));
    }

    fn operand_role(&self, at: Use) -> String {
        let def = self.dialects.op(self.ir.op_name(at.op)).filter(|_| !self.ir[at.op].is_inferred());
        let role = |def: &crate::dialect::OpDef| {
            role(&def.operands, def.operand_ranges(&self.ir, at.op).as_deref(), at.index as usize)
        };
        def.map(role).unwrap_or_default()
    }

    fn row(&self, number: u32, value: ValueId) -> Row {
        let (name, ty) = (self.value_name(value), self.type_text(value, TEXT_LIMIT));
        Row { number, role: String::new(), name, value, ty, hue: hue(&self.ir, value), links: Vec::new(), more: 0 }
    }

    fn row_with_users(&self, number: u32, value: ValueId) -> Row {
        let mut uses: Vec<Use> = self.ir.uses(value).collect();
        uses.order_by_key(|at| (self.shown.op(&self.ir, at.op).map(|span| span.start), at.index));
        let links = uses.iter().take(USER_LIMIT).map(|&at| self.user_link(at)).collect();
        Row { links, more: uses.len().saturating_sub(USER_LIMIT), ..self.row(number, value) }
    }

    pub(super) fn user_link(&self, at: Use) -> Link {
        let link = self.link(at.op);
        let place = [format!("#{}", at.index), link.place].join(" · ").trim_end_matches(" · ").to_string();
        Link { place, ..link }
    }

    pub(super) fn definition(&self, value: ValueId) -> Option<Link> {
        let owner = self.owner(value)?;
        let Def::Argument(block, index) = self.ir[value].def() else { return Some(self.link(owner)) };
        let is_entry = self.ir[block].region().is_some_and(|region| self.ir[region].blocks().first() == Some(&block));
        let label = self.ir[block].label().filter(|_| !is_entry).map(|label| self.ir[label].to_string());
        Some(Link {
            target: Target::Value(value),
            label: format!("argument {index} of {}", label.unwrap_or_else(|| self.short_name(owner))),
            place: self.line(Target::Value(value)).unwrap_or_default(),
        })
    }

    pub(super) fn link(&self, op: OpId) -> Link {
        let face = self.describer().face(op);
        let target = Target::Op(face);
        Link { target, label: self.ir.op_name(face).into(), place: self.line(target).unwrap_or_default() }
    }

    fn line(&self, target: Target) -> Option<String> {
        self.place(target).map(|span| format!("line {}", self.shown.line(span)))
    }

    pub(super) fn value_name(&self, value: ValueId) -> String {
        self.ir.value_name(value).unwrap_or_else(|| "unnamed".into())
    }

    /// The type in full, up to `limit` characters.
    pub(super) fn type_text(&self, value: ValueId, limit: usize) -> String {
        let Some(ty) = self.ir[value].ty() else { return "unknown type".into() };
        self.ir.context.type_preview(ty, limit) + if self.ir[value].type_is_guess() { " (inferred)" } else { "" }
    }
}
