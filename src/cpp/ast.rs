//! C++ as it is written.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::read::Token;
use super::stop::Result;
use super::symbol::Symbol;
use super::types::{IntType, Type};
use crate::source::Span;

/// `a::b<T>::c`
pub struct Path {
    pub segments: Vec<Segment>,
    pub span: Span,
    /// Whether it names a local variable or alias anywhere, so that its meaning can differ each time.
    pub has_locals: bool,
    /// What it has lately meant in each place, for the interpreter.
    pub cache: RefCell<Vec<(u64, Rc<dyn std::any::Any>)>>,
}

pub struct Segment {
    pub name: Symbol,
    pub arguments: Option<Vec<TypeExpr>>,
}

impl Path {
    pub fn last(&self) -> &Segment {
        &self.segments[self.segments.len() - 1]
    }

    /// The name, if that is all of it.
    pub fn plain(&self) -> Option<Symbol> {
        if let [Segment { name, arguments: None }] = self.segments[..] { Some(name) } else { None }
    }

    /// Without template arguments.
    pub fn text(&self) -> String {
        self.segments.iter().map(|segment| segment.name.as_str()).collect::<Vec<_>>().join("::")
    }
}

#[derive(Clone)]
pub struct TypeExpr {
    pub kind: TypeKind,
    pub pointers: u8,
    pub is_reference: bool,
    pub is_const: bool,
    /// A `MutableArrayRef` or an array parameter: a range of references to the elements of what it is given.
    pub is_view: bool,
    /// `Ts...`
    pub is_pack: bool,
    /// The environment that it was last worked out in, and what it was there.
    pub cache: RefCell<Option<(u32, Type)>>,
}

#[derive(Clone)]
pub enum TypeKind {
    Builtin(Type),
    Named(Rc<Path>),
    Decltype(Rc<Expr>),
    /// A template argument that can only be a value.
    Value(Rc<Expr>),
}

impl TypeExpr {
    pub fn new(kind: TypeKind) -> Self {
        TypeExpr {
            kind,
            pointers: 0,
            is_reference: false,
            is_const: false,
            is_view: false,
            is_pack: false,
            cache: RefCell::default(),
        }
    }

    pub fn auto() -> Self {
        Self::new(TypeKind::Builtin(Type::Auto))
    }

    pub fn path(&self) -> Option<&Rc<Path>> {
        if let TypeKind::Named(path) = &self.kind { Some(path) } else { None }
    }

    pub fn names_one_of(&self, parameters: &[TemplateParameter]) -> bool {
        self.path().and_then(|path| path.plain()).is_some_and(|name| parameters.iter().any(|it| it.name == name))
    }

    /// The same at any depth, as in `SmallVector<T>`.
    pub fn depends_on(&self, parameters: &[TemplateParameter]) -> bool {
        let mut inner =
            self.path().into_iter().flat_map(|path| &path.segments).flat_map(|it| it.arguments.iter().flatten());
        self.names_one_of(parameters) || inner.any(|it| it.depends_on(parameters))
    }
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    And,
    Or,
    Comma,
}

/// Each binary operator with its spelling and precedence.
pub const OPERATORS: [(Operator, &str, u8); 19] = [
    (Operator::Add, "+", 10),
    (Operator::Subtract, "-", 10),
    (Operator::Multiply, "*", 11),
    (Operator::Divide, "/", 11),
    (Operator::Remainder, "%", 11),
    (Operator::ShiftLeft, "<<", 9),
    (Operator::ShiftRight, ">>", 9),
    (Operator::BitAnd, "&", 6),
    (Operator::BitOr, "|", 4),
    (Operator::BitXor, "^", 5),
    (Operator::Equal, "==", 7),
    (Operator::NotEqual, "!=", 7),
    (Operator::Less, "<", 8),
    (Operator::LessEqual, "<=", 8),
    (Operator::Greater, ">", 8),
    (Operator::GreaterEqual, ">=", 8),
    (Operator::And, "&&", 3),
    (Operator::Or, "||", 2),
    (Operator::Comma, ",", 0),
];

impl Operator {
    pub fn spelling(self) -> &'static str {
        OPERATORS[self as usize].1
    }

    pub fn is_comparison(self) -> bool {
        matches!(OPERATORS[self as usize].2, 7 | 8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Plus,
    Not,
    Complement,
    Dereference,
    Address,
}

pub enum Literal {
    Bool(bool),
    Int(i64, IntType),
    Float(f64),
    Double(f64),
    String(Rc<str>),
    Null,
}

pub enum ExprKind {
    Literal(Literal),
    Local(Symbol),
    Name(Rc<Path>),
    This,
    Unary(Unary, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// `=`, or with an operator `+=` and the like.
    Assign(Option<Operator>, Box<[Expr; 2]>),
    Increment {
        operator: Operator,
        is_postfix: bool,
        target: Box<Expr>,
    },
    Conditional(Box<[Expr; 3]>),
    Call(Box<Expr>, Vec<Expr>),
    /// The path is the name of the member, with its template arguments.
    Member {
        of: Box<Expr>,
        is_arrow: bool,
        name: Rc<Path>,
    },
    Index(Box<[Expr; 2]>),
    /// `T{...}`, `int(x)`, and with one argument each kind of cast.
    Construct(TypeExpr, Initializer),
    Braces(Vec<Expr>),
    /// `.field = value` inside braces.
    Designated(Symbol, Box<Expr>),
    Lambda(Rc<Lambda>),
    /// `pattern...`, with the names in it, of which some are packs.
    Expansion(Box<Expr>, Vec<Symbol>),
    /// What stands before and after the dots of `(pattern op ... op initial)`, each with the names in it.
    Fold(Operator, Box<[FoldSide; 2]>),
    SizeOf(TypeExpr),
    SizeOfPack(Symbol),
}

pub type FoldSide = Option<(Expr, Vec<Symbol>)>;

pub struct Lambda {
    pub function: Rc<Function>,
    /// The variables around it that it uses, each with whether it is by reference.
    pub captures: Vec<(Symbol, bool)>,
    /// `[name = value]`
    pub initialized: Vec<(Symbol, bool, Expr)>,
}

pub enum Initializer {
    None,
    Assign(Box<Expr>),
    Parentheses(Vec<Expr>),
    Braces(Vec<Expr>),
}

pub struct Variable {
    /// Several for a structured binding.
    pub names: Vec<(Symbol, Span)>,
    pub is_binding: bool,
    pub ty: TypeExpr,
    /// `[n]`, or `[]` with no size.
    pub array: Option<Option<Expr>>,
    pub initializer: Initializer,
    pub is_static: bool,
    /// The arguments in `template <> int v<A> = 1`, or in `template <> int C<A>::v = 1`.
    pub specialization: Option<Vec<TypeExpr>>,
}

pub struct Statement {
    pub kind: StatementKind,
    /// Of a compound statement, only its head.
    pub span: Span,
}

/// What stands in the brackets of `if`, `while` or `switch`.
pub struct Condition {
    /// An initialising statement, and the declaration of the variable that is tested.
    pub before: Vec<Statement>,
    pub test: Expr,
}

pub enum StatementKind {
    Expr(Expr),
    Variables(Vec<Variable>),
    Alias(Symbol, TypeExpr),
    Block(Vec<Statement>),
    If {
        condition: Condition,
        is_constexpr: bool,
        then: Box<Statement>,
        otherwise: Option<Box<Statement>>,
    },
    /// `for`, `while`, and with `runs_first` a `do`.
    Loop {
        start: Option<Box<Statement>>,
        condition: Option<Condition>,
        step: Option<Expr>,
        body: Box<Statement>,
        runs_first: bool,
    },
    RangeFor(Variable, Expr, Box<Statement>),
    Switch(Condition, Vec<Statement>),
    /// `default` has no value.
    Case(Option<Expr>),
    Return(Option<Expr>),
    Break,
    Continue,
}

#[derive(Clone)]
pub struct TemplateParameter {
    pub name: Symbol,
    pub is_pack: bool,
    pub default: Option<TypeExpr>,
    /// The type of a parameter that is a value, in which `enable_if` may stand.
    pub ty: Option<TypeExpr>,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: Symbol,
    pub span: Span,
    pub ty: TypeExpr,
    pub default: Option<Rc<Expr>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Constructor,
    /// `operator T()`
    Conversion,
}

#[derive(Clone)]
pub struct Function {
    pub name: Symbol,
    /// Its name in its definition.
    pub span: Span,
    /// All of its definition.
    pub whole: Span,
    pub role: Role,
    pub template: Vec<TemplateParameter>,
    /// The arguments after the name in `template <> f<int>(...)`.
    pub specialization: Option<Vec<TypeExpr>>,
    /// Those of its class in `template <> C<int>::f(...)`, which is the member of that one instance.
    pub class_specialization: Option<Vec<TypeExpr>>,
    pub returns: TypeExpr,
    pub parameters: Vec<Parameter>,
    /// It ends with C's `...`.
    pub is_variadic: bool,
    pub is_static: bool,
    pub is_explicit: bool,
    /// It is marked `virtual`, `override` or `final`.
    pub is_virtual: bool,
    pub body: Body,
}

#[derive(Clone)]
pub enum Body {
    Absent,
    /// The number of a native in the library's table or the host's.
    Library(usize),
    Host(usize),
    /// It is parsed when it is first needed.
    Text {
        tokens: Rc<[Token]>,
        range: Range<usize>,
        parsed: Rc<OnceCell<Result<Block>>>,
    },
}

#[derive(Default)]
pub struct Block {
    /// What a constructor gives to its bases and fields.
    pub initializers: Vec<(Rc<Path>, Initializer)>,
    pub statements: Vec<Statement>,
}

impl Function {
    pub fn accepts_count(&self, count: usize) -> bool {
        if count == self.parameters.len() {
            return true;
        }
        let has_pack = self.parameters.last().is_some_and(|last| last.ty.is_pack);
        let required = self.parameters.iter().filter(|it| it.default.is_none() && !it.ty.is_pack).count();
        count >= required && (count <= self.parameters.len() || has_pack || self.is_variadic)
    }

    /// The tokens of its body.
    pub fn tokens(&self) -> &[Token] {
        if let Body::Text { tokens, range, .. } = &self.body { &tokens[range.clone()] } else { &[] }
    }

    pub fn is_native(&self) -> bool {
        matches!(self.body, Body::Library(_) | Body::Host(_))
    }

    pub fn is_template(&self) -> bool {
        !self.template.is_empty() || self.specialization.is_some()
    }

    pub fn is_builtin(&self) -> bool {
        self.span == super::stop::NOWHERE
    }
}

/// A class, a struct or an enum.
pub struct Class {
    pub name: Symbol,
    pub span: Span,
    pub whole: Span,
    pub template: Vec<TemplateParameter>,
    pub specialization: Option<Vec<TypeExpr>>,
    pub bases: Vec<TypeExpr>,
    pub fields: Vec<Rc<Variable>>,
    pub is_enum: bool,
}
