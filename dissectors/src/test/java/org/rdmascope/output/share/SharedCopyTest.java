package org.rdmascope.output.share;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.RpcCalls.join;
import static org.rdmascope.testing.RpcCalls.words;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rdmascope.model.Transport;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.NvmeMessages;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.RpcCalls;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

class SharedCopyTest {
    private final Marks marks = new Marks(1);

    private static Copy copyOf(String capture) throws IOException {
        return Copy.of(Trace.of(Samples.ROOT.resolve("testing/captures/share/" + capture + ".pcap.gz")));
    }

    private static String text(Trace trace) {
        return new String(trace.pcap(), ISO_8859_1);
    }

    @Test
    void theDataOfAWriteWithIntegrityGoes() throws IOException {
        Copy copy = copyOf("nfs4-krb5i-write");

        String[] starts = {"PASS", "Jane", "4111", "SECRET"};
        assertThat(text(copy.original())).contains(starts);
        assertThat(text(copy.shared())).doesNotContain(starts);
        assertThat(copy.shown("nfs.write.data_length")).contains("8192");
        assertThat(copy.summary().differences()).isEmpty();
    }

    @Test
    void aServiceIdThatIsAGuidGetsThatGuidsPseudonym() throws IOException {
        Copy copy = copyOf("srp-service-id");

        String guid = new String(Bytes.ofHex("0002c90300a1b2c0"), ISO_8859_1);
        assertThat(text(copy.original())).contains(guid);
        assertThat(text(copy.shared())).doesNotContain(guid);
        String service = copy.shown("infiniband.cm.req.serviceid").get(0).substring(2);
        assertThat(copy.shown("scsi_rdma.login.target")).containsExactly(service + service);
    }

    @Test
    void aServiceIdThatIsAPortStays() throws IOException {
        Copy copy = Copy.of(Storage.NVME.open(Transport.ROCEV2).trace);

        assertThat(copy.shown("infiniband.cm.req.serviceid")).containsExactly("0x0000000001061144");
    }

    @Test
    void immediateDataGoes() throws IOException {
        RoceDialogue roce = new RoceDialogue(new Trace());
        roce.connect(4);
        roce.packet(ACTIVE, 0x05, roce.take(ACTIVE, 1), marks.bytes(8));
        IwarpDialogue iwarp = new IwarpDialogue(new Trace());
        iwarp.connect(4);
        iwarp.untagged(ACTIVE, 8, 0, new Bytes().add(marks.bytes(8)));

        assertThat(Copy.of(roce.trace).shown("infiniband.immdt"))
                .singleElement()
                .asString()
                .matches("[0,]+");
        assertThat(Copy.of(iwarp.trace).shown("iwarp_rdma.immediate_data")).containsExactly("0x0000000000000000");
    }

    @Test
    void anIllegalValueBlanksItsHeaderAndWhatFollowsButNotTheNextMessage() throws IOException {
        Dialogue link = Storage.NVME.open(Transport.IWARP);
        Storage.NVME.read(link, 1);
        byte[] garbled = NvmeMessages.keyed(NvmeMessages.READ, 2, marks.number(4), marks.number(8), 512);
        garbled[1] = 0x7c;
        link.send(ACTIVE, garbled);
        Storage.NVME.read(link, 3);

        Copy copy = Copy.of(link.trace);

        assertThat(copy.survivors()).isEmpty();
        assertThat(copy.shown("nvme.cmd.sgl1.key")).containsExactly("0x00000200", "0x00000400");
        assertThat(copy.summary().paragraphs().get(0)).contains("4 headers that made no sense");
        assertThat(copy.summary().differences()).contains("io");
    }

    @Test
    void anIllegalStatusDoesNotBecomeASuccess() throws IOException {
        Dialogue link = Storage.RPC.open(Transport.ROCEV2);
        Storage.RPC.ask(link, 1);
        link.send(PASSIVE, join(RpcCalls.inline(1, 3), RpcCalls.accepted(1), words(marks.number(4), 0)));

        assertThat(Copy.of(link.trace).shown("nfs.status3")).containsExactly("4294967295");
    }

    @Test
    void aHeaderThatBreaksOffBeforeItCanBeJudgedGoes() throws IOException {
        Dialogue link = Storage.SMB.open(Transport.ROCEV2);
        link.send(ACTIVE, join(marks.bytes(4), words(0)));

        assertThat(Copy.of(link.trace).survivors()).isEmpty();
    }

    @Test
    void aSettingStaysOnlyWithALegalValue() throws IOException {
        List<String> legal = List.of("HeaderDigest=CRC32C,None", "MaxBurstLength=262144", "OFMarkInt=2048~65535");
        String others = "DataDigest=hunter2\0MaxConnections=4111111111111111\0CHAP_R=!#$%&*+?\0";
        Dialogue link =
                Dialogue.over(Transport.ROCEV2).connect(3260, 4, IserMessages.privateData(true), Dialogue.NOTHING);
        link.send(ACTIVE, IserMessages.login(false, 0, String.join("\0", legal) + "\0" + others));

        assertThat(text(Copy.of(link.trace).shared()))
                .contains(legal)
                .contains("DataDigest=", "CHAP_R=")
                .doesNotContain("hunter", "11111111", "#$%&");
    }

    @Test
    void aTcpOptionOfAnIllegalSizeGoes() {
        Replacements replacements = new Replacements(new Secret(new byte[Secret.MIN_BYTES]));

        assertThat(replacements.of(Treatment.TCP_OPTIONS, Bytes.ofHex("020405b4 01 0207aabbccddee")))
                .isEqualTo(Bytes.ofHex("020405b4 01 02070000000000"));
    }

    @Test
    void aSearchForAPeersAddressIsDiagnosedInTheCopy() throws IOException {
        Trace trace = new Trace();
        byte[] query = Bytes.ofHex(
                "ffffffffffff 020000000001 0806 0001 0800 06 04 0001 020000000001 c0000201 000000000000 c0000202");
        for (int i = 0; i < 4; i++) {
            trace.add(LinkType.ETHERNET, Arrays.copyOf(query, 60));
            trace.pause(Trace.SECOND);
        }

        Copy copy = Copy.of(trace);

        assertThat(copy.shared().analyse().rules())
                .extracting(rule -> rule.id())
                .contains("address-unresolved");
        assertThat(copy.summary().differences()).isEmpty();
    }
}
