#include "Assumptions.h"

#include <cuclid/text/KernelText.h>

#include <algorithm>
#include <cstring>
#include <istream>
#include <ostream>

namespace cuclid {
using namespace text;
namespace {

constexpr unsigned BitsPerAxis = 16;

std::string joined(Cursor Tokens, const char *Between) {
  std::string Text;
  for (Word W : Tokens)
    Text.append(W).append(Between);
  return Text;
}

std::vector<Cursor> itemsOf(Cursor List) {
  std::vector<Cursor> Items;
  while (!List.done())
    Items.push_back(List.takeUntil(","));
  return Items;
}

/// The name in a parameter's declaration, such as `const T (*restrict p)[N]`.
Word nameIn(Cursor Declaration) {
  const Word *At = std::find(Declaration.begin(), Declaration.end(), "[");
  while (!isName(*--At))
    ;
  return *At;
}

std::string tableOf(const std::string &Name, std::string Bytes) {
  Bytes.resize((Bytes.size() + 3) / 4 * 4);
  std::string Text =
      "__global const uint " + Name + "[] __attribute__((aligned(256))) = {";
  for (size_t At = 0; At < Bytes.size(); At += 4) {
    uint32_t Cell = 0;
    std::memcpy(&Cell, &Bytes[At], sizeof Cell);
    Text += std::to_string(Cell) + "u,";
  }
  return Text + "}; ";
}

/// Collects insertions, none of which starts a new line.
class Editor {
public:
  void insert(Word Before, const std::string &Text) {
    Insertions[Before.data()] += Text;
  }

  /// Gives the name of a parameter of \p Function to a variable with \p Value.
  void fix(const Definition &Function, Cursor Parameter,
           const std::string &Value) {
    Cursor Body = Function.body();
    while (Body.peek() == "#") // A pragma must stay first.
      Body.takeGroup();
    insert(*Body.begin(), joined(Parameter, " ") + "= " + Value + "; ");
    insert(nameIn(Parameter), "cuclid_given_");
  }

  void restrict(Cursor Parameter) {
    if (std::find(Parameter.begin(), Parameter.end(), "restrict") ==
        Parameter.end())
      insert(nameIn(Parameter), " restrict ");
  }

  std::string apply(std::string_view Source) const {
    std::string Text;
    const char *Rest = Source.data();
    for (const auto &[At, Inserted] : Insertions) {
      Text.append(Rest, At).append(Inserted);
      Rest = At;
    }
    return Text.append(Rest, Source.data() + Source.size());
  }

private:
  std::map<const char *, std::string> Insertions;
};

} // namespace

void Assumptions::setBlock(dim3 Shape) {
  set(Block,
      (uint64_t(Shape.z) << BitsPerAxis | Shape.y) << BitsPerAxis | Shape.x);
}

static std::string extentOf(const Assumptions &Set, unsigned Axis) {
  return std::to_string(
      uint16_t(Set.Values[Assumptions::Block] >> Axis * BitsPerAxis));
}

std::string Assumptions::blockShape() const {
  return extentOf(*this, 0) + ',' + extentOf(*this, 1) + ',' +
         extentOf(*this, 2);
}

uint64_t Assumptions::brokenBy(const Assumptions &Other) const {
  uint64_t Broken = Known & ~Other.Known;
  forEachBit(Known & Other.Known, [&](unsigned Which) {
    Broken |= uint64_t(Values[Which] != Other.Values[Which]) << Which;
  });
  return Broken;
}

std::string
Assumptions::appliedTo(std::string_view Source, const Entry &Kernel,
                       const std::map<unsigned, std::string> &Tables) const {
  const KernelText Parts(Source);
  const Definition &Own = *Parts.find(Kernel.Name);
  Editor Edits;

  // What is known of an expression: its value, or that it is restrict.
  std::map<std::string, std::string> Facts;
  std::vector<Cursor> Parameters = itemsOf(Own.parameters());
  std::vector<std::string> Given;
  for (unsigned Which = 0; Which < Kernel.Args.Size; ++Which) {
    const std::string &Name = Given.emplace_back(nameIn(Parameters[Which]));
    const ArgKind Kind = Kernel.Args[Which].Kind;
    if (auto Table = Tables.find(Which); Table != Tables.end()) {
      const std::string Baked = "cuclid_table_" + Name;
      Edits.insert(Own.Tokens.front(), tableOf(Baked, Table->second));
      Facts[Name] = "(__global void *)" + Baked;
    } else if (Which < Block && has(Which)) {
      Facts[Name] = std::to_string(Values[Which]) + "UL";
    } else if (has(Apart) &&
               (Kind == ArgKind::Pointer || Kind == ArgKind::Variable)) {
      Facts[Name] = "";
    }
  }

  const Definition *Edited = &Own;
  if (Kernel.For == Target::Cpu) {
    // That kernel ends by calling one that is never inlined, which does it all.
    Cursor Body = Own.body(), Call = Body;
    while (!Body.done())
      Call = Body.takeUntil(";");
    Edited = Parts.find(Call.take());
    Parameters = itemsOf(Edited->parameters());
    Given.clear();
    for (Cursor Argument : itemsOf(Call.inside()))
      Given.push_back(joined(Argument, ""));
    for (unsigned Axis = 0; Axis < 3 && has(Block); ++Axis)
      Facts[std::string("blockDim.") + "xyz"[Axis]] = extentOf(*this, Axis);
    Edits.insert(*Own.body().begin(), "CUCLID_END_IF_DRY; ");
  } else if (has(Block)) {
    Edits.insert(Own.Tokens.front(),
                 "__attribute__((reqd_work_group_size(CUCLID_BLOCK_SHAPE))) ");
  }

  for (size_t Which = 0; Which < Given.size(); ++Which)
    if (auto Fact = Facts.find(Given[Which]); Fact == Facts.end())
      continue;
    else if (Fact->second.empty())
      Edits.restrict(Parameters[Which]);
    else
      Edits.fix(*Edited, Parameters[Which], Fact->second);
  return Edits.apply(Source);
}

std::ostream &operator<<(std::ostream &Out, const Assumptions &Set) {
  Out << Set.Known;
  forEachBit(Set.Known,
             [&](unsigned Which) { Out << ' ' << Set.Values[Which]; });
  return Out;
}

std::istream &operator>>(std::istream &In, Assumptions &Set) {
  if (In >> Set.Known)
    forEachBit(Set.Known, [&](unsigned Which) { In >> Set.Values[Which]; });
  return In;
}

} // namespace cuclid
