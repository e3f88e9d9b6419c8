// The cast forgets a size. Moving it down gives each op the size back.
func.func @refine(%known: tensor<4xf32>, %any: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.cast %known : tensor<4xf32> to tensor<?xf32>
  %1 = math.exp %0 : tensor<?xf32>
  %2 = math.sqrt %1 : tensor<?xf32>
  // Why not here? Select the op below to find out.
  %3 = math.exp %any : tensor<?xf32>
  return %2, %3 : tensor<?xf32>, tensor<?xf32>
}
