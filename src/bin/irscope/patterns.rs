//! `irscope patterns`, and the flags that say where patterns come from.

use std::path::PathBuf;

use irscope::dialect::Dialects;
use irscope::patterns::{self, Source, Sources};
use irscope::rewrite::Patterns;
use irscope::workspace::batch;

use crate::include::Includes;
use crate::io::{Outcome, Tables, display_name, output_json, output_text, read_checked, report_in};

/// What pattern files may use.
#[derive(clap::Args)]
pub struct Support {
    /// C++ whose functions the patterns may call; its own patterns stay off (may be repeated)
    #[arg(long, value_name = "FILE")]
    pub helpers: Vec<PathBuf>,
}

impl Support {
    /// Reads the patterns in `files`. `tables` gives the tables that their text calls for, and whatever else it reads.
    pub fn load<T>(
        &self,
        files: &[PathBuf],
        includes: &Includes,
        tables: impl FnOnce(&str) -> Outcome<(T, Dialects)>,
    ) -> Outcome<(T, Dialects, Patterns)> {
        let read = |paths: &[PathBuf]| {
            paths
                .iter()
                .map(|path| Ok(Source::new(&display_name(path), read_checked(path)?)))
                .collect::<Outcome<Vec<_>>>()
        };
        let include = includes.resolver();
        let mut sources = Sources::new(read(files)?);
        sources.helpers = read(&self.helpers)?;
        sources.include = &include;
        let (other, dialects) = tables(&patterns::all_text(&sources))?;
        let patterns = patterns::load(&sources, &dialects);
        Ok((other, dialects, patterns))
    }
}

#[derive(clap::Args)]
pub struct List {
    /// Patterns in DRR (.td), C++ (.cpp, .cc) or PDLL
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    support: Support,
    #[command(flatten)]
    tables: Tables,
    /// How to print the list
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl List {
    pub fn run(self) -> Outcome {
        let (_, _, patterns) =
            self.support.load(&self.files, &self.tables.includes, |text| Ok(((), self.tables.load(&[text])?)))?;
        let rows = batch::list_patterns(&patterns, self.files.len());
        match self.format {
            Format::Json => output_json(&rows)?,
            Format::Text => {
                let line = |row: &batch::PatternRow| match row.why.as_ref().zip(row.at.as_ref()) {
                    Some((why, at)) => format!("{}:{}: {} cannot run: {why} ({at})\n", row.file, row.line, row.name),
                    None => format!("{}:{}: {} runs\n", row.file, row.line, row.name),
                };
                let running = rows.iter().filter(|row| row.runs).count();
                output_text(&format!("{}{running} of {} run\n", rows.iter().map(line).collect::<String>(), rows.len()))?
            }
        }
        report_in(patterns.files(), patterns.diagnostics())
    }
}
