// Another name for this header.
#include "../math_functions.h"
