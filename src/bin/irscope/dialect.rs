//! `irscope dialect`

use crate::include::Includes;
use crate::io::{Failure, Outcome, display_name, import, output_text, read_checked, report};
use irscope::dialect::{self, Dialects};
use irscope::source::{Diagnostic, Source, Span};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Dialect {
    /// Print a table for the ops that ODS files define
    Import {
        /// An ODS .td file, or the output of `llvm-tblgen --dump-json`
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        includes: Includes,
    },
    /// Print a built-in table, or without a name list them
    Show { name: Option<String> },
}

impl Dialect {
    pub fn run(self) -> Outcome {
        match self {
            Dialect::Import { files, includes } => {
                let mut importer = dialect::Importer::default();
                let mut outcome = Ok(());
                for path in &files {
                    let text = read_checked(path)?;
                    if dialect::ods::is_tablegen(&display_name(path), &text) {
                        outcome = import(&mut importer, &Source::new(&display_name(path), text), &includes, true)
                            .and(outcome);
                    } else if let Err(message) = importer.add(&text) {
                        return report(path, "", &[Diagnostic::error(Span::default(), message)]);
                    }
                }
                output_text(&importer.table()).and(outcome)
            }
            Dialect::Show { name: None } => output_text(&(dialect::bundled_names().join("\n") + "\n")),
            Dialect::Show { name: Some(name) } => match Dialects::bundled_table(&name) {
                Some(table) => output_text(table),
                None => Err(Failure::Call(format!(
                    "there is no built-in table for `{name}`; `irscope dialect show` lists them"
                ))),
            },
        }
    }
}
