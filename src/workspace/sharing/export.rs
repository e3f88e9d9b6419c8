//! The view or the selection as a file.

use std::rc::Rc;

use super::excerpt::{excerpt, selected_ops};
use super::protocol::{Export, Format};
use crate::draw::{Emphasis, Theme, to_lit_svg};
use crate::export::{CallGraph, Graph, to_dot_of};
use crate::ir::OpId;
use crate::layout::View;
use crate::link::Places;
use crate::syntax;
use crate::workspace::context::Context;
use crate::workspace::view;

/// `None` before the first reading.
pub(super) fn export(cx: &Context, wanted: &Export) -> Option<String> {
    let shown = cx.view.layout_view(cx.store)?;
    Some(match wanted.format {
        Format::Dot | Format::Json if cx.view.is_call_graph && !wanted.only_selection => {
            let graph = call_graph(cx, shown.root);
            if wanted.format == Format::Dot { graph.to_dot() } else { json(&graph) }
        }
        Format::Dot | Format::Json => ops(cx, wanted, &shown),
        _ => picture(cx, wanted, shown),
    })
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

fn call_graph(cx: &Context, root: OpId) -> CallGraph {
    let labels = cx.labels();
    let calls = cx.store.symbols().call_graph(labels.ir, cx.store.dialects(), root);
    CallGraph::new(&calls, |function| labels.short_name(function))
}

/// They are read anew, so that lines and columns are those of the text at this step.
fn ops(cx: &Context, wanted: &Export, shown: &View) -> String {
    let labels = cx.labels();
    let snapshot = labels.snapshot;
    let ir = labels.ir;
    let focused = shown.only.as_ref().filter(|_| !wanted.only_selection);
    let text = match ir[shown.root].span() {
        _ if wanted.only_selection => excerpt(snapshot, &selected_ops(&labels, cx.view)),
        _ if focused.is_some() || cx.view.folds.entered.is_none() && ir.parts().len() == 1 => snapshot.text().into(),
        Some(_) => excerpt(snapshot, &[shown.root]),
        None => excerpt(snapshot, &ir.walk(shown.root).skip(1).collect::<Vec<_>>()),
    };
    let read = syntax::parse(text, snapshot.dialects());
    let kept = focused.map(|focused| {
        let old = Places::new(snapshot.source(), ir, snapshot.dialects());
        let new = Places::new(&read.text, &read.ir, snapshot.dialects());
        focused.iter().filter_map(|&op| new.op(old.of_op(op)?)).collect()
    });
    if wanted.format == Format::Dot {
        to_dot_of(&read.ir, kept.as_ref())
    } else {
        json(&Graph::of(&read, kept.as_ref()))
    }
}

fn picture(cx: &Context, wanted: &Export, mut shown: View) -> String {
    let labels = cx.labels();
    let ir = labels.ir;
    if wanted.only_selection {
        let with_nested_and_outer = |op| ir.walk(op).chain(ir.ancestors(op));
        let ops = selected_ops(&labels, cx.view).into_iter().flat_map(with_nested_and_outer);
        shown.only = Some(Rc::new(ops.chain([shown.root]).collect()));
    }
    let mut scene = view::scene(&labels, cx.view, &shown);
    let legend = cx.view.color_by.apply(&labels.describer, &mut scene);
    let legend: Vec<_> = legend.into_iter().map(|(tone, it)| (tone, format!("{} ({})", it.label, it.count))).collect();
    let mut emphasis = Emphasis::default();
    cx.view.selection.target(ir).into_iter().for_each(|target| emphasis.select(&scene, target));
    emphasis.mark(&scene, &wanted.marks);
    wanted.removal.iter().for_each(|removal| emphasis.remove(&scene, removal));
    to_lit_svg(&scene, &emphasis, &legend, if wanted.dark { Theme::Dark } else { Theme::Light })
}
