//! Makes one dialect table of the `.td` files that the user has opened.

use crate::dialect::{Dialects, Importer, ods};
use crate::patterns::has_drr;
use crate::source::{Source, count, find_included, included_paths, listed};
use crate::tablegen::{Reader, Records};

/// The table, if there are any ops, and a sentence on how it went.
pub(super) fn import(files: &[(String, String)], dialects: &Dialects) -> (Option<String>, String) {
    let files: Vec<_> = files.iter().map(|(name, text)| Source::new(name, &**text)).collect();
    let include = |from: &str, path: &str| find_included(&files, from, path).cloned();
    // Patterns include the ops that they are about, and are slow to read for nothing.
    let candidates = || files.iter().filter(|file| !has_drr(&file.text));
    let included = candidates()
        .flat_map(|file| included_paths(&file.text).filter_map(|path| find_included(&files, &file.name, path)));
    let included: Vec<_> = included.map(|file| &file.name).collect();
    let mut roots: Vec<_> = candidates().filter(|file| !included.contains(&&file.name)).collect();
    if roots.is_empty() {
        roots.extend(&files);
    }
    let mut importer = Importer::default();
    let mut reader = Reader::default();
    // The problems of files with ops come first.
    let mut problems = [None, None];
    for root in roots {
        let records = ods::read(&mut reader, root, &include, dialects);
        let slot = &mut problems[usize::from(importer.add_records(&records) == 0)];
        *slot = slot.take().or_else(|| problem(&records));
    }
    let loaded: Vec<_> = importer.dialects().map(|(name, ops)| format!("{} of {name}", count(ops, "op"))).collect();
    match (loaded.is_empty(), problems) {
        (true, [_, Some(problem)]) => (None, format!("No op could be read. {problem}")),
        (true, _) => (None, "No op is defined there. Open the .td file that has the ops of the dialect too.".into()),
        (false, [problem, _]) => {
            let notice = format!("Loaded {}. {}", listed(&loaded), problem.unwrap_or_default());
            (Some(importer.table()), notice.trim_end().into())
        }
    }
}

fn problem(records: &Records) -> Option<String> {
    const MOST: usize = 3;
    if !records.missing.is_empty() {
        let mut names = Vec::new();
        for path in &records.missing {
            names.extend((!names.contains(path)).then(|| path.clone()));
        }
        if names.len() > MOST {
            let others = count(names.len() - MOST, "other");
            names.splice(MOST.., [others]);
        }
        return Some(format!("Still missing: {}. Open or drop what is missing too.", listed(&names)));
    }
    let error = records.diagnostics.iter().find(|diagnostic| diagnostic.is_error())?;
    let file = records.files.file_of(error.span).map_or("", |file| &file.name);
    Some(format!("{file}, line {}: {}.", records.files.position(error.span).line, error.message))
}
