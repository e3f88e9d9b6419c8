//! The user's C++ files, read together with the API.

use std::cell::RefCell;

use super::catalog::Catalog;
use super::{Api, Run, Vm, native};
use crate::cpp::{Builder, FileNumber, Machine, Program};
use crate::dialect::Dialects;
use crate::patterns::{Source, Sources};
use crate::rewrite::Rewriter;
use crate::source::{File, Files};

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
    ("linalg", include_str!("prelude/dialects/linalg.h")),
];

/// irscope has its own version of these.
const OWN_HEADERS: [&str; 2] = ["mlir/", "llvm/"];
const MAX_INCLUDES: usize = 500;

pub(in crate::patterns) struct Library {
    pub program: Program,
    pub catalog: Catalog,
    /// Each file that was given, by its start among all files.
    numbers: Vec<(u32, FileNumber)>,
    pub requirements: RefCell<crate::cpp::Requirements>,
}

fn builtin(dialects: &Dialects) -> (Builder, Catalog) {
    let mut builder = Builder::default();
    PRELUDE.iter().for_each(|text| builder.add_builtin(text));
    builder.add_natives(native::ALL.iter().map(|native| native.0));
    builder.add_everywhere("populateWithGenerated");
    let catalog = Catalog::new(&mut builder, dialects);
    let has_classes =
        |name: &str| dialects.classes.iter().any(|classes| classes.dialect == name && !classes.ops.is_empty());
    DIALECT_PRELUDES.iter().filter(|it| has_classes(it.0)).for_each(|it| builder.add_builtin(it.1));
    (builder, catalog)
}

impl Library {
    /// Reads `given`, which are among `files`, and adds the files that they include to those.
    pub fn new(given: &[File], files: &mut Files, sources: &Sources, dialects: &Dialects) -> Self {
        let (mut builder, catalog) = builtin(dialects);
        let mut numbers = Vec::new();
        let mut read: Vec<std::rc::Rc<str>> = Vec::new();
        // Headers come first, since the others use their macros.
        let is_header = |file: &&File| file.name.ends_with(".h") || file.name.ends_with(".hpp");
        for file in given.iter().filter(is_header).chain(given.iter().filter(|file| !is_header(file))) {
            let mut include = |path: &str, directive| {
                let is_wanted = !OWN_HEADERS.iter().any(|it| path.starts_with(it))
                    && !path.ends_with(".inc")
                    && read.len() < MAX_INCLUDES;
                let Source { name, text } = sources.included(files, directive, path).filter(|_| is_wanted)?;
                // A file is read once, by whatever path it is reached.
                let is_new = given.iter().all(|file| file.text != text) && !read.contains(&text);
                read.push(is_new.then(|| text.clone())?);
                Some((text.clone(), files.add(&name, text)?.start))
            };
            numbers.push((file.start, builder.add_file(&file.text, file.start, &mut include)));
        }
        // C++ text in other languages is looked up as from one more file.
        numbers.push((u32::MAX, builder.add_file("", 0, &mut |_, _| None)));
        Library { program: builder.finish(), catalog, numbers, requirements: RefCell::default() }
    }

    /// The number of a file that was given. Any other has one of its own.
    pub fn number(&self, file: &File) -> FileNumber {
        self.numbers.iter().find(|it| it.0 == file.start).or(self.numbers.last()).map_or(0, |it| it.1)
    }

    pub fn machine<'r, 'a>(&'r self, rewriter: &'r mut Rewriter<'a>) -> Vm<'r, 'a> {
        Machine::new(&self.program, Api { rewriter, library: self, run: Run::default(), registry: None })
    }
}

/// The API that C++ can call, but for what tables give: each class or namespace, and the names of its functions.
pub fn reference(dialects: &Dialects) -> Vec<(String, Vec<&'static str>)> {
    builtin(dialects).0.finish().builtin_functions()
}
