package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rdmascope.output.table.Table;
import org.rdmascope.output.table.Tables;
import org.rdmascope.testing.Samples;

class DocsTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Samples.ROOT.resolve("docs"))) {
            return docs.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }

    @Test
    void theReadmeNamesEveryPageAndEveryLinkLeadsSomewhere() throws IOException {
        Path readme = Samples.ROOT.resolve("README.md");
        for (Path page : pages()) {
            assertThat(readme).content(UTF_8).contains("(docs/" + page.getFileName() + ")");
        }
        for (Path page : Stream.concat(Stream.of(readme), pages().stream()).toList()) {
            LINK.matcher(Files.readString(page))
                    .results()
                    .forEach(link ->
                            assertThat(page.resolveSibling(link.group(1))).exists());
        }
    }

    @Test
    void theReadmesVerdictIsTheRealOne() throws IOException {
        String readme = Files.readString(Samples.ROOT.resolve("README.md"));
        int start = readme.indexOf("```text\n") + 8;
        assertThat(Run.of("analyze", Samples.named("rxe-rnr-exhausted")).out())
                .contains(readme.substring(start, readme.indexOf("```", start)));
    }

    @Test
    void everyKeyOfTheTablesIsDocumented() throws IOException {
        String page = Files.readString(Samples.ROOT.resolve("docs/tables.md"));
        for (Table<?> table : Stream.of(Tables.values()).map(Tables::table).toList()) {
            String section = page.substring(page.indexOf("## " + table.name())).split("\n## ", -1)[0];
            table.columns()
                    .forEach(column -> assertThat(section)
                            .containsPattern("[`.]" + column.key().replaceAll(".*\\.", "") + "`"));
        }
    }
}
