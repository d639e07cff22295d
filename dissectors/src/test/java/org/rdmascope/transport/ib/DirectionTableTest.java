package org.rdmascope.transport.ib;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.rdmascope.model.Address;
import org.rdmascope.model.Side;

class DirectionTableTest {
    @Test
    void itAgreesWithAMapWhileEntriesComeAndGo() {
        Random random = new Random(1);
        DirectionTable table = new DirectionTable();
        Map<DirectionKey, Direction> expected = new HashMap<>();
        for (int step = 0; step < 200_000; step++) {
            DirectionKey key = new DirectionKey(
                    Address.ipv4(random.nextInt(3)), Address.ipv4(random.nextInt(3)), random.nextInt(1 + step / 1000));
            assertThat(table.get(key)).isSameAs(expected.get(key));
            if (random.nextBoolean()) {
                Direction entry = new Direction(null, Side.ACTIVE);
                assertThat(table.put(key, entry)).isSameAs(expected.put(key, entry));
            } else if (expected.containsKey(key)) {
                table.remove(expected.remove(key));
            }
        }
    }
}
