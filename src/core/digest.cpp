#include <alcove/core/digest.hpp>

// Most texts are a few letters, for which a call into the library would cost more than the hash.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace alcove {

void Digest::addText(std::string_view text) { state_ = XXH3_64bits_withSeed(text.data(), text.size(), state_); }

Digest& Digest::addChanges(const Fields& fields, const void* owner, const void* baseline) {
    for (const Field& field : fields) {
        field.visit(owner, [&]<class T>(const T& value) {
            if (value != field.in<T>(baseline)) add(field.name, value);
        });
    }
    return *this;
}

}  // namespace alcove
