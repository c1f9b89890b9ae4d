// The API for texture and surface objects, and for the removed references.
#include "Runtime.h"

#include <cstring>

using namespace cuclid;

namespace {

unsigned long long create(const cudaResourceDesc &Resource,
                          const cudaTextureDesc &Sampling,
                          const cudaResourceViewDesc *View) {
  const bool IsLinear = Resource.resType == cudaResourceTypeLinear;
  if (IsLinear || Resource.resType == cudaResourceTypePitch2D)
    require(uintptr_t(IsLinear ? Resource.res.linear.devPtr
                               : Resource.res.pitch2D.devPtr) %
                AllocationAlignment ==
            0);
  auto Made =
      std::make_shared<Texture>(currentDevice(), Resource, Sampling, View);
  runtime().Textures.Objects.emplace(Made->object(), Made);
  return Made->object();
}

cudaError_t destroy(unsigned long long Object) {
  return api([&] {
    if (!Object)
      return;
    runtime().Textures[Object]->retire();
    runtime().Textures.remove(Object);
  });
}

cudaTextureDesc samplingOf(const textureReference *Settings) {
  cudaTextureDesc Sampling{};
  if (!Settings)
    return Sampling;
  std::copy_n(Settings->addressMode, 3, Sampling.addressMode);
  Sampling.filterMode = Settings->filterMode;
  Sampling.readMode = Settings->__readMode;
  Sampling.sRGB = Settings->sRGB;
  Sampling.normalizedCoords = Settings->normalized;
  Sampling.maxAnisotropy = Settings->maxAnisotropy;
  Sampling.mipmapFilterMode = Settings->mipmapFilterMode;
  Sampling.mipmapLevelBias = Settings->mipmapLevelBias;
  Sampling.minMipmapLevelClamp = Settings->minMipmapLevelClamp;
  Sampling.maxMipmapLevelClamp = Settings->maxMipmapLevelClamp;
  return Sampling;
}

Allocation &variableOf(const void *Reference, cudaError_t IfUnknown) {
  Device &On = currentDevice();
  try {
    return runtime().Code.variable(On, Reference);
  } catch (const Failure &) {
    fail(IfUnknown);
  }
}

void attach(Allocation &Variable, const textureReference *Settings,
            const cudaResourceDesc &Resource) {
  auto Bound =
      std::make_shared<Texture>(Variable.Owner, Resource, samplingOf(Settings));
  BoundReference &Entry = runtime().References[&Variable];
  if (Entry.Current && !Entry.Variable.expired())
    Entry.Current->retire();
  Entry = {Variable.weak_from_this(), Settings, std::move(Bound), false};
}

cudaResourceDesc resourceOf(cudaArray_const_t Handle) {
  cudaResourceDesc Resource{cudaResourceTypeArray};
  Resource.res.array.array = const_cast<cudaArray_t>(Handle);
  return Resource;
}

/// Kernels can sample from any texel's address, so no offset is ever needed.
void bindTexture(const textureReference *Reference,
                 const cudaResourceDesc &Resource, size_t *Offset = nullptr) {
  attach(variableOf(Reference, cudaErrorInvalidTexture), Reference, Resource);
  if (Offset)
    *Offset = 0;
}

/// Null if the reference is not bound.
BoundReference *bindingOf(const Allocation &Variable) {
  auto Found = runtime().References.find(&Variable);
  return Found == runtime().References.end() || Found->second.Variable.expired()
             ? nullptr
             : &Found->second;
}

void publish(Allocation &Variable, BoundReference &Entry) {
  cudaTextureDesc Wanted = samplingOf(Entry.Settings);
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding.
  int Order = std::memcmp(&Wanted, &Entry.Current->Sampling, sizeof Wanted);
  if (Entry.Settings && Order != 0)
    attach(Variable, Entry.Settings, Entry.Current->Resource);
  if (Entry.IsPublished)
    return;
  Entry.Current->announce();
  // Earlier kernels, in any stream, must still see the old binding.
  Variable.Owner.synchronize();
  cudaTextureObject_t Object = Entry.Current->object();
  Variable.write(offsetof(textureReference, __object), &Object, sizeof Object);
  Entry.IsPublished = true;
}

} // namespace

void cuclid::publishReferences(Device &On, const void *Stub) {
  if (runtime().References.empty())
    return;
  LoadedKernel &Launched = runtime().Code.kernel(Stub);
  for (const Arg &Each : Launched.Code.Entries.begin()->Args) {
    if (Each.Kind != ArgKind::Variable)
      continue;
    Allocation &Variable = Launched.Owner.variable(On, Each.Index);
    if (BoundReference *Entry = bindingOf(Variable))
      publish(Variable, *Entry);
  }
}

void cuclid::forgetUnloadedReferences() {
  auto &All = runtime().References;
  for (auto It = All.begin(); It != All.end();)
    It = It->second.Variable.expired() ? All.erase(It) : std::next(It);
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *Object,
                                    const cudaResourceDesc *Resource,
                                    const cudaTextureDesc *Sampling,
                                    const cudaResourceViewDesc *View) {
  return api([&] {
    require(Object != nullptr);
    *Object = create(deref(Resource), deref(Sampling), View);
    runtime().Textures[*Object]->announce();
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *Object,
                                    const cudaResourceDesc *Resource) {
  return api([&] {
    require(deref(Resource).resType == cudaResourceTypeArray);
    deref(Object) = create(*Resource, {}, nullptr);
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t Object) {
  return destroy(Object);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t Object) {
  return destroy(Object);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *Resource,
                                             cudaTextureObject_t Object) {
  return api([&] { deref(Resource) = runtime().Textures[Object]->Resource; });
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *Resource,
                                             cudaSurfaceObject_t Object) {
  return cudaGetTextureObjectResourceDesc(Resource, Object);
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *Sampling,
                                            cudaTextureObject_t Object) {
  return api([&] { deref(Sampling) = runtime().Textures[Object]->Sampling; });
}

cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc *View,
                                                 cudaTextureObject_t Object) {
  return api([&] {
    std::shared_ptr<Texture> Found = runtime().Textures[Object];
    require(Found->View.has_value());
    deref(View) = *Found->View;
  });
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(
    size_t *Width, const cudaChannelFormatDesc *Format, int Ordinal) {
  return api([&] {
    texelBytes(deref(Format));
    deref(Width) = deviceAt(Ordinal).properties().maxTexture1DLinear;
  });
}

cudaError_t cudaBindTexture(size_t *Offset, const textureReference *Reference,
                            const void *Start,
                            const cudaChannelFormatDesc *Format, size_t Size) {
  return api([&] {
    cudaResourceDesc Resource{cudaResourceTypeLinear};
    Resource.res.linear = {const_cast<void *>(Start), deref(Format), Size};
    bindTexture(Reference, Resource, Offset);
  });
}

cudaError_t cudaBindTexture2D(size_t *Offset, const textureReference *Reference,
                              const void *Start,
                              const cudaChannelFormatDesc *Format, size_t Width,
                              size_t Height, size_t Pitch) {
  return api([&] {
    cudaResourceDesc Resource{cudaResourceTypePitch2D};
    Resource.res.pitch2D = {const_cast<void *>(Start), deref(Format), Width,
                            Height, Pitch};
    bindTexture(Reference, Resource, Offset);
  });
}

cudaError_t cudaBindTextureToArray(const textureReference *Reference,
                                   cudaArray_const_t Handle,
                                   const cudaChannelFormatDesc *) {
  return api([&] { bindTexture(Reference, resourceOf(Handle)); });
}

cudaError_t cudaBindTextureToMipmappedArray(const textureReference *Reference,
                                            cudaMipmappedArray_const_t Handle,
                                            const cudaChannelFormatDesc *) {
  return api([&] {
    cudaResourceDesc Resource{cudaResourceTypeMipmappedArray};
    Resource.res.mipmap.mipmap = const_cast<cudaMipmappedArray_t>(Handle);
    bindTexture(Reference, Resource);
  });
}

cudaError_t cudaBindSurfaceToArray(const surfaceReference *Reference,
                                   cudaArray_const_t Handle,
                                   const cudaChannelFormatDesc *) {
  return api([&] {
    attach(variableOf(Reference, cudaErrorInvalidSurface), nullptr,
           resourceOf(Handle));
  });
}

cudaError_t cudaUnbindTexture(const textureReference *Reference) {
  return api([&] {
    // The descriptors stay, so that a stray fetch is as harmless as on a GPU.
    if (BoundReference *Entry =
            bindingOf(variableOf(Reference, cudaErrorInvalidTexture)))
      Entry->Settings = nullptr;
  });
}

cudaError_t cudaGetTextureAlignmentOffset(size_t *Offset,
                                          const textureReference *Reference) {
  return api([&] {
    BoundReference *Entry =
        bindingOf(variableOf(Reference, cudaErrorInvalidTexture));
    require(Entry && Entry->Settings, cudaErrorInvalidTextureBinding);
    deref(Offset) = 0;
  });
}

cudaError_t cudaGetTextureReference(const textureReference **Reference,
                                    const void *Symbol) {
  return api([&] {
    variableOf(Symbol, cudaErrorInvalidTexture);
    deref(Reference) = static_cast<const textureReference *>(Symbol);
  });
}

cudaError_t cudaGetSurfaceReference(const surfaceReference **Reference,
                                    const void *Symbol) {
  return api([&] {
    variableOf(Symbol, cudaErrorInvalidSurface);
    deref(Reference) = static_cast<const surfaceReference *>(Symbol);
  });
}
