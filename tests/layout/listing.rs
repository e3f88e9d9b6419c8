//! The control-flow view.

use irscope::layout::{NodeKind, Scene, Spelled, Target, View, layout_with_text};

use super::*;

fn listed(text: &str) -> Scene {
    let (ir, dialects) = read(text);
    let spelled = Spelled { text, spans: &|op| Some([ir[op].span()?, ir[op].name_span()?]) };
    let mut view = View::new(ir.parts()[0].root);
    view.options.control_flow = true;
    let scene = layout_with_text(&ir, &dialects, &view, spelled);
    invariants::check_listing(&ir, &view, &scene);
    scene
}

const LOOP: &str = "func.func @f(%n: i32) {
  cf.br ^head(%n : i32)
^exit:
  return loc(\"a.py\":1:2)
^head(%i: i32):
  %more = \"t.test\"(%i)
     : (i32) -> i1
  cf.cond_br %more, ^head(%i : i32), ^exit
}";

#[test]
fn blocks_are_their_text_and_a_loop_goes_back() {
    let scene = listed(LOOP);
    let lines = scene.nodes.iter().filter(|node| node.kind == NodeKind::Line);
    let lines: Vec<_> = lines.map(|node| format!("{}|{}", scene.text(node.title), scene.text(node.detail))).collect();
    let expected = [
        "%n|: i32",
        "cf.br|^head(%n : i32)",
        "return|",
        "%i|: i32",
        "%more = \"t.test\"|(%i) : (i32) -> i1",
        "cf.cond_br|%more, ^head(%i : i32), ^exit",
    ];
    assert_eq!(lines, expected);
    let drawn: Vec<_> = scene.edges.iter().filter(|edge| !edge.is_unrouted()).map(|edge| edge.backward).collect();
    assert_eq!(drawn, [false, true, false]);
    assert!(node(&scene, "^exit").rect.top > node(&scene, "^head").rect.bottom);
}

#[test]
fn a_line_is_pointed_at_and_leads_to_its_operands() {
    let scene = listed(LOOP);
    let argument = node(&scene, "%i");
    let test = node(&scene, "%more = \"t.test\"");
    assert_eq!(scene.hit(argument.rect.center(), 2), Some(Hit::Target(Target::Value(argument.value.value().unwrap()))));
    assert_eq!(scene.hit(test.rect.center(), 2), Some(Hit::Target(Target::Op(test.op.op().unwrap()))));
    let edge = scene.edges_of(Target::Use(test.op.op().unwrap(), 0)).next().unwrap();
    assert_eq!(&scene.nodes[scene.source(edge) as usize], argument);
}

#[test]
fn generated_programs_are_listed_whole() {
    (0..12).for_each(|seed| _ = listed(&generate::program(seed)));
}

#[test]
fn the_option_holds_without_the_text_too() {
    let text = include_str!("../fixtures/gcd-cfg.mlir");
    let dialects = irscope::dialect::Dialects::bundled_for(&[text]);
    let ir = irscope::syntax::parse(text.into(), &dialects).ir;
    let mut options = irscope::layout::Options::default();
    let has_lines =
        |options| irscope::draw::ir_to_svg(&ir, &dialects, options, irscope::draw::Theme::Light).contains(" = ");
    assert!(!has_lines(options));
    options.control_flow = true;
    assert!(has_lines(options));
}
