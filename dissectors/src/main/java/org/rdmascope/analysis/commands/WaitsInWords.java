package org.rdmascope.analysis.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.LatencySplit.Party;
import org.rdmascope.model.LatencySplit.Reason;
import org.rdmascope.model.LatencySplit.Wait;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.text.Words;

/**
 * A command's waits as one line, which an excerpt carries as a comment. Worked out from the excerpt alone, time behind
 * the commands that it leaves out would seem to be the target's.
 */
final class WaitsInWords {
    private static final Pattern LINE =
            Pattern.compile("tag \\d+ waited, in ns: (.*); round trips (\\d{1,18}|unknown) and (\\d{1,18}|unknown)");
    private static final Pattern WAIT = Pattern.compile("(\\d{1,18}) (\\S+) (\\S+)");

    private WaitsInWords() {}

    static String of(Command command, LatencySplit split) {
        return opening(command)
                + split.waits().stream()
                        .map(wait -> wait.nanos() + " " + Words.of(wait.party()) + " " + Words.of(wait.reason()))
                        .collect(Collectors.joining(", "))
                + "; round trips " + Objects.toString(split.targetRoundTrip(), "unknown") + " and "
                + Objects.toString(split.initiatorRoundTrip(), "unknown");
    }

    private static String opening(Command command) {
        return "tag " + Long.toUnsignedString(command.tag) + " waited, in ns: ";
    }

    /** Null unless the line is about this command, and its waits add up to the command's. */
    static @Nullable LatencySplit read(String line, Command command) {
        Matcher parts = LINE.matcher(line);
        if (!line.startsWith(opening(command)) || !parts.matches()) {
            return null;
        }
        List<Wait> waits = new ArrayList<>();
        long now = command.sent.time();
        for (String words : parts.group(1).split(", ", -1)) {
            Matcher wait = WAIT.matcher(words);
            Party party = wait.matches() ? named(Party.values(), wait.group(2)) : null;
            Reason reason = party == null ? null : named(Reason.values(), wait.group(3));
            if (party == null || reason == null || Long.parseLong(wait.group(1)) > command.ended.time() - now) {
                return null;
            }
            waits.add(new Wait(party, reason, now, now + Long.parseLong(wait.group(1))));
            now = waits.get(waits.size() - 1).to();
        }
        return now == command.ended.time()
                ? new LatencySplit(List.copyOf(waits), known(parts.group(2)), known(parts.group(3)))
                : null;
    }

    private static <E extends Enum<E>> @Nullable E named(E[] all, String word) {
        return Stream.of(all)
                .filter(one -> Words.of(one).equals(word))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Long known(String nanos) {
        return nanos.equals("unknown") ? null : Long.valueOf(nanos);
    }
}
