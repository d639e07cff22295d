package org.rdmascope.gui.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.packet.fields.TimeFormat;

class SettingsFileTest {
    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("settings.json");
    }

    /** The stored file is what version 1 wrote. It must never be edited to make this pass. */
    @Test
    void aVersion1FileOpens() throws IOException {
        try (InputStream stored = getClass().getResourceAsStream("version-1.json")) {
            Files.copy(stored, file());
        }
        SettingsFile.Loaded loaded = new SettingsFile(file()).load();
        Settings settings = loaded.settings();
        assertEquals("", loaded.notice());
        assertEquals(Settings.Theme.DARK, settings.theme());
        assertEquals(TimeFormat.UTC_DATE, settings.timeFormat());
        assertFalse(settings.colouring());
        assertThat(settings.colourRules())
                .containsExactly(new ColourRule("Slow", "rdma.latency > 0.001", ColourRule.Colour.ORANGE));
        assertThat(new Preferences(settings).allColourRules())
                .startsWith(settings.colourRules().get(0))
                .endsWith(ColourRule.STANDARD.toArray(ColourRule[]::new));
        assertThat(settings.columns()).containsExactly("infiniband.bth.psn");
        assertThat(settings.recentFiles()).containsExactly("/captures/broken.pcap");
        assertThat(settings.filterHistory()).containsExactly("rdma.key == 0x1513");
        assertThat(settings.savedFilters()).containsExactly(new Settings.SavedFilter("Reads", "rdma.op == \"read\""));
        assertEquals(
                new Settings.LastCapture("rxe0", "udp port 4791", "root@target", "mlx5_0", "cat live.pcap"),
                settings.lastCapture());
        assertEquals(
                new Settings.Layout(
                        new Settings.Bounds(1200, 700, true),
                        Map.of("packets", 0.4),
                        Map.of("packets.source", 210.0),
                        Map.of(),
                        Map.of(),
                        Map.of(),
                        0),
                settings.layout());
    }

    @Test
    void aVersion1FileLosesNothingWhenItIsWrittenAgain() throws IOException {
        try (InputStream stored = getClass().getResourceAsStream("version-1.json")) {
            Files.copy(stored, file());
        }
        JsonNode before = new ObjectMapper().readTree(file().toFile());
        SettingsFile settings = new SettingsFile(file());
        settings.save(new Preferences(settings.load().settings()).snapshot());
        assertHolds(new ObjectMapper().readTree(file().toFile()), before);
    }

    private static void assertHolds(JsonNode whole, JsonNode part) {
        if (part.isObject()) {
            part.properties().forEach(entry -> assertHolds(whole.path(entry.getKey()), entry.getValue()));
        } else {
            assertEquals(part, whole);
        }
    }

    @Test
    void changesSurviveARestart() throws IOException {
        Preferences preferences = new Preferences(Settings.DEFAULT);
        preferences.saveFilter("Résumé", "frame contains \"\\x00\"");
        preferences.dividers.put("keys", 0.25);
        preferences.columnsShown.put("io.tag", true);
        preferences.columnTitles.put("io.tag", "Task");
        preferences.columnOrders.put("io", List.of("tag", "command"));
        preferences.zoomBy(2);
        IntStream.range(0, 30).forEach(i -> preferences.opened(folder.resolve(i % 20 + ".pcap")));
        Path nested = folder.resolve("new/settings.json");
        new SettingsFile(nested).save(preferences.snapshot());
        Settings again = new SettingsFile(nested).load().settings();
        assertEquals(preferences.snapshot(), again);
        assertThat(again.recentFiles())
                .hasSize(10)
                .startsWith(folder.resolve("9.pcap").toString());
    }

    @Test
    void whatAFileLacksKeepsItsDefault() throws IOException {
        Files.writeString(file(), "{\"version\": 1, \"layout\": {\"window\": {\"width\": 900}}}");
        Settings settings = new SettingsFile(file()).load().settings();
        assertEquals(new Settings.Bounds(900, 860, false), settings.layout().window());
        assertEquals(Settings.DEFAULT.savedFilters(), settings.savedFilters());
    }

    @Test
    void aLaterReleasesFileIsReadAndNeverOverwritten() throws IOException {
        String later = "{\"version\": 2, \"theme\": \"DARK\", \"profiles\": []}";
        Files.writeString(file(), later);
        SettingsFile settings = new SettingsFile(file());
        SettingsFile.Loaded loaded = settings.load();
        assertEquals(Settings.Theme.DARK, loaded.settings().theme());
        assertThat(loaded.notice()).contains("later release");
        settings.save(Settings.DEFAULT);
        assertThat(file()).hasContent(later);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{\"version\": 1, \"theme\": ",
                "{\"version\": 1, \"columns\": [null]}",
                "{\"version\": 1, \"savedFilters\": [{\"name\": \"x\"}]}"
            })
    void aDamagedFileIsKeptAside(String damaged) throws IOException {
        Files.writeString(file(), damaged);
        SettingsFile.Loaded loaded = new SettingsFile(file()).load();
        assertEquals(Settings.DEFAULT, loaded.settings());
        assertThat(loaded.notice()).contains("damaged");
        assertThat(folder.resolve("settings.json.damaged")).hasContent(damaged);
    }
}
