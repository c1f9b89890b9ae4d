#include "Ptx.h"

#include "Error.h"

namespace cuclid {
namespace {

size_t expect(size_t Position) {
  if (Position == std::string::npos)
    fail(cudaErrorInvalidPtx,
         "NVIDIA's driver wrote PTX of an unexpected form; please report this "
         "with the driver's version");
  return Position;
}

size_t findEntry(const std::string &Ptx, const std::string &Kernel) {
  return expect(Ptx.find(".entry " + Kernel + "("));
}

/// The position of the name in ".ptr .SPACE .align N NAME".
size_t parameterName(const std::string &Ptx, size_t Attributes) {
  constexpr std::string_view Align = ".align ";
  return expect(Ptx.find(' ',
                         expect(Ptx.find(Align, Attributes)) + Align.size())) +
         1;
}

void removeAttributes(std::string &Ptx, size_t Attributes) {
  size_t Length = parameterName(Ptx, Attributes) - Attributes;
  Ptx.replace(Attributes, Length, Length, ' ');
}

} // namespace

void passPointersAsValues(std::string &Ptx) {
  for (size_t At = 0;
       (At = Ptx.find(".ptr .global ", At)) != std::string::npos;)
    removeAttributes(Ptx, At);
}

void useFastMath(std::string &Ptx) {
  static constexpr std::pair<std::string_view, std::string_view> Faster[] = {
      {"div.full.ftz.f32", "div.approx.ftz.f32"},
      {"ex2.approx.f32", "ex2.approx.ftz.f32"},
      {"lg2.approx.f32", "lg2.approx.ftz.f32"},
      {"sin.approx.f32", "sin.approx.ftz.f32"},
      {"cos.approx.f32", "cos.approx.ftz.f32"},
      {"sqrt.approx.f32", "sqrt.approx.ftz.f32"}};
  for (auto [Old, New] : Faster)
    for (size_t At = 0; (At = Ptx.find(Old, At)) != std::string::npos;)
      Ptx.replace(At, Old.size(), New);
}

void limitRegisters(std::string &Ptx, const std::string &Kernel,
                    unsigned PerThread) {
  size_t Body = expect(Ptx.find('{', findEntry(Ptx, Kernel)));
  Ptx.insert(Body, ".maxnreg " + std::to_string(PerThread) + "\n");
}

void makeSharedMemoryStatic(std::string &Ptx, const std::string &Kernel,
                            size_t Bytes) {
  size_t Entry = findEntry(Ptx, Kernel);
  size_t Attributes = expect(Ptx.find(".ptr .shared ", Entry));
  size_t NameAt = parameterName(Ptx, Attributes);
  std::string Operand =
      "[" + Ptx.substr(NameAt, Ptx.find_first_of(",\n)", NameAt) - NameAt) +
      "]";
  removeAttributes(Ptx, Attributes);

  // ld.param.u64 %rd2, [k_param_1];  =>  mov.u64 %rd2, cuclid_dynamic_shared;
  constexpr std::string_view Load = "ld.param";
  for (size_t Use = Entry;
       (Use = Ptx.find(Operand, Use)) != std::string::npos;) {
    Ptx.replace(Use, Operand.size(), "cuclid_dynamic_shared");
    Ptx.replace(expect(Ptx.rfind(Load, Use)), Load.size(), "mov");
  }
  Ptx.insert(expect(Ptx.find('{', Entry)) + 1,
             "\n.shared .align 16 .b8 cuclid_dynamic_shared[" +
                 std::to_string(Bytes) + "];");
}

} // namespace cuclid
