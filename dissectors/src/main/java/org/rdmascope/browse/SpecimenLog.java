package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.rdmascope.diagnosis.contrast.Specimen;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.RecordLog;
import org.rdmascope.store.Scratch;

/** What the contrast needs of each command, on disk. The engine's thread writes it, and any number read it meanwhile. */
public final class SpecimenLog implements Closeable {
    private static final int PATHS_REMEMBERED = 4096;

    /** The command's id, and the records of its path's values and of its own. */
    private static final int WORDS = 3;

    private final ResultCodec<Specimen.Values> codec = new ResultCodec<>(Specimen.Values.class);
    private final RecordLog records;
    private final NumberLog index;
    private final Map<Specimen.Path, Long> paths = new HashMap<>();

    SpecimenLog(Scratch scratch) throws IOException {
        records = scratch.records();
        index = scratch.numbers();
    }

    void add(Command command) {
        if (command.isHousekeeping()) {
            return;
        }
        try {
            Specimen.Path path = Specimen.Path.of(command);
            Long shared = paths.get(path);
            if (shared == null) {
                if (paths.size() == PATHS_REMEMBERED) {
                    paths.clear();
                }
                shared = write(Specimen.pathValues(command));
                paths.put(path, shared);
            }
            index.addAll(new long[] {command.id, shared, write(Specimen.ownValues(command))});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long write(Specimen.Values values) throws IOException {
        long place = records.size();
        records.put(place, codec.encode(values));
        return place;
    }

    /** Of those commands that have ended. Interrupting the thread stops it. */
    public List<Specimen> of(List<CommandResult> commands) throws IOException {
        Map<Long, CommandResult> wanted = new HashMap<>();
        commands.forEach(command -> wanted.put(command.id(), command));
        LongSummaryStatistics ids =
                commands.stream().mapToLong(CommandResult::id).summaryStatistics();
        RecordLog.Reader reader = records.reader();
        ResultCodec<Specimen.Values>.Decoder decoder = codec.new Decoder();
        ByteBuffer page = ByteBuffer.allocate(4096 * WORDS * Long.BYTES);
        List<Specimen> found = new ArrayList<>();
        for (long at = 0; at < index.size() && !wanted.isEmpty(); at += page.limit() / Long.BYTES) {
            Interrupts.check();
            for (index.read(at, page); page.hasRemaining(); ) {
                long id = page.getLong();
                long shared = page.getLong();
                long own = page.getLong();
                CommandResult command = id < ids.getMin() || id > ids.getMax() ? null : wanted.remove(id);
                if (command != null) {
                    found.add(new Specimen(
                            command.connection(),
                            TimeSpan.between(
                                    command.sent().time(), command.ended().time()),
                            decoder.decode(reader.get(shared)),
                            decoder.decode(reader.get(own))));
                }
            }
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        try (index) {
            records.close();
        }
    }
}
