package org.rdmascope.fuzz;

import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.RpcCalls.join;
import static org.rdmascope.testing.RpcCalls.words;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.NvmeMessages;
import org.rdmascope.testing.RpcCalls;
import org.rdmascope.testing.SmbMessages;
import org.rdmascope.testing.SrpMessages;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

/** Short seeds for what the samples lack, or hold only after more traffic than a fuzzer's input has room for. */
final class SyntheticConversations {
    private static final long KEY = 0x900;

    private SyntheticConversations() {}

    static List<Trace> all() {
        List<Trace> traces = new ArrayList<>();
        for (Transport transport : List.of(Transport.ROCEV2, Transport.IWARP)) {
            for (Storage storage : Storage.values()) {
                Dialogue link = storage.open(transport);
                storage.read(link, 1);
                storage.ask(link, 2);
                storage.complete(link, 2, false);
                link.disconnect();
                traces.add(link.trace);

                Dialogue indirect = storage.open(transport);
                sendInPieces(storage, indirect);
                traces.add(indirect.trace);
            }
        }
        return traces;
    }

    /** A command whose parts are in a list, a chunk, fragments or a table. */
    private static void sendInPieces(Storage storage, Dialogue link) {
        switch (storage) {
            case NVME ->
                link.send(
                        ACTIVE,
                        NvmeMessages.inCapsule(NvmeMessages.start(NvmeMessages.WRITE, 1), 0x31, 32)
                                .padTo(64)
                                .add(NvmeMessages.descriptor(KEY, 0, 8))
                                .add(NvmeMessages.descriptor(0x200, 0, 8))
                                .toArray());
            case RPC -> {
                byte[] putFileAndRead = words(0, 1, 2, 22, 4, 0xf11e, 25, 0, 0, 0, 0, 0, 0, 512);
                byte[] call = join(RpcCalls.call(5, RpcCalls.NFS, 4, 1), putFileAndRead);
                link.send(ACTIVE, words(5, 1, 128, 1, 1, 0, KEY, call.length, 0, 0, 0, 0, 1, 1, 0x300, 8192, 0, 0));
                link.read(PASSIVE, KEY, 0, call);
                link.write(PASSIVE, 0x300, 0, join(RpcCalls.accepted(5), words(0, 0, 2, 22, 0, 25, 0, 1, 0)));
                link.sendWithInvalidate(PASSIVE, 0x300, words(5, 1, 3, 1, 0, 0, 1, 1, 0x300, 60, 0, 0));
            }
            case SMB -> {
                byte[] chain =
                        join(SmbMessages.header(5, 1, 0, 0, 128).padTo(128).toArray(), SmbMessages.read(2, KEY, 0, 8));
                link.send(ACTIVE, SmbMessages.data(8, chain.length - 150, Arrays.copyOf(chain, 150)));
                link.send(ACTIVE, SmbMessages.data(0, 0, Records.from(chain, 150)));
                link.sendWithInvalidate(
                        PASSIVE, KEY, SmbMessages.data(2, 0, SmbMessages.response(SmbMessages.READ, 2, 0)));
            }
            case SRP -> {
                byte[] first = SrpMessages.descriptor(0x100, 0, 8);
                link.send(
                        ACTIVE,
                        SrpMessages.command(1, 2, 1)
                                .add(SrpMessages.descriptor(KEY, 0, 32))
                                .number(16, 4)
                                .add(first)
                                .toArray());
                link.read(PASSIVE, KEY, 0, join(first, SrpMessages.descriptor(0x200, 0, 8)));
                link.write(PASSIVE, 0x200, 0, new byte[8]);
            }
        }
    }
}
