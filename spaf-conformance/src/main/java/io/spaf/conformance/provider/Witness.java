package io.spaf.conformance.provider;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/** A processor that passes records on, and writes down the life of each of its instances. */
@SuppressWarnings("NullAway.Init") // Set in init.
class Witness implements Processor<Object, Object, Object, Object> {
    private static final long serialVersionUID = 1L;

    private final Shared<Queue<Life>> lives;
    private transient Life life;

    Witness(Rig rig) {
        lives = rig.share(new ConcurrentLinkedQueue<>());
    }

    /** One for each call of {@code init}. Read them once the job has ended. */
    List<Life> lives() {
        return List.copyOf(lives.get());
    }

    /** The values that all instances have processed. */
    List<Object> seen() {
        return lives().stream().flatMap(each -> each.values.stream()).toList();
    }

    @Override
    public void init(ProcessorContext context) {
        if (life != null) {
            throw new IllegalStateException("init was called twice on one object");
        }
        life = new Life(context.instance() + "/" + context.parallelism());
        lives.get().add(life);
    }

    @Override
    public void process(Object key, Object value, Collector<Object, Object> out) {
        if (life.closes > 0 || life.busy.getAndSet(true)) {
            throw new IllegalStateException("process was called after close, or from two threads at once");
        }
        life.values.add(value);
        life.busy.set(false);
        out.collect(key, value);
    }

    @Override
    public void close() {
        life.closes++;
    }

    /** What happened to one instance. */
    static final class Life {
        /** Such as {@code 0/3} for the first of three. */
        final String place;

        final List<Object> values = new ArrayList<>();
        final AtomicBoolean busy = new AtomicBoolean();
        int closes;

        Life(String place) {
            this.place = place;
        }
    }
}
