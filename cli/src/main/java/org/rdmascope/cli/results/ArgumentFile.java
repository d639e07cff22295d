package org.rdmascope.cli.results;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.source.file.FileErrors;

/** The arguments in an {@code @file}. picocli's own reader drops backslashes, which silently changes a regular expression. */
final class ArgumentFile {
    private static final Pattern QUOTED = Pattern.compile("'([^']*+)'|\"([^\"]*+)\"");

    /** A comment, an argument, or a quote that nothing closes. */
    private static final Pattern PIECE =
            Pattern.compile("#.*|(?<argument>(?:'[^']*+'|\"[^\"]*+\"|[^\\h'\"]++)++)|(?<open>['\"])");

    private ArgumentFile() {}

    static List<String> read(Path file) {
        List<String> arguments = new ArrayList<>();
        List<String> lines = lines(file);
        for (int i = 0; i < lines.size(); i++) {
            Matcher piece = PIECE.matcher(lines.get(i));
            while (piece.find()) {
                if (piece.group("open") != null) {
                    throw new UsageException(file + ", line " + (i + 1)
                            + ": a quote is never closed; keep each expectation on one line");
                }
                String argument = piece.group("argument");
                // A lone backslash ends a line that was copied from a shell script.
                if (argument != null && !argument.equals("\\")) {
                    arguments.add(QUOTED.matcher(argument).replaceAll("$1$2"));
                }
            }
        }
        if (arguments.isEmpty()) {
            throw new UsageException(file + " holds no expectation");
        }
        return arguments;
    }

    private static List<String> lines(Path file) {
        try {
            return Files.readString(file).replace("\ufeff", "").lines().toList();
        } catch (IOException e) {
            String reason = e instanceof CharacterCodingException
                    ? "save the file as UTF-8"
                    : e instanceof NoSuchFileException ? "no such file" : FileErrors.reason(e);
            throw new UsageException("cannot read the expectations in '" + file + "': " + reason);
        }
    }
}
