package io.spaf.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.spi.Codec;
import io.spaf.spi.Message;
import io.spaf.spi.RecordRejectedException;
import io.spaf.spi.SinkWriter;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes each value as a file named by its key, and never writes over one. If the name is taken by the same content, as
 * after a replay, there is nothing to do; if by other content, the value gets a name with a part of its checksum in it.
 */
final class WholeFileWriter implements SinkWriter {
    private static final Logger LOG = LoggerFactory.getLogger(WholeFileWriter.class);
    private static final Pattern FORBIDDEN = Pattern.compile("[\\\\\\p{Cntrl}\\p{Cs}]|^\\p{Alpha}:");
    /** Of the usual 255 bytes, this leaves room for a checksum. */
    private static final int LONGEST_NAME = 240;

    /** Leaves most of the usual 4,096 bytes of a path to the folder. */
    private static final int LONGEST_KEY = 1024;

    private final OutputFolder folder;
    private final Codec codec;
    private List<Draft> drafts = new ArrayList<>();
    private final Set<String> draftNames = new HashSet<>();
    private boolean warned;

    private record Draft(Path file, Ledger.Entry entry) {}

    WholeFileWriter(OutputFolder folder, Codec codec) {
        this.folder = folder;
        this.codec = codec;
    }

    @Override
    public void write(Message<?, ?> message) throws IOException {
        String name = nameOf(message.key());
        byte[] content = codec.encode(message.value());
        if (content == null) {
            throw new RecordRejectedException("The value for the file '" + name + "' is null.");
        }
        Path file = Files.write(folder.newTemporary(), content, StandardOpenOption.CREATE_NEW);
        drafts.add(new Draft(file, new Ledger.Entry(name, Ledger.digest(content))));
        draftNames.add(name);
    }

    private String nameOf(@Nullable Object key) {
        if (!(key instanceof CharSequence || key instanceof Number || key instanceof UUID)) {
            throw new RecordRejectedException("With '" + codec.setting()
                    + "' = bytes the key names the file, but this key is "
                    + (key == null ? "null" : "a " + key.getClass().getTypeName()) + ". Emit a string as the key.");
        }
        String name = key.toString();
        if (name.getBytes(UTF_8).length > LONGEST_KEY) {
            throw badName(name.substring(0, LONGEST_NAME) + "...", "a key may have " + LONGEST_KEY + " bytes at most");
        }
        if (FORBIDDEN.matcher(name).find()) {
            throw badName(name, "it has a backslash, a drive letter or a control character");
        }
        int end = -1;
        for (String step : name.split("/", -1)) {
            end += step.length() + 1;
            if (step.isEmpty() || step.equals("..")) {
                throw badName(name, "it must name a file inside the folder");
            }
            if (FileNames.isHidden(step)) {
                throw badName(name, "hidden files are not output");
            }
            if (step.getBytes(UTF_8).length > LONGEST_NAME) {
                throw badName(name, "a name may have " + LONGEST_NAME + " bytes at most");
            }
            if (end < name.length()) {
                checkSubFolder(name, name.substring(0, end));
            }
        }
        return name;
    }

    private void checkSubFolder(String name, String subFolder) {
        Path path = folder.resolve(subFolder);
        if (Files.isSymbolicLink(path)) {
            throw badName(name, "it leads through a link, and so perhaps out of the folder");
        }
        if (draftNames.contains(subFolder) || Files.isRegularFile(path)) {
            throw badName(name, "'" + subFolder + "' is a file, not a folder");
        }
    }

    private RecordRejectedException badName(String name, String reason) {
        return new RecordRejectedException("The key '" + name.replaceAll("\\p{Cntrl}", "?") + "' cannot name a file in "
                + folder.root() + ": " + reason + ".");
    }

    @Override
    public void flush() throws IOException {
        Set<Path> changed = new HashSet<>();
        // Another round is needed when a name was taken between looking and linking, also by a draft of this round.
        while (!drafts.isEmpty()) {
            List<Draft> named = new ArrayList<>();
            for (Draft draft : drafts) {
                Ledger.Entry free = freeName(draft.entry());
                if (free != null) {
                    OutputFolder.sync(draft.file());
                    named.add(new Draft(draft.file(), free));
                } else {
                    Files.delete(draft.file());
                }
                for (Path up = folder.resolve(draft.entry().name()).getParent();
                        up != null && up.startsWith(folder.root());
                        up = up.getParent()) {
                    changed.add(up);
                }
            }
            folder.ledger().add(named.stream().map(Draft::entry).toList());
            List<Draft> beaten = new ArrayList<>();
            for (Draft draft : named) {
                if (!publish(draft)) {
                    beaten.add(draft);
                }
            }
            drafts = beaten;
        }
        draftNames.clear();
        for (Path parent : changed) {
            OutputFolder.sync(parent);
        }
    }

    /** The entry under a name that is not taken, or null if its content is there already. */
    private Ledger.@Nullable Entry freeName(Ledger.Entry wanted) throws IOException {
        String name = wanted.name();
        int dot = name.lastIndexOf('.') > name.lastIndexOf('/') ? name.lastIndexOf('.') : name.length();
        String spare = name.substring(0, dot) + "-" + wanted.digest().substring(0, 12) + name.substring(dot);
        for (String candidate : List.of(name, spare)) {
            Path file = folder.resolve(candidate);
            if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                if (candidate.equals(spare) && !warned) {
                    warned = true;
                    LOG.warn("{} is taken by other content, so this record goes to {}. Others may follow.", name, file);
                }
                return new Ledger.Entry(candidate, wanted.digest());
            }
            if (Files.isRegularFile(file) && Ledger.digest(file).equals(wanted.digest())) {
                return null;
            }
        }
        throw new IOException("Both " + name + " and " + spare + " in " + folder.root() + " hold other content.");
    }

    /** Gives the draft its name unless that is taken. A link decides this in one step, where a rename would not. */
    private boolean publish(Draft draft) throws IOException {
        Path target = folder.resolve(draft.entry().name());
        Path parent = Objects.requireNonNull(target.getParent());
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        try {
            Files.createLink(target, draft.file());
        } catch (FileAlreadyExistsException taken) {
            return false;
        } catch (UnsupportedOperationException | FileSystemException noLinksHere) {
            if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                return false;
            }
            Files.move(draft.file(), target);
        }
        Files.deleteIfExists(draft.file());
        return true;
    }

    @Override
    public void close() throws IOException {
        for (Draft draft : drafts) {
            Files.deleteIfExists(draft.file());
        }
    }
}
