//! Spells an op in its custom form, by running its table's format backwards.
//!
//! The result is used only if it reads back as the same op, so a format that this cannot run costs nothing but looks.

use super::Printer;
use crate::dialect::format::{Element, Param};
use crate::dialect::{AttrKind, EnumStorage, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, Var};
use crate::ir::{Attr, AttrId, Form, Ir, Name, OpId, Origin, TypeId, Use, ValueId};
use crate::sort::Sort;
use crate::source::Span;
use crate::syntax::custom;
use crate::syntax::draft::Head;
use crate::syntax::text::Parser;
use std::ops::Range;
use std::rc::Rc;

/// Marks the place of an operand in the text being made.
const OPERAND: &str = "%\u{0}";

/// Checked spellings, by all that decides one: name, properties, attributes, number of operands, and types.
pub(super) type Spellings =
    rustc_hash::FxHashMap<(Name, AttrId, AttrId, usize, Vec<Option<TypeId>>), Rc<(String, Vec<usize>)>>;

struct Speller<'a> {
    ir: &'a Ir,
    op: OpId,
    def: &'a OpDef,
    operands: Vec<Range<usize>>,
    results: Vec<Range<usize>>,
    text: String,
    /// The operand for each mark in `text`.
    order: Vec<usize>,
    /// Attributes that the format spells itself, or that have their default value.
    spelled: Vec<&'a str>,
    /// Where the dictionary of the others goes, and whether after a keyword.
    dict_at: Option<(usize, bool)>,
    wants_space: bool,
    /// Which of the choices of an `either` to take, counted from the last.
    choice: usize,
}

impl<'a> Printer<'a> {
    /// Gives the span of the op's name, or `None` having printed nothing.
    #[inline(never)]
    pub(super) fn spell_custom(&mut self, op: OpId) -> Option<Span> {
        let spelling = self.custom_spelling(op)?;
        let (text, order) = &*spelling;
        let written = self.ir[op].name_span().filter(|_| !self.full_names);
        let name = written.map_or(self.ir.op_name(op), |span| span.of(self.source));
        let name = self.spanned(|printer| printer.push(name));
        for (index, piece) in text.split(OPERAND).enumerate() {
            if let Some(&operand) = index.checked_sub(1).and_then(|index| order.get(index)) {
                self.operand(Use { op, index: operand as u32 });
            }
            self.push(piece);
        }
        Some(name)
    }

    /// What follows the name of `op` in custom form, and the operand for each mark in it.
    pub(super) fn custom_spelling(&mut self, op: OpId) -> Option<Rc<(String, Vec<usize>)>> {
        let (ir, name) = (self.ir, self.ir.op_name(op));
        let def = self.dialects.op(name).filter(|_| !self.all_generic && !self.is_wrapped(op))?;
        let lacks_body = self.lacks_body(op);
        let is_custom = match ir[op].origin() {
            Origin::Written { form, .. } => form == Form::Custom,
            _ => lacks_body || !self.is_written_generic(name),
        };
        let has_regions = !ir[op].regions().is_empty() || !def.regions.is_empty();
        if !is_custom || (has_regions && !lacks_body) || !ir[op].successors().is_empty() {
            return None;
        }
        let types = ir[op].operands().chain(ir[op].results().iter().copied()).map(|value| ir[value].ty()).collect();
        let likeness = (ir[op].name(), ir[op].properties(), ir[op].attributes(), ir[op].operands().len(), types);
        self.spellings.get(&likeness).cloned().or_else(|| {
            let spelling = Rc::new((0..3).find_map(|choice| {
                let (text, order) = Speller::run(ir, op, def, choice)?;
                self.reads_back(op, def, &text, &order).then_some((text, order))
            })?);
            self.spellings.insert(likeness, spelling.clone());
            Some(spelling)
        })
    }

    /// Whether the text has this op's dialect in generic form only, or has no custom form at all.
    fn is_written_generic(&mut self, name: &str) -> bool {
        let dialect = |name: &'a str| name.split('.').next().unwrap_or(name);
        let ir = self.ir;
        let forms = self.custom_dialects.get_or_insert_with(|| {
            let mut forms = rustc_hash::FxHashMap::<_, bool>::default();
            let mut seen = rustc_hash::FxHashSet::default();
            for op in ir.all_ops().chain(ir.touched_ops()) {
                if let Origin::Written { form, .. } = ir[op].origin()
                    && seen.insert((ir[op].name(), form == Form::Generic))
                {
                    *forms.entry(dialect(ir.op_name(op))).or_default() |= form != Form::Generic;
                }
            }
            forms
        });
        // Ops of a dialect that the text does not have are safe in custom form only if every MLIR tool knows them.
        let is_core =
            || self.dialects.op_has(name, crate::dialect::Trait::Strict) && forms.values().any(|&custom| custom);
        !forms.get(name.split('.').next().unwrap_or(name)).copied().unwrap_or_else(is_core)
    }

    fn reads_back(&mut self, op: OpId, def: &OpDef, text: &str, order: &[usize]) -> bool {
        let (ir, data) = (self.ir, &self.ir[op]);
        let mut numbers = order.iter();
        let pieces = text
            .split(OPERAND)
            .map(|piece| format!("{piece}{}", numbers.next().map(|n| format!("%{n}")).unwrap_or_default()));
        let text: String = pieces.collect();
        let scratch = self.scratch.get_or_insert_with(Ir::default);
        let results = vec![(Span::default(), data.results().len() as u32)];
        let head = Head { start: 0, results, name: scratch.context.name(ir.op_name(op)), name_span: Span::default() };
        let mut parser = Parser::new(&text, scratch);
        let Some(mut draft) = custom::read(&mut parser, def, &head).ok().filter(|_| parser.at_end()) else {
            return false;
        };
        custom::complete(&mut parser, def, &mut draft);
        let context = &parser.ir.context;
        let is_same = |read: TypeId, value: ValueId| {
            ir[value].ty().is_some_and(|ty| context.type_text(read) == ir.context.type_text(ty))
        };
        let is_segments = |name: &str| name == OPERAND_SEGMENTS || name == RESULT_SEGMENTS;
        let mut read: Vec<_> =
            [draft.properties, draft.attributes].iter().flat_map(|&dict| context.entries(dict)).collect();
        read.retain(|attr| !is_segments(&context[attr.name]));
        let operand_fits =
            |(index, ((span, claim), value)): (usize, (&(Span, crate::syntax::draft::WrittenType), _))| {
                span.of(&text) == format!("%{index}") && claim.is_none_or(|(ty, _)| is_same(ty, value))
            };
        draft.form == Form::Custom
            && draft.operands.len() == data.operands().len()
            && draft.operands.iter().zip(data.operands()).enumerate().all(operand_fits)
            && draft
                .results
                .iter()
                .zip(data.results())
                .all(|(claim, &value)| claim.is_some_and(|(ty, _)| is_same(ty, value)))
            && read.len() == ir.attrs(op).filter(|attr| !is_segments(&ir[attr.name])).count()
            && read.iter().all(|attr| {
                ir.attr(op, &context[attr.name])
                    .is_some_and(|own| ir.context.attr_text(own) == context.attr_text(attr.value))
            })
    }
}

impl<'a> Speller<'a> {
    fn run(ir: &'a Ir, op: OpId, def: &'a OpDef, choice: usize) -> Option<(String, Vec<usize>)> {
        let (operands, results) = (def.operand_ranges(ir, op)?, def.result_ranges(ir, op)?);
        let (text, order, spelled) = (String::new(), Vec::new(), vec![OPERAND_SEGMENTS, RESULT_SEGMENTS]);
        let mut speller =
            Speller { ir, op, def, operands, results, text, order, spelled, dict_at: None, wants_space: true, choice };
        speller.elements(def.format.as_ref()?)?;
        let is_left = |name: &str| !speller.spelled.contains(&name) && speller.attr_named(name).is_some();
        let mut left: Vec<_> = ir.attrs(op).filter(|attr| is_left(&ir[attr.name])).collect();
        if !left.is_empty() {
            let (at, has_keyword) = speller.dict_at?;
            let mut dict = if has_keyword { " attributes " } else { " " }.to_string();
            left.order_by_key(|attr| &ir[attr.name]);
            ir.context.writer().write_dict(&mut dict, &left);
            speller.text.insert_str(at, &dict);
        }
        Some((speller.text, speller.order))
    }

    /// The attribute, unless it has its default value.
    fn attr_named(&self, name: &str) -> Option<AttrId> {
        let default = self.def.attr(name).and_then(|attr| attr.default.as_ref());
        self.ir.attr(self.op, name).filter(|&attr| default.is_none_or(|text| *text != self.ir.context.attr_text(attr)))
    }

    /// Marks an attribute as spelled, and gives it.
    fn take_attr(&mut self, var: Var) -> Option<AttrId> {
        let Var::Attr(index) = var else { return None };
        self.spelled.push(&self.def.attrs[index].name);
        self.ir.attr(self.op, &self.def.attrs[index].name)
    }

    fn word(&mut self, text: &str) {
        if !text.is_empty() {
            self.text.push_str(if std::mem::replace(&mut self.wants_space, true) { " " } else { "" });
            self.text.push_str(text);
        }
    }

    /// Spaces punctuation as MLIR's generated printers do.
    fn literal(&mut self, text: &str) {
        let follows_punctuation = self.text.ends_with([',', ':', '=', '>']) && !self.text.ends_with(OPERAND);
        let is_tight = matches!(text, "," | ")" | "]" | "}" | ">")
            || (matches!(text, "(" | "[" | "<" | "{") && !follows_punctuation);
        self.wants_space &= !is_tight;
        self.word(text);
        self.wants_space = !matches!(text, "(" | "[" | "{" | "<");
    }

    fn range(&self, var: Var) -> Option<Range<usize>> {
        match var {
            Var::Operand(index) => Some(self.operands[index].clone()),
            Var::Result(index) => Some(self.results[index].clone()),
            Var::Operands => Some(0..self.ir[self.op].operands().len()),
            Var::Results => Some(0..self.ir[self.op].results().len()),
            _ => None,
        }
    }

    fn types(&self, var: Var) -> Option<Vec<TypeId>> {
        let data = &self.ir[self.op];
        let value = |index| {
            if matches!(var, Var::Operand(_) | Var::Operands) {
                data.operand(index)
            } else {
                Some(data.results()[index])
            }
        };
        self.range(var)?.map(|index| self.ir[value(index)?].ty()).collect()
    }

    fn is_present(&self, var: Var) -> bool {
        match var {
            Var::Attr(index) => self.attr_named(&self.def.attrs[index].name).is_some(),
            _ => self.range(var).is_some_and(|range| !range.is_empty()),
        }
    }

    /// Whether a group without an anchor has anything to show.
    fn shows_any(&self, elements: &[Element]) -> bool {
        elements.iter().any(|element| match element {
            Element::Optional { then, .. } => self.shows_any(then),
            Element::Either(choices) => choices.iter().any(|choice| self.shows_any(choice)),
            _ => element.subject().is_some_and(|var| self.is_present(var)),
        })
    }

    fn elements(&mut self, elements: &'a [Element]) -> Option<()> {
        elements.iter().try_for_each(|element| self.element(element))
    }

    fn element(&mut self, element: &'a Element) -> Option<()> {
        let (context, mut text) = (&self.ir.context, String::new());
        match element {
            Element::Literal(literal) => self.literal(literal),
            Element::Space(is_space) => {
                self.text.push_str(if *is_space { " " } else { "" });
                self.wants_space = false;
            }
            Element::Var(var @ Var::Attr(index)) => {
                text = spell_attr(self.ir, self.take_attr(*var)?, &self.def.attrs[*index].kind)?
            }
            Element::Var(var) => {
                self.order.extend(self.range(*var)?);
                text = vec![OPERAND; self.range(*var)?.len()].join(", ");
            }
            Element::Type(var) => context.writer().write_types_in(&mut text, "", &self.types(*var)?, ""),
            Element::Qualified(inner) => self.element(inner)?,
            Element::FunctionalType(inputs, results) => {
                context.writer().write_function_type(&mut text, &self.types(*inputs)?, &self.types(*results)?)
            }
            Element::AttrDict { keyword } => _ = self.dict_at.get_or_insert((self.text.len(), *keyword)),
            Element::PropDict => {}
            Element::Optional { then, otherwise, anchor } => {
                let is_present = anchor.map_or_else(|| self.shows_any(then), |var| self.is_present(var));
                self.elements(if is_present { then } else { otherwise })?
            }
            Element::Oilist(clauses) => {
                for clause in clauses {
                    if clause.iter().filter_map(Element::subject).any(|var| self.is_present(var)) {
                        self.elements(clause)?;
                    }
                }
            }
            Element::Either(choices) => self.elements(choices.iter().rev().nth(self.choice).or(choices.first())?)?,
            Element::Custom { name, params } => text = self.directive(name, params)?,
            Element::List(_) | Element::Argument { .. } | Element::Set { .. } => return None,
        }
        self.word(&text);
        Some(())
    }

    fn directive(&mut self, name: &str, params: &[Param]) -> Option<String> {
        let context = &self.ir.context;
        match (name, params) {
            ("TypeOfAll", [Param::Type(var), ..]) => Some(context.type_text(*self.types(*var)?.first()?)),
            ("IntegerList", [Param::Var(var), ..]) => Some(format!("{:?}", context.as_ints(self.take_attr(*var)?)?)),
            ("DynamicIndexList", [Param::Var(values), Param::Var(integers)]) => {
                self.order.extend(self.range(*values)?);
                let entry = |value: i64| if value == i64::MIN { OPERAND.into() } else { value.to_string() };
                let entries: Vec<_> = context.as_ints(self.take_attr(*integers)?)?.into_iter().map(entry).collect();
                Some(format!("[{}]", entries.join(", ")))
            }
            _ => None,
        }
    }
}

fn spell_attr(ir: &Ir, attr: AttrId, kind: &AttrKind) -> Option<String> {
    let (context, mut text) = (&ir.context, String::new());
    match (kind, &ir[attr]) {
        (AttrKind::Unit, _) => {}
        (AttrKind::Number(_), _) => context.writer().write_attr_value(&mut text, attr),
        (AttrKind::SymbolName, _) => text = format!("@{}", context.as_str(attr)?),
        (AttrKind::DenseArray(_), Attr::DenseArray { .. }) => text = format!("{:?}", context.as_ints(attr)?),
        (AttrKind::Named(name), _) => text = context.attr_text(attr).strip_prefix(name)?.into(),
        (AttrKind::Enum(def), _) => {
            text = match &def.storage {
                EnumStorage::Integer(_) => {
                    def.cases.iter().find(|case| Some(case.1) == context.as_int(attr))?.0.clone()
                }
                EnumStorage::Text(before, after) => {
                    context.attr_text(attr).strip_prefix(before)?.strip_suffix(after)?.into()
                }
            }
        }
        _ => context.writer().write_attr(&mut text, attr),
    }
    Some(text)
}
