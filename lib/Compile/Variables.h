#ifndef CUCLID_COMPILE_VARIABLES_H
#define CUCLID_COMPILE_VARIABLES_H

#include "Compile/Program.h"
#include "IR/Module.h"

namespace cuclid {

/// The variables that the runtime owns, with their first bytes.
class VariableTable {
public:
  explicit VariableTable(const ir::Module &M);

  unsigned indexOf(const ir::Var *V) const { return Indices.at(V); }

  std::vector<Program::Variable> Rows;

private:
  void write(const ir::Expr *Value, uint64_t Offset,
             Program::Variable &Row) const;

  llvm::DenseMap<const ir::Var *, unsigned> Indices;
};

} // namespace cuclid

#endif
