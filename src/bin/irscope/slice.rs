//! `irscope slice`

use crate::io::{Input, Outcome, output_text, report};
use irscope::source::Diagnostic;
use irscope::workspace::reproducer;

#[derive(clap::Args)]
pub struct Slice {
    #[command(flatten)]
    input: Input,
    /// The line on which the op has its name
    line: u32,
    /// Also take what it is computed from, up to this many edges away
    #[arg(long, value_name = "N", default_value_t = 0)]
    back: u32,
    /// Also take what is computed from it, up to this many edges away
    #[arg(long, value_name = "N", default_value_t = 0)]
    forward: u32,
}

impl Slice {
    pub fn run(self) -> Outcome {
        let (parsed, dialects) = self.input.load("")?;
        self.input.report(&parsed)?;
        let ops = self.input.ops_on_line(&parsed, self.line)?;
        let reach = reproducer::within_reach(&parsed.ir, &ops[..1], self.back, self.forward);
        match reproducer::slice(&parsed.text, &parsed.ir, &dialects, &reach) {
            Ok(text) => output_text(&text),
            Err(reason) => {
                let at = parsed.ir[ops[0]].name_span().unwrap_or_default();
                report(&self.input.file, &parsed.text, &[Diagnostic::error(at, reason)])
            }
        }
    }
}
