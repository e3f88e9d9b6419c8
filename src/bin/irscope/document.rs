//! The arguments of the commands that hand a document to the playground.

use std::path::PathBuf;

use irscope::link::State;
use irscope::patterns::split::{Part, join};
use irscope::workspace::batch;

use crate::io::{Input, Outcome, read_checked, report};

#[derive(clap::Args)]
#[group(skip)]
pub struct Document {
    #[command(flatten)]
    input: Input,
    /// Patterns in DRR, C++ or PDLL (may be repeated)
    #[arg(long, value_name = "FILE")]
    patterns: Vec<PathBuf>,
    /// C++ whose functions the patterns may call; its own patterns stay off (may be repeated)
    #[arg(long, value_name = "FILE")]
    helpers: Vec<PathBuf>,
    /// Open after this many steps, or at this pass of a log
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// What to call the document, in place of its file's name
    #[arg(long)]
    name: Option<String>,
}

impl Document {
    pub fn state(&self) -> Outcome<State> {
        let mut state = State::default();
        state.patterns = self.patterns_text()?;
        let (text, problems, dialects) = self.input.tables.decode(&self.input.file, &state.patterns)?;
        // IR with errors is shared to ask about them, so only what gave no text at all fails.
        if text.is_empty() {
            report(&self.input.file, &text, &problems)?;
        }
        state.ir = text;
        state = batch::shareable(state, &dialects);
        state.tables = self.input.tables.own_tables()?.into_iter().map(|(_, table)| table).collect();
        let file_name = self.input.file.file_name().filter(|&name| name != "-").unwrap_or_default();
        state.name = self.name.clone().unwrap_or_else(|| file_name.to_string_lossy().into());
        Ok(if let Some(step) = self.step { batch::at_step(state, &dialects, step) } else { state })
    }

    fn patterns_text(&self) -> Outcome<String> {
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
        Ok(join(&parts.collect::<Vec<_>>()))
    }
}
