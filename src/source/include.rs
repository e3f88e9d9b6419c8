//! Finds includes among files that the user has given, where there is no file system.

use super::Source;

/// The paths that a text in TableGen, PDLL or C++ includes.
pub fn included_paths(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.trim_start().trim_start_matches('#').strip_prefix("include")?.split('"').nth(1))
}

/// The file whose path ends most like `path`, and of those the nearest to `from`. The folders of a file that came by
/// itself are not known, so its name decides, unless that is the name of one of MLIR's own.
pub fn find_included<'a>(files: &'a [Source], from: &str, path: &str) -> Option<&'a Source> {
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
