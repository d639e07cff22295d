package org.rdmascope.packet.decode;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Internet;
import org.rdmascope.wire.gen.PlainTcp;

/** Finds the TCP options that tracking needs, and shows the common ones. */
public final class TcpOptions {
    private static final int NO_OPERATION = 1;
    private static final int SEGMENT_SIZE = 2;
    private static final int WINDOW_SCALE = 3;
    private static final int SACK_PERMITTED = 4;
    private static final int SACK = 5;
    private static final int TIMESTAMPS = 8;
    private static final int EXPERIMENT = 254;

    private TcpOptions() {}

    public static Internet.@Nullable TcpSackBlock firstSack(Cursor options) {
        return find(options, SACK, Headers.TCP_SACK_BLOCK);
    }

    /** Whether the first experimental option has this identifier. */
    public static boolean hasExperiment(Cursor options, long identifier) {
        PlainTcp.TcpExperiment experiment = find(options, EXPERIMENT, Headers.TCP_EXPERIMENT);
        return experiment != null && experiment.identifier() == identifier;
    }

    /** 0 without the option. */
    public static int windowShift(Cursor options) {
        Internet.TcpWindowScale scale = find(options, WINDOW_SCALE, Headers.TCP_WINDOW_SCALE);
        return scale == null ? 0 : scale.shift();
    }

    /** SACK edges count from {@code base}, as the acknowledgment does. */
    public static void note(Cursor options, int base, Dissection out) {
        Internet.TcpSegmentSize size = find(options, SEGMENT_SIZE, Headers.TCP_SEGMENT_SIZE);
        if (size != null) {
            out.addNumber(Fields.TCP_OPTIONS_MSS_VAL, size.most());
        }
        if (offsetOf(options, SACK_PERMITTED) >= 0) {
            out.addLabel(Fields.TCP_OPTIONS_SACK_PERM);
        }
        Internet.TcpTimestamps times = find(options, TIMESTAMPS, Headers.TCP_TIMESTAMPS);
        if (times != null) {
            out.addNumber(Fields.TCP_OPTIONS_TIMESTAMP_TSVAL, times.value());
            out.addNumber(Fields.TCP_OPTIONS_TIMESTAMP_TSECR, times.echo());
        }
        if (offsetOf(options, WINDOW_SCALE) >= 0) {
            out.addNumber(Fields.TCP_OPTIONS_WSCALE_SHIFT, windowShift(options));
        }
        for (Internet.TcpSackBlock block : sacks(options)) {
            out.addNumber(Fields.TCP_OPTIONS_SACK_LE, Integer.toUnsignedLong((int) block.leftEdge() - base));
            out.addNumber(Fields.TCP_OPTIONS_SACK_RE, Integer.toUnsignedLong((int) block.rightEdge() - base));
        }
    }

    public static List<Internet.TcpSackBlock> sacks(Cursor options) {
        int start = offsetOf(options, SACK);
        Internet.TcpOption option = start < 0 ? null : options.peek(Headers.TCP_OPTION, start);
        List<Internet.TcpSackBlock> blocks = new ArrayList<>(0);
        for (int at = Headers.TCP_OPTION.size();
                option != null && at < option.lenOption();
                at += Headers.TCP_SACK_BLOCK.size()) {
            Internet.TcpSackBlock block = options.peek(Headers.TCP_SACK_BLOCK, start + at);
            if (block != null) {
                blocks.add(block);
            }
        }
        return blocks;
    }

    private static <T> @Nullable T find(Cursor options, int kind, Header<T> body) {
        int at = offsetOf(options, kind);
        return at < 0 ? null : options.peek(body, at + Headers.TCP_OPTION.size());
    }

    /** Negative without the option. */
    private static int offsetOf(Cursor options, int kind) {
        int at = 0;
        for (Internet.TcpOption option = options.peek(Headers.TCP_OPTION);
                option != null && option.kind() != 0;
                option = options.peek(Headers.TCP_OPTION, at)) {
            if (option.kind() == kind) {
                return at;
            }
            at += option.kind() == NO_OPERATION ? 1 : Math.max(2, option.lenOption());
        }
        return -1;
    }
}
