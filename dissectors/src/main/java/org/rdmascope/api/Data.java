package org.rdmascope.api;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.rdmascope.output.data.Content;
import org.rdmascope.output.data.Extract;

/** A message or a storage command's data, as far as the capture holds it. It can be read only during the call that passes it. */
public final class Data {
    /** From the first offset up to, and without, the second. */
    public record Range(long from, long to) {}

    private final Extract extract;

    Data(Extract extract) {
        this.extract = extract;
    }

    public int connection() {
        return extract.connection();
    }

    /** The address of the host whose bytes they are. */
    public String from() {
        return extract.from().toString();
    }

    /** {@code send}, {@code write}, {@code read response}, or {@code data of} and a command's name. */
    public String kind() {
        return extract.what();
    }

    public long firstFrame() {
        return extract.frame();
    }

    /** The least that it can be, if its start or its end is missing. */
    public long length() {
        return extract.length();
    }

    public boolean isWhole() {
        return extract.isWhole();
    }

    /** If so, offsets count from the first byte that the capture holds. */
    public boolean lacksStart() {
        return extract.lacksStart();
    }

    public boolean lacksEnd() {
        return extract.lacksEnd();
    }

    /** What the capture lacks within its length. */
    public List<Range> missing() {
        return ranges(extract.lacks());
    }

    public List<Range> present() {
        return ranges(extract.runs());
    }

    private static List<Range> ranges(List<Content.Range> ranges) {
        return ranges.stream().map(range -> new Range(range.from(), range.to())).toList();
    }

    /** All of it.
     *
     * @throws IOException if it is not whole, with words for what is missing */
    public InputStream open() throws IOException {
        if (!isWhole()) {
            throw new IOException(extract.lackInWords());
        }
        return extract.content().open(extract.unbroken());
    }

    /** The range must be present. Only the stream that was opened last can be read. */
    public InputStream open(Range range) throws IOException {
        return extract.content().open(new Content.Range(range.from, range.to));
    }
}
