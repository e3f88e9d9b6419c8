//! Several files as one log.

use super::dump::FOLDER_COMMENT;
use crate::sort::Sort;
use crate::source::split_parts;

/// Joins texts, each with its file's name, in the order of the numbers in those names: `1_2_cse.mlir` from
/// `--mlir-print-ir-tree-dir` comes after `1_inline.mlir`. A text that has no dumps becomes a step of its own.
pub fn join(mut files: Vec<(String, String)>) -> String {
    files.order_by_key(|(name, _)| numbers(name));
    let mut log = String::with_capacity(files.iter().map(|(name, text)| name.len() + text.len() + 50).sum());
    for (name, text) in files {
        let name = name.replace(char::is_control, " ");
        if !split_parts(&text).iter().any(|part| part.title.is_some()) {
            log += &format!("// -----// IR Dump Of {name} //----- //\n");
        } else if let Some(folder) = folder_in_tree(&name) {
            log += &format!("{FOLDER_COMMENT}{folder}\n");
        }
        log += &text;
        if !log.ends_with('\n') {
            log.push('\n');
        }
    }
    log
}

fn numbers(path: &str) -> Vec<u64> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.split(['_', '-', '.']).map_while(|word| word.parse().ok()).collect()
}

/// A file of a tree has a number for each op from the outermost down to its own, and each of those ops has a folder.
fn folder_in_tree(path: &str) -> Option<String> {
    let mut folders: Vec<_> = path.rsplit(['/', '\\']).skip(1).take(numbers(path).len()).collect();
    folders.reverse();
    folders.last().is_some_and(|own| own.contains('_')).then(|| folders.join("/"))
}
