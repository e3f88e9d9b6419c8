//! What a debugger asks of a run: each statement, the variables, and the test that decided how it went.

use super::{Host, Machine};
use crate::cpp::ast::{Expr, ExprKind, Function, Operator};
use crate::cpp::stop::NOWHERE;
use crate::cpp::symbol::Symbol;
use crate::cpp::types::{Container, IntType, Type};
use crate::cpp::value::Value;
use crate::source::{Span, shortened};

/// How much of a container is shown.
const SHOWN_ITEMS: usize = 12;
const SHOWN_LEVELS: u32 = 3;
const SHOWN_CHARACTERS: usize = 200;

#[derive(Default)]
pub(super) struct Trace {
    /// The calls of the user's functions that are running, the outermost first.
    calls: Vec<(Symbol, Span)>,
    decision: Option<Decision>,
    decisions: u64,
}

/// An operator, and each side with its value unless it is a literal.
type Comparison = (Operator, [(Span, Option<String>); 2]);

/// A test in the user's code. Since `&&` and `||` stop early, the latest is the one that settled its condition.
#[derive(Clone, Debug)]
pub struct Decision {
    pub span: Span,
    /// What it came to.
    pub value: String,
    pub comparison: Option<Comparison>,
    /// The outermost call that led there, if it is in a helper.
    pub call: Option<Span>,
}

impl<H: Host> Machine<'_, H> {
    pub fn start_tracing(&mut self) {
        self.trace = Some(Trace::default());
    }

    pub fn last_decision(&self) -> Option<&Decision> {
        self.trace.as_ref()?.decision.as_ref()
    }

    pub fn forget_decision(&mut self) {
        self.trace.iter_mut().for_each(|trace| trace.decision = None);
    }

    /// The user's functions that are running, the outermost first.
    pub fn call_stack(&self) -> impl ExactSizeIterator<Item = Symbol> {
        self.trace.as_ref().map_or(&[][..], |trace| &trace.calls).iter().map(|call| call.0)
    }

    /// The variables of the function that is running, in the order of their declaration.
    pub fn variables(&self) -> impl Iterator<Item = (Symbol, Span, Value)> {
        let named = self.locals[self.frame.first_local..].iter().filter(|local| !local.name.as_str().is_empty());
        named.filter_map(|local| {
            if let Value::Ref(place) = &local.value { Some((local.name, local.span, place.get().ok()?)) } else { None }
        })
    }

    fn is_tracing(&self) -> bool {
        self.trace.is_some() && !self.frame.is_builtin
    }

    pub(super) fn enter_trace(&mut self, function: &Function) -> bool {
        let call_site = self.call_site;
        self.trace
            .as_mut()
            .filter(|_| !function.is_builtin())
            .map(|trace| trace.calls.push((function.name, call_site)))
            .is_some()
    }

    pub(super) fn leave_trace(&mut self, is_traced: bool) {
        if let Some((_, call_site)) = self.trace.as_mut().filter(|_| is_traced).and_then(|trace| trace.calls.pop()) {
            self.call_site = call_site;
        }
    }

    #[inline]
    pub(super) fn note_statement(&mut self, span: Span) {
        if self.is_tracing() {
            H::on_statement(self, span);
        }
    }

    pub(super) fn decision_count(&self) -> u64 {
        self.trace.as_ref().map_or(0, |trace| trace.decisions)
    }

    fn decide(&mut self, span: Span, value: &Value, comparison: Option<Comparison>) {
        let value = self.describe(value);
        if let Some(trace) = &mut self.trace {
            let call = trace.calls.get(1).map(|call| call.1).filter(|&call| call != NOWHERE);
            trace.decision = Some(Decision { span, value, comparison, call });
            trace.decisions += 1;
        }
    }

    /// Notes a test, unless one inside it says more. `before` is the count of decisions before it was evaluated.
    pub(super) fn note_test(&mut self, expr: &Expr, value: &Value, before: u64) {
        let is_constant = matches!(expr.kind, ExprKind::Literal(_));
        if self.is_tracing() && self.decision_count() == before && !is_constant && expr.span != NOWHERE {
            self.decide(expr.span, value, None);
        }
    }

    pub(super) fn note_comparison(
        &mut self,
        span: Span,
        operator: Operator,
        sides: &[Expr; 2],
        values: [&Value; 2],
        result: &Value,
    ) {
        if self.is_tracing() {
            let side = |at: usize| {
                (sides[at].span, (!matches!(sides[at].kind, ExprKind::Literal(_))).then(|| self.describe(values[at])))
            };
            let sides = [side(0), side(1)];
            self.decide(span, result, Some((operator, sides)));
        }
    }

    /// A value as a debugger shows it.
    pub fn describe(&self, value: &Value) -> String {
        shortened(&self.printed(value, 0, true), SHOWN_CHARACTERS)
    }

    pub(super) fn printed(&self, value: &Value, level: u32, is_quoted: bool) -> String {
        let inner = |value: &Value| {
            if level < SHOWN_LEVELS { self.printed(value, level + 1, is_quoted) } else { "…".to_owned() }
        };
        match value {
            Value::Void => "void".to_owned(),
            Value::Missing(_) => "not known".to_owned(),
            Value::Null => "null".to_owned(),
            Value::Bool(holds) if is_quoted => holds.to_string(),
            Value::Bool(holds) => u8::from(*holds).to_string(),
            Value::Status(holds) => (if *holds { "success" } else { "failure" }).to_owned(),
            Value::Int(code, IntType::CHAR) if !is_quoted => char::from(*code as u8).to_string(),
            Value::Int(i64::MIN, IntType::LONG) if is_quoted => "kDynamic".to_owned(),
            Value::Int(number, ty) => ty.widen(*number).to_string(),
            Value::Float(number) => format!("{number:?}"),
            Value::Double(number) => format!("{number:?}"),
            Value::String(text) if is_quoted => format!("{:?}", shortened(text, SHOWN_CHARACTERS)),
            Value::String(text) => text.to_string(),
            Value::Handle(handle) if handle.is_null => "null".to_owned(),
            Value::Handle(handle) if handle.sort == 0 => self
                .program
                .case_name(handle.class, handle.id as i64)
                .map_or_else(|| (handle.id as i64).to_string(), |name| name.to_string()),
            Value::Handle(handle) => self.host.text(*handle),
            Value::Pointer(place) => format!("&{}", inner(&place.get().unwrap_or_default())),
            Value::Ref(place) => inner(&place.get().unwrap_or_default()),
            Value::Iterator(cursor) => format!("an iterator at {}", cursor.index),
            Value::Callable(_) => "a function".to_owned(),
            Value::Type(ty) => self.type_name(ty),
            Value::Aggregate(aggregate) if aggregate.ty.container() == Some(Container::Optional) => {
                aggregate.items.first().map_or("none".to_owned(), inner)
            }
            Value::Aggregate(aggregate) => {
                let mut items: Vec<_> = aggregate.items.iter().take(SHOWN_ITEMS).map(inner).collect();
                items.extend(
                    (aggregate.items.len() > SHOWN_ITEMS).then(|| format!("… {} in all", aggregate.items.len())),
                );
                match &aggregate.ty {
                    Type::Tuple(_) => format!("({})", items.join(", ")),
                    Type::Class(class) => {
                        let fields = self
                            .program
                            .class(*class)
                            .layout
                            .get()
                            .map(|layout| layout.fields.clone())
                            .unwrap_or_default();
                        let named = fields
                            .iter()
                            .filter_map(|it| it.0.names.first())
                            .zip(items)
                            .filter(|it| !it.0.0.as_str().starts_with("__"));
                        format!(
                            "{{{}}}",
                            named.map(|(name, value)| format!("{}: {value}", name.0)).collect::<Vec<_>>().join(", ")
                        )
                    }
                    _ => format!("[{}]", items.join(", ")),
                }
            }
        }
    }

    pub fn type_name(&self, ty: &Type) -> String {
        let list =
            |types: &[Type]| types.iter().take(SHOWN_ITEMS).map(|ty| self.type_name(ty)).collect::<Vec<_>>().join(", ");
        match ty {
            Type::Int(ty) => format!("{}int{}_t", if ty.is_signed { "" } else { "u" }, ty.bits),
            Type::Pointer(inner) => format!("{} *", self.type_name(inner)),
            Type::Container(kind, element) => {
                let name = match kind {
                    Container::Vector => "SmallVector",
                    Container::Array(_) => "std::array",
                    Container::View => "ArrayRef",
                    Container::Optional => "optional",
                    Container::Set { .. } => "DenseSet",
                    Container::Map { .. } => "DenseMap",
                };
                format!("{name}<{}>", self.type_name(element))
            }
            Type::Tuple(types) => format!("tuple<{}>", list(types)),
            Type::Pack(types) => list(types),
            Type::Class(class) => self.class_name(*class),
            Type::Constant(value) => value.to_string(),
            Type::Text(text) => format!("{text:?}"),
            Type::Undefined(name) => name.to_string(),
            Type::String => "StringRef".to_owned(),
            Type::Status => "LogicalResult".to_owned(),
            Type::Callable => "function".to_owned(),
            Type::Braces => "{...}".to_owned(),
            _ => format!("{ty:?}").to_lowercase(),
        }
    }

    pub fn type_names(&self, values: &[Value]) -> String {
        values
            .iter()
            .map(|value| self.type_name(&value.clone().load().unwrap_or_default().ty()))
            .collect::<Vec<_>>()
            .join(", ")
    }
}
