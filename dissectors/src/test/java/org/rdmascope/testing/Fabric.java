package org.rdmascope.testing;

import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.flow.FlowOptions;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;

/** Synthetic RoCE flows and pause frames, each on its own clock, that are merged by time. Host N is 192.0.2.N. */
public final class Fabric {
    public static final long MICROSECOND = 1000;
    /** DSCP 26, which is priority 3. */
    public static final int ECN_CAPABLE = 26 << 2 | 2;

    public static final int MARKED = 26 << 2 | 3;
    public static final int SWITCH = 0xfe;
    private static final long EPOCH = 1_700_000_000 * Trace.SECOND;

    private final List<Frame> frames = new ArrayList<>();
    private int flows;

    /** One connection, with no set-up, that WRITEs or READs. */
    public final class Flow {
        public final RoceDialogue roce;
        public long packetGap = MICROSECOND;
        public long answerDelay = 5 * MICROSECOND;
        private long now;

        private Flow(int from, int to, int qp) {
            roce = new RoceDialogue(new Trace(this::record, 0), from, to, qp, qp + 0x40_0000);
            roce.acknowledging = false;
            roce.trafficClass.putAll(Map.of(ACTIVE, ECN_CAPABLE, PASSIVE, ECN_CAPABLE));
        }

        private void record(Frame frame) {
            frame.time = EPOCH + now;
            frames.add(frame);
            now += packetGap;
        }

        /** Its next packet goes no sooner than this. */
        public Flow at(long time) {
            now = Math.max(now, time);
            return this;
        }

        public Flow write(int size) {
            roce.write(ACTIVE, 0x1234, 0, new byte[size]);
            return acknowledge();
        }

        public Flow acknowledge() {
            now += answerDelay - packetGap;
            roce.acknowledge(PASSIVE, 0x1f, roce.psn.get(ACTIVE) - 1);
            return this;
        }

        public Flow read(int size) {
            roce.requestRead(ACTIVE, 0x1234, 0, size);
            now += answerDelay - packetGap;
            roce.answerRead(PASSIVE, new byte[size]);
            return this;
        }

        /** Every packet is marked, and with {@code notify} a CNP comes back. */
        public Flow writeMarked(int size, boolean notify) {
            roce.trafficClass.put(ACTIVE, MARKED);
            write(size);
            roce.trafficClass.put(ACTIVE, ECN_CAPABLE);
            if (notify) {
                roce.notifyCongestion(PASSIVE);
            }
            return this;
        }

        /** A NAK asks for the whole message, which is sent again after {@code wait}. */
        public Flow writeTwice(int size, long wait, boolean cnpWithNak) {
            int first = roce.psn.get(ACTIVE);
            roce.write(ACTIVE, 0x1234, 0, new byte[size]);
            roce.acknowledge(PASSIVE, 0x60, first);
            if (cnpWithNak) {
                roce.notifyCongestion(PASSIVE);
            }
            now += wait;
            roce.psn.put(ACTIVE, first);
            return write(size);
        }

        /** So many WRITEs, one in each period from time 0. */
        public Flow steady(int messages, int size, long period) {
            for (int i = 0; i < messages; i++) {
                at(i * period).write(size);
            }
            return this;
        }
    }

    public Flow flow(int from, int to) {
        return new Flow(from, to, 0x100 + flows++);
    }

    /** All flows made by this have the same UDP source port. */
    public Flow flowOnOnePort(int from, int to) {
        return new Flow(from, to, 0x100 + 16_384 * ++flows);
    }

    /** A PFC frame from a host, or from {@link #SWITCH}. */
    public void pause(long time, int from, int priority, int quanta) {
        Bytes frame = new Bytes()
                .number(0x0180_c200_0001L, 6)
                .number(0x0200_0000_0000L + from, 6)
                .number(0x8808, 2)
                .number(0x0101, 2)
                .number(1L << priority, 2)
                .zeros(2 * priority)
                .number(quanta, 2)
                .padTo(60);
        new Trace(
                        made -> {
                            made.time = EPOCH + time;
                            frames.add(made);
                        },
                        0)
                .add(LinkType.ETHERNET, frame.toArray());
    }

    /** Priority 3 is paused for the longest time that a frame can ask for, again and again. */
    public void keepPaused(int from, long start, long nanos, long renewal) {
        for (long time = start; time < start + nanos; time += renewal) {
            pause(time, from, 3, 0xffff);
        }
    }

    public Trace trace() {
        Trace merged = new Trace();
        frames.stream().sorted(Comparator.comparingLong(frame -> frame.time)).forEach(merged::add);
        return merged;
    }

    public Outcome analyse() {
        return trace().analyse();
    }

    /** The results of one type that the engine gives for a trace. */
    public static <T> List<T> results(Trace trace, FlowOptions options, Class<T> type) {
        List<T> results = new ArrayList<>();
        Engine engine = new Engine(Options.DEFAULT.with(options), new Bus().on(type, results::add), null);
        trace.frames().forEach(engine::accept);
        engine.finish(OptionalLong.empty());
        return results;
    }
}
