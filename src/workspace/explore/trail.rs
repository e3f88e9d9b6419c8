//! Where a value goes, or comes from, as a list and as marks.

use super::protocol::{Stop, Trail};
use crate::analysis::{self, TrailOptions};
use crate::draw::MarkKind;
use crate::ir::ValueId;
use crate::layout::{Target, hue};
use crate::workspace::labels::Labels;
use crate::workspace::messages::Link;
use crate::workspace::view::longer;

/// How many stops of a trail are listed, and how many are lit.
const LISTED_STOPS: usize = 300;
const LIT_STOPS: usize = 3000;

/// Adds what to light to `lit`. The user has asked for `more` stops so many times.
pub(super) fn trail(
    labels: &Labels,
    value: ValueId,
    options: TrailOptions,
    more: u32,
    lit: &mut Vec<(Target, MarkKind)>,
) -> Trail {
    let hops = analysis::trail_of_inputs(labels.ir, labels.snapshot.dialects(), value, options);
    let kind = if options.backward { MarkKind::Input } else { MarkKind::User };
    let mut children = vec![Vec::new(); hops.len() + 1];
    for (index, hop) in hops.iter().enumerate() {
        children[hop.parent.unwrap_or(hops.len())].push(index);
        let op = if options.backward { labels.ir[hop.value].defining_op() } else { hop.at.map(|at| at.op) };
        let places = [hop.at.map(|at| Target::Use(at.op, at.index)), op.map(|op| labels.link(op).target)];
        lit.extend(places.into_iter().flatten().filter(|_| index < LIT_STOPS).map(|target| (target, kind)));
    }
    // Depth first, so that the list reads as paths.
    let mut stops = Vec::new();
    let mut waiting = vec![(hops.len(), 0)];
    while let Some((index, depth)) = waiting.pop().filter(|_| stops.len() < longer(LISTED_STOPS, more)) {
        waiting.extend(children[index].iter().rev().map(|&child| (child, depth + 1)));
        let Some(hop) = hops.get(index) else { continue };
        let definition = labels.definition(hop.value).filter(|_| options.backward);
        let by = hop.at.map(|at| {
            if options.backward { format!(", by #{} of {}", at.index, labels.ir.op_name(at.op)) } else { String::new() }
        });
        let link = definition.or_else(|| hop.at.map(|at| labels.user_link(at)));
        stops.push(Stop {
            link: link.unwrap_or_else(|| Link {
                target: Target::Value(hop.value),
                label: "an outside input".into(),
                place: String::new(),
            }),
            depth: depth - 1,
            value: labels.value_name(hop.value) + &by.unwrap_or_default(),
            ty: labels.type_text(hop.value, 200),
            hue: hue(labels.ir, hop.value),
            fate: hop.fate,
        });
    }
    Trail { value, name: labels.value_name(value), options, more: hops.len() - stops.len(), stops }
}
