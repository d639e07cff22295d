package org.rdmascope.analysis.commands;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Protocol;

/** Recognises a protocol from several messages. One message that cannot be a protocol's rules that protocol out. */
final class ProtocolProbe {
    private static final int MATCHES_WANTED = 3;
    private static final int MATCHES_AT_THE_END = 2;
    private static final int MAX_MESSAGES = 64;

    private static final class Candidate {
        final Protocol protocol;

        @Nullable
        Side initiator;

        int matches;
        boolean sawInitiator;
        boolean sawOpening;

        /** Whether the roles are proven, and not only the usual ones. */
        boolean rolesKnown;

        final Set<Long> tags = new HashSet<>();

        Candidate(Protocol protocol) {
            this.protocol = protocol;
        }

        /** Returns whether it is still possible. */
        boolean consider(Side from, Payload content, FrameNotes notes) {
            Protocol.Match match = protocol.probe(notes.probe(content));
            if (match == Protocol.Match.NO || match == Protocol.Match.UNSURE) {
                return match == Protocol.Match.UNSURE;
            }
            Side implied = match == Protocol.Match.FROM_INITIATOR ? from : from.peer();
            if (match == Protocol.Match.USUALLY_FROM_TARGET) {
                initiator = initiator != null ? initiator : implied;
                matches++;
                return true;
            }
            if (rolesKnown && initiator != implied) {
                return false;
            }
            initiator = implied;
            rolesKnown = true;
            long tag = protocol.tag(notes.probe(content));
            if (match == Protocol.Match.FROM_INITIATOR) {
                sawInitiator = true;
                sawOpening |= protocol.isOpening(notes.probe(content));
                tags.add(tag);
            }
            matches += match != Protocol.Match.FROM_TARGET_IF_PAIRED || tags.remove(tag) ? 1 : 0;
            return true;
        }
    }

    private final List<Candidate> candidates = new ArrayList<>();

    /** Whether the user named the protocol, so that only the sides' roles are left to find. */
    private final boolean forced;

    /** Whether the connection is seen from its first message, and only the request that names its service is missing. */
    private final boolean lacksOnlyRequest;

    private int messages;

    ProtocolProbe(List<Protocol> protocols, boolean forced, boolean lacksOnlyRequest) {
        this.lacksOnlyRequest = lacksOnlyRequest;
        this.forced = forced;
        for (Protocol protocol : protocols) {
            if (protocol.followsCommands()) {
                candidates.add(new Candidate(protocol));
            }
        }
    }

    void consider(Side from, Payload content, FrameNotes notes) {
        messages++;
        candidates.removeIf(candidate -> !candidate.consider(from, content, notes) && !forced);
    }

    boolean isHopeless() {
        return candidates.isEmpty() || messages >= MAX_MESSAGES;
    }

    /** With {@code lastChance}, less evidence will do, since no more will come in time. */
    @Nullable
    ProtocolChoice decide(boolean lastChance) {
        if (forced && !candidates.isEmpty()) {
            Candidate only = candidates.get(0);
            Side initiator = only.initiator != null ? only.initiator : lastChance ? Side.ACTIVE : null;
            return initiator == null ? null : new ProtocolChoice(only.protocol, ConnectionResult.Basis.USER, initiator);
        }
        ProtocolChoice found = null;
        for (Candidate candidate : candidates) {
            int wanted = !lastChance
                    ? MATCHES_WANTED
                    : lacksOnlyRequest && candidate.sawOpening && candidate.initiator == Side.ACTIVE
                            ? 1
                            : MATCHES_AT_THE_END;
            boolean enough =
                    candidate.matches >= wanted && (candidate.sawInitiator || candidate.matches > 2 * MATCHES_WANTED);
            if (enough && candidate.initiator != null) {
                if (found != null) {
                    return null;
                }
                found = new ProtocolChoice(candidate.protocol, ConnectionResult.Basis.PROBE, candidate.initiator);
            }
        }
        return found;
    }
}
