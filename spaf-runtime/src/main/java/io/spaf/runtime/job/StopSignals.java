package io.spaf.runtime.job;

import io.spaf.api.Job;
import io.spaf.api.SpafException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops the jobs in this JVM cleanly on Ctrl-C or SIGTERM, and then lets the signal end the JVM as it would have.
 *
 * <p>A shutdown hook would be too late: it runs alongside the engines' own hooks, which tear down what a last checkpoint
 * needs. {@code sun.misc.Signal} is called by reflection only because javac's warning about it cannot be turned off.
 */
final class StopSignals {
    private static final Logger LOG = LoggerFactory.getLogger(Job.class);

    /** Time for {@code main} to carry on after {@code run} has returned, and end by itself. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    private static final Set<Job> JOBS = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean STOPPING = new AtomicBoolean();

    static {
        for (String name : List.of("INT", "TERM")) {
            try {
                intercept(name);
            } catch (ReflectiveOperationException e) {
                LOG.warn("SIG{} will end jobs without a last checkpoint, so they will repeat some records", name, e);
            }
        }
    }

    private StopSignals() {}

    static void add(Job job) {
        JOBS.add(job);
    }

    static void remove(Job job) {
        JOBS.remove(job);
    }

    private static void intercept(String name) throws ReflectiveOperationException {
        Class<?> signalType = Class.forName("sun.misc.Signal");
        Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
        Object[] previous = new Object[1];
        Object handler = Proxy.newProxyInstance(
                handlerType.getClassLoader(), new Class<?>[] {handlerType}, (proxy, method, arguments) -> {
                    if (method.getDeclaringClass() == handlerType) {
                        stopJobs();
                    }
                    return method.invoke(previous[0], arguments);
                });
        previous[0] = signalType
                .getMethod("handle", signalType, handlerType)
                .invoke(null, signalType.getConstructor(String.class).newInstance(name), handler);
    }

    private static void stopJobs() throws InterruptedException {
        if (JOBS.isEmpty() || STOPPING.getAndSet(true)) {
            return;
        }
        LOG.info("Stopping once the records in hand are written. Press Ctrl-C again to quit at once");
        for (Job job : JOBS) {
            try {
                job.stop();
            } catch (SpafException e) {
                LOG.error("The job did not stop cleanly: {}", e.getMessage());
            }
        }
        Thread.sleep(GRACE.toMillis());
        STOPPING.set(false);
    }
}
