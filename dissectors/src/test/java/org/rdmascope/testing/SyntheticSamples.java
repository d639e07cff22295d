package org.rdmascope.testing;

import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rdmascope.source.LinkType;

/** The two generated sample captures. Run it with the samples' folder as its argument to write them. */
public final class SyntheticSamples {
    public static final long ACCESS_KEY = 0x1ee7a330L;

    private SyntheticSamples() {}

    public static void main(String[] arguments) throws IOException {
        Files.write(Path.of(arguments[0], "synthetic-dc.pcap"), dc().pcap());
        Files.write(
                Path.of(arguments[0], "synthetic-congestion.pcap"), congestion().pcap());
    }

    /** One initiator visits three targets twice. The second target refuses its first connect. */
    public static Trace dc() {
        Trace trace = new Trace();
        for (int visit = 0; visit < 6; visit++) {
            int target = visit % 3;
            DcDialogue episode = new DcDialogue(trace, false, 0x77, 2 + target, 0x1234 + target, 0x100 + 16 * visit);
            episode.connect(ACCESS_KEY);
            if (visit == 1) {
                episode.refuse();
                trace.pause(2 * Trace.MILLISECOND);
                episode.connect(ACCESS_KEY);
            }
            episode.accept();
            long key = 0xa01 + 0x100L * target;
            episode.write(key, 0x7f00_0000_0000L, 512);
            episode.send(64);
            episode.acknowledge();
            episode.read(key, 0x7f00_0000_1000L, 256);
            episode.disconnect();
            trace.pause(Trace.MILLISECOND);
        }
        return trace;
    }

    /** WRITEs with DSCP 26, of which a run is marked CE and answered by CNPs, while a switch port pauses priority 3. */
    public static Trace congestion() {
        RoceDialogue roce = new RoceDialogue(new Trace());
        roce.connect(4);
        int ecnCapable = 26 << 2 | 2;
        roce.trafficClass.put(PASSIVE, ecnCapable);
        for (int i = 0; i < 24; i++) {
            boolean marked = i >= 8 && i < 20;
            roce.trafficClass.put(ACTIVE, marked ? ecnCapable | 3 : ecnCapable);
            roce.write(ACTIVE, 0x1501, 0x1000 + 256L * i, new byte[256]);
            if (marked && i % 4 == 0) {
                roce.notifyCongestion(PASSIVE);
                priorityPause(roce.trace, 3, 0xffff);
                roce.trace.pause(190_000);
                priorityPause(roce.trace, 3, 0);
            }
        }
        roce.disconnect();
        return roce.trace;
    }

    public static void priorityPause(Trace trace, int priority, int quanta) {
        Bytes frame = new Bytes()
                .number(0x0180_c200_0001L, 6)
                .number(0x0200_0000_00feL, 6)
                .number(0x8808_0101L, 4)
                .number(1L << priority, 2);
        trace.add(
                LinkType.ETHERNET,
                frame.zeros(2 * priority).number(quanta, 2).padTo(60).toArray());
    }
}
