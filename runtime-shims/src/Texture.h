// Textures and surfaces. Kernels sample in software, from plain memory, as the
// descriptors of cuclid/texture/descriptor.h tell them.
#ifndef CUCLID_RUNTIME_TEXTURE_H
#define CUCLID_RUNTIME_TEXTURE_H

#include "Memory.h"

#include <optional>

namespace cuclid {

/// A surface is one too, whose way of sampling nothing reads.
struct Texture {
  /// Fails if these make no texture.
  Texture(Device &Owner, const cudaResourceDesc &Resource,
          const cudaTextureDesc &Sampling,
          const cudaResourceViewDesc *View = nullptr);

  /// What kernels are given.
  cudaTextureObject_t object() const { return uintptr_t(Descriptors->Address); }
  /// Makes sure that kernels can sample it. Call it before any may get it.
  void announce() const;
  /// Keeps the descriptors for the kernels that are already on their way.
  void retire() const;

  Device &Owner;
  const cudaResourceDesc Resource;
  const cudaTextureDesc Sampling;
  std::optional<cudaResourceViewDesc> View;
  std::shared_ptr<Allocation> Descriptors;
  /// The mode and format of each level.
  std::vector<std::pair<unsigned, unsigned>> Kinds;
};

/// What a texture or surface reference is bound to on one device.
struct BoundReference {
  /// The reference's device variable. It goes when its library is unloaded.
  std::weak_ptr<Allocation> Variable;
  const textureReference *Settings; ///< Null for a surface, or if unbound.
  std::shared_ptr<Texture> Current;
  bool IsPublished;
};

/// Tells a kernel of its references that have been bound, or whose settings the
/// program has changed, since they were last used.
void publishReferences(Device &On, const void *Stub);
void forgetUnloadedReferences();

} // namespace cuclid

#endif
