package org.rdmascope.output.annotate;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Verdict;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.file.CommentedCopy;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.file.OutputFile;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.store.Scratch;

/** Collects the results of one analysis, and then writes them into a copy of the capture in place of older ones. */
public final class Annotations implements Closeable {
    private static final int MOST_WITHOUT_FRAMES = 64;

    private final FrameComments comments = new FrameComments(Scratch.standard());
    private final List<String> withoutFrames = new ArrayList<>();
    private final List<String> kept = new ArrayList<>();
    private Verdict verdict = Verdict.UNKNOWN;
    private long findings;
    private long frames;
    private long limit = Long.MAX_VALUE;

    public Annotations() throws IOException {}

    /** For the engine. */
    public Bus results() {
        return new Bus()
                .on(Finding.class, this::add)
                .on(CaptureResult.class, capture -> frames = capture.frames())
                .on(Verdict.class, last -> verdict = last);
    }

    private void add(Finding finding) {
        findings++;
        if (finding.frames().isEmpty() && withoutFrames.size() < MOST_WITHOUT_FRAMES) {
            withoutFrames.add(Wording.of(finding).comment(null));
        }
        try {
            comments.add(finding);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Comments on the capture as a whole that the copied file does not have. */
    public void keep(List<String> others) {
        others.stream().filter(comment -> !comment.startsWith(Wording.MARK)).forEach(kept::add);
    }

    /** Ends the copy with the last frame that was analysed, since the file is damaged after it. */
    public void stopAtDamage() {
        limit = frames;
    }

    public long frames() {
        return frames;
    }

    public long findings() {
        return findings;
    }

    public Verdict verdict() {
        return verdict;
    }

    /** An older file stays until the copy is whole. */
    public void save(CaptureFile capture, Path file, OutputKind kind) throws IOException {
        try (OutputFile output = OutputFile.whole(file, kind)) {
            write(capture, output.stream());
            output.finish();
        } catch (CaptureException e) {
            throw e;
        } catch (IOException e) {
            throw FileErrors.cannotWrite(file, e);
        }
    }

    /** Closes the stream. */
    public void write(CaptureFile capture, OutputStream out) throws IOException {
        CommentedCopy.Edit edit = new CommentedCopy.Edit() {
            @Override
            public boolean removes(String comment) {
                return comment.startsWith(Wording.MARK);
            }

            @Override
            public List<String> ofCapture() {
                List<String> all = new ArrayList<>(kept);
                all.add(Wording.of(verdict));
                all.addAll(withoutFrames);
                return all;
            }

            @Override
            public List<String> ofFrame(long number) throws IOException {
                return comments.of(number);
            }
        };
        CommentedCopy.write(capture, limit, edit, out);
    }

    @Override
    public void close() throws IOException {
        comments.close();
    }
}
