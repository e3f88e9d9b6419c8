func.func @once(%x: f32, %m: memref<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %x) -> f32 {
    %v = memref.load %m[%i] : memref<4xf32>
    %next = arith.addf %sum, %v : f32
    scf.yield %next : f32
  }
  return %0 : f32
}
func.func @negated(%c: i1, %a: i32, %b: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0 = scf.if %not -> i32 {
    %1 = "test.then"(%a) : (i32) -> i32
    scf.yield %1 : i32
  } else {
    scf.yield %b : i32
  }
  return %0 : i32
}
func.func @hoist(%n: index, %a: i32, %m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %square = arith.muli %a, %a : i32
    %v = memref.load %m[%i] : memref<?xi32>
    %w = arith.muli %v, %square : i32
    memref.store %w, %m[%i] : memref<?xi32>
  }
  return
}
