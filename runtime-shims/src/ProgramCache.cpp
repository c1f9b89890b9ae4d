// A file holds a line with the hash of the binary, then the whole key, then the
// binary. So neither a collision of names nor a damaged file reaches a driver.
#include "ProgramCache.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <unistd.h>
#include <vector>

namespace cuclid {
namespace {

namespace fs = std::filesystem;

std::string hashOf(const std::string &Bytes) {
  return std::to_string(std::hash<std::string>()(Bytes));
}

} // namespace

std::string ProgramCache::pathOf(const std::string &Key) const {
  return Folder + "/" + hashOf(Key);
}

std::optional<std::string> ProgramCache::load(const std::string &Key) const {
  if (Folder.empty())
    return std::nullopt;
  std::ifstream File(pathOf(Key), std::ios::binary);
  std::string Hash;
  std::getline(File, Hash);
  std::ostringstream Rest;
  Rest << File.rdbuf();
  std::string Contents = Rest.str();
  if (Contents.compare(0, Key.size(), Key) != 0 ||
      hashOf(Contents.erase(0, Key.size())) != Hash)
    return std::nullopt;
  std::error_code Ignored;
  fs::last_write_time(pathOf(Key), fs::file_time_type::clock::now(), Ignored);
  return Contents;
}

void ProgramCache::store(const std::string &Key,
                         const std::string &Binary) const {
  if (Folder.empty() || Binary.empty())
    return;
  std::error_code Ignored;
  fs::create_directories(Folder, Ignored);
  fs::permissions(Folder, fs::perms::owner_all, Ignored);
  std::string Partial = pathOf(Key) + "." + std::to_string(gettid());
  std::ofstream(Partial, std::ios::binary) << hashOf(Binary) << '\n'
                                           << Key << Binary;
  const bool IsNew = !fs::exists(pathOf(Key), Ignored);
  fs::rename(Partial, pathOf(Key), Ignored);
  if (IsNew)
    evictLeastRecentlyUsed();
}

void ProgramCache::evictLeastRecentlyUsed() const {
  std::error_code Ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> Files;
  for (const fs::directory_entry &File :
       fs::directory_iterator(Folder, Ignored))
    Files.emplace_back(File.last_write_time(Ignored), File.path());
  std::sort(Files.rbegin(), Files.rend());
  // This bounds their number too, and so the time that listing them takes.
  const size_t LeastBytes = MaxBytes / 4096;
  size_t Total = 0;
  for (const auto &[Time, Path] : Files) {
    std::error_code Vanished;
    size_t Size = fs::file_size(Path, Vanished);
    if (!Vanished && (Total += std::max(Size, LeastBytes)) > MaxBytes)
      fs::remove(Path, Ignored);
  }
}

std::string defaultCacheFolder() {
  if (const char *Caches = std::getenv("XDG_CACHE_HOME"); Caches && *Caches)
    return std::string(Caches) + "/cuclid/kernels";
  if (const char *Home = std::getenv("HOME"); Home && *Home)
    return std::string(Home) + "/.cache/cuclid/kernels";
  return "";
}

} // namespace cuclid
