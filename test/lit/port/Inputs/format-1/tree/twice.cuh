#pragma once

inline __device__ int twice(int x) { cuclid::deviceOnly(x); }
