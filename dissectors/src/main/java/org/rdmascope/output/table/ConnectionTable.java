package org.rdmascope.output.table;

import static org.rdmascope.output.table.ColumnType.DURATION;
import static org.rdmascope.output.table.ColumnType.FLAG;
import static org.rdmascope.output.table.ColumnType.FRAME;
import static org.rdmascope.output.table.ColumnType.HOST;
import static org.rdmascope.output.table.ColumnType.INTEGER;
import static org.rdmascope.output.table.ColumnType.MEMORY_ADDRESS;
import static org.rdmascope.output.table.ColumnType.TEXT;
import static org.rdmascope.output.table.ColumnType.TIME;
import static org.rdmascope.output.table.ColumnType.listOf;
import static org.rdmascope.output.table.ColumnType.wordOf;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.DcForm;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.text.Words;

/** One row per connection or attempt. */
public final class ConnectionTable {
    private static final ColumnType<Fact> FACT = new Table.Builder<Fact>()
            .extra("topic", wordOf(Fact.Topic.class), Fact::topic)
            .extra("name", TEXT, Fact::name)
            .extra("value", TEXT, Fact::value)
            .struct(fact -> fact.name() + "=" + fact.value());

    private static final ColumnType<ConnectionResult.Dc> DC = new Table.Builder<ConnectionResult.Dc>()
            .extra("form", wordOf(DcForm.class), ConnectionResult.Dc::form)
            .extra("access_key", MEMORY_ADDRESS, ConnectionResult.Dc::accessKey)
            .extra("refusals", INTEGER, ConnectionResult.Dc::refusals)
            .extra("data_before_answer", FLAG, ConnectionResult.Dc::dataBeforeAnswer)
            .extra("first_answer_ns", DURATION, ConnectionResult.Dc::nanosToFirstAnswer)
            .struct(dc -> Words.of(dc.form()) + " form, " + Words.count(dc.refusals(), "CNAK"));

    public static final Table<ConnectionResult> TABLE = build();

    private ConnectionTable() {}

    private static Table<ConnectionResult> build() {
        var table = new Table.Builder<ConnectionResult>()
                .shown("id", "ID", INTEGER, ConnectionResult::id)
                .shown("transport", "Transport", wordOf(Transport.class), ConnectionResult::transport)
                .shown("service", "Service", wordOf(Service.class), ConnectionResult::service)
                .shown("setup", "Set-up", wordOf(Setup.class), ConnectionResult::setup)
                .shown("state", "State", wordOf(ConnectionState.class), ConnectionResult::state)
                .shown("protocol", "Protocol", ColumnType.PROTOCOL, ConnectionResult::protocolName)
                .extra(
                        "protocol_decided_by",
                        wordOf(ConnectionResult.Basis.class),
                        row -> row.protocol() == null || row.protocolName() == null
                                ? null
                                : row.protocol().basis());
        endpoint(table, Side.ACTIVE, "Active");
        endpoint(table, Side.PASSIVE, "Passive");
        reads(table, Side.ACTIVE, "A");
        reads(table, Side.PASSIVE, "P");
        return table.extra(
                        "reads.outcome",
                        wordOf(Negotiation.Outcome.class),
                        row -> row.negotiation().outcome())
                .extra(
                        "reads.breaches",
                        listOf(wordOf(Negotiation.Flaw.class)),
                        row -> row.negotiation().flaws().keySet())
                .extra("ready_to_receive", wordOf(OperationKind.class), ConnectionResult::readyToReceive)
                .extra(
                        "ending",
                        TEXT,
                        connection -> Optional.ofNullable(ConnectionWords.ending(connection))
                                .map(Sentence::words)
                                .orElse(null))
                .extra(
                        "connect_requests",
                        INTEGER,
                        row -> row.requests().any() ? row.requests().count() : null)
                .extra("fallback_from", INTEGER, ConnectionResult::fallbackFrom)
                .extra("negotiated", listOf(FACT), ConnectionResult::facts)
                .extra("dc", DC, ConnectionResult::dc)
                .extra("complete", FLAG, ConnectionResult::isComplete)
                .extra("partly_analysed", FLAG, ConnectionResult::partlyAnalysed)
                .shown("first_frame", "First", FRAME, row -> row.first().frame())
                .shown("last_frame", "Last", FRAME, row -> row.last().frame())
                .extra("start_ns", TIME, row -> row.first().time())
                .extra(
                        "duration_ns",
                        DURATION,
                        row -> row.last().time() - row.first().time())
                .extra("key", TEXT, row -> row.key().toString())
                .extra("active_owner", OwnerColumn.TYPE, row -> row.active().owner())
                .extra("passive_owner", OwnerColumn.TYPE, row -> row.passive().owner())
                .ranked("connections", ConnectionResult.class, ConnectionResult::id);
    }

    private static void endpoint(Table.Builder<ConnectionResult> table, Side side, String heading) {
        String prefix = Words.of(side) + ".";
        table.shown(prefix + "address", heading, HOST, row -> row.end(side).address())
                .shown(prefix + "port", "Port", INTEGER, row -> row.end(side).port())
                .shown(prefix + "qp", "QP", ColumnType.QP, row -> row.end(side).qp())
                .extra(prefix + "packets", INTEGER, row -> row.end(side).packets())
                .extra(prefix + "bytes", INTEGER, row -> row.end(side).bytes())
                .extra(prefix + "private_data", TEXT, row -> {
                    SetupMessage offer = row.end(side).offer();
                    return offer == null ? null : offer.privateData();
                });
    }

    private static void reads(Table.Builder<ConnectionResult> table, Side reader, String letter) {
        String prefix = "reads.by_" + Words.of(reader) + ".";
        table.extra(
                        prefix + "ord",
                        INTEGER,
                        row -> known(row.reads().of(reader).limit().ord()))
                .extra(
                        prefix + "ird",
                        INTEGER,
                        row -> known(row.reads().of(reader).limit().ird()))
                .shown(
                        prefix + "agreed",
                        letter + " depth",
                        INTEGER,
                        row -> known(row.reads().of(reader).limit().agreed()))
                .extra(
                        prefix + "ceiling",
                        INTEGER,
                        row -> known(row.reads().of(reader).limit().ceiling()))
                .shown(
                        prefix + "peak",
                        letter + " peak",
                        INTEGER,
                        row -> known(row.reads().of(reader).peak()))
                .extra(prefix + "count", INTEGER, row -> row.reads().of(reader).count())
                .extra(prefix + "at_limit_ns", DURATION, row -> {
                    ReadUsage usage = row.reads().of(reader);
                    return usage.limit().agreed() < 0 || usage.peak() < 0 ? null : usage.nanosAtLimit();
                })
                .extra(
                        prefix + "verdict",
                        wordOf(ReadUsage.Verdict.class),
                        row -> row.reads().of(reader).verdict());
    }

    private static @Nullable Integer known(int depth) {
        return depth == ReadLimit.UNKNOWN ? null : depth;
    }
}
