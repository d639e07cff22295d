package org.rdmascope.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.DcForm;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Setup;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.testing.DcDialogue;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.SyntheticSamples;
import org.rdmascope.testing.Trace;
import org.rdmascope.transport.event.Connection;

/** DC episodes. All but the last test are synthetic. */
class DcTrackingTest {
    private static final long ACCESS_KEY = 0x1ee7a330L;

    private static Trace episode(boolean longForm) {
        Trace trace = new Trace();
        DcDialogue dc = new DcDialogue(trace, longForm, 0x77, 2, 0x1234, 0x100);
        dc.connect(ACCESS_KEY);
        dc.accept();
        dc.write(0xa01, 0x7f00_0000_1000L, 512);
        dc.send(64);
        dc.acknowledge();
        dc.read(0xa01, 0x7f00_0000_2000L, 256);
        dc.disconnect();
        return trace;
    }

    private static void assertWork(Outcome outcome) {
        assertThat(outcome.operations)
                .extracting(row -> row.kind.word(), row -> row.length, row -> row.status)
                .containsExactly(
                        tuple("write", 512L, Status.OK), tuple("send", 64L, Status.OK), tuple("read", 256L, Status.OK));
        assertThat(outcome.chains).extracting(ChainResult::key).containsExactly(0xa01L);
        assertThat(outcome.findings).isEmpty();
    }

    @ParameterizedTest(name = "long form: {0}")
    @ValueSource(booleans = {true, false})
    void anEpisodeIsAConnection(boolean longForm) {
        Outcome outcome = episode(longForm).analyse();
        Connection connection = outcome.onlyConnection().connection();
        assertThat(connection)
                .extracting(it -> it.setup, it -> it.state, it -> it.active.qp, it -> it.passive.qp)
                .containsExactly(Setup.DC, ConnectionState.CLOSED, 0x77, 0x1234);
        assertThat(connection.dc.accessKey).hasValue(ACCESS_KEY);
        assertThat(connection.dc.form).isEqualTo(longForm ? DcForm.LONG : DcForm.SHORT);
        assertWork(outcome);
    }

    @ParameterizedTest(name = "long form: {0}")
    @ValueSource(booleans = {true, false})
    void theFormIsFoundWhenTheCaptureStartsMidway(boolean longForm) {
        Outcome outcome = episode(longForm).without(1, 2).analyse();
        Connection connection = outcome.onlyConnection().connection();
        assertThat(connection.setup).isEqualTo(Setup.INFERRED);
        assertThat(connection.dc.accessKey).isEmpty();
        assertWork(outcome);
    }

    @Test
    void aMirrorsCopyOfAConnectIsNoRetry() {
        assertThat(episode(false).duplicating(frame -> true).analyse().rules())
                .containsExactly(CaptureRule.CAPTURE_DUPLICATES);
    }

    @Test
    void theSyntheticSamplesAreWhatTheirGeneratorWrites() {
        assertThat(Samples.named("synthetic-dc"))
                .hasBinaryContent(SyntheticSamples.dc().pcap());
        assertThat(Samples.named("synthetic-congestion"))
                .hasBinaryContent(SyntheticSamples.congestion().pcap());
    }

    @Test
    void aRealAdaptersConnectAndWrite() {
        Outcome outcome = Trace.of(Samples.external("public/roce/mlx-dc-connect-write.pcap"))
                .analyse();
        assertThat(outcome.onlyConnection().connection().dc.form).isEqualTo(DcForm.LONG);
        assertThat(outcome.operations).extracting(row -> row.kind).contains(OperationKind.WRITE);
        assertThat(outcome.alarms()).isEmpty();
    }
}
