package org.rdmascope.source.file;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A file being written that takes the place of an older one only once it is {@linkplain #finish finished}. Until then it
 * has another name, and closing it removes it. A device or a pipe is simply written to.
 */
public final class OutputFile implements Closeable {
    private final Path file;
    private final @Nullable Path part;
    private final FileOutputStream stream;

    private OutputFile(Path file, @Nullable Path part) throws IOException {
        this.file = file;
        this.part = part;
        // Opened through Files first, whose exceptions say why. Its own streams close when the thread is interrupted.
        if (part != null) {
            Files.createFile(part).toFile().deleteOnExit();
            if (Files.exists(file)
                    && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(part, Files.getPosixFilePermissions(file));
            }
        } else if (Files.notExists(file) && !Files.isSymbolicLink(file)) {
            Files.createFile(file);
        }
        stream = new FileOutputStream(path().toFile());
    }

    /** For what is of no use unless it is whole. */
    public static OutputFile whole(Path file) throws IOException {
        return Files.exists(file) ? growing(file) : beside(file);
    }

    /** For what is of use from its start: it has its name at once, unless an older file has that. */
    public static OutputFile growing(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException("it is a folder");
        }
        if (Files.exists(file) && !Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        return Files.isRegularFile(file) ? beside(file.toRealPath()) : new OutputFile(file, null);
    }

    private static OutputFile beside(Path file) throws IOException {
        return new OutputFile(file, file.resolveSibling(".rdmascope-" + UUID.randomUUID() + ".part"));
    }

    /** Where the bytes go for now, for a library that opens files itself. */
    public Path path() {
        return part != null ? part : file;
    }

    /** It has no buffer. */
    public OutputStream stream() {
        return stream;
    }

    /** Whether what was written so far stays if the file is never finished. */
    boolean keepsItsStart() {
        return part == null && Files.isRegularFile(file);
    }

    long size() throws IOException {
        return Files.size(file);
    }

    void truncate(long size) throws IOException {
        stream.getChannel().truncate(size);
    }

    public void finish() throws IOException {
        stream.close();
        if (part != null) {
            Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void close() throws IOException {
        try (stream) {
            if (part != null) {
                Files.deleteIfExists(part);
            }
        }
    }
}
