package org.rdmascope.cli.packets;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.HiddenProtocols;
import org.rdmascope.text.Words;
import org.rdmascope.wire.Field;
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
            case "-S" -> "packets are always separated by an empty line";
            case "--hexdump" -> "use -x";
            case "-u" -> "times are always in seconds";
            case "-R" -> "filter with -Y";
            case "-N", "-H", "-W" -> NO_NAMES;

            case "-X" -> "there are no scripts or plug-ins; -T json and -T ek feed other programs";
            case "-C",
                    "-K",
                    "-U",
                    "-g",
                    "-M",
                    "--export-objects",
                    "--export-tls-session-keys",
                    "--elastic-mapping-filter" -> "rdmascope has nothing like it";
            case "-I", "-y", "-L", "--time-stamp-type", "--list-time-stamp-types" ->
                "give it to tcpdump or dumpcap, and pipe into 'rdmascope -i -'";

            default -> null;
        };
    }

    /** Applies one {@code -o}. Those that only work around tshark's guessing are accepted, since none is needed here. */
    static void applyPreference(String preference, List<String> decodeAs, PrintFlags print) {
        String[] parts = preference.split(":", 2);
        if (parts.length == 2 && parts[0].equals("infiniband.rroce.port")) {
            decodeAs.add("udp.port==" + parts[1].strip() + ",infiniband");
        } else if (parts.length == 2
                && List.of("gui.column.format", "column.format").contains(parts[0])) {
            print.columnFormat = parts[1];
        } else if (preference.equalsIgnoreCase("tcp.relative_sequence_numbers:false")) {
            throw new UsageException("tcp.seq and tcp.ack are always relative; use tcp.seq_raw and tcp.ack_raw");
        } else if (parts.length < 2 || !changesNothing(parts[0], parts[1].strip())) {
            throw new UsageException("tshark's preference '" + parts[0]
                    + "' is not supported; choose columns with -T fields and protocols with -d");
        }
    }

    private static boolean changesNothing(String name, String value) {
        return name.endsWith(".try_heuristic_first")
                || name.startsWith("nameres.")
                || List.of("tcp.desegment_tcp_streams", "tcp.reassemble_out_of_order")
                        .contains(name)
                || (List.of("tcp.relative_sequence_numbers", "tcp.analyze_sequence_numbers")
                                .contains(name)
                        && value.equalsIgnoreCase("true"))
                || (name.endsWith(".check_checksum") && value.equalsIgnoreCase("false"));
    }

    /** Those of {@code --disable-protocol}; null if there is none. One that rdmascope never decodes is disabled already. */
    static @Nullable HiddenProtocols disabled(List<String> names, Console console, GrammarFields own) {
        List<Field> protocols = new ArrayList<>();
        for (String name : names) {
            Field field = FieldNames.find(name, own);
            if (field != null && (field.kind() != Field.Kind.PROTOCOL || name.equals("frame"))) {
                throw new UsageException(
                        "--disable-protocol needs a protocol that a frame carries, and " + name + " is none");
            }
            if (field == null) {
                console.complain(
                        "there is no protocol " + Words.printable(name) + " to disable; -G protocols lists them");
            } else {
                protocols.add(field);
            }
        }
        return protocols.isEmpty() ? null : new HiddenProtocols(protocols);
    }
}
