package org.rdmascope.cli.watch;

import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.NvmeMessages;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

/** Synthetic RoCEv2 among 200 hosts, whose connections come and go, with a fault about every minute. A quarter of them carry NVMe. */
final class SoakTraffic {
    private static final int CONNECTIONS = 16;
    private static final int MESSAGES_IN_BURST = 24;
    private static final int HOSTS = 200;
    private static final byte[] DATA = new byte[64];

    private static final List<String> FAULTS = List.of("remote-access-error", "packet-loss", "no-response");

    /** {@code time} is when it begins. */
    record Planted(String id, long time) {}

    private final Trace trace;
    private final Consumer<Planted> planted;
    private final Random random = new Random(1);
    private final RoceDialogue[] links = new RoceDialogue[CONNECTIONS];
    private int queuePairs;
    private int tag;
    private long now;

    SoakTraffic(Consumer<Frame> sink, Consumer<Planted> planted) {
        this.planted = planted;
        trace = new Trace(
                frame -> {
                    now = frame.time;
                    sink.accept(frame);
                },
                5_000);
    }

    private static boolean isStorage(int slot) {
        return slot % 4 == 0;
    }

    /** The others begin and end with no sign on the wire, as those of perftest and NCCL do. */
    private static boolean hasSetup(int slot) {
        return slot % 4 != 1;
    }

    private void connect(int slot) {
        int host = 1 + random.nextInt(HOSTS / 2);
        int qp = 0x100 + queuePairs++ % 0x3f_0000;
        RoceDialogue link =
                new RoceDialogue(trace, host, HOSTS / 2 + 1 + random.nextInt(HOSTS / 2), qp, qp + 0x40_0000);
        links[slot] = link;
        if (isStorage(slot)) {
            link.connect(Storage.NVME.port, 4, NvmeMessages.request(1, 128), NvmeMessages.reply(128));
            link.send(ACTIVE, NvmeMessages.connect(1, 127, "nqn.2001-04.com.example:disk"));
            link.send(PASSIVE, NvmeMessages.completion(0, 0));
        } else if (hasSetup(slot)) {
            link.connect(4);
        }
    }

    void run(long packets, long nanos) {
        for (int slot = 0; slot < CONNECTIONS; slot++) {
            connect(slot);
        }
        long start = now;
        long nextFault = start;
        while (trace.last() < packets) {
            int slot = random.nextInt(CONNECTIONS);
            if (now >= nextFault) {
                String id = isStorage(slot) ? "command-failed" : FAULTS.get(random.nextInt(FAULTS.size()));
                planted.accept(new Planted(id, now));
                plant(slot, id);
                nextFault = now + (30 + random.nextInt(60)) * Trace.SECOND;
                if (!id.equals("packet-loss")) {
                    connect(slot);
                }
            } else if (random.nextInt(40) == 0) {
                if (hasSetup(slot)) {
                    links[slot].disconnect();
                }
                connect(slot);
            } else {
                burst(slot);
            }
            trace.pause(Math.max(0, start + (long) ((double) nanos / (double) packets * (double) trace.last()) - now));
        }
    }

    private void burst(int slot) {
        for (int i = 0; i < MESSAGES_IN_BURST; i++) {
            if (isStorage(slot)) {
                Storage.NVME.read(links[slot], ++tag & 0xffff);
            } else {
                links[slot].write(ACTIVE, 0x1234, 0, DATA);
            }
        }
    }

    private void plant(int slot, String id) {
        RoceDialogue link = links[slot];
        if (id.equals("command-failed")) {
            Storage.NVME.ask(link, ++tag & 0xffff);
            Storage.NVME.complete(link, tag & 0xffff, false);
            link.disconnect();
            return;
        }
        link.write(ACTIVE, 0x1234, 0, DATA);
        int psn = link.psn.get(ACTIVE);
        link.acknowledging = false;
        link.write(ACTIVE, 0x1234, 0, DATA);
        if (id.equals("remote-access-error")) {
            link.refuseAccess(PASSIVE);
            if (hasSetup(slot)) {
                link.disconnect();
            }
            return;
        }
        boolean isMended = id.equals("packet-loss");
        if (isMended) {
            link.acknowledge(PASSIVE, 0x60, psn);
            link.acknowledging = true;
        }
        for (int i = 0; i < (isMended ? 1 : 7); i++) {
            trace.pause(isMended ? Trace.MILLISECOND : 70 * Trace.MILLISECOND);
            link.psn.put(ACTIVE, psn);
            link.write(ACTIVE, 0x1234, 0, DATA);
        }
    }
}
