package org.rdmascope.cli.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.source.file.OutputGuard;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.store.WholeFile;

/** The file of {@code --html}. */
final class PageFile {
    private PageFile() {}

    /** Before any work, so that a long run does not end in a refusal. */
    static void guard(Path page, List<Path> inputs) throws IOException {
        if (OutputGuard.isInput(page, inputs)) {
            throw overwrites();
        }
        OutputGuard.check(page, OutputKind.TEXT_OR_TABLE, inputs);
    }

    static UsageException overwrites() {
        return new UsageException("--html would overwrite the capture");
    }

    static void write(Path file, String page) throws IOException {
        WholeFile.write(file, OutputKind.TEXT_OR_TABLE, out -> out.write(page.getBytes(UTF_8)));
    }
}
