package org.rdmascope.analysis.keys;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Step;
import org.rdmascope.transport.event.Operation;

/** The steps of one chain so far. Most chains have one run of equal steps at a time, which is kept without any object. */
@SuppressWarnings("EnumOrdinal") // An index into an array of this class's own.
final class Steps {
    /** After this many, steps fold into the latest of their kind even if others came between. */
    private static final int MAX_STEPS = 24;

    private @Nullable List<Step> earlier;

    /** Null if there is no open run. */
    private Step.@Nullable Kind kind;

    private boolean hasRead;
    private long firstFrame;
    private long firstTime;
    private long lastFrame;
    private long lastTime;
    private long count;
    private long bytes;

    /** By kind, what is still to be added to an earlier step. Null unless steps are being folded. */
    private @Nullable Fold @Nullable [] folds;

    /** A long-lived key is read and written in turn millions of times. */
    private static final class Fold {
        final int step;
        long frame;
        long time;
        long count;
        long bytes;

        Fold(int step) {
            this.step = step;
        }
    }

    void seen(Step.Kind next, long frame, long time, long length) {
        if (next != kind) {
            Fold fold = folds == null ? null : folds[next.ordinal()];
            fold = fold != null || isEmpty() ? fold : foldInto(next);
            if (fold != null) {
                fold.frame = frame;
                fold.time = time;
                fold.count++;
                fold.bytes += Math.max(0, length);
                return;
            }
            kind = next;
            hasRead |= next == Step.Kind.READ;
            firstFrame = frame;
            firstTime = time;
            count = 0;
            bytes = 0;
        }
        lastFrame = frame;
        lastTime = time;
        count++;
        bytes += Math.max(0, length);
    }

    private boolean isEmpty() {
        return kind == null && earlier == null;
    }

    /** Null if a new step has to begin. */
    private @Nullable Fold foldInto(Step.Kind next) {
        List<Step> steps = endRun();
        for (int i = steps.size() - 1; i >= 0; i--) {
            if (steps.get(i).kind() == next && (!steps.get(i).refused() || steps.size() >= 2 * MAX_STEPS)) {
                folds = folds != null ? folds : new Fold[Step.Kind.values().length];
                folds[next.ordinal()] = new Fold(i);
                return folds[next.ordinal()];
            }
            if (steps.size() < MAX_STEPS) {
                break;
            }
        }
        endFolds(steps);
        return null;
    }

    /** The list itself, to read or to change. */
    List<Step> all() {
        List<Step> steps = endRun();
        endFolds(steps);
        return steps;
    }

    /** Left in an old object, even a dead one, the list would be copied by the next young collection. */
    void drop() {
        earlier = null;
    }

    int count() {
        return (earlier == null ? 0 : earlier.size()) + (kind == null ? 0 : 1);
    }

    boolean hasRead() {
        return hasRead;
    }

    Steps copy() {
        List<Step> steps = new ArrayList<>(earlier == null ? List.of() : earlier);
        addRun(steps);
        addFolds(steps);
        Steps copy = new Steps();
        copy.earlier = steps;
        return copy;
    }

    private void endFolds(List<Step> steps) {
        addFolds(steps);
        folds = null;
    }

    private void addFolds(List<Step> steps) {
        for (int i = 0; folds != null && i < folds.length; i++) {
            Fold fold = folds[i];
            if (fold != null) {
                Moment end = new Moment(fold.frame, fold.time);
                steps.set(fold.step, steps.get(fold.step).continuedTo(end, fold.count, fold.bytes));
            }
        }
    }

    private List<Step> endRun() {
        List<Step> steps = earlier != null ? earlier : new ArrayList<>(4);
        earlier = steps;
        addRun(steps);
        kind = null;
        return steps;
    }

    private void addRun(List<Step> steps) {
        if (kind != null) {
            Moment first = new Moment(firstFrame, firstTime);
            steps.add(new Step(
                    kind,
                    Step.Evidence.SEEN,
                    null,
                    first,
                    count == 1 ? first : new Moment(lastFrame, lastTime),
                    count,
                    bytes,
                    false));
        }
    }

    static Step.Kind kindOf(Operation access) {
        return access.kind == OperationKind.READ
                ? Step.Kind.READ
                : access.kind.isAtomic() ? Step.Kind.ATOMIC : Step.Kind.WRITE;
    }

    /**
     * Cuts the run that holds a refused access into those before it, itself, and those that were sent after it.
     *
     * @param unfinished the accesses whose fate was open, in order
     * @param lastFinished the start of the last one whose fate is known
     */
    void setApart(Operation refused, Collection<Operation> unfinished, Moment lastFinished) {
        List<Step> steps = all();
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step run = steps.get(i);
            if (run.kind() == kindOf(refused) && !run.refused() && run.holds(refused.firstFrame)) {
                steps.remove(i);
                steps.addAll(i, parts(run, refused, unfinished, lastFinished));
                return;
            }
        }
    }

    private static List<Step> parts(
            Step run, Operation refused, Collection<Operation> unfinished, Moment lastFinished) {
        Moment before = lastFinished.frame() <= refused.firstFrame ? lastFinished : Moment.NONE;
        Step after = null;
        boolean passed = false;
        for (Operation access : unfinished) {
            if (access == refused) {
                passed = true;
                continue;
            }
            if (kindOf(access) != run.kind() || !run.holds(access.firstFrame)) {
                continue;
            }
            if (passed) {
                after = after == null
                        ? single(access)
                        : after.continuedTo(start(access), 1, Math.max(0, access.length));
            } else {
                before = start(access);
            }
        }
        Step itself = single(refused).asRefused();
        long count = run.count() - 1 - (after == null ? 0 : after.count());
        long bytes = run.bytes() - itself.bytes() - (after == null ? 0 : after.bytes());
        List<Step> parts = new ArrayList<>();
        if (count > 0) {
            Moment last = run.holds(before.frame()) ? before : run.first();
            parts.add(new Step(run.kind(), run.evidence(), null, run.first(), last, count, bytes, false));
        }
        parts.add(itself);
        if (after != null) {
            parts.add(after);
        }
        return parts;
    }

    private static Moment start(Operation access) {
        return new Moment(access.firstFrame, access.firstTime);
    }

    private static Step single(Operation access) {
        return Step.seen(kindOf(access), start(access), start(access), Math.max(0, access.length));
    }
}
