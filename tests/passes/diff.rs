use crate::{NONE, differences, read};
use irscope::dialect::Dialects;

const SUM: &str = "func.func @f(%a: i32, %b: i32, %n: index) -> i32 {
  %one = arith.constant 1 : index
  %r = scf.for %i = %n to %n step %one iter_args(%s = %a) -> i32 {
    %p = arith.muli %a, %b : i32
    %t = arith.addi %s, %p : i32
    scf.yield %t : i32
  }
  return %r : i32
}";

fn edited(from: &str, to: &str) -> Vec<String> {
    assert!(SUM.contains(from));
    differences(SUM, &SUM.replace(from, to))
}

#[test]
fn names_and_form_make_no_difference() {
    let fixtures = [
        include_str!("../fixtures/control-flow.mlir"),
        include_str!("../fixtures/executor-graph.mlir"),
        include_str!("../fixtures/gcd-cfg.mlir"),
        include_str!("../fixtures/mlp.mlir"),
    ];
    for text in fixtures {
        let renamed = text.replace('%', "%v").replace('^', "^b");
        assert_eq!(differences(text, &renamed), NONE);
        let generic = irscope::syntax::print_generic(text, &read(text).ir, &Dialects::bundled_for(&[text]));
        assert_eq!(differences(&renamed, &generic.text), NONE);
    }
}

#[test]
fn attributes_compare_by_value() {
    let op = |attrs: &str| format!("\"t.op\"() {attrs} : () -> ()");
    assert_eq!(differences(&op("<{a = 0x10}> {b = 1.0 : f32}"), &op("{b = 1.000000e+00 : f32, a = 16 : i64} ")), NONE);
    assert_eq!(differences(&op("{arg_attrs = [{}, {}]}"), &op("")), NONE);
    assert_eq!(differences(&op("{arg_attrs = [{}, {x}]}"), &op("")), ["~ t.op; attribute arg_attrs: [{}, {x}] → none"]);
    assert_eq!(edited("%a, %b : i32", "%a, %b overflow<none> : i32"), NONE);
    assert_eq!(edited("%r : i32", "%r : i32 loc(\"elsewhere\")"), NONE);
}

#[test]
fn each_kind_of_change_is_named() {
    assert_eq!(edited("constant 1", "constant 2"), ["~ arith.constant; attribute value: 1 : index → 2 : index"]);
    assert_eq!(edited("muli %a, %b", "muli %a, %a"), ["~ arith.muli; operand 1: %b → %a"]);
    assert_eq!(
        edited("muli", "subi"),
        ["- arith.muli", "+ arith.subi", "~ arith.addi; operand 1: %p (arith.muli) → %p (arith.subi)"]
    );
    let product = "%p = arith.muli %a, %b : i32\n";
    let hoisted = SUM.replace(product, "").replace("%r = ", &format!("{product}%r = "));
    assert_eq!(differences(SUM, &hoisted), ["~ arith.muli; moved"]);
    assert_eq!(edited("@f", "@g"), ["~ func.func; attribute sym_name: \"f\" → \"g\""]);
    let cast = |ty: &str| format!("%0 = \"t.make\"() : () -> {ty}");
    assert_eq!(differences(&cast("i8"), &cast("f32")), ["~ t.make; result types: i8 → f32"]);
}

#[test]
fn an_argument_in_front_rewires_nothing() {
    let found = edited("@f(", "@f(%new: f32, ");
    assert!(matches!(&found[..], [only] if only.starts_with("~ func.func; attribute function_type")), "{found:?}");
}

#[test]
fn branches_that_trade_targets_differ() {
    let text = "func.func @f(%c: i1) {\n cf.cond_br %c, ^a, ^b\n^a:\n \"t.a\"() : () -> ()\n return\n^b:\n return\n}";
    assert_eq!(differences(text, &text.replace("^a, ^b", "^b, ^a")), ["~ cf.cond_br; successors"]);
}

#[test]
fn the_words_of_an_unknown_op_count_and_the_names_of_aliases_do_not() {
    let text = |alias: &str, map: &str, word: &str| {
        format!("#{alias} = affine_map<(d0) -> ({map})>\n%0 = my.make : i8\n%1 = my.pick {word} %0 by #{alias} : i8")
    };
    assert_eq!(differences(&text("map", "d0", "left"), &text("map7", "d0", "left")), NONE);
    assert_eq!(differences(&text("map", "d0", "left"), &text("map", "d0", "right")).len(), 1);
    assert_eq!(differences(&text("map", "d0", "left"), &text("map", "d0 + 1", "left")).len(), 1);
}

#[test]
fn the_blob_of_a_resource_counts() {
    let text = |op: &str, blob: &str| {
        format!("{op}\n{{-#\n  dialect_resources: {{ builtin: {{ w: \"0x04000000{blob}\" }} }}\n#-}}")
    };
    let exact = "%0 = arith.constant dense_resource<w> : tensor<1xi32>";
    assert_eq!(differences(&text(exact, "0A000000"), &text(exact, "0a000000")), NONE);
    assert_eq!(
        differences(&text(exact, "01000000"), &text(exact, "02000000")),
        ["~ arith.constant; the contents of attribute value"]
    );
    let inferred = "%0 = my.weights from dense_resource<w> : tensor<1xi32>";
    assert_eq!(differences(&text(inferred, "01000000"), &text(inferred, "02000000")).len(), 1);
    let external = |value: &str| format!("t.a\n{{-#\n  external_resources: {{ tool: {{ key: {value} }} }}\n#-}}");
    assert_eq!(differences(&external("true"), &external("false")), ["~ builtin.module; external resources"]);
}

#[test]
fn outside_inputs_go_by_their_names_and_have_types() {
    let old = "%0 = arith.subi %a, %b : i32";
    assert_eq!(
        differences(old, "%0 = arith.subi %b, %a : i32"),
        ["~ arith.subi; operand 0: %a → %b; operand 1: %b → %a"]
    );
    assert_eq!(differences(old, "%0 = arith.subi %x, %y : i32"), NONE);
    assert_eq!(
        differences("\"t.use\"(%a) : (i32) -> ()", "\"t.use\"(%a) : (i64) -> ()"),
        ["~ t.use; types of outside inputs: i32 → i64"]
    );
}

#[test]
fn spacing_counts_only_between_words() {
    let op = |ty: &str| format!("\"t.make\"() : () -> !t.type<{ty}>");
    assert_eq!(differences(&op("1 23"), &op("12 3")).len(), 1);
    assert_eq!(differences(&op("4 x f32, a  b"), &op(" 4xf32,a b")), NONE);
}

#[test]
fn an_alias_too_large_to_expand_counts_by_its_definition() {
    let text = |end: char| format!("#a = \"{}{end}\"\n#b = [#a]\n\"t.a\"() {{k = #b}} : () -> ()", "x".repeat(70_000));
    assert_eq!(differences(&text('1'), &text('2')), ["~ t.a; the contents of attribute k"]);
}

#[test]
fn the_ops_that_survive_a_fold_are_the_ones_that_are_paired() {
    let function = |body: &str| format!("func.func @f(%x: i32, %k: i32) -> i32 {{\n{body}\nreturn %r : i32\n}}");
    let long = function(
        "%zero = arith.constant 0 : i32\n%one = arith.constant 1 : i32\n%same = arith.muli %x, %one : i32
         %p = arith.muli %same, %k : i32\n%s = arith.addi %p, %p : i32\n%r = arith.addi %s, %zero : i32",
    );
    let short = function("%p = arith.muli %x, %k : i32\n%r = arith.addi %p, %p : i32");
    assert_eq!(
        differences(&long, &short).into_iter().filter(|row| row.starts_with('~')).collect::<Vec<_>>(),
        [
            "~ arith.muli; operand 0: %same (arith.muli) → %x",
            "~ func.return; operand 0: %r (arith.addi) → %r (arith.addi)"
        ]
    );
    assert_eq!(differences(&short, &long).iter().filter(|row| row.starts_with('~')).count(), 2);
}
