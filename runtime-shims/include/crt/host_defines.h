// Another name for this header.
#include "../host_defines.h"
