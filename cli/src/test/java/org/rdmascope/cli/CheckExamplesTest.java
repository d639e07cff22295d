package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.IwarpDialogue.CRC;
import static org.rdmascope.testing.IwarpDialogue.ENHANCED;
import static org.rdmascope.testing.IwarpDialogue.PEER_TO_PEER;
import static org.rdmascope.testing.IwarpDialogue.WRITE_RTR;

import org.junit.jupiter.api.Test;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.DcDialogue;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Each shipped example passes a good capture, fails a bad one by its own words, and does not pass one of other traffic. */
class CheckExamplesTest {
    private static final long KEY = 0x1501;
    private static final long ADDRESS = 0x7000;

    private static Run check(String example, Trace trace) {
        return Run.withInput(trace.pcap(), "check", "-", "@" + Samples.ROOT.resolve("examples/" + example + ".args"));
    }

    private static void passes(String example, Trace trace) {
        Run run = check(example, trace);
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        assertThat(check(example, Trace.sample("rxe-psn-wrap")).status()).isIn(3, 4);
    }

    private static void fails(String example, Trace trace, String expectation) {
        Run run = check(example, trace);
        assertThat(run.status()).as(run.out() + run.err()).isEqualTo(3);
        assertThat(run.lines()).anyMatch(line -> line.startsWith("FAILED") && line.contains(expectation));
    }

    private static Dialogue loggedIn(Dialogue link, boolean sendWithInvalidate) {
        link.connect(
                IserMessages.PORT,
                16,
                IserMessages.privateData(sendWithInvalidate),
                IserMessages.privateData(sendWithInvalidate));
        link.send(ACTIVE, IserMessages.login(false, 0, "RDMAExtensions=Yes\0"));
        link.send(PASSIVE, IserMessages.login(true, 0, "RDMAExtensions=Yes\0"));
        return link;
    }

    private static Trace readAndInvalidate(Dialogue link) {
        link.send(ACTIVE, IserMessages.read(1, KEY, ADDRESS, 512));
        link.write(PASSIVE, KEY, ADDRESS, new byte[512]);
        link.sendWithInvalidate(PASSIVE, KEY, IserMessages.response(1, 0));
        link.disconnect();
        return link.trace;
    }

    @Test
    void cmFlags() {
        passes("iser-cm-flags", Trace.sample("rxe-iser-lio-no-remote-invalidate"));
        fails(
                "iser-cm-flags",
                readAndInvalidate(loggedIn(new RoceDialogue(new Trace()), false)),
                "invalidation == \"remote\"");
    }

    private static Trace mpa(int responderOrd, boolean readyToReceive) {
        IwarpDialogue link = new IwarpDialogue(new Trace()).openTcp(7471);
        link.startFrame(ACTIVE, CRC | ENHANCED, 2, IwarpDialogue.depths(PEER_TO_PEER | 4, WRITE_RTR | 4));
        link.startFrame(PASSIVE, CRC | ENHANCED, 2, IwarpDialogue.depths(PEER_TO_PEER | 4, WRITE_RTR | responderOrd));
        if (readyToReceive) {
            link.write(ACTIVE, 0, 0, Dialogue.NOTHING);
        }
        link.read(ACTIVE, KEY, ADDRESS, new byte[64]);
        link.disconnect();
        return link.trace;
    }

    @Test
    void mpaVersion2() {
        passes("mpa-v2", mpa(4, true));
        fails("mpa-v2", mpa(8, true), "by_passive.ord >");
        fails("mpa-v2", mpa(4, false), "not ready_to_receive");
    }

    private static Trace twoWrites(int sinkStep) {
        IwarpDialogue link = new IwarpDialogue(new Trace());
        loggedIn(link, true);
        for (int tag = 1; tag <= 2; tag++) {
            link.send(ACTIVE, IserMessages.write(tag, KEY + tag, ADDRESS, 512, 0));
            link.read(PASSIVE, KEY + tag, ADDRESS, new byte[512]);
            link.sendWithInvalidate(PASSIVE, KEY + tag, IserMessages.response(tag, 0));
            link.sinkKey += sinkStep;
        }
        link.disconnect();
        return link.trace;
    }

    @Test
    void keysOfReads() {
        passes("iser-read-keys", Trace.sample("siw-iser-lio-parallel"));
        passes("iser-read-keys", twoWrites(1));
        fails("iser-read-keys", twoWrites(0), "role == \"read-sink\"");
        fails("iser-read-keys", twoWrites(0), "read-sink-reused");
    }

    private static Dialogue hello(int ord) {
        Dialogue link = loggedIn(new RoceDialogue(new Trace()), true);
        link.send(ACTIVE, new Bytes().number(0x20aa, 2).number(16, 2).padTo(28).toArray());
        link.send(
                PASSIVE, new Bytes().number(0x30aa, 2).number(ord, 2).padTo(28).toArray());
        return link;
    }

    @Test
    void headerAndHello() {
        passes("iser-hello", readAndInvalidate(hello(16)));
        Dialogue untidy = hello(16);
        byte[] command = IserMessages.read(2, KEY + 1, ADDRESS, 512);
        command[1] = 1;
        untidy.send(ACTIVE, command);
        fails("iser-hello", readAndInvalidate(untidy), "iser-reserved");
        fails("iser-hello", readAndInvalidate(hello(32)), "iser.ord > 16");
    }

    private static Trace dc(boolean waits, boolean disconnects) {
        Trace trace = new Trace();
        DcDialogue episode = new DcDialogue(trace, false, 0x77, 2, 0x1234, 256);
        episode.connect(0x1ee7);
        episode.accept();
        episode.write(KEY, ADDRESS, 512);
        if (waits) {
            episode.acknowledge();
        }
        if (disconnects) {
            episode.disconnect();
        }
        return trace;
    }

    @Test
    void aCaptureThatBeganTooLateIsUndecided() {
        assertThat(check("mpa-v2", Trace.sample("siw-mid-connection")).status()).isEqualTo(4);
    }

    @Test
    void dcConnectAndDisconnect() {
        passes("dc", dc(true, true));
        fails("dc", dc(false, true), "dc-early-disconnect");
        fails("dc", dc(true, false), "state != \"closed\"");
        fails("dc", Trace.sample("synthetic-dc"), "dc.refusals > 0");
    }
}
