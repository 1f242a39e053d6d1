package io.spaf.samza;

import io.spaf.api.ConfigurationException;
import io.spaf.runtime.job.FileNames;
import io.spaf.runtime.job.Submission;
import io.spaf.runtime.stage.Resources;
import io.spaf.samza.ChangelogTopic.Change;
import io.spaf.samza.ChangelogTopic.Contents;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.utils.Bytes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The durable state of one run, which all its instances share. It is read before the job starts. */
final class Changelog {
    private static final Logger LOG = LoggerFactory.getLogger(Changelog.class);

    /** Written once, before all else. A topic without it has been made anew, or has lost its oldest records. */
    private static final EntryKey FIRST = EntryKey.common("", -1);

    private final ChangelogSettings settings;
    private final Submission submission;
    private final ChangelogTopic topic;
    private final Map<EntryKey.Shelf, Map<Bytes, byte[]>> unclaimed = new ConcurrentHashMap<>();

    private Changelog(ChangelogSettings settings, Submission submission) {
        this.settings = settings;
        this.submission = submission;
        topic = new ChangelogTopic(
                settings,
                "spaf-" + FileNames.of(submission.run().application()) + "-"
                        + submission.run().id());
    }

    /** @param resources takes what must be closed, also if this fails */
    static Changelog open(
            ChangelogSettings settings, Submission submission, Optional<Receipt> receipt, Resources resources)
            throws InterruptedException {
        Changelog changelog = new Changelog(settings, submission);
        resources.add(changelog.topic::close);
        try {
            Contents contents = receipt.isPresent() ? changelog.resume(receipt.get()) : changelog.begin();
            contents.entries()
                    .forEach((entry, value) -> changelog
                            .unclaimed
                            .computeIfAbsent(entry.shelf(), shelf -> new HashMap<>())
                            .put(entry.key(), value));
            return changelog;
        } catch (ExecutionException | KafkaException e) {
            throw new ConfigurationException(settings.explain(e), e);
        }
    }

    /** Hands over saved entries, and forgets them. */
    Map<Bytes, byte[]> claim(EntryKey.Shelf shelf) {
        Map<Bytes, byte[]> entries = unclaimed.remove(shelf);
        return entries == null ? Map.of() : entries;
    }

    /** Returns once all the changes are durable. After a crash, all of them are there or none. */
    synchronized void write(List<Change> changes) throws IOException, InterruptedException {
        try {
            Receipt.of(submission.plan(), topic.write(changes)).save(submission);
        } catch (ExecutionException | KafkaException e) {
            throw new IOException(settings.explain(e), e);
        }
    }

    /** Deletes the state of a run that has finished. */
    void discard() throws IOException, InterruptedException {
        Receipt.delete(submission);
        try {
            topic.delete();
        } catch (ExecutionException e) {
            LOG.warn("The job has finished, but could not delete {}. {}", topic, settings.explain(e));
        }
    }

    private Contents begin() throws ExecutionException, InterruptedException {
        if (!topic.exists()) {
            topic.create();
        }
        Contents contents = topic.takeOver();
        topic.write(List.of(new Change(FIRST, new byte[0])));
        return contents;
    }

    private Contents resume(Receipt receipt) throws ExecutionException, InterruptedException {
        if (!topic.exists()) {
            throw receipt.refusal(submission, topic + " is missing");
        }
        Contents contents = topic.takeOver();
        if (!contents.entries().containsKey(FIRST) || contents.end() <= receipt.offset()) {
            throw receipt.refusal(submission, topic + " has lost records");
        }
        return contents;
    }
}
