// A module's reference, loaded: the code and the description that lib/Verify
// made of it.
#ifndef CUCLID_VERIFY_IMAGE_H
#define CUCLID_VERIFY_IMAGE_H

#include "Finding.h"
#include "Types.h"

#include <cuclid/reference/protocol.h>

#include <deque>
#include <unordered_map>

namespace cuclid::verify {

namespace protocol = __cuclid_reference;

/// A place where the reference calls the verifier.
struct Site {
  unsigned File, Line, Column;
  unsigned Flags;
  unsigned Size, Alignment; ///< Of an access.
  /// For each byte of a store: `f`loat, `d`ouble, `p`ointer, `i`nteger, `.` for
  /// padding or `?`. May be empty.
  std::string Pattern;

  bool is(unsigned AnyOf) const { return Flags & AnyOf; }
};

/// A parameter or a variable.
struct Declaration {
  std::string Name;
  const Type *Of;
};

struct Global {
  std::string LinkName;
  size_t Size = 0;
  bool IsConstant = false, HoldsPointers = false;
  char *Native = nullptr; ///< Its first value, unless that is all zeros.
  Place Where;
  std::optional<Declaration> Declared; ///< Literals and vtables have none.
  std::optional<size_t> Window;        ///< If it is shared memory.
  /// For a vtable, the ids that objects hold, and the offsets that they mean.
  std::vector<std::pair<uintptr_t, size_t>> Aliases;
};

struct KernelImage {
  Place Where;
  std::vector<Declaration> Parameters;
  void (*Entry)(const void *const *Arguments);
  std::vector<size_t> Globals; ///< Those that it may use.
  size_t FrameBytes;           ///< The variables of all its functions.
  bool HasReals;               ///< It computes in floating point.
};

class Image {
public:
  /// Throws a Finding if it cannot be loaded.
  explicit Image(std::string_view Library);
  Image(const Image &) = delete;
  Image &operator=(const Image &) = delete;

  Place placeOf(unsigned Index) const {
    const Site &At = Sites[Index];
    return {Files[At.File], At.Line, At.Column};
  }

  /// What the reference has in place of \p Word of the device's: the same,
  /// unless that is the id of a method. Ids are hashes, so nothing else is one.
  uint64_t ownForm(uint64_t Word) const {
    auto Found = Methods.find(Word);
    return Found == Methods.end() ? Word : Found->second;
  }
  void convertToOwnForm(std::vector<char> &Bytes) const;

  std::vector<std::string> Files;
  std::vector<Site> Sites;
  std::vector<Global> Globals;
  std::map<std::string, KernelImage> Kernels;
  /// The code that a function pointer's value stands for.
  std::unordered_map<uintptr_t, void *> Functions;
  /// Where the code looks for the address of each declared global.
  uintptr_t *Addresses = nullptr;
  /// Where it reads its coordinates.
  uint3 *ThreadIdx = &Unread, *BlockIdx = &Unread, *BlockDim = &Unread,
        *GridDim = &Unread;

private:
  std::unordered_map<uint64_t, uintptr_t> Methods;
  std::deque<Type> Types;
  uint3 Unread{};
};

} // namespace cuclid::verify

#endif
