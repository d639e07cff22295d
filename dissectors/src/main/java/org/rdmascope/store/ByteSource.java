package org.rdmascope.store;

import java.io.IOException;

/** Bytes that any thread can read at any place. */
interface ByteSource {
    /** Fills the start of {@code into} with up to {@code length} bytes; fewer only at the end. */
    int read(long position, byte[] into, int length) throws IOException;
}
