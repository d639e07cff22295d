package org.rdmascope.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Trace;
import org.rdmascope.wire.gen.Fields;

/** Results of separate runs join and add up. */
class MergeTest {
    @Test
    void twoCapturesOfOneConnectionGiveItOneKey() {
        Trace whole = Trace.sample("rxe-all-operations");
        ConnectionKey key = whole.analyse().onlyConnection().result().key();
        assertThat(whole.without(8, 20)
                        .snapped(400)
                        .analyse()
                        .onlyConnection()
                        .result()
                        .key())
                .isEqualTo(key);
        assertThat(Trace.sample("rxe-peer-gone")
                        .analyse()
                        .onlyConnection()
                        .result()
                        .key())
                .isNotEqualTo(key);
    }

    @Test
    void capturesAndTheirFindingsAddUp() {
        Outcome one = Trace.sample("rxe-rnr-exhausted").analyse();
        Outcome other = Trace.sample("siw-mid-connection").analyse();
        CaptureResult sum = one.result.plus(other.result);
        assertThat(sum.frames()).isEqualTo(one.result.frames() + other.result.frames());
        assertThat(sum.defects().withoutSetup()).isEqualTo(1);
        assertThat(sum).isEqualTo(other.result.plus(one.result));
        Finding finding = one.only(DeliveryRule.RECEIVER_NOT_READY);
        Finding twice = finding.plus(finding, 1);
        assertThat(twice.count()).isEqualTo(2 * finding.count());
        assertThat(twice.cost().nanos()).isEqualTo(2 * finding.cost().nanos());
        assertThat(twice.summary()).isEqualTo(finding.summary() + " (on 2 connections)");
    }

    @Test
    @SuppressWarnings("EnumOrdinal") // The field's values are the ordinals.
    void theKindsOfFramesAreNumberedAsInTheGrammar() {
        for (FrameKind kind : FrameKind.values()) {
            assertThat(Objects.requireNonNull(Fields.RDMA_KIND.names()).of(kind.ordinal()))
                    .isEqualToIgnoringCase(kind.name());
        }
    }
}
