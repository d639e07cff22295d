package org.rdmascope.source;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** How a pcapng file says that it was cut from a larger capture, so that what it leaves out is not taken for a fault. */
public final class Excerpt {
    /** On the last packet that an excerpt keeps of a connection that went on. */
    public static final String GOES_ON = "The excerpt leaves out the later packets of this connection.";

    /** The capture's comment, for an excerpt that may lack any packet. */
    public static final String FILTERED = "This is an excerpt, cut by rdmascope from a larger capture.";

    /** On a command's first packet, before its {@code rdma.io.waits}. */
    public static final String WAITS = "In the whole capture, the command with ";

    public static final long NEVER_WHOLE = Long.MAX_VALUE;

    private static final Pattern WHOLE_FROM = Pattern.compile(" It holds every packet from frame (\\d{1,18}) on\\.");
    private static final byte[] END_TAG = "rdmascope-end\0".getBytes(US_ASCII);

    private Excerpt() {}

    /** The capture's comment, for an excerpt that lacks only packets before this frame of its own. */
    public static String wholeFrom(long frame) {
        return FILTERED + " It holds every packet from frame " + frame + " on.";
    }

    /** The frame from which its file lacks nothing, or {@link #NEVER_WHOLE}; 0 if the file is no excerpt. */
    public static long wholeFrom(Origin origin) {
        return origin.captureComments().stream()
                .filter(comment -> comment.startsWith(FILTERED))
                .map(WHOLE_FROM::matcher)
                .mapToLong(words -> words.find() ? Math.max(1, Long.parseLong(words.group(1))) : NEVER_WHOLE)
                .max()
                .orElse(0);
    }

    /** The comments that say the same, and nothing else that the file's author wrote. */
    public static List<String> commentsOf(Origin origin) {
        long frame = wholeFrom(origin);
        return frame == 0 ? List.of() : List.of(frame == NEVER_WHOLE ? FILTERED : wholeFrom(frame));
    }

    public static List<String> waitsIn(List<String> comments) {
        return comments.stream()
                .filter(comment -> comment.startsWith(WAITS))
                .map(comment -> comment.substring(WAITS.length()))
                .toList();
    }

    /** Says that no packet came between the last one and this time. Without it, a file could not show a silence at its end. */
    public static CustomBlock end(long time) {
        return new CustomBlock(
                "",
                CustomBlock.ENTERPRISE,
                ByteBuffer.allocate(END_TAG.length + Long.BYTES)
                        .put(END_TAG)
                        .putLong(time)
                        .array());
    }

    public static OptionalLong endIn(CustomBlock block) {
        byte[] data = block.data();
        return block.enterprise() == CustomBlock.ENTERPRISE
                        && data.length >= END_TAG.length + Long.BYTES
                        && Arrays.equals(data, 0, END_TAG.length, END_TAG, 0, END_TAG.length)
                ? OptionalLong.of(ByteBuffer.wrap(data).getLong(END_TAG.length))
                : OptionalLong.empty();
    }
}
