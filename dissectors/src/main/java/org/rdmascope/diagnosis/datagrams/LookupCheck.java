package org.rdmascope.diagnosis.datagrams;

import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Cost;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.DatagramRule;
import org.rdmascope.model.rule.Symptom;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.event.Lookup;
import org.rdmascope.wire.gen.Codes.SidrStatus;
import org.rdmascope.wire.gen.Names;

/** SIDR requests that were refused, or had no answer. */
final class LookupCheck implements Check {
    private static final int MOST_REQUESTS = 4096;

    /** Repeats closer together than any CM time-out are copies. */
    private static final long RETRY_NANOS = 50_000_000;

    private static final long PATIENCE_NANOS = 2_000_000_000L;
    private static final long IP_SERVICE_PREFIX = 1;

    private record Key(Address client, Address server, long requestId) {}

    private static final class Request {
        final Key key;
        long serviceId;
        FrameCount sent = FrameCount.NONE;
        Lookup.@Nullable Reply reply;
        Moment repliedAt = new Moment(0, 0);

        Request(Key key) {
            this.key = key;
        }
    }

    private final Ledger ledger;
    private final Recent<Key, Request> requests;

    LookupCheck(Ledger ledger) {
        this.ledger = ledger;
        requests = new Recent<>(ledger, MOST_REQUESTS, this::judge);
    }

    @Override
    public void watch(Bus events) {
        requests.watch(events);
        events.on(Lookup.class, this::lookup);
    }

    private void lookup(Lookup lookup) {
        IbPacket packet = lookup.packet();
        boolean isRequest = lookup.reply() == null;
        Key key = isRequest
                ? new Key(packet.source, packet.destination, lookup.requestId())
                : new Key(packet.destination, packet.source, lookup.requestId());
        Request request = requests.use(key, Request::new);
        request.serviceId = request.sent.any() ? request.serviceId : lookup.serviceId();
        if (isRequest) {
            request.sent = request.sent.and(packet.moment());
        } else {
            request.reply = lookup.reply();
            request.repliedAt = packet.moment();
            requests.end(key);
        }
    }

    private void judge(Request request) {
        FrameCount sent = request.sent;
        Lookup.Reply reply = request.reply;
        boolean wasRepeated = sent.span().nanos() > RETRY_NANOS;
        Sentence words = Sentence.of("{client} asked {server} for the UD service {service}")
                .host(request.key.client)
                .host(request.key.server)
                .text(
                        request.serviceId >>> 24 == IP_SERVICE_PREFIX
                                ? "on port " + (request.serviceId & 0xffff)
                                : Hex.address(request.serviceId));
        Observation observed = Observation.of(reply == null ? sent : sent.and(request.repliedAt))
                .between(request.key.client, request.key.server);
        if (reply != null && reply.status() != SidrStatus.SUCCESS) {
            String status = Names.SIDR_STATUS.of(reply.status());
            Claim claim = claim(
                    request,
                    reply.status() == SidrStatus.REDIRECT ? Severity.INFO : Severity.ERROR,
                    words.and(", and the SIDR reply says: {status}")
                            .text(status)
                            .and(
                                    reply.status() == SidrStatus.UNSUPPORTED
                                            ? ", which means that nothing listens there"
                                            : ""),
                    status);
            ledger.settle(
                    observed,
                    claim.is(Symptom.HOST_BEHAVIOUR)
                            .advice(
                                    "The request arrived. Check that the server's program listens for that service, and why it refuses."));
        } else if (wasRepeated || (reply == null && ledger.now() - sent.firstTime() >= PATIENCE_NANOS)) {
            Claim claim = claim(
                            request,
                            reply == null ? Severity.ERROR : Severity.WARNING,
                            words.and(
                                            reply == null
                                                    ? " {requests}, and got no SIDR reply"
                                                    : " {requests} before the SIDR reply came")
                                    .count(sent.count(), "time"),
                            "")
                    .afterTries(sent.count())
                    .cost(new Cost(observed.span().nanos(), 0, 0));
            // The CM repeats a request that gets no answer, so after a lone one the capture may have missed the reply.
            ledger.settle(
                    observed, wasRepeated ? claim : claim.undecided("a SIDR request has no answer in the capture"));
        }
    }

    private static Claim claim(Request request, Severity severity, Sentence words, String outcome) {
        return new Claim(DatagramRule.SERVICE_LOOKUP_FAILED, severity, words)
                .variant(request.key.client + " " + request.key.server + " " + request.serviceId + outcome);
    }
}
