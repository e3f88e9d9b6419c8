//! The line above a dump, as MLIR has spelled it over the years.

use super::outline::{hash, kind_of, name_hash};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum When {
    Before,
    After,
    Failed,
    /// Our own, for a file that is compared with another.
    Of,
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    /// From `IR Dump` on.
    pub title: String,
    pub when: When,
    pub name: String,
    pub flag: String,
    /// Whether the dump has the whole module, whatever the pass ran on.
    pub is_module_scope: bool,
    /// The name hash of the op that the pass ran on, if the header has its symbol.
    pub target: Option<u64>,
    /// The same for every dump on this side of this pass.
    pub key: u64,
}

impl Header {
    /// Reads `IR Dump After CSE Failed (cse) ('func.func' operation: @f)`, in which all after the name is optional and
    /// the flag may also be written `CSE: cse{options}`.
    pub fn new(title: &str) -> Option<Self> {
        let (word, rest) = title.strip_prefix("IR Dump ")?.split_once(' ')?;
        let header = |when, name: &str, flag: &str| Header {
            title: title.into(),
            when,
            name: name.into(),
            flag: flag.into(),
            is_module_scope: true,
            target: None,
            key: hash((when == When::Before, name)),
        };
        let mut when = match word {
            "Before" => When::Before,
            "After" => When::After,
            "Of" => return Some(header(When::Of, rest, rest)),
            _ => return None,
        };
        let scope = rest.rsplit_once("('").filter(|(_, scope)| scope.contains("' operation"));
        let target = scope.and_then(|(_, scope)| {
            let (op, symbol) = scope.strip_suffix(')')?.split_once("' operation: @")?;
            Some(name_hash(kind_of(op), symbol.trim_matches('"')))
        });
        let rest = scope.map_or(rest, |(rest, _)| rest).trim_end_matches([' ', '*']);
        let in_brackets = rest.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
        let (name, flag) = rest.split_once(": ").or(in_brackets).unwrap_or((rest, ""));
        if when == When::After && [name, flag].iter().any(|it| it.ends_with(" Failed")) {
            when = When::Failed;
        }
        let name = name.trim_end_matches(" Failed");
        let flag = flag.split(['{', ' ']).next().filter(|flag| !flag.is_empty()).unwrap_or(name);
        // Of `mlir::iree_compiler::(anonymous namespace)::FoldPass`, only the end tells passes apart.
        let short = name.split('<').next().and_then(|path| path.rsplit("::").next()).filter(|it| !it.is_empty());
        Some(Header { is_module_scope: scope.is_some(), target, ..header(when, short.unwrap_or(name), flag) })
    }

    /// Whether `self` can end the run that `before` starts.
    pub fn ends(&self, before: &Header) -> bool {
        matches!(self.when, When::After | When::Failed) && before.when == When::Before && before.name == self.name
    }

    /// MLIR's inliner runs other passes on the functions, and changes those functions in between.
    pub fn is_inliner(&self) -> bool {
        self.flag == "inline" || self.name.contains("Inliner")
    }
}
