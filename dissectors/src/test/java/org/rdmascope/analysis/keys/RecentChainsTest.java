package org.rdmascope.analysis.keys;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.rdmascope.model.Address;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.transport.event.Connection;

class RecentChainsTest {
    @Test
    void itKeepsTheOrderOfALinkedHashMap() {
        Connection connection =
                new Connection(1, Transport.ROCEV2, Service.RC, Setup.CM, Address.NONE, Address.NONE, Moment.NONE);
        Random random = new Random(1);
        RecentChains table = new RecentChains();
        Map<Long, Chain> expected = new LinkedHashMap<>(16, 0.75f, true);
        for (int step = 0; step < 50_000; step++) {
            long number = random.nextInt(1 + step / 50) * 64L;
            int action = random.nextInt(10);
            if (action < 4) {
                Chain chain = new Chain(connection, Side.ACTIVE, number, ChainResult.Role.ADVERTISED, 0, step);
                table.put(number, chain);
                expected.put(number, chain);
            } else if (action < 8 || expected.isEmpty()) {
                assertThat(table.get(number)).isSameAs(expected.get(number));
            } else {
                assertThat(table.removeOldest())
                        .isSameAs(expected.remove(expected.keySet().iterator().next()));
            }
        }
        assertThat(table.size()).isEqualTo(expected.size()).isGreaterThan(100);
        assertThat(table.oldestFirst()).containsExactlyElementsOf(expected.values());
    }
}
