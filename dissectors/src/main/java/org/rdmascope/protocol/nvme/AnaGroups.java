package org.rdmascope.protocol.nvme;

import java.util.HashSet;
import java.util.Set;
import org.rdmascope.model.Moment;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.wire.gen.Codes.NvmeAnaState;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Nvme;

/** Which groups of namespaces a controller gives access to, by its asymmetric namespace access (ANA) logs. */
final class AnaGroups {
    private final Exchange exchange;

    /** Those that the last log showed as inaccessible. */
    private Set<Long> down = Set.of();

    /** A group that is on standby from the start is no fault. */
    private boolean expectsChange;

    AnaGroups(Exchange exchange) {
        this.exchange = exchange;
    }

    void changeAnnounced() {
        expectsChange = true;
    }

    /** With {@code groupsOnly} the host asked for no lists of namespaces, so every group looks empty. */
    void log(Cursor log, boolean groupsOnly, Moment at) {
        Nvme.NvmeAnaLog header = log.read(Headers.NVME_ANA_LOG);
        if (header == null) {
            return;
        }
        Set<Long> nowDown = new HashSet<>();
        for (int i = 0; i < header.numGroups() && log.remaining() >= Headers.NVME_ANA_GROUP.size(); i++) {
            Nvme.NvmeAnaGroup group = log.read(Headers.NVME_ANA_GROUP);
            if (group == null) {
                break;
            }
            for (long n = 0; n < group.numNamespaces() && log.captured() >= Headers.NVME_ANA_NAMESPACE.size(); n++) {
                log.enter(Headers.NVME_ANA_NAMESPACE);
            }
            boolean isAccessible = group.state() <= NvmeAnaState.NON_OPTIMIZED;
            String what = "reported ANA group " + group.group() + " as ";
            if (isAccessible || (group.numNamespaces() == 0 && !groupsOnly)) {
                exchange.log().pathUp(group.group(), at, what + (isAccessible ? "accessible" : "empty"));
            } else if (nowDown.add(group.group()) && !down.contains(group.group()) && expectsChange) {
                exchange.log().pathDown(group.group(), at, what + Names.NVME_ANA_STATE.of(group.state()));
            }
        }
        down = nowDown;
        expectsChange = true;
    }
}
