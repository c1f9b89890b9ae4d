// The library cuclid_missing, which is a tree's --missing=abort.
#include <cuclid/missing.h>

#include <cuclid/lacking.def>
