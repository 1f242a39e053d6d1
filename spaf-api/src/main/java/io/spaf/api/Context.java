package io.spaf.api;

/** Runs applications on one engine. */
public interface Context {
    /**
     * Starts the application, from where its last run left off if that did not finish.
     *
     * @throws ConfigurationException if the topology, the settings or the saved checkpoint cannot work
     */
    Job start(Application application);

    /**
     * Starts the application, and blocks until its input ends or it is stopped, by Ctrl-C for one.
     *
     * @throws JobFailedException if it stops on an error
     */
    default void run(Application application) {
        start(application).await();
    }
}
