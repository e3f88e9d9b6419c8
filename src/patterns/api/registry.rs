//! What a pass registers while it is set up: its sets of patterns, and the drivers that it runs them with.

use std::rc::Rc;

use super::Api;
use super::handles::Sort;
use super::native::{Lacking, Rest, Written, class_of, nth};
use crate::cpp::{ClassId, Lvalue, Machine, Result, Runtime, Stop, Type, Value, over_limit};
use crate::rewrite::DriverKind;
use crate::source::Span;

/// The most patterns, sets and drivers together.
const MAX_REGISTERED: usize = 5_000;
/// As the prelude numbers them.
const DRIVERS: [DriverKind; 4] =
    [DriverKind::BottomUp, DriverKind::TopDown, DriverKind::PartialConversion, DriverKind::FullConversion];

#[derive(Default)]
pub(in crate::patterns) struct Registry {
    pub sets: Vec<Vec<Entry>>,
    pub drivers: Vec<Applied>,
    registered: usize,
}

#[derive(Clone)]
pub(in crate::patterns) enum Entry {
    /// The object, or why it could not be made, and where it is added.
    Pattern(ClassId, std::result::Result<Lvalue, Box<Stop>>, Span),
    /// `populateWithGenerated`, which adds those of a DRR file.
    Generated(Span),
    /// A class that is not defined, which may be one of those.
    Named(Rc<str>, Span),
}

pub(in crate::patterns) struct Applied {
    pub driver: DriverKind,
    pub set: usize,
    pub entries: Vec<Entry>,
    pub target: Option<Lvalue>,
    pub span: Span,
}

impl Machine<'_, Api<'_, '_>> {
    fn registry(&mut self) -> Result<&mut Registry> {
        let registry = self.host.registry.as_mut().or_unsupported("runs a driver of its own inside a pattern")?;
        registry.registered += 1;
        if registry.registered > MAX_REGISTERED { over_limit("registers too many patterns") } else { Ok(registry) }
    }

    fn pattern_set(&mut self, set: &Value) -> Result<&mut Vec<Entry>> {
        let number = Sort::PatternSet.require(set)?.id as usize;
        nth(self.registry()?.sets.iter_mut(), number, "set")
    }

    /// Adds a pattern. One that cannot be made is kept with the reason.
    pub(in crate::patterns) fn add_pattern(
        &mut self,
        set: &Value,
        class: ClassId,
        arguments: Vec<Value>,
    ) -> Result<()> {
        let span = self.call_site;
        let object = self.strictly(|machine| machine.construct(&Type::Class(class), arguments)).map(Lvalue::new);
        self.pattern_set(set).map(|set| set.push(Entry::Pattern(class, object, span)))
    }

    /// Adds a function as a pattern for the op of its first parameter.
    pub(in crate::patterns) fn add_function(&mut self, set: &Value, function: Value, benefit: Value) -> Result<()> {
        let root = self.parameter_types(&function)?.first().map(|ty| self.type_name(ty));
        let class = self
            .type_named(&format!("__FunctionPattern<{}>", root.or_unsupported("adds something that is no pattern")?))?;
        self.add_pattern(set, class_of(&class)?, vec![function, benefit])
    }
}

natives! {
    "RewritePatternSet::RewritePatternSet(MLIRContext *context = nullptr)" => |m| {
        let sets = &mut m.registry()?.sets;
        sets.push(Vec::new());
        Sort::PatternSet.handle(sets.len() as u64 - 1, 0)
    };
    "RewritePatternSet &RewritePatternSet::__add(...)" => |m, set: Value, written: Written, rest: Rest| {
        let span = m.call_site;
        for ty in written.0.iter() {
            m.call_site = span;
            match ty {
                Type::Undefined(name) => m.pattern_set(&set)?.push(Entry::Named(name.clone(), span)),
                _ => m.add_pattern(&set, class_of(ty)?, rest.0.clone())?,
            }
        }
        set
    };
    "RewritePatternSet &RewritePatternSet::__add_given(auto given, auto benefit = 1)" => |m, set: Value, given: Value, benefit: Value| {
        match given {
            Value::Pointer(object) => {
                let entry = Entry::Pattern(class_of(&object.get()?.ty())?, Ok(object), m.call_site);
                m.pattern_set(&set)?.push(entry)
            }
            _ => m.add_function(&set, given, benefit)?,
        }
        set
    };
    "void RewritePatternSet::clear()" => |m, set: Value| m.pattern_set(&set)?.clear();
    "void __populate_with_generated(RewritePatternSet &patterns)" => |m, set: Value| {
        let entry = Entry::Generated(m.call_site);
        m.pattern_set(&set)?.push(entry)
    };
    "LogicalResult __apply(int driver, RewritePatternSet &patterns, auto target)" => |m, driver: usize, set: Value, target: Value| {
        let target = if let Value::Pointer(place) = target { Some(place) } else { None };
        let applied = Applied {
            driver: *nth(DRIVERS.iter(), driver, "driver")?,
            set: Sort::PatternSet.require(&set)?.id as usize,
            entries: m.pattern_set(&set)?.clone(),
            target,
            span: m.call_site,
        };
        m.charge(applied.entries.len())?;
        m.registry()?.drivers.push(applied);
        Value::Status(true)
    };
    // It stands for the op that a pass is run on, and nothing can be asked of it.
    "OpState getOperation()" => |m| m.registry().map(|_| crate::ir::OpId::default())?;
}
