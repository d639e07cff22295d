package org.rdmascope.diagnosis.fabric;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.analysis.Change;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.packet.decode.TcpSegment;

/** Tells when plain TCP begins to move bulk data, so that a fault which begins with it can say so. */
public final class CompetitionWatch implements Check {
    private static final int MOST_ROUTES = 1024;
    private static final long SPELL_NANOS = 1_000_000_000;

    /** Bulk is this many segments in a second, and ten times the bytes of the second before. */
    private static final int BULK_SEGMENTS = 64;

    private static final int BULK_SEGMENT = 1000;
    private static final int RISE = 10;

    private static final class Spell {
        final Moment start;
        final long bytesBefore;
        long bytes;
        int segments;

        Spell(Moment start, long bytesBefore) {
            this.start = start;
            this.bytesBefore = bytesBefore;
        }
    }

    private final Map<HostRoute, Spell> spells = new LinkedHashMap<>();
    private final Bus changes;
    private final CaptureFacts capture;

    public CompetitionWatch(Bus changes, CaptureFacts capture) {
        this.changes = changes;
        this.capture = capture;
    }

    @Override
    public void watch(Bus events) {
        events.on(TcpSegment.class, this::segment);
    }

    private void segment(TcpSegment segment) {
        if (segment.payload.length() < BULK_SEGMENT) {
            return;
        }
        HostRoute route = new HostRoute(segment.source, segment.destination);
        Spell spell = spells.get(route);
        long age = spell == null ? Long.MAX_VALUE : segment.time - spell.start.time();
        if (spell == null || age >= SPELL_NANOS) {
            spell = new Spell(segment.moment(), spell != null && age < 2 * SPELL_NANOS ? spell.bytes : 0);
            spells.put(route, spell);
            if (spells.size() > MOST_ROUTES) {
                spells.remove(spells.keySet().iterator().next());
            }
        }
        boolean wasBulk = isBulk(spell);
        spell.bytes += segment.wireLength;
        spell.segments++;
        if (!wasBulk && isBulk(spell) && spell.start.time() - capture.firstTime >= SPELL_NANOS) {
            // The lower port is most likely the service's.
            Sentence words = Sentence.of("plain TCP from {sender} to {receiver} began to move bulk data")
                    .service(segment.source, segment.sourcePort <= segment.destinationPort ? segment.sourcePort : -1)
                    .service(
                            segment.destination,
                            segment.destinationPort < segment.sourcePort ? segment.destinationPort : -1);
            for (Address host : List.of(segment.source, segment.destination)) {
                changes.publish(new Change(
                        Change.Kind.LOAD,
                        HostPair.of(host, host),
                        null,
                        TimeSpan.between(spell.start.time(), segment.time),
                        spell.start.frame(),
                        route.toString(),
                        words));
            }
        }
    }

    private static boolean isBulk(Spell spell) {
        return spell.segments >= BULK_SEGMENTS && spell.bytes >= RISE * spell.bytesBefore;
    }
}
