#include "TextureKinds.h"

#include <utility>

namespace cuclid {

bool TextureKinds::Bits::add(unsigned Value) {
  const Bits Old = std::exchange(*this, {InAny | Value, InAll & Value});
  return InAny != Old.InAny || InAll != Old.InAll;
}

bool TextureKinds::admit(unsigned Mode, unsigned Format) {
  const bool IsNewMode = Modes.add(Mode), IsNewFormat = Formats.add(Format);
  if (!(IsNewMode || IsNewFormat) || !std::exchange(IsUsed, false))
    return false;
  ++Latest;
  return true;
}

TextureKinds::Edition TextureKinds::use() {
  // Each is a build, so a program with ever new kinds gets the general sampler.
  constexpr Edition MostEditions = 3;
  IsUsed = Formats.InAny && Latest <= MostEditions;
  return IsUsed ? Latest : 0;
}

std::string TextureKinds::options() const {
  auto Define = [](const char *Name, unsigned Value) {
    return std::string(" -DCUCLID_") + Name + "=" + std::to_string(Value);
  };
  return Define("ANY_MODE", Modes.InAny) + Define("ALL_MODE", Modes.InAll) +
         Define("ANY_FORMAT", Formats.InAny) +
         Define("ALL_FORMAT", Formats.InAll);
}

} // namespace cuclid
