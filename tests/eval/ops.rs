//! What ops compute. In the files of `cases`, a comment gives what the function after it returns.

use super::*;

#[test]
fn each_case_gives_what_its_comment_says() {
    let mut wrong = Vec::new();
    for name in ["upstream", "stablehlo", "tensorflow"] {
        let text = load(&format!("tests/eval/cases/{name}.mlir"));
        for case in text.split("// -----\n") {
            let mut expected = case.lines().filter_map(|line| line.strip_prefix("// ")?.split_once("=> ")).peekable();
            assert!(expected.peek().is_some(), "{case}");
            for (given, expected) in expected {
                let found = evaluate(case, &given.split(';').collect::<Vec<_>>());
                wrong.extend((found != expected).then(|| format!("{case}gives {found}\n")));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn inputs_are_read_as_people_write_them() {
    let identity =
        |ty: &str, text: &str| evaluate(&format!("func.func @f(%x: {ty}) -> {ty} {{ return %x : {ty} }}"), &[text]);
    for (ty, text, expected) in [
        ("i8", " 255 ", "-1"),
        ("i1", "true", "true"),
        ("f32", "0x7F800000", "inf"),
        ("f16", "0.1", "0.1"),
        ("tensor<?x2xf32>", "[[1, -0.0], [nan, -inf]]", "[[1.0, -0.0], [NaN, -inf]]"),
        ("tensor<2x2xi32>", "1 2 3 4", "[[1, 2], [3, 4]]"),
        ("tensor<2x3xi32>", "7", "dense<7> : tensor<2x3xi32>"),
        ("tensor<*xi32>", "dense<7> : tensor<2x3xi32>", "dense<7> : tensor<2x3xi32>"),
        ("tensor<?xi32>", "[]", "dense<> : tensor<0xi32>"),
        ("tensor<?xcomplex<f32>>", "[(1, 2), (3, 4)]", "[(1.0, 2.0), (3.0, 4.0)]"),
        ("i8", "256", "Given(0, \"`256` is no i8\")"),
        ("tensor<2xi8>", "[1]", "Given(0, \"1 numbers do not fill the shape 2\")"),
        ("tensor<?x?xi8>", "[[1, 2], [3]]", "Given(0, \"the lists are not all of one length\")"),
        ("tensor<?x3xi8>", "[[1, 2]]", "Given(0, \"the shape 1x2 does not fit the type\")"),
    ] {
        assert_eq!(identity(ty, text), expected, "{text} as {ty}");
    }
}

#[test]
fn the_first_nan_is_blamed_on_the_op_that_makes_it() {
    let ir = read(
        "func.func @f(%x: f32) -> f32 {
           %nan = arith.constant 0x7FC00000 : f32
           %unused = arith.addf %nan, %x : f32
           %root = math.sqrt %x : f32
           %more = math.log %root : f32
           return %more : f32
         }",
    );
    let inputs = Inputs { given: vec!["-1".into()], ..Inputs::default() };
    let mut run = Run::new(&ir, eval::entry_point(&ir).unwrap(), &inputs, 10_000, true).unwrap();
    assert!(run.advance(&ir.context, 1).is_none(), "it can be paused");
    run.advance(&ir.context, u64::MAX).unwrap().unwrap();
    assert_eq!(run.take_record().first_nan.map(|op| ir.op_name(op)), Some("math.sqrt"));
}

#[test]
fn the_fast_product_of_f32_has_the_bits_of_a_plain_loop() {
    let source = "func.func @f(%a: tensor<7x19xf32>, %b: tensor<19x11xf32>) -> (tensor<7x11xf32>, tensor<7x11xf32>) {
        %fast = stablehlo.dot %a, %b : (tensor<7x19xf32>, tensor<19x11xf32>) -> tensor<7x11xf32>
        %zero = arith.constant dense<0.0> : tensor<7x11xf32>
        %plain = linalg.matmul ins(%a, %b : tensor<7x19xf32>, tensor<19x11xf32>) outs(%zero : tensor<7x11xf32>) -> tensor<7x11xf32>
        return %fast, %plain : tensor<7x11xf32>, tensor<7x11xf32>
    }";
    let results = evaluate(source, &[]);
    let (fast, plain) = results.split_once("; ").unwrap();
    assert_eq!(fast, plain);
}

/// The evaluator is given IR that no verifier has seen. `IRSCOPE_ROUNDS` multiplies the number of tries.
#[test]
fn wrong_sizes_and_attributes_end_in_a_message() {
    const NUMBERS: [&str; 10] = ["0", "1", "2", "3", "5", "-1", "-3", "64", "2147483647", "9223372036854775807"];
    let text = ["upstream", "stablehlo", "tensorflow"].map(|name| load(&format!("tests/eval/cases/{name}.mlir")));
    let more = std::env::var("IRSCOPE_CASES").map(|path| std::fs::read_to_string(path).unwrap());
    let rounds = 20 * std::env::var("IRSCOPE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let mut evaluated = 0;
    let mut failures = Vec::new();
    for case in text.iter().chain(more.as_ref()).flat_map(|text| text.split("// -----\n")) {
        let dialects = Dialects::bundled_for(&[case]);
        let starts_number =
            |&at: &usize| case.as_bytes()[at].is_ascii_digit() && b" [<x".contains(&case.as_bytes()[at - 1]);
        let places: Vec<_> = (1..case.len()).filter(starts_number).collect();
        for _ in (0..rounds).filter(|_| !places.is_empty()) {
            let mut changed = case.to_owned();
            let at = places[random.usize(..places.len())];
            changed.replace_range(at..=at, NUMBERS[random.usize(..NUMBERS.len())]);
            let ir = syntax::parse(changed.clone(), &dialects).ir;
            let inputs = Inputs { seed: random.u64(..), ..Inputs::default() };
            let run =
                || Run::new(&ir, eval::entry_point(&ir)?, &inputs, 15_000, true).ok()?.advance(&ir.context, u64::MAX);
            match std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)) {
                Ok(outcome) => evaluated += usize::from(outcome.is_some()),
                Err(_) => failures.push(changed),
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures[0]);
    assert!(evaluated > 300, "{evaluated}");
}
