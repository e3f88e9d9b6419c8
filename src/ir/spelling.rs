//! The text of a type or attribute that has no structure here, compared by what it means where that is easy to tell.

use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::hash::{Hash, Hasher};

/// Spacing outside strings makes no difference, nor do the names of an affine map's dimensions and symbols.
#[derive(Clone, Debug, Eq)]
pub struct Spelling(pub Box<str>);

impl Spelling {
    /// The text, with the names that MLIR prints if it is an affine map or set.
    pub(crate) fn standard(&self) -> Cow<'_, str> {
        let split = |keyword: &'static str| Some((keyword, self.0.strip_prefix(keyword)?));
        match split("affine_map").or_else(|| split("affine_set")) {
            Some((keyword, body)) => (keyword.to_owned() + &with_standard_names(body)).into(),
            None => (*self.0).into(),
        }
    }
}

/// The bytes that count. Of spacing, that is one space between two words, unless one is the `x` of a shape.
fn significant(text: &str) -> impl Iterator<Item = u8> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte);
    let is_size = |byte: u8| byte.is_ascii_digit() || b"?]".contains(&byte);
    let mut quoted = false;
    let mut escaped = false;
    let mut after_space = false;
    let mut last = [b' '; 2];
    let kept = move |byte: u8| {
        quoted ^= byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        if !quoted && byte.is_ascii_whitespace() {
            after_space = true;
            return [None; 2];
        }
        let is_in_shape = is_size(last[1]) && byte == b'x' || is_size(last[0]) && last[1] == b'x';
        let separates = std::mem::take(&mut after_space) && is_word(last[1]) && is_word(byte) && !is_in_shape;
        last = [last[1], byte];
        [separates.then_some(b' '), Some(byte)]
    };
    text.bytes().flat_map(kept).flatten()
}

/// Gives the dimensions and symbols of an affine map or set the names that MLIR prints.
fn with_standard_names(text: &str) -> String {
    let (mut names, mut counts, mut kind) = (FxHashMap::default(), [0, 0], Some(0));
    let mut out = String::with_capacity(text.len());
    for piece in text.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '$')) {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '$'));
        if let Some(kind) = kind.filter(|_| !word.is_empty()) {
            names.insert(word, format!("{}{}", ['d', 's'][kind], counts[kind]));
            counts[kind] += 1;
        }
        let delimiter = &piece[word.len()..];
        out += names.get(word).map_or(word, String::as_str);
        out += delimiter;
        match delimiter {
            "[" => kind = kind.map(|_| 1),
            "-" | ":" => kind = None,
            _ => {}
        }
    }
    out
}

impl PartialEq for Spelling {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || significant(&self.standard()).eq(significant(&other.standard()))
    }
}

impl Hash for Spelling {
    fn hash<H: Hasher>(&self, state: &mut H) {
        significant(&self.standard()).for_each(|b| state.write_u8(b));
    }
}
