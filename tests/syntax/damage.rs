//! Damage is named at its place, and the rest still shows.

use crate::check;
use expect_test::expect;

#[test]
fn an_open_bracket_ends_with_its_op() {
    check(
        r#"
func.func @f(%x: f32) -> f32 {
  %a = my.op(%x, [1, 2 : f32
  %b = arith.negf %a : f32
  return %b : f32
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%x: f32)
              ~my.op(%x@1) -> %a: f32
              arith.negf(%a@2) fastmath=#arith.fastmath<none> -> %b: f32
              func.return(%b@3)
            2:13: error: this `(` is not closed
        "#]],
    );
}

#[test]
fn a_missing_brace_spoils_only_its_function() {
    check(
        r#"
module {
  func.func @f() {
    return
  func.func @g() {
    "t.a"() {x = 1 : () -> ()
    return
  }
}"#,
        expect![[r#"
            builtin.module()
              func.func() sym_name="f"
                func.return()
              func.func() sym_name="g"
                ~t.a()
                func.return()
            2:18: error: this `{` is not closed; by the indentation, a `}` is missing after line 3
            5:13: error: this `{` is not closed
        "#]],
    );
}

#[test]
fn half_typed_lines() {
    check(
        r#"
func.func @f(%x: f32) -> f32 {
  %a =
  %b = arith.negf %x :
  %c = "t.a"(%x) : (f32, f32) -> f32
  ?? what
  %d = t.b "open
  return %c : f32
}
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%x: f32)
              ~arith.negf(%x@1) -> %b: f32
              ~t.a(%x@1) -> %c: f32
              ~t.b() -> %d: ?
              func.return(%c@4)
            2:7: error: expected the name of an op, found the end of the op
            3:22: error: expected more after `:`
            4:20: error: in t.a: expected a signature with one type for each operand, found `(`
            5:3: error: expected an op, found `?`
            6:12: error: this string is not closed
            9:1: error: this `}` closes nothing
        "#]],
    );
}

#[test]
fn a_cut_inside_generic_form() {
    check(
        r#"
"t.module"() ({
  %0 = "t.a"() : () -> i1
  "t.b"(%0) ({
    %1 = "t.c"(%0"#,
        expect![[r#"
            ~t.module()
              t.a() -> %0: i1
              ~t.b(%0@2)
                ~t.c(%0@2) -> %1: ?
            4:15: error: the text ends before this `(` is closed; it seems to be truncated
        "#]],
    );
}

#[test]
fn blocks_that_are_missing_or_doubled() {
    check(
        r#"
func.func @f() {
  cf.br ^nowhere
^twice:
  return
^twice:
  return
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^()
              cf.br() ^nowhere0..0
             ^()
              func.return()
             ^()
              func.return()
             ^()
            2:9: warning (invalid): there is no block ^nowhere
            5:1: error: ^twice is defined twice
        "#]],
    );
}

#[test]
fn prose_is_not_ir() {
    check(
        r#"
hello there"#,
        expect![[r#"
            1:1: error: expected an op, found `hello`
        "#]],
    );
}
