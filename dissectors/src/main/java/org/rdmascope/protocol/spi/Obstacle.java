package org.rdmascope.protocol.spi;

import java.util.List;
import org.rdmascope.model.Address;

/**
 * What a protocol's messages on TCP say about why it does not use RDMA.
 *
 * @param by the sender of the message
 * @param detail words that depend on the kind, and may quote the message
 * @param offered the addresses at which the sender offers RDMA
 */
public record Obstacle(Kind kind, Address by, long frame, String detail, List<Address> offered) {
    public enum Kind {
        /** The detail is the newest dialect of the sender, which is older than SMB 3. */
        OLD_DIALECT,
        NO_MULTICHANNEL,
        /** The detail counts the interfaces. */
        NO_CAPABLE_INTERFACE,
        /** The detail is the status. */
        INTERFACES_WITHHELD,
        CAPABLE_INTERFACE,
        ENCRYPTED,
        /** The detail is the value of RDMAExtensions. */
        ISER_REFUSED,
        ISER_NOT_ASKED,
        LOG_WITHOUT_RDMA,
        LOG_WITH_RDMA,
        /** The detail is the diagnosis code, with its meaning if that is known. */
        SMC_DECLINED,
        SMC_OPTION_UNANSWERED
    }
}
