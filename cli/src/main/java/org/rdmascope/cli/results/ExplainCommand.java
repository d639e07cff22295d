package org.rdmascope.cli.results;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Subcommand;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.output.report.RuleTexts;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        description = "Say what a finding means and what to check next; with no id, list them all.",
        footerHeading = "%nExample:%n",
        footer = "  rdmascope explain receiver-not-ready")
public final class ExplainCommand extends Subcommand {
    @Parameters(paramLabel = "ID", arity = "0..1", description = "The id of a finding.")
    @Nullable
    String id;

    @Option(names = "--markdown", description = "Print the manual's page of all findings.")
    boolean markdown;

    @Override
    public int run(Console console) throws IOException {
        if (id == null) {
            console.print(markdown ? RuleTexts.markdown() : RuleTexts.list(console.isTerminal()));
        } else {
            Rule rule = Rule.withId(id)
                    .orElseThrow(() ->
                            new UsageException("no finding has the id '" + id + "'; 'rdmascope explain' lists them"));
            console.print(RuleTexts.explain(rule, console.isTerminal()));
        }
        return ExitStatus.OK;
    }
}
