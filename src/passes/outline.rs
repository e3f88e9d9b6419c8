//! The ops in a dump that a pass can run on, each with its path.

use rustc_hash::FxHashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::lines::{Line, lines};
use crate::sort::Sort;

/// How many ops around it an op that passes run on may have. Each has its whole path stored.
pub(super) const MAX_DEPTH: usize = 32;

/// The way down to an op: a [`segment`] for each op around it, but the outermost, and one for itself.
pub(super) type Path = Vec<u64>;

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// An op's name without its dialect, which the text may leave out and a lowering may change.
pub(super) fn kind_of(op: &str) -> &str {
    op.rsplit('.').next().unwrap_or(op)
}

/// Of an op with that kind and symbol, wherever it is.
pub(super) fn name_hash(kind: &str, symbol: &str) -> u64 {
    hash((kind, symbol))
}

/// `ordinal` counts the earlier siblings of that name, as modules without a symbol have.
pub(super) fn segment(name: u64, ordinal: usize) -> u64 {
    hash((name, ordinal))
}

pub(super) struct Item {
    pub kind: String,
    /// Empty if it has none.
    pub symbol: String,
    /// The [`name_hash`] of both.
    pub name: u64,
    /// From the outline's first item.
    pub path: Path,
    pub range: Range<usize>,
    pub parent: Option<usize>,
    /// The names of the items directly inside it, sorted.
    pub children: Vec<u64>,
}

impl Item {
    fn new(head: Line, last: Line) -> Self {
        let kind = kind_of(head.op_name().unwrap_or_default());
        let symbol = head.symbol(last).unwrap_or_default();
        Item {
            kind: kind.into(),
            symbol: symbol.into(),
            name: name_hash(kind, symbol),
            path: Path::new(),
            range: head.start..last.end,
            parent: None,
            children: Vec::new(),
        }
    }
}

pub(super) struct Outline {
    /// In the order in which they start. The first is the op that the outline is of.
    pub items: Vec<Item>,
    by_path: FxHashMap<Path, usize>,
}

fn is_function(head: Line) -> bool {
    head.op_name().is_some_and(|name| name.ends_with("func"))
}

/// The ops with a symbol after the line `top`, and those without one that could have passes of their own.
fn inner_items<'a>(top: Line<'a>, rest: impl Iterator<Item = Line<'a>>) -> Vec<Item> {
    let mut open = Vec::<Line>::new();
    let mut items = Vec::new();
    for line in rest {
        let head = match open.last() {
            Some(&head) if line.closes(head) => open.pop(),
            Some(&head) if is_function(head) => None,
            _ if line.op_name().is_none() => None,
            _ if line.opens() => {
                open.push(line);
                None
            }
            _ => Some(line),
        };
        let Some(head) = head else { continue };
        let item = Item::new(head, line);
        let is_container = head.is_module() || head.opens() && open.last().unwrap_or(&top).is_module();
        if is_container || !item.symbol.is_empty() {
            items.push(item);
        }
    }
    items.order_by_key(|item| item.range.start);
    items
}

impl Outline {
    /// Of the op at `op` in `text`.
    pub fn new(text: &str, op: Range<usize>) -> Self {
        let mut rest = lines(text, op.clone());
        let head = rest.next().unwrap_or(Line { start: op.start, end: op.end, indent: 0, text: "" });
        let last_start = text[op.clone()].trim_end().rfind('\n').map_or(op.start, |at| op.start + at + 1);
        let last = lines(text, last_start..op.end).next().unwrap_or(head);
        let mut items = vec![Item { range: op, ..Item::new(head, last) }];
        let mut by_path = FxHashMap::from_iter([(Path::new(), 0)]);
        let mut siblings = FxHashMap::<(usize, u64), usize>::default();
        let inner = if is_function(head) { Vec::new() } else { inner_items(head, rest) };
        for mut item in inner {
            let mut around = std::iter::successors(Some(items.len() - 1), |&at| items[at].parent);
            let parent = around.find(|&at| item.range.start < items[at].range.end).unwrap_or(0);
            if items[parent].path.len() == MAX_DEPTH {
                continue;
            }
            let ordinal = siblings.entry((parent, item.name)).or_default();
            item.path = [&items[parent].path[..], &[segment(item.name, *ordinal)]].concat();
            item.parent = Some(parent);
            *ordinal += 1;
            items[parent].children.push(item.name);
            by_path.insert(item.path.clone(), items.len());
            items.push(item);
        }
        items.iter_mut().for_each(|item| item.children.order());
        Outline { items, by_path }
    }

    pub fn find(&self, path: &[u64]) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    /// The items inside the one at `index`.
    pub fn inside(&self, index: usize) -> impl Iterator<Item = (usize, &Item)> {
        let end = self.items[index].range.end;
        self.items.iter().enumerate().skip(index + 1).take_while(move |(_, item)| item.range.start < end)
    }

    /// The innermost item that has the byte at `offset`.
    pub fn at(&self, offset: usize) -> usize {
        let last = self.items.partition_point(|item| item.range.start <= offset).checked_sub(1);
        let mut around = std::iter::successors(last, |&at| self.items[at].parent);
        around.find(|&at| offset < self.items[at].range.end).unwrap_or(0)
    }
}
