package io.spaf.benchmarks.driver;

import io.spaf.benchmarks.work.Workload;
import java.util.List;
import java.util.Map;

/** Records per CPU-second as an SVG picture: a group of bars for each workload, each group to its own scale. */
final class Chart {
    private static final int ROW = 20;
    private static final int LABELS = 290;
    private static final int BARS = 420;

    private final StringBuilder shapes = new StringBuilder();
    private int y;

    private Chart() {}

    static String of(Map<Workload, List<Entry>> results) {
        Chart chart = new Chart();
        results.forEach(chart::group);
        return Report.format("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="white"/>
                %s</svg>
                """, LABELS + BARS + 80, chart.y + ROW, chart.shapes);
    }

    private void group(Workload workload, List<Entry> entries) {
        y += 2 * ROW;
        text(10, "font-weight=\"bold\"", workload.title() + ": records per CPU-second");
        double best = entries.stream()
                .mapToDouble(entry -> entry.median(Result::perCpuSecond))
                .max()
                .orElse(1);
        for (Entry entry : entries) {
            double rate = entry.median(Result::perCpuSecond);
            int width = (int) Math.max(1, BARS * rate / best);
            String name = entry.contender().name();
            y += ROW;
            text(LABELS - 8, "text-anchor=\"end\"", name.replace("`", ""));
            shapes.append(Report.format(
                    "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"%s\"/>%n",
                    LABELS, y - 12, width, name.startsWith("SPAF") ? "#1f6fb2" : "#a8b0b8"));
            text(LABELS + width + 6, "fill=\"#444\"", Report.rate(rate));
        }
    }

    /** The words are the benchmark's own, and hold no markup. */
    private void text(int x, String style, String words) {
        shapes.append(Report.format("<text x=\"%d\" y=\"%d\" %s>%s</text>%n", x, y, style, words));
    }
}
