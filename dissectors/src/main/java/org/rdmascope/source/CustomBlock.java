package org.rdmascope.source;

/**
 * Data that is no packet, in a layout that the owner of an enterprise number defines. It is laid out like pcapng's custom
 * block, under a block type for local use, which other programs skip.
 */
public final class CustomBlock {
    /** The most data that a block may hold. A longer one is skipped when read. */
    public static final int MAX_SIZE = 1 << 20;

    /** The project has no enterprise number. This one is reserved for examples (RFC 5612), so a tag tells our blocks apart. */
    public static final long ENTERPRISE = 32_473;

    private final String file;
    private final long enterprise;
    private final byte[] data;

    /** @param file where it was read, as in {@link Origin#file}; empty for a new block */
    public CustomBlock(String file, long enterprise, byte[] data) {
        if (data.length > MAX_SIZE) {
            throw new IllegalArgumentException("a custom block of " + data.length + " bytes");
        }
        this.file = file;
        this.enterprise = enterprise;
        this.data = data.clone();
    }

    public String file() {
        return file;
    }

    /** The IANA private enterprise number. */
    public long enterprise() {
        return enterprise;
    }

    /** pcapng does not store the data's length: once read from a file, it ends in up to three zeros of padding. */
    public byte[] data() {
        return data.clone();
    }
}
