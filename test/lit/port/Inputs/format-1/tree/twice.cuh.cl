// Translated by Cuclid from twice.cuh.
#pragma once

#include "cuclid.cl"

static int twice(int x) { return 20 * x; }
