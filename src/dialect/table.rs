//! The text of a dialect table to op definitions. docs/dialects.md describes the format.

use super::classes::{Classes, Derived, read_argument};
use super::constraint::{Constraint, Constraints};
use super::def::{Pass, TRAITS, TRANSFORMS};
use super::format::{self, Macro, Macros};
use super::rules::{Accepted, Terms, read_flow};
use super::shapes::SHAPE_RULES;
use super::{Arity, AttrDef, AttrKind, Dialects, Enum, EnumStorage, OpDef, Slot, SlotType, Trait, TypeRule, Var};
use crate::ir::FloatKind;
use crate::sort::Sort;
use crate::source::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

pub(super) const MAGIC: &str = "irscope-dialect";
pub(super) const VERSION: u32 = 1;
/// The most bytes in the fields of one op, over all its rows. Their names are looked up one by one.
const MAX_OP_SIZE: usize = 16 << 10;
/// Directives that every table has.
const COMMON: &str = include_str!("common.directives");

/// A keyword and the rest of its line, with the more deeply indented lines that continue it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub key: &'a str,
    rest: &'a str,
    /// Of its first line.
    span: Span,
    /// Of its last.
    end: usize,
    is_field: bool,
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut offset = 0;
    let raw = text.split_inclusive('\n').map(move |line| {
        offset += line.len();
        let indent = line.bytes().take_while(u8::is_ascii_whitespace).map(|b| if b == b'\t' { 4 } else { 1 });
        (offset - line.trim_start().len(), indent.sum::<usize>(), line.trim())
    });
    let mut raw = raw.filter(|(_, _, line)| !line.is_empty()).peekable();
    std::iter::from_fn(move || {
        let (start, indent, line) = raw.find(|(_, _, line)| !line.starts_with('#'))?;
        let mut end = start + line.len();
        // The fields of an op are indented by up to four; a continuation by more, and by four more than its line.
        while let Some((start, _, line)) = raw.next_if(|next| next.1 >= indent + 4 && (indent > 0 || next.1 > 4)) {
            end = start + line.len();
        }
        let (key, rest) = first_word(&text[start..end]);
        Some(Line { key, rest, span: Span::new(start, start + line.len()), end, is_field: indent > 0 })
    })
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// An op as a row leaves it. A text uses few ops of a large table, so a row may wait to be read until it is asked for.
#[derive(Debug)]
pub(crate) struct Row {
    def: OnceLock<Option<OpDef>>,
    unread: Option<Unread>,
}

#[derive(Debug)]
struct Unread {
    table: Arc<Table>,
    text: String,
    /// The row that it amends.
    base: Option<Arc<Row>>,
}

impl Row {
    fn ready(def: OpDef) -> Arc<Self> {
        Arc::new(Row { def: Some(def).into(), unread: None })
    }

    pub fn def(&self) -> Option<&OpDef> {
        let read = || {
            let Unread { table, text, base } = self.unread.as_ref()?;
            let base = base.as_ref().and_then(|base| base.def());
            table.amend(base, &lines(text).collect::<Vec<_>>()).ok().or_else(|| base.cloned())
        };
        self.def.get_or_init(read).as_ref()
    }
}

#[derive(Clone, Debug, Default)]
struct Table {
    dialect: String,
    /// Those that all its ops have.
    traits: u64,
    constraints: Constraints,
    control_type: Option<String>,
    enums: FxHashMap<String, Arc<Enum>>,
    macros: Macros,
    classes: Classes,
}

/// With `is_lazy`, mistakes in the rows of ops go unreported.
pub(super) fn read(dialects: &mut Dialects, text: &str, is_lazy: bool) -> Vec<Diagnostic> {
    let lines: Vec<_> = lines(text).collect();
    let header = lines.first().filter(|line| line.key == MAGIC);
    let span = lines.first().map(|line| line.span).unwrap_or_default();
    match header.map(|line| line.rest.parse::<u32>()) {
        Some(Ok(VERSION)) => {}
        Some(Ok(version)) if version > VERSION => {
            return vec![Diagnostic::error(
                span,
                format!("this table is in format {version}, which needs a newer irscope"),
            )];
        }
        _ => return vec![Diagnostic::error(span, format!("a dialect table begins with `{MAGIC} {VERSION}`"))],
    }
    let (mut table, mut diagnostics) = (Table::default(), Vec::new());
    for line in self::lines(COMMON) {
        diagnostics.extend(table.declare(dialects, &line).err().map(|message| Diagnostic::error(span, message)));
    }
    let rows: Vec<_> = lines[1..].chunk_by(|_, next| next.is_field).collect();
    for section in rows.chunk_by(|_, next| next[0].key != "dialect") {
        // Ops come second, so that a directive defined at the end serves the imported rows above it.
        let (ops, others): (Vec<&[Line]>, Vec<&[Line]>) = section.iter().partition(|row| row[0].key == "op");
        for line in others.into_iter().flatten() {
            diagnostics
                .extend(table.declare(dialects, line).err().map(|message| Diagnostic::error(line.span, message)));
        }
        let earlier = table.take_out_earlier(dialects);
        dialects.classes.push(Arc::new(std::mem::take(&mut table.classes)));
        let shared = is_lazy.then(|| Arc::new(table.clone()));
        for row in ops {
            let later = shared.as_ref().map(|table| (table, &text[row[0].span.start as usize..row[row.len() - 1].end]));
            diagnostics.extend(table.define_ops(dialects, row, later).err());
        }
        for (name, earlier) in earlier {
            let both = earlier.def().zip(dialects.ops.get(&name).and_then(|new| new.def()));
            let row = both.map(|(earlier, new)| Row::ready(updated(earlier, new)));
            dialects.ops.insert(name, row.unwrap_or(earlier));
        }
    }
    diagnostics.order_by_key(|diagnostic| diagnostic.span);
    diagnostics
}

impl Table {
    fn declare(&mut self, dialects: &mut Dialects, line: &Line) -> Result<(), String> {
        match line.key {
            "dialect" if line.rest.split_whitespace().count() == 1 => {
                self.dialect = line.rest.into();
                self.classes.dialect = line.rest.into();
                self.traits = 0;
                self.control_type = None;
                dialects.names.push(line.rest.into());
            }
            "dialect" => return Err("expected one name after `dialect`".into()),
            "strict" => self.traits |= 1 << Trait::Strict as u64 | 1 << Trait::Core as u64,
            "core" => self.traits |= 1 << Trait::Core as u64,
            "constraint" => {
                let (head, text) = line.rest.split_once(" = ").ok_or("expected `constraint NAME = CONSTRAINT`")?;
                let head = read_argument(head.trim());
                let named = Constraint::read(text, &self.constraints)?.named(&head.name);
                self.constraints.insert(head.name.clone(), named.clone());
                self.classes.constraints.push((head, named));
            }
            "control-type" => self.control_type = Some(line.rest.into()),
            "include" => {
                dialects.includes.extend(line.rest.split_whitespace().map(|file| (file.into(), self.dialect.clone())))
            }
            "enum" | "flags" => {
                let (name, rest) = first_word(line.rest);
                self.enums.insert(name.into(), Arc::new(read_enum(rest, line.key == "flags")?));
            }
            "custom" => {
                let parts = line.rest.split_once('(').and_then(|(name, rest)| Some((name, rest.split_once(')')?)));
                let (name, (params, body)) = parts.ok_or("expected `custom Name($a, $b) FORMAT`")?;
                let params: Vec<_> =
                    params.split([',', ' ']).filter(|param| !param.is_empty()).map(String::from).collect();
                self.macros.insert((name.trim().into(), params.len()), Macro { params, body: body.into() });
            }
            other => {
                let unknown =
                    || Err(format!("unknown keyword `{other}`; expected one such as dialect, op, enum or custom"));
                return self.classes.declare(other, line.rest).unwrap_or_else(unknown);
            }
        }
        Ok(())
    }

    /// A row that comes with a record is all of an op, so it does not amend the op of another table.
    fn take_out_earlier(&self, dialects: &mut Dialects) -> Vec<(String, Arc<Row>)> {
        self.classes.ops.iter().filter_map(|class| dialects.ops.remove_entry(&class.op)).collect()
    }

    /// `later` has this table and the text of the row, if that is to be read only when it is needed.
    fn define_ops(
        &self,
        dialects: &mut Dialects,
        row: &[Line],
        later: Option<(&Arc<Table>, &str)>,
    ) -> Result<(), Diagnostic> {
        if self.dialect.is_empty() || row[0].rest.is_empty() {
            return Err(Diagnostic::error(row[0].span, "an `op` needs a name, and a `dialect NAME` line above it"));
        }
        // Ops that had the same definition, or none, share the new one.
        let mut last: Option<(Option<Arc<Row>>, Arc<Row>)> = None;
        for name in row[0].rest.split_whitespace() {
            let name = format!("{}.{name}", self.dialect);
            let base = dialects.ops.get(&name).cloned();
            let def = match last {
                Some((known, def)) if known.as_ref().map(Arc::as_ptr) == base.as_ref().map(Arc::as_ptr) => def,
                _ if let Some((table, text)) = later => {
                    let unread = Unread { table: table.clone(), text: text.into(), base: base.clone() };
                    Arc::new(Row { def: OnceLock::new(), unread: Some(unread) })
                }
                _ => Row::ready(self.amend(base.as_ref().and_then(|base| base.def()), row)?),
            };
            dialects.ops.insert(name, def.clone());
            last = Some((base, def));
        }
        Ok(())
    }

    fn amend(&self, base: Option<&OpDef>, row: &[Line]) -> Result<OpDef, Diagnostic> {
        let fields = &row[1..];
        let added = fields.iter().map(|line| line.key.len() + line.rest.len()).sum::<usize>();
        let size = base.map_or(0, |base| base.size) + added;
        if size > MAX_OP_SIZE {
            let message = format!("the fields of this op have over {} KiB", MAX_OP_SIZE >> 10);
            return Err(Diagnostic::error(row[0].span, message));
        }
        let mut def = OpDef { size, ..base.cloned().unwrap_or_default() };
        def.traits |= self.traits;
        def.control_type = self.control_type.clone().or(def.control_type);
        let refers = |line: &&Line| {
            matches!(
                line.key,
                "same"
                    | "derive"
                    | "pass"
                    | "discardable"
                    | "format"
                    | "flow"
                    | "accepts"
                    | "requires"
                    | "same-element"
                    | "reads"
                    | "writes"
                    | "fallback"
                    | "counts"
                    | "element-types"
            )
        };
        for line in fields.iter().filter(|line| !refers(line)).chain(fields.iter().filter(refers)) {
            self.field(&mut def, line).map_err(|message| Diagnostic::error(line.span, message))?;
        }
        Ok(def)
    }

    fn field(&self, def: &mut OpDef, line: &Line) -> Result<(), String> {
        let words: Vec<_> = line.rest.split_whitespace().collect();
        let var = |def: &OpDef, name: &str| def.var(name).ok_or(format!("the op has nothing called `{name}`"));
        let typed = |def: &OpDef, name: &str| match var(def, name)? {
            Var::Region(_) | Var::Successor(_) => Err(format!("`{name}` has no type")),
            var => Ok(var),
        };
        let all_typed =
            |def: &OpDef, names: &[&str]| names.iter().map(|name| typed(def, name)).collect::<Result<Vec<_>, String>>();
        match (line.key, &words[..]) {
            ("operands" | "results" | "regions" | "successors", _) => {
                let slots = match line.key {
                    "operands" => &mut def.operands,
                    "results" => &mut def.results,
                    "regions" => &mut def.regions,
                    _ => &mut def.successors,
                };
                // Rules and formats refer to slots by number, so they go with slots that are taken away.
                let is_shorter = words.len() < slots.len();
                *slots = words.iter().map(|word| read_slot(word)).collect();
                if is_shorter {
                    def.type_rules = Default::default();
                    def.passes = Default::default();
                    def.format = Default::default();
                    def.flows = Default::default();
                    def.accepts = Default::default();
                    def.same_elements = Default::default();
                    def.reads = Default::default();
                    def.writes = Default::default();
                    def.requires = Default::default();
                    def.derived = Default::default();
                }
            }
            ("attrs", _) => words.iter().try_for_each(|word| self.define_attr(def, word, None))?,
            ("attr", [word, "=", _, ..]) => self.define_attr(def, word, Some(first_word(first_word(line.rest).1).1))?,
            ("discardable", _) => {
                for word in &words {
                    let attr = def.attrs.iter_mut().find(|attr| attr.name == *word);
                    attr.ok_or(format!("the op has no attribute called `{word}`"))?.is_discardable = true;
                }
            }
            ("traits", _) => {
                for word in &words {
                    let bit = 1 << find(TRAITS, word.trim_start_matches('-'), "trait")? as u64;
                    def.traits = if word.starts_with('-') { def.traits & !bit } else { def.traits | bit };
                }
            }
            ("same", _) => def.type_rules.push(TypeRule::Same(all_typed(def, &words)?)),
            ("derive", [target, "=", transform, source]) => def.type_rules.push(TypeRule::Derive {
                target: typed(def, target)?,
                transform: find(TRANSFORMS, transform, "transform")?,
                source: typed(def, source)?,
            }),
            ("pass", [operands, "to", successor, segments @ ..]) => match (var(def, operands)?, var(def, successor)?) {
                (Var::Operand(operands), Var::Successor(successor)) => {
                    def.passes.retain(|pass| pass.successor != successor);
                    def.passes.push(Pass {
                        successor,
                        operands,
                        segments: segments.last().map(|name| name.to_string()),
                    })
                }
                _ => return Err("expected `pass OPERANDS to SUCCESSOR`".into()),
            },
            ("flow", _) => def.flows.push(read_flow(def, &words)?),
            ("terms", _) => def.terms = Some(Terms::read(&words)?),
            ("accepts", _) => {
                let equals = words
                    .iter()
                    .position(|word| *word == "=")
                    .ok_or("expected `accepts NAME... = CONTAINERS of ELEMENTS`")?;
                def.accepts.push((all_typed(def, &words[..equals])?, Accepted::read(&words[equals + 1..])?));
            }
            ("requires", _) => {
                let (names, text) = line.rest.split_once('=').ok_or("expected `requires NAME... = CONSTRAINT`")?;
                let vars = all_typed(def, &names.split_whitespace().collect::<Vec<_>>())?;
                def.requires.push((vars, Constraint::read(text, &self.constraints)?));
            }
            ("same-element", _) => def.same_elements.push(all_typed(def, &words)?),
            ("reads", _) => def.reads.extend(all_typed(def, &words)?),
            ("writes", _) => def.writes.extend(all_typed(def, &words)?),
            ("arguments", _) => def.arguments = words.iter().map(|word| read_argument(word)).collect(),
            ("fallback", [name, "=", _, ..]) => {
                let attr = def.arguments.iter_mut().find(|it| it.name == *name).and_then(|it| it.attr.as_mut());
                attr.ok_or(format!("`arguments` has no attribute called `{name}`"))?.fallback =
                    Some(first_word(first_word(line.rest).1).1.into());
            }
            ("counts" | "element-types", _) => {
                let kind = if line.key == "counts" { Derived::Count } else { Derived::ElementType };
                for word in &words {
                    let (name, group) =
                        word.split_once('=').ok_or_else(|| format!("expected `{} NAME=GROUP...`", line.key))?;
                    let group = Some(var(def, group)?).filter(|it| matches!(it, Var::Operand(_) | Var::Result(_)));
                    def.derived.push((name.into(), kind, group.ok_or("a group is of operands or of results")?));
                }
            }
            ("implements", _) => def.implements = words.iter().map(|name| name.to_string()).collect(),
            ("infer", [rule, names @ ..]) => {
                def.inference =
                    Some((find(SHAPE_RULES, rule, "rule")?, names.iter().map(|it| it.to_string()).collect()))
            }
            ("parent", _) => def.parents = words.iter().map(|name| name.to_string()).collect(),
            ("terminator", [name]) => def.terminator = Some(name.to_string()),
            ("default-dialect", [name]) => def.default_dialect = Some(name.to_string()),
            ("format", _) => def.format = Some(format::parse(line.rest, def, &self.macros)?),
            ("attr", _) => return Err("expected `attr NAME:KIND = DEFAULT`; without a default, use `attrs`".into()),
            ("fallback", _) => return Err("expected `fallback NAME = VALUE`".into()),
            ("infer", _) => return Err("expected `infer RULE NAME...`".into()),
            ("derive", _) => return Err("expected `derive TARGET = TRANSFORM SOURCE`".into()),
            ("pass", _) => return Err("expected `pass OPERANDS to SUCCESSOR`".into()),
            ("terminator" | "default-dialect", _) => return Err(format!("expected one name after `{}`", line.key)),
            (other, _) => return Err(format!("unknown field `{other}` of an op")),
        }
        Ok(())
    }

    fn define_attr(&self, def: &mut OpDef, word: &str, default: Option<&str>) -> Result<(), String> {
        let (name, kind) = word.split_once(':').unwrap_or((word, "any"));
        let attr = AttrDef {
            name: name.into(),
            kind: self.attr_kind(kind)?,
            default: default.map(String::from),
            is_discardable: false,
        };
        match def.attrs.iter_mut().find(|known| known.name == name) {
            Some(known) => *known = attr,
            None => def.attrs.push(attr),
        }
        Ok(())
    }

    fn attr_kind(&self, kind: &str) -> Result<AttrKind, String> {
        let is_number = |ty: &str| {
            let width = ty.trim_start_matches(['s', 'u']).strip_prefix('i');
            ty == "index" || FloatKind::from_name(ty).is_some() || width.is_some_and(|w| w.parse::<u32>().is_ok())
        };
        Ok(match kind {
            "any" => AttrKind::Any,
            "unit" => AttrKind::Unit,
            "string" => AttrKind::String,
            "symbol" => AttrKind::SymbolName,
            "symref" => AttrKind::SymbolRef,
            "type" => AttrKind::Type,
            "list" => AttrKind::List,
            "dict" => AttrKind::Dict,
            "unknown" => AttrKind::Unknown,
            _ if is_number(kind) => AttrKind::Number(kind.into()),
            _ if kind.starts_with('#') => AttrKind::Named(kind.into()),
            _ => match kind.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                Some(element) if is_number(element) => AttrKind::DenseArray(element.into()),
                _ => AttrKind::Enum(
                    self.enums.get(kind).ok_or(format!("`{kind}` is no attribute kind or enum"))?.clone(),
                ),
            },
        })
    }
}

/// The op of a later import. If it has the same parts as the earlier one, it keeps what that has beyond ODS.
fn updated(earlier: &OpDef, new: &OpDef) -> OpDef {
    let slots = |def: &OpDef| {
        let groups = [&def.operands, &def.results, &def.regions, &def.successors];
        groups.map(|slots| slots.iter().map(|slot| (slot.name.clone(), slot.arity)).collect::<Vec<_>>())
    };
    let has_its_attrs = new.attrs.len() <= earlier.attrs.len()
        && new.attrs.iter().zip(&earlier.attrs).all(|(new, earlier)| new.name == earlier.name);
    if slots(earlier) != slots(new) || !has_its_attrs {
        return new.clone();
    }
    let effects = [Trait::Pure, Trait::ReadOnly, Trait::RecursiveEffects];
    let mut def = earlier.clone();
    def.traits = effects.iter().fold(def.traits, |traits, effect| traits & !(1 << *effect as u64)) | new.traits;
    def.requires.clone_from(&new.requires);
    def.arguments.clone_from(&new.arguments);
    def.implements.clone_from(&new.implements);
    def.attrs.iter_mut().zip(&new.attrs).for_each(|(attr, new)| attr.default.clone_from(&new.default));
    // One that needs C++ may have been written out by hand.
    if new.format.as_deref().is_some_and(|format| !format::has_directive(format)) {
        def.attrs[..new.attrs.len()].clone_from_slice(&new.attrs);
        def.format.clone_from(&new.format);
    }
    def
}

fn find<T: Copy>(known: &[(&str, T)], word: &str, what: &str) -> Result<T, String> {
    known.iter().find(|(name, _)| *name == word).map(|(_, value)| *value).ok_or_else(|| {
        let names: Vec<_> = known.iter().map(|(name, _)| *name).collect();
        format!("unknown {what} `{word}`; there are {}", names.join(", "))
    })
}

/// `name`, `name?` or `name*`, then perhaps `:type`.
fn read_slot(word: &str) -> Slot {
    let (name, ty) = word.split_once(':').unwrap_or((word, ""));
    let arity = match name.chars().last() {
        Some('?') => Arity::Optional,
        Some('*') => Arity::Variadic,
        _ => Arity::One,
    };
    let ty = match ty.strip_suffix("<>") {
        Some(name) => SlotType::Named(name.into()),
        None if ty.is_empty() => SlotType::Any,
        None => SlotType::Fixed(ty.into()),
    };
    Slot { name: name.trim_end_matches(['?', '*']).into(), arity, ty }
}

/// `i64` or `'#d<kind {}>'`, and the text after it.
pub(super) fn read_enum_storage(text: &str) -> Result<(EnumStorage, &str), String> {
    const USAGE: &str = "expected an integer type or a quoted attribute with `{}` in it, then the cases";
    Ok(match text.strip_prefix('\'') {
        Some(quoted) => {
            let (template, cases) = quoted.split_once('\'').ok_or(USAGE)?;
            let (before, after) = template.split_once("{}").ok_or(USAGE)?;
            (EnumStorage::Text(before.into(), after.into()), cases)
        }
        None => {
            let (ty, cases) = first_word(text);
            (EnumStorage::Integer(ty.strip_prefix('i').and_then(|width| width.parse().ok()).ok_or(USAGE)?), cases)
        }
    })
}

/// `i64 a b c=7`, or `'#d<kind {}>' a b c`. A case without a number follows the one before it.
fn read_enum(text: &str, is_flags: bool) -> Result<Enum, String> {
    let (storage, cases) = read_enum_storage(text)?;
    let mut next = 0i64;
    let cases = cases.split_whitespace().map(|case| {
        let (name, value) = case.split_once('=').map_or((case, Ok(next)), |(name, value)| (name, value.parse()));
        let value = value.map_err(|_| format!("`{case}` has no integer value"))?;
        next = value.wrapping_add(1);
        Ok((name.to_string(), value))
    });
    Ok(Enum { storage, is_flags, cases: cases.collect::<Result<_, String>>()? })
}
