package org.rdmascope.store;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.file.OutputFile;
import org.rdmascope.source.file.OutputKind;

/** Writes a file so that a failure or a cancel leaves what was there before. */
public final class WholeFile {
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private WholeFile() {}

    public static void write(Path file, OutputKind kind, Content content) throws IOException {
        try (OutputFile output = OutputFile.whole(file, kind)) {
            OutputStream out = new BufferedOutputStream(output.stream());
            content.writeTo(out);
            out.flush();
            output.finish();
        } catch (IOException e) {
            throw FileErrors.cannotWrite(file, e);
        }
    }
}
