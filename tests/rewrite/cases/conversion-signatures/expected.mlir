"builtin.module"() ({
  "func.func"() <{function_type = (f32, f32) -> f32, sym_name = "area", sym_visibility = "private"}> ({
  ^bb0(%arg2: f32, %arg3: f32):
    %6 = "arith.mulf"(%arg2, %arg3) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    "func.return"(%6) : (f32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (f32, i32) -> (f32, i32), sym_name = "main"}> ({
  ^bb0(%arg0: f32, %arg1: i32):
    %0 = "arith.constant"() <{value = 5.000000e-01 : f32}> : () -> f32
    %1 = "func.call"(%arg0, %0) <{callee = @area}> : (f32, f32) -> f32
    %2 = "arith.extf"(%1) : (f32) -> f64
    %3 = "test.opaque"(%2) : (f64) -> f64
    %4 = "arith.truncf"(%3) : (f64) -> f32
    %5 = "arith.addf"(%4, %arg0) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    "func.return"(%5, %arg1) : (f32, i32) -> ()
  }) : () -> ()
}) : () -> ()
