package org.rdmascope.taps;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.Lane;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.file.JoinedFiles;
import org.rdmascope.source.file.Ring;
import org.rdmascope.taps.survey.PipeHead;
import org.rdmascope.taps.survey.Subject;
import org.rdmascope.taps.survey.Survey;
import org.rdmascope.text.Words;

/**
 * Opens one capture or several for the engine. Those that hold the same packets are found and their clocks aligned, so that
 * the copies of a packet come close together. All others are merged by their own times, and the files of one tap follow one another.
 */
public final class CaptureSet {
    /** While reading on past the heads, the survey is asked this often whether it knows enough. */
    static final int ASK_EVERY = 1 << 15;

    /** The files of one lane. A pipe is surveyed by its head. */
    private record Member(List<CaptureFile> surveyed, List<CaptureFile> read, List<PipeHead> pipes) {
        static Member of(List<CaptureFile> ring, int pipes) {
            if (ring.size() > 1 || !ring.get(0).isPipe()) {
                return new Member(ring, ring, List.of());
            }
            PipeHead pipe = new PipeHead(ring.get(0), pipes);
            return new Member(List.of(pipe.head()), List.of(pipe.whole()), List.of(pipe));
        }

        static Member joined(List<Member> run) {
            return new Member(
                    run.stream().flatMap(member -> member.surveyed.stream()).toList(),
                    run.stream().flatMap(member -> member.read.stream()).toList(),
                    run.stream().flatMap(member -> member.pipes.stream()).toList());
        }

        Optional<PipeHead> cutPipe() {
            return pipes.stream().filter(PipeHead::isCut).findFirst();
        }
    }

    private final Survey survey;
    private final Map<Subject, Member> members = new LinkedHashMap<>();

    private CaptureSet(List<Member> lanes, Set<Integer> rocePorts) {
        survey = new Survey(rocePorts, Math.max(1, lanes.size()));
        lanes.forEach(
                member -> members.put(survey.add(new Lane(member.read().get(0).name())), member));
        if (lanes.size() > 1) {
            members.keySet().forEach(subject -> read(subject, Survey.HEAD, () -> false));
            members.keySet().forEach(subject -> read(subject, Long.MAX_VALUE, survey::isComplete));
        }
    }

    /**
     * Its errors do not name the file.
     *
     * @param rocePorts the UDP ports that carry RoCEv2 besides 4791
     */
    public static FrameSource alone(CaptureFile file, Set<Integer> rocePorts) throws IOException {
        return OneFile.open(file, rocePorts);
    }

    /** A damaged file costs only its own rest: its failure, which names it, is thrown after the last frame of all. */
    public static FrameSource together(List<CaptureFile> files, Set<Integer> rocePorts) throws IOException {
        int pipes = (int) files.stream().filter(CaptureFile::isPipe).count();
        CaptureSet set = new CaptureSet(
                Ring.find(files).stream().map(ring -> Member.of(ring, pipes)).toList(), rocePorts);
        List<Member> taps = set.byTap();
        return (taps.size() == set.members.size() ? set : new CaptureSet(taps, rocePorts)).aligned();
    }

    /** Joins the lanes that follow one another. */
    private List<Member> byTap() {
        members.keySet().forEach(subject -> read(subject, Long.MAX_VALUE, () -> !survey.mayBeContinued(subject)));
        return survey
                .runs(subject -> subject.hasEnded() && member(subject).cutPipe().isEmpty())
                .stream()
                .map(run -> Member.joined(run.stream().map(this::member).toList()))
                .toList();
    }

    private Member member(Subject subject) {
        return Objects.requireNonNull(members.get(subject));
    }

    private FrameSource aligned() throws CaptureException {
        survey.align(true);
        List<JoinedFiles.Part> parts = new ArrayList<>();
        for (Subject subject : members.keySet()) {
            Lane lane = subject.lane();
            PipeHead pipe = member(subject).cutPipe().orElse(null);
            if (pipe != null && members.size() > 1 && !lane.shares()) {
                throw new CaptureException(pipe.head().name()
                        + ": cannot be aligned with the other captures. A pipe can be read only once, and its first "
                        + Words.size(pipe.limit()) + " share no packet with them. Save it to a file first");
            }
            parts.add(new JoinedFiles.Part(lane, new Ring(member(subject).read()), subject.firstTime()));
        }
        return new JoinedFiles(parts, true);
    }

    private void read(Subject subject, long most, BooleanSupplier knowsEnough) {
        if (subject.hasEnded() || knowsEnough.getAsBoolean()) {
            return;
        }
        Frame frame = new Frame();
        boolean knewEnough = false;
        try (FrameSource source = new Ring(member(subject).surveyed())) {
            for (long known = subject.frames(); source.next(frame); ) {
                if (frame.number > known) {
                    survey.read(subject, frame);
                }
                if (frame.number == most) {
                    return;
                }
                if (frame.number % ASK_EVERY == 0) {
                    // One round more shows whether the match was only this file's end repeated in the next.
                    if (knewEnough) {
                        return;
                    }
                    knewEnough = knowsEnough.getAsBoolean();
                }
            }
            subject.end();
        } catch (IOException e) {
            subject.end(); // It fails again in its turn, and is reported then.
        }
    }
}
