//! The overview of large blocks.

use irscope::dialect::Dialects;
use irscope::ir::{Ir, OpId};
use irscope::layout::{Key, Node, NodeKind, Scene, Target, Tone, View, layout};

use super::{example, invariants, node, read, titles};

const RESNET: &str = include_str!("../models/resnet18.mlir");
const GPT: &str = include_str!("../models/gpt-1k.mlir");

fn overview(ir: &Ir, dialects: &Dialects, wanted: &[OpId]) -> Scene {
    let mut view = View::new(ir.parts()[0].root);
    view.open_sections = Some(Default::default());
    view.open_sections = Some(wanted.iter().flat_map(|&op| view.keys_to(ir, dialects, op)).collect());
    layout(ir, dialects, &view)
}

fn boxes(text: &str) -> Vec<String> {
    let (ir, dialects) = read(text);
    let scene = overview(&ir, &dialects, &[]);
    invariants::check_geometry(&scene);
    let caption =
        |node: &Node| format!("{} | {}", scene.text(node.title), scene.text(node.detail).replace('\n', " | "));
    scene.nodes.iter().filter(|node| node.copies > 0).map(caption).collect()
}

/// Layers of a dialect that has no table. `middle` gives the third op of each.
fn layers(count: usize, middle: impl Fn(usize) -> &'static str) -> String {
    let layer = |n: usize| {
        let body = format!("%a = my.norm %x{n} : f32\n%b = my.mix %a, %a : f32\n%c = {} : f32\n", middle(n));
        let body = body + &format!("%x{} = my.add %c, %x{n} : f32\n", n + 1);
        body.replace("%a", &format!("%a{n}")).replace("%b", &format!("%b{n}")).replace("%c", &format!("%c{n}"))
    };
    format!("func.func @f(%x0: f32) {{\n{}my.sink %x{count}\n}}", (0..count).map(layer).collect::<String>())
}

#[test]
fn a_resnet_is_a_stem_two_kinds_of_block_and_a_head() {
    expect_test::expect![[r#"
        convolution · reduce_window, @relu | 21 ops · 238.4 MFLOP · 6 arguments
        block ×2 | 2 convolution · @relu_0, add, multiply | 66 ops · 927.7 MFLOP · 20 arguments
        block ×3 | 3 convolution · multiply, rsqrt, subtract | 2 convolution · @relu_1, add, multiply | ≠ 2 copies differ in types, callee | 243 ops · 2.5 GFLOP · 75 arguments
        dot_general · reduce, divide | 8 ops · 1 MFLOP · 1 argument
        5 functions | @relu | @relu_0 | @relu_1 | @relu_2 | @relu_3"#]].assert_eq(&boxes(RESNET).join("\n"));
}

#[test]
fn a_training_step_fits_a_window() {
    let (ir, dialects) = read(GPT);
    let scene = overview(&ir, &dialects, &[]);
    invariants::check_geometry(&scene);
    let bounds = scene.bounds();
    assert!(bounds.width() <= 760 && bounds.height() <= 920, "{bounds:?}");
    // Adam does three things to each of twelve parameters.
    assert_eq!(scene.nodes.iter().filter(|node| node.copies == 12).count(), 3);
    // An edge that is not drawn is still there for the selection to light.
    assert!(scene.edges.iter().any(|edge| edge.is_unrouted() && scene.nodes[scene.source(edge) as usize].copies > 0));
}

#[test]
fn repeats_need_no_table_and_say_how_a_copy_differs() {
    let with = |odd: &'static str| boxes(&layers(60, |n| if n == 40 { odd } else { "my.act %b {slope = 1}" }));
    assert_eq!(with("my.act %b {slope = 1}"), ["block ×60 | norm, mix, act, add | 240 ops · 1 argument"]);
    assert!(with("my.act %b {slope = 2}")[0].contains("≠ copy 41 differs in slope"));
    assert!(with("my.act %a {slope = 1}")[0].contains("≠ copy 41 differs in wiring"));
    let split = with("my.other %b");
    assert!(split[0].starts_with("block ×40") && split.last().unwrap().starts_with("block ×19"), "{split:?}");
}

#[test]
fn a_copy_opens_between_those_before_and_after_it() {
    let (ir, dialects) = read(&layers(60, |_| "my.act %b"));
    let wanted = ir.all_ops().filter(|&op| ir.op_name(op) == "my.act").nth(20).unwrap();
    let scene = overview(&ir, &dialects, &[wanted]);
    invariants::check_geometry(&scene);
    assert_eq!(titles(&scene, NodeKind::Folded), ["block ×18", "block ×36"]);
    assert_eq!(titles(&scene, NodeKind::Op).len(), 6 * 4 + 1);
}

#[test]
fn every_op_is_in_a_box_and_can_be_brought_out() {
    for text in [RESNET, GPT] {
        let (ir, dialects) = read(text);
        let folded = overview(&ir, &dialects, &[]);
        for (index, op) in ir.all_ops().skip(1).enumerate() {
            assert!(folded.node_for(Target::Op(op)).is_some(), "op {index} is nowhere");
            // An implicit body has its own fold.
            if index % 7 == 0 && ir[op].span().is_some() {
                let scene = overview(&ir, &dialects, &[op]);
                invariants::check_geometry(&scene);
                let is_own = |node: &Node| node.copies == 0 && (node.op == Key::of(op) || node.kind == NodeKind::Chip);
                assert!(scene.nodes_of(op).any(|node| is_own(&scene.nodes[node as usize])), "op {index} stays hidden");
            }
        }
    }
}

#[test]
fn a_parameter_holds_its_broadcasts_and_the_work_runs_straight() {
    let (ir, dialects) = read(RESNET);
    let first = ir.all_ops().find(|&op| ir.op_name(op) == "stablehlo.convolution").unwrap();
    let scene = overview(&ir, &dialects, &[first]);
    let pill = node(&scene, "%arg97");
    assert_eq!((pill.kind, scene.text(pill.detail)), (NodeKind::Folded, "broadcast_in_dim"));
    let convolution = node(&scene, "stablehlo.convolution");
    assert_eq!(convolution.tone, Tone::Heavy);
    assert!(convolution.rect.center().x.abs_diff(node(&scene, "block ×3").rect.center().x) <= 40);
}

#[test]
fn a_small_graph_is_as_without_sections() {
    let (ir, dialects) = read(&example("mlp.mlir"));
    let scene = overview(&ir, &dialects, &[]);
    assert!(scene == layout(&ir, &dialects, &View::new(ir.parts()[0].root)));
    assert!(scene.nodes.iter().all(|node| node.tone != Tone::Heavy));
}

#[test]
fn sections_with_effects_keep_their_order() {
    let stores = |name: &str| format!("\"my.{name}\"() : () -> ()\n").repeat(150);
    let (ir, dialects) = read(&format!("func.func @f() {{\n{}{}return\n}}", stores("write"), stores("read")));
    let scene = overview(&ir, &dialects, &[]);
    let [first, second] = &scene.nodes.iter().filter(|node| node.copies == 150).collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert!(scene.text(first.detail).starts_with("write") && first.rect.bottom < second.rect.top);
}

#[test]
fn shardings_stand_beside_types_and_arguments_have_their_names() {
    let scene = super::scene(include_str!("../models/sharded.mlir"));
    assert_eq!(titles(&scene, NodeKind::Argument).iter().filter(|name| ["x", "w1", "w2"].contains(name)).count(), 3);
    assert!(scene.ports.iter().any(|port| scene.text(port.label) == "512×2048×bf16 [_, model]"));
    assert_eq!(scene.text(node(&scene, "sdy.manual_computation").detail), "[data, model] → [data, _]");
}

#[test]
fn a_long_name_loses_its_middle() {
    let scene = super::scene("\"tf.XlaSparseDenseMatmulCustomCombinerOnTcGradWithAdamAndCsrInput\"() : () -> ()");
    assert_eq!(titles(&scene, NodeKind::Op), ["tf.XlaSparseDenseMatm…radWithAdamAndCsrInput"]);
}

#[test]
fn a_repeat_opens_at_its_odd_copy_and_marks_the_op() {
    let (ir, dialects) = read(&layers(60, |n| if n == 40 { "my.act %b {slope = 2}" } else { "my.act %b {slope = 1}" }));
    let mut view = View::new(ir.parts()[0].root);
    view.open_sections = Some(Default::default());
    let stack = node(&layout(&ir, &dialects, &view), "block ×60").op.op().unwrap();
    view.open_sections = Some(view.key_of_box(&ir, &dialects, stack).into_iter().collect());
    let scene = layout(&ir, &dialects, &view);
    invariants::check_geometry(&scene);
    let marked: Vec<_> = scene.nodes.iter().map(|node| scene.text(node.detail)).filter(|it| it.contains('≠')).collect();
    assert_eq!(marked, ["slope 2\n≠ first copy: slope"]);
}

#[test]
fn sections_of_generated_programs_keep_the_invariants() {
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = String::from("func.func @f(%v0: f32) {\n");
        for n in 1..900 {
            let name = if n / 150 % 2 == 0 { random.usize(..9) } else { n % (seed as usize + 1) };
            let [a, b] = [3, 200].map(|reach| n - 1 - random.usize(..n.min(reach)));
            text += &format!("%v{n} = \"t.op{name}\"(%v{a}, %v{b}) : (f32, f32) -> f32\n");
        }
        let (ir, dialects) = read(&(text + "return\n}"));
        let ops: Vec<_> = ir.all_ops().skip(2).collect();
        for wanted in [&[][..], &[ops[100], ops[200], ops[800]]] {
            let scene = overview(&ir, &dialects, wanted);
            invariants::check_geometry(&scene);
            assert!(scene.nodes.len() < 400 && ops.iter().all(|&op| scene.node_for(Target::Op(op)).is_some()));
            assert!(wanted.iter().all(|&op| scene.node_for(Target::Op(op)).unwrap().copies == 0));
        }
    }
}
