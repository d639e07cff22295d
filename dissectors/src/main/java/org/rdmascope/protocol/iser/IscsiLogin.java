package org.rdmascope.protocol.iser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.rdmascope.model.Fact;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.wire.gen.Fields;

/** The key=value pairs of login and text PDUs. */
final class IscsiLogin {
    /** Keys that each side states for itself; for the others, the answer is the result. */
    private static final Set<String> DECLARED =
            Set.of("MaxRecvDataSegmentLength", "MaxOutstandingUnexpectedPDUs", "MaxAHSLength");

    private final Exchange exchange;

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
                exchange.fact(Fact.Topic.LOGIN, name, pair.substring(equals + 1));
            }
        }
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
