// What `cuclid-nvcc --missing=abort` links in place of a function that Cuclid
// lacks.
#ifndef CUCLID_MISSING_H
#define CUCLID_MISSING_H

#include <stdio.h>
#include <stdlib.h>

#define CUCLID_ABORTING_FUNCTION(Name)                                         \
  extern "C" __attribute__((weak)) void Name() {                               \
    fflush(stdout);                                                            \
    fputs("cuclid: error: the program called '" #Name "', which Cuclid lacks " \
          "(it was built with --missing=abort)\n",                             \
          stderr);                                                             \
    abort();                                                                   \
  }

#endif
