// What a table says when people may edit its kernels and its host code. With
// this, the runtime sees what they changed, and whether the two sides still
// agree. Lines that people add to a table use `typed` and `shared`, so those
// names keep their meaning from release to release. It is C++11.
#ifndef CUCLID_EDITS_H
#define CUCLID_EDITS_H

#include "hash.h"
#include "module.h"
#include <string.h>
#include <type_traits>

namespace cuclid {

/// A kernel of the portable text as it was translated.
struct Original {
  const char *Name;
  /// Of its tokens, and of those of all that it uses.
  uint64_t Fingerprint;
  /// The faster forms that stand for that text, for messages.
  const char *Forms;
  /// The names of the parameters that the runtime supplies, between spaces.
  const char *Supplied;
};

/// A ported tree's build looks for this word.
#define CUCLID_ORIGINAL(...) {__VA_ARGS__}

/// Declares the string \p Name. A ported tree's build defines it as the text of
/// the kernel file that has this file's stem and \p Suffix.
#define CUCLID_KERNEL_FILE(Name, Suffix)                                       \
  extern "C" __attribute__((visibility("hidden")))                             \
  const char Name[] __asm__(#Name "_" CUCLID_FILE_ID)

/// Fails the build unless \p Macro still stands for the words of \p Text.
#define CUCLID_BAKED_IN_AS(Macro, Text)                                        \
  static_assert(cuclid::detail::isSpelt(CUCLID_SPELLING(Macro), Text),         \
                "the OpenCL kernels rely on " #Macro " being " Text            \
                "; port again, or edit both sides")
#define CUCLID_SPELLING(...) #__VA_ARGS__

/// A type or constant that has another name in the OpenCL text than on the
/// host. `InText` is null if several things there stem from that name.
struct Renaming {
  const char *OnHost;
  const char *InText;
};

struct Editable {
  /// One for each of the module's kernels.
  List<Original> Kernels;
  List<Renaming> Renamed;
};

enum class Sort : unsigned char { Other, Integer, Real, Pointer };

/// As much of a type as can be compared with OpenCL's.
struct HostType {
  Sort Kind;
  size_t Size;
  /// What a pointer points to, if that is a number.
  Sort Target;
  size_t TargetSize;
};

/// Something that the host code and the kernels each define for themselves.
struct Fact {
  enum Form : unsigned char { Constant, Table, Struct, Member };
  struct Measure {
    /// A constant's bits, a table's hash or a member's offset.
    uint64_t Number;
    /// Of a table, struct or member.
    size_t Size;
    Sort Kind;
  };

  Form About;
  const char *Name;
  const char *MemberName;
  Measure OnHost;
  Measure AsTranslated;
};

namespace detail {

constexpr bool isSpelt(const char *Text, const char *As) {
  return *Text == *As && (!*Text || isSpelt(Text + 1, As + 1));
}

template <class Type> constexpr Sort numberSort() {
  return std::is_floating_point<Type>::value ? Sort::Real
         : std::is_integral<Type>::value || std::is_enum<Type>::value
             ? Sort::Integer
             : Sort::Other;
}

template <class Type> constexpr HostType pointerTo() {
  return {std::is_function<Type>::value ? Sort::Other : Sort::Pointer,
          sizeof(void *), numberSort<Type>(),
          sizeof(typename std::conditional<numberSort<Type>() == Sort::Other,
                                           char, Type>::type)};
}

template <class Type> struct Describe {
  static constexpr HostType type() {
    return {numberSort<Type>(), sizeof(Type), Sort::Other, 0};
  }
};
template <class Type> struct Describe<Type *> {
  static constexpr HostType type() {
    return pointerTo<typename std::remove_all_extents<Type>::type>();
  }
};
template <class Type> struct Describe<Type *__restrict__> : Describe<Type *> {};
template <> struct Describe<decltype(nullptr)> : Describe<void *> {};
template <class Type> struct Describe<Type &> : Describe<Type *> {};
template <class Type> struct Describe<Type &&> : Describe<Type *> {};

template <class... Params> List<HostType> parameters(void (*)(Params...)) {
  static constexpr HostType Types[] = {Describe<Params>::type()..., {}};
  return {Types, sizeof...(Params)};
}

template <class Type> Fact::Measure measure(Type Value) {
  Fact::Measure Made = {0, 0, numberSort<Type>()};
  const double Real = static_cast<double>(Value);
  if (Made.Kind == Sort::Real)
    memcpy(&Made.Number, &Real, sizeof Real);
  else
    Made.Number = static_cast<uint64_t>(Value);
  return Made;
}

} // namespace detail

/// The host's side of a Binding, with its types as the host compiler sees them.
namespace typed {

template <class Signature> TypedSymbol kernel(Signature *Stub) {
  return {reinterpret_cast<const void *>(Stub), detail::parameters(Stub), 0};
}

/// The twin's definition gives the device's variable its size and first value.
template <class Type> TypedSymbol variable(Type &Twin) {
  static constexpr HostType Types[] = {detail::Describe<Type *>::type()};
  return {(const void *)__builtin_addressof(Twin), Types, sizeof Twin};
}

} // namespace typed

/// Rows of a list of facts. The numbers at the end of each are as they were
/// translated: they need no updating, and a new row can leave them out.
namespace shared {

template <class Type, class Then = int>
Fact constant(const char *Name, Type Value, Then Was = 0) {
  return {Fact::Constant, Name, nullptr, detail::measure(Value),
          detail::measure(Was)};
}

template <class Type>
Fact table(const char *Name, const Type &Items, uint64_t Hash = 0) {
  return {Fact::Table,
          Name,
          nullptr,
          {hashBytes(&Items, sizeof Items), sizeof Items, Sort::Other},
          {Hash, sizeof Items, Sort::Other}};
}

template <class Class> Fact type(const char *Name, size_t Size = 0) {
  return {Fact::Struct,
          Name,
          nullptr,
          {0, sizeof(Class), Sort::Other},
          {0, Size, Sort::Other}};
}

template <class Class, class Type>
Fact member(const char *Name, const char *MemberName, Type Class::*Place,
            size_t Offset = 0, size_t Size = 0, Sort Kind = Sort::Other) {
  // The C++ ABI of GCC and Clang makes a pointer to a member its offset.
  ptrdiff_t Now = 0;
  memcpy(&Now, &Place, sizeof Now);
  return {
      Fact::Member,
      Name,
      MemberName,
      // NOLINTNEXTLINE(bugprone-sizeof-expression): it may be a pointer.
      {static_cast<uint64_t>(Now), sizeof(Type), detail::numberSort<Type>()},
      {Offset, Size, Kind}};
}

} // namespace shared
} // namespace cuclid

#endif
