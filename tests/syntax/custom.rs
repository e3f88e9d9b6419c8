//! Custom syntax that a table describes has its real operands, attributes and implicit parts.

use crate::check;
use expect_test::expect;

#[test]
fn func_and_arith() {
    check(
        r#"
func.func private @ext(i32, f32 {t.flag}) -> (i1)
func.func @f(%a: i32, %v: vector<4xf32>) -> i1 attributes {t.x} {
  %c = arith.constant 255 : i8
  %s = arith.addi %a, %a overflow<nsw> : i32
  %lt = arith.cmpi slt, %a, %s : i32
  %m = arith.cmpf olt, %v, %v : vector<4xf32>
  %p = arith.select %m, %v, %v : vector<4xi1>, vector<4xf32>
  %g = constant @ext : (i32, f32) -> i1
  return %lt : i1
}"#,
        expect![[r#"
            func.func() arg_attrs=[{}, {t.flag}] sym_name="ext" sym_visibility="private"
            func.func() sym_name="f" t.x=unit
             ^(%a: i32, %v: vector<4xf32>)
              arith.constant() value=-1 : i8 -> %c: i8
              arith.addi(%a@2, %a@2) overflowFlags=#arith.overflow<nsw> -> %s: i32
              arith.cmpi(%a@2, %s@4) predicate=2 : i64 -> %lt: i1
              arith.cmpf(%v@2, %v@2) fastmath=#arith.fastmath<none> predicate=4 : i64 -> %m: vector<4xi1>
              arith.select(%m@6, %v@2, %v@2) -> %p: vector<4xf32>
              func.constant() value=@ext -> %g: (i32, f32) -> i1
              func.return(%lt@5)
        "#]],
    );
}

#[test]
fn branches() {
    check(
        r#"
func.func @f(%c: i1, %x: i32) {
  cf.cond_br %c, ^a, ^b(%x, %x : i32, i32)
^a:
  cf.switch %x : i32, [
    default: ^a,
    4: ^b(%x, %x : i32, i32),
    -1: ^a
  ]
^b(%p: i32, %q: i32):
  return
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%c: i1, %x: i32)
              cf.cond_br(%c@1, %x@1, %x@1) ^a1..1 ^b1..3
             ^()
              cf.switch(%x@1, %x@1, %x@1) ^a1..1 ^b1..3 ^a3..3 case_operand_segments=array<i32: 2, 0> case_values=dense<[4, -1]> : vector<2xi32>
             ^(%p: i32, %q: i32)
              func.return()
        "#]],
    );
}

#[test]
fn structured_control_flow() {
    check(
        r#"
func.func @f(%n: index, %c: i1, %init: f32, %t: tensor<8xf32>) {
  %sum = scf.for %i = %n to %n step %n iter_args(%acc = %init) -> f32 {
    scf.if %c {
    }
    scf.yield %acc : f32
  }
  %w = scf.while (%k = %init) : (f32) -> i1 {
    scf.condition(%c) %c : i1
  } do {
  ^bb0(%b: i1):
    scf.yield %sum : f32
  }
  %o = scf.forall (%x, %y) in (4, %n) shared_outs(%out = %t) -> tensor<8xf32> {
  }
  scf.index_switch %n
  case 2 {
    scf.yield
  }
  default {
  }
  return
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%n: index, %c: i1, %init: f32, %t: tensor<8xf32>)
              scf.for(%n@1, %n@1, %n@1, %init@1) -> %sum: f32
               ^(%i: index, %acc: f32)
                scf.if(%c@1)
                  +scf.yield()
                scf.yield(%acc@2)
              scf.while(%init@1) -> %w: i1
               ^(%k: f32)
                scf.condition(%c@1, %c@1)
               ^(%b: i1)
                scf.yield(%sum@2)
              scf.forall(%n@1, %t@1) staticLowerBound=array<i64: 0, 0> staticStep=array<i64: 1, 1> staticUpperBound=array<i64: 4, -9223372036854775808> -> %o: tensor<8xf32>
               ^(%x: index, %y: index, %out: tensor<8xf32>)
                +scf.forall.in_parallel()
              scf.index_switch(%n@1) cases=array<i64: 2>
               ^()
                +scf.yield()
               ^()
                scf.yield()
              func.return()
        "#]],
    );
}

#[test]
fn affine_maps_with_values_in_them() {
    check(
        r#"
func.func @f(%m: memref<8x8xf32>, %n: index) {
  affine.for %i = 1 to min affine_map<(d0) -> (d0, 8)>(%n) step 2 {
    %v = affine.load %m[%i + symbol(%n), %i floordiv 2] : memref<8x8xf32>
  }
  return
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%m: memref<8x8xf32>, %n: index)
              affine.for(%n@1) lowerBoundMap=affine_map<() -> (1)> step=2 : index upperBoundMap=affine_map<(d0) -> (d0, 8)>
               ^(%i: index)
                affine.load(%m@1, %i@2, %n@1) map=affine_map<(d0)[s0] -> (d0 + s0, d0 floordiv 2)> -> %v: f32
                +affine.yield()
              func.return()
        "#]],
    );
}

#[test]
fn mixed_lists_and_default_attributes() {
    check(
        r#"
func.func @f(%t: tensor<8x8xf32>, %i: index, %pad: f32) {
  %s = tensor.extract_slice %t[%i, 0] [4, 4] [1, 1] : tensor<8x8xf32> to tensor<4x4xf32>
  %v = vector.transfer_read %t[%i, %i], %pad : tensor<8x8xf32>, vector<4xf32>
  %r = linalg.matmul ins(%s, %s : tensor<4x4xf32>, tensor<4x4xf32>) outs(%s : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%t: tensor<8x8xf32>, %i: index, %pad: f32)
              tensor.extract_slice(%t@1, %i@1) static_offsets=array<i64: -9223372036854775808, 0> static_sizes=array<i64: 4, 4> static_strides=array<i64: 1, 1> -> %s: tensor<4x4xf32>
              vector.transfer_read(%t@1, %i@1, %i@1, %pad@1) in_bounds=[false] permutation_map=affine_map<(d0, d1) -> (d1)> -> %v: vector<4xf32>
              linalg.matmul(%s@2, %s@2, %s@2) -> %r: tensor<4x4xf32>
              func.return()
        "#]],
    );
}

#[test]
fn llvm_member_types() {
    check(
        r#"
llvm.func @f(%s: !llvm.struct<(ptr, array<2 x i64>)>, %x: i32) {
  %p = llvm.extractvalue %s[0] : !llvm.struct<(ptr, array<2 x i64>)>
  %n = llvm.extractvalue %s[1, 0] : !llvm.struct<(ptr, array<2 x i64>)>
  %y = llvm.add %x, %x overflow<nsw, nuw> : i32
  llvm.return
}"#,
        expect![[r#"
            llvm.func() linkage=#llvm.linkage<external> sym_name="f" unnamed_addr=0 : i64 visibility_=0 : i64
             ^(%s: !llvm.struct<(ptr, array<2 x i64>)>, %x: i32)
              llvm.extractvalue(%s@1) position=array<i64: 0> -> %p: !llvm.ptr
              llvm.extractvalue(%s@1) position=array<i64: 1, 0> -> %n: i64
              llvm.add(%x@1, %x@1) overflowFlags=3 : i32 -> %y: i32
              llvm.return()
        "#]],
    );
}

#[test]
fn stablehlo() {
    check(
        r#"
func.func @f(%x: tensor<2x3xf32>, %z: tensor<f32>) {
  %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %d = stablehlo.dot_general %x, %t, contracting_dims = [1] x [0], precision = [HIGH, HIGH] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  %s = stablehlo.slice %x [0:2, 0:3:2] : (tensor<2x3xf32>) -> tensor<2x2xf32>
  %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %m:2 = mhlo.reduce(%x init: %z), (%t init: %z) across dimensions = [0, 1] : (tensor<2x3xf32>, tensor<3x2xf32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
   reducer(%a: tensor<f32>, %b: tensor<f32>) (%c: tensor<f32>, %e: tensor<f32>) {
    mhlo.return %a, %c : tensor<f32>, tensor<f32>
  }
  %w = stablehlo.while(%i = %z) : tensor<f32>
  cond {
    %go = stablehlo.compare LT, %i, %z, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    stablehlo.return %i : tensor<f32>
  }
  return
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%x: tensor<2x3xf32>, %z: tensor<f32>)
              stablehlo.transpose(%x@1) permutation=array<i64: 1, 0> -> %t: tensor<3x2xf32>
              stablehlo.dot_general(%x@1, %t@2) dot_dimension_numbers=#stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]> precision_config=[#stablehlo<precision HIGH>, #stablehlo<precision HIGH>] -> %d: tensor<2x2xf32>
              stablehlo.slice(%x@1) limit_indices=array<i64: 2, 3> start_indices=array<i64: 0, 0> strides=array<i64: 1, 2> -> %s: tensor<2x2xf32>
              stablehlo.reduce(%x@1, %z@1) dimensions=array<i64: 1> -> %r: tensor<2xf32>
               ^(_: tensor<f32>, _: tensor<f32>)
                +stablehlo.add(_, _) -> _: tensor<f32>
                +stablehlo.return(_)
              mhlo.reduce(%x@1, %t@2, %z@1, %z@1) dimensions=dense<[0, 1]> : tensor<2xi64> -> %m#0: tensor<f32>, %m#1: tensor<f32>
               ^(%a: tensor<f32>, %c: tensor<f32>, %b: tensor<f32>, %e: tensor<f32>)
                mhlo.return(%a@7, %c@7)
              stablehlo.while(%z@1) -> %w: tensor<f32>
               ^(%i: tensor<f32>)
                stablehlo.compare(%i@10, %z@1) compare_type=#stablehlo<comparison_type FLOAT> comparison_direction=#stablehlo<comparison_direction LT> -> %go: tensor<i1>
                stablehlo.return(%go@12)
               ^(%i: tensor<f32>)
                stablehlo.return(%i@10)
              func.return()
        "#]],
    );
}

#[test]
fn tensorflow_executor_and_device() {
    check(
        r#"
func.func @f(%x: tensor<f32>, %p: tensor<i1>) {
  %out = tf_executor.graph {
    %n, %c0 = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %no, %yes, %c1 = tf_executor.Switch %n, %p, %c0 : tensor<f32>
    %b:2 = tf_executor.island(%c1) {
      tf_executor.yield %yes : tensor<f32>
    }
    tf_executor.fetch %b#0, %b#1 : tensor<f32>, !tf_executor.control
  }
  %r:2 = tf_device.replicate(%p as %same: tensor<i1>, [%x, %out] as %each: tensor<f32>) {n = 2 : i32} {
    tf_device.return %each : tensor<f32>
  }
  %sum = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<f32>
  return
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%x: tensor<f32>, %p: tensor<i1>)
              tf_executor.graph() -> %out: tensor<f32>
                tf_executor.island() -> %n: tensor<f32>, %c0: !tf_executor.control
                  tf.Neg(%x@1) -> _: tensor<f32>
                  +tf_executor.yield(_)
                tf_executor.Switch(%n@3, %p@1, %c0@3) -> %no: tensor<f32>, %yes: tensor<f32>, %c1: !tf_executor.control
                tf_executor.island(%c1@4) -> %b#0: tensor<f32>, %b#1: !tf_executor.control
                  tf_executor.yield(%yes@4)
                tf_executor.fetch(%b#0@5, %b#1@5)
              tf_device.replicate(%x@1, %out@2, %p@1) n=2 : i32 -> %r#0: tensor<f32>, %r#1: tensor<f32>
               ^(%same: tensor<i1>, %each: tensor<f32>)
                tf_device.return(%each@10)
              tfl.add(%x@1, %x@1) fused_activation_function="NONE" -> %sum: tensor<f32>
              func.return()
        "#]],
    );
}

#[test]
fn families_and_types_without_their_name() {
    check(
        r#"
func.func @f(%t: !torch.vtensor, %p: tensor<4x!tt.ptr<f16>>, %m: !ttg.memdesc<4xf16>) {
  %one = torch.constant.int 1
  %u = torch.aten.made_up.Tensor %t, %one : !torch.vtensor, !torch.int -> !torch.vtensor
  %v = tt.load %p : tensor<4x!tt.ptr<f16>>
  %token = ttg.async_copy_global_to_local %p, %m : tensor<4x!tt.ptr<f16>> -> <4xf16>
  return
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%t: !torch.vtensor, %p: tensor<4x!tt.ptr<f16>>, %m: !ttg.memdesc<4xf16>)
              torch.constant.int() value=1 : i64 -> %one: !torch.int
              torch.aten.made_up.Tensor(%t@1, %one@2) -> %u: !torch.vtensor
              tt.load(%p@1) isVolatile=false -> %v: tensor<4xf16>
              ttg.async_copy_global_to_local(%p@1, %m@1) contiguity=1 : i32 isVolatile=false -> %token: !ttg.async.token
              func.return()
        "#]],
    );
}

#[test]
fn sizes_after_types_and_tied_results() {
    check(
        r#"
func.func @f(%t: tensor<?xf32>, %n: index, %i: index) {
  %e = flow.tensor.load %t[%i] : tensor<?xf32>{%n}
  %r = flow.call @g(%t) : (tensor<?xf32>{%n}) -> %t{%i}
  return
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%t: tensor<?xf32>, %n: index, %i: index)
              flow.tensor.load(%t@1, %n@1, %i@1) -> %e: f32
              ~flow.call(%t@1, %n@1, %i@1) callee=@g -> %r: tensor<?xf32>
              func.return()
        "#]],
    );
}

#[test]
fn old_syntax() {
    check(
        r#"
func @f(%m: memref<4xf32>, %i: index) -> f32 {
  %v = load %m[%i] : memref<4xf32>
  %w = mulf %v, %v : f32
  br ^end(%w : f32)
^end(%r: f32):
  return %r : f32
}"#,
        expect![[r#"
            func.func() sym_name="f"
             ^(%m: memref<4xf32>, %i: index)
              std.load(%m@1, %i@1) -> %v: f32
              std.mulf(%v@2, %v@2) -> %w: f32
              std.br(%w@3) ^end0..1
             ^(%r: f32)
              func.return(%r@5)
        "#]],
    );
}

#[test]
fn a_misfit_falls_through_and_says_why() {
    check(
        r#"
%a = arith.constant 1 : i32
%b = arith.addi %a %a : i32
%c = stablehlo.transpose %b, axes = [0] : (i32) -> i32"#,
        expect![[r#"
            arith.constant() value=1 : i32 -> %a: i32
            ~arith.addi(%a@1, %a@1) -> %b: i32
            ~stablehlo.transpose(%b@2) axes=[0] -> %c: i32
            2:20: warning (invalid): arith.addi does not fit its syntax (expected `,`, found `%a`), so it is read by structure
            3:30: warning: stablehlo.transpose does not fit its syntax (expected `dims`, found `axes`), so it is read by structure
        "#]],
    );
}
