package org.rdmascope.source.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.FrameSource;

/**
 * A capture that is not open yet.
 *
 * @param name for messages, and for the frames' origin
 * @param isPipe whether it can be opened only once
 */
public record CaptureFile(String name, Opener bytes, boolean isPipe) {
    public interface Opener {
        InputStream open() throws IOException;
    }

    public CaptureFile(String name, Opener bytes) {
        this(name, bytes, false);
    }

    public static CaptureFile of(Path file) {
        boolean isPipe = Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
        return new CaptureFile(file.toString(), () -> Captures.stream(file), isPipe);
    }

    /** A file that is named twice counts once. */
    public static List<CaptureFile> ofAll(List<Path> files) throws IOException {
        List<CaptureFile> all = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        for (Path file : files) {
            if (Files.notExists(file) || Files.isDirectory(file)) {
                throw new CaptureException(
                        file + (Files.exists(file) ? ": only files can be read together" : ": no such file"));
            }
            if (seen.add(Files.isRegularFile(file) ? file.toRealPath() : file)) {
                all.add(of(file));
            }
        }
        return all;
    }

    public FrameSource open() throws IOException {
        return Captures.openOrClose(bytes.open(), name);
    }
}
