//! Completion and hover for an editor of PDLL. Both work on text that does not parse.

use std::collections::BTreeSet;

use super::lexer::{KEYWORDS, Kind, Token, is_word_byte, tokenize};
use super::prelude::PRELUDE;
use crate::dialect::{Arity, Dialects, OpDef, Slot, Trait};
use crate::ir::Ir;
use crate::patterns::assist::{Completion, Completions, Hint};
use crate::source::Span;

/// The start of the run of name characters that ends at `offset`, and whether it is the name of an op.
fn name_before(text: &str, offset: usize) -> (usize, bool) {
    let back = |test: fn(u8) -> bool| offset - text.as_bytes()[..offset].iter().rev().take_while(|&&b| test(b)).count();
    let dotted = back(|byte| is_word_byte(byte) || byte == b'.');
    let before = &text.as_bytes()[..dotted];
    if before.ends_with(b"op<") || before.ends_with(b"Op<") { (dotted, true) } else { (back(is_word_byte), false) }
}

/// The named Constraints and Rewrites of `text`, each with the `///` lines above it.
fn functions(text: &str) -> Vec<Completion> {
    let tokens = tokenize(text);
    let declared = tokens
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| matches!(pair[0].text, "Constraint" | "Rewrite") && pair[1].kind == Kind::Word);
    let function = |(at, pair): (usize, &[Token])| {
        let ends_head =
            |token: &&Token| matches!(token.text, ";" | "{" | "=>") || matches!(token.kind, Kind::Code | Kind::End);
        let end = tokens[at..].iter().find(ends_head).map_or(pair[1].span.end, |token| token.span.start);
        let head = Span { start: pair[1].span.end, end }.of(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let above = text[..pair[0].span.start as usize].trim_end_matches(' ').lines().rev();
        let mut doc: Vec<_> = above.map_while(|line| Some(line.trim().strip_prefix("///")?.trim())).collect();
        doc.reverse();
        Completion::new(pair[1].text, "function", &head, &doc.join(" "))
    };
    declared.map(function).collect()
}

/// Op names inside `op<`, those of `ir` first; elsewhere the prelude, the file's own names and keywords.
pub fn complete(text: &str, offset: u32, ir: &Ir, dialects: &Dialects) -> Completions {
    let offset = (offset as usize).min(text.len());
    let (from, is_op) = name_before(text, offset);
    let line = text.get(..from).unwrap_or_default().rsplit('\n').next().unwrap_or_default().replace("\\\"", "");
    let mut items = Vec::new();
    if line.contains("//") || line.matches('"').count() % 2 == 1 || line.ends_with('.') {
        // A comment, a string or a member.
    } else if is_op {
        let open: BTreeSet<_> = ir.all_ops().map(|op| ir.op_name(op)).collect();
        let listed: BTreeSet<_> = dialects.op_names().filter(|name| !open.contains(name)).collect();
        for (names, source) in [(open, "in this IR"), (listed, "")] {
            let doc = |name| dialects.op(name).map(|def| op_signature(name, def)).unwrap_or_default();
            items.extend(names.into_iter().map(|name| Completion::new(name, "op", source, &doc(name))));
        }
    } else {
        let tokens = tokenize(text);
        let earlier = &tokens[..tokens.partition_point(|token| (token.span.end as usize) <= from)];
        let begins_line = |token: &Token| text[..token.span.start as usize].ends_with('\n');
        let start = earlier
            .iter()
            .rposition(|t| t.text == "Pattern" || matches!(t.text, "Constraint" | "Rewrite") && begins_line(t));
        let variables =
            earlier[start.unwrap_or(0)..].windows(2).filter_map(|pair| match (pair[0].text, pair[1].text) {
                ("let", name) | (name, ":") if !KEYWORDS.contains(&name) => Some(name),
                _ => None,
            });
        items.extend(
            variables.collect::<BTreeSet<_>>().into_iter().map(|name| Completion::new(name, "variable", "", "")),
        );
        items.extend(functions(text).into_iter().chain(functions(PRELUDE)));
        let keywords = KEYWORDS.into_iter().filter(|word| !matches!(*word, "_" | "OpName"));
        items.extend(
            keywords.chain(["op", "attr", "type", "benefit"]).map(|word| Completion::new(word, "keyword", "", "")),
        );
    }
    Completions { from: from as u32, items }
}

/// The signature and the doc of the native, Constraint, Rewrite or op at `offset`.
pub fn describe(text: &str, offset: u32, ir: &Ir, dialects: &Dialects) -> Option<Hint> {
    let (start, is_op) = name_before(text, (offset as usize).min(text.len()));
    let length = text.get(start..)?.bytes().take_while(|&byte| is_word_byte(byte) || is_op && byte == b'.').count();
    let span = Span::new(start, start + length);
    let name = span.of(text);
    if !is_op {
        let function = functions(text).into_iter().chain(functions(PRELUDE)).find(|function| function.label == name)?;
        return Some(Hint { span, signature: function.label + &function.detail, doc: function.doc });
    }
    let def = dialects.op(name);
    let effects = match def {
        None => "No table describes it, so it is never erased as dead.",
        Some(def) if def.has(Trait::Terminator) => "A terminator.",
        Some(def) if def.has(Trait::Pure) || def.has(Trait::ReadOnly) => "Erased when unused.",
        Some(_) => "",
    };
    let present = ir.all_ops().filter(|&op| ir.op_name(op) == name).count();
    let doc = format!("{} in this IR. {effects}", crate::source::count(present, "op"));
    Some(Hint { span, signature: def.map_or(name.to_owned(), |def| op_signature(name, def)), doc })
}

/// Where the name that begins `scope` stands in it as a variable, that definition first.
pub fn mentions(text: &str, scope: Span) -> Vec<Span> {
    let tokens = tokenize(scope.of(text));
    let is_mention = |at: usize| {
        let (before, after) = (at.checked_sub(1).map_or("", |at| tokens[at].text), tokens[at + 1].text);
        // Not a part of an op's name, nor the name of an attribute.
        let is_dialect = at >= 2 && before == "<" && matches!(tokens[at - 2].text, "op" | "Op");
        tokens[at].text == tokens[0].text && (at == 0 || before != "." && after != "=" && !is_dialect)
    };
    let place = |at: usize| Span { start: scope.start + tokens[at].span.start, end: scope.start + tokens[at].span.end };
    (0..tokens.len() - 1).filter(|&at| is_mention(at)).map(place).collect()
}

fn op_signature(name: &str, def: &OpDef) -> String {
    let list = |slots: &[Slot]| {
        let mark = |slot: &Slot| match slot.arity {
            Arity::One => slot.name.clone(),
            Arity::Optional => format!("{}?", slot.name),
            Arity::Variadic => format!("{}…", slot.name),
        };
        slots.iter().map(mark).collect::<Vec<_>>().join(", ")
    };
    let attributes: Vec<_> = def.attrs.iter().map(|attr| attr.name.as_str()).collect();
    let attributes = if attributes.is_empty() { String::new() } else { format!(" {{{}}}", attributes.join(", ")) };
    format!("{name}({}){attributes} -> ({})", list(&def.operands), list(&def.results))
}
