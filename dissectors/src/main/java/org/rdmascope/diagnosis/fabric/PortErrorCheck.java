package org.rdmascope.diagnosis.fabric;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.ManagementDatagram;
import org.rdmascope.packet.decode.ManagementDatagram.ErrorCounter;

/** Error counters that rise between two readings of a port. */
final class PortErrorCheck {
    private static final int MAX_PORTS = 65_536;

    private record Port(Address node, int number) {}

    /** The narrow counters stop at their maximum and the extended ones may be absent, so each set is compared with itself. */
    private static final class Series {
        Map<ErrorCounter, Long> counts = Map.of();
        final Map<ErrorCounter, Long> rises = new EnumMap<>(ErrorCounter.class);
    }

    private static final class Readings {
        final Moment first;
        Moment last;
        final Series narrow = new Series();
        final Series extended = new Series();

        Readings(Moment first) {
            this.first = first;
            last = first;
        }

        Map<ErrorCounter, Long> rises() {
            Map<ErrorCounter, Long> rises = new EnumMap<>(narrow.rises);
            extended.rises.forEach((counter, rise) -> rises.merge(counter, rise, Math::max));
            return rises;
        }
    }

    private final Ledger ledger;
    private final Ledger.Tally tally;
    private final Map<Port, Readings> ports = new LinkedHashMap<>();

    PortErrorCheck(Ledger ledger) {
        this.ledger = ledger;
        tally = ledger.follow(this::tell);
    }

    void reading(IbPacket packet, ManagementDatagram.ErrorCounts errors) {
        Port port = new Port(packet.source, errors.port());
        if (ports.size() == MAX_PORTS && !ports.containsKey(port)) {
            return;
        }
        Readings readings = ports.computeIfAbsent(port, unused -> new Readings(packet.moment()));
        Series series = errors.isExtended() ? readings.extended : readings.narrow;
        // A counter that falls has been reset.
        errors.counts().forEach((counter, count) -> {
            long rise = count - series.counts.getOrDefault(counter, count);
            if (rise > 0) {
                series.rises.merge(counter, rise, Long::sum);
                tally.changed();
            }
        });
        series.counts = errors.counts();
        readings.last = packet.moment();
    }

    void tell() {
        ports.forEach((port, readings) -> {
            if (!readings.rises().isEmpty()) {
                report(port, readings);
            }
        });
    }

    private void report(Port port, Readings readings) {
        Sentence words = Sentence.of("in {span}, port {port} of {node} counted")
                .nanos(readings.last.time() - readings.first.time())
                .number(port.number)
                .host(port.node);
        String separator = " ";
        for (Map.Entry<ErrorCounter, Long> rise : readings.rises().entrySet()) {
            words = words.and(separator + "{rise}").count(rise.getValue(), "more " + noun(rise.getKey()));
            separator = ", ";
        }
        // Switches count these two for multicast and for the manager's own sweeps.
        boolean routine = EnumSet.of(ErrorCounter.SWITCH_RELAY_ERRORS, ErrorCounter.VL15_DROPS)
                .containsAll(readings.rises().keySet());
        ledger.settle(
                Observation.during(readings.first.time(), readings.last.time())
                        .frames(readings.first.frame(), readings.last.frame()),
                new Claim(FabricRule.PORT_ERRORS_RISING, routine ? Severity.INFO : Severity.WARNING, words)
                        .variant(port.node + "/" + port.number));
    }

    private static String noun(ErrorCounter counter) {
        return switch (counter) {
            case SYMBOL_ERRORS -> "symbol error";
            case LINK_ERROR_RECOVERIES -> "link retraining";
            case LINK_DOWNS -> "link failure";
            case RECEIVE_ERRORS -> "receive error";
            case REMOTE_PHYSICAL_ERRORS -> "remote physical error";
            case SWITCH_RELAY_ERRORS -> "relay error";
            case TRANSMIT_DISCARDS -> "transmit discard";
            case TRANSMIT_CONSTRAINT_ERRORS -> "transmit constraint error";
            case RECEIVE_CONSTRAINT_ERRORS -> "receive constraint error";
            case LINK_INTEGRITY_ERRORS -> "link integrity error";
            case BUFFER_OVERRUNS -> "buffer overrun";
            case VL15_DROPS -> "VL15 drop";
        };
    }
}
