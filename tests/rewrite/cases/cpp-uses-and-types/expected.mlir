"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4xf32>, tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>), sym_name = "refine"}> ({
  ^bb0(%arg2: tensor<4xf32>, %arg3: tensor<?xf32>):
    %5 = "math.exp"(%arg2) <{fastmath = #arith.fastmath<none>}> : (tensor<4xf32>) -> tensor<4xf32>
    %6 = "math.sqrt"(%5) <{fastmath = #arith.fastmath<none>}> : (tensor<4xf32>) -> tensor<4xf32>
    %7 = "tensor.cast"(%6) : (tensor<4xf32>) -> tensor<?xf32>
    %8 = "math.exp"(%arg3) <{fastmath = #arith.fastmath<none>}> : (tensor<?xf32>) -> tensor<?xf32>
    "func.return"(%7, %8) : (tensor<?xf32>, tensor<?xf32>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i32) -> (i32, i32), sym_name = "order"}> ({
  ^bb0(%arg1: i32):
    %2 = "arith.constant"() <{value = 5 : i32}> : () -> i32
    %3 = "arith.muli"(%arg1, %2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %4 = "arith.subi"(%2, %3) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%3, %4) : (i32, i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (f32) -> f32, sym_name = "stores"}> ({
  ^bb0(%arg0: f32):
    %0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<f32>
    "memref.store"(%arg0, %0) : (f32, memref<f32>) -> ()
    %1 = "memref.load"(%0) : (memref<f32>) -> f32
    "func.return"(%1) : (f32) -> ()
  }) : () -> ()
}) : () -> ()
