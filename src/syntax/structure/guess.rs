//! Which value each type in an op of unknown syntax belongs to. Where the usual shapes do not tell, nothing is claimed.

use super::scan::Kind;
use super::{Role, Structure, at_most};
use crate::dialect::infer::infer_results;
use crate::ir::TypeSource::{Strong, Weak};
use crate::ir::{AttrId, Ir, Name, OpId, Type, TypeId, TypeSource};
use crate::syntax::draft::{Body, WrittenType};
use crate::syntax::text::read_type;

/// Types between commas, and the index of the token after them.
struct TypeList {
    types: Vec<Option<TypeId>>,
    end: usize,
}

fn claims(types: &[Option<TypeId>], confidence: TypeSource) -> Vec<WrittenType> {
    types.iter().map(|ty| ty.map(|ty| (ty, confidence))).collect()
}

impl Structure<'_, '_> {
    /// One type, with what dialects put around it: `%tied as T`, `T{%size}`, `T in U`.
    fn type_item(&self, mut at: usize) -> Option<(Option<TypeId>, usize)> {
        let mut ty = None;
        loop {
            ty = match self.kind(at) {
                Kind::Type(ty) => Some(ty),
                Kind::Value if self.roles[at] == Some(Role::Tied) => self.known_type(at).map(|(ty, _)| ty),
                _ => return ty.map(|ty| (Some(ty), at)),
            };
            at += 1;
            if matches!(self.kind(at), Kind::Punct("{") | Kind::Dict(_)) {
                at = self.tokens[at].partner + 1;
            }
            if !matches!(self.kind(at), Kind::Word("as" | "in"))
                || !matches!(self.kind(at + 1), Kind::Type(_) | Kind::Value)
            {
                return Some((ty, at));
            }
            at += 1;
        }
    }

    /// The types from `at` on, which may be in parentheses.
    fn type_list(&self, at: usize) -> Option<TypeList> {
        let is_enclosed = self.kind(at) == Kind::Punct("(");
        let mut list = TypeList { types: Vec::new(), end: at + usize::from(is_enclosed) };
        while let Some((ty, end)) = self.type_item(list.end + usize::from(!list.types.is_empty())) {
            list.types.push(ty);
            list.end = end;
            if self.kind(end) != Kind::Punct(",") {
                break;
            }
        }
        list.end += usize::from(is_enclosed);
        if is_enclosed { self.kind(list.end - 1) == Kind::Punct(")") } else { !list.types.is_empty() }.then_some(list)
    }

    fn operands(&self) -> Vec<usize> {
        (0..self.tokens.len()).filter(|&index| self.roles[index] == Some(Role::Operand)).collect()
    }

    fn claim(&mut self, values: &[usize], types: &[Option<TypeId>]) {
        for (&index, claim) in values.iter().zip(claims(types, Strong)).filter(|_| values.len() == types.len()) {
            self.claims[index] = claim;
        }
    }

    /// The types of operands and arguments.
    pub(super) fn claim_value_types(&mut self) {
        let mut operands = Vec::new();
        for colon in 0..self.tokens.len() {
            if self.roles[colon] == Some(Role::Operand) && self.kind(colon.wrapping_sub(1)) != Kind::Punct("{") {
                operands.push(colon);
            }
            let Some(list) = (self.kind(colon) == Kind::Punct(":")).then(|| self.type_list(colon + 1)).flatten() else {
                continue;
            };
            let is_signature = self.kind(list.end) == Kind::Punct("->");
            if self.tokens[colon].depth == 0 && (is_signature || self.head.results.is_empty()) {
                // A lone type is often that of a container, or of what is stored in it.
                let is_plain = is_signature && self.kind(colon + 1) == Kind::Punct("(")
                    || operands.windows(2).all(|pair| pair[1] == pair[0] + 2);
                self.claim(if is_plain { &operands } else { &[] }, &list.types);
            } else if self.tokens[colon].depth > 0
                || self.roles[colon.wrapping_sub(1).min(colon)] == Some(Role::Argument)
            {
                // `(%a, %b : T, U)`
                let is_listed = |n: usize| {
                    self.kind(colon.wrapping_sub(1 + 2 * n)) == Kind::Value
                        && (n == 0 || self.kind(colon.wrapping_sub(2 * n)) == Kind::Punct(","))
                };
                let count = (0..list.types.len()).take_while(|&n| is_listed(n)).count();
                self.claim(&(0..count).rev().map(|n| colon - 1 - 2 * n).collect::<Vec<_>>(), &list.types);
            }
        }
        for index in 0..self.tokens.len() {
            if self.roles[index] == Some(Role::Argument) && self.claims[index].is_none() {
                self.claims[index] = self.argument_type(index);
            }
        }
    }

    fn argument_type(&mut self, index: usize) -> WrittenType {
        match (self.kind(index.wrapping_sub(1)), self.kind(index + 1), self.kind(index + 2)) {
            (_, Kind::Punct("="), Kind::Value) => at_most(Weak, self.known_type(index + 2)),
            (Kind::Word("as"), ..) => at_most(Weak, self.known_type(index.wrapping_sub(2))),
            // What runs between bounds is an index.
            _ => {
                let after = (index + 1..).find(|&at| !matches!(self.kind(at), Kind::Value | Kind::Punct("," | ")")))?;
                let is_loop = self.kind(after) == Kind::Punct("=") || self.kind(after) == Kind::Word("in");
                is_loop.then(|| (self.reader.parser.ir.context.ty(Type::Index), Weak))
            }
        }
    }

    pub(super) fn result_types(&mut self, bodies: &[Body], attributes: AttrId) -> Vec<WrittenType> {
        let count = self.head.result_count().unwrap_or(0);
        let mut results = match bodies {
            _ if count == 0 => None,
            [Body::Wrapped(wrapped)] => Some(wrapped.1.results.iter().map(|&claim| at_most(Strong, claim)).collect()),
            _ => self
                .by_table(count, attributes)
                .or_else(|| self.after_arrow(count))
                .or_else(|| self.after_colon(count))
                .or_else(|| self.like_outputs(count))
                .or_else(|| self.like_literal(count)),
        }
        .unwrap_or_default();
        results.resize(count, None);
        results
    }

    /// An op whose syntax is unknown may still have rules for its types.
    fn by_table(&mut self, count: usize, attributes: AttrId) -> Option<Vec<WrittenType>> {
        let def = self.reader.def(self.head.name)?;
        let operands: Vec<_> =
            self.operands().into_iter().map(|index| self.known_type(index).map(|(ty, _)| ty)).collect();
        let types = infer_results(self.reader.parser.ir, def, &operands, &[], [attributes; 2], read_type)?;
        (types.len() == count).then(|| types.into_iter().map(|ty| Some((ty, Strong))).collect())
    }

    /// The type lists that follow one of `marks` outside brackets, last first.
    fn lists_after(&self, marks: &'static [&str]) -> impl Iterator<Item = TypeList> {
        let is_mark = move |&at: &usize| {
            self.tokens[at].depth == 0 && matches!(self.kind(at), Kind::Punct(mark) if marks.contains(&mark))
        };
        (0..self.tokens.len()).rev().filter(is_mark).filter_map(|at| self.type_list(at + 1))
    }

    /// `-> T, U`, and `: T => U`, where the last result stands apart.
    fn after_arrow(&self, count: usize) -> Option<Vec<WrittenType>> {
        let last = self.lists_after(&["=>"]).next().map(|list| list.types).unwrap_or_default();
        let first = match last.len() {
            0 => self.lists_after(&["->"]).next()?.types,
            length if length == count => Vec::new(),
            _ => self.lists_after(&["->", ":"]).next()?.types,
        };
        (first.len() + last.len() == count).then(|| claims(&[first, last].concat(), Strong))
    }

    fn after_colon(&mut self, count: usize) -> Option<Vec<WrittenType>> {
        let TypeList { types, end } = self.lists_after(&[":"]).next()?;
        let operands = self.operands();
        match (self.kind(end), self.type_list(end + 1)) {
            (Kind::Punct("->"), _) => return None,
            (Kind::Word("to" | "into"), Some(to)) => {
                return (to.types.len() == count).then(|| claims(&to.types, Strong));
            }
            (Kind::Word("from"), Some(_)) => return (types.len() == count).then(|| claims(&types, Weak)),
            (Kind::Word(_), Some(_)) => return None,
            _ => {}
        }
        let known: Vec<_> = operands.iter().map(|&index| self.known_type(index).map(|(ty, _)| ty)).collect();
        match types[..] {
            [Some(ty)] if count == 1 && known.iter().any(|known| known.is_none_or(|known| known == ty)) => {
                let is_plain = operands
                    .windows(2)
                    .all(|pair| pair[1] == pair[0] + 2 && self.kind(pair[0] + 1) == Kind::Punct(","))
                    && self.tokens[operands[0]].depth == 0;
                self.lone_type = Some((ty, is_plain));
                Some(vec![None])
            }
            // One type for each operand may be just that.
            _ if types.len() == known.len()
                && types.iter().zip(&known).all(|(ty, known)| known.is_none() || known == ty) =>
            {
                None
            }
            _ if types.len() == count || types.len() == operands.len() + count => {
                Some(claims(&types[types.len() - count..], Weak))
            }
            // `: condition, value` and `: source, result`
            [first, last] if count == 1 && known.len() != 2 && known.first() == Some(&first) => {
                Some(claims(&[last], Weak))
            }
            _ => None,
        }
    }

    /// An op with no type that begins with an affine map gives an index.
    fn like_literal(&mut self, count: usize) -> Option<Vec<WrittenType>> {
        let Kind::Literal(attr) = self.kind(0) else { return None };
        let context = &mut self.reader.parser.ir.context;
        let is_map = context.affine_map(attr).is_some();
        (is_map && count == 1).then(|| vec![Some((context.ty(Type::Index), Weak))])
    }

    /// An op in destination-passing style gives its `outs`.
    fn like_outputs(&self, count: usize) -> Option<Vec<WrittenType>> {
        let open = 1 + self.tokens.iter().position(|token| token.kind == Kind::Word("outs"))?;
        let outputs = (open..self.tokens.get(open)?.partner).filter(|&index| self.kind(index) == Kind::Value);
        Some(outputs.map(|index| at_most(Weak, self.known_type(index))).collect::<Vec<_>>())
            .filter(|types| types.len() == count)
    }
}

/// An op whose syntax gives a result no type has it fixed, as with tokens and indices. So where uses have shown the
/// type of such a result, and always the same one without parameters, the other ops of that name have it too.
pub(in crate::syntax) fn share_fixed_types(ir: &mut Ir, ops: &[OpId]) {
    // Results are counted from the last, since what varies in number usually comes first.
    let results = |ir: &Ir, op: OpId| ir[op].results().iter().rev().copied().enumerate().collect::<Vec<_>>();
    let mut seen = rustc_hash::FxHashMap::<(Name, usize), Option<TypeId>>::default();
    for &op in ops {
        for (index, ty) in results(ir, op).into_iter().filter_map(|(index, value)| Some((index, ir[value].ty()?))) {
            let is_plain =
                ir[ty] == Type::Index || ir.context.type_parameters(ty).is_some_and(|it| it.entries.is_empty());
            let known = seen.entry((ir[op].name(), index)).or_insert(Some(ty));
            *known = known.filter(|&known| known == ty && is_plain);
        }
    }
    for &op in ops {
        for (index, value) in results(ir, op) {
            if let (None, Some(&ty)) = (ir[value].ty(), seen.get(&(ir[op].name(), index))) {
                ir.set_value_type(value, ty, Weak);
            }
        }
    }
}
