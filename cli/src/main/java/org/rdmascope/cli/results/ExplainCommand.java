package org.rdmascope.cli.results;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.CaptureFlags;
import org.rdmascope.cli.input.Input;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.engine.Engine;
import org.rdmascope.model.Bus;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.output.report.FrameStory;
import org.rdmascope.output.report.RuleTexts;
import org.rdmascope.text.Words;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        description =
                "Say what a finding means and what to check next; with no id, list them all. With --frame, draw the command, operations, keys and findings that a frame is part of.",
        footerHeading = "%nExamples:%n",
        footer = {"  rdmascope explain receiver-not-ready", "  rdmascope explain capture.pcap --frame 120"})
public final class ExplainCommand extends Subcommand {
    @Parameters(
            paramLabel = "ID|CAPTURE",
            arity = "0..*",
            description = "The id of a finding, or the name of a rule; with --frame, the capture.")
    List<String> subjects = new ArrayList<>();

    @Option(names = "--frame", paramLabel = "N", description = "The frame to explain.")
    @Nullable
    Long frame;

    @Option(names = "--markdown", description = "Print the manual's page of all findings.")
    boolean markdown;

    @Mixin
    Input input = new Input();

    @Override
    public int run(Console console) throws IOException {
        if (frame != null) {
            explainFrame(console, frame);
        } else if (subjects.isEmpty()) {
            console.print(markdown ? RuleTexts.markdown() : RuleTexts.list(console.isTerminal()));
        } else {
            String id = String.join(" ", subjects);
            console.print(Rules.withId(id)
                    .map(rule -> RuleTexts.explain(rule, console.isTerminal()))
                    .or(() -> Breach.named(id).map(rule -> rule.inWords() + "\n"))
                    .orElseThrow(() -> new UsageException("no finding has the id '" + id
                            + "'; 'rdmascope explain' lists them, and a capture needs --frame")));
        }
        return ExitStatus.OK;
    }

    private void explainFrame(Console console, long number) throws IOException {
        if (subjects.isEmpty() || number < 1) {
            throw new UsageException("--frame needs a capture, and a frame's number from 1");
        }
        FrameStory story = new FrameStory(number);
        Bus results = new Bus();
        story.watch(results);
        try (Reading reading = new CaptureFlags().openForAnalysis(console, input, subjects)) {
            reading.run(new Engine(input.options(), results, null), now -> {});
        } finally {
            if (story.frames() >= number) {
                console.print(story.text(console.isTerminal()));
            }
        }
        if (story.frames() < number) {
            throw new UsageException("the capture has only " + Words.count(story.frames(), "frame"));
        }
    }
}
