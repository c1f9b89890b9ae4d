// Most programs have one or two kinds of texture, and a sampler that is built
// for those alone is far smaller. See device/texture.cl.
#ifndef CUCLID_RUNTIME_TEXTUREKINDS_H
#define CUCLID_RUNTIME_TEXTUREKINDS_H

#include <string>

namespace cuclid {

/// What the textures of a device have had in common so far.
class TextureKinds {
public:
  /// Stands for the build options that say it. Under 0 there are none.
  using Edition = unsigned;

  /// Returns true if kernels that cannot sample this image may be on their way.
  bool admit(unsigned Mode, unsigned Format);
  /// The edition for a kernel that is about to be launched.
  Edition use();
  /// Those of the edition in use.
  std::string options() const;

private:
  struct Bits {
    unsigned InAny = 0, InAll = ~0U;
    /// Returns true if that changed anything.
    bool add(unsigned Value);
  };

  Bits Modes, Formats;
  Edition Latest = 1;
  bool IsUsed = false;
};

} // namespace cuclid

#endif
