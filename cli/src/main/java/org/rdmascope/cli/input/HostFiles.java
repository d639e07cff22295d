package org.rdmascope.cli.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.source.host.HostJson;
import org.rdmascope.text.Words;

/** The files of {@code --host}, as the blocks that a live capture would have stored. */
final class HostFiles {
    private HostFiles() {}

    /** A file that cannot be opened is an error. What is no snapshot is named, and left out with all after it. */
    static List<CustomBlock> read(Console console, List<Path> files) throws IOException {
        List<CustomBlock> blocks = new ArrayList<>();
        for (Path file : files) {
            int before = blocks.size();
            try (InputStream stream = Files.newInputStream(file)) {
                HostJson.read(stream, snapshot -> blocks.add(HostBlock.of(snapshot)));
            } catch (CaptureException e) {
                int used = blocks.size() - before;
                console.complain(file + " is ignored" + (used == 0 ? "" : " after " + Words.count(used, "snapshot"))
                        + ": " + e.getMessage());
            } catch (IOException e) {
                throw new CaptureException("cannot read " + file + ": " + FileErrors.reason(e));
            }
        }
        return blocks;
    }
}
