//! Layout and drawing, through the scene and the SVG.

mod generate;
mod invariants;
mod listing;
mod narrow;
mod sections;

use std::fs;
use std::path::Path;
use std::process::Command;

use irscope::dialect::Dialects;
use irscope::draw::{Color, Emphasis, Font, Mark, MarkKind, Painter, Picture, Stroke, Theme, to_svg};
use irscope::ir::Ir;
use irscope::layout::{Hit, Hue, Node, NodeKind, Options, Point, Rect, Scene, Target, View, layout};
use irscope::{source, syntax};

fn read(text: &str) -> (Ir, Dialects) {
    let dialects = Dialects::bundled_for(&[text]);
    (syntax::parse(text.into(), &dialects).ir, dialects)
}

fn checked(ir: &Ir, dialects: &Dialects, view: &View) -> Scene {
    let scene = layout(ir, dialects, view);
    invariants::check(ir, view, &scene);
    scene
}

fn scene(text: &str) -> Scene {
    let (ir, dialects) = read(text);
    checked(&ir, &dialects, &View::new(ir.parts()[0].root))
}

fn all_off() -> Options {
    let mut options = Options::default();
    options.chips = false;
    options.stubs = false;
    options.arguments_at_first_use = false;
    options.unwrap = false;
    options
}

fn titles(scene: &Scene, kind: NodeKind) -> Vec<&str> {
    scene.nodes.iter().filter(|node| node.kind == kind).map(|node| scene.text(node.title)).collect()
}

fn node<'a>(scene: &'a Scene, title: &str) -> &'a Node {
    scene.nodes.iter().find(|node| scene.text(node.title) == title).unwrap_or_else(|| panic!("no node {title}"))
}

fn example(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

#[test]
fn generated_programs_keep_the_invariants() {
    for seed in 0..24 {
        println!("seed {seed}");
        let text = generate::program(seed);
        let (ir, dialects) = read(&text);
        let mut view = View::new(ir.parts()[0].root);
        assert!(checked(&ir, &dialects, &view) == layout(&read(&text).0, &dialects, &view), "not deterministic");

        let holders: Vec<_> = ir.all_ops().filter(|&op| !ir[op].regions().is_empty()).collect();
        view.options = all_off();
        view.toggled = holders.iter().copied().skip(2).step_by(3).collect();
        checked(&ir, &dialects, &view);
        checked(&ir, &dialects, &View::new(holders[holders.len() / 2]));
    }
}

/// `IRSCOPE_CORPUS=DIR cargo test` checks the files under another folder in place of the fixtures.
#[test]
fn real_programs_keep_the_invariants() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let mut paths = vec![std::env::var_os("IRSCOPE_CORPUS").map_or(fixtures, Into::into)];
    let mut count = 0;
    while let Some(path) = paths.pop() {
        paths.extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        if [".mlir", ".mlir.gz"].iter().any(|end| path.to_string_lossy().ends_with(end)) {
            println!("{}", path.display());
            let (ir, dialects) = read(&source::decode(fs::read(path).unwrap()).0);
            ir.parts().iter().for_each(|part| _ = checked(&ir, &dialects, &View::new(part.root)));
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn edges_carry_short_types_and_hues() {
    let scene = scene(
        r#"%0:6 = "t.a"() : () -> (tensor<8x?xf32>, tensor<*xi1>, memref<4xi8>, vector<[4]xindex>,
             tensor<2x!quant.uniform<i8:f32, 0.5>>, !async.token)
           "t.b"(%0#5) : (!async.token) -> ()"#,
    );
    let labels: Vec<_> = scene.ports.iter().map(|port| (scene.text(port.label), port.hue)).collect();
    let expected = [
        ("8×?×f32", Hue::Float),
        ("*×i1", Hue::Boolean),
        ("memref 4×i8", Hue::Integer),
        ("vector [4]×index", Hue::Integer),
        ("2×q8", Hue::Quantized),
        ("token", Hue::Control),
    ];
    assert_eq!(labels, expected);
}

#[test]
fn a_broadcast_constant_is_a_chip_unless_chips_are_off() {
    let (ir, dialects) = read(
        "%c = arith.constant 0.5 : f32
         %s = tensor.splat %c : tensor<4xf32>
         %r = arith.addf %s, %s : tensor<4xf32>",
    );
    let mut view = View::new(ir.parts()[0].root);
    let scene = checked(&ir, &dialects, &view);
    assert_eq!(
        (titles(&scene, NodeKind::Op), titles(&scene, NodeKind::Chip)),
        (vec!["arith.addf"], vec!["0.5", "0.5"])
    );
    view.options = all_off();
    assert_eq!(titles(&checked(&ir, &dialects, &view), NodeKind::Op), ["arith.constant", "tensor.splat", "arith.addf"]);
}

/// `%0` and then a chain of `length` ops, the last of which also uses `%0`.
fn chain(length: usize) -> String {
    let links: String = (0..length).map(|n| format!("%{} = \"t.next\"(%{n}) : (i8) -> i8\n", n + 1)).collect();
    format!("%0 = \"t.first\"() : () -> i8\n{links}\"t.last\"(%{length}, %0) : (i8, i8) -> ()")
}

#[test]
fn a_long_edge_is_a_stub_unless_stubs_are_off() {
    assert_eq!(titles(&scene(&chain(5)), NodeKind::Stub), [""; 0]);
    let (ir, dialects) = read(&chain(40));
    let mut view = View::new(ir.parts()[0].root);
    let scene = checked(&ir, &dialects, &view);
    assert_eq!((titles(&scene, NodeKind::Stub), scene.text(scene.ports[0].name)), (vec!["%0"], "%0"));
    view.options = all_off();
    assert_eq!(titles(&checked(&ir, &dialects, &view), NodeKind::Stub), [""; 0]);
}

#[test]
fn a_long_chain_is_straight() {
    let scene = scene(&chain(5000));
    assert!(
        scene
            .nodes
            .iter()
            .filter(|n| n.kind == NodeKind::Op)
            .all(|n| n.rect.center().x == scene.nodes[0].rect.center().x)
    );
}

#[test]
fn repeated_layers_do_not_drift_sideways() {
    // The long way round comes in as the second operand, so each layer ends to the side of its start.
    let layer = |n: usize| {
        format!(
            "%a{n} = t.short %{n} : i8\n%b{n} = t.long %{n} : i8\n%c{n} = t.long %b{n} : i8\n%d{n} = t.long %c{n} : i8
             %e{n} = t.short %a{n} : i8\n%f{n} = t.short %e{n} : i8\n%g{n} = t.long %d{n} : i8\n%{} = t.join %f{n}, %g{n} : i8\n",
            n + 1
        )
    };
    let width = |layers| scene(&(0..layers).map(layer).collect::<String>()).bounds().width();
    assert!(width(400) < 2 * width(20), "{} against {}", width(400), width(20));
}

#[test]
fn overlapping_side_chains_do_not_make_stairs() {
    let layer = |n: usize| {
        let side: String = (0..8).map(|k| format!("%s{n}_{} = t.side %s{n}_{k} : i8\n", k + 1)).collect();
        format!("{side}%m{n} = t.main %{n} : i8\n%{} = t.join %m{n}, %s{n}_8 : i8\n", n + 1)
    };
    let width = |layers| scene(&(0..layers).map(layer).collect::<String>()).bounds().width();
    assert!(width(40) < 2 * width(5), "{} against {}", width(40), width(5));
}

#[test]
fn the_users_of_a_hub_wrap_into_a_grid() {
    let users: String = (1..=2500).map(|n| format!("%{n} = arith.negf %0 : f32\n")).collect();
    let scene = scene(&format!("%0 = \"t.hub\"() : () -> f32\n{users}"));
    assert_eq!(titles(&scene, NodeKind::Stub).len(), 2500);
    assert!(scene.bounds().width() < 3 * scene.bounds().height());
}

#[test]
fn arguments_stand_at_their_first_use() {
    let scene = scene(&example("mlp.mlir"));
    assert!(node(&scene, "%arg4").rect.top > node(&scene, "func.call").rect.top);
}

#[test]
fn a_captured_value_is_wired_to_its_real_user() {
    let scene = scene(&example("control-flow.mlir"));
    let edge = scene.edges.iter().find(|edge| edge.user == node(&scene, "stablehlo.cosine").op).unwrap();
    assert!(!edge.is_unrouted());
    assert_eq!(scene.text(scene.nodes[scene.source(edge) as usize].title), "stablehlo.while");
}

#[test]
fn branches_join_blocks_and_the_loop_is_marked() {
    let scene = scene(&example("gcd-cfg.mlir"));
    let title = |node: u32| scene.text(scene.nodes[node as usize].title);
    let branches = scene.edges.iter().filter(|edge| edge.is_branch() && !edge.is_unrouted());
    let found: Vec<_> = branches
        .map(|edge| (title(scene.nodes[scene.source(edge) as usize].parent), title(edge.to), edge.backward))
        .collect();
    let expected =
        [("entry", "^loop", false), ("^loop", "^exit", false), ("^loop", "^body", false), ("^body", "^loop", true)];
    assert_eq!(found, expected);
    assert!(node(&scene, "%a").rect.right < node(&scene, "%b").rect.left);
    assert!(node(&scene, "^exit").rect.top > node(&scene, "^body").rect.bottom);
}

#[test]
fn an_op_shows_its_callee_or_key_attribute() {
    let detail = |file, title| {
        let scene = scene(&example(file));
        scene.text(node(&scene, title).detail).to_string()
    };
    assert_eq!(detail("gcd-cfg.mlir", "arith.cmpi"), "eq");
    assert_eq!(detail("control-flow.mlir", "stablehlo.compare"), "LT");
    assert_eq!(detail("mlp.mlir", "func.call"), "@relu");
    let scene = scene(r#""t.a"() {mode = #t.mode<3>, size = "4"} : () -> ()"#);
    assert_eq!(scene.text(scene.nodes[0].detail), r#"size "4""#);
    assert_eq!(detail("mlp.mlir", "stablehlo.reduce"), "stablehlo.maximum");
}

#[test]
fn an_island_shows_as_the_op_that_it_wraps() {
    let scene = scene(&example("executor-graph.mlir"));
    assert_eq!(titles(&scene, NodeKind::Open), ["func.func", "tf_executor.graph"]);
    assert_eq!(node(&scene, "tf.MatMul").kind, NodeKind::Op);
}

#[test]
fn a_store_is_above_a_later_load() {
    let scene = scene(
        "func.func @f(%m: memref<f32>, %x: f32) -> f32 {
           %y = arith.negf %x : f32
           memref.store %y, %m[] : memref<f32>
           %z = memref.load %m[] : memref<f32>
           return %z : f32
         }",
    );
    assert!(node(&scene, "memref.store").rect.bottom < node(&scene, "memref.load").rect.top);
}

#[test]
fn ops_values_and_edges_can_be_hit() {
    let scene = scene(&chain(1));
    let next = node(&scene, "t.next");
    let edge = &scene.edges[0];
    let op = next.op.op().unwrap();
    let value = edge.value.value().unwrap();
    let hit = |point| scene.hit(point, 4).map(Hit::target);
    assert_eq!(hit(next.rect.center()), Some(Target::Op(op)));
    assert_eq!(hit(scene.label_rect(&scene.ports[0]).center()), Some(Target::Value(value)));
    assert_eq!(hit(*scene.path(edge).last().unwrap() + Point::new(0, -3)), Some(Target::Use(op, 0)));
    assert_eq!(hit(Point::new(-100, -100)), None);
}

#[derive(Default)]
struct Seen {
    texts: Vec<String>,
    outlines: Vec<(Rect, Color)>,
    lines: Vec<Color>,
    fills: Vec<(Rect, Color)>,
}
impl Painter for Seen {
    fn rect(&mut self, rect: Rect, _: i32, fill: Option<Color>, stroke: Option<Stroke>) {
        self.fills.extend(fill.map(|fill| (rect, fill)));
        self.outlines.extend(stroke.map(|stroke| (rect, stroke.color)));
    }
    fn paths(&mut self, paths: &[&[Point]], stroke: Stroke) {
        self.lines.extend(paths.iter().map(|_| stroke.color));
    }
    fn triangle(&mut self, _: [Point; 3], _: Color) {}
    fn text(&mut self, _: Point, text: &str, _: Font) {
        self.texts.push(text.into());
    }
}

#[test]
fn from_far_out_a_few_ops_are_named() {
    let scene = scene(&chain(200));
    let emphasis = Emphasis::default();
    let mut seen = Seen::default();
    Picture { scene: &scene, emphasis: &emphasis, theme: Theme::Light, area: scene.bounds(), zoom: 0.05 }
        .paint(&mut seen);
    let named = seen.texts.iter().filter(|text| *text == "next").count();
    assert!((5..30).contains(&named), "{named}");
}

#[test]
fn a_wait_whose_token_is_unused_stands_below_what_came_before() {
    let scene = scene("%0 = t.first : i8\n%1 = t.copy %0 : i8\n%2 = t.wait : !async.token\nt.end");
    assert!(node(&scene, "t.wait").rect.top > node(&scene, "t.copy").rect.bottom);
}

#[test]
fn from_far_out_the_titles_of_nested_frames_do_not_overlap() {
    let text =
        format!("t.outer {{ t.inner {{\n{}}} }}", (0..24).map(|n| format!("%{n} = t.a : i8\n")).collect::<String>());
    let scene = scene(&text);
    let emphasis = Emphasis::default();
    let mut seen = Seen::default();
    Picture { scene: &scene, emphasis: &emphasis, theme: Theme::Light, area: scene.bounds(), zoom: 0.1 }
        .paint(&mut seen);
    assert!(seen.texts.contains(&"outer".into()) && !seen.texts.contains(&"inner".into()), "{:?}", seen.texts);
}

#[test]
fn marks_outline_and_label_ops_and_colour_edges() {
    let scene = scene(&chain(1));
    let theme = Theme::Light;
    let next = node(&scene, "t.next");
    let op = next.op.op().unwrap();
    let mark = |target, kind, label: &str| Mark { target, kind, label: label.into() };
    let mut emphasis = Emphasis::default();
    let marks = [
        mark(Target::Value(scene.ports[1].value.value().unwrap()), MarkKind::Matched, "x"),
        mark(Target::Op(op), MarkKind::Added, "root"),
        mark(Target::Use(op, 0), MarkKind::Changed, ""),
    ];
    emphasis.mark(&scene, &marks);
    let mut seen = Seen::default();
    Picture { scene: &scene, emphasis: &emphasis, theme, area: scene.bounds(), zoom: 1.0 }.paint(&mut seen);
    assert!(seen.outlines.contains(&(next.rect, theme.mark(MarkKind::Added))));
    assert!(seen.texts.contains(&"x, root".into()));
    assert_eq!(seen.lines.iter().filter(|&&color| color == theme.mark(MarkKind::Changed)).count(), 1);
}

#[test]
fn the_users_text_stays_text_in_svg() {
    let svg = to_svg(&[scene(r#""t.<script>&]]>\01"() : () -> ()"#)], Theme::Light);
    assert!(svg.contains(">&lt;script&gt;&amp;]]&gt;"), "{svg}");
    assert!(!svg.contains("<script") && !svg.contains('\u{1}'));
}

#[test]
fn the_command_draws_every_part_as_svg() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("two-parts.mlir");
    fs::write(&file, "%0 = t.first : i8\n// -----\n%0 = t.second : f32\n").unwrap();
    let output =
        Command::new(env!("CARGO_BIN_EXE_irscope")).args(["graph", "--format", "svg"]).arg(file).output().unwrap();
    let svg = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    assert!([">first<", ">i8<", ">second<", ">f32<"].iter().all(|text| svg.contains(text)), "{svg}");
}

#[test]
fn the_flags_of_neighbours_do_not_overlap() {
    let scene = scene(&(0..6).map(|n| format!("%{n} = \"t.a\"(%in) : (i8) -> i8\n")).collect::<String>());
    let ops = scene.nodes.iter().filter_map(|node| node.op.op());
    let mark = |op| Mark { target: Target::Op(op), kind: MarkKind::Matched, label: "APatternWithAVeryLongName".into() };
    let mut emphasis = Emphasis::default();
    emphasis.mark(&scene, &ops.map(mark).collect::<Vec<_>>());
    let mut seen = Seen::default();
    Picture { scene: &scene, emphasis: &emphasis, theme: Theme::Light, area: scene.bounds(), zoom: 1.0 }
        .paint(&mut seen);
    let flags: Vec<_> =
        seen.fills.iter().filter(|it| it.1 == Theme::Light.mark(MarkKind::Matched)).map(|it| it.0).collect();
    assert_eq!(flags.len(), 6);
    assert!(flags.iter().all(|flag| flags.iter().filter(|other| other.overlaps(*flag)).count() == 1), "{flags:?}");
}
