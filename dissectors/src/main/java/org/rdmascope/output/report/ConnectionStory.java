package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.analysis.Totals;
import org.rdmascope.analysis.commands.ProtocolChoice;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.model.Fact;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Service;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.output.table.ChainTable;
import org.rdmascope.output.table.ConnectionWords;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.DcEpisode;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;

/** One connection in sentences: its set-up, read depths, private data, traffic and keys. */
public final class ConnectionStory {
    private ConnectionStory() {}

    public static String heading(ConnectionReport report) {
        Connection connection = report.connection();
        ProtocolChoice choice = report.protocol();
        String protocol = choice == null
                ? ""
                : ", " + choice.protocol().title() + " (" + choice.basis().words() + ")";
        return end(connection.active) + " -> " + end(connection.passive) + ", " + connection.transport.title()
                + (connection.transport == Transport.IWARP ? "" : " " + connection.service) + protocol;
    }

    private static String end(Endpoint end) {
        return end + (end.qp == Endpoint.UNKNOWN ? "" : " QP " + Hex.qp(end.qp));
    }

    public static List<Line> lines(ConnectionReport report) {
        Connection connection = report.connection();
        List<Line> lines = new ArrayList<>();
        for (Fact fact : report.facts()) {
            if (fact.topic() == Fact.Topic.GROUP) {
                lines.add(new Line("Role", fact.value() + " of " + fact.name()));
            }
        }
        setup(report, lines);
        String ending = ConnectionWords.ending(connection);
        String stillOpen = connection.service == Service.DC
                ? "no disconnect seen"
                : "none seen; last packet in frame " + connection.lastFrame;
        lines.add(new Line(
                "End",
                (ending != null ? ending : stillOpen) + (connection.partlyAnalysed ? "; only partly analysed" : "")));
        if (connection.service.isReliable()
                && (connection.established || connection.passive.offer != null)
                && connection.rejection == null) {
            depths(report, lines);
        }
        facts(report, Fact.Topic.PRIVATE_DATA, "Private data", lines);
        facts(report, Fact.Topic.REJECTION, "Rejection", lines);
        facts(report, Fact.Topic.LOGIN, "Login", lines);
        traffic(report, lines);
        report.totals().keys().forEach((role, keys) -> keys(role, keys, lines));
        return lines;
    }

    private static void setup(ConnectionReport report, List<Line> lines) {
        Connection connection = report.connection();
        for (Side side : Side.values()) {
            Offer offer = connection.end(side).offer;
            if (offer != null) {
                StringJoiner terms =
                        new StringJoiner(", ", "frame " + offer.at().frame() + ": ", "");
                ConnectionWords.terms(offer).forEach(term -> terms.add(term.name() + " " + term.value()));
                lines.add(new Line(side == Side.ACTIVE ? "Request" : "Reply", terms.toString()));
            }
        }
        DcEpisode dc = connection.dc;
        if (dc != null) {
            String answer = dc.nanosToFirstAnswer.isPresent()
                    ? ", answered after " + Words.duration(dc.nanosToFirstAnswer.getAsLong())
                    : "";
            String connect = connection.requests.any()
                    ? "connect in frame " + connection.requests.first() + answer
                            + (dc.dataBeforeAnswer ? ", data sent before the answer" : "")
                    : "joined midway";
            lines.add(new Line("Set-up", connect + "; " + Words.of(dc.form) + " header form, a reconstructed layout"));
        } else if (connection.setup == Connection.Setup.INFERRED) {
            lines.add(new Line("Set-up", "not in the capture; first packet in frame " + connection.start.frame()));
        }
        if (connection.fallbackFrom != 0) {
            lines.add(new Line(
                    "Set-up",
                    "a second try without the enhancements that ended connection " + connection.fallbackFrom));
        }
        if (report.readyToReceive() != null) {
            lines.add(new Line(
                    "Set-up",
                    "ready-to-receive by an empty " + report.readyToReceive().word()));
        }
    }

    private static void depths(ConnectionReport report, List<Line> lines) {
        List<Line> readers = new ArrayList<>();
        for (Side reader : Side.values()) {
            ReadUsage usage = report.reads().of(reader);
            if (usage.count() > 0 || usage.limit().ord() >= 0 || usage.limit().ird() >= 0) {
                readers.add(new Line(
                        "", report.connection().end(reader).address + " reads: " + ConnectionWords.reads(usage)));
            }
        }
        if (!readers.isEmpty() || report.connection().passive.offer != null) {
            lines.add(new Line("Read depth", report.negotiation().outcome().words()));
            lines.addAll(readers);
        }
    }

    private static void facts(ConnectionReport report, Fact.Topic topic, String label, List<Line> lines) {
        StringJoiner text = new StringJoiner("; ");
        for (Fact fact : report.facts()) {
            if (fact.topic() == topic) {
                text.add(fact.name()
                        + (topic == Fact.Topic.LOGIN && fact.name().indexOf(' ') < 0 ? "=" : ": ")
                        + fact.value());
            }
        }
        if (text.length() > 0) {
            lines.add(new Line(label, text.toString()));
        }
    }

    private static void traffic(ConnectionReport report, List<Line> lines) {
        Totals totals = report.totals();
        String label = "Traffic";
        for (Side sender : Side.values()) {
            StringJoiner kinds = new StringJoiner(", ");
            totals.operations(sender)
                    .forEach((kind, sum) ->
                            kinds.add(Words.count(sum.count, kind.word().toUpperCase(Locale.ROOT)) + " ("
                                    + Words.size(sum.bytes) + ")"));
            if (kinds.length() > 0) {
                lines.add(new Line(label, report.connection().end(sender).address + ": " + kinds));
                label = "";
            }
        }
        if (totals.commands() > 0) {
            lines.add(new Line("Commands", commands(totals)));
        }
    }

    private static String commands(Totals totals) {
        long succeeded =
                totals.commands() - totals.failedCommands() - totals.incompleteCommands() - totals.unreadStatuses();
        return counted(
                succeeded,
                "succeeded",
                counted(
                        totals.failedCommands(),
                        "failed",
                        counted(
                                totals.unreadStatuses(),
                                "completed with a status that was not captured",
                                counted(
                                        totals.incompleteCommands() - totals.waitingCommands(),
                                        "without a completion",
                                        counted(
                                                totals.waitingCommands(),
                                                "left waiting for an event, as is normal",
                                                "")))));
    }

    private static String counted(long count, String what, String rest) {
        return count == 0 ? rest : count + " " + what + (rest.isEmpty() ? "" : ", " + rest);
    }

    private static void keys(Chain.Role role, Totals.Keys keys, List<Line> lines) {
        String what = switch (role) {
            case ADVERTISED -> keys.count + " advertised";
            case READ_SINK -> keys.count + " registered as READ sinks";
            case UNADVERTISED -> keys.count + " used with no advertisement that is understood";
        };
        StringJoiner fates = new StringJoiner(", ", what + ": ", "");
        long open = keys.count - keys.remotelyInvalidated - keys.locallyInvalidated;
        if (keys.remotelyInvalidated > 0) {
            fates.add(keys.remotelyInvalidated + " invalidated remotely (seen)");
        }
        if (keys.locallyInvalidated > 0) {
            fates.add(keys.locallyInvalidated + " invalidated locally (inferred)");
        }
        if (open > 0) {
            fates.add(open + " with no sign of an invalidation");
        }
        lines.add(new Line(
                "Keys", fates + (keys.reusedIndexes > 0 ? "; " + keys.reusedIndexes + " reuse an index" : "")));
        Chain example = keys.example;
        if (example != null) {
            StringJoiner steps = new StringJoiner(" > ");
            example.steps.forEach(step -> steps.add(ChainTable.inWords(step)));
            String previous =
                    example.previousKey == Operation.NONE ? "" : " (after " + Hex.key(example.previousKey) + ")";
            lines.add(new Line("", (keys.count > 1 ? "e.g. " : "") + Hex.key(example.key) + previous + ": " + steps));
        }
    }
}
