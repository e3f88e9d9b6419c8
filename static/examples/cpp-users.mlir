// A buffer that is written and never read can go.
func.func @scratch(%v: f32) -> f32 {
  %unread = memref.alloc() : memref<f32>
  // Why not here? Select the op below, and go line by line.
  %read = memref.alloc() : memref<f32>
  memref.store %v, %unread[] : memref<f32>
  memref.store %v, %read[] : memref<f32>
  %0 = memref.load %read[] : memref<f32>
  memref.dealloc %unread : memref<f32>
  memref.dealloc %read : memref<f32>
  return %0 : f32
}
