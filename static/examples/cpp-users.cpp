struct DropUnreadBuffer : OpRewritePattern<memref::AllocOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(memref::AllocOp alloc,
      PatternRewriter &rewriter) const override {
    SmallVector<Operation *> users;
    for (OpOperand &use : alloc->getUses()) {
      Operation *user = use.getOwner();
      LLVM_DEBUG(llvm::dbgs() << user->getName() << "\n");
      bool writes = isa<memref::StoreOp>(user) &&
                    use.getOperandNumber() == 1;
      if (!writes && !isa<memref::DeallocOp>(user))
        return rewriter.notifyMatchFailure(
            user, "the buffer may be read");
      users.push_back(user);
    }
    for (Operation *user : users)
      rewriter.eraseOp(user);
    rewriter.eraseOp(alloc);
    return success();
  }
};
