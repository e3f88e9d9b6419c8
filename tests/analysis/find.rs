//! Queries.

use crate::read;
use irscope::query::{Hit, find};

const TEXT: &str = r#"func.func @main(%in: tensor<?x4xf32>) {
  %1 = "tf.Mul"(%in, %in) {device = "GPU 0"} : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32> loc("layer1/attention")
  %10 = "tfl.quantize"(%1) : (tensor<?x4xf32>) -> tensor<2x2x2x!quant.uniform<i8:f32, 0.5>>
  my.scope {
    %deep = "tf.Mul"(%1, %in) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<4xf32>
  }
  return
}
func.func private @spare() {
  %k = arith.constant 7 : i32
  return
}"#;

fn hits(query: &str) -> Result<String, String> {
    let (mut parsed, dialects) = read(TEXT);
    let hits = find(&mut parsed.ir, &dialects, query)?;
    let ir = &parsed.ir;
    let name = |hit| match hit {
        Hit::Op(op) => {
            ir[op].results().first().and_then(|&value| ir.value_name(value)).unwrap_or(ir.op_name(op).into())
        }
        Hit::Argument(value) => ir.value_name(value).unwrap(),
    };
    Ok(hits.into_iter().map(name).collect::<Vec<_>>().join(" "))
}

#[test]
fn text_filters_and_patterns() {
    let cases = [
        ("", ""),
        ("tf.mul", "%1 %deep"),
        ("%1", "%1"),
        ("/^%1/", "%1 %10"),
        ("@spare", "func.func"),
        ("attention", "%1"),
        ("\"gpu 0\"", "%1"),
        ("attr:=\"device=\\\"GPU 0\\\"\"", "%1"),
        ("loc:layer1 op:mul", "%1"),
        ("type:?×4", "%in %1"),
        ("type:=tensor<4xf32>", "%deep"),
        ("rank:>=2 -is:dynamic", "%10"),
        ("rank:<2", "%deep"),
        ("users:3", "%in"),
        ("in:my.scope", "%deep"),
        ("in:@spare -op:return", "%k"),
        ("is:quantized", "%10"),
        ("is:unused", "%10 %deep func.func %k"),
        ("is:inferred", "my.scope"),
        ("is:constant", "%k"),
        ("op<>(x: Value, x)", "%1"),
        ("op<tf.Mul>(x: Value, _: Value); not IsBlockArgument(x)", "%deep"),
        ("op<tf.Mul>; HasNoUses(root.0);", "%deep"),
    ];
    for (query, expected) in cases {
        assert_eq!(hits(query).as_deref(), Ok(expected), "{query}");
    }
}

#[test]
fn mistakes_are_explained() {
    for (query, words) in [
        ("is:big", "takes one of dynamic"),
        ("rank:x", "takes a number"),
        ("/(/", "in /(/"),
        ("op<a.b>(x: Value); hasOneUse(x)", "HasOneUse"),
    ] {
        assert!(hits(query).unwrap_err().contains(words), "{query}: {:?}", hits(query));
    }
}

#[test]
fn an_unknown_filter_is_an_error_unless_it_is_quoted() {
    let dialects = Default::default();
    let mut ir = irscope::syntax::parse(r#""t.a"() {note = "wieght:3"} : () -> ()"#.into(), &dialects).ir;
    assert!(
        irscope::query::find(&mut ir, &dialects, "wieght:3").unwrap_err().starts_with("there is no filter `wieght:`")
    );
    assert_eq!(irscope::query::find(&mut ir, &dialects, r#""wieght:3""#).unwrap().len(), 1);
}
