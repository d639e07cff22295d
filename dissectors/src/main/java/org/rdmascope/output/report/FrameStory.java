package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.CommandStep;
import org.rdmascope.model.Finding;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.Step;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/** Everything that one frame is a part of: its command drawn whole, its operations, the lives of their keys, and its findings. */
public final class FrameStory {
    private static final int MOST_OF_A_KIND = 32;

    private final long frame;
    private final List<CommandResult> commands = new ArrayList<>();
    private final List<OperationResult> operations = new ArrayList<>();
    private final List<ChainResult> chains = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private long frames;

    public FrameStory(long frame) {
        this.frame = frame;
    }

    public void watch(Bus results) {
        results.on(
                        CommandResult.class,
                        command -> keep(
                                commands,
                                command,
                                command.frames().contains(frame)
                                        || command.steps().stream().anyMatch(this::isAt)))
                .on(
                        OperationResult.class,
                        operation -> keep(
                                operations,
                                operation,
                                operation.frames().contains(frame) || Objects.equals(frame, operation.responseFrame())))
                .on(ChainResult.class, chain -> keep(chains, chain, concerns(chain)))
                .on(
                        Finding.class,
                        finding -> keep(findings, finding, finding.frames().contains(frame)))
                .on(CaptureResult.class, capture -> frames = capture.frames());
    }

    private boolean isAt(CommandStep step) {
        return (step.acknowledged() != null && step.acknowledged().frame() == frame)
                || step.first().frame() == frame;
    }

    private boolean concerns(ChainResult chain) {
        boolean isOfOperation = operations.stream().anyMatch(operation -> Objects.equals(chain.key(), operation.key()));
        return chain.steps().stream()
                .anyMatch(step -> step.first().frame() == frame
                        || step.last().frame() == frame
                        || (isOfOperation
                                && step.first().frame() < frame
                                && frame < step.last().frame()));
    }

    private static <T> void keep(List<T> kept, T result, boolean fits) {
        if (fits && kept.size() < MOST_OF_A_KIND) {
            kept.add(result);
        }
    }

    /** How many frames the capture has. */
    public long frames() {
        return frames;
    }

    public String text(boolean colour) {
        TextPage page = new TextPage(colour);
        page.heading("Frame " + frame);
        for (Finding finding : findings) {
            page.blank();
            page.heading(finding.severity(), ReportLines.heading(finding));
            page.paragraph(finding.summary());
            page.line(new Line(
                    "Frames", finding.frames().stream().map(String::valueOf).collect(Collectors.joining(", "))));
            ReportLines.details(finding).forEach(page::line);
            page.line(new Line("Meaning", finding.rule().explanation()));
            page.line(new Line("Next", finding.advice()));
        }
        for (CommandResult command : commands) {
            page.blank();
            page.heading(CommandStory.heading(command));
            CommandStory.lines(command).forEach(page::line);
            page.blank();
            page.grid(CommandStory.steps(command));
        }
        for (OperationResult operation : operations) {
            page.blank();
            operation(page, operation);
        }
        for (ChainResult chain : chains) {
            page.blank();
            page.heading("Key " + Hex.key(chain.key()) + " of " + chain.owner() + " on connection " + chain.connection()
                    + ", " + Words.of(chain.role()));
            page.paragraph(chain.steps().stream().map(Step::inWords).collect(Collectors.joining(" > ")));
        }
        page.blank();
        page.paragraph(
                findings.size() + commands.size() + operations.size() + chains.size() == 0
                        ? "It is part of no command, operation, key or finding. -V shows its fields."
                        : "Steps in [brackets] send no packet and are inferred; #N is a frame.");
        return page.toString();
    }

    private static void operation(TextPage page, OperationResult operation) {
        page.heading(operation.kind().word().toUpperCase(Locale.ROOT)
                + (operation.length() == null ? "" : " of " + Words.size(operation.length())) + " from "
                + operation.from() + " on connection " + operation.connection() + ": " + Words.of(operation.status()));
        if (operation.key() != null && operation.address() != null) {
            page.line(
                    new Line("Memory", "key " + Hex.key(operation.key()) + " at " + Hex.address(operation.address())));
        }
        page.line(new Line(
                "Frames",
                operation.frames()
                        + (operation.resentPackets() == 0
                                ? ""
                                : ", with " + Words.count(operation.resentPackets(), "resend"))));
        Long latency = operation.latency();
        if (latency != null) {
            page.line(new Line("Answered", "#" + operation.responseFrame() + ", after " + Words.duration(latency)));
        }
    }
}
