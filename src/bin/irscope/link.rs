//! `irscope link`

use irscope::link::{self, LOCAL_BASE, OVERLONG_LINK};

use crate::document::Document;
use crate::io::{Outcome, output_text, warn};

#[derive(clap::Args)]
pub struct Link {
    #[command(flatten)]
    contents: Document,
    /// Where the playground is
    #[arg(long, value_name = "URL", default_value = LOCAL_BASE)]
    base: String,
    /// Print a saved document instead, for IR that is too large for a link
    #[arg(long, conflicts_with = "base")]
    document: bool,
}

impl Link {
    pub fn run(self) -> Outcome {
        let state = self.contents.state()?;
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
