//! What the driver and the user are told of each pattern: its name, root and benefit, and whether it can run.

use super::entries::is_in;
use super::setup::{Instance, Setup};
use crate::cpp::{Candidate, Result, Stop, Symbol, Type, Value, unsupported};
use crate::patterns::api::Vm;
use crate::rewrite::{Order, Pattern};
use crate::source::{Diagnostic, File, Files, Span};

/// How many of the statements that were passed over get a note each.
const NOTED_STATEMENTS: usize = 8;

/// One for each instance, in their order, and then one for each that could not be read.
pub(super) fn patterns(machine: &mut Vm, setup: &Setup, files: &Files, file: &File) -> (Vec<Pattern>, Vec<Diagnostic>) {
    let described = setup.instances.iter().enumerate().map(|(rank, instance)| pattern(machine, instance, rank, files));
    let mut patterns: Vec<_> = described.collect();
    let unread =
        machine.program.unread.iter().filter(|it| is_in(file, it.0) && files.text(it.0).contains("matchAndRewrite"));
    patterns.extend(unread.map(|(span, stop)| {
        let head = Span { end: span.start + files.text(*span).lines().next().map_or(0, str::len) as u32, ..*span };
        stopped(Pattern { name: unnamed(files, head), head, span: *span, ..Pattern::default() }, stop)
    }));
    let note = |(span, stop): &(Span, Box<Stop>)| {
        let message = match files.text(*span).starts_with("if") {
            true => format!("this test is taken to hold, since it {}", stop.words),
            false => format!("this part of the pass is not run, since it {}", stop.words),
        };
        Diagnostic::note(*span, message)
    };
    let mut notes: Vec<_> =
        setup.skipped.iter().filter(|it| is_in(file, it.0)).take(NOTED_STATEMENTS).map(note).collect();
    if let Some(first) = patterns.first().filter(|_| setup.assumes_converter) {
        let message = "this file makes no `TypeConverter`, so its patterns get one that changes no type";
        notes.push(Diagnostic::note(first.head, message));
    }
    (patterns, notes)
}

fn unnamed(files: &Files, head: Span) -> String {
    format!("pattern at line {}", files.position(head).line)
}

fn stopped(pattern: Pattern, stop: &Stop) -> Pattern {
    Pattern { missing: Some(format!("it {}", stop.words)), missing_at: stop.span.or(Some(pattern.head)), ..pattern }
}

fn pattern(machine: &mut Vm, instance: &Instance, rank: usize, files: &Files) -> Pattern {
    let program = machine.program;
    let class = &program.definition_of(instance.class).class;
    let function = instance.function.as_ref().map(|it| &it.function);
    let head = function.map_or(instance.span, |function| function.span);
    let name = match function.map(|function| function.name.as_str()) {
        _ if !class.name.as_str().starts_with("__") => {
            let arguments: Vec<_> =
                program.class(instance.class).arguments.iter().map(|ty| machine.type_name(ty)).collect();
            if arguments.iter().all(|it| it == "auto") {
                class.name.to_string()
            } else {
                format!("{}<{}>", class.name, arguments.join(", "))
            }
        }
        Some(name) if name != "matchAndRewrite" && !name.contains(' ') => name.to_owned(),
        _ => unnamed(files, head),
    };
    let field = |machine: &mut Vm, name| machine.field(instance.object.as_ref().ok()?, Symbol::new(name)).ok();
    let root_name = match field(machine, "__root") {
        Some(root) => root.as_str().filter(|root| !root.is_empty()).map(str::to_owned),
        None => instance.function.as_ref().and_then(|function| root_of(machine, function)),
    };
    let generated = field(machine, "__generated_ops").unwrap_or_default();
    let whole = function.map_or(instance.span, |function| function.whole);
    let pattern = Pattern {
        name,
        head,
        span: if class.whole.start <= head.start && head.end <= class.whole.end { class.whole } else { whole },
        benefit: field(machine, "__benefit")
            .and_then(|it| it.integer())
            .map_or(1, |it| it.0.min(u16::MAX.into()) as u16),
        op_names: root_name.iter().cloned().collect(),
        root_name,
        is_by_trait: matches!(field(machine, "__is_by_trait"), Some(Value::Bool(true))),
        generated_ops: generated.items().iter().filter_map(Value::as_str).map(str::to_owned).collect(),
        order: Order::Added { rank },
        is_staged: instance.is_staged,
        ..Pattern::default()
    };
    match check(machine, instance) {
        Ok(()) => pattern,
        Err(stop) => stopped(pattern, &stop),
    }
}

/// The op of its first parameter.
fn root_of(machine: &mut Vm, function: &Candidate) -> Option<String> {
    let Ok(Type::Class(class)) = machine.parameter_types_of(function).into_iter().next()? else { return None };
    machine.host.library.catalog.op_name(machine.program.definition_of(class).tag).map(|name| name.to_string())
}

fn check(machine: &mut Vm, instance: &Instance) -> Result<()> {
    let is_one_to_many = |function: &Candidate| {
        function
            .function
            .parameters
            .iter()
            .filter_map(|it| it.ty.path())
            .any(|path| path.text().ends_with("OneToNOpAdaptor"))
    };
    if instance.function.as_ref().is_some_and(is_one_to_many) {
        return unsupported("converts one value to several, which irscope does not do");
    }
    machine.layout(instance.class).missing.clone().map_or(Ok(()), Err)?;
    let halves = machine.methods(instance.class, Symbol::new("match"));
    for function in instance.function.iter().chain(&halves.candidates) {
        machine.host.library.requirements.borrow_mut().check(machine, function)?;
    }
    let is_open = machine.program.class(instance.class).arguments.contains(&Type::Auto);
    match &instance.object {
        Err(_) if is_open => unsupported("is a template, and no `patterns.add` here gives it its arguments"),
        Err(stop) => Err(stop.clone()),
        Ok(object) => machine.field(object, Symbol::new("__root")).and_then(|root| Value::known(&root)).map(drop),
    }
}
