//! Sequences: which items of two correspond, and which of one are out of order.

use rustc_hash::FxHashMap;

/// Pairs equal stretches of `old` and `new` that are in the same order. After a mismatch it goes on at the nearest
/// place where `run` items agree. The search is no longer than what it skips, so the whole takes O(n log n).
pub(super) fn align(old: &[u64], new: &[u64], run: usize) -> Vec<(usize, usize)> {
    let mut places = FxHashMap::<&[u64], Vec<usize>>::default();
    for (at, window) in new.windows(run).enumerate() {
        places.entry(window).or_default().push(at);
    }
    let mut pairs = Vec::new();
    let mut i = 0;
    let mut j = 0;
    loop {
        let mut nearest: Option<(usize, usize)> = None;
        for (skipped, window) in old[i..].windows(run).enumerate() {
            if nearest.is_some_and(|(a, b)| a + b <= skipped) {
                break;
            }
            let found = places.get(window).and_then(|list| list.get(list.partition_point(|&at| at < j)));
            nearest = nearest.into_iter().chain(found.map(|at| (skipped, at - j))).min_by_key(|(a, b)| a + b);
        }
        let Some((a, b)) = nearest else { return pairs };
        i += a;
        j += b;
        while old.get(i).is_some_and(|item| new.get(j) == Some(item)) {
            pairs.push((i, j));
            i += 1;
            j += 1;
        }
    }
}

/// The positions of the fewest items without which `items` ascend.
pub(super) fn out_of_order(items: &[u32]) -> Vec<usize> {
    if items.is_sorted() {
        return Vec::new();
    }
    let mut ends = Vec::<usize>::new();
    let mut previous = vec![None; items.len()];
    for (at, item) in items.iter().enumerate() {
        let length = ends.partition_point(|&end| items[end] < *item);
        previous[at] = length.checked_sub(1).map(|shorter| ends[shorter]);
        if length == ends.len() { ends.push(at) } else { ends[length] = at }
    }
    let mut ascends = vec![false; items.len()];
    std::iter::successors(ends.last().copied(), |&at| previous[at]).for_each(|at| ascends[at] = true);
    (0..items.len()).filter(|&at| !ascends[at]).collect()
}
