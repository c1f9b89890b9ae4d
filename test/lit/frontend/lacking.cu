// RUN: (! { %translate; }) 2>&1 | FileCheck %s --implicit-check-not=hint:

// CHECK: input.cu:[[#@LINE+2]]:1: error: unknown type name 'cudaExternalMemory_t'
// CHECK: hint: Cuclid does not support this part of CUDA yet
cudaExternalMemory_t image;

// The user's own mistakes get no such hint.
// CHECK: input.cu:[[#@LINE+1]]:1: error: unknown type name 'Misspelt'
Misspelt value;

// CHECK: input.cu:[[#@LINE+2]]:10: error: 'cusparse.h' file not found
// CHECK: hint: Cuclid does not support this library yet
#include <cusparse.h>
