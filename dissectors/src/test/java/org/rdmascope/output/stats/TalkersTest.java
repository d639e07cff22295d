package org.rdmascope.output.stats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.rdmascope.model.Address;
import org.rdmascope.output.stats.Talkers.Talker;

class TalkersTest {
    @Test
    void hostsWithoutRoomShareOneSumAndTheOthersKeepTheirs() {
        Talkers talkers = new Talkers();
        for (int host = 0; host < FlowSums.MAX_SUMS + 3; host++) {
            talkers.add(Address.ipv4(host), 10);
        }
        talkers.add(Address.ipv4(7), 90);
        assertThat(talkers.count()).isEqualTo(FlowSums.MAX_SUMS + 1);
        assertThat(talkers.busiest(3))
                .containsExactly(
                        new Talker(Address.ipv4(7), 100), new Talker(null, 30), new Talker(Address.ipv4(0), 10));
    }
}
