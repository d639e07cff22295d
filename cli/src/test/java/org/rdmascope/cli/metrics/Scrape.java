package org.rdmascope.cli.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a scraper is given. */
public record Scrape(String text) {
    private static final Pattern TYPE = Pattern.compile("^# TYPE (\\w+)", Pattern.MULTILINE);

    public static Scrape of(String addressAndPort) {
        try {
            return new Scrape(get("http://" + addressAndPort + "/metrics"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String get(String url) throws IOException {
        var connection = URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(30_000);
        try (InputStream in = connection.getInputStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    /** Each series as its name and labels, with its value. */
    public Map<String, Double> series() {
        Map<String, Double> series = new TreeMap<>();
        text.lines().filter(line -> !line.startsWith("#")).forEach(line -> {
            int space = line.lastIndexOf(' ');
            series.put(line.substring(0, space), Double.valueOf(line.substring(space + 1)));
        });
        return series;
    }

    public Set<String> families() {
        return TYPE.matcher(text).results().map(type -> type.group(1)).collect(Collectors.toSet());
    }

    /** The sum of the series of this name, without its prefix, that have these labels, each given as NAME=VALUE. */
    public double sum(String name, String... labels) {
        return series().entrySet().stream()
                .filter(series -> series.getKey().split("\\{", -1)[0].equals("rdmascope_" + name))
                .filter(series ->
                        Stream.of(labels).allMatch(label -> series.getKey().contains(label.replace("=", "=\"") + "\"")))
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }
}
