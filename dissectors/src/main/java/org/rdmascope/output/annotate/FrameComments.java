package org.rdmascope.output.annotate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.rdmascope.model.Finding;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.RecordLog;
import org.rdmascope.store.Scratch;

/** The findings of each frame, on disk. A cause may come after its consequence, so the words are joined when read. */
final class FrameComments implements Closeable {
    private static final int PAGE = 4096;

    private final RecordLog texts;
    private final RecordLog.Reader reader;

    /** By a finding's number, its place in {@link #texts} plus one. */
    private final NumberLog places;

    /** By frame, the place after its newest pair in {@link #links}, or 0. */
    private final NumberLog newest;

    /** Pairs of a finding's number and the place after the same frame's pair before. */
    private final NumberLog links;

    private final ByteBuffer page = ByteBuffer.allocate(PAGE * Long.BYTES);
    private long pageStart = -1;

    FrameComments(Scratch scratch) throws IOException {
        texts = scratch.records();
        reader = texts.reader();
        places = scratch.numbers();
        newest = scratch.numbers();
        links = scratch.numbers();
    }

    void add(Finding finding) throws IOException {
        byte[] text = Wording.of(finding).stored().getBytes(UTF_8);
        texts.put(
                texts.size(),
                ByteBuffer.allocate(Integer.BYTES + text.length)
                        .putInt(text.length)
                        .put(text)
                        .array());
        reaching(places, finding.number()).set(finding.number(), texts.size());
        for (long frame : finding.frames()) {
            links.addAll(new long[] {finding.number(), reaching(newest, frame).get(frame)});
            newest.set(frame, links.size());
        }
    }

    private static NumberLog reaching(NumberLog log, long index) throws IOException {
        while (log.size() <= index) {
            log.addAll(new long[PAGE]);
        }
        return log;
    }

    /** The worst first. Only after the last {@link #add}, and quickest in order. */
    List<String> of(long frame) throws IOException {
        if (frame >= newest.size()) {
            return List.of();
        }
        if (pageStart != frame - frame % PAGE) {
            pageStart = frame - frame % PAGE;
            newest.read(pageStart, page);
        }
        List<Wording> found = new ArrayList<>(0);
        for (long link = page.getLong((int) (frame % PAGE) * Long.BYTES); link != 0; link = links.get(link - 1)) {
            found.add(0, wording(links.get(link - 2)));
        }
        found.sort(Comparator.comparing(Wording::severity).reversed());
        List<String> comments = new ArrayList<>(0);
        for (Wording wording : found) {
            long cause = wording.cause();
            boolean known = cause > 0 && cause < places.size() && places.get(cause) > 0;
            comments.add(wording.comment(known ? wording(cause) : null));
        }
        return comments;
    }

    private Wording wording(long number) throws IOException {
        ByteBuffer record = reader.get(places.get(number) - 1);
        byte[] text = new byte[record.getInt()];
        record.get(text);
        return Wording.restored(new String(text, UTF_8));
    }

    @Override
    public void close() throws IOException {
        try (texts;
                places;
                newest) {
            links.close();
        }
    }
}
