// OpenCL has no recursion, so a recursive function keeps its frames in an
// array.
#ifndef CUCLID_RECURSION_CL
#define CUCLID_RECURSION_CL

#define CUCLID_STACK_DEPTH(bytes_per_call)                                     \
  (CUCLID_STACK_BYTES / (bytes_per_call) + 1)
#define CUCLID_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

#endif
