//! Reads ODS and DRR files without MLIR at hand.
//!
//! ```
//! use irscope::dialect::{Dialects, Importer, Trait, ods};
//! use irscope::source::Source;
//!
//! let text = r#"include "mlir/Interfaces/SideEffectInterfaces.td"
//!               def My : Dialect { let name = "my"; }
//!               def My_NopOp : Op<My, "nop", [Pure]>;"#;
//! let mut dialects = Dialects::default();
//! let records = ods::read(&mut Default::default(), &Source::new("My.td", text), &|_, _| None, &dialects);
//! let mut importer = Importer::default();
//! assert_eq!(importer.add_records(&records), 1);
//! dialects.add(&importer.table());
//! assert!(dialects.op_has("my.nop", Trait::Pure));
//! ```

mod generate;
mod predicate;

use super::Dialects;
use crate::source::{Diagnostic, Include, Source};
use crate::tablegen::{Reader, Records};

/// The names of the files that irscope supplies start with this.
pub const BUILT_IN: &str = "<built-in>/";
/// What to say of an ODS file that gives no table.
pub const NO_OPS: &str = "this defines no op; give the .td file that has the ops of the dialect";

const BASE: [&str; 7] = [
    include_str!("base/core.td"),
    include_str!("base/types.td"),
    include_str!("base/attrs.td"),
    include_str!("base/enums.td"),
    include_str!("base/ops.td"),
    include_str!("base/builtin.td"),
    include_str!("base/interfaces.td"),
];

/// The records of `main`. A file that `include` does not find comes from irscope's own definitions of MLIR's, or is made
/// from the table of its dialect. `reader` keeps what the next call can use again.
///
/// Outside the browser, a built-in table serves even if it is not among `dialects`.
pub fn read(reader: &mut Reader, main: &Source, include: Include, dialects: &Dialects) -> Records {
    let include = |from: &str, path: &str| include(from, path).or_else(|| built_in(path, dialects));
    let mut records = reader.read(main, &include);
    let made = records.files.all().iter().filter_map(|file| file.name.strip_prefix(BUILT_IN));
    let made: Vec<_> = made.filter(|path| base_file(path).is_none()).map(|path| format!("`{path}`")).collect();
    let undefined = records.diagnostics.iter().position(|it| it.is_error() && it.message.contains("is not defined"));
    if let Some(index) = undefined.filter(|_| !made.is_empty() && records.missing.is_empty()) {
        let message = format!(
            "a dialect table stands in for {}, and lacks the classes and the C++ of the real file; give that file too",
            crate::source::listed(&made)
        );
        records.diagnostics.insert(index + 1, Diagnostic::note(records.diagnostics[index].span, message));
    }
    records
}

/// The text that stands in for the include of `path`, if irscope has one.
pub fn built_in(path: &str, dialects: &Dialects) -> Option<Source> {
    if let Some((name, text)) = base_file(path) {
        return Some(Source::new(&format!("{BUILT_IN}{name}"), guarded(name, text)));
    }
    let text = generate::file(path, dialects);
    #[cfg(not(target_arch = "wasm32"))]
    let text = text.or_else(|| generate::file(path, &Dialects::bundled_for_ods(path)));
    Some(Source::new(&format!("{BUILT_IN}{path}"), text?))
}

/// Whether a file that is given as a dialect is TableGen, and not a table or a JSON dump.
pub fn is_tablegen(name: &str, text: &str) -> bool {
    let starts_as_one = |line: &str| ["include \"", "def ", "class "].iter().any(|start| line.starts_with(start));
    !Dialects::is_table(text)
        && !text.trim_start().starts_with('{')
        && (name.ends_with(".td") || text.lines().any(starts_as_one))
}

/// `text`, so that it is read only once however often it is included.
fn guarded(name: &str, text: &str) -> String {
    let guard = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    format!("#ifndef IRSCOPE_{guard}\n#define IRSCOPE_{guard}\n{text}\n#endif\n")
}

/// The paths and the text of each of the base definitions' files.
fn base_files() -> &'static [(&'static str, &'static str)] {
    static FILES: std::sync::OnceLock<Vec<(&str, &str)>> = std::sync::OnceLock::new();
    let files = BASE.iter().flat_map(|text| text.split("//// ").skip(1));
    FILES.get_or_init(|| files.filter_map(|file| file.split_once('\n')).collect())
}

fn base_file(path: &str) -> Option<(&'static str, &'static str)> {
    let (paths, text) = base_files().iter().find(|(paths, _)| paths.split_whitespace().any(|known| known == path))?;
    Some((paths.split_whitespace().next()?, text))
}

/// Whether a file of this name, without its folder, is one of MLIR's that irscope has definitions for.
pub(super) fn is_base_file(name: &str) -> bool {
    let mut paths = base_files().iter().flat_map(|(paths, _)| paths.split(' '));
    paths.any(|path| path.trim_end().strip_suffix(name).is_some_and(|folder| folder.ends_with('/')))
}
