package org.rdmascope.protocol.tcp;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.TcpProtocol;
import org.rdmascope.text.Hex;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.PlainTcp;

/** Names a protocol by its bytes. */
final class Signatures {
    /** How many of a stream's first bytes hold any greeting. */
    static final int GREETING = 20;

    private static final int TLS_HANDSHAKE = 0x16;

    /** Bytes near the start of a stream. */
    private record Greeting(TcpProtocol protocol, int offset, String hex) {}

    private static final List<Greeting> GREETINGS = List.of(
            // The acceptor's magic number, in either byte order.
            new Greeting(TcpProtocol.LUSTRE, 0, "0071ceac"),
            new Greeting(TcpProtocol.LUSTRE, 0, "acce7100"),
            new Greeting(TcpProtocol.CEPH, 0, hex("ceph v027")),
            new Greeting(TcpProtocol.CEPH, 0, hex("ceph v2\n")),
            new Greeting(TcpProtocol.BEEGFS, 12, hex("SFGB")),
            // The magic number, and the type of the socket transport. NCCL opens sockets of other types beside RDMA.
            new Greeting(TcpProtocol.NCCL, 0, "6c9d4bfcf2b94a56" + "03000000"),
            new Greeting(TcpProtocol.UCX, 0, "78563412bebafeca"),
            new Greeting(TcpProtocol.OPEN_MPI, 8, hex("OPAL-TCP-BTL")));

    private Signatures() {}

    private static String hex(String text) {
        return Hex.bytes(text.getBytes(US_ASCII));
    }

    /** {@code start} is the first bytes of a stream, in hexadecimal. */
    static @Nullable TcpProtocol ofGreeting(String start) {
        for (Greeting greeting : GREETINGS) {
            if (start.startsWith(greeting.hex, 2 * greeting.offset)) {
                return greeting.protocol;
            }
        }
        return null;
    }

    /** For a segment anywhere in a stream. {@code usual} is the protocol of its port. */
    static @Nullable TcpProtocol ofMessage(Cursor in, @Nullable TcpProtocol usual) {
        if (SmbReader.recognises(in)) {
            return TcpProtocol.SMB;
        }
        if (NfsReader.recognises(in)) {
            return TcpProtocol.NFS;
        }
        if (SmcReader.recognises(in)) {
            return TcpProtocol.SMC;
        }
        if (NvmeReader.recognises(in, usual == TcpProtocol.NVME)) {
            return TcpProtocol.NVME;
        }
        if (IscsiReader.recognises(in, usual == TcpProtocol.ISCSI)) {
            return TcpProtocol.ISCSI;
        }
        return usual == TcpProtocol.RDS && isRdsHeader(in) ? TcpProtocol.RDS : null;
    }

    /** TLS hides the protocol, and so does not contradict the port. */
    static boolean beginsTls(Payload first) {
        return first.captured() > 0 && first.byteAt(0) == TLS_HANDSHAKE;
    }

    private static boolean isRdsHeader(Cursor in) {
        PlainTcp.RdsTcpHeader header = in.peek(Headers.RDS_TCP_HEADER);
        if (header == null || header.padding() != 0 || header.checksum() == 0) {
            return false;
        }
        Payload bytes = in.rest();
        int sum = 0;
        for (int at = 0; at < Headers.RDS_TCP_HEADER.size(); at += 2) {
            sum += bytes.byteAt(at) << 8 | bytes.byteAt(at + 1);
        }
        return sum % 0xffff == 0;
    }
}
