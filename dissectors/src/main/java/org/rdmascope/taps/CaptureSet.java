package org.rdmascope.taps;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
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
 * the copies of a packet come close together. All others are merged by their own times, and a ring's files follow one another.
 */
public final class CaptureSet {
    /** While reading on past the heads, the survey is asked this often whether it knows enough. */
    static final int ASK_EVERY = 1 << 15;

    private record Member(
            List<CaptureFile> surveyed,
            List<CaptureFile> read,
            Subject subject,
            @Nullable PipeHead pipe) {}

    private CaptureSet() {}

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
        List<List<CaptureFile>> rings = Ring.find(files);
        Survey survey = new Survey(rocePorts, Math.max(1, rings.size()));
        int pipes = (int) files.stream().filter(CaptureFile::isPipe).count();
        List<Member> members = new ArrayList<>();
        for (List<CaptureFile> ring : rings) {
            Subject subject = survey.add(new Lane(ring.get(0).name()));
            PipeHead pipe = ring.size() == 1 && ring.get(0).isPipe() ? new PipeHead(ring.get(0), pipes) : null;
            members.add(
                    pipe == null
                            ? new Member(ring, ring, subject, null)
                            : new Member(List.of(pipe.head()), List.of(pipe.whole()), subject, pipe));
        }
        if (members.size() > 1) {
            survey(survey, members);
        }
        return new JoinedFiles(
                members.stream()
                        .map(member -> new JoinedFiles.Part(
                                member.subject().lane(),
                                new Ring(member.read()),
                                member.subject().firstTime()))
                        .toList(),
                true);
    }

    private static void survey(Survey survey, List<Member> members) throws CaptureException {
        for (Member member : members) {
            read(survey, member, Survey.HEAD);
        }
        for (Member member : members) {
            if (!member.subject().hasEnded() && !survey.isComplete()) {
                read(survey, member, Long.MAX_VALUE);
            }
        }
        survey.align(true);
        for (Member member : members) {
            PipeHead pipe = member.pipe();
            Lane lane = member.subject().lane();
            if (pipe != null && pipe.isCut() && !lane.shares()) {
                throw new CaptureException(lane.name()
                        + ": cannot be aligned with the other captures. A pipe can be read only once, and its first "
                        + Words.size(pipe.limit()) + " share no packet with them. Save it to a file first");
            }
        }
    }

    private static void read(Survey survey, Member member, long most) {
        Subject subject = member.subject();
        Frame frame = new Frame();
        boolean wasComplete = false;
        try (FrameSource source = new Ring(member.surveyed())) {
            for (long known = subject.frames(); source.next(frame); ) {
                if (frame.number > known) {
                    survey.read(subject, frame);
                }
                if (frame.number == most) {
                    return;
                }
                if (frame.number % ASK_EVERY == 0) {
                    // One round more shows whether the match was only this file's end repeated in the next.
                    if (wasComplete) {
                        return;
                    }
                    wasComplete = survey.isComplete();
                }
            }
            subject.end();
        } catch (IOException e) {
            subject.end(); // It fails again in its turn, and is reported then.
        }
    }
}
