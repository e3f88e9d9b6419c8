struct ModuleOp {
  Block *getBody() { return (*this)->getRegion(0).front(); }
  template <typename Op = Operation> auto lookupSymbol(auto name) { return SymbolTable(*this).lookup<Op>(name); }
  auto begin() { return getBody()->begin(); }
  auto end() { return getBody()->end(); }
};
