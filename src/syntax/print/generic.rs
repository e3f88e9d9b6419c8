//! Spells an op anew from the IR.

use super::Printer;
use crate::dialect::Trait;
use crate::ir::{AttrId, BlockId, OpId, Origin, RegionId, TypeId, TypeSource, Use, ValueId, write_string};
use crate::sort::Sort;
use crate::source::{Diagnostic, Span};

impl Printer<'_> {
    /// Spells a written op anew, if the IR holds all that its text says. Gives the span of its name.
    #[inline(never)]
    pub(super) fn respell(&mut self, op: OpId) -> Option<Span> {
        let ir = self.ir;
        let data = &ir[op];
        let args = ir.blocks_of(op).flat_map(|block| ir[block].args().iter().copied());
        let mut values = data.operands().chain(data.results().iter().copied()).chain(args);
        // A weak guess at the type of an operand would be stated as a fact.
        let has_types = values.all(|value| ir[value].ty().is_some() && ir[value].type_source() >= TypeSource::Strong);
        // Generic form would define such an argument a second time.
        let is_named_by_operand = |&value: &ValueId| {
            ir[value]
                .span()
                .is_some_and(|span| (0..data.operands().len()).any(|index| data.operand_span(index) == Some(span)))
        };
        let shares_names =
            ir.blocks_of(op).next().and_then(|entry| ir[entry].args().first()).is_some_and(is_named_by_operand);
        let can_spell = !data.is_inferred()
            && has_types
            && !shares_names
            && (!self.lacks_body(op) || self.custom_spelling(op).is_some());
        can_spell.then(|| self.spell(op))
    }

    /// Whether `op` has a body that its custom form leaves out, and that generic form would need.
    pub(super) fn lacks_body(&self, op: OpId) -> bool {
        self.ir.blocks_of(op).next().is_none() && self.dialects.op_has(self.ir.op_name(op), Trait::HiddenBody)
    }

    /// Gives the span of the op's name.
    pub(super) fn spell(&mut self, op: OpId) -> Span {
        if !self.is_wrapped(op) {
            self.results(op);
        }
        let name = self.spell_custom(op).unwrap_or_else(|| {
            // In generic form an op lends no dialect to those inside it.
            self.full_names = true;
            let name = self.generic_head(op);
            for (index, &region) in self.ir[op].regions().iter().enumerate() {
                self.push(if index == 0 { " (" } else { ", " });
                self.region(region);
            }
            self.generic_tail(op, name);
            name
        });
        self.location(self.ir[op].location());
        name
    }

    #[inline(never)]
    fn generic_head(&mut self, op: OpId) -> Span {
        let (ir, data) = (self.ir, &self.ir[op]);
        let name = self.spanned(|printer| write_string(&mut printer.out.text, ir.op_name(op).as_bytes()));
        self.push("(");
        for index in 0..data.operands().len() as u32 {
            self.push(if index > 0 { ", " } else { "" });
            self.operand(Use { op, index });
        }
        self.push(")");
        if !data.successors().is_empty() {
            let labels: Vec<_> = data.successors().iter().map(|successor| self.label(successor.block)).collect();
            self.push(&format!("[{}]", labels.join(", ")));
        }
        if data.properties() != AttrId::EMPTY_DICT && data.origin() != Origin::Created {
            self.push(&format!(" <{}>", ir.context.attr_text(data.properties())));
        }
        name
    }

    #[inline(never)]
    fn generic_tail(&mut self, op: OpId, name: Span) {
        let (ir, data) = (self.ir, &self.ir[op]);
        self.push(if data.regions().is_empty() { "" } else { ")" });
        // MLIR takes the properties of an op that it knows from `{...}` too, and one that it does not know has none.
        let mut attrs: Vec<_> = match data.origin() {
            Origin::Created => ir.attrs(op).collect(),
            _ => ir.context.entries(data.attributes()).to_vec(),
        };
        if !attrs.is_empty() {
            attrs.order_by_key(|attr| &ir[attr.name]);
            self.push(" ");
            ir.context.writer().write_dict(&mut self.out.text, &attrs);
        }
        let types = |values: &mut dyn Iterator<Item = ValueId>| values.map(|value| ir[value].ty()).collect::<Vec<_>>();
        let (inputs, results) = (types(&mut data.operands()), types(&mut data.results().iter().copied()));
        self.push(" : ");
        let known = |types: &[Option<TypeId>]| types.iter().copied().collect::<Option<Vec<_>>>();
        if let Some((inputs, results)) = known(&inputs).zip(known(&results)) {
            return ir.context.writer().write_function_type(&mut self.out.text, &inputs, &results);
        }
        let list = |types: &[Option<TypeId>]| types.iter().map(|&ty| self.type_text(ty)).collect::<Vec<_>>().join(", ");
        self.push(&format!("({}) -> ({})", list(&inputs), list(&results)));
        let message = format!("a type of {} is not known, and is written as {UNKNOWN_TYPE}", ir.op_name(op));
        self.out.diagnostics.push(Diagnostic::warning(name, message));
    }

    fn type_text(&self, ty: Option<TypeId>) -> String {
        ty.map_or(UNKNOWN_TYPE.into(), |ty| self.ir.context.type_text(ty))
    }

    pub(super) fn label(&self, block: BlockId) -> String {
        let ir = self.ir;
        if let Some(label) = ir[block].label() {
            return ir[label].to_string();
        }
        let siblings = ir[block].region().map_or(&[][..], |region| ir[region].blocks());
        let is_free =
            |name: &String| siblings.iter().all(|&other| ir[other].label().is_none_or(|label| ir[label] != **name));
        (0..).map(|tries| format!("^bb0{}", "_".repeat(tries))).find(is_free).unwrap_or_default()
    }

    fn location(&mut self, location: Option<AttrId>) {
        if let Some(location) = location {
            let text = self.ir.context.attr_text(location);
            self.push(&if text.starts_with("loc(") { format!(" {text}") } else { format!(" loc({text})") });
        }
    }

    fn region(&mut self, region: RegionId) {
        let (ir, indent) = (self.ir, self.indent());
        self.push("{");
        for (index, &block) in ir[region].blocks().iter().enumerate() {
            if index > 0 || !ir[block].args().is_empty() || ir[block].first().is_none() {
                self.end_line(&indent);
                self.block_header(block);
            }
            match ir[block].body() {
                Some(body) => self.ops_in_place(block, body, true),
                None => ir.ops_in(block).for_each(|op| {
                    self.new_line(&format!("{indent}  "));
                    self.shows_implicit = true;
                    self.op(op);
                }),
            }
        }
        self.end_line(&indent);
        self.push("}");
    }

    /// Goes to a new line, unless the current one is still blank.
    fn end_line(&mut self, indent: &str) {
        self.out.text.truncate(self.out.text.trim_end().len());
        self.new_line(indent);
    }

    #[inline(never)]
    fn block_header(&mut self, block: BlockId) {
        let ir = self.ir;
        self.push(&self.label(block));
        for (index, &value) in ir[block].args().iter().enumerate() {
            self.push(if index == 0 { "(" } else { ", " });
            self.definition(value);
            self.push(&format!(": {}", self.type_text(ir[value].ty())));
            self.location(ir[value].location());
        }
        self.push(if ir[block].args().is_empty() { ":" } else { "):" });
    }
}

/// Stands in generic form for a type that the text never gave.
const UNKNOWN_TYPE: &str = "!irscope.unknown";
