#include "Port/Cache.h"
#include "Driver/Failure.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cuclid {

// Only the program that wrote a result reads it, so it is just its fields in a
// row, after a digest of them.

static void fields(auto &Each, PortedUnit::Input &V) { Each(V.Path, V.Digest); }
static void fields(auto &Each, HostCode::File &V) { Each(V.Path, V.Text); }
static void fields(auto &Each, Reading::Edit &V) {
  Each(V.At, V.Text, V.IsInMacro);
}
static void fields(auto &Each, Reading::Include &V) {
  Each(V.At, V.Name, V.IsAngled, V.Path, V.IsCarried);
}
static void fields(auto &Each, Reading &V) {
  Each(V.Path, V.Digest, V.IsSystem, V.Edits, V.Skipped, V.Includes);
}
static void fields(auto &Each, Readings &V) {
  Each(V.Files, V.Forced, V.DefinesMain);
}
static void fields(auto &Each, KernelPart &V) {
  Each(V.Name, V.Text, V.Origin, V.Line, V.IsMacro, V.IsOption, V.IsCostly,
       V.IsGuarded, V.NeedsDouble, V.Uses, V.Words);
}
static void fields(auto &Each, RelocatableUnit &V) {
  Each(V.Source, V.Arch, V.FastMath, V.FuseMultiplyAdd, V.Text, V.Id);
}
static void fields(auto &Each, PortedUnit &V) {
  Each(V.Facts, V.Read, V.CarriedLibraries, V.CudaLibraries, V.Prologue,
       V.Table, V.KernelHeading, V.Parts, V.Variants, V.Device);
}

namespace {

/// Copies values to or from bytes, as \p Bytes decides.
template <class Bytes> struct Copier : Bytes {
  void operator()(auto &...Values) { (copy(Values), ...); }

  template <class T> void copy(T &Value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      Bytes::transfer(&Value, sizeof Value);
    } else if constexpr (std::ranges::range<T>) {
      size_t Size = Value.size();
      copy(Size);
      Value.resize(Size);
      if constexpr (std::is_same_v<T, std::string>)
        Bytes::transfer(Value.data(), Size);
      else
        for (auto &Item : Value)
          copy(Item);
    } else {
      fields(*this, Value);
    }
  }
};

struct Packing {
  void transfer(const void *From, size_t Size) {
    Text.append(static_cast<const char *>(From), Size);
  }
  std::string Text;
};

struct Unpacking {
  void transfer(void *To, size_t Size) {
    std::memcpy(To, Rest.data(), Size);
    Rest = Rest.drop_front(Size);
  }
  StringRef Rest;
};

} // namespace

constexpr size_t DigestLength = 32;

/// Null if the file is missing or damaged.
static std::unique_ptr<MemoryBuffer> readResult(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File || (*File)->getBuffer().take_front(DigestLength) !=
                   digest((*File)->getBuffer().substr(DigestLength)))
    return nullptr;
  return std::move(*File);
}

UnitCache::UnitCache(std::string Folder, const Toolkit &Kit)
    : Folder(std::move(Folder)),
      Version(Kit.Executable + versionOfFile(Kit.Executable)) {}

Error UnitCache::open() {
  if (Error E = Lock.acquire(pathOf("")))
    return E;
  for (const char *Variable : {"XDG_CACHE_HOME", "TMPDIR"})
    setenv(Variable, Folder.c_str(), /*replace=*/1);
  const std::string Ignore = joinPath(Folder, ".gitignore");
  return sys::fs::exists(Ignore) ? Error::success() : writeFile(Ignore, "*\n");
}

std::string UnitCache::keyOf(StringRef Description) {
  return Keys.insert(digest(Version + Description.str())).first->first().str();
}

bool UnitCache::isCurrent(StringRef Key) {
  const auto File = readResult(pathOf(Key));
  if (!File)
    return false;
  PortedUnit Unit;
  Copier<Unpacking> Read{{File->getBuffer().substr(DigestLength)}};
  Read(Unit.HasFailed, Unit.Inputs);
  return !Unit.HasFailed &&
         all_of(Unit.Inputs, [&](const PortedUnit::Input &Input) {
           auto [Known, IsNew] = Digests.try_emplace(Input.Path);
           if (IsNew)
             Known->second = digestFile(Input.Path);
           return Known->second == Input.Digest;
         });
}

std::string UnitCache::versionOf(StringRef Key) const {
  return digestFile(pathOf(Key));
}

Error UnitCache::save(StringRef Key, PortedUnit Unit) const {
  Copier<Packing> Write;
  Write(Unit.HasFailed, Unit.Inputs);
  // Loading passes over the inputs, which are most of a small result.
  size_t End = Write.Text.size();
  Write(Unit, End);
  return writeFile(pathOf(Key), digest(Write.Text) + Write.Text);
}

Expected<PortedUnit> UnitCache::load(StringRef Key) const {
  const auto File = readResult(pathOf(Key));
  if (!File)
    return failure("'" + pathOf(Key) + "' is damaged", "port again");
  const StringRef Bytes = File->getBuffer().substr(DigestLength);
  PortedUnit Unit;
  size_t Start = 0;
  Copier<Unpacking>{{Bytes}}(Unit.HasFailed);
  Copier<Unpacking>{{Bytes.take_back(sizeof Start)}}(Start);
  Copier<Unpacking>{{Bytes.substr(Start)}}(Unit);
  return Unit;
}

void UnitCache::prune() const {
  for (const std::string &Name : listFolder(pathOf("")))
    if (!Keys.contains(Name))
      std::ignore = sys::fs::remove(pathOf(Name));
}

} // namespace cuclid
