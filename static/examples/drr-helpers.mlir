// An unsigned remainder by a power of two is a mask.
func.func @buckets(%hash: i32) -> (i32, i32) {
  %c64 = arith.constant 64 : i32
  %c48 = arith.constant 48 : i32
  %slot = arith.remui %hash, %c64 : i32
  // Why not here? Select the op below, and go line by line.
  %shard = arith.remui %hash, %c48 : i32
  return %slot, %shard : i32, i32
}
