//! Against `llvm-tblgen --dump-json`.

use irscope::dialect::Importer;
use irscope::source::Source;
use irscope::tablegen::{self, DagArg, Record, RecordId, Records, Value};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Anonymous records are compared by their content, since their numbers differ.
struct Comparison<'a> {
    ours: &'a Records,
    theirs: &'a Records,
    paired: HashSet<(RecordId, RecordId)>,
}

fn unnumbered(text: &str) -> String {
    let mut parts = text.split("anonymous_");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| all + "anonymous_" + part.trim_start_matches(|c: char| c.is_ascii_digit()))
}

impl Comparison<'_> {
    fn records(&mut self, ours: Record, theirs: Record) -> Result<(), String> {
        if !self.paired.insert((ours.id, theirs.id)) {
            return Ok(());
        }
        let head = |record: Record| {
            let mut fields: Vec<_> = record.fields().map(|field| field.0.to_owned()).collect();
            fields.sort();
            let classes: Vec<_> = record.superclasses().map(String::from).collect();
            (unnumbered(record.name()), record.is_anonymous(), classes, fields)
        };
        if head(ours) != head(theirs) {
            return Err(format!("{:?} should be {:?}", head(ours), head(theirs)));
        }
        ours.fields().try_for_each(|(name, value)| {
            let expected = theirs.get(name).unwrap();
            // llvm-tblgen gives an instance no `NAME`.
            if !ours.is_def() && *expected == Value::Unset && self.ours.show(value).contains(ours.name()) {
                return Ok(());
            }
            self.values(value, expected).map_err(|error| format!("{ours:?}.{name}: {error}"))
        })
    }

    fn values(&mut self, ours: &Value, theirs: &Value) -> Result<(), String> {
        let is_equal = match (ours, theirs) {
            (Value::Record(a), Value::Record(b)) => return self.records(self.ours.get(*a), self.theirs.get(*b)),
            (Value::List(a), Value::List(b)) if a.len() == b.len() => {
                return a.iter().zip(b.iter()).try_for_each(|(a, b)| self.values(a, b));
            }
            (Value::Dag(a), Value::Dag(b)) if a.args.len() == b.args.len() => {
                let mut pairs = a.args.iter().zip(&b.args).chain([(&a.operator, &b.operator)]);
                return pairs.try_for_each(|(a, b)| self.args(a, b));
            }
            (Value::Bits(a), Value::List(b)) => a.iter().map(|bit| bit.map(i64::from)).eq(b.iter().map(Value::as_int)),
            (Value::Text(a), Value::Text(b)) => a == b || unnumbered(a) == unnumbered(b),
            _ => ours == theirs,
        };
        is_equal.then_some(()).ok_or_else(|| format!("{} should be {}", self.ours.show(ours), self.theirs.show(theirs)))
    }

    fn args(&mut self, ours: &DagArg, theirs: &DagArg) -> Result<(), String> {
        if ours.name != theirs.name {
            return Err(format!("the name {:?} should be {:?}", ours.name, theirs.name));
        }
        self.values(&ours.value, &theirs.value)
    }
}

/// Gives the number of defs.
fn compare(ours: &Records, dump: &str) -> Result<usize, String> {
    if let Some(error) = ours.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        return Err(ours.files.render(error));
    }
    let theirs = &Records::from_json(dump)?;
    let mut comparison = Comparison { ours, theirs, paired: HashSet::new() };
    let has_own_name = |record: &Record| !record.name().contains("anonymous_");
    for record in theirs.iter().filter(has_own_name) {
        comparison.records(ours.named(record.name()).ok_or(format!("{record:?} is missing"))?, record)?;
    }
    if let Some(extra) = ours.iter().filter(has_own_name).find(|record| theirs.named(record.name()).is_none()) {
        return Err(format!("{extra:?} should not be there"));
    }
    // The dump does not tell an anonymous def from an instance. Each of ours must equal a record of its own there.
    let mut free: Vec<_> = theirs.iter().filter(|record| !has_own_name(record)).collect();
    for record in ours.iter().filter(|record| record.is_def() && !has_own_name(record)) {
        let mut error = String::new();
        let same_class = |other: &Record| other.superclasses().next_back() == record.superclasses().next_back();
        let position = free.iter().position(|other| {
            let mut trial = Comparison { ours, theirs, paired: HashSet::new() };
            same_class(other) && trial.records(record, *other).map_err(|found| error = found).is_ok()
        });
        free.remove(position.ok_or_else(|| format!("no record equals {record:?}; the last differs in {error}"))?);
    }
    let tables = [ours, theirs].map(|records| {
        let mut importer = Importer::default();
        importer.add_records(records);
        importer.table()
    });
    if tables[0] != tables[1] {
        let lines = tables[0].lines().zip(tables[1].lines()).find(|(ours, theirs)| ours != theirs);
        return Err(format!("the imported tables differ: {lines:?}"));
    }
    Ok(ours.iter().filter(|record| record.is_def()).count())
}

fn recorded(name: &str) -> (String, String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tablegen/recorded").join(name);
    let read = |extension| fs::read_to_string(path.with_extension(extension)).unwrap();
    (read("td"), read("json"))
}

#[test]
fn records_equal_those_recorded_from_llvm_tblgen() {
    for (name, defs) in [("records", 38), ("operators", 8)] {
        let (text, dump) = recorded(name);
        assert_eq!(compare(&crate::evaluate(&text), &dump), Ok(defs), "{name}");
    }
}

#[test]
fn the_comparison_sees_a_difference() {
    let (text, dump) = recorded("records");
    for (old, new) in [("Base<4>>", "Base<5>>"), ("Base<-7>", "Base<7>"), ("def OfLet", "def Let"), ("0b1010", "2")] {
        assert!(compare(&crate::evaluate(&text.replace(old, new)), &dump).is_err(), "{new}");
    }
}

fn td_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| td_files(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|&extension| extension == "td").map(|_| path.into()).into_iter().collect(),
    }
}

/// `TD_FILES` has files and folders to compare, and `TD_INCLUDES` more folders for `-I`, both as in `PATH`.
#[test]
#[ignore = "needs llvm-tblgen-22 and MLIR's .td files (Debian: llvm-22, libmlir-22-dev)"]
fn records_equal_those_of_llvm_tblgen() {
    const LLVM: &str = "/usr/lib/llvm-22/include";
    let paths = |name| env::var_os(name).map(|paths| env::split_paths(&paths).collect::<Vec<_>>());
    let files = paths("TD_FILES").unwrap_or(vec![Path::new(LLVM).join("mlir")]);
    let files: Vec<_> = files.iter().flat_map(|path| td_files(path)).collect();
    let (mut accepted, mut defs, mut failures) = (0, 0, Vec::new());
    for file in &files {
        let mut folders = paths("TD_INCLUDES").unwrap_or_default();
        folders.extend([LLVM.into(), file.parent().unwrap().into()]);
        let mut command = Command::new("llvm-tblgen-22");
        folders.iter().for_each(|folder| _ = command.arg("-I").arg(folder));
        let output = command.arg("--dump-json").arg(file).output().unwrap();
        if !output.status.success() {
            continue;
        }
        accepted += 1;
        let read = |path: &Path| Some(Source::new(path.to_str()?, fs::read_to_string(path).ok()?));
        let include = |_: &str, path: &str| folders.iter().find_map(|folder| read(&folder.join(path)));
        match compare(&tablegen::evaluate(&read(file).unwrap(), &include), str::from_utf8(&output.stdout).unwrap()) {
            Ok(count) => defs += count,
            Err(error) => failures.push(format!("{}: {error:.600}", file.display())),
        }
    }
    println!(
        "llvm-tblgen accepts {accepted} of {} files; {} differ; {defs} defs are equal",
        files.len(),
        failures.len()
    );
    assert!(accepted > 0 && failures.is_empty(), "{}", failures.join("\n"));
}
