#include "timeline_strip.hpp"

#include <alcove/editor/ui/notices.hpp>
#include <alcove/editor/ui/theme.hpp>
#include <alcove/game/timeline.hpp>

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace alcove::editor::ui {
namespace {

// In pixels.
constexpr int margin = 14;
constexpr int marksMiddle = 12;
constexpr int markReach = 6;
constexpr int dotRadius = 4;
constexpr int trackTop = 24;
constexpr int trackHeight = 18;
constexpr int leastLabelGap = 70;

constexpr std::size_t longestText = 300;

}  // namespace

TimelineStrip::TimelineStrip(Play& play) : play_(play) {
    setObjectName("timeline");
    setMinimumHeight(trackTop + trackHeight + 22);
    const auto repaint = [this] { update(); };
    subscriptions_ = {
        play.starting.connect([this] { marks_.clear(); }),
        play.branched.connect([this](std::int64_t frame) { marks_.erase(marks_.upper_bound(frame), marks_.end()); }),
        play.said.connect([this](const Output& output) { add(output); }),
        play.advanced.connect(repaint),
        play.stateChanged.connect(repaint),
    };
}

void TimelineStrip::add(const Output& output) {
    const Diagnostic& said = output.diagnostic;
    Mark& mark = marks_[output.frame];
    if (mark.count++ > 0 && said.severity <= mark.severity) return;
    mark.severity = said.severity;
    mark.text = QString::fromStdString(
        (output.kind == Output::Kind::Print ? said.message : said.text()).substr(0, longestText));
}

std::int64_t TimelineStrip::lastFrame() const { return play_.timeline() ? play_.timeline()->lastFrame() : 0; }

double TimelineStrip::xOf(std::int64_t frame) const {
    return margin +
           static_cast<double>(frame) * (width() - 2 * margin) / std::max(static_cast<double>(lastFrame()), 1.0);
}

std::int64_t TimelineStrip::frameAt(double x) const {
    return std::llround((x - margin) / (width() - 2 * margin) * static_cast<double>(lastFrame()));
}

QPoint TimelineStrip::placeOfMark(std::int64_t frame) const { return {qRound(xOf(frame)), marksMiddle}; }

const TimelineStrip::Marks::value_type* TimelineStrip::markAt(QPointF point) const {
    if (!play_.timeline() || point.y() >= trackTop) return nullptr;
    const Marks::value_type* best = nullptr;
    const auto end = marks_.upper_bound(frameAt(point.x() + markReach));
    for (auto each = marks_.lower_bound(frameAt(point.x() - markReach)); each != end; ++each) {
        if (!best || each->second.severity > best->second.severity) best = &*each;
    }
    return best;
}

QPoint TimelineStrip::placeOfFiring(std::int64_t frame) const {
    return {qRound(xOf(frame)), trackTop + trackHeight / 2};
}

std::optional<std::int64_t> TimelineStrip::firingAt(QPointF point) const {
    const auto first = play_.firings().lower_bound(frameAt(point.x() - dotRadius));
    if (first == play_.firings().end() || QLineF(point, placeOfFiring(first->first)).length() > dotRadius + 1)
        return std::nullopt;
    return first->first;
}

void TimelineStrip::paintFirings(QPainter& painter) const {
    painter.setPen(colors::field);
    painter.setBrush(colors::good);
    for (auto each = play_.firings().begin(); each != play_.firings().end();) {
        painter.drawEllipse(placeOfFiring(each->first), dotRadius, dotRadius);
        each = play_.firings().upper_bound(std::max(each->first, frameAt(xOf(each->first) + dotRadius)));
    }
}

bool TimelineStrip::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto& asked = static_cast<const QHelpEvent&>(*event);
    QString tip;
    if (const auto* mark = markAt(asked.pos())) {
        tip = QString("<b>Frame %1</b><br>%2").arg(mark->first).arg(mark->second.text.toHtmlEscaped());
        if (mark->second.count > 1) tip += QString("<br>and %1 more").arg(mark->second.count - 1);
    } else if (const std::optional<std::int64_t> frame = firingAt(asked.pos())) {
        tip = QString("<b>Frame %1</b>").arg(*frame);
        for (const Firing& firing : play_.firings().at(*frame))
            tip += "<br>" + QString::fromStdString(firing.subject).toHtmlEscaped();
    }
    QToolTip::showText(asked.globalPos(), tip, this);
    return true;
}

void TimelineStrip::mousePressEvent(QMouseEvent* event) {
    const auto* mark = markAt(event->position());
    isScrubbing_ = !mark;
    play_.seek(mark ? mark->first : firingAt(event->position()).value_or(frameAt(event->position().x())));
}

void TimelineStrip::mouseMoveEvent(QMouseEvent* event) {
    if (isScrubbing_) play_.seek(frameAt(event->position().x()));
}

void TimelineStrip::paintRuler(QPainter& painter) const {
    std::int64_t step = 1;
    // 1, 2, 5, 10, 20 and so on.
    for (int turn = 0; xOf(step) - xOf(0) < leastLabelGap && step < lastFrame(); ++turn)
        step = turn % 3 == 1 ? step * 5 / 2 : step * 2;
    painter.setPen(colors::faint);
    for (std::int64_t frame = 0; frame <= lastFrame(); frame += step) {
        const double x = xOf(frame);
        painter.drawLine(QLineF(x, trackTop + trackHeight, x, trackTop + trackHeight + 4));
        painter.drawText(QRectF(x - leastLabelGap / 2.0, trackTop + trackHeight + 4, leastLabelGap, 16),
                         Qt::AlignCenter, QString::number(frame));
    }
}

void TimelineStrip::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), colors::field);
    if (!play_.timeline()) {
        painter.setPen(colors::faint);
        painter.drawText(rect(), Qt::AlignCenter,
                         "Play the game or open a recording, and then drag here to rewind it.");
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const double now = xOf(play_.timeline()->frame());
    painter.fillRect(QRectF(margin, trackTop, width() - 2 * margin, trackHeight), colors::raised);
    painter.fillRect(QRectF(margin, trackTop, now - margin, trackHeight), faded(colors::accent, 0.45));
    paintRuler(painter);
    paintFirings(painter);

    // A script may speak in every frame, so the marks are looked up by pixel. Graver ones lie on top.
    painter.setPen(colors::field);
    for (const Severity severity : {Severity::Info, Severity::Warning, Severity::Error}) {
        painter.setBrush(severity == Severity::Info ? colors::hovered : colorOf(severity));
        for (auto each = marks_.begin(); each != marks_.end();) {
            if (each->second.severity != severity) {
                ++each;
                continue;
            }
            const double x = xOf(each->first);
            painter.drawPolygon(QPolygonF({{x - 5, marksMiddle - 5}, {x + 5, marksMiddle - 5}, {x, marksMiddle + 8}}));
            each = marks_.upper_bound(std::max(each->first, frameAt(x + markReach)));
        }
    }
    painter.setPen(QPen(colors::selected, 2));
    painter.drawLine(QLineF(now, trackTop - 3, now, trackTop + trackHeight + 3));
}

}  // namespace alcove::editor::ui
