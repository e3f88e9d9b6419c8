//! Bytes, arithmetic, locations and shardings, and the queries for them.

use crate::read;
use irscope::analysis::{TrailOptions, arithmetic, resharding, sharding, trail, trail_of_inputs};
use irscope::query::{find, find_copied, suggestions};
use irscope::workspace::Sizes;

const SHARDED: &str = include_str!("../models/sharded.mlir");

fn count(text: &str, query: &str) -> usize {
    let (mut parsed, dialects) = read(text);
    find(&mut parsed.ir, &dialects, query).unwrap().len()
}

#[test]
fn products_count_two_operations_for_each_term() {
    for (op, inputs, result, expected) in [
        ("tf.MatMul", ["3x5", "5x7"], "3x7", Some(2 * 3 * 5 * 7)),
        ("tf.MatMul", ["5x3", "7x5"], "3x7", Some(2 * 3 * 5 * 7)),
        ("tf.BatchMatMulV2", ["2x3x5", "5x7"], "2x3x7", Some(2 * 2 * 3 * 5 * 7)),
        ("tf.Conv2D", ["1x8x8x3", "2x2x3x5"], "1x7x7x5", Some(2 * 245 * 12)),
        ("tfl.conv_2d", ["1x8x8x3", "5x2x2x3"], "1x7x7x5", Some(2 * 245 * 12)),
        ("tfl.depthwise_conv_2d", ["1x8x8x3", "1x2x2x3"], "1x7x7x3", Some(2 * 147 * 4)),
        ("stablehlo.add", ["3x5", "3x5"], "3x5", Some(15)),
        ("tf.MatMul", ["?x5", "5x7"], "?x7", None),
        ("tf.Einsum", ["3x5", "5x7"], "3x7", None),
    ] {
        let [a, b] = inputs;
        let text = format!("%r = \"{op}\"(%a, %b) : (tensor<{a}xf32>, tensor<{b}xf32>) -> tensor<{result}xf32>");
        let (parsed, dialects) = read(&text);
        let last = parsed.ir.all_ops().last().unwrap();
        assert_eq!(arithmetic(&parsed.ir, dialects.op(op).unwrap(), last), expected, "{text}");
    }
}

#[test]
fn resnet_18_takes_1_8_billion_multiply_adds() {
    let (parsed, dialects) = read(include_str!("../models/resnet18.mlir"));
    let sizes = Sizes::new(&parsed.ir, &dialects, 3);
    assert_eq!((&*sizes.by_op[0].name, sizes.by_op[0].flops / 2), ("stablehlo.convolution", 1_813_561_344));
    assert_eq!((&*sizes.largest[0].name, sizes.largest[0].bytes), ("tensor<3x3x512x512xf32>", 9 << 20));
}

#[test]
fn each_row_of_the_sizes_finds_what_it_counts() {
    let (parsed, dialects) = read(SHARDED);
    let sizes = Sizes::new(&parsed.ir, &dialects, 100);
    let changes: Vec<_> = sizes.conversions.iter().map(|row| (&*row.name, row.count)).collect();
    assert_eq!(changes, [("bf16 → f32", 3), ("f32 → bf16", 1)]);
    for row in sizes.largest.iter().chain(&sizes.by_op).chain(&sizes.conversions) {
        assert_eq!(count(SHARDED, &row.query), row.count, "{}", row.query);
    }
    let scope = sizes.by_scope.iter().find(|row| row.name == "jit(step)/mlp").unwrap();
    assert_eq!(scope.flops, 2 * 2 * 64 * 512 * 2048 + 64 * 2048);
    assert!(count(SHARDED, &scope.query) >= scope.count);
}

#[test]
fn queries_for_sizes_places_and_shardings() {
    for (query, expected) in [
        ("size:>=2MiB", 3),
        ("size:>2.1MB", 1),
        ("size:4m", 1),
        ("loc:gen_sharded.py:12", 3),
        ("gen_sharded.py:12", 3),
        ("loc:gen_sharded.py:1", 0),
        ("loc:sharded.py:12", 0),
        ("w1", 1),
        ("is:argument attr:model", 2),
        ("sharding:\"[data, _]\"", 2),
        ("is:resharding", 2),
        ("is:matmul", 2),
        ("is:collective", 1),
        ("/DOT_GEN/ type:bf16", 1),
    ] {
        assert_eq!(count(SHARDED, query), expected, "{query}");
    }
    let (mut parsed, dialects) = read(SHARDED);
    assert!(find(&mut parsed.ir, &dialects, "size:big").unwrap_err().contains("size:>1MiB"));
}

#[test]
fn shardings_are_short_and_a_change_is_seen() {
    let text = r#"func.func @f(%a: tensor<8x8xf32> {mhlo.sharding = "{devices=[4,1,2]<=[8] last_tile_dim_replicate}"}) {
      %0 = stablehlo.negate %a {mhlo.sharding = "{devices=[4,1,2]<=[8] last_tile_dim_replicate}"} : tensor<8x8xf32>
      %1 = stablehlo.abs %0 {mhlo.sharding = "{replicated}"} : tensor<8x8xf32>
      %2:2 = "my.two"() {sdy.sharding = #sdy.sharding_per_value<[<@m, [{"a", "b"}, {?}]>, <@m, []>]>} : () -> (tensor<8x8xf32>, tensor<f32>)
      return
    }"#;
    let ir = read(text).0.ir;
    let values = ir.all_ops().flat_map(|op| ir[op].results().to_vec());
    assert_eq!(
        values.filter_map(|value| sharding(&ir, value)).collect::<Vec<_>>(),
        ["[4, 1]", "replicated", "[a·b, ?]", "[]"]
    );
    let changes: Vec<_> = ir.all_ops().filter_map(|op| resharding(&ir, op)).collect();
    assert_eq!(changes, [(Some("[4, 1]".into()), "replicated".into())]);
}

#[test]
fn copied_text_is_found_and_another_dialects_word_is_translated() {
    let (parsed, dialects) = read(SHARDED);
    let ir = &parsed.ir;
    let copied = |query| find_copied(ir, &parsed.text, &|op| ir[op].span(), query).len();
    assert_eq!(["%8 = stablehlo.add", "stablehlo.add %6, %7", "%8 = stablehlo.mul"].map(copied), [1, 1, 0]);
    for word in ["matmul", "tf.BatchMatMul", "op:matmul"] {
        assert_eq!(suggestions(ir, &dialects, word), ["stablehlo.dot_general"], "{word}");
    }
    assert!(suggestions(ir, &dialects, "conv2d").is_empty());
}

#[test]
fn tracing_back_from_an_op_lists_its_inputs() {
    let (parsed, dialects) =
        read("func.func @f(%a: f32) {\n%b = math.exp %a : f32\n%c = arith.addf %a, %b : f32\nreturn\n}");
    let ir = &parsed.ir;
    let sum = ir.all_ops().filter_map(|op| ir[op].results().first().copied()).last().unwrap();
    let options = TrailOptions { backward: true, through: true, casts: false };
    let names: Vec<_> =
        trail_of_inputs(ir, &dialects, sum, options).iter().flat_map(|hop| ir.value_name(hop.value)).collect();
    assert_eq!(names, ["%c", "%a", "%b"]);
    assert_eq!(trail(ir, &dialects, sum, options).len(), 1);
}
