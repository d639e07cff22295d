package org.rdmascope.source.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.testing.Frames;

class IbdumpClockTest {
    private static final long SECOND = 1_700_000_000L;

    @Test
    void theEndOfASecondComesBeforeTheStartOfTheNext() throws IOException {
        List<Frame> records = new ArrayList<>();
        for (long micros = 999_980; micros < 1_000_020; micros++) {
            Frame frame = Frames.fromHex(LinkType.ERF, "0000000000000000" + "1504001800000008" + "0002000100020002");
            ByteBuffer.wrap(frame.bytes)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(((SECOND + micros / 1_000_000) << 32) + micros % 1_000_000 * 4295);
            records.add(frame);
        }
        List<Long> times = Frames.of(Frames.saved(records, CaptureFormat.PCAP)).stream()
                .map(frame -> frame.time - SECOND * 1_000_000_000L)
                .toList();
        assertThat(times).isSorted().doesNotHaveDuplicates();
        assertThat(times.get(19)).isBetween(999_999_000L, 999_999_999L);
        assertThat(times.get(20)).isEqualTo(1_000_000_000L);
    }
}
