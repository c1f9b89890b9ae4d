#include "Ptx.h"

#include "Chain.h"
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

void replaceAll(std::string &Text, std::string_view Old, std::string_view New) {
  for (size_t At = 0; (At = Text.find(Old, At)) != std::string::npos;
       At += New.size())
    Text.replace(At, Old.size(), New);
}

void expectNone(std::string_view Text,
                std::initializer_list<std::string_view> Words) {
  for (std::string_view Word : Words)
    if (Text.find(Word) != std::string::npos)
      expect(std::string::npos);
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
    replaceAll(Ptx, Old, New);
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

void loopOverLaunches(std::string &Ptx, const std::string &Kernel,
                      const ChainLayout &Layout) {
  // A list may write what it has read.
  replaceAll(Ptx, "ld.global.nc", "ld.global");
  const size_t Params = Ptx.find('(', findEntry(Ptx, Kernel)) + 1,
               Directives = expect(Ptx.find(')', Params)) + 1,
               Open = expect(Ptx.find('{', Directives));
  size_t End = Open + 1;
  for (int Depth = 1; Depth; ++End) {
    End = expect(Ptx.find_first_of("{}", End));
    Depth += Ptx[End] == '{' ? 1 : -1;
  }
  expectNone(Ptx, {"%envreg", "exit;", "ret.uni", "ldu.", ".shared"});
  expectNone(Ptx.substr(0, Params) + Ptx.substr(End), {"ctaid."});

  std::string Body = Ptx.substr(Open, End - Open);
  replaceAll(Body, "ret;", "bra $cuclid_return;");
  replaceAll(Body, "%ctaid.", "%cuclid_ctaid_");
  replaceAll(Body, "%nctaid.", "%cuclid_nctaid_");
  // The last first, since the name of the second begins that of the eleventh.
  for (size_t Which = Layout.Offsets.size(); Which--;) {
    const std::string Name = Kernel + "_param_" + std::to_string(Which),
                      Offset = std::to_string(Layout.Offsets[Which]);
    replaceAll(Body, '[' + Name, "[%cuclid_item+" + Offset);
    // mov.b64 %rd1, k_param_0;  =>  add.s64 %rd1, %cuclid_item, 16;
    constexpr std::string_view Move = "mov.b64";
    for (size_t Use = 0;
         (Use = Body.find(' ' + Name + ';', Use)) != std::string::npos;) {
      const size_t Start = expect(Body.rfind("mov.", Use));
      expectNone(std::string_view(Body).substr(Start, Use - Start), {";"});
      Body.replace(Use + 1, Name.size(), "%cuclid_item, " + Offset);
      Body.replace(Start, Move.size(), "add.s64");
    }
  }

  std::string Loop = std::string("\n") + helperText("chain.ptx");
  replaceAll(Loop, "@LIST_BYTES@", std::to_string(ChainLayout::ListBytes));
  replaceAll(Loop, "@ITEM_BYTES@", std::to_string(Layout.ItemBytes));
  replaceAll(Loop, "@DIRECTIVES@", Ptx.substr(Directives, Open - Directives));
  replaceAll(Loop, "@BODY@", Body);
  Ptx.replace(Params, End - Params, Loop);
}

} // namespace cuclid
