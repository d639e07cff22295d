package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Mads;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Every field of the management attributes, against tshark: on random bytes, so that a wrong offset shows. */
class ManagementFieldsTest {
    private static final Pattern MANAGEMENT =
            Pattern.compile("infiniband\\.(smp|rmpp|sa\\.|node|switchinfo|portinfo|sminfo"
                    + "|notice|trap|informinfo|linkrecord|pathrecord|mcmemberrecord|classportinfo|portcounters).*");

    private static final int[] ATTRIBUTES = {
        0x010010, 0x010011, 0x010012, 0x010015, 0x010020, 0x810011, 0x810015, 0x030001, 0x030003, 0x030011, 0x030012,
        0x030014, 0x030018, 0x030020, 0x030035, 0x030038, 0x040001, 0x040012, 0x04001d
    };
    private static final int[] TRAPS = {64, 65, 66, 128, 129, 131, 144, 145, 256, 257, 258};

    /** Where tshark 4.0 departs from the specification's layout. docs/tshark.md says how. */
    private static final Set<String> DIFFERENT =
            Set.of("infiniband.rmpp.rmppflags", "infiniband.rmpp.rresptime", "infiniband.smpdirected.d");

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    private byte[] body(int attribute) {
        byte[] body = new byte[232];
        random.nextBytes(body);
        if (attribute >> 16 == 3) {
            body[1] = 0;
        }
        int text = attribute == 0x010010 ? 40 : attribute == 0x030011 ? 76 : -1;
        if (text >= 0) {
            Arrays.fill(body, text, text + 64, (byte) 0);
            Arrays.fill(body, text, text + 5, (byte) 'n');
        }
        return body;
    }

    private static void add(Trace trace, int attribute, byte[] body) {
        byte[] packet = new Bytes()
                .add(Mads.packet(1, 2, attribute, 0x81, 0, 7, body))
                .zeros(6)
                .toArray();
        Bytes record = new Bytes()
                .zeros(8)
                .number(0x1504, 2)
                .number(16L + packet.length, 2)
                .number(packet.length, 4);
        trace.add(LinkType.ERF, record.add(packet).toArray());
    }

    private Path synthetic() throws IOException {
        Trace trace = new Trace();
        for (int round = 0; round < 8; round++) {
            for (int attribute : ATTRIBUTES) {
                add(trace, attribute, body(attribute));
            }
            for (int trap : TRAPS) {
                byte[] body = body(0x010002);
                body[40] |= (byte) 0x80;
                body[44] = (byte) (trap >> 8);
                body[45] = (byte) trap;
                add(trace, 0x010002, body);
            }
            add(
                    trace,
                    0x030035,
                    new Bytes()
                            .number(0x0101_0300, 4)
                            .number(1, 4)
                            .number(200, 4)
                            .toArray());
            add(
                    trace,
                    0x030000,
                    new Bytes().number(0x0102_0100, 4).number(1, 4).number(9, 4).toArray());
        }
        return Files.write(folder.resolve("mads.pcap"), trace.pcap());
    }

    private static Stream<String> names(List<String> glossary) {
        return glossary.stream()
                .filter(line -> line.startsWith("F\t"))
                .map(line -> line.split("\t", 4)[2])
                .filter(MANAGEMENT.asMatchPredicate());
    }

    /** The fields to which tshark gave a value; ours must be the same. */
    private static Set<String> compare(Path capture) throws Exception {
        Set<String> theirNames = names(Tshark.lines(List.of("-G", "fields"))).collect(Collectors.toSet());
        List<String> names = names(Run.of("-G", "fields").lines())
                .filter(name -> theirNames.contains(name) && !DIFFERENT.contains(name))
                .toList();
        List<String> arguments = new ArrayList<>(List.of("-r", capture.toString(), "-T", "fields"));
        names.forEach(name -> arguments.addAll(List.of("-e", name)));
        List<String> theirs = Tshark.lines(arguments);
        List<String> ours = Run.of(arguments.toArray()).lines();
        return Tshark.assertSameFields(names, theirs, ours);
    }

    @Test
    void syntheticAttributesReadAsInTshark() throws Exception {
        assertThat(compare(synthetic())).hasSizeGreaterThan(250);
    }

    @Test
    void aRealSubnetManagersQueriesReadAsInTshark() throws Exception {
        assertThat(compare(Samples.external("public/infiniband/wiki-sm-cm-ipoib.pcap")))
                .contains("infiniband.sminfo.smstate", "infiniband.pathrecord.dgid", "infiniband.smpdirected.hopcount");
    }

    @Test
    void aRealMulticastJoinReadsAsInTshark() throws Exception {
        assertThat(compare(Samples.external("public/infiniband/ibdump-nfs-rdma-mount.pcap")))
                .contains("infiniband.mcmemberrecord.mgid");
    }
}
