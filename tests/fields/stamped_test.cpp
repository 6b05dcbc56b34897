#include <alcove/core/stamped.hpp>
#include <alcove/core/state_bytes.hpp>

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace alcove {
namespace {

struct Counted {
    static inline int copies = 0;

    Counted() = default;
    Counted(const Counted&) = default;
    Counted& operator=(const Counted&) {  // NOLINT(bugprone-unhandled-self-assignment): it holds nothing.
        ++copies;
        return *this;
    }
    ~Counted() = default;
};

TEST(Stamped, OnlyWhatWasEditedIsCopiedAgain) {
    StampedVector<Counted> items(std::vector<Counted>(100));
    Stamped<Counted> single;
    single.edit();
    StampedVector<Counted> copyOfItems = items;
    Stamped<Counted> copyOfSingle = single;

    Counted::copies = 0;
    items.edit(7);
    copyOfItems = items;
    copyOfSingle = single;
    EXPECT_EQ(Counted::copies, 1);

    single.edit();
    single = copyOfSingle;
    EXPECT_EQ(Counted::copies, 2);
}

TEST(Stamped, VectorsCopyHashAndSaveAsPlainOnesDo) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
    std::array<StampedVector<std::string>, 3> stamped;
    std::array<std::vector<std::string>, 3> plain;
    for (int step = 0; step < 3000; ++step) {
        const std::size_t one = random() % plain.size();
        const std::size_t other = random() % plain.size();
        const std::string text = std::to_string(random() % 3);
        if (const auto choice = random() % 20; choice == 0) {
            stamped[one] = {};
            plain[one].clear();
        } else if (choice < 6) {
            stamped[one] = stamped[other];
            plain[one] = plain[other];
        } else if (choice < 12 || plain[one].empty()) {
            stamped[one].append(plain[one].emplace_back(text));
        } else {
            const std::size_t at = random() % plain[one].size();
            stamped[one].edit(at) = plain[one][at] = text;
        }
        ASSERT_EQ(stamped[one].items(), plain[one]);
        ASSERT_EQ(hashChanges(stamped[one], stamped[other]), hashChanges(plain[one], plain[other]));

        ByteWriter out;
        writeState(out, plain[one], plain[other]);
        ByteReader in(out.written());
        StampedVector<std::string> loaded = stamped[other];
        readState(in, loaded);
        ASSERT_EQ(loaded.items(), plain[one]);
    }
}

}  // namespace
}  // namespace alcove
