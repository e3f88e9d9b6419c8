//! `irscope html` and `irscope open`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use irscope::link::html;

use crate::document::Document;
use crate::io::{Failure, Outcome, output_text};

#[derive(clap::Args)]
pub struct Page {
    #[command(flatten)]
    contents: Document,
    /// The built site, whose code the page holds. The Python package and a built checkout find their own
    #[arg(long, value_name = "DIR", env = "IRSCOPE_SITE")]
    site: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Html {
    #[command(flatten)]
    page: Page,
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// The folder of the one release that a built site has.
fn release_in(site: &Path) -> Option<PathBuf> {
    let folders = fs::read_dir(site.join("assets")).ok()?.flatten().map(|entry| entry.path());
    folders.into_iter().find(|folder| folder.join(html::TEMPLATE).is_file())
}

fn find_release(site: Option<&Path>) -> Outcome<PathBuf> {
    if let Some(site) = site {
        return release_in(site).ok_or(Failure::Call(format!("{} is not a built site of irscope", site.display())));
    }
    let program = env::current_exe().unwrap_or_default();
    // As it is installed, and as scripts/build leaves it.
    let found = ["../share/irscope", "../../dist"].iter().find_map(|site| release_in(&program.parent()?.join(site)));
    let advice = "install the Python package, which has it, or run scripts/build and give --site dist";
    found.ok_or(Failure::Call(format!("an HTML file is made of the built site, and none was found: {advice}")))
}

fn cannot(what: &str, path: &Path, error: io::Error) -> Failure {
    Failure::Call(format!("cannot {what} {}: {error}", path.display()))
}

impl Page {
    fn text(&self) -> Outcome<String> {
        let release = find_release(self.site.as_deref())?;
        let state = self.contents.state()?;
        let read = |name: String| {
            let path = release.join(&name);
            Ok((name, fs::read(&path).map_err(|error| cannot("read", &path, error))?))
        };
        let files = html::site_files(&state).into_iter().map(read);
        Ok(html::write(&state, &files.collect::<Outcome<Vec<_>>>()?))
    }

    /// The file stays, since a browser reads it later, and again at each reload. Only its owner can read it.
    pub fn open(self) -> Outcome {
        let text = self.text()?;
        let write = || {
            let (mut file, path) = tempfile::Builder::new().prefix("irscope-").suffix(".html").tempfile()?.keep()?;
            file.write_all(text.as_bytes()).map(|()| path)
        };
        let path = write().map_err(|error| cannot("write to", &env::temp_dir(), error))?;
        output_text(&format!("{}\n", path.display()))?;
        opener::open_browser(&path)
            .map_err(|error| Failure::Call(format!("cannot start a browser ({error}); open {} in one", path.display())))
    }
}

impl Html {
    pub fn run(self) -> Outcome {
        let text = self.page.text()?;
        match &self.output {
            Some(path) => fs::write(path, text).map_err(|error| cannot("write", path, error)),
            None => output_text(&text),
        }
    }
}
