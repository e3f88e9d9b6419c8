//! `irscope stats`

use crate::ask::Format;
use crate::io::{Input, Outcome, output_json, output_text};
use irscope::workspace::{Sizes, Total};

#[derive(clap::Args)]
pub struct Stats {
    #[command(flatten)]
    input: Input,
    /// How many rows of each list to print
    #[arg(long, value_name = "ROWS", default_value_t = 10)]
    top: usize,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

fn line(total: &Total) -> String {
    let [bytes, flops] = total.figures();
    format!("{:>8} {bytes:>11} {flops:>12}  {}\n", total.count, total.name)
}

fn text(sizes: &Sizes) -> String {
    let mut text = format!("{:>8} {:>11} {:>12}\n", "count", "bytes", "arithmetic");
    text.extend([&sizes.total, &sizes.arguments].map(line));
    if sizes.unknown_values > 0 {
        text += &format!("{:>8} {:>11} {:>12}  values of unknown size\n", sizes.unknown_values, "?", "");
    }
    for (title, rows) in sizes.lists().into_iter().filter(|(_, rows)| !rows.is_empty()) {
        text += &format!("\n{title}\n");
        text.extend(rows.iter().map(line));
    }
    text
}

impl Stats {
    pub fn run(self) -> Outcome {
        let (parsed, dialects) = self.input.load("")?;
        let sizes = Sizes::new(&parsed.ir, &dialects, self.top);
        match self.format {
            Format::Json => output_json(&sizes)?,
            Format::Text => output_text(&text(&sizes))?,
        }
        self.input.report(&parsed)
    }
}
