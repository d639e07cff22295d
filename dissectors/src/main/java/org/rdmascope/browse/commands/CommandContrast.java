package org.rdmascope.browse.commands;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.rdmascope.browse.RowLog;
import org.rdmascope.browse.SpecimenLog;
import org.rdmascope.diagnosis.contrast.Distinction;
import org.rdmascope.diagnosis.contrast.Sample;
import org.rdmascope.diagnosis.contrast.Specimen;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.output.stats.CommandGroup;
import org.rdmascope.text.Words;

/**
 * Chosen commands against the rest: the others that the search keeps or, if it keeps no other, all others.
 *
 * @param ids of the chosen
 * @param meanwhile how many of the rest ran from the first of the chosen to the end of the last
 * @param areAllOpen whether none of the chosen has ended, so that the engine has not described them yet
 */
public record CommandContrast(
        BitSet ids, Group chosen, Group rest, long meanwhile, boolean areAllOpen, Distinction distinction) {
    private static final int SAMPLE = 1024;
    private static final TimeSpan EVER = new TimeSpan(Long.MIN_VALUE, Long.MAX_VALUE);

    /** The figures are of an even sample if the group is large. */
    public record Group(long count, CommandGroup figures) {
        public boolean isSample() {
            return figures.count() < count;
        }
    }

    private static final class Gathering {
        final Sample<Long> places = new Sample<>(SAMPLE);
        long count;

        void add(CommandIndex.Entry entry) {
            places.offer(entry.place());
            count++;
        }

        List<CommandResult> read(RowLog<CommandResult> log) throws IOException {
            RowLog<CommandResult>.Reader reader = log.reader();
            List<CommandResult> commands = new ArrayList<>();
            for (long place : places.items()) {
                if (place < log.size()) {
                    commands.add(reader.get(place).value());
                }
            }
            return commands;
        }

        Group group(List<CommandResult> sample) {
            return new Group(count, CommandGroup.of(sample));
        }
    }

    /** Interrupting the thread stops it. */
    public static CommandContrast of(CommandIndex index, SpecimenLog specimens, Choice choice) throws IOException {
        BitSet ids = new BitSet();
        Gathering chosen = new Gathering();
        LongSummaryStatistics times = new LongSummaryStatistics();
        AtomicBoolean othersMatch = new AtomicBoolean();
        index.scan(EVER, entry -> {
            if (choice.holds.test(entry)) {
                ids.set((int) entry.id());
                chosen.add(entry);
                times.accept(entry.from());
                times.accept(entry.to());
            } else if (entry.matches()) {
                othersMatch.setPlain(true);
            }
        });
        Gathering rest = new Gathering();
        Gathering meanwhile = new Gathering();
        index.scan(EVER, entry -> {
            if (!ids.get((int) entry.id()) && (entry.matches() || !othersMatch.getPlain())) {
                rest.add(entry);
                if (entry.from() >= times.getMin() && entry.to() <= times.getMax()) {
                    meanwhile.add(entry);
                }
            }
        });
        List<CommandResult> some = chosen.read(index.log);
        List<CommandResult> others = rest.read(index.log);
        List<Specimen> subject = specimens.of(some);
        if (subject.isEmpty()) {
            return new CommandContrast(
                    ids, chosen.group(some), rest.group(others), meanwhile.count, true, Distinction.NONE);
        }
        Distinction found = Distinction.among(subject, specimens.of(meanwhile.read(index.log)));
        if (found.shares().isEmpty()) {
            found = Distinction.between(subject, specimens.of(others));
        }
        return new CommandContrast(ids, chosen.group(some), rest.group(others), meanwhile.count, false, found);
    }

    /** The answer as a sentence, which may quote packets. */
    public String words() {
        boolean isOne = chosen.count == 1;
        if (chosen.count == 0 || rest.count == 0) {
            return chosen.count == 0
                    ? "No command is chosen."
                    : "Every command is chosen, so there are no others to compare them with.";
        }
        if (!distinction.shares().isEmpty()) {
            boolean all = distinction.shares().stream().allMatch(share -> share.ofChosen() == 1);
            return distinction.shares().stream()
                    .map(share -> share.phrase().words())
                    .collect(Collectors.joining(" and ", isOne ? "It is " : all ? "They are " : "Most are ", "."));
        }
        if (areAllOpen) {
            return "Only commands that have ended can be compared. Choose again later, or after Stop.";
        }
        return isOne
                ? "One command is too few to tell. Choose more that are like it."
                : meanwhile == 0
                        ? "Only their time sets them apart: no other command came and went meanwhile."
                        : "Nothing that the wire shows of them sets them apart by more than chance.";
    }

    /** What the answer rests on; empty if there is none. */
    public String basis() {
        if (distinction.shares().isEmpty()) {
            return "";
        }
        return (distinction.isBeyondChance()
                        ? "Compared with the " + Words.count(meanwhile, "command")
                                + " that ran meanwhile, this is more than chance."
                        : "Too few ran side by side to rule out chance.")
                + (chosen.isSample() || (distinction.isBeyondChance() ? meanwhile : rest.count) >= SAMPLE
                        ? " The shares are of an even sample."
                        : "");
    }
}
