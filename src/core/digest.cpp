#include <alcove/core/digest.hpp>

// Most texts are a few letters, for which a call into the library would cost more than the hash.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace alcove {

void Digest::addText(std::string_view text) { state_ = XXH3_64bits_withSeed(text.data(), text.size(), state_); }

Digest& Digest::addChanges(const Fields& fields, const void* owner, const void* baseline) {
    std::uint64_t sum = 0;  // Not a chain, so that the processor can work on several at once.
    for (const Field& field : fields) {
        field.visit(owner, [&]<class T>(const T& value) {
            if (value != field.in<T>(baseline)) sum += digestOf(field.name, value);
        });
    }
    return add(sum);
}

}  // namespace alcove
