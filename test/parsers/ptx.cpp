// The input is the texts of inline PTX statements, with a `#` between two.
#include "Ptx/Functions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace cuclid::ptx;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const std::vector<Binding> Operands = {
      {"=r", "out", Type{Type::Unsigned, 32}},
      {"+f", "", Type{Type::Float, 32}},
      {"=l", "", Type{Type::Pointer, 64}},
      {"r", "in", Type{Type::Signed, 32}},
      {"l", "", Type{Type::Pointer, 64}},
      {"d", "", Type{Type::Float, 64}},
      {"h", "", Type{Type::Unsigned, 16}},
      {"n", "", Type{Type::Signed, 32}, -4},
      {"0", "", Type{Type::Unsigned, 32}}};
  std::vector<Statement> Statements;
  for (StringRef Text : split(StringRef(Data, Size), '#'))
    Statements.push_back({.Text = Text.str(), .Operands = Operands});
  [[maybe_unused]] Functions Written = writeFunctions(Statements);
  assert(Written.Names.size() == Statements.size());
  return 0;
}
