// CUDA's device library, and the standard headers that every CUDA file sees.
//
// Two compilers read this. The translator's parse (`__CUDA__`) learns from it
// what each function becomes in OpenCL. The host compiler needs only the
// declarations, and the few functions that host code may call too.
#ifndef CUCLID_DEVICE_H
#define CUCLID_DEVICE_H

#include "../device_launch_parameters.h"
#include "../vector_functions.h"

// These come before any standard header: the standard library's constexpr
// overloads would otherwise claim the device side of the same signatures.
#ifdef __CUDA__
#include "device/c_library.h"
#include "device/c_math.h"
#endif

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utility>

#include "device/atomics.h"
#include "device/control.h"
#include "device/dynamic_programming.h"
#include "device/elementary_math.h"
#include "device/error_functions.h"
#include "device/fast_math.h"
#include "device/integer.h"
#include "device/lambdas.h"
#include "device/memory.h"
#include "device/min_max.h"
#include "device/norms.h"
#include "device/ordered_atomics.h"
#include "device/packed.h"
#include "device/rounding.h"
#include "device/warp.h"
#include "texture/fetches.h"
#include "texture/surfaces.h"

#ifdef __CUDA__
#include "device/bessel.h"
#include "device/compiler_builtins.h"
#include "device/int128.h"
#else
double cyl_bessel_i0(double), cyl_bessel_i1(double);
float cyl_bessel_i0(float), cyl_bessel_i1(float);
float cyl_bessel_i0f(float), cyl_bessel_i1f(float);
#endif

#endif
