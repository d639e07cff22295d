package org.rdmascope.source.file;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A pcapng whose packets' comments can be changed. It is replaced by a whole copy with its owner and permissions. */
public final class CommentedFile {
    private record Stamp(
            long size, FileTime changed, @Nullable Object identity) {
        static Stamp of(Path file) throws IOException {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return new Stamp(now.size(), now.lastModifiedTime(), now.fileKey());
        }
    }

    private final Path file;
    private Stamp known;

    private CommentedFile(Path file) throws IOException {
        this.file = file;
        known = Stamp.of(file);
    }

    /** Call it before the file is read. Empty for any other format, and for a compressed file. */
    public static Optional<CommentedFile> of(Path file) throws IOException {
        return Captures.isPlainPcapng(file) ? Optional.of(new CommentedFile(file)) : Optional.empty();
    }

    public Path path() {
        return file;
    }

    /** Gives these frames these comments in place of their own. A failure or an interrupt leaves the file as it was. */
    public synchronized void save(Map<Long, List<String>> comments, LongConsumer reached) throws IOException {
        try (OutputFile output = OutputFile.whole(file, OutputKind.CAPTURE)) {
            requireUnchanged();
            CommentedCopy.write(
                    CaptureFile.of(file), Long.MAX_VALUE, new Replacing(comments, reached), output.stream());
            try (FileChannel copy = FileChannel.open(output.path(), StandardOpenOption.WRITE)) {
                copy.force(true);
            }
            keepAccess(output.path());
            requireUnchanged();
            output.finish();
            known = Stamp.of(file);
        } catch (IOException e) {
            throw FileErrors.cannotWrite(file, e);
        }
    }

    private void requireUnchanged() throws IOException {
        if (!known.equals(Stamp.of(file))) {
            throw new IOException(
                    "another program has changed it since it was read; reload it, or save under another name");
        }
    }

    private void keepAccess(Path copy) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(copy, PosixFileAttributeView.class);
        if (view != null) {
            PosixFileAttributes old = Files.readAttributes(file, PosixFileAttributes.class);
            view.setGroup(old.group());
            view.setPermissions(old.permissions());
            view.setOwner(old.owner());
        }
    }

    private record Replacing(Map<Long, List<String>> comments, LongConsumer reached) implements CommentedCopy.Edit {
        @Override
        public boolean removes(String comment) {
            return false;
        }

        @Override
        public boolean clears(long number) {
            return comments.containsKey(number);
        }

        @Override
        public List<String> ofCapture() {
            return List.of();
        }

        @Override
        public List<String> ofFrame(long number) throws IOException {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("it was cancelled");
            }
            reached.accept(number);
            return comments.getOrDefault(number, List.of());
        }
    }
}
