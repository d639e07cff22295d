package org.rdmascope.packet.decode;

import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Service;
import org.rdmascope.wire.gen.Headers;

/**
 * What a BTH opcode means, and which headers follow it.
 *
 * @param kind the operation that a request starts or continues; a placeholder on other roles
 */
public record Opcode(
        int value, Service service, Role role, OperationKind kind, boolean first, boolean last, int headers) {
    public enum Role {
        REQUEST,
        READ_RESPONSE,
        ACK,
        ATOMIC_ACK,
        /** A DC connect or disconnect. */
        DC_CONTROL,
        CNP,
        UNKNOWN
    }

    static final int RETH = 1;
    static final int IMMEDIATE = 2;
    static final int AETH = 4;
    static final int ATOMIC = 8;
    static final int ATOMIC_ACK = 16;
    static final int IETH = 32;
    static final int FETH = 64;

    private static final Opcode[] TABLE = new Opcode[256];

    static {
        for (int value = 0; value < TABLE.length; value++) {
            TABLE[value] = describe(value);
        }
    }

    public static Opcode of(int value) {
        return TABLE[value];
    }

    private static Opcode describe(int value) {
        int low = value & 0x1f;
        return switch (value >> 5) {
            case 0 -> operation(value, Service.RC);
            case 1 -> low <= 0x0b ? operation(value, Service.UC) : other(value, Service.UC, Role.UNKNOWN, 0);
            case 2 -> low == 0x15 ? other(value, Service.DC, Role.DC_CONTROL, 0) : operation(value, Service.DC);
            case 3 -> low == 4 || low == 5 ? operation(value, Service.UD) : other(value, Service.UD, Role.UNKNOWN, 0);
            case 4 -> other(value, Service.RC, low <= 1 ? Role.CNP : Role.UNKNOWN, 0);
            case 5 -> operation(value, Service.XRC);
            default -> other(value, Service.RC, Role.UNKNOWN, 0);
        };
    }

    private static Opcode operation(int value, Service service) {
        OperationKind send = OperationKind.SEND;
        OperationKind write = OperationKind.WRITE;
        OperationKind read = OperationKind.READ;
        Role request = Role.REQUEST;
        return switch (value & 0x1f) {
            case 0x00 -> new Opcode(value, service, request, send, true, false, 0);
            case 0x01 -> new Opcode(value, service, request, send, false, false, 0);
            case 0x02 -> new Opcode(value, service, request, send, false, true, 0);
            case 0x03 -> new Opcode(value, service, request, send, false, true, IMMEDIATE);
            case 0x04 -> new Opcode(value, service, request, send, true, true, 0);
            case 0x05 -> new Opcode(value, service, request, send, true, true, IMMEDIATE);
            case 0x06 -> new Opcode(value, service, request, write, true, false, RETH);
            case 0x07 -> new Opcode(value, service, request, write, false, false, 0);
            case 0x08 -> new Opcode(value, service, request, write, false, true, 0);
            case 0x09 -> new Opcode(value, service, request, write, false, true, IMMEDIATE);
            case 0x0a -> new Opcode(value, service, request, write, true, true, RETH);
            case 0x0b -> new Opcode(value, service, request, write, true, true, RETH | IMMEDIATE);
            case 0x0c -> new Opcode(value, service, request, read, true, true, RETH);
            case 0x0d -> new Opcode(value, service, Role.READ_RESPONSE, read, true, false, AETH);
            case 0x0e -> new Opcode(value, service, Role.READ_RESPONSE, read, false, false, 0);
            case 0x0f -> new Opcode(value, service, Role.READ_RESPONSE, read, false, true, AETH);
            case 0x10 -> new Opcode(value, service, Role.READ_RESPONSE, read, true, true, AETH);
            case 0x11 -> other(value, service, Role.ACK, AETH);
            case 0x12 -> other(value, service, Role.ATOMIC_ACK, AETH | ATOMIC_ACK);
            case 0x13 -> new Opcode(value, service, request, OperationKind.COMPARE_SWAP, true, true, ATOMIC);
            case 0x14 -> new Opcode(value, service, request, OperationKind.FETCH_ADD, true, true, ATOMIC);
            case 0x16 -> new Opcode(value, service, request, send, false, true, IETH);
            case 0x17 -> new Opcode(value, service, request, send, true, true, IETH);
            case 0x1c -> new Opcode(value, service, request, OperationKind.FLUSH, true, true, FETH | RETH);
            case 0x1d -> new Opcode(value, service, request, OperationKind.ATOMIC_WRITE, true, true, RETH);
            default -> other(value, service, Role.UNKNOWN, 0);
        };
    }

    private static Opcode other(int value, Service service, Role role, int headers) {
        return new Opcode(value, service, role, OperationKind.SEND, true, true, headers);
    }

    boolean has(int header) {
        return (headers & header) != 0;
    }

    /** The size of the extension headers that the opcode itself calls for. */
    int extensionSize() {
        return (has(RETH) ? Headers.RETH.size() : 0)
                + (has(IMMEDIATE) ? Headers.IMMEDIATE_DATA.size() : 0)
                + (has(AETH) ? Headers.AETH.size() : 0)
                + (has(ATOMIC) ? Headers.ATOMIC_ETH.size() : 0)
                + (has(ATOMIC_ACK) ? Headers.ATOMIC_ACK_ETH.size() : 0)
                + (has(IETH) ? Headers.IETH.size() : 0)
                + (has(FETH) ? Headers.FETH.size() : 0);
    }

    public boolean isResponse() {
        return role == Role.READ_RESPONSE || role == Role.ACK || role == Role.ATOMIC_ACK;
    }

    public boolean invalidates() {
        return has(IETH);
    }

    public boolean hasImmediate() {
        return has(IMMEDIATE);
    }

    /** Whether it is one of RC's requests or answers with no more than a RETH, an AETH or an IETH. */
    boolean isCommon() {
        return service == Service.RC
                && (role == Role.REQUEST || isResponse())
                && (headers == 0 || headers == RETH || headers == AETH || headers == IETH);
    }
}
