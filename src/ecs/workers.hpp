#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace alcove::ecs::detail {

/// One thread for each core but the caller's, kept between jobs.
class Workers {
public:
    struct Job {
        std::size_t count = 0;
        void* work = nullptr;
        void (*call)(void* work, std::size_t begin, std::size_t end) = nullptr;
    };

    Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Returns when all of the job is done, with what the earliest share that failed threw.
    std::exception_ptr run(Job job);

private:
    void serve();
    void takeShares();

    std::mutex mutex_;
    std::condition_variable wake_;
    std::condition_variable done_;
    Job job_;
    std::size_t jobNumber_ = 0;
    std::size_t working_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::exception_ptr thrown_;
    std::size_t thrownAt_ = 0;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace alcove::ecs::detail
