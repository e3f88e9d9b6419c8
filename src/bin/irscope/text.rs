//! `irscope check` and `irscope print`

use crate::io::{Input, Outcome, output_text};
use irscope::syntax;
use irscope::workspace::batch;

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    input: Input,
}

impl Check {
    pub fn run(self) -> Outcome {
        let (mut parsed, dialects) = self.input.load("")?;
        batch::check(&mut parsed, &dialects);
        let outcome = self.input.report(&parsed);
        // The process ends here, which frees a large IR faster than dropping it would.
        std::mem::forget(parsed);
        outcome
    }
}

#[derive(clap::Args)]
pub struct Print {
    #[command(flatten)]
    input: Input,
    /// Spell out in generic form each op that is fully understood
    #[arg(long)]
    generic: bool,
}

impl Print {
    pub fn run(self) -> Outcome {
        let (parsed, dialects) = self.input.load("")?;
        let print = if self.generic { syntax::print_generic } else { syntax::print };
        output_text(&print(&parsed.text, &parsed.ir, &dialects).text)?;
        self.input.report(&parsed)
    }
}
