//! Focus and name scopes.

use std::rc::Rc;

use irscope::ir::{Ir, OpId};
use irscope::layout::{Focus, NodeKind, Reach, Scene, Target, View, layout};

use super::{example, generate, invariants, node, read, titles};

fn op(ir: &Ir, name: &str) -> OpId {
    ir.all_ops().find(|&op| ir.op_name(op) == name).unwrap()
}

fn focused(text: &str, on: &str, reach: impl Fn(&Ir) -> Reach) -> Scene {
    let (ir, dialects) = read(text);
    let mut view = View::new(ir.parts()[0].root);
    view.only = Some(Rc::new(Focus { op: op(&ir, on), reach: reach(&ir) }.ops(&ir, &dialects)));
    let scene = layout(&ir, &dialects, &view);
    invariants::check_geometry(&scene);
    scene
}

fn sorted(scene: &Scene, kind: NodeKind) -> String {
    let mut titles = titles(scene, kind);
    titles.sort_unstable();
    titles.join(" ")
}

#[test]
fn a_focus_leaves_what_is_in_reach_and_names_the_rest() {
    let text = example("scopes.mlir");
    let near = focused(&text, "arith.addf", |_| Reach::Within(1));
    assert_eq!(sorted(&near, NodeKind::Op), "arith.addf math.exp math.tanh");
    assert_eq!(titles(&near, NodeKind::Stub), ["%0"]);
    assert!(near.ports.last().unwrap().stubbed, "the result of tanh looks unused");

    let ops = |on, reach: fn(&Ir) -> Reach| sorted(&focused(&text, on, reach), NodeKind::Op);
    assert_eq!(ops("arith.addf", |_| Reach::Backward), "arith.addf arith.mulf math.exp");
    assert_eq!(ops("math.sqrt", |_| Reach::Forward), "arith.divf func.return math.sqrt");
    assert_eq!(ops("arith.divf", |ir| Reach::Between(op(ir, "arith.addf"))), "arith.addf arith.divf math.tanh");
    assert_eq!(ops("math.sqrt", |ir| Reach::Between(op(ir, "math.exp"))), "math.exp math.sqrt");
}

#[test]
fn a_slice_goes_through_regions() {
    let text = r#"%a = "t.a"() : () -> i1
        %b = "t.b"() : () -> i1
        %idle = "t.idle"() : () -> i1
        %r = "t.loop"(%a) ({
        ^bb0(%i: i1):
          %c = "t.c"(%i, %b) : (i1, i1) -> i1
          "t.yield"(%c) : (i1) -> ()
        }) : (i1) -> i1
        "t.end"(%r) : (i1) -> ()"#;
    assert_eq!(sorted(&focused(text, "t.end", |_| Reach::Backward), NodeKind::Op), "t.a t.b t.c t.end t.yield");
    assert_eq!(sorted(&focused(text, "t.b", |_| Reach::Forward), NodeKind::Op), "t.b t.c t.end t.yield");
}

#[test]
fn scopes_fold_into_boxes_and_open_level_by_level() {
    let (ir, dialects) = read(&example("scopes.mlir"));
    let mut view = View::new(ir.parts()[0].root);
    view.open_scopes = Some(Default::default());
    let scene = layout(&ir, &dialects, &view);
    invariants::check_geometry(&scene);
    assert_eq!(titles(&scene, NodeKind::Folded), ["layer0", "f(a/b)"]);
    assert_eq!(scene.text(node(&scene, "layer0").detail), "4 ops");
    assert_eq!(scene.edges.iter().filter(|edge| !edge.is_unrouted()).count(), 5);
    assert_eq!(view.folded_scope(&ir, op(&ir, "math.tanh")), Some("net/layer0"));

    view.open_scopes.as_mut().unwrap().insert("net/layer0".into());
    let scene = layout(&ir, &dialects, &view);
    assert_eq!(titles(&scene, NodeKind::Folded), ["layer0/attention", "layer0/mlp", "f(a/b)"]);
}

#[test]
fn narrowed_pictures_of_generated_programs_keep_the_invariants() {
    for seed in 0..8 {
        // Scopes that take turns, so that groups feed each other in cycles.
        let line = |(index, line): (usize, &str)| match line.contains(" -> ") && !line.trim_end().ends_with('{') {
            true => format!("{line} loc(\"s{}/t{}/op\")\n", index / 5 % 3, index % 2),
            false => format!("{line}\n"),
        };
        let (ir, dialects) = read(&generate::program(seed).lines().enumerate().map(line).collect::<String>());
        let ops: Vec<_> = ir.all_ops().collect();
        let mut view = View::new(ir.parts()[0].root);
        for (index, reach) in [Reach::Within(2), Reach::Backward, Reach::Forward].into_iter().enumerate() {
            let op = ops[ops.len() * (index + 1) / 4];
            view.only = Some(Rc::new(Focus { op, reach }.ops(&ir, &dialects)));
            invariants::check_geometry(&layout(&ir, &dialects, &view));
        }
        view.only = None;
        view.open_scopes = Some(Default::default());
        let scene = layout(&ir, &dialects, &view);
        invariants::check_geometry(&scene);
        let grouped: Vec<_> = ops.iter().filter(|&&op| view.folded_scope(&ir, op).is_some()).collect();
        assert!(!grouped.is_empty());
        for &op in grouped.into_iter().filter(|&&op| ir[op].operands().len() > 1) {
            assert!(scene.node_for(Target::Op(op)).is_some(), "seed {seed}: {} has no box", ir.op_name(op));
        }
    }
}

#[test]
fn a_function_is_in_no_scope() {
    let (ir, _) = read("func.func @f() { return loc(\"net/layer/end\") } loc(\"net/layer/f\")");
    let depths: Vec<_> = ir.all_ops().skip(1).map(|op| irscope::layout::scopes_of(&ir, op).count()).collect();
    assert_eq!(depths, [0, 2]);
}
