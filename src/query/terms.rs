//! The text of a query to the terms that must all hold.

use crate::dialect::Trait;
use regex_lite::{Regex, RegexBuilder};
use std::ops::RangeInclusive;

pub(super) struct Term {
    pub test: Test,
    pub is_negated: bool,
}

pub(super) enum Test {
    Anywhere(Text),
    Op(Text),
    Type(Text),
    Attr(Text),
    Location(Text),
    Inside(Text),
    Sharding(Text),
    /// In `bf16->f32`.
    Cast(Text),
    Rank(RangeInclusive<u64>),
    Users(RangeInclusive<u64>),
    Size(RangeInclusive<u64>),
    Is(Quality),
}

#[derive(Clone, Copy)]
pub(super) enum Quality {
    Dynamic,
    Static,
    Quantized,
    Memory,
    Unused,
    Inferred,
    Constant,
    Argument,
    Resharding,
    Has(Trait),
}

const FILTERS: [&str; 11] = ["op", "type", "attr", "loc", "in", "rank", "users", "size", "cast", "sharding", "is"];

pub(super) const QUALITIES: &[(&str, Quality)] = &[
    ("dynamic", Quality::Dynamic),
    ("static", Quality::Static),
    ("quantized", Quality::Quantized),
    ("memory", Quality::Memory),
    ("unused", Quality::Unused),
    ("inferred", Quality::Inferred),
    ("constant", Quality::Constant),
    ("argument", Quality::Argument),
    ("resharding", Quality::Resharding),
    ("matmul", Quality::Has(Trait::MatrixProduct)),
    ("convolution", Quality::Has(Trait::Convolution)),
    ("collective", Quality::Has(Trait::Collective)),
    ("loop", Quality::Has(Trait::Loop)),
];

pub(super) enum Text {
    /// In lower case, to be found in any case.
    Part(String),
    /// `=text`, and any `%name`: all of it, exactly.
    Whole(String),
    Regex(Regex),
}

impl Text {
    fn new(word: &str) -> Result<Self, String> {
        let unquoted = |word: &str| {
            word.strip_prefix('"')
                .and_then(|rest| rest.strip_suffix('"'))
                .map_or(word.into(), |it| it.replace("\\\"", "\""))
        };
        Ok(match word.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
            Some(regex) => Text::Regex(
                RegexBuilder::new(regex)
                    .case_insensitive(true)
                    .size_limit(1 << 20)
                    .build()
                    .map_err(|error| format!("in /{regex}/: {error}"))?,
            ),
            None if word.starts_with('=') => Text::Whole(unquoted(&word[1..])),
            None if word.len() > 1 && word.starts_with('%') => Text::Whole(word.into()),
            None => Text::Part(unquoted(word).replace('×', "x").to_lowercase()),
        })
    }

    /// The file and the line, if it reads `model.py:12`.
    pub fn place(&self) -> Option<(&str, u32)> {
        let Text::Part(part) = self else { return None };
        let (file, line) = part.rsplit_once(':')?;
        Some((file, line.parse().ok()?))
    }

    pub fn is_in(&self, text: &str) -> bool {
        match self {
            Text::Part(part) => {
                part.is_empty()
                    || text.as_bytes().windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
            }
            Text::Whole(whole) => text == whole || (text.starts_with('%') && text.split('#').next() == Some(whole)),
            Text::Regex(regex) => regex.is_match(text),
        }
    }
}

/// Words between spaces, which may be inside `"..."` or `/.../`.
fn words(query: &str) -> Vec<&str> {
    let (mut words, mut start, mut closer, mut last) = (Vec::new(), 0, None, ' ');
    for (at, c) in query.char_indices().chain([(query.len(), ' ')]) {
        match (c, closer) {
            (_, Some(end)) if at < query.len() => closer = closer.filter(|_| c != end || last == '\\'),
            ('"' | '/', None) if " :-=".contains(last) && query[at + 1..].contains(c) => closer = Some(c),
            _ if c.is_whitespace() => {
                words.extend(Some(&query[start..at]).filter(|word| !word.is_empty()));
                start = at + c.len_utf8();
            }
            _ => {}
        }
        last = c;
    }
    words
}

/// `512`, `1.5MiB`, `2GB`. A letter alone, as in `4M`, counts in 1,024s.
fn bytes(text: &str) -> Option<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_lowercase();
    let factor = match unit.as_bytes() {
        [] | b"b" => 1,
        [letter, rest @ ..] => {
            let power = b"kmgtp".iter().position(|known| known == letter)? as u32 + 1;
            [(&b""[..], 1024u64), (b"ib", 1024), (b"b", 1000)].iter().find(|(end, _)| *end == rest)?.1.pow(power)
        }
    };
    Some((number.parse::<f64>().ok().filter(|number| *number >= 0.0)? * factor as f64).round() as u64)
}

/// `2`, `>2`, `>=2`, `<2` or `<=2`
fn range(key: &str, text: &str) -> Result<RangeInclusive<u64>, String> {
    let digits = text.trim_start_matches(['<', '>', '=']);
    let number = match key {
        "size" => bytes(digits).ok_or("`size:` takes a number of bytes, as in `size:512` or `size:>1MiB`")?,
        _ => digits.parse().map_err(|_| format!("`{key}:` takes a number, as in `{key}:2` or `{key}:>2`"))?,
    };
    Ok(match &text[..text.len() - digits.len()] {
        ">" => number.saturating_add(1)..=u64::MAX,
        ">=" => number..=u64::MAX,
        "<" => number.checked_sub(1).map_or(RangeInclusive::new(1, 0), |most| 0..=most),
        "<=" => 0..=number,
        _ => number..=number,
    })
}

pub(super) fn parse(query: &str) -> Result<Vec<Term>, String> {
    let term = |word: &str| {
        let negated = word.strip_prefix('-').filter(|rest| rest.starts_with(|c: char| !c.is_ascii_digit()));
        let word = negated.unwrap_or(word);
        let test = match word.split_once(':').unwrap_or_default() {
            ("op", text) => Test::Op(Text::new(text)?),
            ("type", text) => Test::Type(Text::new(text)?),
            ("attr", text) => Test::Attr(Text::new(text)?),
            ("loc", text) => Test::Location(Text::new(text)?),
            ("in", text) => Test::Inside(Text::new(text)?),
            ("rank", text) => Test::Rank(range("rank", text)?),
            ("users", text) => Test::Users(range("users", text)?),
            ("size", text) => Test::Size(range("size", text)?),
            ("cast", text) => Test::Cast(Text::new(&text.replace('→', "->"))?),
            ("sharding", text) => Test::Sharding(Text::new(text)?),
            ("is", name) => Test::Is(QUALITIES.iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| {
                format!("`is:` takes one of {}", QUALITIES.iter().map(|it| it.0).collect::<Vec<_>>().join(", "))
            })?),
            (key, _) if !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
                let filters = FILTERS.map(|filter| format!("{filter}:")).join(" ");
                return Err(format!(
                    "there is no filter `{key}:`; the filters are {filters}. To find this text, write \"{word}\""
                ));
            }
            _ => Test::Anywhere(Text::new(word)?),
        };
        Ok(Term { test, is_negated: negated.is_some() })
    };
    words(query).into_iter().map(term).collect()
}
