package org.rdmascope.diagnosis;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Service;
import org.rdmascope.model.Sides;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.transport.event.Connection;

/** For each area of rules, on how many connections it had its evidence, and why not on the others. */
public final class Coverage {
    /** {@code unchecked} counts connections by the reason that they could not be checked. */
    public static final class Check {
        public long checked;
        public final Map<String, Long> unchecked = new LinkedHashMap<>();
    }

    private final Map<Rule.Area, Check> checks = new EnumMap<>(Rule.Area.class);

    public Map<Rule.Area, Check> checks() {
        return checks;
    }

    void add(ConnectionReport report) {
        Connection connection = report.connection();
        boolean inferred = connection.setup == Connection.Setup.INFERRED;
        note(Rule.Area.SETUP, inferred ? "no set-up in the capture" : null);
        if (connection.active.packets + connection.passive.packets == 0 || !connection.established) {
            return;
        }
        String oneWay = !connection.service.isReliable()
                ? "the service has no acknowledgments"
                : connection.bothDirectionsSeen() ? null : "one direction only";
        note(Rule.Area.STALLS, oneWay);
        note(Rule.Area.CONGESTION, null);
        if (connection.service == Service.DC) {
            note(Rule.Area.DC, inferred ? "no connect in the capture" : null);
        } else if (connection.service.isReliable()) {
            note(Rule.Area.DEPTH, whyDepthIsUnchecked(report, oneWay));
        }
        String gaps = connection.isUnbroken() ? null : oneWay != null ? oneWay : "gaps or disorder in the capture";
        boolean decoded = report.protocolName() != null;
        if (!report.totals().keys().isEmpty()) {
            note(Rule.Area.KEYS, decoded ? gaps : "no known upper protocol advertises them, so only refusals show");
        }
        if (decoded) {
            note(Rule.Area.COMMANDS, gaps);
        }
    }

    private static @Nullable String whyDepthIsUnchecked(ConnectionReport report, @Nullable String oneWay) {
        Sides<ReadUsage> reads = report.reads();
        if (reads.active().limit().ceiling() == ReadLimit.UNKNOWN
                && reads.passive().limit().ceiling() == ReadLimit.UNKNOWN) {
            return report.negotiation().outcome().words();
        }
        boolean unjudged = reads.active().verdict() == ReadUsage.Verdict.NOT_JUDGED
                || reads.passive().verdict() == ReadUsage.Verdict.NOT_JUDGED;
        return oneWay != null ? oneWay : unjudged ? "a limit is unknown, or the capture has gaps" : null;
    }

    private void note(Rule.Area area, @Nullable String whyNot) {
        Check check = checks.computeIfAbsent(area, unused -> new Check());
        if (whyNot == null) {
            check.checked++;
        } else {
            check.unchecked.merge(whyNot, 1L, Long::sum);
        }
    }
}
