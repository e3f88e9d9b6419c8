//! "Did you mean?"

/// `; did you mean `NAME`?` for the candidate nearest to `wrong`, or nothing if none is near.
pub(crate) fn did_you_mean<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let lower = wrong.to_lowercase();
    // The dialect, which candidates share, says nothing of how near they are.
    let own = wrong.rsplit('.').next().unwrap_or(wrong);
    let allowed = (own.len() / 3).min(3);
    let own_letters = letters(wrong);
    let near = candidates.into_iter().filter(|&candidate| candidate != wrong).filter_map(|candidate| {
        let possible = candidate.len().abs_diff(wrong.len()) <= allowed && wrong.len() < 100;
        // A letter that only one of the two has takes an edit, and counting those is far quicker than the distance.
        let has_its_letters = || {
            let other = letters(candidate);
            (own_letters & !other).count_ones().max((other & !own_letters).count_ones()) as usize <= allowed
        };
        let distance =
            (possible && has_its_letters()).then(|| strsim::osa_distance(&lower, &candidate.to_lowercase()))?;
        (distance <= allowed).then_some((distance, candidate))
    });
    near.min().map_or_else(String::new, |(_, candidate)| format!("; did you mean `{candidate}`?"))
}

/// A bit for each ASCII letter in `word`, whatever its case.
fn letters(word: &str) -> u32 {
    word.bytes().filter(u8::is_ascii_alphabetic).fold(0, |bits, letter| bits | 1 << (letter % 32))
}
