package org.rdmascope.transport.ib;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.ConnectionListener;

class DirectionTableTest {
    private final Random random = new Random(1);
    private final Connections connections = new Connections(
            new Context(new FrameNotes(false, null), new Budgets(), new Bus(), new Bus()),
            connection -> ConnectionListener.NONE);
    private final DirectionTable table = new DirectionTable(connections);

    private DirectionKey anyKey(int numbers) {
        return new DirectionKey(
                Address.ipv4(random.nextInt(3)), Address.ipv4(random.nextInt(3)), random.nextInt(numbers));
    }

    @Test
    void itAgreesWithAMapWhileEntriesComeAndGo() {
        Map<DirectionKey, Direction> expected = new HashMap<>();
        for (int step = 0; step < 200_000; step++) {
            DirectionKey key = anyKey(1 + step / 1000);
            assertThat(table.get(key)).isSameAs(expected.get(key));
            if (random.nextBoolean()) {
                Direction entry = new Direction(null, Side.ACTIVE);
                assertThat(table.put(key, entry)).isSameAs(expected.put(key, entry));
            } else if (expected.containsKey(key)) {
                table.remove(expected.remove(key));
            }
        }
    }

    private IbConnection filedAs(DirectionKey key) {
        IbConnection made = new IbConnection(
                connections,
                connections.create(
                        Transport.ROCEV2, Service.RC, Setup.CM, key.source(), key.destination(), new IbPacket()));
        made.file(table, key, Side.ACTIVE);
        return made;
    }

    @Test
    void earlierUsersOfAKeyDoNotComeBackWhenALaterOneLeavesNoRemains() {
        DirectionKey key = anyKey(1);
        filedAs(key).close();
        filedAs(key).close();
        assertThat(table.get(key).connection().connection.id).isEqualTo(2);
        filedAs(key).forget();
        assertThat(table.get(key)).isNull();
    }

    @Test
    void aClosedConnectionIsFoundUntilItIsForgottenOrItsKeyIsTaken() {
        long remembered = connections.budgets.closedConnections.limit() + 1;
        Map<DirectionKey, Direction> lastFiled = new HashMap<>();
        int forgotten = 0;
        for (int closed = 0; closed < 60_000; closed++) {
            DirectionKey key = anyKey(2000);
            Direction before = lastFiled.get(key);
            Direction found = table.get(key);
            if (before == null || closed - before.connection().connection.id >= remembered) {
                assertThat(found).isNull();
                forgotten += before == null ? 0 : 1;
            } else {
                assertThat(found.connection().isClosed()).isTrue();
                assertThat(found.sender()).isEqualTo(before.sender());
                assertThat(found.connection().connection.id).isEqualTo(before.connection().connection.id);
                assertThat(found.connection().hasNoEnd())
                        .isEqualTo(before.connection().hasNoEnd());
                assertThat(found.connection().beganWith(key.number(), found.connection().connection.id))
                        .isTrue();
            }
            IbConnection next = new IbConnection(
                    connections,
                    connections.create(
                            Transport.ROCEV2, Service.RC, Setup.CM, key.source(), key.destination(), new IbPacket()));
            next.connection.active.qp = (int) key.number();
            next.connection.firstSequence = (long) next.connection.id;
            next.connection.established = random.nextBoolean();
            lastFiled.put(key, next.file(table, key, random.nextBoolean() ? Side.ACTIVE : Side.PASSIVE));
            next.close();
        }
        assertThat(forgotten).isGreaterThan(1000);
    }
}
