//! Lists the dialect tables in `static/dialects`, so that adding one takes no code.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=static/dialects");
    let mut names = Vec::new();
    for entry in fs::read_dir("static/dialects")? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".dialect").map(str::to_owned));
    }
    names.sort();
    let mut ods_files = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let table = fs::read_to_string(format!("static/dialects/{name}.dialect"))?;
        let lines = table.lines().filter_map(|line| line.strip_prefix("include ").or(line.strip_prefix("source ")));
        ods_files.extend(lines.flat_map(str::split_whitespace).map(|file| (file.to_owned(), index)));
    }
    let include =
        |name| format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/static/dialects/{name}.dialect"))"#);
    let texts: Vec<_> = names.iter().map(include).collect();
    let code = format!(
        "const NAMES: &[&str] = &{names:?};\nconst ODS_FILES: &[(&str, usize)] = &{ods_files:?};\n\
         #[cfg(not(target_arch = \"wasm32\"))]\nconst TEXTS: &[&str] = &[{}];\n",
        texts.join(", ")
    );
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("tables.rs"), code)
}
