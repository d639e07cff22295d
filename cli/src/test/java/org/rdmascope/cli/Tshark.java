package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
}
