package org.rdmascope.output.table;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.model.Fact;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Side;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.DcEpisode;
import org.rdmascope.transport.event.Offer;

/** One row per connection or attempt. */
public final class ConnectionTable {
    public static final Table<ConnectionReport> TABLE = build();

    private ConnectionTable() {}

    private static Table<ConnectionReport> build() {
        var table = new Table.Builder<ConnectionReport>()
                .shown("id", "ID", row -> Cell.of(row.connection().id))
                .shown("transport", "Transport", row -> Cell.word(row.connection().transport))
                .shown("service", "Service", row -> Cell.word(row.connection().service))
                .shown("setup", "Set-up", row -> Cell.word(row.connection().setup))
                .shown("state", "State", row -> Cell.word(row.connection().state))
                .shown("protocol", "Protocol", row -> Cell.of(row.protocolName()))
                .extra(
                        "protocol_decided_by",
                        row -> row.protocol() == null || row.protocolName() == null
                                ? Cell.NULL
                                : Cell.word(row.protocol().basis()));
        endpoint(table, Side.ACTIVE, "Active");
        endpoint(table, Side.PASSIVE, "Passive");
        reads(table, Side.ACTIVE, "A");
        reads(table, Side.PASSIVE, "P");
        return table.extra("reads.outcome", row -> Cell.word(row.negotiation().outcome()))
                .extra("reads.breaches", row -> Cell.list(row.negotiation().breaches(), Cell::word))
                .extra("ready_to_receive", row -> Cell.word(row.readyToReceive()))
                .extra("ending", row -> Cell.of(ConnectionWords.ending(row.connection())))
                .extra(
                        "connect_requests",
                        row -> row.connection().requests.any()
                                ? Cell.of(row.connection().requests.count())
                                : Cell.NULL)
                .extra(
                        "fallback_from",
                        row -> row.connection().fallbackFrom == 0 ? Cell.NULL : Cell.of(row.connection().fallbackFrom))
                .extra("negotiated", row -> Cell.list(row.facts(), ConnectionTable::fact))
                .extra("dc", row -> dc(row.connection().dc))
                .extra("complete", row -> Cell.of(row.connection().isComplete()))
                .extra("partly_analysed", row -> Cell.of(row.connection().partlyAnalysed))
                .shown(
                        "first_frame",
                        "First",
                        row -> Cell.frame(row.connection().start.frame()))
                .shown("last_frame", "Last", row -> Cell.frame(row.connection().lastFrame))
                .extra("start_ns", row -> Cell.of(row.connection().start.time()))
                .extra(
                        "duration_ns",
                        row -> Cell.nanos(row.connection().lastTime
                                - row.connection().start.time()))
                .named("connections");
    }

    private static void endpoint(Table.Builder<ConnectionReport> table, Side side, String heading) {
        String prefix = Words.of(side) + ".";
        table.shown(
                        prefix + "address",
                        heading,
                        row -> Cell.of(row.connection().end(side).address.toString()))
                .shown(
                        prefix + "port",
                        "Port",
                        row -> Cell.known(row.connection().end(side).port))
                .shown(prefix + "qp", "QP", row -> Cell.known(row.connection().end(side).qp))
                .extra(prefix + "packets", row -> Cell.of(row.connection().end(side).packets))
                .extra(prefix + "bytes", row -> Cell.of(row.connection().end(side).wireBytes))
                .extra(prefix + "private_data", row -> {
                    Offer offer = row.connection().end(side).offer;
                    return offer == null ? Cell.NULL : Cell.of(ConnectionWords.privateData(offer));
                });
    }

    private static void reads(Table.Builder<ConnectionReport> table, Side reader, String letter) {
        String prefix = "reads.by_" + Words.of(reader) + ".";
        table.extra(
                        prefix + "ord",
                        row -> Cell.known(row.reads().of(reader).limit().ord()))
                .extra(
                        prefix + "ird",
                        row -> Cell.known(row.reads().of(reader).limit().ird()))
                .shown(
                        prefix + "agreed",
                        letter + " depth",
                        row -> Cell.known(row.reads().of(reader).limit().agreed()))
                .extra(
                        prefix + "ceiling",
                        row -> Cell.known(row.reads().of(reader).limit().ceiling()))
                .shown(
                        prefix + "peak",
                        letter + " peak",
                        row -> Cell.known(row.reads().of(reader).peak()))
                .extra(prefix + "count", row -> Cell.of(row.reads().of(reader).count()))
                .extra(prefix + "at_limit_ns", row -> {
                    ReadUsage usage = row.reads().of(reader);
                    return usage.limit().agreed() < 0 || usage.peak() < 0
                            ? Cell.NULL
                            : Cell.nanos(usage.nanosAtLimit());
                })
                .extra(
                        prefix + "verdict",
                        row -> Cell.word(row.reads().of(reader).verdict()));
    }

    private static Cell fact(Fact fact) {
        return new Cell.Group(
                List.of(
                        new Cell.Member("topic", Cell.word(fact.topic())),
                        new Cell.Member("name", Cell.of(fact.name())),
                        new Cell.Member("value", Cell.of(fact.value()))),
                fact.name() + "=" + fact.value());
    }

    private static Cell dc(@Nullable DcEpisode episode) {
        if (episode == null) {
            return Cell.NULL;
        }
        Cell key = episode.accessKey.isPresent() ? Cell.of(Hex.address(episode.accessKey.getAsLong())) : Cell.NULL;
        return new Cell.Group(
                List.of(
                        new Cell.Member("form", Cell.word(episode.form)),
                        new Cell.Member("access_key", key),
                        new Cell.Member("refusals", Cell.of(episode.refusals.count())),
                        new Cell.Member("data_before_answer", Cell.of(episode.dataBeforeAnswer)),
                        new Cell.Member("first_answer_ns", Cell.nanos(episode.nanosToFirstAnswer))),
                Words.of(episode.form) + " form, " + Words.count(episode.refusals.count(), "CNAK"));
    }
}
