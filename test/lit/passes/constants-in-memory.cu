// RUN: %translate --target portable && FileCheck %s --check-prefix=LOCAL < %cl
// RUN: %translate --target portable -DKEEP && FileCheck %s --check-prefix=KEPT < %cl

// A string stays in the text, unless its address may outlive the kernel.
// LOCAL: __constant char *word = "word";
// KEPT:  __global const char *restrict text
// KEPT:  __global const char *word = text;
__global__ void strings(char *out, const char **kept) {
  const char *word = "word";
  *out = word[threadIdx.x];
#ifdef KEEP
  *kept = word;
#endif
}
