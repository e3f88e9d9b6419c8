//! What ODS means by the fields of a record.

use crate::tablegen::{DagArg, Record};

pub(super) trait Ods<'a>: Copy {
    /// The name of the file that defines it, without its folder.
    fn file(self) -> Option<&'a str>;

    /// Whether it comes from irscope's own definitions, and not from a file of the user's.
    fn is_built_in(self) -> bool;

    /// The records among the arguments of a dag field, each with its name.
    fn dag(self, field: &str) -> impl Iterator<Item = (Self, &'a str)>;

    /// The name and the C++ type of each parameter of a type or attribute definition.
    fn parameters(self) -> impl Iterator<Item = (&'a str, &'a str)>;

    /// This record, then the one that it wraps in any of `fields`, and so on.
    fn layers(self, fields: &'static [&str]) -> impl Iterator<Item = Self>;

    /// The definition among the instances of `class` whose C++ class is `cpp`.
    fn definition_of(self, class: &str, cpp: &str) -> Option<Self>;

    /// `dialect.mnemonic` of a type or attribute definition.
    fn full_mnemonic(self) -> Option<String>;

    /// Whether a type or attribute definition has its parameters between `<` and `>`.
    fn has_angle_syntax(self) -> bool;
}

fn path(record: Record<'_>) -> Option<&str> {
    let span = record.instantiated_at().last().copied().unwrap_or(record.span());
    Some(&record.all.files.file_of(span)?.name)
}

impl<'a> Ods<'a> for Record<'a> {
    fn file(self) -> Option<&'a str> {
        path(self)?.rsplit(['/', '\\']).next()
    }

    fn is_built_in(self) -> bool {
        path(self).is_some_and(|path| path.starts_with(crate::dialect::ods::BUILT_IN))
    }

    fn dag(self, field: &str) -> impl Iterator<Item = (Self, &'a str)> {
        let entry = move |arg: &'a DagArg| Some((self.all.of(&arg.value)?, arg.name.as_deref().unwrap_or_default()));
        self.args(field).iter().filter_map(entry)
    }

    fn parameters(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.args("parameters").iter().filter_map(move |arg| {
            let written = arg.value.as_text().map(|text| text.as_str());
            Some((arg.name.as_deref()?, written.or_else(|| Some(self.all.of(&arg.value)?.text("cppType")))?))
        })
    }

    fn layers(self, fields: &'static [&str]) -> impl Iterator<Item = Self> {
        const DEEPEST: usize = 16;
        std::iter::successors(Some(self), |record| fields.iter().find_map(|field| record.record(field))).take(DEEPEST)
    }

    fn definition_of(self, class: &str, cpp: &str) -> Option<Self> {
        let cpp = cpp.trim_start_matches(':');
        // Most are builtin, and the search is long.
        if cpp.is_empty() || cpp.strip_prefix("mlir::").is_some_and(|it| !it.contains(':')) {
            return None;
        }
        let is_named = |def: &Record| {
            let name = def.text("cppType").trim_start_matches(':');
            name == cpp || name.strip_suffix(cpp).is_some_and(|rest| rest.ends_with("::"))
        };
        self.all.instances(class).filter(is_named).min_by_key(|def| def.name())
    }

    fn full_mnemonic(self) -> Option<String> {
        let mnemonic = Some(self.text("mnemonic")).filter(|mnemonic| !mnemonic.is_empty())?;
        Some(format!("{}.{mnemonic}", self.record("dialect")?.text("name")))
    }

    fn has_angle_syntax(self) -> bool {
        let format = self.text("assemblyFormat").trim_start_matches(['(', ' ', '\n', '\r']);
        format.starts_with("`<`") || (format.is_empty() && self.int("hasCustomAssemblyFormat") != 0)
    }
}
