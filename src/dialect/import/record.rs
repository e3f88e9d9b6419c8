//! TableGen's records, as its JSON dump has them.

use serde_json::Value;

pub(super) struct Records(Value);

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub all: &'a Records,
    value: &'a Value,
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl Records {
    pub fn parse(dump: &str) -> Result<Self, String> {
        const HINT: &str = "expected the output of `llvm-tblgen --dump-json -I INCLUDE_DIR Ops.td`";
        let value: Value = serde_json::from_str(dump).map_err(|error| format!("not JSON ({error}); {HINT}"))?;
        if value["!instanceof"].is_object() { Ok(Records(value)) } else { Err(HINT.into()) }
    }

    pub fn instances(&self, class: &str) -> impl Iterator<Item = Record<'_>> {
        items(&self.0["!instanceof"][class]).filter_map(|name| self.named(name))
    }

    fn named(&self, name: &Value) -> Option<Record<'_>> {
        Some(Record { all: self, value: self.0.get(name.as_str()?)? })
    }
}

impl<'a> Record<'a> {
    pub fn name(self) -> &'a str {
        self.text("!name")
    }

    pub fn is(self, class: &str) -> bool {
        items(&self.value["!superclasses"]).any(|name| name == class)
    }

    /// The name of the file that defines it.
    pub fn file(self) -> Option<&'a str> {
        items(&self.value["!locs"]).last()?.as_str()?.rsplit_once(':')?.0.rsplit('/').next()
    }

    /// Empty if the field is missing or unset.
    pub fn text(self, field: &str) -> &'a str {
        self.value[field].as_str().unwrap_or_default().trim()
    }

    pub fn int(self, field: &str) -> i64 {
        self.value[field].as_i64().unwrap_or_default()
    }

    pub fn texts(self, field: &str) -> impl Iterator<Item = &'a str> {
        items(&self.value[field]).filter_map(Value::as_str)
    }

    pub fn record(self, field: &str) -> Option<Record<'a>> {
        self.all.named(&self.value[field]["def"])
    }

    pub fn records(self, field: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        items(&self.value[field]).filter_map(move |item| self.all.named(&item["def"]))
    }

    pub fn dag(self, field: &str) -> impl Iterator<Item = (Record<'a>, &'a str)> + use<'a> {
        let entry = move |arg: &'a Value| Some((self.all.named(&arg[0]["def"])?, arg[1].as_str().unwrap_or_default()));
        items(&self.value[field]["args"]).filter_map(entry)
    }

    /// The name and the C++ type of each parameter of a type or attribute definition.
    pub fn parameters(self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let ty = move |arg: &'a Value| arg.as_str().or_else(|| Some(self.all.named(&arg["def"])?.text("cppType")));
        items(&self.value["parameters"]["args"]).filter_map(move |arg| Some((arg[1].as_str()?, ty(&arg[0])?)))
    }

    /// This record, then the one that it wraps in any of `fields`, and so on.
    pub fn layers(self, fields: &'static [&str]) -> impl Iterator<Item = Record<'a>> + use<'a> {
        const DEEPEST: usize = 16;
        std::iter::successors(Some(self), |record| fields.iter().find_map(|field| record.record(field))).take(DEEPEST)
    }

    /// The definition among the instances of `class` whose C++ class is `cpp`.
    pub fn definition_of(self, class: &str, cpp: &str) -> Option<Record<'a>> {
        let cpp = cpp.trim_start_matches(':');
        let is_named = |def: &Record| {
            let name = def.text("cppType").trim_start_matches(':');
            !cpp.is_empty() && (name == cpp || name.strip_suffix(cpp).is_some_and(|rest| rest.ends_with("::")))
        };
        self.all.instances(class).find(is_named)
    }

    /// `dialect.mnemonic` of a type or attribute definition.
    pub fn full_mnemonic(self) -> Option<String> {
        let mnemonic = Some(self.text("mnemonic")).filter(|mnemonic| !mnemonic.is_empty())?;
        Some(format!("{}.{mnemonic}", self.record("dialect")?.text("name")))
    }

    /// Whether a type or attribute definition has its parameters between `<` and `>`.
    pub fn has_angle_syntax(self) -> bool {
        let format = self.text("assemblyFormat").trim_start_matches(['(', ' ']);
        format.starts_with("`<`") || (format.is_empty() && self.int("hasCustomAssemblyFormat") != 0)
    }
}
