"builtin.module"() ({
  "func.func"() <{function_type = (i32, i32) -> (i1, i1), sym_name = "only_compared"}> ({
  ^bb0(%arg7: i32, %arg8: i32):
    %8 = "arith.cmpi"(%arg7, %arg8) <{predicate = 0 : i64}> : (i32, i32) -> i1
    %9 = "arith.cmpi"(%arg7, %arg8) <{predicate = 1 : i64}> : (i32, i32) -> i1
    "func.return"(%8, %9) : (i1, i1) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i32, i32) -> (i1, i32), sym_name = "also_returned"}> ({
  ^bb0(%arg5: i32, %arg6: i32):
    %5 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %6 = "arith.subi"(%arg5, %arg6) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %7 = "arith.cmpi"(%6, %5) <{predicate = 0 : i64}> : (i32, i32) -> i1
    "func.return"(%7, %6) : (i1, i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i32, i32) -> i1, sym_name = "ordered"}> ({
  ^bb0(%arg3: i32, %arg4: i32):
    %2 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %3 = "arith.subi"(%arg3, %arg4) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %4 = "arith.cmpi"(%3, %2) <{predicate = 2 : i64}> : (i32, i32) -> i1
    "func.return"(%4) : (i1) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<2x3xf32>, tensor<3xf32>, tensor<2x3xf16>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<2x3xf16>), sym_name = "ranks"}> ({
  ^bb0(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<2x3xf16>):
    %0 = "arith.maximumf"(%arg1, %arg1) <{fastmath = #arith.fastmath<none>}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
    %1 = "arith.maximumf"(%arg2, %arg2) <{fastmath = #arith.fastmath<none>}> : (tensor<2x3xf16>, tensor<2x3xf16>) -> tensor<2x3xf16>
    "func.return"(%arg0, %0, %1) : (tensor<2x3xf32>, tensor<3xf32>, tensor<2x3xf16>) -> ()
  }) : () -> ()
}) : () -> ()
