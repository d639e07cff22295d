package org.rdmascope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.rdmascope.engine.Options;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.Captures;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.source.host.HostJson;
import org.rdmascope.testing.Samples;

/** The input is what {@code --host} reads. It is refused, or it is stored and held against the start of a real capture. */
final class HostsTarget implements FuzzTarget {
    private static final int FRAMES = 40;

    private final List<List<Frame>> captures = new ArrayList<>();
    private final List<byte[]> seeds = new ArrayList<>();

    HostsTarget() throws IOException {
        for (String driver : List.of("rxe", "siw")) {
            List<CustomBlock> blocks = new ArrayList<>();
            List<Frame> frames = new ArrayList<>();
            try (FrameSource source =
                    Captures.open(Samples.ROOT.resolve("testing/captures/live/" + driver + "-perftest.pcapng.gz"))) {
                source.onCustomBlock(blocks::add);
                for (Frame frame = new Frame(); source.next(frame); ) {
                    frames.add(frame.copy());
                }
            }
            captures.add(frames.subList(0, FRAMES));
            String before = "";
            for (CustomBlock block : blocks) {
                String json = HostJson.write(HostBlock.read(block).get(0)) + "\n";
                seeds.add((before + json).getBytes(UTF_8));
                before = json;
            }
        }
    }

    @Override
    public void run(byte[] input) throws IOException {
        List<CustomBlock> blocks = new ArrayList<>();
        try {
            HostJson.read(new ByteArrayInputStream(input), snapshot -> blocks.add(HostBlock.of(snapshot)));
        } catch (CaptureException e) {
            Inspector.checkHarmless(e.getMessage());
        }
        for (List<Frame> frames : blocks.isEmpty() ? List.<List<Frame>>of() : captures) {
            EveryOutput.of(Options.DEFAULT, null, engine -> {
                        engine.accept(blocks.get(0));
                        frames.forEach(engine::accept);
                        blocks.subList(1, blocks.size()).forEach(engine::accept);
                        engine.finish(OptionalLong.empty());
                    })
                    .texts()
                    .values()
                    .forEach(Inspector::checkHarmless);
        }
    }

    @Override
    public List<byte[]> seeds() {
        return seeds;
    }
}
