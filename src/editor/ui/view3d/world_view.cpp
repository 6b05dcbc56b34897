// Pointing and editing in the 3D view.

#include "world_view.hpp"

#include "slope_handles.hpp"
#include "widgets/devices.hpp"
#include "widgets/dropping.hpp"

#include <alcove/editor/entity_edits.hpp>
#include <alcove/editor/map_edits.hpp>
#include <alcove/editor/preview.hpp>
#include <alcove/editor/ui/play.hpp>

#include <QApplication>
#include <QMimeData>
#include <QMouseEvent>

namespace alcove::editor::ui {
namespace {

constexpr float fieldOfView = 75;  ///< Degrees across the view's shorter side.
constexpr float degreesPerPixel = 0.2F;
constexpr double farthest = 100000;

}  // namespace

WorldView::WorldView(LevelView& shared, Preview& preview) : view_(shared), preview_(preview) {
    setObjectName("world");
    setAcceptDrops(true);
    subscriptions_ = {
        flight_.moved.connect([this](const FreeCamera& camera) { setCamera(camera); }),
        flight_.stopped.connect([this] {
            if (underMouse() && !look_.isOn()) pointAt(mapFromGlobal(QCursor::pos()));
        }),
        view_.toolbox.changed.connect([this] { redraw(); }),
        view_.editor.assetsChanged.connect([this](const auto& paths) { forgetFiles(paths); }),
        view_.editor.play().stopping.connect([this] { forgetGame(); }),
        view_.level.changed.connect([this](const Change& change) {
            std::erase_if(pickedSides_,
                          [&](const auto& side) { return !view_.level.selection().walls.contains(side.first); });
            if (!isPlaced_ && !view_.level.isDragging()) goToStart();
            // Selecting an entity may start its clip or its emitters.
            change.touchesContents() || !view_.level.selection().entities.empty() ? redraw() : redrawMarks();
        }),
    };
    goToStart();
}

void WorldView::setCamera(const FreeCamera& camera) {
    camera_ = camera;
    camera_.pitch = std::clamp(camera_.pitch, -89.0F, 89.0F);
    hit_.reset();
    redraw();
    cameraMoved();
}

void WorldView::goToStart() {
    const LevelDocument& level = view_.level;
    if (const std::optional<Marker> player = playerOf(level)) {
        setCamera({player->position + Vec3(0, player->eyeHeight, 0), player->yaw, 0, camera_.speed});
    } else if (!level.sectors().empty()) {
        const SectorShape& first = level.shape(level.sectors().begin()->first);
        const DVec2 back(first.center.x, glm::mix(first.center.y, first.bounds.min.y, 0.8));
        const DVec2 place = level.sectorAt(back) == noId ? first.center : back;
        setCamera({raised(place, level.floorAt(place).value_or(0) + 16), 0, 0, camera_.speed});
    } else if (!level.entities().empty()) {
        lookAt(level.entities().begin()->second->position, 24);
    }
    isPlaced_ = !level.sectors().empty() || !level.entities().empty();
}

void WorldView::lookAt(Vec3 place, float radius) {
    FreeCamera moved = camera_;
    moved.pitch = -20;
    const Vec3 back = -viewBasis(moved.yaw, moved.pitch).forward;
    // It stops short of a wall, which would hide the place.
    const double wanted = 2 * radius + 16;
    const std::optional<Hit> wall = pickSurface(shownMap(), {place, back, wanted});
    moved.eye = place + back * static_cast<float>(wall ? wall->distance * 0.9 : wanted);
    setCamera(moved);
}

Projection WorldView::projection() const {
    const Vec2 sides(width(), height());
    const auto reach = static_cast<float>(sinDegrees(fieldOfView / 2) / cosDegrees(fieldOfView / 2));
    return {{camera_.eye, viewBasis(camera_.yaw, camera_.pitch), sides * reach / std::min(sides.x, sides.y)}, size()};
}

const game::Game* WorldView::gameToDraw() { return view_.liveGame() ? view_.liveGame() : &preview_.gameToDraw(); }

const map::Map& WorldView::shownMap() { return gameToDraw()->stage.map; }

void WorldView::draw(render::Renderer& renderer) {
    renderer.setFullBright(view_.toolbox.isFullBright);
    renderer.setRetro(view_.toolbox.showsRetro);
    if (!view_.liveGame()) emitters_.advance(preview_.gameToDraw().stage, view_.level.selection().entities);
    const auto drawWorld = [&] {
        renderer.drawFrom(projection().view, {.yaw = camera_.yaw, .nearPlane = 0.5F, .farPlane = farthest},
                          sizeInPixels());
    };
    view_.liveGame() ? drawWorld()
                     : clips_.pose(preview_.gameToDraw().stage, view_.level.selection().entities, drawWorld);
}

map::Ray WorldView::rayThrough(QPointF cursor) const {
    return {camera_.eye, projection().view.directionThrough({cursor.x() / width(), cursor.y() / height()}), farthest};
}

HandleView WorldView::handleView() const {
    const Projection seen = projection();
    return {[seen](Vec3 point) { return seen.toScreen(point); },
            [seen](QPainter& painter, Vec3 from, Vec3 to) { seen.drawLine(painter, from, to); }};
}

bool WorldView::isInSight(const Marker& marker) {
    const map::Map& map = shownMap();
    const DVec3 eye = camera_.eye;
    const map::SectorIndex sector = map.sectorAt(flat(eye));
    if (sector == map::noSector || !map.sector(sector).isOpenAt(flat(eye), eye.y)) return true;
    const DVec3 way = DVec3(marker.position + Vec3(0, std::max(marker.figure.y / 2, 2.0F), 0)) - eye;
    return !map::raycast(map, {eye, normalized(way), glm::length(way) - 1});
}

void WorldView::pointAt(QPointF cursor) {
    const map::Ray ray = rayThrough(cursor);
    const std::optional<Pick>& pick = view_.editor.pick();
    const bool isOfThisLevel = !view_.liveGame() || view_.editor.play().isOnPage();
    hit_ = isOfThisLevel ? pickSurface(shownMap(), ray) : std::nullopt;

    const Projection seen = projection();
    double nearest = infinity;
    for (const Marker& marker : view_.markers()) {
        const double distance = glm::distance(marker.position, camera_.eye);
        if (distance >= nearest || (pick && !pick->takes(Pick::Kind::Entity)) || !isOfThisLevel ||
            !seen.boxOf(marker).contains(cursor) || !isInSight(marker))
            continue;
        nearest = distance;
        hit_ = Hit{{.entities = {marker.id}}, ray.origin + ray.direction * distance, distance};
    }
    showState();
    redrawMarks();
}

std::vector<TextureTarget> WorldView::textureTargets() const {
    const LevelDocument& level = view_.level;
    if (hit_ && !includes(level.selection(), hit_->thing))
        return hit_->wallPart ? std::vector{hit_->wallPart->textureTarget(level)}
                              : textureTargetsOf(level, hit_->thing);

    Selection rest = level.selection();
    std::map<Edge, WallPart> sides = pickedSides_;
    if (hit_ && hit_->wallPart) sides.insert_or_assign(hit_->wallPart->edge, *hit_->wallPart);
    if (hit_ && hit_->thing.face) rest = joined(rest, hit_->thing);
    for (const auto& [edge, wallPart] : sides) rest.walls.erase(edge);
    std::vector<TextureTarget> targets = textureTargetsOf(level, rest);
    for (const auto& [edge, wallPart] : sides) targets.push_back(wallPart.textureTarget(level));
    return targets;
}

void WorldView::showState() {
    const bool isEntity = hit_ && !hit_->thing.entities.empty();
    view_.editor.setHint(
        look_.isOn() ? "W, A, S and D fly, E and Q go up and down, and Shift goes faster. The wheel sets the speed."
        : isEntity   ? "Drag to move it. The wheel raises it, and Ctrl+wheel turns it. Right click opens its settings."
        : hit_ ? "The wheel sets height, and Ctrl+wheel light. T chooses a texture, and arrows slide it. Hold the "
                 "right button to look; WASD flies."
               : "Hold the right button to look around. W, A, S and D fly; E and Q go up and down.");
    QString readout = hit_ ? describe(view_.level, hit_->thing) : "";
    if (hit_ && hit_->wallPart && view_.level.wall(hit_->wallPart->edge))
        readout +=
            "      " + QString::fromStdString(textureOf(view_.level, hit_->wallPart->textureTarget(view_.level)));
    view_.editor.setReadout(readout.trimmed());
}

bool WorldView::event(QEvent* event) {
    if (event->type() == QEvent::Leave && !QApplication::activePopupWidget()) {
        hit_.reset();
        redrawMarks();
    } else if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide) {
        releaseInput();
        if (!isVisible()) hit_.reset();
    } else if ((event->type() == QEvent::Resize || event->type() == QEvent::Show) && !view_.editor.play().game()) {
        // The game will take this view's place, and its scripts may ask for the window's size as they start.
        view_.editor.play().controls.input.windowSize = sizeInPixels();
    } else if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = static_cast<const QKeyEvent&>(*event);
        event->setAccepted(view_.level.isDragging() || Flight::uses(key));
        return true;
    }
    return Surface::event(event);
}

void WorldView::releaseInput() {
    flight_.releaseAll();
    look_.end();
    if (std::exchange(grab_, {}) && view_.level.isDragging()) view_.level.cancelDrag();
}

void WorldView::select(Qt::KeyboardModifiers modifiers) {
    const std::optional<Hit> hit = hit_;
    Selection thing = hit ? hit->thing : Selection{};
    if (const std::optional<Pick>& pick = view_.editor.pick()) {
        if (pick->kind == Pick::Kind::Sector && hit) thing = {.sectors = hit->movable.sectors};
        if (pick->takes(thing)) view_.editor.finishPick(thing);
        return;
    }
    view_.click(thing, modifiers);
    if (hit && hit->wallPart && includes(view_.level.selection(), thing))
        pickedSides_.insert_or_assign(hit->wallPart->edge, *hit->wallPart);
    redrawMarks();
}

void WorldView::mousePressEvent(QMouseEvent* event) {
    if (look_.isOn() || grab_) return;
    pointAt(event->position());
    if (event->button() != Qt::LeftButton) {
        hasLooked_ = false;
        isPanning_ = event->button() == Qt::MiddleButton;
        look_.begin(event->position());
        return showState();
    }
    if (!view_.editor.pick() && grabKnob(event->position())) return;
    const Marker* marker =
        hit_ && !hit_->thing.entities.empty() ? view_.marker(*hit_->thing.entities.begin()) : nullptr;
    if (!marker || view_.editor.pick() || isAdding(event->modifiers())) return select(event->modifiers());
    const DVec2 anchor = marker->point();
    if (!includes(view_.level.selection(), hit_->thing)) select({});
    grab_ = {event->position(), hit_->point, anchor, {.entities = view_.level.selection().entities}};
}

bool WorldView::grabKnob(QPointF cursor) {
    LevelDocument& level = view_.level;
    if (const auto lamp = lightHandleAt(view_, handleView(), cursor)) {
        grab_ = {.dragKnob = [&level, lamp](const map::Ray& ray, Qt::KeyboardModifiers) { lamp->dragTo(level, ray); }};
        level.beginDrag("Change Light");
    } else if (const auto slope = slopeHandleAt(view_, handleView(), cursor)) {
        grab_ = {
            .dragKnob = [&level, slope, from = rayThrough(cursor)](const map::Ray& ray, Qt::KeyboardModifiers keys) {
                slope->drag(level, from, ray, keys.testFlag(Qt::AltModifier) ? 0.25 : 2);
            }};
        level.beginDrag("Slope");
    }
    return grab_.has_value();
}

void WorldView::dragTo(const QMouseEvent& event) {
    LevelDocument& level = view_.level;
    if (!level.isDragging()) {
        if ((event.position() - grab_->cursor).manhattanLength() < 5) return;
        level.beginDrag("Move");
    }
    const map::Ray ray = rayThrough(event.position());
    if (grab_->dragKnob) {
        const std::string refusal = level.drag([&] { grab_->dragKnob(ray, event.modifiers()); });
        return view_.editor.setHint(refusal.empty() ? "Escape cancels."
                                                    : "It cannot go there: " + QString::fromStdString(refusal));
    }
    // Over a level plane. Where that is seen nearly edge on, a pixel would be a leap, so the distance stays instead.
    const DVec3 fromEye = grab_->point - ray.origin;
    const double range = glm::length(fromEye);
    const double toPlane = fromEye.y / ray.direction.y;
    const bool isEdgeOn = std::abs(fromEye.y) < range * 0.08;
    const double distance = isEdgeOn ? range : toPlane > 0 ? std::min(toPlane, 8 * range) : 8 * range;

    const DVec2 wanted = grab_->anchor + flat(ray.direction * distance - fromEye);
    const bool isFree = view_.toolbox.snaps == event.modifiers().testFlag(Qt::AltModifier);
    const DVec2 offset = (isFree ? glm::round(wanted * 8.0) / 8.0 : view_.toolbox.onGrid(wanted)) - grab_->anchor;
    if (std::exchange(grab_->offset, offset) != offset) level.drag([&] { moveThings(level, grab_->things, offset); });
}

void WorldView::mouseMoveEvent(QMouseEvent* event) {
    focusOnEntering(*this);
    if (grab_) return dragTo(*event);
    look_.isOn() ? look_.moveTo(event->position()) : pointAt(event->position());
}

void WorldView::lookBy(Vec2 moved) {
    hasLooked_ = true;
    FreeCamera camera = camera_;
    if (isPanning_) {
        const Basis axes = viewBasis(camera.yaw, camera.pitch);
        camera.eye += (axes.up * moved.y - axes.right * moved.x) * (camera.speed / 600);
    } else {
        camera.yaw -= moved.x * degreesPerPixel;
        camera.pitch -= moved.y * degreesPerPixel;
    }
    setCamera(camera);
}

void WorldView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        if (std::exchange(grab_, {})) view_.level.isDragging() ? view_.level.endDrag() : select({});
        return;
    }
    if (!look_.isOn()) return;
    look_.end();
    showState();
    if (hasLooked_ || event->button() != Qt::RightButton) return;
    if (view_.editor.pick()) return view_.editor.requestPick({});
    if (hit_ && !includes(view_.level.selection(), hit_->thing)) select({});
    view_.rightClick(hit_ ? hit_->thing : Selection{}, *this);
}

void WorldView::wheelEvent(QWheelEvent* event) {
    // Some systems turn the wheel sideways while a modifier is held.
    wheel_ += event->angleDelta().y() + (event->modifiers() ? event->angleDelta().x() : 0);
    const int notches = wheel_ / QWheelEvent::DefaultDeltasPerStep;
    wheel_ %= QWheelEvent::DefaultDeltasPerStep;
    if (notches == 0 || grab_) return;
    if (look_.isOn()) {
        hasLooked_ = true;
        camera_.speed = std::clamp(camera_.speed * std::pow(1.25F, static_cast<float>(notches)), 5.0F, 5000.0F);
        return view_.editor.say("Flying at " + formatNumber(std::round(camera_.speed)) + " units a second");
    }
    // The hit is otherwise kept until the mouse moves, so that a surface does not slip from under the wheel.
    if (!hit_) pointAt(event->position());
    if (hit_ && !view_.liveGame()) view_.editor.attempt([&] { turnWheel(notches, event->modifiers()); });
    showState();
}

void WorldView::turnWheel(int notches, Qt::KeyboardModifiers modifiers) {
    LevelDocument& level = view_.level;
    const bool isFine = modifiers.testFlag(Qt::ShiftModifier);
    const bool isOther = modifiers.testFlag(Qt::ControlModifier);
    const auto by = [&](float coarse, float fine) { return static_cast<float>(notches) * (isFine ? fine : coarse); };
    const bool isEntity = !hit_->thing.entities.empty();
    const Selection aimed = isEntity ? hit_->thing : isOther ? Selection{.sectors = {hit_->sector}} : hit_->movable;
    const Selection things = includes(level.selection(), aimed) ? level.selection() : aimed;

    const std::string name = isEntity ? (isOther ? "Turn" : "Move") : (isOther ? "Change Light" : "Change Height");
    const Id id = isEntity ? *aimed.entities.begin() : *aimed.sectors.begin();
    const auto edit = [&] {
        if (isEntity && isOther) return turnEntities(level, things.entities, by(15, 1));
        if (isEntity) return moveEntities(level, things.entities, {0, by(2, 0.5F), 0});
        if (isOther) return changeLight(level, things.sectors, by(16, 1));
        changeHeight(level, things.sectors, aimed.storey, *aimed.face, by(2, 0.5F));
    };
    level.edit(name, edit, name + std::to_string(id) + (aimed.face == map::Face::Floor ? "floor" : ""));
    view_.editor.say(describe(level, aimed));
}

void WorldView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const Vec2 arrow = arrowOf(*event);
    if (Flight::uses(*event)) {
        flight_.press(*event);
        hasLooked_ = true;
    } else if (grab_) {
        if (key == Qt::Key_Escape) releaseInput();
    } else if (arrow != Vec2(0)) {
        Vec2 by = arrow;
        if (hit_ ? !hit_->wallPart : view_.level.selection().walls.empty()) {
            // A floor's picture goes the way that the arrow points on screen, along the nearest axis.
            const Basis axes = viewBasis(std::round(camera_.yaw / 90) * 90, 0);
            by = flat(axes.right * arrow.x - axes.forward * arrow.y);
        }
        const float step = event->modifiers().testFlag(Qt::ShiftModifier) ? 0.25F : 1;
        view_.editor.attempt([&] { slideTextures(view_.level, textureTargets(), by * step); });
    } else {
        event->ignore();
    }
}

void WorldView::keyReleaseEvent(QKeyEvent* event) { flight_.release(*event); }

void WorldView::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(assetMimeType));
}

void WorldView::dropEvent(QDropEvent* event) {
    pointAt(event->position());
    if (!hit_) return;
    const Hit hit = *hit_;
    // Short of the surface, so that what falls on a wall stands in the room.
    const DVec2 point =
        flat(hit.point - rayThrough(event->position()).direction * (hit.wallPart ? view_.toolbox.grid : 0));
    view_.editor.attempt([&] {
        dropAsset(view_.level, event->mimeData()->data(assetMimeType).toStdString(), hit.thing,
                  view_.dropsSprites() ? std::vector<TextureTarget>() : textureTargets(), view_.toolbox.onGrid(point));
    });
}

}  // namespace alcove::editor::ui
