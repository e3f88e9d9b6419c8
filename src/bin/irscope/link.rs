//! `irscope link`

use std::path::PathBuf;

use irscope::link::{self, LOCAL_BASE, OVERLONG_LINK, State};
use irscope::patterns::split::{Part, join};
use irscope::workspace::batch;

use crate::io::{Input, Outcome, output_text, read_checked, report, warn};

#[derive(clap::Args)]
pub struct Link {
    #[command(flatten)]
    input: Input,
    /// Patterns in DRR, C++ or PDLL (may be repeated)
    #[arg(long, value_name = "FILE")]
    patterns: Vec<PathBuf>,
    /// C++ whose functions the patterns may call; its own patterns stay off (may be repeated)
    #[arg(long, value_name = "FILE")]
    helpers: Vec<PathBuf>,
    /// Where the playground is
    #[arg(long, value_name = "URL", default_value = LOCAL_BASE)]
    base: String,
    /// Print a saved document instead, for IR that is too large for a link
    #[arg(long, conflicts_with = "base")]
    document: bool,
}

impl Link {
    pub fn run(self) -> Outcome {
        let mut state = State::default();
        let mut files = Vec::new();
        for path in self.patterns.iter().chain(&self.helpers) {
            self.input.check_apart_from(path)?;
            // The folders of the user's machine are nothing to others.
            files.push((path.file_name().unwrap_or_default().to_string_lossy(), read_checked(path)?));
        }
        let parts = files
            .iter()
            .zip(0..)
            .map(|((name, text), index)| Part { is_helper: index >= self.patterns.len(), ..Part::new(name, text) });
        state.patterns = join(&parts.collect::<Vec<_>>());
        let (text, problems, dialects) = self.input.tables.decode(&self.input.file, "")?;
        // A link to IR with errors is a good way to ask about them, so only what gave no text at all fails.
        if text.is_empty() {
            report(&self.input.file, &text, &problems)?;
        }
        state.ir = text;
        state = batch::shareable(state, &dialects);
        state.tables = self.input.tables.own_tables()?.into_iter().map(|(_, table)| table).collect();
        let name = self.input.file.file_name().filter(|&name| name != "-");
        state.name = name.unwrap_or_default().to_string_lossy().into();
        if self.document {
            return output_text(&link::to_document(&state));
        }
        let url = link::to_url(&state, &self.base);
        if url.len() > OVERLONG_LINK {
            let length = url.len();
            warn(&format!("irscope: warning: many programs cut a link of {length} characters; try --document\n"));
        }
        output_text(&(url + "\n"))
    }
}
