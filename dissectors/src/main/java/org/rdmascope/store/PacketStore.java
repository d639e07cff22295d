package org.rdmascope.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.Options;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.source.Frame;
import org.rdmascope.source.TemporaryFolder;
import org.rdmascope.source.file.Captures;
import org.rdmascope.source.file.FileErrors;

/**
 * Keeps a capture's frames and what the trackers said about them on disk, for reading in any order. One thread fills
 * it, as the engine's listener; any number read it meanwhile, each through its own {@link #reader()}. A failure to
 * write is thrown as an {@link UncheckedIOException}, and what was stored before stays readable.
 */
public final class PacketStore implements PacketListener, Closeable {
    static final int ROWS_PER_PAGE = 256;

    private static final int STAMPS = 4096;

    final Options options;
    final ScratchFile index;
    final ScratchFile notes;
    final OriginLog origins;
    final ByteSource frames;

    /** The comments of the frames whose comments the user has changed. */
    final Map<Long, List<String>> editedComments = new ConcurrentHashMap<>();

    private final @Nullable ScratchFile copies;
    private final List<Closeable> files = new ArrayList<>();
    private final Path folder;
    private final NoteCodec codec = new NoteCodec();
    private final ByteBuffer row = ByteBuffer.allocate(IndexEntry.SIZE);

    /** Counts the changes to each page of the index, so that a reader knows when its copy is stale. Pages share them. */
    private final AtomicIntegerArray stamps = new AtomicIntegerArray(STAMPS);

    private long notesSize;
    private volatile long count;
    private volatile long firstTime;

    /**
     * A store in the system's temporary folder.
     *
     * @param options those of the engine that fills it
     * @param capture the file being read, or null for a stream. Frames are copied unless it is a plain file
     */
    public static PacketStore create(Options options, @Nullable Path capture) throws IOException {
        return create(options, capture, TemporaryFolder.path());
    }

    /** A store in a private folder inside {@code parent}. */
    public static PacketStore create(Options options, @Nullable Path capture, Path parent) throws IOException {
        Path original = capture != null && Captures.isPlainFile(capture) ? capture : null;
        try {
            return new PacketStore(options, original, Files.createTempDirectory(parent, "rdmascope-"));
        } catch (IOException e) {
            throw noRoom(parent, e);
        }
    }

    private PacketStore(Options options, @Nullable Path original, Path folder) throws IOException {
        this.options = options;
        this.folder = folder;
        try {
            index = owned(new ScratchFile(folder.resolve("index")));
            notes = owned(new ScratchFile(folder.resolve("notes")));
            origins = new OriginLog(owned(new ScratchFile(folder.resolve("origins"))));
            copies = original == null ? owned(new ScratchFile(folder.resolve("frames"))) : null;
            frames = copies != null ? copies : owned(new OriginalFile(Objects.requireNonNull(original)));
        } finally {
            // Where open files can be unlinked, not even a killed process leaves them behind.
            removeFolder(folder);
        }
    }

    private <T extends Closeable> T owned(T file) {
        files.add(file);
        return file;
    }

    private static void removeFolder(Path folder) {
        for (String name : List.of("index", "notes", "origins", "frames", "")) {
            boolean unused = folder.resolve(name).toFile().delete();
        }
    }

    static IOException noRoom(Path parent, IOException cause) {
        return new IOException(
                "cannot keep the packet index in " + parent + " (" + FileErrors.reason(cause)
                        + "); free some space there, or set TMPDIR to another folder",
                cause);
    }

    /** Frames must come numbered from 1, with no gaps. */
    @Override
    public void packet(Frame frame, Dissection dissection) {
        long stored = count;
        if (frame.number != stored + 1) {
            throw new IllegalArgumentException("frame " + frame.number + " came after frame " + stored);
        }
        try {
            long position = copies == null ? frame.position : copies.append(frame.bytes, frame.offset, frame.captured);
            IndexEntry.write(row, frame, position, addNote(dissection, dissection.statelessSize(), IndexEntry.NO_NOTE));
            row.putLong(IndexEntry.ORIGIN, origins.add(frame));
            index.append(row.array(), 0, IndexEntry.SIZE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (stored == 0) {
            firstTime = frame.time;
        }
        count = stored + 1;
    }

    @Override
    public boolean wantsAmendments() {
        return true;
    }

    @Override
    public void amend(long frame, Dissection addition) {
        if (frame < 1 || frame > count) {
            return;
        }
        long position = (frame - 1) * IndexEntry.SIZE + IndexEntry.NOTE;
        try {
            index.read(position, row.array(), Long.BYTES);
            index.overwrite(
                    position,
                    row.putLong(0, addNote(addition, 0, row.getLong(0))).array());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        stamps.incrementAndGet((int) ((frame - 1) / ROWS_PER_PAGE % STAMPS));
    }

    /** Returns where the frame's newest note now is. */
    private long addNote(Dissection dissection, int first, long previous) throws IOException {
        if (dissection.size() == first) {
            return previous;
        }
        int length = codec.encode(dissection, first, previous == IndexEntry.NO_NOTE ? 0 : notesSize - previous);
        long position = notes.append(codec.encoded(), 0, length);
        notesSize = position + length;
        return position;
    }

    /** The frames numbered from 1 to this can be read now. */
    public long count() {
        return count;
    }

    /** The time of the first frame, once there is one. */
    public long firstTime() {
        return firstTime;
    }

    /** Gives a frame other comments than its file has, for every reader. Any thread may call it. */
    public void setComments(long frame, List<String> comments) {
        editedComments.put(frame, List.copyOf(comments));
    }

    public Map<Long, List<String>> editedComments() {
        return Map.copyOf(editedComments);
    }

    int stamp(long page) {
        return stamps.get((int) (page % STAMPS));
    }

    public GrammarFields grammarFields() {
        return options.grammars().fields();
    }

    public StoreReader reader() {
        return new StoreReader(this);
    }

    @Override
    public void close() throws IOException {
        for (Closeable file : files) {
            file.close();
        }
        removeFolder(folder);
    }
}
