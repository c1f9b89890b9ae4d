// What translated code tells the runtime about its kernels and variables.
// All of it is constant data, written by the translator.
#ifndef CUCLID_MODULE_H
#define CUCLID_MODULE_H

#include <stddef.h>

namespace cuclid {

/// How the threads of a block meet at barriers, votes and shuffles.
/// `Resumable` is only a text: a second one for `Portable`, which has the
/// kernels whose masked form some drivers or block shapes cannot run.
enum class Target : unsigned char { Portable, Native, Cpu, Resumable };
constexpr unsigned TargetCount = 4;

/// What the runtime passes for one parameter of an OpenCL kernel.
enum class ArgKind : unsigned char {
  Value,         ///< The `Size` bytes of launch argument `Index`.
  Pointer,       ///< Launch argument `Index`, a device pointer.
  Indirect,      ///< A `__global` copy of the `Size` bytes of argument `Index`.
  Variable,      ///< The address of the module's variable `Index`.
  DynamicShared, ///< `__local` memory of the launch's dynamic size.
  Log,           ///< The buffer for printf, assert and traps.
  Heap,          ///< The heap behind device malloc.
  Halvings,      ///< A uint: 2 to this many work-items share each block.
};

/// Does it come from the runtime, and not from the launch's arguments?
constexpr bool isSupplied(ArgKind Kind) {
  return Kind != ArgKind::Value && Kind != ArgKind::Pointer &&
         Kind != ArgKind::Indirect;
}

/// A constant array.
template <class Element> struct List {
  const Element *Data = nullptr;
  size_t Size = 0;

  constexpr List() = default;
  template <size_t Length>
  constexpr List(const Element (&Array)[Length]) : Data(Array), Size(Length) {}
  constexpr List(const Element *Data, size_t Size) : Data(Data), Size(Size) {}
  constexpr const Element *begin() const { return Data; }
  constexpr const Element *end() const { return Data + Size; }
  constexpr const Element &operator[](size_t Index) const {
    return Data[Index];
  }
};

struct Arg {
  static constexpr unsigned LastStride = 15;

  constexpr Arg(ArgKind Kind, unsigned Index = 0, unsigned Size = 0,
                bool IsFlag = false, unsigned short Strides = 0)
      : Kind(Kind), IsFlag(IsFlag), Strides(Strides), Index(Index), Size(Size) {
  }

  ArgKind Kind;
  /// For a Pointer or Variable of an entry that `IsContained`: each store
  /// through it is to one word for the grid or the block.
  bool IsFlag;
  /// For a Value of such an entry: a bit for each 8 bytes that may be added to
  /// a pointer. The last stands for all the rest.
  unsigned short Strides;
  unsigned Index;
  /// For a Pointer or Variable of such an entry: each store through it covers
  /// aligned pieces of this many bytes; 0 if there is none.
  unsigned Size;
};
static_assert(sizeof(Arg) == 12, "built programs share the installed runtime");

/// One kernel's OpenCL function for one target.
struct Entry {
  enum Trait : unsigned {
    /// Its results are the same if what is `Fixable`, and the block's shape,
    /// are compiled in.
    Specialises = 1,
    /// So they are if pointers to distinct allocations are `restrict`.
    Restricts = 2,
    /// Its lanes meet in the slots of warp_portable.cl.
    HasSlots = 4,
    /// It asks to have a loop unrolled whole whose length is not yet known, so
    /// a large constant could keep the driver busy for minutes.
    UnrollsOpenly = 8,
    /// Its native text is the portable one with the fusions spelt out.
    OnlyFuses = 16,
    /// It reaches memory through its Pointers and Variables alone, and would do
    /// the same with a replica of that memory at another address.
    IsContained = 32,
    /// It is contained, and may make atomic updates through one of those.
    HasAtomics = 64,
    /// It is contained and specialises, and its threads never meet. So a loop
    /// around it would do what several launches do.
    Chains = 128,
  };
  static constexpr unsigned MostFixable = 62;

  Target For;  ///< Build with this target's macro, and launch in its geometry.
  Target Text; ///< The text that holds it: targets share kernels that agree.
  const char *Name;
  List<Arg> Args;
  unsigned LocalBytes; ///< Static `__local` memory, the translator's included.
  unsigned Traits;
  /// A bit for each of the first `Args` that is an integer or a `__constant__`
  /// table.
  unsigned long long Fixable;
};

struct Kernel {
  const char *LinkName;
  const char *Name;     ///< As the author would write it, for messages.
  unsigned MaxThreads;  ///< From `__launch_bounds__`, or 0.
  unsigned SharedBytes; ///< Static `__shared__` memory, as CUDA counts it.
  bool NeedsDouble;
  List<Entry> Entries;
  /// If it has `_system` atomics, its "FILE:LINE"; otherwise null.
  const char *SystemAtomicsAt;
  /// Over 1, its masked form counts on `blockDim.x` being a multiple of this.
  /// Other blocks run the resumable text.
  unsigned RowMultiple;
};

/// The 8 bytes at `Offset` start as the address of a variable, plus `Addend`.
struct Relocation {
  size_t Offset;
  unsigned Variable;
  ptrdiff_t Addend;
};

/// A `__device__`, `__constant__` or `__managed__` variable, a static local,
/// or a literal whose address is stored.
struct Variable {
  const char *LinkName;
  size_t Size;
  size_t Align;
  bool IsManaged;
  List<unsigned char> Initial; ///< The first bytes; the rest start as zero.
  List<Relocation> Relocations;
};

// Where people may edit the kernels, cuclid/edits.h defines these.
struct Editable;
struct Fact;
struct HostType;

/// The device code of one file, or of all the files of one device link.
struct Module {
  const char *Name;              ///< The source file's, for messages.
  const char *Text[TargetCount]; ///< OpenCL C by target, or null.
  bool FastMath;
  List<Kernel> Kernels;
  List<Variable> Variables;
  unsigned Arch;         ///< The `__CUDA_ARCH__` that it was translated with.
  const Editable *Edits; ///< Null unless the text comes from files.
};

/// A stub with the types of its parameters; or a variable's twin with the type
/// of its address, and its size.
struct TypedSymbol {
  const void *Host;
  List<HostType> Types;
  size_t Bytes;
};

/// Ties a kernel's host stub, or a variable's host twin, to its link name.
struct Binding {
  constexpr Binding(const void *Host, const char *LinkName)
      : Host(Host), LinkName(LinkName), Typed{nullptr, {}, 0} {}
  constexpr Binding(TypedSymbol Typed, const char *LinkName)
      : Host(Typed.Host), LinkName(LinkName), Typed(Typed) {}

  const void *Host;
  const char *LinkName;
  TypedSymbol Typed;
};

/// Makes a file's device code known for the life of this object. The files
/// of one device link share their \p Code.
///
/// The tag changes with the layout of the tables above, so that an object never
/// links with a runtime that would misread them.
class __attribute__((visibility("default"), abi_tag("tables3"))) Registration {
public:
  Registration(const Module *Code, List<Binding> Bindings,
               List<Fact> Facts = {});
  Registration(const Registration &) = delete;
  Registration &operator=(const Registration &) = delete;
  ~Registration();
};

/// Where the `__managed__` variable \p LinkName lives, for host and device
/// alike, until the process ends. The symbol API takes this address for it.
__attribute__((visibility("default"))) void *
managedAddress(const Module *Code, const char *LinkName);

} // namespace cuclid

#endif
