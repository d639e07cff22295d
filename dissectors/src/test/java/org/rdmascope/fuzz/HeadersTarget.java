package org.rdmascope.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The input is one frame, after a byte for its link type and one for how much the snap length cut off. */
final class HeadersTarget implements FuzzTarget {
    private static final List<Integer> LINK_TYPES = List.of(
            LinkType.ETHERNET,
            LinkType.INFINIBAND,
            LinkType.ERF,
            LinkType.RAW_IP,
            LinkType.LINUX_COOKED,
            LinkType.LINUX_COOKED_V2,
            LinkType.IPOIB,
            LinkType.LOOPBACK,
            LinkType.OPENBSD_LOOPBACK,
            LinkType.IPV4,
            LinkType.IPV6,
            9999);
    private static final int ETHERNET = 14;
    private static final int ROCE = 42;

    private final Inspector inspector = new Inspector();

    @Override
    public void run(byte[] input) throws IOException {
        byte[] bytes = Records.from(input, 2);
        // Through a reader, which is what makes sense of an ERF header.
        Frame frame = Frames.of(new Bytes()
                        .add(Trace.pcapHeader(LINK_TYPES.get(Records.byteAt(input, 0) % LINK_TYPES.size())))
                        .zeros(8)
                        .littleEndian(bytes.length, 4)
                        .littleEndian(bytes.length + 16L * Records.byteAt(input, 1), 4)
                        .add(bytes)
                        .toArray())
                .get(0);
        DissectedFrame packet = Frames.dissected(frame);
        inspector.inspect(packet);
        inspector.readEveryField(packet);
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        Map<List<Integer>, byte[]> byShape = new LinkedHashMap<>();
        for (Path sample : Samples.all()) {
            for (Frame frame : Frames.of(sample)) {
                Dissection dissection = Frames.dissected(frame).dissection();
                List<Integer> shape = IntStream.range(0, dissection.size())
                        .map(dissection::type)
                        .boxed()
                        .toList();
                if (frame.linkType == LinkType.ETHERNET && frame.captured < 1200) {
                    byShape.putIfAbsent(shape, frame.bytes);
                }
            }
        }
        List<byte[]> seeds = new ArrayList<>();
        for (byte[] frame : byShape.values()) {
            seeds.add(seed(LinkType.ETHERNET, "", frame));
            if (frame.length > ROCE && frame[12] == 0x08 && frame[23] == 17) {
                String lrh = "0002 0001" + HexFormat.of().toHexDigits((short) ((frame.length - ROCE + 8) / 4)) + "0002";
                seeds.add(seed(LinkType.INFINIBAND, lrh, Records.from(frame, ROCE)));
            }
        }
        byte[] roce = Frames.of(Samples.named("rxe-cm-reject")).get(0).bytes;
        String macs = "020000000001 020000000002";
        String grh = "60000000 0118 1b 40" + "fe80".repeat(16);
        for (String outer : List.of(
                ip(47, roce.length + 16) + "1000 88be 00000001 1000000000000000",
                ip(47, roce.length + 16) + "0000 22eb 200000000000000000000000",
                ip(17, roce.length + 16) + "1234 12b5" + HexFormat.of().toHexDigits((short) (roce.length + 16))
                        + "0000 0800000000000100")) {
            seeds.add(seed(LinkType.ETHERNET, macs + "88a8 0001 8100 0002 0800" + outer, roce));
        }
        byte[] ip = Records.from(roce, ETHERNET);
        seeds.add(seed(LinkType.RAW_IP, ip(1, ip.length + 8) + "0303 0000 00000000", ip));
        seeds.add(seed(LinkType.LINUX_COOKED, "0000 0001 0006 0200000000010000 0800", ip));
        seeds.add(seed(LinkType.LINUX_COOKED_V2, "0800 0000 00000001 0001 00 06 0200000000010000", ip));
        seeds.add(seed(LinkType.LOOPBACK, "02000000", ip));
        seeds.add(seed(LinkType.IPOIB, "00".repeat(40) + "0800 0000", ip));
        seeds.add(seed(LinkType.ETHERNET, macs + "8915" + grh, Records.from(roce, ROCE)));
        seeds.add(seed(
                LinkType.ERF,
                "00".repeat(8) + "15 04 015a 0000 014a 0003 0001 0052 0002" + grh,
                Records.from(roce, ROCE)));
        seeds.add(seed(LinkType.ETHERNET, macs + "8808 0101 0008", new byte[44]));
        return seeds;
    }

    private static String ip(int protocol, int length) {
        return "4500" + HexFormat.of().toHexDigits((short) (20 + length)) + "0000 4000 40"
                + HexFormat.of().toHexDigits((byte) protocol) + "0000 c0000201 c0000202";
    }

    private static byte[] seed(int linkType, String headers, byte[] rest) {
        return new Bytes()
                .number(LINK_TYPES.indexOf(linkType), 1)
                .zeros(1)
                .add(Bytes.ofHex(headers))
                .add(rest)
                .toArray();
    }
}
