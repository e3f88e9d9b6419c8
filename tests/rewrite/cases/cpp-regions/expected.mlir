"builtin.module"() ({
  "func.func"() <{function_type = (f32, memref<4xf32>) -> f32, sym_name = "once"}> ({
  ^bb0(%arg7: f32, %arg8: memref<4xf32>):
    %7 = "arith.constant"() <{value = 0 : index}> : () -> index
    %8 = "memref.load"(%arg8, %7) : (memref<4xf32>, index) -> f32
    %9 = "arith.addf"(%arg7, %8) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    %10 = "arith.constant"() <{value = 1 : index}> : () -> index
    %11 = "memref.load"(%arg8, %10) : (memref<4xf32>, index) -> f32
    %12 = "arith.addf"(%9, %11) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    %13 = "arith.constant"() <{value = 2 : index}> : () -> index
    %14 = "memref.load"(%arg8, %13) : (memref<4xf32>, index) -> f32
    %15 = "arith.addf"(%12, %14) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    "func.return"(%15) : (f32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i1, i32, i32) -> i32, sym_name = "negated"}> ({
  ^bb0(%arg4: i1, %arg5: i32, %arg6: i32):
    %5 = "scf.if"(%arg4) ({
      "scf.yield"(%arg6) : (i32) -> ()
    }, {
      %6 = "test.then"(%arg5) : (i32) -> i32
      "scf.yield"(%6) : (i32) -> ()
    }) : (i1) -> i32
    "func.return"(%5) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (index, i32, memref<?xi32>) -> (), sym_name = "hoist"}> ({
  ^bb0(%arg0: index, %arg1: i32, %arg2: memref<?xi32>):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "arith.constant"() <{value = 1 : index}> : () -> index
    %2 = "arith.muli"(%arg1, %arg1) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "scf.for"(%0, %arg0, %1) ({
    ^bb0(%arg3: index):
      %3 = "memref.load"(%arg2, %arg3) : (memref<?xi32>, index) -> i32
      %4 = "arith.muli"(%3, %2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      "memref.store"(%4, %arg2, %arg3) : (i32, memref<?xi32>, index) -> ()
      "scf.yield"() : () -> ()
    }) : (index, index, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
