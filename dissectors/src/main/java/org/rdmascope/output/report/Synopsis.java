package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.text.Words;

/** The short report's few lines on the traffic, by which a reader knows that it is the right capture. */
final class Synopsis {
    private Synopsis() {}

    static List<Line> lines(Report report, Said said) {
        List<Line> lines = new ArrayList<>();
        boolean hasFault = report.verdict().finding() != null;
        long all = report.capture().connections();
        if (all > (hasFault ? 1 : 0)) {
            said.add(lines, "Traffic", connections(report));
        }
        if (!hasFault && report.io().all().count() > 0) {
            said.add(lines, "I/O", IoStory.brief(report.io(), said));
        }
        return lines;
    }

    private static String connections(Report report) {
        List<ConnectionResult> known = report.connections(Integer.MAX_VALUE);
        long all = report.capture().connections();
        if (all == 1 && known.size() == 1) {
            return ConnectionStory.brief(known.get(0));
        }
        String protocols = known.stream()
                .map(ConnectionResult::protocol)
                .filter(Objects::nonNull)
                .map(protocol -> ", " + protocol.title())
                .distinct()
                .collect(Collectors.joining());
        List<String> hosts = known.stream()
                .flatMap(connection -> Stream.of(connection.active(), connection.passive()))
                .map(end -> end.address().toString())
                .distinct()
                .toList();
        // Of very many connections only some are kept, and the totals know more of the hosts.
        String between = known.size() < all && report.traffic().senders().count() > 0
                ? " with data from " + Words.count(report.traffic().senders().count(), "host") + " to "
                        + Words.count(report.traffic().receivers().count(), "host")
                : known.size() < all
                        ? ""
                        : hosts.size() == 2
                                ? " between " + String.join(" and ", hosts)
                                : " among " + Words.count(hosts.size(), "host");
        return Words.count(all, "connection") + between + protocols + " (" + ReportLines.connections(report) + ")";
    }

    /** Empty if the capture had what every rule needs. */
    static String unchecked(Report report) {
        StringJoiner areas = new StringJoiner("; ", "for lack of evidence: ", "").setEmptyValue("");
        report.capture().coverage().checks().forEach((area, check) -> {
            if (!check.unchecked().isEmpty()) {
                areas.add(ReportLines.inSentence(area.title()) + (check.checked() > 0 ? " on some connections" : ""));
            }
        });
        return areas.toString();
    }
}
