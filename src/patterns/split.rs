//! Several pattern files in one text, as an editor, a link and the JavaScript API have them.
//!
//! As for LLVM's `split-file`, a line `//--- NAME` begins a file. After `//--- NAME (helpers)`, its own patterns stay off.

use super::language::{Language, has_drr};
use super::sources::Sources;
use crate::source::{Include, Source, find_included, included_paths};

const MARKER: &str = "//--- ";
const HELPERS: &str = " (helpers)";

/// One file of such a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part<'a> {
    /// Empty for what stands before the first marker.
    pub name: &'a str,
    /// Whether it is marked as helpers.
    pub is_helper: bool,
    /// The offset of `text` in the whole.
    pub start: usize,
    /// Without its marker.
    pub text: &'a str,
}

impl<'a> Part<'a> {
    /// A file that is not in any text yet.
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Part { name, is_helper: false, start: 0, text }
    }

    /// By its name, or else by its text.
    pub fn language(&self) -> Language {
        Language::of(self.name, self.text)
    }

    /// Whether it defines patterns, and not just what they use.
    pub fn has_patterns(&self) -> bool {
        match self.language() {
            Language::Pdll => super::pdll::words(self.text).contains(&"Pattern"),
            Language::Drr => has_drr(self.text),
            Language::Cpp => self.text.contains("matchAndRewrite") || self.text.contains("atterns.add"),
        }
    }

    fn source(&self) -> Source {
        Source::new(self.name, self.text)
    }
}

/// The files of `text`. There is always one.
pub fn split(text: &str) -> Vec<Part<'_>> {
    let mut parts = vec![Part::new("", text)];
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        let rest = line.strip_prefix(MARKER).filter(|rest| rest.ends_with('\n')).map_or("", str::trim_end);
        let name = rest.strip_suffix(HELPERS).unwrap_or(rest);
        if Language::of_name(name).is_some() && !name.contains(char::is_whitespace) {
            parts.last_mut().into_iter().for_each(|last| last.text = &text[last.start..offset]);
            let start = offset + line.len();
            parts.push(Part { name, is_helper: name != rest, start, text: &text[start..] });
        }
        offset += line.len();
    }
    if parts.len() > 1 && parts[0].text.is_empty() {
        parts.remove(0);
    }
    parts
}

/// The text that has all `parts`. A lone one gets no marker, if its text tells its language.
pub fn join(parts: &[Part]) -> String {
    let mut text = String::new();
    for (index, part) in parts.iter().enumerate() {
        let is_plain = part.name.is_empty() || parts.len() == 1 && Language::of("", part.text) == part.language();
        if index > 0 || !is_plain || part.is_helper {
            let name = part.name.replace(char::is_whitespace, "_");
            let unnamed = || format!("patterns{}.{}", index + 1, part.language().extension());
            let name = if Language::of_name(&name).is_some() { name } else { unnamed() };
            text += &format!("{MARKER}{name}{}\n", if part.is_helper { HELPERS } else { "" });
        }
        text += part.text;
        text.extend((index + 1 < parts.len() && !part.text.ends_with('\n')).then_some('\n'));
    }
    text
}

/// Whether a build of irscope needs the cargo feature `full` to read `text`.
pub fn needs_full_build(text: &str) -> bool {
    split(text).iter().any(|part| part.language().needs_full_build())
}

/// Whether `new` files serve the patterns of `text`, rather than take their place.
pub fn are_companions(text: &str, new: &[Part]) -> bool {
    let present = split(text);
    let has = |language| present.iter().any(|it| it.language() == language && !it.is_helper && it.has_patterns());
    let serves = |part: &Part| {
        let own = [part.source()];
        let is_included = |it: &Part| included_paths(it.text).any(|path| find_included(&own, it.name, path).is_some());
        !part.has_patterns()
            || present.iter().any(|it| it.name == part.name || is_included(it))
            || part.language() == Language::Cpp && has(Language::Drr) && !has(Language::Cpp)
    };
    present.iter().any(Part::has_patterns) && new.iter().all(serves)
}

/// `text` with the `new` files, each in place of one of its name, and with those of `folder` that any of them includes.
pub fn with_files(text: &str, new: &[Part], folder: &[Source]) -> String {
    let mut parts = split(text);
    parts.retain(|part| !part.name.is_empty() || !part.text.trim().is_empty());
    for &part in new {
        match parts.iter_mut().find(|known| known.name == part.name) {
            Some(known) => known.text = part.text,
            None => parts.push(part),
        }
    }
    let mut own: Vec<_> = parts.iter().map(Part::source).collect();
    let mut next = 0;
    while let Some(&Part { name, text, .. }) = parts.get(next) {
        for path in included_paths(text) {
            if let Some(found) = find_included(folder, name, path)
                && find_included(&own, name, path).is_none()
                && parts.iter().all(|part| part.name != found.name)
            {
                parts.push(Part::new(&found.name, &found.text));
                own.push(found.clone());
            }
        }
        next += 1;
    }
    join(&parts)
}

/// Gives `work` the files of `text` by their roles. `outer` finds what they include and do not have.
pub(super) fn with_sources<T>(text: &str, outer: Include, work: impl FnOnce(&Sources) -> T) -> T {
    let parts = split(text);
    let all: Vec<_> = parts.iter().map(Part::source).collect();
    let include = |from: &str, path: &str| find_included(&all, from, path).cloned().or_else(|| outer(from, path));
    let found =
        all.iter().flat_map(|it| included_paths(&it.text).filter_map(|path| find_included(&all, &it.name, path)));
    let included: Vec<_> = found.map(|file| &*file.name).collect();
    let mut sources = Sources { include: &include, ..Sources::new(Vec::new()) };
    for (part, source) in parts.iter().zip(&all) {
        // A file that is being written may have no whole pattern yet, and should get its errors.
        let only_serves = match part.language() {
            Language::Cpp => parts.len() > 1 && !part.has_patterns(),
            _ => parts.len() > 1 && (part.text.trim().is_empty() || !part.has_patterns() && !part.text.contains("Pat")),
        };
        if !part.is_helper && !only_serves && !included.contains(&part.name) {
            sources.patterns.push(source.clone());
        } else if part.language() == Language::Cpp {
            sources.helpers.push(source.clone());
        }
    }
    work(&sources)
}
