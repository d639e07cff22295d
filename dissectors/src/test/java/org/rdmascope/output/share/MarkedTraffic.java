package org.rdmascope.output.share;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.RpcCalls.accepted;
import static org.rdmascope.testing.RpcCalls.inline;
import static org.rdmascope.testing.RpcCalls.join;
import static org.rdmascope.testing.RpcCalls.words;

import java.util.Arrays;
import java.util.List;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.NvmeMessages;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.RpcCalls;
import org.rdmascope.testing.SmbMessages;
import org.rdmascope.testing.SrpMessages;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

/** Conversations with marks wherever the sender, or its user, may put what it likes. */
final class MarkedTraffic {
    /** The name of traffic that is of no upper protocol. */
    static final String APPLICATION = "application";

    private static final long KEY = 0x900;
    private static final long ADDRESS = 0x1000;
    private static final List<Integer> PORTS = List.of(7471, 445, 987, 3260, 4420, 5445, 18634, 16385, 20049);

    private final Marks marks;
    private final Transport transport;
    private final boolean staysWhole;

    /**
     * Unless the capture stays whole, no SMB Direct fragment begins with a legal SMB2 request. Without the fragment before it,
     * that would be the same, bit for bit, as a real one.
     */
    MarkedTraffic(Marks marks, Transport transport, boolean staysWhole) {
        this.staysWhole = staysWhole;
        this.marks = marks;
        this.transport = transport;
    }

    Trace of(String protocol) {
        Dialogue link = switch (protocol) {
            case APPLICATION -> application();
            case "nvme" -> nvme();
            case "iser" -> iser();
            case "srp" -> srp();
            case "rpc" -> rpc();
            case "smb-direct" -> smb();
            case "lustre" -> cluster(987, lustreRequest());
            case "rds" -> cluster(18634, join(marks.bytes(8), words(0x0401_0003, 0, 0, 0, 16)));
            default -> throw new AssertionError("MarkedTraffic needs a conversation of " + protocol);
        };
        return link.trace;
    }

    /** A multiple of four, from one packet to several. */
    private int size() {
        return 64 + 4 * marks.below(marks.below(2) == 0 ? 100 : 2000);
    }

    private byte[] marked(byte[] message, int from, int to) {
        System.arraycopy(marks.bytes(to - from), 0, message, from, to - from);
        return message;
    }

    private String text(int length) {
        return new String(marks.bytes(length), ISO_8859_1);
    }

    /** Any program may listen on a well-known port. */
    private Dialogue application() {
        Dialogue link = Dialogue.over(transport);
        link.connect(PORTS.get(marks.below(PORTS.size())), 4, marks.bytes(56), marks.bytes(56));
        for (int i = 0; i < 6; i++) {
            link.send(i % 2 == 0 ? ACTIVE : PASSIVE, marks.noise(4 + 4 * marks.below(40)));
        }
        link.write(ACTIVE, KEY, ADDRESS, marks.data(size()));
        link.read(ACTIVE, KEY, ADDRESS, marks.data(size()));
        if (link instanceof RoceDialogue roce) {
            extensions(roce);
        } else if (link instanceof IwarpDialogue iwarp) {
            extensions(iwarp);
        }
        return link;
    }

    private void extensions(RoceDialogue link) {
        // A Send and a WRITE with immediate data, a compare-and-swap and its answer, and a datagram.
        link.packet(ACTIVE, 0x05, link.take(ACTIVE, 1), join(marks.bytes(4), marks.noise(32)));
        link.packet(ACTIVE, 0x0b, link.take(ACTIVE, 1), join(RoceDialogue.reth(KEY, ADDRESS, 8), marks.bytes(12)));
        int atomic = link.take(ACTIVE, 1);
        link.packet(ACTIVE, 0x13, atomic, join(words(0, ADDRESS, KEY), marks.bytes(16)));
        link.packet(PASSIVE, 0x12, atomic, join(words(0x1f00_0000), marks.bytes(8)));
        link.packet(ACTIVE, 0x65, false, 77, 0, join(words(1, 78), marks.bytes(4), marks.data(256)));
        // Every message of the CM with its private data, and the service id of a REQ and of a SIDR REQ.
        link.cm(
                ACTIVE,
                0x10,
                new Bytes()
                        .number(7, 4)
                        .zeros(4)
                        .add(marks.bytes(16))
                        .padTo(140)
                        .add(marks.bytes(92)));
        link.cm(ACTIVE, 0x17, new Bytes().zeros(8).add(marks.bytes(224)));
        link.cm(
                PASSIVE,
                0x18,
                new Bytes().zeros(12).add(marks.bytes(8)).zeros(4).add(marks.bytes(208)));
        for (int attribute : new int[] {0x11, 0x12, 0x14, 0x15, 0x16, 0x1a}) {
            link.cm(PASSIVE, attribute, new Bytes().zeros(12).add(marks.bytes(220)));
        }
    }

    private void extensions(IwarpDialogue link) {
        // Immediate data, an atomic request and its answer.
        link.untagged(ACTIVE, 8, 0, new Bytes().add(marks.bytes(8)));
        link.untagged(
                ACTIVE, 10, 1, new Bytes().add(words(2, 1, KEY, 0, ADDRESS)).add(marks.bytes(32)));
        link.untagged(PASSIVE, 11, 3, new Bytes().number(1, 4).add(marks.bytes(8)));
    }

    private Dialogue nvme() {
        Dialogue link = Dialogue.over(transport);
        link.connect(4420, 4, marked(NvmeMessages.request(0, 32), 10, 32), marked(NvmeMessages.reply(32), 4, 32));
        byte[] connect = NvmeMessages.connect(0, 31, "");
        link.send(ACTIVE, marked(marked(connect, 64, 80), 82, connect.length));
        link.send(PASSIVE, NvmeMessages.completion(0, 0));
        link.send(ACTIVE, NvmeMessages.writeInCapsule(1, marks.data(size())));
        link.send(PASSIVE, marked(NvmeMessages.completion(1, 0), 0, 8));
        // Security Send, and a vendor's command.
        for (int opcode : new int[] {0x81, 0xc1}) {
            link.send(ACTIVE, marked(marked(NvmeMessages.keyed(opcode, 2, KEY, ADDRESS, 512), 8, 24), 40, 64));
            link.read(PASSIVE, KEY, ADDRESS, marks.data(512));
            link.send(PASSIVE, marked(NvmeMessages.completion(2, 0), 0, 8));
        }
        byte[] identify = NvmeMessages.keyed(6, 3, KEY, ADDRESS, 4096);
        identify[40] = 1;
        identify[41] = 0;
        link.send(ACTIVE, identify);
        link.write(PASSIVE, KEY, ADDRESS, marked(marked(new byte[4096], 4, 72), 3072, 4096));
        link.send(PASSIVE, NvmeMessages.completion(3, 0));
        return link;
    }

    private Dialogue iser() {
        Dialogue link = Dialogue.over(transport);
        link.connect(IserMessages.PORT, 4, join(IserMessages.privateData(true), marks.bytes(32)), marks.bytes(0));
        StringBuilder keys = new StringBuilder();
        for (String key : List.of("InitiatorName", "CHAP_R", "AuthMethod", "MaxBurstLength", "X-" + text(8))) {
            keys.append(key).append('=').append(text(12)).append('\0');
        }
        byte[] login = IserMessages.login(false, 0, " ".repeat(keys.length()));
        link.send(ACTIVE, marked(join(Arrays.copyOf(login, 76), keys.toString().getBytes(ISO_8859_1)), 36, 42));
        link.send(PASSIVE, IserMessages.login(true, 0, ""));
        int immediate = size();
        byte[] write = IserMessages.write(1, KEY, ADDRESS, immediate + 512, immediate);
        link.send(ACTIVE, join(Arrays.copyOf(write, 76), marks.data(immediate)));
        link.send(ACTIVE, join(Arrays.copyOf(IserMessages.dataOut(1, 512), 76), marks.data(512)));
        link.send(PASSIVE, IserMessages.response(1, 0));
        // A vendor's command with the lower levels of a LUN, and sense data with a vendor's bytes.
        byte[] vendors = marked(marked(IserMessages.read(2, KEY, ADDRESS, 512), 38, 44), 60, 76);
        link.send(ACTIVE, vendors);
        link.write(PASSIVE, KEY, ADDRESS, marks.data(512));
        byte[] response = IserMessages.response(2, 2);
        response[35] = 42;
        link.send(PASSIVE, join(response, new byte[] {0, 40}, sense()));
        return link;
    }

    private byte[] sense() {
        return marked(marked(Arrays.copyOf(Bytes.ofHex("70 00 05 00000000 20 00000000 2400"), 40), 8, 12), 14, 40);
    }

    private Dialogue srp() {
        Dialogue link = Dialogue.over(transport);
        link.connect(Storage.SRP.port, 4, marked(SrpMessages.login(), 16, 48), SrpMessages.loginResponse(8));
        link.send(ACTIVE, marked(marked(SrpMessages.read(1, KEY, ADDRESS, 512), 22, 28), 32, 48));
        link.write(PASSIVE, KEY, ADDRESS, marks.data(512));
        byte[] response = SrpMessages.response(1, 2);
        response[18] = 2;
        response[31] = 40;
        link.send(PASSIVE, join(response, sense()));
        int immediate = size();
        link.send(
                ACTIVE,
                SrpMessages.command(2, 0x30, 0)
                        .number(immediate, 4)
                        .padTo(80)
                        .add(marks.data(immediate))
                        .toArray());
        link.send(PASSIVE, SrpMessages.response(2, 0));
        return link;
    }

    private byte[] opaque(byte[] bytes) {
        return join(words(bytes.length), bytes);
    }

    private Dialogue rpc() {
        Dialogue link = Storage.RPC.open(transport);
        byte[] handle = opaque(marks.bytes(32));
        // NFS 3 with the machine and groups of AUTH_UNIX: a WRITE and a LOOKUP. Then a program that is not known.
        byte[] unix = join(words(1), opaque(marks.noise(60)), words(0, 0));
        int count = size();
        link.send(
                ACTIVE,
                join(
                        inline(1, 8),
                        words(1, 0, 2, RpcCalls.NFS, 3, 7),
                        unix,
                        handle,
                        words(0, 0, count, 0),
                        opaque(marks.data(count))));
        link.send(PASSIVE, join(inline(1, 8), accepted(1), words(0, 0, 0, count, 2), marks.bytes(8)));
        link.send(
                ACTIVE, join(inline(2, 8), words(2, 0, 2, RpcCalls.NFS, 3, 3), unix, handle, opaque(marks.bytes(12))));
        link.send(PASSIVE, join(inline(2, 8), accepted(2), words(0), handle, marks.data(96)));
        link.send(ACTIVE, join(inline(3, 8), RpcCalls.call(3, 400_000, 1, 1), marks.data(size())));
        link.send(PASSIVE, join(inline(3, 8), accepted(3), marks.data(size())));
        long xid = 4;
        for (int service = 1; service <= 3; service++) {
            byte[] start = join(opaque(marks.bytes(8)), words(1, 3, 22), handle);
            byte[] write =
                    join(start, words(38), marks.bytes(16), words(0, 0, 0), opaque(marks.data(size())), words(9, 0));
            compound(
                    link,
                    xid++,
                    service,
                    write,
                    join(words(0, 0, 3, 22, 0, 38, 0, 0, 2), marks.bytes(8), words(9, 0, 0, 0)));
            byte[] read = join(start, words(25), marks.bytes(16), words(0, 0, 8192, 9, 0));
            compound(
                    link,
                    xid++,
                    service,
                    read,
                    join(words(0, 0, 3, 22, 0, 25, 0, 0), opaque(marks.data(size())), words(9, 0, 0, 0)));
        }
        return link;
    }

    /** With RPCSEC_GSS. A message that is too long for a Send goes by RDMA as a whole. */
    private void compound(Dialogue link, long xid, int service, byte[] arguments, byte[] results) {
        byte[] call = join(RpcCalls.gssCall(xid, RpcCalls.NFS, 0, service), wrapped(service, arguments));
        byte[] reply = join(accepted(xid), wrapped(service, results));
        byte[] replyChunk = words(0, 0, 1, 1, KEY + 1, reply.length, 0, 0);
        if (call.length > 1024) {
            link.send(ACTIVE, join(words(xid, 1, 8, 1, 1, 0, KEY, call.length, 0, 0), replyChunk));
            link.read(PASSIVE, KEY, 0, call);
        } else {
            link.send(ACTIVE, join(words(xid, 1, 8, 0), replyChunk, call));
        }
        if (reply.length > 1024) {
            link.write(PASSIVE, KEY + 1, 0, reply);
            link.send(PASSIVE, join(words(xid, 1, 8, 1), replyChunk));
        } else {
            link.send(PASSIVE, join(inline(xid, 8), reply));
        }
    }

    private byte[] wrapped(int service, byte[] body) {
        return switch (service) {
            case 1 -> body;
            case 2 -> RpcCalls.withIntegrity(body, marks.data(28));
            default -> opaque(join(words(0, 1, 2), marks.data(body.length)));
        };
    }

    private Dialogue smb() {
        Dialogue link = Storage.SMB.open(transport);
        int count = size();
        Bytes write = SmbMessages.header(9, 1, 0, 0, 0)
                .littleEndian(49, 2)
                .littleEndian(112, 2)
                .littleEndian(count, 4);
        byte[] message = write.zeros(8).add(marks.bytes(16)).padTo(112).toArray();
        // The process id, the session and the signature. Then the data, in fragments that each begin as a message
        // might.
        link.send(ACTIVE, SmbMessages.data(8, count, marked(marked(message, 32, 36), 40, 64)));
        for (int left = count; left > 0; left -= 1024) {
            byte[] part = marked(marks.data(Math.min(left, 1024)), 0, staysWhole ? 0 : 1);
            link.send(ACTIVE, SmbMessages.data(0, Math.max(0, left - 1024), part));
        }
        link.send(PASSIVE, SmbMessages.data(16, 0, SmbMessages.response(9, 1, 0)));
        // SESSION_SETUP, IOCTL and SET_INFO.
        for (int command : new int[] {1, 11, 17}) {
            link.send(
                    ACTIVE,
                    SmbMessages.data(
                            1,
                            0,
                            SmbMessages.header(command, 2, 0, 0, 0)
                                    .add(marks.data(256))
                                    .toArray()));
            link.send(
                    PASSIVE,
                    SmbMessages.data(
                            1,
                            0,
                            SmbMessages.header(command, 2, 1, 0, 0)
                                    .add(marks.data(256))
                                    .toArray()));
        }
        link.send(
                ACTIVE,
                SmbMessages.data(
                        1,
                        0,
                        join(words(0xfd53_4d42L), marks.bytes(32), words(0, 0x100), marks.bytes(8), marks.data(256))));
        return link;
    }

    private byte[] lustreRequest() {
        return marked(marked(Arrays.copyOf(Bytes.ofHex("911be90b 1200 c0 00 40000000"), 56), 12, 20), 24, 28);
    }

    /** Of these, only the private data is decoded. */
    private Dialogue cluster(int port, byte[] privateData) {
        Dialogue link = Dialogue.over(transport).connect(port, 4, privateData, privateData);
        link.send(ACTIVE, marks.data(size()));
        link.write(PASSIVE, KEY, ADDRESS, marks.data(size()));
        return link;
    }
}
