// 64-bit FNV-1a. Ported trees store its results, so it never changes.
#ifndef CUCLID_HASH_H
#define CUCLID_HASH_H

#include <stddef.h>
#include <stdint.h>

namespace cuclid {

constexpr uint64_t EmptyHash = 0xcbf29ce484222325, HashFactor = 0x100000001b3;

inline uint64_t hashBytes(const void *Bytes, size_t Size,
                          uint64_t Hash = EmptyHash) {
  for (size_t At = 0; At < Size; ++At)
    Hash = (Hash ^ static_cast<const unsigned char *>(Bytes)[At]) * HashFactor;
  return Hash;
}

} // namespace cuclid

#endif
