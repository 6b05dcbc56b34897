#pragma once

#include <alcove/core/stamped.hpp>
#include <alcove/map/geometry.hpp>

#include <functional>
#include <memory>

namespace alcove::map {

/// Stands for one state of something. Unlike a counter, it stays true when a map is copied, edited and put back.
class Revision {
public:
    void renew() {
        if (token_.use_count() > 1) *this = {};
    }
    bool operator==(const Revision&) const = default;

private:
    std::shared_ptr<const char> token_ = std::make_shared<char>();
};

/// A level's sectors and walls in play. Copies share the geometry, and each wall until it is edited.
class Map {
public:
    Map();
    Map(const Plan& plan, Diagnostics& faults);

    [[nodiscard]] const Geometry& geometry() const { return *geometry_; }
    [[nodiscard]] std::span<const Sector> sectors() const { return sectors_.items(); }
    [[nodiscard]] const Sector& sector(SectorIndex index) const { return sectors_[index]; }
    [[nodiscard]] std::size_t wallCount() const { return walls_.size(); }
    [[nodiscard]] const Wall& wall(WallIndex index) const { return *walls_[index]; }
    [[nodiscard]] SectorIndex sectorAt(DVec2 point) const { return geometry_->sectorAt(point); }

    /// The floor's and the ceiling's height, if the sector has one storey and no slope, as most have. The sectors of a
    /// large map do not fit the processor's caches, but these do.
    [[nodiscard]] std::optional<Vec2> levelHeights(SectorIndex index) const {
        const Vec2 heights = levelHeights_[index];
        return heights.x <= heights.y ? std::optional(heights) : std::nullopt;
    }

    // What is shared is copied before it is edited, so whoever holds one of these can tell a change by its address.
    [[nodiscard]] const std::shared_ptr<const Geometry>& sharedGeometry() const { return geometry_; }
    [[nodiscard]] std::shared_ptr<const Wall> sharedWall(WallIndex index) const { return walls_[index]; }
    [[nodiscard]] const Revision& storeysRevision() const { return storeysRevision_; }
    /// Of which walls are in the way. Scrolling does not renew it.
    [[nodiscard]] const Revision& wallsRevision() const { return wallsRevision_; }

    // Look-ups give indexes in rising order.
    [[nodiscard]] SectorIndex sectorWithId(std::uint32_t id) const;
    [[nodiscard]] std::optional<WallIndex> wallWithId(std::uint32_t id) const;
    [[nodiscard]] std::span<const SectorIndex> sectorsNamed(std::string_view name) const;
    [[nodiscard]] std::span<const SectorIndex> sectorsTagged(std::string_view tag) const;
    [[nodiscard]] std::span<const WallIndex> wallsNamed(std::string_view name) const;
    [[nodiscard]] std::span<const WallIndex> wallsTagged(std::string_view tag) const;

    void retagSector(SectorIndex index, std::vector<std::string> tags);
    void retagWall(WallIndex index, std::vector<std::string> tags);
    void setAcoustics(SectorIndex index, const Acoustics& acoustics) { sectors_.edit(index).acoustics = acoustics; }

    // Changes to a sector reach its descendants: amounts as differences, the rest as copies.

    void rename(SectorIndex index, std::string name);
    /// Cancels a fade.
    void setLight(SectorIndex index, Vec3 light);
    /// Cancels a fade. Only what `fog` has of its own is changed.
    void setFog(SectorIndex index, const SectorFog& fog);
    void setGlow(SectorIndex index, float glow);
    /// Throws `InputError`, and changes nothing, if the edit makes a height pass a neighbouring surface.
    void editStorey(SectorIndex index, std::size_t storey, const std::function<void(Storey&)>& edit);
    void editWall(WallIndex index, const std::function<void(Wall&)>& edit);

    /// Sets two heights with no checks, and nothing else. It is for a copy of a map that is only drawn.
    void poseStorey(SectorIndex index, std::size_t storey, float floor, float ceiling);

    // Movement

    void fadeLight(SectorIndex index, Vec3 to, double seconds);
    void fadeFog(SectorIndex index, Fog from, Fog to, double seconds);
    /// Replaces the surface's move. One with no goal stops it.
    void startMove(SectorIndex index, std::size_t storey, Face face, Move move);

    /// How far each body near these sectors is pressed into a ceiling, in a repeatable order.
    using SqueezeProbe = std::function<std::vector<double>(std::span<const SectorIndex>)>;
    /// Advances fades, moves and textures. Returns the sectors in which a move has ended.
    std::vector<SectorIndex> advance(double dt, const SqueezeProbe& probe);

    /// The sectors whose heights have changed since `settle`.
    [[nodiscard]] std::span<const SectorIndex> unsettled() const { return unsettled_; }
    void settle();

    /// After a saved game has been read into a copy of `original`. Throws `InputError` if it does not fit that.
    void finishLoading(const Map& original);

    /// Roughly what a copy takes.
    [[nodiscard]] std::size_t sizeInBytes() const {
        return sectors_.size() * (sizeof(Sector) + sizeof(Storey)) + walls_.size() * sizeof(std::shared_ptr<Wall>);
    }

private:
    friend class Patcher;
    struct Directory;
    class Mover;

    void linkFamilies(const Plan& plan, Diagnostics& faults);
    [[nodiscard]] std::vector<SectorIndex> withDescendants(SectorIndex index) const;
    void changeLight(SectorIndex index, Vec3 light);
    void changeFog(SectorIndex index, const SectorFog& fog);
    void changeStorey(SectorIndex index, std::size_t storey, Storey changed);
    void noteChange(SectorIndex index, bool heightChanged);
    /// Must follow each change to a sector's heights or slopes.
    void updateLevelHeights(SectorIndex index);
    Wall& ownWall(WallIndex index);
    void advanceFade(SectorIndex index, double dt);
    void advanceFogFade(SectorIndex index, double dt);
    void advanceMoves(double dt, const SqueezeProbe& probe);

    std::shared_ptr<const Geometry> geometry_;
    std::shared_ptr<const Directory> directory_;
    StampedVector<Sector> sectors_;
    std::vector<std::shared_ptr<Wall>> walls_;
    std::vector<Vec2> levelHeights_;  ///< By sector. The floor is above the ceiling for one that is not level.
    Revision storeysRevision_;
    Revision wallsRevision_;
    // These three are sorted, and hold each index once.
    std::vector<SectorIndex> busySectors_;
    std::vector<WallIndex> busyWalls_;
    std::vector<SectorIndex> unsettled_;

    ALCOVE_STATE_AND_CACHES((sectors_, walls_, unsettled_), (geometry_, directory_, levelHeights_, storeysRevision_,
                                                             wallsRevision_, busySectors_, busyWalls_));
};

}  // namespace alcove::map
