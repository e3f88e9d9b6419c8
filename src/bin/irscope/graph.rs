//! `irscope graph`

use crate::io::{Input, Outcome, output_json, output_text};
use irscope::draw::Theme;
use irscope::export;
use irscope::layout::Options;
use irscope::workspace::batch;

#[derive(clap::Args)]
pub struct Graph {
    #[command(flatten)]
    input: Input,
    #[arg(long, value_enum, default_value = "json")]
    format: Format,
    /// In SVG, show each block as its text, and only branches as edges
    #[arg(long)]
    control_flow: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
    Svg,
    Dot,
}

impl Graph {
    pub fn run(self) -> Outcome {
        let (parsed, dialects) = self.input.load("")?;
        match self.format {
            Format::Json => output_json(&export::Graph::new(&parsed))?,
            Format::Svg => {
                let mut options = Options::default();
                options.control_flow = self.control_flow;
                output_text(&batch::svg(&parsed, &dialects, options, Theme::Light))?;
            }
            Format::Dot => output_text(&export::to_dot(&parsed.ir))?,
        }
        self.input.report(&parsed)
    }
}
