package org.rdmascope.grammar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.grammar.compile.GrammarCache;
import org.rdmascope.grammar.compile.KaitaiCompiler;
import org.rdmascope.testing.Samples;
import org.rdmascope.wire.Field;

class LoadingTest {
    private static final String HEAD = "meta:\n  id: mine\n  imports: [part]\nseq:\n";
    private static final String GOOD = HEAD + "  - {id: inner, type: part}\n";
    private static final String PART = "meta:\n  id: part\nseq:\n  - id: first\n    type: u1\n";

    @TempDir
    Path folder;

    private final List<String> notices = new ArrayList<>();

    private List<String> load(Path home) throws IOException {
        return new GrammarLoader(new KaitaiCompiler(home), new GrammarCache(folder.resolve("cache"), notices::add))
                .load(List.of(folder.resolve("mine.ksy"))).get(0).fields().stream()
                        .map(Field::name)
                        .toList();
    }

    private List<String> load(String mine, String part) throws IOException {
        Files.writeString(folder.resolve("mine.ksy"), mine);
        Files.writeString(folder.resolve("part.ksy"), part);
        return load(Samples.ROOT);
    }

    private void refuses(String mine, String part, String message) {
        assertThatThrownBy(() -> load(mine, part))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith(folder + "/" + message);
    }

    @Test
    void aMistakeHasItsFileLineAndReason() {
        refuses(HEAD + "\t- id: a\n", PART, "mine.ksy:5: found character");
        refuses("", PART, "mine.ksy:1: a grammar needs a meta section");
        refuses(GOOD.replace("[part]", "[absent]"), PART, "mine.ksy:3: there is no " + folder + "/absent.ksy");
        refuses(GOOD.replace("mine", "iser"), PART, "mine.ksy:2: iser is a built-in protocol");
        refuses(GOOD.replace("mine", "not"), PART, "mine.ksy:2: not is a word of the filter language");
        refuses(HEAD + "  - {id: a, size: 1, process: my_cipher}\n", PART, "mine.ksy:5: process may be");
        refuses(GOOD + "  - id: b\n    size: nothing\n", PART, "mine.ksy:7: unable to access 'nothing'");
        refuses(GOOD, PART.replace("u1", "u3"), "part.ksy:5: unable to find type 'u3'");
        refuses(
                GOOD + "  - {id: b, type: u1, repeat: until, repeat-until: 'false'}\n",
                PART,
                "mine.ksy:6: the Java that Kaitai Struct made");
        refuses(GOOD + "params:\n  - {id: version, type: u1}\n", PART, "mine.ksy:7: the top level may have");
    }

    /** Whether it loads where no compiler can run. */
    private boolean isCached() throws IOException {
        Path home = folder.resolve("home");
        Files.writeString(Files.createDirectories(home.resolve("ksy/target")).resolve("compiler.classpath"), "nothing");
        try {
            return !load(home).isEmpty();
        } catch (IOException e) {
            assertThat(e).hasMessageStartingWith("kaitai-struct-compiler failed");
            return false;
        }
    }

    @Test
    void theCacheGivesOnlyWhatIsWholePrivateAndOfTheSameContent() throws IOException {
        Files.writeString(folder.resolve("mine.ksy"), "\ufeff" + GOOD.replace("\n", "\r\n"), StandardCharsets.UTF_16LE);
        Path part = Files.writeString(folder.resolve("part.ksy"), PART);
        Supplier<List<String>> run = () -> {
            try {
                return load(Samples.ROOT);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        CompletableFuture<List<String>> other = CompletableFuture.supplyAsync(run);
        assertThat(run.get())
                .containsExactly("mine", "mine.inner", "mine.inner.first")
                .isEqualTo(other.join());
        Path cache = folder.resolve("cache");
        assertThat(cache.toFile().list()).hasSize(1);
        Path entry = cache.resolve(cache.toFile().list()[0]);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache)))
                .isEqualTo("rwx------");
        assertThat(isCached()).isTrue();

        Files.writeString(part, PART.replace("first", "other"));
        assertThat(isCached()).isFalse();
        Files.writeString(part, PART);

        Files.setPosixFilePermissions(entry, PosixFilePermissions.fromString("rw-rw----"));
        assertThat(isCached()).isFalse();
        Files.setPosixFilePermissions(entry, PosixFilePermissions.fromString("rw-------"));
        assertThat(notices).isEmpty();
        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwx---rwx"));
        assertThat(isCached()).isFalse();
        assertThat(notices).singleElement().asString().endsWith("others can write to it");
        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwx------"));

        byte[] whole = Files.readAllBytes(entry);
        Files.write(entry, Arrays.copyOf(whole, whole.length - 3));
        assertThat(isCached()).isFalse();
        load(Samples.ROOT);
        assertThat(isCached()).isTrue();
    }
}
