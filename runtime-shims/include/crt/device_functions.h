// Another name for this header.
#include "../device_functions.h"
