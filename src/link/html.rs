//! One HTML file that holds a document and the playground. www/standalone has the page that unpacks it.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::{State, to_document};
use crate::dialect;

/// The file of the site that the others are put into.
pub const TEMPLATE: &str = "standalone/page.html";
/// The file can fetch nothing, so it has the worker that can do all.
const PAGE: [&str; 9] = [
    TEMPLATE,
    "standalone/page.js",
    "standalone/style.css",
    "standalone/worker.js",
    "app_bg.wasm",
    "worker-full_bg.wasm",
    "editor.js",
    "dialogs.js",
    "dialogs.css",
];

/// The paths, in the folder of a release of the site, of all that it takes to show `state`.
pub fn site_files(state: &State) -> Vec<String> {
    let mut paths = Vec::from(PAGE.map(String::from));
    paths.extend(dialect::needed(&[&state.ir, &state.patterns]).iter().map(|name| format!("dialects/{name}.dialect")));
    paths
}

/// The page, from the paths and bytes of its [`site_files`].
pub fn write(state: &State, files: &[(String, Vec<u8>)]) -> String {
    let mut elements = element("document.irscope", to_document(state).as_bytes());
    files.iter().for_each(|(path, bytes)| elements += &element(path, bytes));
    let template = files.iter().find(|file| file.0 == TEMPLATE).map(|file| String::from_utf8_lossy(&file.1));
    template.unwrap_or_default().replacen("<!--FILES-->", &elements, 1)
}

/// In base64, no text of the user's can end its element.
fn element(path: &str, bytes: &[u8]) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    // Writing to memory cannot fail.
    _ = encoder.write_all(bytes);
    let packed = BASE64_STANDARD.encode(encoder.finish().unwrap_or_default());
    format!("<script type=\"application/gzip\" data-path=\"{path}\">{packed}</script>\n")
}
