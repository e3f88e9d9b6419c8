//! Comparing two functions.

use super::*;

/// Each body ends by defining `%r`, and `T` stands for `ty`.
fn compare(signature: &str, ty: &str, bodies: [&str; 2]) -> Verdict {
    let result = signature.rsplit("-> ").next().unwrap();
    let irs = bodies
        .map(|body| read(&format!("func.func @f{signature} {{\n{body}\nreturn %r : {result}\n}}").replace('T', ty)));
    let pair = eval::common_functions(&irs[0], &irs[1])[0];
    eval::check_functions(irs.each_ref(), pair, EFFORT).finish(irs.each_ref().map(|ir| &ir.context))
}

fn unary(ty: &str, bodies: [&str; 2]) -> String {
    words(&compare("(%x: T) -> T", ty, bodies))
}

const SAME: &str = "%true = arith.constant true\n%r = arith.select %true, %x, %x : T";

#[test]
fn a_counterexample_is_shrunk() {
    let bodies = ["divsi", "shrsi"]
        .map(|op| format!("%c = arith.constant {} : T\n%r = arith.{op} %x, %c : T", if op == "divsi" { 4 } else { 2 }));
    assert_eq!(unary("i64", [&bodies[0], &bodies[1]]), "differs: the result is 0 before and -1 after; %x = -1");
    let text = unary("tensor<?xi32>", ["%r = math.absi %x : T", SAME]);
    assert_eq!(text, "differs: the result[1] is 1 before and -1 after; %x = [0, -1]");
    let text = unary("tensor<5x5xi32>", ["%r = math.absi %x : T", SAME]);
    assert!(text.contains("; %x = 5x5 zeros, but [") && text.ends_with("] = -1"), "{text}");
}

#[test]
fn small_types_are_tried_in_full() {
    let doubled = ["%r = arith.addi %x, %x : T", "%c = arith.constant 1 : T\n%r = arith.shli %x, %c : T"];
    assert_eq!(unary("i8", doubled), "no difference in all 256 inputs");
    // Only 93 shows it, which is no edge value and near no constant.
    let rare = "%c = arith.constant 77 : T\n%p = arith.muli %x, %c : T\n%m = arith.constant -7 : T
                %is = arith.cmpi eq, %p, %m : T\n%r = arith.select %is, %p, %x : T";
    assert_eq!(unary("i8", [SAME, rare]), "differs: the result is 93 before and -7 after; %x = 93");
}

#[test]
fn poison_may_become_a_value_and_not_the_other_way_round() {
    let [plain, flagged] = ["%r = arith.addi %x, %x : T", "%r = arith.addi %x, %x overflow<nsw> : T"];
    assert!(unary("i32", [flagged, plain]).starts_with("no difference"));
    assert!(unary("i32", [plain, flagged]).contains("before and poison after"));
    let [one, quotient] = ["%r = arith.constant 1 : T", "%r = arith.divui %x, %x : T"];
    assert!(unary("i32", [quotient, one]).starts_with("no difference"));
    assert_eq!(
        unary("i32", [one, quotient]),
        "differs: it is defined before, and after it arith.divui divides by zero; %x = 0"
    );
}

#[test]
fn fast_math_flags_are_honoured() {
    let with =
        |op: &str, flags: &str| format!("%c = arith.constant 0.0 : T\n%r = arith.{op} %x, %c fastmath<{flags}> : T");
    let zero = "%r = arith.constant 0.0 : T";
    assert_eq!(
        unary("f32", [&with("addf", "none"), SAME]),
        "differs: the result is 0.0 before and -0.0 after; %x = -0.0"
    );
    assert!(unary("f32", [&with("addf", "nsz"), SAME]).starts_with("no difference"));
    assert!(unary("f32", [&with("mulf", "nsz"), zero]).contains("NaN before"));
    assert!(unary("f32", [&with("mulf", "nnan"), zero]).contains("-0.0 before"));
    assert!(unary("f32", [&with("mulf", "nnan,nsz"), zero]).starts_with("no difference"));
}

#[test]
fn rounding_is_told_from_a_difference() {
    let scaled = |op: &str, by: &str| format!("%c = arith.constant {by} : T\n%r = arith.{op} %x, %c : T");
    for ty in ["f32", "f64"] {
        let text = unary(ty, [&scaled("divf", "3.0"), &scaled("mulf", "0.3333333333333333")]);
        assert!(text.starts_with("differs by rounding") && text.contains("is 1 ulp"), "{text}");
        assert!(unary(ty, [&scaled("divf", "3.0"), &scaled("mulf", "0.3333")]).starts_with("differs:"));
    }
    // Cancellation makes the error large, but it is still that of rounding. An overflow is not, unless flags allow it.
    let sum = |flags: &str, [a, b, c]: [&str; 3]| {
        format!("%s = arith.addf {a}, {b} fastmath<{flags}> : T\n%r = arith.addf %s, {c} fastmath<{flags}> : T")
    };
    let regrouped = |ty, flags| {
        compare("(%x: T, %y: T, %z: T) -> T", ty, [&sum(flags, ["%x", "%y", "%z"]), &sum(flags, ["%y", "%z", "%x"])])
    };
    for ty in ["f32", "bf16", "tensor<8xf64>"] {
        let verdict = regrouped(ty, "reassoc");
        assert_eq!(verdict.word(), "rounding", "{ty}: {}", words(&verdict));
    }
    assert!(words(&regrouped("tensor<64xf32>", "none")).contains("inf"));
}

#[test]
fn dynamic_sizes_vary() {
    let size = |axis| format!("%c = arith.constant {axis} : index\n%r = tensor.dim %x, %c : T");
    assert_eq!(compare("(%x: T) -> index", "tensor<?x?xf32>", [&size(0), &size(1)]).word(), "differs");
}

#[test]
fn what_is_left_in_memory_counts() {
    let store =
        |at| format!("%c = arith.constant {at} : index\n%r = arith.constant 5 : i8\nmemref.store %r, %x[%c] : T");
    let text = words(&compare("(%x: T) -> i8", "memref<2xi8>", [&store(0), &store(1)]));
    assert_eq!(text, "differs: the memory of %x[0] is 5 before and 0 after; %x = [0, 0]");
}

#[test]
fn nothing_is_claimed_of_what_cannot_be_run() {
    assert!(
        unary("i32", [SAME, "%r = \"acme.op\"(%x) : (T) -> T"]).starts_with("not checked: acme.op cannot be evaluated")
    );
    let never = "%c = arith.constant 0 : T\n%r = arith.divui %x, %c : T";
    assert_eq!(
        unary("i32", [never, SAME]),
        "not checked: no input was found on which it is defined: arith.divui divides by zero"
    );
}
