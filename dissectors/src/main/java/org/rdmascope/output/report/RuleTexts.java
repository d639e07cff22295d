package org.rdmascope.output.report;

import java.util.stream.Stream;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.model.rule.Area;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.text.Words;

/** The rules' own words, for {@code rdmascope explain} and for the manual. */
public final class RuleTexts {
    private RuleTexts() {}

    public static String explain(Rule rule, boolean colour) {
        TextPage page = new TextPage(colour);
        page.heading(rule.id() + ": " + rule.title());
        page.line(new Line("Meaning", rule.explanation()));
        page.line(new Line("Next", rule.advice()));
        return page.toString();
    }

    public static String list(boolean colour) {
        TextPage page = new TextPage(colour);
        for (Area area : Area.values()) {
            page.heading(area.title());
            in(area).forEach(rule ->
                    page.row(rule.id() + " ".repeat(Math.max(1, 28 - rule.id().length())) + rule.title()));
        }
        return page.toString();
    }

    public static String markdown() {
        StringBuilder page = new StringBuilder("""
                # Findings

                This page is generated from the rules: `./rdmascope explain --markdown > docs/findings.md`.
                `rdmascope explain ID` prints one entry. [Diagnosis](diagnosis.md) says how to read and use findings.
                """);
        for (Area area : Area.values()) {
            page.append("\n## ").append(area.title()).append('\n');
            in(area).forEach(rule -> page.append("\n### `" + rule.id() + "`\n\n**" + rule.title() + ".** "
                    + rule.explanation() + "\n\nNext: " + rule.advice() + "\n"));
        }
        page.append(
                "\n## Rules of the protocols\n\nThe values of a finding's key `rule`. [Conformance](conformance.md) says how they are judged.\n\n| Rule | What is due | If the peer lets it pass | Source |\n|---|---|---|---|\n");
        for (Breach rule : Breach.values()) {
            page.append("| `" + rule.id() + "` | " + rule.statement + " | " + Words.of(rule.effect.severity) + " | "
                    + rule.source + " |\n");
        }
        return page.toString();
    }

    private static Stream<Rule> in(Area area) {
        return Rules.all().stream().filter(rule -> rule.area() == area);
    }
}
