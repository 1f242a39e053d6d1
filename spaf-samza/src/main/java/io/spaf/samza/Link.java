package io.spaf.samza;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.samza.system.SystemStreamPartition;

/**
 * Joins this container's tasks to those of the other members. Packets and markers go downstream. Word of freed {@link
 * Room} and of passed {@link Checkpoints} comes back. So what arrives always has room, and never holds the rest up.
 */
final class Link {
    private static final byte PACKET = 0;
    private static final byte MARKER = 1;
    private static final byte PROCESSED = 2;
    private static final byte PASSED = 3;

    private final ExchangeTopic topic;
    private final List<SystemStreamPartition> tasks;
    private final Streams streams;
    private final Checkpoints checkpoints;

    private Link(ExchangeTopic topic, List<SystemStreamPartition> tasks, Streams streams, Checkpoints checkpoints) {
        this.topic = topic;
        this.tasks = tasks;
        this.streams = streams;
        this.checkpoints = checkpoints;
    }

    /** @param streams has the local tasks, and is given the others */
    static Link open(
            ExchangeTopic topic,
            List<SystemStreamPartition> tasks,
            Generation generation,
            int self,
            Streams streams,
            Checkpoints checkpoints) {
        Link link = new Link(topic, tasks, streams, checkpoints);
        for (int each = 0; each < tasks.size(); each++) {
            int task = each;
            int owner = generation.ownerOf(task);
            if (owner != self) {
                streams.add(tasks.get(task), message -> topic.send(owner, encode(task, message)));
            }
        }
        checkpoints.announceTo((stage, instance, checkpoint) -> {
            for (int member = 0; member < generation.members().size(); member++) {
                if (member != self) {
                    topic.send(member, numbers(PASSED, stage, instance, checkpoint));
                }
            }
        });
        topic.listen(link::receive);
        return link;
    }

    /** Returns once the others will get all that was sent, and sends no more. */
    void finish() {
        topic.flush();
        topic.close();
    }

    private static byte[] encode(int task, Object message) {
        if (message instanceof Marker marker) {
            return numbers(
                    MARKER, task, marker.sender().exchange(), marker.sender().instance(), marker.checkpoint());
        }
        byte[] packet = ((Packet) message).bytes();
        return ByteBuffer.allocate(1 + Long.BYTES + packet.length)
                .put(PACKET)
                .putLong(task)
                .put(packet)
                .array();
    }

    private static byte[] numbers(byte kind, long... numbers) {
        ByteBuffer out = ByteBuffer.allocate(1 + Long.BYTES * numbers.length).put(kind);
        out.asLongBuffer().put(numbers);
        return out.array();
    }

    private void receive(int sender, byte[] message) {
        ByteBuffer in = ByteBuffer.wrap(message);
        byte kind = in.get();
        int subject = nextInt(in);
        switch (kind) {
            case PACKET -> {
                byte[] packet = new byte[in.remaining()];
                in.get(packet);
                Packet.Origin origin = (bytes, nanos) -> topic.send(sender, numbers(PROCESSED, subject, bytes, nanos));
                streams.mailbox(tasks.get(subject)).put(new Packet(packet, origin));
            }
            case MARKER ->
                streams.mailbox(tasks.get(subject))
                        .put(new Marker(new Marker.Sender(nextInt(in), nextInt(in)), in.getLong()));
            case PROCESSED -> streams.room(tasks.get(subject)).processed(nextInt(in), in.getLong());
            case PASSED -> checkpoints.note(subject, nextInt(in), in.getLong());
            default -> throw new IllegalStateException("Another process sent a message of the unknown kind " + kind);
        }
    }

    private static int nextInt(ByteBuffer in) {
        return Math.toIntExact(in.getLong());
    }
}
