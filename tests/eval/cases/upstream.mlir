// 127; 1 => -128; poison; -128
// -1; 1 => 0; 0; poison
func.func @wrapping(%a: i8, %b: i8) -> (i8, i8, i8) {
  %0 = arith.addi %a, %b : i8
  %1 = arith.addi %a, %b overflow<nsw> : i8
  %2 = arith.addi %a, %b overflow<nuw> : i8
  return %0, %1, %2 : i8, i8, i8
}
// -----
// -7; 2 => -3; -4; 124; poison; -28
// 1; 8 => 0; 0; 0; poison; poison
// 1; 0 => Undefined: arith.divsi divides by zero
// -128; -1 => Undefined: arith.divsi divides the least integer by -1
// 1; poison => Undefined: arith.divsi divides by poison
func.func @division(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8) {
  %0 = arith.divsi %a, %b : i8
  %1 = arith.floordivsi %a, %b : i8
  %2 = arith.divui %a, %b : i8
  %3 = arith.divsi %a, %b exact : i8
  %4 = arith.shli %a, %b : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}
// -----
// 2049.0 => 2048.0; 2050.0; poison; 2049.0
// 1e9 => inf; inf; poison; 1000000000.0
// nan => NaN; NaN; poison; poison
// -3.9 => -3.9; -3.898; -3; -3.9
func.func @rounding(%x: f32) -> (f16, f16, i8, f32) {
  %0 = arith.truncf %x : f32 to f16
  %1 = arith.truncf %x upward : f32 to f16
  %2 = arith.fptosi %x : f32 to i8
  %3 = arith.maximumf %x, %x fastmath<nnan> : f32
  return %0, %1, %2, %3 : f16, f16, i8, f32
}
// -----
// Through an f64 it would round to a tie, and then down.
// 9007199791611905 => 9007200000000000.0; 1509949441
func.func @rounded_once(%n: i64) -> (f32, i32) {
  %0 = arith.sitofp %n : i64 to f32
  %1 = arith.bitcast %0 : f32 to i32
  return %0, %1 : f32, i32
}
// -----
// 12; 18 => 6
// poison; 1 => Undefined: cf.cond_br branches on poison
func.func @gcd(%a: index, %b: index) -> index {
  %zero = index.constant 0
  cf.br ^test(%b, %a : index, index)
^test(%x: index, %y: index):
  %done = index.cmp eq(%y, %zero)
  cf.cond_br %done, ^end, ^turn
^turn:
  %rest = index.remu %x, %y
  cf.br ^test(%y, %rest : index, index)
^end:
  return %x : index
}
// -----
// 5 => 120
// -1 => Assertion: cf.assert fails: negative
// 1000 => Limit: scf.if is inside more than 400 calls and regions
func.func @factorial(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %valid = arith.cmpi sge, %n, %zero : i32
  cf.assert %valid, "negative"
  %done = arith.cmpi eq, %n, %zero : i32
  %r = scf.if %done -> i32 {
    scf.yield %one : i32
  } else {
    %less = arith.subi %n, %one : i32
    %rest = func.call @factorial(%less) : (i32) -> i32
    %product = arith.muli %n, %rest : i32
    scf.yield %product : i32
  }
  return %r : i32
}
// -----
// => Limit: cf.br takes the evaluation beyond its limit of 5000000 units of work
func.func @endless() {
  cf.br ^again
^again:
  cf.br ^again
}
// -----
// 3 => [poison, poison, poison]
// -3 => Undefined: tensor.empty has a negative size
// 100000000 => Limit: tensor.empty needs a tensor of over 67108864 elements or 64 dimensions
func.func @empty(%n: index) -> tensor<?xf32> {
  %0 = tensor.empty(%n) : tensor<?xf32>
  return %0 : tensor<?xf32>
}
// -----
// [[1, 2, 3], [4, 5, 6]]; 1 => [[1, 2, 3], [4, 5, 2]]; [3, 2]
// [[1, 2, 3], [4, 5, 6]]; 3 => Undefined: memref.load is out of bounds: index [0, 3] in shape [2, 3]
func.func @views(%m: memref<2x3xi32>, %i: index) -> (memref<2x3xi32>, memref<2xi32, strided<[3], offset: 2>>) {
  %c0 = arith.constant 0 : index
  %column = memref.subview %m[0, 2] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 2>>
  %x = memref.load %m[%c0, %i] : memref<2x3xi32>
  affine.store %x, %column[1] : memref<2xi32, strided<[3], offset: 2>>
  return %m, %column : memref<2x3xi32>, memref<2xi32, strided<[3], offset: 2>>
}
// -----
// => Undefined: memref.load uses memory that is freed
func.func @freed() -> i8 {
  %m = memref.alloc() : memref<i8>
  memref.dealloc %m : memref<i8>
  %x = memref.load %m[] : memref<i8>
  return %x : i8
}
// -----
// 7 => 12; 1; 3
memref.global "private" constant @table : memref<8xindex> = dense<[1, 2, 3, 4, 5, 6, 7, 8]>
func.func @affine(%n: index) -> (index, index, index) {
  %zero = arith.constant 0 : index
  %table = memref.get_global @table : memref<8xindex>
  %sum = affine.for %i = 0 to min affine_map<(d0) -> (d0, 5)>(%n) step 2 iter_args(%s = %zero) -> index {
    %x = affine.load %table[%i + 1] : memref<8xindex>
    %next = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%s, %x)
    affine.yield %next : index
  }
  %parts:2 = affine.delinearize_index %n into (2, 4) : index, index
  return %sum, %parts#0, %parts#1 : index, index, index
}
// -----
// [1, 2, 3, 4] => [[0, 1, 2], [3, 4, 5]]; [[4, 3], [2, 1]]; [[[1, 2, 3]], [[4, 9, 9]]]
func.func @tensors(%v: tensor<4xindex>) -> (tensor<2x3xindex>, tensor<2x2xindex>, tensor<2x1x3xindex>) {
  %padded = tensor.pad %v low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<4xindex> to tensor<6xindex>
  %rows = tensor.expand_shape %padded [[0, 1]] output_shape [2, 3] : tensor<6xindex> into tensor<2x3xindex>
  %empty = tensor.empty() : tensor<2x2xindex>
  %turned = scf.forall (%i, %j) in (2, 2) shared_outs(%out = %empty) -> tensor<2x2xindex> {
    %from = affine.apply affine_map<(d0, d1) -> (3 - 2 * d0 - d1)>(%i, %j)
    %one = tensor.extract_slice %v[%from] [1] [1] : tensor<4xindex> to tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i, %j] [1, 1] [1, 1] : tensor<1xindex> into tensor<2x2xindex>
    }
  }
  %nine = arith.constant 9 : index
  %tiles = tensor.empty() : tensor<2x3xindex>
  %packed = linalg.pack %v padding_value(%nine : index) inner_dims_pos = [0] inner_tiles = [3] into %tiles : tensor<4xindex> -> tensor<2x3xindex>
  %grown = tensor.expand_shape %packed [[0], [1, 2]] output_shape [2, 1, 3] : tensor<2x3xindex> into tensor<2x1x3xindex>
  return %rows, %turned, %grown : tensor<2x3xindex>, tensor<2x2xindex>, tensor<2x1x3xindex>
}
// -----
// A sum that starts from what nothing has written.
// [1, 2] => poison; -3.0
func.func @unfilled(%v: tensor<2xf32>) -> (tensor<f32>, tensor<f32>) {
  %empty = tensor.empty() : tensor<f32>
  %0 = linalg.dot ins(%v, %v : tensor<2xf32>, tensor<2xf32>) outs(%empty : tensor<f32>) -> tensor<f32>
  %zero = arith.constant 0.0 : f32
  %filled = linalg.fill ins(%zero : f32) outs(%empty : tensor<f32>) -> tensor<f32>
  %1 = linalg.reduce { arith.subf } ins(%v : tensor<2xf32>) outs(%filled : tensor<f32>) dimensions = [0]
  return %0, %1 : tensor<f32>, tensor<f32>
}
// -----
// => Unsupported: acme.twice cannot be evaluated: irscope does not know what it computes
func.func @unknown(%x: i32) -> i32 {
  %0 = "acme.twice"(%x) : (i32) -> i32
  return %0 : i32
}
// -----
// => Unsupported: arith.constant has a constant whose numbers are not known: dense_resource<__elided__> : tensor<2xf32>
func.func @elided() -> tensor<2xf32> {
  %0 = arith.constant dense_resource<__elided__> : tensor<2xf32>
  return %0 : tensor<2xf32>
}
