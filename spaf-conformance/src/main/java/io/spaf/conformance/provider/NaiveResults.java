package io.spaf.conformance.provider;

import io.spaf.api.flow.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** What the manual says that windows and joins give, worked out from all the events at once. */
record NaiveResults(List<Event> events) {
    List<String> sums(Windows windows) {
        if (windows.slide() == null) {
            return sessions(windows.size().toMillis(), windows.lateness().toMillis());
        }
        Map<String, Long> sums = new TreeMap<>();
        for (Event event : events) {
            openWindows(event, windows)
                    .forEach(start -> sums.merge(
                            event.key + "=" + start + ".."
                                    + (start + windows.size().toMillis()),
                            event.value,
                            Long::sum));
        }
        return sums.entrySet().stream()
                .map(sum -> sum.getKey() + " " + sum.getValue())
                .toList();
    }

    List<String> late(Windows windows) {
        if (windows.slide() == null) {
            return behindTheWatermark(windows.lateness().toMillis());
        }
        return events.stream()
                .filter(event -> openWindows(event, windows).count() == 0)
                .map(Event::spell)
                .toList();
    }

    List<String> behindTheWatermark(long lateness) {
        return events.stream()
                .filter(event -> !event.inTime(lateness))
                .map(Event::spell)
                .toList();
    }

    /** Even values are the left side, and odd ones the right. */
    List<String> pairs(long within, boolean keepUnmatched) {
        List<Event> inTime = events.stream().filter(event -> event.inTime(0)).toList();
        List<String> pairs = new ArrayList<>();
        for (Event even : inTime.stream().filter(event -> event.value % 2 == 0).toList()) {
            List<String> own = inTime.stream()
                    .filter(odd ->
                            odd.value % 2 == 1 && odd.key == even.key && Math.abs(odd.time - even.time) <= within)
                    .map(odd -> even.spell() + "+" + odd.value)
                    .toList();
            pairs.addAll(own.isEmpty() && keepUnmatched ? List.of(even.spell() + "+null") : own);
        }
        return pairs;
    }

    /** Each event with the number of events of its key. */
    List<String> shares() {
        return events.stream()
                .map(event -> event.spell() + " of "
                        + events.stream()
                                .filter(other -> other.key == event.key)
                                .count())
                .toList();
    }

    private List<String> sessions(long gap, long lateness) {
        List<Event> sorted = events.stream()
                .filter(event -> event.inTime(lateness))
                .sorted(Comparator.comparingInt(Event::key).thenComparingLong(Event::time))
                .toList();
        List<String> sessions = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= sorted.size(); next++) {
            Event last = sorted.get(next - 1);
            if (next == sorted.size() || sorted.get(next).key != last.key || sorted.get(next).time - last.time >= gap) {
                long sum = sorted.subList(first, next).stream()
                        .mapToLong(Event::value)
                        .sum();
                sessions.add(last.key + "=" + sorted.get(first).time + ".." + (last.time + gap) + " " + sum);
                first = next;
            }
        }
        return sessions;
    }

    private static LongStream openWindows(Event event, Windows windows) {
        long size = windows.size().toMillis();
        Duration slide = windows.slide();
        return LongStream.rangeClosed(event.time - size + 1, event.time)
                .filter(start -> slide != null && start % slide.toMillis() == 0)
                .filter(start -> start + size + windows.lateness().toMillis() > event.watermark);
    }

    /** @param watermark the latest time before it in its split, less the disorder */
    record Event(int key, long value, long time, long watermark) {
        boolean inTime(long lateness) {
            return time + lateness >= watermark;
        }

        String spell() {
            return key + "=" + value;
        }
    }
}
