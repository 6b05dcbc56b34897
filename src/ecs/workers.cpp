#include "workers.hpp"

#include <algorithm>
#include <utility>

namespace alcove::ecs::detail {

Workers::Workers() {
    for (unsigned core = 1; core < std::thread::hardware_concurrency(); ++core) {
        threads_.emplace_back([this] { serve(); });
    }
}

Workers::~Workers() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

std::exception_ptr Workers::run(Job job) {
    {
        const std::lock_guard lock(mutex_);
        job_ = job;
        next_ = 0;
        working_ = threads_.size();
        ++jobNumber_;
    }
    wake_.notify_all();
    takeShares();
    std::unique_lock lock(mutex_);
    done_.wait(lock, [&] { return working_ == 0; });
    return std::exchange(thrown_, nullptr);
}

void Workers::serve() {
    std::unique_lock lock(mutex_);
    for (std::size_t served = 0;; ++served) {
        wake_.wait(lock, [&] { return stopping_ || jobNumber_ > served; });
        if (stopping_) return;
        lock.unlock();
        takeShares();
        lock.lock();
        if (--working_ == 0) done_.notify_one();
    }
}

void Workers::takeShares() {
    // Several shares a thread even out uneven work.
    constexpr std::size_t sharesPerThread = 8;
    const std::size_t share = job_.count / (sharesPerThread * (threads_.size() + 1)) + 1;
    for (std::size_t begin = next_.fetch_add(share); begin < job_.count; begin = next_.fetch_add(share)) {
        try {
            job_.call(job_.work, begin, std::min(begin + share, job_.count));
        } catch (...) {
            const std::lock_guard lock(mutex_);
            if (thrown_ && thrownAt_ < begin) continue;
            thrown_ = std::current_exception();
            thrownAt_ = begin;
        }
    }
}

}  // namespace alcove::ecs::detail
