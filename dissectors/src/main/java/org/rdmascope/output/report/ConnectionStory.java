package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Owner;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Side;
import org.rdmascope.model.Step;
import org.rdmascope.model.Totals;
import org.rdmascope.output.table.ConnectionWords;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/** One connection in sentences: its set-up, read depths, private data, traffic and keys. */
public final class ConnectionStory {
    private ConnectionStory() {}

    public static String heading(ConnectionResult connection) {
        return heading(connection, "->");
    }

    public static String heading(ConnectionResult connection, String arrow) {
        ConnectionResult.UpperProtocol choice = connection.protocol();
        String protocol = choice == null
                ? ""
                : ", " + choice.title() + " (" + choice.basis().words() + ")";
        return connection.active().withQp() + " " + arrow + " "
                + connection.passive().withQp() + ", "
                + connection.transport().title()
                + (connection.transport().namesQueuePairs() ? " " + connection.service() : "") + protocol;
    }

    /** What it takes to find the connection on its hosts. */
    static String brief(ConnectionResult connection) {
        StringJoiner words = new StringJoiner(", ")
                .add(connection.active().withQp() + " -> "
                        + connection.passive().withQp());
        if (connection.service() != Service.RC) {
            words.add(connection.service().name());
        }
        if (connection.protocol() != null) {
            words.add(connection.protocol().title());
        }
        for (Fact fact : connection.facts()) {
            if (fact.topic() == Fact.Topic.GROUP) {
                words.add(fact.value());
            }
        }
        StringBuilder owners = new StringBuilder();
        for (Side side : Side.values()) {
            Owner owner = connection.end(side).owner();
            if (owner != null) {
                owners.append("; ")
                        .append(connection.end(side).address())
                        .append(" is ")
                        .append(owner.describe());
            }
        }
        return words.toString() + owners;
    }

    public static List<Line> lines(ConnectionResult connection) {
        return lines(connection, true);
    }

    /** Without {@code offers}, for a view that has tables of the request, the reply and the login. */
    public static List<Line> lines(ConnectionResult connection, boolean offers) {
        List<Line> lines = new ArrayList<>();
        for (Fact fact : connection.facts()) {
            if (fact.topic() == Fact.Topic.GROUP) {
                lines.add(new Line("Role", fact.value() + " of " + fact.name()));
            }
        }
        for (Side side : Side.values()) {
            Owner owner = connection.end(side).owner();
            if (owner != null) {
                lines.add(new Line("Owner", connection.end(side).address() + ": " + owner.describe()));
            }
        }
        if (offers) {
            offers(connection, lines);
        }
        setup(connection, lines);
        Sentence ending = ConnectionWords.ending(connection);
        Sentence stillOpen = connection.service() == Service.DC
                ? Sentence.of("no disconnect seen")
                : Sentence.of("none seen; last packet in frame {frame}")
                        .frame(connection.last().frame());
        lines.add(new Line(
                "End",
                (ending != null ? ending : stillOpen)
                        .and(
                                connection.partlyAnalysed()
                                        ? "; only partly analysed, since it passed a limit of rdmascope"
                                        : "")));
        if (connection.service().isReliable()
                && (connection.established() || connection.passive().offer() != null)
                && connection.rejection() == null) {
            depths(connection, lines);
        }
        facts(connection, Fact.Topic.PRIVATE_DATA, "Private data", lines);
        facts(connection, Fact.Topic.REJECTION, "Rejection", lines);
        if (offers) {
            facts(connection, Fact.Topic.LOGIN, "Login", lines);
        }
        traffic(connection, lines);
        connection.totals().keys().forEach((role, keys) -> keys(role, keys, lines));
        return lines;
    }

    private static void offers(ConnectionResult connection, List<Line> lines) {
        for (Side side : Side.values()) {
            SetupMessage offer = connection.end(side).offer();
            if (offer != null) {
                StringJoiner terms =
                        new StringJoiner(", ", "frame " + offer.at().frame() + ": ", "");
                ConnectionWords.terms(offer).forEach(term -> terms.add(term.name() + " " + term.value()));
                lines.add(new Line(side == Side.ACTIVE ? "Request" : "Reply", terms.toString()));
            }
        }
    }

    private static void setup(ConnectionResult connection, List<Line> lines) {
        ConnectionResult.Dc dc = connection.dc();
        if (dc != null) {
            String answer = dc.nanosToFirstAnswer() != null
                    ? ", answered after " + Words.duration(dc.nanosToFirstAnswer())
                    : "";
            Sentence connect = connection.requests().any()
                    ? Sentence.of("connect in frame {frame}{answer}")
                            .frame(connection.requests().first())
                            .text(answer)
                            .and(dc.dataBeforeAnswer() ? ", data sent before the answer" : "")
                    : Sentence.of("began before the capture");
            lines.add(new Line(
                    "Set-up",
                    connect.and("; {form} DC headers, whose layout has no public standard")
                            .text(Words.of(dc.form()))));
        } else if (connection.setup() == Setup.INFERRED) {
            lines.add(new Line(
                    "Set-up",
                    Sentence.of((connection.service() == Service.UD ? "datagrams need none" : "not in the capture")
                                    + "; first packet in frame {frame}")
                            .frame(connection.first().frame())));
        }
        if (connection.fallbackFrom() != null) {
            lines.add(new Line(
                    "Set-up",
                    "a second try without the enhancements that ended connection " + connection.fallbackFrom()));
        }
        if (connection.readyToReceive() != null) {
            lines.add(new Line(
                    "Set-up",
                    "ready-to-receive by an empty "
                            + connection.readyToReceive().word()));
        }
    }

    private static void depths(ConnectionResult connection, List<Line> lines) {
        List<Line> readers = new ArrayList<>();
        for (Side reader : Side.values()) {
            ReadUsage usage = connection.reads().of(reader);
            if (usage.count() > 0 || usage.limit().ord() >= 0 || usage.limit().ird() >= 0) {
                readers.add(new Line("", connection.end(reader).address() + " reads: " + ConnectionWords.reads(usage)));
            }
        }
        if (!readers.isEmpty() || connection.passive().offer() != null) {
            lines.add(new Line("Read depth", connection.negotiation().outcome().words()));
            lines.addAll(readers);
        }
    }

    private static void facts(ConnectionResult connection, Fact.Topic topic, String label, List<Line> lines) {
        StringJoiner text = new StringJoiner("; ");
        for (Fact fact : connection.facts()) {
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

    private static void traffic(ConnectionResult connection, List<Line> lines) {
        Totals totals = connection.totals();
        String label = "Traffic";
        for (Side sender : Side.values()) {
            StringJoiner kinds = new StringJoiner(", ");
            totals.operations()
                    .of(sender)
                    .forEach((kind, sum) ->
                            kinds.add(Words.count(sum.count(), kind.word().toUpperCase(Locale.ROOT)) + " ("
                                    + Words.size(sum.bytes()) + ")"));
            if (kinds.length() > 0) {
                lines.add(new Line(label, connection.end(sender).address() + ": " + kinds));
                label = "";
            }
        }
        if (totals.commands().count() > 0) {
            lines.add(new Line("Commands", commands(totals.commands())));
        }
    }

    private static String commands(Totals.Commands commands) {
        StringJoiner outcomes = new StringJoiner(", ");
        BiConsumer<Long, String> add = (count, what) -> {
            if (count > 0) {
                outcomes.add(count + " " + what);
            }
        };
        add.accept(commands.succeeded(), "succeeded");
        add.accept(commands.failed(), "failed");
        add.accept(commands.unread(), "completed with a status that was not captured");
        add.accept(commands.incomplete(), "without a completion");
        add.accept(commands.waiting(), "left waiting for an event, as is normal");
        return outcomes.toString();
    }

    private static String share(long some, Totals.Keys keys) {
        return some == keys.count() && some > 1 ? "all" : Long.toString(some);
    }

    private static void keys(ChainResult.Role role, Totals.Keys keys, List<Line> lines) {
        String what = Words.count(keys.count(), "key")
                + switch (role) {
                    case ADVERTISED -> " offered to the peer in commands";
                    case READ_SINK -> " for the buffers that READ responses fill";
                    case UNADVERTISED ->
                        " used; how the peer learnt of " + (keys.count() == 1 ? "it" : "them") + " is not known";
                };
        StringJoiner fates = new StringJoiner("; ").add(what);
        long open = keys.count() - keys.remotelyInvalidated() - keys.locallyInvalidated();
        if (keys.remotelyInvalidated() > 0) {
            fates.add(share(keys.remotelyInvalidated(), keys) + " ended by a Send with Invalidate");
        }
        if (keys.locallyInvalidated() > 0) {
            fates.add(share(keys.locallyInvalidated(), keys) + " invalidated by the owner (inferred)");
        }
        // A long-lived key is the rule where no protocol offers it, so that is no news.
        if (open > 0 && (role != ChainResult.Role.UNADVERTISED || open < keys.count())) {
            fates.add(share(open, keys) + " not seen to end");
        }
        if (keys.reusedIndexes() > 0) {
            fates.add(keys.reusedIndexes() + " registered in place of an earlier key");
        }
        lines.add(new Line("Keys", fates.toString()));
        ChainResult example = keys.example();
        String previous = example.previousKey() == null ? "" : " (after " + Hex.key(example.previousKey()) + ")";
        Sentence life = Sentence.of(keys.count() > 1 ? "e.g. " : "")
                .and("{key}{previous}")
                .text(Hex.key(example.key()))
                .text(previous);
        String joint = ": ";
        for (Step step : example.steps()) {
            life = life.and(joint).and(step.sentence());
            joint = " > ";
        }
        lines.add(new Line("", life));
    }
}
