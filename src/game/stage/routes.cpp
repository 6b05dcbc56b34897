#include "route_queue.hpp"

#include <alcove/core/assert.hpp>
#include <alcove/core/bytes.hpp>
#include <alcove/game/routes.hpp>

namespace alcove::game {
namespace {

using map::Place;
using map::RouteSearch;

// Work is counted in gates. A frame's share grows with the crowd, and is larger while someone has no route at all.
constexpr std::size_t workForRefreshing = 128;
constexpr std::size_t workForWaiting = 512;
constexpr std::size_t agentsPerWork = 8;
constexpr std::size_t workInOneTurn = 64;
constexpr std::size_t workOfNearSearch = 600;
constexpr std::size_t gatesAhead = 8;

// In seconds.
constexpr double restAfterChange = 0.1;
constexpr double longestRest = 0.5;
constexpr double agentLifetime = 1;

/// Whether the map has left each of its gates open since the search.
bool isStillOpen(map::Walkways& ways, const map::Corridor& corridor) {
    for (std::size_t passed = 0; passed < corridor.gates.size(); ++passed) {
        const std::vector<map::Gate>& gates = ways.cell(corridor.cellAfter(passed + 1)).gates;
        if (std::ranges::find(gates, corridor.cellAfter(passed), &map::Gate::beyond) == gates.end()) return false;
    }
    return true;
}

/// A search goes about as far as the last one did. The first may take in the whole map, if it is for many.
std::size_t likelyExits(const RepeatedSearch& repeated, std::size_t agents, const map::Layout& layout) {
    constexpr std::size_t exitsForEach = 1024;
    if (repeated.finished) return repeated.finished->exitCount() * 9 / 8;
    return std::min(exitsForEach * agents, layout.mesh.facets().size() * 3 / 2);
}

}  // namespace

void RouteRequest::add(const Agent& agent) {
    const auto at = std::ranges::lower_bound(agents, agent.id, {}, &Agent::id);
    *(at != agents.end() && at->id == agent.id ? at : agents.insert(at, agent)) = agent;
    askedAt = agent.askedAt;
}

bool RouteRequest::isDue(const RepeatedSearch& repeated, double now) const {
    if (repeated.running || !repeated.finished) return !repeated.running;
    const bool hasChanged = waitedAt > repeated.finishedAt || repeated.finished->goal().point != goal.point;
    return now - repeated.finishedAt >= (hasChanged ? restAfterChange : longestRest);
}

std::size_t RouteRequest::start(RepeatedSearch& repeated, double now) {
    std::erase_if(agents, [&](const Agent& agent) { return now - agent.askedAt > agentLifetime; });
    std::vector<Place> places;
    for (const Agent& agent : agents) places.push_back(agent.place);
    repeated.running.emplace(goal, std::move(places));
    return 8 + agents.size() / 8;
}

std::size_t RouteRequest::takeTurn(const map::Map& map, map::Navigator& navigator, const map::Walker& walker,
                                   double now) {
    std::size_t work = 0;
    for (RepeatedSearch* repeated : {&near, &far}) {
        if ((repeated == &near || needsFar) && isDue(*repeated, now)) work += start(*repeated, now);
        if (!repeated->running) continue;
        RouteSearch& search = *repeated->running;
        map::Walkways& ways = navigator.walkways(map, walker);
        if (repeated == &far && search.workDone() == 0) search.reserve(likelyExits(far, agents.size(), ways.layout()));
        work += search.advance(ways, workInOneTurn);
        if (!search.isDone() && (repeated == &far || search.workDone() < workOfNearSearch)) continue;
        if (repeated == &near) needsFar = !search.isDone();
        search.close();
        *repeated = {std::make_shared<RouteSearch>(std::move(search)), std::nullopt, now};
        if (!needsFar) far = {};
    }
    return work;
}

Routes::Routes() : queue_(std::make_shared<RouteQueue>()), navigator_(std::make_shared<map::Navigator>()) {}

RouteQueue& Routes::ownQueue() {
    if (queue_.use_count() > 1) queue_ = std::make_shared<RouteQueue>(*queue_);
    return *queue_;
}

Routes::Answer Routes::request(map::Walkways& ways, std::uint32_t agent, std::uint32_t target, const Place& from,
                               const Place& goal, map::Corridor& corridor) {
    ALCOVE_ASSERT(from && goal);
    RouteQueue& queue = ownQueue();
    RouteRequest& request = queue.requests[{target, target == 0 ? goal.cell : map::noCell, ways.walker()}];
    request.goal = goal;
    request.add({agent, from, queue.time});
    for (const RepeatedSearch* repeated : {&request.near, &request.far}) {
        const RouteSearch* search = repeated->best();
        if (!search) continue;
        if (!search->corridorFrom(ways, from, gatesAhead, corridor)) {
            if (search->isExhausted()) return Answer::None;
        } else if (isStillOpen(ways, corridor)) {
            if (corridor.cellAfter(corridor.gates.size()) == goal.cell) corridor.end = goal.point;
            return Answer::Found;
        }
    }
    request.waitedAt = queue.time;
    return Answer::NotYet;
}

void Routes::finishLoading(const map::Map& map) {
    requireThat(queue_ && areFinite(queue_->time), "the searches for routes are missing");
    navigator_ = std::make_shared<map::Navigator>();
    if (queue_->requests.empty()) return;
    for (auto& [key, request] : ownQueue().requests) {
        const auto& walker = std::get<map::Walker>(key);
        requireThat(areFinite(walker.radius, walker.height) && walker.radius >= 0, "a walker's size is out of range");
        const map::Layout& layout = navigator_->walkways(map, walker).layout();
        const auto isOnMap = [&](const Place& place) { return layout.hasCell(place.cell) && areFinite(place.point); };
        requireThat(isOnMap(request.goal) && std::ranges::all_of(request.agents, isOnMap, &RouteRequest::Agent::place),
                    "a route leaves the map");
        for (RepeatedSearch* repeated : {&request.near, &request.far}) {
            if (repeated->running) repeated->running->finishLoading(layout);
            // It has just been made, so nothing shares it.
            if (repeated->finished) std::const_pointer_cast<RouteSearch>(repeated->finished)->finishLoading(layout);
        }
    }
}

void Routes::advance(const map::Map& map, double dt) {
    if (queue_->requests.empty()) return;
    RouteQueue& queue = ownQueue();
    std::erase_if(queue.requests, [&](const auto& entry) { return queue.time - entry.second.askedAt > agentLifetime; });
    queue.time += dt;
    std::size_t agents = 0;
    bool isAnyoneWaiting = false;
    for (const auto& [key, request] : queue.requests) {
        agents += request.agents.size();
        isAnyoneWaiting |= queue.time - request.waitedAt <= restAfterChange + dt;
    }

    const std::size_t share = (isAnyoneWaiting ? workForWaiting : workForRefreshing) + agents / agentsPerWork;
    auto next = queue.requests.upper_bound(queue.lastServed);
    for (std::size_t work = 0, idle = 0; work < share && idle < queue.requests.size(); ++next) {
        if (next == queue.requests.end()) next = queue.requests.begin();
        queue.lastServed = next->first;
        const std::size_t done =
            next->second.takeTurn(map, *navigator_, std::get<map::Walker>(next->first), queue.time);
        work += done;
        idle = done == 0 ? idle + 1 : 0;
    }
}

}  // namespace alcove::game
