//! What a field can hold.

use super::text::Text;
use crate::source::Span;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

/// A record among its [`Records`](super::Records). One that was defined later has a greater id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(pub(super) u32);

/// The value of a field. Places do not count for equality.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    /// `?`
    #[default]
    Unset,
    /// What an error left, which has been reported.
    Unknown,
    /// An `int` or a `bit`.
    Int(i64),
    /// The least significant comes first.
    Bits(Rc<[Option<bool>]>),
    /// A `string` or `code`.
    Text(Text),
    /// `[a, b]`
    List(List),
    /// `(operator a:$x, b)`
    Dag(Rc<Dag>),
    /// A def, or an instance of a class.
    Record(RecordId),
}

/// The items of a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct List(Rc<(Extent, Vec<Value>)>);

/// `(operator:$name arg, ...)`
#[derive(Clone, Debug)]
pub struct Dag {
    /// What stands first, with the name that the whole node is bound to.
    pub operator: DagArg,
    /// The rest.
    pub args: Vec<DagArg>,
    /// With its parentheses, or the `!con` or `!dag` that made it.
    pub span: Span,
    extent: Extent,
}

/// `value:$name`. For a lone `$name`, the value is unset.
#[derive(Clone, Debug)]
pub struct DagArg {
    /// What stands before the colon.
    pub value: Value,
    /// Without the `$`.
    pub name: Option<Text>,
    /// Where both are written.
    pub span: Span,
}

/// How large a value is when it is written out. Parts may be shared, so its memory does not tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Extent {
    pub size: u32,
    pub depth: u32,
    pub has_unknown: bool,
}

impl Extent {
    fn around<'a>(values: impl Iterator<Item = &'a Value>) -> Self {
        values.map(Value::extent).fold(Extent { size: 1, depth: 1, has_unknown: false }, |all, one| Extent {
            size: all.size.saturating_add(one.size),
            depth: all.depth.max(one.depth + 1),
            has_unknown: all.has_unknown || one.has_unknown,
        })
    }
}

impl Value {
    pub(super) fn list(items: Vec<Value>) -> Self {
        Value::List(List(Rc::new((Extent::around(items.iter()), items))))
    }

    pub(super) fn dag(operator: DagArg, args: Vec<DagArg>, span: Span) -> Self {
        let mut extent = Extent::around(args.iter().chain([&operator]).map(|arg| &arg.value));
        let names = args.iter().chain([&operator]).flat_map(|arg| &arg.name);
        extent.size = names.fold(extent.size, |size, name| size.saturating_add(name.len() as u32 / 16));
        Value::Dag(Rc::new(Dag { operator, args, span, extent }))
    }

    pub(super) fn extent(&self) -> Extent {
        match self {
            Value::List(list) => list.0.0,
            Value::Dag(dag) => dag.extent,
            Value::Text(text) => Extent { size: 1 + (text.bytes() / 16) as u32, ..Extent::default() },
            Value::Bits(bits) => Extent { size: 1 + (bits.len() / 16) as u32, ..Extent::default() },
            _ => Extent { size: 1, depth: 0, has_unknown: matches!(self, Value::Unknown) },
        }
    }

    /// An `int`, a `bit`, or `bits` that are all set.
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Value::Int(number) => Some(*number),
            Value::Bits(bits) if bits.len() <= 64 => {
                bits.iter().rev().try_fold(0, |number: i64, bit| Some(number << 1 | i64::from((*bit)?)))
            }
            _ => None,
        }
    }

    /// A `string` or `code`.
    pub fn as_text(&self) -> Option<&Text> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    /// The items of a list; none for anything else.
    pub fn items(&self) -> &[Value] {
        if let Value::List(list) = self { list } else { &[] }
    }

    /// A dag.
    pub fn as_dag(&self) -> Option<&Dag> {
        if let Value::Dag(dag) = self { Some(dag) } else { None }
    }
}

impl From<bool> for Value {
    fn from(bit: bool) -> Self {
        Value::Int(bit.into())
    }
}

impl Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0.1
    }
}

impl PartialEq for Dag {
    fn eq(&self, other: &Self) -> bool {
        self.operator == other.operator && self.args == other.args
    }
}

impl Eq for Dag {}

impl Hash for Dag {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.operator, &self.args).hash(state);
    }
}

impl PartialEq for DagArg {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && self.name == other.name
    }
}

impl Eq for DagArg {}

impl Hash for DagArg {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.value, &self.name).hash(state);
    }
}
