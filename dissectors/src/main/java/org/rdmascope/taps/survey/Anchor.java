package org.rdmascope.taps.survey;

import org.rdmascope.model.Address;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.taps.judge.Observed;

/** A packet by which another capture may be recognised. */
final class Anchor extends Observed {
    final Subject subject;
    final Address from;
    final Address to;
    final long sourceMac;

    /** How many of its capture's packets came before it. */
    final long place;

    /** Whether its capture holds it more than once, so that it cannot say which copy another capture has. */
    boolean repeated;

    Anchor(Subject subject, Packet packet, int end) {
        this.subject = subject;
        from = packet.source;
        to = packet.destination;
        sourceMac = packet.sourceMac;
        place = subject.packets;
        fill(packet, end);
        detail = Payload.EMPTY;
    }

    boolean isSameAs(Anchor other) {
        return mayBe(other) && (!isTcp || syn || length > 0 || identification == other.identification);
    }

    /** Whether two that are the same were seen at two places, or are one transmission by their sender's own count. */
    boolean isNoResendOf(Anchor other) {
        return hopLimit != other.hopLimit
                || sourceMac != other.sourceMac
                || (identification != 0
                        && identification == other.identification
                        && !repeated
                        && !other.repeated
                        && (subject.seesNumbering(from) || other.subject.seesNumbering(from)));
    }
}
