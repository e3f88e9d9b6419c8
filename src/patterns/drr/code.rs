//! The pieces of C++ inside patterns, and where each of their bytes stands in the pattern files.

use rustc_hash::FxHashMap;

use crate::cpp::{Candidate, NOWHERE, Result, Stop, Value, tokenize};
use crate::patterns::api::{Immutable, Vm, immutable};
use crate::source::{Files, Span};
use crate::tablegen::{Text, TextBuilder};

/// A snippet is made of many literals, so it has offsets of its own, which begin above those of any file.
const FIRST_OFFSET: u32 = 1 << 31;

/// Turns a span among TableGen's files into one among the pattern files.
pub(super) struct Places(Vec<(u32, u32)>);

impl Places {
    pub fn new(theirs: &Files, ours: &mut Files) -> Self {
        let adopt = |start| Some((start, ours.adopt(theirs, Span { start, end: start })?.start));
        Places(theirs.all().iter().map(|file| file.start).filter_map(adopt).collect())
    }

    pub fn span(&self, span: Span) -> Span {
        let Some(&(theirs, ours)) = self.0[..self.0.partition_point(|it| it.0 <= span.start)].last() else {
            return span;
        };
        Span { start: span.start - theirs + ours, end: span.end.max(span.start) - theirs + ours }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SnippetId(usize);

/// What a word of a snippet stands for. The names without a `$` are variables of the code that MLIR generates.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placeholder {
    Argument(usize),
    Subject,
    Builder,
    Context,
    Location,
    Root,
}

impl Placeholder {
    fn of(word: &str) -> Option<Self> {
        Some(match word {
            "$_self" => Placeholder::Subject,
            "$_builder" | "rewriter" => Placeholder::Builder,
            "$_ctxt" => Placeholder::Context,
            "$_loc" | "odsLoc" => Placeholder::Location,
            "op0" | "$_op" => Placeholder::Root,
            _ => Placeholder::Argument(word.strip_prefix('$')?.parse().ok()?),
        })
    }
}

pub(super) struct Snippet {
    text: Text,
    start: u32,
    pub function: Candidate,
    pub placeholders: Vec<Placeholder>,
    /// Whether all that it needs is there.
    pub check: Result<()>,
}

pub(super) struct Snippets {
    pub places: Places,
    all: Vec<Snippet>,
    /// By text, by the place of that, by whether it is a test, and by namespace.
    known: FxHashMap<(Text, Option<u32>, bool, String), SnippetId>,
}

impl Snippets {
    pub fn new(places: Places) -> Self {
        Snippets { places, all: Vec::new(), known: FxHashMap::default() }
    }

    /// `$1...` becomes all arguments from that one on, of which there are `count`.
    pub fn add(&mut self, machine: &mut Vm, text: &Text, count: usize, is_test: bool, namespace: &str) -> SnippetId {
        let text = (0..count.min(10) + 1).fold(text.clone(), |text, first| {
            let rest: Vec<_> = (first..count).map(|index| format!("${index}")).collect();
            text.replaced(&format!("${first}..."), &rest.join(", ").into())
        });
        let key = (text.clone(), text.span_of(0..text.len()).map(|span| span.start), is_test, namespace.to_owned());
        *self.known.entry(key).or_insert_with(|| {
            let start =
                self.all.last().map_or(FIRST_OFFSET, |last| last.start.saturating_add(last.text.len() as u32 + 1));
            let start = start.min(NOWHERE.start - 1 - text.len() as u32);
            let mut names: Vec<_> = tokenize(&text, None)
                .iter()
                .map(|token| token.word())
                .filter(|it| Placeholder::of(it).is_some())
                .collect();
            names.sort_unstable();
            names.dedup();
            let function = machine.host.library.snippet(&text, start, &names, is_test, namespace);
            let check = machine.host.library.requirements.borrow_mut().check(machine, &function);
            let placeholders = names.into_iter().filter_map(Placeholder::of).collect();
            self.all.push(Snippet { text, start, function, placeholders, check });
            SnippetId(self.all.len() - 1)
        })
    }

    fn containing(&self, span: Span) -> Option<(&Snippet, std::ops::Range<usize>)> {
        let snippet =
            self.all[..self.all.partition_point(|it| it.start <= span.start)].last().filter(|_| span != NOWHERE)?;
        let within = |offset: u32| (offset.saturating_sub(snippet.start) as usize).min(snippet.text.len());
        Some((snippet, within(span.start)..within(span.end)))
    }

    /// The place in the pattern files of a span of C++, which may be in a snippet or in a helper.
    pub fn locate(&self, span: Span) -> Option<Span> {
        match self.containing(span) {
            Some((snippet, range)) => snippet.text.span_of(range).map(|span| self.places.span(span)),
            None => (span != NOWHERE).then_some(span),
        }
    }

    pub fn quote<'t>(&'t self, span: Span, files: &'t Files) -> &'t str {
        self.containing(span).map_or_else(|| files.text(span), |(snippet, range)| snippet.text.get(range).unwrap_or(""))
    }

    /// `stop`, at its place in the pattern files or else at `fallback`.
    pub fn placed(&self, mut stop: Box<Stop>, fallback: Span) -> Box<Stop> {
        stop.span = Some(stop.span.and_then(|span| self.locate(span)).unwrap_or(fallback));
        stop
    }
}

impl std::ops::Index<SnippetId> for Snippets {
    type Output = Snippet;
    fn index(&self, id: SnippetId) -> &Snippet {
        &self.all[id.0]
    }
}

/// What a snippet is run with.
#[derive(Default)]
pub(super) struct Given {
    pub subject: Value,
    pub arguments: Vec<Value>,
    pub location: Value,
}

/// The most types and attributes that a result is kept by.
const MOST_INPUTS: usize = 3;

type Inputs = [Option<Immutable>; MOST_INPUTS];

/// The results of snippets that went by types and attributes alone, which therefore hold for the whole IR.
#[derive(Default)]
pub(super) struct Memo(FxHashMap<(SnippetId, Inputs), Value>);

impl Snippets {
    pub fn run(&self, id: SnippetId, machine: &mut Vm, given: &Given, Memo(known): &mut Memo) -> Result<Value> {
        // While explaining it always runs, so that the C++ says which test has failed.
        let key = self[id].inputs(given).filter(|_| machine.host.run.explanation.is_none()).map(|inputs| (id, inputs));
        if let Some(result) = key.and_then(|key| known.get(&key)) {
            return Ok(result.clone());
        }
        let contacts = machine.contacts_with_ir();
        let result = self[id].run(machine, given)?;
        let is_lasting = matches!(result, Value::Bool(_)) || immutable(&result).is_some();
        if let Some(key) = key.filter(|_| is_lasting && machine.contacts_with_ir() == contacts) {
            known.insert(key, result.clone());
        }
        Ok(result)
    }
}

impl Given {
    /// `None` for what is the same in every match, and for the root.
    fn get(&self, placeholder: Placeholder) -> Option<&Value> {
        match placeholder {
            Placeholder::Argument(index) => Some(self.arguments.get(index).unwrap_or(&Value::Void)),
            Placeholder::Subject => Some(&self.subject),
            Placeholder::Location => Some(&self.location),
            Placeholder::Builder | Placeholder::Context | Placeholder::Root => None,
        }
    }
}

impl Snippet {
    /// `None` if it is given anything but a few types and attributes.
    fn inputs(&self, given: &Given) -> Option<Inputs> {
        let mut inputs = Inputs::default();
        for (index, value) in self.placeholders.iter().filter_map(|&it| given.get(it)).enumerate() {
            *inputs.get_mut(index)? = Some(immutable(value)?);
        }
        (!self.placeholders.contains(&Placeholder::Root)).then_some(inputs)
    }

    fn run(&self, machine: &mut Vm, given: &Given) -> Result<Value> {
        let value = |&placeholder: &Placeholder| match placeholder {
            Placeholder::Builder => Ok(machine.rewriter_value()),
            Placeholder::Context => machine.context_value(),
            Placeholder::Root => machine.typed(machine.host.rewriter.root(), "Operation *"),
            _ => Ok(given.get(placeholder).cloned().unwrap_or_default()),
        };
        let arguments = self.placeholders.iter().map(value).collect::<Result<_>>()?;
        machine.call_function(&self.function, arguments)
    }
}

/// The texts one after another, with their places.
pub(super) fn joined(parts: &[&Text]) -> Text {
    let mut all = TextBuilder::default();
    parts.iter().for_each(|part| all.push(part));
    all.finish()
}
