package org.rdmascope.gui.settings;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.file.OutputKind;
import org.rdmascope.store.WholeFile;

/** Reads and writes the settings. What a file lacks keeps its default, so every later release can open it. */
public final class SettingsFile {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(SerializationFeature.INDENT_OUTPUT, SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    /** {@code notice} is empty unless the user should know why settings are missing or will not be kept. */
    public record Loaded(Settings settings, String notice) {}

    private final Path path;
    private boolean writable = true;

    public SettingsFile(Path path) {
        this.path = path;
    }

    public static SettingsFile standard() {
        String chosen = System.getenv("XDG_CONFIG_HOME");
        Path folder = chosen == null || chosen.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".config")
                : Path.of(chosen);
        return new SettingsFile(folder.resolve("rdmascope").resolve("settings.json"));
    }

    public Loaded load() {
        if (Files.notExists(path)) {
            return new Loaded(Settings.DEFAULT, "");
        }
        try {
            JsonNode stored = JSON.readTree(Files.readAllBytes(path));
            if (!stored.path("version").isInt()) {
                return setAside("it has no version");
            }
            writable = stored.path("version").asInt() <= Settings.VERSION;
            Settings settings = JSON.treeToValue(overlay(JSON.valueToTree(Settings.DEFAULT), stored), Settings.class);
            return new Loaded(settings, writable ? "" : fromLaterRelease());
        } catch (JacksonException e) {
            return writable ? setAside(cause(e)) : new Loaded(Settings.DEFAULT, fromLaterRelease());
        } catch (IOException e) {
            return unreadable(e);
        }
    }

    private static JsonNode overlay(JsonNode defaults, JsonNode stored) {
        if (defaults instanceof ObjectNode merged && stored.isObject()) {
            stored.properties()
                    .forEach(entry ->
                            merged.set(entry.getKey(), overlay(merged.path(entry.getKey()), entry.getValue())));
            return merged;
        }
        return stored;
    }

    private String fromLaterRelease() {
        return path + " is from a later release. It is left as it is, so changes to the settings will not be kept.";
    }

    private static String cause(JacksonException failure) {
        if (failure instanceof JsonMappingException value && !value.getPath().isEmpty()) {
            return "the value of " + value.getPath().get(0).getFieldName() + " is wrong";
        }
        return "it is not valid JSON"
                + (failure.getLocation() == null
                        ? ""
                        : " in line " + failure.getLocation().getLineNr());
    }

    /** It may hold filters that the user cares about. */
    private Loaded setAside(String cause) {
        Path kept = path.resolveSibling(path.getFileName() + ".damaged");
        try {
            Files.move(path, kept, StandardCopyOption.REPLACE_EXISTING);
            return new Loaded(
                    Settings.DEFAULT,
                    "The settings file is damaged: " + cause + ". It was kept as " + kept
                            + ", and the defaults are in use.");
        } catch (IOException e) {
            return unreadable(e);
        }
    }

    private Loaded unreadable(IOException cause) {
        writable = false;
        return new Loaded(
                Settings.DEFAULT,
                "Cannot use " + path + " (" + FileErrors.reason(cause)
                        + "), so changes to the settings will not be kept.");
    }

    /** Fails at most once; after that nothing is written. */
    public void save(Settings settings) throws IOException {
        if (writable) {
            writable = false;
            Files.createDirectories(path.toAbsolutePath().getParent());
            WholeFile.write(path, OutputKind.TEXT_OR_TABLE, out -> JSON.writeValue(out, settings));
            writable = true;
        }
    }
}
