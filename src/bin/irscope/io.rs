//! Files in, text and diagnostics out.

use crate::include::Includes;
use irscope::dialect::{Dialects, Importer, ods};
use irscope::ir::OpId;
use irscope::source::{self, Diagnostic, Files, LineIndex, MAX_INPUT_BYTES, Source};
use irscope::syntax::{self, Parsed};
use irscope::workspace::batch;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

pub enum Failure {
    /// The input has errors, which have been reported. Exit status 1.
    Input,
    /// The call cannot be carried out. Exit status 2.
    Call(String),
    /// An op cannot be evaluated, which has been reported. Exit status 3.
    CannotEvaluate,
}

pub type Outcome<T = ()> = Result<T, Failure>;

/// The IR that a command works on.
#[derive(clap::Args)]
pub struct Input {
    /// MLIR text or bytecode, perhaps gzipped; text may be inside a log
    pub file: PathBuf,
    #[command(flatten)]
    pub tables: Tables,
}

/// The dialect tables that a command reads with.
#[derive(clap::Args)]
pub struct Tables {
    /// Load a dialect of your own, from its table or its ODS .td file (may be repeated)
    #[arg(long, value_name = "FILE")]
    pub dialect: Vec<PathBuf>,
    #[command(flatten)]
    pub includes: Includes,
    /// Use none of the built-in tables: read custom syntax by its structure alone
    #[arg(long)]
    pub no_dialects: bool,
}

impl Tables {
    /// The tables that `texts` call for, and the user's own.
    pub fn load(&self, texts: &[&str]) -> Outcome<Dialects> {
        let mut dialects = if self.no_dialects { Dialects::default() } else { Dialects::bundled_for(texts) };
        for (path, table) in self.own_tables()? {
            report(&path, &table, &dialects.add(&table))?;
        }
        Ok(dialects)
    }

    /// The texts of the user's own tables, each with what to call it. An error in ODS costs only the ops that it is in.
    pub fn own_tables(&self) -> Outcome<Vec<(PathBuf, String)>> {
        let table = |path: &PathBuf| {
            let text = read_checked(path)?;
            if !ods::is_tablegen(&display_name(path), &text) {
                return Ok((path.clone(), text));
            }
            let mut importer = Importer::default();
            import(&mut importer, &Source::new(&display_name(path), text), &self.includes, false)?;
            Ok((format!("<the table of {}>", path.display()).into(), importer.table()))
        };
        self.dialect.iter().map(table).collect()
    }

    /// Reads IR without reporting on it. `patterns` is a text that may call for more dialects.
    pub fn read(&self, file: &Path, patterns: &str) -> Outcome<(Parsed, Dialects)> {
        let (text, mut diagnostics, dialects) = self.decode(file, patterns)?;
        if text.is_empty() && diagnostics.is_empty() {
            diagnostics.push(Diagnostic::warning(Default::default(), "the file is empty"));
        }
        Ok((batch::read(text, diagnostics, &dialects), dialects))
    }

    /// The text of a file of IR, what was wrong in decoding it, and the tables for it and for `patterns`.
    pub fn decode(&self, file: &Path, patterns: &str) -> Outcome<(String, Vec<Diagnostic>, Dialects)> {
        let bytes = read_bytes(file)?;
        if let Some(names) = syntax::bytecode_dialects(&bytes) {
            let dialects = self.load(&[&names, patterns])?;
            let (text, problems) = syntax::decode(bytes, &dialects);
            return Ok((text, problems, dialects));
        }
        let (text, problems) = source::decode(bytes);
        let dialects = self.load(&[&text, patterns])?;
        Ok((text, problems, dialects))
    }

    /// For a command whose exit status 1 says that two files differ.
    pub fn read_to_compare(&self, path: &Path) -> Outcome<Parsed> {
        let (parsed, _) = self.read(path, "")?;
        report(path, &parsed.text, &parsed.diagnostics)
            .map_err(|_| Failure::Call(format!("cannot compare {}, which has errors", path.display())))?;
        Ok(parsed)
    }
}

impl Input {
    pub fn load(&self, patterns: &str) -> Outcome<(Parsed, Dialects)> {
        self.tables.read(&self.file, patterns)
    }

    /// Standard input can be read only once.
    pub fn check_apart_from(&self, patterns: &Path) -> Outcome {
        if patterns == Path::new("-") && self.file == patterns {
            return Err(Failure::Call("the IR and the patterns cannot both be standard input".into()));
        }
        Ok(())
    }

    /// The ops that have their name on that line. There is at least one.
    pub fn ops_on_line(&self, Parsed { text, ir, .. }: &Parsed, line: u32) -> Outcome<Vec<OpId>> {
        let lines = LineIndex::new(text);
        let is_there = |op: &OpId| ir[*op].name_span().is_some_and(|span| lines.position(span.start).line == line);
        let ops = Some(ir.all_ops().filter(is_there).collect::<Vec<_>>()).filter(|ops| !ops.is_empty());
        ops.ok_or_else(|| Failure::Call(format!("no op has its name on line {line} of {}", self.file.display())))
    }

    /// Prints the diagnostics of the IR, and fails if one is an error.
    pub fn report(&self, parsed: &Parsed) -> Outcome {
        report(&self.file, &parsed.text, &parsed.diagnostics)
    }
}

/// Adds the ops of an ODS file, and fails if it has none. Its errors fail too if `is_strict`, and else are warnings.
pub fn import(importer: &mut Importer, main: &Source, includes: &Includes, is_strict: bool) -> Outcome {
    let mut records = ods::read(&mut Default::default(), main, &includes.resolver(), &Dialects::default());
    if importer.add_records(&records) == 0 {
        _ = report_in(&records.files, &records.diagnostics);
        return report(Path::new(&main.name), "", &[Diagnostic::error(Default::default(), ods::NO_OPS)]);
    }
    for diagnostic in records.diagnostics.iter_mut().filter(|diagnostic| !is_strict && diagnostic.is_error()) {
        diagnostic.severity = source::Severity::Warning;
    }
    report_in(&records.files, &records.diagnostics)
}

/// The decoded text of a file, or of standard input for `-`.
pub fn read_text(path: &Path) -> Outcome<(String, Vec<Diagnostic>)> {
    let bytes = read_bytes(path)?;
    let dialects = syntax::bytecode_dialects(&bytes).map(|names| Dialects::bundled_for(&[&names]));
    Ok(syntax::decode(bytes, &dialects.unwrap_or_default()))
}

fn read_bytes(path: &Path) -> Outcome<Vec<u8>> {
    let limit = MAX_INPUT_BYTES as u64 + 1;
    if path.metadata().is_ok_and(|file| file.len() >= limit) {
        report(path, "", &[Diagnostic::error(Default::default(), source::too_large())])?;
    }
    let mut bytes = Vec::new();
    let read = match path == Path::new("-") {
        true => io::stdin().take(limit).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| {
            bytes.reserve_exact(file.metadata()?.len().min(limit) as usize);
            file.take(limit).read_to_end(&mut bytes)
        }),
    };
    read.map_err(|error| Failure::Call(format!("cannot read {}: {error}", path.display())))?;
    Ok(bytes)
}

/// The same, with what was wrong in decoding it reported.
pub fn read_checked(path: &Path) -> Outcome<String> {
    let (text, problems) = read_text(path)?;
    report(path, &text, &problems).map(|()| text)
}

/// Prints diagnostics to standard error, and fails if one is an error.
pub fn report(path: &Path, text: &str, diagnostics: &[Diagnostic]) -> Outcome {
    if !diagnostics.is_empty() {
        let name = display_name(path);
        let lines = LineIndex::new(text);
        warn(&diagnostics.iter().map(|diagnostic| diagnostic.render(&name, text, &lines)).collect::<String>());
    }
    fail_on_error(diagnostics)
}

/// The same for diagnostics in any of `files`.
pub fn report_in(files: &Files, diagnostics: &[Diagnostic]) -> Outcome {
    warn(&diagnostics.iter().map(|diagnostic| files.render(diagnostic)).collect::<String>());
    fail_on_error(diagnostics)
}

fn fail_on_error(diagnostics: &[Diagnostic]) -> Outcome {
    if diagnostics.iter().any(Diagnostic::is_error) { Err(Failure::Input) } else { Ok(()) }
}

pub fn display_name(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".into() } else { path.to_string_lossy().into() }
}

/// Writes to standard error. If that is closed there is nobody to tell.
pub fn warn(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

/// Writes to standard output. A reader that has had enough, like `head`, is no failure.
pub fn output(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Call(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn output_text(text: &str) -> Outcome {
    output(|out| out.write_all(text.as_bytes()))
}

pub fn output_json(value: &impl serde::Serialize) -> Outcome {
    output(|out| serde_json::to_writer(&mut *out, value).map_err(io::Error::from).and_then(|()| out.write_all(b"\n")))
}
