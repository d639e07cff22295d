package org.rdmascope.wire;

/**
 * A member of a header that has no field name.
 *
 * @param id its type's id and its own, as in {@code iscsi_header:lun}
 */
public record Unnamed(String id, int bitOffset, int bitWidth, boolean littleEndian) {
    public boolean isReserved() {
        return id.contains(":reserved");
    }
}
