//! The tables that come with irscope, and which of them a text needs.

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// Their ops can be written without a prefix, so no scan would find them.
const ALWAYS: &[&str] = &["builtin", "func", "std"];

/// The dialects that have a table in `static/dialects`, sorted.
pub fn bundled_names() -> &'static [&'static str] {
    NAMES
}

/// The bundled tables that any of `texts` (IR or patterns) may need, found by a lexical scan.
pub fn needed(texts: &[&str]) -> Vec<&'static str> {
    let mut wanted: Vec<_> = NAMES.iter().map(|name| ALWAYS.contains(name)).collect();
    for text in texts {
        if ["Pat<", "Pattern", "Rewrite"].iter().any(|word| text.contains(word)) {
            namespaces(text).for_each(|index| wanted[index] = true);
        }
        for (end, _) in text.match_indices(".td\"") {
            let length = text[..end].bytes().rev().take(200).take_while(|byte| *byte != b'"').count();
            let path = text.get(end - length..end + 3).unwrap_or_default();
            tables_for(path).for_each(|index| wanted[index] = true);
        }
        let mut last = "";
        for (dot, _) in text.match_indices('.') {
            let before = &text.as_bytes()[..dot];
            let length = before.iter().rev().take(64).take_while(|b| b.is_ascii_alphanumeric() || **b == b'_').count();
            let word = &text[dot - length..dot];
            // In a quoted Python string or a coloured log, the word follows an escape such as `\n` or `ESC[0m`.
            let word = match before[..dot - length].last() {
                Some(b'\\') => word.get(1..).unwrap_or(word),
                Some(b'[' | b';') if word.starts_with(char::is_numeric) => word.split_once('m').map_or(word, |w| w.1),
                _ => word,
            };
            if std::mem::replace(&mut last, word) != word
                && let Ok(index) = NAMES.binary_search(&word)
            {
                // JAX writes keys such as `mhlo.sharding = ` where it has no op of that dialect.
                let after = text[dot + 1..].trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
                if after.starts_with(" = ") { last = "" } else { wanted[index] = true }
            }
        }
    }
    NAMES.iter().zip(wanted).filter_map(|(name, wanted)| wanted.then_some(*name)).collect()
}

/// Whether an include of `path` means the ODS file that the table of `dialect` calls `file`.
pub(super) fn is_ods_file(path: &str, file: &str, dialect: &str) -> bool {
    // Many projects have files of these names.
    const COMMON: &[&str] = &["attrs", "base", "dialect", "enums", "interfaces", "ops", "traits", "types", "utils"];
    let mut parts = path.rsplit('/');
    let is_common = || COMMON.iter().any(|stem| file.trim_end_matches(".td").eq_ignore_ascii_case(stem));
    parts.next() == Some(file) && (!is_common() || parts.any(|folder| folder.eq_ignore_ascii_case(dialect)))
}

fn tables_for(path: &str) -> impl Iterator<Item = usize> {
    ODS_FILES.iter().filter(move |(file, index)| is_ods_file(path, file, NAMES[*index])).map(|(_, index)| *index)
}

/// The tables that DRR or C++ names as `Arith_AddIOp`, `TF::AddOp`, `namespace TFL` or `Dialect/Func/` do.
fn namespaces(text: &str) -> impl Iterator<Item = usize> {
    let plain = |name: &str| name.replace('_', "").to_ascii_lowercase();
    let known: rustc_hash::FxHashMap<_, _> = NAMES.iter().map(|name| plain(name)).zip(0..).collect();
    let mut previous = "";
    text.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter_map(move |piece| {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let name = match (std::mem::replace(&mut previous, word), &piece[word.len()..]) {
            // `llvm::` is the library, and `LLVM::` the dialect.
            _ if word == "llvm" || word.len() > 60 => return None,
            ("namespace", _) | ("Dialect", "/") | (_, ":") => word,
            _ => word.split_once('_').filter(|_| word.ends_with("Op"))?.0,
        };
        known.get(&plain(name)).copied()
    })
}

#[cfg(not(target_arch = "wasm32"))]
impl super::Dialects {
    /// The compiled-in tables that `texts` need.
    pub fn bundled_for(texts: &[&str]) -> Self {
        let mut dialects = Self::default();
        for table in needed(texts).into_iter().filter_map(Self::bundled_table) {
            dialects.add_bundled(table);
        }
        dialects
    }

    /// The compiled-in tables that stand for the ODS file at `path`.
    #[cfg(feature = "full")]
    pub(super) fn bundled_for_ods(path: &str) -> Self {
        let mut dialects = Self::default();
        tables_for(path).for_each(|index| _ = dialects.add_bundled(TEXTS[index]));
        dialects
    }

    /// The text of a compiled-in table.
    pub fn bundled_table(name: &str) -> Option<&'static str> {
        NAMES.binary_search(&name).ok().map(|index| TEXTS[index])
    }
}
