//! Each module may use only those above it, and only `worker` and `web` may know the browser.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up, as in docs/architecture.md.
const LAYERS: &[&str] = &[
    "sort",
    "source",
    "tablegen",
    "ir",
    "cpp",
    "dialect",
    "syntax",
    "export",
    "analysis",
    "eval",
    "rewrite",
    "patterns",
    "query",
    "passes",
    "layout",
    "draw",
    "link",
    "workspace",
    "lifecycle",
    "worker",
    "web",
    "bin",
];
const BROWSER_CRATES: &[&str] = &["yew", "gloo", "web_sys", "js_sys", "wasm_bindgen", "serde_wasm_bindgen"];

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|&extension| extension == "rs").map(|_| path.into()).into_iter().collect(),
    }
}

/// The names that follow `prefix` in `code`, with each member of a `{...}` group.
fn names_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let word = |text: &'a str| text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        names.push(word(rest));
        let mut depth = 0;
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => names.push(word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

/// What the file at `path` within src uses but may not. Tests at the end of a file may use anything.
fn violations(path: &Path, text: &str) -> Vec<String> {
    let module = Path::new(path.iter().next().unwrap()).file_stem().unwrap();
    let Some(layer) = LAYERS.iter().position(|layer| module == *layer) else {
        return vec![format!("{} is in no layer", path.display())];
    };
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
    let to_root = "super::".repeat(path.iter().count() - usize::from(path.ends_with("mod.rs")));
    let mut used = [names_after(&code, "crate::"), names_after(&code, &to_root)].concat();
    used.retain(|name| LAYERS[layer + 1..].contains(name));
    // The worker's exports are in its binary: from the library, they would bring the whole core into the page's too.
    let knows_browser = module == "web" || module == "worker" || path.starts_with("bin/worker");
    used.extend(BROWSER_CRATES.iter().filter(|name| !knows_browser && code.contains(&format!("{name}::"))));
    used.into_iter().map(|name| format!("{} uses {name}", path.display())).collect()
}

#[test]
fn modules_use_only_those_above_them() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = rust_files(&src).into_iter().filter(|file| !file.ends_with("lib.rs"));
    let check = |file: PathBuf| violations(file.strip_prefix(&src).unwrap(), &fs::read_to_string(&file).unwrap());
    assert_eq!(files.flat_map(check).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_way_of_reaching_down_is_found() {
    let check = |path: &str, text: &str| violations(Path::new(path), text);
    assert_eq!(check("ir/a.rs", "use crate::layout::Scene;"), ["ir/a.rs uses layout"]);
    assert_eq!(check("ir/a.rs", "use crate::{source::{A, B},\n draw};"), ["ir/a.rs uses draw"]);
    assert_eq!(check("ir/mod.rs", "use super::syntax;"), ["ir/mod.rs uses syntax"]);
    assert_eq!(check("draw/a.rs", "fn f() { web_sys::window(); }"), ["draw/a.rs uses web_sys"]);
    assert_eq!(check("extra.rs", ""), ["extra.rs is in no layer"]);
    assert_eq!(check("layout/a.rs", "use crate::ir::Ir; \n// crate::web"), [""; 0]);
}
