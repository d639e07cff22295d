package org.rdmascope.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.rdmascope.engine.Options;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.taps.CaptureSet;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;

/** The input is two conversations with an empty record between them, which are read as two files. */
final class TapsTarget implements FuzzTarget {
    private static final String BETWEEN = Records.SEPARATOR + Records.SEPARATOR;
    private static final int FRAMES = 30;

    @Override
    public void run(byte[] input) throws IOException {
        List<CaptureFile> files = new ArrayList<>();
        long frames = 0;
        for (String half : Pattern.compile(BETWEEN, Pattern.LITERAL).split(new String(input, ISO_8859_1), 3)) {
            List<Frame> own = ConversationsTarget.frames(Records.split(half.getBytes(ISO_8859_1)));
            byte[] saved = Frames.saved(own, CaptureFormat.PCAPNG);
            files.add(new CaptureFile("tap" + files.size(), () -> new ByteArrayInputStream(saved)));
            frames += own.size();
        }
        List<Long> listed = new ArrayList<>();
        try (FrameSource source = CaptureSet.together(files, Set.of())) {
            EveryOutput.of(
                            Options.DEFAULT,
                            (frame, dissection) -> listed.add(frame.number),
                            engine -> engine.run(source))
                    .texts()
                    .values()
                    .forEach(Inspector::checkHarmless);
        }
        FuzzTarget.check(
                listed.equals(LongStream.rangeClosed(1, frames).boxed().toList()),
                "not every frame is listed once, in order");
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (String path : List.of(
                "rxe-path-clean",
                "rxe-path-corrupt",
                "rxe-path-drop",
                "rxe-path-remark",
                "rxe-path-spray",
                "siw-path-drop",
                "siw-path-spray",
                "siw-path-tap-loss")) {
            for (int start = 0; start <= 2 * FRAMES; start += FRAMES) {
                seeds.add(new Bytes()
                        .add(stretch(path + ".client", start))
                        .add(BETWEEN.getBytes(ISO_8859_1))
                        .add(stretch(path + ".server", start))
                        .toArray());
            }
        }
        return seeds;
    }

    private static byte[] stretch(String name, int start) throws IOException {
        List<Frame> frames = Frames.of(Samples.ROOT.resolve("testing/captures/paths/" + name + ".pcap.gz"));
        return ConversationsTarget.seed(frames.subList(start, Math.min(frames.size(), start + FRAMES)), 2);
    }
}
