//! Finds the dumps of a log, and where the IR of each is.

use std::cell::OnceCell;
use std::ops::Range;

use super::header::{Header, When};
use super::lines::{Line, lines};
use super::outline::{Item, Outline};
use crate::source::{dump_header, foreign_format};

/// Starts the line by which `join` tells the folder of a file from `--mlir-print-ir-tree-dir`.
pub(super) const FOLDER_COMMENT: &str = "// in folder ";

pub(super) struct Dump {
    pub header: Header,
    /// Where the header starts.
    pub start: usize,
    /// Its folder in a tree of dumps, which names the ops around it.
    pub folder: Option<String>,
    /// The op, which is empty if the header has none after it; and that with the aliases and resources around it.
    pub op: Range<usize>,
    pub whole: Range<usize>,
    pub is_cut: bool,
    /// Whether the op is a `builtin.module`.
    pub is_module: bool,
    outline: OnceCell<Outline>,
}

/// The extent of one printed op.
pub(super) struct Extent<'a> {
    pub head: Line<'a>,
    pub op: Range<usize>,
    pub whole: Range<usize>,
    pub is_cut: bool,
}

fn starts_op(line: Line) -> bool {
    let is_op_name = |name: &str| name.contains('.') || matches!(name, "module" | "func");
    // `pm.run(module)` is a line of a traceback.
    let is_call = |name: &str| line.text.strip_prefix(name).is_some_and(|rest| rest.starts_with('('));
    line.text.starts_with('%') || line.op_name().is_some_and(|name| is_op_name(name) && !is_call(name))
}

/// The first op in `body` that is indented by no more than `indent`.
pub(super) fn find_op(text: &str, body: Range<usize>, indent: usize) -> Option<Extent<'_>> {
    let mut rest = lines(text, body.clone());
    let mut first_alias = None;
    let head = loop {
        let line = rest.next()?;
        if line.text.ends_with("see current operation:") {
            rest.next();
        } else if line.indent <= indent && starts_op(line) {
            break line;
        } else if line.alias().is_some() {
            first_alias.get_or_insert(line.start);
        }
    };
    let inner = rest.clone();
    let last = if head.opens() { rest.find(|line| line.closes(head)) } else { Some(head) };
    // What follows a dump that was cut, such as a stack trace, is no part of it.
    let cut_end = || inner.take_while(|line| line.belongs_to(head)).last().unwrap_or(head).end;
    let op = head.start..last.map_or_else(cut_end, |line| line.end);
    let mut whole = first_alias.unwrap_or(head.start)..op.end;
    let mut in_resources = false;
    for line in rest.filter(|line| !line.text.is_empty()) {
        in_resources = line.text == "{-#" || in_resources && (line.indent > head.indent || line.text == "#-}");
        if !in_resources && line.alias().is_none() {
            break;
        }
        in_resources &= line.text != "#-}";
        whole.end = line.end;
    }
    let lacks_end = head.end == text.len() && !text.ends_with('\n');
    Some(Extent { head, op, whole, is_cut: last.is_none() || lacks_end })
}

/// A header, its line, and where its dump may begin.
struct Heading<'a> {
    header: Header,
    line: Line<'a>,
    body_start: usize,
    folder: Option<&'a str>,
}

fn headings(text: &str) -> Vec<Heading<'_>> {
    let mut found = Vec::new();
    let mut folder = None;
    for line in lines(text, 0..text.len()) {
        // Output that lacked its line break may stand before a header. A comment or a string only quotes one.
        let after_output = || {
            let at = (!line.text.starts_with(['/', '%', '"'])).then(|| line.text.find("// -----// IR Dump "))??;
            dump_header(&line.text[at..]).filter(|_| !line.text[..at].contains('"'))
        };
        if let Some((title, ir)) = dump_header(line.text).or_else(after_output) {
            let body_start =
                if ir.is_empty() { line.end } else { line.start + line.indent + line.text.len() - ir.len() };
            found.extend(Header::new(title).map(|header| Heading { header, line, body_start, folder }));
        }
        folder = line.text.strip_prefix(FOLDER_COMMENT);
    }
    found
}

/// A header without a dump counts if it tells of a failure, or if the log ends there.
pub(super) fn find_dumps(text: &str) -> Vec<Dump> {
    let headings = headings(text);
    let ends: Vec<_> = headings.iter().skip(1).map(|it| it.line.start).chain([text.len()]).collect();
    let dump = |(Heading { header, line, body_start, folder }, end): (Heading, usize)| {
        let body = body_start..end;
        let mut dump = Dump {
            header,
            start: line.start,
            folder: folder.map(String::from),
            op: body.clone(),
            whole: body.clone(),
            is_cut: false,
            is_module: false,
            outline: OnceCell::new(),
        };
        if dump.header.when == When::Of {
            return Some(dump);
        }
        let extent = find_op(text, body.clone(), line.indent);
        // LLVM heads its own dumps in the same way.
        if foreign_format(&text[body_start..extent.as_ref().map_or(end, |it| it.op.start)]).is_some() {
            return None;
        }
        let Some(Extent { head, op, whole, is_cut }) = extent else {
            let counts = dump.header.when == When::Failed || end == text.len();
            return counts.then_some(Dump {
                op: body_start..body_start,
                whole: body_start..body_start,
                is_cut: true,
                ..dump
            });
        };
        dump.is_module = head.is_module();
        Some(Dump { op, whole, is_cut, ..dump })
    };
    headings.into_iter().zip(ends).filter_map(dump).collect()
}

impl Dump {
    pub fn has_op(&self) -> bool {
        !self.op.is_empty() || self.header.when == When::Of
    }

    pub fn outline(&self, text: &str) -> &Outline {
        self.outline.get_or_init(|| Outline::new(text, self.op.clone()))
    }

    /// The op that was dumped.
    pub fn top(&self, text: &str) -> &Item {
        &self.outline(text).items[0]
    }

    /// Writes it without the lines that anything else wrote into it.
    pub fn write(&self, text: &str, out: &mut String) {
        let Some(head) = lines(text, self.op.clone()).next() else { return };
        for line in lines(text, self.whole.clone()) {
            let is_own = match line.start {
                start if start < self.op.start => line.alias().is_some(),
                start if start < self.op.end => line.belongs_to(head),
                _ => true,
            };
            if is_own {
                *out += &text[line.start + line.indent.min(head.indent).min(line.end - line.start - 1)..line.end];
            }
        }
    }
}
