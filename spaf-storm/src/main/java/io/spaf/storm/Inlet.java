package io.spaf.storm;

import io.spaf.storm.Marker.Sequel;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a bolt's task has had from each task upstream, in one attempt. It gathers one marker from each into a round, so
 * that sinks flush once an interval however many paths lead to them.
 */
final class Inlet {
    private final int task;
    private final Map<Integer, Long> packets = new HashMap<>();
    private final Map<Integer, Sequel> sequels = new HashMap<>();
    private final Set<Integer> marked = new HashSet<>();

    Inlet(int task, Collection<Integer> senders) {
        this.task = task;
        senders.forEach(sender -> sequels.put(sender, Sequel.MORE));
    }

    /**
     * Returns whether the packet is the next one. Storm drops tuples while a connection is down, and may swap two when a
     * queue overflows.
     */
    boolean countPacket(int from, long number) {
        return packets.merge(from, 1L, Long::sum) == number + 1;
    }

    /** Returns whether this task has had every packet before the marker. */
    boolean countMarker(int from, Marker marker) {
        marked.add(from);
        sequels.put(from, marker.sequel());
        return marker.packets().getOrDefault(task, 0L).equals(packets.getOrDefault(from, 0L));
    }

    /** If no marker is missing from this round, begins the next and says what follows from all senders together. */
    Optional<Sequel> completeRound() {
        if (sequels.entrySet().stream()
                .anyMatch(sender -> sender.getValue() == Sequel.MORE && !marked.contains(sender.getKey()))) {
            return Optional.empty();
        }
        marked.clear();
        return Optional.of(Collections.min(sequels.values()));
    }
}
