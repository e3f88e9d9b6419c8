//! Which value each `%name` means, forward references included, and what is known of each value's type.

use super::draft::WrittenType;
use super::text::Parser;
use crate::ir::{Context, Ir, Name, Type, TypeId, TypeSource, ValueId, ValueName};
use crate::sort::Sort;
use crate::source::{Diagnostic, Span};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
struct Binding {
    /// Where its values stand in [`Scopes::values`].
    first: u32,
    count: u32,
    /// The index of the scope that defines it.
    scope: u32,
}

/// By the name's number. Names that are defined together are then near each other, as they are not in a hash table.
struct Bindings(Vec<Option<Binding>>);

impl Bindings {
    fn get(&self, name: Name) -> Option<Binding> {
        *self.0.get(name.index())?
    }

    /// Gives what it was before.
    fn set(&mut self, name: Name, binding: Option<Binding>) -> Option<Binding> {
        self.0.resize(self.0.len().max(name.index() + 1), None);
        std::mem::replace(&mut self.0[name.index()], binding)
    }
}

/// A use of a name that is not defined yet.
struct Pending {
    member: u32,
    placeholder: ValueId,
    span: Span,
    in_function: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Isolation {
    None,
    /// Its op's syntax is not known, so it may have names of its own as well as see those around it.
    Unknown,
    Isolated,
    /// Isolated, and a whole function: nothing in it can come from a text that was left out.
    Function,
}

struct Scope {
    /// Where its own names begin in `Scopes::shadowed`.
    first_name: usize,
    pending: FxHashMap<Name, Vec<Pending>>,
    /// The outermost scope whose names it sees.
    outermost_visible: u32,
    /// The outermost scope whose names it may not define again.
    outermost_reserved: u32,
    isolation: Isolation,
    /// How many values had been named when it was opened.
    first_value: u32,
    /// Whether `...` stands for ops in it, at any depth.
    is_elided: bool,
}

pub(super) struct Scopes {
    bindings: Bindings,
    /// The latest definition of each name, even if its scope is closed.
    latest: Bindings,
    /// The names that the open scopes define, each with what it meant before.
    shadowed: Vec<(Name, Option<Binding>)>,
    values: Vec<ValueId>,
    open: Vec<Scope>,
    outside: Vec<ValueId>,
}

/// `%0#1` as `%0` and 1.
fn split_use(text: &str) -> (&str, Option<u32>) {
    match text.split_once('#') {
        Some((base, member)) => (base.trim_end(), Some(member.parse().unwrap_or(u32::MAX))),
        None => (text, None),
    }
}

impl Scopes {
    pub fn with_capacity(names: usize) -> Self {
        Scopes {
            bindings: Bindings(Vec::with_capacity(names)),
            latest: Bindings(Vec::with_capacity(names)),
            shadowed: Vec::with_capacity(names),
            values: Vec::with_capacity(names),
            open: Vec::new(),
            outside: Vec::new(),
        }
    }

    pub fn open(&mut self, isolation: Isolation) {
        let own = self.open.len() as u32;
        let outer = self.open.last();
        let sees_outer = matches!(isolation, Isolation::None | Isolation::Unknown);
        self.open.push(Scope {
            first_name: self.shadowed.len(),
            pending: FxHashMap::default(),
            outermost_visible: outer.filter(|_| sees_outer).map_or(own, |outer| outer.outermost_visible),
            outermost_reserved: outer
                .filter(|_| isolation == Isolation::None)
                .map_or(own, |outer| outer.outermost_reserved),
            isolation,
            first_value: self.values.len() as u32,
            is_elided: false,
        });
    }

    /// Notes that ops are left out here, and may have defined any name.
    pub fn mark_elided(&mut self) {
        self.open.iter_mut().for_each(|scope| scope.is_elided = true);
    }

    /// Ends a region. Uses that are still without a definition go on waiting in the scope around it.
    pub fn close(&mut self, parser: &mut Parser) {
        let Some(scope) = self.open.pop() else { return };
        for (name, before) in self.shadowed.drain(scope.first_name..).rev() {
            self.bindings.set(name, before);
        }
        let is_whole_function = scope.isolation == Isolation::Function && !scope.is_elided;
        for (name, mut uses) in scope.pending {
            uses.iter_mut().for_each(|pending| pending.in_function |= is_whole_function);
            // An isolated region may not use a value from outside, but if it does the edge should show.
            match (self.bindings.get(name), self.open.last_mut()) {
                (Some(binding), _) => self.resolve(parser, binding, uses),
                (None, Some(outer)) if scope.isolation != Isolation::Function => {
                    outer.pending.entry(name).or_default().append(&mut uses)
                }
                _ => self.give_up(parser, uses),
            }
        }
    }

    /// The values that were used but never defined, in the order of the text.
    pub fn take_outside(&mut self) -> Vec<ValueId> {
        self.outside.order();
        std::mem::take(&mut self.outside)
    }

    fn give_up(&mut self, parser: &mut Parser, mut uses: Vec<Pending>) {
        uses.order_by_key(|pending| (pending.member, pending.span));
        for same in uses.chunk_by(|a, b| a.member == b.member) {
            let Pending { placeholder, span, in_function, .. } = same[0];
            same[1..].iter().for_each(|other| self.merge(parser, other, placeholder));
            let message = format!("{} is not defined; it is shown as an outside input", span.of(parser.text));
            let mut warning = Diagnostic::warning(span, message);
            warning.invalid = in_function;
            parser.diagnostics.push(warning);
            self.outside.push(placeholder);
        }
    }

    fn visible(&self, name: Name) -> Option<Binding> {
        self.bindings.get(name).filter(|binding| self.open.last().is_some_and(|s| binding.scope >= s.outermost_visible))
    }

    pub fn is_visible(&self, name: Name) -> bool {
        self.visible(name).is_some()
    }

    fn member(&self, binding: Binding, member: u32) -> Option<ValueId> {
        (member < binding.count).then(|| self.values[(binding.first + member) as usize])
    }

    /// The value that a use means, if it is defined by now.
    pub fn find(&self, parser: &Parser, span: Span) -> Option<ValueId> {
        let (base, member) = split_use(span.of(parser.text));
        self.member(self.visible(parser.ir.context.find_name(base)?)?, member.unwrap_or(0))
    }

    /// The value that a use means, or a stand-in for it. `claim` is what the using op says of its type.
    pub fn use_value(&mut self, parser: &mut Parser, span: Span, claim: WrittenType) -> ValueId {
        let value = self.find(parser, span).unwrap_or_else(|| self.stand_in(parser, span));
        claim_type(parser, value, claim, span);
        value
    }

    fn stand_in(&mut self, parser: &mut Parser, span: Span) -> ValueId {
        let (base, written_member) = split_use(span.of(parser.text));
        let (name, member) = (parser.ir.take_value_name(base), written_member.unwrap_or(0));
        let waiting = self.open.last().and_then(|scope| scope.pending.get(&name));
        if let Some(pending) =
            waiting.and_then(|uses| uses.iter().rev().take(64).find(|pending| pending.member == member))
        {
            return pending.placeholder;
        }
        let placeholder = parser.ir.new_value(None);
        parser.ir.name_value(placeholder, ValueName { base: name, member: written_member }, Span::default());
        let pending = Pending { member, placeholder, span, in_function: false };
        match (self.visible(name), self.open.last_mut()) {
            (Some(binding), _) => self.resolve(parser, binding, vec![pending]),
            (None, Some(scope)) if base.starts_with('%') => scope.pending.entry(name).or_default().push(pending),
            _ => {
                let message =
                    format!("{base} is a value from outside the IR that was printed; it is shown as an outside input");
                parser.diagnostics.push(Diagnostic::warning(span, message));
                self.outside.push(placeholder);
            }
        }
        placeholder
    }

    /// Gives `values` the name under `span`.
    pub fn define(&mut self, parser: &mut Parser, span: Span, values: &[ValueId]) {
        let name = parser.ir.take_value_name(span.of(parser.text));
        for (member, &value) in values.iter().enumerate() {
            let member = (values.len() > 1).then_some(member as u32);
            parser.ir.name_value(value, ValueName { base: name, member }, span);
        }
        let scope = self.open.len().saturating_sub(1) as u32;
        let binding = Binding { first: self.values.len() as u32, count: values.len() as u32, scope };
        self.values.extend(values);
        if let Some(latest) = self.latest.set(name, Some(binding)) {
            self.redefine(parser, name, span, latest, values);
        }
        let before = self.bindings.set(name, Some(binding));
        let Some(scope) = self.open.last_mut() else { return };
        self.shadowed.push((name, before));
        if let Some(uses) = scope.pending.remove(&name) {
            self.resolve(parser, binding, uses);
        }
    }

    /// Checks the definition of a name that has had one before, and notes which values a nested one would hide.
    fn redefine(&mut self, parser: &mut Parser, name: Name, span: Span, latest: Binding, values: &[ValueId]) {
        let Some(scope) = self.open.last() else { return };
        if latest.first >= scope.first_value {
            values.iter().for_each(|&value| parser.ir.mark_shadowed(value, name));
        }
        let Some(before) = self.visible(name) else { return };
        let hidden = (0..before.count).filter_map(|member| self.member(before, member));
        hidden.for_each(|value| parser.ir.mark_shadowed(value, name));
        if before.scope >= scope.outermost_reserved {
            let message = match before.scope as usize + 1 == self.open.len() {
                true => format!("{} is defined twice; uses from here on mean this one", &parser.ir[name]),
                false => {
                    format!("{} is defined in a region around this one too; uses here mean this one", &parser.ir[name])
                }
            };
            parser.diagnostics.push(Diagnostic::invalid(span, message));
        }
    }

    fn resolve(&mut self, parser: &mut Parser, binding: Binding, uses: Vec<Pending>) {
        for pending in uses {
            match self.member(binding, pending.member) {
                Some(value) => self.merge(parser, &pending, value),
                None => {
                    let message = format!(
                        "there is no {}: that name has {} results",
                        pending.span.of(parser.text),
                        binding.count
                    );
                    parser.diagnostics.push(Diagnostic::error(pending.span, message));
                    self.outside.push(pending.placeholder);
                }
            }
        }
    }

    fn merge(&mut self, parser: &mut Parser, pending: &Pending, value: ValueId) {
        claim_type(parser, value, type_of(parser.ir, pending.placeholder), pending.span);
        parser.ir.resolve_placeholder(pending.placeholder, value);
    }
}

pub(super) fn type_of(ir: &Ir, value: ValueId) -> WrittenType {
    ir[value].ty().map(|ty| (ty, ir[value].type_source()))
}

/// Sets the type of a value as its definition gives it.
pub(super) fn declare_type(ir: &mut Ir, value: ValueId, claim: WrittenType) {
    ir.set_value_type(value, claim.map(|(ty, _)| ty), claim.map_or(TypeSource::Weak, |(_, source)| source));
}

/// Takes note of what the use at `span` says of the type of `value`.
fn claim_type(parser: &mut Parser, value: ValueId, claim: WrittenType, span: Span) {
    let Some((ty, source)) = claim.map(|(ty, source)| (ty, source.min(TypeSource::Use))) else { return };
    match type_of(parser.ir, value) {
        Some((known, TypeSource::Definition)) if known != ty && source == TypeSource::Use => {
            let context = &parser.ir.context;
            if has_one_spelling(context, known) && has_one_spelling(context, ty) {
                let (name, ty, known) = (span.of(parser.text), context.quoted_type(ty), context.quoted_type(known));
                parser
                    .diagnostics
                    .push(Diagnostic::invalid(span, format!("{name} is used as {ty}, but its type is {known}")));
            }
        }
        Some((_, known)) if known >= source => {}
        _ => parser.ir.set_value_type(value, Some(ty), source),
    }
}

/// A dialect may spell one type in several ways, so two of its texts that differ prove nothing.
fn has_one_spelling(context: &Context, ty: TypeId) -> bool {
    match &context[ty] {
        Type::Shaped(shaped) => shaped.parameters.is_empty() && has_one_spelling(context, shaped.element),
        Type::Integer { .. } | Type::Float(_) | Type::Index | Type::None | Type::Complex(_) => true,
        _ => false,
    }
}
