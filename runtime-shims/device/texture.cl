// The runtime says which bits of a descriptor's mode and format are set in any
// of the program's textures, and which in all of them. The sampler's branches
// for other kinds of texture then fold away, and with them their registers.
#ifdef CUCLID_ANY_MODE
#define cuclid_known_mode(mode) ((mode) & CUCLID_ANY_MODE | CUCLID_ALL_MODE)
#define cuclid_known_format(format)                                            \
  ((format) & CUCLID_ANY_FORMAT | CUCLID_ALL_FORMAT)
#else
#define cuclid_known_mode(mode) (mode)
#define cuclid_known_format(format) (format)
#endif
