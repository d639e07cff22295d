package org.rdmascope.protocol.iser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Fact;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Limit;
import org.rdmascope.wire.gen.Fields;

/** The key=value pairs of login and text PDUs. */
final class IscsiLogin {
    /** Keys that each side states for itself; for the others, the answer is the result. */
    private static final Set<String> DECLARED =
            Set.of("MaxRecvDataSegmentLength", "MaxOutstandingUnexpectedPDUs", "MaxAHSLength");

    private final Exchange exchange;
    private final Map<String, Limit> lengths = new HashMap<>();
    private @Nullable String initiator;
    private boolean isDiscovery;
    private String target = "";

    IscsiLogin(Exchange exchange) {
        this.exchange = exchange;
    }

    void keys(Payload data, boolean fromInitiator) {
        for (String pair : pairs(data)) {
            int equals = pair.indexOf('=');
            // Challenges and responses allow an attack on the secret, so they stay out of every report.
            if (equals > 0 && !pair.startsWith("CHAP_") && !pair.startsWith("SRP_") && !pair.startsWith("KRB_")) {
                String key = pair.substring(0, equals);
                String name = DECLARED.contains(key) ? key + (fromInitiator ? " (initiator)" : " (target)") : key;
                String value = pair.substring(equals + 1);
                exchange.fact(Fact.Topic.LOGIN, name, value);
                remember(key, name, value, data.frame());
            }
        }
        if (fromInitiator && (isDiscovery || !target.isEmpty())) {
            exchange.log().named(initiator, isDiscovery ? "discovery" : target, isDiscovery);
        }
    }

    private void remember(String key, String name, String value, long frame) {
        switch (key) {
            case "InitiatorName" -> initiator = value;
            case "TargetName" -> target = value;
            case "SessionType" -> isDiscovery = value.equals("Discovery");
            case "InitiatorRecvDataSegmentLength", "TargetRecvDataSegmentLength", "MaxRecvDataSegmentLength" -> {
                if (value.matches("\\d{1,9}")) {
                    lengths.put(name, new Limit(key, Long.parseLong(value), frame));
                }
            }
            default -> {}
        }
    }

    /** The most data that one PDU may bring this side. iSER's own keys replace iSCSI's. Null if none was captured. */
    @Nullable
    Limit segmentLimit(boolean ofInitiator) {
        Limit ofIser = lengths.get(ofInitiator ? "InitiatorRecvDataSegmentLength" : "TargetRecvDataSegmentLength");
        return ofIser != null
                ? ofIser
                : lengths.get("MaxRecvDataSegmentLength" + (ofInitiator ? " (initiator)" : " (target)"));
    }

    /** Each pair ends with a zero byte. One that the capture cuts short is left out. */
    List<String> pairs(Payload data) {
        List<String> pairs = new ArrayList<>();
        for (int start = 0, end = 0; end < data.captured(); end++) {
            if (data.byteAt(end) == 0) {
                if (end > start) {
                    exchange.notes().at(data.frame()).addBytes(Fields.ISCSI_KEYVALUE, data.slice(start, end - start));
                    pairs.add(new String(data.bytes(), data.offset() + start, end - start, UTF_8));
                }
                start = end + 1;
            }
        }
        return pairs;
    }
}
