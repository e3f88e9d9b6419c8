//! The call graph, laid out as a use-def graph in which each function uses its callers.

use crate::dialect::Dialects;
use crate::ir::{NewOp, OpId, Origin};
use crate::layout::{Hue, Key, NONE, Options, Scene, Text, Tone, View, layout};
use crate::syntax;
use crate::workspace::labels::Labels;
use rustc_hash::FxHashMap;

pub(super) fn call_graph(labels: &Labels, root: OpId, options: Options) -> Scene {
    let snapshot = labels.snapshot;
    let calls = snapshot.symbols().call_graph(snapshot.ir(), snapshot.dialects(), root);
    let mut graph = syntax::parse(String::new(), &Dialects::default()).ir;
    let top = graph.parts()[0].root;
    let Some(block) = graph.blocks_of(top).next() else { return Scene::default() };

    // A caller may come later, so each function's result has a stand-in until all are there.
    let stand_ins: FxHashMap<_, _> = calls.iter().map(|(function, _)| (*function, graph.new_value(None))).collect();
    let mut callers = FxHashMap::<OpId, Vec<_>>::default();
    for (caller, callees) in &calls {
        callees.iter().for_each(|callee| callers.entry(*callee).or_default().push(stand_ins[caller]));
    }
    let mut functions = FxHashMap::default();
    for (function, callees) in &calls {
        let unused = if labels.is_unused_symbol(*function) { " (unused)" } else { "" };
        // The picture greys what comes before the first dot, as a dialect.
        let mut new = NewOp::new(graph.context.name(&(labels.short_name(*function).replace('.', "․") + unused)));
        new.operands = callers.remove(function).unwrap_or_default();
        new.result_types = vec![None; callees.len().min(1)];
        functions.insert(graph.append_op(block, new, Origin::Created, []), *function);
    }
    for (node, function) in &functions {
        if let Some(&result) = graph[*node].results().first() {
            graph.resolve_placeholder(stand_ins[function], result);
        }
    }

    let options = Options { chips: false, control_flow: false, ..options };
    let mut scene = layout(&graph, &Dialects::default(), &View { options, ..View::new(top) });
    let real = |key: Key| key.op().and_then(|node| functions.get(&node).copied());
    for node in &mut scene.nodes {
        let function = real(node.op);
        node.op = function.map(Key::of).unwrap_or_default();
        node.value = Key::default();
        node.tone = if function.is_some_and(|op| labels.is_unused_symbol(op)) { Tone::Quiet } else { Tone::Symbol };
    }
    for edge in &mut scene.edges {
        edge.user = real(edge.user).map(Key::of).unwrap_or_default();
        edge.value = Key::default();
        edge.operand = NONE;
        edge.hue = Hue::Other;
    }
    for port in &mut scene.ports {
        port.value = Key::default();
        port.label = Text::default();
    }
    scene
}
