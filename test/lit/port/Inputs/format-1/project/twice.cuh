#pragma once

inline __device__ int twice(int x) { return 2 * x; }
