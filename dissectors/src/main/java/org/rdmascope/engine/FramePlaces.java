package org.rdmascope.engine;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.path.FramePlace;
import org.rdmascope.source.Frame;
import org.rdmascope.source.TemporaryFolder;

/** Which file each frame of a joined capture came from. A long capture's list goes to a temporary file. */
final class FramePlaces {
    private static final int BLOCK_FRAMES = 1 << 16;
    private static final int NUMBER_BITS = 44;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private ByteBuffer block = ByteBuffer.allocate(0);
    private @Nullable FileChannel file;
    private long written;

    private boolean givenUp;

    /** Frames come in the order of their numbers, from 1. */
    void add(Frame frame) {
        if (frame.lane == null || givenUp) {

            return;
        }
        if (!block.hasRemaining()) {
            nextBlock();
        }
        int index = indexes.computeIfAbsent(frame.origin.file(), name -> {
            names.add(name);
            return names.size() - 1;
        });
        block.putLong((long) index << NUMBER_BITS | frame.numberInFile);
    }

    private void nextBlock() {
        if (block.capacity() == 0) {
            block = ByteBuffer.allocate(BLOCK_FRAMES * Long.BYTES);
            return;
        }
        try {
            FileChannel open = file != null
                    ? file
                    : FileChannel.open(
                            Files.createTempFile(TemporaryFolder.path(), "rdmascope-", ".places"),
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE);
            file = open;
            for (block.flip(); block.hasRemaining(); ) {
                open.write(block);
            }
            written += BLOCK_FRAMES;
        } catch (IOException e) {
            givenUp = true; // The findings stand without the files' own numbers.
        }
        block.clear();
    }

    /** Empty unless the capture is made of several files . */
    List<FramePlace> of(List<Long> frames) {
        List<FramePlace> places = new ArrayList<>();
        for (long frame : names.size() > 1 && !givenUp ? frames : List.<Long>of()) {
            long entry = entry(frame - 1);
            if (entry != 0) {
                places.add(new FramePlace(
                        frame, names.get((int) (entry >>> NUMBER_BITS)), entry & (1L << NUMBER_BITS) - 1));
            }
        }
        return List.copyOf(places);
    }

    private long entry(long index) {
        if (index >= written) {
            long at = (index - written) * Long.BYTES;
            return at < block.position() ? block.getLong((int) at) : 0;
        }
        ByteBuffer entry = ByteBuffer.allocate(Long.BYTES);
        try {
            return file != null && index >= 0 && file.read(entry, index * Long.BYTES) == Long.BYTES
                    ? entry.getLong(0)
                    : 0;
        } catch (IOException e) {
            return 0;
        }
    }

    void close() {
        givenUp = true;
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) { // It is deleted already, so nothing is lost.
        }
    }
}
