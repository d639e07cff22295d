package org.rdmascope.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortPathTest {
    @ParameterizedTest
    @CsvSource({
        "/srv/case/a.pcap, b.pcap, a.pcap",
        "/srv/one/a.pcap, /srv/two/a.pcap, one/a.pcap",
        "/srv/one/day/a.pcap, /srv/two/day/a.pcap, one/day/a.pcap",
        "/srv/case/a.pcap, a.pcap, case/a.pcap",
        "/a.pcap, /srv/a.pcap, a.pcap",
        "/srv/a.pcapng Ethernet1/1, /srv/a.pcapng Ethernet1/2, a.pcapng Ethernet1/1"
    })
    void itKeepsWhatTellsTwoApart(String path, String other, String shown) {
        assertThat(ShortPath.of(path, List.of(path, other))).isEqualTo(shown);
    }
}
