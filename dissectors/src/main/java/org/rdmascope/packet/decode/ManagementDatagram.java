package org.rdmascope.packet.decode;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;

/**
 * What a MAD of any class but the CM's says.
 *
 * @param attribute the class and the attribute's id, as in {@code Codes.MadAttribute}
 * @param status without a directed route's direction bit
 * @param continuation whether it is a later segment or an acknowledgment of a multi-packet transfer
 * @param contents null if the attribute is of no use to a diagnosis, or was not captured
 */
public record ManagementDatagram(
        int attribute,
        int method,
        int status,
        long transaction,
        boolean continuation,
        @Nullable Contents contents) {
    private static final int RESPONSE = 0x80;

    public sealed interface Contents {}

    /** What a PathRecord or an MCMemberRecord is about. */
    public record Destination(Address address) implements Contents {}

    /** A generic notice. {@code port} is {@link Packet#ABSENT} unless the trap names one. */
    public record Trap(int number, Address about, int port) implements Contents {}

    /** A port's error counters. */
    public record ErrorCounts(int port, boolean isExtended, Map<ErrorCounter, Long> counts) implements Contents {}

    public enum ErrorCounter {
        SYMBOL_ERRORS,
        LINK_ERROR_RECOVERIES,
        LINK_DOWNS,
        RECEIVE_ERRORS,
        REMOTE_PHYSICAL_ERRORS,
        SWITCH_RELAY_ERRORS,
        TRANSMIT_DISCARDS,
        TRANSMIT_CONSTRAINT_ERRORS,
        RECEIVE_CONSTRAINT_ERRORS,
        LINK_INTEGRITY_ERRORS,
        BUFFER_OVERRUNS,
        VL15_DROPS
    }

    public int managementClass() {
        return attribute >> Short.SIZE;
    }

    public boolean isResponse() {
        return (method & RESPONSE) != 0;
    }
}
