//! `-I`, and finding the files that PDLL, TableGen and C++ include.

use crate::io::{display_name, read_text};
use irscope::source::Source;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Includes {
    /// Look for included files in this folder too (may be repeated)
    #[arg(short = 'I', value_name = "DIR")]
    pub folders: Vec<PathBuf>,
}

impl Includes {
    /// Looks beside the file that includes, then in each `-I` folder. A `.td` file with folders in its path is then
    /// sought from each folder above, since projects write it from their root. Each file is read once.
    pub fn resolver(&self) -> impl Fn(&str, &str) -> Option<Source> {
        let read = RefCell::new(HashMap::<PathBuf, Option<Source>>::new());
        move |from, name| {
            let beside = Path::new(from).with_file_name(name);
            let is_from_root = name.contains(".td") && name.contains('/');
            let from = Path::new(from).canonicalize().ok().filter(|_| is_from_root).unwrap_or_default();
            let folders = self.folders.iter().map(PathBuf::as_path).chain(from.ancestors().skip(1));
            [beside].into_iter().chain(folders.map(|folder| folder.join(name))).find_map(|path| {
                let source = |path: &PathBuf| {
                    path.is_file().then_some(())?;
                    Some(Source::new(&display_name(path), read_text(path).ok()?.0))
                };
                read.borrow_mut().entry(path).or_insert_with_key(source).clone()
            })
        }
    }
}
