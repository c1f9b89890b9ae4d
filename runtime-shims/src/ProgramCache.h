// Compiled programs on disk, and what is known about their use. A cache
// that cannot be read or written only costs time.
#ifndef CUCLID_RUNTIME_PROGRAMCACHE_H
#define CUCLID_RUNTIME_PROGRAMCACHE_H

#include <optional>
#include <string>

namespace cuclid {

class ProgramCache {
public:
  /// With an empty \p Folder, nothing is kept.
  explicit ProgramCache(std::string Folder, size_t MaxBytes = size_t(256) << 20)
      : Folder(std::move(Folder)), MaxBytes(MaxBytes) {}

  std::optional<std::string> load(const std::string &Key) const;
  void store(const std::string &Key, const std::string &Binary) const;

private:
  std::string pathOf(const std::string &Key) const;
  void evictLeastRecentlyUsed() const;

  std::string Folder;
  size_t MaxBytes;
};

std::string defaultCacheFolder();

} // namespace cuclid

#endif
