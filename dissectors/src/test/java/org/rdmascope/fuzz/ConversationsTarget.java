package org.rdmascope.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.rdmascope.engine.Options;
import org.rdmascope.output.report.HtmlReport;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/**
 * The input is a whole capture, as {@link Records}. The first holds options and the link type. Each other has a byte
 * for the time since the frame before, two for how much was cut off, and then the frame.
 */
class ConversationsTarget implements FuzzTarget {
    private static final int CHECK_CRCS = 1;
    private static final int SECOND_PASS = 2;
    private static final int SEED_BYTES = 24_000;
    private static final int SEED_FRAMES = 60;
    private static final int LONG_FRAME = 700;
    private static final int SNAPPED_TO = 128;
    private static final int CONNECTIONS_PER_SAMPLE = 3;
    private static final List<String> FORCED = List.of("iser", "nvme", "rpc", "smb-direct", "srp");

    private final Inspector inspector = new Inspector();

    @Override
    public void run(byte[] input) throws IOException {
        analyse(input).texts().values().forEach(Inspector::checkHarmless);
    }

    EveryOutput analyse(byte[] input) throws IOException {
        List<byte[]> records = Records.split(input);
        int flags = Records.byteAt(records.get(0), 0);
        int forced = Records.byteAt(records.get(0), 1);
        Options options = new Options(
                Set.of(),
                forced == 0 ? Map.of() : Map.of(0, FORCED.get(forced % FORCED.size())),
                true,
                (flags & CHECK_CRCS) != 0);
        List<Frame> frames = frames(records);
        return (flags & SECOND_PASS) == 0 ? EveryOutput.of(frames, options, null) : browse(frames, options);
    }

    static List<Frame> frames(List<byte[]> records) {
        List<Frame> frames = new ArrayList<>();
        long time = 1_700_000_000 * Trace.SECOND;
        for (byte[] record : records.subList(1, records.size())) {
            int gap = Records.byteAt(record, 0);
            // Any power of two, forwards or backwards, since a file may hold any time at all.
            time += (gap < 0xc0 ? 1L : -1L) << (gap & 0x3f);
            Frame frame = new Frame();
            frame.number = frames.size() + 1L;
            frame.time = time;
            frame.linkType = Records.byteAt(records.get(0), 2) == 1 ? LinkType.INFINIBAND : LinkType.ETHERNET;
            frame.bytes = Records.from(record, 3);
            frame.captured = frame.bytes.length;
            frame.length = frame.captured + 256 * Records.byteAt(record, 1) + Records.byteAt(record, 2);
            frames.add(frame);
        }
        return frames;
    }

    /** As the desktop application and the HTML report do. */
    EveryOutput browse(List<Frame> frames, Options options) throws IOException {
        try (PacketStore store = PacketStore.create(options, null)) {
            EveryOutput output = EveryOutput.of(frames, options, store);
            Inspector.checkHarmless(HtmlReport.of(output.report, store, "rdmascope"));
            StoreReader reader = store.reader();
            for (long number = 1; number <= store.count(); number++) {
                inspector.inspect(reader.read(number));
            }
            return output;
        }
    }

    /** The synthetic ones whole, and of the first connections of each sample: the start, and the set-up with a stretch from further on. */
    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (Trace trace : SyntheticConversations.all()) {
            seeds.add(seed(trace.frames(), 2 * seeds.size() + 1));
        }
        for (Path sample : Samples.all()) {
            Map<String, List<Frame>> all = new LinkedHashMap<>();
            Map<String, List<Frame>> setups = new HashMap<>();
            List<Frame> frames = Frames.of(sample);
            DissectedFrame packet = new DissectedFrame();
            EveryOutput.of(frames, Options.DEFAULT, (frame, dissection) -> {
                String connection = Frames.field(packet.advance(frame, dissection), "rdma.connection");
                all.computeIfAbsent(connection, unused -> new ArrayList<>()).add(frame.copy());
                List<Frame> setup = setups.computeIfAbsent(connection, unused -> new ArrayList<>());
                if (setup.size() < 6) {
                    setup.add(frame.copy());
                }
            });
            all.remove("");
            seeds.add(seed(frames, seeds.size()));
            all.keySet().stream().limit(CONNECTIONS_PER_SAMPLE).forEach(connection -> {
                List<Frame> own = all.get(connection);
                for (int quarter = 0; quarter < 4 && own.size() > SEED_FRAMES; quarter++) {
                    List<Frame> chosen = new ArrayList<>(quarter == 0 ? List.of() : setups.get(connection));
                    chosen.addAll(own.subList(own.size() * quarter / 4, own.size()));
                    seeds.add(seed(chosen, seeds.size()));
                }
            });
        }
        return seeds;
    }

    static byte[] seed(List<Frame> frames, int number) {
        List<byte[]> records = new ArrayList<>();
        records.add(new byte[] {
            (byte) (number % 3 == 0 ? SECOND_PASS : 0), 0, (byte) (frames.get(0).linkType == LinkType.ETHERNET ? 0 : 1)
        });
        int size = 0;
        long time = frames.get(0).time;
        for (Frame frame : frames.subList(0, Math.min(SEED_FRAMES, frames.size()))) {
            int kept = frame.captured > LONG_FRAME && number % 2 == 0 ? SNAPPED_TO : frame.captured;
            size += kept;
            if (size < SEED_BYTES) {
                int gap = 63 - Long.numberOfLeadingZeros(Math.max(1, frame.time - time));
                records.add(new Bytes()
                        .number(gap, 1)
                        .number(frame.length - kept, 2)
                        .add(Arrays.copyOfRange(frame.bytes, frame.pseudoHeader, kept))
                        .toArray());
            }
            time = frame.time;
        }
        return Records.join(records);
    }
}
