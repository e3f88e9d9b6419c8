// Order counts in a function, but not in a graph region, an unknown op or an unreachable block.
%early = arith.addi %late, %late : i8
%late = arith.constant 1 : i8
func.func @order(%c: i1) {
  %a = arith.negf %b : f32 // error: operand 0 of arith.negf (%b) is used where its definition may not have run
  %b = arith.constant 1.0 : f32
  my.graph {
    %p = arith.negf %q : f32
    %q = arith.negf %p : f32
  }
  cf.cond_br %c, ^left, ^join
^left:
  %only = arith.negf %b : f32
  cf.br ^join
^join:
  %bad = arith.negf %only : f32 // error: may not have run
  %outer = arith.addi %late, %late : i8 // error: outside func.func, which is isolated from above
  return
^never:
  %x = arith.negf %y : f32
  %y = arith.negf %x : f32
  return
}
// -----
func.func @terminators(%c: i1) {
  return // error: func.return must end its block, but scf.if follows it
  scf.if %c {
    func.return // error: func.return belongs directly in func.func, not in scf.if
  }
  %0 = arith.constant 1 : i8 // error: ends with arith.constant, which is no terminator
}
func.func @unknown_end() {
  "my.end"() : () -> ()
}
func.func @unknown_end() { // error: @unknown_end is defined twice
  func.call @nowhere() : () -> () // error: refers to @nowhere, which is not defined
  return
}
// -----
func.func @types(%i: i32, %f: f32, %v: vector<4xi32>, %m: memref<4xf32>, %n: index) {
  %0 = "arith.addi"(%i) : (i32) -> i32 // error: arith.addi has 1 operand, but takes 2
  "arith.addi"(%i, %i) : (i32, i32) -> () // error: has 0 results, but takes 1
  %1 = arith.addi %f, %f : f32 // error: operand 0 of arith.addi (%f) is f32, but must be signless or index or container of (signless or index)
  %2 = "arith.addi"(%i, %v) : (i32, vector<4xi32>) -> i32 // error: (%v) is vector<4xi32>, but operand 0 is i32 and their types must agree
  %3 = "arith.cmpi"(%v, %v) <{predicate = 0}> : (vector<4xi32>, vector<4xi32>) -> i1 // error: must be i1 in its shape
  %4 = "memref.load"(%m, %n) : (memref<4xf32>, index) -> f64 // error: must be its element type
  %5 = "arith.constant"() <{value = 1 : i8}> : () -> i16 // error: is i16, but its `value` is i8
  %6 = arith.extsi %i : i32 to i16 // error: must be wider
  %7 = arith.trunci %i : i32 to i64 // error: must be narrower
  %8 = arith.bitcast %i : i32 to f64 // error: must be as wide
  %9 = arith.sitofp %v : vector<4xi32> to vector<2xf32> // error: their shapes must agree
  // The type of %guess is inferred, so nothing is held against it.
  %guess = my.make : f32
  %10 = "arith.addi"(%guess, %i) : (f32, i32) -> i32
  return
}
// -----
func.func private @callee(i64) -> i1
func.func @signatures(%i: i32, %n: index, %c: i1) -> i64 {
  %0 = call @callee(%i) : (i32) -> i1 // error: operand 0 of func.call (%i) is i32, but argument 0 of @callee is i64
  %1 = call @callee() : () -> i1 // error: func.call passes 0 values, but @callee has 1 argument
  %w = arith.extsi %i : i32 to i64
  %2 = call @callee(%w) : (i64) -> i8 // error: result 0 of func.call is i8, but @callee gives i1
  %3 = scf.for %k = %n to %n step %n iter_args(%acc = %i) -> i32 {
    scf.yield %c : i1 // error: operand 0 of scf.yield (%c) is i1, but result 0 of scf.for is i32
  }
  %4 = scf.if %c -> i32 {
    scf.yield // error: scf.yield passes 0 values, but scf.if has 1 result
  } else {
    scf.yield %i : i32
  }
  cf.cond_br %c, ^a(%i : i32), ^b // error: is i32, but argument 0 of ^a is i64
^a(%x: i64):
  return %i : i32 // error: is i32, but result 0 of @signatures is i64
^b:
  cf.br ^a // error: cf.br passes 0 values, but ^a has 1 argument
}
"func.func"() <{function_type = (i8) -> (), sym_name = "entry"}> ({ // error: has argument 0 as i1, but its type says i8
^bb0(%a: i1):
  func.return
}) : () -> ()
// -----
func.func @tensorflow(%a: tensor<2x3xf32>, %b: tensor<4xf32>, %i: tensor<3xi32>, %ref: tensor<?x!tf_type.f32ref>, %any: tensor<*xf32>) {
  %0 = "tf.Mul"(%a, %b) : (tensor<2x3xf32>, tensor<4xf32>) -> tensor<2x3xf32> // error: their shapes do not broadcast
  %1 = "tf.Mul"(%a, %a) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<3xf32> // error: its operands broadcast to [2, 3]
  %2 = "tf.Mul"(%a, %i) : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<2x3xf32> // error: their element types must agree
  %3 = "tf.Mul"(%i, %ref) : (tensor<3xi32>, tensor<?x!tf_type.f32ref>) -> tensor<3xi32> // error: element types
  %4 = "tf.Mul"(%a, %ref) : (tensor<2x3xf32>, tensor<?x!tf_type.f32ref>) -> tensor<?x3xf32>
  %5 = "tf.Mul"(%a, %any) : (tensor<2x3xf32>, tensor<*xf32>) -> tensor<7x2x3xf32>
  %6:2 = "tf_executor.graph"() ({
    %c = tf_executor.ControlTrigger
    %m:3 = tf_executor.Merge %b, %i : (tensor<4xf32>, tensor<3xi32>) -> (tensor<*xf32>, tensor<i32>, !tf_executor.control) // error: (%i) is tensor<3xi32>, but result 0 of tf_executor.Merge is tensor<*xf32>
    %n:3 = "tf_executor.Merge"(%b, %c, %any) : (tensor<4xf32>, !tf_executor.control, tensor<*xf32>) -> (tensor<*xf32>, tensor<i32>, !tf_executor.control) // error: comes after the control operand 1
    tf_executor.fetch %any, %b, %c : tensor<*xf32>, tensor<4xf32>, !tf_executor.control // error: (%b) is tensor<4xf32>, but result 1 of tf_executor.graph is tensor<5xf32>
  }) : () -> (tensor<4xf32>, tensor<5xf32>)
  return
}
// -----// IR Dump After CSE (cse) //----- //
// A dump of one function does not have those that it calls.
func.func @dumped() {
  call @elsewhere() : () -> ()
  return
}
