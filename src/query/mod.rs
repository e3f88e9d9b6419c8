//! Find: by text, by filter, or by a PDLL match. docs/analysis.md describes the queries.
//!
//! ```
//! let dialects = Default::default();
//! let mut ir = irscope::syntax::parse("%a = my.make : i8\n%b = my.use %a, %a : i8".into(), &dialects).ir;
//! assert_eq!(irscope::query::find(&mut ir, &dialects, "type:i8 users:2").unwrap().len(), 1);
//! ```

mod fallback;
mod terms;

pub use fallback::{find_copied, suggestions};

use crate::analysis::{
    Symbols, argument_attrs, conversion, is_dynamic, is_memory, resharding, sharding, size_in_bytes, symbol_name,
};
use crate::dialect::{Dialects, Trait};
use crate::ir::{AttrId, Frame, Ir, OpId, Type, TypeId, ValueId};
use crate::rewrite::Patterns;
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};
use terms::{Quality, Term, Test, Text};

/// Of a longer type or attribute, only this many characters are searched.
pub(crate) const SEARCHED: usize = 4096;

/// An op, or a value that is no op's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    /// An op.
    Op(OpId),
    /// A block argument.
    Argument(ValueId),
}

/// All that `query` finds, in written order. The error says what is wrong with the query.
///
/// The IR does not change, but a PDLL match may intern the types and attributes that it computes.
pub fn find(ir: &mut Ir, dialects: &Dialects, query: &str) -> Result<Vec<Hit>, String> {
    let query = query.trim();
    if query.starts_with("op<") {
        return find_by_pattern(ir, dialects, query);
    }
    let (ir, terms) = (&*ir, terms::parse(query)?);
    let finder = Finder { ir, dialects, symbols: OnceCell::new(), answers: RefCell::default() };
    let subjects = ir.all_ops().flat_map(|op| {
        let args = ir.blocks_of(op).flat_map(|block| ir[block].args()).map(|&value| Hit::Argument(value));
        std::iter::once(Hit::Op(op)).chain(args)
    });
    let is_hit = |&subject: &Hit| {
        !terms.is_empty() && terms.iter().enumerate().all(|(index, term)| finder.holds(index, term, subject))
    };
    Ok(subjects.filter(is_hit).collect())
}

fn find_by_pattern(ir: &mut Ir, dialects: &Dialects, query: &str) -> Result<Vec<Hit>, String> {
    let statements = query.trim_end_matches(';');
    let text =
        format!("#include \"prelude.pdll\"\nPattern Find {{ let root = {statements}\n; rewrite root with {{}}; }}");
    let patterns = Patterns::compile(&text, dialects);
    match patterns.diagnostics().iter().find(|diagnostic| diagnostic.is_error()) {
        Some(error) => Err(error.message.clone()),
        None => Ok(patterns.roots(ir).into_iter().map(Hit::Op).collect()),
    }
}

/// `file` is in lower case, and may leave out folders.
fn is_at(frame: &Frame, (file, line): (&str, u32)) -> bool {
    let path = frame.file.as_deref().filter(|_| frame.line == Some(line)).map(str::to_lowercase);
    let folders = path.as_deref().and_then(|path| path.strip_suffix(file));
    folders.is_some_and(|folders| folders.is_empty() || folders.ends_with(['/', '\\']))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Interned {
    Type(TypeId),
    Attr(AttrId),
}

struct Finder<'a> {
    ir: &'a Ir,
    dialects: &'a Dialects,
    symbols: OnceCell<Symbols>,
    /// Whether the text of a term is in a type or attribute, which thousands of ops share.
    answers: RefCell<FxHashMap<(usize, Interned), bool>>,
}

impl Finder<'_> {
    fn is_in(&self, term: usize, text: &Text, what: Interned) -> bool {
        let context = &self.ir.context;
        *self.answers.borrow_mut().entry((term, what)).or_insert_with(|| match what {
            Interned::Type(ty) => text.is_in(&context.type_preview(ty, SEARCHED)),
            Interned::Attr(dict) if dict == AttrId::EMPTY_DICT => false,
            Interned::Attr(attr) => match context.entries(attr) {
                [] => {
                    text.is_in(&context.attr_preview(attr, SEARCHED))
                        || text
                            .place()
                            .is_some_and(|place| context.frames(attr).iter().any(|frame| is_at(frame, place)))
                }
                entries => entries.iter().any(|it| {
                    text.is_in(&format!("{}={}", &context[it.name], context.attr_preview(it.value, SEARCHED)))
                }),
            },
        })
    }

    fn holds(&self, index: usize, term: &Term, subject: Hit) -> bool {
        let (ir, context) = (self.ir, &self.ir.context);
        let (op, values) = match &subject {
            Hit::Op(op) => (Some(*op), ir[*op].results()),
            Hit::Argument(value) => (None, std::slice::from_ref(value)),
        };
        let any_type = |test: &dyn Fn(TypeId) -> bool| values.iter().filter_map(|&value| ir[value].ty()).any(test);
        let in_types = |text| any_type(&|ty| self.is_in(index, text, Interned::Type(ty)));
        let in_attrs = |text| {
            let dicts = match op {
                Some(op) => [ir[op].properties(), ir[op].attributes()],
                None => [argument_attrs(ir, values[0]).unwrap_or(AttrId::EMPTY_DICT), AttrId::EMPTY_DICT],
            };
            dicts.iter().any(|&dict| self.is_in(index, text, Interned::Attr(dict)))
        };
        let location = op.map_or_else(|| ir[values[0]].location(), |op| ir[op].location());
        let in_location = |text| location.is_some_and(|location| self.is_in(index, text, Interned::Attr(location)));
        let names_op = |text: &Text, op| {
            text.is_in(ir.op_name(op)) || symbol_name(ir, op).is_some_and(|name| text.is_in(&format!("@{name}")))
        };
        let holds = match &term.test {
            Test::Anywhere(text) => {
                op.is_some_and(|op| names_op(text, op))
                    || values.iter().filter_map(|&value| ir.value_name(value)).any(|name| text.is_in(&name))
                    || in_types(text)
                    || in_attrs(text)
                    || in_location(text)
            }
            Test::Op(text) => op.is_some_and(|op| text.is_in(ir.op_name(op))),
            Test::Type(text) => in_types(text),
            Test::Attr(text) => in_attrs(text),
            Test::Location(text) => in_location(text),
            Test::Inside(text) => {
                let parent = op.map_or_else(|| ir.block_owner(ir.defining_block(values[0])?), |op| ir.parent(op));
                std::iter::successors(parent, |&op| ir.parent(op)).any(|outer| names_op(text, outer))
            }
            Test::Rank(range) => any_type(&|ty| {
                context
                    .shaped(ty)
                    .and_then(|it| it.shape.as_ref())
                    .is_some_and(|dims| range.contains(&(dims.len() as u64)))
            }),
            Test::Users(range) => {
                !values.is_empty() && range.contains(&values.iter().map(|&value| ir.uses(value).count() as u64).sum())
            }
            Test::Size(range) => any_type(&|ty| size_in_bytes(context, ty).is_some_and(|bytes| range.contains(&bytes))),
            Test::Cast(text) => op
                .and_then(|op| conversion(ir, op))
                .is_some_and(|types| text.is_in(&types.map(|ty| context.quoted_type(ty)).join("->"))),
            Test::Sharding(text) => values.iter().filter_map(|&value| sharding(ir, value)).any(|it| text.is_in(&it)),
            Test::Is(Quality::Resharding) => op.is_some_and(|op| resharding(ir, op).is_some()),
            Test::Is(Quality::Has(wanted)) => op.is_some_and(|op| self.dialects.op_has(ir.op_name(op), *wanted)),
            Test::Is(Quality::Dynamic) => any_type(&|ty| is_dynamic(context, ty)),
            Test::Is(Quality::Static) => any_type(&|ty| context.shaped(ty).is_some() && !is_dynamic(context, ty)),
            Test::Is(Quality::Quantized) => {
                any_type(&|ty| matches!(context[context.element_type(ty)], Type::Quantized(_)))
            }
            Test::Is(Quality::Memory) => any_type(&|ty| is_memory(context, ty)),
            Test::Is(Quality::Unused) => match op.filter(|_| values.is_empty()) {
                Some(op) => self.symbols.get_or_init(|| Symbols::new(ir)).is_unused(ir, op),
                None => values.iter().all(|&value| !ir[value].has_uses()),
            },
            Test::Is(Quality::Inferred) => op.is_some_and(|op| ir[op].is_inferred()),
            Test::Is(Quality::Constant) => {
                op.is_some_and(|op| self.dialects.op_has(ir.op_name(op), Trait::ConstantLike))
            }
            Test::Is(Quality::Argument) => op.is_none(),
        };
        holds != term.is_negated
    }
}
