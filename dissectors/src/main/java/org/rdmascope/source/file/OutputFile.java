package org.rdmascope.source.file;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A file being written that takes the place of an older one only once it is {@linkplain #finish finished}. Until then it
 * has another name, and closing it removes it. A device or a pipe is simply written to. A file that holds payloads is
 * readable only by its owner from its first moment.
 */
public final class OutputFile implements Closeable {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");

    private final Path file;
    private final @Nullable Path part;
    private final FileOutputStream stream;

    private OutputFile(Path file, @Nullable Path part, OutputKind kind) throws IOException {
        this.file = file;
        this.part = part;
        // Opened through Files first, whose exceptions say why. Its own streams close when the thread is interrupted.
        if (!Files.exists(path())) {
            create(path(), kind);
        }
        if (part != null) {
            part.toFile().deleteOnExit();
            if (!kind.holdsPayloads() && Files.exists(file) && hasPermissions(file)) {
                Files.setPosixFilePermissions(part, Files.getPosixFilePermissions(file));
            }
        }
        stream = new FileOutputStream(path().toFile());
    }

    /** For what is of no use unless it is whole. */
    public static OutputFile whole(Path file, OutputKind kind) throws IOException {
        return Files.exists(file) ? growing(file, kind) : beside(file, kind);
    }

    /** For what is of use from its start: it has its name at once, unless an older file has that. */
    public static OutputFile growing(Path file, OutputKind kind) throws IOException {
        requireReplaceable(file, kind);
        return Files.isRegularFile(file) ? beside(file.toRealPath(), kind) : new OutputFile(file, null, kind);
    }

    /** For a live capture, which others may follow: it has its name at once, and needs no finishing. */
    public static OutputFile live(Path file) throws IOException {
        requireReplaceable(file, OutputKind.CAPTURE);
        Path target = file;
        if (Files.isRegularFile(file)) {
            try {
                // Whoever has the older file open must not come to read the new packets.
                target = file.toRealPath();
                Files.delete(target);
            } catch (FileSystemException folderIsNotOurs) {
                if (hasPermissions(file)) {
                    Files.setPosixFilePermissions(file, OWNER_ONLY);
                }
            }
        }
        return new OutputFile(target, null, OutputKind.CAPTURE);
    }

    private static void requireReplaceable(Path file, OutputKind kind) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException("it is a folder");
        }
        if (Files.exists(file) && !Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        OutputGuard.refuseOtherKind(file, kind);
    }

    private static OutputFile beside(Path file, OutputKind kind) throws IOException {
        return new OutputFile(file, file.resolveSibling(".rdmascope-" + UUID.randomUUID() + ".part"), kind);
    }

    /** Unlike {@link Files#createFile}, it follows a link that leads nowhere yet. */
    private static void create(Path file, OutputKind kind) throws IOException {
        FileAttribute<?>[] attributes = kind.holdsPayloads() && hasPermissions(file)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(OWNER_ONLY)}
                : new FileAttribute<?>[0];
        Files.newByteChannel(file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), attributes)
                .close();
    }

    private static boolean hasPermissions(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** Where the bytes go for now, for a library that opens files itself. */
    public Path path() {
        return part != null ? part : file;
    }

    /** It has no buffer. */
    public FileOutputStream stream() {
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
