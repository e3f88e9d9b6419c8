//! Custom syntax with no table at all.

use crate::check_with;
use expect_test::{Expect, expect};
use irscope::dialect::Dialects;

#[track_caller]
fn check(text: &str, expected: Expect) {
    check_with(&Dialects::default(), text, expected);
}

#[test]
fn usual_shapes_of_types() {
    check(
        r#"
%a = my.source "left" : tensor<4xf32>
%b = my.scale %a by 2.0 {exact} : tensor<4xf32>
%c = my.cast %b : tensor<4xf32> to tensor<4xi8>
%d, %e = my.split %c, axis = 0, sizes = [1, 3] : (tensor<4xi8>) -> (tensor<1xi8>, tensor<3xi8>)
%f = my.cmp eq %d, %d : tensor<1xi8>
%g = my.mix ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>)
%h = my.mystery %a, %c : tensor<4xf32>, tensor<4xi8>"#,
        expect![[r#"
            ~my.source() (literal)="left" : tensor<4xf32> -> %a: tensor<4xf32>
            ~my.scale(%a@1) exact=unit -> %b: tensor<4xf32>
            ~my.cast(%b@2) -> %c: tensor<4xi8>
            ~my.split(%c@3) axis=0 : i64 sizes=[1, 3] -> %d: tensor<1xi8>, %e: tensor<3xi8>
            ~my.cmp(%d@4, %d@4) -> %f: ?
            ~my.mix(%a@1, %b@2) -> %g: tensor<4xf32>
            ~my.mystery(%a@1, %c@3) -> %h: ?
        "#]],
    );
}

#[test]
fn types_come_from_later_uses() {
    check(
        r#"
%token = my.start
%other = my.start
%n = my.count %token : f32
"my.wait"(%token, %n) : (!my.token, index) -> ()"#,
        expect![[r#"
            ~my.start() -> %token: !my.token
            ~my.start() -> %other: !my.token
            ~my.count(%token@1) -> %n: index
            my.wait(%token@1, %n@3)
        "#]],
    );
}

#[test]
fn an_op_may_span_lines_or_share_one() {
    check(
        r#"
my.func @f(%x: f32 {}, %y: f32) -> f32 {
  %a = my.fir %x
      with %y
      padding = [2, 2]
  : (f32, f32) -> f32
  my.probe {level = 1}
  %a, %y : f32, f32
  %b = my.neg %a : f32 %c = my.neg %b : f32
  return %c : f32
}
my.func private @declared(%x: f32)"#,
        expect![[r#"
            ~my.func() sym_name="f"
             ^(%x: f32, %y: f32)
              ~my.fir(%x@1, %y@1) padding=[2, 2] -> %a: f32
              ~my.probe(%a@2, %y@1) level=1 : i64
              ~my.neg(%a@2) -> %b: f32
              ~my.neg(%b@8) -> %c: f32
              ~my.return(%c@8)
            ~my.func() sym_name="declared"
        "#]],
    );
}

#[test]
fn arguments_are_declared_in_many_ways() {
    check(
        r#"
%lo = my.const 0 : i32
my.for %i = %lo to %lo carry(%sum = %lo) {
  my.launch(%sum as %inner: i32) threads(%t: index) {
    my.use %i, %inner, %t
  }
}
my.while(%k = %lo)
cond {
  my.use %k
} do {
  my.use %k
}"#,
        expect![[r#"
            ~my.const() (literal)=0 : i32 -> %lo: i32
            ~my.for(%lo@1, %lo@1, %lo@1)
             ^(%i: i32, %sum: i32)
              ~my.launch(%sum@2)
               ^(%inner: i32, %t: index)
                ~my.use(%i@2, %inner@3, %t@3)
            ~my.while(%lo@1)
             ^(%k: i32)
              ~my.use(%k@7)
             ^(%k: i32)
              ~my.use(%k@7)
        "#]],
    );
}

#[test]
fn a_forward_reference_is_no_argument() {
    check(
        r#"
hw.module @m(in %clock : i1, out q : i8) {
  sv.always posedge %gated {
    sv.assign %q, %q : i8
  }
  %gated = comb.and %clock, %clock : i1
  %q = seq.reg %q, %clock : i8
}"#,
        expect![[r#"
            ~hw.module() sym_name="m"
             ^(%clock: i1)
              ~sv.always(%gated@5)
                ~sv.assign(%q@6, %q@6)
              ~comb.and(%clock@1, %clock@1) -> %gated: ?
              ~seq.reg(%q@6, %clock@1) -> %q: ?
        "#]],
    );
}

#[test]
fn braces_that_are_no_regions() {
    check(
        r#"
%n = my.size : index
%b = my.alloc {my.pinned} : !my.buffer{%n}
my.dispatch @kernel {
  ro %b[0 for %n] : !my.buffer{%n}
}
my.scope { my.return }"#,
        expect![[r#"
            ~my.size() -> %n: index
            ~my.alloc(%n@1) my.pinned=unit -> %b: !my.buffer
            ~my.dispatch(%b@2, %n@1, %n@1) (symbol)=@kernel
            ~my.scope()
              ~my.return()
        "#]],
    );
}

#[test]
fn successors_and_wrapped_ops() {
    check(
        r#"
my.func @f(%c: i1) {
  %v, %done = my.island after(%c) wraps "my.neg"(%c) : (i1) -> i1
  %w = my.extern "lib.neg"(%v) : (i1) -> i1
  my.branch %c, ^next(%v, %w : i1, i1), ^next
^next(%a: i1, %b: i1):
  my.return
}"#,
        expect![[r#"
            ~my.func() sym_name="f"
             ^(%c: i1)
              ~my.island(%c@1) -> %v: i1, %done: ?
                my.neg(%c@1) -> _: i1
              ~my.extern(%v@2) (literal)="lib.neg" -> %w: i1
              ~my.branch(%c@1, %v@2, %w@3) ^next1..3 ^next3..3
             ^(%a: i1, %b: i1)
              ~my.return()
        "#]],
    );
}
