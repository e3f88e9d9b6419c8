//! Runs the code of a file that registers and applies its patterns, to learn the patterns, their order and the stages.
//!
//! That code is given no IR, so it does the same each time. What it cannot do is passed over.

use std::rc::Rc;

use super::entries::{Member, definitions, entry_points, is_in, mentions};
use crate::cpp::{
    Candidate, ClassId, DefinitionId, Leniency, Lvalue, Overloads, Result, Runtime, Stop, Symbol, Type, Value,
};
use crate::patterns::api::{Entry, Registry, Vm};
use crate::rewrite::{DriverKind, Member as StageMember, Stage};
use crate::source::{File, Span};

/// One pattern.
pub(super) struct Instance {
    pub class: ClassId,
    /// Its `matchAndRewrite`, unless that is built in or cannot be found.
    pub function: Option<Candidate>,
    pub object: Result<Value>,
    /// Where it is added; its definition if nothing adds it.
    pub span: Span,
    pub is_staged: bool,
}

pub(super) struct Applied {
    pub stage: Stage,
    pub target: Option<Lvalue>,
    /// Whether no call applies it, so that the ops which have a pattern are taken to be the illegal ones.
    pub is_assumed: bool,
}

#[derive(Default)]
pub(super) struct Setup {
    pub instances: Vec<Instance>,
    pub stages: Vec<Applied>,
    pub skipped: Vec<(Span, Box<Stop>)>,
    /// Whether a converter that changes no type stands in for one that another file makes.
    pub assumes_converter: bool,
    /// The patterns that are added by a name which the C++ does not define.
    pub undefined: Vec<(Rc<str>, Span)>,
    /// What tells the instances apart, so that one which two stages add is one.
    keys: Vec<String>,
}

impl Setup {
    pub fn run(machine: &mut Vm, file: &File) -> Self {
        machine.keeps_locals = true;
        machine.leniency = Some(Leniency::default());
        machine.host.registry = Some(Registry::default());
        let entries = entry_points(machine.program, file);
        let mut given = Given::default();
        for entry in &entries {
            if machine.leniency.as_ref().is_some_and(|it| !it.entered.contains(&entry.0.function.span))
                && let Err(stop) = given.call(machine, file, entry)
            {
                machine.leniency.iter_mut().for_each(|it| it.skipped.push((entry.0.function.span, stop.clone())));
            }
        }
        let mut setup = Setup::default();
        setup.take_registered(machine, file, given.target.clone());
        setup.add_the_rest(machine, file, &entries, &mut given);
        setup.assumes_converter = given.assumes_converter;
        setup.skipped = machine.leniency.take().unwrap_or_default().skipped;
        setup
    }

    fn take_registered(&mut self, machine: &mut Vm, file: &File, target: Option<Lvalue>) {
        let Registry { mut sets, drivers, .. } = machine.host.registry.replace(Registry::default()).unwrap_or_default();
        for applied in &drivers {
            let members = self.members(machine, file, &applied.entries, true);
            let stage = Stage { driver: applied.driver, span: applied.span, members, ..Stage::default() };
            match self.stages.last_mut() {
                Some(last) if (&last.stage.members, last.stage.span) == (&stage.members, stage.span) => {
                    last.stage.repeats += 1
                }
                _ if stage.members.is_empty() => {}
                _ => self.stages.push(Applied { stage, target: applied.target.clone(), is_assumed: false }),
            }
            sets[applied.set].clear();
        }
        let rest = sets.concat();
        let converts = rest.iter().any(|entry| matches!(entry, Entry::Pattern(class, _, span) if is_in(file, *span) && is_conversion(machine, *class)));
        let members = self.members(machine, file, &rest, converts);
        if converts {
            self.assume_conversion(members, target);
        }
    }

    fn assume_conversion(&mut self, members: Vec<StageMember>, target: Option<Lvalue>) {
        match self.stages.iter_mut().find(|applied| applied.is_assumed) {
            Some(known) => known.stage.members.extend(members),
            None => {
                let span = self.instances.last().map(|last| last.span).unwrap_or_default();
                let stage = Stage { driver: DriverKind::PartialConversion, span, members, ..Stage::default() };
                self.stages.push(Applied { stage, target, is_assumed: true });
            }
        }
    }

    /// What a helper file adds is not switched on.
    fn members(&mut self, machine: &mut Vm, file: &File, entries: &[Entry], is_staged: bool) -> Vec<StageMember> {
        let member = |entry: &Entry| match entry {
            Entry::Generated(span) => is_in(file, *span).then_some(StageMember::Unstaged),
            Entry::Named(name, span) if is_in(file, *span) => {
                self.undefined.push((name.clone(), *span));
                Some(StageMember::Named(name.rsplit("::").next().unwrap_or(name).to_owned()))
            }
            Entry::Pattern(class, object, span) if is_in(file, *span) => {
                let object = object.clone().and_then(|place| place.get());
                let function = body_of(machine, *class, &object);
                Some(StageMember::Pattern(
                    self.add(machine, Instance { class: *class, function, object, span: *span, is_staged }),
                ))
            }
            _ => None,
        };
        entries.iter().filter_map(member).collect()
    }

    fn add(&mut self, machine: &mut Vm, instance: Instance) -> usize {
        let place = is_conversion(machine, instance.class).then_some(instance.span);
        let fields = instance.object.iter().flat_map(Value::items).map(|field| machine.describe(field));
        let function = instance.function.as_ref().map(|it| it.function.span);
        let key = format!("{:?} {function:?} {place:?} {}", instance.class, fields.collect::<Vec<_>>().join(" "));
        self.keys.iter().position(|known| *known == key).unwrap_or_else(|| {
            self.keys.push(key);
            self.instances.push(instance);
            self.instances.len() - 1
        })
    }

    /// The patterns that no code which has run adds. They are on if no code adds any, or if code that could not run names them.
    fn add_the_rest(&mut self, machine: &mut Vm, file: &File, entries: &[Member], given: &mut Given) {
        let program = machine.program;
        for (candidate, class) in definitions(program, file) {
            let span = candidate.function.span;
            if self.instances.iter().any(|it| it.function.as_ref().is_some_and(|own| own.function.span == span)) {
                continue;
            }
            let Some(definition) = class else {
                self.add_bare(machine, candidate);
                continue;
            };
            let name = program.definition(definition).class.name.as_str();
            let is_named = |span: Span| is_in(file, span) && file.local(span).of(&file.text).contains(name);
            let was_skipped = machine.leniency.iter().flat_map(|it| &it.skipped).any(|it| is_named(it.0));
            let is_on = was_skipped
                || entries
                    .iter()
                    .all(|entry| !mentions(&entry.0.function, "add") && !mentions(&entry.0.function, "insert"));
            for class in with_derived(machine, definition, &candidate) {
                let object = given.construct(machine, file, class);
                let function = body_of(machine, class, &object).or(Some(candidate.clone()));
                let converts = is_on && is_conversion(machine, class);
                let index =
                    self.add(machine, Instance { class, function, object, span, is_staged: converts || !is_on });
                if converts {
                    self.assume_conversion(vec![StageMember::Pattern(index)], None);
                }
            }
        }
    }

    /// A `matchAndRewrite` without its class.
    fn add_bare(&mut self, machine: &mut Vm, function: Candidate) {
        let span = function.function.span;
        let added = machine.type_named("RewritePatternSet").and_then(|ty| machine.construct(&ty, Vec::new()));
        let added = added.and_then(|set| machine.add_function(&set, function.as_value(), Value::long(1)));
        let entry = machine.host.registry.as_mut().and_then(|registry| registry.sets.last_mut()?.pop());
        let (class, object) = match entry {
            Some(Entry::Pattern(class, object, _)) => (class, object.and_then(|place| place.get())),
            _ => (ClassId::default(), added.map(|()| Value::Void)),
        };
        let converts = function.function.parameters.len() == 3;
        let index = self.add(machine, Instance { class, function: Some(function), object, span, is_staged: converts });
        if converts {
            self.assume_conversion(vec![StageMember::Pattern(index)], None);
        }
    }
}

fn derives_from(machine: &mut Vm, class: ClassId, base: &'static str) -> bool {
    machine.program.builtin_class(base).is_some_and(|base| machine.derives_from(class, base))
}

fn is_conversion(machine: &mut Vm, class: ClassId) -> bool {
    derives_from(machine, class, "ConversionPattern")
}

/// The user's function that a pattern runs.
fn body_of(machine: &mut Vm, class: ClassId, object: &Result<Value>) -> Option<Candidate> {
    let own = |name| {
        machine.methods(class, Symbol::new(name)).candidates.iter().find(|it| !it.function.is_builtin()).cloned()
    };
    let method = ["matchAndRewrite", "rewrite"].into_iter().find_map(own);
    method.or_else(|| object.iter().flat_map(Value::items).find_map(Value::function))
}

/// The classes that a `matchAndRewrite` is for: those that derive from its own and add none, or else its own.
fn with_derived(machine: &mut Vm, definition: DefinitionId, function: &Candidate) -> Vec<ClassId> {
    let (program, span) = (machine.program, function.function.span);
    let plain =
        program.definitions().filter(|(id, it)| *id != definition && it.file != 0 && it.class.template.is_empty());
    let mut derived: Vec<_> = plain.map(|(id, _)| program.plain_class(id)).collect();
    derived.retain(|&class| body_of(machine, class, &Ok(Value::Void)).is_some_and(|it| it.function.span == span));
    if derived.is_empty() { machine.class_with_member(definition, function).into_iter().collect() } else { derived }
}

/// What is given to the functions and constructors that nothing in the file calls.
#[derive(Default)]
struct Given {
    passes: Vec<(DefinitionId, Value)>,
    target: Option<Lvalue>,
    converter: Option<Lvalue>,
    assumes_converter: bool,
}

impl Given {
    fn call(&mut self, machine: &mut Vm, file: &File, (function, class): &Member) -> Result<()> {
        machine.call_site = function.function.span;
        let (this, function) = match *class {
            Some(definition) => {
                let class = machine.generic_class(definition)?;
                let methods = machine.methods(class, function.function.name);
                let own =
                    methods.candidates.iter().find(|it| it.function.span == function.function.span).unwrap_or(function);
                (self.pass(machine, definition, class), own.clone())
            }
            None => (Value::Void, function.clone()),
        };
        let arguments = self.arguments(machine, file, &function);
        let overloads = Overloads::new(function.function.name, vec![function]);
        machine.call_overloads(&overloads, this, arguments).map(drop)
    }

    fn pass(&mut self, machine: &mut Vm, definition: DefinitionId, class: ClassId) -> Value {
        if self.passes.iter().all(|it| it.0 != definition) {
            let object = machine.default_object(class);
            self.passes
                .push((definition, Value::Ref(Lvalue::new(object.unwrap_or_else(|stop| Value::Missing(stop.into()))))));
        }
        self.passes.iter().find(|it| it.0 == definition).map(|it| it.1.clone()).unwrap_or_default()
    }

    /// With the nearest constructor that takes a converter, or else the fewest arguments.
    fn construct(&mut self, machine: &mut Vm, file: &File, class: ClassId) -> Result<Value> {
        let constructors = machine.methods(class, Symbol::new(""));
        let rank = |it: &&Candidate| {
            let takes_converter =
                it.function.parameters.iter().filter_map(|it| it.ty.path()).any(|it| it.text().ends_with("Converter"));
            (it.distance, !takes_converter, it.function.parameters.len())
        };
        let arguments = constructors.candidates.iter().min_by_key(rank).map(|it| self.arguments(machine, file, it));
        machine.strictly(|machine| machine.construct(&Type::Class(class), arguments.unwrap_or_default()))
    }

    fn arguments(&mut self, machine: &mut Vm, file: &File, function: &Candidate) -> Vec<Value> {
        let types = machine.parameter_types_of(function);
        let required = function.function.parameters.iter().zip(types).take_while(|it| it.0.default.is_none());
        let argument = |(parameter, ty): (&crate::cpp::Parameter, Result<Type>)| {
            let made = ty.and_then(|ty| self.argument(machine, file, &ty, parameter.name.as_str()));
            made.unwrap_or_else(|stop| {
                Value::Missing(Rc::new(Stop { span: stop.span.or(Some(parameter.span)), ..*stop }))
            })
        };
        required.map(argument).collect()
    }

    fn argument(&mut self, machine: &mut Vm, file: &File, ty: &Type, name: &str) -> Result<Value> {
        let unknown = || crate::cpp::unsupported(format!("needs a value for `{name}`, and no code here gives one"));
        let class = match ty {
            Type::Pointer(inner) => {
                return self.argument(machine, file, inner, name).map(|it| Value::Pointer(it.into_lvalue()));
            }
            Type::Class(class) => *class,
            _ => return unknown(),
        };
        let context = machine.context_value()?;
        match machine.program.definition_of(class).class.name.as_str() {
            "MLIRContext" => Ok(context),
            "PatternBenefit" => Ok(Value::long(1)),
            "RewritePatternSet" => machine.construct(ty, vec![context]),
            _ if derives_from(machine, class, "Operation") || derives_from(machine, class, "OpState") => {
                machine.convert(crate::ir::OpId::default().into(), ty)
            }
            _ if derives_from(machine, class, "ConversionTarget") => {
                let target =
                    self.target.take().map_or_else(|| machine.construct(ty, vec![context]).map(Lvalue::new), Ok)?;
                Ok(Value::Ref(self.target.insert(target).clone()))
            }
            _ if derives_from(machine, class, "TypeConverter") => self.converter(machine, file, class).map(Value::Ref),
            // Options, at their defaults.
            _ if machine.program.definition_of(class).file != 0 => machine.construct(ty, Vec::new()),
            _ => unknown(),
        }
    }

    /// The file's own converter if it has one, and otherwise one that leaves every type as it is.
    fn converter(&mut self, machine: &mut Vm, file: &File, wanted: ClassId) -> Result<Lvalue> {
        if let Some(known) = &self.converter {
            return Ok(known.clone());
        }
        let program = machine.program;
        let own = program.definitions().filter(|(_, it)| is_in(file, it.class.span) && it.class.template.is_empty());
        let own = own.map(|(id, _)| program.plain_class(id)).find(|&class| machine.derives_from(class, wanted));
        let own = own.or(Some(wanted).filter(|&it| program.definition_of(it).file != 0));
        self.assumes_converter = own.is_none();
        let class = own.or(program.builtin_class("__IdentityConverter"));
        // A converter whose constructor takes another would be asked for without end.
        self.converter = Some(Lvalue::new(Value::Null));
        let made = self.construct(machine, file, class.unwrap_or(wanted));
        self.converter = made.clone().ok().map(Lvalue::new);
        made.map(|made| self.converter.clone().unwrap_or_else(|| Lvalue::new(made)))
    }
}
