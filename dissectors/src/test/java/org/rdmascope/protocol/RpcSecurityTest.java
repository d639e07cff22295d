package org.rdmascope.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.RpcCalls.gssCall;
import static org.rdmascope.testing.RpcCalls.inline;
import static org.rdmascope.testing.RpcCalls.join;
import static org.rdmascope.testing.RpcCalls.withIntegrity;
import static org.rdmascope.testing.RpcCalls.words;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Transport;
import org.rdmascope.store.PacketStore;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.RpcCalls;
import org.rdmascope.testing.Storage;

/** A file's data, a checksum or a cipher text is never read as NFS operations, even where it looks like them. */
class RpcSecurityTest {
    private static final int INTEGRITY = 2;
    private static final int GETFH = 10;
    private static final int GETATTR = 9;
    private static final int READ = 25;
    private static final int WRITE = 38;
    private static final long KEY = 0x900;

    private final Dialogue link = Storage.RPC.open(Transport.ROCEV2);

    private static byte[] lookingLikeOperations(int length) {
        return new Bytes().number(GETFH, 4).padTo(length).toArray();
    }

    /** A WRITE and a GETATTR. */
    private static byte[] write(int count, byte[] data) {
        return join(words(0, 1, 2, WRITE, 0, 0, 0, 0, 0, 0, 0, count), data, words(GETATTR, 0));
    }

    private List<String> shown(String field) throws IOException {
        List<String> values = new ArrayList<>();
        try (PacketStore store = PacketStore.create(Options.DEFAULT, null)) {
            Engine engine = new Engine(Options.DEFAULT, new Bus(), store);
            link.trace.frames().forEach(engine::accept);
            engine.finish(OptionalLong.empty());
            for (long number = 1; number <= store.count(); number++) {
                values.add(Frames.field(store.reader().read(number), field));
            }
        }
        values.removeIf(String::isEmpty);
        return values;
    }

    @Test
    void theDataOfALongWriteAndOfALongReadEndsTheWalk() throws IOException {
        byte[] data = lookingLikeOperations(8192);
        byte[] call = join(gssCall(1, RpcCalls.NFS, 0, INTEGRITY), withIntegrity(write(data.length, data), words(1)));
        link.send(ACTIVE, words(1, 1, 128, 1, 1, 0, KEY, call.length, 0, 0, 0, 0, 0));
        link.read(PASSIVE, KEY, 0, call);

        byte[] read = words(0, 1, 2, READ, 0, 0, 0, 0, 0, 0, data.length, GETATTR, 0);
        link.send(
                ACTIVE,
                join(
                        words(2, 1, 128, 0, 0, 0, 1, 1, 0x300, 9000, 0, 0),
                        gssCall(2, RpcCalls.NFS, 0, INTEGRITY),
                        withIntegrity(read, words(1))));
        byte[] results = join(words(0, 0, 2, READ, 0, 0, data.length), data, words(GETATTR, 0, 0, 0));
        byte[] reply = join(RpcCalls.accepted(2), withIntegrity(results, words(1)));
        link.write(PASSIVE, 0x300, 0, reply);
        link.send(PASSIVE, words(2, 1, 3, 1, 0, 0, 1, 1, 0x300, reply.length, 0, 0));

        assertThat(shown("nfs.opcode")).containsExactly("38", "25,9", "25");
        assertThat(shown("_ws.malformed")).isEmpty();
    }

    @Test
    void theWalkGoesOnAfterDataThatIsInlineOrInAChunk() throws IOException {
        byte[] call = RpcCalls.call(1, RpcCalls.NFS, 4, 1);
        link.send(ACTIVE, join(inline(1, 128), call, write(64, lookingLikeOperations(64))));
        link.send(ACTIVE, join(words(1, 1, 128, 0, 1, 88, KEY, 64, 0, 0, 0, 0, 0), call, write(64, Dialogue.NOTHING)));
        // Here the count is wrong, and there is no chunk to explain it.
        link.send(ACTIVE, join(inline(1, 128), call, write(640, lookingLikeOperations(64))));

        assertThat(shown("nfs.opcode")).containsExactly("38,9", "38,9", "38");
    }

    @Test
    void theChecksumIsNoOperation() throws IOException {
        byte[] oneOfTwo = words(0, 1, 2, GETFH);
        link.send(
                ACTIVE,
                join(inline(1, 128), gssCall(1, RpcCalls.NFS, 0, INTEGRITY), withIntegrity(oneOfTwo, new byte[28])));

        assertThat(shown("nfs.opcode")).containsExactly("10");
        assertThat(shown("rpc.authgss.data.length")).containsExactly("20");
    }

    @ParameterizedTest
    @CsvSource({
        "100003, 0, 1, true",
        "100003, 0, 3, false",
        "100003, 0, 9, false",
        "100003, 1, 1, false",
        "0x40000000, 0, 1, true",
        "0x40000000, 0, 3, false"
    })
    void onlyPlainArgumentsAreRead(long program, int gssProcedure, int service, boolean areRead) throws IOException {
        link.send(ACTIVE, join(inline(1, 128), gssCall(1, program, gssProcedure, service), words(0, 1, 1, 1, GETFH)));

        assertThat(shown("nfs.minorversion")).hasSize(areRead ? 1 : 0);
    }
}
