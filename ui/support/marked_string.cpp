#include "ui/support/marked_string.h"

#include "ui/support/strings.h"

#include <algorithm>

namespace plandiff::ui {
namespace {

/// With more anchors than this, a narrow cell would be mostly ellipses.
constexpr std::size_t mostAnchors = 3;

/// Sorted, apart from each other, and never through a surrogate pair.
std::vector<Range> keptRanges(const MarkedString& source, qsizetype reach) {
    const qsizetype size = source.text.size();
    const auto boundary = [&](qsizetype position) {
        position = std::clamp<qsizetype>(position, 0, size);
        return position < size && source.text[position].isLowSurrogate() ? position + 1 : position;
    };
    std::vector<Range> wanted{{0, reach / 3}};
    const std::vector<Range>& anchors = source.anchors.empty() ? source.marks : source.anchors;
    for (std::size_t i = 0; i < std::min(anchors.size(), mostAnchors); ++i) {
        const Range& mark = anchors[i];
        wanted.push_back({mark.begin - reach / 2, std::min(mark.end, mark.begin + 1 + 2 * reach) + reach / 3});
    }
    // An address ends with what names it.
    wanted.push_back({size - (anchors.empty() ? reach : reach / 4), size});
    std::ranges::sort(wanted, {}, &Range::begin);

    std::vector<Range> kept;
    for (const Range& range : wanted) {
        if (!kept.empty() && boundary(range.begin) <= kept.back().end + 1) {
            kept.back().end = std::max(kept.back().end, boundary(range.end));
        } else {
            kept.push_back({boundary(range.begin), boundary(range.end)});
        }
    }
    return kept;
}

} // namespace

MarkedString toMarked(const MarkedText& source) {
    const std::string_view text = source.text;
    MarkedString result;
    std::size_t done = 0;
    for (const Span& span : source.marks) {
        const std::size_t begin = std::clamp(span.begin, done, text.size());
        const std::size_t end = std::clamp(span.end, begin, text.size());
        result.text += toQt(text.substr(done, begin - done));
        const qsizetype start = result.text.size();
        result.text += toQt(text.substr(begin, end - begin));
        result.marks.push_back({start, result.text.size()});
        done = end;
    }
    result.text += toQt(text.substr(done));
    return result;
}

void anchorEdit(MarkedString& text) {
    const qsizetype arrow = text.text.indexOf(toQt(" → "));
    if (arrow < 0) {
        return;
    }
    const qsizetype after = arrow + 3;
    const auto start = text.text.cbegin();
    const qsizetype common = std::mismatch(start, start + arrow, start + after, text.text.cend()).first - start;
    const auto later = std::ranges::find_if(text.marks, [&](const Range& mark) { return mark.begin >= after; });
    text.anchors = {
        !text.marks.empty() && text.marks.front().begin < arrow ? text.marks.front()
                                                                : Range{common, std::min(common + 1, arrow)},
        {arrow + 1, arrow + 2},
        later != text.marks.end() ? *later : Range{after + common, std::min(after + common + 1, text.text.size())}};
}

MarkedString shortened(const MarkedString& source, qsizetype reach) {
    MarkedString result;
    for (const Range& kept : keptRanges(source, reach)) {
        if (kept.begin > 0 && !result.text.endsWith(u'…') &&
            !QStringView(source.text).mid(kept.begin).startsWith(u'…')) {
            result.text += u'…';
        }
        const qsizetype shift = result.text.size() - kept.begin;
        for (const Range& mark : source.marks) {
            if (mark.begin < kept.end && mark.end > kept.begin) {
                result.marks.push_back(
                    {std::max(mark.begin, kept.begin) + shift, std::min(mark.end, kept.end) + shift});
            }
        }
        result.text += QStringView(source.text).mid(kept.begin, kept.end - kept.begin);
    }
    return result;
}

MarkedString elided(const MarkedString& source, const QFontMetricsF& metrics, qreal width) {
    // No glyph is narrower than two pixels, so a longer text need not be measured.
    const auto mostCharacters = static_cast<qsizetype>(std::max(width, 0.0) / 2);
    const auto fits = [&](const QString& text) {
        return text.size() <= mostCharacters && metrics.horizontalAdvance(text) <= width;
    };
    if (fits(source.text)) {
        return source;
    }
    qsizetype low = 0;
    qsizetype high = std::min(mostCharacters, 3 * source.text.size());
    while (low < high) {
        const qsizetype middle = (low + high + 1) / 2;
        if (fits(shortened(source, middle).text)) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return shortened(source, low);
}

QTextCharFormat markFormat(const QColor& tint) {
    QTextCharFormat format;
    format.setBackground(tint);
    format.setFontWeight(QFont::Bold);
    return format;
}

QList<QTextLayout::FormatRange> formatRanges(const std::vector<Range>& ranges, const QTextCharFormat& format) {
    QList<QTextLayout::FormatRange> result;
    for (const Range& range : ranges) {
        result.append({static_cast<int>(range.begin), static_cast<int>(range.end - range.begin), format});
    }
    return result;
}

} // namespace plandiff::ui
