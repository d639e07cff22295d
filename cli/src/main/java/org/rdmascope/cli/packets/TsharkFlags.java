package org.rdmascope.cli.packets;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.terminal.UsageException;
import picocli.CommandLine.UnmatchedArgumentException;

/** What to tell somebody who uses a part of tshark that rdmascope lacks. */
public final class TsharkFlags {
    private static final String NO_NAMES = "names are never resolved";

    private TsharkFlags() {}

    public static String refusal(UnmatchedArgumentException failure, boolean tsharkStyle) {
        String given =
                failure.getUnmatched().isEmpty() ? "" : failure.getUnmatched().get(0);
        String flag = given.startsWith("--") ? given.split("=", 2)[0] : given.substring(0, Math.min(2, given.length()));
        String advice = tsharkStyle ? advice(flag) : null;
        return advice == null
                ? String.valueOf(failure.getMessage())
                : "tshark's " + flag + " is not supported: " + advice;
    }

    private static @Nullable String advice(String flag) {
        return switch (flag) {
            case "-R" -> "filter with -Y";
            case "-N", "-H", "-W" -> NO_NAMES;
            case "-j", "-J" -> "choose protocols with -O, or fields with -e";
            case "-X" -> "there are no scripts or plug-ins; -T json and -T ek feed other programs";
            case "-C",
                    "-K",
                    "-U",
                    "-g",
                    "-M",
                    "-u",
                    "--export-objects",
                    "--export-tls-session-keys",
                    "--elastic-mapping-filter",
                    "--capture-comment" -> "rdmascope has nothing like it";
            case "-I", "-y", "-L", "--time-stamp-type", "--list-time-stamp-types" ->
                "give it to tcpdump or dumpcap, and pipe into 'rdmascope -i -'";
            case "--enable-protocol", "--disable-protocol", "--enable-heuristic" ->
                "name a connection's protocol with -d";
            default -> null;
        };
    }

    /** Applies one {@code -o}. Those that only work around tshark's guessing are accepted, since none is needed here. */
    static void applyPreference(String preference, List<String> decodeAs) {
        String[] parts = preference.split(":", 2);
        if (parts.length == 2 && parts[0].equals("infiniband.rroce.port")) {
            decodeAs.add("udp.port==" + parts[1] + ",infiniband");
        } else if (parts.length < 2
                || !(parts[0].endsWith(".try_heuristic_first")
                        || parts[0].startsWith("nameres.")
                        || parts[0].equals("tcp.desegment_tcp_streams")
                        || parts[0].equals("tcp.reassemble_out_of_order"))) {
            throw new UsageException("tshark's preference '" + parts[0]
                    + "' is not supported; choose columns with -T fields and protocols with -d");
        }
    }
}
