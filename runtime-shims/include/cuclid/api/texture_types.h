/* What describes arrays, textures and surfaces. Part of driver_types.h. */
#ifndef CUCLID_API_TEXTURE_TYPES_H
#define CUCLID_API_TEXTURE_TYPES_H

#include <stddef.h>

typedef const struct cudaArray *cudaArray_const_t;
typedef struct cudaMipmappedArray *cudaMipmappedArray_t;
typedef const struct cudaMipmappedArray *cudaMipmappedArray_const_t;
typedef unsigned long long cudaTextureObject_t;
typedef unsigned long long cudaSurfaceObject_t;

#define cudaArrayDefault 0x00
#define cudaArrayLayered 0x01
#define cudaArraySurfaceLoadStore 0x02
#define cudaArrayCubemap 0x04
#define cudaArrayTextureGather 0x08

#define cudaTextureType1D 0x01
#define cudaTextureType2D 0x02
#define cudaTextureType3D 0x03
#define cudaTextureTypeCubemap 0x0C
#define cudaTextureType1DLayered 0xF1
#define cudaTextureType2DLayered 0xF2
#define cudaTextureTypeCubemapLayered 0xFC
#define cudaSurfaceType1D cudaTextureType1D
#define cudaSurfaceType2D cudaTextureType2D
#define cudaSurfaceType3D cudaTextureType3D
#define cudaSurfaceTypeCubemap cudaTextureTypeCubemap
#define cudaSurfaceType1DLayered cudaTextureType1DLayered
#define cudaSurfaceType2DLayered cudaTextureType2DLayered
#define cudaSurfaceTypeCubemapLayered cudaTextureTypeCubemapLayered

enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned,
  cudaChannelFormatKindUnsigned,
  cudaChannelFormatKindFloat,
  cudaChannelFormatKindNone
};

struct cudaChannelFormatDesc {
  int x, y, z, w;
  enum cudaChannelFormatKind f;
};

enum cudaResourceType {
  cudaResourceTypeArray,
  cudaResourceTypeMipmappedArray,
  cudaResourceTypeLinear,
  cudaResourceTypePitch2D
};

struct cudaResourceDesc {
  enum cudaResourceType resType;
  union {
    struct {
      struct cudaArray *array;
    } array;
    struct {
      cudaMipmappedArray_t mipmap;
    } mipmap;
    struct {
      void *devPtr;
      struct cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      struct cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
  unsigned flags;
};

#define __CUCLID_VIEW_FORMATS(Name)                                            \
  cudaResViewFormat##Name##1, cudaResViewFormat##Name##2,                      \
      cudaResViewFormat##Name##4
enum cudaResourceViewFormat {
  cudaResViewFormatNone,
  __CUCLID_VIEW_FORMATS(UnsignedChar),
  __CUCLID_VIEW_FORMATS(SignedChar),
  __CUCLID_VIEW_FORMATS(UnsignedShort),
  __CUCLID_VIEW_FORMATS(SignedShort),
  __CUCLID_VIEW_FORMATS(UnsignedInt),
  __CUCLID_VIEW_FORMATS(SignedInt),
  __CUCLID_VIEW_FORMATS(Half),
  __CUCLID_VIEW_FORMATS(Float)
};
#undef __CUCLID_VIEW_FORMATS

struct cudaResourceViewDesc {
  enum cudaResourceViewFormat format;
  size_t width, height, depth;
  unsigned firstMipmapLevel, lastMipmapLevel, firstLayer, lastLayer;
};

enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder
};

enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };

enum cudaTextureReadMode {
  cudaReadModeElementType,
  cudaReadModeNormalizedFloat
};

struct cudaTextureDesc {
  enum cudaTextureAddressMode addressMode[3];
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  enum cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization, seamlessCubemap;
};

enum cudaSurfaceBoundaryMode {
  cudaBoundaryModeZero,
  cudaBoundaryModeClamp,
  cudaBoundaryModeTrap
};

enum cudaSurfaceFormatMode { cudaFormatModeForced, cudaFormatModeAuto };

/* The references that CUDA 12 removed. Each is a device variable too, in which
 * the runtime keeps `__object` current. */
struct textureReference {
  unsigned long long __object;
  enum cudaTextureReadMode __readMode;
  int normalized;
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  enum cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization;
};

struct surfaceReference {
  unsigned long long __object;
  struct cudaChannelFormatDesc channelDesc;
};

#endif
