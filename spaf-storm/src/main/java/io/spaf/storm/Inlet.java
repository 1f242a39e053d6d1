package io.spaf.storm;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * What a bolt's task has had from each task upstream. It gathers one marker from each into a round, so that sinks flush
 * once an interval however many paths lead to them.
 */
final class Inlet {
    private final int task;
    private final Map<Integer, Sender> senders = new HashMap<>();

    Inlet(int task, Collection<Integer> senders) {
        this.task = task;
        senders.forEach(sender -> this.senders.put(sender, new Sender()));
    }

    void countPacket(int from) {
        sender(from).packets++;
    }

    /** Returns whether this task has had every packet before the marker. It has not if it was restarted meanwhile. */
    boolean countMarker(int from, Marker marker) {
        Sender sender = sender(from);
        long sent = marker.packets().getOrDefault(task, 0L);
        boolean whole = sender.packets == sent;
        sender.packets = sent;
        sender.marked = true;
        sender.ended = marker.last();
        return whole;
    }

    /** Begins the next round and returns true, if no sender's marker is missing from this one. */
    boolean completeRound() {
        boolean complete = senders.values().stream().allMatch(sender -> sender.marked || sender.ended);
        if (complete) {
            senders.values().forEach(sender -> sender.marked = false);
        }
        return complete;
    }

    /** Whether no sender has more to send. */
    boolean ended() {
        return senders.values().stream().allMatch(sender -> sender.ended);
    }

    private Sender sender(int id) {
        return Objects.requireNonNull(senders.get(id));
    }

    private static final class Sender {
        long packets;
        boolean marked;
        boolean ended;
    }
}
