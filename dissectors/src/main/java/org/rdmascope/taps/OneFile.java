package org.rdmascope.taps;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.Lane;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.file.JoinedFiles;
import org.rdmascope.source.file.PcapngReader;
import org.rdmascope.taps.survey.Subject;
import org.rdmascope.taps.survey.Survey;

/**
 * Opens a single capture. If its interfaces saw the same packets by clocks that are far apart, as in a file that was merged
 * from two hosts' captures, each is also read by a reader of its own. The frames keep their numbers and are listed in order.
 */
final class OneFile {
    /** Copies that are closer than this lie near enough to each other in the file. */
    private static final long NEAR_NANOS = 1_000_000;

    private static final int MOST_INTERFACES = 64;

    private OneFile() {}

    static FrameSource open(CaptureFile file, Set<Integer> rocePorts) throws IOException {
        FrameSource source = file.open();
        if (file.isPipe() || !(source instanceof PcapngReader)) {
            return source;
        }
        int interfaces;
        try (source) {
            Frame first = new Frame();
            interfaces = source.next(first) ? first.interfaces : 0;
        } catch (IOException e) {
            interfaces = 0; // It fails again, and is reported then.
        }
        return interfaces > 1 && interfaces <= MOST_INTERFACES ? aligned(file, rocePorts, interfaces) : file.open();
    }

    private static FrameSource aligned(CaptureFile file, Set<Integer> rocePorts, int interfaces) throws IOException {
        Survey survey = new Survey(rocePorts, interfaces);
        Map<Integer, Subject> subjects = new LinkedHashMap<>();
        Map<Integer, Long> firstFrames = new HashMap<>();
        read(file, survey, subjects, firstFrames, interfaces, Survey.HEAD);
        if (subjects.values().stream().filter(Subject::hasPackets).count() > 1 && !survey.isComplete()) {
            read(file, survey, subjects, firstFrames, interfaces, Long.MAX_VALUE);
        }
        survey.align(false);
        List<JoinedFiles.Part> parts = new ArrayList<>();
        Set<Integer> apart = new HashSet<>();
        Subject main = null;
        for (Map.Entry<Integer, Subject> entry : subjects.entrySet()) {
            Subject subject = entry.getValue();
            Lane lane = subject.lane();
            main = main == null && lane.shares() ? subject : main;
            boolean appended = firstFrames.getOrDefault(entry.getKey(), 0L) > Survey.HEAD;
            if (lane.reference() != null
                    && (appended || Math.abs(lane.aligned(subject.firstTime()) - subject.firstTime()) > NEAR_NANOS)) {
                int id = entry.getKey();
                apart.add(id);
                parts.add(new JoinedFiles.Part(
                        lane, new Chosen(file.open(), other -> other == id, false), subject.firstTime()));
            }
        }
        if (main == null || apart.isEmpty()) {
            return file.open();
        }
        parts.add(
                0,
                new JoinedFiles.Part(
                        main.lane(), new Chosen(file.open(), id -> !apart.contains(id), true), Long.MIN_VALUE));
        return new JoinedFiles(parts, false);
    }

    /** Gives the survey up to {@code most} frames of each interface. */
    private static void read(
            CaptureFile file,
            Survey survey,
            Map<Integer, Subject> subjects,
            Map<Integer, Long> firstFrames,
            int interfaces,
            long most) {
        long[] counts = new long[interfaces];
        Subject[] byId = new Subject[interfaces];
        subjects.forEach((id, subject) -> byId[id] = subject);
        Frame frame = new Frame();
        try (FrameSource source = file.open()) {
            while (source.next(frame)) {
                int id = frame.origin.interfaceId();
                if (id < interfaces && byId[id] == null) {
                    byId[id] = survey.add(new Lane(file.name()));
                    subjects.put(id, byId[id]);
                    firstFrames.put(id, frame.number);
                }
                if (id < interfaces && ++counts[id] > byId[id].frames() && counts[id] <= most) {
                    survey.read(byId[id], frame);
                }
                if (frame.number % CaptureSet.ASK_EVERY == 0 && subjects.size() == interfaces && survey.isComplete()) {
                    return;
                }
            }
        } catch (IOException e) {
            return; // It fails again, and is reported then.
        }
    }

    /** The reader that lists has every frame, and analyses the chosen interfaces. Any other has only its chosen ones. */
    private record Chosen(FrameSource source, IntPredicate analyses, boolean lists) implements FrameSource {
        @Override
        public boolean next(Frame frame) throws IOException {
            while (source.next(frame)) {
                frame.analysed = analyses.test(frame.origin.interfaceId());
                frame.listed = lists;
                if (lists || frame.analysed) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public void onCustomBlock(Consumer<CustomBlock> listener) {
            if (lists) {
                source.onCustomBlock(listener);
            }
        }

        @Override
        public OptionalLong drops() {
            return lists ? source.drops() : OptionalLong.empty();
        }

        @Override
        public void close() throws IOException {
            source.close();
        }
    }
}
