#include "manual_view.hpp"

#include <alcove/editor/ui/theme.hpp>

#include <QAbstractTextDocumentLayout>
#include <QFontDatabase>
#include <QRegularExpression>
#include <QResizeEvent>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace alcove::editor::ui {
namespace {

/// Stands in for `\|` while Qt reads the Markdown, which would keep the backslash inside code.
constexpr QChar escapedBar{0xE000};
constexpr int pageMargin = 18;

/// Each run of text with one format, selected.
std::vector<QTextCursor> runsOf(QTextDocument& document) {
    std::vector<QTextCursor> runs;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto run = block.begin(); !run.atEnd(); ++run) {
            runs.emplace_back(&document).setPosition(run.fragment().position());
            runs.back().setPosition(run.fragment().position() + run.fragment().length(), QTextCursor::KeepAnchor);
        }
    }
    return runs;
}

/// The block of the section that begins with the name, or else the first that contains it.
QTextBlock blockOfEntry(const QTextBlock& heading, const QString& entry) {
    const QRegularExpression begins("^" + QRegularExpression::escape(entry) + "($|\\()");
    QTextBlock containing;
    for (QTextBlock block = heading.next(); block.isValid() && block.blockFormat().headingLevel() != 2;
         block = block.next()) {
        if (block.text().contains(begins)) return block;
        if (!containing.isValid() && block.text().contains(entry)) containing = block;
    }
    return containing;
}

}  // namespace

ManualView::ManualView() {
    setObjectName("manualPage");
    setFrameShape(NoFrame);
    setOpenLinks(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setUndoRedoEnabled(false);
}

void ManualView::present(const Topic& topic) {
    topic_ = topic;
    if (const QString markdown = markdownOf(topic); markdown != markdown_) {
        markdown_ = markdown;
        setExtraSelections({});
        document()->setMarkdown(QString(markdown).replace("\\|", escapedBar),
                                {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
        // As one edit, the page is laid out once.
        QTextCursor whole(document());
        whole.beginEditBlock();
        document()->setDocumentMargin(pageMargin);
        for (QTextCursor bar = document()->find(escapedBar); !bar.isNull(); bar = document()->find(escapedBar, bar))
            bar.insertText("|");
        styleBlocks();
        styleTables();
        fitPictures();
        whole.endEditBlock();
    }
    scrollToTopic();
}

void ManualView::styleBlocks() {
    const auto isListing = [](const QTextBlock& block) {
        return block.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
    };
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        if (cursor.currentTable()) continue;
        QTextBlockFormat format = block.blockFormat();
        format.setTopMargin(format.headingLevel() > 1 ? 20 : isListing(block) ? 0 : 6);
        format.setBottomMargin(isListing(block) && isListing(block.next()) ? 0 : 6);
        if (isListing(block)) format.setBackground(colors::window);
        format.setNonBreakableLines(false);
        cursor.setBlockFormat(format);
    }
    for (QTextCursor& run : runsOf(*document())) {
        QTextCharFormat format = run.charFormat();
        const QStringList fixed{QFontDatabase::systemFont(QFontDatabase::FixedFont).family()};
        if (format.fontFixedPitch() || format.fontFamilies().toStringList() == fixed || isListing(run.block())) {
            format.setFontFamilies(fixed);
            format.setForeground(isListing(run.block()) ? colors::text : colors::hovered);
        }
        if (format.isAnchor()) format.setForeground(colors::accent);
        run.setCharFormat(format);
    }
}

void ManualView::styleTables() {
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (!table) continue;
        QTextTableFormat format = table->format();
        format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
        format.setBorder(1);
        format.setBorderBrush(colors::border);
        format.setBorderCollapse(true);
        format.setCellSpacing(0);
        format.setCellPadding(5);
        format.setTopMargin(8);
        format.setBottomMargin(8);
        table->setFormat(format);
        for (int column = 0; column < table->columns(); ++column) {
            QTextCharFormat heading = table->cellAt(0, column).format();
            heading.setBackground(colors::raised);
            table->cellAt(0, column).setFormat(heading);
        }
    }
}

void ManualView::fitPictures() {
    for (QTextCursor& run : runsOf(*document())) {
        QTextImageFormat format = run.charFormat().toImageFormat();
        if (!format.isValid()) continue;
        // Qt resolves a resource's name before it looks it up, so the name must not lead out of a folder.
        format.setName(format.name().remove("../"));
        const QImage picture = QImage::fromData(manualPicture(format.name()));
        // There is room for the indent of a list. Qt's own scaling drops pixels, which spoils a screenshot's text.
        const int room = viewport()->width() - 2 * pageMargin - qRound(document()->indentWidth());
        const int width = std::min(picture.width(), std::max(room, 1));
        document()->addResource(QTextDocument::ImageResource, format.name(),
                                picture.scaledToWidth(qRound(width * devicePixelRatio()), Qt::SmoothTransformation));
        format.setWidth(width);
        run.setCharFormat(format);
    }
}

void ManualView::scrollToTopic() {
    QTextBlock heading = document()->begin();
    while (heading.isValid() &&
           (heading.blockFormat().headingLevel() == 0 || anchorOf(heading.text()) != topic_.section))
        heading = heading.next();
    if (!heading.isValid()) heading = document()->begin();
    const QTextBlock entry = topic_.entry.isEmpty() ? QTextBlock() : blockOfEntry(heading, topic_.entry);
    setExtraSelections({});
    if (entry.isValid()) {
        ExtraSelection mark{QTextCursor(entry), {}};
        mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        mark.format.setBackground(faded(colors::selected, 0.35));
        setExtraSelections({mark});
    }
    // Asking for the size finishes the layout, which Qt would otherwise spread over time.
    const double height = document()->documentLayout()->documentSize().height();
    const QRectF area = document()->documentLayout()->blockBoundingRect(entry.isValid() ? entry : heading);
    verticalScrollBar()->setMaximum(std::max(0, qRound(height) - viewport()->height()));
    verticalScrollBar()->setValue(qRound(area.top()) - (entry.isValid() ? viewport()->height() / 3 : pageMargin));
}

void ManualView::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) fitPictures();
}

}  // namespace alcove::editor::ui
