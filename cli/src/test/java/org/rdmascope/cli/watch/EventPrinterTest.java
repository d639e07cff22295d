package org.rdmascope.cli.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.output.watch.Event;
import org.rdmascope.output.watch.Misses;

class EventPrinterTest {
    private static final Event EVENT = Misses.ofLines(7777, 0, 0);

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final AtomicLong missed = new AtomicLong();

    private interface Hindrance {
        void before() throws IOException;
    }

    private EventPrinter printer(Hindrance hindrance) {
        OutputStream out = new FilterOutputStream(printed) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                hindrance.before();
                printed.write(bytes, offset, length);
            }
        };
        EventPrinter printer = new EventPrinter(
                new Console(InputStream.nullInputStream(), out, new PrintWriter(new StringWriter()), false),
                false,
                missed::addAndGet);
        printer.beat();
        return printer;
    }

    private long linesWith(String words) {
        return printed.toString(UTF_8)
                .lines()
                .filter(line -> line.contains(words))
                .count();
    }

    @Test
    void aReaderThatStopsHoldsNothingUpAndIsToldWhatItMissed() {
        CompletableFuture<Boolean> reads = new CompletableFuture<>();
        int events = EventPrinter.MOST_WAITING + 100;
        try (EventPrinter printer = printer(reads::join)) {
            for (int i = 0; i < events; i++) {
                printer.add(EVENT);
            }
            reads.complete(true);
            while (linesWith("7777") + missed.get() < events) {
                Thread.onSpinWait();
            }
        }
        assertThat(missed.get()).isBetween(99L, 100L);
        assertThat(linesWith(": " + missed.get() + " lines could not be printed"))
                .isEqualTo(1);
    }

    @Test
    void linesGoOnWhenAFullDiskHasRoomAgain() {
        AtomicLong writes = new AtomicLong();
        try (EventPrinter printer = printer(() -> {
            if (writes.incrementAndGet() <= 3) {
                throw new IOException("no space");
            }
        })) {
            for (int i = 0; i < 5; i++) {
                printer.add(EVENT);
            }
        }
        assertThat(linesWith("7777")).isEqualTo(2);
        assertThat(linesWith(": 3 lines could not be printed")).isEqualTo(1);
    }
}
