package org.rdmascope.diagnosis.fabric;

import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Address;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.ManagementDatagram;
import org.rdmascope.wire.gen.Codes.MadAttribute;
import org.rdmascope.wire.gen.Codes.MadClass;
import org.rdmascope.wire.gen.Codes.MadMethod;
import org.rdmascope.wire.gen.Codes.SaStatus;
import org.rdmascope.wire.gen.Names;

/** Management queries that failed, or drew no answer. */
final class QueryCheck {
    private static final int MAX_OPEN = 16_384;
    /** No sender waits this long before it tries again. */
    private static final long PATIENCE = 30_000_000_000L;
    /** A query that is sent once lacks its answer only if the capture goes on for this long. */
    private static final long ANSWER_DUE = 2_000_000_000L;
    /** A repeat that comes sooner is a mirror's copy. */
    private static final long SOONEST_RETRY = 1_000_000;

    private static final int BUSY = 1;
    private static final int REDIRECT = 2;

    private record Key(Address requester, int managementClass, long transaction) {}

    private static final class Query {
        final Address requester;
        final Address responder;
        final ManagementDatagram request;
        FrameCount tries = FrameCount.NONE;
        final long firstTime;
        long lastTime;

        Query(IbPacket packet, ManagementDatagram request) {
            requester = packet.source;
            responder = packet.destination;
            this.request = request;
            firstTime = packet.time;
            lastTime = packet.time;
            tries = tries.and(packet.moment());
        }
    }

    private final Ledger ledger;
    private final Ledger.Tally tally;
    /** In the order of their latest tries. */
    private final Map<Key, Query> open = new LinkedHashMap<>();

    private boolean anyAnswer;

    QueryCheck(Ledger ledger) {
        this.ledger = ledger;
        tally = ledger.follow(this::tellOpen);
    }

    void accept(IbPacket packet, ManagementDatagram mad) {
        tally.changed();
        if (mad.isResponse()) {
            anyAnswer = true;
            answered(open.remove(new Key(packet.destination, mad.managementClass(), mad.transaction())), packet, mad);
        } else if (expectsAnswer(mad)) {
            asked(packet, mad);
        }
    }

    private static boolean expectsAnswer(ManagementDatagram mad) {
        return !mad.continuation()
                && mad.method() != MadMethod.SEND
                && mad.method() != MadMethod.TRAP
                && mad.method() != MadMethod.TRAPREPRESS;
    }

    private void asked(IbPacket packet, ManagementDatagram mad) {
        Key key = new Key(packet.source, mad.managementClass(), mad.transaction());
        Query query = open.remove(key);
        if (query == null || query.request.attribute() != mad.attribute()) {
            query = new Query(packet, mad);
        } else if (packet.time - query.lastTime >= SOONEST_RETRY) {
            query.tries = query.tries.and(packet.moment());
            query.lastTime = packet.time;
        }
        open.put(key, query);
        if (open.size() > MAX_OPEN) {
            giveUp(Objects.requireNonNull(open.remove(open.keySet().iterator().next())), packet.time);
        }
    }

    private void answered(@Nullable Query query, IbPacket packet, ManagementDatagram response) {
        if (query != null && query.tries.count() > 1) {
            ledger.settle(
                    observed(query),
                    unanswered(
                            query,
                            Severity.INFO,
                            Sentence.of(" was answered only after {tries}, in {wait}")
                                    .count(query.tries.count(), "attempt")
                                    .nanos(packet.time - query.firstTime)));
        }
        if (response.status() == 0 || response.continuation()) {
            return;
        }
        ManagementDatagram request = query != null ? query.request : response;
        Sentence words = Sentence.of("{responder} refused the ")
                .host(packet.source)
                .and(describe(request))
                .and(" from {requester}: {reason} (status {status})")
                .host(packet.destination)
                .text(reason(response))
                .text("0x" + HexFormat.of().toHexDigits((short) response.status()));
        ledger.settle(
                Observation.at(packet.moment())
                        .between(packet.source, packet.destination)
                        .frames(query == null ? 0 : query.tries.first(), packet.frame),
                new Claim(
                                FabricRule.MANAGEMENT_QUERY_FAILED,
                                isRoutine(request, response) ? Severity.INFO : Severity.WARNING,
                                words)
                        .variant(packet.destination + " " + describe(request).words() + " " + response.status()));
    }

    private static int invalidField(ManagementDatagram response) {
        return response.status() >> 2 & 7;
    }

    /** 0 for the other classes, whose codes are not decoded. */
    private static int administrationStatus(ManagementDatagram response) {
        return response.managementClass() == MadClass.SUBNET_ADMINISTRATION ? response.status() >> Byte.SIZE : 0;
    }

    private static String reason(ManagementDatagram response) {
        if (administrationStatus(response) != 0) {
            return Names.SA_STATUS.of(administrationStatus(response));
        }
        if (invalidField(response) != 0) {
            return Names.MAD_INVALID_FIELD.of(invalidField(response));
        }
        return (response.status() & BUSY) != 0
                ? "busy"
                : (response.status() & REDIRECT) != 0 ? "ask elsewhere" : "a status of its class";
    }

    /** Managers probe for attributes and records that may not exist, and IPoIB for multicast groups. Nobody probes for a path. */
    private static boolean isRoutine(ManagementDatagram request, ManagementDatagram response) {
        if ((response.status() & (BUSY | REDIRECT)) != 0 || response.method() == MadMethod.DELETERESP) {
            return true;
        }
        return switch (administrationStatus(response)) {
            case 0 -> request.method() != MadMethod.SET;
            case SaStatus.NO_RECORDS -> request.attribute() != MadAttribute.SUBNADM_PATHRECORD;
            case SaStatus.INSUFFICIENT_COMPONENTS -> request.attribute() == MadAttribute.SUBNADM_MCMEMBERRECORD;
            default -> false;
        };
    }

    private static Sentence describe(ManagementDatagram mad) {
        Sentence words = Sentence.of("{attribute} {method}")
                .text(Names.MAD_ATTRIBUTE.of(mad.attribute()))
                .text(mad.isResponse() ? "query" : Names.MAD_METHOD.of(mad.method()));
        return mad.contents() instanceof ManagementDatagram.Destination about
                ? words.and(" for {subject}").host(about.address())
                : words;
    }

    /** Gives up the queries whose senders have. */
    void advanceTo(long now) {
        for (Iterator<Query> queries = open.values().iterator(); queries.hasNext(); ) {
            Query query = queries.next();
            if (now - query.lastTime < PATIENCE) {
                return;
            }
            queries.remove();
            tally.changed();
            giveUp(query, now);
        }
    }

    void tellOpen() {
        open.values().forEach(query -> giveUp(query, ledger.now()));
    }

    /** A repeat proves that no answer arrived. Without one, the capture may have missed the answer. */
    private void giveUp(Query query, long now) {
        if (query.tries.count() > 1) {
            ledger.settle(
                    observed(query),
                    unanswered(
                            query,
                            Severity.WARNING,
                            Sentence.of(" drew no answer in {tries} over {wait}")
                                    .count(query.tries.count(), "attempt")
                                    .nanos(query.lastTime - query.firstTime)));
        } else if (anyAnswer && now - query.lastTime >= ANSWER_DUE) {
            ledger.settle(
                    observed(query),
                    unanswered(query, Severity.INFO, Sentence.of(" has no answer in the capture, and was not repeated"))
                            .likely());
        }
    }

    private static Claim unanswered(Query query, Severity severity, Sentence outcome) {
        Sentence words = Sentence.of("the ")
                .and(describe(query.request))
                .and(" from {requester} to {responder}")
                .host(query.requester)
                .host(query.responder)
                .and(outcome);
        return new Claim(FabricRule.MANAGEMENT_QUERY_UNANSWERED, severity, words)
                .variant(
                        query.requester + " " + query.responder + " " + query.request.attribute() + outcome.template());
    }

    private static Observation observed(Query query) {
        return Observation.of(query.tries).between(query.requester, query.responder);
    }
}
