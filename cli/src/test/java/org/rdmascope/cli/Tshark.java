package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.rdmascope.testing.Samples;

/** Runs the real tshark. */
final class Tshark {
    private Tshark() {}

    static List<String> lines(List<String> arguments) throws Exception {
        return run("tshark", arguments.toArray());
    }

    /** Or another of Wireshark's programs. */
    static List<String> run(String program, Object... words) throws Exception {
        Samples.needProgram(program);
        List<String> arguments = Stream.of(words).map(String::valueOf).toList();
        Process process = new ProcessBuilder(
                        Stream.concat(Stream.of(program), arguments.stream()).toList())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor())
                .as("%s's status for %s", program, arguments)
                .isZero();
        return out.lines().toList();
    }

    /** Holds two outputs of {@code -T fields} equal wherever tshark has a value, and returns the fields that had one. */
    static Set<String> assertSameFields(List<String> names, List<String> theirs, List<String> ours) {
        assertThat(ours).hasSameSizeAs(theirs);
        Set<String> compared = new HashSet<>();
        Map<String, String> differences = new TreeMap<>();
        for (int row = 0; row < theirs.size(); row++) {
            String[] their = theirs.get(row).split("\t", -1);
            String[] our = ours.get(row).split("\t", -1);
            for (int column = 0; column < names.size(); column++) {
                if (!their[column].isEmpty()) {
                    compared.add(names.get(column));
                    if (!their[column].equals(our[column])) {
                        differences.putIfAbsent(
                                names.get(column), "frame " + (row + 1) + ": " + our[column] + " for " + their[column]);
                    }
                }
            }
        }
        assertThat(differences).isEmpty();
        return compared;
    }
}
