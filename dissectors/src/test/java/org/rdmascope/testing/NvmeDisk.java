package org.rdmascope.testing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;

/** A synthetic NVMe I/O queue, whose test decides what each command asks and how it fares. */
public final class NvmeDisk {
    public record Io(boolean isWrite, int namespace, long lba, int length) {
        public static final Io SMALL_READ = new Io(false, 1, 0, 512);
    }

    private static final int MEDIA_ERROR = 0x4281;

    public final Dialogue link;
    private int tag;

    public NvmeDisk(Transport transport) {
        link = Dialogue.over(transport);
        link.connect(Storage.NVME.port, 4, NvmeMessages.request(1, 128), NvmeMessages.reply(128));
        link.send(Side.ACTIVE, NvmeMessages.connect(1, 127, "nqn.2001-04.com.example:disk"));
        link.send(Side.PASSIVE, NvmeMessages.completion(0, 0));
    }

    /** Returns its tag. */
    public int ask(Io io) {
        tag++;
        ByteBuffer capsule = ByteBuffer.wrap(NvmeMessages.keyed(
                io.isWrite ? NvmeMessages.WRITE : NvmeMessages.READ,
                tag,
                Storage.key(tag),
                Storage.ADDRESS,
                io.length));
        link.send(
                Side.ACTIVE,
                capsule.order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(4, io.namespace)
                        .putLong(40, io.lba)
                        .array());
        return tag;
    }

    public void serve(int asked, Io io, boolean succeeds) {
        if (succeeds && io.isWrite) {
            link.read(Side.PASSIVE, Storage.key(asked), Storage.ADDRESS, new byte[io.length]);
        } else if (succeeds) {
            link.write(Side.PASSIVE, Storage.key(asked), Storage.ADDRESS, new byte[io.length]);
        }
        link.send(Side.PASSIVE, NvmeMessages.completion(asked, succeeds ? 0 : MEDIA_ERROR));
    }
}
