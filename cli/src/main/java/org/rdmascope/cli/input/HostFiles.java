package org.rdmascope.cli.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.source.host.HostJson;
import org.rdmascope.text.Words;

/** The files of {@code --host}, as the blocks that a live capture would have stored. */
public final class HostFiles {
    public static final String HELP =
            "Use what 'rdmascope host' printed on one of the capture's hosts; may be repeated.";

    private record Timed(long time, CustomBlock block) {}

    private HostFiles() {}

    /** A file that cannot be opened is an error. What is no snapshot is named, and left out with all after it. */
    public static List<CustomBlock> read(Console console, List<Path> files) throws IOException {
        List<Timed> snapshots = new ArrayList<>();
        for (Path file : files) {
            int before = snapshots.size();
            try (InputStream stream = Files.newInputStream(file)) {
                HostJson.readMarked(stream, (snapshot, carriedOver) -> {
                    CustomBlock block = HostBlock.of(snapshot);
                    snapshots.add(new Timed(snapshot.timeNs(), carriedOver ? HostBlock.carriedOver(block) : block));
                });
            } catch (CaptureException e) {
                int used = snapshots.size() - before;
                console.complain(file + " is ignored" + (used == 0 ? "" : " after " + Words.count(used, "snapshot"))
                        + ": " + e.getMessage());
            } catch (IOException e) {
                throw new CaptureException("cannot read " + file + ": " + FileErrors.reason(e));
            }
        }
        return snapshots.stream()
                .sorted(Comparator.comparingLong(Timed::time))
                .map(Timed::block)
                .toList();
    }
}
