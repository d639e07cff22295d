package org.rdmascope.store.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.source.live.Intake;
import org.rdmascope.source.live.LiveCapture;
import org.rdmascope.source.live.SavedFile;
import org.rdmascope.text.Words;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/**
 * Keeps the newest packets, and saves those around a chosen finding with the set-up of their connections. Give it to
 * the engine as its packet listener, pass on the engine's onsets and the capture's pulse, and close it in the end.
 */
public final class FlightRecorder implements PacketListener, LiveCapture.Pulse, Closeable {
    /**
     * What to wait for, and what to save.
     *
     * @param severity any finding that is at least this bad sets it off, beside those of {@code rules}
     * @param file numbered like the files of a ring, unless {@code saves} is 1
     * @param ringBytes the most to save from before the finding, and again from after it
     * @param saves how many files to save before it is done
     */
    public record Settings(
            Set<Rule> rules,
            @Nullable Severity severity,
            Path file,
            CaptureFormat format,
            long ringBytes,
            long afterNanos,
            long saves) {
        public Settings(
                Set<Rule> rules, @Nullable Severity severity, Path file, long ringBytes, long afterNanos, long saves) {
            this(rules, severity, file, CaptureFormat.PCAPNG, ringBytes, afterNanos, saves);
        }
    }

    /**
     * One finished file.
     *
     * @param finding the id of the finding that set it off
     * @param summary may quote text from packets
     * @param setupFrames how many of the packets are set-up from before the ring
     * @param missingFrames those of the finding that the file lacks, as the whole capture numbers them
     * @param isLast whether the recorder is now done
     */
    public record Saved(
            Path file,
            String finding,
            String summary,
            long packets,
            long setupFrames,
            List<Long> missingFrames,
            boolean isLast) {}

    /** Each of its frames leaves {@code unsaved} when it is written. */
    private record Trigger(String finding, String summary, int connection, NavigableSet<Long> unsaved) {}

    private record Saving(Trigger trigger, Path path, SavedFile file, long setupFrames, long endTime, long endBytes) {}

    /** The engine may hold a frame back for this long. */
    private static final long LOOKAHEAD = TimeUnit.SECONDS.toNanos(1);

    private final Settings settings;
    private final Consumer<Saved> listener;
    private final Set<String> ids = new HashSet<>();
    private final Set<String> severities = new HashSet<>();
    private final PacketRing ring;
    private final LastFrames tails;
    private final SetupFrames setups = new SetupFrames();
    private final RecentSnapshots snapshots = new RecentSnapshots();
    private long lastFrame;
    private @Nullable Trigger trigger;
    private @Nullable Saving saving;
    private long saved;

    /** Fails now, and not on the day of the fault, if the file's folder cannot be written. */
    public FlightRecorder(Settings settings, Consumer<Saved> listener) throws IOException {
        this.settings = settings;
        this.listener = listener;
        ring = new PacketRing(settings.ringBytes());
        tails = new LastFrames(settings.ringBytes());
        settings.rules().forEach(rule -> ids.add(rule.id()));
        Severity least = settings.severity();
        for (Severity severity : Severity.values()) {
            if (least != null && severity.isAtLeast(least)) {
                severities.add(Words.of(severity));
            }
        }
        Path file = settings.file().toAbsolutePath();
        Path folder = Objects.requireNonNullElse(file.getParent(), file);
        if (Files.isDirectory(file) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new IOException("cannot write " + settings.file() + ": "
                    + (Files.isDirectory(file)
                            ? "this is a folder"
                            : Files.isDirectory(folder) ? "permission denied" : "no such folder"));
        }
    }

    public void onset(Finding finding) {
        notice(
                finding.rule().id(),
                Words.of(finding.severity()),
                finding.summary(),
                Objects.requireNonNullElse(finding.connection(), 0),
                finding.frames());
    }

    /** A finding during the saving of another starts no file of its own. */
    private void notice(String id, String severity, String summary, int connection, List<Long> frames) {
        if (trigger == null && saving == null && (ids.contains(id) || severities.contains(severity))) {
            trigger = new Trigger(id, summary, connection, new TreeSet<>());
        }
        if (trigger != null && trigger.finding().equals(id) && trigger.summary().equals(summary)) {
            trigger.unsaved().addAll(frames);
        }
    }

    /** A finding has only one onset on a connection; its repeats show as marks on their frames. */
    @Override
    public boolean wantsAmendments() {
        return settings.saves() > 1;
    }

    @Override
    public void amend(long frame, Dissection addition) {
        noticeMarks(frame, addition, 0);
    }

    private void noticeMarks(long frame, Dissection dissection, int connection) {
        String id = "";
        String severity = "";
        for (int item = 0; item < dissection.size(); item++) {
            if (is(dissection, item, Fields.RDMA_FINDING)) {
                id = dissection.text(item);
            } else if (is(dissection, item, Fields.RDMA_FINDING_SEVERITY)) {
                severity = dissection.text(item);
            } else if (is(dissection, item, Fields.RDMA_FINDING_SUMMARY)) {
                notice(id, severity, dissection.text(item), connection, List.of(frame));
            }
        }
    }

    private static boolean is(Dissection dissection, int item, Field field) {
        return !dissection.isHeader(item) && dissection.id(item) == field.id();
    }

    @Override
    public void block(CustomBlock block) {
        if (!HostBlock.isOne(block)) {
            return;
        }
        snapshots.add(block, lastFrame, ring.firstFrame());
        try {
            if (saving != null) {
                snapshots.append(saving.file(), block);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void packet(Frame frame, Dissection dissection) {
        lastFrame = frame.number;
        if (isDone()) {
            return;
        }
        int connection = 0;
        int innermost = 0;
        boolean isSetup = false;
        for (int item = 0; item < dissection.size(); item++) {
            innermost = dissection.isHeader(item) ? dissection.id(item) : innermost;
            isSetup |= is(dissection, item, Fields.RDMA_SETUP);
            if (is(dissection, item, Fields.RDMA_CONNECTION)) {
                connection = (int) dissection.number(item);
            }
        }
        if (connection != 0) {
            setups.see(connection, frame, isSetup);
        }
        // Frames of no connection, such as pauses, make one stream for each kind.
        tails.add(connection != 0 ? connection : ~innermost, frame);
        try {
            if (saving != null && isOver(saving, frame)) {
                finishSaving();
            }
            noticeMarks(frame.number, dissection, connection);
            if (saving != null) {
                saving.file().write(frame);
                saving.trigger().unsaved().remove(frame.number);
            } else if (!isDone()) {
                ring.add(frame);
                startSaving(frame.time);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The engine may announce a finding while it still holds back some of its frames. */
    private static boolean isOver(Saving saving, Frame next) {
        return saving.file().bytes() >= saving.endBytes()
                || (next.time > saving.endTime() && saving.trigger().unsaved().ceiling(next.number) == null);
    }

    @Override
    public void beat(long now) throws IOException {
        if (now == Intake.NEVER) {
            return;
        }
        startSaving(now);
        if (saving != null) {
            saving.file().flush();
            if (now - LOOKAHEAD > saving.endTime()) {
                finishSaving();
            }
        }
    }

    private void startSaving(long now) throws IOException {
        Trigger cause = trigger;
        if (cause == null || isDone() || lastFrame == 0) {
            return;
        }
        trigger = null;
        long first = Math.min(ring.firstFrame(), lastFrame + 1);
        long since = cause.unsaved().isEmpty()
                ? first
                : Math.min(first, cause.unsaved().first());
        Collection<Frame> setup = setups.before(first, since, cause.connection());
        Map<Long, Frame> older = new TreeMap<>();
        setup.forEach(frame -> older.put(frame.number, frame));
        if (since < first) {
            tails.before(first, since).forEach(frame -> older.put(frame.number, frame));
        }
        cause.unsaved().removeIf(frame -> older.containsKey(frame) || (frame >= first && frame <= lastFrame));
        Path path = settings.saves() == 1 ? settings.file() : SavedFile.numbered(settings.file(), saved + 1);
        SavedFile file = SavedFile.create(path, settings.format());
        try {
            snapshots.begin(file, first);
            for (Frame frame : older.values()) {
                file.write(frame);
            }
            ring.moveTo(file);
        } catch (IOException e) {
            file.close();
            throw e;
        }
        saving = new Saving(
                cause, path, file, setup.size(), now + settings.afterNanos(), file.bytes() + settings.ringBytes());
    }

    private void finishSaving() throws IOException {
        Saving done = saving;
        if (done != null) {
            saving = null;
            done.file().close();
            saved++;
            listener.accept(new Saved(
                    done.path(),
                    done.trigger().finding(),
                    done.trigger().summary(),
                    done.file().packets(),
                    done.setupFrames(),
                    List.copyOf(done.trigger().unsaved()),
                    isDone()));
        }
    }

    public long saved() {
        return saved;
    }

    private boolean isDone() {
        return saved >= settings.saves();
    }

    /** Completes the file under way, or saves for a finding that only the end of the capture revealed. */
    public void finish() throws IOException {
        startSaving(0);
        finishSaving();
    }

    @Override
    public void close() throws IOException {
        try (ring) {
            finish();
        }
    }
}
