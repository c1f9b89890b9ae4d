// Makes a texture from a description, samples it at many places, and prints a checksum of the bits.
#pragma once

#include <cstring>
#include <functional>
#include <string>
#include "table.h"

const int COUNT = 1024;
const cudaChannelFormatKind SIGNED = cudaChannelFormatKindSigned, UNSIGNED = cudaChannelFormatKindUnsigned,
                            FLOAT = cudaChannelFormatKindFloat;

inline unsigned randomBits() { static unsigned count; return hash32(++count); }
inline float uniform(double from, double to) { return from + (to - from) * (randomBits() / 4294967296.0); }
inline unsigned bitsOf(float x) { unsigned u; memcpy(&u, &x, 4); return u; }
inline float floatOf(unsigned u) { float x; memcpy(&x, &u, 4); return x; }

inline cudaChannelFormatDesc format(cudaChannelFormatKind kind, int bits, int channels) {
  return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 2 ? bits : 0, kind};
}

struct Setup {
  cudaExtent size;
  unsigned flags = 0, levels = 0;
  cudaChannelFormatDesc format = ::format(FLOAT, 32, 1);
  cudaTextureDesc desc = {};
  const cudaResourceViewDesc* view = nullptr;
  // Whole numbers, so that every way of summing them agrees.
  std::function<unsigned()> channel = [] { return bitsOf(randomBits() % 4096); };

  Setup(size_t width, size_t height = 0, size_t depth = 0) : size{width, height, depth} { address(cudaAddressModeClamp); }
  void address(int mode) { for (auto& axis : desc.addressMode) axis = (cudaTextureAddressMode)mode; }

  void fill(cudaArray_t array) const {
    cudaExtent e;
    CHECK(cudaArrayGetInfo(nullptr, &e, nullptr, array));
    e.height += !e.height, e.depth += !e.depth;
    size_t row = e.width * (format.x + format.y + format.z + format.w) / 8;
    std::vector<char> bytes(row * e.height * e.depth);
    for (size_t at = 0; at < bytes.size(); at += format.x / 8) {
      unsigned value = channel();
      memcpy(&bytes[at], &value, format.x / 8);
    }
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(bytes.data(), row, e.width, e.height);
    copy.dstArray = array, copy.extent = e, copy.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&copy));
  }

  cudaTextureObject_t make() const {
    cudaResourceDesc resource = {levels ? cudaResourceTypeMipmappedArray : cudaResourceTypeArray};
    if (levels) {
      CHECK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, size, levels, flags));
      for (unsigned level = 0; level < levels; level++) {
        cudaArray_t array;
        CHECK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level));
        fill(array);
      }
    } else {
      CHECK(cudaMalloc3DArray(&resource.res.array.array, &format, size, flags));
      fill(resource.res.array.array);
    }
    cudaTextureObject_t object;
    CHECK(cudaCreateTextureObject(&object, &resource, &desc, view));
    return object;
  }
};

__device__ inline unsigned bits(float x) { return __float_as_uint(x); }
__device__ inline unsigned bits(float4 v) { return hash32(hash32(hash32(bits(v.x)) + bits(v.y)) + bits(v.z)) + bits(v.w); }

typedef void (*Sampler)(unsigned*, cudaTextureObject_t, const float4*);
#define SAMPLER(Name, ...) \
  __global__ void Name(unsigned* out, cudaTextureObject_t t, const float4* places) { \
    float4 p = places[blockIdx.x * 64 + threadIdx.x]; \
    out[blockIdx.x * 64 + threadIdx.x] = __VA_ARGS__; \
  }

inline void sample(const std::string& name, Sampler sampler, const Setup& setup, std::function<float4(int)> place) {
  static unsigned* results = toDevice(std::vector<unsigned>(COUNT));
  cudaTextureObject_t object = setup.make();
  std::vector<float4> places;
  for (int i = 0; i < COUNT; i++) places.push_back(place(i));
  sampler<<<COUNT / 64, 64>>>(results, object, toDevice(places));
  CHECK(cudaDestroyTextureObject(object));
  report("texture", name.c_str(), fromDevice(results, COUNT).data(), COUNT);
}

// Places in a box. The last number is a layer or a level.
inline std::function<float4(int)> within(double from, double to, double last = 0) {
  return [=](int) { return float4{uniform(from, to), uniform(from, to), uniform(from, to), uniform(-1, last)}; };
}

inline std::string operator+(const std::string& words, int number) { return words + " " + std::to_string(number); }
