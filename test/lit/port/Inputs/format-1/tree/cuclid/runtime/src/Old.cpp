// A file of an earlier runtime.
