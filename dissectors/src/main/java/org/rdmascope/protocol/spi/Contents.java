package org.rdmascope.protocol.spi;

import java.util.List;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Reassembly;

/** The first bytes that RDMA moves through some buffers, which are read as one. */
public final class Contents {
    private final List<Buffer> buffers;
    private final int wanted;
    private final Reassembly bytes;

    public Contents(List<Buffer> buffers, int limit) {
        this.buffers = buffers;
        long total = 0;
        for (Buffer buffer : buffers) {
            total += buffer.length();
        }
        wanted = (int) Math.min(limit, total);
        bytes = new Reassembly("Data moved by RDMA", wanted);
    }

    /** Takes the part if it is the next one. */
    public void add(long key, long address, Payload part) {
        long start = 0;
        for (int i = 0; i < buffers.size() && !isFull(); i++) {
            Buffer buffer = buffers.get(i);
            if (buffer.key() == key
                    && buffer.contains(address, 1)
                    && start + address - buffer.address() == bytes.length()) {
                bytes.append(part);
                return;
            }
            start += buffer.length();
        }
    }

    public boolean isFull() {
        return bytes.length() >= wanted;
    }

    public int held() {
        return bytes.captured();
    }

    /** What has passed so far, to be shown with this frame. */
    public Payload at(long frame) {
        bytes.append(Payload.missing(frame, 0));
        return bytes.payload();
    }
}
