package org.rdmascope.transport.iwarp;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Internet;

/** Finds the TCP options that tracking needs. */
final class TcpOptions {
    private static final int NO_OPERATION = 1;
    private static final int WINDOW_SCALE = 3;
    private static final int SACK = 5;

    private TcpOptions() {}

    static Internet.@Nullable TcpSackBlock firstSack(Cursor options) {
        return find(options, SACK, Headers.TCP_SACK_BLOCK);
    }

    /** 0 without the option. */
    static int windowShift(Cursor options) {
        Internet.TcpWindowScale scale = find(options, WINDOW_SCALE, Headers.TCP_WINDOW_SCALE);
        return scale == null ? 0 : scale.shift();
    }

    private static <T> @Nullable T find(Cursor options, int kind, Header<T> body) {
        int at = 0;
        for (Internet.TcpOption option = options.peek(Headers.TCP_OPTION);
                option != null && option.kind() != 0;
                option = options.peek(Headers.TCP_OPTION, at)) {
            if (option.kind() == kind) {
                return options.peek(body, at + Headers.TCP_OPTION.size());
            }
            at += option.kind() == NO_OPERATION ? 1 : Math.max(2, option.lenOption());
        }
        return null;
    }
}
