package org.rdmascope.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.decode.PacketDecoder;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Storage;

/** The input is the Sends of one RPC-over-RDMA connection, as {@link Records}: a byte for the sender, and the message. */
final class NfsTarget extends ConversationsTarget {
    private static final int UNTAGGED_HEADER = 18;
    private static final int MESSAGES = 4;

    @Override
    EveryOutput analyse(byte[] input) throws IOException {
        Dialogue link = Storage.RPC.open(Transport.ROCEV2);
        for (byte[] record : Records.split(input)) {
            link.send(Records.byteAt(record, 0) % 2 == 0 ? Side.ACTIVE : Side.PASSIVE, Records.from(record, 1));
        }
        return input.length % 4 == 0
                ? browse(link.trace.frames(), Options.DEFAULT)
                : EveryOutput.of(link.trace.frames(), Options.DEFAULT, null);
    }

    /** Each stretch also with version 3 in its calls, of which the samples have none. */
    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (Path capture : List.of(
                Samples.named("siw-nfs4"), Samples.incident("siw-nfs-errors"), Samples.incident("siw-nfs-restart"))) {
            List<byte[]> sends = sends(capture);
            for (int at = 0; at + MESSAGES <= sends.size(); at += MESSAGES) {
                byte[] seed = Records.join(sends.subList(at, at + MESSAGES));
                seeds.add(seed);
                seeds.add(HexFormat.of()
                        .parseHex(HexFormat.of()
                                .formatHex(seed)
                                .replace(
                                        "000186a30000000400000001",
                                        "000186a300000003" + HexFormat.of().toHexDigits(at / MESSAGES % 22))));
            }
        }
        return seeds;
    }

    /** Those that are one FPDU in a segment of their own. */
    private static List<byte[]> sends(Path capture) throws IOException {
        List<byte[]> sends = new ArrayList<>();
        PacketDecoder decoder = new PacketDecoder(Set.of(), false);
        for (Frame frame : Frames.of(capture)) {
            if (decoder.decode(frame, new Dissection(false)) instanceof TcpSegment segment) {
                byte[] fpdu = segment.payload.toArray();
                int end = 2 + 256 * Records.byteAt(fpdu, 0) + Records.byteAt(fpdu, 1);
                int opcode = Records.byteAt(fpdu, 3) & 0x0f;
                if (Records.byteAt(fpdu, 2) == 0x41
                        && opcode >= 3
                        && opcode <= 6
                        && end > 2 + UNTAGGED_HEADER
                        && end < fpdu.length) {
                    sends.add(new Bytes()
                            .number(segment.destinationPort == Storage.RPC.port ? 0 : 1, 1)
                            .add(Arrays.copyOfRange(fpdu, 2 + UNTAGGED_HEADER, end))
                            .toArray());
                }
            }
        }
        return sends;
    }
}
