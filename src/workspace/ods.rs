//! Makes one dialect table of the `.td` files that the user has opened.

use super::kind::has_drr;
use crate::dialect::{Dialects, Importer, ods};
use crate::source::{Source, count, listed};
use crate::tablegen::{Reader, Records};

/// The table, if there are any ops, and a sentence on how it went.
pub(super) fn import(files: &[(String, String)], dialects: &Dialects) -> (Option<String>, String) {
    let files: Vec<_> = files.iter().map(|(name, text)| Source::new(name, &**text)).collect();
    let include = |from: &str, path: &str| find(&files, from, path).cloned();
    // Patterns include the ops that they are about, and are slow to read for nothing.
    let candidates = || files.iter().filter(|file| !has_drr(&file.text));
    let included = candidates().flat_map(|file| includes(&file.text).filter_map(|path| find(&files, &file.name, path)));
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

/// The paths that `text` includes.
fn includes(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.trim_start().strip_prefix("include")?.split('"').nth(1))
}

/// The file whose path ends most like `path`, and of those the nearest to `from`. The folders of a file that came by
/// itself are not known, so its name decides, unless that is the name of one of MLIR's own.
fn find<'a>(files: &'a [Source], from: &str, path: &str) -> Option<&'a Source> {
    let wanted = path.rsplit('/').take_while(|part| *part != "..").filter(|part| *part != ".");
    let rank = |file: &'a Source| {
        let shared = file.name.rsplit('/').zip(wanted.clone()).take_while(|(a, b)| a == b).count();
        // The outermost folder that was dropped may have any name.
        let folders = file.name.matches('/').count();
        let fits = shared == wanted.clone().count() || (shared >= folders.max(1) && !path.starts_with("mlir/"));
        let nearness = file.name.split('/').zip(from.split('/')).take_while(|(a, b)| a == b).count();
        (fits && shared > 0 && file.name != from).then_some(((shared, nearness), file))
    };
    files.iter().filter_map(rank).max_by_key(|(rank, _)| *rank).map(|(_, file)| file)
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
