package org.rdmascope.diagnosis.setup;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Explanation;
import org.rdmascope.diagnosis.Explanation.Fit;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Codes.CmRejectReason;

/** Software probes, falls back and resolves races on purpose. These tell such a refusal by the connection that goes with it. */
public final class SequelOfRefusal {
    public static final List<Explanation<RefusedSetup>> ALL = List.of(
            SequelOfRefusal::olderRevision,
            SequelOfRefusal::otherPort,
            SequelOfRefusal::secondTry,
            SequelOfRefusal::crossed,
            SequelOfRefusal::reasonUnread);

    private SequelOfRefusal() {}

    private static @Nullable Fit olderRevision(RefusedSetup refused) {
        Connection attempt = refused.attempt();
        return refused.accepted().stream()
                .map(RefusedSetup.Accepted::connection)
                .filter(next -> attempt != null && next.fallbackFrom == attempt.id)
                .findFirst()
                .map(next -> Fit.proven(SetupCheck.claim(
                        SetupRule.MPA_FALLBACK,
                        Severity.INFO,
                        Sentence.of(
                                        "{passive} closed TCP on the MPA revision 2 request of {active}, which then tried revision 1 (frame {frame})")
                                .service(next.passive.address, next.passive.port)
                                .host(next.active.address)
                                .frame(next.requests().first()),
                        next,
                        "")))
                .orElse(null);
    }

    /** The same request goes to another port, as the Linux SMB client's does. */
    private static @Nullable Fit otherPort(RefusedSetup refused) {
        return refused.nextTries()
                .filter(next -> refused.foundNoListener()
                        && next.connection().passive.port != refused.listener().port()
                        && (refused.offered() == null || refused.offered().equals(next.offered())))
                .findFirst()
                .map(next ->
                        Fit.specific(refused.excused(Sentence.of("it then connected to port {port} (frame {frame})")
                                .number(next.connection().passive.port)
                                .frame(next.connection().start.frame()))))
                .orElse(null);
    }

    /** The listener had only just begun, a stale connection was in the way, or the request's terms were changed. */
    private static @Nullable Fit secondTry(RefusedSetup refused) {
        boolean invitesAnother = refused.foundNoListener() || refused.hasReason(CmRejectReason.STALE_CONNECTION);
        // Where the listener had just accepted the client, the next request is for one more connection and not for the
        // same.
        boolean hadNone = refused.accepted().stream()
                .noneMatch(
                        other -> other.connection().start.frame() < refused.at().frame());
        return refused.nextTries()
                .filter(next -> refused.isFirst()
                        && next.connection().passive.port == refused.listener().port()
                        && (invitesAnother || (hadNone && isRenegotiation(refused, next))))
                .findFirst()
                .map(next -> Fit.specific(refused.excused(Sentence.of(
                                "its next try, {wait} later, was accepted (frame {frame})")
                        .nanos(next.connection().start.time() - refused.at().time())
                        .frame(next.connection().start.frame()))))
                .orElse(null);
    }

    private static boolean isRenegotiation(RefusedSetup refused, RefusedSetup.Accepted next) {
        return refused.hasReason(CmRejectReason.CONSUMER_REJECT)
                && refused.offered() != null
                && !refused.offered().equals(next.offered());
    }

    /** Two peers connect to each other at once, and one of the two connections gives way. */
    private static @Nullable Fit crossed(RefusedSetup refused) {
        return refused.accepted().stream()
                .map(RefusedSetup.Accepted::connection)
                .filter(other -> refused.hasReason(CmRejectReason.CONSUMER_REJECT)
                        && !other.active.address.equals(refused.client())
                        && Math.abs(other.start.time() - refused.at().time()) <= RefusedSetup.PROMPT_NANOS)
                .findFirst()
                .map(other -> Fit.specific(refused.excused(Sentence.of(
                                        "the two connected the other way at that moment (frame {frame}), as peers do when their requests cross")
                                .frame(other.start.frame()))
                        .likely()))
                .orElse(null);
    }

    /** Without its reason, a refusal that the client got past at once may be any of these. */
    private static @Nullable Fit reasonUnread(RefusedSetup refused) {
        TimeSpan soon = new TimeSpan(refused.at().time(), refused.at().time() + RefusedSetup.PROMPT_NANOS);
        return refused.hasReason(-1)
                        && refused
                                .around()
                                .between(refused.client(), refused.listener().address())
                                .stream()
                                .map(Surroundings.Ends::connection)
                                .anyMatch(next ->
                                        next.established && next.rejection == null && soon.holds(next.start.time()))
                ? Fit.general(refused.claim().unless("the client connected again at once, so it may only have probed"))
                : null;
    }
}
