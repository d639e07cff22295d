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
import org.rdmascope.source.host.HostSnapshot;
import org.rdmascope.text.Words;

/** The files of {@code --host}, as the blocks that a live capture would have stored. */
final class HostFiles {
    private HostFiles() {}

    /** A file that cannot be opened is an error. What is no snapshot is named, and left out with all after it. */
    static List<CustomBlock> read(Console console, List<Path> files) throws IOException {
        List<HostSnapshot> snapshots = new ArrayList<>();
        for (Path file : files) {
            int before = snapshots.size();
            try (InputStream stream = Files.newInputStream(file)) {
                HostJson.read(stream, snapshots::add);
            } catch (CaptureException e) {
                int used = snapshots.size() - before;
                console.complain(file + " is ignored" + (used == 0 ? "" : " after " + Words.count(used, "snapshot"))
                        + ": " + e.getMessage());
            } catch (IOException e) {
                throw new CaptureException("cannot read " + file + ": " + FileErrors.reason(e));
            }
        }
        return snapshots.stream()
                .sorted(Comparator.comparingLong(HostSnapshot::timeNs))
                .map(HostBlock::of)
                .toList();
    }
}
