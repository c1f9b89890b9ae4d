/* OpenGL interoperation is declared but not defined; see cuclid/api/missing.h.
 * Many programs include this header and call nothing in it. */
#include "cuda_runtime_api.h"

#include <GL/gl.h>
