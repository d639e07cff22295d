package org.rdmascope.diagnosis.fabric;

import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.ManagementDatagram;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.event.ManagementSeen;
import org.rdmascope.transport.event.Tick;
import org.rdmascope.wire.gen.Codes.MadMethod;
import org.rdmascope.wire.gen.Codes.TrapNumber;
import org.rdmascope.wire.gen.Names;

/** InfiniBand's management traffic: it reports traps, and hands queries and counters to their checks. */
final class ManagementCheck implements Check {
    private final Ledger ledger;
    /** Made by the first MAD, since most captures have none. */
    private @Nullable QueryCheck queries;

    private @Nullable PortErrorCheck errors;

    ManagementCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(ManagementSeen.class, this::packet).on(Tick.class, this::tick).on(CaptureEnded.class, this::finish);
    }

    private void packet(ManagementSeen seen) {
        if (seen.packet().samplingRate == 1) {
            datagram(seen.packet(), seen.datagram());
        }
    }

    private void datagram(IbPacket packet, ManagementDatagram mad) {
        queries = queries != null ? queries : new QueryCheck(ledger);
        queries.accept(packet, mad);
        if (mad.contents() instanceof ManagementDatagram.ErrorCounts counts && mad.isResponse() && mad.status() == 0) {
            errors = errors != null ? errors : new PortErrorCheck(ledger);
            errors.reading(packet, counts);
        } else if (mad.contents() instanceof ManagementDatagram.Trap trap
                && (mad.method() == MadMethod.TRAP || mad.method() == MadMethod.REPORT)) {
            trap(packet, trap);
        }
    }

    private void trap(IbPacket packet, ManagementDatagram.Trap trap) {
        FabricRule rule = switch (trap.number()) {
            case TrapNumber.PORT_IN_SERVICE,
                    TrapNumber.PORT_OUT_OF_SERVICE,
                    TrapNumber.LINK_STATE_CHANGED,
                    TrapNumber.LINK_INTEGRITY_THRESHOLD_REACHED,
                    TrapNumber.BUFFER_OVERRUN_THRESHOLD_REACHED,
                    TrapNumber.FLOW_CONTROL_WATCHDOG_EXPIRED -> FabricRule.LINK_TRAP;
            case TrapNumber.BAD_MANAGEMENT_KEY,
                    TrapNumber.BAD_PARTITION_KEY,
                    TrapNumber.BAD_QUEUE_KEY,
                    TrapNumber.BAD_PARTITION_KEY_AT_SWITCH -> FabricRule.KEY_TRAP;
            default -> null;
        };
        if (rule == null) {
            return;
        }
        Sentence words = Sentence.of("{reporter} sent trap {trap} ({meaning}) about ")
                .host(packet.source)
                .number(trap.number())
                .text(Names.TRAP_NUMBER.of(trap.number()));
        if (trap.port() != Packet.ABSENT) {
            words = words.and("port {port} of ").number(trap.port());
        }
        words = words.and("{node}").host(trap.about());
        ledger.settle(
                Observation.at(packet.moment()),
                new Claim(rule, trap.number() == TrapNumber.PORT_IN_SERVICE ? Severity.INFO : Severity.WARNING, words)
                        .variant(trap.number() + " " + trap.about() + "/" + trap.port()));
    }

    private void tick(Tick tick) {
        if (queries != null) {
            queries.advanceTo(tick.now());
        }
    }

    private void finish(CaptureEnded ended) {
        if (queries != null) {
            queries.tellOpen();
        }
        if (errors != null) {
            errors.tell();
        }
    }
}
