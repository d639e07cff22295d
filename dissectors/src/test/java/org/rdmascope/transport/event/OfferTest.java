package org.rdmascope.transport.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.model.Moment;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.packet.dissection.Payload;

class OfferTest {
    private static final int START = 60;

    @ParameterizedTest
    @CsvSource({"0, -1", "56, -1", "56, 0", "56, 55", "196, 31", "512, -1", "512, 300", "512, 511"})
    void privateDataComesBackWholeAndInItsPlaceAfterItsFrameIsReused(int size, int onlyNonZero) {
        byte[] frame = new byte[START + size + 4];
        Arrays.fill(frame, (byte) 0xff);
        Arrays.fill(frame, START, START + size, (byte) 0);
        if (onlyNonZero >= 0) {
            frame[START + onlyNonZero] = 1;
        }
        Payload sent = new Payload(frame, START, size, size + 8, 9, 10, null);
        byte[] expected = sent.toArray();

        Offer offer = new Offer(new Moment(9, 0), 1, 1, sent, new SetupMessage.CmReply(0, 0));
        Arrays.fill(frame, (byte) 0x55);

        assertThat(offer.isBlank()).isEqualTo(onlyNonZero < 0);
        assertThat(offer.privateData().toArray()).isEqualTo(expected);
        assertThat(offer.privateData().length()).isEqualTo(sent.length());
        assertThat(offer.privateData().spans()).isEqualTo(sent.spans());
    }
}
