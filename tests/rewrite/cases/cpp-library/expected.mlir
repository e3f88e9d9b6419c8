#map = affine_map<(d0, d1, d2)[s0] -> (d0)>
#map1 = affine_map<(d0, d1, d2)[s0] -> (d1, d2 + s0)>
"builtin.module"() ({
  "test.report"() {containers = array<i64: 12, 3, 22, -2, 3, 1, 22, 4, 5, 9, 10, 4, 1, 0, 5, 0, 9, 10, 10, 9, 1, 1, 1, 23>, language = array<i64: 2, 4, 7, 20, 6, 3, 111, 4, 3, 7, 1, 0, 1, 1531, 43, 21, 4300, 1, 4>, maps = [#map, #map1], numbers = array<i64: -128, 127, -9223372036854775807, 15, 1, 0, 1, -128, 32767, -3, 127, -128, -1, 8388608, 128, 1, 0, 1, 0, 23, 0, 1, 0, 4, 1>, texts = "1.50 true a.b b true -1005 -1005 -3 1.25 24", types = [tensor<2x3xi8>, memref<*xi8>, memref<*xi8, 3>, tensor<?xindex>, tensor<2xindex>]} : () -> ()
}) : () -> ()
