package org.rdmascope.api;

import java.util.Optional;
import java.util.OptionalInt;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Side;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Endpoint;

/** A row of the table {@code connections}. */
public final class ConnectionRow {
    /** One end, with the limit on its READs and the most that it had outstanding. */
    public static final class End {
        private final Endpoint end;
        private final ReadUsage reads;

        private End(ConnectionReport report, Side side) {
            end = report.connection().end(side);
            reads = report.reads().of(side);
        }

        public String address() {
            return end.address.toString();
        }

        public OptionalInt port() {
            return Known.of(end.port);
        }

        public OptionalInt qp() {
            return Known.of(end.qp);
        }

        public OptionalInt agreedReads() {
            return Known.of(reads.limit().agreed());
        }

        public OptionalInt peakReads() {
            return Known.of(reads.peak());
        }
    }

    private final ConnectionReport report;

    ConnectionRow(ConnectionReport report) {
        this.report = report;
    }

    public int id() {
        return report.connection().id;
    }

    public String transport() {
        return Words.of(report.connection().transport);
    }

    public String state() {
        return Words.of(report.connection().state);
    }

    public Optional<String> protocol() {
        return Optional.ofNullable(report.protocolName());
    }

    public End active() {
        return new End(report, Side.ACTIVE);
    }

    public End passive() {
        return new End(report, Side.PASSIVE);
    }
}
