// What the meanings of PTX's instructions are written with. The translator
// turns each `asm` statement into a function in this namespace.
#ifndef CUCLID_PTX_H
#define CUCLID_PTX_H

#include "ptx/floats.h"
#include "ptx/halves.h"
#include "ptx/integers.h"
#include "ptx/memory.h"
#include "ptx/warps.h"

#endif
