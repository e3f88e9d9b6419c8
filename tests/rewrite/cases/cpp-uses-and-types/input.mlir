func.func @refine(%a: tensor<4xf32>, %d: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %1 = math.exp %0 : tensor<?xf32>
  %2 = math.sqrt %1 : tensor<?xf32>
  %3 = math.exp %d : tensor<?xf32>
  return %2, %3 : tensor<?xf32>, tensor<?xf32>
}
func.func @order(%x: i32) -> (i32, i32) {
  %c = arith.constant 5 : i32
  %0 = arith.muli %c, %x : i32
  %1 = arith.subi %c, %0 : i32
  return %0, %1 : i32, i32
}
func.func @stores(%v: f32) -> f32 {
  %dead = memref.alloc() : memref<f32>
  %live = memref.alloc() : memref<f32>
  memref.store %v, %dead[] : memref<f32>
  memref.store %v, %live[] : memref<f32>
  %0 = memref.load %live[] : memref<f32>
  memref.dealloc %dead : memref<f32>
  return %0 : f32
}
