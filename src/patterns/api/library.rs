//! The user's C++ files, read together with the API.

use std::cell::RefCell;
use std::rc::Rc;

use super::catalog::Catalog;
use super::{Api, Run, Vm, native, pass_options};
use crate::cpp::{Builder, Candidate, Environment, FileNumber, Machine, Program};
use crate::dialect::{Dialects, ods};
use crate::patterns::{Completion, Source, Sources};
use crate::rewrite::Rewriter;
use crate::source::{File, Files, Span};

const PRELUDE: [&str; 8] = [
    include_str!("prelude/support.h"),
    include_str!("prelude/numbers.h"),
    include_str!("prelude/types.h"),
    include_str!("prelude/attributes.h"),
    include_str!("prelude/ir.h"),
    include_str!("prelude/builders.h"),
    include_str!("prelude/patterns.h"),
    include_str!("prelude/conversion.h"),
];

/// What upstream dialects add to their generated classes, each read only with its dialect's table.
const DIALECT_PRELUDES: &[(&str, &str)] = &[
    ("builtin", include_str!("prelude/dialects/builtin.h")),
    ("func", include_str!("prelude/dialects/func.h")),
    ("arith", include_str!("prelude/dialects/arith.h")),
    ("scf", include_str!("prelude/dialects/scf.h")),
    ("cf", include_str!("prelude/dialects/cf.h")),
    ("tensor", include_str!("prelude/dialects/tensor.h")),
    ("memref", include_str!("prelude/dialects/memref.h")),
    ("complex", include_str!("prelude/dialects/complex.h")),
    ("linalg", include_str!("prelude/dialects/linalg.h")),
];

/// irscope has its own version of these.
const OWN_HEADERS: [&str; 2] = ["mlir/", "llvm/"];
const MAX_INCLUDES: usize = 500;
/// What `mlir-tblgen` calls the function that adds the patterns of a DRR file.
const GENERATED: &str = "populateWithGenerated";

pub(in crate::patterns) struct Library {
    pub program: Program,
    pub catalog: Catalog,
    /// Whether the user has given any C++ file.
    pub has_files: bool,
    /// Where the code that is generated from DRR stands: in the function that adds it, or else in a file of its own.
    home: Result<Rc<Environment>, FileNumber>,
    pub requirements: RefCell<crate::cpp::Requirements>,
}

fn builtin(dialects: &Dialects) -> (Builder, Catalog) {
    let mut builder = Builder::default();
    PRELUDE.iter().for_each(|text| builder.add_builtin(text));
    builder.add_natives(native::ALL.iter().map(|native| native.0));
    builder.add_everywhere(GENERATED);
    let catalog = Catalog::new(&mut builder, dialects);
    let has_classes =
        |name: &str| dialects.classes.iter().any(|classes| classes.dialect == name && !classes.ops.is_empty());
    DIALECT_PRELUDES.iter().filter(|it| has_classes(it.0)).for_each(|it| builder.add_builtin(it.1));
    (builder, catalog)
}

/// Tables stand for what TableGen generates, but for the declarations of passes: those come from the `.td` file beside them.
fn included(sources: &Sources, files: &Files, directive: Span, path: &str) -> Option<Source> {
    let Some(stem) = path.strip_suffix(".h.inc").filter(|stem| stem.to_ascii_lowercase().ends_with("passes")) else {
        let is_named_so = path.ends_with(".h.inc") || path.ends_with(".cpp.inc");
        let found = (!is_named_so).then(|| sources.included(files, directive, path))?;
        return found.filter(|found| !found.text.starts_with("/*===- TableGen'erated file"));
    };
    let definitions = sources.included(files, directive, &format!("{stem}.td"))?;
    let records = ods::read(&mut Default::default(), &definitions, sources.include, &Dialects::default());
    Some(Source::new(&format!("{path} (from {})", definitions.name), pass_options::declarations(&records)))
}

impl Library {
    /// Reads `given`, which are among `files`, and adds the files that they include to those.
    pub fn new(given: &[File], files: &mut Files, sources: &Sources, dialects: &Dialects) -> Self {
        let (mut builder, catalog) = builtin(dialects);
        let mut read: Vec<Rc<str>> = Vec::new();
        // Headers come first, since the others use their macros.
        let is_header = |file: &&File| file.name.ends_with(".h") || file.name.ends_with(".hpp");
        for file in given.iter().filter(is_header).chain(given.iter().filter(|file| !is_header(file))) {
            let mut include = |path: &str, directive| {
                let is_wanted = !OWN_HEADERS.iter().any(|it| path.starts_with(it)) && read.len() < MAX_INCLUDES;
                let Source { name, text } = is_wanted.then(|| included(sources, files, directive, path))??;
                // A file is read once, by whatever path it is reached.
                let is_new = given.iter().all(|file| file.text != text) && !read.contains(&text);
                read.push(is_new.then(|| text.clone())?);
                Some((text.clone(), files.add(&name, text)?.start))
            };
            builder.add_file(&file.text, file.start, &mut include);
        }
        let own_file = builder.add_file("", 0, &mut |_, _| None);
        let program = builder.finish();
        let adders = program
            .functions()
            .map(|it| it.0)
            .filter(|it| it.function.tokens().iter().any(|token| token.word() == GENERATED));
        // Pattern files come before helpers, and of those a pass's own file is commonly given last.
        let rank = |it: &Candidate| {
            let file = files.index_of(it.function.span).unwrap_or(usize::MAX);
            (
                file >= sources.patterns.len(),
                file >= sources.patterns.len() + sources.helpers.len(),
                usize::MAX - file,
                it.function.span,
            )
        };
        let home =
            adders.filter(|it| !it.function.is_builtin()).min_by_key(rank).map(|it| it.environment).ok_or(own_file);
        Library { program, catalog, has_files: !given.is_empty(), home, requirements: RefCell::default() }
    }

    /// C++ from a DRR pattern whose root is in `namespace`. See [`Program::snippet`].
    pub fn snippet(&self, text: &str, start: u32, parameters: &[&str], is_test: bool, namespace: &str) -> Candidate {
        let environment = self.home.clone().unwrap_or_else(|file| self.program.environment_in(file, namespace));
        self.program.snippet(text, start, parameters, is_test, environment)
    }

    pub fn machine<'r, 'a>(&'r self, rewriter: &'r mut Rewriter<'a>) -> Vm<'r, 'a> {
        Machine::new(&self.program, Api { rewriter, library: self, run: Run::default(), registry: None })
    }
}

/// The API that C++ can call, but for what tables give: each class or namespace, and the names of its functions.
pub fn reference(dialects: &Dialects) -> Vec<(String, Vec<&'static str>)> {
    builtin(dialects).0.finish().builtin_functions()
}

/// The ops of a namespace after `::`, and the API's methods after `.` or `->`. `before` is the text up to the word.
pub(in crate::patterns) fn complete(before: &str, dialects: &Dialects) -> Vec<Completion> {
    if let Some(path) = before.strip_suffix("::") {
        let namespace = path.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        let ops = dialects.classes.iter().flat_map(|classes| &classes.ops);
        let own =
            ops.filter_map(|it| Some((it.class.rsplit_once("::").filter(|it| it.0.ends_with(namespace))?.1, &it.op)));
        return own.map(|(class, op)| Completion::new(class, "op", op, "")).collect();
    }
    let is_member = before.ends_with('.') || before.ends_with("->");
    let mut owners = std::collections::BTreeMap::<&str, Vec<String>>::new();
    for (class, functions) in if is_member { reference(dialects) } else { Vec::new() } {
        let methods = functions.into_iter().filter(|_| class.starts_with(char::is_uppercase));
        methods.for_each(|name| owners.entry(name).or_default().push(class.clone()));
    }
    let item = |(name, classes): (&str, Vec<String>)| {
        Completion::new(name, "function", &crate::source::shortened(&classes.join(", "), 40), "")
    };
    owners.into_iter().map(item).collect()
}
