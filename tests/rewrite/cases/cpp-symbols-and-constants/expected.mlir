"builtin.module"() ({
  "func.func"() <{function_type = (i32, i32) -> i32, sym_name = "first", sym_visibility = "private"}> ({
  ^bb0(%arg3: i32, %arg4: i32):
    "func.return"(%arg3) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i32) -> i32, sym_name = "outside", sym_visibility = "private"}> ({
  }) : () -> ()
  "func.func"() <{function_type = (i32, i32) -> (i32, i32), sym_name = "calls"}> ({
  ^bb0(%arg1: i32, %arg2: i32):
    %5 = "func.call"(%arg1) <{callee = @outside}> : (i32) -> i32
    "func.return"(%arg1, %5) : (i32, i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (index) -> (tensor<2x2xf32>, f32, f32, tensor<3xi8>), sym_name = "constants"}> ({
  ^bb0(%arg0: index):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = dense<[[-1.500000e+00, 2.000000e+00], [-0.000000e+00, -4.250000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
    %2 = "arith.constant"() <{value = -0.000000e+00 : f32}> : () -> f32
    %3 = "tensor.extract"(%1, %arg0, %0) : (tensor<2x2xf32>, index, index) -> f32
    %4 = "arith.constant"() <{value = dense<[32, 16, 60]> : tensor<3xi8>}> : () -> tensor<3xi8>
    "func.return"(%1, %2, %3, %4) : (tensor<2x2xf32>, f32, f32, tensor<3xi8>) -> ()
  }) : () -> ()
}) : () -> ()
